// Tile layers.

#ifndef INGLE_CORE_TILES_H
#define INGLE_CORE_TILES_H

#include <ingle/core/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
