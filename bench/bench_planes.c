// Changing what a 640x400 screen shows by its table, and by its pixels.

#include <pixman.h>
#include <string.h>

#include "race.h"

enum { WIDTH = 640, HEIGHT = 400, AREA = WIDTH * HEIGHT };

typedef struct {
    _Alignas(64) uint8_t screen[AREA], values[AREA];
    uint32_t from[AREA], to[AREA], mixed[AREA];
    pixman_image_t *to_image, *mixed_image, *amount_image;
    ingle_layout layout;
    ingle_color colors[2][16];
    ingle_palette palette;
} stage;

static ingle_surface view(uint8_t *pixels) {
    return (ingle_surface){pixels, WIDTH, HEIGHT, 0};
}

static void copy_bytes(void *job) {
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

static void flip_table(void *job) {
    stage *on = job;
    ingle_page_show(on->layout.pages[1], on->colors[1], &on->palette);
}

static void dissolve_table(void *job) {
    stage *on = job;
    ingle_page_dissolve(on->layout.pages[0], on->colors[0], on->layout.pages[1], on->colors[1],
                        INGLE_FULL / 3, &on->palette);
}

static void repaint_rgba(void *job) {
    stage *on = job;
    memcpy(on->mixed, on->from, sizeof on->mixed);
}

static void dissolve_pixels(void *job) {
    stage *on = job;
    repaint_rgba(on);
    pixman_image_composite32(PIXMAN_OP_OVER, on->to_image, on->amount_image, on->mixed_image, 0, 0,
                             0, 0, 0, 0, WIDTH, HEIGHT);
}

static pixman_image_t *image_of(uint32_t *pixels) {
    fill_random(pixels, AREA * sizeof *pixels);
    return pixman_image_create_bits(PIXMAN_x8r8g8b8, WIDTH, HEIGHT, pixels, WIDTH * sizeof *pixels);
}

static void race_layout(stage *on, const char *layout, const char *const titles[3]) {
    require(!ingle_layout_parse(layout, &on->layout, NULL), "the layout is sound");
    // The values lie in the block, so that the screen stays in it when memcpy has had its turn.
    ingle_page page = on->layout.pages[0];
    for (int i = 0; i < AREA; i++)
        on->values[i] = (on->values[i] & ~page.fixed_mask) | page.fixed_bits;
    race(titles[0],
         (contender[]){{"memcpy", copy_bytes},
                       {"page copy", write_page},
                       {"keyed page copy", write_page_keyed},
                       {"page fill", fill_page},
                       {0}},
         on);
    race(titles[1],
         (contender[]){{"table", flip_table},
                       {"memcpy of indices", copy_bytes},
                       {"repaint the page", write_page},
                       {"memcpy of RGBA", repaint_rgba},
                       {0}},
         on);
    race(titles[2],
         (contender[]){{"table", dissolve_table},
                       {"repaint the page", write_page},
                       {"memcpy of RGBA", repaint_rgba},
                       {"pixman", dissolve_pixels},
                       {0}},
         on);
}

#define RACE_LAYOUT(on, layout)                                                                    \
    race_layout(on, layout,                                                                        \
                (const char *const[]){"write 640x400 " layout, "flip 640x400 " layout,             \
                                      "dissolve 640x400 " layout})

int main(void) {
    static stage on;
    fill_random(on.values, AREA);
    fill_random(on.from, sizeof on.from);
    on.to_image = image_of(on.to);
    on.mixed_image = image_of(on.mixed);
    on.amount_image = pixman_image_create_solid_fill(&(pixman_color_t){.alpha = 0xFFFF / 3});
    require(on.to_image && on.mixed_image && on.amount_image, "pixman starts");

    fill_random(on.colors, sizeof on.colors);
    for (int i = 0; i < 16; i++) on.colors[0][i].a = on.colors[1][i].a = 255;
    RACE_LAYOUT(&on, "01AAABBB");
    // The titler's clear and edge colours, which take the slower way through a mix.
    for (int i = 0; i < 2; i++) on.colors[0][i].a = on.colors[1][i].a = 128 * i;
    RACE_LAYOUT(&on, "01AABBCC");
    return 0;
}
