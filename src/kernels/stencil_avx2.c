#include "kernels/stencil.h"

void ingle_stencil_avx2(stencil_kernels *table) {
    (void)table;
}
