// The 32-bit copy, and how little of it is redone.

#include <string.h>

#include "faults.h"
#include "scenes.h"

enum { WIDTH = 70, HEIGHT = 37 };

typedef struct {
    uint8_t pixels[WIDTH * HEIGHT];
    ingle_palette palette;
    ingle_mirror_desc desc;
    ingle_mirror *mirror;
} screen;

/// Updates the mirror, and holds it equal to a plain lookup.
static ingle_reflection update(screen *self, const ingle_damage *damage) {
    ingle_frame frame = {{self->pixels, WIDTH, HEIGHT}, &self->palette, damage};
    ingle_reflection seen;
    assert_ok(ingle_mirror_update(self->mirror, &frame, &seen, NULL));
    int scale = self->desc.scale;
    assert_int_equal(seen.width, WIDTH * scale);
    for (int i = 0; i < seen.width * seen.height; i++) {
        ingle_color color =
            self->palette
                .colors[self->pixels[i / seen.width / scale * WIDTH + i % seen.width / scale]];
        if (self->desc.order == INGLE_BGRA)
            color = (ingle_color){color.b, color.g, color.r, color.a};
        if (memcmp(seen.pixels + 4 * i, &color, 4) != 0) fail_msg("pixel %d is stale", i);
    }
    return seen;
}

static void start(screen *self, int scale, ingle_order order) {
    *self = (screen){.palette = random_palette(&(uint64_t){1}), .desc = {scale, order}};
    assert_ok(ingle_mirror_create(&self->desc, &self->mirror));
    assert_int_equal(update(self, &(ingle_damage){0}).expanded, WIDTH * HEIGHT);
}

static ingle_reflection paint(screen *self, ingle_rect rect, uint8_t index) {
    ingle_fill((ingle_surface){self->pixels, WIDTH, HEIGHT}, rect, index);
    return update(self, &(ingle_damage){(ingle_rect[]){rect, rect}, 2});
}

static ingle_reflection recolor(screen *self, uint8_t index) {
    ingle_damage damage = {0};
    self->palette.colors[index].r++;
    ingle_index_set_add(&damage.colors, index);
    return update(self, &damage);
}

static void damage_expands_its_own_pixels_once(void **state) {
    screen self;
    start(&self, 3, INGLE_BGRA);
    ingle_reflection seen = paint(&self, (ingle_rect){13, 14, 22, 5}, 9);
    assert_int_equal(seen.expanded, 22 * 5);
    assert_rect_equal(seen.changed, (ingle_rect){39, 42, 66, 15});
    assert_int_equal(paint(&self, (ingle_rect){68, 35, INT_MAX, INT_MAX}, 9).expanded, 4);
    seen = update(&self, &(ingle_damage){0});
    assert_int_equal(seen.expanded, 0);
    assert_true(ingle_rect_empty(seen.changed));
    assert_int_equal(update(&self, NULL).expanded, WIDTH * HEIGHT);
    ingle_mirror_destroy(self.mirror);
}

static void color_change_expands_only_the_cells_that_hold_it_now(void **state) {
    screen self;
    start(&self, 1, INGLE_RGBA);
    paint(&self, (ingle_rect){20, 20, 1, 1}, 200);
    paint(&self, (ingle_rect){69, 36, 1, 1}, 200);
    assert_int_equal(recolor(&self, 200).expanded, 16 * 16 + 6 * 5);
    assert_int_equal(recolor(&self, 201).expanded, 0);
    paint(&self, (ingle_rect){20, 20, 1, 1}, 201);
    assert_int_equal(recolor(&self, 200).expanded, 6 * 5);
    assert_int_equal(recolor(&self, 201).expanded, 16 * 16);
    ingle_mirror_destroy(self.mirror);
}

static void random_damage_and_colors_leave_nothing_stale(void **state) {
    uint64_t seed = 7;
    for (int scale = 1; scale <= 3; scale++) {
        screen self;
        start(&self, scale, scale % 2 ? INGLE_RGBA : INGLE_BGRA);
        for (int step = 0; step < 200; step++) {
            ingle_rect rects[3];
            ingle_damage damage = {rects, random_below(&seed, 4)};
            for (int i = 0; i < damage.rect_count; i++) {
                rects[i] = (ingle_rect){random_between(&seed, -9, WIDTH),
                                        random_between(&seed, -9, HEIGHT), random_below(&seed, 40),
                                        random_below(&seed, 20)};
                ingle_fill((ingle_surface){self.pixels, WIDTH, HEIGHT}, rects[i],
                           random_below(&seed, 16) * 17);
            }
            ingle_palette next = self.palette;
            next.colors[random_below(&seed, 16) * 17].g += random_below(&seed, 2);
            damage.colors = ingle_palette_update(&self.palette, &next);
            update(&self, &damage);
        }
        ingle_mirror_destroy(self.mirror);
    }
}

/// Changes a rectangle, and an entry of one band, and moves to another form now and then.
static void frames_of_every_form_leave_nothing_stale(void **state) {
    static uint8_t pixels[WIDTH * HEIGHT];
    static ingle_color colors[WIDTH * HEIGHT];
    uint64_t seed = 11;
    ingle_palette palette = random_palette(&seed);
    ingle_band bands[5] = {{1}, {2}, {15}, {17}, {36}};
    for (int i = 0; i < 5; i++) bands[i].palette = random_palette(&seed);
    for (int variant = 0; variant < 6; variant++) {
        ingle_mirror_desc desc = {1 + variant / 2, variant % 2};
        ingle_mirror *mirror;
        assert_ok(ingle_mirror_create(&desc, &mirror));
        for (int step = 0, form = 0; step < 80; step++) {
            if (step % 8 == 0) form = random_below(&seed, 3);
            ingle_rect rect = {random_below(&seed, WIDTH - 20), random_below(&seed, HEIGHT - 9), 20,
                               9};
            ingle_damage damage = {&rect, 1};
            uint8_t index = random_below(&seed, 16) * 17, entry = random_below(&seed, 16) * 17;
            ingle_fill((ingle_surface){pixels, WIDTH, HEIGHT}, rect, index);
            for (int i = 0; i < 20 * 9; i++)
                colors[(rect.y + i / 20) * WIDTH + rect.x + i % 20] = palette.colors[i ^ index];
            bands[step % 5].palette.colors[entry].b++;
            ingle_index_set_add(&damage.colors, entry);
            ingle_frame frame = {{pixels, WIDTH, HEIGHT}, &palette, &damage};
            if (form == INGLE_BANDED) frame.bands = (ingle_bands){bands, 5};
            if (form == INGLE_TRUE_COLOR)
                frame = (ingle_frame){{NULL, WIDTH, HEIGHT}, NULL, &damage, .expanded = colors};
            ingle_reflection seen;
            assert_ok(ingle_mirror_update(mirror, &frame, &seen, NULL));
            for (int i = 0; i < seen.width * seen.height; i++) {
                int y = i / seen.width / desc.scale, at = y * WIDTH + i % seen.width / desc.scale;
                ingle_color color =
                    frame.palette ? ingle_frame_palette(&frame, y)->colors[pixels[at]] : colors[at];
                if (desc.order == INGLE_BGRA)
                    color = (ingle_color){color.b, color.g, color.r, color.a};
                if (memcmp(seen.pixels + 4 * i, &color, 4) != 0) fail_msg("pixel %d is stale", i);
            }
        }
        ingle_mirror_destroy(mirror);
    }
}

static ingle_status mirror_two_sizes(void *context, ingle_report *report) {
    static uint8_t pixels[20 * 20];
    ingle_mirror *mirror;
    ingle_status status = ingle_mirror_create(&(ingle_mirror_desc){.report = report}, &mirror);
    for (int side = 10; side <= 20 && !status; side += 10) {
        ingle_frame frame = {{pixels, side, side}, &(ingle_palette){0}, &(ingle_damage){0}};
        ingle_reflection seen;
        status = ingle_mirror_update(mirror, &frame, &seen, report);
        if (status) assert_ok(ingle_mirror_update(mirror, &frame, &seen, NULL));
        assert_int_equal(seen.expanded, side * side);
    }
    ingle_mirror_destroy(mirror);
    return status;
}

static void new_size_is_expanded_whole_even_after_a_failed_allocation(void **state) {
    fail_each_allocation("a mirror", mirror_two_sizes, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_expands_its_own_pixels_once),
        cmocka_unit_test(color_change_expands_only_the_cells_that_hold_it_now),
        cmocka_unit_test(random_damage_and_colors_leave_nothing_stale),
        cmocka_unit_test(frames_of_every_form_leave_nothing_stale),
        cmocka_unit_test(new_size_is_expanded_whole_even_after_a_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
