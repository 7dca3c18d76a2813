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

static void ilbm_without_a_palette_is_gray(built_file *file) {
    begin_ramp(file, (iff_spec){0}, NULL);
    end_ramp(file);
}

static void ilbm_transparent_color_is_clear(built_file *file) {
    begin_ramp(file, (iff_spec){.masking = 2, .transparent = 2}, KRGB);
    end_ramp(file);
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

static void ilbm_with_row_palettes_warns(built_file *file) {
    begin_ramp(file, (iff_spec){0}, KRGB);
    build_iff_chunk(file, "SHAM", "0000");
    end_ramp(file);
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
    SPECIMEN(ilbm_without_a_palette_is_gray, "ilbm", .colors = "000000 555555 aaaaaa ffffff"),
    SPECIMEN(ilbm_transparent_color_is_clear, "ilbm", .colors = "000000 ff0000 - 0000ff"),
    SPECIMEN(ilbm_runs_cross_planes_and_rows, "ilbm", .indices = "02 01 03 02"),
    SPECIMEN(ilbm_mask_moves_only_pixels_whose_entry_also_shows, "ilbm", "ff0000 - - 0000ff",
             .indices = "01 04 02 03"),
    SPECIMEN(ilbm_half_brite_halves_the_first_32, "ilbm", "ff8041 7f4020", .indices = "01 21"),
    SPECIMEN(ilbm_of_six_planes_and_32_colors_is_half_brite, "ilbm", .colors = "ff8041 7f4020"),
    SPECIMEN(ilbm_half_brite_keeps_a_full_palette, "ilbm", .colors = "ff8041 ff8041"),
    SPECIMEN(ilbm_ham6_modifies_the_pixel_to_the_left, "ilbm",
             .colors = "ff0203 445566 445522 448822"),
    SPECIMEN(ilbm_ham8_has_six_bits_a_channel, "ilbm", .colors = "860203"),
    SPECIMEN(ilbm_of_24_planes_is_red_green_blue, "ilbm", .colors = "010280 -"),
    SPECIMEN(ilbm_stale_aspect_follows_the_screen_mode, "ilbm", .aspect = "5:11"),
    SPECIMEN(ilbm_with_row_palettes_warns, "ilbm", .warning = "row to row"),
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
