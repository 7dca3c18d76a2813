#include "kernels/surface.h"

static ingle_index_set indices(const uint8_t *from, ptrdiff_t stride, int width, int height) {
    uint8_t seen[256] = {0};
    for (int y = 0; y < height; y++) mark_seen(seen, from + y * stride, width);
    ingle_index_set set = {0};
    for (int index = 0; index < 256; index++)
        set.words[index / 64] |= (uint64_t)(seen[index] & 1) << index % 64;
    return set;
}

static void pick(uint8_t *to, const uint8_t *from, const uint16_t *starts, const uint8_t *picks,
                 int groups) {
    for (int group = 0; group < groups; group++, to += PICK_GROUP, picks += PICK_GROUP) {
        const uint8_t *start = from + starts[group];
        for (int x = 0; x < PICK_GROUP; x++) to[x] = start[picks[x]];
    }
}

void ingle_surface_scalar(surface_kernels *table) {
    *table = (surface_kernels){indices, pick};
}
