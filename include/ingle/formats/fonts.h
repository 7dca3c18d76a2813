// Bitmap fonts from files.

#ifndef INGLE_FORMATS_FONTS_H
#define INGLE_FORMATS_FONTS_H

#include <ingle/formats/files.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
