// Reading and writing palette files.

#ifndef INGLE_FORMATS_PALETTES_H
#define INGLE_FORMATS_PALETTES_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
