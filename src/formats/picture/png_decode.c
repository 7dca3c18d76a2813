// One PNG image of any type and depth. Palettes and greys of up to 8 bits keep their indices.

#include "formats/picture/crng.h"
#include "formats/picture/inflate.h"
#include "formats/picture/png.h"
#include "formats/picture/png_errors.h"
#include "formats/picture/reader.h"

typedef struct {
    png_trouble trouble;
    png_structp png;
    png_infop info;
    input *file;
    int64_t offset;
    bool checked, warned;
    ingle_picture *picture;
    ingle_color **colors;
} decoder;

static void check(decoder *self, ingle_status status) {
    if (!status) return;
    self->trouble.status = status;
    png_longjmp(self->png, 1);
}

static void on_read(png_structp png, png_bytep to, size_t count) {
    decoder *self = png_get_io_ptr(png);
    cursor bytes;
    ingle_report *report = self->trouble.report;
    check(self, ingle_input_view(self->file, self->offset, (int64_t)count, &bytes, report));
    if (bytes.left < count) check(self, cut_short(report, "a chunk"));
    memcpy(to, bytes.at, count);
    self->offset += (int64_t)count;
}

/// Other warnings are about colour profiles and the like, which change no pixel.
static void on_warning(png_structp png, const char *message) {
    decoder *self = png_get_io_ptr(png);
    if (!self || self->warned || !strstr(message, "CRC error")) return;
    ingle_warn(self->trouble.report, "a damaged chunk is left out (%s)", message);
    self->warned = true;
}

static void read_palette(decoder *self) {
    ingle_color *colors = self->picture->palette.colors;
    png_colorp entries = NULL;
    int count = 0, alpha_count = 0;
    png_get_PLTE(self->png, self->info, &entries, &count);
    for (int i = 0; i < count; i++)
        colors[i] = (ingle_color){entries[i].red, entries[i].green, entries[i].blue, 255};
    self->picture->color_count = count;
    png_bytep alphas = NULL;
    png_get_tRNS(self->png, self->info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < min_int(alpha_count, count); i++) colors[i].a = alphas[i];
}

static void read_grays(decoder *self) {
    ingle_set_grays(self->picture, 1 << png_get_bit_depth(self->png, self->info));
    png_color_16p key = NULL;
    png_get_tRNS(self->png, self->info, NULL, NULL, &key);
    if (key && key->gray < self->picture->color_count)
        self->picture->palette.colors[key->gray].a = 0;
}

static void read_ranges(decoder *self) {
    png_unknown_chunkp chunks = NULL;
    int count = png_get_unknown_chunks(self->png, self->info, &chunks);
    for (int i = 0; i < count; i++) {
        cursor records = {.at = chunks[i].data, .left = chunks[i].size};
        check(self, ingle_crng_unpack(records, self->picture, self->trouble.report));
    }
}

static void read_header(decoder *self) {
    png_set_read_fn(self->png, self, on_read);
    // The size is checked below, where the message can state the limit.
    png_set_user_limits(self->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Text and profiles are skipped without being inflated.
    png_set_keep_unknown_chunks(self->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(self->png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "pHYs",
                                1);
    png_set_keep_unknown_chunks(self->png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep) "crNg", 1);
    // Some versions of libpng hold even the chunks that they skip to this limit.
    png_set_chunk_malloc_max(self->png, (png_alloc_size_t)max_i64(self->file->size, 1 << 16));
    if (self->checked) {
        png_set_crc_action(self->png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
#ifdef PNG_IGNORE_ADLER32
        png_set_option(self->png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    }
    png_set_check_for_invalid_index(self->png, 0);
    png_read_info(self->png, self->info);
}

static void read_pixels(decoder *self, bool indexed) {
    if (indexed) {
        png_set_packing(self->png);
    } else {
        png_set_expand(self->png);
        png_set_scale_16(self->png);
        png_set_gray_to_rgb(self->png);
        png_set_add_alpha(self->png, 255, PNG_FILLER_AFTER);
    }
    int passes = png_set_interlace_handling(self->png);
    png_read_update_info(self->png, self->info);
    ingle_surface surface = self->picture->surface;
    if (!indexed) {
        surface.pixels = (uint8_t *)*self->colors;
        surface.stride *= (ptrdiff_t)sizeof(ingle_color);
    }
    while (passes--)
        for (int y = 0; y < surface.height; y++) {
            png_read_row(self->png, ingle_surface_row(surface, y), NULL);
            check(self, ingle_reader_row_progress(y, surface.height, self->trouble.report));
        }
    png_read_end(self->png, self->info);
}

static void decode(decoder *self) {
    ingle_report *report = self->trouble.report;
    read_header(self);
    int width = (int)png_get_image_width(self->png, self->info);
    int height = (int)png_get_image_height(self->png, self->info);
    int type = png_get_color_type(self->png, self->info);
    int bits = png_get_bit_depth(self->png, self->info) * png_get_channels(self->png, self->info);
    check(self, ingle_stated_size_check(width, height, report));
    if ((int64_t)width * height * bits / 8 / DEFLATE_RATIO > self->file->size - self->offset)
        check(self, cut_short(report, "its pixels"));

    bool indexed = type == PNG_COLOR_TYPE_PALETTE || (type == PNG_COLOR_TYPE_GRAY && bits <= 8);
    check(self,
          ingle_frame_alloc(width, height, self->picture, indexed ? NULL : self->colors, report));
    if (type & PNG_COLOR_MASK_COLOR) read_palette(self);
    if (type == PNG_COLOR_TYPE_GRAY && indexed) read_grays(self);
    png_uint_32 across = 0, down = 0;
    png_get_pHYs(self->png, self->info, &across, &down, NULL);
    ingle_set_aspect(self->picture, down, across);
    read_pixels(self, indexed);
    if (indexed) read_ranges(self);
}

static void decode_or_jump(decoder *self) {
    if (!setjmp(png_jmpbuf(self->png))) decode(self);
}

ingle_status ingle_png_decode(input *file, bool checked, ingle_picture *picture,
                              ingle_color **colors, ingle_report *report) {
    decoder self = {.trouble.report = report,
                    .file = file,
                    .checked = checked,
                    .picture = picture,
                    .colors = colors};
    self.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &self.trouble, on_png_error,
                                        on_warning, &self.trouble, on_png_malloc, NULL);
    self.info = png_create_info_struct(self.png);
    if (self.info)
        decode_or_jump(&self);
    else
        self.trouble.status = ingle_no_memory(report);
    png_destroy_read_struct(&self.png, &self.info, NULL);
    return self.trouble.status;
}
