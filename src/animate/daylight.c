// The light of each hour, as a painter would mix it: warm lights against cool shadows, a sky that
// changes from overhead to the horizon, clouds that catch the sun, and water that takes the sky's
// colour.

#include "animate.h"

typedef struct {
    int minute;
    uint32_t light, shadow;  ///< What the land's brightest and darkest colours are multiplied by.
    uint32_t haze;           ///< Added to the shadows.
    int saturation;          ///< Of the land's own colours, in percent.
    uint32_t sky[3];         ///< Overhead, half way down, and at the horizon.
    uint32_t clouds[2];      ///< Overhead, and at the horizon.
    int sky_share;           ///< How much of the sky's own colour that replaces, in percent.
    int stars;               ///< Their brightness, in percent.
} hour_light;

// clang-format off
#define NIGHT      0x48619f, 0x1a2456, 0x04061a,  42, \
                   {0x070a26, 0x111c4a, 0x22386c}, {0x3d5088, 0x4a5f98}, 100, 100

static const hour_light hours[] = {
    { 4 * 60 + 15, NIGHT},
    { 5 * 60 + 15, 0x8580b8, 0x3a4080, 0x0c0a24,  58,
                   {0x1a2460, 0x57529a, 0xd98c8c}, {0x7d6fae, 0xe8a2a6}, 100,  45},
    { 6 * 60 + 15, 0xffd0c0, 0x8486c0, 0x16102c,  84,
                   {0x6586cf, 0xd6aed0, 0xffd9a2}, {0xffd9dc, 0xfff2d4},  96,   0},
    { 8 * 60 +  0, 0xfff4e0, 0xd4dcf0, 0x040614, 100,
                   {0x6cb4f0, 0xa4dcf4, 0xfbf4dc}, {0xfffaf0, 0xfffdf4},  50,   0},
    {15 * 60 + 30, 0xfffaea, 0xf0eef4, 0x020004, 102,
                   {0x58b4ec, 0x8cdcf0, 0xe8f4e0}, {0xfffcf0, 0xfffcf0},  25,   0},
    {17 * 60 + 30, 0xffdc96, 0xb88890, 0x1c0818, 106,
                   {0x5c9cd4, 0xd8c8b0, 0xffc864}, {0xffe8c0, 0xfff4c0},  94,   0},
    {18 * 60 + 45, 0xf09a78, 0x62407c, 0x18061e,  86,
                   {0x3a3a8c, 0xc85c8c, 0xffa050}, {0xf08c9c, 0xffd890}, 100,   0},
    {19 * 60 + 45, 0x7c64a8, 0x2e2c6c, 0x0a0620,  58,
                   {0x141a52, 0x4a3484, 0xb8547c}, {0x6a4c98, 0xc0709c}, 100,  55},
    {21 * 60 +  0, NIGHT},
};
// clang-format on

static ingle_color color_of(uint32_t rgb) {
    return (ingle_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

/// `part / whole` of the way from one colour to the other.
static ingle_color between(ingle_color from, ingle_color to, int part, int whole) {
    return ingle_color_mix(from, to, part * INGLE_FULL / max_int(whole, 1));
}

static ingle_color scaled(ingle_color color, int part, int whole) {
    return clamped_color(color.r * part / whole, color.g * part / whole, color.b * part / whole,
                         255);
}

/// `usual` is the luma of the open sky. What is paler than that is lit as cloud.
static ingle_color light_sky(const hour_light *hour, ingle_color color, day_role role, int usual) {
    int lower = role.depth / 128;
    ingle_color sky =
        between(color_of(hour->sky[lower]), color_of(hour->sky[lower + 1]), role.depth % 128, 128);
    ingle_color cloud =
        between(color_of(hour->clouds[0]), color_of(hour->clouds[1]), role.depth, 255);
    int level = luma(color);
    sky = level > usual ? between(sky, cloud, level - usual, max_int(245 - usual, 24))
                        : scaled(sky, level + 1, usual + 1);
    sky = between(color, sky, hour->sky_share, 100);
    return role.star ? between(sky, color_of(0xe4ecff), hour->stars * (290 - role.depth), 100 * 290)
                     : sky;
}

static ingle_color light_land(const hour_light *hour, ingle_color color, const day_scene *scene) {
    // What is in shadow is judged partly within this picture, so that a pale one has shadows too.
    int level = luma(color), span = max_int(scene->brightest - scene->darkest, 64);
    int lit = (level + 2 * clamp_int(255 - (scene->brightest - level) * 255 / span, 0, 255)) / 3;
    ingle_color tint = between(color_of(hour->shadow), color_of(hour->light), lit, 255);
    ingle_color haze = scaled(color_of(hour->haze), 255 - lit / 2, 255);
    int r = level + (color.r - level) * hour->saturation / 100;
    int g = level + (color.g - level) * hour->saturation / 100;
    int b = level + (color.b - level) * hour->saturation / 100;
    ingle_color land = clamped_color(r * tint.r / 255 + haze.r, g * tint.g / 255 + haze.g,
                                     b * tint.b / 255 + haze.b, 255);
    // Blue is water, distance or shade, all of which take their colour from the sky.
    ingle_color low_sky = between(color_of(hour->sky[1]), color_of(hour->sky[2]), level - 110, 200);
    ingle_color mirrored =
        scaled(between(color_of(hour->sky[0]), low_sky, level + 30, 200), level + 70, 270);
    int blueness = clamp_int(min_int(color.b - color.r, 2 * (color.b - color.g) + 90), 0, 128);
    return between(land, mirrored, blueness * hour->sky_share, 128 * 125);
}

ingle_time ingle_daylight_time(int index) {
    return index < COUNT_OF(hours) ? hours[index].minute * 60 * INGLE_SECOND : -1;
}

ingle_color ingle_daylight(int index, ingle_color color, day_role role, const day_scene *scene) {
    if (role.lit || !color.a) return color;
    ingle_color opaque = {color.r, color.g, color.b, 255};
    ingle_color lighted = role.sky ? light_sky(&hours[index], opaque, role, scene->sky_luma)
                                   : light_land(&hours[index], opaque, scene);
    lighted.a = color.a;
    return lighted;
}
