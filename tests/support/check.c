#include "check.h"

#include "core/numbers.h"

int random_below(uint64_t *seed, int limit) {
    *seed += UINT64_C(0x9e3779b97f4a7c15);
    return (int)(scatter(*seed) % (uint64_t)limit);
}

int random_between(uint64_t *seed, int low, int high) {
    return low + random_below(seed, high - low + 1);
}

void random_bytes(uint64_t *seed, void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) ((uint8_t *)bytes)[i] = random_below(seed, 256);
}

ingle_surface random_surface(uint64_t *seed, int width, int height) {
    ingle_surface surface;
    assert_ok(ingle_surface_alloc(width, height, &surface, NULL));
    random_bytes(seed, surface.pixels, (size_t)width * height);
    return surface;
}

ingle_palette random_palette(uint64_t *seed) {
    ingle_palette palette;
    random_bytes(seed, &palette, sizeof palette);
    for (int i = 0; i < 256; i++) palette.colors[i].a = 255;
    return palette;
}

ingle_frame frame_at(ingle_source *source, ingle_time time) {
    ingle_frame frame;
    assert_ok(ingle_source_frame(source, time, &frame, NULL));
    return frame;
}

uint32_t color_bits(ingle_color color) {
    return (uint32_t)color.r << 24 | color.g << 16 | color.b << 8 | color.a;
}

void assert_surfaces_equal(ingle_surface actual, ingle_surface expected) {
    assert_int_equal(actual.width, expected.width);
    assert_int_equal(actual.height, expected.height);
    for (int y = 0; y < actual.height; y++) {
        const uint8_t *got = ingle_surface_row(actual, y), *wanted = ingle_surface_row(expected, y);
        for (int x = 0; x < actual.width; x++)
            if (got[x] != wanted[x]) fail_msg("(%d, %d) is %d, not %d", x, y, got[x], wanted[x]);
    }
}
