// Playing a source in real time.

#ifndef INGLE_DISPLAY_PLAY_H
#define INGLE_DISPLAY_PLAY_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What the hooks of `ingle_play` may read and change.
typedef struct {
    ingle_source *source;  ///< Another may be put in its place, to be shown from the same time.
    ingle_time time;       ///< The source's time. Changing it does nothing.
    bool paused;
    bool quit;     ///< Set it to end with INGLE_OK.
    bool redraw;   ///< Set it after asking the source for a frame, or changing it behind its back.
    bool stalled;  ///< Set it after a wait that should not count as playing.
} ingle_play_state;

typedef struct {
    ingle_source *source;
    ingle_sink *sink;  ///< A display: frames reach it when they are due, and carry no durations.
    ingle_rate speed;  ///< Default: 1.
    /// Show only the times of frames at this rate. Default: each change, up to the sink's
    /// `refresh`.
    ingle_rate fps;
    bool every_frame;  ///< With `fps`: fall behind the clock sooner than drop a frame.
    ingle_time start;  ///< The source's time at which each play begins.
    /// Of one play, by the clock. Default: until the source ends, if it does.
    ingle_time length;
    /// How many plays, or INGLE_NONE for no end. For a source that goes round, with no `length`
    /// given, it counts the source's own `length`. Default: one play, or round for ever.
    int repeat;
    bool paused;  ///< Begin paused, on the first frame.
    /// Optional. Takes each event that the source does not use, and says whether it used it. Of
    /// those left, Esc and q quit, and Space pauses. Quitting and redrawing for the sink's own
    /// events happen whatever it says.
    bool (*event)(void *user, ingle_play_state *state, const ingle_event *event);
    /// Optional. Called before each frame, and eight times a second while none is due.
    void (*tick)(void *user, ingle_play_state *state);
    /// Optional. Called when the source fails to give a frame. If it gives true, the last picture
    /// stays until a redraw, and play goes on.
    bool (*recover)(void *user, ingle_play_state *state);
    void *user;  ///< Passed to the hooks.
    /// Its `progress` is called as often as `tick`, and may cancel.
    ingle_report *report;
} ingle_play_desc;

/// Shows a source on a sink until it ends or the user quits, sleeping while nothing changes and
/// dropping frames that would be late. A sink that draws scenes is given them posed.
///
/// The clock starts when the first frame is ready. Both stay the caller's, and the sink is not
/// finished. Hooks run on the calling thread.
INGLE_API ingle_status ingle_play(const ingle_play_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
