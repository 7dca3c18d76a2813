// What NEON kernels share. Every 64-bit ARM CPU has NEON, so its functions need no mark.

#ifndef INGLE_KERNELS_NEON_H
#define INGLE_KERNELS_NEON_H

#include "kernels/target.h"

#ifdef HAVE_NEON

#include <arm_neon.h>

#endif

#endif
