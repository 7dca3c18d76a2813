#include "line.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

char *ingle_line_reserve(tty_line *line, size_t count) {
    if (count > line->room - line->size) {
        size_t room = (line->size + count) * 2;
        char *queue = realloc(line->queue, room);
        if (!queue) {
            line->error = ENOMEM;
            return NULL;
        }
        line->queue = queue;
        line->room = room;
    }
    return line->queue + line->size;
}

void ingle_line_print(tty_line *line, const char *format, ...) {
    enum { LONGEST = 256 };
    char *to = ingle_line_reserve(line, LONGEST);
    if (!to) return;
    va_list arguments;
    va_start(arguments, format);
    line_commit(line, to + vsnprintf(to, LONGEST, format, arguments));
    va_end(arguments);
}

void ingle_line_send(tty_line *line) {
    if (!line_busy(line)) return;
    size_t count = 0;
    if (!line->error)
        line->error = ingle_tty_write(&line->device, line->queue + line->sent,
                                      line->size - line->sent, &count);
    line->sent += count;
    line->written += count;
    if (line->error || !line_busy(line)) line->sent = line->size = 0;
}

bool ingle_line_drain(tty_line *line, int patience) {
    for (int64_t moved = ingle_tty_clock();;) {
        uint64_t before = line->written;
        ingle_line_send(line);
        if (!line_busy(line)) return true;
        if (line->written != before) moved = ingle_tty_clock();
        int64_t left = moved + patience - ingle_tty_clock();
        if (left <= 0) return false;
        ingle_tty_wait(&line->device, TTY_ROOM, (int)left);
    }
}

bool ingle_line_shorten(tty_line *line) {
    if (!line_busy(line)) return false;
    const char *escape = memchr(line->queue + line->sent, '\033', line->size - line->sent);
    if (escape) line_commit(line, escape);
    return escape;
}
