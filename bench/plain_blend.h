// The loop that anyone would write for a dissolve in true colour, compiled for this very CPU.

#ifndef BENCH_PLAIN_BLEND_H
#define BENCH_PLAIN_BLEND_H

#include <stddef.h>
#include <stdint.h>

/// Each byte of `mixed` lies `amount` 256ths of the way from that of `from` to that of `to`.
void plain_blend(uint8_t *mixed, const uint8_t *from, const uint8_t *to, size_t count,
                 uint8_t amount);

#endif
