// The kinds of output, and writing frames, pictures and palettes as any of them.

#ifndef INGLE_FORMATS_EXPORT_H
#define INGLE_FORMATS_EXPORT_H

#include <ingle/formats/output.h>
#include <ingle/formats/page.h>

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What a kind of output holds. Whatever it is given and does not hold is warned of, once.
enum {
    INGLE_HOLDS_PIXELS = 1 << 0,       ///< All but palettes do.
    INGLE_HOLDS_FRAMES = 1 << 1,       ///< More than one.
    INGLE_HOLDS_TIMES = 1 << 2,        ///< A duration for each frame.
    INGLE_HOLDS_RATE = 1 << 3,         ///< One steady rate, from `fps`.
    INGLE_HOLDS_PLAYS = 1 << 4,        ///< How often it is to be played.
    INGLE_HOLDS_INDICES = 1 << 5,      ///< With their palette.
    INGLE_HOLDS_RANGES = 1 << 6,       ///< For colour cycling.
    INGLE_HOLDS_TIMELINE = 1 << 7,     ///< Palettes over a day or a loop.
    INGLE_HOLDS_CLEAR = 1 << 8,        ///< Colours of alpha 0.
    INGLE_HOLDS_ALPHA = 1 << 9,        ///< Partial transparency too.
    INGLE_HOLDS_TRUE_COLOR = 1 << 10,  ///< It takes frames of any form, and reduces none.
    INGLE_HOLDS_ASPECT = 1 << 11,      ///< The shape of a pixel.
    INGLE_HOLDS_MOTION = 1 << 12,      ///< It cycles ranges and runs timelines by itself.
    INGLE_HOLDS_STREAM = 1 << 13,      ///< Raw frames, which a pipe's reader takes as they come.
    INGLE_HOLDS_OVERLAY = 1 << 14,     ///< Changes only, each on a frame of a video at `fps`.
};

/// A kind of output. It is never freed. `endings` is a list such as ".iff .ilbm", and is empty if
/// no ending chooses the kind; `most_frames` is 0 if there is no fixed limit.
typedef struct {
    const char *name, *endings, *summary;
    unsigned holds;
    int64_t most_frames;
} ingle_kind;

/// The kinds, from 0; null past the last.
INGLE_API const ingle_kind *ingle_kind_at(int index);

typedef struct {
    /// The file to write, whole or not at all; with `stream` or `writer`, only a name for messages.
    /// A name such as "frame%04d.png" writes a file for each frame, counting from 0.
    const char *path;
    FILE *stream;  ///< Flushed and left open. Any kind but numbered files and video takes one.
    /// The name of an `ingle_kind`, or "still" for one frame in the format that `ingle_save` would
    /// choose. Default: "sheet" if there are `columns`, else what `path` ends in.
    const char *kind;
    int width, height;  ///< Of the frames that will be put.
    int scale;          ///< Default: 1; for a web page, what fits the window.
    /// The shape of the frames' pixels, which are stretched to make them square. Default: square.
    ingle_rate aspect;
    /// The rate of a y4m or a video, by default 60; or of the video under Blu-ray titles, by
    /// default 24000/1001.
    ingle_rate fps;
    int plays;    ///< How often a GIF, APNG or WebP plays, up to 65,535. Default: for ever.
    int columns;  ///< Frames across a sprite sheet. Default: 1.
    /// Default: the file need only look like the frames, and is made as small as that allows.
    ///
    /// Otherwise the first frame of an animation that is to be kept as it is stored. No frame is
    /// merged; indices, palette order and this picture's ranges, timeline and aspect are kept
    /// wherever the format holds them. A y4m, and rgba or pal8 with an `fps`, repeat frames to keep
    /// their times. It is needed only during `ingle_export_open`.
    const ingle_picture *stored;
    ingle_workers workers;  ///< Default: all work is done by the calling thread.
    ingle_report *report;
    /// These four are for a web page, as in `ingle_html_desc`. It takes its ranges and timeline
    /// from `stored`.
    const char *title;
    ingle_time time_of_day;
    bool blend;
    ingle_rate speed;
    /// In place of `stream`. No file is touched: frames that must wait do so in memory.
    ingle_writer writer;
    ingle_time day_length;  ///< For a web page, as in `ingle_html_desc`.
    /// Centres the frames on black of this size, at the largest whole scale that fits unless
    /// `scale` is given. Default: no canvas.
    int canvas_width, canvas_height;
    int crf;   ///< A video's quality, as its encoder counts it: lower is better. INGLE_NONE is 0.
    int loss;  ///< How much a GIF or WebP may differ from its frames to be smaller, up to 100.
    /// For a sprite sheet, a second file: its cells, their durations at `speed`, and `tags`, in the
    /// array form of Aseprite's JSON. Both files appear, or neither.
    const char *sheet_json;
    ingle_tags tags;  ///< Their frames are the cells. Needed only during `ingle_export_open`.
    /// Blu-ray titles send each picture once, and those at the top and bottom as two. Default: they
    /// are larger, and ExoPlayer can show them too.
    bool lean_track;
    /// The time in their video of the first frame of Blu-ray titles. A player needs up to 0.2 s
    /// before it can show one, so a title any sooner than that may be late.
    ingle_time track_start;
    const ingle_page_fire *fire;  ///< For a web page, as in `ingle_html_desc`.
    /// Only the first frame is written, and the sink is `single`. A GIF then needs no copy of it.
    bool one_frame;
} ingle_export_desc;

/// The kind that `desc` asks for, by its `kind`, `columns` and `path`; null if it cannot tell.
/// That of numbered files holds FRAMES, and otherwise what their still format holds.
INGLE_API const ingle_kind *ingle_kind_of(const ingle_export_desc *desc);

/// The size of each written frame, after `scale`, `aspect` and any canvas. It may be
/// INGLE_TOO_LARGE.
INGLE_API ingle_status ingle_export_size(const ingle_export_desc *desc, int *width, int *height);

/// Makes a sink. Put its frames in order, each with its `time` and `until`, then finish it.
///
/// Gives INGLE_UNSUPPORTED, and lists the known endings, if it cannot tell the kind. The sink's
/// memory does not grow with the number of frames. After a failure it can only be destroyed.
/// Video needs the ffmpeg program, and is INGLE_UNAVAILABLE without it.
INGLE_API ingle_status ingle_export_open(const ingle_export_desc *desc, ingle_sink **sink);

/// `ingle_export_open` as an `ingle_sink_opener`, for recording a window in the kind of file that
/// the path ends in.
INGLE_API ingle_status ingle_open_recording(const ingle_sink_desc *desc, ingle_sink **sink);

typedef struct {
    const char *path;     ///< The file to write; with `writer`, only a name.
    const char *kind;     ///< The name of an `ingle_kind`. Default: what `path` ends in.
    ingle_writer writer;  ///< Default: the file.
    ingle_report *report;
} ingle_save_desc;

/// As `ingle_save` and `ingle_palette_save`, to any writer. After a failure the writer may have
/// had part of a file.
INGLE_API ingle_status ingle_save_to(const ingle_save_desc *desc, const ingle_picture *picture);
INGLE_API ingle_status ingle_palette_save_to(const ingle_save_desc *desc,
                                             const ingle_palette *palette, int count);

#ifdef __cplusplus
}
#endif

#endif
