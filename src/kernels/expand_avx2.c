#include "kernels/expand.h"

void ingle_expand_avx2(expand_kernels *table) {
    (void)table;
}
