// The scroller's layers, from the sky to the nearest wave.

#include <string.h>

#include "numbers.h"
#include "scroller.h"

enum { CELL = 16, PAGES = 2, PAGE_COLUMNS = 60, COLUMNS = PAGES * PAGE_COLUMNS, ROWS = 13 };
enum { HORIZON = 150, SEA_WIDTH = 240, PROP_SIZE = 64, FLAG_FRAMES = 4 };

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

/// Cuts a row of tiles that stand on the middle of their cells, `sunk` pixels into the one below,
/// and gives the first.
static int add_row(scene_builder *builder, int picture, int count, int width, int height,
                   int sunk) {
    ingle_tile tile = {picture, {0, 0, width, height}, .x = (CELL - width) / 2, .y = sunk};
    int first = builder_tile(builder, tile);
    for (tile.rect.x = width; tile.rect.x < count * width; tile.rect.x += width)
        builder_tile(builder, tile);
    return first;
}

static int add_props(scene_builder *builder) {
    int picture = builder_picture(builder, "scroller/props.png");
    int still_props = (int)strlen(prop_letters) - 1;
    int first = add_row(builder, picture, still_props + FLAG_FRAMES, PROP_SIZE, PROP_SIZE, 1);
    int flag = first + still_props;
    ingle_tile_frame frames[FLAG_FRAMES];
    for (int i = 0; i < FLAG_FRAMES; i++)
        frames[i] = (ingle_tile_frame){flag + i, INGLE_SECOND / 10};
    if (!builder->status)
        builder->status =
            ingle_scene_animate_tile(builder->scene, flag, frames, FLAG_FRAMES, builder->report);
    return first;
}

static void add_islands(scene_builder *builder, int depth) {
    enum { PROPS, GROUND, CASCADES, LAYERS };
    int props = add_props(builder);
    int ground =
        builder_sheet(builder, builder_picture(builder, "scroller/ground.png"), CELL, CELL);
    int water =
        builder_pinned(builder, "scroller/cascade.png", (ingle_span){1, RING}, CASCADE_FIRST);
    // The lip, the fall and the splash.
    int cascade = add_row(builder, water, 3, 2 * CELL, CELL, 0);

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
    for (int layer = 0; layer < LAYERS; layer++)
        builder_layer(builder,
                      (ingle_layer_desc){COLUMNS, ROWS, CELL, CELL, cells[layer],
                                         .layer = {.y = -4, .depth = depth, .wrap_x = true}});
}

/// A layer at `y` that moves at `sixteenths` of the islands' speed, and is in front of slower ones.
static ingle_layer moving(int y, int sixteenths) {
    return (ingle_layer){.y = y,
                         .depth = sixteenths,
                         .parallax.x = sixteenths ? sixteenths * INGLE_ONE / 16 : INGLE_NONE};
}

/// Strips of sea, each nearer and faster than the one above, give it perspective.
static void add_sea(scene_builder *builder) {
    static const struct {
        int row, height, y, sixteenths;
    } strips[] = {
        {0, 2, 0, 4},    {2, 3, 2, 5},     {5, 3, 5, 6},     {8, 4, 8, 7},
        {12, 4, 12, 8},  {16, 5, 16, 9},   {21, 6, 21, 11},  {27, 7, 27, 13},
        {34, 8, 34, 14}, {26, 16, 42, 15}, {42, 16, 45, 17}, {58, 16, 55, 22},
    };
    int sea =
        builder_pinned(builder, "scroller/sea.png", (ingle_span){1, SEA_RINGS * RING}, SEA_FIRST);
    for (int i = 0; i < COUNT_OF(strips); i++)
        builder_band(builder,
                     (ingle_tile){sea, .rect = {0, strips[i].row, SEA_WIDTH, strips[i].height}},
                     moving(HORIZON + strips[i].y, strips[i].sixteenths));
}

void scenery_build(scene_builder *builder) {
    static const struct {
        const char *name;
        int y, sixteenths;
    } distances[] = {{"scroller/sky.png", 0, 0},
                     {"scroller/clouds.png", 0, 2},
                     {"scroller/mountains.png", 0, 4},
                     {"scroller/stacks.png", 16, 8}};
    add_sea(builder);
    for (int i = 0; i < COUNT_OF(distances); i++)
        builder_band(builder, (ingle_tile){.picture = builder_picture(builder, distances[i].name)},
                     moving(distances[i].y, distances[i].sixteenths));
    add_islands(builder, 16);
}
