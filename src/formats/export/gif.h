// A still picture as a GIF.

#ifndef INGLE_EXPORT_GIF_H
#define INGLE_EXPORT_GIF_H

#include <ingle/ingle.h>

#include <stdio.h>

/// Keeps indices, palette, aspect, one clear entry and GrafX2's ranges, and warns of the rest.
ingle_status ingle_gif_write(FILE *stream, const ingle_picture *picture, ingle_report *report);

#endif
