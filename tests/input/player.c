// Works a virtual gamepad as standard input says, and quits the game at the input's end.
//
// A line is `plug`, `unplug`, `button N 0|1`, `axis N VALUE` or `wait FRAMES`. Counting frames
// makes a game take the same course on any machine.

#include <ingle/display.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "virtual_pad.h"

static SDL_Joystick *pad;

/// Gives the frames to wait before the next line.
static int obey(const char *line) {
    char *rest = NULL;
    int number = (int)strtol(line + strcspn(line, " "), &rest, 10);
    int value = (int)strtol(rest, NULL, 10);
    if (strstr(line, "plug") == line) pad = plug_pad("Virtual");
    if (strstr(line, "unplug") == line) unplug_pad(pad), pad = NULL;
    if (strstr(line, "button") == line) set_pad_button(pad, number, value);
    if (strstr(line, "axis") == line) set_pad_axis(pad, number, value);
    return strstr(line, "wait") == line ? number : 0;
}

/// The game asks the time once a frame, and the linker sends it here.
ingle_time play_a_frame(const ingle_window *window) __asm__("__wrap_ingle_window_time");
ingle_time window_time(const ingle_window *window) __asm__("__real_ingle_window_time");

ingle_time play_a_frame(const ingle_window *window) {
    static int wait;
    for (char line[64]; !wait && fgets(line, sizeof line, stdin);) wait = obey(line);
    if (wait) {
        wait--;
    } else {
        if (pad) obey("unplug");
        SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_QUIT});
    }
    return window_time(window);
}
