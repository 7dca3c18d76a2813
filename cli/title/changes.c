// In doubt, a tag is assumed to act: a repeated one counts, though libass obeys only the first.
// That may draw a frame that was not needed, but never misses one that was.

#include "changes.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 7 };

static const period always = {INT64_MIN, INT64_MAX};

typedef struct {
    const char *name;  ///< It runs on into the rest of the text.
    const char *block_end;
} tag;

/// An event's fade in and fade out, and its transparency before, between and after them.
typedef struct {
    period ramps[2];
    int64_t levels[3];
} fade;

/// What the events that have been read so far do round `time`.
typedef struct {
    int64_t time;
    period drawn;   ///< Between the nearest changes that are not fades.
    period steady;  ///< Between the nearest ends of fades.
    bool fading;
    int events;
    fade first;
    bool in_step;  ///< They all fade as the first does, and it is strongest between its ramps.
} survey;

/// Steps to the next tag in braces, and says whether there is one. `*at` starts as the whole text.
static bool next_tag(tag *at) {
    for (const char *next = at->name;; next++) {
        if (!at->block_end || next > at->block_end) {
            next = strchr(next, '{');
            at->block_end = next ? strchr(next, '}') : NULL;
            if (!at->block_end) return false;
        }
        if (*next == '\\') {
            at->name = next + 1 + strspn(next + 1, " \t");
            return true;
        }
    }
}

static bool is_named(tag at, const char *name) {
    return strncmp(at.name, name, strlen(name)) == 0;
}

static int64_t whole_number(double value) {
    return value > INT32_MAX ? INT32_MAX : value > INT32_MIN ? (int64_t)value : INT32_MIN;
}

/// Reads the arguments in a tag's brackets, up to any tags among them, and gives their number.
static int read_numbers(tag at, int64_t numbers[MOST_NUMBERS]) {
    const char *next = at.name + strcspn(at.name, "(\\}");
    int count = 0;
    while (*next == '(' || *next == ',') {
        const char *argument = next + 1 + strspn(next + 1, " \t");
        next = argument + strcspn(argument, ",)\\}");
        if (next == argument || *next == '\\') continue;
        if (count < MOST_NUMBERS)
            numbers[count] = whole_number((double)strtoll(argument, NULL, 10));
        count++;
    }
    return count;
}

/// Narrows `span` to the side of `cut` on which `time` lies.
static void cut_at(period *span, int64_t cut, int64_t time) {
    if (cut <= time && cut > span->from) span->from = cut;
    if (cut > time && cut < span->to) span->to = cut;
}

static void cut_out(period *span, period other, int64_t time) {
    cut_at(span, other.from, time);
    cut_at(span, other.to, time);
}

static void note_motion(survey *found, period motion) {
    cut_out(&found->drawn, motion, found->time);
    if (period_has(motion, found->time)) found->drawn = (period){found->time, found->time + 1};
}

static period move_period(tag at, period life) {
    int64_t n[MOST_NUMBERS];
    if (read_numbers(at, n) != 6 || (n[4] <= 0 && n[5] <= 0)) return life;
    // The ends may come in either order. A move of no length jumps just after its time.
    return (period){life.from + (n[4] < n[5] ? n[4] : n[5]),
                    life.from + (n[4] < n[5] ? n[5] : n[4]) + 1};
}

static period transform_period(tag at, period life) {
    int64_t n[MOST_NUMBERS];
    if (read_numbers(at, n) < 2) return life;
    return (period){life.from + n[0], n[1] ? life.from + n[1] : life.to};
}

/// Notes the syllable that begins at `start`, and gives its end.
static int64_t note_syllable(survey *found, tag at, int64_t start) {
    bool sweeps = is_named(at, "K") || is_named(at, "kf");
    const char *argument = at.name + (is_named(at, "kf") || is_named(at, "ko") ? 2 : 1);
    argument += strspn(argument, " \t(");
    double hundredths = strchr("\\})", *argument) ? 100 : strtod(argument, NULL);
    int64_t end = start + whole_number(hundredths * 10);
    note_motion(found, (period){start, sweeps ? end : start});
    return end;
}

static bool read_fade(tag at, period life, fade *read) {
    int64_t n[MOST_NUMBERS], start = life.from;
    int count = read_numbers(at, n);
    if (count == 2)
        *read = (fade){{{start, start + n[0]}, {life.to - n[1], life.to}}, {255, 0, 255}};
    if (count != 7) return count == 2;
    *read =
        (fade){{{start + n[3], start + n[4]}, {start + n[5], start + n[6]}}, {n[0], n[1], n[2]}};
    if (n[3] == -1 && n[6] == -1) {  // libass's own mark for the short form.
        read->ramps[0].from = start;
        read->ramps[1] = (period){life.to - n[5], life.to};
    }
    return true;
}

static void note_fade(survey *found, const fade *own) {
    for (int i = 0; i < 2; i++) {
        cut_out(&found->steady, own->ramps[i], found->time);
        found->fading |= period_has(own->ramps[i], found->time);
    }
    if (!found->events++) found->first = *own;
    found->in_step &= memcmp(own, &found->first, sizeof *own) == 0 &&
                      own->levels[1] <= own->levels[0] && own->levels[1] <= own->levels[2];
}

static bool scrolls(const ASS_Event *event) {
    const char *effect = event->Effect ? event->Effect : "";
    return strncmp(effect, "Banner;", 7) == 0 || strncmp(effect, "Scroll ", 7) == 0;
}

static void note_event(survey *found, const ASS_Event *event) {
    period life = period_of(event);
    fade own = {0};
    bool fades = false;
    int64_t sung = life.from;
    if (scrolls(event)) note_motion(found, life);
    for (tag at = {event->Text ? event->Text : "", NULL}; next_tag(&at);) {
        if (is_named(at, "move"))
            note_motion(found, move_period(at, life));
        else if (is_named(at, "t"))
            note_motion(found, transform_period(at, life));
        else if (is_named(at, "kt"))
            note_motion(found, life);
        else if (is_named(at, "k") || is_named(at, "K"))
            sung = note_syllable(found, at, sung);
        else if (is_named(at, "fad") && !fades)
            fades = read_fade(at, life, &own);
    }
    note_fade(found, &own);
}

static period overlap(period a, period b) {
    return (period){a.from > b.from ? a.from : b.from, a.to < b.to ? a.to : b.to};
}

static void add_look(outlook *view, int64_t time) {
    if (!view->look_count || time != view->looks[0]) view->looks[view->look_count++] = time;
}

/// Events that fade as one are drawn once, from their strongest moment. They need a faded look too,
/// because libass cuts the letters out of an outline as soon as it can be seen through them.
static void look_in_step(outlook *view, const fade *shared) {
    period drawn = view->drawn;
    int64_t peak = shared->ramps[0].to;
    add_look(view, peak < drawn.from ? drawn.from : peak < drawn.to ? peak : drawn.to - 1);
    for (int i = 0; i < 2 && view->look_count < 2; i++) {
        period ramp = overlap(shared->ramps[i], drawn);
        if (ramp.from < ramp.to) add_look(view, ramp.from + (ramp.to - ramp.from) / 2);
    }
}

outlook outlook_at(const ASS_Track *track, int64_t time) {
    survey found = {.time = time, .drawn = always, .steady = always, .in_step = true};
    for (int i = 0; i < track->n_events; i++) {
        period life = period_of(&track->events[i]);
        if (life.from < life.to) cut_out(&found.drawn, life, time);
        if (period_has(life, time)) note_event(&found, &track->events[i]);
    }
    period steady = overlap(found.drawn, found.steady);
    outlook view = {.still = found.fading ? (period){time, time + 1} : steady,
                    .drawn = found.in_step ? found.drawn : steady};
    if (!found.events) return view;
    if (found.in_step) {
        look_in_step(&view, &found.first);
    } else {
        // Every fade is a straight line here, so pixels that are alike at both ends stay so.
        add_look(&view, steady.from);
        if (found.fading) add_look(&view, steady.to - 1);
    }
    return view;
}

bool event_floats(const ASS_Event *event) {
    int64_t n[MOST_NUMBERS];
    for (tag at = {event->Text ? event->Text : "", NULL}; next_tag(&at);)
        if ((is_named(at, "pos") && read_numbers(at, n) == 2) || is_named(at, "t(") ||
            (is_named(at, "move") && (read_numbers(at, n) == 4 || read_numbers(at, n) == 6)))
            return false;
    return true;
}
