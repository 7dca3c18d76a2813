#include "renderer.h"

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"

ingle_status ingle_gl_renderer_create(const gl_desc *desc, gl_renderer **renderer) {
    gl_renderer *self = *renderer = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    ingle_status status = ingle_gl_open(&self->device, desc);
    if (status) {
        ingle_gl_close(&self->device);
        free(self);
        *renderer = NULL;
        return status;
    }
    // This fails where there is no refresh to wait for, which does no harm.
    SDL_GL_SetSwapInterval(1);
    ingle_gl_leave(&self->device);
    self->grid.side = self->device.side;
    return INGLE_OK;
}

static void drop_textures(gl_renderer *self) {
    for (int i = 0; i < piece_count(self->grid); i++)
        ingle_gl_drop(&self->device, &self->textures[i]);
    free(self->textures);
    self->textures = NULL;
    for (int i = 0; i < COUNT_OF(self->palettes); i++)
        if (self->palettes[i].name) ingle_gl_drop(&self->device, &self->palettes[i]);
    free(self->palette_rows);
    self->palette_rows = NULL;
    self->grid.width = self->grid.height = 0;
}

void ingle_gl_renderer_destroy(gl_renderer *renderer) {
    if (!renderer) return;
    ingle_gl_enter(&renderer->device);
    drop_textures(renderer);
    ingle_atlas_clear(&renderer->quads.art, &renderer->device);
    ingle_gl_leave(&renderer->device);
    ingle_gl_close(&renderer->device);
    free(renderer);
}

static ingle_status make_textures(gl_renderer *self, ingle_surface size, GLenum format,
                                  ingle_report *report) {
    drop_textures(self);
    texture_grid grid = {size.width, size.height, self->grid.side};
    self->textures = calloc((size_t)piece_count(grid), sizeof *self->textures);
    if (!self->textures) return ingle_no_memory(report);
    self->grid = grid;
    for (int i = 0; i < piece_count(grid); i++) {
        ingle_rect rect = piece_rect(grid, i);
        ingle_gl_shape(&self->device, &self->textures[i], format, rect.width, rect.height);
    }
    ingle_status status = ingle_gl_check(&self->device, report);
    if (status) drop_textures(self);
    return status;
}

/// Brings one texture of palettes up to date: that for the `count` rows of pixels from `top`.
static void load_palette_rows(gl_renderer *self, const ingle_frame *frame, int top, int count) {
    gl_texture *texture = &self->palettes[top / self->grid.side];
    ingle_palette *rows = self->palette_rows + top;
    int first = count, end = 0;
    for (int y = 0; y < count; y++) {
        const ingle_palette *palette = ingle_frame_palette(frame, top + y);
        if (texture->name && !memcmp(&rows[y], palette, sizeof *palette)) continue;
        rows[y] = *palette;
        first = min_int(first, y);
        end = y + 1;
    }
    if (!end) return;
    ingle_gl_shape(&self->device, texture, GL_RGBA, 256, count);
    ingle_gl_upload(&self->device, *texture, (ingle_rect){0, first, 256, end - first},
                    rows + first);
}

static ingle_status load_palettes(gl_renderer *self, const ingle_frame *frame,
                                  ingle_report *report) {
    int count = self->form == INGLE_BANDED ? self->grid.height : 1, side = self->grid.side;
    if (!self->palette_rows) self->palette_rows = calloc((size_t)count, sizeof(ingle_palette));
    if (!self->palette_rows) return ingle_no_memory(report);
    for (int top = 0; top < count; top += side)
        load_palette_rows(self, frame, top, min_int(side, count - top));
    return INGLE_OK;
}

static ingle_status load_pixels(gl_renderer *self, const ingle_frame *frame,
                                const ingle_damage *damage, ingle_report *report) {
    ingle_surface surface = frame->surface;
    ingle_rect whole = ingle_surface_rect(surface);
    const ingle_rect *rects = damage ? damage->rects : &whole;
    int count = damage ? damage->rect_count : 1;
    ingle_status status = INGLE_OK;
    for (int i = 0; i < piece_count(self->grid); i++) {
        ingle_rect piece = piece_rect(self->grid, i);
        for (int rect = 0; rect < count && !status; rect++) {
            ingle_rect part = ingle_rect_intersect(piece, rects[rect]);
            if (ingle_rect_empty(part)) continue;
            int x = part.x - piece.x, y = part.y - piece.y;
            status = frame->palette
                         ? ingle_gl_upload_indices(&self->device, self->textures[i], x, y,
                                                   ingle_surface_crop(surface, part), report)
                         : ingle_gl_upload_colors(&self->device, self->textures[i], x, y, frame,
                                                  part, report);
        }
    }
    return status;
}

static ingle_status load(gl_renderer *self, ingle_scene *scene, const ingle_frame *frame,
                         ingle_report *report) {
    ingle_surface surface = frame->surface;
    unsigned identity = scene ? ingle_scene_summarize(scene).identity : 0;
    const ingle_damage *damage = identity == self->scene ? frame->damage : NULL;
    self->scene = identity;
    if (scene && identity != self->atlas_scene) {
        ingle_atlas_clear(&self->quads.art, &self->device);
        self->atlas_scene = identity;
    }
    ingle_form form = ingle_frame_form(frame);
    GLenum format = scene || form == INGLE_TRUE_COLOR ? GL_RGBA : GL_LUMINANCE;
    if (surface.width != self->grid.width || surface.height != self->grid.height ||
        self->textures->format != format || form != self->form) {
        ingle_status status = make_textures(self, surface, format, report);
        if (status) return status;
        self->form = form;
        damage = NULL;
    }
    ingle_status status = frame->palette ? load_palettes(self, frame, report) : INGLE_OK;
    if (status) return status;
    if (!scene) return load_pixels(self, frame, damage, report);
    uint64_t revision = ingle_scene_summarize(scene).revision;
    if (damage && revision == self->revision) return INGLE_OK;
    self->revision = revision;
    return ingle_gl_compose(self, scene, report);
}

ingle_status ingle_gl_renderer_load(gl_renderer *renderer, ingle_scene *scene,
                                    const ingle_frame *frame, ingle_report *report) {
    ingle_gl_enter(&renderer->device);
    ingle_status status = renderer->device.lost ? INGLE_OK : load(renderer, scene, frame, report);
    if (!status) status = ingle_gl_check(&renderer->device, report);
    if (status) renderer->atlas_scene = 0;
    ingle_gl_leave(&renderer->device);
    return status;
}

/// Fills the target area with a piece's colours, upside down and smoothed as the window's view
/// asks. With a null `where` they are drawn plainly, to be read back.
static void look_up(gl_renderer *self, int piece, const view *where) {
    gl_texture pixels = self->textures[piece];
    int row = self->form == INGLE_BANDED ? piece / grid_columns(self->grid) : 0;
    bool mixed = where && (where->smooth || where->sharp);
    int across = mixed ? where->across : 1, down = mixed ? where->down : 1;
    ingle_gl_use(&self->device, mixed ? PROGRAM_SMOOTH : PROGRAM_LOOKUP, pixels,
                 self->palettes[row],
                 (float[]){(float)(pixels.width * across), (float)(pixels.height * down),
                           self->form == INGLE_TRUE_COLOR, where != NULL});
    ingle_gl_cover(&self->device);
}

static void target_window(gl_device *device, const view *where, ingle_rect area) {
    area.y = where->height - area.y - area.height;
    ingle_gl_target(device, NULL, area);
}

static void paint_scanlines(gl_renderer *self, const view *where) {
    gl_device *device = &self->device;
    target_window(device, where, where->picture);
    ingle_gl_use(device, PROGRAM_SCANLINES, (gl_texture){0}, (gl_texture){0},
                 (float[]){(float)self->grid.height, (float)where->picture.height,
                           (float)where->scanlines / 100, 1});
    device->gl.Enable(GL_BLEND);
    ingle_gl_cover(device);
    device->gl.Disable(GL_BLEND);
}

static void paint(gl_renderer *self, const view *where) {
    gl_device *device = &self->device;
    texture_grid grid = self->grid;
    ingle_gl_target(device, NULL, (ingle_rect){0, 0, where->width, where->height});
    ingle_gl_clear(device, 0);
    for (int i = 0; i < piece_count(grid); i++) {
        target_window(device, where,
                      ingle_view_place(where, grid.width, grid.height, piece_rect(grid, i)));
        look_up(self, i, where);
    }
    if (where->scanlines) paint_scanlines(self, where);
}

void ingle_gl_renderer_paint(gl_renderer *renderer, const view *where) {
    gl_device *device = &renderer->device;
    ingle_gl_enter(device);
    if (!device->lost) paint(renderer, where);
    ingle_gl_check(device, NULL);
    if (!device->lost) SDL_GL_SwapWindow(device->window);
    ingle_gl_leave(device);
}

static bool read_colors(gl_renderer *self, int piece, ingle_color *colors) {
    ingle_rect rect = piece_rect(self->grid, piece);
    ingle_gl_reserve(&self->device, &self->canvas, rect.width, rect.height);
    ingle_gl_target(&self->device, &self->canvas, (ingle_rect){0, 0, rect.width, rect.height});
    look_up(self, piece, NULL);
    const ingle_color *from = ingle_gl_read(&self->device, rect.width, rect.height);
    for (int y = 0; from && y < rect.height; y++)
        memcpy(colors + (rect.y + y) * self->grid.width + rect.x, from + y * rect.width,
               (size_t)rect.width * sizeof *from);
    return from;
}

static bool read_indices(gl_renderer *self, int piece, uint8_t *indices) {
    ingle_rect rect = piece_rect(self->grid, piece);
    ingle_gl_target(&self->device, &self->textures[piece], (ingle_rect){0});
    const ingle_color *from = ingle_gl_read(&self->device, rect.width, rect.height);
    for (int y = 0; from && y < rect.height; y++) {
        uint8_t *to = indices + (rect.y + y) * self->grid.width + rect.x;
        for (int x = 0; x < rect.width; x++) to[x] = from[y * rect.width + x].r;
    }
    return from;
}

ingle_status ingle_gl_renderer_read(gl_renderer *renderer, ingle_color *colors, uint8_t *indices,
                                    ingle_report *report) {
    ingle_gl_enter(&renderer->device);
    bool read = true;
    for (int i = 0; i < piece_count(renderer->grid) && read && !renderer->device.lost; i++)
        read = read_colors(renderer, i, colors) && (!indices || read_indices(renderer, i, indices));
    ingle_status status =
        read ? ingle_gl_check(&renderer->device, report) : ingle_no_memory(report);
    ingle_gl_leave(&renderer->device);
    return status;
}
