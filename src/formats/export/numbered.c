// A picture for each frame, named as in "frame%04d.png".

#include <stdlib.h>
#include <unistd.h>

#include "exporter.h"
#include "file_set.h"
#include "formats/picture/named_report.h"
#include "formats/picture/registry.h"

typedef struct {
    ingle_surface copy;
    ingle_picture picture;  ///< A view of the copy.
    ingle_status status;
    int error;
    uint64_t size;
} waiting_frame;

typedef struct {
    exporter base;
    file_set files;
    const file_format *format;
    waiting_frame *frames;
    int waiting;
} numbered_writer;

bool ingle_export_is_numbered(const char *path) {
    return ingle_can_save(path) && ingle_file_set_parse(&(file_set){0}, path);
}

static ingle_status numbered_open(exporter *base, ingle_report *report) {
    numbered_writer *self = (numbered_writer *)base;
    self->format = ingle_format_of_path(base->name);
    self->frames = calloc((size_t)base->batch, sizeof *self->frames);
    if (!self->frames) return ingle_no_memory(report);
    ingle_file_set_parse(&self->files, base->name);
    return ingle_file_set_open(&self->files, report);
}

static int64_t number_of(const numbered_writer *self, int index) {
    return self->files.count - self->waiting + index;
}

static void save(numbered_writer *self, int index, ingle_report *report) {
    waiting_frame *frame = &self->frames[index];
    FILE *stream = ingle_file_set_create(&self->files, number_of(self, index));
    frame->status = stream ? self->format->write(stream, &frame->picture, report) : INGLE_IO;
    frame->error = !stream || ferror(stream) ? errno : 0;
    if (!stream) return;
    frame->size = (uint64_t)ftello(stream);
    if (fclose(stream) && !frame->error) frame->error = errno;
}

static void save_quietly(void *job, int index) {
    save(job, index, NULL);
}

static ingle_status save_waiting(numbered_writer *self, ingle_report *report) {
    // The first frame goes alone, and speaks for all about what the format drops.
    named_report named;
    if (self->files.count == 1 && self->waiting)
        save(self, 0, ingle_named_report_begin(&named, self->base.name, report));
    else
        ingle_export_run(&self->base, save_quietly, self, self->waiting);
    for (int i = 0; i < self->waiting; i++) {
        const waiting_frame *frame = &self->frames[i];
        self->base.sink.work.bytes_written += frame->size;
        if (!frame->status && !frame->error) continue;
        char name[PATH_SIZE];
        ingle_file_set_name(&self->files, number_of(self, i), name);
        errno = frame->error;
        if (errno) return ingle_write_failed(name, report);
        return ingle_fail(report, frame->status, "%s: %s", name, ingle_status_text(frame->status));
    }
    self->waiting = 0;
    return INGLE_OK;
}

static ingle_status numbered_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    numbered_writer *self = (numbered_writer *)base;
    waiting_frame *next = &self->frames[self->waiting];
    ingle_status status = next->copy.pixels
                              ? INGLE_OK
                              : ingle_surface_alloc(base->width, base->height, &next->copy, report);
    if (status) return status;
    ingle_surface_stretch(next->copy, frame->surface);
    next->picture = ingle_export_picture(base, frame);
    next->picture.surface = next->copy;
    self->files.count++;
    return ++self->waiting == base->batch || !base->count ? save_waiting(self, report) : INGLE_OK;
}

static ingle_status numbered_finish(exporter *base, ingle_report *report) {
    numbered_writer *self = (numbered_writer *)base;
    ingle_status status = save_waiting(self, report);
    if (!status) status = ingle_file_set_commit(&self->files, report);
    if (status) return status;
    char name[PATH_SIZE];
    ingle_file_set_name(&self->files, self->files.count, name);
    if (!access(name, F_OK))
        ingle_warn(report, "%s and any after it are older files, and no part of this set", name);
    return INGLE_OK;
}

static void numbered_close(exporter *base) {
    numbered_writer *self = (numbered_writer *)base;
    ingle_file_set_close(&self->files);
    for (int i = 0; self->frames && i < base->batch; i++) ingle_surface_free(&self->frames[i].copy);
    free(self->frames);
}

const export_kind ingle_export_numbered = {
    .name = "numbered",
    .endings = "",
    .size = sizeof(numbered_writer),
    .opens_files = true,
    .open = numbered_open,
    .put = numbered_put,
    .finish = numbered_finish,
    .close = numbered_close,
};
