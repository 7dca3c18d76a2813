// Whole frames of one layer with each effect, to 32 bits. No peer has these effects in 8 bits. The
// yardstick is SDL2's blit of that many indices to 32 bits, which lets machines be compared.

#include <stdio.h>
#include <stdlib.h>

#include "core/numbers.h"
#include "race.h"
#include "sdl_peer.h"

enum { WIDTH = 400, HEIGHT = 240, TILE = 8, SHEET = 16 * TILE, COLUMNS = 160, ROWS = 48 };

typedef enum { SCROLLING, BY_LINE, ROTATED, TRANSLUCENT, FLOOR, EFFECT_COUNT } effect;

typedef struct {
    effect kind;
    ingle_scene *scene;
    ingle_palette palette;
    uint32_t *out;
    void *sdl_indices, *sdl_out;
    int step;
} job;

/// With `gaps`, a quarter of the cells are empty and half of the tiles have holes, as in a level
/// that stands before a backdrop.
static ingle_scene *make_scene(const ingle_palette *palette, bool gaps) {
    static uint8_t pixels[SHEET * SHEET];
    static uint32_t cells[COLUMNS * ROWS];
    static ingle_blend_table mix;
    for (int i = 0; i < SHEET * SHEET; i++) {
        bool hole = gaps && i < SHEET * SHEET / 2 && scatter(~i) % 3 == 0;
        pixels[i] = hole ? 0 : 1 + scatter(i) % 255;
    }
    for (int i = 0; i < COLUMNS * ROWS; i++)
        cells[i] = gaps && scatter(~i) % 4 == 0 ? 0 : 1 + scatter(i) % 256;
    ingle_layer_desc layer = {COLUMNS, ROWS, TILE, TILE, cells};
    ingle_scene *scene;
    require(!ingle_scene_create(&(ingle_scene_desc){WIDTH, HEIGHT}, &scene) &&
                !ingle_scene_add_picture(scene, &(ingle_art){{pixels, SHEET, SHEET}, true}, NULL,
                                         NULL) &&
                !ingle_scene_add_sheet(scene, 1, TILE, TILE, NULL, NULL) &&
                !ingle_scene_add_layer(scene, &layer, NULL) &&
                !ingle_blend_build(&(ingle_blend_desc){palette}, &mix) &&
                !ingle_scene_add_blend(scene, &mix, NULL, NULL),
            "making a scene");
    ingle_scene_set_palette(scene, palette);
    return scene;
}

static void set_lines(ingle_scene *scene, effect kind, int step) {
    static ingle_shift shifts[HEIGHT];
    static ingle_line_mapping mappings[HEIGHT];
    ingle_raster raster = {.line_count = HEIGHT};
    if (kind == BY_LINE) {
        // No line is moved as the one above it is.
        for (int y = 0; y < HEIGHT; y++) shifts[y].x = (y + step) % 32 * 3;
        raster.shifts = shifts;
    } else {
        ingle_eye eye = {.height = 32 * INGLE_ONE, .angle = step * 97, .center = WIDTH / 2};
        ingle_floor_mappings(&eye, mappings, HEIGHT);
        raster.mappings = mappings;
    }
    require(!ingle_scene_set_raster(scene, 1, &raster), "setting lines");
}

static void with_ingle(void *data) {
    job *j = data;
    ingle_scene *scene = j->scene;
    effect kind = j->kind;
    j->step = (j->step + 1) % 4096;
    ingle_layer layer = {
        .x = -j->step, .y = -3, .wrap_x = true, .wrap_y = true, .blend = kind == TRANSLUCENT};
    if (kind == ROTATED)
        layer.transform = (ingle_transform){
            .angle = 1 + j->step * 97, .pivot_x = j->step + WIDTH / 2, .pivot_y = HEIGHT / 2};
    if (kind == BY_LINE || kind == FLOOR) set_lines(scene, kind, j->step);
    ingle_frame frame;
    require(!ingle_scene_set_layer(scene, 1, &layer) &&
                !ingle_scene_render(scene, &frame, NULL, NULL),
            "rendering");
    ingle_expand(&(ingle_expand_desc){
        .source = frame.surface, .palette = frame.palette, .pixels = j->out, .order = INGLE_BGRA});
}

static void with_sdl2(void *data) {
    const job *j = data;
    sdl2_peer()->blit(j->sdl_indices, j->sdl_out, 0, 0);
}

static void race_layer(effect kind, bool gaps) {
    static const char *const names[EFFECT_COUNT] = {"scrolling", "scrolled line by line", "rotated",
                                                    "translucent", "as a floor"};
    char title[80];
    snprintf(title, sizeof title, "effect, %s, %s", gaps ? "layer with gaps" : "solid layer",
             names[kind]);
    if (!race_wanted(title)) return;
    static uint8_t indices[WIDTH * HEIGHT];
    job j = {.kind = kind, .out = race_memory(sizeof(uint32_t) * WIDTH * HEIGHT)};
    fill_random(indices, sizeof indices);
    fill_random(&j.palette, sizeof j.palette);
    for (int i = 0; i < 256; i++) j.palette.colors[i].a = 255;
    j.sdl_indices = sdl2_peer()->wrap(indices, WIDTH, HEIGHT, &j.palette);
    j.sdl_out = sdl2_peer()->wrap(j.out, WIDTH, HEIGHT, NULL);
    j.scene = make_scene(&j.palette, gaps);
    race(title, (contender[]){{"Ingle", with_ingle}, {"yardstick", with_sdl2}, {0}}, &j);
    ingle_scene_destroy(j.scene);
    sdl2_peer()->destroy(j.sdl_indices);
    sdl2_peer()->destroy(j.sdl_out);
    free(j.out);
}

int main(void) {
    for (effect kind = 0; kind < EFFECT_COUNT; kind++) {
        race_layer(kind, false);
        race_layer(kind, true);
    }
    return 0;
}
