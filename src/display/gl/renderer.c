#include "renderer.h"

#include <stdlib.h>
#include <string.h>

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

static void drop_plates(gl_renderer *self) {
    for (int i = 0; i < plate_count(self->grid); i++)
        ingle_gl_drop(&self->device, &self->plates[i]);
    free(self->plates);
    self->plates = NULL;
    self->grid.width = self->grid.height = 0;
}

void ingle_gl_renderer_destroy(gl_renderer *renderer) {
    if (!renderer) return;
    ingle_gl_enter(&renderer->device);
    drop_plates(renderer);
    ingle_atlas_clear(&renderer->quads.art, &renderer->device);
    ingle_gl_leave(&renderer->device);
    ingle_gl_close(&renderer->device);
    free(renderer);
}

static ingle_status make_plates(gl_renderer *self, ingle_surface size, GLenum format,
                                ingle_report *report) {
    drop_plates(self);
    plate_grid grid = {size.width, size.height, self->grid.side};
    self->plates = calloc((size_t)plate_count(grid), sizeof *self->plates);
    if (!self->plates) return ingle_no_memory(report);
    self->grid = grid;
    for (int i = 0; i < plate_count(grid); i++) {
        ingle_rect rect = plate_rect(grid, i);
        ingle_gl_shape(&self->device, &self->plates[i], format, rect.width, rect.height);
    }
    ingle_status status = ingle_gl_check(&self->device, report);
    if (status) drop_plates(self);
    return status;
}

static void load_palette(gl_renderer *self, const ingle_palette *palette) {
    if (self->palette.name && !memcmp(&self->colors, palette, sizeof *palette)) return;
    self->colors = *palette;
    ingle_gl_shape(&self->device, &self->palette, GL_RGBA, 256, 1);
    ingle_gl_upload(&self->device, self->palette, (ingle_rect){0, 0, 256, 1}, palette);
}

static ingle_status load_indices(gl_renderer *self, ingle_surface surface,
                                 const ingle_damage *damage, ingle_report *report) {
    ingle_rect whole = ingle_surface_rect(surface);
    const ingle_rect *rects = damage ? damage->rects : &whole;
    int count = damage ? damage->rect_count : 1;
    ingle_status status = INGLE_OK;
    for (int i = 0; i < plate_count(self->grid); i++) {
        ingle_rect plate = plate_rect(self->grid, i);
        for (int rect = 0; rect < count && !status; rect++) {
            ingle_rect part = ingle_rect_intersect(plate, rects[rect]);
            if (ingle_rect_empty(part)) continue;
            status = ingle_gl_upload_indices(&self->device, self->plates[i], part.x - plate.x,
                                             part.y - plate.y, ingle_surface_crop(surface, part),
                                             report);
        }
    }
    return status;
}

static ingle_status load(gl_renderer *self, ingle_scene *scene, const ingle_frame *frame,
                         ingle_report *report) {
    ingle_surface surface = frame->surface;
    const ingle_damage *damage = scene == self->scene ? frame->damage : NULL;
    if (!damage) ingle_atlas_clear(&self->quads.art, &self->device);
    self->scene = scene;
    GLenum format = scene ? GL_RGBA : GL_LUMINANCE;
    if (surface.width != self->grid.width || surface.height != self->grid.height ||
        self->plates->format != format) {
        ingle_status status = make_plates(self, surface, format, report);
        if (status) return status;
        damage = NULL;
    }
    load_palette(self, frame->palette);
    if (!scene) return load_indices(self, surface, damage, report);
    uint64_t revision = ingle_scene_summarize(scene).revision;
    if (damage && revision == self->revision) return INGLE_OK;
    self->revision = revision;
    return ingle_gl_compose(self, scene, report);
}

ingle_status ingle_gl_renderer_load(gl_renderer *renderer, ingle_scene *scene,
                                    const ingle_frame *frame, ingle_report *report) {
    ingle_gl_enter(&renderer->device);
    ingle_status status = load(renderer, scene, frame, report);
    if (!status) status = ingle_gl_check(&renderer->device, report);
    ingle_gl_leave(&renderer->device);
    return status;
}

/// Fills the target area with a plate's colours.
static void look_up(gl_renderer *self, gl_texture plate, gl_program program, bool upside_down) {
    ingle_gl_use(&self->device, program, plate, self->palette,
                 (float[]){(float)plate.width, (float)plate.height, 0, upside_down});
    ingle_gl_cover(&self->device);
}

void ingle_gl_renderer_paint(gl_renderer *renderer, const view *where) {
    gl_device *device = &renderer->device;
    plate_grid grid = renderer->grid;
    ingle_gl_enter(device);
    ingle_gl_target(device, NULL, (ingle_rect){0, 0, where->width, where->height});
    ingle_gl_clear(device, 0);
    for (int i = 0; i < plate_count(grid); i++) {
        ingle_rect to = ingle_view_place(where, grid.width, grid.height, plate_rect(grid, i));
        to.y = where->height - to.y - to.height;
        ingle_gl_target(device, NULL, to);
        look_up(renderer, renderer->plates[i], where->smooth ? PROGRAM_SMOOTH : PROGRAM_LOOKUP,
                true);
    }
    SDL_GL_SwapWindow(device->window);
    ingle_gl_leave(device);
}

static bool read_colors(gl_renderer *self, int plate, ingle_color *colors) {
    ingle_rect rect = plate_rect(self->grid, plate);
    ingle_gl_reserve(&self->device, &self->canvas, rect.width, rect.height);
    ingle_gl_target(&self->device, &self->canvas, (ingle_rect){0, 0, rect.width, rect.height});
    look_up(self, self->plates[plate], PROGRAM_LOOKUP, false);
    const ingle_color *from = ingle_gl_read(&self->device, rect.width, rect.height);
    for (int y = 0; from && y < rect.height; y++)
        memcpy(colors + (rect.y + y) * self->grid.width + rect.x, from + y * rect.width,
               (size_t)rect.width * sizeof *from);
    return from;
}

static bool read_indices(gl_renderer *self, int plate, uint8_t *indices) {
    ingle_rect rect = plate_rect(self->grid, plate);
    ingle_gl_target(&self->device, &self->plates[plate], (ingle_rect){0});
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
    for (int i = 0; i < plate_count(renderer->grid) && read; i++)
        read = read_colors(renderer, i, colors) && (!indices || read_indices(renderer, i, indices));
    ingle_status status =
        read ? ingle_gl_check(&renderer->device, report) : ingle_no_memory(report);
    ingle_gl_leave(&renderer->device);
    return status;
}
