// Reading Tiled maps.

#ifndef INGLE_FORMATS_TILED_H
#define INGLE_FORMATS_TILED_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
