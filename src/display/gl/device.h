// A GL context with Ingle's shaders, and the few things that are done with it.
//
// All but `open`, `enter` and `close` need the device to have been entered. In a texture, the top
// row of a picture is at y = 0, as it is uploaded and read; only a window is upside down.

#ifndef INGLE_GL_DEVICE_H
#define INGLE_GL_DEVICE_H

#include <ingle/ingle.h>

#include "display/sdl/video.h"
#include "functions.h"

/// programs.c says what each one does with its two textures and four numbers.
typedef enum {
    PROGRAM_LOOKUP,
    PROGRAM_SMOOTH,
    PROGRAM_ZOOM,
    PROGRAM_QUADS,
    PROGRAM_SCANLINES,
    PROGRAM_PROBE,
    PROGRAMS
} gl_program;

enum { ATTRIBUTE_PLACE, ATTRIBUTE_STYLE };

typedef struct {
    GLuint name;  ///< 0 until it is made.
    int width, height;
    GLenum format;  ///< GL_LUMINANCE, GL_LUMINANCE_ALPHA or GL_RGBA.
} gl_texture;

typedef struct {
    /// It has SDL_WINDOW_OPENGL. If null, one is made from `plan`, for the caller to destroy.
    SDL_Window *window;
    window_plan plan;
    ingle_work *work;  ///< Counts the bytes uploaded.
    bool needs_gpu;    ///< A GL that the CPU emulates gives INGLE_UNSUPPORTED.
    bool desktop;      ///< Do not try OpenGL ES first.
    int side;          ///< The most texels a side to use: a power of two from 256. Default: 4096.
    ingle_report *report;
} gl_desc;

typedef struct {
    gl_functions gl;
    SDL_Window *window;
    SDL_GLContext context;
    SDL_Window *outer_window;  ///< With `outer_context`, what was current before it was entered.
    SDL_GLContext outer_context;
    ingle_work *work;
    int side;  ///< The most texels a side in any texture: a power of two from 256.
    struct {
        GLuint name;
        GLint numbers;
    } programs[PROGRAMS];
    GLuint framebuffer, corners;
    uint8_t *staging;  ///< ES 2 uploads and reads only packed rows, so others are packed here.
    size_t staging_size;
    bool lost;  ///< The system has taken the context away, and nothing more can be done with it.
} gl_device;

/// Gives INGLE_UNAVAILABLE unless GL can do all that Ingle asks. Close the device either way.
/// On success the device has been entered.
ingle_status ingle_gl_open(gl_device *device, const gl_desc *desc);

/// Frees the context, and every texture with it.
void ingle_gl_close(gl_device *device);

/// Makes the context current until `ingle_gl_leave`, which goes back to the program's own.
/// Draw nothing if the device is then `lost`, as another context may be current.
void ingle_gl_enter(gl_device *device);
void ingle_gl_leave(gl_device *device);

/// Compiles the programs, and says whether they all work.
bool ingle_gl_build_programs(gl_device *device);

/// Whether the shaders' arithmetic is precise enough to pick every texel exactly.
bool ingle_gl_precise(gl_device *device);

/// Whether the CPU emulates the current context, whoever made it.
bool ingle_gl_emulated(void);

/// Fails if GL has refused anything since the last check, or if the context is lost.
ingle_status ingle_gl_check(gl_device *device, ingle_report *report);

/// Makes `texture`, or makes it again if it has another size or format. What it holds is undefined.
void ingle_gl_shape(gl_device *device, gl_texture *texture, GLenum format, int width, int height);

/// Makes `texture` an RGBA one of at least this size.
void ingle_gl_reserve(gl_device *device, gl_texture *texture, int width, int height);

void ingle_gl_drop(gl_device *device, gl_texture *texture);

/// Copies packed texels into `rect` of `texture`.
void ingle_gl_upload(gl_device *device, gl_texture texture, ingle_rect rect, const void *texels);

/// Copies `indices` to (x, y) in a luminance texture.
ingle_status ingle_gl_upload_indices(gl_device *device, gl_texture texture, int x, int y,
                                     ingle_surface indices, ingle_report *report);

/// Copies `rect` of a true-colour frame to (x, y) in an RGBA texture.
ingle_status ingle_gl_upload_colors(gl_device *device, gl_texture texture, int x, int y,
                                    const ingle_frame *frame, ingle_rect rect,
                                    ingle_report *report);

/// Reads the target from its corner, as packed RGBA that lasts until the next upload or read.
/// Gives null if there is no memory.
const ingle_color *ingle_gl_read(gl_device *device, int width, int height);

/// Draws from now on into `area` of an RGBA texture, or of the window if `texture` is null.
void ingle_gl_target(gl_device *device, const gl_texture *texture, ingle_rect area);

/// Fills the target area with an index, which in a window is a level of red.
void ingle_gl_clear(gl_device *device, uint8_t index);

void ingle_gl_use(gl_device *device, gl_program program, gl_texture first, gl_texture second,
                  const float numbers[4]);

/// Runs the program in use over the whole target area.
void ingle_gl_cover(gl_device *device);

#endif
