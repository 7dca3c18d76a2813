// The scroller's layers, from the sky to the nearest wave.

#include <string.h>

#include "numbers.h"
#include "scroller.h"

enum { CELL = 16, PAGES = 2, PAGE_COLUMNS = 60, COLUMNS = PAGES * PAGE_COLUMNS, ROWS = 13 };
enum { HORIZON = 150, PROP_SIZE = 64, FLAG_FRAMES = 4 };

/// # is ground and | a cascade; letters are props, in the order of `prop_letters`.
static const char map[PAGES][ROWS][PAGE_COLUMNS + 1] = {
    {
        "                                                            ",
        "                                                            ",
        "                                                            ",
        "                                                            ",
        "                           P  T  sF                         ",
        "                          ####|####                         ",
        "                           ###|###                    sp    ",
        "                            ##|#                     ####   ",
        "  Ps                          |                       ##    ",
        " ##|##p                       |            s L              ",
        " ##|####s  c i                |           #####             ",
        "###|######s####  p            |    p     #######s           ",
        "###|########### ###           |   ###   ##########          ",
    },
    {
        "                                                            ",
        "                                                            ",
        "                                                            ",
        "                                                            ",
        "                                        i c s               ",
        "               s F                     ###|##               ",
        "          P   #####                     ##|#                ",
        "        s####|######p                     |       sP        ",
        "        #####|########                    |      ####       ",
        "       ####  |   #####        s T  P      |       ##        ",
        "      p###   |    ####s      #######      |                 ",
        "     #####   |    ######   p#########i    |              s  ",
        "    #######  |   #######  #############   |             ### ",
    },
};

/// The cells of props.png. The flag's other frames follow its first.
static const char prop_letters[] = "PpciTLsF";

static char map_at(int column, int row) {
    column = (column + COLUMNS) % COLUMNS;
    return map[column / PAGE_COLUMNS][clamp(row, 0, ROWS - 1)][column % PAGE_COLUMNS];
}

static bool is_ground(int column, int row) {
    char here = map_at(column, row);
    return here == '#' || (here == '|' && map_at(column - 1, row) == '#');
}

/// ground.png has a column for each set of open sides, and a row for each quarter of its texture.
static int ground_tile(int column, int row) {
    int sides = !is_ground(column, row - 1) + 2 * !is_ground(column + 1, row) +
                4 * !is_ground(column, row + 1) + 8 * !is_ground(column - 1, row);
    return (row % 2 * 2 + column % 2) * 16 + sides;
}

/// Cuts props.png into tiles that stand on the middle of their cells, and gives the first.
static int add_props(workshop *shop) {
    int picture = workshop_picture(shop, "scroller/props.png"),
        flag = (int)strlen(prop_letters) - 1;
    int ids[sizeof prop_letters + FLAG_FRAMES];
    for (int i = 0; i < flag + FLAG_FRAMES; i++)
        ids[i] = workshop_tile(shop, (ingle_tile){picture,
                                                  {i * PROP_SIZE, 0, PROP_SIZE, PROP_SIZE},
                                                  (CELL - PROP_SIZE) / 2,
                                                  1});
    ingle_tile_frame frames[FLAG_FRAMES];
    for (int i = 0; i < FLAG_FRAMES; i++)
        frames[i] = (ingle_tile_frame){ids[flag + i], INGLE_SECOND / 10};
    if (!shop->status)
        shop->status =
            ingle_scene_animate_tile(shop->scene, ids[flag], frames, FLAG_FRAMES, shop->report);
    return ids[0];
}

/// Adds the lip, the fall and the splash, which overhang their cells, and gives the first.
static int add_cascade(workshop *shop) {
    int water = workshop_pinned(shop, "scroller/cascade.png", (ingle_span){1, RING}, CASCADE_FIRST);
    int ids[3];
    for (int i = 0; i < COUNT_OF(ids); i++)
        ids[i] = workshop_tile(
            shop, (ingle_tile){water, {i * 2 * CELL, 0, 2 * CELL, CELL}, .x = -CELL / 2});
    return ids[0];
}

static void add_islands(workshop *shop, int depth) {
    enum { PROPS, GROUND, CASCADES, LAYERS };
    int props = add_props(shop), ground = 0, sheet = workshop_picture(shop, "scroller/ground.png");
    if (!shop->status)
        shop->status = ingle_scene_add_sheet(shop->scene, sheet, CELL, CELL, &ground, shop->report);
    int cascade = add_cascade(shop);

    uint32_t cells[LAYERS][ROWS * COLUMNS] = {{0}};
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        int column = i % COLUMNS, row = i / COLUMNS;
        const char *prop = strchr(prop_letters, map_at(column, row));
        if (prop) cells[PROPS][i] = (uint32_t)(props + (prop - prop_letters));
        if (is_ground(column, row))
            cells[GROUND][i] = (uint32_t)(ground + ground_tile(column, row));
        if (map_at(column, row) == '|')
            cells[CASCADES][i] =
                (uint32_t)(cascade + (map_at(column, row - 1) == '|') + (row == ROWS - 1));
    }
    for (int layer = 0; layer < LAYERS && !shop->status; layer++)
        shop->status = ingle_scene_add_layer(
            shop->scene,
            &(ingle_layer_desc){COLUMNS, ROWS, CELL, CELL, cells[layer],
                                .layer = {.y = -4, .depth = depth, .wrap_x = true},
                                .report = shop->report},
            NULL);
}

/// A layer at `y` that moves at `sixteenths` of the islands' speed, and is in front of slower ones.
static ingle_layer moving(int y, int sixteenths) {
    return (ingle_layer){.y = y,
                         .depth = sixteenths,
                         .parallax.x = sixteenths ? sixteenths * INGLE_ONE / 16 : INGLE_NONE};
}

/// Strips of sea, each nearer and faster than the one above, give it perspective.
static void add_sea(workshop *shop) {
    static const struct {
        int row, height, y, sixteenths;
    } strips[] = {
        {0, 2, 0, 4},    {2, 3, 2, 5},     {5, 3, 5, 6},     {8, 4, 8, 7},
        {12, 4, 12, 8},  {16, 5, 16, 9},   {21, 6, 21, 11},  {27, 7, 27, 13},
        {34, 8, 34, 14}, {26, 16, 42, 15}, {42, 16, 45, 17}, {58, 16, 55, 22},
    };
    int sea =
        workshop_pinned(shop, "scroller/sea.png", (ingle_span){1, SEA_RINGS * RING}, SEA_FIRST);
    for (int i = 0; i < COUNT_OF(strips); i++)
        workshop_band(shop, (ingle_tile){sea, .rect = {0, strips[i].row, 240, strips[i].height}},
                      moving(HORIZON + strips[i].y, strips[i].sixteenths));
}

void scenery_build(workshop *shop) {
    static const struct {
        const char *name;
        int y, sixteenths;
    } distances[] = {{"scroller/sky.png", 0, 0},
                     {"scroller/clouds.png", 0, 2},
                     {"scroller/mountains.png", 0, 4},
                     {"scroller/stacks.png", 16, 8}};
    add_sea(shop);
    for (int i = 0; i < COUNT_OF(distances); i++)
        workshop_band(shop, (ingle_tile){.picture = workshop_picture(shop, distances[i].name)},
                      moving(distances[i].y, distances[i].sixteenths));
    add_islands(shop, 16);
}
