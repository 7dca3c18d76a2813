// Small picture files built byte by byte from their specifications, with no help from Ingle.
//
// Data is given in hexadecimal, with spaces anywhere. The fuzzers' seeds are made with these too,
// so they abort rather than use cmocka.

#ifndef TESTS_FILE_BUILDERS_H
#define TESTS_FILE_BUILDERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t data[1 << 18];
    size_t size;
    size_t frame_start;  ///< Of a FLIC's or Aseprite's last frame.
    int sequence;        ///< An APNG's next number.
} built_file;

/// Appends one argument for each letter of `layout`: an int of 1, 2 or 4 bytes, `z` that many
/// zeros, `s` a string, `x` a string of hexadecimal, `d` the same deflated. `<` and `>` set the
/// byte order, which starts as big-endian.
void build(built_file *file, const char *layout, ...);

typedef struct {
    bool chunky;
    int width, height, planes, masking, compression, flags, transparent;
    int pixel_width, pixel_height;
} iff_spec;

void build_iff(built_file *file, iff_spec spec);
void build_iff_chunk(built_file *file, const char *name, const char *hex);

void build_png(built_file *file, int width, int height, int bits, int type);
void build_png_chunk(built_file *file, const char *name, const char *hex);
/// `rows` include their filter bytes.
void build_png_pixels(built_file *file, const char *rows);

typedef struct {
    int x, y, width, height;
    int delay;  ///< In hundredths of a second.
    int disposal;
    bool over;   ///< APNG.
    bool keyed;  ///< GIF, as is the rest.
    int key;
    bool interlaced;
    const char *table;
} frame_spec;

void build_apng_frame(built_file *file, frame_spec spec, const char *rows);

/// A table has 2, 4, ... 256 colours, or is null.
void build_gif(built_file *file, int width, int height, const char *table);
void build_gif_frame(built_file *file, frame_spec spec, const char *indices);

typedef struct {
    int width, height, bits, compression;
    int header_size;  ///< Default: 40.
    int across, down;
    const char *table;  ///< What follows the first 40 bytes of the header: masks, then the palette.
} bmp_spec;

void build_bmp(built_file *file, bmp_spec spec, const char *pixels);

typedef struct {
    int version, width, height, bits, planes, stride;
    const char *table;  ///< In the header.
} pcx_spec;

void build_pcx(built_file *file, pcx_spec spec, const char *runs);

enum { FLI = 0xaf11, FLC = 0xaf12, ASEPRITE = 0xa5e0 };

typedef struct {
    int magic, width, height, bits, flags, speed;
    int clear_index, pixel_width, pixel_height;  ///< Aseprite.
} flic_spec;

/// The counts and sizes of frames and chunks are kept up to date as they are added.
void build_flic(built_file *file, flic_spec spec);
void build_flic_frame(built_file *file, int delay);
/// Takes the chunk's data as `build` does, but little-endian.
void build_flic_chunk(built_file *file, int type, const char *layout, ...);

typedef struct {
    bool hidden;
    int flags, type, depth, mode;
    int fade;  ///< 255 less the opacity.
} layer_spec;

typedef struct {
    int layer, x, y, z, width, height, fade;
    bool raw;
} cel_spec;

void build_ase_layer(built_file *file, layer_spec spec);
void build_ase_cel(built_file *file, cel_spec spec, const char *pixels);
void build_ase_link(built_file *file, cel_spec spec, int frame);

#endif
