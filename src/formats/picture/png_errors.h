// What libpng needs from its caller so that it neither prints nor aborts.

#ifndef INGLE_PNG_ERRORS_H
#define INGLE_PNG_ERRORS_H

#include <ingle/core/status.h>
#include <png.h>
#include <stdlib.h>

/// Both libpng's error pointer and its memory pointer.
typedef struct {
    ingle_report *report;
    ingle_status status;  ///< The true cause, where libpng's words would hide it.
} png_trouble;

static inline void on_png_error(png_structp png, const char *message) {
    png_trouble *trouble = png_get_error_ptr(png);
    if (!trouble->status)
        trouble->status = ingle_fail(trouble->report, INGLE_CORRUPT, "damaged: %s", message);
    png_longjmp(png, 1);
}

/// libpng drops some chunks in silence when memory runs out, so that is noted here.
static inline void *on_png_malloc(png_structp png, png_alloc_size_t size) {
    png_trouble *trouble = png_get_mem_ptr(png);
    void *memory = malloc(size);
    if (!memory) trouble->status = ingle_no_memory(trouble->report);
    return memory;
}

#endif
