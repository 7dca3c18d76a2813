// Blend tables, shade ramps and the lamps of light maps.

#include <ingle/core/blend.h>

#include "color/matcher.h"
#include "core/channel.h"

ingle_color ingle_blend_color(ingle_blend_mode mode, ingle_color drawn, ingle_color under,
                              int opacity) {
    int alpha = times_255ths(drawn.a, clamp_int(opacity, 0, 255));
    if (!alpha) return under;
    // The parts of a pixel that the drawn colour covers alone, that both do, and the other alone.
    int alone = alpha * (255 - under.a), both = alpha * under.a, left = (255 - alpha) * under.a;
    int whole = alone + both + left;
    const int above[] = {drawn.r, drawn.g, drawn.b}, below[] = {under.r, under.g, under.b};
    uint8_t result[3];
    for (int i = 0; i < 3; i++) {
        int sum = alone * above[i] + both * blend_channel(below[i], above[i], mode) +
                  left * below[i] + whole / 2;
        // Dividing by a constant is several times quicker, and it is the usual case.
        result[i] = (uint8_t)(whole == 255 * 255 ? sum / (255 * 255) : sum / whole);
    }
    return (ingle_color){result[0], result[1], result[2], (uint8_t)((whole + 127) / 255)};
}

/// The entries of a palette that may stand in for a colour.
typedef struct {
    matcher nearest;
    uint8_t entries[256];
} stand_ins;

/// Give `*made` to `free`.
static ingle_status stand_ins_new(const ingle_palette *palette, const ingle_index_set *avoid,
                                  stand_ins **made, ingle_report *report) {
    if (!palette) return ingle_fail(report, INGLE_INVALID, "a table needs a palette");
    if (!~(avoid->words[0] & avoid->words[1] & avoid->words[2] & avoid->words[3]))
        return ingle_fail(report, INGLE_INVALID, "a table cannot avoid all 256 entries");
    stand_ins *self = *made = malloc(sizeof *self);
    if (!self) return ingle_no_memory(report);
    ingle_palette allowed = {0};
    int count = 0;
    for (int i = 0; i < 256; i++) {
        if (ingle_index_set_has(avoid, (uint8_t)i)) continue;
        self->entries[count] = (uint8_t)i;
        allowed.colors[count++] = palette->colors[i];
    }
    ingle_matcher_init(&self->nearest, &allowed, count, false);
    return INGLE_OK;
}

static uint8_t stand_in(stand_ins *self, ingle_color color) {
    return self->entries[match_color(&self->nearest, color)];
}

ingle_status ingle_blend_build(const ingle_blend_desc *desc, ingle_blend_table *table) {
    if (!desc) return INGLE_INVALID;
    if (!table) return ingle_fail(desc->report, INGLE_INVALID, "there is no table to fill");
    if ((unsigned)desc->mode > INGLE_BLEND_EXCLUSION)
        return ingle_fail(desc->report, INGLE_INVALID, "there is no blend mode %d",
                          (int)desc->mode);
    int opacity = or_default(desc->opacity, desc->mode == INGLE_BLEND_MIX ? 128 : 255);
    if (opacity < 0 || opacity > 255)
        return ingle_fail(desc->report, INGLE_INVALID, "an opacity is from 0 to 255, not %d",
                          opacity);
    stand_ins *allowed = NULL;
    ingle_status status = stand_ins_new(desc->palette, &desc->avoid, &allowed, desc->report);
    if (!allowed) return status;
    const ingle_color *colors = desc->palette->colors;
    for (int drawn = 0; drawn < 256; drawn++) {
        uint8_t *row = table->entries[drawn];
        // An opaque entry replaces even one of the same colour, since the two may cycle apart.
        if (desc->mode == INGLE_BLEND_MIX && opacity == 255 && colors[drawn].a == 255) {
            memset(row, drawn, 256);
            continue;
        }
        for (int under = 0; under < 256; under++) {
            ingle_color color =
                ingle_blend_color(desc->mode, colors[drawn], colors[under], opacity);
            row[under] = ingle_color_equal(color, colors[under])   ? (uint8_t)under
                         : ingle_color_equal(color, colors[drawn]) ? (uint8_t)drawn
                                                                   : stand_in(allowed, color);
        }
    }
    free(allowed);
    return INGLE_OK;
}

/// `value` times a light that is `level` of `top` steps from `dark` to 255.
static uint8_t shaded(int value, int dark, int level, int top) {
    int whole = 255 * top;
    return (uint8_t)((value * (dark * (top - level) + 255 * level) + whole / 2) / whole);
}

ingle_status ingle_shades_build(const ingle_shades_desc *desc, ingle_blend_table *table) {
    if (!desc) return INGLE_INVALID;
    if (!table) return ingle_fail(desc->report, INGLE_INVALID, "there is no table to fill");
    int levels = desc->levels ? desc->levels : 32;
    if (levels < 2 || levels > 256)
        return ingle_fail(desc->report, INGLE_INVALID,
                          "a shade ramp has from 2 to 256 levels, not %d", levels);
    stand_ins *allowed = NULL;
    ingle_status status = stand_ins_new(desc->palette, &desc->avoid, &allowed, desc->report);
    if (!allowed) return status;
    int top = levels - 1;
    for (int level = 0; level < 256; level++) {
        for (int i = 0; i < 256; i++) {
            table->entries[level][i] = (uint8_t)i;
            if (level >= top || ingle_index_set_has(&desc->lit, (uint8_t)i)) continue;
            ingle_color own = desc->palette->colors[i];
            ingle_color color = {shaded(own.r, desc->dark.r, level, top),
                                 shaded(own.g, desc->dark.g, level, top),
                                 shaded(own.b, desc->dark.b, level, top), own.a};
            if (own.a && !ingle_color_equal(color, own))
                table->entries[level][i] = stand_in(allowed, color);
        }
    }
    free(allowed);
    return INGLE_OK;
}

void ingle_lamp_add(ingle_surface map, const ingle_lamp *lamp) {
    // Bayer's matrix, as 32nds of a level that are added before rounding down.
    static const uint8_t stipple[4][4] = {
        {1, 17, 5, 21}, {25, 9, 29, 13}, {7, 23, 3, 19}, {31, 15, 27, 11}};
    if (!lamp || !ingle_surface_valid(map) || lamp->radius <= 0) return;
    int64_t radius = min_int(lamp->radius, INGLE_MAX_SIDE), level = clamp_int(lamp->level, 0, 255);
    int64_t rim = radius * radius, inverse = ((INT64_C(1) << 46) + rim - 1) / rim;
    int64_t left = max_i64(lamp->x - radius, 0), right = min_i64(lamp->x + radius, map.width);
    int64_t top = max_i64(lamp->y - radius, 0), bottom = min_i64(lamp->y + radius, map.height);
    for (int64_t y = top; y < bottom && left < right; y++) {
        uint8_t *row = ingle_surface_row(map, (int)y);
        int64_t room = rim - (y - lamp->y) * (y - lamp->y);
        for (int64_t x = left; x < right; x++) {
            // The square of 1 - (distance / radius)^2 has no slope at the centre or the rim.
            int64_t near = max_i64(room - (x - lamp->x) * (x - lamp->x), 0) * inverse >> 30;
            int64_t light =
                (near * near * level >> 27) + (lamp->dither ? stipple[y & 3][x & 3] : 16);
            row[x] = (uint8_t)min_i64(row[x] + (light >> 5), 255);
        }
    }
}
