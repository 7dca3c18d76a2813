// Videos and numbered frames as reels, when memory runs out.

#include <ingle/formats.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "faults.h"

/// Frees `reel` after seeking its second frame, and then its first.
static ingle_status wind(ingle_status status, ingle_reel *reel, ingle_report *report) {
    if (!status) assert_int_equal(reel->frame_count, 2);
    if (!status) status = ingle_reel_seek(reel, 1, report);
    if (!status) status = ingle_reel_seek(reel, 0, report);
    ingle_reel_destroy(reel);
    return status;
}

static ingle_status read_numbered(void *pattern, ingle_report *report) {
    ingle_reel *reel;
    ingle_status status = ingle_open_numbered(&(ingle_open_desc){.path = pattern, .report = report},
                                              (ingle_rate){10, 1}, &reel);
    if (!status) assert_int_equal(reel->length, INGLE_SECOND / 5);
    return wind(status, reel, report);
}

static void numbered_frames_survive_each_failed_allocation(void **state) {
    char folder[] = "/tmp/ingle-frames-XXXXXX", pattern[64], paths[2][64];
    assert_non_null(mkdtemp(folder));
    snprintf(pattern, sizeof pattern, "%s/%%02d.png", folder);
    ingle_picture picture;
    assert_ok(ingle_picture_alloc(2, 2, &picture, NULL));
    for (int i = 0; i < 2; i++) {
        assert_true(ingle_numbered_path(pattern, 7 + i, paths[i], sizeof paths[i]));
        assert_ok(ingle_save(paths[i], &picture, NULL));
    }
    ingle_picture_free(&picture);
    fail_each_allocation("numbered frames", read_numbered, pattern);
    for (int i = 0; i < 2; i++) unlink(paths[i]);
    rmdir(folder);
}

static void text_and_palettes_are_no_video(void **state) {
    static const char *const others[] = {"#EXTM3U\na.ts\n", "ffconcat version 1.0\nfile a.mp4\n",
                                         "GIMP Palette\n", "The wide river", "\xff\xd8\xff\xe0"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        assert_null(ingle_recognize_video(others[i], strlen(others[i])));
    assert_string_equal(ingle_recognize_video("YUV4MPEG2 W2", 12), "y4m");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbered_frames_survive_each_failed_allocation),
        cmocka_unit_test(text_and_palettes_are_no_video),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
