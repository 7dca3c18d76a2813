// A landscape whose indices never change: water, fire and the passing day are all the palette's.

#include "assets.h"
#include "clock.h"
#include "demos.h"

ingle_status falls_picture(const demo_options *options, ingle_picture *picture) {
    ingle_status status = asset_load("falls/picture.png", picture, options->report);
    if (!status) status = asset_load_day("falls/day/", picture, options->report);
    if (status) ingle_picture_free(picture);
    return status;
}

ingle_status falls_create(const demo_options *options, ingle_source **source) {
    *source = NULL;
    ingle_picture picture;
    ingle_reel *reel = NULL;
    ingle_status status = falls_picture(options, &picture);
    if (!status) status = ingle_reel_from(&picture, &reel, options->report);
    if (status) return status;
    return ingle_player_create(&(ingle_player_desc){.reel = reel,
                                                    .time_of_day = options->time_of_day,
                                                    .day_speed = {DAY_SPEED, 1},
                                                    .report = options->report},
                               source);
}
