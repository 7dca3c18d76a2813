#include "kernels/planes.h"

void ingle_planes_neon(planes_kernels *table) {
    (void)table;
}
