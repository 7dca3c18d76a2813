#include <ingle/display/gl.h>

ingle_status ingle_gl_source_create(ingle_source *inner, ingle_source **source,
                                    ingle_report *report) {
    ingle_source_destroy(inner);
    *source = NULL;
    return ingle_fail(report, INGLE_UNAVAILABLE, "there is no OpenGL");
}
