// Time of day in the demos.

#ifndef DEMOS_CLOCK_H
#define DEMOS_CLOCK_H

#include <ingle/ingle.h>

#define CLOCK(hours, minutes) (((hours)*60 + (minutes)) * 60 * INGLE_SECOND)

/// A day passes in two minutes.
enum { DAY_SPEED = 720 };

#endif
