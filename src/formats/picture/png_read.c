// PNG, and APNG as an animation. libpng knows no frames, so each is wrapped as a PNG of its own.

#include <stdlib.h>
#include <zlib.h>

#include "formats/byte_writer.h"
#include "formats/picture/canvas.h"
#include "formats/picture/crng.h"
#include "formats/picture/inflate.h"
#include "formats/picture/png_errors.h"
#include "formats/picture/png_motion.h"
#include "formats/picture/registry.h"

// One image of any type and depth. Palettes and greys of up to 8 bits keep their indices.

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

/// Passes on a wrong checksum. Other warnings are about colour profiles and the like, which change
/// no pixel.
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

/// Decodes the PNG in `file` into `picture` and, if it is in true colour, into new `*colors` too.
/// The caller frees both, after a failure as well. With `checked`, the caller has verified the
/// chunks' checksums, so libpng verifies none.
static ingle_status decode_image(input *file, bool checked, ingle_picture *picture,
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

// Chunks and frames

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_FRAMING = 12,  ///< Length, name and checksum.
    HEADER_SIZE = 13,
};

typedef struct {
    char name[5];
    int64_t at, size;  ///< Of its data.
} chunk;

typedef struct {
    uint32_t width, height, x, y;
    ingle_time duration;
    disposal after;
    bool over;
} frame_control;

typedef struct {
    int64_t offset;
    uint8_t *wrapped;    ///< The frame as a PNG.
    size_t shared_size;  ///< Of the chunks at its start, which serve every frame.
    size_t size, room;
    canvas screen;
} apng_state;

bool ingle_is_png(cursor head) {
    return has_text(head, 0, "\x89PNG");
}

static bool is(const chunk *part, const char *name) {
    return !strcmp(part->name, name);
}

static ingle_status next_chunk(reader *in, int64_t *offset, chunk *part) {
    cursor head;
    ingle_status status = view_at(in, *offset, 8, &head);
    if (status) return status;
    *part = (chunk){.at = *offset + 8, .size = read_be32(&head)};
    const uint8_t *name = take(&head, 4);
    *offset += part->size + CHUNK_FRAMING;
    if (!name || *offset > in->file.size) return cut_short(in->report, "a chunk");
    memcpy(part->name, name, 4);
    return INGLE_OK;
}

static ingle_status view_checked(reader *in, const chunk *part, cursor *data) {
    cursor all;
    ingle_status status = view_at(in, part->at - 4, part->size + 8, &all);
    if (status) return status;
    const uint8_t *summed = take(&all, 4);
    *data = take_cursor(&all, (size_t)part->size);
    uint32_t sum = read_be32(&all);
    if (all.exhausted) return cut_short(in->report, "a chunk");
    if (sum == crc32_z(0, summed, data->left + 4)) return INGLE_OK;
    return damaged(in->report, "%s: CRC error", part->name);
}

static ingle_status read_control(reader *in, const chunk *part, frame_control *control) {
    cursor data;
    ingle_status status = view_checked(in, part, &data);
    if (status) return status;
    skip_bytes(&data, 4);  // sequence number
    control->width = read_be32(&data);
    control->height = read_be32(&data);
    control->x = read_be32(&data);
    control->y = read_be32(&data);
    int count = read_be16(&data), unit = read_be16(&data);
    control->duration = count ? count * INGLE_SECOND / (unit ? unit : 100) : INGLE_SECOND / 10;
    control->after = read_u8(&data);
    control->over = read_u8(&data);
    ingle_surface screen = in->reel.picture.surface;
    if (data.exhausted || (int64_t)control->x + control->width > screen.width ||
        (int64_t)control->y + control->height > screen.height)
        return damaged(in->report, "a frame lies outside the picture");
    return INGLE_OK;
}

static ingle_status wrap_chunk(reader *in, const char *name, cursor data) {
    apng_state *state = in->state;
    size_t size = state->size + data.left + CHUNK_FRAMING;
    if (size > INGLE_MAX_BYTES)
        return ingle_fail(in->report, INGLE_TOO_LARGE, "over the limit of 1 GiB for one frame");
    if (size > state->room) {
        uint8_t *grown = realloc(state->wrapped, size + size / 2);
        if (!grown) return ingle_no_memory(in->report);
        state->wrapped = grown;
        state->room = size + size / 2;
    }
    uint8_t *named = store_be32(state->wrapped + state->size, (uint32_t)data.left);
    memcpy(named, name, 4);
    memcpy(named + 4, data.at, data.left);
    store_be32(named + 4 + data.left, 0);  // The checksum, which libpng is told to ignore.
    state->size = size;
    return INGLE_OK;
}

/// Wraps the pixels that come before the next frame's control chunk.
static ingle_status wrap_pixels(reader *in) {
    apng_state *state = in->state;
    for (int64_t offset = state->offset;; state->offset = offset) {
        chunk part;
        ingle_status status = next_chunk(in, &offset, &part);
        if (status) return status;
        if (is(&part, "fcTL") || is(&part, "IEND"))
            return wrap_chunk(in, "IEND", (cursor){.at = (const uint8_t *)""});
        if (!is(&part, "IDAT") && !is(&part, "fdAT")) continue;
        cursor data;
        status = view_checked(in, &part, &data);
        if (status) return status;
        if (is(&part, "fdAT")) skip_bytes(&data, 4);  // sequence number
        status = wrap_chunk(in, "IDAT", data);
        if (status) return status;
    }
}

static ingle_status load(reader *in, int index) {
    apng_state *state = in->state;
    if (in->keys[index].index == index) state->offset = in->keys[index].offset;
    chunk part;
    frame_control control;
    state->size = state->shared_size;
    ingle_status status = next_chunk(in, &state->offset, &part);
    if (!status) status = read_control(in, &part, &control);
    if (!status) status = wrap_pixels(in);
    if (status) return status;
    uint8_t *name = state->wrapped + SIGNATURE_SIZE + 4;
    store_be32(store_be32(name + 4, control.width), control.height);

    patch next = {.x = (int)control.x, .y = (int)control.y, .over = control.over};
    input wrapped = {.memory = state->wrapped, .size = (int64_t)state->size};
    status = decode_image(&wrapped, true, &next.picture, &next.colors, in->report);
    if (!status && !index) {
        in->reel.picture.aspect = next.picture.aspect;
        // Only once: a caller may be holding a view of them.
        if (!in->reel.picture.ranges.count)
            status = ingle_picture_set_ranges(&in->reel.picture, next.picture.ranges, in->report);
    }
    if (!next.colors) next.picture.color_count = ingle_entries_needed(&next.picture);
    if (!status) status = ingle_canvas_show(in, &state->screen, index, &next, control.after);
    ingle_patch_free(&next);
    return status;
}

static void release(void *memory) {
    apng_state *state = memory;
    free(state->wrapped);
    ingle_patch_free(&state->screen.saved);
}

/// Starts the wrapping with the signature and the header, and allocates the screen.
static ingle_status wrap_header(reader *in, int64_t *offset) {
    apng_state *state = in->state;
    chunk part;
    cursor data;
    ingle_status status = next_chunk(in, offset, &part);
    if (status) return status;
    if (!is(&part, "IHDR") || part.size != HEADER_SIZE) return damaged(in->report, "no header");
    state->size = SIGNATURE_SIZE;
    status = view_checked(in, &part, &data);
    if (!status) status = wrap_chunk(in, "IHDR", data);
    if (status) return status;
    memcpy(state->wrapped, "\x89PNG\r\n\x1a\n", SIGNATURE_SIZE);
    int64_t width = read_be32(&data), height = read_be32(&data);
    status = ingle_stated_size_check(width, height, in->report);
    if (status) return status;
    return ingle_surface_alloc((int)width, (int)height, &in->reel.picture.surface, in->report);
}

static ingle_status count_frame(reader *in, const chunk *part) {
    frame_control control;
    ingle_status status = read_control(in, part, &control);
    if (!status) status = ingle_reader_count_frame(in, control.duration);
    if (status) return status;
    ingle_surface screen = in->reel.picture.surface;
    ingle_rect rect = {(int)control.x, (int)control.y, (int)control.width, (int)control.height};
    bool replaces = !control.over && covers(rect, screen.width, screen.height);
    if (in->reel.frame_count == 1 || (replaces && control.after != DISPOSE_RESTORE))
        ingle_reader_mark_key(in, part->at - 8);
    return ingle_progress(in->report, "reading", part->at, in->file.size);
}

static ingle_status read_motion(reader *in, const chunk *part) {
    bool still = !in->animation;
    cursor data;
    // A longer one is newer or damaged, and its first byte says which.
    ingle_status status = part->size > MOTION_CHUNK_LIMIT ? view_at(in, part->at, 1, &data)
                                                          : view_checked(in, part, &data);
    // libpng has warned of a still's wrong checksum.
    if (status == INGLE_CORRUPT && still) return INGLE_OK;
    return status ? status : ingle_motion_unpack(data, still, &in->reel.picture, in->report);
}

/// Counts the frames, and wraps the chunks that they share.
static ingle_status survey(reader *in) {
    enum { MOST_SHARED = 8192 };
    apng_state *state = in->state;
    int64_t offset = SIGNATURE_SIZE;
    ingle_status status = wrap_header(in, &offset);
    bool moves = false;
    for (chunk part = {0}; !status && !is(&part, "IEND");) {
        status = next_chunk(in, &offset, &part);
        if (status) break;
        if (is(&part, "fcTL")) {
            status = count_frame(in, &part);
        } else if (is(&part, "acTL")) {
            cursor data;
            status = view_at(in, part.at + 4, part.size - 4, &data);  // past the count of frames
            in->reel.plays = (int)min_i64(read_be32(&data), INT32_MAX);
        } else if (is(&part, MOTION_CHUNK) && !moves) {
            moves = true;
            status = read_motion(in, &part);
        } else if (is(&part, "PLTE") || is(&part, "tRNS") || is(&part, "pHYs") ||
                   is(&part, "crNg")) {
            if (part.size + (int64_t)state->size > MOST_SHARED)
                return damaged(in->report, "its %s chunk is too long", part.name);
            cursor data;
            status = view_checked(in, &part, &data);
            if (!status) status = wrap_chunk(in, part.name, data);
        }
    }
    state->shared_size = state->size;
    return status;
}

ingle_status ingle_png_read(reader *in) {
    static const animation apng = {sizeof(apng_state), load, release};
    chunk part = {0}, motion = {0};
    ingle_status status = INGLE_OK;
    // Whatever is wrong with these chunks, libpng has the better words for it.
    for (int64_t offset = SIGNATURE_SIZE; !status && !is(&part, "IDAT") && !is(&part, "acTL");) {
        status = next_chunk(in, &offset, &part);
        if (!status && !motion.at && is(&part, MOTION_CHUNK)) motion = part;
    }
    if (!status && is(&part, "acTL")) {
        status = ingle_reader_animate(in, &apng);
        return status ? status : survey(in);
    }
    status = decode_image(&in->file, false, &in->reel.picture, &in->colors, in->report);
    if (status || !motion.at) return status;
    if (!in->colors) return read_motion(in, &motion);
    ingle_warn(in->report, "it has lost its indices, so its " MOTION_CHUNK " chunk is left out");
    return INGLE_OK;
}
