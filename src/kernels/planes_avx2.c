#include "kernels/avx2.h"
#include "kernels/planes.h"

#ifdef HAVE_AVX2

enum { LANES = 32 };

/// A `plane_write`, spread over vectors.
typedef struct {
    __m256i low, high, mask, fixed_mask, fixed_bits, key;
} vectors;

AVX2 static ALWAYS_INLINE void write_vector(uint8_t *to, const uint8_t *from, const vectors *how,
                                            bool wide, bool keyed) {
    __m256i half = _mm256_set1_epi8(15);
    __m256i values = load32(from);
    __m256i old = load32(to);
    __m256i bits = _mm256_shuffle_epi8(how->low, values & half);
    if (wide) bits |= _mm256_shuffle_epi8(how->high, _mm256_srli_epi16(values, 4) & half);
    __m256i chosen = _mm256_cmpeq_epi8(old & how->fixed_mask, how->fixed_bits);
    if (keyed) chosen &= ~_mm256_cmpeq_epi8(values, how->key);
    store32(to, old ^ ((old ^ bits) & how->mask & chosen));
}

AVX2 static ALWAYS_INLINE void write_vectors(uint8_t *to, const uint8_t *from, int count,
                                             const vectors *how, bool wide, bool keyed) {
    // The first and last vectors overlap their neighbours, so that the rest are aligned.
    write_vector(to, from, how, wide, keyed);
    ptrdiff_t last = count - LANES;
#pragma GCC unroll 4
    for (ptrdiff_t x = LANES - (ptrdiff_t)((uintptr_t)to % LANES); x < last; x += LANES)
        write_vector(to + x, from + x, how, wide, keyed);
    write_vector(to + last, from + last, how, wide, keyed);
}

AVX2 static void write_row(uint8_t *to, const uint8_t *from, int count, const plane_write *how) {
    if (count < LANES) {
        ingle_planes_write(to, from, count, how);
        return;
    }
    vectors spread = {load16_twice(how->low),
                      load16_twice(how->high),
                      _mm256_set1_epi8((char)how->mask),
                      _mm256_set1_epi8((char)how->fixed_mask),
                      _mm256_set1_epi8((char)how->fixed_bits),
                      _mm256_set1_epi8((char)how->key)};
    if (how->keyed)
        write_vectors(to, from, count, &spread, true, true);
    else if (how->wide)
        write_vectors(to, from, count, &spread, true, false);
    else
        write_vectors(to, from, count, &spread, false, false);
}

void ingle_planes_avx2(planes_kernels *table) {
    table->write = write_row;
}

#endif
