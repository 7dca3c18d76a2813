// What the parts of the scroller demo share.

#ifndef DEMOS_SCROLLER_H
#define DEMOS_SCROLLER_H

#include "scene_builder.h"

enum { WIDTH = 384, HEIGHT = 216, PLANE_WIDTH = 36, PLANE_HEIGHT = 22 };

/// Pixels a second, and the seconds after which every layer is back where it began.
enum { SPEED = 120, LOOP_SECONDS = 32 };

/// The last entries of the palette are rings of water: four for the sea, then one for cascades.
enum {
    RING = 8,
    SEA_RINGS = 4,
    CASCADE_FIRST = 256 - RING,
    SEA_FIRST = CASCADE_FIRST - SEA_RINGS * RING
};

/// In front of all the scenery.
enum { DEPTH_FLIERS = 100 };

/// Adds the sky, the sea and the islands.
void scenery_build(scene_builder *builder);

/// One direction of the plane's flight under the user's hand.
typedef struct {
    int from, heading;        ///< Where it was at `since`; and -1, 0 or 1.
    ingle_time since, until;  ///< It moves between these times.
} course;

/// The plane's flight: automatic until an arrow key is pressed, then steered. Start it zeroed.
typedef struct {
    bool steered;
    bool hears_releases;  ///< A key has been seen to go up, so this is no terminal.
    course across, down;
} pilot;

/// The plane's top left corner on the screen.
void pilot_position(const pilot *self, ingle_time time, int *x, int *y);

/// Takes an arrow key as pressed or released at `time`, and says whether the event was one.
bool pilot_event(pilot *self, const ingle_event *event, ingle_time time);

#endif
