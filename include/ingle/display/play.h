// Playing a source in real time.

#ifndef INGLE_DISPLAY_PLAY_H
#define INGLE_DISPLAY_PLAY_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What the hooks of `ingle_play` may read and change.
typedef struct {
    ingle_source *source;  ///< A hook may replace it. The new source is shown from the same time.
    ingle_time time;       ///< The source's time. Changing it does nothing.
    bool paused;
    bool quit;  ///< Set it to end with INGLE_OK.
    /// Set it if a hook has changed the source or taken a frame from it. The next frame is then
    /// drawn at once, and in full.
    bool redraw;
    bool stalled;  ///< Set it after a wait that should not count as playing.
} ingle_play_state;

typedef struct {
    ingle_source *source;
    ingle_sink *sink;  ///< A display: frames reach it when they are due, and carry no durations.
    ingle_rate speed;  ///< Default: 1.
    /// Show only the times of frames at this rate. Default: each change, up to the sink's
    /// `refresh`.
    ingle_rate fps;
    bool every_frame;  ///< With `fps`: never drop a frame, even if that falls behind the clock.
    ingle_time start;  ///< The source's time at which each play begins.
    /// How long one play lasts, in real time. Default: until the source ends, if it does.
    ingle_time length;
    /// How many times to play, or INGLE_NONE for ever. If the source loops and no `length` is
    /// given, a play is the source's own `length`. Default: once, but such a source loops for ever.
    int repeat;
    bool paused;  ///< Begin paused, on the first frame.
    /// Optional. Takes each event that the source does not use, and says whether it used it. If it
    /// did not, Esc and q quit, and Space pauses. Whatever it says, INGLE_EVENT_QUIT quits, and a
    /// resize or a redraw event draws the frame again.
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
/// dropping frames that would be late. If the source has a scene and the sink can draw scenes, the
/// sink is given the scene in place of pixels.
///
/// The clock starts when the first frame is ready. The caller still owns the source and the sink,
/// and must finish the sink if it needs that. Hooks run on the calling thread.
INGLE_API ingle_status ingle_play(const ingle_play_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
