// Making a fire, and its settings.

#include "fire/fire.h"

#include <stdlib.h>

/// A bed of pixel art that is no taller than this is drawn: burned, it would have no tongues.
enum { TALLEST_DRAWN_BED = 64 };

static const fire_preset presets[] = {
    [INGLE_FIRE_HEARTH] =
        {"hearth", &ingle_hearth_rule, 640, 360, 0, 1, 0, 4, 0, "ember", 35, 255, {48, 264, 2}},
    [INGLE_FIRE_MAC] =
        {"mac", &ingle_stencil_rule, 200, 150, 2, 4, 3, 1, 170, "red", 15, 255, {40, 144, 4}},
    [INGLE_FIRE_VGA] =
        {"vga", &ingle_stencil_rule, 80, 50, 6, 4, 8, 1, 60, "flame", 20, 150, {52, 140, 1}},
    [INGLE_FIRE_DOOM] =
        {"doom", &ingle_doom_rule, 320, 168, 1, 3, 0, 1, 70, "doom", 24, 255, {40, 270, 4}},
};

static ingle_status choose_kind(ingle_fire *fire, const ingle_fire_desc *desc) {
    if ((unsigned)desc->preset >= COUNT_OF(presets))
        return ingle_fail(desc->report, INGLE_INVALID, "there is no fire preset %d", desc->preset);
    if ((unsigned)desc->shape > INGLE_SHAPE_CAMPFIRE)
        return ingle_fail(desc->report, INGLE_INVALID, "there is no fire shape %d", desc->shape);
    bool tapped = desc->taps || desc->offsets;
    ingle_fire_preset usual = tapped ? INGLE_FIRE_MAC : INGLE_FIRE_HEARTH;
    fire->preset = &presets[desc->preset ? desc->preset : usual];
    if (tapped && !fire->preset->taps)
        return ingle_fail(desc->report, INGLE_INVALID,
                          "the %s preset takes no taps: use mac or vga", fire->preset->name);
    fire->shape = desc->shape;
    if (!fire->shape) fire->shape = desc->mask.pixels ? INGLE_SHAPE_NOTHING : INGLE_SHAPE_BED;
    return INGLE_OK;
}

static int flame_height(const ingle_fire *fire) {
    if (fire_has_bed(fire)) return fire->height;
    if (!fire_has_wick(fire)) return (fire->height + 1) / 2;
    return clamp_int(fire->width * 3 / 2, (fire->height + 2) / 3, fire->height);
}

static int usual_decay(const ingle_fire *fire) {
    if (fire_has_bed(fire) || !fire->preset->reach) return fire->preset->decay;
    int wanted = max_int(fire->flame * (fire_has_wick(fire) ? 3 : 4) / 6, 1);
    // A campfire's heat must reach the tips of the tongues that it lights.
    if (fire->shape == INGLE_SHAPE_CAMPFIRE) wanted *= 2;
    return clamp_int((fire->preset->reach + wanted / 2) / wanted, 1, 255);
}

static ingle_status take_ramp(ingle_fire *fire, const ingle_fire_desc *desc) {
    ingle_status status = ingle_fire_pick_ramp(fire, desc);
    if (status) return status;
    fire->drawn = fire_has_wick(fire) || (fire_has_bed(fire) && fire->height <= TALLEST_DRAWN_BED);
    if (fire->drawn && (desc->taps || desc->offsets) && !desc->mask.pixels)
        ingle_warn(desc->report, "this shape is drawn from its ramp, so the taps do not change it");
    fire->lines = (ingle_surface){calloc(3, (size_t)fire->width + 2), fire->width + 2, 3, 0};
    return fire->lines.pixels ? INGLE_OK : ingle_no_memory(desc->report);
}

static ingle_status take_settings(ingle_fire *fire, const ingle_fire_desc *desc) {
    fire->width = or_default(desc->width, fire->preset->width);
    fire->height = or_default(desc->height, fire->preset->height);
    ingle_status status = ingle_size_check(fire->width, fire->height, desc->report);
    if (status) return status;
    fire->flame = flame_height(fire);
    fire->usual_decay = usual_decay(fire);
    fire->decay = or_default(desc->decay, fire->usual_decay);
    if (fire->decay < 0 || fire->decay > 255)
        return ingle_fail(desc->report, INGLE_INVALID, "a fire's decay runs from 0 to 255");
    fire->time_lapse = desc->time_lapse;
    fire->sparks = or_default(desc->sparks, 0);
    if (fire->sparks < 0 || fire->sparks > INGLE_FIRE_MAX_SPARKS)
        return ingle_fail(desc->report, INGLE_INVALID, "a fire has from 0 to %d sparks",
                          INGLE_FIRE_MAX_SPARKS);
    ingle_fire_set_wind(fire, or_default(desc->wind, 0));
    fire->kernels = ingle_kernels();
    fire->workers = desc->workers;
    fire->seed = desc->seed;
    fire->fuel = true;
    fire->period = ENDLESS_PERIOD;
    fire->pace = 1;
    fire->settled = INT64_MAX;
    if (desc->ramp_from) return take_ramp(fire, desc);
    if (desc->palette)
        fire->palette = *desc->palette;
    else
        ingle_palette_stretch(&fire->palette,
                              ingle_palette_named(fire->preset->palette, &fire->palette));
    if (desc->transparent) ingle_fire_clear_cold(&fire->palette);
    return INGLE_OK;
}

static ingle_status set_up(ingle_fire *fire, const ingle_fire_desc *desc) {
    ingle_status status = choose_kind(fire, desc);
    if (!status) status = take_settings(fire, desc);
    if (!status) status = fire->preset->rule->create(fire, desc);
    // The pages of a canvas that is never drawn on cost nothing.
    if (!status)
        status =
            ingle_surface_alloc(fire->width, fire->height, &fire->canvas.surface, desc->report);
    if (!status) status = ingle_fire_set_mask(fire, desc->mask, desc->report);
    fire->shown = fire->canvas;
    return status;
}

ingle_status ingle_fire_create(const ingle_fire_desc *desc, ingle_fire **fire) {
    *fire = calloc(1, sizeof **fire);
    if (!*fire) return ingle_no_memory(desc->report);
    ingle_status status = set_up(*fire, desc);
    if (status) {
        ingle_fire_destroy(*fire);
        *fire = NULL;
    }
    return status;
}

void ingle_fire_destroy(ingle_fire *fire) {
    if (!fire) return;
    if (fire->state) fire->preset->rule->destroy(fire->state);
    ingle_surface_free(&fire->mask.surface);
    ingle_surface_free(&fire->canvas.surface);
    free(fire->lines.pixels);
    free(fire);
}

ingle_surface ingle_fire_surface(const ingle_fire *fire) {
    return fire->shown.surface;
}

const ingle_palette *ingle_fire_palette(const ingle_fire *fire) {
    return &fire->palette;
}

ingle_surface ingle_fire_mask(const ingle_fire *fire) {
    return fire->mask.surface;
}

void ingle_fire_set_fuel(ingle_fire *fire, bool on) {
    fire->fuel = on;
}

void ingle_fire_set_wind(ingle_fire *fire, int wind) {
    fire->wind = clamp_int(wind, -INGLE_MAX_SIDE, INGLE_MAX_SIDE);
}

void ingle_fire_set_decay(ingle_fire *fire, int decay) {
    fire->decay = clamp_int(decay, 0, 255);
}
