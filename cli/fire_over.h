// What `fire` shows besides its flames: the picture of --over, and the artwork of --show-mask.

#ifndef CLI_FIRE_OVER_H
#define CLI_FIRE_OVER_H

#include "options/values.h"

typedef struct {
    int x, y;
    bool given;
} point_value;

typedef struct {
    const char *picture;
    point_value at;
    time_value time, day_length;
    bool show_mask;
} scenery;

option_parser parse_point;  ///< point_value, from X:Y

/// Opens the picture, if there is one, into `over`, and suits `fire` to it: transparent, and of a
/// size for its shape unless it has one. `masked` says that words or a mask will burn.
ingle_status scenery_open(const scenery *chosen, bool masked, ingle_fire_desc *fire,
                          ingle_over_desc *over);

/// Makes a source of `fire` with whatever `over` holds, whose picture it takes over.
ingle_status scenery_burn(const ingle_fire_desc *fire, ingle_over_desc over, ingle_source **source);

#endif
