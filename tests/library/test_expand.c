#include <stdlib.h>
#include <string.h>

#include "check.h"

static void bytes_come_in_the_order_asked_for(void **state) {
    ingle_palette palette = {.colors = {[7] = {1, 2, 3, 4}, [200] = {5, 6, 7, 8}}};
    uint8_t indices[] = {200, 7}, out[8];
    ingle_expand_desc desc = {.source = {indices, 2, 1}, .palette = &palette, .pixels = out};
    assert_ok(ingle_expand(&desc));
    assert_memory_equal(out, ((uint8_t[]){5, 6, 7, 8, 1, 2, 3, 4}), 8);
    desc.order = INGLE_BGRA;
    assert_ok(ingle_expand(&desc));
    assert_memory_equal(out, ((uint8_t[]){7, 6, 5, 8, 3, 2, 1, 4}), 8);
}

/// Expands into rows that are `gap` bytes apart and `lead` bytes into their memory, and compares
/// all of that with the pixels looked up one by one.
static void assert_expands(ingle_surface source, int scale, int lead, int gap, bool upward) {
    uint64_t seed = (uint64_t)source.width;
    ingle_palette palette;
    random_bytes(&seed, &palette, sizeof palette);
    int width = source.width * scale, height = source.height * scale;
    ptrdiff_t stride = 4 * width + gap, first = lead + (upward ? stride * (height - 1) : 0);
    size_t size = lead + stride * height;
    uint8_t *actual = calloc(size, 1), *expected = calloc(size, 1);
    if (upward) stride = -stride;
    assert_ok(ingle_expand(&(ingle_expand_desc){.source = source,
                                                .palette = &palette,
                                                .pixels = actual + first,
                                                .stride = stride,
                                                .scale = scale}));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            memcpy(expected + first + y * stride + 4 * x,
                   &palette.colors[ingle_surface_row(source, y / scale)[x / scale]], 4);
    assert_int_equal(memcmp(actual, expected, size), 0);
    free(actual);
    free(expected);
}

/// Noise, a flat band, and bands of 12 and of 30 neighbouring indices, the last ones up to 255.
static ingle_surface mixed_picture(uint64_t *seed, int width, int height) {
    ingle_surface picture = random_surface(seed, width, height);
    for (int i = 0; i < width * height; i++) {
        uint8_t *index = &picture.pixels[i];
        *index = (int[]){*index, 77, 40 + *index % 12, 255 - *index % 30}[i / 300 % 4];
    }
    return picture;
}

static void any_size_stride_and_scale_matches_the_palette(void **state) {
    uint64_t seed = 1;
    for (int round = 0; round < 600; round++) {
        int width = random_between(&seed, 1, 300),
            scale = round % 2 ? 1 : random_between(&seed, 2, 7);
        ingle_surface picture = mixed_picture(&seed, width, random_between(&seed, 1, 9));
        ingle_surface source =
            ingle_surface_crop(picture, (ingle_rect){round % 3 ? 0 : width / 4, 0, width, 9});
        int lead = random_below(&seed, 64),
            gap = random_below(&seed, 2) ? random_below(&seed, 9) : 0;
        assert_expands(source, scale, lead, gap, round % 5 == 0);
        ingle_surface_free(&picture);
    }
}

static void frames_too_large_for_the_caches_are_the_same(void **state) {
    uint64_t seed = 2;
    ingle_surface picture = mixed_picture(&seed, 2052, 1600);
    assert_expands(picture, 1, 4, 0, false);
    assert_expands(picture, 1, 1, 0, false);
    assert_expands(ingle_surface_crop(picture, (ingle_rect){1, 0, 684, 540}), 3, 16, 0, true);
    ingle_surface_free(&picture);
}

static void a_bad_descriptor_is_refused_and_writes_nothing(void **state) {
    uint8_t indices[4] = {0}, out[16] = {0};
    ingle_palette palette = {.colors = {{1, 1, 1, 1}}};
    ingle_surface source = {indices, 2, 2};
    const ingle_expand_desc bad[] = {
        {.source = source, .pixels = out},
        {.source = source, .palette = &palette},
        {.source = {NULL, 2, 2}, .palette = &palette, .pixels = out},
        {.source = source, .palette = &palette, .pixels = out, .stride = 7},
        {.source = source, .palette = &palette, .pixels = out, .scale = -1},
        {.source = source, .palette = &palette, .pixels = out, .order = 2},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_int_equal(ingle_expand(&bad[i]), INGLE_INVALID);
    assert_int_equal(ingle_expand(NULL), INGLE_INVALID);
    ingle_expand_desc huge = {.source = source, .palette = &palette, .pixels = out, .scale = 8193};
    assert_int_equal(ingle_expand(&huge), INGLE_TOO_LARGE);
    assert_ok(ingle_expand(&(ingle_expand_desc){.palette = &palette}));
    assert_memory_equal(out, (uint8_t[16]){0}, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_come_in_the_order_asked_for),
        cmocka_unit_test(any_size_stride_and_scale_matches_the_palette),
        cmocka_unit_test(frames_too_large_for_the_caches_are_the_same),
        cmocka_unit_test(a_bad_descriptor_is_refused_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
