// What a list of titles shows at a time. Both titlers keep this timetable.

#ifndef INGLE_TITLE_TIMES_H
#define INGLE_TITLE_TIMES_H

#include <ingle/core/titler.h>

enum { NO_TITLE = -1 };

typedef enum { TITLE_ABSENT, TITLE_HELD, TITLE_FADING, TITLE_DISSOLVING } title_phase;

typedef struct {
    int title;  ///< The last that has started, or NO_TITLE.
    title_phase phase;
    int amount;  ///< Of INGLE_FULL: how far it is faded away, or dissolved from the one before.
    ingle_time until;  ///< When that next changes.
} title_moment;

ingle_status ingle_titles_check(const ingle_title *titles, int count, ingle_report *report);

/// Copies titles with their fades as they will be played, and gives the end of the last.
ingle_time ingle_titles_copy(ingle_title *to, const ingle_title *from, int count);

/// What shows at `time`. `titles` must have come from `ingle_titles_copy`.
title_moment ingle_titles_at(const ingle_title *titles, int count, ingle_time time);

#endif
