// Prints a hash of what each part of the core makes. With an argument, it prints the kernels' name.

#include <stdio.h>
#include <stdlib.h>

#include "core/numbers.h"
#include "hash.h"

static void fill_noise(void *bytes, size_t count, uint64_t seed) {
    for (size_t i = 0; i < count; i++) ((uint8_t *)bytes)[i] = (uint8_t)scatter(seed << 32 | i);
}

static ingle_palette noisy_palette(uint64_t seed) {
    ingle_palette palette;
    fill_noise(&palette, sizeof palette, seed);
    return palette;
}

/// A disc of noise on index 0.
static ingle_surface disc(uint8_t *pixels, int width, int height) {
    fill_noise(pixels, (size_t)width * height, width);
    for (int i = 0; i < width * height; i++) {
        int dx = 2 * (i % width) - width, dy = 2 * (i / width) - height;
        if (dx * dx + dy * dy > width * height) pixels[i] = 0;
    }
    return (ingle_surface){pixels, width, height};
}

/// Hashes a source's frames at `count` times, `step` apart, as a mirror expands them, and frees it.
static void play(const char *name, ingle_source *source, int count, ingle_time step) {
    ingle_mirror *mirror;
    must(ingle_mirror_create(&(ingle_mirror_desc){.report = &report}, &mirror));
    for (int i = 0; i < count; i++) {
        ingle_frame frame;
        ingle_reflection seen;
        must(ingle_source_frame(source, i * step, &frame, &report));
        must(ingle_mirror_update(mirror, &frame, &seen, &report));
        hash_surface(frame.surface);
        hash_bytes(seen.pixels, (size_t)seen.width * seen.height * 4);
    }
    ingle_mirror_destroy(mirror);
    ingle_source_destroy(source);
    print_hash(name);
}

static void fires(void) {
    static const ingle_tap own_taps[] = {{-2, 1}, {3, 1}, {0, 3}, {1, 2}, {0, 1}, {-1, 2}, {0, 2}};
    uint8_t mask[20 * 60];
    ingle_palette ember;
    ingle_palette_named("ember", &ember);
    const struct {
        const char *name;
        ingle_fire_desc desc;
        bool loops;
    } cases[] = {
        {"fire mac", {.preset = INGLE_FIRE_MAC}},
        {"fire mac, 4 taps, wind", {.preset = INGLE_FIRE_MAC, .taps = 4, .wind = -3}},
        {"fire mac, 5 taps", {.preset = INGLE_FIRE_MAC, .taps = 5, .decay = INGLE_NONE}},
        {"fire mac, own taps", {.preset = INGLE_FIRE_MAC, .taps = 7, .offsets = own_taps}},
        {"fire vga", {.preset = INGLE_FIRE_VGA}},
        {"fire doom", {.preset = INGLE_FIRE_DOOM, .wind = 1}},
        {"fire doom, loop", {.preset = INGLE_FIRE_DOOM}, true},
        {"fire hearth", {.preset = INGLE_FIRE_HEARTH}},
        {"fire hearth, fine grid", {.width = 19, .height = 250}},
        {"fire hearth, wind, loop", {.wind = 5, .transparent = true}, true},
        {"fire hearth, torch", {.shape = INGLE_SHAPE_TORCH, .height = 61}},
        {"fire hearth, candle", {.shape = INGLE_SHAPE_CANDLE, .height = 61}},
        {"fire hearth, mask", {.mask = disc(mask, 20, 60), .width = 21}},
        {"fire hearth, campfire, sparks",
         {.shape = INGLE_SHAPE_CAMPFIRE, .height = 41, .sparks = 9}},
        {"fire vga, campfire", {.preset = INGLE_FIRE_VGA, .shape = INGLE_SHAPE_CAMPFIRE}},
        {"fire doom, ramp", {.preset = INGLE_FIRE_DOOM, .ramp_from = &ember}},
        {"fire sprite, loop",
         {.shape = INGLE_SHAPE_TORCH, .height = 61, .ramp_from = &ember, .time_lapse = true},
         true},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ingle_fire_desc desc = cases[i].desc;
        // A hearth's cost goes with its width over its height, and emulators are slow.
        desc.width = desc.width ? desc.width : 41;
        desc.height = desc.height ? desc.height : 200;
        desc.seed = UINT64_C(0x123456789a) * i;
        desc.report = &report;
        ingle_source *source;
        must(ingle_fire_source_create(&desc, &source));
        if (cases[i].loops) must(ingle_source_loop(source, INGLE_SECOND / 6, &report));
        play(cases[i].name, source, 3, INGLE_SECOND / 10);
    }
}

static void cycling(bool blend) {
    static const ingle_cell cells[] = {{200}, {-1, {9, 99, 199, 255}}, {190}, {210}};
    const ingle_range ranges[] = {
        {1, 15, {30, 1}},
        {10, 40, {-1234, 100}},
        {50, 70, {7, 3}, INGLE_CYCLE_PING_PONG},
        {80, 120, {11, 1}, INGLE_CYCLE_SINE},
        {130, 150, {-5, 1}, INGLE_CYCLE_HALF_SINE},
        {190, 210, {4, 1}, INGLE_CYCLE_WRAP, cells, 4},
    };
    ingle_picture picture;
    must(ingle_picture_alloc(77, 40, &picture, &report));
    disc(picture.surface.pixels, 77, 40);
    must(ingle_picture_set_ranges(&picture, (ingle_ranges){ranges, COUNT_OF(ranges)}, &report));
    for (int i = 0; i < 3; i++)
        must(ingle_picture_add_key(
            &picture, &(ingle_palette_key){i * INGLE_DAY / 3, noisy_palette(i)}, &report));
    ingle_player_desc desc = {.blend = blend, .day_speed = {blend ? 0 : 720, 1}, .report = &report};
    ingle_source *source;
    must(ingle_reel_from(&picture, &desc.reel, &report));
    must(ingle_player_create(&desc, &source));
    if (blend) must(ingle_source_loop(source, 0, &report));
    play(blend ? "cycling, blended loop" : "cycling, timeline", source, 12,
         INGLE_SECOND * 123457 / 7000);
}

static void palettes(void) {
    ingle_palette palette, other = noisy_palette(5);
    for (int i = 0; ingle_palette_name(i); i++) {
        hash_number(ingle_palette_named(ingle_palette_name(i), &palette));
        ingle_palette_fade(&palette, (ingle_span){0}, (ingle_color){10, 200, 30, 255}, 12345,
                           &palette);
        ingle_palette_mix(&palette, &other, (ingle_span){16, 200}, 40000, &palette);
        hash_palette(&palette);
    }
    print_hash("palettes, fades and mixes");
}

static void planes(void) {
    uint8_t pixels[101 * 33], art[70 * 30];
    ingle_surface screen = {pixels, 101, 33};
    ingle_layout layout;
    must(ingle_layout_parse("1ABABAB0", &layout, &report));
    must(ingle_layout_claim(screen, &layout));
    must(ingle_page_fill(screen, layout.pages[1], 5));
    for (int i = 0; i < 2; i++)
        must(ingle_page_copy(&(ingle_page_copy_desc){.target = screen,
                                                     .page = layout.pages[i],
                                                     .source = disc(art, 70, 30),
                                                     .x = 45 * i - 7,
                                                     .y = 5 * i,
                                                     .keyed = i}));
    ingle_palette colors = noisy_palette(6), shown = {0};
    ingle_page_dissolve(layout.pages[0], colors.colors, layout.pages[1], colors.colors + 8, 23456,
                        &shown);
    hash_palette(&shown);
    ingle_page_stack(layout.pages[0], colors.colors, layout.pages[1], colors.colors + 8, &shown);
    hash_palette(&shown);
    hash_surface(screen);
    print_hash("planes");
}

static ingle_status title_bitmap(void *pixels, int title, ingle_title_bitmap *bitmap,
                                 ingle_report *unused) {
    *bitmap = (ingle_title_bitmap){disc(pixels, 60 + title, 20), 10 * title, 3};
    for (int i = 0; i < (60 + title) * 20; i++) bitmap->surface.pixels[i] %= 4;
    return INGLE_OK;
}

static ingle_status title_layers(void *pixels, int title, ingle_title_layers *layers,
                                 ingle_report *unused) {
    static ingle_title_layer items[2];
    ingle_surface coverage = disc(pixels, 60 + title, 20);
    items[0] = (ingle_title_layer){coverage, 10 * title, 3, {0, 0, 40, 200}};
    items[1] = (ingle_title_layer){coverage, 20 * title - 3, 5, {255, 100 * title, 30, 255}};
    *layers = (ingle_title_layers){items, 2};
    return INGLE_OK;
}

static void titles(void) {
    const ingle_time s = INGLE_SECOND;
    const ingle_title list[] = {
        {0, s, s / 4, s / 4}, {s, 2 * s, s / 3, s / 4}, {3 * s, 4 * s, s / 4, s / 4}};
    uint8_t pixels[64 * 20];
    ingle_source *source;
    must(ingle_titler_create(&(ingle_titler_desc){.width = 90,
                                                  .height = 30,
                                                  .titles = list,
                                                  .title_count = 3,
                                                  .bitmap = title_bitmap,
                                                  .user = pixels,
                                                  .report = &report},
                             &source));
    play("titles", source, 27, s / 7);
    must(ingle_smooth_titler_create(
        &(ingle_smooth_titler_desc){90, 30, list, 3, title_layers, pixels, &report}, &source));
    play("smooth titles", source, 27, s / 7);
}

static void drawing(void) {
    enum { WIDTH = 131, HEIGHT = 47, MOST_SCALE = 5 };
    static uint8_t pixels[WIDTH * HEIGHT], art[70 * 32],
        wide[4 * WIDTH * HEIGHT * MOST_SCALE * MOST_SCALE];
    ingle_surface screen = {pixels, WIDTH, HEIGHT};
    ingle_palette palette = noisy_palette(7);
    ingle_surface_stretch(screen, disc(art, 70, 32));
    for (int i = 0; i < 60; i++) {
        ingle_line(screen, -1000003 * i, -400009 * i, 9 * i, 70, i);
        ingle_fill(screen, (ingle_rect){i * 7 % WIDTH, i * 5 % HEIGHT, 9, 4}, 100 + i);
        must(ingle_blit(&(ingle_blit_desc){.target = screen,
                                           .source = i % 9 ? disc(art, 8 + i, 32) : screen,
                                           .x = i * 37 % 150 - 20,
                                           .y = i * 11 % 60 - 20,
                                           .flip = i % 8,
                                           .offset = i % 7 ? 0 : -i,
                                           .remap = i % 5 ? NULL : (const uint8_t *)&palette,
                                           .keyed = i % 3,
                                           .shadow = i % 10 == 0}));
        hash_surface(screen);
    }
    print_hash("blits and shapes");
    for (int scale = 1; scale <= MOST_SCALE; scale++) {
        must(ingle_expand(&(ingle_expand_desc){.source = screen,
                                               .palette = &palette,
                                               .pixels = wide,
                                               .scale = scale,
                                               .order = scale % 2 ? INGLE_BGRA : INGLE_RGBA}));
        hash_bytes(wide, 4 * sizeof pixels * scale * scale);
    }
    print_hash("expansion");
}

/// Leaves a shade ramp in `table`. Few colours, many times over, keep it quick under an emulator.
static void tables(ingle_blend_table *table) {
    ingle_palette palette = noisy_palette(9);
    for (int i = 0; i < 256; i++) {
        if (i > 1) palette.colors[i].a = 255;
        if (i >= 20) palette.colors[i] = palette.colors[2 + i % 18];
    }
    for (int mode = 0; mode <= INGLE_BLEND_EXCLUSION; mode++) {
        for (int i = 0; i < 255; i++) {
            ingle_color color =
                ingle_blend_color(mode, palette.colors[i % 20], palette.colors[i % 19], i);
            hash_bytes(&color, sizeof color);
        }
    }
    must(ingle_blend_build(&(ingle_blend_desc){&palette, .avoid = {{0xf0}}, .report = &report},
                           table));
    hash_bytes(table, sizeof *table);
    must(ingle_shades_build(&(ingle_shades_desc){&palette, 12, {9, 20, 70}, .report = &report},
                            table));
    hash_bytes(table, sizeof *table);
    print_hash("blend tables");
}

static void effects(void) {
    static ingle_blend_table table;
    static uint8_t pixels[131 * 47], art[70 * 32];
    ingle_surface screen = {pixels, 131, 47};
    tables(&table);
    fill_noise(&table, sizeof table, 10);
    for (int i = 0; i < 60; i++) {
        ingle_transform transform = {9000 + 3001 * i, i % 4 * 40000, i % 2 * -12347 * i, i / 2, 16};
        ingle_lamp_add(screen, &(ingle_lamp){i * 29 % 140, i * 7 % 50, 3 + i, i, i % 2});
        must(ingle_blit(&(ingle_blit_desc){.target = screen,
                                           .source = i % 11 ? disc(art, 5 + i, 32) : screen,
                                           .x = i * 37 % 150 - 20,
                                           .y = i * 11 % 60 - 20,
                                           .flip = i / 2 % 8,
                                           .offset = i % 9 ? 0 : i,
                                           .keyed = i % 3,
                                           .mosaic = i % 7 ? 0 : 3,
                                           .blend = i % 5 < 2 ? &table : NULL,
                                           .transform = i % 10 ? &transform : NULL}));
        hash_surface(screen);
    }
    print_hash("transformed and blended blits, lamps");
    for (int i = 0; i < 20; i++) {
        ingle_eye eye = {-1234567 * i, 7654321, 99999 * i, 3301 * i, 160};
        ingle_line_mapping lines[9];
        ingle_floor_mappings(&eye, lines, 9);
        for (int y = 0; y < 9; y++) {
            int column = 0, line = 0, scale = 0;
            ingle_floor_project(&eye, 90 * y - 500, 300 - 70 * y, &column, &line, &scale);
            const int64_t numbers[] = {lines[y].u, lines[y].v, lines[y].ux, lines[y].vx,
                                       column,     line,       scale};
            for (int n = 0; n < COUNT_OF(numbers); n++) hash_number(numbers[n]);
        }
    }
    print_hash("floors");
}

static ingle_scene *build_scene(void) {
    uint8_t pixels[64 * 32];
    ingle_palette own = noisy_palette(8);
    own.colors[0].a = 0;
    ingle_merger merger = {0};
    ingle_art art = {disc(pixels, 64, 32), true};
    must(ingle_merge_reserve(&merger, (ingle_span){100, 60}));
    must(ingle_merge(
        &merger, &(ingle_merge_desc){.surface = art.surface, .palette = &own, .report = &report}));
    art.key = merger.key;

    ingle_scene *scene;
    int picture, first;
    must(ingle_scene_create(&(ingle_scene_desc){151, 97, 9, &report}, &scene));
    ingle_scene_set_palette(scene, &merger.palette);
    must(ingle_scene_add_picture(scene, &art, &picture, &report));
    must(ingle_scene_add_sheet(scene, picture, 16, 16, &first, &report));
    const ingle_tile_frame frames[] = {{first + 1, INGLE_SECOND}, {first + 6, INGLE_SECOND / 2}};
    must(ingle_scene_animate_tile(scene, first, frames, 2, &report));
    uint32_t cells[7 * 5];
    for (int i = 0; i < 7 * 5; i++) cells[i] = ingle_tile_flipped(first + i % 8, i * 3 % 7);
    must(ingle_scene_add_layer(
        scene,
        &(ingle_layer_desc){
            7, 5, 16, 16, cells, .report = &report,
            .layer = {.wrap_x = true, .wrap_y = true, .parallax = {INGLE_ONE / 3, INGLE_ONE / 2}}},
        NULL));
    for (int i = 0; i < 12; i++)
        must(ingle_scene_add_sprite(scene,
                                    &(ingle_sprite){picture, .x = i * 23 - 90,
                                                    .y = i * 41 % 100 - 30, .depth = i % 3 - 1,
                                                    .flip = i % 8, .offset = i},
                                    NULL, &report));
    return scene;
}

static void scenes(void) {
    static const int zooms[] = {INGLE_ONE, INGLE_ONE * 3 / 2, INGLE_ONE * 22 / 10,
                                INGLE_ONE * 6 / 10};
    ingle_scene *scene = build_scene();
    for (int i = 0; i < 12; i++) {
        int shot = i / 3;
        ingle_frame frame;
        ingle_scene_set_time(scene, i * INGLE_SECOND / 3);
        must(ingle_scene_set_camera(scene, 1,
                                    (ingle_camera){-1234567 * shot, 345678 * shot, zooms[shot]}));
        must(ingle_scene_move_sprite(scene, 1 + i, 5 * i - 30, 3 * i));
        must(ingle_scene_render(scene, &frame, NULL, &report));
        hash_surface(frame.surface);
        hash_palette(frame.palette);
        hash_number(ingle_scene_pick(scene, 60, 40));
    }
    ingle_scene_destroy(scene);
    print_hash("scene");
}

/// Gives the scene's layer one effect after another, and then lays it flat.
static void move_layer(ingle_scene *scene, int shot, int blend) {
    ingle_layer layer = ingle_scene_layer(scene, 1);
    layer.blend = shot % 2 ? blend : 0;
    layer.mosaic = shot == 2 ? 3 : 0;
    layer.transform = (ingle_transform){.scale_x = shot / 2 * 50000, .angle = shot / 4 * 7000};
    must(ingle_scene_set_layer(scene, 1, &layer));
    ingle_shift shifts[90];
    ingle_line_mapping mappings[60];
    for (int y = 0; y < 90; y++) shifts[y] = (ingle_shift){ingle_sine(y * 2000) / 9000, y % 3};
    ingle_floor_mappings(&(ingle_eye){.height = 20 * INGLE_ONE, .angle = 999 * shot, .center = 75},
                         mappings, 60);
    ingle_raster waves = {4,
                          90,
                          shifts,
                          .column_shifts = (const int[]){0, 5, -3},
                          .column_count = 3,
                          .column_width = 40};
    ingle_raster floor = {37, 60, .mappings = mappings};
    must(ingle_scene_set_raster(scene, 1, shot < 6 ? &waves : &floor));
}

static void scene_effects(void) {
    static ingle_blend_table table;
    fill_noise(&table, sizeof table, 11);
    ingle_scene *scene = build_scene();
    int blend, window, clip;
    must(ingle_scene_add_blend(scene, &table, &blend, &report));
    must(ingle_scene_add_clip_window(scene, &(ingle_clip_window){{20, 10, 90, 60}}, &window,
                                     &report));
    const ingle_clip_frame frames[] = {{1, {0, 0, 30, 32}, .duration = INGLE_SECOND / 2},
                                       {1, {30, 4, 30, 20}, 2, 5, INGLE_SECOND / 4}};
    must(ingle_scene_add_clip(scene, &(ingle_clip_desc){frames, 2, .report = &report}, &clip));
    for (int i = 0; i < 12; i++) {
        ingle_sprite sprite = ingle_scene_sprite(scene, 1 + i);
        sprite.transform =
            (ingle_transform){i % 4 * 35000, .angle = i % 3 * 5003 * i, .pivot_x = 9};
        sprite.blend = i % 2 ? blend : 0;
        sprite.mosaic = i % 5 ? 0 : 4;
        sprite.clip_window = i % 3 == 1 ? window : 0;
        sprite.clip = i % 4 == 2 ? clip : 0;
        must(ingle_scene_set_sprite(scene, 1 + i, &sprite));
    }
    ingle_palette sky = noisy_palette(12);
    const ingle_color_change changes[] = {{20, {9, 3}, sky.colors}, {70, .colors = sky.colors}};
    must(ingle_scene_set_color_changes(scene, changes, COUNT_OF(changes)));
    ingle_mirror *mirror;
    must(ingle_mirror_create(&(ingle_mirror_desc){.report = &report}, &mirror));
    for (int shot = 0; shot < 8; shot++) {
        ingle_frame frame;
        ingle_reflection seen;
        move_layer(scene, shot, blend);
        ingle_scene_set_time(scene, shot * INGLE_SECOND / 3);
        must(ingle_scene_set_camera(
            scene, 1, (ingle_camera){.zoom = shot == 5 ? INGLE_ONE * 3 / 2 : INGLE_ONE}));
        must(ingle_scene_render(scene, &frame, NULL, &report));
        must(ingle_mirror_update(mirror, &frame, &seen, &report));
        hash_surface(frame.surface);
        hash_bytes(seen.pixels, (size_t)seen.width * seen.height * 4);
        hash_number(ingle_scene_sprites_touch(scene, 1 + shot, 4 + shot));
    }
    ingle_mirror_destroy(mirror);
    ingle_scene_destroy(scene);
    print_hash("scene with every effect");
}

static void reduction(void) {
    static ingle_color pixels[160 * 120];
    for (int i = 0; i < 160 * 120; i++)
        pixels[i] = (ingle_color){(uint8_t)(i % 160), (uint8_t)(i / 60), (uint8_t)(i * 7 % 90),
                                  (uint8_t)(i % 11 ? 255 : i)};
    ingle_picture picture;
    must(ingle_picture_alloc(160, 120, &picture, &report));
    for (int dither = 0; dither < 2; dither++) {
        must(ingle_reduce(
            &(ingle_reduce_desc){pixels, &picture, dither ? 13 : 256, dither, .report = &report}));
        hash_surface(picture.surface);
        hash_palette(&picture.palette);
    }
    ingle_picture_free(&picture);
    print_hash("reduction");
}

static void fitting(void) {
    ingle_fire_desc fire = {.width = 48, .height = 32, .report = &report};
    ingle_fit_desc desc = {.start = INGLE_SECOND,
                           .frames = 11,
                           .fps = {20, 1},
                           .width = 40,
                           .height = 30,
                           .colors = 50,
                           .loop = true,
                           .report = &report};
    must(ingle_fire_source_create(&fire, &desc.source));
    ingle_picture picture;
    ingle_fit_result result;
    must(ingle_fit(&desc, &picture, &result));
    hash_surface(picture.surface);
    for (int i = 0; i < picture.timeline.count; i++)
        hash_palette(&picture.timeline.keys[i].palette);
    hash_number(result.squared_error);
    ingle_picture_free(&picture);
    ingle_source_destroy(desc.source);
    print_hash("fit");
}

static void animating(void) {
    ingle_picture still, moving;
    must(ingle_picture_alloc(60, 40, &still, &report));
    for (int i = 0; i < 12; i++)
        still.palette.colors[i] = (ingle_color){
            (uint8_t)(60 + 15 * i), (uint8_t)(i < 3 ? 190 : 20 * i), (uint8_t)(250 - 20 * i), 255};
    for (int at = 0; at < 60 * 40; at++)
        still.surface.pixels[at] = (uint8_t)((at / 60 * 9 + at % 60) / 35);
    ingle_effect effects[6];
    for (int i = 0; i < 6; i++) {
        effects[i] = (ingle_effect){.motion = (ingle_motion)i, .direction = 50 * i};
        must(ingle_place_narrow(
            &(ingle_place_desc){&still, &(ingle_rect){9 * i, 5, 12, 30}, .report = &report},
            &effects[i].place));
    }
    must(ingle_animate(&(ingle_animate_desc){&still, effects, 6, .day = true, .report = &report},
                       &moving));
    hash_surface(moving.surface);
    for (int i = 0; i < moving.timeline.count; i++) hash_palette(&moving.timeline.keys[i].palette);
    for (int i = 0; i < moving.ranges.count; i++) hash_number(moving.ranges.items[i].rate.num);
    for (int i = 0; i < 6; i++) ingle_surface_free(&effects[i].place);
    ingle_picture_free(&still);
    ingle_picture_free(&moving);
    print_hash("animate");
}

int main(int count, char **arguments) {
    if (count > 1) return puts(ingle_kernels_name()) < 0;
    fires();
    cycling(false);
    cycling(true);
    palettes();
    planes();
    titles();
    drawing();
    effects();
    scenes();
    scene_effects();
    reduction();
    fitting();
    animating();
    return EXIT_SUCCESS;
}
