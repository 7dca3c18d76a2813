#include "painter.h"

#include <math.h>
#include <string.h>

#include "core/list.h"
#include "text/text.h"

/// The default size is a share of the frame's shorter side; the others are shares of that size.
static const double default_size = 1 / 14.0, outline_share = 1 / 22.0, padding_share = 1 / 6.0;

/// A title that overflows the safe area is tried this much smaller, down to the smallest size.
static const double shrink = 0.85, smallest_size = 4;

/// The coverage from which a paged title's pixel is fill. It is under half, because a light stroke
/// inside a dark outline looks thinner than it is.
static const uint8_t solid_fill = 88;

/// A cue as it was last typeset. Its box is kept after its ink is freed, since later cues are
/// stacked on it.
typedef struct {
    double size;  ///< 0 until it has been set.
    text_layers ink;
    void *copy;  ///< Holds the ink of a cue that shares a title. Other ink is the typesetter's.
} set_cue;

struct painter {
    const script *plan;
    title_look look;
    typesetter *setter;
    set_cue *cues;
    cast showing;                    ///< Only these have copies.
    LIST(ingle_title_layer) layers;  ///< Of the title, in their places.
    ingle_title_layer pair[2];       ///< A paged cue's outline and fill.
    ingle_surface bitmap;            ///< A paged title.
    ingle_report *report;            ///< Of the call in progress.
};

/// The safe area leaves a twentieth of the frame on every side.
static ingle_rect safe_area(const title_look *look) {
    int x = (look->width + 19) / 20, y = (look->height + 19) / 20;
    return (ingle_rect){x, y, look->width - 2 * x, look->height - 2 * y};
}

/// Whether ink keeps to the safe area, on the sides where no margin takes its place.
static bool is_safe(const title_look *look, int position, ingle_rect ink) {
    ingle_rect safe = safe_area(look);
    bool margin = look->margin >= 0;
    return ingle_rect_empty(ink) ||
           ((ink.x >= safe.x || (margin && position % 3 == 1)) &&
            (ink.y >= safe.y || (margin && position >= 7)) &&
            (ink.x + ink.width <= safe.x + safe.width || (margin && position % 3 == 0)) &&
            (ink.y + ink.height <= safe.y + safe.height || (margin && position <= 3)));
}

static double full_size(const title_look *look) {
    double side = fmin(look->width, look->height);
    return look->font_size ? fmin(look->font_size, side) : fmax(12, side * default_size);
}

static double usual_outline(double size) {
    return fmax(1, size * outline_share);
}

static double outline_at(const title_look *look, double size) {
    return look->outline_width < 0 ? usual_outline(size)
                                   : look->outline_width * size / full_size(look);
}

/// How much wider the outline is than the spacing of lines allows for.
static double extra_outline(const title_look *look, double size) {
    return fmax(0, outline_at(look, size) - usual_outline(size));
}

static text_request request_for(const title_look *look, const ingle_cue *cue, double size) {
    double outline = outline_at(look, size);
    double padding = look->box.a ? size * padding_share : 0;
    // Outlines, italics and tall accents reach beyond the box that libass lays out.
    int reach = (int)ceil(size / 4 + extra_outline(look, size) + padding / 2);
    ingle_rect safe = safe_area(look);
    text_request request = {.text = cue->text,
                            .styles = cue->styles,
                            .colors = look->paged ? NULL : cue->colors,
                            .width = look->width,
                            .height = look->height,
                            .margin_left = safe.x + reach,
                            .margin_right = safe.x + reach,
                            .margin_y = safe.y + reach,
                            .position = cue->position,
                            .size = size,
                            .outline = outline,
                            .padding = padding,
                            .fill_color = look->fill,
                            .outline_color = look->outline,
                            .box_color = look->box};
    if (look->margin < 0) return request;
    request.margin_y = look->margin + (int)ceil(outline + padding);
    if (cue->position % 3 == 1) request.margin_left = request.margin_y;
    if (cue->position % 3 == 0) request.margin_right = request.margin_y;
    return request;
}

static void forget_ink(set_cue *cue) {
    free(cue->copy);
    *cue = (set_cue){.size = cue->size, .ink.box = cue->ink.box};
}

static ingle_status typeset(painter *self, int number, double size) {
    set_cue *cue = &self->cues[number];
    forget_ink(cue);
    text_request request = request_for(&self->look, &self->plan->cues[number], size);
    ingle_status status = ingle_progress(self->report, "laying out titles", 0, 0);
    if (!status && self->look.paged) {
        text_image image;
        status = typesetter_draw(self->setter, &request, &image);
        self->pair[0] = (ingle_title_layer){image.outline, image.box.x, image.box.y, {0}};
        self->pair[1] = (ingle_title_layer){image.fill, image.box.x, image.box.y, {0}};
        cue->ink = (text_layers){image.box, self->pair, ingle_rect_empty(image.box) ? 0 : 2};
    } else if (!status) {
        status = typesetter_layers(self->setter, &request, &cue->ink);
    }
    cue->size = status ? 0 : size;
    return status;
}

static size_t area_of(ingle_surface surface) {
    return (size_t)surface.width * (size_t)surface.height;
}

static ingle_status copy_ink(set_cue *cue, ingle_report *report) {
    text_layers *ink = &cue->ink;
    size_t head = (size_t)ink->count * sizeof *ink->items, size = head;
    for (int i = 0; i < ink->count; i++) size += area_of(ink->items[i].coverage);
    ingle_title_layer *items = cue->copy = malloc(size + 1);
    if (!items) return ingle_no_memory(report);
    uint8_t *pixels = (uint8_t *)items + head;
    for (int i = 0; i < ink->count; i++) {
        ingle_surface from = ink->items[i].coverage;
        items[i] = ink->items[i];
        items[i].coverage = (ingle_surface){pixels, from.width, from.height, 0};
        for (int y = 0; y < from.height; y++, pixels += from.width)
            memcpy(pixels, ingle_surface_row(from, y), (size_t)from.width);
    }
    ink->items = items;
    return INGLE_OK;
}

/// Sets a cue that is showing, unless its ink has been kept. Most cues are alone all their time,
/// and need no copy.
static ingle_status get_ink(painter *self, int number, double size) {
    const script *plan = self->plan;
    set_cue *cue = &self->cues[number];
    if (cue->copy && cue->size == size) return INGLE_OK;
    ingle_status status = typeset(self, number, size);
    bool joined =
        number + 1 < plan->cue_count && plan->cues[number + 1].start < plan->cues[number].end;
    return !status && (joined || self->showing.count > 1) ? copy_ink(cue, self->report) : status;
}

/// The height that a cue takes from a stack: whole lines, so that baselines stay evenly spaced, or
/// else its box.
static int height_of(const painter *self, int number) {
    const set_cue *cue = &self->cues[number];
    int height = cue->ink.box.height, extra = (int)ceil(2 * extra_outline(&self->look, cue->size));
    if (self->look.box.a || !height) return height;
    return (int)(ceil((height - extra) / cue->size) * cue->size) + extra;
}

/// How far a cue stood from its position's edge when it appeared. It stays there while it can, so
/// that it does not jump when the cues before it go.
static ingle_status find_home(painter *self, int cue, double size, int *home) {
    const script *plan = self->plan;
    *home = 0;
    if (!plan->lanes[cue]) return INGLE_OK;
    cast then = script_cast(plan, plan->cues[cue].start);
    for (const int *other = then.cues; *other != cue; other++) {
        if (plan->cues[*other].position != plan->cues[cue].position) continue;
        ingle_status status = self->cues[*other].size == size ? 0 : typeset(self, *other, size);
        if (status) return status;
        *home += height_of(self, *other);
    }
    return INGLE_OK;
}

static bool collides(ingle_rect box, const ingle_rect *others, int count) {
    for (int i = 0; i < count; i++)
        if (!ingle_rect_empty(ingle_rect_intersect(box, others[i]))) return true;
    return false;
}

/// Places the cues clear of one another, and sets `*fits`. If a cue leaves the safe area it stops
/// with `*fits` still false, unless the caller has set that to force the placing.
static ingle_status place(painter *self, double size, bool *fits) {
    int stacked[10] = {0};  // By position.
    ingle_rect placed[MOST_CUES_AT_ONCE];
    self->layers.count = 0;
    for (int i = 0; i < self->showing.count; i++) {
        int cue = self->showing.cues[i], position = self->plan->cues[cue].position, offset;
        ingle_status status = find_home(self, cue, size, &offset);
        if (!status) status = get_ink(self, cue, size);
        if (status) return status;
        const text_layers *ink = &self->cues[cue].ink;
        if (offset < stacked[position]) offset = stacked[position];
        int inward = position <= 3 ? -1 : 1;
        placed[i] = ink->box;
        placed[i].y += inward * offset;
        for (; collides(placed[i], placed, i); offset += (int)size)
            placed[i].y += inward * (int)size;
        stacked[position] = offset + height_of(self, cue);
        if (!*fits && !is_safe(&self->look, position, placed[i])) return INGLE_OK;
        for (int n = 0; n < ink->count; n++) {
            ingle_title_layer layer = ink->items[n];
            layer.y += inward * offset;
            if (!LIST_ADD(self->layers, layer)) return ingle_no_memory(self->report);
        }
    }
    *fits = true;
    return INGLE_OK;
}

static void change_cast(painter *self, cast next) {
    for (int i = 0; i < self->showing.count; i++) {
        bool stays = false;
        for (int n = 0; n < next.count; n++) stays |= next.cues[n] == self->showing.cues[i];
        if (!stays) forget_ink(&self->cues[self->showing.cues[i]]);
    }
    self->showing = next;
}

static ingle_status give_layers(void *user, int title, ingle_title_layers *layers,
                                ingle_report *report) {
    painter *self = user;
    self->report = report;
    change_cast(self, script_cast(self->plan, self->plan->moments[title]));
    double size = full_size(&self->look);
    for (bool fits = false; !fits; size *= shrink) {
        fits = size * shrink < smallest_size;
        ingle_status status = place(self, size, &fits);
        if (status) return status;
    }
    *layers = (ingle_title_layers){self->layers.items, self->layers.count};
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

static ingle_rect seen_part(const painter *self, const ingle_title_layer *layer) {
    ingle_rect box = {layer->x, layer->y, layer->coverage.width, layer->coverage.height};
    return ingle_rect_intersect(box, (ingle_rect){0, 0, self->look.width, self->look.height});
}

/// Reduces each cue's outline and fill to the paged titler's four colours.
static ingle_status give_bitmap(void *user, int title, ingle_title_bitmap *bitmap,
                                ingle_report *report) {
    painter *self = user;
    ingle_title_layers layers;
    ingle_status status = give_layers(self, title, &layers, report);
    if (status) return status;
    ingle_rect all = {0};
    for (int i = 0; i < layers.count; i += 2)
        all = ingle_rect_union(all, seen_part(self, &layers.items[i]));
    ingle_surface_free(&self->bitmap);
    if (!ingle_rect_empty(all))
        status = ingle_surface_alloc(all.width, all.height, &self->bitmap, report);
    for (int i = 0; !status && i < layers.count; i += 2) {
        const ingle_title_layer *outline = &layers.items[i], *fill = outline + 1;
        ingle_rect seen = seen_part(self, fill);
        for (int y = seen.y; y < seen.y + seen.height; y++)
            reduce_row(ingle_surface_row(self->bitmap, y - all.y) + seen.x - all.x,
                       ingle_surface_row(fill->coverage, y - fill->y) + seen.x - fill->x,
                       ingle_surface_row(outline->coverage, y - fill->y) + seen.x - fill->x,
                       seen.width);
    }
    *bitmap = (ingle_title_bitmap){self->bitmap, all.x, all.y};
    return status;
}

static ingle_status make_titler(painter *self, ingle_source **titler, ingle_report *report) {
    const title_look *look = &self->look;
    if (look->paged)
        return ingle_titler_create(&(ingle_titler_desc){.width = look->width,
                                                        .height = look->height,
                                                        .titles = self->plan->titles,
                                                        .title_count = self->plan->title_count,
                                                        .bitmap = give_bitmap,
                                                        .user = self,
                                                        .fill = &look->fill,
                                                        .outline = &look->outline,
                                                        .report = report},
                                   titler);
    return ingle_smooth_titler_create(
        &(ingle_smooth_titler_desc){.width = look->width,
                                    .height = look->height,
                                    .titles = self->plan->titles,
                                    .title_count = self->plan->title_count,
                                    .layers = give_layers,
                                    .user = self,
                                    .report = report},
        titler);
}

ingle_status painter_open(const script *plan, const title_look *look, painter **opened,
                          ingle_source **titler, ingle_report *report) {
    *opened = NULL;
    *titler = NULL;
    painter *self = malloc(sizeof *self);
    if (!self) return ingle_no_memory(report);
    *self = (painter){
        .plan = plan, .look = *look, .cues = calloc((size_t)plan->cue_count, sizeof(set_cue))};
    ingle_status status =
        self->cues ? typesetter_open(look->font, &self->setter, report) : ingle_no_memory(report);
    if (!status) status = make_titler(self, titler, report);
    if (status)
        painter_close(self);
    else
        *opened = self;
    return status;
}

void painter_close(painter *self) {
    if (!self) return;
    change_cast(self, (cast){0});
    typesetter_close(self->setter);
    ingle_surface_free(&self->bitmap);
    free(self->layers.items);
    free(self->cues);
    free(self);
}
