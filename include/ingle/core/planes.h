// Bit-plane pages.

#ifndef INGLE_CORE_PLANES_H
#define INGLE_CORE_PLANES_H

#include <ingle/core/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
