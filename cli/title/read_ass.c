// libass reads a script. It skips in silence what it cannot parse, so here it is given one line at
// a time, to see what becomes of each.

#include <ass/ass.h>
#include <stdlib.h>

#include "readers.h"

enum { LIBASS_WARNING = 2, MOST_WARNINGS = 5 };

typedef struct {
    ASS_Track *track;
    char complaint[160];  ///< About the current line.
    bool in_events, in_styles;
    int shown, faults;
} script_check;

INGLE_PRINTF(2, 0) static void on_log(int level, const char *format, va_list values, void *user) {
    script_check *check = user;
    if (level > LIBASS_WARNING || check->complaint[0]) return;
    char said[120];
    vsnprintf(said, sizeof said, format, values);
    // Some messages start with the track's address.
    const char *text = said[0] == '[' && strstr(said, "]: ") ? strstr(said, "]: ") + 3 : said;
    snprintf(check->complaint, sizeof check->complaint, "libass says: %s", text);
}

/// Whether `line` holds `time`, written as ":MM:SS.CC". If not, libass has misread the line's time.
static bool has_time(srt_text line, long long time) {
    char clock[32];
    snprintf(clock, sizeof clock, ":%02lld:%02lld.%02lld", time / 60000 % 60, time / 1000 % 60,
             time / 10 % 100);
    for (; line.at < line.end; line.at++) {
        srt_text rest = line;
        if (take(&rest, clock) && !skip_digits(&rest)) return true;
    }
    return false;
}

static void check_event(script_check *check, srt_text line) {
    const ASS_Event *event = &check->track->events[check->track->n_events - 1];
    long long end = event->Start + event->Duration;
    if (!has_time(line, event->Start) || !has_time(line, end))
        snprintf(check->complaint, sizeof check->complaint,
                 "libass reads the times as %.2f s to %.2f s; write them as 0:01:02.50",
                 (double)event->Start / 1000, (double)end / 1000);
    else if (event->Duration < 0)
        strcpy(check->complaint, "the event ends before it starts, and is not shown");
    else if (check->track->styles[event->Style].FontSize <= 0)
        strcpy(check->complaint, "the event's style has no Fontsize, so it may not be seen");
    check->shown += event->Duration > 0 && event->Text && event->Text[0];
}

/// Whether a line from which libass made no event and no style was meant to be one.
static bool is_lost(const script_check *check, srt_text line) {
    if (take(&line, "dialogue") || take(&line, "style:")) return true;
    if (line.at == line.end || (!check->in_events && !check->in_styles)) return false;
    return !strchr("[;!", *line.at) && !take(&line, "comment:") &&
           !(take(&line, "format:") &&
             (check->in_events ? check->track->event_format : check->track->style_format));
}

static void check_line(script_check *check, srt_text line) {
    ASS_Track *track = check->track;
    int events = track->n_events, styles = track->n_styles;
    check->complaint[0] = 0;
    srt_text rest = line;
    if (take(&rest, "[")) {
        check->in_events = take(&rest, "events]");
        check->in_styles = take(&rest, "v4");
    }
    ass_process_data(track, (char *)line.at, (int)(line.end - line.at));
    if (track->n_events > events)
        check_event(check, line);
    else if (track->n_styles == styles && is_lost(check, line))
        strcpy(check->complaint, "libass cannot read this line, and leaves it out");
    else if (!check->in_events && !check->in_styles)
        check->complaint[0] = 0;
}

/// Copies the script into `file`. libass refuses one that does not name its dialect, so unless it
/// is `typed` it is given a heading that does.
static ingle_status keep(srt_text text, bool typed, subtitle_file *file, ingle_report *report) {
    const char *head = typed ? "" : "[V4+ Styles]\n";
    file->script_size = strlen(head) + (size_t)(text.end - text.at);
    if (!(file->script = malloc(file->script_size + 1))) return ingle_no_memory(report);
    snprintf(file->script, file->script_size + 1, "%s%.*s", head, (int)(text.end - text.at),
             text.at);
    return INGLE_OK;
}

static ingle_status check_lines(script_check *check, srt_text text, ingle_report *report) {
    for (int number = 1; text.at < text.end; number++) {
        srt_text line = take_line(&text);
        if (line.at == line.end) continue;
        check_line(check, line);
        if (check->complaint[0] && ++check->faults <= MOST_WARNINGS)
            ingle_warn(report, "line %d: %s", number, check->complaint);
    }
    if (check->faults > MOST_WARNINGS)
        ingle_warn(report, "%d more lines have faults", check->faults - MOST_WARNINGS);
    if (check->shown) return INGLE_OK;
    return ingle_fail(report, INGLE_CORRUPT,
                      "no Dialogue line under [Events] has both text and a length");
}

ingle_status read_ass(srt_text text, subtitle_file *file, ingle_report *report) {
    ASS_Library *library = ass_library_init();
    if (!library) return ingle_no_memory(report);
    script_check check = {0};
    ass_set_message_cb(library, on_log, &check);
    check.track = ass_new_track(library);
    ingle_status status = check.track ? check_lines(&check, text, report) : ingle_no_memory(report);
    if (check.track) {
        if (!status)
            status = keep(text, check.track->track_type != TRACK_TYPE_UNKNOWN, file, report);
        ass_free_track(check.track);
    }
    ass_library_done(library);
    return status;
}
