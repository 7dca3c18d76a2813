// NEON's intrinsics. Every 64-bit ARM CPU has them, so functions that use them need no attribute.

#ifndef INGLE_KERNELS_NEON_H
#define INGLE_KERNELS_NEON_H

#include "kernels/target.h"

#ifdef HAVE_NEON

#include <arm_neon.h>

#endif

#endif
