// cmocka, and what most tests of the library need besides.

#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <ingle/ingle.h>

#define assert_ok(call) assert_int_equal((call), INGLE_OK)

/// The next of a seeded series, from 0 to `limit` - 1.
int random_below(uint64_t *seed, int limit);

/// The same, from `low` to `high`.
int random_between(uint64_t *seed, int low, int high);

void random_bytes(uint64_t *seed, void *bytes, size_t count);

/// A new surface of random indices, for `ingle_surface_free`.
ingle_surface random_surface(uint64_t *seed, int width, int height);

/// Random opaque colours.
ingle_palette random_palette(uint64_t *seed);

/// The frame of `source` at `time`; fails if it gives none.
ingle_frame frame_at(ingle_source *source, ingle_time time);

/// A colour as 0xRRGGBBAA, to compare and print.
uint32_t color_bits(ingle_color color);

/// Fails, naming the first pixel that differs.
void assert_surfaces_equal(ingle_surface actual, ingle_surface expected);

#endif
