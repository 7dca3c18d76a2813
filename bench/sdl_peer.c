#include "sdl_peer.h"

#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "race.h"

static void *wrap2(void *pixels, int width, int height, const ingle_palette *palette) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        pixels, width, height, 0, palette ? width : 4 * width,
        palette ? SDL_PIXELFORMAT_INDEX8 : SDL_PIXELFORMAT_BGRA32);
    require(surface, SDL_GetError());
    if (palette) SDL_SetPaletteColors(surface->format->palette, (const void *)palette, 0, 256);
    SDL_SetSurfaceBlendMode(surface, SDL_BLENDMODE_NONE);
    return surface;
}

static void set_key2(void *surface, uint8_t key) {
    require(!SDL_SetColorKey(surface, SDL_TRUE, key) && !SDL_SetSurfaceRLE(surface, 1),
            "SDL2's key");
}

static void blit2(void *from, void *to, int x, int y) {
    SDL_BlitSurface(from, NULL, to, &(SDL_Rect){x, y});
}

static void stretch2(void *from, void *to) {
    SDL_BlitScaled(from, NULL, to, NULL);
}

static void destroy2(void *surface) {
    SDL_FreeSurface(surface);
}

const sdl_peer *sdl2_peer(void) {
    static const sdl_peer peer = {wrap2, set_key2, blit2, stretch2, destroy2};
    return &peer;
}

// The two versions share names, so a program cannot link both. They also share the values of
// pixel formats and blend modes, and the layout of colours and rectangles.
static struct {
    void *(*CreateSurfaceFrom)(int width, int height, uint32_t format, void *pixels, int pitch);
    void *(*CreateSurfacePalette)(void *surface);
    bool (*SetPaletteColors)(void *palette, const void *colors, int first, int count);
    bool (*SetSurfaceBlendMode)(void *surface, uint32_t mode);
    bool (*SetSurfaceColorKey)(void *surface, bool enabled, uint32_t key);
    bool (*SetSurfaceRLE)(void *surface, bool enabled);
    bool (*BlitSurface)(void *from, const SDL_Rect *part, void *to, const SDL_Rect *where);
    bool (*BlitSurfaceScaled)(void *from, const SDL_Rect *part, void *to, const SDL_Rect *where,
                              int mode);
    void (*DestroySurface)(void *surface);
} sdl3;

static void *wrap3(void *pixels, int width, int height, const ingle_palette *palette) {
    void *surface = sdl3.CreateSurfaceFrom(
        width, height, palette ? SDL_PIXELFORMAT_INDEX8 : SDL_PIXELFORMAT_BGRA32, pixels,
        palette ? width : 4 * width);
    require(surface, "SDL3's surface");
    if (palette) sdl3.SetPaletteColors(sdl3.CreateSurfacePalette(surface), palette, 0, 256);
    sdl3.SetSurfaceBlendMode(surface, SDL_BLENDMODE_NONE);
    return surface;
}

static void set_key3(void *surface, uint8_t key) {
    require(sdl3.SetSurfaceColorKey(surface, true, key) && sdl3.SetSurfaceRLE(surface, true),
            "SDL3's key");
}

static void blit3(void *from, void *to, int x, int y) {
    sdl3.BlitSurface(from, NULL, to, &(SDL_Rect){x, y});
}

static void stretch3(void *from, void *to) {
    sdl3.BlitSurfaceScaled(from, NULL, to, NULL, SDL_ScaleModeNearest);
}

static void *find(void *library, const char *name) {
    void *found = dlsym(library, name);
    require(found, "INGLE_SDL3 names a library that is not SDL3");
    return found;
}

const sdl_peer *sdl3_peer(void) {
    static sdl_peer peer;
    static bool sought;
    if (sought) return peer.wrap ? &peer : NULL;
    sought = true;
    const char *path = getenv("INGLE_SDL3");
    if (!path || !*path) {
        fputs("SDL3 is skipped: set INGLE_SDL3 to the path of libSDL3.so.0\n", stderr);
        return NULL;
    }
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) give_up(dlerror());
#define FIND(name) (*(void **)&sdl3.name = find(library, "SDL_" #name))
    FIND(CreateSurfaceFrom);
    FIND(CreateSurfacePalette);
    FIND(SetPaletteColors);
    FIND(SetSurfaceBlendMode);
    FIND(SetSurfaceColorKey);
    FIND(SetSurfaceRLE);
    FIND(BlitSurface);
    FIND(BlitSurfaceScaled);
    FIND(DestroySurface);
    peer = (sdl_peer){wrap3, set_key3, blit3, stretch3, sdl3.DestroySurface};
    return &peer;
}
