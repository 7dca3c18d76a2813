#include "kernels/hearth.h"

void ingle_hearth_avx2(hearth_kernels *table) {
    (void)table;
}
