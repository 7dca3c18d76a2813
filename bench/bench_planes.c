// Flipping and dissolving between two pictures on a 640x400 screen, as whole frames of 32 bits.
//
// Ingle holds both pictures in one surface, rewrites its table and expands. The peers hold both
// ready in 32 bits, and copy or blend them as if they were opaque.

#include <pixman.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plain_blend.h"
#include "race.h"

enum { WIDTH = 640, HEIGHT = 400, AREA = WIDTH * HEIGHT };

typedef struct {
    _Alignas(64) uint8_t screen[AREA], values[AREA];
    uint8_t from[4 * AREA], to[4 * AREA], out[4 * AREA];
    pixman_image_t *from_image, *to_image, *out_image, *amount_image;
    ingle_layout layout;
    ingle_color colors[2][16];
    ingle_palette palette;
} stage;

static ingle_surface view(uint8_t *pixels) {
    return (ingle_surface){pixels, WIDTH, HEIGHT, 0};
}

static void copy_indices(void *job) {
    stage *on = job;
    memcpy(on->screen, on->values, AREA);
}

static void copy_page(stage *on, bool keyed) {
    ingle_page_copy(&(ingle_page_copy_desc){.target = view(on->screen),
                                            .page = on->layout.pages[1],
                                            .source = view(on->values),
                                            .keyed = keyed});
}

static void write_page(void *job) {
    copy_page(job, false);
}

static void write_page_keyed(void *job) {
    copy_page(job, true);
}

static void fill_page(void *job) {
    stage *on = job;
    ingle_page_fill(view(on->screen), on->layout.pages[1], 1);
}

static void expand(stage *on, uint8_t *pixels) {
    ingle_expand(&(ingle_expand_desc){view(on->screen), &on->palette, pixels});
}

static void flip_table(void *job) {
    stage *on = job;
    ingle_page_show(on->layout.pages[1], on->colors[1], &on->palette);
}

static void flip_with_ingle(void *job) {
    flip_table(job);
    expand(job, ((stage *)job)->out);
}

static void composite(stage *on, pixman_op_t op, pixman_image_t *image, pixman_image_t *mask) {
    pixman_image_composite32(op, image, mask, on->out_image, 0, 0, 0, 0, 0, 0, WIDTH, HEIGHT);
}

static void flip_with_pixman(void *job) {
    composite(job, PIXMAN_OP_SRC, ((stage *)job)->to_image, NULL);
}

static void flip_with_memcpy(void *job) {
    stage *on = job;
    memcpy(on->out, on->to, sizeof on->out);
}

static void dissolve_table(void *job) {
    stage *on = job;
    ingle_page_dissolve(on->layout.pages[0], on->colors[0], on->layout.pages[1], on->colors[1],
                        INGLE_FULL / 3, &on->palette);
}

static void dissolve_with_ingle(void *job) {
    dissolve_table(job);
    expand(job, ((stage *)job)->out);
}

static void dissolve_with_pixman(void *job) {
    stage *on = job;
    composite(on, PIXMAN_OP_SRC, on->from_image, NULL);
    composite(on, PIXMAN_OP_OVER, on->to_image, on->amount_image);
}

static void dissolve_with_plain_loop(void *job) {
    stage *on = job;
    plain_blend(on->out, on->from, on->to, sizeof on->out, 256 / 3);
}

/// Draws random pictures in both pages, and gives the peers the same in 32 bits.
static void prepare(stage *on, const char *layout) {
    require(!ingle_layout_parse(layout, &on->layout, NULL), "reading the layout");
    // These indices have the layout's fixed bits, so that `copy_indices` leaves a valid screen.
    ingle_page first = on->layout.pages[0];
    fill_random(on->values, AREA);
    for (int i = 0; i < AREA; i++)
        on->values[i] = (on->values[i] & ~first.fixed_mask) | first.fixed_bits;
    copy_indices(on);
    ingle_page_show(first, on->colors[0], &on->palette);
    expand(on, on->from);
    flip_table(on);
    expand(on, on->to);
}

/// Each blend rounds in its own way, so a channel may be one level off.
static void require_same_dissolve(stage *on, void (*peer)(void *)) {
    static uint8_t expected[sizeof on->out];
    dissolve_table(on);
    expand(on, expected);
    peer(on);
    for (size_t i = 0; i < sizeof expected; i++)
        require(i % 4 == 3 || abs(on->out[i] - expected[i]) <= 1, "a peer made another dissolve");
}

static void race_job(stage *on, const char *job, const char *layout, contender *contenders) {
    char title[80];
    snprintf(title, sizeof title, "%s, %s, %dx%d", job, layout, WIDTH, HEIGHT);
    race(title, contenders, on);
}

static void race_layout(stage *on, const char *layout) {
    race_job(on, "flip to 32 bits", layout,
             (contender[]){{"Ingle", flip_with_ingle},
                           {"pixman", flip_with_pixman},
                           {"plain copy", flip_with_memcpy},
                           {0}});
    race_job(on, "dissolve to 32 bits", layout,
             (contender[]){{"Ingle", dissolve_with_ingle},
                           {"pixman", dissolve_with_pixman},
                           {"plain loop", dissolve_with_plain_loop},
                           {0}});
    race_job(on, "page table alone", layout,
             (contender[]){{"flip", flip_table}, {"dissolve", dissolve_table}, {0}});
    race_job(on, "page drawing", layout,
             (contender[]){{"copy", write_page},
                           {"keyed copy", write_page_keyed},
                           {"fill", fill_page},
                           {"memcpy", copy_indices, .yardstick = true},
                           {0}});
}

static pixman_image_t *image_of(void *pixels) {
    return pixman_image_create_bits(PIXMAN_x8r8g8b8, WIDTH, HEIGHT, pixels, 4 * WIDTH);
}

int main(void) {
    static stage on;
    on.from_image = image_of(on.from);
    on.to_image = image_of(on.to);
    on.out_image = image_of(on.out);
    on.amount_image = pixman_image_create_solid_fill(&(pixman_color_t){.alpha = 0xFFFF / 3});
    require(on.from_image && on.to_image && on.out_image && on.amount_image, "starting pixman");

    fill_random(on.colors, sizeof on.colors);
    for (int i = 0; i < 16; i++) on.colors[0][i].a = on.colors[1][i].a = 255;
    prepare(&on, "01AAABBB");
    require_same_dissolve(&on, dissolve_with_pixman);
    require_same_dissolve(&on, dissolve_with_plain_loop);
    race_layout(&on, "01AAABBB");

    // Titles have a clear colour and a translucent edge, which take the slower way through a mix.
    for (int i = 0; i < 2; i++) on.colors[0][i].a = on.colors[1][i].a = 128 * i;
    prepare(&on, "01AABBCC");
    race_layout(&on, "01AABBCC");
    return 0;
}
