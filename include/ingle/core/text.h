// Bitmap text.

#ifndef INGLE_CORE_TEXT_H
#define INGLE_CORE_TEXT_H

#include <ingle/core/draw.h>
#include <ingle/core/failure.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
