// Blits, rectangles and lines.

#ifndef INGLE_CORE_DRAW_H
#define INGLE_CORE_DRAW_H

#include <ingle/core/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
