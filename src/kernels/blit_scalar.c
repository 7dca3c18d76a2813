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

static ALWAYS_INLINE uint8_t inked_index(const blit_ink *ink, uint8_t over, uint8_t under) {
    uint8_t index = ink->shadow ? under : over;
    return (uint8_t)((ink->remap ? ink->remap[index] : index) + ink->offset);
}

static void inked(const pixel_block *block, const blit_ink *given) {
    pixel_block b = *block;
    blit_ink ink = *given;
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        for (int x = 0; x < b.width; x++) {
            if (ink.keyed && from[x] == ink.key) continue;
            to[x] = inked_index(&ink, from[x], to[x]);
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

static ALWAYS_INLINE void blend(pixel_block b, blit_ink ink) {
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        for (int x = 0; x < b.width; x++)
            if (!ink.keyed || from[x] != ink.key)
                to[x] = ink.blend->entries[inked_index(&ink, from[x], to[x])][to[x]];
    }
}

void ingle_blit_blended(const pixel_block *block, const blit_ink *ink) {
    // The usual inks get loops of their own, with nothing in them that they do not use.
    if (ink->shadow || ink->remap || ink->offset)
        blend(*block, *ink);
    else if (ink->keyed)
        blend(*block, (blit_ink){.keyed = true, .key = ink->key, .blend = ink->blend});
    else
        blend(*block, (blit_ink){.blend = ink->blend});
}

void ingle_blit_scaled(const pixel_block *block, const blit_scaling *scaling) {
    pixel_block b = *block;
    blit_scaling s = *scaling;
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = scaled_row(&b, &s, y);
        for (int x = 0; x < b.width; x++) {
            uint8_t index = from[(s.u + x * s.ux) >> 16];
            to[x] = s.keyed && index == s.key ? to[x] : index;
        }
    }
}

void ingle_blit_sample(uint8_t *to, int count, const sampled_line *line) {
    sampled_line l = *line;
    uint32_t across = (uint32_t)l.width << 16, down = (uint32_t)l.height << 16;
    for (int x = 0; x < count; x++) {
        to[x] = l.from[(ptrdiff_t)(l.v >> 16) * l.stride + (ptrdiff_t)(l.u >> 16)];
        l.u = step_round(l.u, l.ux, across);
        l.v = step_round(l.v, l.vx, down);
    }
}

void ingle_blit_scalar(blit_kernels *table) {
    *table = (blit_kernels){.copy = copy,
                            .keyed = keyed,
                            .inked = inked,
                            .mirror = mirror,
                            .transpose = ingle_blit_transpose,
                            .blended = ingle_blit_blended,
                            .scaled = ingle_blit_scaled,
                            .sample = ingle_blit_sample};
}
