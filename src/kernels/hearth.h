#ifndef INGLE_KERNELS_HEARTH_H
#define INGLE_KERNELS_HEARTH_H

#include "kernels/target.h"

typedef struct {
    void (*row)(void);
} hearth_kernels;

void ingle_hearth_scalar(hearth_kernels *table);
void ingle_hearth_avx2(hearth_kernels *table);
void ingle_hearth_avx512(hearth_kernels *table);
void ingle_hearth_neon(hearth_kernels *table);

#endif
