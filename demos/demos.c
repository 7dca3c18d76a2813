#include "demos.h"

#include "clock.h"

const demo demos[] = {
    {"falls", "Falls", falls_create, falls_picture, .time_of_day = CLOCK(17, 0)},
    {0},
};
