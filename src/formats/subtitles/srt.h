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

/// Whether `line` is meant as a cue's times, readable or not. A damaged one must not pass for text.
/// `numbered` says that a blank line and a cue's number come just before it.
bool ingle_srt_is_timing(srt_text line, bool numbered);

/// Reads the times of `cue`, whose `line` is set.
ingle_status ingle_srt_read_timing(srt_text line, ingle_cue *cue, bool *warned,
                                   ingle_report *report);

/// If `text` starts with a tag, moves past it and applies it to `style` or `position`.
bool ingle_srt_take_tag(srt_text *text, uint8_t *style, int *position);

#endif
