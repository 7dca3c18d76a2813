// Pictures, reels of them, and the source that plays both.

#ifndef INGLE_CORE_PICTURE_H
#define INGLE_CORE_PICTURE_H

#include <ingle/core/flow.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Indices with everything that gives them colour. It owns what its fields point to.
typedef struct {
    ingle_surface surface;
    ingle_palette palette;  ///< Entries from `color_count` on are opaque black.
    int color_count;
    ingle_ranges ranges;
    ingle_timeline timeline;  ///< A day or a loop of palettes, which replace `palette` when played.
    ingle_rate aspect;        ///< A pixel's width over its height; 0 is square.
    ingle_bands bands;        ///< Other palettes for rows of the surface; ranges cycle each.
    /// If not null, the picture is in true colour, and these are its packed pixels. Its surface
    /// then gives only the size, and its palette is whatever the file kept beside the pixels.
    ingle_color *colors;
} ingle_picture;

/// The most key palettes that a picture holds: one a minute.
#define INGLE_MAX_KEYS 1440

/// Makes a picture of index 0 with 256 black entries. On failure `picture` is all zeros.
INGLE_API ingle_status ingle_picture_alloc(int width, int height, ingle_picture *picture,
                                           ingle_report *report);

/// Makes a deep copy of `original`. On failure `copy` is all zeros.
INGLE_API ingle_status ingle_picture_copy(const ingle_picture *original, ingle_picture *copy,
                                          ingle_report *report);

/// Appends a copy of `range` and its cells, unless it is one that does nothing.
INGLE_API ingle_status ingle_picture_add_range(ingle_picture *picture, const ingle_range *range,
                                               ingle_report *report);

/// Replaces the picture's ranges with copies of `ranges`, which must not be its own.
INGLE_API ingle_status ingle_picture_set_ranges(ingle_picture *picture, ingle_ranges ranges,
                                                ingle_report *report);

/// Adds a key to the timeline, in order, replacing any at the same time.
INGLE_API ingle_status ingle_picture_add_key(ingle_picture *picture, const ingle_palette_key *key,
                                             ingle_report *report);

/// Replaces the picture's bands with a copy of `bands`, which must not be its own.
INGLE_API ingle_status ingle_picture_set_bands(ingle_picture *picture, ingle_bands bands,
                                               ingle_report *report);

/// `picture` as it is stored, with no cycling applied, as a frame that borrows from it.
INGLE_API ingle_frame ingle_picture_frame(const ingle_picture *picture);

/// Frees all that `picture` owns, and zeroes it.
INGLE_API void ingle_picture_free(ingle_picture *picture);

typedef enum {
    INGLE_TAG_FORWARD,
    INGLE_TAG_REVERSE,
    INGLE_TAG_PING_PONG,          ///< Forward, then back.
    INGLE_TAG_PING_PONG_REVERSE,  ///< Back, then forward.
} ingle_tag_direction;

/// Aseprite's word for it: "forward", "reverse", "pingpong" or "pingpong_reverse"; or else null.
INGLE_API const char *ingle_tag_direction_name(ingle_tag_direction direction);

/// A named run of an animation's frames, such as a walk.
typedef struct {
    const char *name;  ///< Well-formed UTF-8, which may hold control characters.
    int from, to;      ///< Its first and last frames, from 0.
    ingle_tag_direction direction;
    /// How many times it plays; 0 is for ever. Each way of a ping-pong counts as one.
    int repeat;
} ingle_tag;

typedef struct {
    const ingle_tag *items;
    int count;
} ingle_tags;

/// A layer, or a group of them, in the file that a reel came from.
typedef struct {
    const char *name;  ///< Well-formed UTF-8, which may hold control characters.
    bool visible;      ///< As the file has it. A hidden group hides its layers all the same.
    int depth;         ///< How many groups enclose it. They come before it in the list.
} ingle_reel_layer;

typedef struct {
    const ingle_reel_layer *items;
    int count;
} ingle_reel_layers;

typedef struct ingle_reel ingle_reel;

typedef struct {
    /// Makes `picture` and `duration` those of frame `index`: 0, or the one after the current.
    ingle_status (*load)(ingle_reel *reel, int index, ingle_report *report);
    /// Frees the reel and its picture.
    void (*destroy)(ingle_reel *reel);
    /// Optional, in place of `load`: loads any frame, and skips what work it can for the frames in
    /// between. During the call the reel's `index` is still that of the frame loaded before, or
    /// `frame_count` if there is none.
    ingle_status (*seek)(ingle_reel *reel, int index, ingle_report *report);
} ingle_reel_ops;

/// A still picture or an animation, held one frame at a time, so that length costs no memory.
/// Every frame has the same size and ranges, but not always the same form.
struct ingle_reel {
    const ingle_reel_ops *ops;
    const char *format;  ///< The kind of file that it came from, such as "ilbm", or null.
    int frame_count;
    ingle_time length;      ///< Of all the frames; 0 for a still picture.
    int index;              ///< The current frame, from 0.
    ingle_picture picture;  ///< The current frame; read it, do not change it.
    ingle_time duration;    ///< Of the current frame.
    /// Optional: the time at which each frame begins, so that one is found without loading others.
    const ingle_time *starts;
    int plays;  ///< How often its file asks to be played; 0 is for ever.
    /// Bounds of the indices or true colours that the last seek may have changed. It is the whole
    /// picture when `load` or `seek` is called, and they may narrow it if the form stays the same.
    ingle_rect changed;
    ingle_tags tags;           ///< They last as long as the reel.
    ingle_reel_layers layers;  ///< Likewise; from the bottom up.
};

/// Moves `picture` into a new reel of one frame, and zeroes it. On failure its contents are freed.
INGLE_API ingle_status ingle_reel_from(ingle_picture *picture, ingle_reel **reel,
                                       ingle_report *report);

/// Makes frame `index` current. That may decode the frames before it, and progress may cancel it.
INGLE_API ingle_status ingle_reel_seek(ingle_reel *reel, int index, ingle_report *report);

/// How long frame `index` lasts, without loading it; 0 if the reel has no such frame, or has no
/// `starts`.
INGLE_API ingle_time ingle_reel_duration(const ingle_reel *reel, int index);

typedef struct {
    ingle_reel *reel;  ///< It is taken over, even on failure.
    const char *name;  ///< The tag's name. If several tags have it, the first is used.
    /// Gives each of the tag's frames once, in stored order, as a sprite sheet holds them, with the
    /// tags that lie within them renumbered. Default: the frames as they play, with no tags.
    bool as_stored;
    ingle_report *report;
} ingle_tag_desc;

/// Makes a reel of one tag's frames. A name that is not there is INGLE_INVALID, and the message
/// lists those that are.
///
/// The reel's `plays` are the tag's repeats, except that a ping-pong with a count of passes is
/// written out in full and plays once.
INGLE_API ingle_status ingle_reel_tag(const ingle_tag_desc *desc, ingle_reel **reel);

/// Frees `reel`, which may be null.
INGLE_API void ingle_reel_destroy(ingle_reel *reel);

typedef struct {
    ingle_reel *reel;              ///< The player takes it over, even if it fails.
    ingle_ranges ranges;           ///< Copied. Default: the reel's own.
    const ingle_palette *palette;  ///< Copied; recolours the same indices. Default: the reel's own.
    bool blend;                    ///< Mix colours between steps.
    ingle_time time_of_day;        ///< Where a timeline stands at time 0. Default: midnight.
    ingle_rate day_speed;          ///< Seconds of the timeline in a second. Default: it is still.
    ingle_report *report;
    /// How long one whole day takes, in place of `day_speed`. With this, a loop holds one day;
    /// without it, looping stops the day's clock. A timeline that `loops` ignores `time_of_day`,
    /// `day_speed` and `day_length`.
    ingle_time day_length;
} ingle_player_desc;

/// Makes a source that shows a reel over and over, with its timeline and cycling applied.
/// Frames keep the form that the reel gives them.
INGLE_API ingle_status ingle_player_create(const ingle_player_desc *desc, ingle_source **source);

#ifdef __cplusplus
}
#endif

#endif
