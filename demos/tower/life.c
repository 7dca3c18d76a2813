// People, lifts, traffic and clouds. Each one's place is worked out from the tick alone.

#include "numbers.h"
#include "tower.h"

enum { PERSON_WIDTH = 7, PERSON_HEIGHT = 11, PERSON_TOP = 7, LOOKS = 12, TICKS_A_STEP = 7 };
enum { STANDING, STRIDING, PASSING };
enum { TRIP_TICKS = 360, TRIPS = DAY_TICKS / TRIP_TICKS, TRAVEL_TICKS = 260 };

/// Drifters turn round this far outside the world, where none of them shows.
enum { MARGIN = 120, LAP = WORLD_WIDTH + MARGIN };

static ingle_sprite person(const tower_life *life, int look, int x, light_bank bank) {
    return (ingle_sprite){.picture = life->people,
                          .rect = {0, look * PERSON_HEIGHT, PERSON_WIDTH, PERSON_HEIGHT},
                          .x = x,
                          .depth = DEPTH_PERSON,
                          .offset = bank_offset(bank)};
}

void life_add_walker(tower_life *life, scene_builder *builder, int floor, int x, int width,
                     light_bank bank) {
    if (life->walker_count == COUNT_OF(life->walkers)) return;
    int seed = life->walker_count++, room = width - PERSON_WIDTH;
    int span = room / 3 + pick(seed, 1, room - room / 3);
    int period = 2 * span * TICKS_A_STEP + 150 + pick(seed, 2, 600);
    while (DAY_TICKS % period) period++;
    ingle_sprite sprite = person(life, pick(seed, 3, LOOKS), x + pick(seed, 4, room - span), bank);
    sprite.y = floor_top(floor) + PERSON_TOP;
    life->walkers[seed] = (walker){builder_sprite(builder, sprite), sprite.x, span, period,
                                   pick(seed, 5, period),           bank};
}

void life_add_lift(tower_life *life, scene_builder *builder, int x, int low, int high) {
    if (life->lift_count == COUNT_OF(life->lifts)) return;
    int car =
        builder_sprite(builder, (ingle_sprite){.picture = life->lift_sheet,
                                               .rect = {SHAFT_WIDTH, 0, SHAFT_WIDTH, FLOOR_HEIGHT},
                                               .x = x,
                                               .depth = DEPTH_LIFT});
    int rider = builder_sprite(builder, person(life, 0, x + 6, BANK_ALWAYS_LIT));
    life->lifts[life->lift_count++] = (lift){car, rider, low, high};
}

void life_add_drifter(tower_life *life, scene_builder *builder, ingle_sprite sprite, int laps) {
    if (life->drifter_count == COUNT_OF(life->drifters)) return;
    sprite.flip = laps < 0 ? INGLE_FLIP_X : 0;
    life->drifters[life->drifter_count++] =
        (drifter){builder_sprite(builder, sprite), sprite.x, sprite.y, laps};
}

static void walk(const walker *who, ingle_scene *scene, int tick, bool awake) {
    int half = who->period / 2, moment = (tick + who->phase) % who->period;
    bool returning = moment >= half;
    int steps = clamp((moment - returning * half) / TICKS_A_STEP, 0, who->span);
    int pose = steps == who->span ? STANDING : STRIDING + steps / 2 % 2;
    ingle_sprite sprite = ingle_scene_sprite(scene, who->sprite);
    sprite.x = who->x + (returning ? who->span - steps : steps);
    sprite.rect.x = pose * PERSON_WIDTH;
    sprite.flip = returning ? INGLE_FLIP_X : 0;
    sprite.hidden = !awake;
    ingle_scene_set_sprite(scene, who->sprite, &sprite);
}

static int stop_of(const lift *which, int trip) {
    return floor_top(which->low + pick(which->car, trip % TRIPS, which->high - which->low + 1));
}

static void ride(const lift *which, ingle_scene *scene, int tick) {
    int own_tick = (tick + pick(which->car, TRIPS, DAY_TICKS)) % DAY_TICKS;
    int trip = own_tick / TRIP_TICKS;
    int y =
        ease(stop_of(which, trip), stop_of(which, trip + 1), own_tick % TRIP_TICKS, TRAVEL_TICKS);
    ingle_scene_move_sprite(scene, which->car, ingle_scene_sprite(scene, which->car).x, y);
    ingle_sprite rider = ingle_scene_sprite(scene, which->rider);
    rider.y = y + PERSON_TOP;
    rider.rect.y = pick(which->rider, trip, LOOKS) * PERSON_HEIGHT;
    ingle_scene_set_sprite(scene, which->rider, &rider);
}

static void drift(const drifter *what, ingle_scene *scene, int tick) {
    int gone = what->laps * LAP * tick / DAY_TICKS % LAP;
    ingle_scene_move_sprite(scene, what->sprite, (what->x + MARGIN + LAP + gone) % LAP - MARGIN,
                            what->y);
}

void life_arrange(const tower_life *life, ingle_scene *scene, int tick) {
    int minute = tick * DAY_MINUTES / DAY_TICKS;
    for (int i = 0; i < life->walker_count; i++)
        walk(&life->walkers[i], scene, tick, bank_awake(life->walkers[i].bank, minute));
    for (int i = 0; i < life->lift_count; i++) ride(&life->lifts[i], scene, tick);
    for (int i = 0; i < life->drifter_count; i++) drift(&life->drifters[i], scene, tick);
}
