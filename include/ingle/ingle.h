// Ingle's core: 8-bit indexed graphics. Pixels hold indices; colour lives in the table.
//
// It needs only libc, does no I/O, reads no clock, and never prints or exits. A call with several
// options takes a descriptor in which zero means the default. Link with `ingle`.

#ifndef INGLE_INGLE_H
#define INGLE_INGLE_H

#include <ingle/core/animate.h>
#include <ingle/core/blend.h>
#include <ingle/core/color.h>
#include <ingle/core/cycle.h>
#include <ingle/core/draw.h>
#include <ingle/core/expand.h>
#include <ingle/core/fire.h>
#include <ingle/core/fit.h>
#include <ingle/core/flow.h>
#include <ingle/core/frame.h>
#include <ingle/core/merge.h>
#include <ingle/core/mirror.h>
#include <ingle/core/over.h>
#include <ingle/core/picture.h>
#include <ingle/core/planes.h>
#include <ingle/core/raster.h>
#include <ingle/core/record.h>
#include <ingle/core/reduce.h>
#include <ingle/core/scene.h>
#include <ingle/core/shapes.h>
#include <ingle/core/smooth_titler.h>
#include <ingle/core/status.h>
#include <ingle/core/surface.h>
#include <ingle/core/text.h>
#include <ingle/core/tiles.h>
#include <ingle/core/time.h>
#include <ingle/core/titler.h>
#include <ingle/core/transform.h>
#include <ingle/core/workers.h>

#endif
