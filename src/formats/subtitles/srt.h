// The parts of the SubRip reader.

#ifndef INGLE_SRT_H
#define INGLE_SRT_H

#include <ingle/formats/subtitles.h>

#include <string.h>

/// A stretch of the file, which has no zero at its end.
typedef struct {
    const char *at, *end;
} srt_text;

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Moves past `word`, which is in lower case, if the text starts with it in either case.
static inline bool take(srt_text *text, const char *word) {
    const char *at = text->at;
    for (; *word; word++, at++)
        if (at == text->end || (*at >= 'A' && *at <= 'Z' ? *at + 'a' - 'A' : *at) != *word)
            return false;
    text->at = at;
    return true;
}

/// Moves past spaces, tabs, no-break spaces, and the byte-order marks of files that were joined.
static inline void skip_blanks(srt_text *text) {
    while (take(text, " ") || take(text, "\t") || take(text, "\xC2\xA0") ||
           take(text, "\xEF\xBB\xBF"))
        continue;
}

/// Moves past digits, and says whether there were any.
static inline bool skip_digits(srt_text *text) {
    const char *first = text->at;
    while (text->at < text->end && is_digit(*text->at)) text->at++;
    return text->at > first;
}

static inline bool is_blank(char c) {
    return (uint8_t)c <= ' ';
}

/// Takes a line that ends in LF, CRLF or CR, and gives it without blanks at either end.
static inline srt_text take_line(srt_text *file) {
    srt_text line = {file->at, file->at};
    while (line.end < file->end && *line.end != '\n' && *line.end != '\r') line.end++;
    file->at = line.end;
    take(file, "\r");
    take(file, "\n");
    skip_blanks(&line);
    while (line.end > line.at && is_blank(line.end[-1])) line.end--;
    return line;
}

/// For `qsort`: orders cues by their start, and then as they stand in the file.
static inline int by_start(const void *first, const void *second) {
    const ingle_cue *a = first, *b = second;
    if (a->start != b->start) return a->start < b->start ? -1 : 1;
    return a->line - b->line;
}

/// The two ways of writing a cue's times and tags.
typedef enum {
    SRT_SUBRIP,
    /// WebVTT cues that ffmpeg has copied, text unchanged, into a SubRip file. Its own conversion
    /// would lose their colours, and all that follows a "<".
    SRT_WEBVTT,
} srt_dialect;

enum { SRT_COLOR_DEPTH = 8 };

/// What the tags of a cue have said so far. They last to its end.
typedef struct {
    uint8_t style;
    int position;
    bool drawing;  ///< What follows is the outline of an ASS shape, and no text.
    int depth;     ///< How many tags that may give a colour are open.
    ingle_color colors[SRT_COLOR_DEPTH];
    bool unknown_color;
} srt_pen;

static inline ingle_color *pen_color(srt_pen *pen) {
    return &pen->colors[pen->depth < SRT_COLOR_DEPTH ? pen->depth : SRT_COLOR_DEPTH - 1];
}

/// As `ingle_subtitles_parse`, which reads SRT_SUBRIP.
ingle_status ingle_srt_parse(const char *text, size_t size, srt_dialect dialect,
                             ingle_subtitles *subtitles, ingle_report *report);

/// Whether `line` is meant as a cue's times, readable or not. A damaged one must not pass for text.
/// `numbered` says that a blank line and a cue's number come just before it.
bool ingle_srt_is_timing(srt_text line, bool numbered, srt_dialect dialect);

/// Reads the times of `cue`, whose `line` is set. It warns of odd times only if not yet `*warned`.
ingle_status ingle_srt_read_timing(srt_text line, srt_dialect dialect, ingle_cue *cue, bool *warned,
                                   ingle_report *report);

/// If `text` starts with a tag, moves past it and applies it to `pen`.
bool ingle_srt_take_tag(srt_text *text, srt_dialect dialect, srt_pen *pen);

/// Moves past one byte, or an escape such as "\N" or "&amp;". Gives the number of `bytes` that it
/// stands for, which is never more than it took.
int ingle_srt_take_character(srt_text *text, srt_dialect dialect, char bytes[4]);

#endif
