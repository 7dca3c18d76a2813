// 2,000 keyed sprites on an 800x600 screen, 8 bits to 8 bits, beside SDL's run-length blits.

#include <stdio.h>
#include <stdlib.h>

#include "core/numbers.h"
#include "plain_pixels.h"
#include "race.h"
#include "sdl_peer.h"

enum { WIDTH = 800, HEIGHT = 600, SPRITES = 2000, KEY = 0 };

typedef struct {
    const sdl_peer *sdl;
    void *screen, *sprite;
} sdl_job;

typedef struct {
    ingle_surface screen, sprite;
    int count;
    struct {
        int x, y;
    } places[SPRITES];
    sdl_job sdl2, sdl3;
} job;

static void with_ingle(void *data) {
    const job *j = data;
    for (int i = 0; i < j->count; i++)
        ingle_blit(&(ingle_blit_desc){.target = j->screen,
                                      .source = j->sprite,
                                      .x = j->places[i].x,
                                      .y = j->places[i].y,
                                      .keyed = true,
                                      .key = KEY});
}

static void with_sdl(const job *j, const sdl_job *peer) {
    for (int i = 0; i < j->count; i++)
        peer->sdl->blit(peer->sprite, peer->screen, j->places[i].x, j->places[i].y);
}

static void with_sdl2(void *data) {
    with_sdl(data, &((job *)data)->sdl2);
}

static void with_sdl3(void *data) {
    with_sdl(data, &((job *)data)->sdl3);
}

static void with_plain_loop(void *data) {
    const job *j = data;
    for (int i = 0; i < j->count; i++)
        plain_keyed(j->screen, j->sprite, j->places[i].x, j->places[i].y, KEY);
}

static void with_branchless_loop(void *data) {
    const job *j = data;
    for (int i = 0; i < j->count; i++)
        plain_keyed_branchless(j->screen, j->sprite, j->places[i].x, j->places[i].y, KEY);
}

/// One run a row, which is the best case for run-length encoding.
static bool in_ball(int x, int y, int size) {
    int dx = 2 * x + 1 - size, dy = 2 * y + 1 - size;
    return dx * dx + dy * dy <= size * size;
}

/// Arms and legs, so about two runs a row.
static bool in_figure(int x, int y, int size) {
    static const char rows[16][17] = {
        "......####......", ".....######.....", ".....######...#.", ".....######...#.",
        "......####....#.", "...##########.#.", "..#############.", "..##.######.###.",
        "..##.######...#.", "..##.######...#.", ".....######...#.", ".....##..##...#.",
        "....###..###..#.", "....##....##..#.", "....##....##..#.", "...###....###.#."};
    return rows[y * 16 / size][x * 16 / size] == '#';
}

/// A layer of scenery: clear above a line of hills, and solid below.
static bool in_hills(int x, int y, int size) {
    return y > size / 3 + abs(x % (size / 2) - size / 4);
}

static sdl_job prepare_sdl(const sdl_peer *sdl, const job *j) {
    if (!sdl) return (sdl_job){0};
    // With one palette on both sides, SDL copies the indices as they are.
    ingle_palette greys;
    for (int i = 0; i < 256; i++) greys.colors[i] = (ingle_color){i, i, i, 255};
    sdl_job peer = {sdl, sdl->wrap(j->screen.pixels, WIDTH, HEIGHT, &greys),
                    sdl->wrap(j->sprite.pixels, j->sprite.width, j->sprite.height, &greys)};
    sdl->set_key(peer.sprite, KEY);
    return peer;
}

static void release_sdl(const sdl_job *peer) {
    if (!peer->sdl) return;
    peer->sdl->destroy(peer->sprite);
    peer->sdl->destroy(peer->screen);
}

static void race_sprites(const char *name, bool (*inside)(int x, int y, int size), int size,
                         int count) {
    char title[100];
    snprintf(title, sizeof title, "%d keyed sprites, %s, %dx%d", count, name, size, size);
    if (!race_wanted(title)) return;
    job j = {{race_memory(WIDTH * HEIGHT), WIDTH, HEIGHT},
             {race_memory(size * size), size, size},
             count};
    fill_random(j.sprite.pixels, size * size);
    for (int i = 0; i < size * size; i++)
        j.sprite.pixels[i] = inside(i % size, i / size, size) ? j.sprite.pixels[i] | 1 : KEY;
    for (int i = 0; i < SPRITES; i++) {
        j.places[i].x = (int)(scatter(2 * i + 1) % (WIDTH - size + 1));
        j.places[i].y = (int)(scatter(2 * i + 2) % (HEIGHT - size + 1));
    }
    j.sdl2 = prepare_sdl(sdl2_peer(), &j);
    j.sdl3 = prepare_sdl(sdl3_peer(), &j);
    contender contenders[] = {{"Ingle", with_ingle},
                              {"SDL2", with_sdl2},
                              {"SDL3", j.sdl3.sdl ? with_sdl3 : NULL},
                              {"plain loop", with_plain_loop},
                              {"plain loop, branchless", with_branchless_loop},
                              {0}};
    require_same_output(contenders, &j, j.screen.pixels, WIDTH * HEIGHT);
    race(title, contenders, &j);
    release_sdl(&j.sdl2);
    release_sdl(&j.sdl3);
    free(j.screen.pixels);
    free(j.sprite.pixels);
}

int main(void) {
    for (int size = 16; size <= 64; size *= 2) race_sprites("figure", in_figure, size, SPRITES);
    for (int size = 16; size <= 64; size *= 2) race_sprites("ball", in_ball, size, SPRITES);
    race_sprites("hills", in_hills, 512, 20);
    return 0;
}
