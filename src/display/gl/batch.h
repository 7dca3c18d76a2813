// Drawing a scene's quads, with one call for as many as share their atlas pages.

#ifndef INGLE_GL_BATCH_H
#define INGLE_GL_BATCH_H

#include "atlas.h"

enum { BATCH_QUADS = 4096 };

/// In pixels and texels.
typedef struct {
    GLshort x, y, u, v;        ///< ATTRIBUTE_PLACE
    GLshort remap_u, remap_v;  ///< ATTRIBUTE_STYLE, with the next two. -1 for no table.
    GLshort key, offset;       ///< The key is -1 if there is none.
} quad_corner;

/// All zeros is ready for use.
typedef struct {
    atlas art;
    GLuint corner_buffer, order_buffer;
    ingle_rect area;  ///< The part of the canvas that is being drawn.
    int page, remap_page;
    int count;
    quad_corner corners[BATCH_QUADS][4];
} batch;

/// Draws `area` of the view's canvas, without its background, onto a target area of that size.
ingle_status ingle_batch_draw(batch *quads, gl_device *device, const ingle_scene *scene,
                              const ingle_view *shown, ingle_rect area, ingle_report *report);

#endif
