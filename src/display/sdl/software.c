// The software renderer: a mirror looks colours up, and SDL shows what changed.

#include <stdlib.h>

#include "core/numbers.h"
#include "display/gl/device.h"
#include "display/texture_grid.h"
#include "sdl.h"

typedef struct {
    screen base;
    SDL_Renderer *renderer;
    bool owns_renderer, accelerated;
    ingle_mirror *mirror;
    texture_grid grid;
    SDL_Texture **textures;
    SDL_Texture *enlarged;  ///< A piece at a whole multiple, on its way to a sharp view.
    int enlarged_width, enlarged_height;
    ingle_work *work;
} software_screen;

// Bytes B, G, R and one that is ignored, which every backend takes without converting.
#define FORMAT                                                                                     \
    (SDL_BYTEORDER == SDL_LIL_ENDIAN ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_BGRX8888)

static void drop_enlarged(software_screen *self) {
    if (self->enlarged) SDL_DestroyTexture(self->enlarged);
    self->enlarged = NULL;
    self->enlarged_width = self->enlarged_height = 0;
}

static void drop_textures(software_screen *self) {
    drop_enlarged(self);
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
    for (int i = 0; i < piece_count(grid); i++) {
        ingle_rect rect = piece_rect(grid, i);
        self->textures[i] = SDL_CreateTexture(self->renderer, FORMAT, SDL_TEXTUREACCESS_STREAMING,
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

/// What a program may have set on its own renderer, for one target.
typedef struct {
    sdl_logical_size logical;
    float across, down;
    SDL_Rect viewport, clip;
    bool has_viewport, clipped;
} projection;

/// Takes the projection off the renderer's target, which is then drawn on in its own pixels.
static projection take_projection(SDL_Renderer *renderer) {
    projection taken = {.logical = sdl_get_logical_size(renderer),
                        .has_viewport = SDL_RenderViewportSet(renderer),
                        .clipped = SDL_RenderClipEnabled(renderer)};
    SDL_GetRenderScale(renderer, &taken.across, &taken.down);
    // SDL2 gives rectangles divided by the scale, and so rounded.
    SDL_SetRenderScale(renderer, 1, 1);
    SDL_GetRenderViewport(renderer, &taken.viewport);
    SDL_GetRenderClipRect(renderer, &taken.clip);
    sdl_set_logical_size(renderer, (sdl_logical_size){0});
    SDL_SetRenderViewport(renderer, NULL);
    SDL_SetRenderClipRect(renderer, NULL);
    return taken;
}

static void restore_projection(SDL_Renderer *renderer, const projection *taken) {
    sdl_set_logical_size(renderer, taken->logical);
    SDL_SetRenderScale(renderer, 1, 1);
    SDL_SetRenderViewport(renderer, taken->has_viewport ? &taken->viewport : NULL);
    SDL_SetRenderClipRect(renderer, taken->clipped ? &taken->clip : NULL);
    SDL_SetRenderScale(renderer, taken->across, taken->down);
}

/// All that painting changes in a renderer.
typedef struct {
    SDL_Texture *target;  ///< Null for the window.
    projection of_target, of_window;
    SDL_Color color;
    SDL_BlendMode blend;
} renderer_state;

static renderer_state take_state(SDL_Renderer *renderer) {
    renderer_state taken = {.target = SDL_GetRenderTarget(renderer)};
    if (taken.target) {
        taken.of_target = take_projection(renderer);
        SDL_SetRenderTarget(renderer, NULL);
    }
    taken.of_window = take_projection(renderer);
    SDL_GetRenderDrawColor(renderer, &taken.color.r, &taken.color.g, &taken.color.b,
                           &taken.color.a);
    SDL_GetRenderDrawBlendMode(renderer, &taken.blend);
    return taken;
}

static void restore_state(SDL_Renderer *renderer, const renderer_state *taken) {
    SDL_SetRenderDrawColor(renderer, taken->color.r, taken->color.g, taken->color.b,
                           taken->color.a);
    SDL_SetRenderDrawBlendMode(renderer, taken->blend);
    restore_projection(renderer, &taken->of_window);
    if (!taken->target) return;
    SDL_SetRenderTarget(renderer, taken->target);
    restore_projection(renderer, &taken->of_target);
}

static void measure(screen *base, int *width, int *height) {
    SDL_Renderer *renderer = ((software_screen *)base)->renderer;
    // SDL2 would measure a texture that is the target.
    bool diverted = SDL_GetRenderTarget(renderer);
    renderer_state state = diverted ? take_state(renderer) : (renderer_state){0};
    SDL_GetRenderOutputSize(renderer, width, height);
    if (diverted) restore_state(renderer, &state);
}

/// Gives `piece` at the view's whole multiples, or null if the renderer cannot hold that.
static SDL_Texture *enlarge(software_screen *self, int piece, const view *where) {
    ingle_rect rect = piece_rect(self->grid, piece);
    int width = rect.width * where->across, height = rect.height * where->down;
    if (width != self->enlarged_width || height != self->enlarged_height) {
        drop_enlarged(self);
        self->enlarged =
            SDL_CreateTexture(self->renderer, FORMAT, SDL_TEXTUREACCESS_TARGET, width, height);
        self->enlarged_width = width;
        self->enlarged_height = height;
    }
    if (!self->enlarged || !sdl_ok(SDL_SetRenderTarget(self->renderer, self->enlarged)))
        return NULL;
    SDL_SetTextureScaleMode(self->textures[piece], SDL_SCALEMODE_NEAREST);
    SDL_RenderTexture(self->renderer, self->textures[piece], NULL, NULL);
    SDL_SetRenderTarget(self->renderer, NULL);
    return self->enlarged;
}

static SDL_FRect area_of(ingle_rect rect) {
    return (SDL_FRect){(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height};
}

static void paint_piece(software_screen *self, int piece, const view *where) {
    SDL_Texture *enlarged = where->sharp ? enlarge(self, piece, where) : NULL;
    SDL_Texture *texture = enlarged ? enlarged : self->textures[piece];
    SDL_SetTextureScaleMode(texture, enlarged || where->smooth ? SDL_SCALEMODE_LINEAR
                                                               : SDL_SCALEMODE_NEAREST);
    SDL_FRect to = area_of(ingle_view_place(where, self->grid.width, self->grid.height,
                                            piece_rect(self->grid, piece)));
    SDL_RenderTexture(self->renderer, texture, NULL, &to);
}

static void paint_scanlines(software_screen *self, const view *where) {
    ingle_rect picture = where->picture;
    SDL_SetRenderDrawBlendMode(self->renderer, SDL_BLENDMODE_BLEND);
    for (int y = 0; y < picture.height; y++) {
        uint8_t shade = ingle_view_shade(where, self->grid.height, y);
        if (!shade) continue;
        SDL_FRect row = area_of((ingle_rect){picture.x, picture.y + y, picture.width, 1});
        SDL_SetRenderDrawColor(self->renderer, 0, 0, 0, shade);
        SDL_RenderFillRect(self->renderer, &row);
    }
}

static void paint(screen *base, const view *where) {
    software_screen *self = (software_screen *)base;
    renderer_state state = take_state(self->renderer);
    SDL_SetRenderDrawColor(self->renderer, 0, 0, 0, 255);
    SDL_RenderClear(self->renderer);
    for (int i = 0; i < piece_count(self->grid); i++) paint_piece(self, i, where);
    if (where->scanlines) paint_scanlines(self, where);
    SDL_RenderPresent(self->renderer);
    if (!self->owns_renderer) restore_state(self->renderer, &state);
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

/// SDL prefers GL even where the CPU emulates it, which is many times slower than plain copying.
static SDL_Renderer *make_renderer(SDL_Window *window, bool no_gpu) {
    if (SDL_GetHint(SDL_HINT_RENDER_DRIVER)) return sdl_create_renderer(window, false);
    if (!no_gpu) {
        SDL_Renderer *chosen = sdl_create_renderer(window, false);
        if (!chosen || !SDL_strstr(SDL_GetRendererName(chosen), "opengl") || !ingle_gl_emulated())
            return chosen;
        SDL_DestroyRenderer(chosen);
    }
    SDL_SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_DEFAULT);
    SDL_Renderer *plain = sdl_create_renderer(window, true);
    // Some drivers, such as Wayland's, show nothing but through GL.
    return plain ? plain : sdl_create_renderer(window, false);
}

static ingle_status attach(software_screen *self, SDL_Window *window, bool no_gpu,
                           ingle_report *report) {
    self->renderer = SDL_GetRenderer(window);
    self->owns_renderer = !self->renderer;
    if (!self->renderer) self->renderer = make_renderer(window, no_gpu);
    if (!self->renderer)
        return ingle_fail(report, INGLE_UNAVAILABLE, "nothing can draw in the window: %s",
                          SDL_GetError());
    self->accelerated = SDL_strcmp(SDL_GetRendererName(self->renderer), "software") != 0;
    self->grid.side = or_default(sdl_texture_limit(self->renderer), INGLE_MAX_SIDE);
    return INGLE_OK;
}

ingle_status ingle_software_screen_create(SDL_Window *window, bool no_gpu, ingle_workers workers,
                                          ingle_work *work, screen **out, ingle_report *report) {
    software_screen *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(report);
    self->base = (screen){
        .load = load, .measure = measure, .paint = paint, .reset = reset, .destroy = destroy};
    self->work = work;
    ingle_status status = attach(self, window, no_gpu, report);
    ingle_mirror_desc mirror = {.order = INGLE_BGRA, .report = report, .workers = workers};
    if (!status) status = ingle_mirror_create(&mirror, &self->mirror);
    if (status)
        destroy(&self->base);
    else
        *out = &self->base;
    return status;
}
