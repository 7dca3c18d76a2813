// Only the chunks that every reader gets right are used: ffmpeg misreads raw frames and the last
// pixel of a word delta.

#include "flc_chunks.h"

#include <string.h>

#include "core/numbers.h"

enum { CHUNK_COLORS = 4, CHUNK_DELTA = 12, CHUNK_RUNS = 15, CHUNK_HEADER = 6, MAX_RUN = 127 };

size_t ingle_flc_bound(int width, int height) {
    return 2048 + (size_t)height * (2 * (size_t)width + 8);
}

static uint8_t *store_le16(uint8_t *to, size_t value) {
    to[0] = (uint8_t)value;
    to[1] = (uint8_t)(value >> 8);
    return to + 2;
}

/// Pads the data, which ends at `end`, and fills in the header before it.
static uint8_t *close_chunk(uint8_t *chunk, size_t type, uint8_t *end) {
    if ((end - chunk) % 2) *end++ = 0;
    size_t size = (size_t)(end - chunk);
    store_le16(store_le16(store_le16(chunk, size), size >> 16), type);
    return end;
}

static uint8_t *put_colors(uint8_t *chunk, const ingle_palette *before,
                           const ingle_palette *after) {
    uint8_t *to = chunk + CHUNK_HEADER + 2, *count = NULL;
    size_t packets = 0;
    for (int i = 0, done = 0; i < 256; i++) {
        ingle_color color = after->colors[i];
        if (before && ingle_color_equal(before->colors[i], color)) continue;
        if (!count || i > done) {
            packets++;
            *to++ = (uint8_t)(i - done);
            count = to++;
            *count = 0;
        }
        ++*count;  // 256 wraps to 0, which stands for it.
        *to++ = color.r;
        *to++ = color.g;
        *to++ = color.b;
        done = i + 1;
    }
    store_le16(chunk + CHUNK_HEADER, packets);
    return packets ? close_chunk(chunk, CHUNK_COLORS, to) : chunk;
}

static bool three_alike(const uint8_t *pixels, int count) {
    return count >= 3 && pixels[0] == pixels[1] && pixels[0] == pixels[2];
}

/// Writes a run or a copy from `*x` on and moves past it. `run_sign` is that of a run's length.
static uint8_t *put_packet(uint8_t *to, const uint8_t *row, int *x, int end, int run_sign) {
    const uint8_t *from = row + *x;
    int most = min_int(end - *x, MAX_RUN), length = 1;
    bool run = three_alike(from, most);
    // A run must be worth the packet that follows it too.
    while (length < most && (run ? from[length] == from[0]
                                 : !three_alike(from + length, most - length - 1) ||
                                       from[length + 3] != from[length]))
        length++;
    *to++ = (uint8_t)(run ? run_sign * length : -run_sign * length);
    size_t size = run ? 1 : (size_t)length;
    memcpy(to, from, size);
    *x += length;
    return to + size;
}

static uint8_t *put_runs(uint8_t *chunk, ingle_surface surface) {
    uint8_t *to = chunk + CHUNK_HEADER;
    for (int y = 0; y < surface.height; y++) {
        uint8_t *packets = to++;
        *packets = 0;
        for (int x = 0; x < surface.width; ++*packets)
            to = put_packet(to, ingle_surface_row(surface, y), &x, surface.width, 1);
    }
    return close_chunk(chunk, CHUNK_RUNS, to);
}

/// The end of the changes that begin at `x`. A gap of under three pixels is cheaper to resend.
static int end_of_change(const uint8_t *old, const uint8_t *now, int x, int width) {
    int end = x + 1;
    for (x = end; x < width && x - end < 3; x++)
        if (old[x] != now[x]) end = x + 1;
    return end;
}

/// Gives null if the row needs more packets than it can count.
static uint8_t *put_delta_row(uint8_t *to, const uint8_t *old, const uint8_t *now, int width) {
    uint8_t *count = to++;
    int packets = 0;
    for (int x = 0, done = 0; x < width;) {
        if (old[x] == now[x]) {
            x++;
            continue;
        }
        // A skip that is too long is broken by resending a pixel.
        x = min_int(x, done + 255);
        for (int end = end_of_change(old, now, x, width); x < end; done = x) {
            if (++packets > 255) return NULL;
            *to++ = (uint8_t)(x - done);
            to = put_packet(to, now, &x, end, -1);
        }
    }
    *count = (uint8_t)packets;
    return to;
}

static uint8_t *put_delta(uint8_t *chunk, ingle_surface before, ingle_surface after,
                          ingle_rect changed) {
    uint8_t *to =
        store_le16(store_le16(chunk + CHUNK_HEADER, (size_t)changed.y), (size_t)changed.height);
    for (int y = changed.y; to && y < changed.y + changed.height; y++)
        to = put_delta_row(to, ingle_surface_row(before, y), ingle_surface_row(after, y),
                           changed.x + changed.width);
    return to ? close_chunk(chunk, CHUNK_DELTA, to) : put_runs(chunk, after);
}

size_t ingle_flc_encode(uint8_t *to, const frame_view *before, const frame_view *after,
                        ingle_rect damage, int *count) {
    uint8_t *pixels = put_colors(to, before ? &before->palette : NULL, &after->palette);
    uint8_t *end = before ? pixels : put_runs(pixels, after->surface);
    ingle_rect changed =
        before ? ingle_index_change(before->surface, after->surface, damage) : (ingle_rect){0};
    if (!ingle_rect_empty(changed))
        end = put_delta(pixels, before->surface, after->surface, changed);
    *count = (pixels > to) + (end > pixels);
    return (size_t)(end - to);
}
