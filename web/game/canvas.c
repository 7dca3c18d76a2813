// A window that a web page shows, on a canvas. Asyncify suspends the program wherever it would
// wait, so a game keeps its own loop.

#include <stddef.h>
#include <stdlib.h>
#include <time.h>

#include "display/window/window.h"
#include "system/ffmpeg.h"

// From imports.js, which passes each on to page.js.
void page_set_title(const char *title);
void page_set_fullscreen(bool fullscreen);
void page_measure(int *width, int *height);
void page_draw(const uint8_t *pixels, int width, int height, const ingle_rect *changed);
void page_place(const ingle_rect *picture, bool smooth);
bool page_take_event(ingle_event *event, char *text, size_t room);
bool page_set_input(int kind, bool on);
bool page_key_held(int key);
bool page_scancode_held(int scancode);
bool page_gamepad(int pad, int *buttons, int *axes, char *name, size_t room);
bool page_rumble(int pad, int low, int high, int milliseconds);
int page_pointer(int *x, int *y);
void page_sleep(int milliseconds);
void page_await_refresh(void);

// The page gets no input while the program runs, so even a loop that never waits must give way.
#define LONGEST_TURN (INGLE_SECOND / 30)

struct platform {
    screen screen;
    ingle_work *work;
    ingle_mirror *mirror;
    ingle_reflection copy;
    ingle_rect undrawn;  ///< What the canvas lacks of `copy`.
    char text[1024];     ///< The last event's path or text.
    char pad_names[INGLE_MAX_PADS][128];
};

_Static_assert(offsetof(ingle_event, repeat) == 36 && offsetof(ingle_event, value) == 56,
               "imports.js writes each field of an event as four bytes");

static bool canvas_taken;
static ingle_time turn_began;

static ingle_status load(screen *base, ingle_scene *scene, const ingle_frame *frame,
                         ingle_report *report) {
    (void)scene;
    platform *self = (platform *)base;
    ingle_status status = ingle_mirror_update(self->mirror, frame, &self->copy, report);
    if (status) return status;
    self->work->pixels_expanded += self->copy.expanded;
    self->undrawn = ingle_rect_union(self->undrawn, self->copy.changed);
    return INGLE_OK;
}

static void measure(screen *base, int *width, int *height) {
    (void)base;
    page_measure(width, height);
}

static void paint(screen *base, const view *where) {
    platform *self = (platform *)base;
    page_await_refresh();
    turn_began = ingle_platform_clock();
    page_draw(self->copy.pixels, self->copy.width, self->copy.height, &self->undrawn);
    page_place(&where->picture, where->smooth);
    self->undrawn = (ingle_rect){0};
}

static void destroy(screen *base) {
    ingle_mirror_destroy(((platform *)base)->mirror);
}

ingle_status ingle_platform_open(ingle_window *window, const ingle_window_desc *desc) {
    if (desc->sdl_window || desc->renderer == INGLE_RENDERER_GL)
        return ingle_fail(desc->report, INGLE_UNAVAILABLE, "a web page has no SDL and no OpenGL");
    if (canvas_taken)
        return ingle_fail(desc->report, INGLE_UNAVAILABLE, "a web page has one window at a time");
    platform *self = window->platform = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    canvas_taken = true;
    self->screen = (screen){.load = load, .measure = measure, .paint = paint, .destroy = destroy};
    self->work = &window->sink.work;
    window->screen = &self->screen;
    window->sink.renderer = "software";
    window->sink.refresh = (ingle_rate){60, 1};  // A browser does not tell.
    page_set_title(desc->title ? desc->title : "Ingle");
    if (desc->fullscreen) page_set_fullscreen(true);
    return ingle_mirror_create(&(ingle_mirror_desc){.report = desc->report}, &self->mirror);
}

void ingle_platform_close(ingle_window *window) {
    if (!window->platform) return;
    page_set_fullscreen(false);
    canvas_taken = false;
    free(window->platform);
}

// Painting a hidden page waits until it is shown, which pauses the game.
bool ingle_platform_hidden(const ingle_window *window) {
    (void)window;
    return false;
}

static void locate(const ingle_window *window, int *x, int *y) {
    view where = ingle_window_view(window);
    ingle_window_locate(window, where.width, where.height, x, y);
}

bool ingle_platform_event(ingle_window *window, ingle_event *event) {
    platform *self = window->platform;
    if (ingle_platform_clock() - turn_began > LONGEST_TURN) ingle_platform_sleep(0);
    *event = (ingle_event){0};
    if (!page_take_event(event, self->text, sizeof self->text)) return false;
    if (event->type == INGLE_EVENT_RESIZE) window->stale = true;
    if (event->type == INGLE_EVENT_DROP) event->path = self->text;
    if (event->type == INGLE_EVENT_TEXT) event->text = self->text;
    if (event->type >= INGLE_EVENT_POINTER_DOWN && event->type <= INGLE_EVENT_WHEEL)
        locate(window, &event->x, &event->y);
    return true;
}

ingle_status ingle_platform_set_input(ingle_window *window, int kind, bool on,
                                      ingle_report *report) {
    (void)window;
    if (page_set_input(kind, on)) return INGLE_OK;
    return ingle_fail(report, INGLE_UNAVAILABLE, "the browser does not let this page %s",
                      kind == INGLE_INPUT_GAMEPADS ? "read gamepads" : "hold the mouse");
}

ingle_gamepad ingle_platform_gamepad(const ingle_window *window, int pad) {
    char *name = window->platform->pad_names[pad];
    ingle_gamepad state = {0};
    state.connected =
        page_gamepad(pad, &state.buttons, state.axes, name, sizeof *window->platform->pad_names);
    if (state.connected) state.name = name;
    return state;
}

bool ingle_platform_rumble(ingle_window *window, int pad, int low, int high, int milliseconds) {
    (void)window;
    return page_rumble(pad, low, high, milliseconds);
}

ingle_time ingle_platform_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INGLE_SECOND + now.tv_nsec * INGLE_SECOND / 1000000000;
}

void ingle_platform_sleep(int milliseconds) {
    page_sleep(milliseconds);
    turn_began = ingle_platform_clock();
}

void ingle_window_set_fullscreen(ingle_window *window, bool fullscreen) {
    (void)window;
    page_set_fullscreen(fullscreen);
}

void ingle_window_set_title(ingle_window *window, const char *title) {
    (void)window;
    page_set_title(title);
}

bool ingle_window_key_held(const ingle_window *window, int key) {
    (void)window;
    return page_key_held(key);
}

bool ingle_window_scancode_held(const ingle_window *window, int scancode) {
    (void)window;
    return page_scancode_held(scancode);
}

int ingle_window_pointer(const ingle_window *window, int *x, int *y) {
    int buttons = page_pointer(x, y);
    locate(window, x, y);
    return buttons;
}

/// The linker sends every call of `ingle_ffmpeg_start` here.
ingle_status ingle_refuse_video(ffmpeg *job, ffmpeg_pipe direction,
                                ingle_report *report) __asm__("__wrap_ingle_ffmpeg_start");

ingle_status ingle_refuse_video(ffmpeg *job, ffmpeg_pipe direction, ingle_report *report) {
    (void)job;
    (void)direction;
    return ingle_fail(report, INGLE_UNAVAILABLE, "video needs ffmpeg, which a web page cannot run");
}
