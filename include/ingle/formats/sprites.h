// Animated sprites from files, for a scene.

#ifndef INGLE_FORMATS_SPRITES_H
#define INGLE_FORMATS_SPRITES_H

#include <ingle/formats/files.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
