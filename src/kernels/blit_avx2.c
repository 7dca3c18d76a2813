#include "kernels/avx2.h"
#include "kernels/blit.h"

#ifdef HAVE_AVX2

#include <string.h>

/// An ink, spread over vectors.
typedef struct {
    __m256i key, offset;
    __m256i keyed, shadow;  ///< All ones or all zeros.
    const __m256i *steps;   ///< The remap table, for `look_up`.
} brush;

/// Cuts a table of 256 bytes into sixteenths, each but 0 and 8 as its difference from the last.
AVX2 static void cut_into_steps(__m256i steps[16], const uint8_t *table) {
    for (int i = 0; i < 16; i++) {
        steps[i] = load16_twice(table + 16 * i);
        if (i % 8) steps[i] = _mm256_xor_si256(steps[i], load16_twice(table + 16 * i - 16));
    }
}

/// A shuffle gives 0 for a negative index, so each index gathers the steps up to its own.
AVX2 static ALWAYS_INLINE __m256i look_up(const __m256i *steps, __m256i indices) {
    __m256i rest = _mm256_and_si256(indices, _mm256_set1_epi8(127));
    __m256i lower = _mm256_setzero_si256(), upper = lower;
    for (int i = 0; i < 8; i++) {
        lower = _mm256_xor_si256(lower, _mm256_shuffle_epi8(steps[i], rest));
        upper = _mm256_xor_si256(upper, _mm256_shuffle_epi8(steps[i + 8], rest));
        rest = _mm256_sub_epi8(rest, _mm256_set1_epi8(16));
    }
    return _mm256_blendv_epi8(lower, upper, indices);
}

/// What the target holds after `over` is drawn on `under`.
AVX2 static ALWAYS_INLINE __m256i mix(blit_effect effect, const brush *with, __m256i over,
                                      __m256i under) {
    if (effect == BLIT_COPY || effect == BLIT_MIRROR) return over;
    __m256i clear = _mm256_cmpeq_epi8(over, with->key);
    if (effect == BLIT_KEYED) return _mm256_blendv_epi8(over, under, clear);
    __m256i drawn = _mm256_blendv_epi8(over, under, with->shadow);
    if (effect == BLIT_REMAPPED) drawn = look_up(with->steps, drawn);
    return _mm256_blendv_epi8(_mm256_add_epi8(drawn, with->offset), under,
                              _mm256_and_si256(clear, with->keyed));
}

AVX2 static ALWAYS_INLINE __m128i load_part(const uint8_t *from, int size) {
    __m128i part = _mm_setzero_si128();
    if (size == 16) return load16(from);
    if (size == 8) return _mm_loadu_si64(from);
    int32_t few = 0;
    memcpy(&few, from, (size_t)size);
    return _mm_insert_epi32(part, few, 0);
}

AVX2 static ALWAYS_INLINE void store_part(uint8_t *to, __m128i part, int size) {
    memcpy(to, &part, (size_t)size);
}

/// Reverses the order of the first `size` bytes of each half.
AVX2 static ALWAYS_INLINE __m256i reverse_halves(__m256i bytes, int size) {
    __m256i rising = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    return _mm256_shuffle_epi8(bytes, _mm256_sub_epi8(_mm256_set1_epi8((char)(size - 1)), rising));
}

/// Draws rows of `size` to twice that, as their first and last `size` bytes in one vector.
AVX2 static ALWAYS_INLINE void draw_narrow(blit_effect effect, const brush *with, pixel_block b,
                                           int size) {
    ptrdiff_t last = b.width - size;
    for (ptrdiff_t y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        __m128i left = load_part(from, size), right = load_part(from + last, size);
        __m256i over = effect == BLIT_MIRROR ? reverse_halves(_mm256_setr_m128i(right, left), size)
                                             : _mm256_setr_m128i(left, right);
        __m256i under = _mm256_setr_m128i(load_part(to, size), load_part(to + last, size));
        __m256i mixed = mix(effect, with, over, under);
        store_part(to, _mm256_castsi256_si128(mixed), size);
        store_part(to + last, _mm256_extracti128_si256(mixed, 1), size);
    }
}

AVX2 static ALWAYS_INLINE __m256i mix_at(blit_effect effect, const brush *with, const uint8_t *to,
                                         const uint8_t *from, int width, ptrdiff_t x) {
    if (effect != BLIT_MIRROR) return mix(effect, with, load32(from + x), load32(to + x));
    return _mm256_permute4x64_epi64(reverse_halves(load32(from + width - 32 - x), 16), 0x4e);
}

/// Draws rows of 32 bytes or more, as whole vectors and one that ends the row.
AVX2 static ALWAYS_INLINE void draw_wide(blit_effect effect, const brush *with, pixel_block b) {
    for (ptrdiff_t y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        // The end may overlap the vector before it, so it is read before anything is written.
        __m256i end = mix_at(effect, with, to, from, b.width, b.width - 32);
        for (ptrdiff_t x = 0; x < b.width - 32; x += 32)
            store32(to + x, mix_at(effect, with, to, from, b.width, x));
        store32(to + b.width - 32, end);
    }
}

/// Draws 64 keyed pixels.
AVX2 static ALWAYS_INLINE void draw_stretch(uint8_t *to, const uint8_t *from, __m256i key) {
    __m256i left = load32(from), right = load32(from + 32);
    __m256i left_clear = _mm256_cmpeq_epi8(left, key), right_clear = _mm256_cmpeq_epi8(right, key);
    if (_mm256_movemask_epi8(_mm256_or_si256(left_clear, right_clear))) {
        if (_mm256_movemask_epi8(_mm256_and_si256(left_clear, right_clear)) == -1) return;
        left = _mm256_blendv_epi8(left, load32(to), left_clear);
        right = _mm256_blendv_epi8(right, load32(to + 32), right_clear);
    }
    store32(to, left);
    store32(to + 32, right);
}

/// Wide art is mostly long stretches that are wholly clear or wholly opaque, and neither needs the
/// target read. In a small sprite they are too short for the branch to pay.
AVX2 static void draw_scenery(pixel_block b, __m256i key) {
    for (ptrdiff_t y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        for (ptrdiff_t x = 0; x < b.width - 64; x += 64) draw_stretch(to + x, from + x, key);
        draw_stretch(to + b.width - 64, from + b.width - 64, key);
    }
}

/// Draws `rows` rows of exactly `size` bytes, in 8 vectors at most. Reading all before writing any
/// keeps loads that miss the cache from queueing behind stores.
AVX2 static ALWAYS_INLINE void draw_group(blit_effect effect, const brush *with,
                                          const pixel_block *b, ptrdiff_t top, int rows, int size) {
    __m256i mixed[8];
    int across = (size + 31) / 32;
    for (int i = 0; i < rows * across; i++) {
        const uint8_t *to = b->to + (top + i / across) * b->to_stride;
        const uint8_t *from = b->from + (top + i / across) * b->from_stride;
        if (size >= 32) {
            mixed[i] = mix_at(effect, with, to, from, size, i % across * 32);
            continue;
        }
        __m256i over = _mm256_castsi128_si256(load_part(from, size));
        if (effect == BLIT_MIRROR) over = reverse_halves(over, size);
        mixed[i] = mix(effect, with, over, _mm256_castsi128_si256(load_part(to, size)));
    }
    for (int i = 0; i < rows * across; i++) {
        uint8_t *to = b->to + (top + i / across) * b->to_stride;
        if (size >= 32)
            store32(to + i % across * 32, mixed[i]);
        else
            store_part(to, _mm256_castsi256_si128(mixed[i]), size);
    }
}

/// Draws rows of exactly `size` bytes, as the usual tiles and sprites have.
AVX2 static ALWAYS_INLINE void draw_exact(blit_effect effect, const brush *with, pixel_block b,
                                          int size) {
    ptrdiff_t y = 0;
    int rows = size > 32 ? 4 : 8;
    for (; y + rows <= b.height; y += rows) draw_group(effect, with, &b, y, rows, size);
    for (; y < b.height; y++) draw_group(effect, with, &b, y, 1, size);
}

AVX2 static ALWAYS_INLINE void draw(blit_effect effect, const brush *with,
                                    const pixel_block *block) {
    pixel_block b = *block;
    bool cheap = effect <= BLIT_KEYED;  // Only then do a loop's own costs matter.
    if (cheap && b.width == 32)
        draw_exact(effect, with, b, 32);
    else if (cheap && b.width == 16)
        draw_exact(effect, with, b, 16);
    else if (cheap && b.width == 8)
        draw_exact(effect, with, b, 8);
    else if (cheap && b.width == 64)
        draw_exact(effect, with, b, 64);
    else if (b.width > 32)
        draw_wide(effect, with, b);
    else if (b.width >= 16)
        draw_narrow(effect, with, b, 16);
    else if (b.width >= 8)
        draw_narrow(effect, with, b, 8);
    else if (b.width >= 4)
        draw_narrow(effect, with, b, 4);
    else if (b.width >= 2)
        draw_narrow(effect, with, b, 2);
    else
        draw_narrow(effect, with, b, 1);
}

AVX2 static void copy(const pixel_block *block) {
    draw(BLIT_COPY, NULL, block);
}

AVX2 static void mirror(const pixel_block *block) {
    draw(BLIT_MIRROR, NULL, block);
}

AVX2 static void keyed(const pixel_block *block, uint8_t key) {
    brush with = {.key = _mm256_set1_epi8((char)key)};
    if (block->width > 96)
        draw_scenery(*block, with.key);
    else
        draw(BLIT_KEYED, &with, block);
}

AVX2 static void inked(const pixel_block *block, const blit_ink *ink) {
    __m256i steps[16];
    brush with = {_mm256_set1_epi8((char)ink->key), _mm256_set1_epi8((char)ink->offset),
                  _mm256_set1_epi8((char)-ink->keyed), _mm256_set1_epi8((char)-ink->shadow), steps};
    if (!ink->remap) {
        draw(BLIT_SHIFTED, &with, block);
        return;
    }
    cut_into_steps(steps, ink->remap);
    draw(BLIT_REMAPPED, &with, block);
}

/// Transposes 8 by 8 bytes, by interleaving rows, then pairs, then fours.
AVX2 static ALWAYS_INLINE void transpose_square(uint8_t *to, ptrdiff_t to_stride,
                                                const uint8_t *from, ptrdiff_t from_stride) {
    __m128i pairs[4], fours[4];
    for (int i = 0; i < 4; i++)
        pairs[i] = _mm_unpacklo_epi8(load_part(from + 2 * i * from_stride, 8),
                                     load_part(from + (2 * i + 1) * from_stride, 8));
    for (int i = 0; i < 2; i++) {
        fours[i] = _mm_unpacklo_epi16(pairs[2 * i], pairs[2 * i + 1]);
        fours[i + 2] = _mm_unpackhi_epi16(pairs[2 * i], pairs[2 * i + 1]);
    }
    for (int i = 0; i < 4; i++) {
        __m128i rows = i % 2 ? _mm_unpackhi_epi32(fours[i - 1], fours[i])
                             : _mm_unpacklo_epi32(fours[i], fours[i + 1]);
        store_part(to + 2 * i * to_stride, rows, 8);
        store_part(to + (2 * i + 1) * to_stride, _mm_unpackhi_epi64(rows, rows), 8);
    }
}

AVX2 static void transpose(const pixel_block *block) {
    transpose_by_squares(block, transpose_square);
}

void ingle_blit_avx2(blit_kernels *table) {
    table->copy = copy;
    table->keyed = keyed;
    table->inked = inked;
    table->mirror = mirror;
    table->transpose = transpose;
}

#endif
