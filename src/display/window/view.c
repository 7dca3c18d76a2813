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

view ingle_view_fit(frame_shape shape, int width, int height, bool smooth) {
    int64_t shorter = min_int(shape.aspect.num, shape.aspect.den);
    int scale = (int)min_i64(width * shorter / shape.aspect.num / shape.width,
                             height * shorter / shape.aspect.den / shape.height);
    smooth = smooth || !scale;
    ingle_rect picture = smooth ? filled(shape, width, height) : ingle_view_scaled(shape, scale);
    picture.x = (width - picture.width) / 2;
    picture.y = (height - picture.height) / 2;
    return (view){width, height, picture, smooth};
}

ingle_rect ingle_view_place(const view *where, int width, int height, ingle_rect part) {
    ingle_rect picture = where->picture;
    int left = scale_rounded(part.x, picture.width, width);
    int top = scale_rounded(part.y, picture.height, height);
    return (ingle_rect){picture.x + left, picture.y + top,
                        scale_rounded(part.x + part.width, picture.width, width) - left,
                        scale_rounded(part.y + part.height, picture.height, height) - top};
}
