#include "check.h"

static void usual_frame_rates_divide_a_second(void **state) {
    static const int rates[] = {24, 25, 30, 48, 50, 60, 70, 90, 100, 120, 144, 240};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++)
        assert_int_equal(ingle_rate_time((ingle_rate){rates[i], 1}, 1) * rates[i], INGLE_SECOND);
    assert_int_equal(ingle_rate_time((ingle_rate){30000, 1001}, 30000), 1001 * INGLE_SECOND);
}

static void a_count_is_first_reached_at_its_time(void **state) {
    uint64_t seed = 1;
    for (int i = 0; i < 10000; i++) {
        ingle_rate rate = {random_between(&seed, 1, 1000000), random_between(&seed, 1, 5000)};
        int count = random_between(&seed, 1, 1000000);
        ingle_time time = ingle_rate_time(rate, count);
        assert_int_equal(ingle_rate_count(rate, time), count);
        assert_int_equal(ingle_rate_count(rate, time - 1), count - 1);
    }
}

static void muldiv_keeps_128_bits_and_rounds_down(void **state) {
    int64_t rest;
    // 10^18 * 10^18 = (10^18 + 1)(10^18 - 1) + 1
    int64_t big = INT64_C(1000000000000000000);
    assert_int_equal(ingle_muldiv(big, big, big + 1, &rest), big - 1);
    assert_int_equal(rest, 1);
    assert_int_equal(ingle_muldiv(-7, 1, 2, &rest), -4);
    assert_int_equal(rest, 1);
    assert_int_equal(ingle_muldiv(big, big, 3, NULL), INT64_MAX);
}

static void rates_come_in_lowest_terms(void **state) {
    ingle_rate rate = ingle_rate_of(4096 * 60, -16384);
    assert_int_equal(rate.num, -15);
    assert_int_equal(rate.den, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_frame_rates_divide_a_second),
        cmocka_unit_test(a_count_is_first_reached_at_its_time),
        cmocka_unit_test(muldiv_keeps_128_bits_and_rounds_down),
        cmocka_unit_test(rates_come_in_lowest_terms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
