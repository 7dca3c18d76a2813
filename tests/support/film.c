#include "film.h"

#include <stdlib.h>

static ingle_rect paint_patch(uint64_t *seed, ingle_surface surface, int colors) {
    ingle_rect rect = ingle_surface_rect(surface);
    if (random_below(seed, 4)) {
        rect.x = random_below(seed, surface.width);
        rect.y = random_below(seed, surface.height);
        rect.width = random_between(seed, 1, surface.width - rect.x);
        rect.height = random_between(seed, 1, surface.height - rect.y);
    }
    // From noise to long runs, which may leave what lies under them.
    int odds = 1 << 3 * random_below(seed, 4), index = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            if (!random_below(seed, odds)) index = random_between(seed, -colors / 2, colors - 1);
            if (index >= 0) ingle_surface_row(surface, y)[x] = (uint8_t)index;
        }
    }
    return rect;
}

static void change_colors(uint64_t *seed, ingle_palette *palette, int colors) {
    int count = random_below(seed, 2) ? colors : (colors + 1) / 2;
    ingle_color last = palette->colors[count - 1];
    for (int i = count - 1; i > 0; i--) palette->colors[i] = palette->colors[i - 1];
    palette->colors[0] = last;
    if (!random_below(seed, 4)) palette->colors[random_below(seed, colors)].r ^= 0x55;
}

film *film_make(uint64_t *seed, film_desc desc) {
    film *self = calloc(1, sizeof *self);
    assert_non_null(self);
    self->width = desc.width;
    self->height = desc.height;
    ingle_palette palette = random_palette(seed);
    if (random_below(seed, 2)) palette.colors[desc.colors / 2] = palette.colors[0];
    if (desc.clear) palette.colors[random_below(seed, desc.colors)].a = 0;
    for (film_frame *frame = self->frames; frame < self->frames + FILM_FRAMES; frame++) {
        bool first = frame == self->frames;
        assert_ok(ingle_surface_alloc(desc.width, desc.height, &frame->surface, NULL));
        if (!first) {
            ingle_surface_stretch(frame->surface, frame[-1].surface);
            frame->palette = frame[-1].palette;
            frame->time = frame[-1].until;
        }
        frame->damage = (ingle_damage){&frame->rect, first || random_below(seed, 2)};
        if (frame->damage.rect_count) frame->rect = paint_patch(seed, frame->surface, desc.colors);
        if (!desc.one_palette && random_below(seed, 2)) change_colors(seed, &palette, desc.colors);
        frame->damage.colors = ingle_palette_update(&frame->palette, &palette);
        frame->until =
            frame->time + random_between(seed, desc.shortest / 10, 5) * 10 * INGLE_MILLISECOND;
    }
    return self;
}

void film_free(film *self) {
    for (int i = 0; i < FILM_FRAMES; i++) ingle_surface_free(&self->frames[i].surface);
    free(self);
}

ingle_status film_export(const film *self, ingle_export_desc desc) {
    desc.width = self->width;
    desc.height = self->height;
    ingle_sink *sink;
    ingle_status status = ingle_export_open(&desc, &sink);
    for (const film_frame *each = self->frames; !status && each < self->frames + FILM_FRAMES;
         each++) {
        ingle_frame frame = {each->surface, &each->palette, &each->damage, each->time, each->until};
        status = ingle_sink_put(sink, &frame, desc.report);
    }
    if (!status) status = ingle_sink_finish(sink, desc.report);
    ingle_sink_destroy(sink);
    return status;
}

ingle_color film_color(const film *self, int index, int x, int y) {
    const film_frame *frame = &self->frames[index];
    ingle_color color = frame->palette.colors[ingle_surface_row(frame->surface, y)[x]];
    return color.a ? color : (ingle_color){0};
}
