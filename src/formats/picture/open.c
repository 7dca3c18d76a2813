// Opening a file as a reel: all that is the same for every format.

#include <stdlib.h>

#include "formats/picture/registry.h"

typedef struct {
    reader in;
    ingle_reducer *reduce;
    void *user;
    bool warned_of_colors;
    char name[];
} file_reel;

/// Gives the picture indices and one palette for `colors`.
static ingle_status index_colors(file_reel *self, const ingle_color *colors) {
    reader *in = &self->in;
    in->reel.changed = ingle_surface_rect(in->reel.picture.surface);
    if (ingle_index_exactly(colors, &in->reel.picture)) return INGLE_OK;
    if (!self->reduce)
        return ingle_fail(in->report, INGLE_UNSUPPORTED,
                          "has more than 256 colours; save it as an indexed picture");
    if (in->reel.frame_count > 1 && !self->warned_of_colors) {
        ingle_warn(in->report, "frames that show more than 256 colours are reduced to fit");
        self->warned_of_colors = true;
    }
    ingle_palette_clear(&in->reel.picture.palette);
    in->reel.picture.color_count = 256;
    return self->reduce(self->user, colors, &in->reel.picture, in->report);
}

static ingle_status merge_bands(file_reel *self) {
    ingle_picture *picture = &self->in.reel.picture;
    ingle_report *report = self->in.report;
    ingle_rect whole = ingle_surface_rect(picture->surface);
    ingle_color *colors;
    ingle_status status = ingle_colors_alloc(whole.width, whole.height, &colors, report);
    if (status) return status;
    ingle_frame frame = ingle_picture_frame(picture);
    ingle_frame_read(&frame, whole, colors, 0);
    if (picture->ranges.count)
        ingle_warn(report, "its cycling is lost in giving all its rows one palette");
    status = ingle_picture_set_ranges(picture, (ingle_ranges){0}, report);
    if (!status) status = ingle_picture_set_bands(picture, (ingle_bands){0}, report);
    if (!status) status = index_colors(self, colors);
    free(colors);
    return status;
}

/// Puts the frame that the format drew in a form that the caller takes. True colours are only lent
/// to the picture, since the format draws the next frame over them.
static ingle_status present(file_reel *self) {
    reader *in = &self->in;
    ingle_picture *picture = &in->reel.picture;
    if (!in->colors)
        return picture->bands.count && !(in->accepts & INGLE_BANDED) ? merge_bands(self) : INGLE_OK;
    if (!(in->accepts & INGLE_TRUE_COLOR)) return index_colors(self, in->colors);
    if (in->reel.frame_count > 1 || !ingle_index_exactly(in->colors, picture))
        picture->colors = in->colors;
    return INGLE_OK;
}

/// Draws the frames from `first` to `last`, and presents only the last.
static ingle_status draw_frames(file_reel *self, int first, int last) {
    reader *in = &self->in;
    ingle_reel *reel = &in->reel;
    ingle_rect changed = {0}, whole = ingle_surface_rect(reel->picture.surface);
    reel->picture.colors = NULL;
    for (int index = first; index <= last; index++) {
        bool had_colors = in->colors;
        reel->changed = whole;
        ingle_status status = in->animation->load(in, index);
        if (!status && index < last) status = ingle_progress(in->report, "seeking", index, last);
        if (status) return status;
        changed = had_colors == !!in->colors ? ingle_rect_union(changed, reel->changed) : whole;
    }
    reel->changed = changed;
    reel->duration = ingle_reel_duration(reel, last);
    return present(self);
}

static ingle_status seek(ingle_reel *reel, int index, ingle_report *report) {
    file_reel *self = (file_reel *)reel;
    int first = self->in.keys[index].index;
    if (reel->index >= first && reel->index < index) first = reel->index + 1;
    ingle_named_report named;
    self->in.report = ingle_named_report_begin(&named, self->name, report);
    ingle_status status = draw_frames(self, first, index);
    self->in.report = NULL;
    return ingle_named_report_end(&named, status);
}

/// Closes the file, and frees all but the tags, the layers and the picture. A picture in true
/// colour becomes the owner of its colours.
static void stop_reading(reader *in) {
    if (in->animation && in->animation->release) in->animation->release(in->state);
    free(in->state);
    ingle_surface *surface = &in->reel.picture.surface;
    if (in->reel.picture.colors) {
        ingle_surface size = {.width = surface->width, .height = surface->height};
        ingle_surface_free(surface);
        *surface = size;
    } else {
        free(in->colors);
    }
    free(in->keys);
    free((void *)in->reel.starts);
    in->reel.starts = NULL;
    ingle_input_close(&in->file);
    *in = (reader){.reel = in->reel, .parts = in->parts};
}

static void destroy(ingle_reel *reel) {
    stop_reading((reader *)reel);
    const named_parts *parts = &((reader *)reel)->parts;
    for (int i = 0; i < parts->tags.count; i++) free((void *)parts->tags.items[i].name);
    for (int i = 0; i < parts->layers.count; i++) free((void *)parts->layers.items[i].name);
    free(parts->tags.items);
    free(parts->layers.items);
    ingle_picture_free(&reel->picture);
    free(reel);
}

static ingle_status read_by_content(reader *in) {
    cursor head;
    ingle_status status = view_at(in, 0, INGLE_RECOGNIZE_BYTES, &head);
    if (status) return status;
    if (!head.left) return ingle_fail(in->report, INGLE_TRUNCATED, "the file is empty");
    const file_format *format = ingle_format_of_content(head);
    if (!format)
        return ingle_fail(in->report, INGLE_UNSUPPORTED,
                          "not a picture that Ingle reads; save it as PNG, GIF, BMP, PCX, ILBM, "
                          "FLC, Aseprite or Canvas Cycle");
    in->reel.format = format->name;
    status = ingle_input_drain(&in->file, in->report);
    return status ? status : format->read(in);
}

static ingle_status read_first_frame(file_reel *self, ingle_status (*read)(reader *in)) {
    reader *in = &self->in;
    ingle_status status = read(in);
    if (status) return status;
    if (in->layers)
        return ingle_fail(in->report, INGLE_INVALID,
                          "it has no layers to choose from; only an Aseprite file has");
    if (in->animation && !in->reel.frame_count) return damaged(in->report, "it has no frames");
    status = in->animation ? draw_frames(self, 0, 0) : present(self);
    if (status || in->reel.frame_count > 1) return status;
    stop_reading(in);
    in->reel.frame_count = 1;
    in->reel.length = in->reel.duration = 0;
    if (!in->reel.picture.colors)
        in->reel.picture.color_count = ingle_entries_needed(&in->reel.picture);
    return INGLE_OK;
}

ingle_status ingle_reader_open(const ingle_open_desc *desc, ingle_status (*read)(reader *in),
                               ingle_reel **reel) {
    static const ingle_reel_ops ops = {.destroy = destroy, .seek = seek};
    *reel = NULL;
    if (!desc->path && !desc->data)
        return ingle_fail(desc->report, INGLE_INVALID, "there is neither a path nor data to read");
    const char *name = desc->path ? desc->path : "picture in memory";
    size_t name_size = strlen(name) + 1;
    file_reel *self = calloc(1, sizeof *self + name_size);
    if (!self) return ingle_no_memory(desc->report);
    memcpy(self->name, name, name_size);
    self->reduce = desc->reduce;
    self->user = desc->user;

    ingle_named_report named;
    reader *in = &self->in;
    in->reel.ops = &ops;
    in->accepts = desc->accepts;
    in->layers = desc->layers && desc->layers[0] ? desc->layers : NULL;
    in->report = ingle_named_report_begin(&named, name, desc->report);
    in->file = (input){.memory = desc->data, .size = (int64_t)desc->size};
    ingle_status status = desc->data ? INGLE_OK : ingle_input_open(&in->file, name, in->report);
    if (!status) status = read_first_frame(self, read);
    in->report = NULL;
    if (status)
        destroy(&in->reel);
    else
        *reel = &in->reel;
    return ingle_named_report_end(&named, status);
}

ingle_status ingle_open(const ingle_open_desc *desc, ingle_reel **reel) {
    return ingle_reader_open(desc, read_by_content, reel);
}

ingle_status ingle_load(const ingle_open_desc *desc, ingle_picture *picture) {
    *picture = (ingle_picture){0};
    ingle_reel *reel;
    ingle_status status = ingle_open(desc, &reel);
    if (!reel) return status;
    stop_reading((reader *)reel);
    *picture = reel->picture;
    reel->picture = (ingle_picture){0};
    ingle_reel_destroy(reel);
    return INGLE_OK;
}
