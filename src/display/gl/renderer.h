// The GL renderer: it keeps a frame's indices and palette in textures, and looks colours up there.

#ifndef INGLE_GL_RENDERER_H
#define INGLE_GL_RENDERER_H

#include "batch.h"
#include "display/window/screen.h"

typedef struct {
    gl_device device;
    texture_grid grid;
    ingle_form form;
    /// One for each piece of the grid. Uploaded indices are luminance; true colours are RGBA, and
    /// so are a scene's indices, since ES 2 can draw into nothing less.
    gl_texture *textures;
    /// One texture of one palette; or for a banded frame, one for each row of the grid, with a
    /// palette for each row of pixels.
    gl_texture palettes[INGLE_MAX_SIDE / 256];
    ingle_palette *palette_rows;  ///< What those hold.

    unsigned scene;        ///< The identity of the scene that the textures show, or 0.
    unsigned atlas_scene;  ///< The identity of the scene whose art the atlas holds.
    uint64_t revision;     ///< Of `scene`, when it was drawn.
    gl_texture canvas;     ///< A viewport before it is zoomed, or colours that are to be read.
    gl_texture tables;     ///< For a zoom: the canvas's column and row at each of the screen's.
    batch quads;
} gl_renderer;

ingle_status ingle_gl_renderer_create(const gl_desc *desc, gl_renderer **renderer);

/// Frees `renderer`, which may be null, and leaves its window.
void ingle_gl_renderer_destroy(gl_renderer *renderer);

/// Uploads what has changed in `frame`; or, if `scene` is not null, draws that if it has changed.
/// After a failure the next frame must have null damage.
ingle_status ingle_gl_renderer_load(gl_renderer *renderer, ingle_scene *scene,
                                    const ingle_frame *frame, ingle_report *report);

/// Shows the frame in the window, unless it finds that the device is `lost`.
void ingle_gl_renderer_paint(gl_renderer *renderer, const view *where);

/// Reads the frame back into packed `colors`, and a scene into `indices` too if that is not null.
ingle_status ingle_gl_renderer_read(gl_renderer *renderer, ingle_color *colors, uint8_t *indices,
                                    ingle_report *report);

/// Draws `scene` onto the textures, with the device entered.
ingle_status ingle_gl_compose(gl_renderer *renderer, ingle_scene *scene, ingle_report *report);

/// Makes a window's screen, with a renderer of its own. On success it sets `window` to the one that
/// it draws in.
ingle_status ingle_gl_screen_create(const gl_desc *desc, screen **out, SDL_Window **window);

#endif
