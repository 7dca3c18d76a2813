// A window.

#ifndef INGLE_DISPLAY_WINDOW_H
#define INGLE_DISPLAY_WINDOW_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { INGLE_RENDERER_AUTO, INGLE_RENDERER_GL, INGLE_RENDERER_SOFTWARE } ingle_renderer;

typedef struct ingle_window ingle_window;

typedef struct {
    const char *title;
    int width, height;  ///< Of the frames that will be shown.
    int scale;          ///< Of the window at first. Default: the largest that suits the screen.
    ingle_rate aspect;  ///< A pixel's width over its height. Default: square.
    bool fullscreen;
    ingle_renderer renderer;
    ingle_report *report;
} ingle_window_desc;

/// Opens a window. Gives INGLE_UNAVAILABLE if there is no display on which it could be seen.
INGLE_API ingle_status ingle_window_open(const ingle_window_desc *desc, ingle_window **window);

/// The window as a sink. Destroying the sink closes the window.
INGLE_API ingle_sink *ingle_window_sink(ingle_window *window);

INGLE_API void ingle_window_set_fullscreen(ingle_window *window, bool fullscreen);

#ifdef __cplusplus
}
#endif

#endif
