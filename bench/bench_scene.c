// How a scene's cost follows its work. In each race the later cases differ from the first in one
// way.

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"
#include "race.h"

enum {
    WIDTH = 800,
    HEIGHT = 600,
    TILE = 16,
    SHEET = 8 * TILE,
    PERSON_WIDTH = 6,
    PERSON_HEIGHT = 12
};

typedef struct {
    ingle_scene *scene;
    ingle_mirror *mirror;
    ingle_palette palette;
    int movers, step;
    bool scrolls, cycles, repaints;
} world;

static int pick(uint64_t seed, int limit) {
    return (int)(scatter(seed) % (uint64_t)limit);
}

static int add_art(ingle_scene *scene, int width, int height, bool keyed) {
    static uint8_t pixels[SHEET * SHEET];
    // Each row of tiles keeps to 32 indices of its own, as real art keeps to a few.
    for (int i = 0; i < width * height; i++) pixels[i] = i / (SHEET * TILE) * 32 + pick(i, 32);
    int picture;
    ingle_art art = {.surface = {pixels, width, height}, .keyed = keyed};
    require(!ingle_scene_add_picture(scene, &art, &picture, NULL), "adding a picture");
    return picture;
}

static void add_map(ingle_scene *scene, int columns, int rows) {
    require(
        !ingle_scene_add_sheet(scene, add_art(scene, SHEET, SHEET, false), TILE, TILE, NULL, NULL),
        "cutting tiles");
    uint32_t *cells = calloc((size_t)columns * rows, sizeof *cells);
    require(cells, "memory");
    for (int i = 0; i < columns * rows; i++)
        cells[i] = 1 + pick(i / columns * 64 + i % columns, 64);
    ingle_layer_desc desc = {
        .columns = columns, .rows = rows, .cell_width = TILE, .cell_height = TILE, .cells = cells};
    require(!ingle_scene_add_layer(scene, &desc, NULL), "adding a layer");
    free(cells);
}

/// A map `times` screens a side, with `sprites` on the screen, of which `movers` walk.
static world make_world(int times, int sprites, int movers) {
    world self = {.movers = movers};
    require(!ingle_scene_create(&(ingle_scene_desc){.width = WIDTH, .height = HEIGHT}, &self.scene),
            "making a scene");
    add_map(self.scene, times * 52, times * 40);
    int person = add_art(self.scene, PERSON_WIDTH, PERSON_HEIGHT, true);
    for (int i = 0; i < sprites; i++) {
        ingle_sprite sprite = {
            .picture = person, .x = pick(2 * i, WIDTH), .y = pick(2 * i + 1, HEIGHT)};
        require(!ingle_scene_add_sprite(self.scene, &sprite, NULL, NULL), "adding a sprite");
    }
    fill_random(&self.palette, sizeof self.palette);
    return self;
}

static void play_frame(world *self) {
    int swing = ++self->step % 2;
    for (int i = 0; i < self->movers; i++)
        ingle_scene_move_sprite(self->scene, i + 1, pick(2 * i, WIDTH) + swing,
                                pick(2 * i + 1, HEIGHT));
    if (self->scrolls) {
        ingle_camera camera = ingle_scene_viewport(self->scene, 1).camera;
        camera.x = (int64_t)swing * INGLE_ONE;
        ingle_scene_set_camera(self->scene, 1, camera);
    }
    if (self->cycles) {
        for (int index = 40; index < 48; index++) self->palette.colors[index].r++;
        ingle_scene_set_palette(self->scene, &self->palette);
    }
    ingle_frame frame;
    require(!ingle_scene_render(self->scene, &frame, NULL, NULL), "rendering");
    if (self->repaints) frame.damage = NULL;
    ingle_reflection seen;
    require(!self->mirror || !ingle_mirror_update(self->mirror, &frame, &seen, NULL), "expanding");
}

static void play_first(void *worlds) {
    play_frame((world *)worlds);
}

static void play_second(void *worlds) {
    play_frame((world *)worlds + 1);
}

static void play_third(void *worlds) {
    play_frame((world *)worlds + 2);
}

static void race_worlds(const char *title, world worlds[3], const char *first, const char *second,
                        const char *third) {
    race(title, (contender[]){{first, play_first}, {second, play_second}, {third, play_third}, {0}},
         worlds);
    for (int i = 0; i < 3; i++) {
        ingle_scene_destroy(worlds[i].scene);
        ingle_mirror_destroy(worlds[i].mirror);
    }
}

static world scrolling(int times, int zoom) {
    world self = make_world(times, 0, 0);
    self.scrolls = true;
    ingle_scene_set_camera(self.scene, 1, (ingle_camera){.zoom = zoom});
    return self;
}

static world mirrored(int movers, bool cycles, bool repaints) {
    world self = make_world(1, 200, movers);
    self.cycles = cycles;
    self.repaints = repaints;
    require(!ingle_mirror_create(&(ingle_mirror_desc){0}, &self.mirror), "making a mirror");
    return self;
}

int main(void) {
    race_worlds(
        "scene 800x600, all sprites move",
        (world[]){make_world(1, 100, 100), make_world(1, 1000, 1000), make_world(1, 10000, 10000)},
        "100 sprites", "1,000 sprites", "10,000 sprites");
    race_worlds(
        "scene 800x600, 100 of the sprites move",
        (world[]){make_world(1, 100, 100), make_world(1, 1000, 100), make_world(1, 10000, 100)},
        "100 sprites", "1,000 sprites", "10,000 sprites");
    race_worlds("scene 800x600, scrolling a map",
                (world[]){scrolling(1, 0), scrolling(10, 0), scrolling(100, 0)}, "1 screen",
                "100 screens", "10,000 screens");
    race_worlds(
        "scene 800x600, scrolling and zoomed",
        (world[]){scrolling(2, 0), scrolling(2, 2 * INGLE_ONE), scrolling(2, INGLE_ONE / 2)},
        "zoom 1", "zoom 2", "zoom 0.5");
    race_worlds(
        "scene 800x600 to 32 bits",
        (world[]){mirrored(200, false, false), mirrored(0, true, false), mirrored(0, true, true)},
        "200 sprites move", "8 colours cycle", "all of it expanded");
    return 0;
}
