// The titler's clock is run by hand: through a dissolve, forwards or backwards, and then to the
// middle of a title, where it waits. Clearing, like a background, changes only the palette.

#include "operator.h"

#include <stdlib.h>

/// A filter that gives its source's frames another palette.
typedef struct {
    ingle_filter filter;
    ingle_palette shown;
    ingle_damage damage;
} recoloring;

static void recolor(recoloring *self, const ingle_palette *palette, ingle_frame *frame) {
    if (frame->damage) {
        self->damage = *frame->damage;
        frame->damage = &self->damage;
    }
    self->damage.colors = ingle_palette_update(&self->shown, palette);
    frame->palette = &self->shown;
    frame->expanded = NULL;
}

static void destroy(ingle_filter *filter) {
    free(filter);
}

typedef struct {
    recoloring base;
    const script *plan;
    int taken;            ///< The title that is on, or was when it was cleared.
    int step;             ///< 1 or -1 if it came by a dissolve, forwards or back; otherwise 0.
    ingle_time taken_at;  ///< INGLE_FOREVER until the first frame after the key.
    bool cleared;
    ingle_time turned_at;     ///< The same, for the last change of `cleared`.
    int dimmed, dimmed_then;  ///< From 0 to INGLE_FULL: in the last frame, and at that change.
} operator_filter;

static ingle_time titler_time(const operator_filter *self, ingle_time elapsed, ingle_time fade) {
    const ingle_title *title = &self->plan->titles[self->taken];
    if (!self->step || elapsed >= fade) return (title->start + title->end) / 2;
    return self->step > 0 ? title->start + elapsed : title->end + fade - elapsed;
}

static int dimming(const operator_filter *self, ingle_time elapsed, ingle_time fade) {
    int change = elapsed < fade ? (int)ingle_muldiv(elapsed, INGLE_FULL, fade, NULL) : INGLE_FULL;
    int dimmed = self->dimmed_then + (self->cleared ? change : -change);
    return dimmed < 0 ? 0 : dimmed > INGLE_FULL ? INGLE_FULL : dimmed;
}

static ingle_status operator_frame(ingle_filter *filter, ingle_time time, ingle_frame *frame,
                                   ingle_report *report) {
    operator_filter *self = (operator_filter *)filter;
    if (self->taken_at > time) self->taken_at = time;
    if (self->turned_at > time) self->turned_at = time;
    ingle_time fade = self->plan->titles->fade_in, elapsed = time - self->taken_at;
    ingle_status status =
        ingle_source_frame(filter->inner, titler_time(self, elapsed, fade), frame, report);
    if (status) return status;
    self->dimmed = dimming(self, time - self->turned_at, fade);
    ingle_palette palette;
    ingle_palette_fade(frame->palette, (ingle_span){0, 256}, (ingle_color){0}, self->dimmed,
                       &palette);
    recolor(&self->base, &palette, frame);
    bool moving = (self->step && elapsed < fade) || self->dimmed != self->cleared * INGLE_FULL;
    frame->time = time;
    frame->until = moving ? time + 1 : INGLE_FOREVER;
    return INGLE_OK;
}

static void set_cleared(operator_filter *self, bool cleared) {
    if (cleared == self->cleared) return;
    self->cleared = cleared;
    self->dimmed_then = self->dimmed;
    self->turned_at = INGLE_FOREVER;
}

static void take(operator_filter *self, int step) {
    int next = self->taken + step;
    set_cleared(self, next == self->plan->title_count);
    if (next < 0 || self->cleared) return;
    self->taken = next;
    self->step = self->dimmed == INGLE_FULL ? 0 : step;
    self->taken_at = INGLE_FOREVER;
}

static bool operator_event(ingle_filter *filter, const ingle_event *event) {
    enum { DELETE = 127 };  // What a terminal sends for Backspace.
    operator_filter *self = (operator_filter *)filter;
    int key = event->type == INGLE_EVENT_KEY_DOWN ? event->key : 0;
    bool back = key == INGLE_KEY_LEFT || key == '\b' || key == DELETE;
    if (key == ' ' || key == INGLE_KEY_RIGHT)
        take(self, 1);
    else if (back && !self->cleared)
        take(self, -1);
    else if (back || key == 'c')
        set_cleared(self, !self->cleared);
    else
        return false;
    return true;
}

static void operator_describe(ingle_filter *filter) {
    filter->source.length = INGLE_FOREVER;
}

ingle_status operator_take_over(const script *plan, ingle_source **source, ingle_report *report) {
    static const ingle_filter_ops ops = {.frame = operator_frame,
                                         .event = operator_event,
                                         .describe = operator_describe,
                                         .destroy = destroy};
    operator_filter *self = malloc(sizeof *self);
    if (!self) return ingle_no_memory(report);
    *self = (operator_filter){.plan = plan, .step = 1};
    *source = ingle_filter_init(&self->base.filter, &ops, *source);
    return INGLE_OK;
}

typedef struct {
    recoloring base;
    ingle_color color;
} background_filter;

static ingle_status background_frame(ingle_filter *filter, ingle_time time, ingle_frame *frame,
                                     ingle_report *report) {
    background_filter *self = (background_filter *)filter;
    ingle_status status = ingle_source_frame(filter->inner, time, frame, report);
    if (status) return status;
    ingle_palette palette;
    for (int i = 0; i < 256; i++)
        palette.colors[i] = ingle_color_over(frame->palette->colors[i], self->color);
    recolor(&self->base, &palette, frame);
    return INGLE_OK;
}

ingle_status background_add(ingle_color color, ingle_source **source, ingle_report *report) {
    static const ingle_filter_ops ops = {.frame = background_frame, .destroy = destroy};
    background_filter *self = malloc(sizeof *self);
    if (!self) return ingle_no_memory(report);
    *self = (background_filter){.color = color};
    *source = ingle_filter_init(&self->base.filter, &ops, *source);
    return INGLE_OK;
}
