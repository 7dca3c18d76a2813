#include <ingle/formats.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "faults.h"
#include "formats/slurp.h"

static const struct {
    const char *path, *format;
    bool keeps_alpha, keeps_count;
} kinds[] = {{"p.gpl", "gpl", true, true},    {"p.pal", "jasc", true, true},
             {"p.riff", "riff", false, true}, {"p.act", "act", false, true},
             {"p.hex", "hex", false, true},   {"p.txt", "paint.net", true, true},
             {"p.raw", "raw", false, false}};

enum { KINDS = sizeof kinds / sizeof *kinds };

static void every_kind_round_trips_what_it_can_hold(void **state) {
    uint64_t seed = 7;
    for (int trial = 0; trial < 30 * KINDS; trial++) {
        int kind = trial % KINDS, count = random_between(&seed, 4, 256);
        ingle_palette palette = random_palette(&seed);
        if (kinds[kind].keeps_alpha) palette.colors[1].a = random_below(&seed, 256);
        if (!strcmp(kinds[kind].format, "act")) palette.colors[2].a = 0;
        ingle_palette_file file;
        assert_ok(ingle_palette_save(kinds[kind].path, &palette, count, NULL));
        assert_ok(ingle_palette_load(&(ingle_open_desc){.path = kinds[kind].path}, &file));
        assert_string_equal(file.format, kinds[kind].format);
        assert_int_equal(file.count, kinds[kind].keeps_count ? count : 256);
        assert_memory_equal(&file.palette, &palette, (size_t)count * 4);
        for (int i = count; i < 256; i++) assert_int_equal(color_bits(file.palette.colors[i]), 255);
        unlink(kinds[kind].path);
    }
}

static ingle_status read_palette(const uint8_t *data, size_t size, ingle_report *report) {
    ingle_palette_file file;
    return ingle_palette_load(&(ingle_open_desc){.data = data, .size = size, .report = report},
                              &file);
}

static void every_kind_survives_every_cut(void **state) {
    uint64_t seed = 8;
    ingle_palette palette = random_palette(&seed);
    for (int kind = 0; kind < KINDS; kind++) {
        uint8_t *data;
        size_t size;
        assert_ok(ingle_palette_save(kinds[kind].path, &palette, 5, NULL));
        assert_ok(ingle_slurp(kinds[kind].path, 4096, &data, &size, NULL));
        assert_true(cut_at_every_length(kinds[kind].format, read_palette, data, size) > size / 4);
        free(data);
        unlink(kinds[kind].path);
    }
}

static ingle_status save_and_load(void *context, ingle_report *report) {
    ingle_palette_file file = {0};
    ingle_status status = ingle_palette_save("p.gpl", &file.palette, 3, report);
    if (!status)
        status = ingle_palette_load(&(ingle_open_desc){.path = "p.gpl", .report = report}, &file);
    unlink("p.gpl");
    return status;
}

static ingle_status write_page(void *context, ingle_report *report) {
    ingle_sink *sink;
    ingle_status status =
        ingle_page_open(&(ingle_page_desc){.path = "p.html", .report = report}, &sink);
    ingle_frame frame = {.surface = {(uint8_t[4]){0}, 2, 2}, .palette = &(ingle_palette){0}};
    if (!status) status = ingle_sink_put(sink, &frame, report);
    if (!status) status = ingle_sink_finish(sink, report);
    ingle_sink_destroy(sink);
    assert_int_equal(unlink("p.html") == 0, status == INGLE_OK);
    return status;
}

static void palettes_and_pages_survive_each_failed_allocation(void **state) {
    fail_each_allocation("a palette file", save_and_load, NULL);
    fail_each_allocation("a web page", write_page, NULL);
}

static void one_of_several_raw_palettes_is_chosen_from_data(void **state) {
    uint8_t tables[2][768] = {{200}, {1, 2, 3}};
    ingle_palette_file file;
    assert_ok(ingle_palette_load(&(ingle_open_desc){":1", tables, sizeof tables}, &file));
    assert_int_equal(file.held, 2);
    // The first table shows that neither has six bits a channel.
    assert_int_equal(color_bits(file.palette.colors[0]), 0x010203ff);
    assert_int_equal(ingle_palette_load(&(ingle_open_desc){":2", tables, sizeof tables}, &file),
                     INGLE_INVALID);
}

static void clear_entry_of_an_act_counts_only_within_its_colors(void **state) {
    for (int clear = 2; clear <= 3; clear++) {
        // After the 256 triples come the count and the clear entry, of 16 bits each.
        uint8_t table[772] = {[769] = 3, [771] = clear};
        ingle_palette_file file;
        assert_ok(ingle_palette_load(&(ingle_open_desc){"p.act", table, sizeof table}, &file));
        assert_int_equal(file.count, 3);
        assert_int_equal(file.palette.colors[clear].a, clear < 3 ? 0 : 255);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_round_trips_what_it_can_hold),
        cmocka_unit_test(one_of_several_raw_palettes_is_chosen_from_data),
        cmocka_unit_test(clear_entry_of_an_act_counts_only_within_its_colors),
        cmocka_unit_test(every_kind_survives_every_cut),
        cmocka_unit_test(palettes_and_pages_survive_each_failed_allocation),
    };
    char folder[] = "palettes-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder)) return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    // A temporary file left behind would stop this.
    return failures || chdir("..") || rmdir(folder);
}
