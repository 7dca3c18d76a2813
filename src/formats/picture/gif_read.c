// GIF a frame at a time, with GrafX2's cycling ranges. giflib reads all but the pixels.

#include <gif_lib.h>

#include "formats/picture/canvas.h"
#include "formats/picture/crng.h"
#include "formats/picture/registry.h"

// LZW. A string is copied from the pixels already made, in one move whatever its length.

enum { MAX_BITS = 12, MAX_CODES = 1 << MAX_BITS, SHORT_STRING = 16 };

typedef struct {
    int root_bits;
    uint32_t bits, bit_count;  ///< Read and not yet used.
    uint32_t width, next;      ///< The bits of a code, and the first code that has no string yet.
    uint32_t made, last;       ///< Pixels so far, and the length of the string that ended them.
    struct {
        uint32_t at, length;
    } strings[MAX_CODES];
} lzw_decoder;

/// Appends a string of earlier pixels, which may end with its own first one.
static inline void repeat(uint8_t *to, const uint8_t *from, uint32_t length, uint32_t room) {
    if (length <= SHORT_STRING && room >= SHORT_STRING) {
        uint8_t string[SHORT_STRING];
        memcpy(string, from, sizeof string);
        memcpy(to, string, sizeof string);
    } else {
        memcpy(to, from, length - 1);
    }
    to[length - 1] = from[length - 1];
}

/// Gives false at a code that has no meaning, or that ends the pixels too soon.
static bool decode_block(lzw_decoder *self, cursor block, uint8_t *pixels, uint32_t count) {
    // Copies, which the compiler need not reload after every store to `pixels`.
    uint32_t bits = self->bits, bit_count = self->bit_count, width = self->width;
    uint32_t next = self->next, made = self->made, last = self->last;
    const uint32_t clear = 1u << self->root_bits;
    while (made < count) {
        for (; bit_count < width && block.left; bit_count += 8, block.left--)
            bits |= (uint32_t)*block.at++ << bit_count;
        if (bit_count < width) break;
        uint32_t code = bits & ((1u << width) - 1);
        bits >>= width;
        bit_count -= width;
        if (code == clear) {
            width = (uint32_t)self->root_bits + 1;
            next = clear + 2;
            last = 0;
            continue;
        }
        if (last && next < MAX_CODES) {
            self->strings[next].at = made - last;
            self->strings[next++].length = last + 1;
        }
        if (code >= next || code == clear + 1) return false;
        if (next >= 1u << width && width < MAX_BITS) width++;
        if (code < clear) {
            last = 1;
            pixels[made] = (uint8_t)code;
        } else {
            last = (uint32_t)min_i64(self->strings[code].length, count - made);
            repeat(pixels + made, pixels + self->strings[code].at, last, count - made);
        }
        made += last;
    }
    self->bits = bits;
    self->bit_count = bit_count;
    self->width = width;
    self->next = next;
    self->made = made;
    self->last = last;
    return true;
}

/// Decodes the blocks at `*offset` into `count` pixels, and leaves `*offset` after the last block
/// that it needed. `root_bits`, at most 8, is the size of a code for one pixel.
static ingle_status decode_pixels(reader *in, int64_t *offset, int root_bits, uint8_t *pixels,
                                  uint32_t count) {
    // Not zeroed: each string is set before it is used, and zeroing is slow beside a small frame.
    lzw_decoder self;
    self.root_bits = root_bits;
    self.bits = self.bit_count = self.made = self.last = 0;
    self.width = (uint32_t)root_bits + 1;
    self.next = (1u << root_bits) + 2;
    for (int blocks = 1; self.made < count; blocks++) {
        cursor bytes;
        ingle_status status = view_at(in, *offset, 256, &bytes);
        if (!status && blocks % 256 == 0)
            status = ingle_progress(in->report, "reading", self.made, count);
        if (status) return status;
        cursor block = take_cursor(&bytes, read_u8(&bytes));
        if (bytes.exhausted) return cut_short(in->report, "a block");
        *offset += 1 + (int64_t)block.left;
        if (!block.left || !decode_block(&self, block, pixels, count))
            return damaged(in->report, "an image cannot be decoded");
    }
    return INGLE_OK;
}

// The blocks of the file

typedef struct {
    GifFileType *gif;
    int64_t offset;
    uint8_t last_byte;
    ingle_status read_status;      ///< Why giflib was last given fewer bytes than it asked for.
    GraphicsControlBlock control;  ///< Of the image that comes next.
    canvas screen;
} gif_state;

bool ingle_is_gif(cursor head) {
    return has_text(head, 0, "GIF87a") || has_text(head, 0, "GIF89a");
}

static int on_read(GifFileType *gif, GifByteType *to, int count) {
    reader *in = gif->UserData;
    gif_state *state = in->state;
    cursor bytes;
    ingle_status status = view_at(in, state->offset, count, &bytes);
    if (!status && bytes.left < (size_t)count) status = cut_short(in->report, "a block");
    if (status) {
        state->read_status = status;
        return 0;
    }
    memcpy(to, bytes.at, bytes.left);
    state->offset += count;
    if (count) state->last_byte = to[count - 1];
    return count;
}

static ingle_status explain(reader *in, int error) {
    gif_state *state = in->state;
    if (state->read_status) return state->read_status;
    if (error == D_GIF_ERR_NOT_ENOUGH_MEM || error == D_GIF_ERR_NO_SCRN_DSCR)
        return ingle_no_memory(in->report);
    // giflib calls an impossible code size a failed read, and gives some faults no name.
    const char *cause = error == D_GIF_ERR_READ_FAILED ? NULL : GifErrorString(error);
    return damaged(in->report, "%s", cause ? cause : "an image cannot be decoded");
}

static ingle_status failure(reader *in) {
    return explain(in, ((gif_state *)in->state)->gif->Error);
}

static ingle_status read_screen(reader *in) {
    gif_state *state = in->state;
    int error = 0;
    state->gif = DGifOpen(in, on_read, &error);
    return state->gif ? INGLE_OK : explain(in, error);
}

/// Reads an extension, which may hold the next image's timing. Cycling ranges, which are added to
/// `ranged`, and the count of plays are read only on the first pass; later `ranged` is null.
static ingle_status read_extension(reader *in, ingle_picture *ranged) {
    gif_state *state = in->state;
    int code;
    GifByteType *block;  // Its first byte is its length.
    if (!DGifGetExtension(state->gif, &code, &block)) return failure(in);
    if (block && code == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, &state->control);
    bool has_ranges = ranged && block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
                      !memcmp(block + 1, "CRNG\0\0\0\0", 8);
    bool has_loop =
        ranged && block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
        (!memcmp(block + 1, "NETSCAPE2.0", 11) || !memcmp(block + 1, "ANIMEXTS1.0", 11));
    ingle_status status = INGLE_OK;
    while (block && !status) {
        if (!DGifGetExtensionNext(state->gif, &block)) return failure(in);
        if (block && has_loop && block[0] >= 3 && block[1] == 1) {
            int repeats = block[2] | block[3] << 8;  // After the first play; 0 is for ever.
            in->reel.plays = repeats ? repeats + 1 : 0;
        }
        if (block && has_ranges)
            status =
                ingle_crng_unpack((cursor){.at = block + 1, .left = block[0]}, ranged, in->report);
    }
    return status;
}

/// Reads up to the pixels of the next image, or to the end of the file.
static ingle_status find_image(reader *in, ingle_picture *ranged, bool *found) {
    gif_state *state = in->state;
    state->control = (GraphicsControlBlock){.TransparentColor = NO_TRANSPARENT_COLOR};
    for (*found = false; !*found;) {
        if (state->offset == in->file.size && in->reel.frame_count) {
            ingle_warn(in->report, "it has no closing byte, so frames may be missing");
            break;
        }
        GifRecordType type;
        if (!DGifGetRecordType(state->gif, &type)) {
            if (state->read_status) return failure(in);
            if (!state->last_byte) continue;  // Some encoders end a block twice.
            if (!ranged || !in->reel.frame_count) return failure(in);
            ingle_warn(in->report, "it is damaged after frame %d, so frames may be missing",
                       in->reel.frame_count);
            break;
        }
        if (type == TERMINATE_RECORD_TYPE) break;
        *found = type == IMAGE_DESC_RECORD_TYPE;
        ingle_status status = *found ? INGLE_OK : read_extension(in, ranged);
        if (status) return status;
    }
    // DGifGetImageDesc would keep a record of every frame.
    return !*found || DGifGetImageHeader(state->gif) ? INGLE_OK : failure(in);
}

static ingle_time duration_of(const GraphicsControlBlock *control) {
    // Browsers play the two shortest delays as a tenth of a second, and files rely on it.
    return (control->DelayTime < 2 ? 10 : control->DelayTime) * (INGLE_SECOND / 100);
}

static disposal disposal_of(const GraphicsControlBlock *control) {
    if (control->DisposalMode == DISPOSE_BACKGROUND) return DISPOSE_CLEAR;
    return control->DisposalMode == DISPOSE_PREVIOUS ? DISPOSE_RESTORE : DISPOSE_KEEP;
}

static ingle_status skip_pixels(reader *in) {
    gif_state *state = in->state;
    for (;;) {
        cursor head;
        ingle_status status = view_at(in, state->offset, 1, &head);
        if (status) return status;
        if (!head.left) return cut_short(in->report, "a block");
        state->offset += 1 + *head.at;
        if (!*head.at) return INGLE_OK;
    }
}

static void read_table(const gif_state *state, ingle_picture *picture) {
    const GifFileType *gif = state->gif;
    const ColorMapObject *table = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    if (!table) ingle_set_grays(picture, 2);
    for (int i = 0; table && i < table->ColorCount; i++) {
        GifColorType color = table->Colors[i];
        picture->palette.colors[i] = (ingle_color){color.Red, color.Green, color.Blue, 255};
        picture->color_count = i + 1;
    }
    int clear = state->control.TransparentColor;
    if (clear >= 0) picture->palette.colors[clear].a = 0;
    picture->color_count = max_int(ingle_entries_needed(picture), clear + 1);
}

/// Where row `y` of an interlaced image comes in its file.
static int stored_row(int y, int height) {
    if (y % 8 == 0) return y / 8;
    int step = y % 2 ? 2 : y % 4 ? 4 : 8;
    return (height + step - 1) / step + y / step;
}

/// Puts rows in their places by following each cycle of moves, with room for one in `spare`.
static void deinterlace(ingle_surface surface, void *spare) {
    bool placed[INGLE_MAX_SIDE];
    memset(placed, 0, (size_t)surface.height);
    size_t width = (size_t)surface.width;
    for (int first = 0; first < surface.height; first++) {
        if (!placed[first]) memcpy(spare, ingle_surface_row(surface, first), width);
        for (int y = first, from; !placed[y]; y = from) {
            from = stored_row(y, surface.height);
            memcpy(ingle_surface_row(surface, y),
                   from == first ? spare : ingle_surface_row(surface, from), width);
            placed[y] = true;
        }
    }
}

static ingle_status read_pixels(reader *in, ingle_picture *picture) {
    gif_state *state = in->state;
    const GifImageDesc *image = &state->gif->Image;
    // A code of 12 bits gives at most 4096 pixels, so a byte gives at most 2731.
    if ((int64_t)image->Width * image->Height / 2731 > in->file.size - state->offset)
        return cut_short(in->report, "its pixels");
    ingle_status status = ingle_frame_alloc(image->Width, image->Height, picture, NULL, in->report);
    if (status) return status;
    int root_bits = state->last_byte;  // It ends the image's header, and giflib has checked it.
    status = decode_pixels(in, &state->offset, root_bits, picture->surface.pixels,
                           (uint32_t)(image->Width * image->Height));
    if (!status) status = skip_pixels(in);
    if (status) return status;
    if (image->Interlace) deinterlace(picture->surface, state->screen.row);
    read_table(state, picture);
    return INGLE_OK;
}

static ingle_status load(reader *in, int index) {
    gif_state *state = in->state;
    if (in->keys[index].index == index) state->offset = in->keys[index].offset;
    state->read_status = INGLE_OK;
    bool found;
    ingle_status status = find_image(in, NULL, &found);
    if (status) return status;
    if (!found) return cut_short(in->report, "its frames");

    const GifImageDesc *image = &state->gif->Image;
    patch next = {.x = image->Left, .y = image->Top};
    next.over = state->control.TransparentColor >= 0;
    next.picture.palette = in->reel.picture.palette;
    status = image->Width && image->Height ? read_pixels(in, &next.picture) : skip_pixels(in);
    if (!status)
        status = ingle_canvas_show(in, &state->screen, index, &next, disposal_of(&state->control));
    ingle_patch_free(&next);
    return status;
}

static void release(void *memory) {
    gif_state *state = memory;
    DGifCloseFile(state->gif, NULL);
    ingle_patch_free(&state->screen.saved);
}

/// Counts the frames without decoding them. A screen of no size takes the first image's.
static ingle_status survey(reader *in, int *width, int *height) {
    gif_state *state = in->state;
    for (bool cleared = false;;) {
        int64_t offset = state->offset;
        bool found;
        ingle_status status = find_image(in, &in->reel.picture, &found);
        if (status || !found) return status;
        const GifImageDesc *image = &state->gif->Image;
        if (!*width) *width = image->Left + image->Width;
        if (!*height) *height = image->Top + image->Height;
        status = ingle_reader_count_frame(in, duration_of(&state->control));
        if (!status) status = skip_pixels(in);
        if (!status) status = ingle_progress(in->report, "reading", offset, in->file.size);
        if (status) return status;
        ingle_rect rect = {image->Left, image->Top, image->Width, image->Height};
        bool whole = covers(rect, *width, *height);
        bool replaces = whole && (cleared || state->control.TransparentColor < 0);
        disposal after = disposal_of(&state->control);
        if (in->reel.frame_count == 1 || (replaces && after != DISPOSE_RESTORE))
            ingle_reader_mark_key(in, offset);
        cleared = whole && after == DISPOSE_CLEAR;
    }
}

ingle_status ingle_gif_read(reader *in) {
    static const animation gif = {sizeof(gif_state), load, release};
    ingle_status status = ingle_reader_animate(in, &gif);
    if (!status) status = read_screen(in);
    if (status) return status;
    in->reel.plays = 1;
    const GifFileType *file = ((gif_state *)in->state)->gif;
    int width = file->SWidth, height = file->SHeight;
    ingle_picture *picture = &in->reel.picture;
    if (file->AspectByte) ingle_set_aspect(picture, file->AspectByte + 15, 64);
    status = survey(in, &width, &height);
    if (!status) status = ingle_stated_size_check(width, height, in->report);
    return status ? status : ingle_surface_alloc(width, height, &picture->surface, in->report);
}
