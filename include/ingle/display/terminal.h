// A terminal as a display.

#ifndef INGLE_DISPLAY_TERMINAL_H
#define INGLE_DISPLAY_TERMINAL_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    INGLE_TERMINAL_AUTO,    ///< The best that the terminal answers that it has.
    INGLE_TERMINAL_BLOCKS,  ///< Half blocks: 24-bit if COLORTERM says so, else 256 colours.
    INGLE_TERMINAL_SIXEL,
    INGLE_TERMINAL_KITTY,
} ingle_terminal_mode;

/// A terminal shows each frame centred and as large as fits, by a whole number where it can.
///
/// Blocks and kitty graphics take frames of every form; sixel is given one palette.
///
/// It sends only what changed, and never waits for the line: a frame that finds the line busy is
/// dropped, and INGLE_EVENT_REDRAW follows once it is free. Sending goes on during a poll.
///
/// A terminal sends characters, not the places of keys, and only ASCII ones become events. Letter
/// keys therefore need a Latin layout.
///
/// It installs no signal handlers. Its caller should destroy it before exiting on a signal, and
/// suspend it around a stop. Any caught signal, such as SIGWINCH, ends a poll early.
typedef struct ingle_terminal ingle_terminal;

typedef struct {
    int fd;  ///< Both written and read. Default: standard output; INGLE_NONE for descriptor 0.
    ingle_terminal_mode mode;
    int scale;          ///< The most to enlarge a frame by. Default: no limit.
    ingle_rate aspect;  ///< A pixel's width over its height. Default: square.
    ingle_report *report;
} ingle_terminal_desc;

/// Takes the terminal over: raw keys, the mouse, the alternate screen and no cursor.
/// Waits up to a second for it to say what it can do.
INGLE_API ingle_status ingle_terminal_open(const ingle_terminal_desc *desc,
                                           ingle_terminal **terminal);

/// The terminal as a sink. Destroying the sink gives the terminal back as it was found.
INGLE_API ingle_sink *ingle_terminal_sink(ingle_terminal *terminal);

/// The size of a frame that would fill the terminal; at least 1 by 1.
INGLE_API void ingle_terminal_room(const ingle_terminal *terminal, int *width, int *height);

INGLE_API void ingle_terminal_set_aspect(ingle_terminal *terminal, ingle_rate aspect);

/// Gives the terminal back for a while. A line that stays stalled has its backlog thrown away.
INGLE_API void ingle_terminal_suspend(ingle_terminal *terminal);

/// Takes the terminal over again, and asks for a redraw.
INGLE_API void ingle_terminal_resume(ingle_terminal *terminal);

#ifdef __cplusplus
}
#endif

#endif
