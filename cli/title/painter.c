#include "painter.h"

#include <math.h>
#include <string.h>

/// Of the frame's shorter side, and of a line's height.
static const double default_size = 1 / 14.0, outline_share = 1 / 22.0;

/// A title that overflows the safe area is tried this much smaller, down to the smallest size.
static const double shrink = 0.85, smallest_size = 4;

/// Under half coverage, because a light stroke inside a dark outline looks thinner than it is.
static const uint8_t solid_fill = 88;

/// The safe area leaves a twentieth of the frame on every side.
static ingle_rect safe_area(ingle_surface frame) {
    int x = (frame.width + 19) / 20, y = (frame.height + 19) / 20;
    return (ingle_rect){x, y, frame.width - 2 * x, frame.height - 2 * y};
}

static bool contains(ingle_rect outer, ingle_rect inner) {
    ingle_rect shared = ingle_rect_intersect(outer, inner);
    return shared.width == inner.width && shared.height == inner.height;
}

static ingle_status set_cue(painter *self, int number, double size, text_image *image) {
    const ingle_cue *cue = &self->plan->cues[number];
    ingle_rect safe = safe_area(self->canvas);
    // Outlines, italics and tall accents reach beyond the box that libass lays out.
    text_request request = {.text = cue->text,
                            .styles = cue->styles,
                            .width = self->canvas.width,
                            .height = self->canvas.height,
                            .margin_x = safe.x + (int)ceil(size / 4),
                            .margin_y = safe.y + (int)ceil(size / 4),
                            .position = cue->position,
                            .size = size,
                            .outline = fmax(1, size * outline_share)};
    ingle_status status = ingle_progress(self->report, "laying out titles", 0, 0);
    return status ? status : typesetter_draw(self->setter, &request, image);
}

/// The height that a cue takes from a stack: whole lines, so that baselines stay evenly spaced.
static int height_of(const text_image *image, double size) {
    return (int)(ceil(image->box.height / size) * size);
}

/// How far a cue stood from its position's edge when it appeared. It stays there while it can, so
/// that it does not jump when the cues before it go.
static ingle_status find_home(painter *self, int cue, double size, int *home) {
    const script *plan = self->plan;
    *home = 0;
    if (!plan->lanes[cue]) return INGLE_OK;
    cast then = script_cast(plan, plan->cues[cue].start);
    for (int i = 0; then.cues[i] != cue; i++) {
        if (plan->cues[then.cues[i]].position != plan->cues[cue].position) continue;
        text_image image;
        ingle_status status = set_cue(self, then.cues[i], size, &image);
        if (status) return status;
        *home += height_of(&image, size);
    }
    return INGLE_OK;
}

static void reduce_row(uint8_t *restrict to, const uint8_t *restrict fill,
                       const uint8_t *restrict outline, int count) {
    for (int x = 0; x < count; x++) {
        uint8_t value = (uint8_t)((outline[x] >= 64) + (outline[x] >= 192));
        if (fill[x] >= solid_fill) value = INGLE_TITLE_FILL;
        to[x] = value > to[x] ? value : to[x];
    }
}

static void stamp(painter *self, const text_image *image) {
    ingle_rect box = image->box;
    ingle_rect seen = ingle_rect_intersect(box, ingle_surface_rect(self->canvas));
    for (int y = seen.y; y < seen.y + seen.height; y++)
        reduce_row(ingle_surface_row(self->canvas, y) + seen.x,
                   ingle_surface_row(image->fill, y - box.y) + seen.x - box.x,
                   ingle_surface_row(image->outline, y - box.y) + seen.x - box.x, seen.width);
    self->inked = ingle_rect_union(self->inked, seen);
}

static void erase(painter *self) {
    ingle_surface used = ingle_surface_crop(self->canvas, self->inked);
    for (int y = 0; y < used.height; y++) memset(ingle_surface_row(used, y), 0, (size_t)used.width);
    self->inked = (ingle_rect){0};
}

static bool collides(ingle_rect box, const ingle_rect *others, int count) {
    for (int i = 0; i < count; i++)
        if (!ingle_rect_empty(ingle_rect_intersect(box, others[i]))) return true;
    return false;
}

/// Paints the cues clear of one another, and says whether they lie in the safe area.
static ingle_status paint(painter *self, const cast *showing, double size, bool *fits) {
    int stacked[10] = {0};  // By position.
    ingle_rect placed[MOST_CUES_AT_ONCE];
    erase(self);
    *fits = true;
    for (int i = 0; i < showing->count; i++) {
        int cue = showing->cues[i], position = self->plan->cues[cue].position, offset;
        text_image image;
        ingle_status status = find_home(self, cue, size, &offset);
        if (!status) status = set_cue(self, cue, size, &image);
        if (status) return status;
        if (offset < stacked[position]) offset = stacked[position];
        int inward = position <= 3 ? -1 : 1;
        image.box.y += inward * offset;
        for (; collides(image.box, placed, i); offset += (int)size)
            image.box.y += inward * (int)size;
        stacked[position] = offset + height_of(&image, size);
        placed[i] = image.box;
        *fits = *fits && contains(safe_area(self->canvas), image.box);
        stamp(self, &image);
    }
    return INGLE_OK;
}

ingle_status painter_bitmap(void *user, int title, ingle_title_bitmap *bitmap,
                            ingle_report *report) {
    painter *self = user;
    self->report = report;
    cast showing = script_cast(self->plan, self->plan->moments[title]);
    double side = fmin(self->canvas.width, self->canvas.height);
    double size = self->font_size ? fmin(self->font_size, side) : fmax(12, side * default_size);
    for (bool fits = false; !fits; size *= shrink) {
        ingle_status status = paint(self, &showing, size, &fits);
        if (status) return status;
        if (size * shrink < smallest_size) break;
    }
    *bitmap = (ingle_title_bitmap){ingle_surface_crop(self->canvas, self->inked), self->inked.x,
                                   self->inked.y};
    return INGLE_OK;
}
