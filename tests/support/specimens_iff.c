#include <string.h>

#include "specimens.h"

/// Pixels 0, 1, 2, 3 in two planes.
static void begin_ramp(built_file *file, iff_spec spec, const char *palette) {
    spec.width = 4;
    spec.height = 1;
    spec.planes = 2;
    build_iff(file, spec);
    if (palette) build_iff_chunk(file, "CMAP", palette);
}

static void end_ramp(built_file *file) {
    build_iff_chunk(file, "BODY", "5000 3000");
}

static void ilbm_chunks_come_in_any_order_and_odd_ones_are_padded(built_file *file) {
    begin_ramp(file, (iff_spec){.pixel_width = 5, .pixel_height = 6}, NULL);
    build_iff_chunk(file, "ANNO", "414243");
    end_ramp(file);
    build_iff_chunk(file, "CMAP", KRGB);
}

static void ilbm_amiga_colors_are_widened(built_file *file) {
    begin_ramp(file, (iff_spec){0}, "000000 f00000 102030");
    end_ramp(file);
}

static void ilbm_colors_declared_full_are_not_widened(built_file *file) {
    begin_ramp(file, (iff_spec){.flags = 0x80}, "000000 f00000 102030");
    end_ramp(file);
}

static void ilbm_colors_are_full_if_any_channel_has_low_bits(built_file *file) {
    begin_ramp(file, (iff_spec){0}, "000000 f00000 102031");
    end_ramp(file);
}

static void ilbm_without_a_palette_is_gray(built_file *file) {
    begin_ramp(file, (iff_spec){0}, NULL);
    end_ramp(file);
}

static void ilbm_transparent_color_is_clear(built_file *file) {
    begin_ramp(file, (iff_spec){.masking = 2, .transparent = 2}, KRGB);
    end_ramp(file);
}

static void pbm_transparent_color_may_be_the_last_and_no_mode_applies(built_file *file) {
    build_iff(file, (iff_spec){true, .width = 2, .height = 1, .planes = 8, .masking = 2,
                               .transparent = 255});
    build_iff_chunk(file, "CMAP", KRGB);
    build_iff_chunk(file, "CAMG", "00000800");
    build_iff_chunk(file, "BODY", "02 ff");
}

static void ilbm_runs_cross_planes_and_rows(built_file *file) {
    build_iff(file, (iff_spec){.width = 2, .height = 2, .planes = 2, .compression = 1});
    build_iff_chunk(file, "CMAP", KRGB);
    build_iff_chunk(file, "BODY", "80 00 40 fd 80 02 00 c0 00");
}

static void ilbm_mask_moves_only_pixels_whose_entry_also_shows(built_file *file) {
    build_iff(file, (iff_spec){.width = 4, .height = 1, .planes = 2, .masking = 1});
    build_iff_chunk(file, "CMAP", KRGB);
    build_iff_chunk(file, "BODY", "d000 3000 9000");  // 1, 1, 2, 3, the middle two masked
}

/// Pixels 1 and 33.
static void six_planes(built_file *file, const char *palette, const char *mode) {
    build_iff(file, (iff_spec){.width = 2, .height = 1, .planes = 6});
    build_iff_chunk(file, "CMAP", palette);
    if (mode) build_iff_chunk(file, "CAMG", mode);
    build_iff_chunk(file, "BODY", "c000 0000 0000 0000 0000 4000");
}

#define FOUR_TIMES(text) text text text text

static void ilbm_half_brite_halves_the_first_32(built_file *file) {
    six_planes(file, "000000 ff8041", "00000080");
}

static void ilbm_of_six_planes_and_32_colors_is_half_brite(built_file *file) {
    six_planes(file, FOUR_TIMES(FOUR_TIMES("000000 ff8041")), NULL);
}

static void ilbm_half_brite_keeps_a_full_palette(built_file *file) {
    six_planes(file, FOUR_TIMES(FOUR_TIMES(FOUR_TIMES("ff8041"))), "00000080");
}

static void ilbm_ham6_modifies_the_pixel_to_the_left(built_file *file) {
    build_iff(file, (iff_spec){.width = 4, .height = 1, .planes = 6});
    build_iff_chunk(file, "CMAP", "010203 445566");
    build_iff_chunk(file, "CAMG", "00000800");
    // Red becomes 15; entry 1; blue becomes 2; green becomes 8.
    build_iff_chunk(file, "BODY", "c000 a000 8000 9000 3000 9000");
}

static void ilbm_of_six_planes_and_16_colors_is_ham(built_file *file) {
    six_planes(file, FOUR_TIMES("000000 ff8041 000000 000000"), NULL);  // 33 makes red 1.
}

static void ilbm_ham5_modifies_only_blue(built_file *file) {
    build_iff(file, (iff_spec){.width = 1, .height = 1, .planes = 5});
    build_iff_chunk(file, "CMAP", "010203");
    build_iff_chunk(file, "CAMG", "00000800");
    build_iff_chunk(file, "BODY", "0000 8000 0000 0000 8000");  // blue becomes 2
}

static void ilbm_ham8_has_six_bits_a_channel(built_file *file) {
    build_iff(file, (iff_spec){.width = 1, .height = 1, .planes = 8});
    build_iff_chunk(file, "CMAP", "010203");
    build_iff_chunk(file, "CAMG", "00000800");
    build_iff_chunk(file, "BODY", "8000 0000 0000 0000 0000 8000 0000 8000");  // red becomes 33
}

static void ilbm_of_24_planes_is_red_green_blue(built_file *file) {
    build_iff(file,
              (iff_spec){.width = 2, .height = 1, .planes = 24, .masking = 1, .compression = 1});
    // Bit 0 of red, bit 1 of green and bit 7 of blue, then the mask.
    build_iff_chunk(file, "BODY", "00 c0 f0 00 00 c0 e6 00 03 c0 00 80 00");
}

static void ilbm_stale_aspect_follows_the_screen_mode(built_file *file) {
    begin_ramp(file, (iff_spec){.pixel_width = 10, .pixel_height = 11}, KRGB);
    build_iff_chunk(file, "CAMG", "00008000");
    end_ramp(file);
}

static void ilbm_stale_aspect_is_wider_when_interlaced(built_file *file) {
    begin_ramp(file, (iff_spec){.pixel_width = 10, .pixel_height = 11}, KRGB);
    build_iff_chunk(file, "CAMG", "00000004");
    end_ramp(file);
}

#define FOURTEEN_BLACKS FOUR_TIMES("0000 0000 0000") "0000 0000"

/// A column of entry 1.
static void column(built_file *file, int height, const char *name, const char *changes) {
    build_iff(file, (iff_spec){.width = 1, .height = height, .planes = 1, .compression = 1});
    build_iff_chunk(file, "CMAP", KRGB);
    build_iff_chunk(file, name, changes);
    build_iff_chunk(file, "BODY", "f9 80");
}

static void ilbm_ctbl_has_a_palette_for_each_row(built_file *file) {
    column(file, 3, "CTBL", "0000 0123" FOURTEEN_BLACKS "0000 0456" FOURTEEN_BLACKS);
}

static void ilbm_sham_serves_both_fields_of_an_interlaced_ham(built_file *file) {
    build_iff(file, (iff_spec){.width = 2, .height = 3, .planes = 6});
    build_iff_chunk(file, "CAMG", "00000804");
    build_iff_chunk(file, "SHAM", "0000 0000 0123" FOURTEEN_BLACKS "0000 0456" FOURTEEN_BLACKS);
    build_iff_chunk(file, "BODY", FOUR_TIMES("8000 0000 0000 0000 0000 4000"));  // 1; no red
}

#define PCHG_TOTALS "0000 0000 0000 0000 00000000"

static void ilbm_pchg_may_start_above_the_picture(built_file *file) {
    column(file, 3, "PCHG", "0000 0001 ffff 0004" PCHG_TOTALS "90000000 0100 1123 0101 1456 1fff");
}

static void ilbm_pchg_big_changes_are_red_blue_green(built_file *file) {
    column(file, 2, "PCHG", "0000 0002 0001 0001" PCHG_TOTALS "80000000 0001 0001 00 102030");
}

static void ilbm_pchg_may_be_huffman_coded(built_file *file) {
    // The codes 1, 01, 001 and 000 are 00, 80, 01 and 12, and spell 80000000 0100 1212.
    column(file, 2, "PCHG",
           "0001 0001 0001 0001" PCHG_TOTALS "00000008 00000008 0112 0001 0080 0000 7980 0000");
}

static void ilbm_pchg_changes_the_half_brite_entry_too(built_file *file) {
    six_planes(file, KRGB, "00000080");
    build_iff_chunk(file, "PCHG", "0000 0001 0000 0001" PCHG_TOTALS "80000000 0100 1246");
}

static void acbm_has_one_whole_plane_after_another(built_file *file) {
    build_iff(file, (iff_spec){.width = 2, .height = 2, .planes = 2});
    memcpy(file->data + 8, "ACBM", 4);
    build_iff_chunk(file, "CMAP", KRGB);
    build_iff_chunk(file, "ABIT", "4000 4000 0000 c000");
}

/// A frame that changes the lower of two planes. The changes take 10 bytes.
static void add_delta(built_file *file, int jiffies, int interleave, int bits, const char *column) {
    build(file, "s4s", "FORM", 4 + 32 + 82, "ILBM");
    build(file, "s41z4114", "ANHD", 24, 5, 13, jiffies, interleave, 0, bits);
    build(file, "s44zx", "DLTA", 74, 64, 60, column);
}

static void anim_changes_the_frame_before_last_unless_told_otherwise(built_file *file) {
    build_iff(file, (iff_spec){.width = 1, .height = 3, .planes = 2});
    build_iff_chunk(file, "CMAP", KRGB);
    build_iff_chunk(file, "BODY", "0000 0000 0000 0000 0000 8000");
    memmove(file->data + 12, file->data, file->size);
    file->size += 12;
    memcpy(file->data + 8, "ANIM", 4);
    add_delta(file, 6, 0, 0, "01 000280 000000000000");
    add_delta(file, 12, 0, 0, "02 01 820080 0000000000");
    add_delta(file, 3, 1, 2, "01 000380 000000000000");
    build(file, "s4ss4x", "FORM", 18, "ILBM", "CMAP", 6, "010203 040506");
    for (int i = 0; i < 4; i++) file->data[4 + i] = (uint8_t)((file->size - 8) >> (24 - 8 * i));
}

static void ilbm_crng_is_active_by_flag_rate_and_span(built_file *file) {
    begin_ramp(file, (iff_spec){0}, KRGB);
    build_iff_chunk(file, "CRNG", "0000 1000 0001 01 04");
    build_iff_chunk(file, "CRNG", "0000 1000 0000 01 04");
    build_iff_chunk(file, "CRNG", "0000 0024 0001 01 04");
    build_iff_chunk(file, "CRNG", "0000 1000 0001 04 04");
    build_iff_chunk(file, "CRNG", "0000 2000 0003 02 09");
    build_iff_chunk(file, "CRNG", "0000 4000 0100 00 ff");
    end_ramp(file);
}

static void ilbm_ccrt_gives_the_time_of_a_step(built_file *file) {
    begin_ramp(file, (iff_spec){0}, KRGB);
    build_iff_chunk(file, "CCRT", "0001 01 03 00000000 0003d090 0000");
    build_iff_chunk(file, "CCRT", "ffff 04 07 00000001 0007a120 0000");
    build_iff_chunk(file, "CCRT", "0000 01 03 00000001 00000000 0000");
    build_iff_chunk(file, "CCRT", "0001 01 03 00000000 00000000 0000");
    end_ramp(file);
}

static void ilbm_drng_is_a_ring_whose_gaps_are_shaded(built_file *file) {
    begin_ramp(file, (iff_spec){0}, KRGB);
    build_iff_chunk(file, "DRNG", "01 06 1000 0001 01 02  03 112244  05 01  02 03");
    build_iff_chunk(file, "DRNG", "00 01 1000 0000 00 02  00 01  01 03");
    end_ramp(file);
}

static void pbm_rows_are_padded_and_ranges_need_no_flag(built_file *file) {
    build_iff(file,
              (iff_spec){.chunky = true, .width = 3, .height = 2, .planes = 8, .compression = 1});
    build_iff_chunk(file, "CMAP", KRGB);
    build_iff_chunk(file, "CRNG", "0000 1000 0000 01 03");
    build_iff_chunk(file, "BODY", "03 01 02 c8 00 fd 03");
}

const specimen iff_specimens[] = {
    SPECIMEN(ilbm_chunks_come_in_any_order_and_odd_ones_are_padded, "ilbm", KRGB, "00 01 02 03",
             .aspect = "5:6"),
    SPECIMEN(ilbm_amiga_colors_are_widened, "ilbm", .colors = "000000 ff0000 112233 000000"),
    SPECIMEN(ilbm_colors_declared_full_are_not_widened, "ilbm",
             .colors = "000000 f00000 102030 000000"),
    SPECIMEN(ilbm_colors_are_full_if_any_channel_has_low_bits, "ilbm",
             .colors = "000000 f00000 102031 000000"),
    SPECIMEN(ilbm_without_a_palette_is_gray, "ilbm", .colors = "000000 555555 aaaaaa ffffff"),
    SPECIMEN(ilbm_transparent_color_is_clear, "ilbm", .colors = "000000 ff0000 - 0000ff"),
    SPECIMEN(pbm_transparent_color_may_be_the_last_and_no_mode_applies, "pbm", "00ff00 -", "02 ff"),
    SPECIMEN(ilbm_runs_cross_planes_and_rows, "ilbm", .indices = "02 01 03 02"),
    SPECIMEN(ilbm_mask_moves_only_pixels_whose_entry_also_shows, "ilbm", "ff0000 - - 0000ff",
             .indices = "01 04 02 03"),
    SPECIMEN(ilbm_half_brite_halves_the_first_32, "ilbm", "ff8041 7f4020", .indices = "01 21"),
    SPECIMEN(ilbm_of_six_planes_and_32_colors_is_half_brite, "ilbm", .colors = "ff8041 7f4020"),
    SPECIMEN(ilbm_half_brite_keeps_a_full_palette, "ilbm", .colors = "ff8041 ff8041"),
    SPECIMEN(ilbm_ham6_modifies_the_pixel_to_the_left, "ilbm",
             .colors = "ff0203 445566 445522 448822"),
    SPECIMEN(ilbm_of_six_planes_and_16_colors_is_ham, "ilbm", .colors = "ff8041 118041"),
    SPECIMEN(ilbm_ham5_modifies_only_blue, "ilbm", .colors = "010222"),
    SPECIMEN(ilbm_ham8_has_six_bits_a_channel, "ilbm", .colors = "860203"),
    SPECIMEN(ilbm_of_24_planes_is_red_green_blue, "ilbm", .colors = "010280 -"),
    SPECIMEN(ilbm_stale_aspect_follows_the_screen_mode, "ilbm", .aspect = "5:11"),
    SPECIMEN(ilbm_stale_aspect_is_wider_when_interlaced, "ilbm", .aspect = "20:11"),
    SPECIMEN(ilbm_ctbl_has_a_palette_for_each_row, "ilbm", "112233 445566 445566",
             .indices = "01 01 01"),
    SPECIMEN(ilbm_sham_serves_both_fields_of_an_interlaced_ham, "ilbm",
             .colors = "112233 002233 112233 002233 445566 005566"),
    SPECIMEN(ilbm_pchg_may_start_above_the_picture, "ilbm", .colors = "112233 112233 445566"),
    SPECIMEN(ilbm_pchg_big_changes_are_red_blue_green, "ilbm", .colors = "ff0000 103020"),
    SPECIMEN(ilbm_pchg_may_be_huffman_coded, "ilbm", .colors = "ff0000 221122"),
    SPECIMEN(ilbm_pchg_changes_the_half_brite_entry_too, "ilbm", .colors = "224466 112233"),
    SPECIMEN(acbm_has_one_whole_plane_after_another, "acbm", .indices = "00 01 02 03"),
    SPECIMEN(anim_changes_the_frame_before_last_unless_told_otherwise, "anim",
             "000000 000000 00ff00 ff0000 ff0000 00ff00 000000 000000 0000ff "
             "ff0000 ff0000 00ff00 040506 040506 00ff00",
             .durations = "100 200 50 16 16"),
    SPECIMEN(ilbm_crng_is_active_by_flag_rate_and_span, "ilbm",
             .ranges = "1-4@15/1 2-9@-30/1 0-255@60/1"),
    SPECIMEN(ilbm_ccrt_gives_the_time_of_a_step, "ilbm", .ranges = "1-3@-4/1 4-7@2/3"),
    SPECIMEN(ilbm_drng_is_a_ring_whose_gaps_are_shaded, "ilbm",
             .ranges = "[3,112244,881122,1]@15/1"),
    SPECIMEN(pbm_rows_are_padded_and_ranges_need_no_flag, "pbm",
             "ff0000 00ff00 000000 0000ff 0000ff 0000ff", "01 02 c8 03 03 03",
             .ranges = "1-3@15/1"),
    {0},
};
