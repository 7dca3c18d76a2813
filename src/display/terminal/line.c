#include "line.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

void ingle_line_take(tty_line *line) {
    if (!line->raw) line->raw = !tcgetattr(line->fd, &line->found);
    if (!line->raw) return;
    struct termios modes = line->found;
    modes.c_iflag &= ~(tcflag_t)(ICRNL | IXON);
    modes.c_oflag &= ~(tcflag_t)OPOST;
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    // Otherwise Ctrl-C throws away queued output, and may cut a sequence in two.
    modes.c_lflag |= NOFLSH;
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tcsetattr(line->fd, TCSANOW, &modes);
}

void ingle_line_give_back(tty_line *line) {
    if (line->raw) tcsetattr(line->fd, TCSANOW, &line->found);
    line->raw = false;
}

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
    // The shell shares this open file, so it is non-blocking only for the moment.
    int flags = fcntl(line->fd, F_GETFL);
    fcntl(line->fd, F_SETFL, flags | O_NONBLOCK);
    ssize_t count =
        line->error ? 0 : write(line->fd, line->queue + line->sent, line->size - line->sent);
    if (count < 0 && errno != EAGAIN && errno != EINTR) line->error = errno;
    fcntl(line->fd, F_SETFL, flags);
    if (count > 0) {
        line->sent += (size_t)count;
        line->written += (uint64_t)count;
    }
    if (line->error || !line_busy(line)) line->sent = line->size = 0;
}

int64_t ingle_line_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

bool ingle_line_drain(tty_line *line, int patience) {
    for (int64_t moved = ingle_line_clock();;) {
        uint64_t before = line->written;
        ingle_line_send(line);
        if (!line_busy(line)) return true;
        if (line->written != before) moved = ingle_line_clock();
        int64_t left = moved + patience - ingle_line_clock();
        if (left <= 0) return false;
        poll(&(struct pollfd){.fd = line->fd, .events = POLLOUT}, 1, (int)left);
    }
}

bool ingle_line_shorten(tty_line *line) {
    if (!line_busy(line)) return false;
    const char *escape = memchr(line->queue + line->sent, '\033', line->size - line->sent);
    if (escape) line_commit(line, escape);
    return escape;
}
