// Planned images on their way to a GIF. A batch is compressed on several threads, and an image in
// which only the palette changed reuses the codes of an earlier one like it.

#ifndef INGLE_EXPORT_GIF_QUEUE_H
#define INGLE_EXPORT_GIF_QUEUE_H

#include "exporter.h"
#include "gif_image.h"

typedef struct gif_queue gif_queue;

/// Null if there is no memory.
gif_queue *ingle_gif_queue_new(exporter *owner);

/// The image to plan next, or null if there is no memory.
gif_image *ingle_gif_queue_next(gif_queue *queue);

/// Accepts that image, and writes the queue to the owner's file if it is full.
ingle_status ingle_gif_queue_push(gif_queue *queue, ingle_report *report);

ingle_status ingle_gif_queue_flush(gif_queue *queue, ingle_report *report);

/// Frees `queue`, which may be null.
void ingle_gif_queue_free(gif_queue *queue);

#endif
