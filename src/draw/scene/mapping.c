// What follows from a mapping: where a picture shows, and which pixels of a line show it.

#include "draw/scene/scene.h"

bool ingle_transform_same(const ingle_transform *a, const ingle_transform *b) {
    if (!transforms(a) || !transforms(b)) return transforms(a) == transforms(b);
    int a_x = or_default(a->scale_x, INGLE_ONE), b_x = or_default(b->scale_x, INGLE_ONE);
    return a_x == b_x && or_default(a->scale_y, a_x) == or_default(b->scale_y, b_x) &&
           wrap(a->angle, INGLE_ONE) == wrap(b->angle, INGLE_ONE) && a->pivot_x == b->pivot_x &&
           a->pivot_y == b->pivot_y;
}

ingle_mapping ingle_mapping_at(const ingle_transform *transform, int64_t x, int64_t y) {
    ingle_mapping mapping = {.ux = INGLE_ONE, .vy = INGLE_ONE};
    if (transforms(transform)) mapping = ingle_transform_mapping(*transform, 0, 0);
    mapping.u -= x * mapping.ux + y * mapping.uy;
    mapping.v -= x * mapping.vx + y * mapping.vy;
    return mapping;
}

/// floor((a * p + b * q) / divisor), for a and b under 2^47, p and q under 2^26, and a divisor from
/// 2^15 to 2^52. The products pass 64 bits, so it is a long division, a byte at a time.
static int64_t cross_quotient(int64_t a, int p, int64_t b, int q, int64_t divisor) {
    int64_t low = wrap(a, 65536) * p + wrap(b, 65536) * q;
    int64_t high = floor_div(a, 65536) * p + floor_div(b, 65536) * q + floor_div(low, 65536);
    low = wrap(low, 65536);
    if (within(high, INT64_C(1) << 46)) return floor_div(high * 65536 + low, divisor);
    int64_t quotient = floor_div(high, divisor), rest = wrap(high, divisor);
    for (int shift = 8; shift >= 0; shift -= 8) {
        rest = rest * 256 + (low >> shift & 255);
        quotient = quotient * 256 + rest / divisor;
        rest %= divisor;
    }
    return quotient;
}

/// The greatest floor((u * p + v * q) / divisor) within `area`.
static int64_t greatest(wide_box area, int p, int q, int64_t divisor) {
    return cross_quotient(p > 0 ? area.right : area.left, p, q > 0 ? area.bottom : area.top, q,
                          divisor);
}

wide_box ingle_mapped_bounds(const ingle_transform *transform, box area) {
    if (!transforms(transform)) return (wide_box){area.left, area.top, area.right, area.bottom};
    // The mapping itself is inverted, since far from the pivot its rounding adds up to many pixels.
    // Counting from the pivot keeps the numbers small.
    int x = transform->pivot_x, y = transform->pivot_y;
    ingle_mapping m = ingle_mapping_at(transform, -x, -y);
    wide_box seen = {(int64_t)area.left * INGLE_ONE - m.u, (int64_t)area.top * INGLE_ONE - m.v,
                     (int64_t)area.right * INGLE_ONE - 1 - m.u,
                     (int64_t)area.bottom * INGLE_ONE - 1 - m.v};
    int64_t determinant = (int64_t)m.ux * m.vy - (int64_t)m.uy * m.vx;
    // The left and top must be rounded up, which is done by negating the greatest negated value.
    return (wide_box){x - greatest(seen, -m.vy, m.uy, determinant),
                      y - greatest(seen, m.vx, -m.ux, determinant),
                      x + greatest(seen, m.vy, -m.uy, determinant) + 1,
                      y + greatest(seen, -m.vx, m.ux, determinant) + 1};
}

ingle_interval ingle_mapped_run(ingle_interval run, int64_t start, int step, int64_t low,
                                int64_t high) {
    int64_t at_left = start + (int64_t)run.left * step;
    int64_t at_right = start + (int64_t)(run.right - 1) * step;
    if (min_i64(at_left, at_right) >= low && max_i64(at_left, at_right) < high) return run;
    if (!step) return (ingle_interval){0};
    int64_t size = step > 0 ? step : -(int64_t)step;
    int64_t first = -floor_div(step > 0 ? start - low : high - 1 - start, size);
    int64_t end = floor_div(step > 0 ? high - 1 - start : start - low, size) + 1;
    first = max_i64(first, run.left);
    end = min_i64(end, run.right);
    return first < end ? (ingle_interval){(int)first, (int)end} : (ingle_interval){0};
}
