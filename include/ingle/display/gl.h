// OpenGL with no window.

#ifndef INGLE_DISPLAY_GL_H
#define INGLE_DISPLAY_GL_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Makes a source that gives the frames of `inner` as OpenGL draws them, off screen.
/// It takes `inner` over, even if it fails. Gives INGLE_UNAVAILABLE without a working GL.
///
/// Each frame has `expanded`, looked up by GL. If `inner` can pose a scene, GL draws the indices
/// too, unless the scene has a transform, blend or mosaic. It needs no display where there is EGL.
/// It uses SDL's video, which has one driver at a time, so a program that wants a window as well
/// must open that first, on the same thread.
INGLE_API ingle_status ingle_gl_source_create(ingle_source *inner, ingle_source **source,
                                              ingle_report *report);

#ifdef __cplusplus
}
#endif

#endif
