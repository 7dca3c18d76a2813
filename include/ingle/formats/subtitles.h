// Reading SubRip subtitles.

#ifndef INGLE_FORMATS_SUBTITLES_H
#define INGLE_FORMATS_SUBTITLES_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
