// A window or the terminal, behind one set of calls.

#ifndef CLI_LIVE_SCREEN_H
#define CLI_LIVE_SCREEN_H

#include "live.h"

typedef struct {
    ingle_sink *sink;
    ingle_window *window;  ///< One of these two is set.
    ingle_terminal *terminal;
    bool fullscreen, true_aspect;
} live_screen;

/// Opens what the options ask for; unasked, a window, or with no display the terminal.
ingle_status screen_open(const playback *options, const show *what, live_screen *screen,
                         ingle_report *report);

void screen_close(live_screen *screen);

/// Suits the screen to a source, or in a terminal the source to the screen, if it can resize.
ingle_status screen_adopt(live_screen *screen, const show *what, ingle_report *report);

void screen_toggle_fullscreen(live_screen *screen);

/// After Ctrl-Z, hands the terminal back until the shell resumes the command. Says whether it did.
bool screen_obey_stop(live_screen *screen);

#endif
