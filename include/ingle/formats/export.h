// Sinks that write frames to a file or a stream.

#ifndef INGLE_FORMATS_EXPORT_H
#define INGLE_FORMATS_EXPORT_H

#include <ingle/ingle.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *path;   ///< The file to write, whole or not at all.
    FILE *stream;       ///< Or a stream, which is flushed and left open.
    const char *kind;   ///< Such as "rgba" or "pal8". Default: what the ending of `path` names.
    int width, height;  ///< Of the frames that will be put.
    int scale;          ///< Default: 1.
    ingle_report *report;
} ingle_export_desc;

/// Makes a sink. Put its frames in order, each with its `time` and `until`, then finish it.
INGLE_API ingle_status ingle_export_open(const ingle_export_desc *desc, ingle_sink **sink);

#ifdef __cplusplus
}
#endif

#endif
