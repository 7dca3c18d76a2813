#include <string.h>

#include "faults.h"

enum { WIDTH = 60, HEIGHT = 40, FIRE_WIDTH = 12, FIRE_HEIGHT = 16 };

/// A torch with one pixel of artwork, on stripes of `colors` colours, the first four of which
/// cycle.
static ingle_status make(int colors, ingle_source **source, ingle_report *report) {
    static const ingle_color artwork[FIRE_WIDTH * FIRE_HEIGHT] = {[100] = {1, 2, 3, 255}};
    uint64_t seed = 1;
    ingle_picture picture;
    ingle_status status = ingle_picture_alloc(WIDTH, HEIGHT, &picture, report);
    if (status) return status;
    picture.palette = random_palette(&seed);
    for (int i = 0; i < WIDTH * HEIGHT; i++) picture.surface.pixels[i] = (uint8_t)(i % colors);
    ingle_player_desc player = {.ranges = {&(ingle_range){.high = 3, .rate = {10, 1}}, 1},
                                .report = report};
    ingle_over_desc over = {.x = 20, .y = 30, .artwork = artwork, .report = report};
    status = ingle_reel_from(&picture, &player.reel, report);
    if (!status) status = ingle_player_create(&player, &over.picture);
    if (!status)
        status = ingle_fire_source_create(&(ingle_fire_desc){.width = FIRE_WIDTH,
                                                             .height = FIRE_HEIGHT,
                                                             .shape = INGLE_SHAPE_TORCH,
                                                             .transparent = true,
                                                             .report = report},
                                          &over.fire);
    if (!status) return ingle_over_create(&over, source);
    ingle_source_destroy(over.picture);
    return status;
}

static bool damaged(const ingle_frame *frame, int x, int y) {
    for (int i = 0; i < frame->damage->rect_count; i++)
        if (!ingle_rect_empty(
                ingle_rect_intersect(frame->damage->rects[i], (ingle_rect){x, y, 1, 1})))
            return true;
    return frame->palette &&
           ingle_index_set_has(&frame->damage->colors, ingle_surface_row(frame->surface, y)[x]);
}

static void damage_covers_every_change_in_either_form(void **state) {
    (void)state;
    static ingle_color before[HEIGHT][WIDTH], after[HEIGHT][WIDTH];
    for (int colors = 7; colors < 256; colors += 240) {
        ingle_source *source;
        assert_ok(make(colors, &source, NULL));
        for (int step = 0; step < 20; step++) {
            ingle_frame frame = frame_at(source, step * INGLE_SECOND / 30);
            assert_int_equal(ingle_frame_form(&frame),
                             colors == 7 ? INGLE_ONE_PALETTE : INGLE_TRUE_COLOR);
            ingle_frame_read(&frame, ingle_surface_rect(frame.surface), after[0], 0);
            for (int y = 0; step && y < HEIGHT; y++)
                for (int x = 0; x < WIDTH; x++)
                    assert_true(ingle_color_equal(before[y][x], after[y][x]) ||
                                damaged(&frame, x, y));
            if (step && frame.palette) assert_in_range(ingle_frame_redrawn(&frame).width, 1, 36);
            memcpy(before, after, sizeof before);
            frame = frame_at(source, frame.time);
            assert_true(ingle_frame_unchanged(&frame));
        }
        ingle_source_destroy(source);
    }
}

static void the_pointer_paints_fuel_where_it_is_on_the_picture(void **state) {
    (void)state;
    ingle_source *source;
    assert_ok(make(7, &source, NULL));
    ingle_frame frame = frame_at(source, INGLE_SECOND);
    uint8_t cold = ingle_surface_row(frame.surface, 18)[16];
    frame_at(source, 0);
    assert_true(ingle_source_event(
        source, &(ingle_event){.type = INGLE_EVENT_POINTER_DOWN, .x = 16, .y = 18, .buttons = 1}));
    frame = frame_at(source, INGLE_SECOND);
    assert_int_not_equal(ingle_surface_row(frame.surface, 18)[16], cold);
    assert_true(ingle_source_event(
        source, &(ingle_event){.type = INGLE_EVENT_KEY_DOWN, .key = INGLE_KEY_LEFT}));
    ingle_source_destroy(source);
}

static ingle_status make_and_loop(void *colors, ingle_report *report) {
    ingle_source *source = NULL;
    ingle_frame frame;
    ingle_status status = make(*(int *)colors, &source, report);
    if (!status) status = ingle_source_loop(source, 0, report);
    if (!status) status = ingle_source_frame(source, 0, &frame, report);
    ingle_source_destroy(source);
    return status;
}

static void artwork_shows_from_half_opaque_up(void **state) {
    (void)state;
    static const ingle_color artwork[FIRE_WIDTH * FIRE_HEIGHT] = {{1, 2, 3, 127}, {1, 2, 3, 128}};
    ingle_over_desc over = {.artwork = artwork};
    ingle_source *source;
    assert_ok(ingle_fire_source_create(
        &(ingle_fire_desc){.width = FIRE_WIDTH, .height = FIRE_HEIGHT}, &over.fire));
    assert_ok(ingle_over_create(&over, &source));
    ingle_frame frame = frame_at(source, 0);
    ingle_color shown[2], opaque = {1, 2, 3, 255};
    ingle_frame_read(&frame, (ingle_rect){0, 0, 2, 1}, shown, 0);
    assert_false(ingle_color_equal(shown[0], opaque));
    assert_true(ingle_color_equal(shown[1], opaque));
    ingle_source_destroy(source);
}

static void every_failed_allocation_is_survived(void **state) {
    (void)state;
    fail_each_allocation("one palette", make_and_loop, &(int){7});
    fail_each_allocation("true colour", make_and_loop, &(int){247});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_covers_every_change_in_either_form),
        cmocka_unit_test(the_pointer_paints_fuel_where_it_is_on_the_picture),
        cmocka_unit_test(artwork_shows_from_half_opaque_up),
        cmocka_unit_test(every_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
