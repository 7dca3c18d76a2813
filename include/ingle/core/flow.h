// Sources, filters and sinks. Any source plays into any sink, and neither knows the other.
//
// To make your own, begin your struct with a zeroed `ingle_source`, `ingle_filter` or `ingle_sink`,
// and point its `ops` at your functions. To use one, call the functions in this header and never
// its ops. These functions are the "gate": they check the arguments and frames that pass through.
// One thread at a time may use a source or a sink.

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
    /// Fills `frame`, which arrives zeroed, for `time`, which is at least 0 and may go backwards.
    /// The frame stays valid until the next call on the source. Its damage says what differs from
    /// the last frame that the source gave.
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
    /// Makes the source repeat seamlessly, and sets its `length`. The loop lasts for `wanted`, or
    /// if that is 0, for a time that the source chooses.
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
    ingle_time length;  ///< How long a file of it lasts by default; 0 for a still picture.
    bool ends;          ///< It is over after `length`, and does not go round again.
    bool stepped;       ///< It has its own frame times, which a file should keep if it can.
    /// If not 0, the most that a live player should advance it in one frame, because the cost of
    /// a frame grows with the time skipped.
    ingle_time catch_up;
    ingle_work work;
};

/// What a sink does. Only `put` and `destroy` are required.
typedef struct {
    /// Takes the next frame, whose damage says what differs from the last one put. The sink must
    /// copy whatever it needs after the call.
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
    /// The set of forms that `put` takes. Default: only frames of one palette.
    ingle_form (*accepts)(const ingle_sink *sink);
    /// The INGLE_SCENE_ features of scene.h that `put_scene` draws. Default: none.
    int scene_features;
} ingle_sink_ops;

/// A copy of a frame, which stays valid when its source moves on. A zeroed one is empty.
typedef struct {
    ingle_frame frame;  ///< Points only to memory of its own.
    struct ingle_frame_store *store;
} ingle_kept_frame;

/// Something that shows or stores frames.
struct ingle_sink {
    const ingle_sink_ops *ops;
    const char *renderer;  ///< "gl" or "software"; null reads as "software".
    ingle_rate refresh;    ///< The most frames a second worth putting to a display; 0 for a file.
    bool timed;            ///< It stores a duration with each frame.
    bool single;           ///< It holds one frame.
    ingle_work work;
    /// If not 0, the most frames that it holds, so that more can be refused before they are made.
    int64_t capacity;
    /// Private to the library.
    struct {
        struct ingle_indexer *indexer;
        ingle_form form;
        bool finished;
        ingle_kept_frame rendered;
    } gate;
};

/// Describes a file to open as a sink, and the frames that it will be given.
typedef struct {
    const char *path;
    int width, height;
    ingle_rate aspect;  ///< Default: square.
    ingle_rate fps;     ///< For a file of one steady rate. Default: 60.
    ingle_report *report;
} ingle_sink_desc;

/// A function that opens a file as a sink, such as `ingle_open_recording`. It lets code that does
/// not link the formats library, such as a window's, write files.
typedef ingle_status (*ingle_sink_opener)(const ingle_sink_desc *desc, ingle_sink **sink);

typedef struct ingle_filter ingle_filter;

/// What a filter does. Only `frame` and `destroy` are required.
typedef struct {
    /// As a source's. It asks `inner` for whatever frames it needs.
    ingle_status (*frame)(ingle_filter *filter, ingle_time time, ingle_frame *frame,
                          ingle_report *report);
    /// Takes input before `inner` is offered it, and says whether it used it.
    bool (*event)(ingle_filter *filter, const ingle_event *event);
    /// Called whenever the size, length and so on of `inner` have been copied into the filter's
    /// `source`. It changes those that differ for the filter.
    void (*describe)(ingle_filter *filter);
    /// Frees the filter. `inner` is destroyed afterwards.
    void (*destroy)(ingle_filter *filter);
} ingle_filter_ops;

/// A source that wraps a source. It passes input, resizing and looping on to `inner`, and after
/// each call takes the size, length and totals of `inner` as its own.
struct ingle_filter {
    ingle_source source;
    ingle_source *inner;
    const ingle_filter_ops *ops;
    ingle_work work;            ///< The filter's own work, which `source.work` includes.
    ingle_source_ops forwards;  ///< Private to the library.
};

/// Makes `filter`, which must not move afterwards, a source that owns `inner`. Gives that source.
INGLE_API ingle_source *ingle_filter_init(ingle_filter *filter, const ingle_filter_ops *ops,
                                          ingle_source *inner);

/// Copies `frame`, and all that it points to, into `kept`. If the frame has indices, its `expanded`
/// is left out.
///
/// `stale` bounds the pixels that may differ from those that `kept` holds, so that only they are
/// copied; null is all of them. On failure `kept` is empty.
INGLE_API ingle_status ingle_frame_keep(ingle_kept_frame *kept, const ingle_frame *frame,
                                        const ingle_rect *stale, ingle_report *report);

/// As `ingle_frame_keep`, but finds what has changed by comparing `frame` with what `kept` held,
/// and makes that the damage of `kept->frame`. The damage of `frame` is ignored. Use it if you may
/// have skipped frames, or if your frames come with no damage.
INGLE_API ingle_status ingle_frame_track(ingle_kept_frame *kept, const ingle_frame *frame,
                                         ingle_report *report);

/// Frees what `kept` holds, and zeroes it.
INGLE_API void ingle_kept_frame_free(ingle_kept_frame *kept);

/// Asks `source` for its frame at `time`; a negative time is INGLE_INVALID.
INGLE_API ingle_status ingle_source_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                          ingle_report *report);

/// Asks `source` to arrange its scene; see `ingle_source_ops`. INGLE_UNSUPPORTED if it has none.
INGLE_API ingle_status ingle_source_pose(ingle_source *source, ingle_time time, ingle_frame *frame,
                                         ingle_scene **scene, ingle_report *report);

/// Makes `source` fill a display of this size. Gives INGLE_UNSUPPORTED if its size is fixed.
INGLE_API ingle_status ingle_source_resize(ingle_source *source, int width, int height,
                                           ingle_report *report);

/// Offers input to `source`, and says whether it was used.
INGLE_API bool ingle_source_event(ingle_source *source, const ingle_event *event);

/// Makes `source` loop; see `ingle_source_ops`. Gives INGLE_UNSUPPORTED if it cannot.
INGLE_API ingle_status ingle_source_loop(ingle_source *source, ingle_time wanted,
                                         ingle_report *report);

/// Frees `source`, which may be null.
INGLE_API void ingle_source_destroy(ingle_source *source);

/// The set of forms that `sink` takes as they are.
INGLE_API ingle_form ingle_sink_accepts(const ingle_sink *sink);

/// Gives INGLE_TOO_LARGE if `sink` could not hold `count` frames.
INGLE_API ingle_status ingle_sink_expect(const ingle_sink *sink, int64_t count,
                                         ingle_report *report);

/// Gives `sink` its next frame. One that fails `ingle_frame_check` is INGLE_INVALID.
///
/// If the sink does not take the frame's form, an `ingle_indexer` gives the frame one palette. That
/// is exact for up to 256 colours. More are reduced, with a warning.
INGLE_API ingle_status ingle_sink_put(ingle_sink *sink, const ingle_frame *frame,
                                      ingle_report *report);

/// Has `sink` draw a posed scene. Gives INGLE_UNSUPPORTED if it does not draw scenes.
///
/// A scene with features that the sink lacks is rendered here, and goes to `ingle_sink_put`.
INGLE_API ingle_status ingle_sink_put_scene(ingle_sink *sink, ingle_scene *scene,
                                            const ingle_frame *frame, ingle_report *report);

/// Waits up to `wait` (0 not at all) for input, and says whether `event` was filled.
INGLE_API bool ingle_sink_poll(ingle_sink *sink, ingle_time wait, ingle_event *event);

/// Completes the output. After that, putting a frame or finishing again is INGLE_INVALID.
INGLE_API ingle_status ingle_sink_finish(ingle_sink *sink, ingle_report *report);

/// Frees `sink`, which may be null. A file that was not finished is discarded.
INGLE_API void ingle_sink_destroy(ingle_sink *sink);

#ifdef __cplusplus
}
#endif

#endif
