// Presenting a buffer that a program already has: VGA mode 13h, at 70 Hz and its true shape.

#include <ingle/display.h>
#include <math.h>
#include <stdio.h>

static uint8_t vram[200][320], dac[256][3];  // What the old program wrote to the card.

int main(void) {
    for (int y = 0; y < 200; y++)
        for (int x = 0; x < 320; x++)
            vram[y][x] = (uint8_t)(int)(512 + 60 * sin(x / 41.0 + sin(y / 33.0)) +
                                        70 * sin(y / 29.0) + 80 * sin(hypot(x - 90, y - 60) / 37));
    ingle_report report = {0};
    ingle_window *window;
    ingle_window_desc desc = {.title = "Plasma",
                              .width = 320,
                              .height = 200,
                              .aspect = {5, 6},
                              .rate = {70, 1},
                              .report = &report};
    ingle_status status = ingle_window_open(&desc, &window);
    for (int tick = 0, quit = 0; !status && !quit; tick = (tick + 1) % 256) {
        for (ingle_event event; ingle_window_poll(window, &event);)
            quit |= event.type == INGLE_EVENT_QUIT || event.key == INGLE_KEY_ESCAPE;
        for (int i = 0; i < 256; i++)
            for (int c = 0; c < 3; c++)
                dac[i][c] = (uint8_t)(32 + (31 - c * 7) * sin((i + tick + c * 34) / 40.7437));
        ingle_palette palette;
        ingle_palette_set_vga(&palette, (ingle_span){0}, (uint8_t *)dac);
        status = ingle_window_present(window, (ingle_surface){(uint8_t *)vram, 320, 200}, &palette,
                                      &report);
    }
    if (status) fprintf(stderr, "plasma: %s\n", report.message);
    ingle_window_close(window);
    return status ? 1 : 0;
}
