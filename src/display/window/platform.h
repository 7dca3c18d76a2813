// What a window asks of the system that shows it. A program links one platform: src/display/sdl,
// or web/game for a web page.
//
// A platform also defines `ingle_window_set_fullscreen`, `ingle_window_set_title`,
// `ingle_window_key_held`, `ingle_window_scancode_held` and `ingle_window_pointer`, since platforms
// share no code for those.

#ifndef INGLE_WINDOW_PLATFORM_H
#define INGLE_WINDOW_PLATFORM_H

#include <ingle/display/input.h>

/// A window's state that only its platform knows.
typedef struct platform platform;
typedef struct gamepads gamepads;

/// Opens the system's window for `window`, whose `shape` is already set. Sets its `platform`,
/// `screen` and `borrowed`, and its sink's `renderer` and `refresh`. `ingle_platform_close` follows
/// even a failure.
ingle_status ingle_platform_open(ingle_window *window, const ingle_window_desc *desc);

/// The window's screen has been destroyed already.
void ingle_platform_close(ingle_window *window);

/// Whether painting would show nothing, and so would not wait for the display.
bool ingle_platform_hidden(const ingle_window *window);

/// Takes the next event without waiting. Sets the window's `stale` if it needs painting again.
bool ingle_platform_event(ingle_window *window, ingle_event *event);

/// Turns one INGLE_INPUT_ kind on or off. It is called only for a change. Turning off cannot fail.
ingle_status ingle_platform_set_input(ingle_window *window, int kind, bool on,
                                      ingle_report *report);

/// These two are called only while gamepads are on. `pad` is below INGLE_MAX_PADS, though it may be
/// unplugged.
ingle_gamepad ingle_platform_gamepad(const ingle_window *window, int pad);
bool ingle_platform_rumble(ingle_window *window, int pad, int low, int high, int milliseconds);

/// A steady clock, from any origin.
ingle_time ingle_platform_clock(void);

void ingle_platform_sleep(int milliseconds);

#endif
