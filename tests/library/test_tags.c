#include <ingle/formats.h>

#include <stdlib.h>
#include <unistd.h>

#include "faults.h"
#include "file_builders.h"

static built_file file;

/// Four frames of one pixel, whose index is the frame's number. "walk" is 1 to 3, from its end.
static int build_sprite(void **state) {
    build_flic(&file, (flic_spec){ASEPRITE, 1, 1, 8, .speed = 80});
    for (int i = 0; i < 4; i++) {
        build_flic_frame(&file, 10 * (i + 1));
        if (!i) {
            build_flic_chunk(&file, 0x0004, "211x", 1, 0, 4, "000000 ff0000 00ff00 0000ff");
            build_ase_layer(&file, (layer_spec){0});
            build_flic_chunk(&file, 0x2018, "2z2212z2s", 1, 8, 1, 3, 3, 2, 10, 4, "walk");
        }
        build_ase_cel(&file, (cel_spec){.width = 1, .height = 1},
                      (char[]){'0', (char)('0' + i), 0});
    }
    return 0;
}

static ingle_status open_walk(const uint8_t *data, size_t size, bool as_stored, ingle_reel **reel,
                              ingle_report *report) {
    ingle_status status =
        ingle_open(&(ingle_open_desc){.data = data, .size = size, .report = report}, reel);
    return status ? status
                  : ingle_reel_tag(&(ingle_tag_desc){*reel, "walk", as_stored, report}, reel);
}

static void a_tag_is_sought_in_any_order(void **state) {
    static const int order[] = {3, 2, 1, 2, 3};
    ingle_reel *reel;
    assert_ok(open_walk(file.data, file.size, false, &reel, NULL));
    assert_int_equal(reel->frame_count, 5);
    assert_int_equal(reel->length, 160 * INGLE_MILLISECOND);
    for (int i = 0; i < 25; i += 3) {
        assert_ok(ingle_reel_seek(reel, i % 5, NULL));
        assert_int_equal(reel->picture.surface.pixels[0], order[i % 5]);
        assert_int_equal(reel->duration, INGLE_MILLISECOND * 10 * (order[i % 5] + 1));
        assert_int_equal(reel->duration, ingle_reel_duration(reel, i % 5));
    }
    assert_int_equal(ingle_reel_tag(&(ingle_tag_desc){reel, "run"}, &reel), INGLE_INVALID);
    assert_null(reel);
}

static ingle_status read_walk(const uint8_t *data, size_t size, ingle_report *report) {
    ingle_reel *reel;
    ingle_status status = open_walk(data, size, false, &reel, report);
    ingle_reel_destroy(reel);
    return status;
}

static ingle_status write_sheet(void *json, ingle_report *report) {
    static const ingle_palette red = {{{255, 0, 0, 255}}}, grey = {{{99, 99, 99, 255}}};
    ingle_reel *reel;
    ingle_sink *sink = NULL;
    ingle_buffer sheet = {0};
    ingle_status status = open_walk(file.data, file.size, true, &reel, report);
    if (!status)
        status = ingle_reel_edit(&(ingle_edit_desc){.reel = reel,
                                                    .colors = 2,
                                                    .bayer = 2,
                                                    .swap_from = &red,
                                                    .swap_to = &grey,
                                                    .swap_count = 1,
                                                    .report = report},
                                 &reel);
    if (!status)
        status = ingle_export_open(&(ingle_export_desc){.path = "a.png",
                                                        .writer = ingle_buffer_writer(&sheet),
                                                        .width = 1,
                                                        .height = 1,
                                                        .columns = 2,
                                                        .sheet_json = json,
                                                        .tags = reel->tags,
                                                        .report = report},
                                   &sink);
    if (!status)
        status = ingle_record_reel(&(ingle_record_reel_desc){reel, sink, .report = report});
    ingle_sink_destroy(sink);
    ingle_reel_destroy(reel);
    ingle_buffer_free(&sheet);
    assert_int_equal(unlink(json), status ? -1 : 0);
    return status;
}

static void faults_are_reported_and_leave_no_file(void **state) {
    char json[] = "/tmp/ingle-layout-XXXXXX";
    close(mkstemp(json));
    unlink(json);
    fail_each_allocation("a tag's sheet", write_sheet, json);
    cut_at_every_length("tags", read_walk, file.data, file.size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tag_is_sought_in_any_order),
        cmocka_unit_test(faults_are_reported_and_leave_no_file),
    };
    return cmocka_run_group_tests(tests, build_sprite, NULL);
}
