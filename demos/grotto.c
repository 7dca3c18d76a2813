// A boat drifts through a flooded cave, and a ghost keeps it company.
//
//   depth           five layers, each with its own parallax
//   reflections     line shifts: below its shore a layer shows its own lines again, upside down
//                   and swaying, so there is no picture of the water at all
//   ripples         line shifts again, faster for nearer lines
//   dark water      colour changes, which fade the palette further with each band of rows
//   lantern light   a light map drawn through a shade table: the rock is painted fully lit, and
//                   the map takes away what the lantern does not reach
//   ghost           a sprite that plays a clip, drawn through a blend table like the ripples and
//                   the lantern's glow; of course it has no reflection
//   crystals, fungi, glow-worms and the waterfall: colour cycling
//
// art/grotto.py paints the pictures, which share one palette.

#include <stdlib.h>

#include "numbers.h"
#include "scene_builder.h"

enum { WIDTH = 480, HEIGHT = 270, LOOP_SECONDS = 32, TRAVEL = 960 };

/// The rows at which the furthest wall, the rock within the lantern's reach and the boat meet the
/// water.
enum { HORIZON = 176, SHORE = 192, KEEL = 210 };

/// The palette's ramps, as art/grotto_inks.py lays them out. Entry 0 is the key.
enum { STONE = 1, CRYSTAL = 97, HAZE = 121, RINGS = 201, BOAT = 233, FLAME = 246 };
enum { RING_COUNT = 4, RING_SIZE = 8, LIGHT_LEVELS = 32, WATER_BANDS = 10 };

enum { BOAT_X = 96, BOAT_HEIGHT = 62, FLAME_X = 106, FLAME_Y = 22, GLOW_RADIUS = 32 };
enum { GHOST_WIDTH = 72, GHOST_HEIGHT = 84, GHOST_FRAMES = 16 };

/// The layers, from back to front, by their depths.
enum { BACKDROP, FAR, MIDDLE, NEAR, LIGHT, RIPPLES, GLOW, FERRY, FRONT, LAYERS };

typedef struct {
    ingle_stage stage;
    ingle_palette art;
    ingle_surface light_map;
    int light_picture, layers[LAYERS], ghost;
} grotto;

static const ingle_parallax pinned = {INGLE_NONE, INGLE_NONE};

// Each frame. `phase` runs from 0 to INGLE_ONE in a loop, and all that moves goes round a whole
// number of times in it.

static int wave(int angle, int height) {
    return (ingle_sine(angle) + INGLE_ONE) * height / INGLE_ONE - height;
}

static void move_layer(const grotto *self, int depth, int x, int y) {
    ingle_layer layer = ingle_scene_layer(self->stage.scene, self->layers[depth]);
    layer.x = x;
    layer.y = y;
    ingle_scene_set_layer(self->stage.scene, self->layers[depth], &layer);
}

/// Shows a layer's lines above `shore` again below it, in waves that grow towards the viewer.
static ingle_status reflect(const grotto *self, int layer, int shore, int phase) {
    ingle_shift shifts[HEIGHT - HORIZON];
    for (int line = 0; line < HEIGHT - shore; line++) {
        int nearness = shore + line - HORIZON;
        int swell = 30 * INGLE_ONE * 60 / (nearness + 60) + 20 * phase;
        int chop = 47 * INGLE_ONE * 60 / (nearness + 60) - 13 * phase;
        int height = clamp(line / 2, 0, 1 + nearness / 36);
        shifts[line] = (ingle_shift){.x = wave(swell, height) + wave(chop, height),
                                     .y = 2 * line + 1 + line / 3 + wave(chop + swell / 2, height)};
    }
    return ingle_scene_set_raster(
        self->stage.scene, self->layers[layer],
        &(ingle_raster){.top = shore, .line_count = HEIGHT - shore, .shifts = shifts});
}

/// Slides each line of the ripples by the distance after which it was painted to repeat.
static ingle_status flow(const grotto *self, int phase) {
    ingle_shift shifts[HEIGHT - SHORE];
    for (int line = 0; line < COUNT_OF(shifts); line++)
        shifts[line] = (ingle_shift){.x = -(TRAVEL + 6 * line) * phase / INGLE_ONE};
    return ingle_scene_set_raster(
        self->stage.scene, self->layers[RIPPLES],
        &(ingle_raster){.top = SHORE, .line_count = COUNT_OF(shifts), .shifts = shifts});
}

/// Cycles the rings, and sinks the palette into the water's colour band by band.
static ingle_status color(const grotto *self, ingle_time time) {
    static const ingle_color deep = {0, 20, 50, 255};
    static const int steps_a_second[RING_COUNT] = {5, 3, 4, 14};
    ingle_range rings[RING_COUNT];
    for (int i = 0; i < RING_COUNT; i++) {
        int low = RINGS + i * RING_SIZE;
        rings[i] = (ingle_range){low, low + RING_SIZE - 1, .rate = {steps_a_second[i], 1}};
    }
    ingle_palette air, water[WATER_BANDS];
    ingle_cycle_blend(&self->art, (ingle_ranges){rings, RING_COUNT}, time, &air);
    ingle_scene_set_palette(self->stage.scene, &air);

    ingle_color_change changes[WATER_BANDS];
    for (int i = 0; i < WATER_BANDS; i++) {
        ingle_palette_fade(&air, (ingle_span){0}, deep, INGLE_FULL * (26 + 4 * i) / 100, &water[i]);
        // What stands nearer than a band's water keeps its colours there.
        int top = i == 0 ? HORIZON : SHORE + (i - 1) * (KEEL - SHORE) / 2;
        int first = top < SHORE ? HAZE : STONE, end = top < KEEL ? BOAT : FLAME;
        changes[i] = (ingle_color_change){top, {first, end - first}, &water[i].colors[first]};
    }
    return ingle_scene_set_color_changes(self->stage.scene, changes, WATER_BANDS);
}

/// Draws the light map afresh, with a flickering lamp at (x, y).
static ingle_status shine(const grotto *self, int x, int y, int phase) {
    int flicker = wave(67 * phase, 3) + wave(151 * phase, 2);
    ingle_fill(self->light_map, ingle_surface_rect(self->light_map), 0);
    ingle_lamp_add(
        self->light_map,
        &(ingle_lamp){
            .x = x, .y = y, .radius = 165 + flicker, .level = LIGHT_LEVELS + 3, .dither = true});
    return ingle_scene_set_picture(self->stage.scene, self->light_picture,
                                   &(ingle_art){.surface = self->light_map});
}

static ingle_status arrange(ingle_stage *stage, ingle_time time, ingle_report *report) {
    const grotto *self = (grotto *)stage;
    ingle_scene *scene = stage->scene;
    time %= stage->source.length;
    int phase = (int)(time * INGLE_ONE / stage->source.length);
    int travelled = (int)(time * TRAVEL / stage->source.length);
    ingle_scene_set_camera(scene, 1, (ingle_camera){.x = (int64_t)travelled * INGLE_ONE});

    int boat_y = KEEL - BOAT_HEIGHT + 2 + wave(10 * phase, 1);
    int flame_x = BOAT_X + FLAME_X, flame_y = boat_y + FLAME_Y;
    move_layer(self, FERRY, BOAT_X, boat_y);
    move_layer(self, GLOW, flame_x - GLOW_RADIUS, flame_y - GLOW_RADIUS);
    ingle_scene_move_sprite(scene, self->ghost, 110 + wave(phase - INGLE_ONE / 8, 90),
                            66 + wave(3 * phase, 20) + wave(11 * phase, 4));

    static const int shores[] = {
        [BACKDROP] = HORIZON, [FAR] = HORIZON + 3, [MIDDLE] = HORIZON + 8, [NEAR] = SHORE,
        [LIGHT] = SHORE,      [GLOW] = KEEL,       [FERRY] = KEEL,
    };
    ingle_status status = shine(self, flame_x, flame_y, phase);
    for (int layer = 0; layer < COUNT_OF(shores) && !status; layer++)
        status = layer == RIPPLES ? flow(self, phase) : reflect(self, layer, shores[layer], phase);
    if (!status) status = color(self, time);
    return status == INGLE_NO_MEMORY ? ingle_no_memory(report) : status;
}

// Building the scene

static void add_layer(grotto *self, scene_builder *builder, int picture, ingle_layer layer) {
    self->layers[layer.depth] = builder_backdrop(builder, (ingle_tile){.picture = picture}, layer);
}

/// Adds a plane of the cave. It passes exactly once in a loop, so the wider it is, the nearer.
static void add_plane(grotto *self, scene_builder *builder, const char *name, int depth) {
    int picture = builder_unmerged(builder, name, &self->art);
    if (builder->status) return;
    int width = ingle_scene_picture(builder->scene, picture, NULL).surface.width;
    ingle_parallax parallax = {depth == BACKDROP ? INGLE_NONE : width * INGLE_ONE / TRAVEL, 0};
    add_layer(self, builder, picture,
              (ingle_layer){.depth = depth, .wrap_x = true, .parallax = parallax});
}

static ingle_index_set entries(int first, int end) {
    ingle_index_set set = {0};
    for (int i = first; i < end; i++) ingle_index_set_add(&set, (uint8_t)i);
    return set;
}

/// Adds the table through which the light map shades stone. All else is too far off to be lit, or
/// shines by itself.
static int add_shades(const grotto *self, scene_builder *builder) {
    ingle_shades_desc desc = {.palette = &self->art,
                              .levels = LIGHT_LEVELS,
                              .dark = {42, 76, 240, 255},
                              .lit = entries(CRYSTAL, 256),
                              .avoid = entries(CRYSTAL, 256),
                              .report = builder->report};
    ingle_blend_table table;
    if (!builder->status) builder->status = ingle_shades_build(&desc, &table);
    return builder_blend(builder, &table);
}

/// Adds the table through which a picture adds its light to what lies behind it.
static int add_radiance(const grotto *self, scene_builder *builder) {
    ingle_blend_desc desc = {.palette = &self->art,
                             .mode = INGLE_BLEND_SCREEN,
                             .avoid = entries(RINGS, 256),
                             .report = builder->report};
    ingle_blend_table table;
    if (!builder->status) builder->status = ingle_blend_build(&desc, &table);
    return builder_blend(builder, &table);
}

static int add_ghost_clip(grotto *self, scene_builder *builder) {
    int sheet = builder_unmerged(builder, "grotto/ghost.png", &self->art), id = 0;
    ingle_clip_frame frames[GHOST_FRAMES];
    for (int i = 0; i < GHOST_FRAMES; i++)
        frames[i] = (ingle_clip_frame){.picture = sheet,
                                       .rect = {i * GHOST_WIDTH, 0, GHOST_WIDTH, GHOST_HEIGHT},
                                       .duration = INGLE_SECOND / 10};
    if (!builder->status)
        builder->status = ingle_scene_add_clip(
            builder->scene, &(ingle_clip_desc){frames, GHOST_FRAMES, .report = builder->report},
            &id);
    return id;
}

static void build(grotto *self, scene_builder *builder) {
    add_plane(self, builder, "grotto/backdrop.png", BACKDROP);
    add_plane(self, builder, "grotto/far.png", FAR);
    add_plane(self, builder, "grotto/middle.png", MIDDLE);
    add_plane(self, builder, "grotto/near.png", NEAR);
    add_plane(self, builder, "grotto/front.png", FRONT);
    int shades = add_shades(self, builder), radiance = add_radiance(self, builder);

    if (!builder->status)
        builder->status = ingle_surface_alloc(WIDTH, SHORE, &self->light_map, builder->report);
    self->light_picture = builder_art(builder, (ingle_art){.surface = self->light_map});
    add_layer(self, builder, self->light_picture,
              (ingle_layer){.depth = LIGHT, .wrap_x = true, .parallax = pinned, .blend = shades});
    add_layer(self, builder, builder_unmerged(builder, "grotto/ripples.png", &self->art),
              (ingle_layer){.y = SHORE, .depth = RIPPLES, .parallax = pinned, .blend = radiance});
    add_layer(self, builder, builder_unmerged(builder, "grotto/glow.png", &self->art),
              (ingle_layer){.depth = GLOW, .parallax = pinned, .blend = radiance});
    add_layer(self, builder, builder_unmerged(builder, "grotto/boat.png", &self->art),
              (ingle_layer){.depth = FERRY, .parallax = pinned});

    self->ghost = builder_sprite(builder, (ingle_sprite){.clip = add_ghost_clip(self, builder),
                                                         .depth = GLOW,
                                                         .parallax = pinned,
                                                         .blend = radiance});
}

static void grotto_destroy(ingle_source *source) {
    grotto *self = (grotto *)source;
    ingle_surface_free(&self->light_map);
    ingle_scene_destroy(self->stage.scene);
    free(self);
}

ingle_status grotto_create(const demo_options *options, ingle_source **source) {
    static const ingle_source_ops ops = {.frame = ingle_stage_frame,
                                         .pose = ingle_stage_pose,
                                         .loop = loop_whole,
                                         .destroy = grotto_destroy};
    *source = NULL;
    grotto *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(options->report);
    self->stage = (ingle_stage){
        .source = {&ops, WIDTH, HEIGHT, .scale = 2, .length = LOOP_SECONDS * INGLE_SECOND},
        .arrange = arrange};
    scene_builder builder = builder_open(&self->stage, STONE, options->report);
    build(self, &builder);
    return builder_close(&builder, &self->stage, source);
}
