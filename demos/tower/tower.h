// What the parts of the tower demo share.

#ifndef DEMOS_TOWER_H
#define DEMOS_TOWER_H

#include "scene_builder.h"

/// The world, and the cells of the sheets in assets/tower/.
enum {
    WORLD_WIDTH = 1600,
    WORLD_HEIGHT = 1200,
    MIDDLE = WORLD_WIDTH / 2,
    GROUND = WORLD_HEIGHT - 8,
    ROOM_WIDTH = 36,
    FLOOR_HEIGHT = 20,
    SHAFT_WIDTH = 18,
};

/// Everything moves by ticks, and is back where it began after a day of them.
enum { TICK_RATE = 60, DAY_TICKS = 120 * TICK_RATE, DAY_MINUTES = 24 * 60 };

enum { DEPTH_SKY, DEPTH_CLOUD, DEPTH_BUILDING, DEPTH_LIFT, DEPTH_PERSON, DEPTH_STREET, DEPTH_CAR };

/// The palette holds the art's colours once for each bank, and each bank has its own light. A
/// sprite joins one by adding an offset to its indices.
typedef enum {
    BANK_ALWAYS_LIT,
    BANK_OFFICES,
    BANK_LATE_OFFICES,
    BANK_SHOPS,
    BANK_EARLY_FLATS,
    BANK_FLATS,
    BANK_LATE_FLATS,
    BANK_OUTDOORS,
    BANK_COUNT,
} light_bank;

/// After the banks come the sky's entries, from assets/tower/day/, and the bulbs of the sign.
enum {
    BANK_SIZE = 26,
    SKY_FIRST = BANK_COUNT * BANK_SIZE,
    CLOUD_FIRST = SKY_FIRST + 37,
    CLOUD_COUNT = 4,
    SKY_COUNT = 44,
    BULB_FIRST = SKY_FIRST + SKY_COUNT,
    BULB_COUNT = 4,
};

static inline int bank_offset(light_bank bank) {
    return (int)bank * BANK_SIZE;
}

/// The top of a floor; the lobby is floor 0.
static inline int floor_top(int floor) {
    return GROUND - (floor + 1) * FLOOR_HEIGHT;
}

/// Whether the people of a bank are up and about.
bool bank_awake(light_bank bank, int minute);

/// The palette at `minute` of the day, from the merged `art` and the sky's timeline.
void tower_light(const ingle_palette *art, ingle_timeline sky, int minute, ingle_palette *out);

/// Someone who walks `span` pixels from `x`, waits, walks back and waits, every `period` ticks.
typedef struct {
    int sprite, x, span, period, phase;
    light_bank bank;
} walker;

/// A car that serves the floors from `low` to `high`.
typedef struct {
    int car, rider, low, high;
} lift;

/// A cloud or vehicle that crosses the world `laps` times a day, leftward if that is negative.
typedef struct {
    int sprite, x, y, laps;
} drifter;

/// All that moves. Any that there is no room for are left out.
typedef struct {
    int people, lift_sheet;  ///< Pictures.
    walker walkers[400];
    lift lifts[6];
    drifter drifters[32];
    int walker_count, lift_count, drifter_count;
} tower_life;

/// Adds someone who paces the part of `floor` from `x` to `x + width`.
void life_add_walker(tower_life *life, scene_builder *builder, int floor, int x, int width,
                     light_bank bank);

void life_add_lift(tower_life *life, scene_builder *builder, int x, int low, int high);

void life_add_drifter(tower_life *life, scene_builder *builder, ingle_sprite sprite, int laps);

/// Puts everything where it is at `tick` of the day.
void life_arrange(const tower_life *life, ingle_scene *scene, int tick);

/// Fills the scene, and `life` with what moves in it.
void tower_build(scene_builder *builder, tower_life *life);

#endif
