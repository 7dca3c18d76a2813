#include <string.h>

#include "faults.h"

enum { WIDTH = 40, HEIGHT = 24, INK_WIDTH = 36, INK_HEIGHT = 16, COUNT = 7 };

#define MS(count) ((count)*INGLE_MILLISECOND)

static const ingle_title titles[COUNT] = {
    {MS(1000), MS(3000), MS(200), MS(200)}, {MS(3000), MS(5000), MS(400), MS(200)},
    {MS(6000), MS(6300), MS(200), MS(200)}, {MS(7000), MS(8000), 0, 0},
    {MS(8000), MS(8001), MS(200), MS(200)}, {MS(8001), MS(9000), MS(200), MS(200)},
    {MS(9500), MS(10500), MS(200), MS(200)}};

typedef struct {
    uint8_t pixels[INK_HEIGHT * INK_WIDTH];
    int calls, failing_call;
} artist;

/// Title n stands n pixels right of and below (-2, 0), so that some are clipped.
static int ink(int title, int x, int y) {
    x -= title - 2;
    y -= title;
    return x < 0 || y < 0 || x >= INK_WIDTH || y >= INK_HEIGHT ? 0 : (x / (title + 1) + y) % 4;
}

static ingle_status bitmap_of(void *user, int title, ingle_title_bitmap *bitmap,
                              ingle_report *report) {
    artist *self = user;
    for (int i = 0; i < INK_WIDTH * INK_HEIGHT; i++)
        self->pixels[i] = ink(title, i % INK_WIDTH + title - 2, i / INK_WIDTH + title);
    if (++self->calls == self->failing_call) return ingle_fail(report, INGLE_IO, "no ink");
    *bitmap = (ingle_title_bitmap){{self->pixels, INK_WIDTH, INK_HEIGHT}, title - 2, title};
    return INGLE_OK;
}

static ingle_titler_desc described(artist *user) {
    return (ingle_titler_desc){WIDTH, HEIGHT, titles, COUNT, bitmap_of, user};
}

static ingle_source *titler_for(artist *user) {
    ingle_source *source;
    ingle_titler_desc desc = described(user);
    assert_ok(ingle_titler_create(&desc, &source));
    return source;
}

static uint32_t seen(ingle_frame frame, int x, int y) {
    return color_bits(frame.palette->colors[ingle_surface_row(frame.surface, y)[x]]);
}

static void each_title_shows_whole_and_alone_in_its_middle(void **state) {
    static const uint32_t colors[] = {0, 0x00000080, 0x000000FF, 0xFFFFFFFF};
    ingle_source *source = titler_for(&(artist){0});
    assert_true(source->ends && source->length == MS(10500));
    for (int title = 0; title < COUNT; title++) {
        ingle_frame frame = frame_at(source, (titles[title].start + titles[title].end) / 2);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            assert_in_range(frame.surface.pixels[i], 64, 127);
            assert_int_equal(seen(frame, i % WIDTH, i / WIDTH),
                             colors[ink(title, i % WIDTH, i / WIDTH)]);
        }
    }
    ingle_source_destroy(source);
}

static void fades_lie_inside_their_titles_and_shrink_for_a_short_one(void **state) {
    // At (0, 1), title 0 is fill and title 1 is clear. At (0, 5), title 2 is fill.
    static const struct {
        int time, y;
        uint32_t color;
    } cases[] = {{999, 1, 0},           {1000, 1, 0},          {1050, 1, 0xFFFFFF40},
                 {1200, 1, 0xFFFFFFFF}, {3000, 1, 0xFFFFFFFF}, {3100, 1, 0xFFFFFFBF},
                 {3400, 1, 0},          {6025, 5, 0xFFFFFF40}, {6100, 5, 0xFFFFFFFF},
                 {6200, 5, 0xFFFFFFFF}, {6275, 5, 0xFFFFFF40}, {6300, 5, 0}};
    ingle_source *source = titler_for(&(artist){0});
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_int_equal(seen(frame_at(source, MS(cases[i].time)), 0, cases[i].y), cases[i].color);
    ingle_source_destroy(source);
}

static void drawing_is_spread_over_idle_frames_and_fades_draw_nothing(void **state) {
    artist user = {0};
    ingle_source *source = titler_for(&user);
    frame_at(source, 0);
    int drawing_frames = 0;
    for (int time = 10; time < 7000; time += 10) {
        uint64_t before = source->work.pixels_drawn;
        ingle_frame frame = frame_at(source, MS(time));
        uint64_t drawn = source->work.pixels_drawn - before;
        if (!ingle_index_set_empty(&frame.damage->colors)) assert_int_equal(drawn, 0);
        if (!drawn || time > 3000) continue;
        assert_int_equal(drawn, INK_WIDTH * INK_HEIGHT / 8);
        drawing_frames++;
    }
    assert_int_equal(drawing_frames, 8);
    assert_int_equal(user.calls, 5);
    ingle_source_destroy(source);
}

static void a_frame_is_the_same_however_it_is_reached(void **state) {
    uint64_t seed = 1;
    ingle_source *wanderer = titler_for(&(artist){0});
    for (int i = 0; i < 1000; i++) {
        artist user = {0};
        ingle_source *fresh = titler_for(&user);
        ingle_time time = MS(random_below(&seed, 11000));
        ingle_frame actual = frame_at(wanderer, time), expected = frame_at(fresh, time);
        assert_surfaces_equal(actual.surface, expected.surface);
        assert_memory_equal(actual.palette, expected.palette, sizeof(ingle_palette));
        assert_in_range(user.calls, 2, 3);
        ingle_source_destroy(fresh);
    }
    ingle_source_destroy(wanderer);
}

static void damage_and_until_tell_the_truth(void **state) {
    ingle_source *source = titler_for(&(artist){0});
    ingle_frame frame = frame_at(source, 0);
    assert_null(frame.damage);
    assert_int_equal(frame.until, MS(1000));
    uint8_t pixels[WIDTH * HEIGHT];
    ingle_surface kept = {pixels, WIDTH, HEIGHT};
    ingle_surface_stretch(kept, frame.surface);
    ingle_palette palette = *frame.palette;
    int still = 0;
    for (ingle_time time = MS(1); time <= MS(11000); time += MS(1)) {
        bool promised = time < frame.until;
        frame = frame_at(source, time);
        still += promised;
        if (promised) assert_true(ingle_frame_unchanged(&frame));
        for (int i = 0; i < frame.damage->rect_count; i++)
            ingle_surface_stretch(ingle_surface_crop(kept, frame.damage->rects[i]),
                                  ingle_surface_crop(frame.surface, frame.damage->rects[i]));
        assert_memory_equal(pixels, frame.surface.pixels, sizeof pixels);
        ingle_index_set changed = ingle_palette_update(&palette, frame.palette);
        assert_memory_equal(&changed, &frame.damage->colors, sizeof changed);
    }
    assert_true(still > 9000);  // The fades last 1.6 s in all.
    assert_int_equal(frame.until, INGLE_FOREVER);
    ingle_source_destroy(source);
}

static void a_frame_whose_bitmap_failed_can_be_asked_for_again(void **state) {
    ingle_source *source = titler_for(&(artist){.failing_call = 4});
    ingle_source *sound = titler_for(&(artist){0});
    ingle_frame frame = frame_at(source, 0);
    assert_int_equal(ingle_source_frame(source, MS(7500), &frame, NULL), INGLE_IO);
    frame = frame_at(source, MS(7500));
    assert_null(frame.damage);
    assert_surfaces_equal(frame.surface, frame_at(sound, MS(7500)).surface);
    ingle_source_destroy(source);
    ingle_source_destroy(sound);
}

static void overlapping_titles_are_refused_and_none_are_clear(void **state) {
    ingle_source *source;
    ingle_titler_desc desc = described(NULL);
    desc.titles = (ingle_title[]){{0, 10}, {9, 20}};
    desc.title_count = 2;
    assert_int_equal(ingle_titler_create(&desc, &source), INGLE_INVALID);
    assert_null(source);
    desc.title_count = 0;
    assert_ok(ingle_titler_create(&desc, &source));
    assert_int_equal(seen(frame_at(source, 5), 0, 0), 0);
    ingle_source_destroy(source);
}

static ingle_status make_and_free(void *context, ingle_report *report) {
    ingle_source *source;
    ingle_titler_desc desc = described(NULL);
    desc.report = report;
    ingle_status status = ingle_titler_create(&desc, &source);
    ingle_source_destroy(source);
    return status;
}

static void every_failed_allocation_is_survived(void **state) {
    fail_each_allocation("titler", make_and_free, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_title_shows_whole_and_alone_in_its_middle),
        cmocka_unit_test(fades_lie_inside_their_titles_and_shrink_for_a_short_one),
        cmocka_unit_test(drawing_is_spread_over_idle_frames_and_fades_draw_nothing),
        cmocka_unit_test(a_frame_is_the_same_however_it_is_reached),
        cmocka_unit_test(damage_and_until_tell_the_truth),
        cmocka_unit_test(a_frame_whose_bitmap_failed_can_be_asked_for_again),
        cmocka_unit_test(overlapping_titles_are_refused_and_none_are_clear),
        cmocka_unit_test(every_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
