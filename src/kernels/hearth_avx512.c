#include "kernels/hearth.h"

void ingle_hearth_avx512(hearth_kernels *table) {
    (void)table;
}
