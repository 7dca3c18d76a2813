#include <string.h>

#include "kernels/blit.h"

static void copy(const pixel_block *block) {
    pixel_block b = *block;
    for (int y = 0; y < b.height; y++)
        memcpy(b.to + y * b.to_stride, b.from + y * b.from_stride, (size_t)b.width);
}

static void keyed(const pixel_block *block, uint8_t key) {
    pixel_block b = *block;
    for (int y = 0; y < b.height; y++) {
        uint8_t *restrict to = b.to + y * b.to_stride;
        const uint8_t *restrict from = b.from + y * b.from_stride;
        for (int x = 0; x < b.width; x++) to[x] = from[x] == key ? to[x] : from[x];
    }
}

static void inked(const pixel_block *block, const blit_ink *given) {
    pixel_block b = *block;
    blit_ink ink = *given;
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        for (int x = 0; x < b.width; x++) {
            if (ink.keyed && from[x] == ink.key) continue;
            uint8_t index = ink.shadow ? to[x] : from[x];
            to[x] = (uint8_t)((ink.remap ? ink.remap[index] : index) + ink.offset);
        }
    }
}

static void mirror(const pixel_block *block) {
    pixel_block b = *block;
    for (int y = 0; y < b.height; y++)
        for (int x = 0; x < b.width; x++)
            b.to[y * b.to_stride + x] = b.from[y * b.from_stride + b.width - 1 - x];
}

void ingle_blit_transpose(const pixel_block *block) {
    pixel_block b = *block;
    for (int y = 0; y < b.height; y++)
        for (int x = 0; x < b.width; x++) b.to[y * b.to_stride + x] = b.from[x * b.from_stride + y];
}

void ingle_blit_scalar(blit_kernels *table) {
    *table = (blit_kernels){copy, keyed, inked, mirror, ingle_blit_transpose};
}
