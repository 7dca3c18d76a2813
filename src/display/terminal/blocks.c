// Half blocks: a cell is two pixels, one in each of its colours.

#include "core/numbers.h"
#include "core/over_black.h"
#include "painters.h"

/// A colour as the terminal will show it: 0xRRGGBB, one of its 256, or one of these.
typedef int32_t ink;
enum { CLEAR = -1, UNKNOWN = -2 };

/// A palette entry's ink, and how to ask for it: what follows the 3 or 4 of a colour sequence.
typedef struct {
    ink value;
    uint8_t length;
    char text[19];
} swatch;

/// Where the cursor is, and the colours that it writes in.
typedef struct {
    ink front, back;
    int column, row;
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
    color = over_black(color);
    return colors ? nearest_of_256(color) : color.r << 16 | color.g << 8 | color.b;
}

static void mix_swatch(swatch *out, ink value, int colors) {
    char *end = out->text;
    if (value == CLEAR) {
        *end++ = '9';
    } else if (colors) {
        end = put_number(put_text(end, "8;5;"), value);
    } else {
        end = put_text(end, "8;2");
        for (int shift = 16; shift >= 0; shift -= 8)
            end = put_number(put_text(end, ";"), value >> shift & 255);
    }
    out->value = value;
    out->length = (uint8_t)(end - out->text);
}

static char *put_swatch(char *to, char layer, const swatch *color) {
    *to++ = layer;
    memcpy(to, color->text, sizeof color->text);
    to[color->length] = ';';
    return to + color->length + 1;
}

/// Sets whichever of the two colours is given and is not set already.
static char *dip(char *to, pen *at, const swatch *front, const swatch *back) {
    if (front && front->value == at->front) front = NULL;
    if (back && back->value == at->back) back = NULL;
    if (!front && !back) return to;
    to = put_text(to, CSI);
    if (front) {
        to = put_swatch(to, '3', front);
        at->front = front->value;
    }
    if (back) {
        to = put_swatch(to, '4', back);
        at->back = back->value;
    }
    to[-1] = 'm';
    return to;
}

/// Writes a cell with the character that needs the fewest changes of colour.
/// Only a background can be clear.
static char *put_cell(char *to, pen *at, const swatch *top, const swatch *bottom) {
    // A full block could be shorter, but many fonts leave a line of background around it.
    if (top->value == bottom->value) return put_text(dip(to, at, NULL, top), " ");
    int upright = (top->value == at->front) + (bottom->value == at->back);
    int inverted = (bottom->value == at->front) + (top->value == at->back);
    if (top->value == CLEAR || (inverted > upright && bottom->value != CLEAR))
        return put_text(dip(to, at, bottom, top), "▄");
    return put_text(dip(to, at, top, bottom), "▀");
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

/// The palette's swatches and, after them, a clear one for the half cell under an odd last row.
typedef struct {
    swatch now[257];
    ink old[257];
} inks;

static char *put_row(char *to, pen *at, const painting *job, const inks *table, int y) {
    int below = min_int(y + 1, job->surface.height - 1);
    const uint8_t *upper = ingle_surface_row(job->surface, y),
                  *lower = ingle_surface_row(job->surface, below);
    const uint8_t *old_upper = ingle_surface_row(job->old_surface, y);
    const uint8_t *old_lower = ingle_surface_row(job->old_surface, below);
    for (int x = 0; x < job->surface.width; x++) {
        const swatch *top = &table->now[upper[x]],
                     *bottom = &table->now[below > y ? lower[x] : 256];
        if (top->value == table->old[old_upper[x]] &&
            bottom->value == table->old[below > y ? old_lower[x] : 256])
            continue;
        to = put_cell(move(to, at, job->column + x, job->row + y / 2), at, top, bottom);
    }
    return to;
}

uint64_t ingle_paint_blocks(tty_line *line, const painting *job) {
    inks table = {0};
    for (int i = 0; i <= 256; i++) {
        mix_swatch(&table.now[i], i < 256 ? ink_of(job->palette->colors[i], job->colors) : CLEAR,
                   job->colors);
        table.old[i] =
            i < 256 && job->old_palette ? ink_of(job->old_palette->colors[i], job->colors) : CLEAR;
    }
    pen at = {UNKNOWN, UNKNOWN, -1, -1};
    for (int y = 0; y < job->surface.height; y += 2) {
        char *to = ingle_line_reserve(line, (size_t)job->surface.width * LONGEST_CELL);
        if (!to) break;
        line_commit(line, put_row(to, &at, job, &table, y));
    }
    return (uint64_t)job->surface.width * (uint64_t)job->surface.height;
}
