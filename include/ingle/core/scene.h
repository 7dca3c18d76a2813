// The retained scene.

#ifndef INGLE_CORE_SCENE_H
#define INGLE_CORE_SCENE_H

#include <ingle/core/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
