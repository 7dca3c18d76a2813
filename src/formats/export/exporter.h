// What every kind of export shares. A new kind is one file, and one row in export.c.

#ifndef INGLE_EXPORT_EXPORTER_H
#define INGLE_EXPORT_EXPORTER_H

#include <ingle/formats.h>

#include "core/numbers.h"
#include "outlet.h"

typedef struct exporter exporter;

/// A kind's own struct begins with an `exporter` and arrives zeroed. Only `put` is required.
/// A failed write need not be reported: the outlets are checked after each call.
typedef struct {
    const char *name, *endings;
    size_t size;
    bool timed, single;  ///< As in `ingle_sink`.
    bool raw;            ///< It has no frame times, and its reader may be waiting for each frame.
    bool scales;         ///< It applies `scale` itself; other kinds get frames at their full size.
    bool spools;         ///< It needs `spool`.
    bool opens_files;    ///< It has no use for `out`.
    ingle_status (*open)(exporter *self, ingle_report *report);
    ingle_status (*put)(exporter *self, const ingle_frame *frame, ingle_report *report);
    ingle_status (*finish)(exporter *self, ingle_report *report);
    void (*close)(exporter *self);  ///< Also called if `open` fails or is never reached.
} export_kind;

/// The most frames that a kind encodes at once.
enum { MAX_BATCH = 32 };

struct exporter {
    ingle_sink sink;
    const export_kind *kind;
    char *name;                ///< The path, or what messages call the stream.
    int width, height, scale;  ///< Of the frames that the kind is given.
    ingle_rate fps;
    int plays, columns;
    bool keeps;            ///< Frames are to be kept as they are stored.
    ingle_picture stored;  ///< Then their colour count, ranges and aspect; it has no pixels.
    ingle_workers workers;
    int batch;      ///< How many frames are worth encoding at once.
    int64_t count;  ///< The frames that the kind has been given.
    outlet out;
    outlet spool;  ///< A scratch file, for frames whose header cannot be written until the end.

    ingle_output output, spool_output;
    int given_width, given_height;
    ingle_surface stretched;
    bool paced, skipped, ended;
};

extern const export_kind ingle_export_apng, ingle_export_flc, ingle_export_gif,
    ingle_export_numbered, ingle_export_pal8, ingle_export_rgba, ingle_export_sheet,
    ingle_export_still, ingle_export_y4m;

static inline bool export_failed(const exporter *self) {
    return self->out.error || self->spool.error;
}

/// Whether the last part of `path` holds a frame number such as %04d.
bool ingle_export_is_numbered(const char *path);

/// A sink of `kind` that is yet to be set up and started, or null.
exporter *ingle_export_new(const export_kind *kind);

/// Begins to write to `stream`, or else to the exporter's name.
ingle_status ingle_export_start(exporter *self, FILE *stream, ingle_report *report);

/// Runs `count` parts of `job`, on the caller's threads if there are any.
void ingle_export_run(const exporter *self, ingle_task *task, void *job, int count);

/// Into how many bands of rows a frame is worth dividing; `ingle_export_band` gives each.
int ingle_export_band_count(const exporter *self);
ingle_rect ingle_export_band(const exporter *self, int index);

/// A picture of `frame`, with the stored picture's ranges and aspect. It owns nothing.
ingle_picture ingle_export_picture(const exporter *self, const ingle_frame *frame);

#endif
