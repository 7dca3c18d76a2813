// The GL renderer in a window.

#ifndef INGLE_GL_SCREEN_H
#define INGLE_GL_SCREEN_H

#include "device.h"
#include "display/window/screen.h"

/// Draws with a GL context of its own. On success it sets `window` to the one that it draws in.
ingle_status ingle_gl_screen_create(const gl_desc *desc, screen **out, SDL_Window **window);

#endif
