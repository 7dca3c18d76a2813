#include "draw/title_times.h"

#include "core/numbers.h"

ingle_status ingle_titles_check(const ingle_title *titles, int count, ingle_report *report) {
    ingle_time free_from = 0;
    for (int i = 0; i < count; i++) {
        const ingle_title *title = &titles[i];
        if (title->start < free_from || title->end <= title->start || title->fade_in < 0 ||
            title->fade_out < 0)
            return ingle_fail(report, INGLE_INVALID,
                              "title %d is out of order, has no length or has a negative fade", i);
        free_from = title->end;
    }
    return INGLE_OK;
}

ingle_time ingle_titles_copy(ingle_title *to, const ingle_title *from, int count) {
    for (int i = 0; i < count; i++) {
        ingle_title title = from[i];
        ingle_time third = (title.end - title.start) / 3;
        bool dissolves = i + 1 < count && from[i + 1].start == title.end;
        title.fade_in = min_i64(title.fade_in, third);
        title.fade_out = dissolves ? 0 : min_i64(title.fade_out, third);
        to[i] = title;
    }
    return count ? to[count - 1].end : 0;
}

static int last_started(const ingle_title *titles, int count, ingle_time time) {
    int low = 0, high = count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (titles[middle].start <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

static int fraction(ingle_time part, ingle_time whole) {
    return (int)ingle_muldiv(part, INGLE_FULL, whole, NULL);
}

title_moment ingle_titles_at(const ingle_title *titles, int count, ingle_time time) {
    int last = last_started(titles, count, time);
    if (last == NO_TITLE || time >= titles[last].end)
        return (title_moment){last, TITLE_ABSENT, 0,
                              last + 1 < count ? titles[last + 1].start : INGLE_FOREVER};
    const ingle_title *title = &titles[last];
    ingle_time shown = time - title->start, left = title->end - time;
    if (shown < title->fade_in && last && title[-1].end == title->start)
        return (title_moment){last, TITLE_DISSOLVING, fraction(shown, title->fade_in), time + 1};
    if (shown < title->fade_in)
        return (title_moment){last, TITLE_FADING, fraction(title->fade_in - shown, title->fade_in),
                              time + 1};
    if (left <= title->fade_out)
        return (title_moment){last, TITLE_FADING, fraction(title->fade_out - left, title->fade_out),
                              time + 1};
    return (title_moment){last, TITLE_HELD, 0, title->end - title->fade_out};
}
