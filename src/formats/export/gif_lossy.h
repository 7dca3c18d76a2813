// Writing a planned image of a GIF less exactly, and in fewer bytes.

#ifndef INGLE_EXPORT_GIF_LOSSY_H
#define INGLE_EXPORT_GIF_LOSSY_H

#include "formats/byte_writer.h"
#include "gif_image.h"

typedef struct gif_lossy gif_lossy;

/// For frames of this size, and a `loss` from 1 to 100. Null if there is no memory.
gif_lossy *ingle_gif_lossy_new(int width, int height, int loss);

/// What an image was planned from.
typedef struct {
    const gif_canvas *canvas;
    const frame_view *frame;
    const frame_view *next;  ///< Null for the last frame.
    const gif_table *global;
} gif_context;

/// Writes an image from `ingle_gif_plan_change` or `ingle_gif_plan_colors` that is not `still`,
/// and spoils it. Every image of the file must come this way.
ingle_status ingle_gif_lossy_write(gif_lossy *self, gif_image *image, const gif_context *context,
                                   byte_writer *out, ingle_report *report);

/// Frees `self`, which may be null.
void ingle_gif_lossy_free(gif_lossy *self);

#endif
