#include "demos.h"

#include "clock.h"

const demo demos[] = {
    {"falls", "Falls", falls_create, falls_picture, .time_of_day = CLOCK(17, 0)},
    {"tower", "Tower", tower_create, .time_of_day = CLOCK(16, 0), .zooms = true},
    {"scroller", "Scroller", .create = scroller_create},
    {"pages", "Pages", .create = pages_create},
    {"road", "Road", .create = road_create},
    {"grotto", "Grotto", .create = grotto_create},
    {0},
};
