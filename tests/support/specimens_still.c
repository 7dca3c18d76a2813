// PNG, BMP, PCX and Canvas Cycle.

#include "specimens.h"

static void end_png(built_file *file, const char *rows) {
    build_png_pixels(file, rows);
    build_png_chunk(file, "IEND", "");
}

static void png_keeps_indices_alpha_aspect_and_ranges(built_file *file) {
    build_png(file, 5, 1, 2, 3);
    build_png_chunk(file, "PLTE", "ff00ff ff00ff 00ff00");
    build_png_chunk(file, "tRNS", "ff 00 80");
    build_png_chunk(file, "pHYs", "00000002 00000001 00");
    build_png_chunk(file, "crNg", "1000 0001 00 02  1000 0000 00 01  2000 0003 01 02");
    end_png(file, "00 1b 40");
}

/// The chunk's stream is one stored block, so that a fuzzer can change what it holds.
static void png_with_motion(built_file *file, const char *motion) {
    build_png(file, 2, 1, 8, 3);
    build_png_chunk(file, "PLTE", "000000 ff0000 00ff00");
    build_png_chunk(file, "crNg", "1000 0001 00 01");
    build_png_chunk(file, "inGL", motion);
    end_png(file, "00 00 01");
}

static void png_keeps_a_loop_and_a_list_of_cells(built_file *file) {
    png_with_motion(file, "01 01 0002 0002 0001 00000003 000000000a83a680  7801 01 3c00 c3ff"
                          "0000000000000000 000000000434a900  ff0000ff 01ff01ff 00000000 00000080"
                          "fffffffb 00000001 01 00 02 0003  0002000000 01ff0000ff 0000000000"
                          "50e80b60");
}

static void png_keeps_a_day_as_differences(built_file *file) {
    png_with_motion(file, "01 02 0001 0002 0000 00000000 0000000000000000  7801 01 1800 e7ff"
                          "0000024f6d55a000 0000049edaab4000  0a01 1401 f600 ff00  43cb0630");
}

static void png_with_newer_motion_is_a_still(built_file *file) {
    png_with_motion(file, "02 ffff");
}

static void png_with_damaged_motion_is_a_still(built_file *file) {
    png_with_motion(file, "01 00 0100 05a0 0000 00000000 0000000000000000  7801");
}

static void png_gray_levels_are_indices(built_file *file) {
    build_png(file, 3, 1, 4, 0);
    build_png_chunk(file, "tRNS", "0002");
    end_png(file, "00 f2 10");
}

static void png_16_bit_samples_are_rounded_after_keying(built_file *file) {
    build_png(file, 3, 1, 16, 0);
    build_png_chunk(file, "tRNS", "00ff");
    end_png(file, "00 00ff 00fe ffff");
}

static void png_true_color_is_indexed_in_order_of_appearance(built_file *file) {
    build_png(file, 5, 1, 8, 6);
    end_png(file, "00 010203ff 11111100 01020380 22222200 010203ff");
}

static void png_gray_with_alpha_keeps_both(built_file *file) {
    build_png(file, 1, 1, 8, 4);
    end_png(file, "00 40 80");
}

/// The same four colours in BMP's order.
#define BMP_KRGB "00000000 0000ff00 00ff0000 ff000000"

static void bmp_rows_run_bottom_up(built_file *file) {
    build_bmp(file, (bmp_spec){3, 2, 4, .across = 2000, .down = 1000, .table = BMP_KRGB},
              "12300000 01200000");
}

static void bmp_with_a_negative_height_runs_top_down(built_file *file) {
    build_bmp(file, (bmp_spec){2, -2, 2, .table = BMP_KRGB}, "10000000 b0");
}

static void bmp_from_os2_has_three_bytes_an_entry(built_file *file) {
    build_bmp(file, (bmp_spec){2, 1, 1, .header_size = 12, .table = "010203 040506"}, "80000000");
}

static void bmp_rle8_skips_to_index_0(built_file *file) {
    build_bmp(file, (bmp_spec){4, 3, 8, .compression = 1, .table = BMP_KRGB},
              "0003 010203 00  0301  0000  0002 0101  0202  0001");
}

static void bmp_rle4_alternates_nibbles(built_file *file) {
    build_bmp(file, (bmp_spec){8, 1, 4, .compression = 2, .table = BMP_KRGB},
              "0312  0005 321230 00");
}

static void bmp_of_16_bits_has_five_a_channel(built_file *file) {
    build_bmp(file, (bmp_spec){2, 1, .bits = 16}, "00fc 0102");
}

static void bmp_bit_fields_follow_a_short_header(built_file *file) {
    build_bmp(file, (bmp_spec){1, 1, 16, .compression = 3, .table = "00f80000 e0070000 1f000000"},
              "1f04 0000");
}

static void bmp_alpha_mask_counts(built_file *file) {
    build_bmp(file,
              (bmp_spec){2, 1, 32, .compression = 3, .header_size = 56,
                         .table = "000000ff 0000ff00 00ff0000 ff000000"},
              "80030201 00030201");
}

static void bmp_with_no_alpha_at_all_is_opaque(built_file *file) {
    build_bmp(file, (bmp_spec){1, 1, .bits = 32}, "03020100");
}

static void bmp_of_24_bits_is_blue_green_red(built_file *file) {
    build_bmp(file, (bmp_spec){1, 2, .bits = 24}, "03020100 06050400");
}

static void pcx_runs_cross_rows_and_the_palette_ends_the_file(built_file *file) {
    build_pcx(file, (pcx_spec){5, 3, 2, 8, 1, .stride = 4}, "01 c1c8 c402 c0ff 03 00");
    build(file, "xxz", "00 0c", KRGB, 252 * 3);
}

static void pcx_without_a_palette_is_gray(built_file *file) {
    build_pcx(file, (pcx_spec){5, 1, 1, 8, 1, .stride = 1}, "40");
}

static void pcx_planes_are_bits_of_the_index(built_file *file) {
    build_pcx(file, (pcx_spec){5, 4, 1, 1, 4, 1, .table = KRGB}, "50 30 00 00");
}

static void pcx_of_version_3_has_ega_colors(built_file *file) {
    build_pcx(file, (pcx_spec){3, 2, 1, 4, 1, 1, .table = KRGB}, "69");
}

static void pcx_of_one_bit_is_black_and_white(built_file *file) {
    build_pcx(file, (pcx_spec){5, 2, 1, 1, 1, 2, .table = KRGB}, "40 00");
}

static void pcx_of_three_planes_is_red_green_blue(built_file *file) {
    build_pcx(file, (pcx_spec){5, 1, 1, 8, 3, .stride = 2}, "01 00 02 00 03 00");
}

static void scene_may_be_a_javascript_call(built_file *file) {
    build(file, "s",
          "\xef\xbb\xbf// made by hand\r\nCanvasCycle.initScene({filename:'it\\'s {.LBM',\r\n"
          "width:2, height:1, /* two */ colors:[[1,2,3],[255,0,0],],\n"
          "cycles:[{reverse:0,rate:0,low:0,high:9},{reverse:1,rate:280,low:0,high:1},"
          "{reverse:2,rate:1000,low:2,high:3},{reverse:3,rate:140,low:4,high:5},"
          "{reverse:4,rate:140,low:4,high:5},{reverse:5,rate:2.8,low:4,high:5}],pixels:[1,0]});\n");
}

static void scene_may_be_strict_json_in_any_order(built_file *file) {
    build(file, "s",
          "{\"pixels\": [0, 2.0], \"more\": {\"a\": [true, null, -1e3]}, \"height\": 2,"
          " \"colors\": [[9, 8, 7]], \"width\": 1}");
}

static void living_world_has_a_base_scene(built_file *file) {
    build(file, "s",
          "{timeline:{'64800':'dusk',\"0\":'night',21600:'dusk'},"
          "base:{width:1,height:1,colors:[[1,2,3]],cycles:[{rate:560,low:0,high:3}],pixels:[0]},"
          "palettes:{night:{colors:[[0,0,100]]},'dusk':{pixels:[],colors:[[200,0,0]]}}}");
}

const specimen still_specimens[] = {
    SPECIMEN(png_keeps_indices_alpha_aspect_and_ranges, "png", "ff00ff - 00ff0080 000000 -",
             "00 01 02 03 01", "0-2@15/1 1-2@-30/1", .aspect = "1:2"),
    SPECIMEN(png_keeps_a_loop_and_a_list_of_cells, "png", "000000 ff0000",
             .ranges = "[2,ff0000,0]@-5/1:ping-pong"),
    SPECIMEN(png_keeps_a_day_as_differences, "png", .colors = "000000 ff0000"),
    SPECIMEN(png_with_newer_motion_is_a_still, "png", .ranges = "0-1@15/1", .warning = "newer"),
    SPECIMEN(png_with_damaged_motion_is_a_still, "png", .ranges = "0-1@15/1", .warning = "damaged"),
    SPECIMEN(png_gray_levels_are_indices, "png", "ffffff - 111111", .indices = "0f 02 01"),
    SPECIMEN(png_16_bit_samples_are_rounded_after_keying, "png", .colors = "- 010101 ffffff"),
    SPECIMEN(png_true_color_is_indexed_in_order_of_appearance, "png", "010203 - 01020380 - 010203",
             .indices = "00 01 02 01 00"),
    SPECIMEN(png_gray_with_alpha_keeps_both, "png", .colors = "40404080"),
    SPECIMEN(bmp_rows_run_bottom_up, "bmp", "000000 ff0000 00ff00 ff0000 00ff00 0000ff",
             "00 01 02 01 02 03", .aspect = "1:2"),
    SPECIMEN(bmp_with_a_negative_height_runs_top_down, "bmp", .colors = KRGB),
    SPECIMEN(bmp_from_os2_has_three_bytes_an_entry, "bmp", .colors = "060504 030201"),
    SPECIMEN(bmp_rle8_skips_to_index_0, "bmp", .indices = "00 02 02 00 00 00 00 00 01 02 03 01"),
    SPECIMEN(bmp_rle4_alternates_nibbles, "bmp", .indices = "01 02 01 03 02 01 02 03"),
    SPECIMEN(bmp_of_16_bits_has_five_a_channel, "bmp", .colors = "ff0000 008408"),
    SPECIMEN(bmp_bit_fields_follow_a_short_header, "bmp", .colors = "0082ff"),
    SPECIMEN(bmp_alpha_mask_counts, "bmp", .colors = "01020380 -"),
    SPECIMEN(bmp_with_no_alpha_at_all_is_opaque, "bmp", .colors = "010203"),
    SPECIMEN(bmp_of_24_bits_is_blue_green_red, "bmp", .colors = "040506 010203"),
    SPECIMEN(pcx_runs_cross_rows_and_the_palette_ends_the_file, "pcx",
             "ff0000 000000 00ff00 00ff00 00ff00 0000ff", .indices = "01 c8 02 02 02 03"),
    SPECIMEN(pcx_without_a_palette_is_gray, "pcx", "404040", .warning = "no palette"),
    SPECIMEN(pcx_planes_are_bits_of_the_index, "pcx", .colors = KRGB),
    SPECIMEN(pcx_of_version_3_has_ega_colors, "pcx", .colors = "aa5500 5555ff"),
    SPECIMEN(pcx_of_one_bit_is_black_and_white, "pcx", .colors = "000000 ffffff"),
    SPECIMEN(pcx_of_three_planes_is_red_green_blue, "pcx", .colors = "010203"),
    SPECIMEN(scene_may_be_a_javascript_call, "canvas-cycle", "ff0000 010203",
             .ranges = "0-1@1/1 2-3@-25/7 4-5@1/2:ping-pong 4-5@1/2:half-sine 4-5@1/100:sine"),
    SPECIMEN(scene_may_be_strict_json_in_any_order, "canvas-cycle", "090807 000000",
             .indices = "00 02"),
    SPECIMEN(living_world_has_a_base_scene, "canvas-cycle", "010203", .ranges = "0-3@2/1"),
    {0},
};
