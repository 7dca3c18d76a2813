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

/// Cuts a table of 256 bytes into 16 steps of 16 bytes. Each holds its entries XORed with the 16
/// before them, except that the first step of each half of the table holds them as they are.
AVX2 static void cut_into_steps(__m256i steps[16], const uint8_t *table) {
    for (int i = 0; i < 16; i++) {
        steps[i] = load16_twice(table + 16 * i);
        if (i % 8) steps[i] = _mm256_xor_si256(steps[i], load16_twice(table + 16 * i - 16));
    }
}

/// Looks indices up in the table that was cut into `steps`. A shuffle gives 0 for a negative index,
/// so each index XORs together only the steps up to its own, which leaves its entry.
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

/// Loads 1, 2, 4, 8 or 16 bytes, with zeros after them.
AVX2 static ALWAYS_INLINE __m128i load_part(const uint8_t *from, int size) {
    if (size == 16) return load16(from);
    if (size == 8) return _mm_loadu_si64(from);
    int32_t few = 0;
    memcpy(&few, from, (size_t)min_int(size, 4));
    return _mm_cvtsi32_si128(few);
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

/// Draws rows from `size` to twice `size` bytes wide. One vector holds a row's first `size` bytes
/// and its last, which may overlap.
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
    bool cheap = effect <= BLIT_KEYED;  // Other effects are too slow to gain by unrolling.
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

AVX2 static ALWAYS_INLINE brush brush_of(const blit_ink *ink, __m256i steps[16]) {
    if (ink->remap) cut_into_steps(steps, ink->remap);
    return (brush){_mm256_set1_epi8((char)ink->key), _mm256_set1_epi8((char)ink->offset),
                   _mm256_set1_epi8((char)-ink->keyed), _mm256_set1_epi8((char)-ink->shadow),
                   steps};
}

AVX2 static void inked(const pixel_block *block, const blit_ink *ink) {
    __m256i steps[16];
    brush with = brush_of(ink, steps);
    if (ink->remap)
        draw(BLIT_REMAPPED, &with, block);
    else
        draw(BLIT_SHIFTED, &with, block);
}

// Blending and sampling fetch their bytes one at a time, at places worked out in vectors. On many
// CPUs a gather is slower than that, and it would read three bytes past the one that is wanted.

/// Keeps an array in memory, from where its elements are cheaper to take than from a vector.
#define KEEP_IN_MEMORY(array) __asm__("" : "+m"(array))

#define FETCH(bytes, from, places, i) _mm_insert_epi8(bytes, (from)[(places)[i]], i)

/// Defines a function that gives the bytes of `from` at 8 places.
#define DEFINE_FETCH_EIGHT(name, place)                                                            \
    AVX2 static ALWAYS_INLINE __m128i name(const uint8_t *from, const place *places) {             \
        __m128i bytes = _mm_cvtsi32_si128(from[places[0]]);                                        \
        bytes = FETCH(FETCH(FETCH(bytes, from, places, 1), from, places, 2), from, places, 3);     \
        bytes = FETCH(FETCH(bytes, from, places, 4), from, places, 5);                             \
        return FETCH(FETCH(bytes, from, places, 6), from, places, 7);                              \
    }
DEFINE_FETCH_EIGHT(fetch_entries, uint16_t)
DEFINE_FETCH_EIGHT(fetch_pixels, int32_t)

/// What `size` bytes of the target, 8 or 16, hold after blending. `plain` says that the ink has no
/// shadow, remap or offset.
AVX2 static ALWAYS_INLINE __m128i blend_at(const brush *with, const blit_ink *ink, bool plain,
                                           const uint8_t *to, const uint8_t *from, int size) {
    __m128i over = load_part(from, size), under = load_part(to, size);
    __m128i clear = _mm_and_si128(_mm_cmpeq_epi8(over, _mm256_castsi256_si128(with->key)),
                                  _mm256_castsi256_si128(with->keyed));
    if (_mm_movemask_epi8(clear) == 0xffff) return under;
    if (!plain)
        over = _mm256_castsi256_si128(mix(ink->remap ? BLIT_REMAPPED : BLIT_SHIFTED, with,
                                          _mm256_zextsi128_si256(over),
                                          _mm256_zextsi128_si256(under)));
    uint16_t places[16];
    store16(places, _mm_unpacklo_epi8(under, over));
    store16(places + 8, _mm_unpackhi_epi8(under, over));
    KEEP_IN_MEMORY(places);
    const uint8_t *table = (const uint8_t *)ink->blend;
    __m128i met = fetch_entries(table, places);
    if (size == 16) met = _mm_unpacklo_epi64(met, fetch_entries(table, places + 8));
    return _mm_blendv_epi8(met, under, clear);
}

AVX2 static ALWAYS_INLINE void blend_parts(pixel_block b, blit_ink ink, bool plain, int size) {
    __m256i steps[16];
    brush with = brush_of(&ink, steps);
    ptrdiff_t last = b.width - size;
    for (ptrdiff_t y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        // The end may overlap the part before it, so it is read before anything is written.
        __m128i end = blend_at(&with, &ink, plain, to + last, from + last, size);
        for (ptrdiff_t x = 0; x < last; x += size)
            store_part(to + x, blend_at(&with, &ink, plain, to + x, from + x, size), size);
        store_part(to + last, end, size);
    }
}

AVX2 static void blended(const pixel_block *block, const blit_ink *ink) {
    if (block->width < 8)
        ingle_blit_blended(block, ink);
    else if (block->width < 16)
        blend_parts(*block, *ink, false, 8);
    else if (ink->shadow || ink->remap || ink->offset)
        blend_parts(*block, *ink, false, 16);
    else
        blend_parts(*block, *ink, true, 16);
}

/// Eight places along one axis of a line, and the step to the next eight.
typedef struct {
    __m256i places, step, period;
} walk;

/// `step_round` for eight places. A sum under the period wraps to a huge number when the period is
/// subtracted, so the smaller of the two is always the right one.
AVX2 static ALWAYS_INLINE __m256i steps_round(__m256i places, __m256i steps, __m256i period) {
    __m256i sums = _mm256_add_epi32(places, steps);
    return _mm256_min_epu32(sums, _mm256_sub_epi32(sums, period));
}

AVX2 static ALWAYS_INLINE walk walk_from(uint32_t place, uint32_t step, int size) {
    __m256i period = _mm256_set1_epi32(size * INGLE_ONE), none = _mm256_setzero_si256();
    __m256i one = _mm256_set1_epi32((int)step), two = steps_round(one, one, period);
    __m256i four = steps_round(two, two, period), places = _mm256_set1_epi32((int)place);
    places = steps_round(places, _mm256_blend_epi32(none, one, 0xaa), period);
    places = steps_round(places, _mm256_blend_epi32(none, two, 0xcc), period);
    places = steps_round(places, _mm256_blend_epi32(none, four, 0xf0), period);
    return (walk){places, steps_round(four, four, period), period};
}

AVX2 static void sample(uint8_t *to, int count, const sampled_line *line) {
    enum { BATCH = 128 };
    if (count < 8 || line->stride < INT16_MIN || line->stride > INT16_MAX) {
        ingle_blit_sample(to, count, line);
        return;
    }
    const uint8_t *from = line->from;
    walk u = walk_from(line->u, line->ux, line->width),
         v = walk_from(line->v, line->vx, line->height);
    // With a column and a row as a pair of 16-bit lanes, one multiply gives column + row * stride.
    __m256i weights = _mm256_set1_epi32((int)line->stride * 65536 + 1);
    int32_t places[BATCH];
    for (; count > 0; count -= BATCH, to += BATCH) {
        ptrdiff_t size = min_int(count, BATCH), x = 0;
        for (ptrdiff_t i = 0; i < size; i += 8) {
            __m256i pairs = _mm256_blend_epi16(_mm256_srli_epi32(u.places, 16), v.places, 0xaa);
            store32(places + i, _mm256_madd_epi16(pairs, weights));
            u.places = steps_round(u.places, u.step, u.period);
            v.places = steps_round(v.places, v.step, v.period);
        }
        for (; x + 8 <= size; x += 8) store_part(to + x, fetch_pixels(from, places + x), 8);
        for (; x < size; x++) to[x] = from[places[x]];
    }
}

/// The columns that 16 pixels show, from the left of their strip.
AVX2 static ALWAYS_INLINE __m128i strip_columns(int u, int ux) {
    __m256i step = _mm256_set1_epi32(ux);
    __m256i low =
        _mm256_add_epi32(_mm256_set1_epi32(u),
                         _mm256_mullo_epi32(step, _mm256_setr_epi32(0, 1, 2, 3, 8, 9, 10, 11)));
    __m256i high = _mm256_add_epi32(low, _mm256_slli_epi32(step, 2));
    __m256i words = _mm256_packs_epi32(_mm256_srai_epi32(low, 16), _mm256_srai_epi32(high, 16));
    return _mm_packs_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
}

/// Draws a strip `size` wide, 8 or 16, as shuffles of `parts` runs of that size from each row.
AVX2 static ALWAYS_INLINE void draw_strip(const pixel_block *b, const blit_scaling *s, int x,
                                          int top, int size, int parts) {
    scaled_strip strip = strip_at(s, x, size);
    __m128i columns = strip_columns(strip.u, s->ux), shuffles[MOST_STRIP_PARTS];
    int starts[MOST_STRIP_PARTS];
    for (int i = 0; i < parts; i++) {
        starts[i] = min_int(strip.left + i * size, s->width - size);
        __m128i within = _mm_add_epi8(columns, _mm_set1_epi8((char)(strip.left - starts[i])));
        // A column outside this part must give 0, which a shuffle does if its top bit is set.
        shuffles[i] = _mm_adds_epu8(within, _mm_set1_epi8(0x70));
    }
    __m128i key = _mm_set1_epi8((char)s->key);
    uint8_t *to = b->to + x;
    for (int y = top, end = min_int(top + STRIP_HEIGHT, b->height); y < end; y++) {
        const uint8_t *from = scaled_row(b, s, y);
        __m128i over = _mm_setzero_si128();
        for (int i = 0; i < parts; i++)
            over = _mm_or_si128(over,
                                _mm_shuffle_epi8(load_part(from + starts[i], size), shuffles[i]));
        if (s->keyed)
            over = _mm_blendv_epi8(over, load_part(to + y * b->to_stride, size),
                                   _mm_cmpeq_epi8(over, key));
        store_part(to + y * b->to_stride, over, size);
    }
}

AVX2 static void scaled(const pixel_block *block, const blit_scaling *scaling) {
    scale_by_strips(block, scaling, draw_strip);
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
    table->blended = blended;
    table->scaled = scaled;
    table->sample = sample;
}

#endif
