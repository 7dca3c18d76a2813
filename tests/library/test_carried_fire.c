// The fire that a web page burns for itself. Its module is compiled in, for this CPU.

#include "../../web/page/fire.c"  // NOLINT(bugprone-suspicious-include)

#include <string.h>

#include "check.h"
#include "formats/html/carried_fire.h"

enum { WIDTH = 40, HEIGHT = 30 };

/// Fails unless the page's frame after half a second is the library's.
static void assert_page_burns_alike(ingle_fire_desc desc) {
    desc.width = WIDTH;
    desc.height = HEIGHT;
    ingle_buffer written = {0};
    ingle_time length;
    assert_ok(ingle_fire_recipe(&(ingle_page_fire){.desc = &desc}, &written, &length, NULL));
    memcpy(page_reserve(written.size), written.bytes, written.size);
    ingle_buffer_free(&written);
    assert_non_null(page_light());
    assert_true(page_draw(0.5 * INGLE_SECOND));

    ingle_source *own;
    assert_ok(ingle_fire_source_create(&desc, &own));
    assert_surfaces_equal(frame.surface, frame_at(own, INGLE_SECOND / 2).surface);
    ingle_source_destroy(own);

    // A page lights one fire and never frees it.
    ingle_source_destroy(source);
    free(recipe);
    free(colors);
    frame = (ingle_frame){0};
}

static uint8_t fuel[] = {0, 255, 0, 255, 255, 255};

static void page_burns_a_bed_a_mask_or_both_as_the_library_does(void **state) {
    assert_page_burns_alike((ingle_fire_desc){0});
    assert_page_burns_alike((ingle_fire_desc){.mask = {fuel, 3, 2}});
    assert_page_burns_alike((ingle_fire_desc){.mask = {fuel, 3, 2}, .shape = INGLE_SHAPE_BED});
}

static void empty_mask_leaves_a_page_without_a_bed_too(void **state) {
    assert_page_burns_alike((ingle_fire_desc){.mask = {fuel, 0, 0}});
    assert_page_burns_alike((ingle_fire_desc){.mask = {fuel, 0, 0}, .shape = INGLE_SHAPE_TORCH});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(page_burns_a_bed_a_mask_or_both_as_the_library_does),
        cmocka_unit_test(empty_mask_leaves_a_page_without_a_bed_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
