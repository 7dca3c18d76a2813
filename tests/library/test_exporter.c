// What stands in front of every kind of output: checks on frames, pacing, warnings and damage.

#include <errno.h>
#include <ingle/formats.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

#define TENTH (INGLE_SECOND / 10)

static const ingle_color red = {255, 0, 0, 255}, blue = {0, 0, 255, 255};
static const ingle_damage no_damage = {0};

// The export under test. Its frames are 2 by 2 unless a test says otherwise.
static ingle_sink *sink;
static ingle_buffer file;
static char warnings[1024];
static uint8_t pixels[4];
static ingle_picture picture;

static void note_warning(void *user, const char *message) {
    size_t length = strlen(warnings);
    snprintf(warnings + length, sizeof warnings - length, "%s\n", message);
}

static ingle_report report = {.warn = note_warning};

static int end_export(void **state) {
    ingle_sink_destroy(sink);
    sink = NULL;
    ingle_buffer_free(&file);
    return 0;
}

/// Makes the picture all of entry 0, which is red. Entry 1 is blue, and the rest are black.
static int reset_picture(void **state) {
    memset(pixels, 0, sizeof pixels);
    picture = (ingle_picture){{pixels, 2, 2, 2}, .color_count = 2};
    ingle_palette_clear(&picture.palette);
    picture.palette.colors[0] = red;
    picture.palette.colors[1] = blue;
    return 0;
}

static void begin(ingle_export_desc desc) {
    end_export(NULL);
    *warnings = 0;
    if (!desc.width) desc.width = desc.height = 2;
    if (!desc.stream && !desc.writer.write) desc.writer = ingle_buffer_writer(&file);
    desc.report = &report;
    assert_ok(ingle_export_open(&desc, &sink));
}

static ingle_status put_frame(ingle_frame frame, ingle_time time, ingle_time until,
                              const ingle_damage *damage) {
    frame.time = time;
    frame.until = until;
    frame.damage = damage;
    return ingle_sink_put(sink, &frame, &report);
}

static ingle_status put(ingle_time time, ingle_time until, const ingle_damage *damage) {
    return put_frame(ingle_picture_frame(&picture), time, until, damage);
}

static void finish(void) {
    assert_ok(ingle_sink_finish(sink, &report));
}

/// Exports the picture as one frame, and gives whether that warned in these `words`.
static bool warns(ingle_export_desc desc, const char *words) {
    begin(desc);
    assert_ok(put(0, TENTH, NULL));
    finish();
    return strstr(warnings, words);
}

/// Checks the first pixel of each raw frame of 2 by 2: 'r' is red and 'b' blue.
static void assert_raw_frames(const char *expected) {
    assert_int_equal(file.size, 16 * strlen(expected));
    for (size_t i = 0; expected[i]; i++)
        assert_memory_equal(file.bytes + 16 * i, expected[i] == 'r' ? &red : &blue, 4);
}

static void begin_paced(void) {
    begin((ingle_export_desc){.kind = "rgba", .stored = &picture, .fps = {10, 1}});
}

static void stored_frames_end_on_the_nearest_tick(void **state) {
    begin_paced();
    assert_ok(put(0, 16 * TENTH / 10, NULL));
    pixels[0] = 1;
    assert_ok(put(16 * TENTH / 10, 34 * TENTH / 10, NULL));
    finish();
    assert_raw_frames("rrb");
    assert_null(strstr(warnings, "durations"));
}

static void a_frame_between_ticks_is_dropped_but_its_changes_are_not(void **state) {
    begin_paced();
    assert_ok(put(0, 1, NULL));  // The first is written however short it is.
    pixels[0] = 1;
    assert_ok(put(1, 2, &(ingle_damage){&(ingle_rect){0, 0, 1, 1}, 1}));
    assert_ok(put(2, 2 * TENTH, &no_damage));
    finish();
    assert_raw_frames("rb");
    assert_non_null(strstr(warnings, "durations"));
}

static void a_frame_needs_the_exports_size_and_times_in_order(void **state) {
    begin_paced();
    assert_int_equal(put(-1, TENTH, NULL), INGLE_INVALID);
    assert_int_equal(put(TENTH, TENTH - 1, NULL), INGLE_INVALID);
    picture.surface.height = 1;
    assert_int_equal(put(0, TENTH, NULL), INGLE_INVALID);
    picture.surface.height = 2;
    assert_ok(put(0, 0, NULL));
}

static void the_first_frame_is_written_whole_whatever_its_damage(void **state) {
    pixels[3] = 1;
    begin((ingle_export_desc){.kind = "gif"});
    assert_ok(put(0, TENTH, &no_damage));
    finish();
    ingle_picture back;
    assert_ok(ingle_load(&(ingle_open_desc){.data = file.bytes, .size = file.size}, &back));
    assert_memory_equal(&back.palette.colors[back.surface.pixels[3]], &blue, 4);
    ingle_picture_free(&back);
}

static int refuse_bytes(void *user, const void *bytes, size_t size) {
    return ENOSPC;
}

static void an_endless_frame_cannot_be_repeated_at_a_rate(void **state) {
    // A writer that fails keeps this short if the frame is wrongly taken.
    begin((ingle_export_desc){
        .kind = "rgba", .stored = &picture, .fps = {10, 1}, .writer = {refuse_bytes}});
    assert_int_equal(put(0, INGLE_FOREVER, NULL), INGLE_INVALID);
}

static void after_a_failed_write_no_frame_is_taken(void **state) {
    begin((ingle_export_desc){.kind = "rgba", .writer = {refuse_bytes}});
    assert_int_equal(put(0, TENTH, NULL), INGLE_IO);
    assert_int_equal(put(TENTH, 2 * TENTH, NULL), INGLE_INVALID);
}

static void a_stream_gets_its_frames_and_warnings_before_it_is_finished(void **state) {
    char *bytes = NULL;
    size_t flushed = 0;
    FILE *stream = open_memstream(&bytes, &flushed);
    begin((ingle_export_desc){.kind = "y4m", .stream = stream});
    picture.palette.colors[0].a = 0;
    assert_ok(put(0, TENTH, NULL));
    assert_true(flushed > 0);
    assert_non_null(strstr(warnings, "no transparency"));
    end_export(NULL);
    fclose(stream);
    free(bytes);
}

static void what_is_not_lost_is_not_warned_of(void **state) {
    assert_false(warns((ingle_export_desc){.kind = "sheet", .stored = &picture}, "durations"));
    // A still picture plays once as it is, but a player loops an FLC.
    assert_false(warns((ingle_export_desc){.kind = "bmp", .plays = 1}, "plays"));
    assert_true(warns((ingle_export_desc){.kind = "flc", .plays = 1}, "plays"));
    picture.aspect = (ingle_rate){1, 2};
    assert_false(
        warns((ingle_export_desc){.kind = "pcx", .stored = &picture, .aspect = {1, 2}}, "aspect"));
    picture.palette.colors[0].a = 0;
    assert_false(warns((ingle_export_desc){.kind = "bmp", .canvas_width = 4, .canvas_height = 4},
                       "transparency"));
}

static void a_timeline_is_lost_with_the_frames_one_palette(void **state) {
    picture.timeline = (ingle_timeline){&(ingle_palette_key){0}, 1};
    begin((ingle_export_desc){.kind = "png", .stored = &picture});
    picture.colors = (ingle_color[4]){red, red, red, blue};
    assert_ok(put(0, TENTH, NULL));
    finish();
    assert_non_null(strstr(warnings, "only for a picture of one palette"));
}

static void partial_alpha_is_noticed_in_the_changed_row_of_a_later_frame(void **state) {
    for (int alpha = 0; alpha < 256; alpha++) {
        picture.colors = (ingle_color[4]){red, red, red, red};
        begin((ingle_export_desc){.kind = "gif"});
        assert_ok(put(0, TENTH, NULL));
        picture.colors[3].a = (uint8_t)alpha;
        assert_ok(put(TENTH, 2 * TENTH, &(ingle_damage){&(ingle_rect){1, 1, 1, 1}, 1}));
        finish();
        assert_int_equal(strstr(warnings, "partial transparency") != NULL, alpha % 255 != 0);
    }
}

/// The count of colours in the header of the picture as a BMP.
static int colors_in_bmp(const ingle_picture *stored) {
    warns((ingle_export_desc){.kind = "bmp", .stored = stored}, "");
    return file.bytes[46] | file.bytes[47] << 8;
}

static void only_unused_black_is_cut_from_the_end_of_a_palette(void **state) {
    picture.color_count = 5;
    assert_int_equal(colors_in_bmp(NULL), 2);
    assert_int_equal(colors_in_bmp(&picture), 5);
    pixels[3] = 9;
    assert_int_equal(colors_in_bmp(&picture), 10);
    // A palette's file has a line of 7 bytes for each entry, up to the last that a pixel uses.
    warns((ingle_export_desc){.kind = "hex"}, "");
    assert_int_equal(file.size, 10 * 7);
}

static void one_frame_gives_the_same_file_and_may_be_freed_once_it_is_put(void **state) {
    for (int turn = 0; turn < 4; turn++) {
        reset_picture(NULL);
        pixels[1] = 1;
        ingle_color colors[4] = {red, blue, red, red};
        picture.colors = turn & 1 ? colors : NULL;
        ingle_export_desc desc = {.kind = "gif", .stored = turn & 2 ? &picture : NULL};
        warns(desc, "");
        ingle_buffer expected = file;
        file = (ingle_buffer){0};
        desc.one_frame = true;
        begin(desc);
        assert_ok(put(0, TENTH, NULL));
        pixels[0] = 1;
        colors[0] = blue;
        assert_ok(put(TENTH, 2 * TENTH, NULL));
        finish();
        assert_int_equal(file.size, expected.size);
        assert_memory_equal(file.bytes, expected.bytes, file.size);
        ingle_buffer_free(&expected);
    }
}

static void raw_frames_catch_up_after_one_that_came_expanded(void **state) {
    ingle_band band = {1, picture.palette};
    for (int bands = 0; bands < 2; bands++) {
        picture.bands = (ingle_bands){&band, bands};
        pixels[0] = 0;
        begin((ingle_export_desc){.kind = "rgba"});
        assert_ok(put(0, 1, NULL));
        pixels[0] = 1;
        ingle_frame expanded = ingle_picture_frame(&picture);
        expanded.expanded = (ingle_color[4]){blue, red, red, red};
        assert_ok(put_frame(expanded, 1, 2, NULL));
        assert_ok(put(2, 3, &no_damage));
        assert_raw_frames("rbb");
    }
}

static void an_unchanged_raw_frame_expands_no_pixels(void **state) {
    begin((ingle_export_desc){.kind = "rgba"});
    assert_ok(put(0, 1, NULL));
    assert_ok(put(1, 2, &no_damage));
    assert_int_equal(sink->work.pixels_expanded, 4);
}

static void raw_frames_follow_any_number_of_rectangles_at_any_height(void **state) {
    enum { WIDTH = 8192, RECTS = 600 };
    static ingle_rect rects[RECTS];
    // At this width, 64 rows are exactly one band, and 65 begin another.
    for (int height = 64; height <= 65; height++) {
        assert_ok(ingle_surface_alloc(WIDTH, height, &picture.surface, NULL));
        begin((ingle_export_desc){.kind = "rgba", .width = WIDTH, .height = height});
        assert_ok(put(0, 1, NULL));
        // The last hundred lie far apart, so that none is redrawn for being near another.
        for (int i = 0; i < RECTS; i++) {
            rects[i] = (ingle_rect){i < 500 ? i : 80 * (i - 499), height - 1, 1, 1};
            ingle_surface_row(picture.surface, height - 1)[rects[i].x] = 1;
        }
        assert_ok(put(1, 2, &(ingle_damage){rects, RECTS}));
        assert_int_equal(file.size, 2 * 4 * WIDTH * height);
        const ingle_color *last_row = (ingle_color *)(file.bytes + file.size) - WIDTH;
        for (int i = 0; i < RECTS; i++) assert_memory_equal(&last_row[rects[i].x], &blue, 4);
        ingle_surface_free(&picture.surface);
    }
}

#define export_test(name) cmocka_unit_test_setup_teardown(name, reset_picture, end_export)

int main(void) {
    const struct CMUnitTest tests[] = {
        export_test(stored_frames_end_on_the_nearest_tick),
        export_test(a_frame_between_ticks_is_dropped_but_its_changes_are_not),
        export_test(a_frame_needs_the_exports_size_and_times_in_order),
        export_test(the_first_frame_is_written_whole_whatever_its_damage),
        export_test(an_endless_frame_cannot_be_repeated_at_a_rate),
        export_test(after_a_failed_write_no_frame_is_taken),
        export_test(a_stream_gets_its_frames_and_warnings_before_it_is_finished),
        export_test(what_is_not_lost_is_not_warned_of),
        export_test(a_timeline_is_lost_with_the_frames_one_palette),
        export_test(partial_alpha_is_noticed_in_the_changed_row_of_a_later_frame),
        export_test(only_unused_black_is_cut_from_the_end_of_a_palette),
        export_test(one_frame_gives_the_same_file_and_may_be_freed_once_it_is_put),
        export_test(raw_frames_catch_up_after_one_that_came_expanded),
        export_test(an_unchanged_raw_frame_expands_no_pixels),
        export_test(raw_frames_follow_any_number_of_rectangles_at_any_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
