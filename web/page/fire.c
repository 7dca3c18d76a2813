// The WebAssembly module inside a fire's web page. src/formats/html/player.js calls it.

#include <ingle/ingle.h>

#include <stdlib.h>

#include "formats/html/recipe.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((used, export_name(name)))
#else
#define EXPORT(name)
#endif

/// Gives room for a recipe of `size` bytes, or null.
EXPORT("reserve") void *page_reserve(size_t size);

/// Makes the fire of that recipe. Gives where its frames will be, as packed colours, or null.
EXPORT("light") ingle_color *page_light(void);

/// Draws the frame for a time within the recipe's length, and says whether it is a new one.
EXPORT("draw") bool page_draw(double time);

/// The palette of the last frame, or null if that was in true colour.
EXPORT("palette") const ingle_palette *page_palette(void);

static fire_recipe *recipe;
static ingle_source *source;
static ingle_frame frame;
static ingle_color *colors;

void *page_reserve(size_t size) {
    return recipe = malloc(size);
}

static ingle_status create_source(void) {
    ingle_tap offsets[INGLE_MAX_TAPS];
    for (int i = 0; i < INGLE_MAX_TAPS; i++)
        offsets[i] = (ingle_tap){(int)recipe->offsets[i][0], (int)recipe->offsets[i][1]};
    ingle_palette *palette = (ingle_palette *)(recipe + 1);
    ingle_fire_desc desc = {.preset = (ingle_fire_preset)recipe->preset,
                            .width = (int)recipe->width,
                            .height = (int)recipe->height,
                            .taps = (int)recipe->taps,
                            .offsets = recipe->has_offsets ? offsets : NULL,
                            .decay = (int)recipe->decay,
                            .wind = (int)recipe->wind,
                            .seed = (uint64_t)recipe->seed,
                            .palette = recipe->has_palette ? palette : NULL,
                            .shape = (ingle_fire_shape)recipe->shape,
                            .transparent = recipe->transparent,
                            .ramp_from = recipe->has_ramp ? palette : NULL,
                            .ramp_from_count = (int)recipe->ramp_count,
                            .sparks = (int)recipe->sparks,
                            .time_lapse = recipe->time_lapse};
    uint8_t *rest = (uint8_t *)(palette + 1);
    if (recipe->has_mask) {
        desc.mask = (ingle_surface){rest, desc.width, desc.height, desc.width};
        rest += (ptrdiff_t)desc.width * desc.height;
    }
    ingle_status status = ingle_fire_source_create(&desc, &source);
    if (status || !recipe->has_artwork) return status;
    return ingle_over_create(&(ingle_over_desc){.fire = source, .artwork = (ingle_color *)rest},
                             &source);
}

ingle_color *page_light(void) {
    if (create_source() || (recipe->loop && ingle_source_loop(source, recipe->loop, NULL)))
        return NULL;
    return colors = calloc((size_t)source->width * (size_t)source->height, sizeof *colors);
}

bool page_draw(double time) {
    ingle_rate fps = {(int32_t)recipe->fps[0], (int32_t)recipe->fps[1]};
    ingle_time tick = ingle_rate_time(fps, ingle_rate_count(fps, (ingle_time)time));
    ingle_time passed = ingle_muldiv(tick, recipe->speed[0], recipe->speed[1], NULL);
    ingle_time moment = passed > INT64_MAX - recipe->start ? INT64_MAX : recipe->start + passed;
    bool first = !frame.surface.width;
    if (ingle_source_frame(source, moment, &frame, NULL)) return false;
    if (first) frame.damage = NULL;
    if (ingle_frame_unchanged(&frame)) return false;
    ingle_frame_read(&frame, ingle_surface_rect(frame.surface), colors, 0);
    return true;
}

const ingle_palette *page_palette(void) {
    return frame.palette;
}
