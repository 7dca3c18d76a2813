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

/// Opens the screen that the options ask for. The default is a window, or the terminal if there is
/// no display.
ingle_status screen_open(const playback *options, const show *what, live_screen *screen,
                         ingle_report *report);

void screen_close(live_screen *screen);

/// Gives the screen the title and aspect of a source. In a terminal, it also resizes the source to
/// fit, if the source allows that.
ingle_status screen_adopt(live_screen *screen, const show *what, ingle_report *report);

void screen_toggle_fullscreen(live_screen *screen);

/// After Ctrl-Z, hands the terminal back until the shell resumes the command. Says whether it did.
bool screen_obey_stop(live_screen *screen);

#endif
