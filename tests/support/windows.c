#include "windows.h"

#include <stdlib.h>
#include <string.h>

#include "display/gl/functions.h"
#include "display/sdl/sdl.h"

int start_offscreen_video(void **state) {
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("SDL_RENDER_DRIVER", "software", true);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", true);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    // Holding GL open spares each test the loading of Mesa.
    return ingle_video_start_visible(NULL) || !sdl_ok(SDL_GL_LoadLibrary(NULL));
}

int stop_offscreen_video(void **state) {
    SDL_GL_UnloadLibrary();
    ingle_video_stop();
    return 0;
}

SDL_Window *sdl_window_of(ingle_window *window) {
    return window->platform->sdl;
}

/// Off screen, swapping buffers leaves the picture where it was drawn.
static void read_gl(screenshot shot) {
    gl_functions gl;
    uintptr_t address = (uintptr_t)SDL_GL_GetProcAddress("glReadPixels");
    memcpy(&gl.ReadPixels, &address, sizeof address);
    for (int y = 0; y < shot.height; y++)
        gl.ReadPixels(0, shot.height - 1 - y, shot.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                      shot.pixels + y * shot.width);
}

static void read_renderer(SDL_Renderer *renderer, screenshot shot) {
#if INGLE_SDL == 3
    SDL_Surface *read = SDL_RenderReadPixels(renderer, NULL);
    assert_non_null(read);
    SDL_ConvertPixels(read->w, read->h, read->format, read->pixels, read->pitch,
                      SDL_PIXELFORMAT_RGBA32, shot.pixels, shot.width * 4);
    SDL_DestroySurface(read);
#else
    SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, shot.pixels, shot.width * 4);
#endif
}

screenshot take_screenshot(ingle_window *window) {
    screenshot shot;
    SDL_GetWindowSize(window->platform->sdl, &shot.width, &shot.height);
    shot.pixels = calloc((size_t)shot.width * shot.height, sizeof *shot.pixels);
    SDL_Renderer *renderer = SDL_GetRenderer(window->platform->sdl);
    if (renderer)
        read_renderer(renderer, shot);
    else
        read_gl(shot);
    return shot;
}

uint32_t shown_at(screenshot shot, int x, int y) {
    return color_bits(shot.pixels[y * shot.width + x]) >> 8;
}

void assert_window_shows(ingle_window *window, ingle_surface surface, const ingle_palette *palette,
                         int x, int y, int across, int down) {
    screenshot shot = take_screenshot(window);
    for (int row = 0; row < shot.height; row++) {
        for (int column = 0; column < shot.width; column++) {
            int u = (column - x) / across, v = (row - y) / down;
            bool inside = column >= x && row >= y && u < surface.width && v < surface.height;
            uint32_t expected =
                inside ? color_bits(palette->colors[ingle_surface_row(surface, v)[u]]) >> 8 : 0;
            if (shown_at(shot, column, row) != expected)
                fail_msg("(%d, %d) is %06x, not %06x", column, row, shown_at(shot, column, row),
                         expected);
        }
    }
    free(shot.pixels);
}
