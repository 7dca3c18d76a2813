#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "fuzz.h"

/// Nearly every mutation would otherwise stop at a checksum.
static void mend_checksums(uint8_t *data, size_t size) {
    for (size_t at = 8; at + 12 <= size;) {
        size_t length = 0;
        for (int i = 0; i < 4; i++) length = length << 8 | data[at++];
        if (length > size - at - 8) return;
        uLong sum = crc32_z(0, data + at, length + 4);
        at += length + 4;
        for (int shift = 24; shift >= 0; shift -= 8) data[at++] = (uint8_t)(sum >> shift);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *mended = size ? malloc(size) : NULL;
    if (!mended) return -1;
    memcpy(mended, data, size);
    if (size % 8) mend_checksums(mended, size);
    int result = fuzz_picture("png", mended, size);
    free(mended);
    return result;
}
