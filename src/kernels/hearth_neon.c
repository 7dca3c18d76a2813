#include "kernels/hearth.h"

void ingle_hearth_neon(hearth_kernels *table) {
    (void)table;
}
