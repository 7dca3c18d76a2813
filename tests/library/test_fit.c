#include <stdlib.h>
#include <string.h>

#include "faults.h"

enum { WIDTH = 24, HEIGHT = 16, PIXELS = WIDTH * HEIGHT, TICK = INGLE_SECOND / 10 };

typedef ingle_color painter(int pixel, int frame);

/// A source of ten true-colour frames a second.
typedef struct {
    ingle_source source;
    painter *paint;
    ingle_color pixels[PIXELS];
} movie;

static ingle_status movie_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                ingle_report *report) {
    (void)report;
    movie *self = (movie *)source;
    for (int i = 0; i < PIXELS; i++) self->pixels[i] = self->paint(i, (int)(time / TICK));
    *frame = (ingle_frame){.surface = {.width = WIDTH, .height = HEIGHT},
                           .expanded = self->pixels,
                           .until = (time / TICK + 1) * TICK};
    return INGLE_OK;
}

static movie movie_of(painter *paint, int frames) {
    static const ingle_source_ops ops = {.frame = movie_frame};
    return (movie){
        .source = {&ops, WIDTH, HEIGHT, .length = (ingle_time)frames * TICK, .stepped = true},
        .paint = paint};
}

static ingle_color grey(int level) {
    return (ingle_color){(uint8_t)level, (uint8_t)level, (uint8_t)level, 255};
}

/// A still grey, a ring of four that steps each frame, and a ring of three that steps every other.
static ingle_color rings(int pixel, int frame) {
    if (pixel < 8) return grey(10 + (pixel + frame) % 4);
    return grey(pixel < 10 ? 100 + (pixel + frame / 2) % 3 : 200);
}

/// Still noise, clear pixels, a hole that moves, and moving noise.
static ingle_color noise(int pixel, int frame) {
    uint64_t seed = (uint64_t)(pixel < 100 ? pixel : pixel + frame * PIXELS);
    ingle_color color;
    random_bytes(&seed, &color, sizeof color);
    color.a = pixel / 10 == 10 || pixel / 10 == 11 + frame % 5 ? 0 : 255;
    return color;
}

static ingle_color dawn(int pixel, int frame) {
    return grey(pixel % 2 ? 7 : 10 * frame);
}

static ingle_color shown(const ingle_picture *picture, int pixel, int frame) {
    ingle_palette palette = picture->palette;
    ingle_timeline_apply(picture->timeline, (ingle_time)frame * TICK, &palette);
    ingle_cycle_apply(&palette, picture->ranges, (ingle_time)frame * TICK, &palette);
    return palette.colors[picture->surface.pixels[pixel]];
}

static void assert_shows(const ingle_picture *picture, painter *paint, int frames) {
    for (int frame = 0; frame < frames; frame++)
        for (int i = 0; i < PIXELS; i++)
            assert_int_equal(color_bits(shown(picture, i, frame)), color_bits(paint(i, frame)));
}

static void rotations_become_ranges_while_there_is_room(void **state) {
    (void)state;
    movie input = movie_of(rings, 12);
    for (int colors = 7; colors <= 9; colors++) {
        ingle_picture picture;
        ingle_fit_result result;
        ingle_fit_desc desc = {&input.source, .colors = colors, .iff_rates = colors == 9};
        assert_ok(ingle_fit(&desc, &picture, &result));
        assert_true(result.exact && !result.squared_error);
        // No pixel has the third phase of the slow ring, for which seven entries leave no room.
        assert_int_equal(picture.ranges.count, colors == 7 ? 0 : 2);
        assert_int_equal(picture.timeline.count, colors == 7 ? 12 : 0);
        assert_shows(&picture, rings, 36);
        ingle_picture_free(&picture);
    }
}

static void inexact_fit_keeps_stillness_and_transparency_and_knows_its_error(void **state) {
    (void)state;
    movie input = movie_of(noise, 19);
    ingle_picture picture;
    ingle_fit_result result;
    assert_ok(ingle_fit(&(ingle_fit_desc){&input.source, .colors = 40}, &picture, &result));
    assert_true(!result.exact && picture.timeline.loops && picture.color_count <= 40);
    assert_int_equal(picture.timeline.period, input.source.length);
    int64_t error = 0;
    for (int frame = 0; frame < 19; frame++) {
        for (int i = 0; i < PIXELS; i++) {
            ingle_color made = shown(&picture, i, frame), wanted = noise(i, frame);
            assert_int_equal(made.a, wanted.a);
            if (i < 100) assert_int_equal(color_bits(made), color_bits(shown(&picture, i, 0)));
            int red = made.r - wanted.r, green = made.g - wanted.g, blue = made.b - wanted.b;
            if (wanted.a) error += red * red + green * green + blue * blue;
        }
    }
    assert_int_equal(result.squared_error, error);
    assert_int_equal(result.samples, 3 * 19 * PIXELS);
    ingle_picture_free(&picture);
}

static void run_backwards(void *user, ingle_task *task, void *job, int count) {
    (void)user;
    while (count--) task(job, count);
}

static void cache_and_workers_change_no_byte(void **state) {
    (void)state;
    movie input = movie_of(noise, 19);
    ingle_picture first, second;
    ingle_fit_desc desc = {&input.source, .width = 150, .height = 70, .colors = 30};
    assert_ok(ingle_fit(&desc, &first, NULL));
    desc.cache_bytes = INT64_C(150) * 70 * 4 * 3;
    desc.workers = (ingle_workers){run_backwards, NULL, 2};
    assert_ok(ingle_fit(&desc, &second, NULL));
    assert_surfaces_equal(second.surface, first.surface);
    assert_memory_equal(second.timeline.keys, first.timeline.keys, 19 * sizeof(ingle_palette_key));
    ingle_picture_free(&first);
    ingle_picture_free(&second);
}

static ingle_color stripes(int pixel, int frame) {
    (void)frame;
    const ingle_color colors[] = {grey(30), grey(120), {255, 0, 0, 0}};
    return colors[pixel % 3];
}

static void scaling_weighs_by_area_and_alpha(void **state) {
    (void)state;
    movie input = movie_of(stripes, 2);
    ingle_picture picture;
    assert_ok(
        ingle_fit(&(ingle_fit_desc){&input.source, .width = 16, .height = 5}, &picture, NULL));
    assert_int_equal(color_bits(shown(&picture, 0, 0)), color_bits(grey((2 * 30 + 120) / 3)));
    assert_int_equal(color_bits(shown(&picture, 79, 0)), 0x78787855);
    assert_int_equal(picture.timeline.count + picture.ranges.count, 0);
    ingle_picture_free(&picture);
}

static void loop_fades_only_ends_that_do_not_meet(void **state) {
    (void)state;
    movie input = movie_of(dawn, 16);
    ingle_picture picture;
    ingle_fit_result result;
    assert_ok(ingle_fit(&(ingle_fit_desc){&input.source, .loop = true}, &picture, &result));
    assert_true(result.joined);
    assert_int_equal(result.frames, 12);
    // Frames 12 to 15 fade into frames 0 to 3, by fifths.
    const int levels[] = {96, 82, 68, 54, 40, 50};
    for (int frame = 0; frame < 6; frame++) {
        assert_int_equal(shown(&picture, 0, frame).r, levels[frame]);
        assert_int_equal(shown(&picture, 1, frame).r, 7);
    }
    ingle_picture_free(&picture);

    ingle_fit_desc desc = {&input.source, .frames = 9, .loop = true};
    assert_ok(ingle_fit(&desc, &picture, &result));
    assert_true(result.joined && result.frames == 9);
    ingle_picture_free(&picture);

    movie turning = movie_of(rings, 30);
    desc.source = &turning.source;
    desc.frames = 12;
    assert_ok(ingle_fit(&desc, &picture, &result));
    assert_false(result.joined);
    assert_shows(&picture, rings, 24);
    ingle_picture_free(&picture);
}

static void what_cannot_be_fitted_is_refused(void **state) {
    (void)state;
    movie input = movie_of(noise, INGLE_MAX_KEYS + 1);
    ingle_source *source = &input.source;
    const struct {
        ingle_fit_desc desc;
        ingle_status status;
    } rows[] = {
        {{.source = NULL}, INGLE_INVALID},
        {{source, .colors = 1}, INGLE_INVALID},
        {{source, .colors = 2, .frames = 5}, INGLE_INVALID},
        {{source, .start = source->length}, INGLE_INVALID},
        {{source, .width = 4096, .height = 4096}, INGLE_TOO_LARGE},
        {{source, .fps = {60, 1}}, INGLE_TOO_LARGE},
        {{.source = source}, INGLE_TOO_LARGE},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        ingle_picture picture;
        assert_int_equal(ingle_fit(&rows[i].desc, &picture, NULL), rows[i].status);
        assert_null(picture.surface.pixels);
    }
}

static ingle_status fit_and_free(void *context, ingle_report *report) {
    ingle_fit_desc desc = *(const ingle_fit_desc *)context;
    desc.report = report;
    ingle_picture picture;
    ingle_status status = ingle_fit(&desc, &picture, NULL);
    ingle_picture_free(&picture);
    return status;
}

static bool count_down(void *user, const char *task, int64_t done, int64_t total) {
    (void)task;
    assert_in_range(done, 0, total);
    return --*(int *)user > 0;
}

static void failure_or_cancelling_at_any_point_is_clean(void **state) {
    (void)state;
    movie noisy = movie_of(noise, 3), turning = movie_of(rings, 12);
    ingle_fit_desc desc = {&noisy.source, .colors = 8, .cache_bytes = INT64_C(4) * PIXELS};
    fail_each_allocation("fit", fit_and_free, &desc);
    fail_each_allocation("fit of ranges", fit_and_free,
                         &(ingle_fit_desc){.source = &turning.source});
    for (int calls = 1, left = 0; !left; calls++) {
        left = calls;
        ingle_status status =
            fit_and_free(&desc, &(ingle_report){.progress = count_down, .user = &left});
        assert_int_equal(status, left ? INGLE_OK : INGLE_CANCELLED);
    }
}

static ingle_color whitening(int pixel, int frame) {
    return grey(frame ? 255 : 40);
}

/// Pixels are summed four at a time, in blocks of 8192 that white fills to the brim.
static void every_pixel_counts_towards_its_entry_at_any_size(void **state) {
    movie input = movie_of(whitening, 2);
    const int widths[] = {1, 2, 3, 7, 8192, 8195, 16384};
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        ingle_picture picture;
        ingle_fit_result result;
        ingle_fit_desc desc = {&input.source, .width = widths[i], .height = 1};
        assert_ok(ingle_fit(&desc, &picture, &result));
        assert_int_equal(result.squared_error, 0);
        for (int frame = 0; frame < 2; frame++)
            assert_int_equal(color_bits(shown(&picture, widths[i] - 1, frame)),
                             color_bits(whitening(0, frame)));
        ingle_picture_free(&picture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_become_ranges_while_there_is_room),
        cmocka_unit_test(inexact_fit_keeps_stillness_and_transparency_and_knows_its_error),
        cmocka_unit_test(cache_and_workers_change_no_byte),
        cmocka_unit_test(scaling_weighs_by_area_and_alpha),
        cmocka_unit_test(loop_fades_only_ends_that_do_not_meet),
        cmocka_unit_test(what_cannot_be_fitted_is_refused),
        cmocka_unit_test(failure_or_cancelling_at_any_point_is_clean),
        cmocka_unit_test(every_pixel_counts_towards_its_entry_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
