// A program that keeps its own SDL window and events, and leaves only the presenting to Ingle.

#include <ingle/display.h>
#include <stdio.h>

// Define INGLE_SDL as 3 if Ingle was built for SDL3.
#if INGLE_SDL == 3
#include <SDL3/SDL.h>

static SDL_Window *make_window(const char *title, int width, int height, Uint32 flags) {
    return SDL_CreateWindow(title, width, height, flags);
}

static bool ends(SDL_Event event) {
    return event.type == SDL_EVENT_QUIT ||
           (event.type == SDL_EVENT_KEY_DOWN && event.key.key == SDLK_ESCAPE);
}
#else
#include <SDL.h>

static SDL_Window *make_window(const char *title, int width, int height, Uint32 flags) {
    return SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                            flags);
}

static bool ends(SDL_Event event) {
    return event.type == SDL_QUIT ||
           (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
}
#endif

static uint8_t pixels[200][320];

static ingle_status run(SDL_Window *mine, ingle_report *report) {
    ingle_window *window;
    ingle_window_desc desc = {
        .sdl_window = mine, .width = 320, .height = 200, .rate = {60, 1}, .report = report};
    ingle_status status = ingle_window_open(&desc, &window);
    ingle_palette ember;
    ingle_palette_named("ember", &ember);
    for (int quit = 0, tick = 0; !status && !quit; tick = (tick + 1) % 512) {
        for (SDL_Event event; SDL_PollEvent(&event);) quit |= ends(event);
        for (int y = 0; y < 200; y++)
            for (int x = 0; x < 320; x++)
                pixels[y][x] = (uint8_t)(((x + tick) ^ (y + tick / 2)) % 64 * 3 + y / 4);
        status = ingle_window_present(window, (ingle_surface){(uint8_t *)pixels, 320, 200}, &ember,
                                      report);
    }
    ingle_window_close(window);
    return status;
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;  // SDL's main needs them on Windows.
    SDL_Window *mine =
        make_window("Own window", 960, 600, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    ingle_report report = {0};
    ingle_status status =
        mine ? run(mine, &report) : ingle_fail(&report, INGLE_UNAVAILABLE, "%s", SDL_GetError());
    if (status) fprintf(stderr, "own_window: %s\n", report.message);
    SDL_Quit();
    return status ? 1 : 0;
}
