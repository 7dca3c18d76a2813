#include "messages.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t stopped_by, deferring;
static bool progress_showing;
bool (*progress_listener)(const char *task, double done, double total);
static struct {
    FILE *stream;
    char *text;
    size_t size;
} kept;

void print_text(FILE *stream, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0)
            fprintf(stream, "\\u%04x", *++at);
        else if (*at < ' ' || *at == 0x7f)
            fprintf(stream, "\\x%02x", *at);
        else
            fputc(*at, stream);
    }
}

void progress_clear(void) {
    if (progress_showing) fputs("\r\033[K", stderr);
    progress_showing = false;
}

void say(const char *message) {
    FILE *stream = kept.stream ? kept.stream : stderr;
    progress_clear();
    fputs("ingle: ", stream);
    print_text(stream, message);
    fputc('\n', stream);
}

void messages_hold(bool held) {
    if (held && !kept.stream) kept.stream = open_memstream(&kept.text, &kept.size);
    if (held || !kept.stream) return;
    if (!fclose(kept.stream)) fwrite(kept.text, 1, kept.size, stderr);
    free(kept.text);
    kept.stream = NULL;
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
    if (now >= due && total && !kept.stream) {
        due = now + INGLE_SECOND / 10;
        progress_showing = isatty(STDERR_FILENO);
        if (progress_showing)
            fprintf(stderr, "\r%s %3d%%\033[K", task, (int)ingle_muldiv(done, 100, total, NULL));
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
    signal(stopped_by, SIG_DFL);
    raise(stopped_by);
}

void defer_signals(void) {
    deferring = true;
}

void catch_signals(void) {
    // Without SA_RESTART, a blocked read or write returns at once.
    struct sigaction action = {.sa_handler = on_signal}, old;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGQUIT, &action, NULL);
    // Under nohup, a hang-up stays ignored.
    if (!sigaction(SIGHUP, NULL, &old) && old.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int stop_signal(void) {
    return stopped_by;
}
