// What the parts of the window share.

#ifndef INGLE_WINDOW_WINDOW_H
#define INGLE_WINDOW_WINDOW_H

#include <ingle/display/input.h>

#include "pacer.h"
#include "platform.h"
#include "screen.h"

/// A recording in progress. Each frame is held until the next comes, since only then is its
/// duration known.
typedef struct {
    ingle_sink *sink;  ///< Null if nothing is being recorded.
    ingle_rate fps;
    ingle_report *report;  ///< For a failure as the window closes.
    ingle_kept_frame held;
    bool paced;           ///< The held frame is timed by the pacer, not by the clock.
    ingle_time held_at;   ///< When the held frame came, by the window's clock.
    ingle_time recorded;  ///< The total duration of the frames before the held one.
    int64_t count;        ///< The frames put to the sink.
    bool skipped;         ///< The frame before the held one was too brief to be put.
} recorder;

struct ingle_window {
    ingle_sink sink;
    platform *platform;
    bool borrowed;  ///< The system's window is the program's, and so are its events.
    screen *screen;
    ingle_time opened;  ///< By the platform's clock.

    frame_shape shape;
    bool smooth, sharp;
    int scanlines;

    // The last frame's colours as they are shown, over the backdrop.
    ingle_form form;
    ingle_palette palette;
    ingle_band *bands;
    int band_count;
    ingle_color *colors;
    size_t color_count;

    bool loaded;        ///< The screen holds the last frame, which damage may build on.
    bool stale;         ///< The window does not show what the screen holds.
    bool wants_frame;   ///< The screen has lost its frame, and no event has yet said so.
    unsigned posed;     ///< The identity of the scene that the screen drew, or 0.
    uint64_t revision;  ///< Of that scene.
    view painted;
    ingle_time changed;  ///< When the frame last changed.

    pacer pace;
    /// A copy of the last frame presented, to find what changes. A scene's own damage will not do:
    /// other windows, or the program, may have taken frames from the scene in between.
    ingle_kept_frame presented;
    /// What the screen's frame was presented from: that copy or a scene. Null if it was put.
    const void *presenter;

    recorder recording;

    int inputs;          ///< The INGLE_INPUT_ kinds that are on.
    gamepads *gamepads;  ///< The platform's, if it needs any state for them.
    struct {
        double dx, dy, steps;
    } unsent;  ///< Fractions of the mouse's movement, carried over to its next event.
};

/// Takes the next event of a kind that is turned on, without waiting.
bool ingle_window_next_event(ingle_window *window, ingle_event *event);

/// `buttons`, less the side buttons unless the program has turned them on.
int ingle_window_heard_buttons(const ingle_window *window, int buttons);

/// The time since the window opened.
ingle_time ingle_window_clock(const ingle_window *window);

/// Where the frame lies in the window as it now is.
view ingle_window_view(const ingle_window *window);

/// Turns a point in the window into the frame's pixel under it. `width` and `height` are the
/// window's size in the point's units, which on a high-density display are larger than pixels.
void ingle_window_locate(const ingle_window *window, int width, int height, int *x, int *y);

/// Gives the screen a frame, or `scene` if that is not null, without showing it yet.
ingle_status ingle_window_load(ingle_window *window, ingle_scene *scene, const ingle_frame *frame,
                               ingle_report *report);

/// Records the frame that has just been loaded, if the window is recording.
ingle_status ingle_window_record_frame(ingle_window *window, ingle_scene *scene,
                                       const ingle_frame *frame, bool paced, ingle_report *report);

/// Shows what the screen holds, if the window does not already.
void ingle_window_paint(ingle_window *window);

#endif
