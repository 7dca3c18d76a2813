// Sixel: indices go straight to the terminal's colour registers.

#include <errno.h>
#include <stdlib.h>

#include "core/numbers.h"
#include "painters.h"

enum { BAND = 6 };

/// One band of six rows: for each register, the bits that it paints in each column.
typedef struct {
    uint8_t *bits;
    int width;
    int first[256], end[256];  ///< The columns in use; `end` is 0 for none.
} band;

static void define_register(tty_line *line, int number, ingle_color color) {
    ingle_line_print(line, "#%d;2;%d;%d;%d", number, times_255ths(color.r, 100),
                     times_255ths(color.g, 100), times_255ths(color.b, 100));
}

/// For a terminal with few registers: gives each in turn to the colour that the others serve worst.
static void share_registers(tty_line *line, const painting *job, const ingle_index_set *used,
                            uint8_t registers[256]) {
    int errors[256];
    for (int i = 0; i < 256; i++) errors[i] = ingle_index_set_has(used, (uint8_t)i) ? INT_MAX : 0;
    for (int number = 0; number < job->colors; number++) {
        int worst = 0;
        for (int i = 1; i < 256; i++)
            if (errors[i] > errors[worst]) worst = i;
        if (!errors[worst]) break;
        ingle_color chosen = on_black(job->now->palette.colors[worst]);
        define_register(line, number, chosen);
        for (int i = 0; i < 256; i++) {
            ingle_color color = on_black(job->now->palette.colors[i]);
            int error = abs(color.r - chosen.r) + abs(color.g - chosen.g) + abs(color.b - chosen.b);
            if (error >= errors[i]) continue;
            errors[i] = error;
            registers[i] = (uint8_t)number;
        }
    }
}

static void assign_registers(tty_line *line, const painting *job, uint8_t registers[256]) {
    ingle_index_set used = ingle_surface_indices(job->now->surface);
    if (job->colors < 256) {
        share_registers(line, job, &used, registers);
        return;
    }
    for (int i = 0; i < 256; i++) {
        registers[i] = (uint8_t)i;
        if (ingle_index_set_has(&used, (uint8_t)i))
            define_register(line, i, on_black(job->now->palette.colors[i]));
    }
}

static void gather(band *self, ingle_surface surface, int top, const uint8_t registers[256]) {
    for (int y = top; y < min_int(top + BAND, surface.height); y++) {
        const uint8_t *row = ingle_surface_row(surface, y);
        for (int x = 0; x < surface.width; x++) {
            int number = registers[row[x]];
            self->bits[number * self->width + x] |= (uint8_t)(1 << (y - top));
            self->first[number] = self->end[number] ? min_int(self->first[number], x) : x;
            self->end[number] = max_int(self->end[number], x + 1);
        }
    }
}

static char *put_run(char *to, int bits, int count) {
    if (count > 3) {
        to = put_number(put_text(to, "!"), count);
        count = 1;
    }
    return (char *)memset(to, '?' + bits, (size_t)count) + count;
}

/// Writes one register's pass over the band, and clears it for the next band.
static char *put_pass(char *to, band *self, int number) {
    uint8_t *bits = self->bits + number * self->width;
    int first = self->first[number], end = self->end[number];
    to = put_run(put_number(put_text(to, "#"), number), 0, first);
    for (int x = first, run = first; x < end; x = run) {
        while (run < end && bits[run] == bits[x]) run++;
        to = put_run(to, bits[x], run - x);
    }
    memset(bits + first, 0, (size_t)(end - first));
    self->end[number] = 0;
    return to;
}

static bool same_colors(const fitted_frame *a, const fitted_frame *b) {
    for (int y = 0; y < a->surface.height; y++) {
        const uint8_t *one = ingle_surface_row(a->surface, y),
                      *other = ingle_surface_row(b->surface, y);
        for (int x = 0; x < a->surface.width; x++)
            if (!ingle_color_equal(a->palette.colors[one[x]], b->palette.colors[other[x]]))
                return false;
    }
    return true;
}

void ingle_paint_sixel(tty_line *line, const painting *job) {
    if (job->old && same_colors(job->now, job->old)) return;
    ingle_surface surface = job->now->surface;
    band rows = {.bits = calloc(256, (size_t)surface.width), .width = surface.width};
    if (!rows.bits) {
        line->error = ENOMEM;
        return;
    }
    ingle_line_print(line, CSI "%d;%dH\033P0;1;0q\"1;1;%d;%d", job->row + 1, job->column + 1,
                     surface.width, surface.height);
    uint8_t registers[256] = {0};
    assign_registers(line, job, registers);
    for (int top = 0; top < surface.height; top += BAND) {
        gather(&rows, surface, top, registers);
        const char *separator = top ? "-" : "";
        for (int number = 0; number < 256; number++) {
            char *to =
                rows.end[number] ? ingle_line_reserve(line, (size_t)surface.width + 16) : NULL;
            if (!to) continue;
            line_commit(line, put_pass(put_text(to, separator), &rows, number));
            separator = "$";
        }
    }
    ingle_line_print(line, ST);
    free(rows.bits);
}
