#include "formats/picture/inflate.h"

#include <libdeflate.h>

ingle_status ingle_inflate(cursor packed, uint8_t *to, size_t size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) return INGLE_NO_MEMORY;
    enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, packed.at, packed.left, to, size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS ? INGLE_OK : INGLE_CORRUPT;
}
