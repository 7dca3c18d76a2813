#include "file_builders.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static void add_byte(built_file *file, unsigned value) {
    if (file->size == sizeof file->data) abort();
    file->data[file->size++] = (uint8_t)value;
}

static void add_hex(built_file *file, const char *hex) {
    while (hex && *(hex += strspn(hex, " "))) {
        if (strspn(hex, "0123456789abcdef") < 2) abort();
        add_byte(file, (unsigned)strtoul((char[]){hex[0], hex[1], 0}, NULL, 16));
        hex += 2;
    }
}

/// The bytes of `hex`, until the next call.
static const built_file *decoded(const char *hex) {
    static built_file bytes;
    bytes.size = 0;
    add_hex(&bytes, hex);
    return &bytes;
}

static void add_deflated(built_file *file, const char *hex) {
    const built_file *plain = decoded(hex);
    uLongf size = sizeof file->data - file->size;
    if (compress(file->data + file->size, &size, plain->data, plain->size)) abort();
    file->size += size;
}

static void add_fields(built_file *file, bool big, const char *layout, va_list fields) {
    for (; *layout; layout++) {
        if (*layout == '<' || *layout == '>') {
            big = *layout == '>';
        } else if (*layout == 'x' || *layout == 'd') {
            (*layout == 'x' ? add_hex : add_deflated)(file, va_arg(fields, const char *));
        } else if (*layout == 's') {
            for (const char *text = va_arg(fields, const char *); *text; text++)
                add_byte(file, (uint8_t)*text);
        } else if (*layout == 'z') {
            for (int count = va_arg(fields, int); count; count--) add_byte(file, 0);
        } else {
            unsigned value = va_arg(fields, unsigned);
            for (int size = *layout - '0', i = 0; i < size; i++)
                add_byte(file, value >> 8 * (big ? size - 1 - i : i));
        }
    }
}

void build(built_file *file, const char *layout, ...) {
    va_list fields;
    va_start(fields, layout);
    add_fields(file, true, layout, fields);
    va_end(fields);
}

/// Overwrites one field that was written earlier.
static void amend(built_file *file, size_t at, const char *layout, size_t value) {
    size_t size = file->size;
    file->size = at;
    build(file, layout, (unsigned)value);
    file->size = size;
}

static void count_one_more(built_file *file, size_t at) {
    amend(file, at, "<2", file->data[at] + file->data[at + 1] * 256u + 1);
}

static int hex_size(const char *hex) {
    return (int)decoded(hex)->size;
}

void build_iff(built_file *file, iff_spec spec) {
    file->size = 0;
    build(file, "s4ss4", "FORM", 0, spec.chunky ? "PBM " : "ILBM", "BMHD", 20);
    build(file, "22z1111211z", spec.width, spec.height, 4, spec.planes, spec.masking,
          spec.compression, spec.flags, spec.transparent, spec.pixel_width, spec.pixel_height, 4);
}

void build_iff_chunk(built_file *file, const char *name, const char *hex) {
    build(file, "s4xz", name, hex_size(hex), hex, hex_size(hex) % 2);
    amend(file, 4, "4", file->size - 8);
}

static size_t begin_png_chunk(built_file *file, const char *name) {
    build(file, "4s", 0, name);
    return file->size - 4;
}

static void end_png_chunk(built_file *file, size_t name_at) {
    amend(file, name_at - 4, "4", file->size - name_at - 4);
    build(file, "4", (unsigned)crc32_z(0, file->data + name_at, file->size - name_at));
}

void build_png(built_file *file, int width, int height, int bits, int type) {
    file->size = 0;
    file->sequence = 0;
    build(file, "s", "\x89PNG\r\n\x1a\n");
    size_t start = begin_png_chunk(file, "IHDR");
    build(file, "4411z", width, height, bits, type, 3);
    end_png_chunk(file, start);
}

void build_png_chunk(built_file *file, const char *name, const char *hex) {
    size_t start = begin_png_chunk(file, name);
    build(file, "x", hex);
    end_png_chunk(file, start);
}

void build_png_pixels(built_file *file, const char *rows) {
    size_t start = begin_png_chunk(file, "IDAT");
    build(file, "d", rows);
    end_png_chunk(file, start);
}

void build_apng_frame(built_file *file, frame_spec spec, const char *rows) {
    size_t start = begin_png_chunk(file, "fcTL");
    build(file, "444442211", file->sequence++, spec.width, spec.height, spec.x, spec.y, spec.delay,
          0, spec.disposal, spec.over);
    end_png_chunk(file, start);
    if (!rows) return;
    start = begin_png_chunk(file, "fdAT");
    build(file, "4d", file->sequence++, rows);
    end_png_chunk(file, start);
}

static int table_flags(const char *table) {
    int bits = 1;
    while (3 << bits < hex_size(table)) bits++;
    return table ? 0x80 | (bits - 1) : 0;
}

void build_gif(built_file *file, int width, int height, const char *table) {
    file->size = 0;
    build(file, "<s221zx", "GIF89a", width, height, table_flags(table), 2, table);
}

void build_gif_frame(built_file *file, frame_spec spec, const char *indices) {
    build(file, "<x121z", "21 f9 04", spec.disposal << 2 | spec.keyed, spec.delay, spec.key, 1);
    build(file, "<s22221x1", ",", spec.x, spec.y, spec.width, spec.height,
          table_flags(spec.table) | spec.interlaced << 6, spec.table, 8);
    // A clear code before every pixel keeps codes at 9 bits, and each byte is a block of its own.
    const built_file *pixels = decoded(indices);
    unsigned pending = 0, count = 0;
    for (size_t i = 0; i <= pixels->size; i++) {
        pending |= (256 | (i < pixels->size ? pixels->data[i] : 257u) << 9) << count;
        for (count += 18; count >= 8; count -= 8, pending >>= 8) build(file, "11", 1, pending);
    }
    if (count) build(file, "11", 1, pending);
    build(file, "z", 1);
}

void build_bmp(built_file *file, bmp_spec spec, const char *pixels) {
    file->size = 0;
    int size = spec.header_size ? spec.header_size : 40;
    build(file, "<sz44", "BM", 8, 0, size);
    if (size == 12)
        build(file, "<2222", spec.width, spec.height, 1, spec.bits);
    else
        build(file, "<44224z44z", spec.width, spec.height, 1, spec.bits, spec.compression, 4,
              spec.across, spec.down, 8);
    build(file, "x", spec.table);
    amend(file, 10, "<4", file->size);
    build(file, "x", pixels);
    amend(file, 2, "<4", file->size);
}

void build_pcx(built_file *file, pcx_spec spec, const char *runs) {
    file->size = 0;
    build(file, "<1111222222", 10, spec.version, 1, spec.bits, 5, 7, 4 + spec.width,
          6 + spec.height, 320, 200);
    build(file, "<xz12zx", spec.table, 49 - hex_size(spec.table), spec.planes, spec.stride, 60,
          runs);
}

void build_flic(built_file *file, flic_spec spec) {
    file->size = 0;
    build(file, "<422222", 0, spec.magic, 0, spec.width, spec.height, spec.bits);
    build(file, spec.magic == ASEPRITE ? "<42" : "<24", spec.flags, spec.speed);
    build(file, "z1z11z", 8, spec.clear_index, 5, spec.pixel_width, spec.pixel_height, 92);
}

void build_flic_frame(built_file *file, int delay) {
    file->frame_start = file->size;
    build(file, "<4222z", 16, 0xf1fa, 0, delay, 6);
    count_one_more(file, 6);
}

void build_flic_chunk(built_file *file, int type, const char *layout, ...) {
    size_t start = file->size;
    build(file, "<42", 0, type);
    va_list fields;
    va_start(fields, layout);
    add_fields(file, false, layout, fields);
    va_end(fields);
    amend(file, start, "<4", file->size - start);
    amend(file, file->frame_start, "<4", file->size - file->frame_start);
    amend(file, 0, "<4", file->size);
    count_one_more(file, file->frame_start + 6);
}

void build_ase_layer(built_file *file, layer_spec spec) {
    build_flic_chunk(file, 0x2004, "222z21z2sz", spec.flags | !spec.hidden, spec.type, spec.depth,
                     4, spec.mode, 255 - spec.fade, 3, 1, "L", spec.type == 2 ? 4 : 0);
}

void build_ase_cel(built_file *file, cel_spec spec, const char *pixels) {
    build_flic_chunk(file, 0x2005, spec.raw ? "222122z22x" : "222122z22d", spec.layer, spec.x,
                     spec.y, 255 - spec.fade, spec.raw ? 0 : 2, spec.z, 5, spec.width, spec.height,
                     pixels);
}

void build_ase_link(built_file *file, cel_spec spec, int frame) {
    build_flic_chunk(file, 0x2005, "222122z2", spec.layer, spec.x, spec.y, 255 - spec.fade, 1,
                     spec.z, 5, frame);
}
