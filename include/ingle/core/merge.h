// One palette for art from several files.

#ifndef INGLE_CORE_MERGE_H
#define INGLE_CORE_MERGE_H

#include <ingle/core/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
