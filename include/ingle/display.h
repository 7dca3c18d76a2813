// Ingle's live displays: a window and a terminal. Link with `ingle-display`.

#ifndef INGLE_DISPLAY_H
#define INGLE_DISPLAY_H

#include <ingle/display/gl.h>
#include <ingle/display/input.h>
#include <ingle/display/play.h>
#include <ingle/display/terminal.h>
#include <ingle/display/window.h>

#endif
