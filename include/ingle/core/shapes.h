// Circles, polygons and flood fill. They clip as the calls in draw.h do.

#ifndef INGLE_CORE_SHAPES_H
#define INGLE_CORE_SHAPES_H

#include <ingle/core/failure.h>
#include <ingle/core/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
