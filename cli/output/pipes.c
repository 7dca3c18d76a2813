#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for F_SETPIPE_SZ

#include "pipes.h"

#include <fcntl.h>

void pipe_widen(FILE *stream) {
#ifdef F_SETPIPE_SZ
    fcntl(fileno(stream), F_SETPIPE_SZ, 1 << 20);
#endif
}
