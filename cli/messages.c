#include "messages.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

#include "formats/byte_writer.h"
#include "system/command.h"

static volatile sig_atomic_t stopped_by, deferring;
static bool progress_showing;
bool (*progress_listener)(const char *task, double done, double total);
static bool holding;
static ingle_buffer kept;

static bool is_control(const unsigned char *at) {
    return *at < ' ' || *at == 0x7f || (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0);
}

static void emit_escaped(byte_writer *out, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const unsigned char *start = at;
        while (!is_control(at)) at++;
        emit(out, start, (size_t)(at - start));
        if (!*at) break;
        bool wide = *at == 0xc2;
        ingle_emit_text(out, wide ? "\\u%04x" : "\\x%02x", at[wide]);
        at += 1 + wide;
    }
}

void print_text(FILE *stream, const char *text) {
    emit_escaped(&(byte_writer){.to = ingle_stream_writer(stream)}, text);
}

void progress_clear(void) {
    if (!progress_showing) return;
    fputs("\r\033[K", stderr);
    fflush(stderr);
    progress_showing = false;
}

void say(const char *message) {
    byte_writer out = {.to = holding ? ingle_buffer_writer(&kept) : ingle_stream_writer(stderr)};
    progress_clear();
    ingle_emit_text(&out, "ingle: ");
    emit_escaped(&out, message);
    emit_u8(&out, '\n');
    fflush(stderr);
}

void messages_hold(bool held) {
    holding = held;
    if (held) return;
    if (kept.size) fwrite(kept.bytes, 1, kept.size, stderr);
    fflush(stderr);
    ingle_buffer_free(&kept);
}

void print_stats(const ingle_source *source, const ingle_sink *sink) {
    const ingle_work *made = &source->work, *taken = &sink->work;
    progress_clear();
    fprintf(stderr, "frames: %" PRIu64 "\n", taken->frames);
    fprintf(stderr, "kernels: %s\n", ingle_kernels_name());
    fprintf(stderr, "renderer: %s\n",
            made->bytes_uploaded ? "gl"
            : sink->renderer     ? sink->renderer
                                 : "software");
    fprintf(stderr, "pixels_drawn: %" PRIu64 "\n", made->pixels_drawn + taken->pixels_drawn);
    fprintf(stderr, "pixels_expanded: %" PRIu64 "\n",
            made->pixels_expanded + taken->pixels_expanded);
    fprintf(stderr, "bytes_uploaded: %" PRIu64 "\n", made->bytes_uploaded + taken->bytes_uploaded);
    fprintf(stderr, "bytes_written: %" PRIu64 "\n", taken->bytes_written);
}

ingle_time clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INGLE_SECOND + now.tv_nsec * INGLE_SECOND / 1000000000;
}

static void on_warning(void *user, const char *message) {
    say(message);
}

static bool on_progress(void *user, const char *task, int64_t done, int64_t total) {
    static ingle_time due;
    if (progress_listener) return progress_listener(task, (double)done, (double)total);
    ingle_time now = clock_now();
    // Work that ends within half a second shows nothing.
    if (!due) due = now + INGLE_SECOND / 2;
    if (now >= due && total && !holding) {
        due = now + INGLE_SECOND / 10;
        progress_showing = ingle_is_terminal(stderr);
        if (progress_showing)
            fprintf(stderr, "\r%s %3d%%\033[K", task, (int)ingle_muldiv(done, 100, total, NULL));
        fflush(stderr);
    }
    return !stopped_by;
}

ingle_report messages_report(void) {
    return (ingle_report){.warn = on_warning, .progress = on_progress};
}

static void on_signal(int number) {
    stopped_by = number;
    if (!deferring) die_of_signal();
}

void die_of_signal(void) {
    ingle_die_of(stopped_by);
}

void defer_signals(void) {
    deferring = true;
}

void catch_signals(void) {
    ingle_stops_catch(on_signal);
}

int stop_signal(void) {
    return stopped_by;
}
