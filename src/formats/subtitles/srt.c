// Reading SubRip's cues. Numbers and blank lines go missing in real files, so only a line of times
// starts a cue.

#include "formats/subtitles/srt.h"

#include <stdlib.h>

typedef struct {
    ingle_subtitles *result;
    int room;
    char *text;  ///< Every cue's text, each with a zero after it.
    uint8_t *styles;
    ingle_color *colors;
    size_t used;
    srt_dialect dialect;
    ingle_cue cue;  ///< The one being read; its `line` is 0 before the first.
    size_t begun;   ///< Where its text starts.
    srt_pen pen;
    bool colored;    ///< Some of its text has a colour.
    int stray_line;  ///< The first line of text that comes before any cue, or 0.
    bool warned_of_times, warned_of_color;
    ingle_report *report;
} srt_reader;

static bool is_number(srt_text line) {
    bool digits = skip_digits(&line);
    skip_blanks(&line);
    return digits && line.at == line.end;
}

static void append(srt_reader *in, char byte) {
    in->styles[in->used] = in->pen.style;
    in->colors[in->used] = *pen_color(&in->pen);
    in->colored |= in->colors[in->used].a;
    in->text[in->used++] = byte;
}

/// Adds `line` up to its end or to a break in it, without blanks at either end.
static void add_row(srt_reader *in, srt_text *line) {
    size_t inked = in->used;
    if (in->used > in->begun) append(in, '\n');
    size_t first = in->used;
    while (line->at < line->end) {
        if (ingle_srt_take_tag(line, in->dialect, &in->pen)) continue;
        char bytes[4];
        int count = ingle_srt_take_character(line, in->dialect, bytes);
        if (in->pen.drawing) continue;
        if (bytes[0] == '\n') break;
        if (!is_blank(bytes[0])) {
            for (int i = 0; i < count; i++) append(in, bytes[i]);
            inked = in->used;
        } else if (in->used > first && (bytes[0] == ' ' || bytes[0] == '\t')) {
            append(in, ' ');
        }
    }
    in->used = inked;
}

static ingle_status add_text(srt_reader *in, srt_text line, int number) {
    if (!in->cue.line) {
        if (!in->stray_line && line.at < line.end) in->stray_line = number;
        return INGLE_OK;
    }
    while (line.at < line.end) add_row(in, &line);
    if (in->pen.unknown_color && !in->warned_of_color) {
        ingle_warn(in->report, "line %d: the colour is not known; write it as #RRGGBB", number);
        in->warned_of_color = true;
    }
    if (in->used - in->begun <= INGLE_MAX_CUE_BYTES) return INGLE_OK;
    return ingle_fail(in->report, INGLE_TOO_LARGE,
                      "line %d: the cue's text is over the limit of %d bytes; split it",
                      in->cue.line, INGLE_MAX_CUE_BYTES);
}

static ingle_status end_cue(srt_reader *in) {
    ingle_subtitles *result = in->result;
    if (in->used == in->begun || in->cue.end == in->cue.start) return INGLE_OK;
    if (result->count == INGLE_MAX_CUES)
        return ingle_fail(in->report, INGLE_TOO_LARGE,
                          "line %d: over the limit of %d cues; split the file", in->cue.line,
                          INGLE_MAX_CUES);
    if (result->count == in->room) {
        in->room = in->room ? 2 * in->room : 64;
        ingle_cue *grown = realloc(result->cues, (size_t)in->room * sizeof *grown);
        if (!grown) return ingle_no_memory(in->report);
        result->cues = grown;
    }
    append(in, '\0');
    in->cue.text = in->text + in->begun;
    in->cue.styles = in->styles + in->begun;
    in->cue.colors = in->colored ? in->colors + in->begun : NULL;
    in->cue.position = in->pen.position;
    result->cues[result->count++] = in->cue;
    return INGLE_OK;
}

static ingle_status begin_cue(srt_reader *in, srt_text line, int number) {
    ingle_status status = end_cue(in);
    if (status) return status;
    in->cue = (ingle_cue){.line = number};
    in->begun = in->used;
    in->pen = (srt_pen){0};
    in->colored = false;
    return ingle_srt_read_timing(line, in->dialect, &in->cue, &in->warned_of_times, in->report);
}

static ingle_status read_lines(srt_reader *in, srt_text file) {
    // A bare number is held back until the next line shows whether it is a cue's number or text.
    const srt_text nothing = {file.at, file.at};
    srt_text held = nothing;
    const char *zero = memchr(file.at, 0, (size_t)(file.end - file.at));
    bool after_blank = true, numbered = false;
    ingle_status status = INGLE_OK;
    for (int number = 1; !status && file.at < file.end; number++) {
        srt_text line = take_line(&file);
        if (zero && zero < file.at)
            return ingle_fail(in->report, INGLE_UNSUPPORTED,
                              "line %d: a zero byte, so this is not UTF-8 text", number);
        bool blank = line.at == line.end, bare = is_number(line);
        // In a double-spaced file, a blank line stands between a cue's number and its times.
        if (!blank || !numbered) {
            if (ingle_srt_is_timing(line, numbered, in->dialect)) {
                status = begin_cue(in, line, number);
            } else {
                status = add_text(in, held, number - 1);
                if (!status && !bare) status = add_text(in, line, number);
            }
            held = bare ? line : nothing;
            numbered = bare && after_blank;
        }
        after_blank = blank;
    }
    if (!status) status = add_text(in, held, 1);
    return status ? status : end_cue(in);
}

ingle_status ingle_srt_parse(const char *text, size_t size, srt_dialect dialect,
                             ingle_subtitles *subtitles, ingle_report *report) {
    if (subtitles) *subtitles = (ingle_subtitles){0};
    if (!subtitles || (size && !text))
        return ingle_fail(report, INGLE_INVALID, "subtitles need text and a place to go");
    if (!size) return ingle_fail(report, INGLE_TRUNCATED, "line 1: the file is empty");
    if (size > INGLE_MAX_SUBTITLE_BYTES)
        return ingle_fail(report, INGLE_TOO_LARGE, "over the limit of %d MiB for subtitles",
                          INGLE_MAX_SUBTITLE_BYTES >> 20);
    // A cue's text is shorter than the lines that it came from, so this room is enough.
    char *storage = subtitles->storage = malloc((2 + sizeof(ingle_color)) * size);
    if (!storage) return ingle_no_memory(report);
    srt_reader in = {.result = subtitles,
                     .text = storage,
                     .styles = (uint8_t *)storage + size,
                     .colors = (ingle_color *)(storage + 2 * size),
                     .dialect = dialect,
                     .report = report};
    ingle_status status = read_lines(&in, (srt_text){text, text + size});
    if (!status && !in.cue.line)
        status = ingle_fail(report, INGLE_CORRUPT,
                            "line %d: this is not SubRip, where each cue has a line such as "
                            "00:01:02,500 --> 00:01:04,000",
                            in.stray_line ? in.stray_line : 1);
    if (status) {
        ingle_subtitles_free(subtitles);
        return status;
    }
    srt_text head = {text, text + size};
    skip_blanks(&head);
    if (take(&head, "webvtt"))
        ingle_warn(report, "line 1: WebVTT is read as SubRip, so its notes and tags are text");
    else if (in.stray_line)
        ingle_warn(report, "line %d: text before the first cue's times is left out", in.stray_line);
    if (subtitles->count)
        qsort(subtitles->cues, (size_t)subtitles->count, sizeof(ingle_cue), by_start);
    return INGLE_OK;
}

ingle_status ingle_subtitles_parse(const char *text, size_t size, ingle_subtitles *subtitles,
                                   ingle_report *report) {
    return ingle_srt_parse(text, size, SRT_SUBRIP, subtitles, report);
}

void ingle_subtitles_free(ingle_subtitles *subtitles) {
    free(subtitles->cues);
    free(subtitles->storage);
    *subtitles = (ingle_subtitles){0};
}
