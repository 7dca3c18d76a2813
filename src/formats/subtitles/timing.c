// The line "00:00:01,500 --> 00:00:04,000", as people really write it.

#include "core/numbers.h"
#include "formats/subtitles/srt.h"

enum { MOST_DIGITS = 4, QUOTED = 80 };

typedef struct {
    ingle_time time;
    int decimals;
    bool carried;  ///< A field is too large, as when a program rounds 999.6 ms up to 1000.
} clock_reading;

/// Gives the number of digits taken.
static int take_number(srt_text *text, int *value) {
    int digits = 0;
    for (*value = 0; digits < MOST_DIGITS && text->at < text->end && is_digit(*text->at); digits++)
        *value = *value * 10 + *text->at++ - '0';
    return digits;
}

static bool take_field(srt_text *text, const char *separator, int *value) {
    skip_blanks(text);
    if (!take(text, separator)) return false;
    skip_blanks(text);
    return take_number(text, value);
}

static bool take_clock(srt_text *text, srt_dialect dialect, clock_reading *clock) {
    int hours, minutes, seconds, milliseconds = 0;
    if (!take_field(text, "", &hours) || !take_field(text, ":", &minutes)) return false;
    if (dialect == SRT_WEBVTT && (text->at == text->end || *text->at != ':')) {
        seconds = minutes;
        minutes = hours;
        hours = 0;
    } else if (!take_field(text, ":", &seconds)) {
        return false;
    }
    clock->decimals = 0;
    srt_text rest = *text;
    skip_blanks(&rest);
    if (take(&rest, ",") || take(&rest, ".")) {
        skip_blanks(&rest);
        clock->decimals = take_number(&rest, &milliseconds);
        if (!clock->decimals) return false;
        *text = rest;
    }
    clock->carried = minutes > 59 || seconds > 59 || clock->decimals > 3;
    clock->time =
        (hours * 3600 + minutes * 60 + seconds) * INGLE_SECOND + milliseconds * INGLE_MILLISECOND;
    return true;
}

static bool starts_like_a_clock(srt_text text) {
    skip_blanks(&text);
    return skip_digits(&text) && take(&text, ":");
}

bool ingle_srt_is_timing(srt_text line, bool numbered, srt_dialect dialect) {
    bool clock_first = starts_like_a_clock(line);
    if (clock_first && numbered) return true;
    for (srt_text rest = line; rest.at < rest.end; rest.at++)
        if (take(&rest, "-->")) return numbered || clock_first || starts_like_a_clock(rest);
    clock_reading first;
    if (!take_clock(&line, dialect, &first) || !first.decimals) return false;
    while (line.at < line.end && !is_digit(*line.at)) line.at++;
    return starts_like_a_clock(line);
}

/// Whether nothing follows the times, or only what is set apart from them, such as "X1:40".
static bool ends_cleanly(srt_text rest) {
    const char *before = rest.at;
    skip_blanks(&rest);
    return rest.at == rest.end || (rest.at > before && !is_digit(*rest.at));
}

ingle_status ingle_srt_read_timing(srt_text line, srt_dialect dialect, ingle_cue *cue, bool *warned,
                                   ingle_report *report) {
    srt_text rest = line;
    clock_reading start, end;
    bool sound = take_clock(&rest, dialect, &start);
    skip_blanks(&rest);
    sound = sound && take(&rest, "-->") && take_clock(&rest, dialect, &end) && ends_cleanly(rest);
    int quoted = (int)min_i64(line.end - line.at, QUOTED);
    if (!sound)
        return ingle_fail(report, INGLE_CORRUPT,
                          "line %d: cannot read the times '%.*s'; write them as "
                          "%s",
                          cue->line, quoted, line.at,
                          dialect == SRT_WEBVTT ? "00:01:02.500 --> 00:01:04.000"
                                                : "00:01:02,500 --> 00:01:04,000");
    if (end.time < start.time)
        return ingle_fail(report, INGLE_CORRUPT,
                          "line %d: the cue '%.*s' ends before it starts; correct its times",
                          cue->line, quoted, line.at);
    if (!*warned && (start.carried || end.carried)) {
        ingle_warn(report,
                   "line %d: a field that is too large carries over, so 01,1000 is read as 02,000",
                   cue->line);
        *warned = true;
    }
    if (!*warned && (start.decimals % 3 || end.decimals % 3)) {
        ingle_warn(report, "line %d: a short fraction counts milliseconds, so ,5 is read as ,005",
                   cue->line);
        *warned = true;
    }
    cue->start = start.time;
    cue->end = end.time;
    return INGLE_OK;
}
