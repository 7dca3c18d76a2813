// The software renderer: a mirror looks colours up, and SDL shows what changed.

#include <stdlib.h>

#include "core/numbers.h"
#include "display/texture_grid.h"
#include "sdl.h"

typedef struct {
    screen base;
    SDL_Renderer *renderer;
    bool owns_renderer, accelerated;
    ingle_mirror *mirror;
    texture_grid grid;
    SDL_Texture **textures;
    ingle_work *work;
} software_screen;

static void drop_textures(software_screen *self) {
    for (int i = 0; self->textures && i < piece_count(self->grid); i++)
        if (self->textures[i]) SDL_DestroyTexture(self->textures[i]);
    free(self->textures);
    self->textures = NULL;
    self->grid.width = self->grid.height = 0;
}

static ingle_status make_textures(software_screen *self, int width, int height,
                                  ingle_report *report) {
    drop_textures(self);
    texture_grid grid = {width, height, self->grid.side};
    self->textures = calloc((size_t)piece_count(grid), sizeof(SDL_Texture *));
    if (!self->textures) return ingle_no_memory(report);
    self->grid = grid;
    // Bytes B, G, R and one that is ignored, which every backend takes without converting.
    Uint32 format =
        SDL_BYTEORDER == SDL_LIL_ENDIAN ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_BGRX8888;
    for (int i = 0; i < piece_count(grid); i++) {
        ingle_rect rect = piece_rect(grid, i);
        self->textures[i] = SDL_CreateTexture(self->renderer, format, SDL_TEXTUREACCESS_STREAMING,
                                              rect.width, rect.height);
        if (self->textures[i]) continue;
        drop_textures(self);
        return ingle_fail(report, INGLE_NO_MEMORY, "the display has no room for %dx%d pixels: %s",
                          width, height, SDL_GetError());
    }
    return INGLE_OK;
}

static void upload(software_screen *self, const ingle_reflection *copy) {
    for (int i = 0; i < piece_count(self->grid); i++) {
        ingle_rect piece = piece_rect(self->grid, i);
        ingle_rect part = ingle_rect_intersect(piece, copy->changed);
        if (ingle_rect_empty(part)) continue;
        SDL_UpdateTexture(self->textures[i],
                          &(SDL_Rect){part.x - piece.x, part.y - piece.y, part.width, part.height},
                          copy->pixels + (part.y * copy->width + part.x) * 4, copy->width * 4);
        if (self->accelerated)
            self->work->bytes_uploaded += (uint64_t)part.width * (uint64_t)part.height * 4;
    }
}

static ingle_status load(screen *base, ingle_scene *scene, const ingle_frame *frame,
                         ingle_report *report) {
    (void)scene;
    software_screen *self = (software_screen *)base;
    ingle_reflection copy;
    ingle_status status = ingle_mirror_update(self->mirror, frame, &copy, report);
    if (!status && (copy.width != self->grid.width || copy.height != self->grid.height))
        status = make_textures(self, copy.width, copy.height, report);
    if (status) return status;
    self->work->pixels_expanded += copy.expanded;
    upload(self, &copy);
    return INGLE_OK;
}

static void measure(screen *base, int *width, int *height) {
    SDL_GetRendererOutputSize(((software_screen *)base)->renderer, width, height);
}

static void paint(screen *base, const view *where) {
    software_screen *self = (software_screen *)base;
    // A program's own renderer may be set to scale what it is given.
    int logical_width, logical_height;
    SDL_RenderGetLogicalSize(self->renderer, &logical_width, &logical_height);
    SDL_RenderSetLogicalSize(self->renderer, 0, 0);
    SDL_SetRenderDrawColor(self->renderer, 0, 0, 0, 255);
    SDL_RenderClear(self->renderer);
    for (int i = 0; i < piece_count(self->grid); i++) {
        ingle_rect to =
            ingle_view_place(where, self->grid.width, self->grid.height, piece_rect(self->grid, i));
        SDL_SetTextureScaleMode(self->textures[i],
                                where->smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        SDL_RenderCopy(self->renderer, self->textures[i], NULL,
                       &(SDL_Rect){to.x, to.y, to.width, to.height});
    }
    SDL_RenderPresent(self->renderer);
    SDL_RenderSetLogicalSize(self->renderer, logical_width, logical_height);
}

static void reset(screen *base) {
    drop_textures((software_screen *)base);
}

static void destroy(screen *base) {
    software_screen *self = (software_screen *)base;
    drop_textures(self);
    if (self->owns_renderer && self->renderer) SDL_DestroyRenderer(self->renderer);
    ingle_mirror_destroy(self->mirror);
    free(self);
}

static ingle_status attach(software_screen *self, SDL_Window *window, ingle_report *report) {
    self->renderer = SDL_GetRenderer(window);
    self->owns_renderer = !self->renderer;
    if (!self->renderer) self->renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!self->renderer) self->renderer = SDL_CreateRenderer(window, -1, 0);
    SDL_RendererInfo info;
    if (!self->renderer || SDL_GetRendererInfo(self->renderer, &info))
        return ingle_fail(report, INGLE_UNAVAILABLE, "nothing can draw in the window: %s",
                          SDL_GetError());
    self->accelerated = info.flags & SDL_RENDERER_ACCELERATED;
    // SDL gives 0 for no limit.
    int side = min_int(info.max_texture_width, info.max_texture_height);
    self->grid.side = or_default(side, INGLE_MAX_SIDE);
    return ingle_mirror_create(&(ingle_mirror_desc){.order = INGLE_BGRA, .report = report},
                               &self->mirror);
}

ingle_status ingle_software_screen_create(SDL_Window *window, ingle_work *work, screen **out,
                                          ingle_report *report) {
    software_screen *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(report);
    self->base = (screen){
        .load = load, .measure = measure, .paint = paint, .reset = reset, .destroy = destroy};
    self->work = work;
    ingle_status status = attach(self, window, report);
    if (status)
        destroy(&self->base);
    else
        *out = &self->base;
    return status;
}
