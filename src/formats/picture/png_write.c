// An indexed PNG of the fewest bits that hold the palette, with GrafX2's chunk of ranges.

#include <errno.h>

#include "formats/picture/crng.h"
#include "formats/picture/png.h"
#include "formats/picture/png_errors.h"
#include "formats/picture/reader.h"

static void on_write(png_structp png, png_bytep bytes, size_t count) {
    if (fwrite(bytes, 1, count, png_get_io_ptr(png)) == count) return;
    png_trouble *trouble = png_get_error_ptr(png);
    trouble->status = ingle_fail(trouble->report, errno == EPIPE ? INGLE_CLOSED : INGLE_IO,
                                 "cannot write: %s", strerror(errno));
    png_longjmp(png, 1);
}

static void set_palette(png_structp png, png_infop info, const ingle_palette *palette, int count) {
    png_color entries[256];
    png_byte alphas[256];
    int alpha_count = 0;
    for (int i = 0; i < count; i++) {
        ingle_color color = palette->colors[i];
        entries[i] = (png_color){color.r, color.g, color.b};
        alphas[i] = color.a;
        if (color.a < 255) alpha_count = i + 1;
    }
    png_set_PLTE(png, info, entries, count);
    if (alpha_count) png_set_tRNS(png, info, alphas, alpha_count, NULL);
}

static void encode(png_structp png, png_infop info, const ingle_picture *picture,
                   ingle_report *report) {
    ingle_surface surface = picture->surface;
    int count = ingle_entries_needed(picture), bits = 1;
    while (1 << bits < count) bits *= 2;
    png_set_IHDR(png, info, (png_uint_32)surface.width, (png_uint_32)surface.height, bits,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE,
                 PNG_FILTER_TYPE_BASE);
    set_palette(png, info, &picture->palette, count);
    if (picture->aspect.num > 0)
        png_set_pHYs(png, info, (png_uint_32)max_int(picture->aspect.den, 1),
                     (png_uint_32)picture->aspect.num, PNG_RESOLUTION_UNKNOWN);
    // Differences between indices mean nothing, so filters only cost time.
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, 5);
    png_set_compression_buffer_size(png, 1 << 16);
    png_set_check_for_invalid_index(png, 0);
    png_write_info(png, info);

    uint8_t records[INGLE_MAX_RANGES * CRNG_RECORD_SIZE];
    size_t size = ingle_crng_pack(picture->ranges, records, INGLE_MAX_RANGES, report);
    if (size) png_write_chunk(png, (png_const_bytep) "crNg", records, size);

    png_set_packing(png);
    for (int y = 0; y < surface.height; y++) png_write_row(png, ingle_surface_row(surface, y));
    png_write_end(png, NULL);
}

static void encode_or_jump(png_structp png, png_infop info, const ingle_picture *picture,
                           ingle_report *report) {
    if (!setjmp(png_jmpbuf(png))) encode(png, info, picture, report);
}

ingle_status ingle_png_write(FILE *stream, const ingle_picture *picture, ingle_report *report) {
    png_trouble trouble = {.report = report};
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &trouble, on_png_error,
                                                on_png_warning, &trouble, on_png_malloc, NULL);
    png_infop info = png_create_info_struct(png);
    if (info) {
        png_set_write_fn(png, stream, on_write, NULL);
        encode_or_jump(png, info, picture, report);
    } else {
        trouble.status = ingle_no_memory(report);
    }
    png_destroy_write_struct(&png, &info);
    return trouble.status;
}
