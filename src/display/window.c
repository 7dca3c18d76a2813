#include <ingle/display.h>

ingle_status ingle_window_open(const ingle_window_desc *desc, ingle_window **window) {
    *window = NULL;
    return ingle_fail(desc->report, INGLE_UNAVAILABLE, "there is no display");
}

ingle_sink *ingle_window_sink(ingle_window *window) {
    return (ingle_sink *)window;
}

void ingle_window_set_fullscreen(ingle_window *window, bool fullscreen) {
    (void)window;
    (void)fullscreen;
}

ingle_status ingle_gl_source_create(ingle_source *inner, ingle_source **source,
                                    ingle_report *report) {
    ingle_source_destroy(inner);
    *source = NULL;
    return ingle_fail(report, INGLE_UNAVAILABLE, "there is no OpenGL");
}
