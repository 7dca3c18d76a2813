// What the terminal display needs of the system: modes, bytes both ways, a size and a clock.

#ifndef INGLE_SYSTEM_TERMINAL_H
#define INGLE_SYSTEM_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int fd;
    bool raw;                  ///< `ingle_tty_take` has changed its modes.
    unsigned char found[128];  ///< The modes to put back, in the system's own form.
} tty_device;

/// Zero where the system does not know.
typedef struct {
    int columns, rows;
    int width, height;  ///< In pixels.
} tty_size;

enum { TTY_INPUT = 1, TTY_ROOM = 2, TTY_HUNG_UP = 4, TTY_SIGNALLED = 8 };

/// Turns off echo and line editing, if the device is a terminal. Signal keys still work.
void ingle_tty_take(tty_device *device);
void ingle_tty_give_back(tty_device *device);

/// Waits for TTY_INPUT, TTY_ROOM or both, and gives what came. It may return early with nothing.
int ingle_tty_wait(const tty_device *device, int wanted, int milliseconds);

/// After TTY_INPUT: gives the number of bytes read, which may be 0, or -1 if no more will come.
int ingle_tty_read(const tty_device *device, char *bytes, int room);

/// Writes as much as the device takes at once, and sets `count` to that. Gives 0 or an errno.
int ingle_tty_write(const tty_device *device, const char *bytes, size_t size, size_t *count);

/// Throws away what was written and has not reached the terminal yet.
void ingle_tty_discard(const tty_device *device);

tty_size ingle_tty_size(const tty_device *device);

/// Whether it is known to show 24-bit colour, whatever the environment says.
bool ingle_tty_true_color(const tty_device *device);

/// Milliseconds on a steady clock.
int64_t ingle_tty_clock(void);

#endif
