#include "feed.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { STAMPS_PER_SECOND = 1000000, STRIPE_ROWS = 32 };

/// A walk through the states of the titles that the clip's frames can meet.
typedef struct {
    const title_feed *feed;
    ingle_frame frame;
    ingle_time time;   ///< At which `frame` was taken.
    ingle_time shown;  ///< From when it goes over the clip.
    bool begun;
    ingle_status status;
} walk;

/// Moves to the next time of interest, and says whether there is one.
///
/// A title that stands still is replaced at the very time that it ends, so any frame meets the
/// right one, whatever the frame rate does. One that is changing is taken at the times of the
/// clip's frames, and shown half a frame early in case their timestamps were rounded down.
static bool advance(walk *at) {
    const title_feed *feed = at->feed;
    if (at->time >= feed->end) return false;
    ingle_rate fps = feed->clip->fps;
    ingle_time period = ingle_rate_time(fps, 1), first = feed->clip->first_frame;
    ingle_time until = min_i64(max_i64(at->frame.until, at->time + 1), feed->end);
    ingle_time next = until;
    if (until - at->time <= period) {
        int64_t passed = until > first ? ingle_rate_count(fps, until - first - 1) + 1 : 0;
        next = min_i64(max_i64(first + ingle_rate_time(fps, passed), until), feed->end);
    }
    at->shown = next == feed->end ? next : max_i64(until, next - period / 2);
    at->time = next;
    return true;
}

/// Moves to the next frame that differs. Gives false after the last, or after a failure.
static bool walk_on(walk *at, const char *task, ingle_report *report) {
    const title_feed *feed = at->feed;
    for (;;) {
        bool first = !at->begun;
        if (first) *at = (walk){feed, .time = feed->start, .shown = feed->origin, .begun = true};
        if (!first && !advance(at)) return false;
        at->status = ingle_progress(report, task, at->time - feed->start,
                                    max_i64(feed->end - feed->start, 0));
        if (!at->status)
            at->status = ingle_source_frame(feed->titles, at->time, &at->frame, report);
        if (at->status || first || !ingle_frame_unchanged(&at->frame)) return !at->status;
    }
}

/// A frame of the titles, turned and mirrored to lie as the clip's pictures are stored. Its width
/// still differs from theirs if their pixels are not square.
typedef struct {
    const uint8_t *corner;
    ptrdiff_t across, down;
    int width;
} stored_view;

static stored_view view_of(ingle_surface seen, const video_clip *clip) {
    const uint8_t *corner = ingle_surface_row(seen, clip->flips_y ? seen.height - 1 : 0);
    if (clip->flips_x) corner += seen.width - 1;
    ptrdiff_t stride = seen.height > 1 ? ingle_surface_row(seen, 1) - seen.pixels : 0;
    ptrdiff_t across = clip->flips_x ? -1 : 1, down = clip->flips_y ? -stride : stride;
    return clip->quarter_turns % 2 ? (stored_view){corner, down, across, seen.height}
                                   : (stored_view){corner, across, down, seen.width};
}

/// The first visible pixel of a run, or its end.
static int first_ink(const uint8_t *row, int from, int to, const ingle_color *colors) {
    enum { STEP = 32 };
    while (to - from > STEP && !colors[row[from]].a && !memcmp(row + from, row + from + 1, STEP))
        from += STEP;
    while (from < to && !colors[row[from]].a) from++;
    return from;
}

/// Grows `ink` to hold all that is visible in the rows of `frame` from `top` to before `bottom`.
static box around_ink(box ink, const ingle_frame *frame, int top, int bottom) {
    const ingle_color *colors = frame->palette->colors;
    int width = frame->surface.width;
    for (int y = top; y < bottom; y++) {
        const uint8_t *row = ingle_surface_row(frame->surface, y);
        bool inside = y >= ink.top && y < ink.bottom;
        int left = first_ink(row, 0, inside ? ink.left : width, colors);
        if (left == width) continue;
        int right = inside ? ink.right : left + 1;
        for (int x; (x = first_ink(row, right, width, colors)) < width;) right = x + 1;
        ink = box_around(ink, (box){left, y, right, y + 1});
    }
    return ink;
}

/// The part of the stored picture that holds `seen`, in whole blocks of 2x2.
static box stored_box(box seen, const video_clip *clip) {
    size_value size = clip_seen_size(clip);
    box a = seen;
    if (clip->flips_x) a = (box){size.width - a.right, a.top, size.width - a.left, a.bottom};
    if (clip->flips_y) a = (box){a.left, size.height - a.bottom, a.right, size.height - a.top};
    if (clip->quarter_turns % 2) a = (box){a.top, a.left, a.bottom, a.right};
    int64_t wide = clip->quarter_turns % 2 ? size.height : size.width, stored = clip->stored.width;
    a.left = (int)(a.left * stored / wide);
    a.right = (int)((a.right * stored + wide - 1) / wide);
    // ffmpeg takes the alpha of its last chroma samples from fewer pixels, so those stay clear.
    return (box){a.left & ~1, a.top & ~1, (a.right + 3) & ~1, (a.bottom + 3) & ~1};
}

ingle_status feed_measure(title_feed *feed, ingle_report *report) {
    size_value size = clip_seen_size(feed->clip);
    box ink = {0};
    walk at = {.feed = feed};
    while (walk_on(&at, "measuring titles", report)) {
        ink = around_ink(ink, &at.frame, 0, size.height);
        int64_t area = (int64_t)(ink.right - ink.left) * (ink.bottom - ink.top);
        if (4 * area < 3 * (int64_t)size.width * size.height) continue;
        ink = (box){0, 0, size.width, size.height};  // Cropping would save too little.
        break;
    }
    feed->place = stored_box(ink, feed->clip);
    return at.status;
}

/// One picture of the feed: planes of Y, U, V and alpha.
typedef struct {
    const title_feed *feed;
    uint8_t *bytes;
    size_t size;
    size_t u, v, alpha;  ///< Where these planes start, in samples.
    stored_view view;
    video_sample table[256];
} picture;

static void store_little(uint8_t *to, int size, int64_t value) {
    for (int i = 0; i < size; i++) to[i] = (uint8_t)(value >> 8 * i);
}

static void store_sample(uint8_t *bytes, bool deep, size_t place, uint32_t value) {
    if (deep)
        store_little(bytes + 2 * place, 2, value);
    else
        bytes[place] = (uint8_t)value;
}

/// The mean of the titles over one stored pixel that is not square.
static video_sample mean_sample(const picture *self, const uint8_t *row, int x) {
    int64_t stored = self->feed->clip->stored.width, wide = self->view.width;
    int64_t from = x * wide, to = from + wide, y = 0, u = 0, v = 0, alpha = 0;
    for (int64_t i = from / stored; i * stored < to; i++) {
        video_sample part = self->table[row[i * self->view.across]];
        int64_t weight = part.alpha * (min_i64(to, (i + 1) * stored) - max_i64(from, i * stored));
        y += weight * part.y, u += weight * part.u, v += weight * part.v, alpha += weight;
    }
    if (!alpha) return (video_sample){0};
    return (video_sample){(uint32_t)((y + alpha / 2) / alpha), (uint32_t)((u + alpha / 2) / alpha),
                          (uint32_t)((v + alpha / 2) / alpha),
                          (uint32_t)((alpha + wide / 2) / wide)};
}

/// Draws the pixels that share one sample of chroma, to which each adds as much as it is opaque.
static void draw_block(const picture *self, box block, size_t chroma) {
    const title_feed *feed = self->feed;
    bool deep = feed->colors.deep, square = self->view.width == feed->clip->stored.width;
    size_t width = (size_t)(feed->place.right - feed->place.left);
    uint32_t u = 0, v = 0, alpha = 0;
    for (int y = block.top; y < block.bottom; y++) {
        const uint8_t *row = self->view.corner + y * self->view.down;
        for (int x = block.left; x < block.right; x++) {
            video_sample sample =
                square ? self->table[row[x * self->view.across]] : mean_sample(self, row, x);
            if (!sample.alpha) continue;
            size_t place = (size_t)(y - feed->place.top) * width + (size_t)(x - feed->place.left);
            store_sample(self->bytes, deep, place, sample.y);
            store_sample(self->bytes, deep, self->alpha + place,
                         deep ? sample.alpha << 2 | sample.alpha >> 6 : sample.alpha);
            u += sample.u * sample.alpha, v += sample.v * sample.alpha, alpha += sample.alpha;
        }
    }
    if (!alpha) return;
    store_sample(self->bytes, deep, self->u + chroma, (u + alpha / 2) / alpha);
    store_sample(self->bytes, deep, self->v + chroma, (v + alpha / 2) / alpha);
}

/// `part` is of the stored picture, and starts at an even column and row.
static void draw_part(const picture *self, box part) {
    const title_feed *feed = self->feed;
    box place = feed->place, whole = {0, 0, feed->clip->stored.width, feed->clip->stored.height};
    int wide = 1 + feed->colors.half_width, tall = 1 + feed->colors.half_height;
    part = box_overlap(part, place);
    for (int y = part.top; y < part.bottom; y += tall) {
        size_t chroma =
            (size_t)((y - place.top) / tall) * (size_t)((place.right - place.left) / wide) +
            (size_t)((part.left - place.left) / wide);
        for (int x = part.left; x < part.right; x += wide)
            draw_block(self, box_overlap((box){x, y, x + wide, y + tall}, whole), chroma++);
    }
}

/// Only alpha is cleared, since the colour under none is never seen.
static void draw(picture *self, const ingle_frame *frame) {
    const title_feed *feed = self->feed;
    for (int i = 0; i < 256; i++)
        self->table[i] = video_sample_of(&feed->colors, frame->palette->colors[i]);
    self->view = view_of(frame->surface, feed->clip);
    size_t colors_size = self->alpha << feed->colors.deep;
    memset(self->bytes + colors_size, 0, self->size - colors_size);
    for (int y = 0, height = frame->surface.height; y < height; y += STRIPE_ROWS) {
        box ink = around_ink((box){0}, frame, y, min_int(y + STRIPE_ROWS, height));
        if (!box_empty(ink)) draw_part(self, stored_box(ink, feed->clip));
    }
}

static ingle_status send_bytes(ingle_writer writer, const void *bytes, size_t size,
                               ingle_report *report) {
    errno = writer.write(writer.user, bytes, size);
    if (errno == ECANCELED) return ingle_fail(report, INGLE_CANCELLED, "stopped");
    return errno ? ingle_write_failed("ffmpeg", report) : INGLE_OK;
}

static ingle_status send_header(const title_feed *feed, ingle_writer writer, ingle_report *report) {
    uint8_t header[32] = {'D', 'K', 'I', 'F', 0, 0, sizeof header, 0, 'Y', '4'};
    // The rest of the code that NUT has for four planes: their subsampling and their depth.
    header[10] = (uint8_t)(10 * feed->colors.half_width + feed->colors.half_height);
    header[11] = feed->colors.deep ? 10 : 8;
    store_little(header + 12, 2, feed->place.right - feed->place.left);
    store_little(header + 14, 2, feed->place.bottom - feed->place.top);
    store_little(header + 16, 4, STAMPS_PER_SECOND);
    store_little(header + 20, 4, 1);
    return send_bytes(writer, header, sizeof header, report);
}

static ingle_status send_picture(const picture *self, int64_t stamp, ingle_writer writer,
                                 ingle_report *report) {
    uint8_t header[12];
    store_little(header, 4, (int64_t)self->size);
    store_little(header + 4, 8, stamp);
    ingle_status status = send_bytes(writer, header, sizeof header, report);
    return status ? status : send_bytes(writer, self->bytes, self->size, report);
}

ingle_status feed_send(title_feed *feed, ingle_writer writer, ingle_report *report) {
    ingle_rect place = rect_of(feed->place);
    size_t luma = (size_t)place.width * (size_t)place.height;
    size_t chroma = luma >> (feed->colors.half_width + feed->colors.half_height);
    picture next = {.feed = feed,
                    .size = 2 * (luma + chroma) << feed->colors.deep,
                    .u = luma,
                    .v = luma + chroma,
                    .alpha = luma + 2 * chroma};
    next.bytes = calloc(next.size, 1);
    if (!next.bytes) return ingle_no_memory(report);
    ingle_status status = send_header(feed, writer, report);
    walk at = {.feed = feed};
    int64_t stamp = -1;
    while (!status && walk_on(&at, "writing", report)) {
        draw(&next, &at.frame);
        feed->work.frames++;
        feed->work.pixels_expanded += luma;
        // One stamp early, which is more than ffmpeg's rounding of the clip's times.
        int64_t due = ingle_muldiv(at.shown - feed->origin, STAMPS_PER_SECOND, INGLE_SECOND, NULL);
        stamp = max_i64(due - 1, stamp + 1);
        status = send_picture(&next, stamp, writer, report);
    }
    if (!status) status = at.status;
    // ffmpeg never shows the feed's last picture, so the last is sent again, stamped after the end.
    int64_t end = ingle_rate_count((ingle_rate){STAMPS_PER_SECOND, 1}, at.time - feed->origin);
    if (!status)
        status = send_picture(&next, max_i64(end, stamp) + STAMPS_PER_SECOND, writer, report);
    free(next.bytes);
    return status;
}
