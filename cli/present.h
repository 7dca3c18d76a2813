// Presenting what a verb has made: writing it to the file of -o, or without -o, showing it live.

#ifndef CLI_PRESENT_H
#define CLI_PRESENT_H

#include <ingle/formats/page.h>

#include "live/live.h"

/// Presents the show's source, then destroys it.
ingle_status present(const playback *options, show what, ingle_report *report);

/// As `present`. `fire` may be null. Otherwise it describes all that the source shows, so that a
/// web page can run the fire itself instead of storing its frames.
ingle_status present_fire(const playback *options, show what, const ingle_page_fire *fire,
                          ingle_report *report);

/// Plays `player.reel`, which it takes over, and presents that. `what.source` is not used.
///
/// An output that can hold the reel's ranges, timeline or count of plays is given them. If
/// `hour_chosen`, a still picture is wanted at the player's time of day, with no timeline.
ingle_status present_reel(const playback *options, show what, ingle_player_desc player,
                          bool hour_chosen);

/// Presents a picture that a verb has made, and frees it. An output that holds one picture and its
/// ranges gets the picture itself, unless a start is given; any other gets what `play` would give.
ingle_status present_picture(const playback *options, show what, ingle_picture *picture,
                             ingle_report *report);

#endif
