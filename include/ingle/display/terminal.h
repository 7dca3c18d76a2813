// A terminal as a display.

#ifndef INGLE_DISPLAY_TERMINAL_H
#define INGLE_DISPLAY_TERMINAL_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
