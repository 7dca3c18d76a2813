// Getting a GL context that can do what Ingle asks.

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"
#include "device.h"

enum { LEAST_SIDE = 256, USUAL_SIDE = 4096 };

// On these, asking SDL for ES swaps its GL loader for one that is seldom installed.
#if defined(__APPLE__) || defined(_WIN32)
static const bool es_is_native = false;
#else
static const bool es_is_native = true;
#endif

/// SDL's attributes are global, so the program's are put back.
static SDL_GLContext create_context(SDL_Window *window, bool es) {
    const SDL_GLattr names[] = {SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_MAJOR_VERSION,
                                SDL_GL_CONTEXT_MINOR_VERSION, SDL_GL_CONTEXT_FLAGS};
    const int wanted[] = {es ? SDL_GL_CONTEXT_PROFILE_ES : 0, 2, es ? 0 : 1, 0};
    int before[COUNT_OF(names)] = {0};
    for (int i = 0; i < COUNT_OF(names); i++) SDL_GL_GetAttribute(names[i], &before[i]);
    for (int i = 0; i < COUNT_OF(names); i++) SDL_GL_SetAttribute(names[i], wanted[i]);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    for (int i = 0; i < COUNT_OF(names); i++) SDL_GL_SetAttribute(names[i], before[i]);
    return context;
}

static bool find_functions(gl_functions *gl) {
    static const struct {
        const char *name;
        size_t offset;
    } table[] = {
#define ROW(result, name, ...) {"gl" #name, offsetof(gl_functions, name)},
        GL_FUNCTIONS(ROW)
#undef ROW
    };
    for (int i = 0; i < COUNT_OF(table); i++) {
        void *address = SDL_GL_GetProcAddress(table[i].name);
        if (!address) return false;
        memcpy((char *)gl + table[i].offset, &address, sizeof address);
    }
    return true;
}

/// ES 2 does not promise that an RGBA texture can be drawn into, or that it keeps 8 bits.
static bool targets_hold_indices(gl_device *device) {
    enum { INDEX = 0x5a };
    gl_texture texture = {0};
    ingle_gl_reserve(device, &texture, 1, 1);
    ingle_gl_target(device, &texture, (ingle_rect){0, 0, 1, 1});
    ingle_color read = {0};
    if (device->gl.CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) {
        ingle_gl_clear(device, INDEX);
        device->gl.ReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &read);
    }
    ingle_gl_drop(device, &texture);
    return read.r == INDEX;
}

static void set_state(gl_device *device) {
    static const GLfloat corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    const gl_functions *gl = &device->gl;
    gl->Disable(GL_DITHER);
    gl->Enable(GL_SCISSOR_TEST);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->EnableVertexAttribArray(ATTRIBUTE_PLACE);
    gl->GenFramebuffers(1, &device->framebuffer);
    gl->GenBuffers(1, &device->corners);
    gl->BindBuffer(GL_ARRAY_BUFFER, device->corners);
    gl->BufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
}

/// What is wrong with the current context, or null if it is ready.
static const char *prepare(gl_device *device, int side) {
    if (!find_functions(&device->gl)) return "it lacks functions of OpenGL ES 2";
    GLint most = 0;
    device->gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    while (side > most) side /= 2;
    if (side < LEAST_SIDE) return "its textures are too small";
    device->side = side;
    if (!ingle_gl_build_programs(device)) return "it cannot compile shaders of high precision";
    set_state(device);
    return targets_hold_indices(device) ? NULL : "it cannot draw into a texture of 8 bits";
}

static const char *try_context(gl_device *device, bool es, int side) {
    if (device->context) SDL_GL_DeleteContext(device->context);
    device->context = create_context(device->window, es);
    return device->context ? prepare(device, side) : SDL_GetError();
}

static void note_outer(gl_device *device) {
    device->outer_window = SDL_GL_GetCurrentWindow();
    device->outer_context = SDL_GL_GetCurrentContext();
}

ingle_status ingle_gl_open(gl_device *device, const gl_desc *desc) {
    *device = (gl_device){.window = desc->window, .work = desc->work};
    note_outer(device);
    int side = or_default(desc->side, USUAL_SIDE);
    if (es_is_native && !desc->desktop && !try_context(device, true, side)) return INGLE_OK;
    const char *fault = try_context(device, false, side);
    if (!fault) return INGLE_OK;
    ingle_explain(desc->report, "OpenGL does not work here: %s", fault);
    ingle_gl_leave(device);
    return INGLE_UNAVAILABLE;
}

void ingle_gl_close(gl_device *device) {
    if (device->context) SDL_GL_DeleteContext(device->context);
    free(device->staging);
}

void ingle_gl_enter(gl_device *device) {
    note_outer(device);
    SDL_GL_MakeCurrent(device->window, device->context);
}

void ingle_gl_leave(gl_device *device) {
    if (device->outer_context) SDL_GL_MakeCurrent(device->outer_window, device->outer_context);
}
