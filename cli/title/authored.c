#include "authored.h"

#include <stdlib.h>
#include <string.h>

#include "changes.h"
#include "core/list.h"
#include "text/text.h"

/// Times up to this, in the script or as a shift, can be added without overflow.
static const ingle_time latest = INT64_MAX / 4;

typedef struct {
    ingle_source source;
    text_engine *engine;
    ASS_Track *track;
    ingle_time shift;
    ingle_title_plane *plane;
    outlook view;  ///< Of the last frame.
    ingle_palette palette;
    LIST(ingle_title_layer) layers;
    bool *placed;  ///< For each event, whether libass has settled where it stands.
    int *waiting;  ///< Events that are to be placed, the last first.
} authored;

/// An event that shows at `time`, began before `before` and has yet to be placed, or -1.
static int unplaced_event(const authored *self, int64_t time, int64_t before) {
    for (int i = 0; i < self->track->n_events; i++) {
        period life = period_of(&self->track->events[i]);
        if (period_has(life, time) && life.from < before && !self->placed[i]) return i;
    }
    return -1;
}

static void mark_placed(authored *self, int64_t time) {
    for (int i = 0; i < self->track->n_events; i++)
        self->placed[i] |= period_has(period_of(&self->track->events[i]), time);
}

/// libass stacks an event clear of those that are showing when it first draws it, and keeps it
/// there. So that a seek gives the picture that playing does, it is first shown the start of each
/// event that began before `time` and shows then, and of each on which those depend.
static void place_earlier_events(authored *self, int64_t time) {
    for (int count = 0;;) {
        int64_t start = count ? self->track->events[self->waiting[count - 1]].Start : time;
        int earlier = unplaced_event(self, start, start);
        if (earlier >= 0) {
            self->waiting[count++] = earlier;
        } else if (count--) {
            ass_render_frame(self->engine->renderer, self->track, start, NULL);
            mark_placed(self, start);
        } else {
            return;
        }
    }
}

static ingle_title_layer layer_of(const ASS_Image *image) {
    return (ingle_title_layer){{image->bitmap, image->w, image->h, image->stride},
                               image->dst_x,
                               image->dst_y,
                               color_from_ass(image->color)};
}

/// The layers last until the next call.
static ingle_status render(authored *self, int64_t time, ingle_title_layers *layers,
                           ingle_report *report) {
    const ASS_Image *image = ass_render_frame(self->engine->renderer, self->track, time, NULL);
    for (self->layers.count = 0; image; image = image->next)
        if (image->w > 0 && image->h > 0 && !LIST_ADD(self->layers, layer_of(image)))
            return ingle_no_memory(report);
    *layers = (ingle_title_layers){self->layers.items, self->layers.count};
    return INGLE_OK;
}

static ingle_status draw(authored *self, const outlook *view, ingle_report *report) {
    if (view->look_count) place_earlier_events(self, view->drawn.from);
    for (int i = 0; i < view->look_count; i++) {
        ingle_title_layers layers = {0};
        ingle_status status = render(self, view->looks[i], &layers, report);
        if (!status) status = ingle_title_plane_add(self->plane, layers, report);
        if (status) {
            ingle_title_plane_discard(self->plane);
            return status;
        }
    }
    if (view->look_count) mark_placed(self, view->drawn.from);
    ingle_palette palettes[2] = {0};
    self->source.work.pixels_drawn += ingle_title_plane_draw(self->plane, palettes);
    self->palette = palettes[0];
    return INGLE_OK;
}

static ingle_status go_to(authored *self, int64_t time, ingle_report *report) {
    outlook view = outlook_at(self->track, time);
    bool redraws = !period_has(self->view.drawn, time);
    ingle_status status = redraws ? draw(self, &view, report) : INGLE_OK;
    bool colored = !view.look_count || (redraws && period_has(view.still, view.looks[0]));
    if (!status && !colored) {
        ingle_title_layers layers = {0};
        status = render(self, time, &layers, report);
        if (!status) status = ingle_title_plane_sample(self->plane, layers, &self->palette, report);
    }
    self->view = status ? (outlook){0} : view;
    return status;
}

static ingle_status authored_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                   ingle_report *report) {
    authored *self = (authored *)source;
    ingle_time own = (time < source->length ? time : source->length) - self->shift;
    int64_t now = own / INGLE_MILLISECOND - (own % INGLE_MILLISECOND < 0);
    ingle_status status = period_has(self->view.still, now) ? INGLE_OK : go_to(self, now, report);
    if (status) return status;
    ingle_title_plane_show(self->plane, &self->palette, frame);
    frame->time = time;
    frame->until = time < source->length ? self->view.still.to * INGLE_MILLISECOND + self->shift
                                         : INGLE_FOREVER;
    return INGLE_OK;
}

static void authored_destroy(ingle_source *source) {
    authored *self = (authored *)source;
    if (self->track) ass_free_track(self->track);
    text_engine_close(self->engine);
    ingle_title_plane_destroy(self->plane);
    free(self->layers.items);
    free(self->placed);
    free(self->waiting);
    free(self);
}

static ingle_status read_script(authored *self, const authored_desc *desc) {
    ASS_Library *library = self->engine->library;
    for (int i = 0; i < desc->font_count; i++) {
        const attached_font *font = &desc->fonts[i];
        if (font->size > INT_MAX)
            return ingle_fail(desc->report, INGLE_TOO_LARGE, "an attached font is over 2 GB");
        ass_add_font(library, font->name ? font->name : "", font->bytes, (int)font->size);
    }
    // libass copies the text before it writes to it.
    self->track =
        desc->size ? ass_read_memory(library, (char *)desc->text, desc->size, NULL) : NULL;
    if (!self->track)
        return ingle_fail(desc->report, INGLE_CORRUPT,
                          "this is not an ASS script that libass can read: it needs "
                          "[Script Info], [V4+ Styles] and [Events]");
    return INGLE_OK;
}

static ingle_status measure_events(authored *self, ingle_report *report) {
    const ASS_Track *track = self->track;
    const int64_t most = latest / INGLE_MILLISECOND;
    int lasting = 0, lost = 0;
    for (int i = 0; i < track->n_events; i++) {
        period life = period_of(&track->events[i]);
        if (life.from >= life.to) continue;
        if (life.from < -most || life.to > most)
            return ingle_fail(report, INGLE_TOO_LARGE, "the time of event %d is out of range",
                              i + 1);
        ingle_time end = life.to * INGLE_MILLISECOND + self->shift;
        if (end > self->source.length) self->source.length = end;
        lasting++;
        lost += end <= 0;
    }
    if (!lasting)
        return ingle_fail(report, INGLE_CORRUPT,
                          "the script has no Dialogue line that ends after it starts");
    if (lost == lasting)
        return ingle_fail(report, INGLE_INVALID, "every event of the script ends before time 0");
    if (lost) ingle_warn(report, "%d of the script's events end before time 0", lost);
    self->placed = calloc((size_t)track->n_events, sizeof *self->placed);
    self->waiting = calloc((size_t)track->n_events, sizeof *self->waiting);
    if (!self->placed || !self->waiting) return ingle_no_memory(report);
    for (int i = 0; i < track->n_events; i++) self->placed[i] = !event_floats(&track->events[i]);
    return INGLE_OK;
}

static ingle_status override_style(const authored *self, const authored_overrides *wanted,
                                   ASS_Style *style, ingle_report *report) {
    enum { BOX_BEHIND_EVENT = 4 };
    double unit = (double)self->track->PlayResY / self->source.height;
    double border_unit = self->track->ScaledBorderAndShadow ? unit : 1;
    if (wanted->size > 0) style->FontSize = wanted->size * unit;
    if (wanted->fill) style->PrimaryColour = color_to_ass(*wanted->fill);
    if (wanted->outline) style->OutlineColour = color_to_ass(*wanted->outline);
    if (wanted->outline_width) style->Outline = *wanted->outline_width * border_unit;
    if (wanted->margin) style->MarginV = (int)(*wanted->margin * unit + 0.5);
    if (wanted->position) style->Alignment = position_to_ass(wanted->position);
    if (wanted->box) {
        style->BorderStyle = BOX_BEHIND_EVENT;
        style->BackColour = color_to_ass(*wanted->box);
        // With this border, the depth of the shadow is the box's padding.
        style->Shadow = style->FontSize / 8 / unit * border_unit;
    }
    if (!wanted->font) return INGLE_OK;
    char *name = strdup(self->engine->font);
    if (!name) return ingle_no_memory(report);
    free(style->FontName);
    style->FontName = name;
    return INGLE_OK;
}

static ingle_status prepare(authored *self, const authored_desc *desc) {
    ingle_status status =
        ingle_title_plane_create(desc->width, desc->height, &self->plane, desc->report);
    if (!status) status = text_engine_open(desc->overrides.font, &self->engine, desc->report);
    if (!status) status = read_script(self, desc);
    if (!status) status = measure_events(self, desc->report);
    if (status) return status;
    ass_set_frame_size(self->engine->renderer, desc->width, desc->height);
    ass_set_storage_size(self->engine->renderer, desc->width, desc->height);
    // libass gives a script without a PlayResY its default only when it first renders.
    ass_render_frame(self->engine->renderer, self->track, -latest, NULL);
    for (int i = 0; !status && i < self->track->n_styles; i++)
        status = override_style(self, &desc->overrides, &self->track->styles[i], desc->report);
    return status;
}

ingle_status authored_create(const authored_desc *desc, ingle_source **source) {
    static const ingle_source_ops ops = {.frame = authored_frame, .destroy = authored_destroy};
    *source = NULL;
    if (desc->shift < -latest || desc->shift > latest)
        return ingle_fail(desc->report, INGLE_INVALID, "the shift is out of range");
    authored *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    self->source =
        (ingle_source){.ops = &ops, .width = desc->width, .height = desc->height, .ends = true};
    self->shift = desc->shift;
    ingle_status status = prepare(self, desc);
    if (status)
        authored_destroy(&self->source);
    else
        *source = &self->source;
    return status;
}
