#include "plain_blend.h"

void plain_blend(uint8_t *restrict mixed, const uint8_t *restrict from, const uint8_t *restrict to,
                 size_t count, uint8_t amount) {
    // Sums that fit 16 bits let the compiler put twice as many in a vector.
    for (size_t i = 0; i < count; i++)
        mixed[i] = (uint16_t)(from[i] * (256 - amount) + to[i] * amount + 128) >> 8;
}
