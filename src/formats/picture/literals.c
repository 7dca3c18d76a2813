#include "formats/picture/literals.h"

#include <stdarg.h>
#include <stdio.h>

static bool is_digit(int c) {
    return c >= '0' && c <= '9';
}

static bool is_word_part(int c) {
    return is_digit(c) || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$' ||
           c == '.' || c == '-' || c == '+';
}

static bool at_text(const scanner *in, const char *text) {
    return has_text((cursor){.at = in->at, .left = (size_t)(in->end - in->at)}, 0, text);
}

/// The next character that is not space or comment, or -1 at the end or after a failure.
static int peek(scanner *in) {
    while (!in->status && in->at < in->end) {
        int c = *in->at;
        if (c == ' ' || (c >= '\t' && c <= '\r')) {
            in->at++;
        } else if (c == '/' && at_text(in, "//")) {
            while (in->at < in->end && *in->at != '\n' && *in->at != '\r') in->at++;
        } else if (c == '/' && at_text(in, "/*")) {
            for (in->at += 2; in->at < in->end && !at_text(in, "*/");) in->at++;
            if (in->at < in->end) in->at += 2;
        } else {
            return c;
        }
    }
    return -1;
}

static bool accept(scanner *in, int c) {
    if (peek(in) != c) return false;
    in->at++;
    return true;
}

void ingle_scan_fail(scanner *in, ingle_status status, const char *format, ...) {
    if (in->status) return;
    in->status = status;
    int line = 1;
    for (const uint8_t *at = in->start; at < in->at; at++)
        line += *at == '\n' || (*at == '\r' && (at + 1 == in->end || at[1] != '\n'));
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    ingle_explain(in->report, "line %d: %s", line, cause);
}

static void expected(scanner *in, const char *what) {
    if (peek(in) < 0) ingle_scan_fail(in, INGLE_TRUNCATED, "cut short; save or fetch it again");
    ingle_scan_fail(in, INGLE_CORRUPT, "expected %s", what);
}

bool ingle_scan_begin(scanner *in, cursor text, ingle_report *report) {
    if (has_text(text, 0, "\xef\xbb\xbf")) skip_bytes(&text, 3);
    *in = (scanner){.start = text.at, .at = text.at, .end = text.at + text.left, .report = report};
    for (int c; c = peek(in), is_word_part(c) || c == '(' || c == '=';) in->at++;
    return peek(in) == '{';
}

void ingle_scan_finish(scanner *in) {
    while (accept(in, ')') || accept(in, ';')) continue;
    if (peek(in) >= 0) expected(in, "the end of the file after one scene");
}

bool ingle_scan_more(scanner *in, const char *brackets, int count) {
    bool is_array = brackets[0] == '[';
    if (!count && !accept(in, brackets[0])) expected(in, is_array ? "[" : "{");
    bool parted = !count || accept(in, ',');
    if (accept(in, brackets[1])) return false;
    if (!parted) expected(in, is_array ? "a comma or ]" : "a comma or }");
    return !in->status;
}

cursor ingle_scan_word(scanner *in) {
    int quote = peek(in);
    if (quote != '"' && quote != '\'') {
        const uint8_t *start = in->at;
        while (in->at < in->end && is_word_part(*in->at)) in->at++;
        if (in->at == start) expected(in, "a name or a value");
        return (cursor){.at = start, .left = (size_t)(in->at - start)};
    }
    const uint8_t *start = ++in->at;
    while (in->at < in->end && *in->at != quote)
        in->at += *in->at == '\\' && in->at + 1 < in->end ? 2 : 1;
    cursor word = {.at = start, .left = (size_t)(in->at - start)};
    if (!accept(in, quote)) expected(in, "a closing quote");
    return word;
}

cursor ingle_scan_key(scanner *in) {
    cursor key = ingle_scan_word(in);
    if (!accept(in, ':')) expected(in, "a colon");
    return key;
}

int64_t ingle_scan_number(scanner *in, const char *what, int scale, int low, int high) {
    bool negative = accept(in, '-'), sound = is_digit(peek(in));
    if (peek(in) < 0) expected(in, what);
    int64_t value = 0;
    for (; in->at < in->end && is_digit(*in->at); in->at++)
        if (value <= INT_MAX) value = value * 10 + *in->at - '0';
    value *= scale;
    if (in->at < in->end && *in->at == '.')
        for (int place = scale / 10; ++in->at < in->end && is_digit(*in->at); place /= 10) {
            value += (*in->at - '0') * place;
            sound &= scale > 1 || *in->at == '0';
        }
    if (negative) value = -value;
    sound &= in->at == in->end || !is_word_part(*in->at);
    if (sound && value >= (int64_t)low * scale && value <= (int64_t)high * scale) return value;
    ingle_scan_fail(in, INGLE_CORRUPT, "%s must be a %snumber from %d to %d", what,
                    scale == 1 ? "whole " : "", low, high);
    return (int64_t)low * scale;
}

static void skip_value(scanner *in, int depth) {
    int c = peek(in);
    if (c != '[' && c != '{') {
        ingle_scan_word(in);
        return;
    }
    if (depth == SCAN_MAX_DEPTH)
        ingle_scan_fail(in, INGLE_TOO_LARGE, "over the limit of %d levels of brackets", depth);
    for (int count = 0; ingle_scan_more(in, c == '[' ? "[]" : "{}", count); count++) {
        if (c == '{') ingle_scan_key(in);
        skip_value(in, depth + 1);
    }
}

void ingle_scan_members(scanner *in, const char *const *names, const uint8_t **values) {
    for (int i = 0; names[i]; i++) values[i] = NULL;
    for (int count = 0; ingle_scan_more(in, "{}", count); count++) {
        cursor key = ingle_scan_key(in);
        for (int i = 0; names[i]; i++)
            if (key.left == strlen(names[i]) && has_text(key, 0, names[i])) values[i] = in->at;
        skip_value(in, 1);
    }
}
