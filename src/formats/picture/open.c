// Opening a file as a reel: all that is the same for every format.

#include <stdlib.h>

#include "formats/picture/named_report.h"
#include "formats/picture/registry.h"

typedef struct {
    reader in;
    ingle_reducer *reduce;
    void *user;
    bool warned_of_colors;
    char name[];
} file_reel;

/// Gives indices to a frame that was read in true colour.
static ingle_status index_colors(file_reel *self) {
    reader *in = &self->in;
    if (!in->colors || ingle_index_exactly(in->colors, &in->reel.picture)) return INGLE_OK;
    if (!self->reduce)
        return ingle_fail(in->report, INGLE_UNSUPPORTED,
                          "has more than 256 colours; save it as an indexed picture");
    if (in->reel.frame_count > 1 && !self->warned_of_colors) {
        ingle_warn(in->report, "frames that show more than 256 colours are reduced to fit");
        self->warned_of_colors = true;
    }
    ingle_palette_clear(&in->reel.picture.palette);
    return self->reduce(self->user, in->colors, &in->reel.picture, in->report);
}

static ingle_status draw_frame(file_reel *self, int index) {
    ingle_status status = self->in.animation->load(&self->in, index);
    return status ? status : index_colors(self);
}

static ingle_status load_frame(ingle_reel *reel, int index, ingle_report *report) {
    file_reel *self = (file_reel *)reel;
    named_report named;
    self->in.report = ingle_named_report_begin(&named, self->name, report);
    ingle_status status = draw_frame(self, index);
    self->in.report = NULL;
    return ingle_named_report_end(&named, status);
}

/// Lets go of everything but the picture.
static void stop_reading(reader *in) {
    if (in->animation && in->animation->release) in->animation->release(in->state);
    free(in->state);
    free(in->colors);
    ingle_input_close(&in->file);
    *in = (reader){.reel = in->reel};
}

static void destroy(ingle_reel *reel) {
    stop_reading((reader *)reel);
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

static ingle_status read_first_frame(file_reel *self) {
    reader *in = &self->in;
    ingle_status status = read_by_content(in);
    if (status) return status;
    if (in->animation && !in->reel.frame_count) return damaged(in->report, "it has no frames");
    status = in->animation ? draw_frame(self, 0) : index_colors(self);
    if (status || in->reel.frame_count > 1) return status;
    stop_reading(in);
    in->reel.frame_count = 1;
    in->reel.length = in->reel.duration = 0;
    in->reel.picture.color_count = ingle_entries_needed(&in->reel.picture);
    return INGLE_OK;
}

ingle_status ingle_open(const ingle_open_desc *desc, ingle_reel **reel) {
    static const ingle_reel_ops ops = {.load = load_frame, .destroy = destroy};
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

    named_report named;
    reader *in = &self->in;
    in->reel.ops = &ops;
    in->report = ingle_named_report_begin(&named, name, desc->report);
    in->file = (input){.memory = desc->data, .size = (int64_t)desc->size};
    ingle_status status = desc->data ? INGLE_OK : ingle_input_open(&in->file, name, in->report);
    if (!status) status = read_first_frame(self);
    in->report = NULL;
    if (status)
        destroy(&in->reel);
    else
        *reel = &in->reel;
    return ingle_named_report_end(&named, status);
}

ingle_status ingle_load(const ingle_open_desc *desc, ingle_picture *picture) {
    *picture = (ingle_picture){0};
    ingle_reel *reel;
    ingle_status status = ingle_open(desc, &reel);
    if (!reel) return status;
    *picture = reel->picture;
    reel->picture = (ingle_picture){0};
    ingle_reel_destroy(reel);
    return INGLE_OK;
}
