// Scaled, turned and translucent sprites, as whole frames of 400x240 to 32 bits. Each is drawn by a
// scene, and again by `ingle_blit`. The yardstick is that of bench_effects.c.

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"
#include "race.h"
#include "sdl_peer.h"

enum { WIDTH = 400, HEIGHT = 240, SPRITES = 250, SPRITE_WIDTH = 32, SPRITE_HEIGHT = 16 };

typedef struct {
    ingle_palette palette;
    ingle_blend_table table;
    ingle_surface screen, sprite;
    ingle_transform transform;
    bool transformed, translucent;
    uint8_t *pixels;
    ingle_scene *scene;
    int step;
    void *sdl_from, *sdl_to;
} job;

static int place(int seed, int room) {
    return (int)(scatter((uint64_t)seed + 1) % (uint64_t)room);
}

/// Every sprite moves in every frame.
static int left_of(const job *j, int sprite) {
    return place(2 * sprite, WIDTH - 3 * SPRITE_WIDTH / 2) + j->step % 2;
}

static int top_of(int sprite) {
    return place(2 * sprite + 1, HEIGHT - 3 * SPRITE_HEIGHT / 2);
}

static void expand(job *j, ingle_surface frame) {
    ingle_expand(&(ingle_expand_desc){frame, &j->palette, j->pixels, .order = INGLE_BGRA});
}

static void with_sdl2(void *data) {
    job *j = data;
    sdl2_peer()->blit(j->sdl_from, j->sdl_to, 0, 0);
}

static void with_scene(void *data) {
    job *j = data;
    j->step++;
    for (int i = 0; i < SPRITES; i++)
        ingle_scene_move_sprite(j->scene, i + 1, left_of(j, i), top_of(i));
    ingle_frame frame;
    require(!ingle_scene_render(j->scene, &frame, NULL, NULL), "rendering");
    expand(j, frame.surface);
}

static void with_blits(void *data) {
    job *j = data;
    ingle_fill(j->screen, ingle_surface_rect(j->screen), 0);
    for (int i = 0; i < SPRITES; i++)
        ingle_blit(&(ingle_blit_desc){.target = j->screen,
                                      .source = j->sprite,
                                      .x = left_of(j, i),
                                      .y = top_of(i),
                                      .keyed = true,
                                      .blend = j->translucent ? &j->table : NULL,
                                      .transform = j->transformed ? &j->transform : NULL});
    expand(j, j->screen);
}

static void make_scene(job *j) {
    ingle_sprite sprite = {.transform = j->transform};
    require(!ingle_scene_create(&(ingle_scene_desc){.width = WIDTH, .height = HEIGHT}, &j->scene),
            "making a scene");
    require(!ingle_scene_add_picture(j->scene, &(ingle_art){.surface = j->sprite, .keyed = true},
                                     &sprite.picture, NULL),
            "adding a picture");
    require(!j->translucent || !ingle_scene_add_blend(j->scene, &j->table, &sprite.blend, NULL),
            "adding a table");
    for (int i = 0; i < SPRITES; i++)
        require(!ingle_scene_add_sprite(j->scene, &sprite, NULL, NULL), "adding a sprite");
}

static void race_sprites(job *j, const char *title, ingle_transform transform, bool translucent) {
    if (!race_wanted(title)) return;
    j->transform = transform;
    j->transformed = transform.scale_x || transform.angle;
    j->translucent = translucent;
    make_scene(j);
    with_scene(j);
    static uint8_t by_scene[WIDTH * HEIGHT * 4];
    memcpy(by_scene, j->pixels, sizeof by_scene);
    with_blits(j);
    require(!memcmp(by_scene, j->pixels, sizeof by_scene), "a scene and blits differ");
    race(title,
         (contender[]){
             {"Ingle", with_scene}, {"by blits", with_blits}, {"yardstick", with_sdl2}, {0}},
         j);
    ingle_scene_destroy(j->scene);
}

static void build_mix(void *data) {
    job *j = data;
    require(!ingle_blend_build(&(ingle_blend_desc){&j->palette}, &j->table), "building a table");
}

static void build_shades(void *data) {
    job *j = data;
    require(!ingle_shades_build(&(ingle_shades_desc){&j->palette}, &j->table), "building shades");
}

int main(void) {
    static job j;
    j.screen = (ingle_surface){race_memory(WIDTH * HEIGHT), WIDTH, HEIGHT};
    j.sprite =
        (ingle_surface){race_memory(SPRITE_WIDTH * SPRITE_HEIGHT), SPRITE_WIDTH, SPRITE_HEIGHT};
    j.pixels = race_memory(WIDTH * HEIGHT * 4);
    fill_random(&j.palette, sizeof j.palette);
    for (int i = 0; i < 256; i++) j.palette.colors[i].a = 255;
    // An oval of 31 colours.
    for (int i = 0; i < SPRITE_WIDTH * SPRITE_HEIGHT; i++) {
        int dx = 2 * (i % SPRITE_WIDTH) + 1 - SPRITE_WIDTH,
            dy = 2 * (i / SPRITE_WIDTH) + 1 - SPRITE_HEIGHT;
        if (dx * dx + 4 * dy * dy <= SPRITE_WIDTH * SPRITE_WIDTH)
            j.sprite.pixels[i] = (uint8_t)(1 + place(i, 31));
    }
    j.sdl_from = sdl2_peer()->wrap(j.screen.pixels, WIDTH, HEIGHT, &j.palette);
    j.sdl_to = sdl2_peer()->wrap(j.pixels, WIDTH, HEIGHT, NULL);

    race("effect, building a table for 256 colours",
         (contender[]){{"mix", build_mix}, {"32 shades", build_shades}, {0}}, &j);
    build_mix(&j);
    race_sprites(&j, "effect, 250 sprites of 32x16, scaled 1.5",
                 (ingle_transform){.scale_x = INGLE_ONE * 3 / 2}, false);
    race_sprites(&j, "effect, 250 translucent sprites of 32x16", (ingle_transform){0}, true);
    race_sprites(&j, "effect, 250 sprites of 32x16, turned 30 degrees",
                 (ingle_transform){.angle = INGLE_ONE / 12, .pivot_x = 16, .pivot_y = 8}, false);

    sdl2_peer()->destroy(j.sdl_from);
    sdl2_peer()->destroy(j.sdl_to);
    free(j.screen.pixels);
    free(j.sprite.pixels);
    free(j.pixels);
    return 0;
}
