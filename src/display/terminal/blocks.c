// Half blocks: a cell is two pixels, one in each of its colours.

#include "core/numbers.h"
#include "painters.h"

/// A colour as the terminal will show it: 0xRRGGBB, one of its 256, or one of these.
typedef int32_t ink;
enum { CLEAR = -1, UNKNOWN = -2 };

/// Where the cursor is, and the colours that it writes in.
typedef struct {
    ink front, back;
    int column, row;
    int colors;  ///< As in a painting.
} pen;

enum { LONGEST_CELL = 80 };

static int cube_level(int step) {
    return step ? 55 + 40 * step : 0;
}

/// The nearest of the colours 16 to 255, which no theme changes: a cube of 6, then 24 greys.
static ink nearest_of_256(ingle_color color) {
    const int channels[] = {color.r, color.g, color.b};
    int grey = clamp_int((color.r + color.g + color.b - 9) / 30, 0, 23);
    int cube = 0, cube_error = 0, grey_error = 0;
    for (int i = 0; i < 3; i++) {
        int value = channels[i], step = value < 48 ? 0 : max_int((value - 35) / 40, 1);
        cube = cube * 6 + step;
        cube_error += (value - cube_level(step)) * (value - cube_level(step));
        grey_error += (value - 8 - 10 * grey) * (value - 8 - 10 * grey);
    }
    return grey_error < cube_error ? 232 + grey : 16 + cube;
}

static ink ink_of(ingle_color color, int colors) {
    if (!color.a) return CLEAR;
    if (color.a != 255) color = on_black(color);
    return colors ? nearest_of_256(color) : color.r << 16 | color.g << 8 | color.b;
}

/// Writes the part of a colour sequence that sets `layer`: 3 for the front, or 4 for the back.
static char *put_ink(char *to, char layer, ink value, int colors) {
    *to++ = layer;
    if (value == CLEAR) return put_text(to, "9;");
    if (colors) return put_text(put_number(put_text(to, "8;5;"), value), ";");
    to = put_text(to, "8;2;");
    for (int shift = 16; shift >= 0; shift -= 8)
        to = put_text(put_number(to, value >> shift & 255), ";");
    return to;
}

/// Sets whichever of the two colours is not set already.
static char *set_inks(char *to, pen *at, ink front, ink back) {
    if (front == at->front && back == at->back) return to;
    to = put_text(to, CSI);
    if (front != at->front) to = put_ink(to, '3', front, at->colors);
    if (back != at->back) to = put_ink(to, '4', back, at->colors);
    at->front = front;
    at->back = back;
    to[-1] = 'm';
    return to;
}

/// Writes a cell with the character that needs the fewest changes of colour.
/// Only a background can be clear.
static char *put_cell(char *to, pen *at, ink top, ink bottom) {
    // A full block could be shorter, but many fonts leave a line of background around it.
    if (top == bottom) return put_text(set_inks(to, at, at->front, top), " ");
    int upright = (top == at->front) + (bottom == at->back);
    int inverted = (bottom == at->front) + (top == at->back);
    if (top == CLEAR || (inverted > upright && bottom != CLEAR))
        return put_text(set_inks(to, at, bottom, top), "▄");
    return put_text(set_inks(to, at, top, bottom), "▀");
}

static char *move(char *to, pen *at, int column, int row) {
    if (row != at->row) {
        to = put_number(put_text(to, CSI), row + 1);
        to = put_text(put_number(put_text(to, ";"), column + 1), "H");
    } else if (column != at->column) {
        to = put_text(put_number(put_text(to, CSI), column - at->column), "C");
    }
    at->row = row;
    at->column = column + 1;
    return to;
}

/// Gives CLEAR for a null `frame`, which stands for a cleared screen, and for the half cell under
/// the last row of a frame of odd height.
static ink ink_at(const fitted_frame *frame, int x, int y, int colors) {
    if (!frame || y == frame->surface.height) return CLEAR;
    return ink_of(frame->colors[(ptrdiff_t)y * frame->surface.width + x], colors);
}

static char *put_row(char *to, pen *at, const painting *job, int y) {
    for (int x = 0; x < job->now->surface.width; x++) {
        ink top = ink_at(job->now, x, y, job->colors);
        ink bottom = ink_at(job->now, x, y + 1, job->colors);
        if (top != ink_at(job->old, x, y, job->colors) ||
            bottom != ink_at(job->old, x, y + 1, job->colors))
            to = put_cell(move(to, at, job->column + x, job->row + y / 2), at, top, bottom);
    }
    return to;
}

void ingle_paint_blocks(tty_line *line, const painting *job) {
    pen at = {UNKNOWN, UNKNOWN, -1, -1, job->colors};
    ingle_surface size = job->now->surface;
    for (int y = 0; y < size.height; y += 2) {
        char *to = ingle_line_reserve(line, (size_t)size.width * LONGEST_CELL);
        if (!to) break;
        line_commit(line, put_row(to, &at, job, y));
    }
}
