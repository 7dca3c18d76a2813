#include "specimens.h"

enum { BACKGROUND = 8, REFERENCE = 64, GROUP = 1, TILEMAP = 2, MULTIPLY = 1 };

static void begin(built_file *file, int width, int height, int bits) {
    build_flic(file, (flic_spec){ASEPRITE, width, height, bits, .flags = 1, .speed = 80});
    build_flic_frame(file, 0);
    build_flic_chunk(file, 0x0004, "211x", 1, 0, 4, KRGB);
}

static void add_dot(built_file *file, int layer, int x, const char *pixel) {
    build_ase_cel(file, (cel_spec){layer, x, .width = 1, .height = 1}, pixel);
}

static void aseprite_cels_are_clipped_and_the_clear_index_shows_through(built_file *file) {
    begin(file, 3, 1, 8);
    file->data[34] = 2;
    file->data[35] = 1;
    build_ase_layer(file, (layer_spec){0});
    build_ase_layer(file, (layer_spec){0});
    build_ase_cel(file, (cel_spec){0, -1, -1, .width = 3, .height = 2, .raw = true},
                  "030303 030102");
    build_ase_cel(file, (cel_spec){1, .width = 2, .height = 1}, "0300");
}

static void aseprite_background_shows_the_clear_index(built_file *file) {
    begin(file, 2, 1, 8);
    file->data[28] = 3;
    build_ase_layer(file, (layer_spec){.flags = BACKGROUND});
    build_ase_cel(file, (cel_spec){.width = 2, .height = 1}, "0300");
}

static void aseprite_hidden_groups_and_references_do_not_show(built_file *file) {
    begin(file, 4, 1, 8);
    build_ase_layer(file, (layer_spec){.type = GROUP, .hidden = true});
    build_ase_layer(file, (layer_spec){.type = GROUP, .depth = 1});
    build_ase_layer(file, (layer_spec){.depth = 2});
    build_ase_layer(file, (layer_spec){.type = GROUP, .fade = 255});
    build_ase_layer(file, (layer_spec){.depth = 1});
    build_ase_layer(file, (layer_spec){.flags = REFERENCE});
    add_dot(file, 2, 0, "01");
    add_dot(file, 4, 1, "02");
    add_dot(file, 5, 2, "03");
}

static void aseprite_z_reorders_cels(built_file *file) {
    begin(file, 1, 1, 8);
    build_ase_layer(file, (layer_spec){0});
    build_ase_layer(file, (layer_spec){0});
    build_ase_cel(file, (cel_spec){0, .z = 1, .width = 1, .height = 1}, "01");
    add_dot(file, 1, 0, "02");
}

static void aseprite_links_reach_back_and_palettes_change(built_file *file) {
    begin(file, 2, 1, 8);
    build_ase_layer(file, (layer_spec){0});
    add_dot(file, 0, 1, "01");
    build_flic_frame(file, 30);
    build_flic_frame(file, 50);
    build_flic_chunk(file, 0x2019, "444z2x2s", 4, 1, 1, 8, 1, "10203080", 1, "n");
    build_flic_chunk(file, 0x0004, "211x", 1, 0, 4, KRGB);
    build_ase_link(file, (cel_spec){.x = 1}, 0);
}

static void aseprite_blended_indices_take_new_entries(built_file *file) {
    begin(file, 3, 1, 8);
    build_ase_layer(file, (layer_spec){0});
    build_ase_layer(file, (layer_spec){.fade = 127});
    build_ase_cel(file, (cel_spec){.width = 2, .height = 1}, "0102");
    build_ase_cel(file, (cel_spec){1, .width = 3, .height = 1}, "030203");
}

static void aseprite_rgb_layers_blend(built_file *file) {
    begin(file, 2, 1, 32);
    build_ase_layer(file, (layer_spec){0});
    build_ase_layer(file, (layer_spec){.mode = MULTIPLY});
    add_dot(file, 0, 0, "ff8033ff");
    build_ase_cel(file, (cel_spec){1, .width = 2, .height = 1}, "808005ff 808005ff");
}

static void aseprite_modes_merge_twice_over_a_thin_backdrop(built_file *file) {
    begin(file, 1, 1, 32);
    build_ase_layer(file, (layer_spec){0});
    build_ase_layer(file, (layer_spec){.mode = MULTIPLY});
    add_dot(file, 0, 0, "00000080");
    add_dot(file, 1, 0, "ffffffff");  // 255, halved to 127 and again to 63
}

/// Green hides red inside a half-clear group, over blue.
static void faded_group(built_file *file, int bits, const char *const dots[3]) {
    begin(file, 1, 1, bits);
    file->data[14] = 3;
    build_ase_layer(file, (layer_spec){0});
    build_ase_layer(file, (layer_spec){.type = GROUP, .fade = 127});
    build_ase_layer(file, (layer_spec){.depth = 1});
    build_ase_layer(file, (layer_spec){.depth = 1});
    for (int i = 0; i < 3; i++) add_dot(file, i ? i + 1 : 0, 0, dots[i]);
}

static void aseprite_groups_fade_as_one(built_file *file) {
    faded_group(file, 32, (const char *[]){"0000ffff", "ff0000ff", "00ff00ff"});
}

static void aseprite_indexed_groups_fade_as_one(built_file *file) {
    faded_group(file, 8, (const char *[]){"03", "01", "02"});
}

static void aseprite_rgb_is_indexed_by_its_palette_in_every_frame(built_file *file) {
    begin(file, 2, 1, 32);
    build_ase_layer(file, (layer_spec){0});
    add_dot(file, 0, 0, "0000ffff");
    build_flic_frame(file, 0);
    build_ase_cel(file, (cel_spec){.width = 2, .height = 1}, "00ff00ff ff0000ff");
}

static void aseprite_gray_has_alpha(built_file *file) {
    begin(file, 2, 1, 16);
    build_ase_layer(file, (layer_spec){0});
    add_dot(file, 0, 0, "4080");
}

static void aseprite_tiles_flip(built_file *file) {
    begin(file, 10, 2, 8);
    build_flic_chunk(file, 0x2023, "44422z4d", 0, 6, 2, 2, 2, 18, 0, "09090909 01020304");
    file->data[128 + 16 + 22 + 6 + 34] =
        (uint8_t)(file->size - (128 + 16 + 22 + 6 + 38));  // its size
    build_ase_layer(file, (layer_spec){.type = TILEMAP});
    build_flic_chunk(file, 0x2005, "z122z2224444zd", 6, 255, 3, 0, 5, 5, 1, 32, 0x1fffffff,
                     0x80000000, 0x40000000, 0x20000000, 10,
                     "00000000 01000000 01000080 01000040 010000a0");
}

const specimen aseprite_specimens[] = {
    SPECIMEN(aseprite_cels_are_clipped_and_the_clear_index_shows_through, "aseprite",
             "0000ff 00ff00 -", "03 02 00", .aspect = "2:1"),
    SPECIMEN(aseprite_background_shows_the_clear_index, "aseprite", .colors = "0000ff 000000"),
    SPECIMEN(aseprite_hidden_groups_and_references_do_not_show, "aseprite",
             .colors = "- 00ff00 - -"),
    SPECIMEN(aseprite_z_reorders_cels, "aseprite", .indices = "01"),
    SPECIMEN(aseprite_links_reach_back_and_palettes_change, "aseprite", "- ff0000 - - - 10203080",
             .durations = "80 30 50"),
    SPECIMEN(aseprite_blended_indices_take_new_entries, "aseprite", "7f0080 00ff00 0000ff80",
             .indices = "04 02 05"),
    SPECIMEN(aseprite_rgb_layers_blend, "aseprite", .colors = "804001 808005"),
    SPECIMEN(aseprite_modes_merge_twice_over_a_thin_backdrop, "aseprite", .colors = "3f3f3f"),
    SPECIMEN(aseprite_groups_fade_as_one, "aseprite", .colors = "00807f"),
    SPECIMEN(aseprite_indexed_groups_fade_as_one, "aseprite", .colors = "00807f"),
    SPECIMEN(aseprite_rgb_is_indexed_by_its_palette_in_every_frame, "aseprite",
             "0000ff - 00ff00 ff0000", "03 04 02 01", .durations = "80 80"),
    SPECIMEN(aseprite_gray_has_alpha, "aseprite", .colors = "40404080 -"),
    SPECIMEN(aseprite_tiles_flip, "aseprite",
             .indices = "00 00 01 02 02 01 03 04 03 01 00 00 03 04 04 03 01 02 04 02"),
    {0},
};
