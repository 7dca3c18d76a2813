#include "kernels/hearth.h"

void ingle_hearth_scalar(hearth_kernels *table) {
    (void)table;
}
