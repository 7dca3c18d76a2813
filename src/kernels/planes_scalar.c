#include "kernels/planes.h"

void ingle_planes_scalar(planes_kernels *table) {
    (void)table;
}
