#include "feed.h"

#include <errno.h>
#include <fcntl.h>
#include <ingle/formats.h>
#include <poll.h>
#include <unistd.h>

#include "messages.h"

/// ffmpeg may take minutes to want the next title, so the wait must heed a signal.
static ingle_status send_bytes(title_feed *self, const uint8_t *bytes, size_t count,
                               ingle_report *report) {
    while (count) {
        if (stop_signal()) return ingle_fail(report, INGLE_CANCELLED, "stopped");
        ssize_t sent = write(self->pipe, bytes, count);
        if (sent >= 0) {
            bytes += sent;
            count -= (size_t)sent;
        } else if (errno == EAGAIN || errno == EINTR) {
            poll(&(struct pollfd){.fd = self->pipe, .events = POLLOUT}, 1, 100);
        } else {
            return ingle_write_failed("ffmpeg", report);
        }
    }
    return INGLE_OK;
}

static void store_little(uint8_t *to, int size, int64_t value) {
    for (int i = 0; i < size; i++) to[i] = (uint8_t)(value >> 8 * i);
}

static ingle_status send_header(title_feed *self, ingle_surface surface, ingle_report *report) {
    uint8_t header[32] = {'D', 'K', 'I', 'F', 0, 0, sizeof header, 0, 'P', 'A', 'L', 8};
    ingle_rate ticks = ingle_rate_of(2 * (int64_t)self->fps.num, self->fps.den);
    store_little(header + 12, 2, surface.width);
    store_little(header + 14, 2, surface.height);
    store_little(header + 16, 4, ticks.num);
    store_little(header + 20, 4, ticks.den);
    return send_bytes(self, header, sizeof header, report);
}

static ingle_status feed_put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    title_feed *self = (title_feed *)sink;
    int64_t number = ingle_rate_count(self->fps, frame->time);
    if (number && ingle_frame_unchanged(frame)) return INGLE_OK;
    ingle_surface surface = frame->surface;
    uint8_t header[12], table[256][4];
    store_little(header, 4, surface.width * surface.height + (int)sizeof table);
    // Half a frame early, so that a clip whose times were rounded down still gets this one.
    store_little(header + 4, 8, number ? 2 * number - 1 : 0);
    for (int i = 0; i < 256; i++) {
        ingle_color color = frame->palette->colors[i];
        store_little(table[i], 4, (int64_t)color.a << 24 | color.r << 16 | color.g << 8 | color.b);
    }
    ingle_status status = number ? INGLE_OK : send_header(self, surface, report);
    if (!status) status = send_bytes(self, header, sizeof header, report);
    if (!status)  // The titler's surface is packed.
        status = send_bytes(self, surface.pixels, (size_t)surface.width * (size_t)surface.height,
                            report);
    return status ? status : send_bytes(self, (const uint8_t *)table, sizeof table, report);
}

static void feed_destroy(ingle_sink *sink) {}

title_feed feed_into(int pipe, ingle_rate fps) {
    static const ingle_sink_ops ops = {.put = feed_put, .destroy = feed_destroy};
    fcntl(pipe, F_SETFL, O_NONBLOCK);
    return (title_feed){.sink.ops = &ops, .pipe = pipe, .fps = fps};
}
