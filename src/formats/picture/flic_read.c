// FLI and FLC animations. Pixels and palette persist, and each frame changes some of them.

#include <stdlib.h>

#include "formats/picture/flic.h"
#include "formats/picture/registry.h"

enum { FLI_MAGIC = 0xaf11, FLC_MAGIC = 0xaf12 };
enum { COLORS = 4, WORD_DELTA = 7, VGA_COLORS = 11, DELTA = 12, BLACK = 13, RUNS = 15, COPY = 16 };

/// Real frames have a few chunks, and each may cost a pass over the whole screen.
enum { MAX_CHUNKS = 64 };

typedef struct {
    ingle_time duration;
    int64_t offset;
} flic_state;

/// The part of a row that is still to be written. What falls outside it is dropped.
typedef struct {
    uint8_t *at;
    int left;
    uint8_t *first;  ///< The first pixel written, if any has been.
} row_writer;

bool ingle_is_fli(cursor head) {
    return flic_magic(head) == FLI_MAGIC;
}

bool ingle_is_flc(cursor head) {
    return flic_magic(head) == FLC_MAGIC;
}

static row_writer row_at(ingle_surface screen, int y) {
    return (row_writer){.at = ingle_surface_row(screen, y), .left = screen.width};
}

static void advance(row_writer *row, int count) {
    count = min_int(count, row->left);
    row->at += count;
    row->left -= count;
}

/// Copies `count` units of one or two pixels, or if `count` is negative, repeats one unit.
static void read_packet(cursor *data, row_writer *row, int count, int unit) {
    const uint8_t *from = take(data, (size_t)(count < 0 ? unit : count * unit));
    if (!from) return;
    int length = min_int(abs(count) * unit, row->left);
    if (!row->first) row->first = row->at;
    if (count >= 0)
        memcpy(row->at, from, (size_t)length);
    else
        for (int x = 0; x < length; x++) row->at[x] = from[x & (unit - 1)];
    advance(row, length);
}

static int read_signed(cursor *data) {
    return (read_u8(data) ^ 128) - 128;
}

/// Gives the part of row `y` that it wrote.
static ingle_rect read_changes(cursor *data, ingle_surface screen, int y, int packets, int unit) {
    row_writer row = row_at(screen, y);
    for (; packets && !data->exhausted; packets--) {
        advance(&row, read_u8(data));
        read_packet(data, &row, read_signed(data), unit);
    }
    if (!row.first) return (ingle_rect){0};
    return (ingle_rect){(int)(row.first - ingle_surface_row(screen, y)), y,
                        (int)(row.at - row.first), 1};
}

static void read_runs(cursor *data, ingle_surface screen) {
    for (int y = 0; y < screen.height; y++) {
        skip_bytes(data, 1);  // a count of packets, too small for wide rows
        for (row_writer row = row_at(screen, y); row.left && !data->exhausted;)
            read_packet(data, &row, -read_signed(data), 1);
    }
}

static void read_delta(cursor *data, ingle_surface screen, ingle_rect *changed) {
    int y = read_le16(data);
    for (int rows = read_le16(data); rows && y < screen.height; rows--, y++)
        *changed = ingle_rect_union(*changed, read_changes(data, screen, y, read_u8(data), 1));
}

static void read_word_delta(cursor *data, ingle_surface screen, ingle_rect *changed) {
    for (int rows = read_le16(data), y = 0; rows && y < screen.height && !data->exhausted;) {
        int word = read_le16(data);
        if (word >= 0xc000) {
            y += 0x10000 - word;
        } else if (word >= 0x8000) {
            ingle_surface_row(screen, y)[screen.width - 1] = (uint8_t)word;
            *changed = ingle_rect_union(*changed, (ingle_rect){screen.width - 1, y, 1, 1});
        } else {
            *changed = ingle_rect_union(*changed, read_changes(data, screen, y++, word, 2));
            rows--;
        }
    }
}

static void read_copy(cursor *data, ingle_surface screen) {
    // ffmpeg and some encoders pad each row to four bytes.
    size_t padded = (size_t)(screen.width + 3) / 4 * 4;
    bool is_padded = data->left == padded * (size_t)screen.height;
    for (int y = 0; y < screen.height; y++) {
        const uint8_t *from = take(data, is_padded ? padded : (size_t)screen.width);
        if (from) memcpy(ingle_surface_row(screen, y), from, (size_t)screen.width);
    }
}

static void blacken(ingle_surface screen) {
    memset(screen.pixels, 0, (size_t)screen.width * (size_t)screen.height);
}

static ingle_status read_chunk(reader *in, flic_frame *frame) {
    flic_chunk chunk;
    cursor data;
    ingle_status status = ingle_flic_next_chunk(in, frame, &chunk);
    if (!status) status = view_at(in, chunk.at, chunk.size, &data);
    if (status) return status;
    ingle_picture *picture = &in->reel.picture;
    if (chunk.type == COLORS || chunk.type == VGA_COLORS)
        ingle_flic_read_colors(&data, chunk.type == VGA_COLORS, &picture->palette);
    if (chunk.type == RUNS) read_runs(&data, picture->surface);
    if (chunk.type == DELTA) read_delta(&data, picture->surface, &in->reel.changed);
    if (chunk.type == WORD_DELTA) read_word_delta(&data, picture->surface, &in->reel.changed);
    if (chunk.type == COPY) read_copy(&data, picture->surface);
    if (chunk.type == BLACK) blacken(picture->surface);
    if (chunk.type == RUNS || chunk.type == COPY || chunk.type == BLACK)
        in->reel.changed = ingle_surface_rect(picture->surface);
    return data.exhausted ? damaged(in->report, "a chunk of type %d ends too soon", chunk.type)
                          : INGLE_OK;
}

/// Moves to the next frame and makes its duration the reel's.
static ingle_status next_frame(reader *in, int index, flic_frame *frame) {
    flic_state *state = in->state;
    ingle_status status =
        ingle_flic_find_frame(in, index ? state->offset : FLIC_HEADER_SIZE, frame);
    if (status) return status;
    if (frame->chunks_left > MAX_CHUNKS)
        return ingle_fail(in->report, INGLE_TOO_LARGE, "frame %d is over the limit of %d chunks",
                          index + 1, MAX_CHUNKS);
    state->offset = frame->end;
    in->reel.duration = frame->delay ? frame->delay * INGLE_MILLISECOND : state->duration;
    return INGLE_OK;
}

static ingle_status load(reader *in, int index) {
    if (!index && in->reel.index) {
        blacken(in->reel.picture.surface);
        ingle_palette_clear(&in->reel.picture.palette);
    }
    if (index) in->reel.changed = (ingle_rect){0};
    flic_frame frame;
    ingle_status status = next_frame(in, index, &frame);
    while (!status && frame.chunks_left) {
        status = read_chunk(in, &frame);
        if (!status && frame.chunks_left)
            status = ingle_progress(in->report, "reading", index, in->reel.frame_count);
    }
    return status;
}

ingle_status ingle_flic_read(reader *in) {
    static const animation flic = {sizeof(flic_state), load, NULL};
    cursor header;
    ingle_status status = ingle_reader_animate(in, &flic);
    if (!status) status = view_at(in, 0, FLIC_HEADER_SIZE, &header);
    if (status) return status;
    if (header.left < FLIC_HEADER_SIZE) return cut_short(in->report, "its header");
    bool is_fli = ingle_is_fli(header);
    skip_bytes(&header, 6);
    int frame_count = read_le16(&header), width = read_le16(&header), height = read_le16(&header);
    int depth = read_le16(&header);
    skip_bytes(&header, 2);  // flags
    ingle_time duration =
        is_fli ? read_le16(&header) * (INGLE_SECOND / 70) : read_le32(&header) * INGLE_MILLISECOND;
    ((flic_state *)in->state)->duration = duration ? duration : 5 * INGLE_SECOND / 70;
    if (depth && depth != 8)
        return ingle_fail(in->report, INGLE_UNSUPPORTED, "has %d bits a pixel; save it with 8",
                          depth);
    // The count leaves out the ring frame, which only leads back to the first.
    for (int index = 0; !status && index < frame_count; index++) {
        flic_frame frame;
        status = next_frame(in, index, &frame);
        if (!status) status = ingle_reader_count_frame(in, in->reel.duration);
    }
    return status ? status : ingle_frame_alloc(width, height, &in->reel.picture, NULL, in->report);
}
