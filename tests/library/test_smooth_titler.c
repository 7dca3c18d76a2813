#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "faults.h"

enum { WIDTH = 203, HEIGHT = 90, SIDE = 61, COUNT = 5, MOST_LAYERS = 10 };

/// An outlined title's colours lie on a line 510 levels long, so those of two fill a square. 254
/// entries allow it cells 64 wide where two edges cross, and a cell's colour is near its middle.
enum { DISSOLVE_LEVELS = 64 / 2 + 8 };

#define MS(count) ((count)*INGLE_MILLISECOND)

static const ingle_title titles[COUNT] = {{MS(1000), MS(3000), MS(200), MS(200)},
                                          {MS(3000), MS(5000), MS(400), MS(200)},
                                          {MS(6000), MS(7000), MS(200), MS(200)},
                                          {MS(7000), MS(8000), 0, 0},
                                          {MS(8000), MS(9000), MS(200), MS(200)}};

/// Titles 0 and 1 are white and outlined, 2 has three speakers on a box, 3 is cut off by the frame,
/// and 4 has no ink.
typedef struct {
    uint8_t coverage[MOST_LAYERS][SIDE * SIDE];
    ingle_title_layer layers[MOST_LAYERS];
    int count, calls, failing_call;
} artist;

/// A disc with a rim four pixels wide, in which nearly every level of coverage occurs.
static void add_disc(artist *self, int x, int y, double radius, ingle_color color) {
    uint8_t *pixels = self->coverage[self->count];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            pixels[row * SIDE + column] =
                (uint8_t)fmin(255, fmax(0, 64 * (radius - hypot(column - 30.13, row - 29.71))));
    self->layers[self->count++] = (ingle_title_layer){{pixels, SIDE, SIDE}, x, y, color};
}

static ingle_title_layers paint(artist *self, int title) {
    static const ingle_color speakers[] = {
        {255, 255, 255, 255}, {255, 255, 0, 255}, {0, 255, 255, 255}};
    int left = title == 3 ? -20 : 5 + 3 * title, top = title == 3 ? 50 : 4 + 7 * title;
    self->count = 0;
    for (int i = 0; title < 4 && i < 3; i++) {
        int x = left + i * (title == 3 ? 90 : 62);
        if (title == 2) add_disc(self, x, top, 99, (ingle_color){0, 0, 0, 160});
        add_disc(self, x, top, 29 - i * 0.3, (ingle_color){0, 0, 0, 255});
        add_disc(self, x, top, 23 - i * 0.3, speakers[title == 2 ? i : 0]);
    }
    return (ingle_title_layers){self->layers, self->count};
}

static ingle_status layers_of(void *user, int title, ingle_title_layers *layers,
                              ingle_report *report) {
    artist *self = user;
    if (++self->calls == self->failing_call) return ingle_fail(report, INGLE_IO, "no ink");
    *layers = paint(self, title);
    return INGLE_OK;
}

static ingle_source *titler_for(artist *user) {
    ingle_source *source;
    assert_ok(ingle_smooth_titler_create(
        &(ingle_smooth_titler_desc){WIDTH, HEIGHT, titles, COUNT, layers_of, user}, &source));
    return source;
}

static double channel(ingle_color color, int which) {
    return which == 0 ? color.r : which == 1 ? color.g : color.b;
}

static double exact(ingle_title_layers layers, int x, int y, int which, double level) {
    for (int i = 0; i < layers.count; i++) {
        ingle_title_layer layer = layers.items[i];
        if (x < layer.x || y < layer.y || x >= layer.x + SIDE || y >= layer.y + SIDE) continue;
        int coverage = ingle_surface_row(layer.coverage, y - layer.y)[x - layer.x];
        level += (channel(layer.color, which) - level) * coverage * layer.color.a / (255.0 * 255);
    }
    return level;
}

/// The worst error of `frame`, on black and on white, as `share` of the way between two pictures.
static double worst_error(ingle_frame frame, ingle_title_layers from, ingle_title_layers to,
                          double share) {
    double worst = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH, index = ingle_surface_row(frame.surface, y)[x];
        assert_int_not_equal(index, 255);
        ingle_color seen = frame.palette->colors[index];
        for (int j = 0; j < 6; j++) {
            int which = j % 3, back = j < 3 ? 0 : 255;
            double wanted =
                exact(from, x, y, which, back) * (1 - share) + exact(to, x, y, which, back) * share;
            worst = fmax(worst, fabs(back + (channel(seen, which) - back) * seen.a / 255 - wanted));
        }
    }
    assert_int_equal(frame.palette->colors[0].a, 0);
    return worst;
}

static void assert_near(ingle_source *source, ingle_time time, int from, int to, double share,
                        double levels) {
    static artist first, second;
    double error =
        worst_error(frame_at(source, time), paint(&first, from), paint(&second, to), share);
    if (error > levels) fail_msg("title %d is off by %.1f levels at %.2f", to, error, share);
}

static void held_title_is_within_a_few_levels_of_its_layers(void **state) {
    artist user = {0};
    ingle_source *source = titler_for(&user);
    for (int title = 0; title < COUNT; title++)
        assert_near(source, titles[title].start + MS(500), title, title, 0, title == 2 ? 4 : 2);
    assert_near(source, MS(5500), 4, 4, 0, 0);
    ingle_source_destroy(source);
}

static void fade_changes_only_the_palette(void **state) {
    artist user = {0};
    ingle_source *source = titler_for(&user);
    assert_near(source, MS(1000), 4, 0, 0, 0);
    uint64_t drawn = source->work.pixels_drawn;
    for (int step = 1; step < 4; step++) {
        assert_int_equal(frame_at(source, MS(1000 + 50 * step)).damage->rect_count, 0);
        assert_near(source, MS(1000 + 50 * step), 4, 0, step / 4.0, 2.5);
    }
    ingle_frame held = frame_at(source, MS(1200));
    assert_int_equal(held.until, MS(3000));
    assert_int_equal(source->work.pixels_drawn, drawn);
    assert_int_equal(user.calls, 1);
    assert_near(source, MS(4950), 1, 4, 0.75, 2.5);
    ingle_source_destroy(source);
}

static void dissolve_changes_only_the_palette_and_keeps_flat_areas_exact(void **state) {
    artist user = {0};
    ingle_source *source = titler_for(&user);
    frame_at(source, MS(3000));
    for (int step = 0; step < 4; step++) {
        ingle_frame frame = frame_at(source, MS(3000 + 100 * step));
        assert_int_equal(frame.damage->rect_count, 0);
        assert_int_equal(
            color_bits(frame.palette->colors[ingle_surface_row(frame.surface, 37)[36]]),
            0xffffffff);
        assert_near(source, frame.time, 0, 1, step / 4.0, DISSOLVE_LEVELS);
    }
    ingle_source_destroy(source);
}

static void frames_depend_on_time_alone_and_damage_covers_each_change(void **state) {
    artist user = {0}, other = {0};
    ingle_source *source = titler_for(&user);
    ingle_kept_frame last = {0};
    uint64_t seed = 1;
    for (int i = 0; i < 80; i++) {
        ingle_source *fresh = titler_for(&other);
        ingle_time time = MS(100) * random_below(&seed, 95);
        ingle_frame frame = frame_at(source, time);
        ingle_frame wanted = frame_at(fresh, frame.until == INGLE_FOREVER ? time : frame.until - 1);
        assert_surfaces_equal(frame.surface, wanted.surface);
        assert_memory_equal(frame.palette, wanted.palette, sizeof *frame.palette);
        for (int j = 0; i && j < frame.damage->rect_count; j++) {
            ingle_rect rect = frame.damage->rects[j];
            for (int y = rect.y; y < rect.y + rect.height; y++)
                memcpy(ingle_surface_row(last.frame.surface, y) + rect.x,
                       ingle_surface_row(frame.surface, y) + rect.x, (size_t)rect.width);
        }
        if (i) assert_surfaces_equal(last.frame.surface, frame.surface);
        assert_ok(ingle_frame_keep(&last, &frame, NULL, NULL));
        ingle_source_destroy(fresh);
    }
    ingle_kept_frame_free(&last);
    ingle_source_destroy(source);
}

static void damage_leaves_out_a_layers_padding(void **state) {
    uint8_t pixels[3 * 40] = {[40 + 17] = 9, [40 + 19] = 255};
    ingle_title_layer layer = {{pixels, 40, 3}, 100, 50, {1, 2, 3, 255}};
    ingle_title_layer far = {{pixels, 40, 3}, INT32_MAX, INT32_MIN, {1, 2, 3, 255}};
    ingle_title_plane *plane;
    ingle_palette palette = {0};
    ingle_frame frame;
    assert_ok(ingle_title_plane_create(WIDTH, HEIGHT, &plane, NULL));
    ingle_title_plane_show(plane, &palette, &frame);
    assert_ok(ingle_title_plane_add(plane, (ingle_title_layers){&layer, 1}, NULL));
    assert_ok(ingle_title_plane_add(plane, (ingle_title_layers){&far, 1}, NULL));
    assert_int_equal(ingle_title_plane_draw(plane, NULL), 3);
    layer.color = (ingle_color){200, 100, 50, 85};
    assert_ok(ingle_title_plane_sample(plane, (ingle_title_layers){&layer, 1}, &palette, NULL));
    ingle_title_plane_show(plane, &palette, &frame);
    assert_int_equal(frame.damage->rect_count, 1);
    assert_memory_equal(frame.damage->rects, (&(ingle_rect){117, 51, 3, 1}), sizeof(ingle_rect));
    assert_int_equal(color_bits(palette.colors[ingle_surface_row(frame.surface, 51)[119]]),
                     0xc8643255);
    ingle_title_plane_destroy(plane);
}

static void layers_of_noise_still_fit_the_entries(void **state) {
    static artist noise;
    uint64_t seed = 2;
    ingle_title_layers layers = paint(&noise, 0);
    random_bytes(&seed, noise.coverage, sizeof noise.coverage);
    ingle_title_plane *plane;
    ingle_palette palette;
    ingle_frame frame;
    assert_ok(ingle_title_plane_create(WIDTH, HEIGHT, &plane, NULL));
    assert_ok(ingle_title_plane_add(plane, layers, NULL));
    ingle_title_plane_draw(plane, &palette);
    ingle_title_plane_show(plane, &palette, &frame);
    assert_true(worst_error(frame, layers, layers, 0) < 24);
    ingle_title_plane_destroy(plane);
}

static void failed_frame_can_be_asked_for_again(void **state) {
    artist user = {.failing_call = 2};
    ingle_source *source = titler_for(&user);
    ingle_frame frame;
    assert_int_equal(ingle_source_frame(source, MS(3100), &frame, NULL), INGLE_IO);
    assert_near(source, MS(6500), 2, 2, 0, 4);
    assert_near(source, MS(3100), 0, 1, 0.25, DISSOLVE_LEVELS);
    ingle_source_destroy(source);
}

static void overlapping_titles_are_refused(void **state) {
    const ingle_title both[] = {{0, 2}, {1, 3}};
    ingle_source *source;
    assert_int_equal(ingle_smooth_titler_create(
                         &(ingle_smooth_titler_desc){WIDTH, HEIGHT, both, 2, layers_of}, &source),
                     INGLE_INVALID);
    assert_null(source);
}

static ingle_status play_dissolve(void *user, ingle_report *report) {
    ingle_source *source;
    ingle_frame frame;
    ingle_status status = ingle_smooth_titler_create(
        &(ingle_smooth_titler_desc){WIDTH, HEIGHT, titles, COUNT, layers_of, user, report},
        &source);
    if (!status) status = ingle_source_frame(source, MS(3100), &frame, report);
    ingle_source_destroy(source);
    return status;
}

static void every_failed_allocation_is_survived(void **state) {
    fail_each_allocation("smooth titler", play_dissolve, &(artist){0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(held_title_is_within_a_few_levels_of_its_layers),
        cmocka_unit_test(fade_changes_only_the_palette),
        cmocka_unit_test(dissolve_changes_only_the_palette_and_keeps_flat_areas_exact),
        cmocka_unit_test(frames_depend_on_time_alone_and_damage_covers_each_change),
        cmocka_unit_test(damage_leaves_out_a_layers_padding),
        cmocka_unit_test(layers_of_noise_still_fit_the_entries),
        cmocka_unit_test(failed_frame_can_be_asked_for_again),
        cmocka_unit_test(overlapping_titles_are_refused),
        cmocka_unit_test(every_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
