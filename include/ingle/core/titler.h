// Titles on bit-plane pages.

#ifndef INGLE_CORE_TITLER_H
#define INGLE_CORE_TITLER_H

#include <ingle/core/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
