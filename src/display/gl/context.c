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

/// Makes the context, and the window if there is none. SDL picks its GL library and the window's
/// format as it makes the window, so it must know by then whether ES is wanted.
static void create_context(gl_device *device, const window_plan *plan, bool es) {
    // SDL's attributes are global, so the program's are put back.
    const SDL_GLAttr names[] = {SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_MAJOR_VERSION,
                                SDL_GL_CONTEXT_MINOR_VERSION, SDL_GL_CONTEXT_FLAGS};
    const int wanted[] = {es ? SDL_GL_CONTEXT_PROFILE_ES : 0, 2, es ? 0 : 1, 0};
    int before[COUNT_OF(names)] = {0};
    for (int i = 0; i < COUNT_OF(names); i++) SDL_GL_GetAttribute(names[i], &before[i]);
    for (int i = 0; i < COUNT_OF(names); i++) SDL_GL_SetAttribute(names[i], wanted[i]);
    if (!device->window) {
        // SDL's defaults would accept 16-bit colour.
        SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
        device->window = sdl_create_window(plan->title, plan->width, plan->height,
                                           plan->flags | SDL_WINDOW_OPENGL);
    }
    // A driver reports a GPU reset only if asked to. Some refuse the request, so the second try
    // goes without it.
    for (int tell = 1; tell >= 0; tell--) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, tell);
        if (device->window && !device->context)
            device->context = SDL_GL_CreateContext(device->window);
    }
    for (int i = 0; i < COUNT_OF(names); i++) SDL_GL_SetAttribute(names[i], before[i]);
}

/// Stores the address of the function `name` in the function pointer at `to`.
static bool find_function(const char *name, void *to) {
    // It is a function pointer in SDL3, and a plain one in SDL2.
    uintptr_t address = (uintptr_t)SDL_GL_GetProcAddress(name);
    memcpy(to, &address, sizeof address);
    return address;
}

bool ingle_gl_emulated(void) {
    static const char *const emulators[] = {
        "llvmpipe",          "softpipe",    "SwiftShader",        "Software Rasterizer",
        "Software Renderer", "GDI Generic", "Basic Render Driver"};
    gl_functions gl;
    if (!find_function("glGetString", (void *)&gl.GetString)) return false;
    const char *name = (const char *)gl.GetString(GL_RENDERER);
    for (int i = 0; name && i < COUNT_OF(emulators); i++)
        if (strstr(name, emulators[i])) return true;
    return false;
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
    for (int i = 0; i < COUNT_OF(table); i++)
        if (!find_function(table[i].name, (char *)gl + table[i].offset)) return false;
    return true;
}

/// The red of a texel that is cleared to `index` and then, given `numbers`, drawn by the probe.
static int probe(gl_device *device, uint8_t index, const float *numbers) {
    gl_texture texture = {0};
    ingle_gl_reserve(device, &texture, 1, 1);
    ingle_gl_target(device, &texture, (ingle_rect){0, 0, 1, 1});
    ingle_color read = {0};
    if (device->gl.CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) {
        ingle_gl_clear(device, index);
        if (numbers) {
            ingle_gl_use(device, PROGRAM_PROBE, (gl_texture){0}, (gl_texture){0}, numbers);
            ingle_gl_cover(device);
        }
        device->gl.ReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &read);
    }
    ingle_gl_drop(device, &texture);
    return read.r;
}

/// ES 2 does not promise that an RGBA texture can be drawn into, or that it keeps 8 bits.
static bool targets_hold_indices(gl_device *device) {
    enum { INDEX = 0x5a };
    return probe(device, INDEX, NULL) == INDEX;
}

// Some drivers accept `highp` and give only 16 bits, so the probe adds 0.25 to 32768 and draws the
// fraction. If that survives, it reads back as 64.
bool ingle_gl_precise(gl_device *device) {
    return abs(probe(device, 0, (float[]){32768, 0.5F, 0, 0}) - 64) <= 1;
}

static void set_state(gl_device *device) {
    static const GLfloat corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    const gl_functions *gl = &device->gl;
    gl->Disable(GL_DITHER);
    gl->Enable(GL_SCISSOR_TEST);
    gl->BlendFunc(GL_ZERO, GL_SRC_COLOR);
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
    if (!targets_hold_indices(device)) return "it cannot draw into a texture of 8 bits";
    return ingle_gl_precise(device) ? NULL : "its shaders' numbers are too coarse to be exact";
}

/// Leaves no context, and no window of its own making, if it fails.
static ingle_status try_context(gl_device *device, const gl_desc *desc, bool es,
                                ingle_report *report) {
    create_context(device, &desc->plan, es);
    bool emulated = device->context && desc->needs_gpu && ingle_gl_emulated();
    const char *fault = emulated ? "it has no GPU" : SDL_GetError();
    if (device->context && !emulated) fault = prepare(device, or_default(desc->side, USUAL_SIDE));
    if (!fault) return INGLE_OK;
    ingle_explain(report, "OpenGL does not work here: %s", fault);
    if (device->context) SDL_GL_DestroyContext(device->context);
    if (device->window && !desc->window) SDL_DestroyWindow(device->window);
    device->context = NULL;
    device->window = desc->window;
    return emulated ? INGLE_UNSUPPORTED : INGLE_UNAVAILABLE;
}

static void note_outer(gl_device *device) {
    device->outer_window = SDL_GL_GetCurrentWindow();
    device->outer_context = SDL_GL_GetCurrentContext();
}

ingle_status ingle_gl_open(gl_device *device, const gl_desc *desc) {
    *device = (gl_device){.window = desc->window, .work = desc->work};
    note_outer(device);
    ingle_status status = INGLE_UNAVAILABLE;
    if (es_is_native && !desc->desktop) status = try_context(device, desc, true, NULL);
    if (status == INGLE_UNAVAILABLE) status = try_context(device, desc, false, desc->report);
    if (status) ingle_gl_leave(device);
    return status;
}

void ingle_gl_close(gl_device *device) {
    if (device->context) SDL_GL_DestroyContext(device->context);
    free(device->staging);
}

void ingle_gl_enter(gl_device *device) {
    note_outer(device);
    if (!sdl_ok(SDL_GL_MakeCurrent(device->window, device->context))) device->lost = true;
}

void ingle_gl_leave(gl_device *device) {
    if (device->outer_context) SDL_GL_MakeCurrent(device->outer_window, device->outer_context);
}
