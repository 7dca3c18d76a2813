// ffmpeg copies WebVTT's cues into SubRip. At the first block that it does not expect, which for
// ffmpeg 5 includes STYLE, it stops without a word. So it is given only the cues, and what comes
// back is checked against their times.

#include <errno.h>
#include <stdlib.h>

#include "core/list.h"
#include "readers.h"
#include "system/files.h"

typedef LIST(ingle_cue) cue_list;

/// The keypad position nearest to what a cue's settings ask for, or 0.
static int position_of(srt_text settings) {
    int row = 0, column = 1;
    while (settings.at < settings.end) {
        if (!is_blank(*settings.at++)) continue;
        if (take(&settings, "align:left") || take(&settings, "align:start")) column = 0;
        if (take(&settings, "align:right") || take(&settings, "align:end")) column = 2;
        if (!take(&settings, "line:") || settings.at == settings.end) continue;
        char *unit;
        double line = strtod(settings.at, &unit);
        if (unit == settings.at) continue;
        // Without a unit it counts lines, some 16 to a frame, and from the bottom if negative.
        double down = *unit == '%' ? line / 100 : line / 16 + (line < 0);
        row = down < 1 / 3.0 ? 2 : down < 2 / 3.0;
    }
    return row || column != 1 ? 1 + 3 * row + column : 0;
}

static bool is_timing(srt_text line) {
    return ingle_srt_is_timing(line, false, SRT_WEBVTT);
}

/// Whether the line, which follows a blank one, starts a block that is meant to show nothing.
static bool starts_aside(srt_text line, int number, ingle_report *report) {
    srt_text rest = line;
    bool styles = take(&rest, "style") || take(&rest, "region");
    if (!styles && !take(&rest, "note") && !take(&rest, "webvtt")) return false;
    if (styles && rest.at == rest.end)
        ingle_warn(report, "line %d: the %.*s block is not applied", number,
                   (int)(line.end - line.at), line.at);
    return rest.at == rest.end || is_blank(*rest.at);
}

/// Writes the blocks that have times and text, and lists their times.
static ingle_status write_cues(srt_text text, FILE *out, cue_list *cues, ingle_report *report) {
    enum { BETWEEN, ASIDE, TIMED, IN_TEXT } state = BETWEEN;
    ingle_cue cue = {0};
    srt_text times = {0};
    bool warned_of_times = false, warned_of_text = false;
    fputs("WEBVTT\n", out);
    for (int number = 1; text.at < text.end; number++) {
        bool empty = *text.at == '\n' || *text.at == '\r';
        srt_text line = take_line(&text), ahead = text;
        if (line.at == line.end) {
            // Automatic captions start their text with a line of one space.
            if (empty || state != TIMED) state = BETWEEN;
        } else if (state == BETWEEN && !is_timing(line) && starts_aside(line, number, report)) {
            state = ASIDE;
        } else if (is_timing(line)) {
            cue = (ingle_cue){.line = number, .position = position_of(line)};
            ingle_status status =
                ingle_srt_read_timing(line, SRT_WEBVTT, &cue, &warned_of_times, report);
            if (status) return status;
            times = line;
            state = TIMED;
        } else if (state == TIMED || state == IN_TEXT) {
            if (state == TIMED && !LIST_ADD(*cues, cue)) return ingle_no_memory(report);
            // ffmpeg drops a cue that repeats the last, so each starts with a tag of its own.
            if (state == TIMED)
                fprintf(out, "\n%.*s\n<line %d>", (int)(times.end - times.at), times.at, number);
            fprintf(out, "%.*s\n", (int)(line.end - line.at), line.at);
            state = IN_TEXT;
        } else if (state == BETWEEN && !warned_of_text && !is_timing(take_line(&ahead))) {
            ingle_warn(report, "line %d: text that follows no cue's times is left out", number);
            warned_of_text = true;
        }
    }
    if (!fflush(out)) return INGLE_OK;
    return ingle_fail(report, INGLE_IO, "cannot write a temporary file: %s", strerror(errno));
}

/// Checks that all the cues `given` are in `converted`, and gives those that were read from it
/// their own lines and positions.
static ingle_status match_cues(cue_list given, srt_text converted, ingle_subtitles *read,
                               ingle_report *report) {
    qsort(given.items, (size_t)given.count, sizeof *given.items, by_start);
    ingle_cue *shown = read->cues, found = {.start = -1};
    int number = 0, lost = 0;
    bool waiting = false;
    for (const ingle_cue *cue = given.items; cue < given.items + given.count; cue++) {
        while (!waiting && converted.at < converted.end) {
            srt_text line = take_line(&converted);
            found.line = ++number;
            waiting = is_timing(line) &&
                      !ingle_srt_read_timing(line, SRT_WEBVTT, &found, &(bool){1}, NULL);
        }
        if (waiting && cue->start == found.start && cue->end == found.end) {
            waiting = false;
            if (shown == read->cues + read->count || shown->line != found.line) continue;
            if (cue->position) shown->position = cue->position;
            shown++->line = cue->line;
        } else if (!lost || cue->line < lost) {
            lost = cue->line;
        }
    }
    if (!lost) return INGLE_OK;
    return ingle_fail(report, INGLE_CORRUPT,
                      "line %d: ffmpeg cannot read this cue; write its times as "
                      "00:01:02.500 --> 00:01:04.000",
                      lost);
}

static ingle_status convert(FILE *source, cue_list cues, subtitle_file *file,
                            ingle_report *report) {
    ffmpeg job;
    ingle_ffmpeg_begin(&job, "ffmpeg", NULL);
    // ffmpeg copies the cues into SubRip untouched only if it is told that they are plain text.
    ingle_ffmpeg_options(&job, "-copyts -f webvtt -c:s text");
    ingle_ffmpeg_input_stream(&job, source);
    ingle_ffmpeg_options(&job, "-c copy -f srt pipe:1");
    ingle_status status = ingle_ffmpeg_start(&job, FFMPEG_READ, report);
    char *text;
    size_t length;
    status = read_converted(&job, status, &text, &length, report);
    if (!status && length) status = ingle_srt_parse(text, length, SRT_WEBVTT, &file->plain, report);
    if (!status) status = match_cues(cues, (srt_text){text, text + length}, &file->plain, report);
    free(text);
    return status;
}

ingle_status read_webvtt(srt_text text, subtitle_file *file, ingle_report *report) {
    FILE *source = ingle_temporary_open();
    if (!source)
        return ingle_fail(report, INGLE_IO, "cannot make a temporary file: %s", strerror(errno));
    cue_list cues = {0};
    ingle_status status = write_cues(text, source, &cues, report);
    if (!status && cues.count) status = convert(source, cues, file, report);
    free(cues.items);
    fclose(source);
    return status;
}
