#include "edits.h"

#include <stdlib.h>
#include <string.h>

#include "remap.h"

typedef struct {
    ingle_reel reel;
    ingle_reel *file;
    edits changes;
    bool keyed;  ///< Some pixel or entry has had the key's colour.
} edited_reel;

static void apply_key(edited_reel *self, ingle_color *colors, size_t count) {
    ingle_color key = self->changes.key.color;
    for (ingle_color *color = colors; self->changes.key.given && color < colors + count; color++) {
        if (color->r != key.r || color->g != key.g || color->b != key.b) continue;
        color->a = 0;
        self->keyed = true;
    }
}

static size_t pixel_count(const ingle_picture *picture) {
    return (size_t)picture->surface.width * (size_t)picture->surface.height;
}

static ingle_status index_pixels(edited_reel *self, const ingle_color *pixels,
                                 ingle_picture *picture, ingle_report *report) {
    edits *changes = &self->changes;
    if (!changes->target.count) return reduce_colors(&changes->reduce, pixels, picture, report);
    return remap_pixels(pixels, picture, &changes->target, changes->reduce.dither, report);
}

/// The reader's reducer. The key goes first: reduction would blur it into its neighbours.
static ingle_status reduce_keyed(void *user, const ingle_color *pixels, ingle_picture *picture,
                                 ingle_report *report) {
    edited_reel *self = user;
    if (!self->changes.key.given) return index_pixels(self, pixels, picture, report);
    size_t size = pixel_count(picture) * sizeof *pixels;
    ingle_color *keyed = malloc(size);
    if (!keyed) return ingle_no_memory(report);
    apply_key(self, memcpy(keyed, pixels, size), pixel_count(picture));
    ingle_status status = index_pixels(self, keyed, picture, report);
    free(keyed);
    return status;
}

static ingle_status index_anew(edited_reel *self, ingle_picture *picture, ingle_report *report) {
    ingle_color *pixels = malloc(pixel_count(picture) * sizeof *pixels);
    if (!pixels) return ingle_no_memory(report);
    ingle_expand(&(ingle_expand_desc){
        .source = picture->surface, .palette = &picture->palette, .pixels = pixels});
    ingle_status status = index_pixels(self, pixels, picture, report);
    free(pixels);
    return status;
}

static ingle_status edit(edited_reel *self, ingle_picture *picture, ingle_report *report) {
    const edits *changes = &self->changes;
    apply_key(self, picture->palette.colors, (size_t)picture->color_count);
    int most = changes->reduce.colors ? changes->reduce.colors : 256;
    if (!changes->target.count && picture->color_count <= most) return INGLE_OK;
    if (changes->target.count && !changes->reduce.dither) {
        remap_indices(picture, &changes->target);
        return INGLE_OK;
    }
    drop_unused_colors(picture);
    return changes->target.count || picture->color_count > most ? index_anew(self, picture, report)
                                                                : INGLE_OK;
}

/// What was transparent stays so, whatever its new colour.
static void recolor(ingle_picture *picture, const ingle_palette *colors) {
    for (int i = 0; i < 256; i++) {
        bool clear = !picture->palette.colors[i].a;
        picture->palette.colors[i] = colors->colors[i];
        if (clear) picture->palette.colors[i].a = 0;
    }
    picture->timeline.count = 0;
}

/// Makes the reel's picture an edited copy of the file's current frame.
static ingle_status take_frame(edited_reel *self, ingle_report *report) {
    ingle_picture *picture = &self->reel.picture;
    const ingle_picture *stored = &self->file->picture;
    ingle_surface_stretch(picture->surface, stored->surface);
    picture->palette = stored->palette;
    picture->color_count = stored->color_count;
    self->reel.duration = self->file->duration;
    ingle_status status = edit(self, picture, report);
    if (self->changes.recolor.count) recolor(picture, &self->changes.recolor.palette);
    return status;
}

static ingle_status edited_load(ingle_reel *reel, int index, ingle_report *report) {
    edited_reel *self = (edited_reel *)reel;
    ingle_status status = ingle_reel_seek(self->file, index, report);
    return status ? status : take_frame(self, report);
}

static void edited_destroy(ingle_reel *reel) {
    ingle_reel_destroy(((edited_reel *)reel)->file);
    ingle_picture_free(&reel->picture);
    free(reel);
}

/// Ranges and timelines name indices, so they cannot follow pixels that have been renumbered.
static ingle_status settle_first_frame(edited_reel *self, const char *path, ingle_report *report) {
    ingle_picture *picture = &self->reel.picture;
    ingle_color key = self->changes.key.color;
    for (int i = 0; i < picture->timeline.count; i++)
        apply_key(self, (ingle_color *)picture->timeline.keys[i].palette.colors,
                  (size_t)picture->color_count);
    if (self->changes.key.given && !self->keyed && self->reel.frame_count == 1)
        ingle_warn(report, "%s has no colour %02x%02x%02x, so --key changes nothing", path, key.r,
                   key.g, key.b);
    const palette_value *target = &self->changes.target;
    for (int i = 0; i < target->count; i++)
        if (picture->palette.colors[i].a != target->palette.colors[i].a)
            ingle_warn(report,
                       "the palette is full, so entry %d is made clear for the clear pixels of %s",
                       i, path);
    const ingle_picture *stored = &self->file->picture;
    bool renumbered = picture->color_count < stored->color_count;
    for (int y = 0; y < stored->surface.height && !renumbered; y++)
        renumbered =
            memcmp(ingle_surface_row(picture->surface, y), ingle_surface_row(stored->surface, y),
                   (size_t)stored->surface.width) != 0;
    if (!renumbered || !(picture->ranges.count + picture->timeline.count)) return INGLE_OK;
    ingle_warn(report, "%s: its indices change, so its %s dropped", path,
               picture->timeline.count ? "cycling and timeline are" : "cycling ranges are");
    picture->timeline.count = 0;
    return ingle_picture_set_ranges(picture, (ingle_ranges){0}, report);
}

ingle_status open_edited(const char *path, ingle_reel *opened, const edits *changes,
                         ingle_reel **reel, ingle_report *report) {
    static const ingle_reel_ops ops = {.load = edited_load, .destroy = edited_destroy};
    *reel = NULL;
    edited_reel *self = calloc(1, sizeof *self);
    if (!self) {
        ingle_reel_destroy(opened);
        return ingle_no_memory(report);
    }
    self->changes = *changes;
    self->file = opened;
    ingle_open_desc desc = {.path = path, .reduce = reduce_keyed, .user = self, .report = report};
    ingle_status status = opened ? INGLE_OK : ingle_open(&desc, &self->file);
    if (!status) {
        self->reel = (ingle_reel){.ops = &ops,
                                  .format = self->file->format,
                                  .frame_count = self->file->frame_count,
                                  .length = self->file->length};
        status = ingle_picture_copy(&self->file->picture, &self->reel.picture, report);
    }
    if (!status) status = take_frame(self, report);
    if (!status) status = settle_first_frame(self, path, report);
    if (status)
        edited_destroy(&self->reel);
    else
        *reel = &self->reel;
    return status;
}
