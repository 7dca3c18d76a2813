#include "kernels/avx2.h"
#include "kernels/surface.h"

#ifdef HAVE_AVX2

#include "core/numbers.h"

/// The 256 marks of `mark_seen`, as bits.
AVX2 static ALWAYS_INLINE ingle_index_set to_bits(const uint8_t *seen) {
    ingle_index_set set;
    for (int i = 0; i < 4; i++) {
        uint64_t low = (uint32_t)_mm256_movemask_epi8(load32(seen + 64 * i));
        uint64_t high = (uint32_t)_mm256_movemask_epi8(load32(seen + 64 * i + 32));
        set.words[i] = low | high << 32;
    }
    return set;
}

/// Whether `set` holds all 32 indices.
AVX2 static ALWAYS_INLINE bool all_in(const ingle_index_set *set, __m256i indices) {
    __m256i byte = _mm256_and_si256(_mm256_srli_epi16(indices, 3), _mm256_set1_epi8(15));
    __m256i held =
        _mm256_blendv_epi8(_mm256_shuffle_epi8(load16_twice(set->words), byte),
                           _mm256_shuffle_epi8(load16_twice(set->words + 2), byte), indices);
    __m256i bit = _mm256_shuffle_epi8(_mm256_set1_epi64x((long long)UINT64_C(0x8040201008040201)),
                                      _mm256_and_si256(indices, _mm256_set1_epi8(7)));
    return _mm256_testc_si256(held, bit);
}

/// Marks a large picture's indices. After its first rows few are new, so each 32 pixels are tested
/// against those seen so far, and marked only if they hold another.
AVX2 static void mark_new(uint8_t *seen, const uint8_t *from, ptrdiff_t stride, int width,
                          int height) {
    ingle_index_set set = {0};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x += 32) {
            const uint8_t *next = from + y * stride + min_int(x, width - 32);
            if (all_in(&set, load32(next))) continue;
            mark_seen(seen, next, 32);
            set = to_bits(seen);
        }
    }
}

/// Marks a cell of 16 columns, leaving out each row that is like the one before.
AVX2 static void mark_cell(uint8_t *seen, const uint8_t *from, ptrdiff_t stride, int height) {
    __m128i last = _mm_set1_epi8((char)from[0]);
    mark_seen(seen, from, 1);
    for (int y = 0; y < height; y++) {
        __m128i row = load16(from + y * stride), change = _mm_xor_si128(row, last);
        if (!_mm_testz_si128(change, change)) mark_seen(seen, from + y * stride, 16);
        last = row;
    }
}

AVX2 static ingle_index_set indices(const uint8_t *from, ptrdiff_t stride, int width, int height) {
    uint8_t seen[256];
    for (int i = 0; i < 256; i += 32) store32(seen + i, _mm256_setzero_si256());
    if (width == 16)
        mark_cell(seen, from, stride, height);
    else if (width >= 32 && width * height >= 2048)
        mark_new(seen, from, stride, width, height);
    else
        for (int y = 0; y < height; y++) mark_seen(seen, from + y * stride, width);
    return to_bits(seen);
}

AVX2 static void pick(uint8_t *to, const uint8_t *from, const uint16_t *starts,
                      const uint8_t *picks, int groups) {
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < groups; i++)
        store16(to + 16 * i, _mm_shuffle_epi8(load16(from + starts[i]), load16(picks + 16 * i)));
}

void ingle_surface_avx2(surface_kernels *table) {
    *table = (surface_kernels){indices, pick};
}

#endif
