#include <ingle/formats.h>

#include <stdlib.h>
#include <string.h>

#include "formats/subtitles/srt.h"
#include "fuzz.h"

static bool keeps_promises(const ingle_cue *cue, ingle_time earliest) {
    size_t length = strlen(cue->text);
    for (size_t i = 0; i < length; i++)
        if (cue->styles[i] > 7 || ((uint8_t)cue->text[i] < ' ' && cue->text[i] != '\n') ||
            (cue->colors && cue->colors[i].a % 255))
            return false;
    return length && length <= INGLE_MAX_CUE_BYTES && cue->start >= earliest &&
           cue->end > cue->start && cue->position >= 0 && cue->position <= 9 && cue->line > 0;
}

static void check(const uint8_t *data, size_t size, srt_dialect dialect) {
    ingle_subtitles subtitles;
    ingle_report report = {0};
    ingle_status status = ingle_srt_parse((const char *)data, size, dialect, &subtitles, &report);
    if (status && (strncmp(report.message, "line ", 5) != 0 || strchr(report.message, '\n')))
        abort();
    for (int i = 0; i < subtitles.count; i++)
        if (!keeps_promises(&subtitles.cues[i], i ? subtitles.cues[i - 1].start : 0)) abort();
    ingle_subtitles_free(&subtitles);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check(data, size, SRT_SUBRIP);
    check(data, size, SRT_WEBVTT);
    return 0;
}
