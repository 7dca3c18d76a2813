// The one table of kernels. A kernel does one row or block and checks nothing; its scalar form is
// its definition, and the checkers in tests/kernels hold every other form equal to that.

#ifndef INGLE_KERNELS_H
#define INGLE_KERNELS_H

#include <stdatomic.h>

#include "kernels/blit.h"
#include "kernels/expand.h"
#include "kernels/hearth.h"
#include "kernels/nearest.h"
#include "kernels/planes.h"
#include "kernels/stencil.h"
#include "kernels/surface.h"

typedef enum {
    LEVEL_SCALAR,
    LEVEL_SIMD128,
    LEVEL_NEON,
    LEVEL_AVX2,
    LEVEL_AVX512,
    LEVEL_COUNT
} kernel_level;

typedef struct {
    const char *name;
    expand_kernels expand;
    blit_kernels blit;
    surface_kernels surface;
    stencil_kernels stencil;
    hearth_kernels hearth;
    planes_kernels planes;
    nearest_kernels nearest;
} kernels;

/// Null until `ingle_kernels_choose` has run.
extern _Atomic(const kernels *) ingle_kernels_chosen;
const kernels *ingle_kernels_choose(void);

/// The best kernels that this CPU runs and INGLE_CPU allows. Safe on any thread.
static inline const kernels *ingle_kernels(void) {
    const kernels *chosen = atomic_load_explicit(&ingle_kernels_chosen, memory_order_acquire);
    return chosen ? chosen : ingle_kernels_choose();
}

/// Fills `table` with the kernels of `level`, and with those of lower levels where it has none.
/// Gives false if this build or this CPU lacks the level.
bool ingle_kernels_at(kernel_level level, kernels *table);

#endif
