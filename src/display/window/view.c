#include "view.h"

#include "core/numbers.h"

static int scale_rounded(int64_t length, int64_t times, int64_t over) {
    return (int)((ingle_muldiv(2 * length, times, over, NULL) + 1) / 2);
}

ingle_rect ingle_view_scaled(frame_shape shape, int scale) {
    int shorter = min_int(shape.aspect.num, shape.aspect.den);
    return (ingle_rect){
        .width = scale_rounded((int64_t)shape.width * scale, shape.aspect.num, shorter),
        .height = scale_rounded((int64_t)shape.height * scale, shape.aspect.den, shorter)};
}

static ingle_rect filled(frame_shape shape, int width, int height) {
    int64_t across = (int64_t)shape.width * shape.aspect.num;
    int64_t down = (int64_t)shape.height * shape.aspect.den;
    if (ingle_muldiv(width, down, across, NULL) < height)
        return (ingle_rect){0, 0, width, max_int(1, scale_rounded(width, down, across))};
    return (ingle_rect){0, 0, max_int(1, scale_rounded(height, across, down)), height};
}

view ingle_view_fit(frame_shape shape, int width, int height, view_fit fit) {
    int64_t shorter = min_int(shape.aspect.num, shape.aspect.den);
    int scale = (int)min_i64(width * shorter / shape.aspect.num / shape.width,
                             height * shorter / shape.aspect.den / shape.height);
    ingle_rect picture =
        fit == FIT_WHOLE && scale ? ingle_view_scaled(shape, scale) : filled(shape, width, height);
    picture.x = (width - picture.width) / 2;
    picture.y = (height - picture.height) / 2;
    view where = {width, height, picture, .across = 1, .down = 1};
    if (fit == FIT_SHARP) {
        // Rounding up leaves the linear step a reduction, which blends one pixel at each edge at
        // most.
        where.across = (picture.width + shape.width - 1) / shape.width;
        where.down = (picture.height + shape.height - 1) / shape.height;
    }
    bool enlarged = where.across > 1 || where.down > 1;
    where.sharp = enlarged && (picture.width % shape.width || picture.height % shape.height);
    where.smooth = !enlarged && (fit != FIT_WHOLE || !scale);
    return where;
}

/// The total height of the scanline gaps above the picture's row `y`. The picture is `height` rows
/// high and the frame `rows`. The result is in units of 1 / (2 * `rows`) of a picture's row.
static int64_t gaps_above(int64_t height, int64_t rows, int y) {
    int64_t depth = 2 * rows * y;
    return depth / (2 * height) * height + max_i64(depth % (2 * height) - height, 0);
}

uint8_t ingle_view_shade(const view *where, int rows, int y) {
    int height = where->picture.height;
    int64_t gap = gaps_above(height, rows, y + 1) - gaps_above(height, rows, y);
    return (uint8_t)scale_rounded(gap, (int64_t)where->scanlines * 255, (int64_t)rows * 200);
}

ingle_rect ingle_view_place(const view *where, int width, int height, ingle_rect part) {
    ingle_rect picture = where->picture;
    int left = scale_rounded(part.x, picture.width, width);
    int top = scale_rounded(part.y, picture.height, height);
    return (ingle_rect){picture.x + left, picture.y + top,
                        scale_rounded(part.x + part.width, picture.width, width) - left,
                        scale_rounded(part.y + part.height, picture.height, height) - top};
}
