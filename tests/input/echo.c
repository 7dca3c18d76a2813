// Turns every kind of input on, and prints a line for each event. F1 captures the mouse.

#include <ingle/display.h>
#include <stdio.h>

static void print(ingle_window *window, ingle_event event) {
    if (event.type == INGLE_EVENT_KEY_DOWN)
        printf("%s %d %d %d\n", event.repeat ? "repeat" : "down", event.key, event.scancode,
               ingle_window_key_held(window, event.key) &&
                   ingle_window_scancode_held(window, event.scancode));
    if (event.type == INGLE_EVENT_KEY_UP) printf("up %d\n", event.key);
    if (event.type == INGLE_EVENT_TEXT) printf("text %s\n", event.text);
    if (event.type == INGLE_EVENT_POINTER_DOWN) printf("press %d\n", event.buttons);
    if (event.type == INGLE_EVENT_POINTER_MOVE) printf("move %d %d\n", event.dx, event.dy);
    if (event.type == INGLE_EVENT_FOCUS_GAINED) puts("gained");
    if (event.type == INGLE_EVENT_FOCUS_LOST) puts("lost");
    if (event.type == INGLE_EVENT_PAD_ADDED) puts(ingle_window_gamepad(window, event.pad).name);
    if (event.type == INGLE_EVENT_PAD_REMOVED) printf("removed %d\n", event.pad);
    if (event.type >= INGLE_EVENT_PAD_DOWN)
        printf("pad %d %d %d %d\n", event.pad, event.control, event.value,
               ingle_window_gamepad(window, event.pad).buttons);
    fflush(stdout);
}

int main(void) {
    ingle_window *window;
    ingle_window_desc desc = {"Echo",         1, 1, 64, .renderer = INGLE_RENDERER_SOFTWARE,
                              .rate = {60, 1}};
    if (ingle_window_open(&desc, &window)) return 1;
    ingle_status status =
        ingle_window_set_input(window, INGLE_INPUT_GAME | INGLE_INPUT_TEXT, true, NULL);
    for (ingle_event event = {0}; !status && event.key != INGLE_KEY_ESCAPE;) {
        if (!ingle_window_poll(window, &event)) {
            status = ingle_window_present(window, (ingle_surface){(uint8_t[]){0}, 1, 1},
                                          &(ingle_palette){0}, NULL);
            continue;
        }
        if (event.key == INGLE_KEY_F1)
            status = ingle_window_set_input(window, INGLE_INPUT_RELATIVE_MOUSE, true, NULL);
        print(window, event);
    }
    ingle_window_close(window);
    return status ? 1 : 0;
}
