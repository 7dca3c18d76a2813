// Showing a source live, in a window or the terminal.

#ifndef CLI_LIVE_LIVE_H
#define CLI_LIVE_LIVE_H

#include "playback.h"

/// A source, and what a verb knows about it.
typedef struct show {
    ingle_source *source;
    const char *title;  ///< For the window.
    /// Optional. Makes a source of the file at `path`: one that was dropped, or the first watched.
    ingle_status (*reopen)(const void *settings, const char *path, ingle_source **source,
                           ingle_report *report);
    const void *settings;  ///< Passed to `reopen`.
    /// Optional: a list of paths that ends with a null. The first is reopened when any of them is
    /// saved.
    const char *const *watched;
    const ingle_player_desc *player;  ///< What the source was made from, if it is a player.
} show;

/// Shows the source, which it may replace. `totals` gets the display's `renderer` and `work`, and
/// is otherwise zeroed; its `renderer` is null if no display opened.
ingle_status live_run(const playback *options, show *what, ingle_sink *totals,
                      ingle_report *report);

#endif
