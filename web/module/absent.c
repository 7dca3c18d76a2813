// What the command has elsewhere, and a web page cannot give it.

#include <ingle/display.h>

#include "output/threaded_sink.h"
#include "output/threads.h"
#include "system/ffmpeg.h"
#include "text/text.h"
#include "verb.h"

static ingle_status absent(const char *what, ingle_report *report) {
    return ingle_fail(report, INGLE_UNAVAILABLE,
                      "%s needs the installed ingle command, and is not in the web package", what);
}

static ingle_status run_title(const invocation *call) {
    return absent("title", call->report);
}

static ingle_status run_demo(const invocation *call) {
    return absent("demo", call->report);
}

#define ABSENT_VERB(word, function)                                                                \
    {                                                                                              \
        .name = (word), .argument = "[FILE]", .summary = "Not in the web package",                 \
        .options = no_options, .settings_size = 1, .plays = true, .examples = "",                  \
        .run = (function)                                                                          \
    }

static const option_spec no_options[] = {{0}};
const verb title_verb = ABSENT_VERB("title", run_title), demo_verb = ABSENT_VERB("demo", run_demo);

ingle_status text_mask(const char *text, const char *font, int width, int height,
                       ingle_surface *mask, ingle_report *report) {
    *mask = (ingle_surface){0};
    return absent("--text", report);
}

ingle_status ingle_gl_source_create(ingle_source *inner, ingle_source **source,
                                    ingle_report *report) {
    ingle_source_destroy(inner);
    *source = NULL;
    return absent("--renderer gl", report);
}

/// The linker sends every call of `ingle_ffmpeg_start` here.
ingle_status refuse_ffmpeg(ffmpeg *job, ffmpeg_pipe direction,
                           ingle_report *report) __asm__("__wrap_ingle_ffmpeg_start");

ingle_status refuse_ffmpeg(ffmpeg *job, ffmpeg_pipe direction, ingle_report *report) {
    return absent("video", report);
}

// The number of threads changes no file's bytes.

ingle_status pool_prepare(ingle_report *report) {
    return INGLE_OK;
}

ingle_workers pool_workers(void) {
    return (ingle_workers){0};
}

ingle_status threaded_sink_open(const ingle_export_desc *desc, ingle_sink **sink) {
    return ingle_export_open(desc, sink);
}
