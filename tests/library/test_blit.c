#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "core/numbers.h"

/// Turns a pixel of the target into the pixel of the flipped rectangle that it shows.
static void model_sample(const ingle_blit_desc *desc, int64_t *x, int64_t *y) {
    if (desc->mosaic) {
        *x -= wrap(*x - desc->x, desc->mosaic);
        *y -= wrap(*y - desc->y, desc->mosaic);
    }
    int64_t u = *x - desc->x, v = *y - desc->y;
    if (desc->transform) {
        ingle_mapping m = ingle_transform_mapping(*desc->transform, desc->x, desc->y);
        u = floor_div(m.u + *x * m.ux + *y * m.uy, INGLE_ONE);
        v = floor_div(m.v + *x * m.vx + *y * m.vy, INGLE_ONE);
    }
    *x = u;
    *y = v;
}

/// What a blit does, one pixel of the target at a time. It reads `source` in place of the real one.
static void model_blit(const ingle_blit_desc *desc, ingle_surface target, ingle_surface source) {
    ingle_rect rect = desc->rect;
    if (!rect.x && !rect.y && !rect.width && !rect.height) rect = ingle_surface_rect(source);
    bool diagonal = desc->flip & INGLE_FLIP_DIAGONAL;
    int64_t width = diagonal ? rect.height : rect.width,
            height = diagonal ? rect.width : rect.height;
    for (int y = 0; y < target.height; y++) {
        for (int x = 0; x < target.width; x++) {
            int64_t u = x, v = y;
            model_sample(desc, &u, &v);
            if (u < 0 || u >= width || v < 0 || v >= height) continue;
            if (desc->flip & INGLE_FLIP_X) u = width - 1 - u;
            if (desc->flip & INGLE_FLIP_Y) v = height - 1 - v;
            int64_t column = rect.x + (diagonal ? v : u), row = rect.y + (diagonal ? u : v);
            if (column < 0 || column >= source.width || row < 0 || row >= source.height) continue;
            uint8_t index = ingle_surface_row(source, row)[column],
                    *to = ingle_surface_row(target, y) + x;
            if (desc->keyed && index == desc->key) continue;
            if (desc->shadow) index = *to;
            index = (desc->remap ? desc->remap[index] : index) + (unsigned)desc->offset;
            *to = desc->blend ? desc->blend->entries[index][*to] : index;
        }
    }
}

static ingle_surface copy_of(ingle_surface surface) {
    ingle_surface copy;
    assert_ok(ingle_surface_alloc(surface.width, surface.height, &copy, NULL));
    for (int y = 0; y < copy.height; y++)
        memcpy(ingle_surface_row(copy, y), ingle_surface_row(surface, y), copy.width);
    return copy;
}

/// Some part of `whole`, one time in four upside down.
static ingle_surface random_view(uint64_t *seed, ingle_surface whole) {
    int x = random_below(seed, 12), y = random_below(seed, 12);
    int width =
        random_below(seed, 3) ? random_between(seed, 1, whole.width) : 8 << random_below(seed, 4);
    ingle_surface view =
        ingle_surface_crop(whole, (ingle_rect){x, y, width, random_between(seed, 1, whole.height)});
    if (random_below(seed, 4)) return view;
    return (ingle_surface){ingle_surface_row(view, view.height - 1), view.width, view.height,
                           -view.stride};
}

static void choose_options(uint64_t *seed, ingle_blit_desc *desc, const uint8_t *remap) {
    desc->x = random_between(seed, -20, 30);
    desc->y = random_between(seed, -20, 30);
    if (random_below(seed, 2))
        desc->rect = (ingle_rect){random_between(seed, -9, 20), random_between(seed, -9, 20),
                                  random_below(seed, 150), random_below(seed, 150)};
    if (random_below(seed, 2)) desc->flip = random_below(seed, 8);
    if (!random_below(seed, 4)) desc->offset = random_between(seed, -300, 300);
    if (!random_below(seed, 4)) desc->remap = remap;
    desc->keyed = random_below(seed, 2);
    desc->key = desc->source.pixels[0];
    desc->shadow = !random_below(seed, 6);
}

static int random_scale(uint64_t *seed) {
    if (!random_below(seed, 10)) return INGLE_MIN_SCALE << random_below(seed, 17);
    return random_below(seed, 4) ? random_between(seed, INGLE_ONE / 5, 4 * INGLE_ONE) : 0;
}

static void choose_effects(uint64_t *seed, ingle_blit_desc *desc, ingle_transform *transform,
                           const ingle_blend_table *table) {
    *transform = (ingle_transform){0};
    transform->scale_x = random_scale(seed);
    transform->scale_y = random_scale(seed);
    transform->angle = random_below(seed, 2) ? random_between(seed, -INGLE_ONE, INGLE_ONE)
                                             : random_below(seed, 4) * INGLE_ONE / 4;
    transform->pivot_x = random_between(seed, -5, 40);
    transform->pivot_y = random_between(seed, -5, 40);
    if (random_below(seed, 4)) desc->transform = transform;
    if (!random_below(seed, 3)) desc->blend = table;
    if (!random_below(seed, 4))
        desc->mosaic = random_between(seed, 1, random_below(seed, 8) ? 9 : 256);
}

/// Blits between random views of two surfaces, or of one, and compares all of it with the model.
static void compare_with_model(uint64_t seed, bool overlapping, bool effects) {
    static ingle_blend_table table;
    random_bytes(&seed, &table, sizeof table);
    uint8_t remap[256];
    random_bytes(&seed, remap, sizeof remap);
    ingle_surface noise = random_surface(&seed, 150, 90), sheet = random_surface(&seed, 140, 140);
    for (int i = 0; i < 140 * 140; i++)
        sheet.pixels[i] &= 0x83;  // Few colours, so that keys occur.
    for (int round = 0; round < (effects ? 2500 : 4000); round++) {
        ingle_surface actual = copy_of(noise), expected = copy_of(noise);
        ingle_blit_desc desc = {.target = random_view(&seed, actual),
                                .source = random_view(&seed, overlapping ? actual : sheet)};
        choose_options(&seed, &desc, remap);
        ingle_transform transform;
        if (effects) choose_effects(&seed, &desc, &transform, &table);
        ingle_surface target = desc.target, source = copy_of(desc.source);
        target.pixels = expected.pixels + (target.pixels - actual.pixels);
        model_blit(&desc, target, source);
        assert_ok(ingle_blit(&desc));
        assert_surfaces_equal(actual, expected);
        ingle_surface_free(&actual);
        ingle_surface_free(&expected);
        ingle_surface_free(&source);
    }
    ingle_surface_free(&noise);
    ingle_surface_free(&sheet);
}

static void random_blits_match_a_model(void **state) {
    compare_with_model(1, false, false);
}

static void an_overlapping_source_is_as_if_copied_first(void **state) {
    compare_with_model(2, true, false);
}

static void transforms_tables_and_mosaic_match_the_model(void **state) {
    compare_with_model(4, false, true);
}

static void with_effects_too_an_overlapping_source_is_as_if_copied_first(void **state) {
    compare_with_model(5, true, true);
}

static void effects_span_the_widest_and_the_highest_target(void **state) {
    static ingle_blend_table table;
    uint64_t seed = 6;
    random_bytes(&seed, &table, sizeof table);
    ingle_surface sheet = random_surface(&seed, 90, 90);
    for (int round = 0; round < 48; round++) {
        bool wide = round % 2;
        ingle_surface actual =
            random_surface(&seed, wide ? INGLE_MAX_SIDE : 3, wide ? 3 : INGLE_MAX_SIDE);
        ingle_surface expected = copy_of(actual);
        ingle_transform transform = {.scale_x = round % 3 ? 170 * INGLE_ONE : INGLE_MIN_SCALE,
                                     .angle = round / 2 % 2 * 8000,
                                     .pivot_x = 45,
                                     .pivot_y = 45};
        ingle_blit_desc desc = {.target = actual,
                                .source = sheet,
                                .x = actual.width / 2 - 45,
                                .y = actual.height / 2 - 45,
                                .keyed = round / 4 % 2,
                                .mosaic = round / 16 * 2,
                                .blend = round / 8 % 2 ? &table : NULL,
                                .transform = &transform};
        model_blit(&desc, expected, sheet);
        assert_ok(ingle_blit(&desc));
        assert_surfaces_equal(actual, expected);
        ingle_surface_free(&actual);
        ingle_surface_free(&expected);
    }
    ingle_surface_free(&sheet);
}

static void a_scale_of_one_and_a_half_shows_what_is_under_each_centre(void **state) {
    // The centres lie at 1/3, 1, 5/3, 7/3, 3 and 11/3 of the source's pixels.
    uint8_t source[] = {1, 2, 3, 4}, screen[7] = {0};
    assert_ok(ingle_blit(&(ingle_blit_desc){.target = {screen, 7, 1},
                                            .source = {source, 4, 1},
                                            .transform = &(ingle_transform){INGLE_ONE * 3 / 2}}));
    assert_memory_equal(screen, ((uint8_t[]){1, 2, 2, 3, 4, 4, 0}), 7);
}

static void a_quarter_turn_goes_clockwise_about_the_pivot(void **state) {
    uint8_t source[] = {1, 2, 3, 4, 5, 6}, screen[9] = {0};
    assert_ok(ingle_blit(&(ingle_blit_desc){
        .target = {screen, 3, 3},
        .source = {source, 3, 2},
        .transform = &(ingle_transform){.angle = INGLE_ONE / 4, .pivot_x = 1, .pivot_y = 1}}));
    assert_memory_equal(screen, ((uint8_t[]){4, 1, 0, 5, 2, 0, 6, 3, 0}), 9);
}

static void a_square_of_mosaic_is_whole_even_past_the_source(void **state) {
    uint8_t source[] = {1, 2, 3, 4, 5}, screen[12] = {0};
    assert_ok(ingle_blit(&(ingle_blit_desc){
        .target = {screen, 6, 2}, .source = {source, 5, 1}, .x = -1, .mosaic = 2}));
    assert_memory_equal(screen, ((uint8_t[]){1, 3, 3, 5, 5, 0, 1, 3, 3, 5, 5, 0}), 12);
}

static void a_source_rectangle_is_clipped_at_the_corner(void **state) {
    uint8_t source[256], screen[100] = {0}, expected[100] = {0};
    for (int i = 0; i < 256; i++) source[i] = i;
    ingle_blit_desc desc = {
        .target = {screen, 10, 10}, .source = {source, 16, 16}, .x = -8, .rect = {4, 4, 8, 8}};
    assert_ok(ingle_blit(&desc));
    assert_memory_equal(screen, expected, sizeof screen);
    desc.x = -3;
    desc.y = -2;
    assert_ok(ingle_blit(&desc));
    for (int y = 0; y < 6; y++)
        for (int x = 0; x < 5; x++) expected[10 * y + x] = 103 + 16 * y + x;
    assert_memory_equal(screen, expected, sizeof screen);
}

static void the_diagonal_flip_comes_before_the_others(void **state) {
    // abc, def: with the diagonal and X it turns clockwise, so d comes to the top left.
    static const char *const flipped[8] = {"abcdef", "cbafed", "defabc", "fedcba",
                                           "adbecf", "daebfc", "cfbead", "fcebda"};
    for (int flip = 0; flip < 8; flip++) {
        uint8_t source[] = "abcdef", screen[7] = {0};
        int width = flip & INGLE_FLIP_DIAGONAL ? 2 : 3;
        assert_ok(ingle_blit(&(ingle_blit_desc){
            .target = {screen, width, 6 / width}, .source = {source, 3, 2}, .flip = flip}));
        assert_string_equal((char *)screen, flipped[flip]);
    }
}

static void the_key_comes_first_then_the_remap_then_the_offset(void **state) {
    uint8_t remap[256] = {[1] = 5, [2] = 255, [5] = 70, [9] = 40}, sprite[] = {1, 5, 2},
            screen[] = {9, 9, 9};
    ingle_blit_desc desc = {.target = {screen, 3, 1},
                            .source = {sprite, 3, 1},
                            .offset = 2,
                            .remap = remap,
                            .keyed = true,
                            .key = 5};
    assert_ok(ingle_blit(&desc));
    assert_memory_equal(screen, ((uint8_t[]){7, 9, 1}), 3);
    memset(screen, 9, 3);
    desc.shadow = true;
    assert_ok(ingle_blit(&desc));
    assert_memory_equal(screen, ((uint8_t[]){42, 9, 42}), 3);
}

static void extreme_coordinates_do_not_overflow(void **state) {
    static const int values[] = {INT_MIN, INT_MIN + 3, -INT_MAX + 6, -2,
                                 0,       3,           INT_MAX - 3,  INT_MAX};
    uint64_t seed = 3;
    ingle_surface sprite = random_surface(&seed, 5, 7);
    for (int round = 0; round < 20000; round++) {
        int picked[6];
        for (int i = 0; i < 6; i++)
            picked[i] = values[i < 4 ? random_below(&seed, 8) : random_between(&seed, 5, 7)];
        uint8_t actual[48] = {0}, expected[48] = {0};
        ingle_blit_desc desc = {.target = {actual, 8, 6},
                                .source = sprite,
                                .x = picked[0],
                                .y = picked[1],
                                .rect = {picked[2], picked[3], picked[4], picked[5]},
                                .flip = random_below(&seed, 8)};
        ingle_transform transform;
        if (round % 2) {
            choose_effects(&seed, &desc, &transform, NULL);
            if (round % 3) transform.pivot_x = values[random_below(&seed, 8)] / 8;
            if (round % 5) transform.pivot_y = values[random_below(&seed, 8)] / 8;
        }
        assert_ok(ingle_blit(&desc));
        model_blit(&desc, (ingle_surface){expected, 8, 6}, sprite);
        assert_memory_equal(actual, expected, sizeof actual);
    }
    ingle_surface_free(&sprite);
}

static void a_bad_descriptor_is_refused_and_draws_nothing(void **state) {
    uint8_t pixels[4] = {0}, ones[4] = {1, 1, 1, 1};
    ingle_surface screen = {pixels, 2, 2}, sprite = {ones, 2, 2};
    const ingle_blit_desc bad[] = {
        {.target = {NULL, 2, 2}, .source = sprite},
        {.target = screen, .source = {NULL, 2, 2}},
        {.target = screen, .source = {ones, 2, 2, 1}},
        {.target = screen, .source = {ones, -2, 2}},
        {.target = screen, .source = {ones, INGLE_MAX_SIDE + 1, 1}},
        {.target = screen, .source = sprite, .rect = {0, 0, 2, -1}},
        {.target = screen, .source = sprite, .flip = 8},
        {.target = screen, .source = sprite, .flip = -1},
        {.target = screen, .source = sprite, .mosaic = -1},
        {.target = screen, .source = sprite, .mosaic = 257},
        {.target = screen, .source = sprite, .rect = {0, 0, -2, 1}, .mosaic = 2},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_int_equal(ingle_blit(&bad[i]), INGLE_INVALID);
    assert_int_equal(ingle_blit(NULL), INGLE_INVALID);
    assert_ok(ingle_blit(&(ingle_blit_desc){.target = screen}));
    assert_ok(ingle_blit(&(ingle_blit_desc){.source = sprite}));
    assert_memory_equal(pixels, (uint8_t[4]){0}, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_blits_match_a_model),
        cmocka_unit_test(an_overlapping_source_is_as_if_copied_first),
        cmocka_unit_test(transforms_tables_and_mosaic_match_the_model),
        cmocka_unit_test(with_effects_too_an_overlapping_source_is_as_if_copied_first),
        cmocka_unit_test(effects_span_the_widest_and_the_highest_target),
        cmocka_unit_test(a_scale_of_one_and_a_half_shows_what_is_under_each_centre),
        cmocka_unit_test(a_quarter_turn_goes_clockwise_about_the_pivot),
        cmocka_unit_test(a_square_of_mosaic_is_whole_even_past_the_source),
        cmocka_unit_test(a_source_rectangle_is_clipped_at_the_corner),
        cmocka_unit_test(the_diagonal_flip_comes_before_the_others),
        cmocka_unit_test(the_key_comes_first_then_the_remap_then_the_offset),
        cmocka_unit_test(extreme_coordinates_do_not_overflow),
        cmocka_unit_test(a_bad_descriptor_is_refused_and_draws_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
