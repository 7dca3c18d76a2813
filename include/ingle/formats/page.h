// Writing a web page that cycles a picture.

#ifndef INGLE_FORMATS_PAGE_H
#define INGLE_FORMATS_PAGE_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
