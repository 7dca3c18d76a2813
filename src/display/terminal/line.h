// The line to a terminal: a queue of bytes, sent as the terminal takes them and without blocking.

#ifndef INGLE_TERMINAL_LINE_H
#define INGLE_TERMINAL_LINE_H

#include <ingle/ingle.h>

#include <string.h>

#include "system/terminal.h"

#define CSI "\033["
#define ST "\033\\"

typedef struct {
    tty_device device;
    char *queue;
    size_t sent, size, room;  ///< The bytes from `sent` to `size` are still to go.
    uint64_t written;         ///< All the bytes ever sent.
    int error;  ///< The errno of a failed write or allocation; from then on nothing is sent.
} tty_line;

/// Gives room for `count` more bytes at the end of the queue, or null. Fill some of it, and pass
/// the end of that to `line_commit`.
char *ingle_line_reserve(tty_line *line, size_t count);

void ingle_line_print(tty_line *line, const char *format, ...) INGLE_PRINTF(2, 3);

/// Writes as much of the queue as the line takes at once.
void ingle_line_send(tty_line *line);

/// Sends until the queue is empty, or the line has taken nothing for `patience` milliseconds.
/// Gives whether it is empty.
bool ingle_line_drain(tty_line *line, int patience);

/// Drops the queue from its next escape character on, and gives whether there was one. A short
/// sequence that was begun is thus finished, but a sixel or kitty picture may lose its ST.
bool ingle_line_shorten(tty_line *line);

static inline bool line_busy(const tty_line *line) {
    return line->sent < line->size;
}

static inline void line_commit(tty_line *line, const char *end) {
    line->size = (size_t)(end - line->queue);
}

static inline char *put_text(char *to, const char *text) {
    // NOLINTNEXTLINE(bugprone-not-null-terminated-result): the queue is bytes, not a string.
    return (char *)memcpy(to, text, strlen(text)) + strlen(text);
}

static inline char *put_number(char *to, int number) {
    if (number > 9) to = put_number(to, number / 10);
    *to = (char)('0' + number % 10);
    return to + 1;
}

#endif
