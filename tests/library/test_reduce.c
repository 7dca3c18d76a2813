#include <string.h>

#include "faults.h"

enum { SIDE = 48, PIXELS = SIDE * SIDE };

static ingle_color pixels[PIXELS];

/// Every pixel differs.
static void paint_ramps(uint8_t blue) {
    for (int i = 0; i < PIXELS; i++)
        pixels[i] = (ingle_color){(uint8_t)(i % SIDE * 5), (uint8_t)(i / SIDE * 5), blue, 255};
}

static ingle_frame indexed(ingle_indexer *indexer, ingle_color *shown) {
    ingle_frame frame = {.surface = {.width = SIDE, .height = SIDE}, .expanded = pixels};
    assert_int_equal(ingle_indexer_apply(indexer, &frame, NULL), INGLE_OK);
    ingle_frame_read(&frame, ingle_surface_rect(frame.surface), shown, 0);
    return frame;
}

static void clear_stays_clear_and_opaque_opaque(void **state) {
    paint_ramps(9);
    for (int i = 0; i < PIXELS; i += 3) pixels[i].a = (uint8_t)i;
    ingle_picture picture;
    assert_int_equal(ingle_picture_alloc(SIDE, SIDE, &picture, NULL), INGLE_OK);
    for (int colors = 2; colors <= 256; colors *= 2) {
        ingle_reduce_desc desc = {.pixels = pixels, .picture = &picture, .colors = colors};
        assert_int_equal(ingle_reduce(&desc), INGLE_OK);
        assert_int_equal(picture.color_count, colors);
        for (int i = 0; i < PIXELS; i++)
            if (pixels[i].a % 255 == 0)
                assert_int_equal(picture.palette.colors[picture.surface.pixels[i]].a, pixels[i].a);
    }
    ingle_picture_free(&picture);
}

static void translucent_color_goes_to_the_same_color(void **state) {
    ingle_palette palette = {{{0x1d, 0x2b, 0x53, 255}, {0x7e, 0x25, 0x53, 255}}};
    assert_int_equal(ingle_palette_nearest(&palette, 2, (ingle_color){0x7e, 0x25, 0x53, 149}), 1);
}

static void indexer_keeps_still_pixels_and_follows_a_new_scene(void **state) {
    static ingle_color before[PIXELS], after[PIXELS];
    for (int dither = 0; dither < 2; dither++) {
        ingle_indexer *indexer;
        assert_int_equal(ingle_indexer_create(&(ingle_indexer_desc){.dither = dither}, &indexer),
                         INGLE_OK);
        paint_ramps(0);
        indexed(indexer, before);
        memcpy(pixels, pixels + PIXELS - SIDE, SIDE * sizeof *pixels);
        ingle_frame frame = indexed(indexer, after);
        assert_memory_equal(before + SIDE, after + SIDE, (PIXELS - SIDE) * sizeof *after);
        assert_int_equal(ingle_frame_redrawn(&frame).height, 1);
        paint_ramps(200);
        indexed(indexer, after);
        for (int i = 0; i < PIXELS; i++) assert_int_equal(after[i].b, 200);
        // The first 256 pixels stay, and become exact with the frame.
        for (int i = 256; i < PIXELS; i++) pixels[i] = pixels[i % 256];
        indexed(indexer, after);
        assert_memory_equal(after, pixels, sizeof pixels);
        ingle_indexer_destroy(indexer);
    }
}

/// Frame n is the ramps with a mark of its own at pixel n.
static ingle_status marked_seek(ingle_reel *reel, int index, ingle_report *report) {
    paint_ramps(0);
    pixels[index] = (ingle_color){255, 255, (uint8_t)(100 * index), 255};
    return INGLE_OK;
}

static void keep_reel(ingle_reel *reel) {}

static ingle_status edit_animation(void *context, ingle_report *report) {
    static const ingle_reel_ops ops = {.seek = marked_seek, .destroy = keep_reel};
    ingle_reel marked = {.ops = &ops, .frame_count = 3, .index = 3, .plays = 2}, *reel;
    marked.picture = (ingle_picture){.surface = {.width = SIDE, .height = SIDE}, .colors = pixels};
    ingle_edit_desc desc = *(ingle_edit_desc *)context;
    desc.reel = &marked;
    desc.report = report;
    ingle_picture first = {0};
    ingle_status status = ingle_reel_edit(&desc, &reel);
    if (!status) status = ingle_picture_copy(&reel->picture, &first, report);
    if (!status) status = ingle_reel_seek(reel, 2, report);
    if (!status) {
        assert_int_equal(reel->plays, 2);
        assert_memory_equal(&first.palette, &reel->picture.palette, sizeof first.palette);
        assert_memory_equal(first.surface.pixels + 3, reel->picture.surface.pixels + 3, PIXELS - 3);
    }
    ingle_picture_free(&first);
    ingle_reel_destroy(reel);
    return status;
}

static void edits_keep_one_palette_and_still_pixels(void **state) {
    ingle_palette two = {{{0, 0, 0, 255}, {255, 255, 0, 255}}};
    ingle_edit_desc edits[] = {{.colors = 16},
                               {.colors = 16, .dither = true},
                               {.palette = &two, .palette_count = 2, .dither = true},
                               {.recolor = &two}};
    for (int i = 0; i < 4; i++) fail_each_allocation("edit", edit_animation, &edits[i]);
}

static void dropping_unused_entries_drops_the_ranges_that_named_them(void **state) {
    ingle_picture picture;
    ingle_reel *reel;
    assert_ok(ingle_picture_alloc(2, 1, &picture, NULL));
    picture.color_count = 8;
    picture.surface.pixels[1] = 5;
    picture.palette.colors[5].r = 99;
    assert_ok(ingle_picture_add_range(&picture, &(ingle_range){4, 7, {1, 1}}, NULL));
    assert_ok(ingle_reel_from(&picture, &reel, NULL));
    assert_ok(ingle_reel_edit(&(ingle_edit_desc){.reel = reel, .colors = 4}, &reel));
    assert_int_equal(reel->picture.color_count, 2);
    assert_int_equal(reel->picture.palette.colors[reel->picture.surface.pixels[1]].r, 99);
    assert_int_equal(reel->picture.ranges.count, 0);
    ingle_reel_destroy(reel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clear_stays_clear_and_opaque_opaque),
        cmocka_unit_test(translucent_color_goes_to_the_same_color),
        cmocka_unit_test(indexer_keeps_still_pixels_and_follows_a_new_scene),
        cmocka_unit_test(edits_keep_one_palette_and_still_pixels),
        cmocka_unit_test(dropping_unused_entries_drops_the_ranges_that_named_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
