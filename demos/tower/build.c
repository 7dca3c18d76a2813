// The tower's plan, and the scene that is made from it.

#include "numbers.h"
#include "tower.h"

/// The rows of rooms.bmp.
typedef enum { OFFICE, FLAT, SHOP, LOBBY } room_kind;

enum { DESIGNS = 12, TERRACES = 4, PIER_WIDTH = 4, CROWN_WIDTH = 98, CROWN_HEIGHT = 72 };

/// A shaft runs up the middle, and one on each side beyond this many rooms.
enum { INNER_BAYS = 4 };

/// Floors that are alike, from the street up. `bays` are the rooms on each side of the middle.
static const struct {
    int floors, bays;
    room_kind kind;
} tiers[] = {
    {1, 9, LOBBY},  {2, 9, SHOP}, {8, 7, OFFICE}, {1, 7, SHOP},
    {3, 6, OFFICE}, {4, 6, FLAT}, {4, 5, FLAT},   {2, 3, FLAT},
};

typedef struct {
    scene_builder *builder;
    tower_life *life;
    int rooms, roofs;  ///< Pictures.
} site;

/// The left edge of something `width` wide that lies `away` from the middle shaft, on `side`.
static int beside(int side, int away, int width) {
    return side ? MIDDLE + SHAFT_WIDTH / 2 + away : MIDDLE - SHAFT_WIDTH / 2 - away - width;
}

/// The distance from the middle shaft to the far wall of room `bays`.
static int reach(int bays) {
    return bays * ROOM_WIDTH + (bays > INNER_BAYS ? SHAFT_WIDTH : 0);
}

static int bay_x(int side, int bay) {
    return beside(side, reach(bay + 1) - ROOM_WIDTH, ROOM_WIDTH);
}

static ingle_sprite cell(int picture, int column, int row, int x, int floor, light_bank bank) {
    return (ingle_sprite){
        .picture = picture,
        .rect = {column * ROOM_WIDTH, row * FLOOR_HEIGHT, ROOM_WIDTH, FLOOR_HEIGHT},
        .x = x,
        .y = floor_top(floor),
        .depth = DEPTH_BUILDING,
        .offset = bank_offset(bank)};
}

static light_bank bank_of(room_kind kind, int luck) {
    static const light_bank banks[][8] = {
        [OFFICE] = {BANK_OFFICES, BANK_OFFICES, BANK_OFFICES, BANK_OFFICES, BANK_LATE_OFFICES,
                    BANK_LATE_OFFICES, BANK_LATE_OFFICES, BANK_LATE_FLATS},
        [FLAT] = {BANK_EARLY_FLATS, BANK_EARLY_FLATS, BANK_EARLY_FLATS, BANK_EARLY_FLATS,
                  BANK_FLATS, BANK_FLATS, BANK_LATE_FLATS, BANK_LATE_FLATS},
        [SHOP] = {BANK_SHOPS, BANK_SHOPS, BANK_SHOPS, BANK_SHOPS, BANK_SHOPS, BANK_SHOPS,
                  BANK_FLATS, BANK_LATE_FLATS},
        [LOBBY] = {BANK_ALWAYS_LIT},
    };
    return banks[kind][luck];
}

static void add_room(const site *at, room_kind kind, int floor, int side, int bay) {
    int x = bay_x(side, bay), seed = floor * WORLD_WIDTH + x;
    // A stride that shares no factor with DESIGNS keeps like rooms apart.
    int design = (pick(floor, side, DESIGNS) + bay * 5) % DESIGNS;
    light_bank bank = bank_of(kind, pick(seed, 1, 8));
    builder_sprite(at->builder, cell(at->rooms, design, (int)kind, x, floor, bank));
    if (kind == LOBBY)
        life_add_walker(at->life, at->builder, floor, beside(side, 0, reach(9)), reach(9), bank);
    else if (pick(seed, 2, 5))
        life_add_walker(at->life, at->builder, floor, x + 1, ROOM_WIDTH - 1, bank);
}

/// Rooms and the pier that closes them; and terraces on those that have no room above.
static void add_wing(const site *at, room_kind kind, int floor, int side, int bays, int above) {
    for (int bay = 0; bay < bays; bay++) add_room(at, kind, floor, side, bay);
    ingle_sprite pier =
        cell(at->roofs, TERRACES, 0, beside(side, reach(bays), PIER_WIDTH), floor, BANK_OUTDOORS);
    pier.rect.width = PIER_WIDTH;
    builder_sprite(at->builder, pier);
    for (int bay = above; bay < bays; bay++) {
        ingle_sprite terrace = cell(at->roofs, (bay + side * 2 + floor) % TERRACES, 0,
                                    bay_x(side, bay), floor + 1, BANK_OUTDOORS);
        builder_sprite(at->builder, terrace);
        if (bay != INNER_BAYS) continue;
        terrace.rect = (ingle_rect){0, 0, SHAFT_WIDTH, FLOOR_HEIGHT};
        terrace.x = beside(side, reach(INNER_BAYS), SHAFT_WIDTH);
        builder_sprite(at->builder, terrace);
    }
}

/// A shaft of `floors`, with a car for its lower half and one for its upper.
static void add_shaft(const site *at, int x, int floors) {
    for (int floor = 0; floor < floors; floor++) {
        ingle_sprite section = cell(at->life->lift_sheet, 0, 0, x, floor, BANK_OUTDOORS);
        section.rect.width = SHAFT_WIDTH;
        builder_sprite(at->builder, section);
    }
    life_add_lift(at->life, at->builder, x, 0, floors / 2 - 1);
    life_add_lift(at->life, at->builder, x, floors / 2, floors - 1);
}

static void add_crown(scene_builder *builder, int floors) {
    ingle_sprite crown = {.picture = builder_picture(builder, "tower/crown.bmp"),
                          .x = MIDDLE - CROWN_WIDTH / 2,
                          .y = floor_top(floors - 1) - CROWN_HEIGHT,
                          .depth = DEPTH_BUILDING,
                          .offset = bank_offset(BANK_OUTDOORS)};
    builder_sprite(builder, crown);
    crown.picture =
        builder_pinned(builder, "tower/sign.bmp", (ingle_span){1, BULB_COUNT}, BULB_FIRST);
    crown.offset = 0;
    builder_sprite(builder, crown);
}

static void add_building(const site *at) {
    int floor = 0, wide_floors = 0;
    for (int tier = 0; tier < COUNT_OF(tiers); tier++) {
        int bays = tiers[tier].bays, next = tier + 1 < COUNT_OF(tiers) ? tiers[tier + 1].bays : 1;
        for (int left = tiers[tier].floors; left > 0; left--, floor++)
            for (int side = 0; side < 2; side++)
                add_wing(at, tiers[tier].kind, floor, side, bays, left > 1 ? bays : next);
        if (bays > INNER_BAYS) wide_floors = floor;
    }
    add_shaft(at, MIDDLE - SHAFT_WIDTH / 2, floor);
    for (int side = 0; side < 2; side++)
        add_shaft(at, beside(side, reach(INNER_BAYS), SHAFT_WIDTH), wide_floors);
    add_crown(at->builder, floor);
}

static void add_sky(scene_builder *builder, tower_life *life) {
    enum { CLOUDS = 14, SHAPES = 4, WIDTH = 120, HEIGHT = 36 };
    int sky = builder_pinned(builder, "tower/sky.png", (ingle_span){0, SKY_COUNT}, SKY_FIRST);
    builder_band(builder, (ingle_tile){.picture = sky}, (ingle_layer){.depth = DEPTH_SKY});
    int clouds =
        builder_pinned(builder, "tower/clouds.bmp", (ingle_span){1, CLOUD_COUNT}, CLOUD_FIRST);
    for (int i = 0; i < CLOUDS; i++)
        life_add_drifter(life, builder,
                         (ingle_sprite){.picture = clouds,
                                        .rect = {0, i % SHAPES * HEIGHT, WIDTH, HEIGHT},
                                        .x = i * 5 % CLOUDS * WORLD_WIDTH / CLOUDS,
                                        .y = 880 - i * 22 - i * i * 2,
                                        .depth = DEPTH_CLOUD},
                         1);
    life_add_drifter(life, builder,
                     (ingle_sprite){.picture = builder_picture(builder, "tower/airship.bmp"),
                                    .x = 1380,
                                    .y = 640,
                                    .depth = DEPTH_CLOUD,
                                    .offset = bank_offset(BANK_OUTDOORS)},
                     -1);
}

static void add_street(scene_builder *builder, tower_life *life) {
    enum { VEHICLES = 16, MODELS = 5, LENGTH = 36, TALL = 12, TILE = 48, TREE = 16 };
    int street = builder_picture(builder, "tower/street.bmp"), offset = bank_offset(BANK_OUTDOORS);
    builder_band(builder, (ingle_tile){.picture = street, .rect = {0, 0, TILE, TREE}},
                 (ingle_layer){.y = GROUND - TREE, .depth = DEPTH_CLOUD, .offset = offset});
    builder_band(builder, (ingle_tile){.picture = street, .rect = {0, TREE, TILE, 8}},
                 (ingle_layer){.y = GROUND, .depth = DEPTH_STREET, .offset = offset});
    int traffic = builder_picture(builder, "tower/traffic.bmp");
    for (int i = 0; i < VEHICLES; i++) {
        int near = i % 2;
        life_add_drifter(life, builder,
                         (ingle_sprite){.picture = traffic,
                                        .rect = {i % MODELS * LENGTH, 0, LENGTH, TALL},
                                        .x = i * WORLD_WIDTH / VEHICLES + pick(i, 0, 120),
                                        .y = GROUND + 4 + 3 * near - TALL,
                                        .depth = DEPTH_CAR + near,
                                        .offset = offset},
                         near ? 4 : -3);
    }
}

void tower_build(scene_builder *builder, tower_life *life) {
    site at = {.builder = builder, .life = life};
    at.rooms = builder_picture(builder, "tower/rooms.bmp");
    at.roofs = builder_picture(builder, "tower/roofs.bmp");
    life->people = builder_picture(builder, "tower/people.bmp");
    life->lift_sheet = builder_picture(builder, "tower/lifts.bmp");
    add_sky(builder, life);
    add_building(&at);
    add_street(builder, life);
}
