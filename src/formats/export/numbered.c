// A picture for each frame, named as in "frame%04d.png".

#include <errno.h>
#include <stdlib.h>

#include "exporter.h"
#include "file_set.h"
#include "system/files.h"

typedef struct {
    ingle_kept_frame copy;
    ingle_picture picture;  ///< A view of the copy, or of a frame that does not wait.
    ingle_status status;
    int error;
    uint64_t size;
} waiting_frame;

typedef struct {
    exporter base;
    file_set files;
    waiting_frame *frames;
    int waiting;
} numbered_writer;

static ingle_status numbered_open(exporter *base, ingle_report *report) {
    numbered_writer *self = (numbered_writer *)base;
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
    frame->error = stream ? 0 : errno;
    if (!stream) return;
    byte_writer out = {.to = ingle_stream_writer(stream)};
    frame->status = self->base.write_picture(&out, &frame->picture, report);
    frame->error = out.error;
    frame->size = out.count;
    if (fclose(stream) && !frame->error) frame->error = errno;
}

static void save_quietly(void *job, int index) {
    save(job, index, NULL);
}

/// Progress through one picture's rows is not progress through the set.
static bool pass_on_cancelling(void *user, const char *task, int64_t done, int64_t total) {
    (void)done;
    (void)total;
    return !ingle_progress(((ingle_named_report *)user)->outer, task, 0, 0);
}

static ingle_status save_waiting(numbered_writer *self, ingle_report *report) {
    // Only the first frame, which never waits for a batch, warns of what the format drops.
    ingle_named_report named;
    ingle_report *inner = ingle_named_report_begin(&named, self->base.name, report);
    if (self->files.count > 1) inner->warn = NULL;
    inner->progress = pass_on_cancelling;
    if (self->waiting == 1)
        save(self, 0, inner);
    else
        ingle_workers_run(self->base.workers, save_quietly, self, self->waiting);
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
    bool waits = base->count && self->waiting + 1 < base->batch;
    ingle_status status = waits ? ingle_frame_keep(&next->copy, frame, NULL, report) : INGLE_OK;
    if (status) return status;
    next->picture = ingle_export_picture(base, waits ? &next->copy.frame : frame);
    self->files.count++;
    self->waiting++;
    return waits ? INGLE_OK : save_waiting(self, report);
}

static ingle_status numbered_finish(exporter *base, ingle_report *report) {
    numbered_writer *self = (numbered_writer *)base;
    ingle_status status = save_waiting(self, report);
    if (!status) status = ingle_file_set_commit(&self->files, report);
    if (status) return status;
    char name[PATH_SIZE];
    ingle_file_set_name(&self->files, self->files.count, name);
    if (ingle_file_exists(name))
        ingle_warn(report, "%s and any after it are older files, and no part of this set", name);
    return INGLE_OK;
}

static void numbered_close(exporter *base) {
    numbered_writer *self = (numbered_writer *)base;
    ingle_file_set_close(&self->files);
    for (int i = 0; self->frames && i < base->batch; i++)
        ingle_kept_frame_free(&self->frames[i].copy);
    free(self->frames);
}

const export_ops ingle_numbered_ops = {
    .size = sizeof(numbered_writer),
    .opens_files = true,
    .open = numbered_open,
    .put = numbered_put,
    .finish = numbered_finish,
    .close = numbered_close,
};
