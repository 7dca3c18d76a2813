#include <string.h>

#include "check.h"

enum { TRIALS = 300 };

/// A layout, and the string that it came from, which the expected values are worked out from.
typedef struct {
    char text[9];
    ingle_layout layout;
} sample;

/// Has at least pages A and B, with their bits anywhere.
static sample random_layout(uint64_t *seed) {
    sample made = {0};
    int pages = random_between(seed, 2, random_below(seed, 3) ? 3 : 8);
    for (int i = 0; i < 8; i++) {
        int other = random_below(seed, i + 1);
        made.text[i] = made.text[other];
        made.text[other] = "01ABCDEFGH"[i < pages ? i + 2 : random_below(seed, pages + 2)];
    }
    assert_ok(ingle_layout_parse(made.text, &made.layout, NULL));
    assert_int_equal(made.layout.page_count, pages);
    return made;
}

static bool in_block(const char *text, int index) {
    for (int i = 0; i < 8; i++)
        if (text[i] < 'A' && (index >> (7 - i) & 1) != text[i] - '0') return false;
    return true;
}

static int value_of(const char *text, int page, int index) {
    int value = 0;
    for (int i = 0; i < 8; i++)
        if (text[i] == 'A' + page) value = 2 * value + (index >> (7 - i) & 1);
    return value;
}

static uint8_t with_value(const char *text, int page, int index, int value) {
    if (!in_block(text, index)) return index;
    for (int bit = 0; bit < 8; bit++) {
        if (text[7 - bit] != 'A' + page) continue;
        index = (index & ~(1 << bit)) | (value & 1) << bit;
        value /= 2;
    }
    return index;
}

static ingle_palette translucent_palette(uint64_t *seed) {
    ingle_palette palette;
    random_bytes(seed, &palette, sizeof palette);
    palette.colors[0].a = 0;
    return palette;
}

static ingle_surface copy_of(ingle_surface surface) {
    ingle_surface copy;
    assert_ok(ingle_surface_alloc(surface.width, surface.height, &copy, NULL));
    ingle_surface_stretch(copy, surface);
    return copy;
}

static ingle_page_copy_desc random_copy(uint64_t *seed, ingle_page page) {
    int width = random_between(seed, 1, 100);
    bool whole = random_below(seed, 3) == 0;
    ingle_page_copy_desc copy = {
        .target = random_surface(seed, width, 6),
        .page = page,
        .source = random_surface(seed, whole ? width : random_between(seed, 1, 100), 5),
        .x = whole ? 0 : random_between(seed, -20, 40),
        .y = random_between(seed, -3, 4),
        .keyed = random_below(seed, 2)};
    copy.key = copy.source.pixels[copy.source.width * 3];
    return copy;
}

static void layouts_give_the_masks_that_they_spell(void **state) {
    ingle_layout layout;
    assert_ok(ingle_layout_parse("01AAbbCC", &layout, NULL));
    assert_int_equal(layout.page_count, 3);
    ingle_page expected[] = {{0x30, 0xC0, 0x40}, {0x0C, 0xC0, 0x40}, {0x03, 0xC0, 0x40}};
    assert_memory_equal(layout.pages, expected, sizeof expected);
    assert_ok(ingle_layout_parse("ABABABAB", &layout, NULL));
    assert_int_equal(layout.pages[0].mask, 0xAA);
    assert_int_equal(ingle_page_colors(layout.pages[1]), 16);
    assert_ok(ingle_layout_parse("AAAAAAAA", &layout, NULL));
    assert_int_equal(ingle_page_colors(layout.pages[0]), 256);
}

static void a_bad_layout_is_refused_with_its_cause(void **state) {
    static const char *const cases[][2] = {
        {"", "8 characters"},          {"01AAABB", "8 characters"},
        {"01AAABBBB", "8 characters"}, {"01AA2BBB", "only 0, 1"},
        {"01AAAZZZ", "only 0, 1"},     {"01AAA\xC1\xC1\xC1", "only 0, 1"},
        {"01010101", "no page"},       {"01AAACCC", "skips a letter"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ingle_layout layout = {.page_count = 1};
        ingle_report report = {0};
        assert_int_equal(ingle_layout_parse(cases[i][0], &layout, &report), INGLE_INVALID);
        assert_non_null(strstr(report.message, cases[i][1]));
        assert_int_equal(layout.page_count, 0);
    }
}

static void a_copy_changes_only_its_own_bits_inside_the_block(void **state) {
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        sample of = random_layout(&seed);
        int page = random_below(&seed, of.layout.page_count);
        ingle_page_copy_desc copy = random_copy(&seed, of.layout.pages[page]);
        ingle_surface expected = copy_of(copy.target);
        for (int i = 0; i < copy.source.width * copy.source.height; i++) {
            int x = copy.x + i % copy.source.width, y = copy.y + i / copy.source.width;
            if (x < 0 || y < 0 || x >= expected.width || y >= expected.height) continue;
            if (copy.keyed && copy.source.pixels[i] == copy.key) continue;
            uint8_t *pixel = ingle_surface_row(expected, y) + x;
            *pixel = with_value(of.text, page, *pixel, copy.source.pixels[i]);
        }
        assert_ok(ingle_page_copy(&copy));
        assert_surfaces_equal(copy.target, expected);
        ingle_surface_free(&expected);
        ingle_surface_free(&copy.target);
        ingle_surface_free(&copy.source);
    }
}

static void a_fill_sets_and_a_read_gives_each_pixels_value(void **state) {
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        sample of = random_layout(&seed);
        ingle_surface screen = random_surface(&seed, random_between(&seed, 1, 90), 3);
        ingle_surface before = copy_of(screen), values = copy_of(screen);
        int value = trial % 4 ? random_below(&seed, 256) : 0;
        assert_ok(value ? ingle_page_fill(screen, of.layout.pages[0], value)
                        : ingle_page_clear(screen, of.layout.pages[0]));
        assert_ok(ingle_page_read(screen, of.layout.pages[1], values));
        for (int i = 0; i < screen.width * screen.height; i++) {
            assert_int_equal(screen.pixels[i], with_value(of.text, 0, before.pixels[i], value));
            assert_int_equal(values.pixels[i], value_of(of.text, 1, before.pixels[i]));
        }
        ingle_surface_free(&screen);
        ingle_surface_free(&before);
        ingle_surface_free(&values);
    }
}

static void hidden_page_draw_changes_no_visible_color(void **state) {
    uint64_t seed = 3;
    int indices_changed = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        sample of = random_layout(&seed);
        int hidden = random_below(&seed, of.layout.page_count);
        ingle_palette colors = random_palette(&seed), palette = random_palette(&seed);
        ingle_page_show(of.layout.pages[!hidden], colors.colors, &palette);
        ingle_page_copy_desc copy = random_copy(&seed, of.layout.pages[hidden]);
        ingle_surface before = copy_of(copy.target);
        assert_ok(ingle_page_fill(copy.target, copy.page, random_below(&seed, 256)));
        assert_ok(ingle_page_copy(&copy));
        for (int i = 0; i < before.width * before.height; i++) {
            assert_int_equal(color_bits(palette.colors[copy.target.pixels[i]]),
                             color_bits(palette.colors[before.pixels[i]]));
            indices_changed += copy.target.pixels[i] != before.pixels[i];
        }
        ingle_surface_free(&before);
        ingle_surface_free(&copy.target);
        ingle_surface_free(&copy.source);
    }
    assert_true(indices_changed > 10 * TRIALS);
}

static void assert_shows(const ingle_palette *palette, const sample *of, int page,
                         const ingle_palette *colors, const ingle_palette *outside) {
    for (int index = 0; index < 256; index++)
        assert_int_equal(color_bits(palette->colors[index]),
                         color_bits(in_block(of->text, index)
                                        ? colors->colors[value_of(of->text, page, index)]
                                        : outside->colors[index]));
}

static void both_ends_of_a_dissolve_equal_the_pages_and_spare_other_entries(void **state) {
    uint64_t seed = 4;
    for (int trial = 0; trial < TRIALS; trial++) {
        sample of = random_layout(&seed);
        const ingle_page *pages = of.layout.pages;
        int last = of.layout.page_count - 1;
        ingle_palette from = translucent_palette(&seed), to = translucent_palette(&seed);
        ingle_palette outside = random_palette(&seed), palette = outside;
        ingle_page_dissolve(pages[last], from.colors, pages[0], to.colors, 0, &palette);
        assert_shows(&palette, &of, last, &from, &outside);
        ingle_page_dissolve(pages[last], from.colors, pages[0], to.colors, INGLE_FULL, &palette);
        assert_shows(&palette, &of, 0, &to, &outside);
        ingle_page_fade(pages[last], from.colors, to.colors[1], 0, &palette);
        assert_shows(&palette, &of, last, &from, &outside);
        ingle_page_show(pages[1], to.colors, &palette);
        assert_shows(&palette, &of, 1, &to, &outside);
        ingle_palette opaque = random_palette(&seed);
        ingle_page_stack(pages[0], opaque.colors, pages[1], to.colors, &palette);
        assert_shows(&palette, &of, 0, &opaque, &outside);
    }
}

static void tables_mix_by_alpha_with_no_dark_fringe(void **state) {
    ingle_layout layout;
    assert_ok(ingle_layout_parse("000000AB", &layout, NULL));
    ingle_page a = layout.pages[0], b = layout.pages[1];
    ingle_color clear = {0}, white[] = {clear, {255, 255, 255, 255}};
    ingle_color red[] = {clear, {255, 0, 0, 255}}, tint[] = {clear, {0, 0, 255, 51}};
    ingle_palette palette = {0};
    ingle_page_dissolve(a, white, b, red, INGLE_FULL / 4, &palette);
    assert_int_equal(color_bits(palette.colors[0]), 0);
    assert_int_equal(color_bits(palette.colors[1]), 0xFF000040);  // A quarter of 255 is 63.75.
    assert_int_equal(color_bits(palette.colors[2]), 0xFFFFFFBF);
    assert_int_equal(color_bits(palette.colors[3]), 0xFFBFBFFF);

    ingle_page_stack(a, tint, b, red, &palette);
    assert_int_equal(color_bits(palette.colors[1]), 0xFF0000FF);
    assert_int_equal(color_bits(palette.colors[2]), 0x0000FF33);
    assert_int_equal(color_bits(palette.colors[3]), 0xCC0033FF);  // 51 is a fifth of 255.

    ingle_page_fade(a, white, clear, INGLE_FULL / 4, &palette);
    assert_int_equal(color_bits(palette.colors[3]), 0xFFFFFFBF);
    ingle_page_fade(a, white, (ingle_color){0, 0, 0, 255}, INGLE_FULL / 4, &palette);
    assert_int_equal(color_bits(palette.colors[3]), 0xBFBFBFFF);
    assert_int_equal(palette.colors[1].a, 0);
}

static void bad_surfaces_are_refused_and_far_ones_clipped(void **state) {
    ingle_layout layout;
    assert_ok(ingle_layout_parse("01AAABBB", &layout, NULL));
    uint8_t pixels[4] = {0}, ones[4] = {1, 1, 1, 1};
    ingle_surface screen = {pixels, 2, 2, 0}, missing = {NULL, 2, 2, 0};
    ingle_page page = layout.pages[0];
    assert_ok(ingle_layout_claim(screen, &layout));
    assert_int_equal(ingle_layout_claim(missing, &layout), INGLE_INVALID);
    assert_int_equal(ingle_page_fill(missing, page, 1), INGLE_INVALID);
    assert_int_equal(ingle_page_read(screen, page, (ingle_surface){ones, 4, 1, 0}), INGLE_INVALID);
    assert_int_equal(ingle_page_copy(&(ingle_page_copy_desc){screen, page, missing}),
                     INGLE_INVALID);
    assert_ok(
        ingle_page_copy(&(ingle_page_copy_desc){screen, page, {ones, 2, 2}, INT_MIN, INT_MAX}));
    assert_memory_equal(pixels, "\x40\x40\x40\x40", 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layouts_give_the_masks_that_they_spell),
        cmocka_unit_test(a_bad_layout_is_refused_with_its_cause),
        cmocka_unit_test(a_copy_changes_only_its_own_bits_inside_the_block),
        cmocka_unit_test(a_fill_sets_and_a_read_gives_each_pixels_value),
        cmocka_unit_test(hidden_page_draw_changes_no_visible_color),
        cmocka_unit_test(both_ends_of_a_dissolve_equal_the_pages_and_spare_other_entries),
        cmocka_unit_test(tables_mix_by_alpha_with_no_dark_fringe),
        cmocka_unit_test(bad_surfaces_are_refused_and_far_ones_clipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
