// The rest of zstd.h's stand-in.

#ifndef INGLE_WITHOUT_ZSTD_ERRORS_H
#define INGLE_WITHOUT_ZSTD_ERRORS_H

enum {
    ZSTD_error_no_error,
    ZSTD_error_GENERIC,
    ZSTD_error_dstSize_tooSmall,
    ZSTD_error_memory_allocation,
};

#define ZSTD_getErrorCode(result) ZSTD_error_GENERIC

#endif
