// Choosing a kind of output from kind_table.h, and saying what it cannot hold.

#ifndef INGLE_EXPORT_KINDS_H
#define INGLE_EXPORT_KINDS_H

#include <ingle/formats/export.h>

#include "formats/byte_writer.h"

typedef struct exporter exporter;

/// Writes a picture, which has one palette unless the format holds true colour; a palette's has no
/// pixels. Messages leave out the file's name, and a failed write may be left in `out`.
typedef ingle_status picture_writer(byte_writer *out, const ingle_picture *picture,
                                    ingle_report *report);

/// How a kind is written. It needs `put`, or for a still picture or a palette `write_picture`.
///
/// With `put`, its own struct begins with an `exporter` and arrives zeroed. A failed write need not
/// be reported: the byte writers are checked after each call.
typedef struct {
    picture_writer *write_picture;
    size_t size;
    bool timed;        ///< It is best given a source's own steps, and not a steady rate.
    bool scales;       ///< It applies `scale` itself; other kinds get frames at their full size.
    bool spools;       ///< It needs `spool`.
    bool opens_files;  ///< It has no use for `out`.
    ingle_status (*open)(exporter *self, ingle_report *report);
    ingle_status (*put)(exporter *self, const ingle_frame *frame, ingle_report *report);
    ingle_status (*finish)(exporter *self, ingle_report *report);
    void (*close)(exporter *self);  ///< Also called if `open` fails or is never reached.
} export_ops;

/// A kind and the means of writing it. It is zeroed if there is no such kind.
typedef struct {
    const ingle_kind *kind;
    const export_ops *ops;          ///< Null if `write_picture` is all that it needs.
    picture_writer *write_picture;  ///< For that frame, or for each of numbered files.
} chosen_kind;

chosen_kind ingle_choose_kind(const ingle_export_desc *desc);

typedef enum { ANY_KIND, PICTURE_KINDS, PALETTE_KINDS } kind_group;

/// The format for one picture or one palette that has this `name` or, without one, this ending.
chosen_kind ingle_choose_format(kind_group group, const char *name, const char *path);

/// Explains that nothing in `group` has this `name` or, without one, this ending.
void ingle_explain_unknown_kind(kind_group group, const char *name, const char *path,
                                ingle_report *report);

/// Beside the INGLE_HOLDS_ flags, what no kind holds.
enum {
    BEYOND_GRAFX2 = 1 << 28,  ///< Too many ranges for that editor, or too slow or fast a one.
    ROW_PALETTES = 1 << 29,
    RENUMBERED_CYCLING = 1 << 30,  ///< The ranges or timeline of indices that are not kept.
};

/// Which flags are needed to hold `picture`, but for transparency.
unsigned ingle_needs_of(const ingle_picture *picture);

/// Warns of each of `needs` that `kind` does not hold and that is not yet in `*warned`.
void ingle_warn_of_losses(const ingle_kind *kind, const char *name, unsigned needs,
                          unsigned *warned, ingle_report *report);

#endif
