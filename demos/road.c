// A drive along a coast at sunset, made as the arcade racers were.
//
// The ground is one flat layer with a mapping for each line of the screen: a line that samples it
// further to one side makes a bend, and one that samples it further ahead makes a hill. Trees and
// buildings are scaled sprites. Each line has its own colours too, for the sky and for the haze.
//
// art/road.py paints the pictures, which share one palette.

#include <stdlib.h>

#include "numbers.h"
#include "scene_builder.h"

enum { WIDTH = 480, HEIGHT = 270, HORIZON = 148 };

// Lengths in the world are in the ground's columns, of which the road is 340 wide. Something that
// is FOCUS ahead of the eye shows at 1:1.
enum { FOCUS = 240, EYE_HEIGHT = 88, NEAREST = 96, CAR_AHEAD = 196, FURTHEST = 9216, SPEED = 1280 };

// The palette. Solids are the props' and the car's. Each ink of the ground has a twin in shadow.
// Glazes, which paint all that is far off, are translucent, and lie over the colour of their row.
enum { SOLIDS = 128, INK_FIRST = 128, INKS = 24, GLAZE_FIRST = 176, GLAZES = 80, HAZES = 16 };
static const ingle_color haze_color = {0xc4, 0x74, 0xa8, 255};

// The course

/// The ground's picture holds a strip for each kind, in three levels of detail.
typedef enum { BEACH, FIELDS } ground_kind;
enum { DETAILS = 3, STRIP_ROWS = 128, ROW_LENGTH = 4, STRIP = STRIP_ROWS * ROW_LENGTH };
enum { TILE_WIDTH = 256, GROUND_TILES = 6, GROUND_COLUMNS = 96, ROAD_MIDDLE = 768 };

/// The road as it is where a stretch starts. It eases from there into the next.
typedef struct {
    /// How far it runs to the right for each FOCUS forward. The backdrops allow 256 either way.
    int heading;
    int height;
    ground_kind ground;
} stretch;

static const stretch course[] = {
    {0, 0, BEACH},       {-20, 0, BEACH},    {190, 150, BEACH},   {190, 0, BEACH},
    {-60, 0, BEACH},     {-200, 0, FIELDS},  {-120, 110, FIELDS}, {130, 580, FIELDS},
    {250, 170, FIELDS},  {60, 330, FIELDS},  {40, 0, FIELDS},     {20, 0, FIELDS},
    {-220, 360, FIELDS}, {-40, 520, FIELDS}, {170, 100, BEACH},   {130, 0, BEACH},
};

enum { STRETCH = 5 * STRIP, LAP = COUNT_OF(course) * STRETCH };

/// The road at a distance from the start. Its heading and height are in 256ths.
static stretch road_at(int distance) {
    int number = distance / STRETCH, done = distance % STRETCH;
    stretch from = course[number % COUNT_OF(course)], to = course[(number + 1) % COUNT_OF(course)];
    return (stretch){ease(from.heading * 256, to.heading * 256, done, STRETCH),
                     ease(from.height * 256, to.height * 256, done, STRETCH), from.ground};
}

typedef enum {
    PALM,
    LEANING_PALM,
    LIGHTHOUSE,
    ARCH,
    PINE,
    CYPRESS,
    VILLAGE,
    VILLA,
    BUSH,
    ROCKS,
    SIGN,
    BOAT,
    GROVE,
    BALLOON,
} prop_kind;

static const struct {
    ingle_rect rect;  ///< On the largest sheet.
    int size;         ///< Of a pixel, in eighths of the world's unit.
} props[] = {
    [PALM] = {{0, 0, 176, 256}, 14},         [LEANING_PALM] = {{176, 0, 176, 256}, 14},
    [LIGHTHOUSE] = {{352, 0, 176, 256}, 42}, [ARCH] = {{528, 0, 264, 256}, 18},
    [PINE] = {{0, 256, 208, 208}, 16},       [CYPRESS] = {{208, 256, 56, 208}, 16},
    [VILLAGE] = {{264, 256, 304, 176}, 64},  [VILLA] = {{568, 256, 176, 128}, 26},
    [BUSH] = {{568, 384, 96, 48}, 10},       [ROCKS] = {{664, 384, 96, 48}, 12},
    [SIGN] = {{792, 0, 64, 64}, 10},         [BOAT] = {{792, 64, 64, 96}, 28},
    [GROVE] = {{568, 432, 280, 48}, 60},     [BALLOON] = {{792, 160, 64, 256}, 52},
};

/// A row of props: `count` of them from `first` along the road, with `gap` from each to the next.
typedef struct {
    prop_kind kind;
    int first, count, gap;
    int x;         ///< From the middle of the road.
    int spread;    ///< Each stands up to this much further right.
    int sideways;  ///< Each stands this much to the right of the last.
    int flip;
} planting;

enum { SPAN = 576 };  ///< Of an ARCH.

static const planting plantings[] = {
    // These throw the shadows that are painted on the ground, so they stand at each STRIP.
    {PALM, 14 * STRETCH + STRIP, 35, STRIP, .x = -250},
    {LEANING_PALM, 14 * STRETCH + STRIP / 2, 35, STRIP, .x = 270},
    {PINE, 5 * STRETCH + STRIP, 45, STRIP, .x = -250},
    {CYPRESS, 5 * STRETCH + STRIP / 2, 45, STRIP, .x = 270},
    // Inland, and out to sea.
    {GROVE, 0, 80, STRIP, .x = 1700, .spread = 2400},
    {GROVE, 200, 40, 2 * STRIP, .x = 5000, .spread = 5000},
    {PALM, 14 * STRETCH, 24, 720, .x = 600, .spread = 900},
    {BUSH, 14 * STRETCH + 80, 56, 320, .x = 280, .spread = 420},
    {VILLA, 15 * STRETCH, 6, 2700, .x = 720, .spread = 400},
    {ROCKS, 14 * STRETCH, 20, 900, .x = -760, .spread = 300},
    {ROCKS, 5 * STRETCH, 56, 410, .x = -480, .spread = 40},
    {BOAT, 15 * STRETCH, 7, 2100, .x = -3000, .spread = 1700},
    {LIGHTHOUSE, 3 * STRETCH + 1400, 1, .x = -950},
    {SIGN, STRETCH + 300, 6, 300, .x = -222},
    {SIGN, 3 * STRETCH + 600, 8, 400, .x = 232, .flip = INGLE_FLIP_X},
    {CYPRESS, 5 * STRETCH, 30, 768, .x = 800, .spread = 900},
    {BUSH, 5 * STRETCH + 250, 45, 512, .x = -380, .spread = 80},
    {VILLA, 7 * STRETCH + 900, 3, 6200, .x = 900, .spread = 300},
    {VILLAGE, 7 * STRETCH, 2, 5400, .x = 1750},
    {BALLOON, 7 * STRETCH + 900, 4, 2300, .x = -1500, .spread = 900},
    {BALLOON, 13 * STRETCH, 3, 1800, .x = -900, .spread = 900},
    // Hedges and rocks cover the joins between the kinds of ground.
    {BUSH, 5 * STRETCH - 8, 16, .x = 360, .sideways = 96},
    {BUSH, 14 * STRETCH - 8, 16, .x = 360, .sideways = 96},
    {ROCKS, 5 * STRETCH - 8, 4, .x = -320, .sideways = -95},
    {ROCKS, 14 * STRETCH - 8, 4, .x = -320, .sideways = -95},
    // An aqueduct crosses the road to an island.
    {ARCH, 11 * STRETCH + 250, 18, .x = -5 * SPAN, .sideways = SPAN},
    {VILLAGE, 11 * STRETCH + 200, 1, .x = -6 * SPAN},
};

// A frame

enum { SHEETS = 3, BACKDROPS = 3, BACKDROP_WIDTH = 800, RANGE_HEIGHT = 96, MOST_PROPS = 192 };
enum { CAR_WIDTH = 144, CAR_HEIGHT = 80, CAR_LEANS = 3 };
enum { DEPTH_BACKDROP = -FURTHEST - 2, DEPTH_GROUND };

/// The road at one distance from the eye, as it shows.
typedef struct {
    int column, line;  ///< Of its middle.
    int crest;         ///< Nearer ground hides it from this line down.
} sighting;

typedef struct {
    ingle_stage stage;
    int ground, backdrops[BACKDROPS];    ///< Layers.
    int car, shadow, props[MOST_PROPS];  ///< Sprites.
    int sheets[SHEETS];                  ///< The props at full, half and quarter size.
    int hazes[HAZES];                    ///< Remap tables, from clear to thick.
    ingle_palette palette;
    ingle_color sky[HEIGHT][GLAZES], inks[HEIGHT][2 * INKS];
    sighting ahead[FURTHEST];
} road;

/// How much of something's colour the haze takes, up to INGLE_FULL.
static int haze_at(int distance) {
    int beyond = clamp(distance - 500, 0, FURTHEST);
    return INGLE_FULL * beyond / (beyond + 6800);
}

/// Walks up the road from the eye. Wherever it rises into a new line of the screen, that line gets
/// its mapping and its colours. Gives the highest such line.
static int survey(road *self, int travelled, int eye_x, ingle_line_mapping lines[HEIGHT]) {
    stretch car = road_at(travelled + CAR_AHEAD);
    int64_t x = (int64_t)-eye_x * FOCUS * 256;  // The road's middle: the sum of its headings.
    int crest = HEIGHT;
    for (int z = NEAREST; z < FURTHEST; z++) {
        stretch here = road_at(travelled + z);
        x += here.heading - car.heading;
        int line = HORIZON + (EYE_HEIGHT * 256 + car.height - here.height) * FOCUS / z / 256;
        self->ahead[z] = (sighting){WIDTH / 2 + (int)(x / z / 256), line, crest};
        for (; crest > line && crest > 0; crest--) {
            int detail = (z > 600) + (z > 2200), step = z * INGLE_ONE / FOCUS;
            int row = ((int)here.ground * DETAILS + detail) * STRIP_ROWS +
                      (travelled + z) % STRIP / ROW_LENGTH;
            int64_t middle = (int64_t)ROAD_MIDDLE * INGLE_ONE - x * 256 / FOCUS;
            lines[crest - 1] = (ingle_line_mapping){.u = middle - (int64_t)step * (WIDTH / 2),
                                                    .v = (int64_t)row * INGLE_ONE,
                                                    .ux = step};
            for (int i = 0; i < 2 * INKS; i++)
                self->inks[crest - 1][i] =
                    ingle_color_mix(self->palette.colors[INK_FIRST + i], haze_color, haze_at(z));
        }
    }
    return crest;
}

/// The sprite for a prop that stands `z` ahead of the eye and `x` from the middle of the road.
static ingle_sprite prop_sprite(const road *self, prop_kind kind, int x, int z) {
    sighting spot = self->ahead[z];
    int scale = props[kind].size * (INGLE_ONE / 8) * FOCUS / z;
    // A smaller sheet keeps a distant prop from sparkling.
    int sheet = (scale < INGLE_ONE * 5 / 8) + (scale < INGLE_ONE * 5 / 16);
    scale <<= sheet;
    ingle_rect rect = props[kind].rect;
    rect =
        (ingle_rect){rect.x >> sheet, rect.y >> sheet, rect.width >> sheet, rect.height >> sheet};
    ingle_transform transform = {scale, .pivot_x = rect.width / 2, .pivot_y = rect.height};
    // The furthest rise from the ground, so that none appears all at once.
    int sunk = ease(0, rect.height, z - FURTHEST * 3 / 4, FURTHEST / 4);
    transform.pivot_y -= sunk;
    rect.height -= sunk + clamp((int64_t)(spot.line - spot.crest) * INGLE_ONE / scale, 0, HEIGHT);
    return (ingle_sprite){.picture = self->sheets[sheet],
                          .rect = rect,
                          .x = spot.column + x * FOCUS / z - transform.pivot_x,
                          .y = spot.line - transform.pivot_y,
                          .depth = -z,
                          .remap = self->hazes[haze_at(z) * HAZES / INGLE_FULL],
                          .transform = transform};
}

static void place_props(const road *self, int travelled) {
    ingle_scene *scene = self->stage.scene;
    int used = 0;
    for (int row = 0; row < COUNT_OF(plantings); row++) {
        planting plan = plantings[row];
        for (int i = 0; i < plan.count && used < MOST_PROPS; i++) {
            int z = (plan.first + i * plan.gap + LAP - travelled) % LAP;
            if (z < NEAREST || z >= FURTHEST) continue;
            int x = plan.x + i * plan.sideways + pick(row, i, plan.spread + 1);
            ingle_sprite sprite = prop_sprite(self, plan.kind, x, z);
            sprite.flip = plan.flip;
            if (sprite.rect.height > 0) ingle_scene_set_sprite(scene, self->props[used++], &sprite);
        }
    }
    ingle_sprite spare = {.picture = self->sheets[0], .hidden = true};
    while (used < MOST_PROPS) ingle_scene_set_sprite(scene, self->props[used++], &spare);
}

/// How sharply the road turns right at a distance from the start, up to about 100 either way.
static int bend_at(int distance) {
    return (road_at(distance + 700).heading - road_at(distance).heading) / 256;
}

static void place_car(const road *self, int travelled) {
    ingle_scene *scene = self->stage.scene;
    int bend = bend_at(travelled), bump = pick(travelled / 128, 0, 5) == 0;
    ingle_sprite car = ingle_scene_sprite(scene, self->car);
    car.rect.x = (CAR_LEANS + clamp(bend / 20, -CAR_LEANS, CAR_LEANS)) * CAR_WIDTH;
    car.x = (WIDTH - CAR_WIDTH) / 2 + bend / 8;
    car.y = HEIGHT - CAR_HEIGHT - 6 - bump;
    ingle_scene_set_sprite(scene, self->car, &car);
    ingle_scene_move_sprite(scene, self->shadow, car.x + 12, HEIGHT - 31);
}

/// Slides the sky and the ranges against the heading, the nearer the faster, and rocks the sea.
static ingle_status place_backdrops(const road *self, int travelled) {
    ingle_scene *scene = self->stage.scene;
    int heading = road_at(travelled + CAR_AHEAD).heading;
    for (int i = 0; i < BACKDROPS; i++) {
        ingle_layer layer = ingle_scene_layer(scene, self->backdrops[i]);
        layer.x = (WIDTH - BACKDROP_WIDTH) / 2 - heading * (6 + 2 * i) / (16 * 256);
        ingle_scene_set_layer(scene, self->backdrops[i], &layer);
    }
    ingle_shift swell[HEIGHT - HORIZON];
    for (int y = 0; y < COUNT_OF(swell); y++) {
        int phase = travelled * (INGLE_ONE / 2048) + y * INGLE_ONE * 4 / (y / 4 + 11);
        swell[y] = (ingle_shift){.x = ingle_sine(phase) * (20 + y) / (8 * INGLE_ONE)};
    }
    return ingle_scene_set_raster(
        scene, self->backdrops[0],
        &(ingle_raster){.top = HORIZON, .line_count = COUNT_OF(swell), .shifts = swell});
}

static ingle_status color_lines(const road *self, int crest) {
    ingle_color_change changes[2 * HEIGHT];
    int count = 0;
    for (int y = 0; y < HEIGHT; y++) {
        changes[count++] = (ingle_color_change){y, {GLAZE_FIRST, GLAZES}, self->sky[y]};
        if (y >= crest)
            changes[count++] = (ingle_color_change){y, {INK_FIRST, 2 * INKS}, self->inks[y]};
    }
    return ingle_scene_set_color_changes(self->stage.scene, changes, count);
}

static ingle_status arrange(ingle_stage *stage, ingle_time time, ingle_report *report) {
    road *self = (road *)stage;
    int travelled = (int)(time % stage->source.length * SPEED / INGLE_SECOND);
    ingle_line_mapping lines[HEIGHT];
    // The driver takes the inside of each bend.
    int crest = survey(self, travelled, bend_at(travelled) / 2, lines);
    place_props(self, travelled);
    place_car(self, travelled);
    ingle_raster ground = {.top = crest, .line_count = HEIGHT - crest, .mappings = lines + crest};
    // Nothing here is out of range, so only memory can be lacking.
    if (ingle_scene_set_raster(stage->scene, self->ground, &ground) ||
        place_backdrops(self, travelled) || color_lines(self, crest))
        return ingle_no_memory(report);
    return INGLE_OK;
}

// Building

static int add_backdrop(scene_builder *builder, int picture, int top) {
    return builder_backdrop(builder, (ingle_tile){.picture = picture},
                            (ingle_layer){.y = top, .depth = DEPTH_BACKDROP});
}

/// The ground runs from the surf on the left, and its last tile repeats far inland.
static int add_ground(scene_builder *builder) {
    enum { ROWS = 2 * DETAILS * STRIP_ROWS };
    int picture = builder_unmerged(builder, "road/ground.png", NULL);
    int first = builder_sheet(builder, picture, TILE_WIDTH, ROWS);
    uint32_t cells[GROUND_COLUMNS];
    for (int i = 0; i < GROUND_COLUMNS; i++)
        cells[i] = (uint32_t)(first + clamp(i, 0, GROUND_TILES - 1));
    ingle_layer_desc desc = {.columns = GROUND_COLUMNS,
                             .rows = 1,
                             .cell_width = TILE_WIDTH,
                             .cell_height = ROWS,
                             .cells = cells,
                             .layer = {.depth = DEPTH_GROUND}};
    return builder_layer(builder, desc);
}

/// Lays the glazes over the colour of each row, which makes thousands of colours from eighty.
static void mix_sky(road *self) {
    static const ingle_stop stops[] = {
        {0, {28, 28, 88, 255}},      {21, {52, 40, 124, 255}},    {42, {92, 52, 144, 255}},
        {63, {148, 68, 156, 255}},   {84, {204, 92, 148, 255}},   {105, {244, 124, 128, 255}},
        {126, {255, 160, 112, 255}}, {147, {255, 188, 120, 255}}, {148, {216, 132, 140, 255}},
        {154, {160, 100, 156, 255}}, {166, {104, 84, 152, 255}},  {186, {68, 80, 140, 255}},
        {255, {40, 92, 120, 255}},
    };
    ingle_palette air;
    ingle_palette_ramp(&air, stops, COUNT_OF(stops));
    for (int y = 0; y < HEIGHT; y++)
        for (int i = 0; i < GLAZES; i++)
            self->sky[y][i] = ingle_color_over(self->palette.colors[GLAZE_FIRST + i],
                                               air.colors[clamp(y, 0, 255)]);
    for (int i = 0; i < GLAZES; i++) self->palette.colors[GLAZE_FIRST + i] = self->sky[0][i];
}

/// A prop spans many lines, so its haze is a table that picks paler solids.
static void add_hazes(scene_builder *builder, road *self) {
    for (int level = 0; level < HAZES && !builder->status; level++) {
        ingle_palette hazy;
        ingle_palette_fade(&self->palette, (ingle_span){0}, haze_color, level * INGLE_FULL / HAZES,
                           &hazy);
        uint8_t table[256] = {0};
        for (int i = 1; i < SOLIDS; i++)
            table[i] = ingle_palette_nearest(&self->palette, SOLIDS, hazy.colors[i]);
        builder->status =
            ingle_scene_add_remap(builder->scene, table, &self->hazes[level], builder->report);
    }
}

/// Whatever is drawn through this table turns the ink under it into its twin in shadow.
static int add_shade(scene_builder *builder) {
    ingle_blend_table table;
    for (int under = 0; under < 256; under++) {
        bool lit = under >= INK_FIRST && under < INK_FIRST + INKS;
        for (int drawn = 0; drawn < 256; drawn++)
            table.entries[drawn][under] = (uint8_t)(lit ? under + INKS : under);
    }
    return builder_blend(builder, &table);
}

static void build(scene_builder *builder, road *self) {
    static const char *const sheets[] = {"road/props1.png", "road/props2.png", "road/props4.png"};
    static const char *const ranges[] = {"road/peaks.png", "road/headland.png"};
    self->backdrops[0] =
        add_backdrop(builder, builder_unmerged(builder, "road/sky.png", &self->palette), 0);
    for (int i = 0; i < COUNT_OF(ranges); i++)
        self->backdrops[1 + i] = add_backdrop(builder, builder_unmerged(builder, ranges[i], NULL),
                                              HORIZON + 1 - RANGE_HEIGHT);
    self->ground = add_ground(builder);
    for (int i = 0; i < SHEETS; i++) self->sheets[i] = builder_unmerged(builder, sheets[i], NULL);
    for (int i = 0; i < MOST_PROPS; i++)
        self->props[i] = builder_sprite(builder, (ingle_sprite){.picture = self->sheets[0]});
    ingle_sprite shadow = {.picture = builder_unmerged(builder, "road/shadow.png", NULL),
                           .depth = DEPTH_GROUND};
    shadow.blend = add_shade(builder);
    self->shadow = builder_sprite(builder, shadow);
    self->car = builder_sprite(
        builder, (ingle_sprite){.picture = builder_unmerged(builder, "road/car.png", NULL),
                                .rect = {0, 0, CAR_WIDTH, CAR_HEIGHT},
                                .depth = -CAR_AHEAD});
    add_hazes(builder, self);
    mix_sky(self);
    if (!builder->status) ingle_scene_set_palette(builder->scene, &self->palette);
}

static void road_destroy(ingle_source *source) {
    ingle_scene_destroy(((road *)source)->stage.scene);
    free(source);
}

ingle_status road_create(const demo_options *options, ingle_source **source) {
    static const ingle_source_ops ops = {.frame = ingle_stage_frame,
                                         .pose = ingle_stage_pose,
                                         .loop = loop_whole,
                                         .destroy = road_destroy};
    *source = NULL;
    road *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(options->report);
    self->stage = (ingle_stage){
        .source = {&ops, WIDTH, HEIGHT, .scale = 2, .length = LAP / SPEED * INGLE_SECOND},
        .arrange = arrange};
    scene_builder builder = builder_open(&self->stage, SOLIDS, options->report);
    build(&builder, self);
    return builder_close(&builder, &self->stage, source);
}
