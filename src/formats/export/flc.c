// Autodesk FLC. Many players know only the rate in its header, so it takes frames at a steady
// rate, an unchanged one as an empty one. Each frame also states its own delay if that differs.

#include <stdlib.h>
#include <string.h>

#include "change.h"
#include "exporter.h"

// The chunks of a frame. Only those that every reader gets right are used: ffmpeg misreads raw
// frames and the last pixel of a word delta.

enum { CHUNK_COLORS = 4, CHUNK_DELTA = 12, CHUNK_RUNS = 15, CHUNK_HEADER = 6, MAX_RUN = 127 };

/// The most bytes that the chunks of a frame can take.
static size_t chunks_bound(int width, int height) {
    return 2048 + (size_t)height * (2 * (size_t)width + 8);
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

/// Writes a run or a copy from `*x` on, and moves past it. A run's length is stored times
/// `run_sign` and a copy's with the other sign, since the two kinds of chunk differ in that.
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

/// Writes at `to` the chunks that turn `before`, or nothing if that is null, into `after`, whose
/// indices differ only inside `damage`. Gives their size, and their number in `count`.
static size_t encode_chunks(uint8_t *to, const frame_view *before, const frame_view *after,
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

// The file

enum {
    HEADER_SIZE = 128,
    FRAME_HEADER_SIZE = 16,
    MAX_DELAY = 65535,
    MAX_SPEED = 2000,  ///< In milliseconds; ffmpeg does not recognise a slower file.
};

typedef struct {
    exporter base;
    frame_view first, shown;
    uint8_t *chunks;
    int speed, first_delay;
    uint32_t first_end;
    byte_writer *body;  ///< The output, if its header can be filled in later; otherwise the spool.
    int frame_count;
    int64_t end;        ///< Of the frames written, in milliseconds.
    ingle_rect damage;  ///< Since the last of them.
    bool hurried;       ///< Some frame was under a millisecond.
} flc_writer;

static ingle_status flc_open(exporter *base, ingle_report *report) {
    flc_writer *self = (flc_writer *)base;
    self->body = base->out.to.seek ? &base->out : &base->spool;
    emit_zeros(self->body, HEADER_SIZE);
    self->chunks = malloc(chunks_bound(base->width, base->height));
    if (!self->chunks) return ingle_no_memory(report);
    ingle_status status =
        ingle_surface_alloc(base->width, base->height, &self->first.surface, report);
    return status ? status
                  : ingle_surface_alloc(base->width, base->height, &self->shown.surface, report);
}

/// The ring frame, which turns the last frame into the first, is not counted.
static ingle_status emit_frame(flc_writer *self, const frame_view *next, int delay,
                               ingle_report *report) {
    byte_writer *body = self->body;
    int count, most = (int)self->base.kind->most_frames;
    size_t size = encode_chunks(self->chunks, self->frame_count ? &self->shown : NULL, next,
                                self->damage, &count);
    self->frame_count += next != &self->first;
    if (self->frame_count > most || body->count + FRAME_HEADER_SIZE + size > UINT32_MAX)
        return ingle_fail(report, INGLE_TOO_LARGE,
                          "%s: an FLC holds at most %d frames and 4 GiB; make it shorter",
                          self->base.name, most);
    emit_le32(body, (uint32_t)(FRAME_HEADER_SIZE + size));
    emit_le16(body, 0xf1fa);
    emit_le16(body, count);
    emit_le16(body, delay == self->speed ? 0 : delay);
    emit_zeros(body, 6);
    emit(body, self->chunks, size);
    if (!self->first_end) self->first_end = (uint32_t)body->count;
    ingle_view_update(&self->shown, next, self->damage);
    self->damage = (ingle_rect){0};
    return INGLE_OK;
}

static ingle_status flc_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    flc_writer *self = (flc_writer *)base;
    frame_view next = {.surface = frame->surface, .palette = *frame->palette};
    for (int i = 0; !base->keeps && i < 256; i++)
        next.palette.colors[i] =
            ingle_color_over(next.palette.colors[i], (ingle_color){0, 0, 0, 255});
    self->damage = ingle_rect_union(self->damage, ingle_damage_bounds(frame));
    int64_t start = milliseconds(frame->time);
    if (!base->keeps) start = max_i64(start, self->end);
    int64_t left = frame->until == INGLE_FOREVER ? MAX_DELAY : milliseconds(frame->until) - start;
    self->hurried |= left < 1;
    if (left < 1 && base->count && !base->keeps) return INGLE_OK;
    left = max_i64(left, 1);
    self->end = start + left;
    if (!base->count) {
        self->first_delay = (int)min_i64(left, MAX_DELAY);
        self->speed = min_int(self->first_delay, MAX_SPEED);
        ingle_view_update(&self->first, &next, self->damage);
    }
    // A frame that outlasts the longest delay goes on as empty frames.
    ingle_status status = INGLE_OK;
    for (; !status && left > 0; left -= MAX_DELAY)
        status = emit_frame(self, &next, (int)min_i64(left, MAX_DELAY), report);
    return status;
}

static void emit_header(const flc_writer *self, uint32_t size) {
    const exporter *base = &self->base;
    byte_writer *out = self->body;
    emit_le32(out, size);
    emit_le16(out, 0xaf12);
    emit_le16(out, self->frame_count);
    emit_le16(out, base->width);
    emit_le16(out, base->height);
    emit_le16(out, 8);  // depth
    emit_le16(out, 3);  // flags: finished, with a ring frame
    emit_le32(out, (uint32_t)self->speed);
    emit_zeros(out, 18);  // dates and serial numbers
    ingle_rate aspect = base->stored.aspect;
    bool shaped = aspect.num > 0 && aspect.num <= 65535 && aspect.den <= 65535;
    emit_le16(out, shaped ? aspect.num : 1);
    emit_le16(out, shaped ? or_default(aspect.den, 1) : 1);
    emit_zeros(out, 38);
    emit_le32(out, HEADER_SIZE);
    emit_le32(out, self->first_end);
    emit_zeros(out, 40);
}

static ingle_status flc_finish(exporter *base, ingle_report *report) {
    flc_writer *self = (flc_writer *)base;
    self->damage = ingle_surface_rect(self->first.surface);
    ingle_status status = emit_frame(self, &self->first, self->first_delay, report);
    if (status) return status;
    uint32_t size = (uint32_t)self->body->count;
    emit_seek(self->body, 0);
    emit_header(self, size);
    emit_seek(self->body, size);
    if (self->hurried && !export_failed(base))
        ingle_warn(report, "%s: an FLC counts in milliseconds, so shorter frames are %s",
                   base->name, base->keeps ? "slowed to one" : "dropped");
    return self->body == &base->spool ? ingle_spool_copy(base, report) : INGLE_OK;
}

static void flc_close(exporter *base) {
    flc_writer *self = (flc_writer *)base;
    free(self->chunks);
    ingle_surface_free(&self->first.surface);
    ingle_surface_free(&self->shown.surface);
}

const export_ops ingle_flc_ops = {
    .size = sizeof(flc_writer),
    .spools = true,
    .open = flc_open,
    .put = flc_put,
    .finish = flc_finish,
    .close = flc_close,
};
