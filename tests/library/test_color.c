#include "check.h"

static const ingle_color black = {0, 0, 0, 255}, white = {255, 255, 255, 255};

static void ramp_passes_through_its_stops_and_touches_nothing_else(void **state) {
    ingle_palette palette = {0};
    const ingle_stop stops[] = {{10, black}, {14, {200, 100, 2, 255}}, {15, white}};
    assert_ok(ingle_palette_ramp(&palette, stops, 3));
    static const uint32_t expected[] = {0,          0x000000ff, 0x321901ff, 0x643201ff,
                                        0x964b02ff, 0xc86402ff, 0xffffffff, 0};
    for (int i = 0; i < 8; i++) assert_int_equal(color_bits(palette.colors[9 + i]), expected[i]);
}

static void ramp_refuses_stops_out_of_order(void **state) {
    ingle_palette palette;
    assert_int_equal(ingle_palette_ramp(&palette, (ingle_stop[]){{5, black}, {5, white}}, 2),
                     INGLE_INVALID);
    assert_int_equal(ingle_palette_ramp(&palette, (ingle_stop[]){{0, black}, {256, white}}, 2),
                     INGLE_INVALID);
}

static void fade_of_equal_entries_keeps_them_equal_and_both_ends_exact(void **state) {
    uint8_t indices[256];
    ingle_palette base, faded;
    for (int i = 0; i < 256; i++) {
        indices[i] = i;
        base.colors[i] = white;
    }
    for (int step = -64; step <= 64; step++) {
        int amount = INGLE_FULL - (step < 0 ? -step : step) * INGLE_FULL / 64;
        ingle_color pixels[256];
        ingle_palette_fade(&base, (ingle_span){0}, black, amount, &faded);
        assert_ok(ingle_expand(&(ingle_expand_desc){
            .source = {indices, 256, 1}, .palette = &faded, .pixels = pixels}));
        for (int x = 1; x < 256; x++)
            assert_int_equal(color_bits(pixels[x]), color_bits(pixels[0]));
        if (amount == 0) assert_int_equal(color_bits(pixels[0]), 0xffffffff);
        if (amount == INGLE_FULL / 2) assert_int_equal(color_bits(pixels[0]), 0x808080ff);
        if (amount == INGLE_FULL) assert_int_equal(color_bits(pixels[0]), 0x000000ff);
    }
}

static void fade_and_mix_stay_inside_their_span(void **state) {
    uint64_t seed = 2;
    ingle_palette from = random_palette(&seed), to = random_palette(&seed), faded, mixed;
    ingle_palette_fade(&from, (ingle_span){16, 8}, white, INGLE_FULL, &faded);
    ingle_palette_mix(&from, &to, (ingle_span){250, 0}, INGLE_FULL, &mixed);
    for (int i = 0; i < 256; i++) {
        assert_int_equal(color_bits(faded.colors[i]),
                         color_bits(i >= 16 && i < 24 ? white : from.colors[i]));
        assert_int_equal(color_bits(mixed.colors[i]),
                         color_bits(i >= 250 ? to.colors[i] : from.colors[i]));
    }
}

static void fade_to_black_leaves_a_key_clear(void **state) {
    ingle_palette palette = {{{255, 0, 255, 0}}};
    ingle_palette_fade(&palette, (ingle_span){0}, black, INGLE_FULL / 2, &palette);
    assert_int_equal(palette.colors[0].a, 0);
}

static void mixing_with_clear_adds_no_dark_fringe(void **state) {
    assert_int_equal(color_bits(ingle_color_mix(white, (ingle_color){0}, INGLE_FULL / 4)),
                     0xffffffbf);
}

static void short_palette_stretches_in_equal_bands(void **state) {
    uint64_t seed = 3;
    ingle_palette before = random_palette(&seed), after = before;
    ingle_palette_stretch(&after, 16);
    for (int i = 0; i < 256; i++)
        assert_int_equal(color_bits(after.colors[i]), color_bits(before.colors[i / 16]));
}

static void vga_triples_widen_to_full_range(void **state) {
    ingle_palette palette = {0};
    ingle_palette_set_vga(&palette, (ingle_span){7, 1}, (uint8_t[]){63, 42, 21});
    assert_int_equal(color_bits(palette.colors[7]), 0xffaa55ff);
    assert_int_equal(color_bits(palette.colors[8]), 0);
}

static void update_names_exactly_the_entries_that_changed(void **state) {
    uint64_t seed = 4;
    ingle_palette shown = random_palette(&seed), next = shown;
    next.colors[3].a = 0;
    next.colors[200].g ^= 1;
    ingle_index_set changed = ingle_palette_update(&shown, &next);
    for (int i = 0; i < 256; i++)
        assert_int_equal(ingle_index_set_has(&changed, i), i == 3 || i == 200);
    assert_memory_equal(&shown, &next, sizeof next);
}

static void nearest_prefers_the_lowest_of_equals_and_keeps_clear_apart(void **state) {
    ingle_palette palette = {{{255, 0, 255, 0}, black, {250, 0, 250, 255}, {250, 0, 250, 255}}};
    assert_int_equal(ingle_palette_nearest(&palette, 4, (ingle_color){255, 0, 255, 255}), 2);
    assert_int_equal(ingle_palette_nearest(&palette, 4, (ingle_color){0}), 0);
}

static void timeline_blends_its_keys_and_wraps_at_midnight(void **state) {
    const ingle_time hour = INGLE_DAY / 24;
    const ingle_palette_key keys[] = {{6 * hour, {{{0, 0, 0, 255}}}},
                                      {10 * hour, {{{200, 0, 0, 255}}}}};
    static const int expected[][2] = {{6, 0}, {7, 50}, {10, 200}, {20, 100}, {1, 50}, {31, 50}};
    for (int i = 0; i < 6; i++) {
        ingle_palette out;
        ingle_timeline_apply((ingle_timeline){keys, 2}, expected[i][0] * hour, &out);
        assert_int_equal(out.colors[0].r, expected[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ramp_passes_through_its_stops_and_touches_nothing_else),
        cmocka_unit_test(ramp_refuses_stops_out_of_order),
        cmocka_unit_test(fade_of_equal_entries_keeps_them_equal_and_both_ends_exact),
        cmocka_unit_test(fade_and_mix_stay_inside_their_span),
        cmocka_unit_test(fade_to_black_leaves_a_key_clear),
        cmocka_unit_test(mixing_with_clear_adds_no_dark_fringe),
        cmocka_unit_test(short_palette_stretches_in_equal_bands),
        cmocka_unit_test(vga_triples_widen_to_full_range),
        cmocka_unit_test(update_names_exactly_the_entries_that_changed),
        cmocka_unit_test(nearest_prefers_the_lowest_of_equals_and_keeps_clear_apart),
        cmocka_unit_test(timeline_blends_its_keys_and_wraps_at_midnight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
