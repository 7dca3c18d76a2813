// Drawing a look in true colour: stretched, turned, keyed and tinted.

#include "formats/tiled/loader.h"

#define UNIT (INT64_C(1) << 28)

/// The sine, in UNIT, of 0 to 90 degrees in INGLE_ONE; exact at both ends.
static int64_t sine(int64_t degrees) {
    if (degrees == 90 * INGLE_ONE) return UNIT;
    const int64_t pi = 843314857;
    int64_t angle = degrees * pi / (180 * INGLE_ONE), sum = 0, term = angle;
    for (int power = 1; term; power += 2) {
        sum += term;
        term = -(term * angle / UNIT) * angle / UNIT / ((power + 1) * (power + 2));
    }
    return sum;
}

/// Where a turn takes the point one UNIT to the right.
static fixed_point direction(int64_t degrees) {
    const int64_t quarter = 90 * INGLE_ONE;
    fixed_point to = {sine(quarter - degrees % quarter), sine(degrees % quarter)};
    for (; degrees >= quarter; degrees -= quarter) to = (fixed_point){-to.y, to.x};
    return to;
}

static fixed_point turned(fixed_point at, fixed_point way) {
    return (fixed_point){floor_div(at.x * way.x - at.y * way.y, UNIT),
                         floor_div(at.x * way.y + at.y * way.x, UNIT)};
}

fixed_point ingle_tiled_turn(fixed_point at, int64_t degrees) {
    return turned(at, direction(degrees));
}

ingle_rect ingle_tiled_pose_area(const tile_pose *pose) {
    fixed_point way = direction(pose->degrees);
    fixed_point low = {INT64_MAX, INT64_MAX}, high = {INT64_MIN, INT64_MIN};
    for (int corner = 0; corner < 4; corner++) {
        fixed_point at = turned((fixed_point){pose->left + corner % 2 * pose->width,
                                              pose->top + corner / 2 * pose->height},
                                way);
        low = (fixed_point){min_i64(low.x, at.x), min_i64(low.y, at.y)};
        high = (fixed_point){max_i64(high.x, at.x), max_i64(high.y, at.y)};
    }
    int left = round_fixed(low.x + pose->pivot_x), top = round_fixed(low.y + pose->pivot_y);
    return (ingle_rect){left, top, max_int(round_fixed(high.x + pose->pivot_x) - left, 1),
                        max_int(round_fixed(high.y + pose->pivot_y) - top, 1)};
}

/// Finds the pixel of the cutout under the centre of the look's pixel (x, y), if there is one.
static bool trace(const tile_look *look, fixed_point back, int *x, int *y) {
    const tile_pose *pose = &look->pose;
    ingle_rect rect = look->from.rect;
    // A hair short of the centre, so that an edge that lies on it goes as `round_fixed` goes.
    fixed_point at = turned(
        (fixed_point){(look->area.x + *x) * (int64_t)INGLE_ONE + INGLE_ONE / 2 - 1 - pose->pivot_x,
                      (look->area.y + *y) * (int64_t)INGLE_ONE + INGLE_ONE / 2 - 1 - pose->pivot_y},
        back);
    at = (fixed_point){at.x - pose->left, at.y - pose->top};
    if (at.x < 0 || at.y < 0 || at.x >= pose->width || at.y >= pose->height) return false;
    if (pose->flip & INGLE_FLIP_X) at.x = pose->width - 1 - at.x;
    if (pose->flip & INGLE_FLIP_Y) at.y = pose->height - 1 - at.y;
    bool swapped = pose->flip & INGLE_FLIP_DIAGONAL;
    *x = (int)(swapped ? at.y * rect.width / pose->height : at.x * rect.width / pose->width);
    *y = (int)(swapped ? at.x * rect.height / pose->width : at.y * rect.height / pose->height);
    return true;
}

static ingle_color pixel_of(const tiled_image *image, const cutout *from, int x, int y,
                            int16_t *origin) {
    x += from->rect.x;
    y += from->rect.y;
    ingle_surface surface = image->picture.surface;
    *origin = image->colors ? NO_ORIGIN : ingle_surface_row(surface, y)[x];
    ingle_color color = image->colors ? image->colors[y * surface.width + x]
                                      : image->picture.palette.colors[*origin];
    ingle_color key = from->key;
    return key.a && color.r == key.r && color.g == key.g && color.b == key.b ? (ingle_color){0}
                                                                             : color;
}

/// Without a blend table, a partly clear colour covers that share of the pixels.
static ingle_color stipple(ingle_color color, int x, int y) {
    static const uint8_t order[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    if (color.a < order[y % 4][x % 4] * 16 + 8) return (ingle_color){0};
    color.a = 255;
    return color;
}

void ingle_tiled_bake(loader *in, tile_look *look, bool soft, ingle_color *pixels,
                      int16_t *origins) {
    const tiled_image *image = &in->images.items[look->from.image];
    fixed_point back = direction(look->pose.degrees);
    back.y = -back.y;
    look->soft = false;
    for (int y = 0; y < look->area.height; y++) {
        for (int x = 0; x < look->area.width; x++) {
            int from_x = x, from_y = y;
            if (look->repeats) {
                from_x %= look->from.rect.width;
                from_y %= look->from.rect.height;
            }
            ingle_color color = {0};
            if (look->repeats || trace(look, back, &from_x, &from_y))
                color = multiply(pixel_of(image, &look->from, from_x, from_y, origins), look->tint);
            bool partial = color.a && color.a < 255;
            in->stippled |= partial && !soft && look->seen;
            look->soft |= partial && soft;
            if (!partial || !soft) color = stipple(color, x, y);
            if (color.a < 255) *origins = NO_ORIGIN;
            *pixels++ = color;
            origins++;
        }
    }
}
