// A whole game: steer the bat with the arrows or the mouse. The bricks shimmer by palette alone.

#include <ingle/display.h>
#include <stdio.h>

static const ingle_stop stops[] = {  // The sky, then a rainbow, then white.
    {0, {8, 8, 36, 255}},       {120, {58, 24, 92, 255}},   {199, {222, 104, 84, 255}},
    {200, {255, 84, 104, 255}}, {216, {255, 214, 90, 255}}, {232, {64, 208, 228, 255}},
    {247, {236, 92, 140, 255}}, {255, {255, 255, 255, 255}}};
static const ingle_range shimmer = {.low = 200, .high = 247, .rate = {12, 1}};
static uint8_t pixels[320 * 200];
static bool broken[6 * 16];

int main(void) {
    ingle_surface screen = {pixels, 320, 200};
    ingle_palette base, palette;
    ingle_palette_ramp(&base, stops, 8);
    ingle_report report = {0};
    ingle_window *window;
    ingle_window_desc desc = {
        .title = "Bricks", .width = 320, .height = 200, .rate = {60, 1}, .report = &report};
    ingle_status status = ingle_window_open(&desc, &window);
    for (int quit = 0, bat = 160, x = 112, y = 100, dx = 1, dy = 2; !status && !quit;) {
        for (ingle_event event; ingle_window_poll(window, &event);) {
            quit |= event.type == INGLE_EVENT_QUIT || event.key == INGLE_KEY_ESCAPE;
            if (event.type == INGLE_EVENT_POINTER_MOVE) bat = event.x;
        }
        if (bat > 20 && ingle_window_key_held(window, INGLE_KEY_LEFT)) bat -= 4;
        if (bat < 300 && ingle_window_key_held(window, INGLE_KEY_RIGHT)) bat += 4;

        if (x + dx < 0 || x + dx >= 320) dx = -dx;
        if (y + dy < 0) dy = -dy;
        x += dx, y += dy;
        int hit = y >= 24 && y < 72 ? (y - 24) / 8 * 16 + x / 20 : -1;
        if (hit >= 0 && !broken[hit]) broken[hit] = true, dy = -dy;
        if (y == 184 && x > bat - 23 && x < bat + 23)
            dx = (x - bat) / 8 + (x < bat ? -1 : 1), dy = -2;
        if (y > 240) y = 90;

        for (int row = 0; row < 200; row++) ingle_line(screen, 0, row, 319, row, (uint8_t)row);
        for (int i = 0; i < 6 * 16; i++)
            if (!broken[i])
                ingle_fill(screen, (ingle_rect){i % 16 * 20 + 1, 24 + i / 16 * 8, 18, 6},
                           (uint8_t)(200 + i % 16 * 2 + i / 16 * 3));
        ingle_fill(screen, (ingle_rect){bat - 20, 186, 40, 4}, 255);
        ingle_fill(screen, (ingle_rect){x - 2, y - 2, 4, 4}, 255);
        ingle_cycle_apply(&base, (ingle_ranges){&shimmer, 1}, ingle_window_time(window), &palette);
        status = ingle_window_present(window, screen, &palette, &report);
    }
    if (status) fprintf(stderr, "bricks: %s\n", report.message);
    ingle_window_close(window);
    return status ? 1 : 0;
}
