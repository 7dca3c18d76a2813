// Starting SDL's video without its side effects.

#ifndef INGLE_SDL_VIDEO_H
#define INGLE_SDL_VIDEO_H

#include "version.h"
#include <ingle/ingle.h>

/// Starts a driver whose windows can be seen. Each success needs an `ingle_video_stop`.
ingle_status ingle_video_start_visible(ingle_report *report);

/// Starts the driver that needs no display, or joins one that is running or that the user named.
ingle_status ingle_video_start_offscreen(ingle_report *report);

void ingle_video_stop(void);

#endif
