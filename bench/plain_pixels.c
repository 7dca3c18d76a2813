#include "plain_pixels.h"

#include <string.h>

void plain_expand(uint32_t *restrict to, ingle_surface source, const uint32_t *restrict colors) {
    const uint8_t *restrict from = source.pixels;
    for (int i = 0; i < source.width * source.height; i++) to[i] = colors[from[i]];
}

void plain_expand_by_4(uint32_t *restrict to, ingle_surface source,
                       const uint32_t *restrict colors) {
    const uint8_t *restrict from = source.pixels;
    size_t width = 4 * (size_t)source.width;
    for (int y = 0; y < source.height; y++, from += source.width, to += 4 * width) {
        for (int x = 0; x < source.width; x++)
            for (int i = 0; i < 4; i++) to[4 * x + i] = colors[from[x]];
        for (int i = 1; i < 4; i++) memcpy(to + i * width, to, width * sizeof *to);
    }
}

void plain_keyed(ingle_surface screen, ingle_surface sprite, int left, int top, uint8_t key) {
    for (int y = 0; y < sprite.height; y++) {
        uint8_t *restrict to = screen.pixels + (top + y) * screen.width + left;
        const uint8_t *restrict from = sprite.pixels + y * sprite.width;
        for (int x = 0; x < sprite.width; x++)
            if (from[x] != key) to[x] = from[x];
    }
}

void plain_keyed_branchless(ingle_surface screen, ingle_surface sprite, int left, int top,
                            uint8_t key) {
    for (int y = 0; y < sprite.height; y++) {
        uint8_t *restrict to = screen.pixels + (top + y) * screen.width + left;
        const uint8_t *restrict from = sprite.pixels + y * sprite.width;
        for (int x = 0; x < sprite.width; x++) {
            uint8_t over = from[x], under = to[x];
            to[x] = over != key ? over : under;
        }
    }
}

static inline uint8_t cooled(int sum, int decay) {
    int heat = sum / 3 - decay;
    return heat > 0 ? heat : 0;
}

void plain_fire_step(uint8_t *restrict to, ingle_surface from, int decay) {
    int width = from.width;
    for (int y = 0; y + 2 < from.height; y++, to += width) {
        const uint8_t *restrict below = from.pixels + (y + 1) * width;
        to[0] = cooled(below[width - 1] + below[0] + below[width], decay);
        for (int x = 1; x < width; x++)
            to[x] = cooled(below[x - 1] + below[x] + below[x + width], decay);
    }
}
