#include <stdlib.h>
#include <string.h>

#include "faults.h"

/// A, B and a wide C in cells of 3x2, on paper of dots.
static uint8_t sheet[] = "1...2."
                         "11..2."
                         "333..."
                         "3.3...";

static ingle_font_sheet_desc sheet_desc(bool proportional, bool own_indices) {
    return (ingle_font_sheet_desc){{sheet, 6, 4}, "ABC", 3, 2, '.', own_indices, proportional};
}

static ingle_font *sheet_font(bool proportional, bool own_indices) {
    ingle_font *font;
    ingle_font_sheet_desc desc = sheet_desc(proportional, own_indices);
    assert_ok(ingle_font_from_sheet(&desc, &font));
    return font;
}

/// Draws on a screen of dots, `width` wide and as long as `expected`.
static void assert_draws(ingle_text_desc desc, int width, const char *expected) {
    char screen[512] = {0};
    memset(screen, '.', strlen(expected));
    desc.target = (ingle_surface){(uint8_t *)screen, width, (int)strlen(expected) / width};
    desc.index = '#';
    assert_ok(ingle_text_draw(&desc));
    assert_string_equal(screen, expected);
}

static void the_built_in_font_is_proportional_kerned_and_accented(void **state) {
    assert_draws((ingle_text_desc){.text = "ToiÉ"}, 18,
                 "...............#.."
                 "..............#..."
                 "#####.....#......."
                 "..#.........#####."
                 "..#...##..#.#....."
                 "..#..#..#.#.####.."
                 "..#..#..#.#.#....."
                 "..#..#..#.#.#....."
                 "..#...##..#.#####."
                 "..................");
}

typedef struct {
    uint8_t pixels[40 * 11];
} snapshot;

static snapshot snap(const char *text) {
    snapshot shot = {0};
    assert_ok(ingle_text_draw(
        &(ingle_text_desc){.target = {shot.pixels, 40, 11}, .text = text, .index = 1}));
    return shot;
}

static bool look_alike(const char *a, const char *b) {
    return !memcmp(snap(a).pixels, snap(b).pixels, sizeof(snapshot));
}

static void every_character_of_latin_1_has_a_glyph_of_its_own(void **state) {
    static snapshot seen[256];
    int count = 0;
    seen[count++] = snap("日");
    for (int code = ' '; code < 256; code++) {
        if ((code >= 0x7f && code <= 0xa0) || code == 0xad) continue;
        char two[] = {(char)(0xc0 | code >> 6), (char)(0x80 | (code & 0x3f)), 0};
        seen[count] = snap(code < 0x80 ? (char[]){(char)code, 0} : two);
        for (int i = 0; i < count; i++)
            assert_memory_not_equal(&seen[i], &seen[count], sizeof *seen);
        count++;
    }
    assert_false(look_alike("♥", "日") || look_alike("→", "日"));
}

static void untidy_text_shows_as_its_tidy_form(void **state) {
    assert_true(look_alike("\xef\xbb\xbfT\xc2\xado\tb\xc2\xa0!\r\n", "To b !"));
    assert_true(look_alike("\xffx\xe2\x99", "日x日日"));
    assert_true(look_alike("\xc0\xaf\xed\xa0\x80", "日日日日日"));
    // The last surrogate is three bad bytes, but the code after it is one character.
    assert_true(look_alike("\xed\xbf\xbf\xee\x80\x80", "日日日日"));
    assert_true(look_alike("😀", "日"));
}

static void a_sheet_gives_fixed_or_trimmed_glyphs_in_either_colouring(void **state) {
    ingle_font *fixed = sheet_font(false, false), *trimmed = sheet_font(true, true);
    assert_draws((ingle_text_desc){.text = "AB C", .font = fixed}, 12,
                 "#...#....###"
                 "##..#....#.#");
    assert_draws((ingle_text_desc){.text = "Ab C?", .font = trimmed}, 14,
                 "1..2...333.###"
                 "11.2...3.3.#.#");
    ingle_font_destroy(fixed);
    ingle_font_destroy(trimmed);
}

static void lines_wrap_at_spaces_and_align(void **state) {
    ingle_font *font = sheet_font(true, true);
    ingle_text_desc desc = {.text = "A B   AAA\nB", .font = font, .width = 6};
    desc.align = INGLE_TEXT_RIGHT;
    assert_draws(desc, 6,
                 "1....2"
                 "11...2"
                 ".1..1."
                 ".11.11"
                 "....1."
                 "....11"
                 ".....2"
                 ".....2");
    ingle_rect bounds = ingle_text_measure(&desc);
    assert_memory_equal(&bounds, (&(ingle_rect){0, 0, 6, 8}), sizeof bounds);
    desc = (ingle_text_desc){.text = "AA\nC",
                             .x = 9,
                             .y = 1,
                             .font = font,
                             .scale = 2,
                             .align = INGLE_TEXT_CENTER,
                             .spacing = 1,
                             .leading = 1};
    bounds = ingle_text_measure(&desc);
    assert_memory_equal(&bounds, (&(ingle_rect){3, 1, 12, 10}), sizeof bounds);
    desc = (ingle_text_desc){.text = "CC ", .font = font, .width = 1};
    assert_int_equal(ingle_text_measure(&desc).height, 4);
    ingle_font_destroy(font);
}

static ingle_text_desc random_text(uint64_t *seed) {
    static const char *const texts[] = {"Jig, Å", "♥ 100\nTo go", " ", "W"};
    ingle_text_desc desc = {.text = texts[random_below(seed, 4)], .index = 1};
    desc.x = random_between(seed, -40, 40);
    desc.y = random_between(seed, -30, 30);
    desc.scale = random_between(seed, 1, 3);
    desc.align = (ingle_text_align)random_below(seed, 3);
    desc.outline = random_below(seed, 2);
    desc.shadow = random_below(seed, 2);
    desc.outline_index = 0;
    desc.shadow_index = 3;
    return desc;
}

/// Whether plain text has a pixel within `reach` of the font's pixels of (x, y).
static bool is_near(ingle_surface plain, int x, int y, int reach) {
    bool near = false;
    for (int dy = -reach; dy <= reach; dy++)
        for (int dx = -reach; dx <= reach; dx++) near |= ingle_surface_row(plain, y + dy)[x + dx];
    return near;
}

static void scale_outline_and_shadow_follow_from_plain_text_however_clipped(void **state) {
    enum { MARGIN = 60 };
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        uint8_t whole[4 * MARGIN * MARGIN * 2] = {0}, pixels[30 * 20];
        ingle_surface plain = {whole, 2 * MARGIN + 20, 2 * MARGIN + 20};
        ingle_text_desc desc = random_text(&seed);
        desc.align = INGLE_TEXT_LEFT;
        desc.target = (ingle_surface){memset(pixels, 9, sizeof pixels), 30, 20};
        assert_ok(ingle_text_draw(&desc));
        assert_ok(ingle_text_draw(&(ingle_text_desc){plain, desc.text, MARGIN, MARGIN, 1}));
        for (int i = 0; i < 30 * 20; i++) {
            int x = (i % 30 - desc.x + MARGIN * desc.scale) / desc.scale;
            int y = (i / 30 - desc.y + MARGIN * desc.scale) / desc.scale, expected = 9;
            if (desc.shadow && is_near(plain, x - 1, y - 1, desc.outline)) expected = 3;
            if (is_near(plain, x, y, desc.outline)) expected = is_near(plain, x, y, 0);
            assert_int_equal(pixels[i], expected);
        }
    }
}

static void far_or_invalid_text_draws_nothing(void **state) {
    assert_draws((ingle_text_desc){.text = "A\nA", .x = INT_MAX, .y = INT_MAX, .scale = 256}, 2,
                 "....");
    assert_draws((ingle_text_desc){.text = "AA", .x = INT_MIN, .align = INGLE_TEXT_RIGHT}, 2,
                 "....");
    const ingle_text_desc bad[] = {{.scale = 1},
                                   {.text = "A", .scale = 257},
                                   {.text = "A", .width = -1},
                                   {.text = "A", .spacing = INT_MIN},
                                   {.text = "A", .target = {sheet, 6, 4, 3}}};
    for (int i = 0; i < 5; i++) assert_int_equal(ingle_text_draw(&bad[i]), INGLE_INVALID);
    ingle_font *font;
    ingle_font_sheet_desc desc = sheet_desc(false, false);
    desc.characters = "A\nBCD";
    assert_int_equal(ingle_font_from_sheet(&desc, &font), INGLE_INVALID);
    assert_null(font);
}

static void text_in_a_scene_shows_as_it_draws_and_repeats_cost_nothing(void **state) {
    uint64_t seed = 2;
    ingle_scene *scene;
    assert_ok(ingle_scene_create(&(ingle_scene_desc){60, 40, 9}, &scene));
    assert_ok(ingle_scene_look_at(scene, 1, 500, 500, 0));
    int sprite = 0;
    for (int round = 0; round < 200; round++) {
        uint8_t pixels[60 * 40];
        ingle_text_desc desc = random_text(&seed);
        desc.target = (ingle_surface){memset(pixels, 9, sizeof pixels), 60, 40};
        ingle_frame frame;
        assert_ok(ingle_scene_set_text(scene, &sprite, &desc));
        assert_ok(ingle_scene_render(scene, &frame, NULL, NULL));
        assert_ok(ingle_text_draw(&desc));
        assert_surfaces_equal(frame.surface, desc.target);
        assert_ok(ingle_scene_set_text(scene, &sprite, &desc));
        assert_ok(ingle_scene_render(scene, &frame, NULL, NULL));
        assert_true(ingle_frame_unchanged(&frame));
    }
    assert_int_equal(sprite, 1);
    assert_in_range(ingle_scene_summarize(scene).picture_count, 1, 8);
    assert_int_equal(ingle_scene_set_text(scene, &(int){7}, &(ingle_text_desc){.text = "A"}),
                     INGLE_INVALID);
    ingle_scene_destroy(scene);
}

static ingle_status write_in_a_scene(void *context, ingle_report *report) {
    ingle_font *font = NULL;
    ingle_scene *scene = NULL;
    ingle_font_sheet_desc desc = sheet_desc(true, true);
    desc.report = report;
    ingle_status status = ingle_font_from_sheet(&desc, &font);
    if (!status) status = ingle_scene_create(&(ingle_scene_desc){9, 9, 0, report}, &scene);
    if (!status) {
        status =
            ingle_scene_set_text(scene, &(int){0}, &(ingle_text_desc){.text = "A", .font = font});
        ingle_explain(report, "%s", ingle_last_failure());
    }
    ingle_scene_destroy(scene);
    ingle_font_destroy(font);
    return status;
}

static void any_allocation_may_fail(void **state) {
    fail_each_allocation("text", write_in_a_scene, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_font_is_proportional_kerned_and_accented),
        cmocka_unit_test(every_character_of_latin_1_has_a_glyph_of_its_own),
        cmocka_unit_test(untidy_text_shows_as_its_tidy_form),
        cmocka_unit_test(a_sheet_gives_fixed_or_trimmed_glyphs_in_either_colouring),
        cmocka_unit_test(lines_wrap_at_spaces_and_align),
        cmocka_unit_test(scale_outline_and_shadow_follow_from_plain_text_however_clipped),
        cmocka_unit_test(far_or_invalid_text_draws_nothing),
        cmocka_unit_test(text_in_a_scene_shows_as_it_draws_and_repeats_cost_nothing),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
