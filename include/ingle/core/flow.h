// Sources and sinks. Any source plays into any sink, and neither knows the other.
//
// To make your own, put the struct first in yours and point `ops` at your functions. One thread at
// a time may use a source or a sink.

#ifndef INGLE_CORE_FLOW_H
#define INGLE_CORE_FLOW_H

#include <ingle/core/frame.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ingle_scene ingle_scene;
typedef struct ingle_source ingle_source;
typedef struct ingle_sink ingle_sink;

/// What a source does. Only `frame` and `destroy` are required.
typedef struct {
    /// Fills `frame` for `time`, which is at least 0 and may go backwards. The frame lasts until
    /// the next call on the source, and its damage is against the last frame given.
    ingle_status (*frame)(ingle_source *source, ingle_time time, ingle_frame *frame,
                          ingle_report *report);
    /// As `frame`, but only arranges a scene, for a sink that draws scenes itself. The frame's
    /// surface has a size and no pixels, and its damage has only colours.
    ingle_status (*pose)(ingle_source *source, ingle_time time, ingle_frame *frame,
                         ingle_scene **scene, ingle_report *report);
    /// Takes input, and says whether it used it.
    bool (*event)(ingle_source *source, const ingle_event *event);
    /// Changes size to fill a display.
    ingle_status (*resize)(ingle_source *source, int width, int height, ingle_report *report);
    /// Makes the source repeat exactly, every `wanted` if that is not 0, and sets its `length`.
    ingle_status (*loop)(ingle_source *source, ingle_time wanted, ingle_report *report);
    void (*destroy)(ingle_source *source);
} ingle_source_ops;

/// Something that gives a frame for any time. The frame depends on the source's settings, its
/// input and that time, never on a clock or on how often it was asked.
struct ingle_source {
    const ingle_source_ops *ops;
    int width, height;
    int scale;          ///< The scale at which it is meant to be seen; 0 reads as 1.
    ingle_rate aspect;  ///< A pixel's width over its height; 0 is square.
    ingle_time length;  ///< How much of it makes a whole file; 0 for a still picture.
    bool ends;          ///< It is over after `length`, and does not go round again.
    bool stepped;       ///< It has its own frame times, which a file should keep if it can.
    /// If not 0, the most that a live player should advance it in one frame, because the cost of
    /// a frame grows with the time skipped.
    ingle_time catch_up;
    ingle_work work;
};

/// What a sink does. Only `put` and `destroy` are required.
typedef struct {
    /// Takes the next frame, whose damage is against the last one put. It keeps no pointer to it.
    ingle_status (*put)(ingle_sink *sink, const ingle_frame *frame, ingle_report *report);
    /// Draws a scene that a source has posed.
    ingle_status (*put_scene)(ingle_sink *sink, ingle_scene *scene, const ingle_frame *frame,
                              ingle_report *report);
    /// Waits up to `wait` for input, and says whether `event` was filled.
    bool (*poll)(ingle_sink *sink, ingle_time wait, ingle_event *event);
    /// Completes the output. A file does not appear until this succeeds.
    ingle_status (*finish)(ingle_sink *sink, ingle_report *report);
    /// Frees the sink, and discards a file that was not finished.
    void (*destroy)(ingle_sink *sink);
} ingle_sink_ops;

/// Something that shows or stores frames.
struct ingle_sink {
    const ingle_sink_ops *ops;
    const char *renderer;  ///< "gl" or "software"; null reads as "software".
    ingle_rate refresh;    ///< The most frames a second worth putting to a display; 0 for a file.
    bool timed;            ///< It stores a duration with each frame.
    bool single;           ///< It holds one frame.
    ingle_work work;
};

/// Asks `source` for its frame at `time`; a negative time is INGLE_INVALID.
INGLE_API ingle_status ingle_source_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                          ingle_report *report);

/// Offers input to `source`, and says whether it was used.
INGLE_API bool ingle_source_event(ingle_source *source, const ingle_event *event);

/// Makes `source` loop; see `ingle_source_ops`. Gives INGLE_UNSUPPORTED if it cannot.
INGLE_API ingle_status ingle_source_loop(ingle_source *source, ingle_time wanted,
                                         ingle_report *report);

/// Frees `source`, which may be null.
INGLE_API void ingle_source_destroy(ingle_source *source);

/// Gives `sink` its next frame. A frame with no pixels or palette is INGLE_INVALID.
INGLE_API ingle_status ingle_sink_put(ingle_sink *sink, const ingle_frame *frame,
                                      ingle_report *report);

/// Waits up to `wait` (0 not at all) for input, and says whether `event` was filled.
INGLE_API bool ingle_sink_poll(ingle_sink *sink, ingle_time wait, ingle_event *event);

/// Completes the output; the sink takes no more frames.
INGLE_API ingle_status ingle_sink_finish(ingle_sink *sink, ingle_report *report);

/// Frees `sink`, which may be null. A file that was not finished is discarded.
INGLE_API void ingle_sink_destroy(ingle_sink *sink);

#ifdef __cplusplus
}
#endif

#endif
