#include <ingle/core/draw.h>
#include <ingle/core/shapes.h>

#include <string.h>

#include "core/list.h"
#include "core/numbers.h"

void ingle_fill(ingle_surface target, ingle_rect rect, uint8_t index) {
    if (!ingle_surface_valid(target)) return;
    ingle_surface inside = ingle_surface_crop(target, rect);
    for (int y = 0; y < inside.height; y++)
        memset(ingle_surface_row(inside, y), index, (size_t)inside.width);
}

/// Where a line's ends lie on one axis, and the target's size along it.
typedef struct {
    int64_t start, end;
    int size;
} reach;

static uint64_t length_of(reach axis) {
    return (uint64_t)max_i64(axis.end - axis.start, axis.start - axis.end);
}

static reach reversed(reach axis) {
    return (reach){axis.end, axis.start, axis.size};
}

void ingle_line(ingle_surface target, int x0, int y0, int x1, int y1, uint8_t index) {
    if (!ingle_surface_valid(target)) return;
    reach x = {x0, x1, target.width}, y = {y0, y1, target.height};
    bool steep = length_of(y) > length_of(x);
    reach along = steep ? y : x, across = steep ? x : y;
    if (along.end < along.start) {
        along = reversed(along);
        across = reversed(across);
    }
    int64_t first = max_i64(along.start, 0), last = min_i64(along.end, along.size - 1);
    if (first > last) return;

    // Bresenham's walk, joined where the line enters. Both factors are under 2^32.
    uint64_t run = length_of(along) ? length_of(along) : 1, rise = length_of(across);
    uint64_t risen = (uint64_t)(first - along.start) * rise + run / 2, error = risen % run;
    int direction = across.end < across.start ? -1 : 1;
    int64_t side = across.start + direction * (int64_t)(risen / run);
    for (int64_t step = first; step <= last; step++) {
        if (side >= 0 && side < across.size)
            ingle_surface_row(target, (int)(steep ? step : side))[steep ? side : step] = index;
        error += rise;
        if (error < run) continue;
        error -= run;
        side += direction;
    }
}

/// Sets what the target has of row `y` from `left` to just before `right`.
static void fill_span(ingle_surface target, int y, int64_t left, int64_t right, uint8_t index) {
    left = max_i64(left, 0);
    right = min_i64(right, target.width);
    if (left < right) memset(ingle_surface_row(target, y) + left, index, (size_t)(right - left));
}

/// A rectangle, or if `round` the ellipse that fits it. Its sides are under 2^32.
typedef struct {
    int64_t x, y, width, height;
    bool round;
} figure;

typedef struct {
    uint64_t high, low;
} product;

/// The full 128-bit product.
static product multiply(uint64_t a, uint64_t b) {
    uint64_t a_low = a & UINT32_MAX, b_low = b & UINT32_MAX, a_high = a >> 32, b_high = b >> 32;
    uint64_t middle = a_high * b_low + (a_low * b_low >> 32);
    uint64_t carry = (a_low * b_high + (middle & UINT32_MAX)) >> 32;
    return (product){a_high * b_high + (middle >> 32) + carry, a * b};
}

static uint64_t square(int64_t value) {
    return (uint64_t)value * (uint64_t)value;
}

/// How many pixels at each end of a row of its box lie outside `shape`.
static int64_t inset(figure shape, int64_t row) {
    if (row < 0 || row >= shape.height) return shape.width;
    // Distances from the centre are in half pixels.
    int64_t down = 2 * row + 1 - shape.height;
    if (!shape.round || square(down) <= 1) return 0;
    product limit = multiply(square(shape.width), square(shape.height) - square(down));
    int64_t low = 0, high = (shape.width - 1) / 2;
    while (low < high) {
        int64_t column = (low + high) / 2;
        product far = multiply(square(2 * column + 1 - shape.width), square(shape.height));
        if (far.high != limit.high ? far.high < limit.high : far.low <= limit.low)
            high = column;
        else
            low = column + 1;
    }
    return low;
}

static void draw_figure(ingle_surface target, figure shape, bool filled, uint8_t index) {
    int64_t top = max_i64(shape.y, 0), bottom = min_i64(shape.y + shape.height, target.height);
    int64_t left = shape.x, right = shape.x + shape.width;
    if (!ingle_surface_valid(target) || top >= bottom) return;
    if (max_i64(left, 0) >= min_i64(right, target.width)) return;
    int64_t above = inset(shape, top - shape.y - 1), outer = inset(shape, top - shape.y);
    for (int y = (int)top; y < bottom; y++) {
        int64_t below = inset(shape, y - shape.y + 1);
        int64_t inner = filled ? shape.width : max_i64(outer + 1, max_i64(above, below));
        if (2 * inner >= shape.width) {
            fill_span(target, y, left + outer, right - outer, index);
        } else {
            fill_span(target, y, left + outer, left + inner, index);
            fill_span(target, y, right - inner, right - outer, index);
        }
        above = outer;
        outer = below;
    }
}

static figure figure_in(ingle_rect rect, bool round) {
    return (figure){rect.x, rect.y, rect.width, rect.height, round};
}

static figure circle_at(int64_t x, int64_t y, int64_t radius) {
    return (figure){x - radius, y - radius, 2 * radius + 1, 2 * radius + 1, true};
}

void ingle_rectangle(ingle_surface target, ingle_rect rect, uint8_t index) {
    draw_figure(target, figure_in(rect, false), false, index);
}

void ingle_fill_ellipse(ingle_surface target, ingle_rect rect, uint8_t index) {
    draw_figure(target, figure_in(rect, true), true, index);
}

void ingle_ellipse(ingle_surface target, ingle_rect rect, uint8_t index) {
    draw_figure(target, figure_in(rect, true), false, index);
}

void ingle_fill_circle(ingle_surface target, int x, int y, int radius, uint8_t index) {
    draw_figure(target, circle_at(x, y, radius), true, index);
}

void ingle_circle(ingle_surface target, int x, int y, int radius, uint8_t index) {
    draw_figure(target, circle_at(x, y, radius), false, index);
}

/// The first pixel of row `y` whose centre is not left of an edge that crosses the row.
static int64_t crossing(ingle_point top, ingle_point bottom, int y) {
    int64_t across = (int64_t)bottom.x - top.x, down = (int64_t)bottom.y - top.y;
    int64_t sign = across < 0 ? -1 : 1;
    // Both factors are under 2^32, so the product fits. The half row down to the pixel's centre is
    // added to the remainder, where it cannot overflow.
    uint64_t gone = (uint64_t)(sign * across) * (uint64_t)((int64_t)y - top.y);
    int64_t whole = sign * (int64_t)(gone / (uint64_t)down);
    int64_t rest = sign * (int64_t)(gone % (uint64_t)down);
    return top.x + whole - floor_div(down - 2 * rest - across, 2 * down);
}

/// A bit for each pixel of a row, and one more. A bit is set where the row enters or leaves the
/// polygon.
typedef uint64_t row_crossings[INGLE_MAX_SIDE / 64 + 1];

/// Fills between the crossings, which lie from `left` to `right`, and clears them.
static void fill_between(uint8_t *row, row_crossings bits, int left, int right, uint8_t index) {
    int start = -1;
    for (int word = left / 64; word <= right / 64; word++) {
        for (int x = word * 64; bits[word]; x++, bits[word] >>= 1) {
            if (!(bits[word] & 1)) continue;
            if (start >= 0) memset(row + start, index, (size_t)(x - start));
            start = start < 0 ? x : -1;
        }
    }
}

void ingle_fill_polygon(ingle_surface target, const ingle_point *points, int count, uint8_t index) {
    if (!ingle_surface_valid(target) || !target.width || !points) return;
    int top = INT_MAX, bottom = INT_MIN;
    for (int i = 0; i < count; i++) {
        top = min_int(top, points[i].y);
        bottom = max_int(bottom, points[i].y);
    }
    row_crossings bits = {0};
    for (int y = max_int(top, 0); y < min_int(bottom, target.height); y++) {
        int left = target.width, right = 0;
        for (int i = 0; i < count; i++) {
            ingle_point a = points[i], b = points[i ? i - 1 : count - 1];
            if ((a.y <= y) == (b.y <= y)) continue;
            int64_t at = a.y < b.y ? crossing(a, b, y) : crossing(b, a, y);
            int x = (int)min_i64(max_i64(at, 0), target.width);
            bits[x / 64] ^= UINT64_C(1) << x % 64;
            left = min_int(left, x);
            right = max_int(right, x);
        }
        fill_between(ingle_surface_row(target, y), bits, left, right, index);
    }
}

void ingle_polygon(ingle_surface target, const ingle_point *points, int count, uint8_t index) {
    for (int i = 0; points && i < count; i++) {
        ingle_point a = points[i], b = points[i ? i - 1 : count - 1];
        ingle_line(target, a.x, a.y, b.x, b.y, index);
    }
}

/// Part of a row that lies beside a filled run, and has yet to be searched.
typedef struct {
    int16_t y, left, right;
} seam;

ingle_status ingle_flood_fill(ingle_surface target, int x, int y, uint8_t index) {
    if (!ingle_surface_valid(target))
        return ingle_note_failure(INGLE_INVALID, "the fill's target is not a valid surface");
    if (x < 0 || y < 0 || x >= target.width || y >= target.height) return INGLE_OK;
    uint8_t old = ingle_surface_row(target, y)[x];
    if (old == index) return INGLE_OK;
    LIST(seam) waiting = {0};
    bool had_memory = LIST_ADD(waiting, (seam){(int16_t)y, (int16_t)x, (int16_t)(x + 1)});
    while (had_memory && waiting.count) {
        seam next = waiting.items[--waiting.count];
        uint8_t *row = ingle_surface_row(target, next.y);
        for (int right = next.left; had_memory && right < next.right; right++) {
            if (row[right] != old) continue;
            int left = right;
            while (left > 0 && row[left - 1] == old) left--;
            while (right < target.width && row[right] == old) right++;
            memset(row + left, index, (size_t)(right - left));
            for (int beside = next.y - 1; had_memory && beside <= next.y + 1; beside += 2)
                if (beside >= 0 && beside < target.height)
                    had_memory =
                        LIST_ADD(waiting, (seam){(int16_t)beside, (int16_t)left, (int16_t)right});
        }
    }
    free(waiting.items);
    return had_memory ? INGLE_OK : ingle_note_failure(INGLE_NO_MEMORY, "out of memory");
}
