// The sink that stands in front of every kind, as the kind's own code sees it.

#ifndef INGLE_EXPORT_EXPORTER_H
#define INGLE_EXPORT_EXPORTER_H

#include <ingle/formats.h>

#include "core/numbers.h"
#include "kinds.h"
#include "stretcher.h"

/// The most frames that a kind encodes at once.
enum { MAX_BATCH = 32 };

struct exporter {
    ingle_sink sink;
    const ingle_kind *kind;
    const export_ops *ops;
    picture_writer *write_picture;  ///< For a still picture, a palette or numbered files.
    const ingle_export_desc *desc;  ///< Only during `open`.
    char *name;                     ///< The path, or what messages call the stream.
    int width, height, scale;       ///< Of the frames that the kind is given.
    ingle_rate fps;
    int plays, columns;
    bool keeps;            ///< Frames are to be kept as they are stored.
    ingle_picture stored;  ///< Then their colour count, ranges, timeline and aspect; no pixels.
    bool keeps_indices;    ///< And they have one palette.
    ingle_workers workers;
    int batch;      ///< How many frames are worth encoding at once.
    int64_t count;  ///< The frames that the kind has been given.
    byte_writer out;
    byte_writer spool;  ///< For frames whose header cannot be written until the end.

    FILE *stream;  ///< Behind `out`, unless that is the caller's writer.
    ingle_output output, spool_file;
    ingle_buffer spool_memory;
    int given_width, given_height;
    stretcher stretcher;     ///< Its size is 0 if frames pass as they are.
    unsigned needs, warned;  ///< As for `ingle_warn_of_losses`.
    bool paced;    ///< Stored frames are repeated or dropped to make the steady rate `fps`.
    bool skipped;  ///< Pacing dropped the last frame, so the next one's damage is not enough.
    bool ended;    ///< It has been finished, or has failed.
};

static inline bool export_failed(const exporter *self) {
    return self->out.error || self->spool.error;
}

/// `time` to the nearest millisecond.
static inline int64_t milliseconds(ingle_time time) {
    return add_saturated(time, INGLE_MILLISECOND / 2) / INGLE_MILLISECOND;
}

/// A sink that is yet to be set up and started, or null.
exporter *ingle_export_new(chosen_kind chosen);

/// Opens the output that `desc` names, and then the kind.
ingle_status ingle_export_start(exporter *self, const ingle_export_desc *desc);

/// Ends the writing of the spool, and begins to read it from the start.
void ingle_spool_rewind(exporter *self);

/// Reads the spool's next bytes, which must not be used if its `error` is then set.
void ingle_spool_read(exporter *self, void *bytes, size_t size);

/// Ends the writing of the spool, and writes all of it to `out`.
ingle_status ingle_spool_copy(exporter *self, ingle_report *report);

/// A picture of `frame`, with the stored picture's motion and aspect. It owns nothing.
ingle_picture ingle_export_picture(const exporter *self, const ingle_frame *frame);

#endif
