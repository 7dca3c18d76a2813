#include <string.h>

#include "demos.h"
#include "faults.h"

enum { AREA = 640 * 360 };

static ingle_source *pages(void) {
    ingle_source *source;
    assert_ok(pages_create(&(demo_options){0}, &source));
    return source;
}

static ingle_frame look(ingle_source *source, ingle_time time, ingle_color *seen) {
    ingle_frame frame = frame_at(source, time);
    for (int i = 0; seen && i < AREA; i++) seen[i] = frame.palette->colors[frame.surface.pixels[i]];
    return frame;
}

static int colors_in(ingle_frame frame) {
    ingle_index_set used = ingle_surface_indices(frame.surface), distinct = {0};
    assert_int_equal(used.words[0] | used.words[2] | used.words[3], 0);
    for (int i = 0; i < 256; i++)
        if (ingle_index_set_has(&used, i))
            ingle_index_set_add(
                &distinct, ingle_palette_nearest(frame.palette, 256, frame.palette->colors[i]));
    return __builtin_popcountll(distinct.words[0]) + __builtin_popcountll(distinct.words[1]);
}

static void a_flip_shows_a_whole_picture_and_drawing_shows_nothing(void **state) {
    static ingle_color first[AREA], later[AREA];
    ingle_source *source = pages();
    ingle_time flip = INGLE_SECOND / 30;
    look(source, flip, first);
    ingle_frame frame = look(source, 2 * flip - 1, later);
    assert_int_equal(frame.damage->rect_count, 1);
    assert_memory_equal(first, later, sizeof first);
    // The flip changes the picture, though the page that it shows gains only its last row.
    static uint8_t before[AREA];
    memcpy(before, frame.surface.pixels, AREA);
    frame = look(source, 2 * flip, later);
    assert_memory_not_equal(first, later, sizeof first);
    for (int i = 0; i < AREA - 640; i++)
        assert_int_equal((before[i] ^ frame.surface.pixels[i]) & 070, 0);
    ingle_source_destroy(source);
}

static void a_frame_depends_only_on_its_time_and_the_key(void **state) {
    ingle_source *source = pages(), *fresh = pages();
    ingle_event key = {INGLE_EVENT_KEY_DOWN, 'r'};
    ingle_time time = INGLE_SECOND * 61 / 20;
    assert_int_equal(colors_in(look(source, time, NULL)), 8);
    assert_true(ingle_source_event(source, &key));
    assert_true(colors_in(look(source, time, NULL)) > 16);
    assert_true(ingle_source_event(source, &key));
    assert_surfaces_equal(look(source, time + 16 * INGLE_SECOND, NULL).surface,
                          look(fresh, time, NULL).surface);
    assert_ok(ingle_source_loop(source, 8 * INGLE_SECOND, NULL));
    assert_surfaces_equal(look(source, time / 2, NULL).surface, look(fresh, time, NULL).surface);
    ingle_source_destroy(source);
    ingle_source_destroy(fresh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flip_shows_a_whole_picture_and_drawing_shows_nothing),
        cmocka_unit_test(a_frame_depends_only_on_its_time_and_the_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
