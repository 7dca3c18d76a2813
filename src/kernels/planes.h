#ifndef INGLE_KERNELS_PLANES_H
#define INGLE_KERNELS_PLANES_H

#include "kernels/target.h"

typedef struct {
    void (*row)(void);
} planes_kernels;

void ingle_planes_scalar(planes_kernels *table);
void ingle_planes_avx2(planes_kernels *table);
void ingle_planes_neon(planes_kernels *table);

#endif
