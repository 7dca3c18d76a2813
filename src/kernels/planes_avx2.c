#include "kernels/planes.h"

void ingle_planes_avx2(planes_kernels *table) {
    (void)table;
}
