// The Amiga's ANIM: an ILBM, and then for each frame the bytes of its bit planes that change.

#include <stdlib.h>

#include "formats/picture/iff.h"
#include "formats/picture/registry.h"

enum { WHOLE = 0, BYTE_VERTICAL = 5 };
enum { FORM_HEADER_SIZE = 12 };

typedef struct {
    int method, interleave;
    bool exclusive_or;
    ingle_time delay;  ///< Since the frame before.
    cursor chunks;     ///< Valid until the file is next viewed.
    int64_t start, end;
} anim_frame;

typedef struct {
    iff_layout layout;
    /// The Amiga drew on one page while it showed the other, so most changes are to the frame
    /// before last. Each page is laid out as an uncompressed BODY.
    uint8_t *pages, *shown, *hidden;
    ingle_palette palette;
    int color_count;
    int64_t next, end;
    int64_t bands_at;  ///< The last frame that had palettes by row, or 0.
} anim_state;

bool ingle_is_anim(cursor head) {
    return iff_is_form(head, "ANIM");
}

static ingle_status read_frame_header(anim_frame *frame, ingle_report *report) {
    enum { EXCLUSIVE_OR = 2, JIFFIES = 60 };
    cursor data = iff_find_chunk(frame->chunks, "ANHD");
    frame->method = read_u8(&data);
    skip_bytes(&data, 13);  // for other methods, and a time since the start that players ignore
    frame->delay = max_i64(read_be32(&data), 1) * INGLE_SECOND / JIFFIES;
    frame->interleave = read_u8(&data);
    skip_bytes(&data, 1);
    frame->exclusive_or = read_be32(&data) & EXCLUSIVE_OR;
    if (frame->method != WHOLE && frame->method != BYTE_VERTICAL)
        return ingle_fail(report, INGLE_UNSUPPORTED, "uses ANIM method %d; save it with method 5",
                          frame->method);
    if (frame->method && frame->interleave > 2)
        return ingle_fail(report, INGLE_UNSUPPORTED,
                          "is an ANIM interleaved by %d frames; save it with 1 or 2",
                          frame->interleave);
    return INGLE_OK;
}

/// Finds the first frame from `offset` on. If there is none, its start is 0.
static ingle_status find_frame(reader *in, int64_t offset, anim_frame *frame) {
    const anim_state *anim = in->state;
    *frame = (anim_frame){.end = offset};
    while (frame->end + FORM_HEADER_SIZE <= anim->end) {
        int64_t start = frame->end;
        cursor head;
        ingle_status status = view_at(in, start, FORM_HEADER_SIZE, &head);
        if (status) return status;
        bool is_frame = iff_is_form(head, "ILBM");
        skip_bytes(&head, 4);
        int64_t size = read_be32(&head);
        if (start + 8 + size > in->file.size) return cut_short(in->report, "a frame");
        frame->end += 8 + size + size % 2;
        if (!is_frame || size < 4) continue;
        frame->start = start;
        status = view_at(in, start + FORM_HEADER_SIZE, size - 4, &frame->chunks);
        return status ? status : read_frame_header(frame, in->report);
    }
    return INGLE_OK;
}

/// Runs down one column of bytes, with skips, runs and literals. Gives false if they do not fit.
static bool change_column(cursor *codes, uint8_t *column, const iff_layout *layout,
                          bool exclusive_or) {
    enum { RUN = 0, LITERAL = 0x80 };
    size_t pitch = iff_row_size(layout);
    int y = 0;
    for (int left = read_u8(codes); left; left--) {
        int code = read_u8(codes);
        if (code != RUN && code < LITERAL) {
            y += code;
            continue;
        }
        int count = code == RUN ? read_u8(codes) : code - LITERAL;
        const uint8_t *from = take(codes, code == RUN ? 1 : (size_t)count);
        if (!from || y + count > layout->height) return false;
        for (int i = 0; i < count; i++, y++) {
            uint8_t *to = column + (size_t)y * pitch;
            *to = (uint8_t)(from[code == RUN ? 0 : i] ^ (exclusive_or ? *to : 0));
        }
    }
    return !codes->exhausted;
}

static ingle_status apply_delta(reader *in, const anim_frame *frame) {
    anim_state *anim = in->state;
    const iff_layout *layout = &anim->layout;
    cursor delta = iff_find_chunk(frame->chunks, "DLTA"), offsets = delta;
    for (int plane = 0; plane < layout->planes; plane++) {
        uint32_t offset = read_be32(&offsets);
        if (!offset) continue;
        cursor codes = delta;
        skip_bytes(&codes, offset);
        uint8_t *columns = anim->hidden + (size_t)plane * iff_stride(layout);
        for (int x = 0; x < (layout->width + 7) / 8; x++)
            if (!change_column(&codes, columns + x, layout, frame->exclusive_or))
                return damaged(in->report, "a frame's changes do not fit the picture");
    }
    return INGLE_OK;
}

static ingle_status turn_page(reader *in, const anim_frame *frame, bool first) {
    anim_state *anim = in->state;
    size_t size = iff_body_size(&anim->layout);
    cursor body = iff_find_chunk(frame->chunks, "BODY");
    ingle_status status = INGLE_OK;
    if (first || (frame->method == WHOLE && body.at)) {
        status = ingle_iff_unpack(&anim->layout, body, anim->hidden, in->report);
    } else {
        if (frame->interleave == 1 || frame->method == WHOLE)
            memcpy(anim->hidden, anim->shown, size);
        if (frame->method == BYTE_VERTICAL) status = apply_delta(in, frame);
    }
    if (first) memcpy(anim->shown, anim->hidden, size);
    uint8_t *drawn = anim->hidden;
    anim->hidden = anim->shown;
    anim->shown = drawn;
    return status;
}

/// Gives the picture the latest palette and palettes by row, as of `frame`.
static ingle_status load_colors(reader *in, const anim_frame *frame, bool first) {
    anim_state *anim = in->state;
    ingle_picture *picture = &in->reel.picture;
    if (first) {
        ingle_palette_clear(&anim->palette);
        anim->color_count = 0;
        anim->bands_at = 0;
    }
    picture->palette = anim->palette;
    cursor colors = iff_find_chunk(frame->chunks, "CMAP");
    if (first || colors.left >= 3) {
        ingle_iff_read_palette(colors, &anim->layout, picture);
        anim->palette = picture->palette;
        anim->color_count = max_int(anim->color_count, picture->color_count);
    }
    picture->color_count = max_int(anim->color_count, in->colors ? 0 : 1 << anim->layout.planes);
    if (ingle_iff_has_bands(frame->chunks)) anim->bands_at = frame->start;
    if (!anim->bands_at) return ingle_picture_set_bands(picture, (ingle_bands){0}, in->report);
    anim_frame banded;
    ingle_status status = find_frame(in, anim->bands_at, &banded);
    if (status) return status;
    return ingle_iff_read_bands(banded.chunks, &anim->layout, picture, in->report);
}

static ingle_status load(reader *in, int index) {
    anim_state *anim = in->state;
    anim_frame frame;
    ingle_status status = find_frame(in, index ? anim->next : FORM_HEADER_SIZE, &frame);
    anim->next = frame.end;
    if (!status) status = turn_page(in, &frame, !index);
    if (!status) status = load_colors(in, &frame, !index);
    if (!status) status = ingle_iff_read_unpacked(in, &anim->layout, anim->shown);
    return status;
}

static void release(void *state) {
    free(((anim_state *)state)->pages);
}

/// A frame lasts until the next is due, and the last as long as the one before it.
static ingle_status count_frames(reader *in, anim_frame frame) {
    ingle_status status = INGLE_OK;
    while (!status && frame.start) {
        anim_frame next;
        status = find_frame(in, frame.end, &next);
        if (!status) status = ingle_reader_count_frame(in, next.start ? next.delay : frame.delay);
        frame = next;
    }
    return status;
}

ingle_status ingle_anim_read(reader *in) {
    static const animation kind = {
        .state_size = sizeof(anim_state), .load = load, .release = release};
    cursor head;
    ingle_status status = ingle_reader_animate(in, &kind);
    if (!status) status = view_at(in, 4, 4, &head);
    if (status) return status;
    anim_state *anim = in->state;
    // Some programs count the FORM's name and size in its size.
    int64_t size = read_be32(&head);
    if (size > in->file.size || size < FORM_HEADER_SIZE) return cut_short(in->report, "its frames");
    anim->end = min_i64(size + 8, in->file.size);
    anim_frame first;
    status = find_frame(in, FORM_HEADER_SIZE, &first);
    if (status || !first.start) return status;
    status = ingle_iff_begin(in, first.chunks, &anim->layout);
    if (status) return status;
    if (anim->layout.planes > 8)
        return ingle_fail(in->report, INGLE_UNSUPPORTED,
                          "is an ANIM of %d bit planes; save it with 1 to 8", anim->layout.planes);
    size_t page_size = iff_body_size(&anim->layout);
    anim->shown = anim->pages = calloc(2, page_size);
    if (!anim->pages) return ingle_no_memory(in->report);
    anim->hidden = anim->pages + page_size;
    return count_frames(in, first);
}
