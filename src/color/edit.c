// A reel that edits the colours of another. A still is edited once, in place. An animation's
// palette is settled first, so that each frame can then be edited alone, and only where it changed.
//
// Both take the same steps in turn: keying, which includes the swap; new indices; and recolouring.

#include <ingle/core/reduce.h>

#include <stdlib.h>

#include "color/bayer.h"
#include "color/histogram.h"

typedef struct {
    ingle_reel reel;
    ingle_reel *inner;     ///< Null for a still, unless this reel points to its tags or layers.
    ingle_edit_desc desc;  ///< Its key, palette and recolor point to the copies below.
    ingle_color key;
    ingle_palette palette, recolor, swap_to;
    color_map swap_from;
    char name[256];
    matcher *nearest;  ///< For the one palette of all frames, if they are given one.
    bool spare_clear;  ///< Its last entry is an added clear one, for the frames that need it.
    bayer_dither *ordered;
    ingle_indexer *indexer;
    ingle_picture keyed;  ///< What the indexer is given.
    ingle_palette last;   ///< Of the inner reel's last frame.
    ingle_color *row;
    bool key_found, swap_found;  ///< Whether any colour has matched.
    bool warned_of_short_palette;
} edited_reel;

static size_t pixel_count(const ingle_picture *picture) {
    return (size_t)picture->surface.width * (size_t)picture->surface.height;
}

static bool has_one_palette(const ingle_picture *picture) {
    return !picture->colors && !picture->bands.count;
}

static ingle_color swapped(edited_reel *self, ingle_color color) {
    int exact = color_find(&self->swap_from, color), place = exact;
    if (exact < 0 && color.a < 255)
        place = color_find(&self->swap_from, (ingle_color){color.r, color.g, color.b, 255});
    if (place < 0 || !color.a) return color;
    self->swap_found = true;
    ingle_color to = self->swap_to.colors[place];
    if (exact < 0) to.a = (uint8_t)times_255ths(to.a, color.a);
    return to;
}

/// Applies the key and the swap. Call it once for each colour, since a swap may trade two.
static void key_colors(edited_reel *self, ingle_color *colors, int count) {
    for (ingle_color *color = colors; self->desc.key && color < colors + count; color++) {
        if (color->r != self->key.r || color->g != self->key.g || color->b != self->key.b) continue;
        color->a = 0;
        self->key_found = true;
    }
    for (int i = 0; self->desc.swap_from && i < count; i++) colors[i] = swapped(self, colors[i]);
}

static ingle_status key_picture(edited_reel *self, ingle_picture *picture, ingle_rect area,
                                ingle_report *report) {
    ingle_status status = INGLE_OK;
    for (int y = area.y; picture->colors && !status && y < area.y + area.height; y++) {
        key_colors(self, picture->colors + (ptrdiff_t)y * picture->surface.width + area.x,
                   area.width);
        status = row_progress(report, "keying", y, picture->surface.height);
    }
    if (picture->colors) return status;
    key_colors(self, picture->palette.colors, picture->color_count);
    for (int i = 0; i < picture->bands.count; i++)
        key_colors(self, (ingle_color *)picture->bands.items[i].palette.colors,
                   picture->color_count);
    return INGLE_OK;
}

/// Keys the colours that all frames share: those of the timeline, and those stored in ranges.
static void key_motion(edited_reel *self) {
    const ingle_picture *picture = &self->reel.picture;
    for (int i = 0; i < picture->timeline.count; i++)
        key_colors(self, (ingle_color *)picture->timeline.keys[i].palette.colors,
                   picture->color_count);
    for (int i = 0; i < picture->ranges.count; i++) {
        ingle_cell *cells = (ingle_cell *)picture->ranges.items[i].cells;
        for (int cell = 0; cells && cell < picture->ranges.items[i].cell_count; cell++)
            if (cells[cell].index < 0) cells[cell].color = swapped(self, cells[cell].color);
    }
}

static void warn_of_idle_bayer(const ingle_edit_desc *desc, const char *name) {
    if (desc->bayer && !desc->palette)
        ingle_warn(desc->report, "%s loses no colours, so there is nothing to dither", name);
}

static void recolor(edited_reel *self, ingle_picture *picture, ingle_report *report) {
    if (!self->desc.recolor) return;
    for (int i = 0; i < 256; i++) {
        bool clear = !picture->palette.colors[i].a;
        picture->palette.colors[i] = self->recolor.colors[i];
        if (clear) picture->palette.colors[i].a = 0;
    }
    picture->timeline.count = 0;
    ingle_picture_set_bands(picture, (ingle_bands){0}, NULL);
    if (self->warned_of_short_palette || self->desc.recolor_count == 256) return;
    ingle_index_set used = ingle_surface_indices(picture->surface);
    for (int i = 255; i >= self->desc.recolor_count && !self->warned_of_short_palette; i--) {
        self->warned_of_short_palette =
            ingle_index_set_has(&used, (uint8_t)i) && picture->palette.colors[i].a;
        if (self->warned_of_short_palette)
            ingle_warn(report, "the palette has only %d colours, but %s uses entries up to %d",
                       self->desc.recolor_count, self->name, i);
    }
}

/// Ranges and timelines name indices, so they cannot follow pixels that have been renumbered.
static void drop_cycling(edited_reel *self) {
    ingle_picture *picture = &self->reel.picture;
    if (!picture->ranges.count && !picture->timeline.count) return;
    ingle_warn(self->desc.report, "%s: its indices change, so its %s dropped", self->name,
               picture->timeline.count ? "cycling and timeline are" : "cycling ranges are");
    picture->timeline.count = 0;
    ingle_picture_set_ranges(picture, (ingle_ranges){0}, NULL);
}

static void warn_of_cleared_entry(const edited_reel *self, const ingle_palette *used) {
    for (int i = 0; self->desc.palette && i < self->desc.palette_count; i++)
        if (used->colors[i].a != self->palette.colors[i].a)
            ingle_warn(self->desc.report,
                       "the palette is full, so entry %d is made clear for the clear pixels of %s",
                       i, self->name);
}

/// Each entry moves to the nearest of `to`, and stays where it is if its colour is the same there.
static void match_entries(const ingle_palette *from, const ingle_palette *to, int count,
                          uint8_t table[256]) {
    for (int i = 0; i < 256; i++) {
        bool same = i < count && ingle_color_equal(from->colors[i], to->colors[i]);
        table[i] = same ? (uint8_t)i : ingle_palette_nearest(to, count, from->colors[i]);
    }
}

/// Copies `from` to `to` through `table`, and says whether any index changed.
static bool renumber(ingle_surface to, ingle_surface from, const uint8_t table[256]) {
    int moved = 0;
    for (int y = 0; y < to.height; y++) {
        const uint8_t *old = ingle_surface_row(from, y);
        uint8_t *row = ingle_surface_row(to, y);
        for (int x = 0; x < to.width; x++) {
            moved |= old[x] ^ table[old[x]];
            row[x] = table[old[x]];
        }
    }
    return moved;
}

// Stills

static bool remap_entries(edited_reel *self, ingle_picture *picture) {
    ingle_palette old = picture->palette;
    ingle_index_set used = ingle_surface_indices(picture->surface);
    picture->palette = self->palette;
    picture->color_count = self->desc.palette_count;
    for (int i = 0; i < 256; i++)
        if (!old.colors[i].a && ingle_index_set_has(&used, (uint8_t)i))
            ingle_palette_ensure_clear(&picture->palette, &picture->color_count);
    uint8_t table[256];
    match_entries(&old, &picture->palette, picture->color_count, table);
    return renumber(picture->surface, picture->surface, table);
}

static void drop_unused_entries(ingle_picture *picture) {
    ingle_index_set used = ingle_surface_indices(picture->surface);
    ingle_palette old = picture->palette;
    uint8_t table[256] = {0};
    ingle_palette_clear(&picture->palette);
    picture->color_count = 0;
    for (int i = 0; i < 256; i++) {
        if (!ingle_index_set_has(&used, (uint8_t)i)) continue;
        table[i] = (uint8_t)picture->color_count;
        picture->palette.colors[picture->color_count++] = old.colors[i];
    }
    renumber(picture->surface, picture->surface, table);
}

static int used_count(const ingle_picture *picture) {
    ingle_index_set used = ingle_surface_indices(picture->surface);
    int count = 0;
    for (int i = 0; i < 256; i++) count += ingle_index_set_has(&used, (uint8_t)i);
    return count;
}

/// Indexes the picture anew from its colours. `renumbered` says whether any index changed.
static ingle_status reduce_still(edited_reel *self, ingle_picture *picture, bool *renumbered) {
    const ingle_edit_desc *desc = &self->desc;
    ingle_rect whole = ingle_surface_rect(picture->surface);
    ingle_color *pixels = picture->colors;
    if (!pixels) {
        pixels = malloc(pixel_count(picture) * sizeof *pixels);
        if (!pixels) return ingle_no_memory(desc->report);
        ingle_frame frame = ingle_picture_frame(picture);
        ingle_frame_read(&frame, whole, pixels, 0);
    }
    ingle_surface old = picture->surface;
    picture->colors = NULL;
    ingle_status status =
        ingle_surface_alloc(whole.width, whole.height, &picture->surface, desc->report);
    if (!status)
        status = ingle_reduce(&(ingle_reduce_desc){pixels, picture, desc->colors, desc->dither,
                                                   desc->palette, desc->palette_count, desc->report,
                                                   desc->bayer});
    bool lossy = false;
    for (int y = 0; !status && y < whole.height; y++) {
        const uint8_t *row = ingle_surface_row(picture->surface, y);
        const ingle_color *wanted = pixels + (ptrdiff_t)y * whole.width;
        *renumbered |=
            !old.pixels || memcmp(row, ingle_surface_row(old, y), (size_t)whole.width) != 0;
        for (int x = 0; !lossy && x < whole.width; x++)
            lossy = wanted[x].a && !ingle_color_equal(wanted[x], picture->palette.colors[row[x]]);
    }
    if (lossy && !desc->palette)
        warn_of_reduction(desc->report, picture->color_count, desc->dither);
    if (!status && !lossy) warn_of_idle_bayer(desc, self->name);
    free(pixels);
    ingle_surface_free(&old);
    ingle_picture_set_bands(picture, (ingle_bands){0}, NULL);
    return status;
}

static ingle_status edit_still(edited_reel *self) {
    const ingle_edit_desc *desc = &self->desc;
    ingle_picture *picture = &self->reel.picture;
    ingle_status status =
        key_picture(self, picture, ingle_surface_rect(picture->surface), desc->report);
    if (status) return status;
    if (desc->key && !self->key_found)
        ingle_warn(desc->report, "%s has no colour %02x%02x%02x, so the key changes nothing",
                   self->name, self->key.r, self->key.g, self->key.b);
    int old_count = picture->color_count;
    bool renumbered = false, too_many = desc->colors && old_count > desc->colors;
    if (!has_one_palette(picture)) {
        if (desc->palette || desc->colors ||
            (desc->recolor ? !!picture->colors : desc->one_palette))
            status = reduce_still(self, picture, &renumbered);
    } else if (desc->palette && !desc->dither) {
        renumbered = remap_entries(self, picture);
    } else if (desc->palette || (too_many && used_count(picture) > desc->colors)) {
        status = reduce_still(self, picture, &renumbered);
    } else {
        if (too_many) drop_unused_entries(picture);
        warn_of_idle_bayer(desc, self->name);
    }
    if (status) return status;
    warn_of_cleared_entry(self, &picture->palette);
    if (renumbered || picture->color_count < old_count) drop_cycling(self);
    recolor(self, picture, desc->report);
    return INGLE_OK;
}

// Animations

static ingle_palette keyed_palette(edited_reel *self) {
    ingle_palette palette = self->inner->picture.palette;
    key_colors(self, palette.colors, self->inner->picture.color_count);
    return palette;
}

/// Row `y` of `area` in the inner reel's frame, with the key applied.
static const ingle_color *keyed_row(edited_reel *self, ingle_rect area, int y) {
    ingle_frame frame = ingle_picture_frame(&self->inner->picture);
    ingle_frame_read(&frame, (ingle_rect){area.x, y, area.width, 1}, self->row, 0);
    key_colors(self, self->row, area.width);
    return self->row;
}

/// Seeks the inner reel, and bounds the pixels whose colours changed.
static ingle_status seek_inner(edited_reel *self, int index, ingle_rect *area,
                               ingle_report *report) {
    const ingle_picture *picture = &self->inner->picture;
    ingle_status status = ingle_reel_seek(self->inner, index, report);
    if (status) return status;
    ingle_index_set entries = ingle_palette_update(&self->last, &picture->palette);
    bool recolored = picture->bands.count || (!picture->colors && !ingle_index_set_empty(&entries));
    *area = recolored ? ingle_surface_rect(picture->surface) : self->inner->changed;
    return INGLE_OK;
}

/// Counts the first frame's colours, and those of what changes in each later one.
/// `steady` says whether every frame has the first one's palette, and that alone.
static ingle_status survey(edited_reel *self, histogram *counts, bool *steady) {
    const ingle_picture *picture = &self->inner->picture;
    ingle_report *report = self->desc.report;
    ingle_palette first = self->last;
    ingle_status status = INGLE_OK;
    ingle_histogram_clear(counts);
    *steady = true;
    for (int index = 0; !status && index < self->reel.frame_count; index++) {
        ingle_rect area = ingle_surface_rect(picture->surface);
        if (index) status = seek_inner(self, index, &area, report);
        *steady &= has_one_palette(picture) && !memcmp(&first, &self->last, sizeof first) &&
                   picture->color_count <= or_default(self->desc.colors, 256);
        for (int y = area.y; !status && y < area.y + area.height; y++) {
            ingle_histogram_add(counts, keyed_row(self, area, y), area.width);
            if (y % 64 == 63)
                status = ingle_progress(report, "counting colours", index, self->reel.frame_count);
        }
        if (!status)
            status = ingle_progress(report, "counting colours", index + 1, self->reel.frame_count);
    }
    return status;
}

static ingle_status use_palette(edited_reel *self, const ingle_palette *palette, int count) {
    self->nearest = malloc(sizeof *self->nearest);
    if (!self->nearest) return ingle_no_memory(self->desc.report);
    ingle_matcher_init(self->nearest, palette, count, !self->desc.palette);
    if (!self->desc.dither) return INGLE_OK;
    self->ordered = ingle_bayer_new(self->nearest, or_default(self->desc.bayer, 4));
    return self->ordered ? INGLE_OK : ingle_no_memory(self->desc.report);
}

static ingle_status settle_given_palette(edited_reel *self, histogram *counts) {
    ingle_palette palette = self->palette;
    int count = self->desc.palette_count;
    bool lacks_clear = !has_alpha(&palette, count, 0), steady;
    // A palette with room just gains a clear entry. A full one must give up a colour for it, so the
    // frames are first searched for a clear pixel.
    self->spare_clear = lacks_clear && count < 256;
    if (lacks_clear && !self->spare_clear) {
        ingle_status status = survey(self, counts, &steady);
        if (status) return status;
        lacks_clear = counts->has_clear;
    }
    if (lacks_clear) ingle_palette_ensure_clear(&palette, &count);
    warn_of_cleared_entry(self, &palette);
    return use_palette(self, &palette, count);
}

static ingle_status settle_chosen_palette(edited_reel *self, histogram *counts) {
    ingle_edit_desc *desc = &self->desc;
    bool steady;
    ingle_status status = survey(self, counts, &steady);
    if (status || steady) return status;
    ingle_palette palette;
    ingle_palette_clear(&palette);
    int count = 0, most = or_default(desc->colors, 256);
    status = ingle_histogram_choose(counts, most, &palette, &count, desc->report);
    if (status) return status;
    if (counts->dropped_bits || counts->count + counts->has_clear > most)
        warn_of_reduction(desc->report, count, desc->dither);
    else
        desc->dither = false;
    return use_palette(self, &palette, count);
}

static ingle_status settle_palette(edited_reel *self) {
    histogram *counts = malloc(sizeof *counts);
    if (!counts) return ingle_no_memory(self->desc.report);
    ingle_status status =
        (self->desc.palette ? settle_given_palette : settle_chosen_palette)(self, counts);
    free(counts);
    if (!status && !self->ordered) warn_of_idle_bayer(&self->desc, self->name);
    return status;
}

/// Makes `picture` true colour or indexed. If that takes new pixels, `area` becomes all of them.
static ingle_status take_form(ingle_picture *picture, bool true_color, ingle_rect *area,
                              ingle_report *report) {
    if (true_color ? !!picture->colors : !!picture->surface.pixels) return INGLE_OK;
    *area = ingle_surface_rect(picture->surface);
    ingle_surface surface = {.width = area->width, .height = area->height};
    ingle_color *colors = true_color ? malloc(pixel_count(picture) * sizeof *colors) : NULL;
    if (true_color && !colors) return ingle_no_memory(report);
    ingle_status status =
        true_color ? INGLE_OK : ingle_surface_alloc(area->width, area->height, &surface, report);
    if (status) return status;
    free(picture->colors);
    ingle_surface_free(&picture->surface);
    picture->colors = colors;
    picture->surface = surface;
    return INGLE_OK;
}

static ingle_status copy_keyed(edited_reel *self, ingle_picture *to, ingle_rect *area,
                               ingle_report *report) {
    const ingle_picture *from = &self->inner->picture;
    ingle_status status = take_form(to, from->colors, area, report);
    if (!status) status = ingle_picture_set_bands(to, from->bands, report);
    if (status) return status;
    ingle_frame frame = ingle_picture_frame(from);
    ptrdiff_t width = from->surface.width;
    if (from->colors)
        ingle_frame_read(&frame, *area, to->colors + area->y * width + area->x, width);
    else
        ingle_surface_stretch(ingle_surface_crop(to->surface, *area),
                              ingle_surface_crop(from->surface, *area));
    to->palette = from->palette;
    to->color_count = from->color_count;
    return key_picture(self, to, *area, report);
}

static ingle_status match_frame(edited_reel *self, ingle_rect *area, ingle_report *report) {
    const ingle_picture *from = &self->inner->picture;
    ingle_picture *to = &self->reel.picture;
    matcher *nearest = self->nearest;
    ingle_status status = take_form(to, false, area, report);
    if (status) return status;
    if (self->desc.palette && has_one_palette(from) && !self->desc.dither) {
        ingle_palette palette = keyed_palette(self);
        uint8_t table[256];
        match_entries(&palette, &nearest->palette, nearest->count, table);
        renumber(ingle_surface_crop(to->surface, *area), ingle_surface_crop(from->surface, *area),
                 table);
    } else {
        for (int y = area->y; !status && y < area->y + area->height; y++) {
            const ingle_color *colors = keyed_row(self, *area, y);
            uint8_t *row = ingle_surface_row(to->surface, y) + area->x;
            if (self->ordered)
                ingle_bayer_row(self->ordered, colors, row, area->width, area->x, y);
            else
                ingle_match_row(nearest, colors, row, area->width, NULL, NULL);
            status = row_progress(report, "remapping", y, to->surface.height);
        }
    }
    to->palette = nearest->palette;
    to->color_count = nearest->count;
    ingle_picture_set_bands(to, (ingle_bands){0}, NULL);
    if (!self->spare_clear) return status;
    ingle_index_set used = ingle_surface_indices(to->surface);
    if (!ingle_index_set_has(&used, (uint8_t)(nearest->count - 1)))
        to->palette.colors[--to->color_count].a = 255;
    return status;
}

static ingle_status index_frame(edited_reel *self, ingle_rect *area, ingle_report *report) {
    ingle_picture *to = &self->reel.picture;
    ingle_status status = copy_keyed(self, &self->keyed, area, report);
    ingle_frame frame = ingle_picture_frame(&self->keyed);
    frame.damage = &(ingle_damage){.rects = area, .rect_count = 1};
    if (!status) status = ingle_indexer_apply(self->indexer, &frame, report);
    if (status) return status;
    *area = ingle_frame_redrawn(&frame);
    status = take_form(to, false, area, report);
    if (status) return status;
    ingle_surface_stretch(ingle_surface_crop(to->surface, *area),
                          ingle_surface_crop(frame.surface, *area));
    to->palette = *frame.palette;
    to->color_count = has_one_palette(&self->keyed) ? self->keyed.color_count : 256;
    return ingle_picture_set_bands(to, (ingle_bands){0}, report);
}

static ingle_status edited_seek(ingle_reel *reel, int index, ingle_report *report) {
    edited_reel *self = (edited_reel *)reel;
    ingle_rect area;
    ingle_status status = seek_inner(self, index, &area, report);
    if (status) return status;
    // An index past the last frame means that none has been made yet.
    if (reel->index == reel->frame_count) area = ingle_surface_rect(reel->picture.surface);
    bool needs_indices = self->desc.recolor && self->inner->picture.colors;
    if (self->nearest)
        status = match_frame(self, &area, report);
    else if (self->indexer && (self->desc.one_palette || needs_indices ||
                               self->keyed.surface.pixels || self->keyed.colors))
        status = index_frame(self, &area, report);
    else
        status = copy_keyed(self, &reel->picture, &area, report);
    if (status) return status;
    recolor(self, &reel->picture, report);
    reel->changed = area;
    reel->duration = self->inner->duration;
    return INGLE_OK;
}

static bool keeps_indices(const edited_reel *self) {
    const ingle_picture *from = &self->inner->picture, *to = &self->reel.picture;
    if (from->colors || to->color_count < from->color_count) return false;
    for (int y = 0; y < to->surface.height; y++)
        if (memcmp(ingle_surface_row(to->surface, y), ingle_surface_row(from->surface, y),
                   (size_t)to->surface.width) != 0)
            return false;
    return true;
}

/// Reads on until a colour of the swap turns up, which is nearly always in the first frame.
static ingle_status seek_swapped_color(edited_reel *self) {
    ingle_report *report = self->desc.report;
    ingle_rect whole = ingle_surface_rect(self->inner->picture.surface);
    ingle_status status = INGLE_OK;
    for (int index = 0; !status && !self->swap_found && index < self->reel.frame_count; index++) {
        status = ingle_reel_seek(self->inner, index, report);
        for (int y = 0; !status && y < whole.height; y++) {
            keyed_row(self, whole, y);
            if (y % 64 == 0)
                status = ingle_progress(report, "seeking colours", index, self->reel.frame_count);
        }
    }
    return status ? status : ingle_reel_seek(self->inner, 0, report);
}

static ingle_status begin_animation(edited_reel *self) {
    const ingle_edit_desc *desc = &self->desc;
    const ingle_picture *first = &self->inner->picture;
    self->last = first->palette;
    self->keyed.surface =
        (ingle_surface){.width = first->surface.width, .height = first->surface.height};
    self->row = malloc((size_t)first->surface.width * sizeof *self->row);
    if (!self->row) return ingle_no_memory(desc->report);
    ingle_status status = desc->swap_from ? seek_swapped_color(self) : INGLE_OK;
    if (status) return status;
    if (desc->palette || desc->colors || (desc->recolor && first->colors))
        status = settle_palette(self);
    else if (desc->one_palette || desc->recolor)
        status = ingle_indexer_create(
            &(ingle_indexer_desc){.dither = desc->dither, .report = desc->report}, &self->indexer);
    self->reel.index = self->reel.frame_count;
    if (!status) status = ingle_reel_seek(&self->reel, 0, desc->report);
    if (!status && (self->nearest || desc->one_palette) && !keeps_indices(self)) drop_cycling(self);
    return status;
}

static void edited_destroy(ingle_reel *reel) {
    edited_reel *self = (edited_reel *)reel;
    ingle_reel_destroy(self->inner);
    ingle_indexer_destroy(self->indexer);
    ingle_picture_free(&self->keyed);
    ingle_picture_free(&reel->picture);
    free(self->ordered);
    free(self->nearest);
    free(self->row);
    free(self);
}

static bool changes_nothing(const ingle_edit_desc *desc) {
    if (desc->key || desc->palette || desc->recolor || desc->swap_from || desc->bayer) return false;
    const ingle_picture *picture = &desc->reel->picture;
    if (desc->reel->frame_count == 1 && has_one_palette(picture))
        return picture->color_count <= or_default(desc->colors, 256);
    return !desc->colors && !desc->one_palette;
}

static void keep_desc(edited_reel *self, const ingle_edit_desc *desc) {
    self->desc = *desc;
    self->desc.palette_count = or_default(desc->palette_count, 256);
    self->desc.recolor_count = or_default(desc->recolor_count, 256);
    if (desc->key) self->desc.key = memcpy(&self->key, desc->key, sizeof self->key);
    if (desc->palette)
        self->desc.palette = memcpy(&self->palette, desc->palette, sizeof self->palette);
    if (desc->recolor)
        self->desc.recolor = memcpy(&self->recolor, desc->recolor, sizeof self->recolor);
    if (desc->bayer) self->desc.dither = true;
    if (desc->bayer && !desc->palette) self->desc.colors = or_default(desc->colors, 256);
    if (desc->swap_from) self->swap_to = *desc->swap_to;
    for (int i = 0; desc->swap_from && i < or_default(desc->swap_count, 256); i++)
        color_add(&self->swap_from, desc->swap_from->colors[i], i);
    strncpy(self->name, desc->name ? desc->name : "the picture", sizeof self->name - 1);
}

ingle_status ingle_reel_edit(const ingle_edit_desc *desc, ingle_reel **reel) {
    static const ingle_reel_ops ops = {.seek = edited_seek, .destroy = edited_destroy};
    ingle_reel *inner = desc->reel;
    *reel = NULL;
    if (!inner) return ingle_fail(desc->report, INGLE_INVALID, "an edit needs a reel");
    ingle_status status = check_counts(desc->colors, desc->palette_count, desc->report);
    if (!status) status = check_counts(0, desc->recolor_count, desc->report);
    if (!status) status = check_counts(0, desc->swap_count, desc->report);
    if (!status) status = check_bayer(desc->bayer, desc->report);
    if (!status && !desc->swap_from != !desc->swap_to)
        status = ingle_fail(desc->report, INGLE_INVALID, "a swap needs old colours and new");
    if (!status && changes_nothing(desc)) {
        *reel = inner;
        return INGLE_OK;
    }
    if (!status) status = ingle_reel_seek(inner, 0, desc->report);
    edited_reel *self = status ? NULL : calloc(1, sizeof *self);
    if (!self) {
        ingle_reel_destroy(inner);
        return status ? status : ingle_no_memory(desc->report);
    }
    keep_desc(self, desc);
    self->inner = inner;
    self->reel = *inner;
    self->reel.ops = &ops;
    status = ingle_picture_copy(&inner->picture, &self->reel.picture, desc->report);
    if (inner->frame_count == 1 && !inner->tags.count && !inner->layers.count) {
        // A large still must not be held twice while it is edited.
        ingle_reel_destroy(inner);
        self->inner = NULL;
        self->reel.starts = NULL;
    }
    if (!status) key_motion(self);
    if (!status) status = self->reel.frame_count == 1 ? edit_still(self) : begin_animation(self);
    if (!status && desc->swap_from && !self->swap_found)
        ingle_warn(desc->report, "%s has none of the old colours, so the swap changes nothing",
                   self->name);
    if (status)
        edited_destroy(&self->reel);
    else
        *reel = &self->reel;
    return status;
}
