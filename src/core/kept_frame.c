// Keeping frames, and finding how one differs from the last.

#include <ingle/core/picture.h>

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"

/// Pixels are compared in cells of this size.
enum { CELL_WIDTH = 32, CELL_HEIGHT = 16 };

struct ingle_frame_store {
    ingle_picture picture;  ///< Holds the pixels, the palette and the bands.
    ingle_damage damage;
    int rect_room;
};

void ingle_kept_frame_free(ingle_kept_frame *kept) {
    if (kept->store) {
        ingle_picture_free(&kept->store->picture);
        free((void *)kept->store->damage.rects);
        free(kept->store);
    }
    *kept = (ingle_kept_frame){0};
}

static ingle_status keep_pixels(ingle_picture *picture, const ingle_frame *frame,
                                const ingle_rect *stale, ingle_report *report) {
    ingle_rect area = ingle_surface_rect(frame->surface);
    if (picture->surface.width != area.width || picture->surface.height != area.height ||
        !picture->colors == !frame->palette) {
        ingle_picture_free(picture);
        ingle_picture original = {.surface = frame->surface,
                                  .colors = frame->palette ? NULL : (ingle_color *)frame->expanded};
        return ingle_picture_copy(&original, picture, report);
    }
    if (stale) area = ingle_rect_intersect(area, *stale);
    ptrdiff_t width = picture->surface.width;
    if (picture->colors)
        ingle_frame_read(frame, area, picture->colors + area.y * width + area.x, width);
    else
        ingle_surface_stretch(ingle_surface_crop(picture->surface, area),
                              ingle_surface_crop(frame->surface, area));
    return INGLE_OK;
}

static ingle_status keep_damage(struct ingle_frame_store *store, const ingle_damage *damage,
                                ingle_report *report) {
    ingle_rect *rects = (ingle_rect *)store->damage.rects;
    if (damage->rect_count > store->rect_room) {
        rects = realloc(rects, (size_t)damage->rect_count * sizeof *rects);
        if (!rects) return ingle_no_memory(report);
        store->rect_room = damage->rect_count;
    }
    for (int i = 0; i < damage->rect_count; i++) rects[i] = damage->rects[i];
    store->damage = (ingle_damage){rects, damage->rect_count, damage->colors};
    return INGLE_OK;
}

ingle_status ingle_frame_keep(ingle_kept_frame *kept, const ingle_frame *frame,
                              const ingle_rect *stale, ingle_report *report) {
    ingle_status status = ingle_frame_check(frame, report);
    if (!kept->store) kept->store = calloc(1, sizeof *kept->store);
    struct ingle_frame_store *store = kept->store;
    if (!store) return ingle_no_memory(report);
    if (!status) status = keep_pixels(&store->picture, frame, stale, report);
    if (!status) status = ingle_picture_set_bands(&store->picture, frame->bands, report);
    if (!status && frame->damage) status = keep_damage(store, frame->damage, report);
    if (status) {
        ingle_kept_frame_free(kept);
        return status;
    }
    if (frame->palette) store->picture.palette = *frame->palette;
    kept->frame = ingle_picture_frame(&store->picture);
    kept->frame.damage = frame->damage ? &store->damage : NULL;
    kept->frame.time = frame->time;
    kept->frame.until = frame->until;
    return INGLE_OK;
}

/// Whether two frames have the same size, form and bands, so that damage can describe the change.
static bool same_layout(const ingle_frame *a, const ingle_frame *b) {
    if (a->surface.width != b->surface.width || a->surface.height != b->surface.height ||
        !a->palette != !b->palette || a->bands.count != b->bands.count)
        return false;
    for (int i = 0; i < a->bands.count; i++)
        if (a->bands.items[i].top != b->bands.items[i].top) return false;
    return true;
}

static ingle_index_set update_colors(ingle_picture *picture, const ingle_frame *frame) {
    if (!frame->palette) return (ingle_index_set){{0}};
    ingle_index_set changed = ingle_palette_update(&picture->palette, frame->palette);
    for (int i = 0; i < frame->bands.count; i++) {
        ingle_band *band = (ingle_band *)&picture->bands.items[i];
        ingle_index_set_join(&changed,
                             ingle_palette_update(&band->palette, &frame->bands.items[i].palette));
    }
    return changed;
}

static uint8_t *row_bytes(const ingle_frame *frame, int y) {
    if (frame->palette) return ingle_surface_row(frame->surface, y);
    return (uint8_t *)(frame->expanded + (ptrdiff_t)y * frame->surface.width);
}

/// Copies row `y` if it differs, and marks the cells in which it did.
static void update_row(const ingle_frame *kept, const ingle_frame *frame, int y, bool *changed) {
    size_t pixel = frame->palette ? 1 : sizeof(ingle_color), cell = CELL_WIDTH * pixel;
    size_t size = (size_t)frame->surface.width * pixel;
    uint8_t *to = row_bytes(kept, y);
    const uint8_t *from = row_bytes(frame, y);
    if (!memcmp(to, from, size)) return;
    for (size_t at = 0; at < size; at += cell, changed++)
        if (!*changed) *changed = memcmp(to + at, from + at, size - at < cell ? size - at : cell);
    memcpy(to, from, size);
}

/// Adds `rect` to the damage, as part of the last one if it lies just under that.
static bool add_rect(struct ingle_frame_store *store, ingle_rect rect) {
    ingle_rect *rects = (ingle_rect *)store->damage.rects;
    int count = store->damage.rect_count;
    if (count) {
        ingle_rect *last = &rects[count - 1];
        if (last->x == rect.x && last->width == rect.width && last->y + last->height == rect.y) {
            last->height += rect.height;
            return true;
        }
    }
    if (count == store->rect_room) {
        rects = realloc(rects, (size_t)(count * 2 + 16) * sizeof *rects);
        if (!rects) return false;
        store->damage.rects = rects;
        store->rect_room = count * 2 + 16;
    }
    rects[store->damage.rect_count++] = rect;
    return true;
}

/// Brings one row of cells up to date, and adds each run of those that differed to the damage.
static bool update_cells(ingle_kept_frame *kept, const ingle_frame *frame, int top) {
    bool changed[INGLE_MAX_SIDE / CELL_WIDTH + 1] = {false};
    int width = frame->surface.width, height = min_int(CELL_HEIGHT, frame->surface.height - top);
    for (int y = top; y < top + height; y++) update_row(&kept->frame, frame, y, changed);
    for (int cell = 0; cell * CELL_WIDTH < width; cell++) {
        if (!changed[cell]) continue;
        int left = cell * CELL_WIDTH;
        while (changed[cell]) cell++;
        ingle_rect run = {left, top, min_int(cell * CELL_WIDTH, width) - left, height};
        if (!add_rect(kept->store, run)) return false;
    }
    return true;
}

ingle_status ingle_frame_track(ingle_kept_frame *kept, const ingle_frame *frame,
                               ingle_report *report) {
    struct ingle_frame_store *store = kept->store;
    if (!store || ingle_frame_check(frame, NULL) || !same_layout(&kept->frame, frame)) {
        ingle_frame whole = *frame;
        whole.damage = NULL;
        return ingle_frame_keep(kept, &whole, NULL, report);
    }
    store->damage.rect_count = 0;
    store->damage.colors = update_colors(&store->picture, frame);
    for (int top = 0; top < frame->surface.height; top += CELL_HEIGHT) {
        if (update_cells(kept, frame, top)) continue;
        ingle_kept_frame_free(kept);
        return ingle_no_memory(report);
    }
    kept->frame.damage = &store->damage;
    kept->frame.time = frame->time;
    kept->frame.until = frame->until;
    return INGLE_OK;
}
