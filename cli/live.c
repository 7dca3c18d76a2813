#include "playback.h"

ingle_status live_run(const playback *options, show *what, ingle_report *report) {
    return ingle_fail(report, INGLE_UNAVAILABLE, "there is no display");
}
