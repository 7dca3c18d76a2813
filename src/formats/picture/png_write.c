// An indexed PNG of the fewest bits that hold the palette, with GrafX2's chunk of ranges and
// Ingle's of motion; or one in true colour, if 256 entries will not do.

#include "formats/export/frame_colors.h"
#include "formats/export/kinds.h"
#include "formats/picture/crng.h"
#include "formats/picture/png_errors.h"
#include "formats/picture/png_motion.h"
#include "formats/picture/reader.h"

static void on_write(png_structp png, png_bytep bytes, size_t count) {
    byte_writer *out = png_get_io_ptr(png);
    emit(out, bytes, count);
    if (!out->error) return;
    ((png_trouble *)png_get_error_ptr(png))->status = INGLE_IO;
    png_longjmp(png, 1);
}

/// Without this, libpng takes the byte writer for a FILE.
static void on_flush(png_structp png) {
    (void)png;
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

static void set_header(png_structp png, png_infop info, ingle_surface surface, int bits, int type) {
    png_set_IHDR(png, info, (png_uint_32)surface.width, (png_uint_32)surface.height, bits, type,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
}

static void begin_indices(png_structp png, png_infop info, const ingle_picture *picture,
                          const ingle_buffer *motion) {
    int count = picture->color_count, bits = 1;
    while (1 << bits < count) bits *= 2;
    set_header(png, info, picture->surface, bits, PNG_COLOR_TYPE_PALETTE);
    set_palette(png, info, &picture->palette, count);
    // Differences between indices mean nothing, so filters only cost time.
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_check_for_invalid_index(png, 0);
    png_write_info(png, info);

    uint8_t records[INGLE_MAX_RANGES * CRNG_RECORD_SIZE];
    size_t size = ingle_crng_pack(picture->ranges, records, INGLE_MAX_RANGES, NULL);
    if (size) png_write_chunk(png, (png_const_bytep) "crNg", records, size);
    if (motion->size)
        png_write_chunk(png, (png_const_bytep)MOTION_CHUNK, motion->bytes, motion->size);
    png_set_packing(png);
}

static void begin_colors(png_structp png, png_infop info, const ingle_frame *frame) {
    bool opaque = !ingle_frame_transparency(frame, false);
    set_header(png, info, frame->surface, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA);
    png_write_info(png, info);
    if (opaque) png_set_filler(png, 0, PNG_FILLER_AFTER);
}

static ingle_status encode(png_structp png, png_infop info, const ingle_picture *picture,
                           const ingle_buffer *motion, ingle_report *report) {
    ingle_frame frame = ingle_picture_frame(picture);
    ingle_surface surface = picture->surface;
    if (picture->aspect.num > 0)
        png_set_pHYs(png, info, (png_uint_32)max_int(picture->aspect.den, 1),
                     (png_uint_32)picture->aspect.num, PNG_RESOLUTION_UNKNOWN);
    png_set_compression_level(png, 5);
    png_set_compression_buffer_size(png, 1 << 16);
    bool indexed = ingle_frame_form(&frame) == INGLE_ONE_PALETTE;
    if (indexed)
        begin_indices(png, info, picture, motion);
    else
        begin_colors(png, info, &frame);
    ingle_color colors[INGLE_MAX_SIDE];
    for (int y = 0; y < surface.height; y++) {
        ingle_status status = row_progress(y, surface.height, report);
        if (status) return status;
        if (!indexed) ingle_frame_read(&frame, (ingle_rect){0, y, surface.width, 1}, colors, 0);
        png_write_row(png, indexed ? ingle_surface_row(surface, y) : (png_bytep)colors);
    }
    png_write_end(png, NULL);
    return INGLE_OK;
}

static void encode_or_jump(png_structp png, png_infop info, const ingle_picture *picture,
                           const ingle_buffer *motion, png_trouble *trouble) {
    if (setjmp(png_jmpbuf(png))) return;
    ingle_status status = encode(png, info, picture, motion, trouble->report);
    if (status) trouble->status = status;
}

static ingle_status write_as_it_is(byte_writer *out, const ingle_picture *picture,
                                   const ingle_buffer *motion, ingle_report *report) {
    png_trouble trouble = {.report = report};
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &trouble, on_png_error,
                                                on_png_warning, &trouble, on_png_malloc, NULL);
    png_infop info = png_create_info_struct(png);
    if (info) {
        png_set_write_fn(png, out, on_write, on_flush);
        encode_or_jump(png, info, picture, motion, &trouble);
    } else {
        trouble.status = ingle_no_memory(report);
    }
    png_destroy_write_struct(&png, &info);
    return trouble.status;
}

static ingle_status write_png(byte_writer *out, const ingle_picture *picture,
                              ingle_report *report) {
    ingle_frame frame = ingle_picture_frame(picture);
    ingle_picture exact = {0};
    ingle_status status = ingle_frame_form(&frame) == INGLE_ONE_PALETTE
                              ? INGLE_OK
                              : ingle_index_frame(&frame, &exact, report);
    exact.aspect = picture->aspect;
    ingle_picture view = exact.surface.pixels ? exact : *picture;
    if (!view.colors) view.color_count = ingle_entries_needed(&view);
    ingle_buffer motion = {0};
    if (ingle_frame_form(&frame) == INGLE_ONE_PALETTE)
        status = ingle_motion_pack(&view, view.color_count, &motion, report);
    if (!status) status = write_as_it_is(out, &view, &motion, report);
    ingle_buffer_free(&motion);
    ingle_picture_free(&exact);
    return status;
}

const export_ops ingle_png_ops = {.write_picture = write_png};
