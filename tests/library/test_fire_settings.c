#include "check.h"

static void setters_take_literal_values_and_match_the_descriptor(void **state) {
    // The decay that is set, and the descriptor's way to ask for the same.
    static const int decays[][2] = {{0, INGLE_NONE}, {-5, INGLE_NONE}, {7, 7}, {900, 255}};
    for (int i = 0; i < 4; i++) {
        ingle_fire *set, *described;
        ingle_fire_desc desc = {.preset = INGLE_FIRE_MAC, .width = 30, .height = 20};
        assert_ok(ingle_fire_create(&desc, &set));
        ingle_fire_set_decay(set, decays[i][0]);
        ingle_fire_set_wind(set, -2);
        desc.decay = decays[i][1];
        desc.wind = -2;
        assert_ok(ingle_fire_create(&desc, &described));
        assert_ok(ingle_fire_seek(set, 30, NULL));
        assert_ok(ingle_fire_seek(described, 30, NULL));
        assert_surfaces_equal(ingle_fire_surface(set), ingle_fire_surface(described));
        ingle_fire_destroy(set);
        ingle_fire_destroy(described);
    }
}

static void mac_palette_runs_from_black_to_red_in_256_steps(void **state) {
    ingle_fire *fire;
    assert_ok(ingle_fire_create(&(ingle_fire_desc){.preset = INGLE_FIRE_MAC}, &fire));
    for (uint32_t heat = 0; heat < 256; heat++)
        assert_int_equal(color_bits(ingle_fire_palette(fire)->colors[heat]), heat << 24 | 255);
    ingle_fire_destroy(fire);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(setters_take_literal_values_and_match_the_descriptor),
        cmocka_unit_test(mac_palette_runs_from_black_to_red_in_256_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
