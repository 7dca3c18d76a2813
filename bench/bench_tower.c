// A second of the tower demo to 32 bits, beside SDL2 repainting everything, and SDL2 repainting
// only what changed.
//
// SDL2 gets every advantage. Its lists of blits, and of the cells that change, are recorded
// beforehand; its sprites are flipped, recoloured and run-length coded beforehand; and it composes
// in 8 bits. Ingle's time includes moving the sprites, working out the palette and finding damage.

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "demos.h"
#include "race.h"

enum { WIDTH = 800, HEIGHT = 600, FRAMES = 60, MOST_QUADS = 2048, MOST_CUTS = 4096 };
enum { CELL_WIDTH = 16, CELL_HEIGHT = 8, CELLS = WIDTH / CELL_WIDTH * (HEIGHT / CELL_HEIGHT) };

/// A quad, and the surface that has its pixels ready.
typedef struct {
    ingle_quad quad;
    SDL_Surface *surface;
} cut;

/// The part of a surface that lies in a rectangle of the screen.
typedef struct {
    SDL_Surface *surface;
    SDL_Rect from, to;
} patch;

typedef struct {
    SDL_Rect rects[CELLS];
    int count;
} region;

/// What SDL2 does for one frame.
typedef struct {
    cut blits[MOST_QUADS];
    int count;
    ingle_palette palette;
    patch *patches;  ///< The blits again, cut to where the indices differ from the last frame's.
    int patch_count;
    region recolored;  ///< Where the colours differ from the last frame's.
} recording;

typedef struct {
    ingle_source *tower;
    ingle_mirror *mirror;
    ingle_reflection reflection;
    bool backwards;
    recording frames[FRAMES];
    cut cuts[MOST_CUTS];
    int cut_count;
    SDL_Palette *plain, *colors;
    SDL_Surface *screen, *colored, *output;
} job;

static ingle_time time_of(int frame) {
    return frame * INGLE_SECOND / FRAMES;
}

static SDL_Surface *make_surface(const job *work, const ingle_scene *scene, ingle_quad quad) {
    ingle_art art = ingle_scene_picture(scene, quad.picture, NULL);
    SDL_Surface *made = SDL_CreateRGBSurfaceWithFormat(0, quad.rect.width, quad.rect.height, 8,
                                                       SDL_PIXELFORMAT_INDEX8);
    if (!made) give_up("making a surface");
    require(!quad.remap && quad.flip <= INGLE_FLIP_X, "only offsets and mirroring");
    bool keyed = false;
    for (int y = 0; y < made->h; y++) {
        const uint8_t *from = ingle_surface_row(art.surface, quad.rect.y + y) + quad.rect.x;
        uint8_t *to = (uint8_t *)made->pixels + (ptrdiff_t)y * made->pitch;
        for (int x = 0; x < made->w; x++) {
            uint8_t index = from[quad.flip ? made->w - 1 - x : x];
            bool clear = art.keyed && index == art.key;
            to[x] = clear ? index : index + quad.offset;
            keyed |= clear;
        }
    }
    // With one palette between them, SDL2 copies indices and does not translate them.
    SDL_SetSurfacePalette(made, work->plain);
    SDL_SetColorKey(made, keyed, art.key);
    SDL_SetSurfaceRLE(made, keyed);
    return made;
}

static SDL_Surface *surface_for(job *work, const ingle_scene *scene, ingle_quad quad) {
    for (const cut *made = work->cuts; made < work->cuts + work->cut_count; made++)
        if (made->quad.picture == quad.picture && made->quad.offset == quad.offset &&
            made->quad.flip == quad.flip && !memcmp(&made->quad.rect, &quad.rect, sizeof quad.rect))
            return made->surface;
    require(work->cut_count < MOST_CUTS, "room for the sprites");
    work->cuts[work->cut_count] = (cut){quad, make_surface(work, scene, quad)};
    return work->cuts[work->cut_count++].surface;
}

static void record(job *work, const demo_options *options) {
    ingle_source *tower;
    require(!tower_create(options, &tower), "making the tower");
    for (int i = 0; i < FRAMES; i++) {
        ingle_frame frame;
        ingle_scene *scene;
        ingle_view view;
        require(!tower->ops->pose(tower, time_of(i), &frame, &scene, NULL), "posing");
        require(!ingle_scene_view(scene, 1, &view, NULL) && view.quad_count <= MOST_QUADS,
                "listing");
        recording *list = &work->frames[i];
        list->palette = *frame.palette;
        list->count = view.quad_count;
        for (int q = 0; q < view.quad_count; q++)
            list->blits[q] = (cut){view.quads[q], surface_for(work, scene, view.quads[q])};
    }
    ingle_source_destroy(tower);
}

static void ingle_draws(job *work, int number) {
    ingle_frame frame;
    require(!ingle_source_frame(work->tower, time_of(number), &frame, NULL) &&
                !ingle_mirror_update(work->mirror, &frame, &work->reflection, NULL),
            "drawing");
}

static void sdl_draws(job *work, int number) {
    const recording *list = &work->frames[number];
    for (const cut *blit = list->blits; blit < list->blits + list->count; blit++)
        SDL_BlitSurface(blit->surface, NULL, work->screen, &(SDL_Rect){blit->quad.x, blit->quad.y});
    SDL_SetPaletteColors(work->colors, (const SDL_Color *)list->palette.colors, 0, 256);
    SDL_BlitSurface(work->colored, NULL, work->output, NULL);
}

static void sdl_patches(job *work, int number) {
    const recording *list = &work->frames[number];
    for (patch *part = list->patches; part < list->patches + list->patch_count; part++)
        SDL_LowerBlit(part->surface, &part->from, work->screen, &part->to);
    SDL_SetPaletteColors(work->colors, (const SDL_Color *)list->palette.colors, 0, 256);
    for (int i = 0; i < list->recolored.count; i++) {
        SDL_Rect rect = list->recolored.rects[i];
        SDL_LowerBlit(work->colored, &rect, work->output, &rect);
    }
}

static bool cell_differs(const SDL_Surface *surface, const uint8_t *before, int left, int top) {
    size_t depth = surface->format->BytesPerPixel;
    for (size_t y = top; y < (size_t)top + CELL_HEIGHT; y++) {
        size_t at = y * surface->pitch + left * depth;
        if (memcmp((uint8_t *)surface->pixels + at, before + at, CELL_WIDTH * depth) != 0)
            return true;
    }
    return false;
}

/// Lists the cells in which `surface` differs from `before`, joining those that lie side by side.
/// Then copies it to `before`.
static void find_changes(const SDL_Surface *surface, uint8_t *before, region *changed) {
    changed->count = 0;
    for (int y = 0; y < HEIGHT; y += CELL_HEIGHT) {
        SDL_Rect *run = NULL;
        for (int x = 0; x < WIDTH; x += CELL_WIDTH) {
            if (!cell_differs(surface, before, x, y)) {
                run = NULL;
                continue;
            }
            if (!run) *(run = &changed->rects[changed->count++]) = (SDL_Rect){x, y, 0, CELL_HEIGHT};
            run->w += CELL_WIDTH;
        }
    }
    memcpy(before, surface->pixels, (size_t)surface->pitch * HEIGHT);
}

static void cut_patches(recording *list, const region *redrawn) {
    list->patch_count = 0;
    for (const cut *blit = list->blits; blit < list->blits + list->count; blit++) {
        SDL_Rect whole = {blit->quad.x, blit->quad.y, blit->surface->w, blit->surface->h}, to;
        for (int i = 0; i < redrawn->count; i++) {
            if (!SDL_IntersectRect(&whole, &redrawn->rects[i], &to)) continue;
            list->patches = realloc(list->patches, (list->patch_count + 1) * sizeof(patch));
            require(list->patches, "out of memory");
            list->patches[list->patch_count++] =
                (patch){blit->surface, {to.x - whole.x, to.y - whole.y, to.w, to.h}, to};
        }
    }
}

/// The first frame is taken to follow the second, as it does when Ingle plays backwards.
static void record_changes(job *work) {
    static uint8_t indices[WIDTH * HEIGHT], colors[4 * WIDTH * HEIGHT];
    static region redrawn;
    for (int step = -1; step < FRAMES; step++) {
        recording *list = &work->frames[abs(step)];
        sdl_draws(work, abs(step));
        find_changes(work->screen, indices, &redrawn);
        find_changes(work->output, colors, &list->recolored);
        cut_patches(list, &redrawn);
    }
}

static void require_same_frames(job *work, void (*draw)(job *, int)) {
    sdl_draws(work, 1);
    for (int i = 0; i < FRAMES; i++) {
        ingle_draws(work, i);
        draw(work, i);
        require(!memcmp(work->reflection.pixels, work->output->pixels, (size_t)WIDTH * HEIGHT * 4),
                "SDL2 made other pixels");
    }
}

/// Plays forwards and backwards in turn, so that no run starts with a jump.
static void run_ingle(void *context) {
    job *work = context;
    for (int i = 1; i <= FRAMES; i++) ingle_draws(work, work->backwards ? FRAMES - i : i);
    work->backwards = !work->backwards;
}

static void run_sdl(void *context) {
    for (int i = 0; i < FRAMES; i++) sdl_draws(context, i);
}

static void run_sdl_patches(void *context) {
    for (int i = 0; i < FRAMES; i++) sdl_patches(context, i);
}

static void race_at(job *work, const char *title, ingle_time time_of_day) {
    if (!race_wanted(title)) return;
    demo_options options = {.time_of_day = time_of_day};
    record(work, &options);
    record_changes(work);
    require(!tower_create(&options, &work->tower), "making the tower");
    require_same_frames(work, sdl_draws);
    require_same_frames(work, sdl_patches);
    ingle_draws(work, FRAMES);
    work->backwards = true;
    race(title,
         (contender[]){{"Ingle", run_ingle},
                       {"SDL2 repaint", run_sdl},
                       {"SDL2, told what changed", run_sdl_patches},
                       {0}},
         work);
    ingle_source_destroy(work->tower);
}

int main(void) {
    static job work;
    work.screen = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 8, SDL_PIXELFORMAT_INDEX8);
    work.output = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGBA32);
    require(work.screen && work.output, "making the screen");
    // A second view of the screen carries the colours, so that changing them recodes no sprite.
    work.colored = SDL_CreateRGBSurfaceWithFormatFrom(work.screen->pixels, WIDTH, HEIGHT, 8,
                                                      work.screen->pitch, SDL_PIXELFORMAT_INDEX8);
    require(work.colored && !ingle_mirror_create(&(ingle_mirror_desc){0}, &work.mirror),
            "setting up");
    work.plain = work.screen->format->palette;
    work.colors = work.colored->format->palette;

    race_at(&work, "tower to 32 bits, 60 frames at noon", CLOCK(12, 0));
    race_at(&work, "tower to 32 bits, 60 frames at dusk", CLOCK(18, 30));
    race_at(&work, "tower to 32 bits, 60 frames at night", CLOCK(23, 0));

    for (int i = 0; i < work.cut_count; i++) SDL_FreeSurface(work.cuts[i].surface);
    for (int i = 0; i < FRAMES; i++) free(work.frames[i].patches);
    SDL_FreeSurface(work.colored);
    SDL_FreeSurface(work.screen);
    SDL_FreeSurface(work.output);
    ingle_mirror_destroy(work.mirror);
    return 0;
}
