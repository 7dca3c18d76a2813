#include "fire/fire.h"

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"

typedef struct {
    int width, height, hidden_rows, scale, taps, decay;
    const char *palette;
} preset;

static const preset presets[] = {
    [INGLE_FIRE_MAC] = {200, 150, 2, 4, 3, 1, "red"},
    [INGLE_FIRE_VGA] = {80, 50, 6, 4, 8, 1, "flame"},
};

static size_t field_size(const ingle_fire *fire, ptrdiff_t stride) {
    return (size_t)stride * (size_t)(fire->rows + 1);
}

static bool field_alloc(const ingle_fire *fire, heat_field *field) {
    int stride = fire->width + 2 * fire->margin;
    field->memory = calloc(field_size(fire, stride), 1);
    field->hot = calloc((size_t)fire->rows, sizeof *field->hot);
    if (!field->memory || !field->hot) return false;
    field->cells =
        (ingle_surface){field->memory + stride + fire->margin, fire->width, fire->rows, stride};
    return true;
}

static ingle_status set_up(ingle_fire *fire, const ingle_fire_desc *desc) {
    if ((unsigned)desc->preset >= COUNT_OF(presets))
        return ingle_fail(desc->report, INGLE_INVALID, "there is no fire preset %d", desc->preset);
    const preset *defaults = &presets[desc->preset ? desc->preset : INGLE_FIRE_MAC];
    fire->width = or_default(desc->width, defaults->width);
    fire->height = or_default(desc->height, defaults->height);
    fire->decay = or_default(desc->decay, defaults->decay);
    fire->wind = or_default(desc->wind, 0);
    fire->scale = defaults->scale;
    fire->seed = desc->seed;
    fire->fuel = true;
    if (fire->decay < 0 || fire->decay > 255)
        return ingle_fail(desc->report, INGLE_INVALID, "a fire's decay runs from 0 to 255");
    ingle_status status = ingle_size_check(fire->width, fire->height, desc->report);
    if (!status)
        status = ingle_stencil_prepare(
            fire, desc->offsets ? desc->taps : or_default(desc->taps, defaults->taps),
            desc->offsets, desc->report);
    if (status) return status;
    fire->rows = fire->height + defaults->hidden_rows;
    if (desc->palette)
        fire->palette = *desc->palette;
    else
        ingle_palette_named(defaults->palette, &fire->palette);
    if (!field_alloc(fire, &fire->now) || !field_alloc(fire, &fire->next))
        return ingle_no_memory(desc->report);
    return INGLE_OK;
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
    free(fire->now.memory);
    free(fire->now.hot);
    free(fire->next.memory);
    free(fire->next.hot);
    free(fire);
}

void ingle_fire_step(ingle_fire *fire) {
    ingle_stencil_step(fire);
    heat_field old = fire->now;
    fire->now = fire->next;
    fire->next = old;
    fire->step++;
}

ingle_status ingle_fire_seek(ingle_fire *fire, int64_t step, ingle_report *report) {
    if (step < 0) return ingle_fail(report, INGLE_INVALID, "a fire has no step before 0");
    int memory = ingle_stencil_memory(fire);
    int64_t first = memory ? max_i64(step - memory, 0) : 0;
    if (step < fire->step || fire->step < first) {
        memset(fire->now.memory, 0, field_size(fire, fire->now.cells.stride));
        memset(fire->now.hot, 0, (size_t)fire->rows * sizeof *fire->now.hot);
        fire->step = first;
    }
    ingle_status status = INGLE_OK;
    for (first = fire->step; !status && fire->step < step;) {
        ingle_fire_step(fire);
        if ((fire->step - first) % 64 == 0)
            status = ingle_progress(report, "burning", fire->step - first, step - first);
    }
    return status;
}

ingle_surface ingle_fire_surface(const ingle_fire *fire) {
    ingle_surface visible = fire->now.cells;
    visible.height = fire->height;
    return visible;
}

const ingle_palette *ingle_fire_palette(const ingle_fire *fire) {
    return &fire->palette;
}

void ingle_fire_set_fuel(ingle_fire *fire, bool on) {
    fire->fuel = on;
}

void ingle_fire_set_wind(ingle_fire *fire, int wind) {
    fire->wind = wind;
}

void ingle_fire_set_decay(ingle_fire *fire, int decay) {
    fire->decay = clamp_int(decay, 0, 255);
}
