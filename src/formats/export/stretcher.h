// Enlarging frames of any form, nearest pixel, as `ingle_surface_stretch` does indices.

#ifndef INGLE_EXPORT_STRETCHER_H
#define INGLE_EXPORT_STRETCHER_H

#include <ingle/ingle.h>

/// Begins as a size and zeros.
typedef struct {
    int width, height;
    ingle_surface indices;
    ingle_color *colors;
    ingle_band *bands;
    int band_room;
} stretcher;

/// Replaces `frame`, whose damage is against the last one given, with one that lasts until the
/// next.
ingle_status ingle_stretch_frame(stretcher *self, ingle_frame *frame, ingle_report *report);

void ingle_stretcher_free(stretcher *self);

#endif
