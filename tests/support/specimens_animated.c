// GIF, APNG and FLIC.

#include <stdio.h>

#include "specimens.h"

static void end_gif(built_file *file) {
    build(file, "s", ";");
}

static void gif_keeps_indices_aspect_and_grafx2_ranges(built_file *file) {
    build_gif(file, 3, 1, KRGB);
    file->data[12] = 17;
    build(file, "xszsx", "21 ff 0b", "CRNG", 4, "1.0", "0c 1000 0001 01 03 2000 0003 00 01 00");
    build(file, "x", "21 fe 02 6869 00 00");
    build_gif_frame(file, (frame_spec){.width = 3, .height = 1, .keyed = true, .key = 2}, "030201");
    end_gif(file);
}

static void gif_interlaced_rows_find_their_places(built_file *file) {
    build_gif(file, 1, 6, KRGB);
    build_gif_frame(file, (frame_spec){.width = 1, .height = 6, .interlaced = true},
                    "00 04 02 01 03 05");
    end_gif(file);
}

static void gif_local_table_does_not_recolor_old_pixels(built_file *file) {
    build_gif(file, 2, 1, "0000ff 000000");
    build_gif_frame(file, (frame_spec){.width = 2, .height = 1, .delay = 1, .disposal = 1}, "0000");
    build_gif_frame(file, (frame_spec){1, 0, 1, 1, .delay = 2, .table = "ff0000 ffffff"}, "00");
    end_gif(file);
}

static void gif_key_of_a_later_frame_leaves_its_entry_to_old_pixels(built_file *file) {
    build_gif(file, 3, 1, "000000 ff0000 ff0000 0000ff");
    build_gif_frame(file, (frame_spec){.width = 3, .height = 1}, "020100");
    build_gif_frame(file, (frame_spec){0, 0, 3, 1, .keyed = true, .key = 2}, "020203");
    end_gif(file);
}

static void gif_frames_are_cleared_or_undone(built_file *file) {
    build_gif(file, 3, 1, KRGB);
    build_gif_frame(file, (frame_spec){.width = 2, .height = 1}, "0101");
    build_gif_frame(file, (frame_spec){1, 0, 2, 1, .disposal = 3}, "0202");
    build_gif_frame(file, (frame_spec){0, 0, 1, 1, .disposal = 2}, "03");
    build_gif_frame(file, (frame_spec){2, 0, 2, .height = 1}, "0003");
    end_gif(file);
}

static void gif_without_its_closing_byte_warns(built_file *file) {
    build_gif(file, 0, 0, KRGB);
    build_gif_frame(file, (frame_spec){.width = 1, .height = 1}, "01");
}

/// The first frame uses all 256 entries, so for a moment its cleared corner is a 257th colour.
static void gif_indices_return_after_a_moment_of_257_colors(built_file *file) {
    char table[256 * 6 + 1], indices[257 * 2 + 1];
    for (int i = 0; i < 256; i++) snprintf(table + 6 * i, 7, "0000%02x", i);
    for (int i = 0; i < 257; i++) snprintf(indices + 2 * i, 3, "%02x", (256 - i) % 256);
    build_gif(file, 257, 1, table);
    build_gif_frame(file, (frame_spec){.width = 257, .height = 1}, indices);
    build_gif_frame(file, (frame_spec){0, 0, 1, 1, .disposal = 2}, "07");
    build_gif_frame(file, (frame_spec){0, 0, 1, 1, .disposal = 3}, "09");
    end_gif(file);
}

static void apng_indexed_frames_keep_their_indices(built_file *file) {
    build_png(file, 2, 1, 8, 3);
    build_png_chunk(file, "acTL", "00000003 00000000");
    build_png_chunk(file, "PLTE", KRGB);
    build_png_chunk(file, "tRNS", "00");
    build_png_chunk(file, "crNg", "1000 0001 01 03");
    build_apng_frame(file, (frame_spec){0, 0, 2, 1, .delay = 5}, NULL);
    build_png_pixels(file, "00 01 02");
    build_apng_frame(file, (frame_spec){0, 0, 2, 1, .disposal = 2, .over = true}, "00 00 03");
    build_apng_frame(file, (frame_spec){0, 0, 1, 1, .delay = 1}, "00 00");
    build_png_chunk(file, "IEND", "");
}

static void apng_skips_a_still_that_is_no_frame_and_blends(built_file *file) {
    build_png(file, 2, 1, 8, 6);
    build_png_chunk(file, "acTL", "00000003 00000000");
    build_png_pixels(file, "00 ffffffff ffffffff");
    build_apng_frame(file, (frame_spec){0, 0, 2, 1, .delay = 2}, "00 000000ff 00ff00ff");
    build_apng_frame(file, (frame_spec){0, 0, 1, 1, 2, .disposal = 1, .over = true}, "00 ff000080");
    build_apng_frame(file, (frame_spec){1, 0, 1, 1, 2, .disposal = 2}, "00 0000ff40");
    build_png_chunk(file, "IEND", "");
}

static void fli_has_vga_colors_runs_and_deltas(built_file *file) {
    build_flic(file, (flic_spec){FLI, 4, 2, .speed = 7});
    build_flic_frame(file, 0);
    build_flic_chunk(file, 11, "2x", 2, "01 01 3f0000  01 01 001020");
    build_flic_chunk(file, 15, "x", "00 04 01  00 fe 0300 02 03");
    build_flic_frame(file, 0);
    build_flic_chunk(file, 12, "22x", 1, 1, "02  00 01 01  01 fe 00");
    build_flic_frame(file, 0);
    build_flic_chunk(file, 13, "");
}

static void flc_has_word_deltas_delays_and_a_ring_frame(built_file *file) {
    build_flic(file, (flic_spec){FLC, 3, 2, 8, .speed = 40});
    build(file, "<42z", 10, 0xf100, 4);
    build_flic_frame(file, 0);
    build_flic_chunk(file, 18, "x", "0102");
    build_flic_chunk(file, 16, "x", "010203 040506");
    build_flic_frame(file, 25);
    build_flic_chunk(file, 7, "2222x", 1, 0xffff, 0x8009, 1, "00 ff 0708");
    build_flic_frame(file, 0);
    build_flic_frame(file, 0);
    build_flic_chunk(file, 13, "");
    file->data[6]--;
}

static void flc_palette_changes_recolor_old_pixels(built_file *file) {
    build_flic(file, (flic_spec){FLC, 1, .height = 2});
    build_flic_frame(file, 0);
    build_flic_chunk(file, 4, "2x", 1, "00 01 ff0000");
    build_flic_chunk(file, 16, "x", "00000000 01000000");
    build_flic_frame(file, 0);
    build_flic_chunk(file, 4, "2x", 1, "01 01 0000ff");
}

const specimen animated_specimens[] = {
    SPECIMEN(gif_keeps_indices_aspect_and_grafx2_ranges, "gif", "0000ff - ff0000", "03 02 01",
             "1-3@15/1 0-1@-30/1", .aspect = "1:2"),
    SPECIMEN(gif_interlaced_rows_find_their_places, "gif", .indices = "00 01 02 03 04 05"),
    SPECIMEN(gif_local_table_does_not_recolor_old_pixels, "gif", "0000ff 0000ff 0000ff ff0000",
             "00 00 02 00", .durations = "100 20"),
    SPECIMEN(gif_key_of_a_later_frame_leaves_its_entry_to_old_pixels, "gif",
             "ff0000 ff0000 000000 ff0000 ff0000 0000ff", "02 01 00 02 01 03",
             .durations = "100 100"),
    SPECIMEN(gif_frames_are_cleared_or_undone, "gif",
             "ff0000 ff0000 - ff0000 00ff00 00ff00 0000ff ff0000 - - ff0000 000000",
             "01 01 04 01 02 02 03 01 04 04 01 00", .durations = "100 100 100 100"),
    SPECIMEN(gif_without_its_closing_byte_warns, "gif", "ff0000", .warning = "no closing byte"),
    SPECIMEN(gif_indices_return_after_a_moment_of_257_colors, "gif", .durations = "100 100 100"),
    SPECIMEN(apng_indexed_frames_keep_their_indices, "png", "ff0000 00ff00 ff0000 0000ff - 00ff00",
             "01 02 01 03 00 02", "1-3@15/1", .durations = "50 100 10"),
    SPECIMEN(apng_skips_a_still_that_is_no_frame_and_blends, "png",
             "000000 00ff00 800000 00ff00 - 0000ff40", .durations = "20 20 20"),
    SPECIMEN(fli_has_vga_colors_runs_and_deltas, "fli",
             "ff0000 ff0000 ff0000 ff0000 004182 000000 004182 004182 "
             "ff0000 ff0000 ff0000 ff0000 ff0000 000000 000000 000000 "
             "000000 000000 000000 000000 000000 000000 000000 000000",
             .durations = "100 100 100"),
    SPECIMEN(flc_has_word_deltas_delays_and_a_ring_frame, "flc",
             .indices = "01 02 03 04 05 06 01 02 03 07 08 09 01 02 03 07 08 09",
             .durations = "40 25 40"),
    SPECIMEN(flc_palette_changes_recolor_old_pixels, "flc", "ff0000 000000 ff0000 0000ff",
             .durations = "71 71"),
    {0},
};
