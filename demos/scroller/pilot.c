// Where the plane is: a function of the time and of the last key in each direction.

#include "numbers.h"
#include "scroller.h"

enum {
    STEERING_SPEED = 120,
    LEG_MILLISECONDS = 2000,
    LEGS = LOOP_SECONDS * 1000 / LEG_MILLISECONDS
};
enum { RIGHTMOST = WIDTH - PLANE_WIDTH, LOWEST = HEIGHT - PLANE_HEIGHT - 12 };

/// A terminal only repeats a held key, so there each press flies on until about when the next is
/// due.
static const ingle_time push = 250 * INGLE_MILLISECOND;

/// Glides from one waypoint to the next, each from `low` to `high`.
static int wander(ingle_time time, int seed, int low, int high) {
    int64_t milliseconds = time / INGLE_MILLISECOND;
    int leg = (int)(milliseconds / LEG_MILLISECONDS % LEGS);
    return low + ease(pick(seed, leg, high - low), pick(seed, (leg + 1) % LEGS, high - low),
                      milliseconds % LEG_MILLISECONDS, LEG_MILLISECONDS);
}

static int follow(const course *line, ingle_time time, int highest) {
    ingle_time flown = (time < line->until ? time : line->until) - line->since;
    int64_t distance = flown > 0 ? flown / (INGLE_SECOND / STEERING_SPEED) : 0;
    return clamp(line->from + line->heading * distance, 0, highest);
}

void pilot_position(const pilot *self, ingle_time time, int *x, int *y) {
    *x = self->steered ? follow(&self->across, time, RIGHTMOST) : wander(time, 1, 70, 170);
    *y = self->steered ? follow(&self->down, time, LOWEST) : wander(time, 2, 20, 130);
}

bool pilot_event(pilot *self, const ingle_event *event, ingle_time time) {
    bool pressed = event->type == INGLE_EVENT_KEY_DOWN;
    if (!pressed && event->type != INGLE_EVENT_KEY_UP) return false;
    self->hears_releases |= !pressed;
    if (event->key < INGLE_KEY_LEFT || event->key > INGLE_KEY_DOWN) return false;

    int x, y;
    pilot_position(self, time, &x, &y);
    if (!self->steered) self->across.from = x;
    if (!self->steered) self->down.from = y;
    self->steered = true;
    bool level = event->key == INGLE_KEY_LEFT || event->key == INGLE_KEY_RIGHT;
    int heading = event->key == INGLE_KEY_LEFT || event->key == INGLE_KEY_UP ? -1 : 1;
    course *line = level ? &self->across : &self->down;
    if (pressed)
        *line = (course){level ? x : y, heading, time,
                         self->hears_releases ? INGLE_FOREVER : time + push};
    else if (line->heading == heading)
        *line = (course){.from = level ? x : y};
    return true;
}
