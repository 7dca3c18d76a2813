// OpenGL with no window.

#ifndef INGLE_DISPLAY_GL_H
#define INGLE_DISPLAY_GL_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Makes a source that gives the frames of `inner` as OpenGL draws them, off screen.
/// It takes `inner` over, even if it fails. Gives INGLE_UNAVAILABLE without a working GL.
INGLE_API ingle_status ingle_gl_source_create(ingle_source *inner, ingle_source **source,
                                              ingle_report *report);

#ifdef __cplusplus
}
#endif

#endif
