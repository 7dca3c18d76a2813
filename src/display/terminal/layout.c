#include "layout.h"

#include "core/numbers.h"

/// A cell's size along one side: by the system, else by the terminal's answer, else a VT340's.
static int cell_side(int pixels, int cells, int answered, int usual) {
    return clamp_int(or_default(pixels / max_int(cells, 1), or_default(answered, usual)), 1, 256);
}

tty_screen ingle_screen_measure(const tty_device *device, ingle_terminal_mode mode,
                                const tty_answers *answers) {
    tty_size size = ingle_tty_size(device);
    tty_screen screen = {or_default(size.columns, 80), or_default(size.rows, 24), 1, 2, 0, 0};
    if (mode != INGLE_TERMINAL_BLOCKS) {
        screen.cell_width = cell_side(size.width, screen.columns, answers->cell_width, 10);
        screen.cell_height = cell_side(size.height, screen.rows, answers->cell_height, 20);
    }
    screen.width = min_int(screen.columns * screen.cell_width, INGLE_MAX_SIDE);
    screen.height = min_int(screen.rows * screen.cell_height, INGLE_MAX_SIDE);
    if (mode == INGLE_TERMINAL_SIXEL) {
        // A picture that reaches the last row of text scrolls the screen.
        int above_last_row = max_int(screen.height - screen.cell_height, 1);
        screen.width = min_int(screen.width, or_default(answers->widest, INT_MAX));
        screen.height = min_int(above_last_row, or_default(answers->tallest, INT_MAX));
    }
    return screen;
}

ingle_rect ingle_screen_fit(const tty_screen *screen, int width, int height, ingle_rate aspect,
                            int most_scale) {
    // The true shape, in rows: so many across for `height` down.
    int64_t across = aspect.num > 0 ? (int64_t)width * aspect.num : width;
    int64_t parts = aspect.num > 0 ? max_int(aspect.den, 1) : 1;
    int64_t scale = min_i64(screen->width * parts / across, screen->height / height);
    int64_t tall =
        scale ? height * min_i64(scale, or_default(most_scale, INT_MAX))
              : min_i64(ingle_muldiv(screen->width * parts, height, across, NULL), screen->height);
    tall = max_i64(tall, 1);
    int64_t wide = (ingle_muldiv(2 * tall, across, parts * height, NULL) + 1) / 2;
    ingle_rect place = {.width = (int)max_i64(min_i64(wide, screen->width), 1),
                        .height = (int)tall};
    place.x = (screen->columns - (place.width + screen->cell_width - 1) / screen->cell_width) / 2;
    place.y = (screen->rows - (place.height + screen->cell_height - 1) / screen->cell_height) / 2;
    return place;
}
