// An indexed PNG of the fewest bits that hold the palette, with GrafX2's chunk of ranges and
// Ingle's of motion; or one in true colour, if 256 entries will not do.

#include "formats/export/exporter.h"
#include "formats/export/frame_colors.h"
#include "formats/picture/crng.h"
#include "formats/picture/png_errors.h"
#include "formats/picture/png_motion.h"
#include "formats/picture/reader.h"

typedef struct {
    ingle_picture picture;
    int scale;
    ingle_buffer motion;  ///< The data of Ingle's own chunk, if it needs one.
} png_plan;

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

/// libpng's warnings are about colour profiles and the like, which change no index.
static void on_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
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

static void set_header(png_structp png, png_infop info, const png_plan *plan, int bits, int type) {
    ingle_surface surface = plan->picture.surface;
    png_set_IHDR(png, info, (png_uint_32)(surface.width * plan->scale),
                 (png_uint_32)(surface.height * plan->scale), bits, type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
}

static void begin_indices(png_structp png, png_infop info, const png_plan *plan) {
    const ingle_picture *picture = &plan->picture;
    int count = picture->color_count, bits = 1;
    while (1 << bits < count) bits *= 2;
    set_header(png, info, plan, bits, PNG_COLOR_TYPE_PALETTE);
    set_palette(png, info, &picture->palette, count);
    // Differences between indices mean nothing, so filters only cost time.
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_check_for_invalid_index(png, 0);
    png_write_info(png, info);

    uint8_t records[INGLE_MAX_RANGES * CRNG_RECORD_SIZE];
    size_t size = ingle_crng_pack(picture->ranges, records, INGLE_MAX_RANGES, NULL);
    if (size) png_write_chunk(png, (png_const_bytep) "crNg", records, size);
    if (plan->motion.size)
        png_write_chunk(png, (png_const_bytep)MOTION_CHUNK, plan->motion.bytes, plan->motion.size);
    png_set_packing(png);
}

static void begin_colors(png_structp png, png_infop info, const png_plan *plan) {
    ingle_frame frame = ingle_picture_frame(&plan->picture);
    bool opaque = !ingle_frame_transparency(&frame, false);
    set_header(png, info, plan, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA);
    png_write_info(png, info);
    if (opaque) png_set_filler(png, 0, PNG_FILLER_AFTER);
}

/// Row `y` of `frame`, as indices if it has one palette and otherwise as colours, `scale` times as
/// wide. It is made in `room`, which holds a row of the file, unless the frame has it as it is.
static const uint8_t *widened_row(const ingle_frame *frame, int y, int scale, ingle_color *room) {
    int width = frame->surface.width;
    if (ingle_frame_form(frame) == INGLE_ONE_PALETTE) {
        ingle_surface row = ingle_surface_crop(frame->surface, (ingle_rect){0, y, width, 1});
        if (scale == 1) return row.pixels;
        ingle_surface_stretch((ingle_surface){(uint8_t *)room, width * scale, 1, 0}, row);
        return (uint8_t *)room;
    }
    ingle_frame_read(frame, (ingle_rect){0, y, width, 1}, room, 0);
    // From the right, so that no colour is overwritten before it has been spread.
    for (int x = width - 1; scale > 1 && x >= 0; x--)
        for (int i = scale - 1; i >= 0; i--) room[x * scale + i] = room[x];
    return (uint8_t *)room;
}

static ingle_status encode(png_structp png, png_infop info, const png_plan *plan,
                           ingle_report *report) {
    const ingle_picture *picture = &plan->picture;
    ingle_frame frame = ingle_picture_frame(picture);
    if (picture->aspect.num > 0)
        png_set_pHYs(png, info, (png_uint_32)max_int(picture->aspect.den, 1),
                     (png_uint_32)picture->aspect.num, PNG_RESOLUTION_UNKNOWN);
    png_set_compression_level(png, 5);
    png_set_compression_buffer_size(png, 1 << 16);
    (ingle_frame_form(&frame) == INGLE_ONE_PALETTE ? begin_indices : begin_colors)(png, info, plan);
    ingle_color room[INGLE_MAX_SIDE];
    const uint8_t *row = NULL;
    for (int y = 0, height = frame.surface.height * plan->scale; y < height; y++) {
        ingle_status status = row_progress(y, height, report);
        if (status) return status;
        if (y % plan->scale == 0) row = widened_row(&frame, y / plan->scale, plan->scale, room);
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    return INGLE_OK;
}

static void encode_or_jump(png_structp png, png_infop info, const png_plan *plan,
                           png_trouble *trouble) {
    if (setjmp(png_jmpbuf(png))) return;
    ingle_status status = encode(png, info, plan, trouble->report);
    if (status) trouble->status = status;
}

static ingle_status write_planned(byte_writer *out, const png_plan *plan, ingle_report *report) {
    png_trouble trouble = {.report = report};
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &trouble, on_png_error,
                                                on_warning, &trouble, on_png_malloc, NULL);
    png_infop info = png_create_info_struct(png);
    if (info) {
        png_set_write_fn(png, out, on_write, on_flush);
        encode_or_jump(png, info, plan, &trouble);
    } else {
        trouble.status = ingle_no_memory(report);
    }
    png_destroy_write_struct(&png, &info);
    return trouble.status;
}

static ingle_status write_scaled(byte_writer *out, const ingle_picture *picture, int scale,
                                 ingle_report *report) {
    ingle_frame frame = ingle_picture_frame(picture);
    ingle_picture exact = {0};
    ingle_status status = ingle_frame_form(&frame) == INGLE_ONE_PALETTE
                              ? INGLE_OK
                              : ingle_index_frame(&frame, &exact, report);
    exact.aspect = picture->aspect;
    png_plan plan = {.picture = exact.surface.pixels ? exact : *picture, .scale = scale};
    if (!plan.picture.colors) plan.picture.color_count = ingle_entries_needed(&plan.picture);
    if (ingle_frame_form(&frame) == INGLE_ONE_PALETTE)
        status = ingle_motion_pack(&plan.picture, plan.picture.color_count, &plan.motion, report);
    if (!status) status = write_planned(out, &plan, report);
    ingle_buffer_free(&plan.motion);
    ingle_picture_free(&exact);
    return status;
}

static ingle_status write_png(byte_writer *out, const ingle_picture *picture,
                              ingle_report *report) {
    return write_scaled(out, picture, 1, report);
}

/// An export is enlarged here, a row at a time, to spare a copy of the picture at its full size.
static ingle_status png_put(exporter *self, const ingle_frame *frame, ingle_report *report) {
    ingle_picture picture = ingle_export_picture(self, frame);
    ingle_named_report named;
    ingle_status status = write_scaled(&self->out, &picture, self->scale,
                                       ingle_named_report_begin(&named, self->name, report));
    return self->out.error ? INGLE_OK : ingle_named_report_end(&named, status);
}

const export_ops ingle_png_ops = {
    .write_picture = write_png, .size = sizeof(exporter), .scales = true, .put = png_put};
