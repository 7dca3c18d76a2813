// The stencil rule: new(x + wind, y) = max(0, floor(mean of old(x + dx, y + dy)) - decay).

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"
#include "fire/fire.h"
#include "kernels/kernels.h"

enum { FUEL_ROWS = 2 };

ingle_status ingle_stencil_prepare(ingle_fire *fire, int count, const ingle_tap *offsets,
                                   ingle_report *report) {
    static const ingle_tap below[] = {{-1, 1}, {0, 1}, {0, 2}, {1, 1}, {0, 0}};
    static const ingle_tap around[] = {{-1, 0}, {0, 0},  {1, 0}, {-1, 1},
                                       {1, 1},  {-1, 2}, {0, 2}, {1, 2}};
    if (!offsets && count >= 3 && count <= 5) offsets = below;
    if (!offsets && count == 8) offsets = around;
    if (!offsets)
        return ingle_fail(report, INGLE_INVALID,
                          "there is no %d-tap stencil: use 3, 4, 5, 8 or a list of offsets", count);
    if (count < 1 || count > INGLE_MAX_TAPS)
        return ingle_fail(report, INGLE_INVALID, "a stencil has 1 to %d taps", INGLE_MAX_TAPS);
    for (int i = 0; i < count; i++) {
        ingle_tap tap = fire->taps[i] = offsets[i];
        if (min_int(tap.dx, tap.dy) < -INGLE_MAX_TAPS || max_int(tap.dx, tap.dy) > INGLE_MAX_TAPS)
            return ingle_fail(report, INGLE_INVALID, "a tap reaches at most %d cells",
                              INGLE_MAX_TAPS);
        fire->margin = max_int(fire->margin, abs(tap.dx));
    }
    // The kernels want two taps or more, and the mean of one tap taken twice is that tap.
    if (count == 1) fire->taps[count++] = offsets[0];
    fire->tap_count = count;
    return INGLE_OK;
}

int ingle_stencil_memory(const ingle_fire *fire) {
    for (int i = 0; i < fire->tap_count; i++)
        if (fire->taps[i].dy < 1) return 0;
    return fire->rows;
}

static void wrap_margins(const ingle_fire *fire, uint8_t *row) {
    for (int x = 0; x < fire->margin; x++) {
        row[fire->width + x] = row[x];
        row[-1 - x] = row[fire->width - 1 - x];
    }
}

/// Computes row `y` into `to`, unless all that it reads is cold. Gives whether it did.
static bool burn_row(ingle_fire *fire, int y, uint8_t *to, bool *hot) {
    const uint8_t *taps[INGLE_MAX_TAPS];
    bool warm = false;
    for (int i = 0; i < fire->tap_count; i++) {
        // Row -1 is there, and always cold.
        int row = clamp_int(y + fire->taps[i].dy, -1, fire->rows - 1);
        taps[i] = ingle_surface_row(fire->now.cells, row) + fire->taps[i].dx;
        warm |= row >= 0 && fire->now.hot[row];
    }
    if (!warm) return false;
    const stencil_kernels *stencil = &ingle_kernels()->stencil;
    int wind = (int)wrap(fire->wind, fire->width), before_edge = fire->width - wind;
    *hot = stencil->row(to + wind, taps, fire->tap_count, before_edge, (uint8_t)fire->decay);
    if (wind) {
        for (int i = 0; i < fire->tap_count; i++) taps[i] += before_edge;
        *hot |= stencil->row(to, taps, fire->tap_count, wind, (uint8_t)fire->decay);
    }
    return true;
}

/// Refills a fuel row with 0 or 255 at random, unless the fuel is off. Gives whether it did.
static bool stoke_row(const ingle_fire *fire, int y, uint8_t *to, bool *hot) {
    if (!fire->fuel) return false;
    uint64_t key =
        scatter(scatter(fire->seed + 1) + (uint64_t)fire->step) + (uint64_t)y * INGLE_MAX_SIDE;
    for (int x = 0; x < fire->width; x += 64) {
        uint64_t bits = scatter(key + (uint64_t)x);
        for (int i = 0; i < min_int(64, fire->width - x); i++) to[x + i] = bits >> i & 1 ? 255 : 0;
    }
    return *hot = true;
}

void ingle_stencil_step(ingle_fire *fire) {
    for (int y = 0; y < fire->rows; y++) {
        uint8_t *to = ingle_surface_row(fire->next.cells, y);
        bool *hot = &fire->next.hot[y];
        if (y < fire->rows - FUEL_ROWS ? burn_row(fire, y, to, hot) : stoke_row(fire, y, to, hot)) {
            wrap_margins(fire, to);
            fire->cells_drawn += (uint64_t)fire->width;
        } else if (*hot) {
            memset(to - fire->margin, 0, (size_t)fire->width + 2 * (size_t)fire->margin);
            *hot = false;
        }
    }
}
