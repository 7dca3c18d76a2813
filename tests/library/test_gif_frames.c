// However a GIF's tables, keys and disposals combine, its frames look as they do in true colour.

#include <ingle/formats.h>
#include <stdio.h>
#include <string.h>

#include "check.h"
#include "file_builders.h"

enum { SIDE = 20, AREA = SIDE * SIDE, FRAMES = 12 };

typedef struct {
    uint32_t colors[AREA];  ///< 0xRRGGBBAA, or 0 where it is clear.
    int indices[AREA];      ///< Of the pixels that the frame itself draws, or -1.
} plain_frame;

typedef struct {
    int count;
    uint32_t colors[256];
    char hex[256 * 6 + 1];
} table;

/// Colours from a stock of some size, so that tables may share and repeat them.
static table random_table(uint64_t *seed, int stock) {
    table made = {.count = random_below(seed, 2) ? 256 : 2 << random_below(seed, 7)};
    for (int i = 0; i < made.count; i++) {
        made.colors[i] = (uint32_t)random_below(seed, stock) << 8 | 255;
        snprintf(made.hex + 6 * i, 7, "%06x", made.colors[i] >> 8);
    }
    return made;
}

/// Adds a frame to `file`, paints it in `shown`, and leaves `screen` as its disposal does.
static void add_frame(uint64_t *seed, built_file *file, const table *colors, bool local,
                      uint32_t *screen, plain_frame *shown) {
    int margin = random_below(seed, 3) ? SIDE : 1;
    frame_spec spec = {.x = random_below(seed, margin), .table = local ? colors->hex : NULL};
    spec.y = random_below(seed, margin);
    spec.width = SIDE - spec.x - random_below(seed, SIDE - spec.x) * (margin > 1);
    spec.height = SIDE - spec.y - random_below(seed, SIDE - spec.y) * (margin > 1);
    spec.disposal = random_below(seed, 4);
    spec.keyed = random_below(seed, 2);
    spec.key = random_below(seed, colors->count);
    memcpy(shown->colors, screen, sizeof shown->colors);
    memset(shown->indices, -1, sizeof shown->indices);
    char hex[2 * AREA + 1];
    // Some frames are nearly all key, as an optimised GIF's are.
    int drawn_in_20 = random_below(seed, 4) ? 16 : 1;
    for (int i = 0; i < spec.width * spec.height; i++) {
        int index =
            random_below(seed, 20) < drawn_in_20 ? random_below(seed, colors->count) : spec.key;
        int at = (spec.y + i / spec.width) * SIDE + spec.x + i % spec.width;
        snprintf(hex + 2 * i, 3, "%02x", (uint8_t)index);
        if (!spec.keyed || index != spec.key) {
            shown->colors[at] = colors->colors[index];
            shown->indices[at] = index;
        }
        if (spec.disposal != 3) screen[at] = spec.disposal == 2 ? 0 : shown->colors[at];
    }
    build_gif_frame(file, spec, hex);
}

static uint32_t seen_bits(ingle_color color) {
    return color.a ? color_bits(color) : 0;
}

static ingle_status keep_colors(void *kept, const ingle_color *pixels, ingle_picture *picture,
                                ingle_report *report) {
    for (int at = 0; at < AREA; at++) ((uint32_t *)kept)[at] = seen_bits(pixels[at]);
    picture->color_count = 0;
    return INGLE_OK;
}

static int count_colors(const uint32_t *colors) {
    int count = 0;
    for (int at = 0; at < AREA; at++) {
        int first = 0;
        while (colors[first] != colors[at]) first++;
        count += first == at;
    }
    return count;
}

/// Gives whether the frame was reduced. `seen` has what the reducer was given, if so.
static bool check_frame(const ingle_picture *picture, const plain_frame *expected, uint32_t *seen) {
    int count = count_colors(expected->colors);
    bool reduced = !picture->color_count;
    assert_int_equal(reduced, count > 256);
    for (int at = 0; !reduced && at < AREA; at++) {
        int index = picture->surface.pixels[at];
        seen[at] = seen_bits(picture->palette.colors[index]);
        // With many colours, a table's duplicates may have to be merged to make room.
        if (count < 64 && expected->indices[at] >= 0)
            assert_int_equal(index, expected->indices[at]);
    }
    assert_memory_equal(seen, expected->colors, sizeof expected->colors);
    return reduced;
}

static void frames_look_as_in_true_color_and_only_those_over_256_are_reduced(void **state) {
    static built_file file;
    static plain_frame frames[FRAMES];
    uint64_t seed = 11;
    int reduced = 0;
    for (int turn = 0; turn < 150; turn++) {
        int stock = 4 << turn % 6 * 3;
        uint32_t screen[AREA] = {0}, seen[AREA];
        table global = random_table(&seed, stock);
        build_gif(&file, SIDE, SIDE, global.hex);
        for (int i = 0; i < FRAMES; i++) {
            bool local = random_below(&seed, 2);
            table colors = local ? random_table(&seed, stock) : global;
            add_frame(&seed, &file, &colors, local, screen, &frames[i]);
        }
        build(&file, "s", ";");
        ingle_reel *reel;
        assert_ok(ingle_open(
            &(ingle_open_desc){.data = file.data, file.size, keep_colors, .user = seen}, &reel));
        for (int i = 0; i < FRAMES; i++) {
            assert_ok(ingle_reel_seek(reel, i, NULL));
            reduced += check_frame(&reel->picture, &frames[i], seen);
        }
        ingle_reel_destroy(reel);
    }
    assert_true(reduced > 0);
}

static void colors_that_are_drawn_over_give_up_their_entries(void **state) {
    static built_file file;
    build_gif(&file, 2, 1, "000000 ff0000 00ff00 0000ff");
    build_gif_frame(&file, (frame_spec){.width = 2, .height = 1}, "02 03");
    // Each of these draws one pixel, with a table of two colours.
    frame_spec half = {.width = 1, .height = 1, .table = "111111 222222"};
    build_gif_frame(&file, half, "00");
    half.x = 1;
    half.table = "111111 333333";
    build_gif_frame(&file, half, "01");
    build(&file, "s", ";");
    ingle_reel *reel;
    assert_ok(ingle_open(&(ingle_open_desc){.data = file.data, file.size}, &reel));
    assert_ok(ingle_reel_seek(reel, 2, NULL));
    assert_int_equal(reel->picture.color_count, 2);
    ingle_reel_destroy(reel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_look_as_in_true_color_and_only_those_over_256_are_reduced),
        cmocka_unit_test(colors_that_are_drawn_over_give_up_their_entries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
