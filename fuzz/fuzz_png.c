#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "fuzz.h"

static void store_be32(uint8_t *to, uLong value) {
    for (int shift = 24; shift >= 0; shift -= 8) *to++ = (uint8_t)(value >> shift);
}

/// Mends the zlib stream of an inGL chunk, if it is one stored block as in the seeds.
static void mend_motion(uint8_t *data, size_t length) {
    enum { BLOCK = 22, BODY = BLOCK + 5 };
    if (length < BODY + 4 || data[BLOCK] != 1) return;
    size_t size = length - BODY - 4;
    memcpy(data + BLOCK + 1,
           (uint8_t[]){(uint8_t)size, (uint8_t)(size >> 8), (uint8_t)~size, (uint8_t)(~size >> 8)},
           4);
    store_be32(data + BODY + size, adler32_z(1, data + BODY, size));
}

/// Nearly every mutation would otherwise stop at a checksum.
static void mend_checksums(uint8_t *data, size_t size) {
    for (size_t at = 8; at + 12 <= size;) {
        size_t length = 0;
        for (int i = 0; i < 4; i++) length = length << 8 | data[at++];
        if (length > size - at - 8) return;
        if (!memcmp(data + at, "inGL", 4)) mend_motion(data + at + 4, length);
        store_be32(data + at + length + 4, crc32_z(0, data + at, length + 4));
        at += length + 8;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *mended = size ? malloc(size) : NULL;
    if (!mended) return -1;
    memcpy(mended, data, size);
    // One input in eight keeps its checksums, so that their refusal is tried too.
    if (size % 8) mend_checksums(mended, size);
    int result = fuzz_picture("png", mended, size);
    free(mended);
    return result;
}
