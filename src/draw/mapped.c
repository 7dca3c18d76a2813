#include "draw/mapped.h"

#include <string.h>

/// Samples that still need a key, a table or an offset applied go through a buffer of this many
/// pixels, in rows of at most this width.
enum { STAGE_SIZE = 4096, STAGE_WIDTH = 512 };

/// The numbers from `first` up to, but not including, `end`.
typedef struct {
    int first, end;
} range;

static int64_t fixed(int pixels) {
    return (int64_t)pixels * INGLE_ONE;
}

/// Those i of `all` for which `start + i * step` lies within `size` pixels.
static ALWAYS_INLINE range inside(range all, int64_t start, int64_t step, int size) {
    int64_t last = fixed(size) - 1;
    if (step < 0) {
        start = last - start;
        step = -step;
    }
    int64_t low = start + all.first * step, high = start + (all.end - 1) * step;
    if (all.first >= all.end || high < 0 || low > last) return (range){0};
    if (low < 0) all.first = (int)((step - 1 - start) / step);
    if (high > last) all.end = (int)((last - start) / step + 1);
    return all;
}

/// Those of `count` steps from (u, v) that land on the picture.
static ALWAYS_INLINE range shown(const mapped_picture *p, int count, int64_t u, int64_t v,
                                 int64_t ux, int64_t vx) {
    range all = {0, count};
    if (!p->wrap_x) all = inside(all, u, ux, p->source.width);
    if (!p->wrap_y) all = inside(all, v, vx, p->source.height);
    return all;
}

/// A fixed-point position or step, modulo `size` pixels.
static ALWAYS_INLINE uint32_t reduced(int64_t value, int size) {
    int64_t period = fixed(size);
    if (value < 0) value += period;
    return (uint32_t)(value >= 0 && value < period ? value : wrap(value, period));
}

static ALWAYS_INLINE sampled_line line_of(const ingle_surface *source, int64_t u, int64_t v,
                                          int64_t ux, int64_t vx) {
    int width = source->width, height = source->height;
    return (sampled_line){source->pixels,
                          stride_of(source),
                          width,
                          height,
                          reduced(u, width),
                          reduced(v, height),
                          reduced(ux, width),
                          reduced(vx, height)};
}

/// Whether a mapping's `u` or `v` misses `size` pixels all over the target.
static bool misses(const ingle_surface *target, int64_t start, int across, int down, int size) {
    int64_t x = (int64_t)across * (target->width - 1), y = (int64_t)down * (target->height - 1);
    return start + max_i64(x, 0) + max_i64(y, 0) < 0 ||
           start + min_i64(x, 0) + min_i64(y, 0) >= fixed(size);
}

/// The target's rows between the picture's highest corner and its lowest.
static range rows_reached(const ingle_surface *target, const mapped_picture *p) {
    const ingle_mapping *m = &p->mapping;
    range all = {0, target->height};
    if (p->wrap_x || p->wrap_y || target->height == 1) return all;
    if (misses(target, m->u, m->ux, m->uy, p->source.width) ||
        misses(target, m->v, m->vx, m->vy, p->source.height))
        return (range){0};
    // Seen from the target's middle, a picture that is not missed is near enough for 63 bits.
    int64_t x = target->width / 2, y = target->height / 2;
    int64_t u = m->u + x * m->ux + y * m->uy, v = m->v + x * m->vx + y * m->vy;
    int64_t area = (int64_t)m->ux * m->vy - (int64_t)m->uy * m->vx;
    if (!area) return all;
    int64_t sign = area < 0 ? -1 : 1, corner = sign * (u * m->vx - v * m->ux);
    int64_t across = -sign * fixed(p->source.width) * m->vx;
    int64_t down = sign * fixed(p->source.height) * m->ux;
    int64_t top = y + floor_div(corner + min_i64(across, 0) + min_i64(down, 0), sign * area);
    int64_t bottom = y + floor_div(corner + max_i64(across, 0) + max_i64(down, 0), sign * area);
    return (range){(int)min_i64(max_i64(top, 0), all.end),
                   (int)min_i64(max_i64(bottom + 1, 0), all.end)};
}

static void paint_lines(const ingle_surface *target, const mapped_picture *p) {
    const ingle_mapping *m = &p->mapping;
    const blit_kernels *blit = &ingle_kernels()->blit;
    bool direct = !p->ink.keyed && !changes_indices(&p->ink);
    range rows = rows_reached(target, p);
    uint8_t stage[STAGE_SIZE];
    for (int64_t y = rows.first; y < rows.end; y++) {
        int64_t u = m->u + y * m->uy, v = m->v + y * m->vy;
        range columns = shown(p, target->width, u, v, m->ux, m->vx);
        for (int64_t x = columns.first; x < columns.end; x += STAGE_SIZE) {
            int count = min_int(STAGE_SIZE, columns.end - (int)x);
            uint8_t *to = target->pixels + y * stride_of(target) + x;
            sampled_line line = line_of(&p->source, u + x * m->ux, v + x * m->vx, m->ux, m->vx);
            blit->sample(direct ? to : stage, count, &line);
            if (!direct) paint_block(&(pixel_block){to, stage, 0, 0, count, 1}, &p->ink);
        }
    }
}

/// Draws a picture that is neither turned nor repeated, so that every row has the same columns.
static void paint_upright(const ingle_surface *target, const mapped_picture *p) {
    const ingle_mapping *m = &p->mapping;
    const blit_kernels *blit = &ingle_kernels()->blit;
    range columns = inside((range){0, target->width}, m->u, m->ux, p->source.width);
    range rows = inside((range){0, target->height}, m->v, m->vy, p->source.height);
    if (columns.first >= columns.end) return;
    bool direct = !changes_indices(&p->ink);
    int width = columns.end - columns.first, height = rows.end - rows.first;
    if (!direct) {
        width = min_int(width, STAGE_WIDTH);
        height = STAGE_SIZE / width;
    }
    uint8_t stage[STAGE_SIZE];
    for (int y = rows.first; y < rows.end; y += height) {
        for (int x = columns.first; x < columns.end; x += width) {
            pixel_block block = {target->pixels + y * stride_of(target) + x,
                                 p->source.pixels,
                                 stride_of(target),
                                 stride_of(&p->source),
                                 min_int(width, columns.end - x),
                                 min_int(height, rows.end - y)};
            blit_scaling scaling = {(int)(m->u + (int64_t)x * m->ux),
                                    (int)(m->v + (int64_t)y * m->vy),
                                    m->ux,
                                    m->vy,
                                    p->source.width,
                                    direct && p->ink.keyed,
                                    p->ink.key};
            if (direct) {
                blit->scaled(&block, &scaling);
                continue;
            }
            blit->scaled(&(pixel_block){stage, block.from, width, block.from_stride, block.width,
                                        block.height},
                         &scaling);
            block.from = stage;
            block.from_stride = width;
            paint_block(&block, &p->ink);
        }
    }
}

/// Draws the row of squares whose first has its corner at (left, top).
static void paint_squares(const ingle_surface *target, const mapped_picture *p, int left, int top) {
    const ingle_mapping *m = &p->mapping;
    int side = p->mosaic, batch = STAGE_SIZE / side;
    int64_t u = m->u + (int64_t)left * m->ux + (int64_t)top * m->uy, ux = (int64_t)side * m->ux;
    int64_t v = m->v + (int64_t)left * m->vx + (int64_t)top * m->vy, vx = (int64_t)side * m->vx;
    range squares = shown(p, (target->width - left + side - 1) / side, u, v, ux, vx);
    int y = max_int(top, 0), height = min_int(top + side, target->height) - y;
    uint8_t indices[STAGE_SIZE / 2], stage[STAGE_SIZE];
    for (int first = squares.first; first < squares.end; first += batch) {
        int count = min_int(batch, squares.end - first);
        sampled_line line = line_of(&p->source, u + first * ux, v + first * vx, ux, vx);
        ingle_kernels()->blit.sample(indices, count, &line);
        for (ptrdiff_t i = 0; i < count; i++) memset(stage + i * side, indices[i], (size_t)side);
        int start = left + first * side, x = max_int(start, 0);
        int width = min_int(start + count * side, target->width) - x;
        paint_block(&(pixel_block){target->pixels + y * stride_of(target) + x, stage + (x - start),
                                   stride_of(target), 0, width, height},
                    &p->ink);
    }
}

void ingle_paint_mapped(const ingle_surface *target, const mapped_picture *p) {
    if (p->mosaic > 1) {
        int left = -(int)wrap(-(int64_t)p->mosaic_x, p->mosaic);
        int top = -(int)wrap(-(int64_t)p->mosaic_y, p->mosaic);
        for (; top < target->height; top += p->mosaic) paint_squares(target, p, left, top);
    } else if (p->mapping.vx || p->mapping.uy || p->wrap_x || p->wrap_y) {
        paint_lines(target, p);
    } else {
        paint_upright(target, p);
    }
}
