// Refusals, limits, true colour and frames of many colours. test_specimens.c has the formats'
// rules.

#include <ingle/formats.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "check.h"
#include "specimens.h"

static built_file file;

static void assert_bytes_refused(const void *data, size_t size, ingle_status expected,
                                 const char *words) {
    ingle_report report = {0};
    ingle_picture picture;
    ingle_status status =
        ingle_load(&(ingle_open_desc){"it", data, size, .report = &report}, &picture);
    if (status != expected || strncmp(report.message, "it: ", 4) != 0 ||
        !strstr(report.message, words))
        fail_msg("expected '%s', not %s: '%s'", words, ingle_status_text(status), report.message);
    assert_null(picture.surface.pixels);
}

static void assert_refused(ingle_status expected, const char *words) {
    assert_bytes_refused(file.data, file.size, expected, words);
}

static void assert_scene_refused(const char *text, ingle_status expected, const char *words) {
    assert_bytes_refused(text, strlen(text), expected, words);
}

static void begin_sprite(int side, int bits) {
    build_flic(&file, (flic_spec){ASEPRITE, side, side, bits});
    build_flic_frame(&file, 0);
}

static void assert_each_format_refuses(int width, ingle_status status, const char *words) {
    build_iff(&file, (iff_spec){.width = width, .height = 1, .planes = 1});
    assert_refused(status, words);
    build_bmp(&file, (bmp_spec){width, 1, .bits = 8}, "");
    assert_refused(status, words);
    build_pcx(&file, (pcx_spec){5, width, 1, 8, .planes = 1}, "");
    assert_refused(status, words);
    build_gif(&file, width, 1, KRGB);
    build_gif_frame(&file, (frame_spec){0}, "");
    build(&file, "s", ";");
    assert_refused(status, words);
    for (int i = 0; i < 2; i++) {
        build_flic(&file, (flic_spec){i ? FLC : ASEPRITE, width, 1, .bits = 8});
        assert_refused(status, words);
    }
}

static void a_size_of_nothing_or_too_much_is_the_files_fault(void **state) {
    assert_each_format_refuses(0, INGLE_CORRUPT, "0x1 has no pixels");
    assert_each_format_refuses(16385, INGLE_TOO_LARGE, "16385x1 is over the limit");
    build_png(&file, 2000000000, 1, 8, 0);
    build_png_pixels(&file, "00");
    assert_refused(INGLE_TOO_LARGE, "2000000000x1 is over the limit");
    begin_sprite(16384, 32);
    assert_refused(INGLE_TOO_LARGE, "1 GiB");
}

static void a_few_bytes_cannot_be_a_huge_picture(void **state) {
    build_iff(&file, (iff_spec){.width = 14000, .height = 14000, .planes = 24, .compression = 1});
    build_iff_chunk(&file, "BODY", "8100");
    assert_refused(INGLE_TRUNCATED, "its pixels");
    build_png(&file, 14000, 14000, 8, 6);
    build_png_pixels(&file, "00");
    assert_refused(INGLE_TRUNCATED, "its pixels");
    build_bmp(&file, (bmp_spec){14000, 14000, .bits = 32}, "00");
    assert_refused(INGLE_TRUNCATED, "its pixels");
    build_pcx(&file, (pcx_spec){5, 14000, 14000, 8, 3, .stride = 14000}, "ff00");
    assert_refused(INGLE_TRUNCATED, "its pixels");
}

static void kinds_that_are_not_read_say_how_to_save_the_file(void **state) {
    assert_bytes_refused("", 0, INGLE_TRUNCATED, "empty");
    assert_scene_refused("{\"width\": 1, \"layers\": []}", INGLE_UNSUPPORTED, "save it as PNG");
    assert_null(ingle_recognize("BM is how this text begins", 26));
    build_iff(&file, (iff_spec){.width = 1, .height = 1, .planes = 4, .compression = 2});
    assert_refused(INGLE_UNSUPPORTED, "ByteRun1");
    build_iff(&file, (iff_spec){.width = 1, .height = 1, .planes = 9});
    assert_refused(INGLE_UNSUPPORTED, "9 bit planes");
    build_iff(&file, (iff_spec){.chunky = true, .width = 1, .height = 1, .planes = 24});
    assert_refused(INGLE_UNSUPPORTED, "24 bit planes");
    assert_bytes_refused("FORM\0\0\0\0048SVX", 12, INGLE_UNSUPPORTED, "of the form 8SVX");
    assert_null(ingle_recognize("FORMAT is how this text begins", 30));
    build_bmp(&file, (bmp_spec){1, 1, 0, .compression = 4}, "");
    assert_refused(INGLE_UNSUPPORTED, "uncompressed");
    build_flic(&file, (flic_spec){FLC, 1, 1, .bits = 16});
    assert_refused(INGLE_UNSUPPORTED, "16 bits");
    ingle_reel *reel;
    assert_int_equal(ingle_open(&(ingle_open_desc){0}, &reel), INGLE_INVALID);
}

static void keep_warning(void *kept, const char *message) {
    snprintf(kept, 200, "%s", message);
}

/// Loads the file in any form, and gives its count of colours and any warning.
static int colors_loaded(char warning[200]) {
    *warning = 0;
    ingle_report report = {.warn = keep_warning, .user = warning};
    ingle_picture picture;
    assert_ok(ingle_load(&(ingle_open_desc){"it", file.data, file.size, .report = &report,
                                            .accepts = INGLE_ANY_FORM},
                         &picture));
    int count = picture.color_count;
    ingle_picture_free(&picture);
    return count;
}

static void an_ilbm_may_be_one_longest_run_and_count_its_own_header(void **state) {
    build_iff(&file, (iff_spec){.width = 1024, .height = 1, .planes = 1, .compression = 1});
    build_iff_chunk(&file, "BODY", "81 ff");
    char warning[200];
    file.data[7] = (uint8_t)file.size;
    assert_int_equal(colors_loaded(warning), 2);
    assert_string_equal(warning, "");
    file.data[7]++;
    colors_loaded(warning);
    assert_non_null(strstr(warning, "shorter than it claims"));
}

static void an_ilbm_keeps_entries_that_no_pixel_uses(void **state) {
    char warning[200];
    build_iff(&file,
              (iff_spec){.width = 1, .height = 1, .planes = 1, .masking = 2, .transparent = 9});
    build_iff_chunk(&file, "CMAP", KRGB);
    build_iff_chunk(&file, "BODY", "0000");
    assert_int_equal(colors_loaded(warning), 10);

    // Random planes make too many colours for a palette, so the file's own is the one given.
    build_iff(&file, (iff_spec){.width = 512, .height = 1, .planes = 24});
    build_iff_chunk(&file, "CMAP", KRGB);
    build(&file, "s4z", "BODY", 24 * 64, 24 * 64);
    random_bytes(&(uint64_t){1}, file.data + file.size - 24 * 64, 24 * 64);
    assert_int_equal(colors_loaded(warning), 4);
}

static void a_flipped_bit_in_a_png_is_noticed(void **state) {
    build_png(&file, 1, 1, 8, 3);
    build_png_chunk(&file, "PLTE", KRGB);
    build_png_chunk(&file, "tRNS", "00");
    file.data[file.size - 5] ^= 1;
    build_png_pixels(&file, "00 00");
    build_png_chunk(&file, "IEND", "");
    char warning[200] = "";
    ingle_report report = {.warn = keep_warning, .user = warning};
    ingle_picture picture;
    assert_ok(
        ingle_load(&(ingle_open_desc){"it", file.data, file.size, .report = &report}, &picture));
    assert_non_null(strstr(warning, "tRNS: CRC error"));
    ingle_picture_free(&picture);
    file.data[file.size - 13] ^= 1;
    assert_refused(INGLE_CORRUPT, "IDAT: CRC error");
}

static void a_gif_with_rubbish_after_its_frames_opens_with_a_warning(void **state) {
    build_gif(&file, 1, 1, KRGB);
    build_gif_frame(&file, (frame_spec){.width = 1, .height = 1}, "01");
    build(&file, "s", "rubbish");
    char warning[200] = "";
    ingle_report report = {.warn = keep_warning, .user = warning};
    ingle_picture picture;
    assert_ok(
        ingle_load(&(ingle_open_desc){"it", file.data, file.size, .report = &report}, &picture));
    assert_non_null(strstr(warning, "damaged after frame 1"));
    assert_int_equal(picture.surface.pixels[0], 1);
    ingle_picture_free(&picture);
}

static void sprites_have_limits(void **state) {
    begin_sprite(1, 8);
    for (int i = 0; i <= 4096; i++) build_ase_layer(&file, (layer_spec){0});
    assert_refused(INGLE_TOO_LARGE, "4096 layers");
    begin_sprite(1, 8);
    for (int i = 0; i <= 64; i++) build_ase_layer(&file, (layer_spec){.type = 1, .depth = i});
    assert_refused(INGLE_TOO_LARGE, "64 levels");
    begin_sprite(1, 8);
    for (int i = 0; i <= 256; i++) build_flic_chunk(&file, 0x2023, "z", 34);
    assert_refused(INGLE_TOO_LARGE, "256 tilesets");
    begin_sprite(1, 32);
    build_ase_layer(&file, (layer_spec){0});
    build_ase_cel(&file, (cel_spec){.width = 8193, .height = 8192}, "00");
    assert_refused(INGLE_TOO_LARGE, "256 MiB");
    begin_sprite(1, 8);
    build_ase_layer(&file, (layer_spec){0});
    build_ase_link(&file, (cel_spec){0}, 0);
    assert_refused(INGLE_CORRUPT, "links to one that is missing");
}

static void frames_chunks_and_ranges_have_limits(void **state) {
    build_flic(&file, (flic_spec){FLC, 1, .height = 1});
    build_flic_frame(&file, 0);
    for (int i = 0; i <= 64; i++) build_flic_chunk(&file, 13, "");
    assert_refused(INGLE_TOO_LARGE, "64 chunks");
    build_flic(&file, (flic_spec){FLC, 1, 1, .speed = INT_MAX});
    for (int i = 0; i < 15; i++) build_flic_frame(&file, 0);
    assert_refused(INGLE_TOO_LARGE, "a year");
    build_iff(&file, (iff_spec){.width = 1, .height = 1, .planes = 1});
    for (int i = 0; i <= 256; i++) build_iff_chunk(&file, "CRNG", "0000 1000 0001 01 04");
    build_iff_chunk(&file, "BODY", "0000");
    assert_refused(INGLE_TOO_LARGE, "256 cycling ranges");

    static const uint8_t empty_image[12] = {',', [10] = 2};
    build_gif(&file, 1, 1, KRGB);
    size_t size = file.size + (INGLE_MAX_FRAMES + 1) * sizeof empty_image;
    uint8_t *long_gif = memcpy(test_malloc(size), file.data, file.size);
    for (size_t at = file.size; at < size; at += sizeof empty_image)
        memcpy(long_gif + at, empty_image, sizeof empty_image);
    assert_bytes_refused(long_gif, size, INGLE_TOO_LARGE, "1000000 frames");
    test_free(long_gif);
}

#define SCENE "width:2,height:1,colors:[[0,0,0]],"

static void a_scenes_fault_is_named_with_its_line(void **state) {
    assert_scene_refused("{" SCENE "\r\n\r\npixels:[0,256]}", INGLE_CORRUPT, "line 3: a pixel");
    assert_scene_refused("{" SCENE "pixels:[0,1.5]}", INGLE_CORRUPT, "whole number");
    assert_scene_refused("{" SCENE "pixels:[0 1]}", INGLE_CORRUPT, "expected a comma");
    assert_scene_refused("{" SCENE "pixels:[0]}", INGLE_CORRUPT, "1 pixels, but 2x1 needs 2");
    assert_scene_refused("{" SCENE "}", INGLE_CORRUPT, "lacks \"pixels\"");
    assert_scene_refused("{" SCENE "pixels:[0,0]}\n{}", INGLE_CORRUPT, "line 2: expected the end");
    assert_scene_refused("{" SCENE "pixels:[0,0],cycles:[{low:0,high:1}]}", INGLE_CORRUPT, "rate");
    assert_scene_refused("{base:{" SCENE "pixels:[0,0]},palettes:{},timeline:{0:'a'}}",
                         INGLE_CORRUPT, "names a palette");
    assert_scene_refused("{base:{" SCENE "pixels:[0,0]},palettes:{},timeline:{'6:30':'a'}}",
                         INGLE_CORRUPT, "seconds since midnight");
    assert_scene_refused("{pixels:[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", INGLE_TOO_LARGE,
                         "32 levels");
}

static void exactly_256_colors_are_indexed_without_loss(void **state) {
    ingle_color pixels[258];
    for (int i = 0; i < 258; i++) pixels[i] = (ingle_color){i, 7, 9, i < 255 ? 255 - i : 0};
    ingle_picture picture;
    assert_ok(ingle_picture_alloc(129, 2, &picture, NULL));
    assert_true(ingle_index_exactly(pixels, &picture));
    assert_int_equal(picture.color_count, 256);
    assert_memory_equal(picture.palette.colors, pixels, 255 * sizeof *pixels);
    for (int i = 0; i < 258; i++) assert_int_equal(picture.surface.pixels[i], i < 255 ? i : 255);
    pixels[257].a = 255;
    assert_false(ingle_index_exactly(pixels, &picture));
    ingle_picture_free(&picture);
}

/// 256 blues; then a red beside them, for one frame; then a frame that changes nothing.
static void build_gif_of_257_colors(void) {
    char table[256 * 6 + 1], indices[257 * 2 + 1];
    for (int i = 0; i < 256; i++) snprintf(table + 6 * i, 7, "0000%02x", i);
    for (int i = 0; i < 257; i++) snprintf(indices + 2 * i, 3, "%02x", (256 - i) % 256);
    build_gif(&file, 257, 1, table);
    build_gif_frame(&file, (frame_spec){.width = 257, .height = 1}, indices);
    build_gif_frame(&file, (frame_spec){0, 0, 1, 1, .disposal = 3, .table = KRGB}, "01");
    build_gif_frame(&file, (frame_spec){.width = 1, .height = 1}, "00");
    build(&file, "s", ";");
}

static ingle_status note_ends(void *ends, const ingle_color *pixels, ingle_picture *picture,
                              ingle_report *report) {
    ((uint32_t *)ends)[0] = color_bits(pixels[0]);
    ((uint32_t *)ends)[1] = color_bits(pixels[255]);
    return INGLE_OK;
}

static void count_warning(void *count, const char *message) {
    assert_non_null(strstr(message, "more than 256 colours"));
    ++*(int *)count;
}

static void a_frame_of_257_colors_is_reduced_with_one_warning(void **state) {
    build_gif_of_257_colors();
    uint32_t ends[2] = {0};
    int warning_count = 0;
    ingle_report report = {.warn = count_warning, .user = &warning_count};
    ingle_reel *reel;
    assert_ok(ingle_open(&(ingle_open_desc){"it", file.data, file.size, note_ends, ends, &report},
                         &reel));
    assert_ok(ingle_reel_seek(reel, 2, &report));
    assert_int_equal(ends[0], 0);  // A frame that is passed over is not reduced.
    for (int turn = 0; turn < 2; turn++) {
        for (int index = 0; index < 3; index++) assert_ok(ingle_reel_seek(reel, index, &report));
    }
    assert_int_equal(ends[0], 0xff0000ff);
    assert_int_equal(ends[1], 0x000001ff);
    assert_int_equal(warning_count, 1);
    // Once the colours fit again, the file's own indices are back.
    for (int i = 0; i < 257; i++)
        assert_int_equal(reel->picture.surface.pixels[i], (256 - i) % 256);
    ingle_reel_destroy(reel);
}

static void with_no_reducer_that_frame_fails_and_the_reel_recovers(void **state) {
    build_gif_of_257_colors();
    ingle_reel *reel;
    ingle_report report = {0};
    assert_ok(ingle_open(&(ingle_open_desc){"it", file.data, .size = file.size}, &reel));
    assert_int_equal(ingle_reel_seek(reel, 1, &report), INGLE_UNSUPPORTED);
    assert_non_null(strstr(report.message, "it: has more than 256 colours"));
    assert_ok(ingle_reel_seek(reel, 0, &report));
    assert_int_equal(reel->picture.surface.pixels[1], 255);
    ingle_reel_destroy(reel);
}

static void true_color_reaches_a_caller_that_takes_it(void **state) {
    build_gif_of_257_colors();
    ingle_reel *reel;
    assert_ok(ingle_open(
        &(ingle_open_desc){"it", file.data, file.size, .accepts = INGLE_TRUE_COLOR}, &reel));
    assert_null(reel->picture.colors);
    assert_int_equal(reel->plays, 1);
    assert_ok(ingle_reel_seek(reel, 1, NULL));
    assert_non_null(reel->picture.colors);
    assert_int_equal(color_bits(reel->picture.colors[0]), 0xff0000ff);
    assert_int_equal(reel->picture.color_count, 0);
    assert_ok(ingle_reel_seek(reel, 0, NULL));
    assert_null(reel->picture.colors);
    ingle_reel_destroy(reel);
}

static void only_the_pixels_that_differ_have_changed(void **state) {
    build_gif(&file, 3, 2, KRGB);
    build_gif_frame(&file, (frame_spec){.width = 3, .height = 2}, "01 01 01 01 01 01");
    build_gif_frame(&file, (frame_spec){.width = 3, .height = 2}, "01 01 01 01 02 01");
    build(&file, "s", ";");
    ingle_reel *reel;
    assert_ok(ingle_open(&(ingle_open_desc){"it", file.data, .size = file.size}, &reel));
    assert_ok(ingle_reel_seek(reel, 1, NULL));
    assert_memory_equal(&reel->changed, &((ingle_rect){1, 1, 1, 1}), sizeof(ingle_rect));
    assert_int_equal(reel->starts[1], INGLE_SECOND / 10);
    ingle_reel_destroy(reel);
}

/// The index or colour that a pixel holds.
static uint32_t stored_at(const ingle_picture *picture, int at) {
    return picture->colors ? color_bits(picture->colors[at]) : picture->surface.pixels[at];
}

static void assert_seek_gives(ingle_reel *reel, int index, const ingle_picture *before,
                              const ingle_picture *expected) {
    assert_ok(ingle_reel_seek(reel, index, NULL));
    assert_int_equal(!reel->picture.colors, !expected->colors);
    assert_memory_equal(&reel->picture.palette, &expected->palette, sizeof expected->palette);
    int width = expected->surface.width;
    for (int at = 0; at < width * expected->surface.height; at++) {
        assert_int_equal(stored_at(&reel->picture, at), stored_at(expected, at));
        ingle_rect pixel = {at % width, at / width, 1, 1};
        if (ingle_rect_empty(ingle_rect_intersect(pixel, reel->changed)))
            assert_int_equal(stored_at(before, at), stored_at(expected, at));
    }
}

static void a_frame_is_the_same_from_wherever_it_is_sought(void **state) {
    enum { MOST_FRAMES = 8 };
    for (int i = 0; animated_specimens[i / 2].promise; i++) {
        animated_specimens[i / 2].make(&file);
        ingle_open_desc desc = {"it", file.data, file.size, .accepts = INGLE_ANY_FORM};
        if (i % 2) desc.accepts = INGLE_BANDED;
        // Without true colour, a frame of too many colours would need a reducer.
        if (i % 2 && strstr(animated_specimens[i / 2].promise, "257")) continue;
        ingle_reel *reel;
        assert_ok(ingle_open(&desc, &reel));
        int count = reel->frame_count < MOST_FRAMES ? reel->frame_count : MOST_FRAMES;
        ingle_picture frames[MOST_FRAMES];
        for (int index = 0; index < count; index++) {
            assert_ok(ingle_reel_seek(reel, index, NULL));
            assert_ok(ingle_picture_copy(&reel->picture, &frames[index], NULL));
        }
        for (int from = 0; from < count; from++)
            for (int to = 0; to < count; to++) {
                assert_ok(ingle_reel_seek(reel, from, NULL));
                assert_seek_gives(reel, to, &frames[from], &frames[to]);
            }
        for (int index = 0; index < count; index++) ingle_picture_free(&frames[index]);
        ingle_reel_destroy(reel);
    }
}

/// Two pixels of one index, of which the second frame masks one.
static void a_masks_entry_is_counted_in_any_frame_of_an_anim(void **state) {
    static const char anim[] = "FORM\0\0\0\136ANIM"
                               "FORM\0\0\0\72ILBM"
                               "BMHD\0\0\0\x14\0\2\0\1\0\0\0\0\1\1\0\0\0\0\0\0\0\0\0\0"
                               "CMAP\0\0\0\6\xff\0\0\0\0\xff"
                               "BODY\0\0\0\4\0\0\xc0\0"
                               "FORM\0\0\0\20ILBM"
                               "BODY\0\0\0\4\0\0\x80\0";
    ingle_reel *reel;
    assert_ok(ingle_open(&(ingle_open_desc){"it", anim, sizeof anim - 1}, &reel));
    assert_ok(ingle_reel_seek(reel, 1, NULL));
    const ingle_picture *picture = &reel->picture;
    assert_memory_equal(picture->surface.pixels, "\0\2", 2);
    assert_int_equal(picture->palette.colors[2].a, 0);
    assert_int_equal(picture->color_count, 3);
    ingle_reel_destroy(reel);
}

static void an_animation_emptied_while_it_plays_fails_cleanly(void **state) {
    build_flic(&file, (flic_spec){FLC, 1, .height = 1});
    for (int i = 0; i < 3; i++) {
        build_flic_frame(&file, 0);
        build_flic_chunk(&file, 18, "z", 80000);  // more than is read ahead
    }
    char path[] = "emptied-XXXXXX";
    int descriptor = mkstemp(path);
    assert_int_equal(write(descriptor, file.data, file.size), file.size);
    ingle_reel *reel;
    assert_ok(ingle_open(&(ingle_open_desc){.path = path}, &reel));
    assert_int_equal(ftruncate(descriptor, 0), 0);
    assert_int_equal(ingle_reel_seek(reel, 2, NULL), INGLE_TRUNCATED);
    ingle_reel_destroy(reel);
    close(descriptor);
    unlink(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_size_of_nothing_or_too_much_is_the_files_fault),
        cmocka_unit_test(a_few_bytes_cannot_be_a_huge_picture),
        cmocka_unit_test(kinds_that_are_not_read_say_how_to_save_the_file),
        cmocka_unit_test(an_ilbm_may_be_one_longest_run_and_count_its_own_header),
        cmocka_unit_test(an_ilbm_keeps_entries_that_no_pixel_uses),
        cmocka_unit_test(a_flipped_bit_in_a_png_is_noticed),
        cmocka_unit_test(a_gif_with_rubbish_after_its_frames_opens_with_a_warning),
        cmocka_unit_test(true_color_reaches_a_caller_that_takes_it),
        cmocka_unit_test(only_the_pixels_that_differ_have_changed),
        cmocka_unit_test(a_frame_is_the_same_from_wherever_it_is_sought),
        cmocka_unit_test(sprites_have_limits),
        cmocka_unit_test(frames_chunks_and_ranges_have_limits),
        cmocka_unit_test(a_scenes_fault_is_named_with_its_line),
        cmocka_unit_test(exactly_256_colors_are_indexed_without_loss),
        cmocka_unit_test(a_frame_of_257_colors_is_reduced_with_one_warning),
        cmocka_unit_test(with_no_reducer_that_frame_fails_and_the_reel_recovers),
        cmocka_unit_test(a_masks_entry_is_counted_in_any_frame_of_an_anim),
        cmocka_unit_test(an_animation_emptied_while_it_plays_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
