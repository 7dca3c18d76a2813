// What the parts of the window share.

#ifndef INGLE_WINDOW_WINDOW_H
#define INGLE_WINDOW_WINDOW_H

#include <ingle/display/input.h>

#include "pacer.h"
#include "platform.h"
#include "screen.h"

/// Each frame is held until the next comes, since that says how long it lasted.
typedef struct {
    ingle_sink *sink;  ///< Null if nothing is being recorded.
    ingle_rate fps;
    ingle_report *report;  ///< For a failure as the window closes.
    ingle_kept_frame held;
    bool paced;           ///< Its times are the pacer's, and the clock has no say.
    ingle_time held_at;   ///< By the window's clock.
    ingle_time recorded;  ///< The length of all that came before it.
    int64_t count;        ///< The frames put to the sink.
    bool skipped;         ///< The frame before it was too brief to be put.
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
    /// A copy of the last frame presented, to find what changes. A scene's own damage will not do,
    /// as it is against the last frame that anyone took.
    ingle_kept_frame presented;
    /// What the screen's frame was presented from: that copy or a scene. Null if it was put.
    const void *presenter;

    recorder recording;

    int inputs;          ///< The INGLE_INPUT_ kinds that are on.
    gamepads *gamepads;  ///< The platform's, if it needs any state for them.
    struct {
        double dx, dy, steps;
    } unsent;  ///< The fractions of the mouse's movement that no event has had.
};

/// Takes the next event of a kind that the program hears, without waiting.
bool ingle_window_next_event(ingle_window *window, ingle_event *event);

/// Those of `buttons` that the program hears of.
int ingle_window_heard_buttons(const ingle_window *window, int buttons);

/// The time since the window opened.
ingle_time ingle_window_clock(const ingle_window *window);

/// Where the frame lies in the window as it now is.
view ingle_window_view(const ingle_window *window);

/// Turns a point in the window into the frame's pixel under it. The window measures `width` by
/// `height` in the point's units, which a dense display has fewer of than pixels.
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
