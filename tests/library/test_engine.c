// An engine's files, made in memory.

#include <ingle/formats.h>

#include "faults.h"

static ingle_status export_cycling(void *context, ingle_report *report) {
    ingle_range ranges[] = {{0, 3, {4, 1}}, {4, 9, {6, 1}}};
    ingle_engine_desc desc = {
        .engine = INGLE_ENGINE_GODOT, .player.ranges = {ranges, 2}, .report = report};
    ingle_picture picture;
    ingle_engine_files files = {0};
    ingle_status status = ingle_picture_alloc(5, 3, &picture, report);
    if (!status) status = ingle_reel_from(&picture, &desc.player.reel, report);
    if (!status) status = ingle_engine_export(&desc, &files);
    assert_int_equal(files.count, status ? 0 : 9);
    assert_int_equal(files.rows, status ? 0 : 12);
    ingle_engine_files_free(&files);
    return status;
}

static void files_are_all_made_or_none(void **state) {
    fail_each_allocation("engine", export_cycling, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(files_are_all_made_or_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
