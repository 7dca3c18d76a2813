#include "carried_fire.h"

#include <string.h>

#include "core/numbers.h"
#include "formats/byte_writer.h"
#include "recipe.h"

const uint8_t *ingle_fire_module(size_t *size) {
    static const uint8_t module[] = {
#ifdef INGLE_WEB_FIRE
#include "fire.wasm.inc"
#endif
        0};
    *size = sizeof module - 1;
    return module;
}

static fire_recipe recipe_of(const ingle_page_fire *carried, const ingle_fire *fire) {
    const ingle_fire_desc *desc = carried->desc;
    ingle_rate fps = carried->fps.num ? carried->fps : (ingle_rate){INGLE_FIRE_RATE, 1};
    ingle_rate speed = carried->speed.num ? carried->speed : (ingle_rate){1, 1};
    ingle_surface size = ingle_fire_surface(fire);
    // An empty mask takes the bed away too, but has no pixels for the recipe to carry.
    ingle_fire_shape shape = !desc->shape && desc->mask.pixels ? INGLE_SHAPE_NOTHING : desc->shape;
    fire_recipe recipe = {.preset = desc->preset,
                          .width = size.width,
                          .height = size.height,
                          .decay = desc->decay,
                          .wind = desc->wind,
                          .seed = (int64_t)desc->seed,
                          .shape = shape,
                          .transparent = desc->transparent,
                          .sparks = desc->sparks,
                          .time_lapse = desc->time_lapse,
                          .taps = desc->taps,
                          .has_offsets = desc->offsets != NULL,
                          .has_palette = desc->palette != NULL,
                          .has_ramp = desc->ramp_from != NULL,
                          .ramp_count = desc->ramp_from_count,
                          .has_mask = ingle_fire_mask(fire).pixels != NULL,
                          .has_artwork = carried->artwork != NULL,
                          .loop = carried->loop,
                          .start = carried->start,
                          .length = carried->length,
                          .fps = {fps.num, or_default(fps.den, 1)},
                          .speed = {speed.num, or_default(speed.den, 1)}};
    for (int i = 0; desc->offsets && i < desc->taps; i++) {
        recipe.offsets[i][0] = desc->offsets[i].dx;
        recipe.offsets[i][1] = desc->offsets[i].dy;
    }
    if (recipe.length) return recipe;
    int64_t rest = 0;
    ingle_time loop = ingle_muldiv(recipe.loop, recipe.speed[1], recipe.speed[0], &rest);
    recipe.length = loop ? add_saturated(loop, rest != 0) : INGLE_DAY;
    return recipe;
}

static void emit_numbers(byte_writer *out, const fire_recipe *recipe) {
    int64_t numbers[sizeof *recipe / sizeof(int64_t)];
    memcpy(numbers, recipe, sizeof numbers);
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        emit_le32(out, numbers[i]);
        emit_le32(out, numbers[i] >> 32);
    }
}

ingle_status ingle_fire_recipe(const ingle_page_fire *carried, ingle_buffer *recipe,
                               ingle_time *length, ingle_report *report) {
    if (!carried->desc || carried->loop < 0 || carried->start < 0 || carried->length < 0 ||
        carried->fps.num < 0 || carried->fps.den < 0 || carried->speed.num < 0 ||
        carried->speed.den < 0)
        return ingle_fail(report, INGLE_INVALID,
                          "a page's fire needs a description, and no negative time or rate");
    // Making the fire checks the description, and brings a mask of any size down to the fire's.
    // Its warnings were given when the caller made it.
    ingle_report quiet = {0};
    ingle_fire_desc desc = *carried->desc;
    desc.report = &quiet;
    ingle_fire *fire;
    ingle_status status = ingle_fire_create(&desc, &fire);
    if (status) return ingle_fail(report, status, "%s", quiet.message);

    byte_writer out = {.to = ingle_buffer_writer(recipe)};
    fire_recipe numbers = recipe_of(carried, fire);
    emit_numbers(&out, &numbers);
    const ingle_palette *palette = desc.ramp_from ? desc.ramp_from : desc.palette;
    emit(&out, palette ? palette : ingle_fire_palette(fire), sizeof *palette);
    for (int y = 0; numbers.has_mask && y < numbers.height; y++)
        emit(&out, ingle_surface_row(ingle_fire_mask(fire), y), (size_t)numbers.width);
    if (carried->artwork)
        emit(&out, carried->artwork,
             (size_t)numbers.width * (size_t)numbers.height * sizeof *carried->artwork);
    ingle_fire_destroy(fire);
    *length = numbers.length;
    return out.error ? ingle_no_memory(report) : INGLE_OK;
}
