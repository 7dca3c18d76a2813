#include "system/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

_Static_assert(sizeof(struct termios) <= sizeof((tty_device *)0)->found, "the modes must fit");

void ingle_tty_take(tty_device *device) {
    struct termios modes;
    if (!device->raw) {
        if (tcgetattr(device->fd, &modes)) return;
        memcpy(device->found, &modes, sizeof modes);
        device->raw = true;
    }
    memcpy(&modes, device->found, sizeof modes);
    modes.c_iflag &= ~(tcflag_t)(ICRNL | IXON);
    modes.c_oflag &= ~(tcflag_t)OPOST;
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    // Otherwise Ctrl-C throws away queued output, and may cut a sequence in two.
    modes.c_lflag |= NOFLSH;
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tcsetattr(device->fd, TCSANOW, &modes);
}

void ingle_tty_give_back(tty_device *device) {
    if (!device->raw) return;
    struct termios modes;
    memcpy(&modes, device->found, sizeof modes);
    tcsetattr(device->fd, TCSANOW, &modes);
    device->raw = false;
}

int ingle_tty_wait(const tty_device *device, int wanted, int milliseconds) {
    struct pollfd watched = {.fd = device->fd};
    watched.events = (short)((wanted & TTY_INPUT ? POLLIN : 0) | (wanted & TTY_ROOM ? POLLOUT : 0));
    if (poll(&watched, 1, milliseconds) < 0) return TTY_SIGNALLED;
    return (watched.revents & POLLIN ? TTY_INPUT : 0) | (watched.revents & POLLOUT ? TTY_ROOM : 0) |
           (watched.revents & (POLLHUP | POLLERR | POLLNVAL) ? TTY_HUNG_UP : 0);
}

int ingle_tty_read(const tty_device *device, char *bytes, int room) {
    ssize_t count = read(device->fd, bytes, (size_t)room);
    if (count > 0) return (int)count;
    return count < 0 && errno == EINTR ? 0 : -1;
}

int ingle_tty_write(const tty_device *device, const char *bytes, size_t size, size_t *count) {
    // The shell shares this open file, so it is non-blocking only for the moment.
    int flags = fcntl(device->fd, F_GETFL);
    fcntl(device->fd, F_SETFL, flags | O_NONBLOCK);
    ssize_t taken = write(device->fd, bytes, size);
    int error = taken < 0 && errno != EAGAIN && errno != EINTR ? errno : 0;
    fcntl(device->fd, F_SETFL, flags);
    *count = taken > 0 ? (size_t)taken : 0;
    return error;
}

void ingle_tty_discard(const tty_device *device) {
    tcflush(device->fd, TCOFLUSH);
}

tty_size ingle_tty_size(const tty_device *device) {
    struct winsize size = {0};
    ioctl(device->fd, TIOCGWINSZ, &size);
    return (tty_size){size.ws_col, size.ws_row, size.ws_xpixel, size.ws_ypixel};
}

bool ingle_tty_true_color(const tty_device *device) {
    (void)device;
    return false;
}

int64_t ingle_tty_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}
