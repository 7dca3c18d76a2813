// The plane holds one title, or the two of a dissolve, or nothing. Which of them follows from the
// time alone, so a frame has the same indices however it was reached.

#include <ingle/core/smooth_titler.h>

#include <stdlib.h>

#include "color/mix.h"
#include "draw/title_times.h"

/// Titles that follow each other.
typedef struct {
    int first, count;
} title_run;

typedef struct {
    ingle_source source;
    ingle_smooth_titler_desc desc;
    ingle_title_plane *plane;
    title_run drawn;
    ingle_palette looks[2];  ///< One for each title that is drawn.
    ingle_title titles[];
} smooth_titler;

static title_run titles_seen(title_moment now) {
    if (now.phase == TITLE_ABSENT) return (title_run){0};
    return now.phase == TITLE_DISSOLVING ? (title_run){now.title - 1, 2}
                                         : (title_run){now.title, 1};
}

static ingle_status draw(smooth_titler *self, title_run wanted, ingle_report *report) {
    if (wanted.first == self->drawn.first && wanted.count == self->drawn.count) return INGLE_OK;
    for (int i = 0; i < wanted.count; i++) {
        ingle_title_layers layers = {0};
        ingle_status status = self->desc.layers(self->desc.user, wanted.first + i, &layers, report);
        if (!status) status = ingle_title_plane_add(self->plane, layers, report);
        if (status) {
            ingle_title_plane_discard(self->plane);
            return status;
        }
    }
    self->source.work.pixels_drawn += ingle_title_plane_draw(self->plane, self->looks);
    self->drawn = wanted;
    return INGLE_OK;
}

static void choose_palette(const smooth_titler *self, title_moment now, ingle_palette *palette) {
    *palette = now.phase == TITLE_ABSENT ? (ingle_palette){0} : self->looks[0];
    ingle_color *colors = palette->colors;
    if (now.phase == TITLE_DISSOLVING)
        for (int i = 0; i < 256; i++)
            colors[i] = mix(colors[i], self->looks[1].colors[i], now.amount);
    if (now.phase == TITLE_FADING)
        for (int i = 0; i < 256; i++)
            colors[i].a =
                (uint8_t)((colors[i].a * (INGLE_FULL - now.amount) + INGLE_FULL / 2) / INGLE_FULL);
}

static ingle_status smooth_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                 ingle_report *report) {
    smooth_titler *self = (smooth_titler *)source;
    title_moment now = ingle_titles_at(self->titles, self->desc.title_count, time);
    ingle_status status = draw(self, titles_seen(now), report);
    if (status) return status;
    ingle_palette palette;
    choose_palette(self, now, &palette);
    ingle_title_plane_show(self->plane, &palette, frame);
    frame->time = time;
    frame->until = now.until;
    return INGLE_OK;
}

static void smooth_destroy(ingle_source *source) {
    ingle_title_plane_destroy(((smooth_titler *)source)->plane);
    free(source);
}

ingle_status ingle_smooth_titler_create(const ingle_smooth_titler_desc *desc,
                                        ingle_source **source) {
    static const ingle_source_ops ops = {.frame = smooth_frame, .destroy = smooth_destroy};
    if (source) *source = NULL;
    if (!desc || !source) return INGLE_INVALID;
    if (!desc->layers || desc->title_count < 0 || (desc->title_count && !desc->titles))
        return ingle_fail(desc->report, INGLE_INVALID, "a titler needs titles and their layers");
    ingle_status status = ingle_titles_check(desc->titles, desc->title_count, desc->report);
    if (status) return status;
    smooth_titler *self = calloc(1, sizeof *self + (size_t)desc->title_count * sizeof(ingle_title));
    if (!self) return ingle_no_memory(desc->report);
    status = ingle_title_plane_create(desc->width, desc->height, &self->plane, desc->report);
    if (status) {
        free(self);
        return status;
    }
    self->source =
        (ingle_source){.ops = &ops, .width = desc->width, .height = desc->height, .ends = true};
    self->source.length = ingle_titles_copy(self->titles, desc->titles, desc->title_count);
    self->desc = *desc;
    *source = &self->source;
    return INGLE_OK;
}
