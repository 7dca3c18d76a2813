// A gather is slower than a plain loop on most CPUs with AVX2, so indices in general are looked up
// by scalar loads into vectors. But neighbouring pixels of real art tend to have neighbouring
// indices, and byte shuffles look those up 32 at a time.

#include "kernels/avx2.h"
#include "kernels/expand.h"

#ifdef HAVE_AVX2

#include "core/numbers.h"

/// How many pixels are tested together for a shortcut.
enum { RUN = 64 };

/// Fills the entries below `end`, a multiple of 8, and with `channels` in both shapes.
AVX2 static ALWAYS_INLINE void fill_entries(color_table *table, const ingle_palette *palette,
                                            ingle_order order, int end, bool channels) {
    __m256i swap = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15));
    __m256i sort = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
    for (int index = 0; index < end; index += 8) {
        __m256i colors = load32(&palette->colors[index]);
        if (order == INGLE_BGRA) colors = _mm256_shuffle_epi8(colors, swap);
        store32(&table->colors[index], colors);
        if (!channels) continue;
        uint8_t sorted[4][8];
        store32(sorted, _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(colors, sort),
                                                    _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
        for (int i = 0; i < 4; i++) memcpy(&table->channels[i][index], sorted[i], 8);
    }
}

AVX2 static void fill_table(color_table *table, const ingle_palette *palette, ingle_order order) {
    fill_entries(table, palette, order, 256, true);
}

AVX2 static ALWAYS_INLINE void put16(uint8_t *to, __m128i pixels, bool stream) {
    if (stream)
        _mm_stream_si128((void *)to, pixels);
    else
        store16(to, pixels);
}

AVX2 static ALWAYS_INLINE void put32(uint8_t *to, __m256i pixels, bool stream) {
    if (stream)
        _mm256_stream_si256((void *)to, pixels);
    else
        store32(to, pixels);
}

AVX2 static ALWAYS_INLINE __m128i look_up_four(uint32_t indices, const color_table *table) {
    __m128i pixels = _mm_cvtsi32_si128((int)table->colors[indices & 255]);
    pixels = _mm_insert_epi32(pixels, (int)table->colors[indices >> 8 & 255], 1);
    pixels = _mm_insert_epi32(pixels, (int)table->colors[indices >> 16 & 255], 2);
    return _mm_insert_epi32(pixels, (int)table->colors[indices >> 24], 3);
}

/// Loads are the limit, so eight indices come in one.
static ALWAYS_INLINE uint64_t eight_indices(const uint8_t *from) {
    uint64_t indices;
    memcpy(&indices, from, 8);
    return indices;
}

AVX2 static ALWAYS_INLINE void expand_eight(uint8_t *to, const uint8_t *from,
                                            const color_table *table, bool stream) {
    uint64_t indices = eight_indices(from);
    put16(to, look_up_four((uint32_t)indices, table), stream);
    put16(to + 16, look_up_four((uint32_t)(indices >> 32), table), stream);
}

AVX2 static ALWAYS_INLINE void expand_few(uint8_t *to, const uint8_t *from, ptrdiff_t count,
                                          const color_table *table) {
    ptrdiff_t x = 0;
    for (; x + 8 <= count; x += 8) expand_eight(to + 4 * x, from + x, table, false);
    expand_singly(to + 4 * x, from + x, count & 7, table);
}

/// Expands 32 indices that lie under `first` + 16 * `tables`, given as their distances from
/// `first`.
AVX2 static ALWAYS_INLINE void expand_near(uint8_t *to, __m256i distances, int first, int tables,
                                           const color_table *table, bool stream) {
    // The unpacking below works within halves; this order makes up for that.
    distances = _mm256_permutevar8x32_epi32(distances, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
    __m256i channels[4] = {0};
    for (int i = 0; i < tables; i++) {
        // A shuffle gives 0 for a pick of 128 or more, which all but this table's 16 become.
        __m256i picks = _mm256_sub_epi8(distances, _mm256_set1_epi8((char)(16 * i)));
        if (i < tables - 1) picks = _mm256_adds_epu8(picks, _mm256_set1_epi8(128 - 16));
        for (int c = 0; c < 4; c++) {
            __m256i bytes = load16_twice(&table->channels[c][first + 16 * i]);
            channels[c] = _mm256_or_si256(channels[c], _mm256_shuffle_epi8(bytes, picks));
        }
    }
    __m256i front = _mm256_unpacklo_epi8(channels[0], channels[1]);
    __m256i back = _mm256_unpacklo_epi8(channels[2], channels[3]);
    put32(to, _mm256_unpacklo_epi16(front, back), stream);
    put32(to + 32, _mm256_unpackhi_epi16(front, back), stream);
    front = _mm256_unpackhi_epi8(channels[0], channels[1]);
    back = _mm256_unpackhi_epi8(channels[2], channels[3]);
    put32(to + 64, _mm256_unpacklo_epi16(front, back), stream);
    put32(to + 96, _mm256_unpackhi_epi16(front, back), stream);
}

AVX2 static ALWAYS_INLINE int lowest_byte(__m256i bytes) {
    __m128i low = _mm_min_epu8(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256(bytes, 1));
    return _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu8(low, _mm_srli_epi16(low, 8)))) & 255;
}

/// Expands a run, if it is flat or its indices lie close together. Gives whether it did.
AVX2 static ALWAYS_INLINE bool take_shortcut(uint8_t *to, const uint8_t *from,
                                             const color_table *table, bool stream) {
    __m256i left = load32(from), right = load32(from + 32), one = _mm256_set1_epi8((char)from[0]);
    __m256i changes = _mm256_or_si256(_mm256_xor_si256(left, one), _mm256_xor_si256(right, one));
    if (_mm256_testz_si256(changes, changes)) {
        __m256i pixels = _mm256_set1_epi32((int)table->colors[from[0]]);
        for (int i = 0; i < 4 * RUN; i += 32) put32(to + i, pixels, stream);
        return true;
    }
    int first = min_int(lowest_byte(_mm256_min_epu8(left, right)), 256 - 32);
    left = _mm256_sub_epi8(left, _mm256_set1_epi8((char)first));
    right = _mm256_sub_epi8(right, _mm256_set1_epi8((char)first));
    __m256i spread = _mm256_or_si256(left, right);
    if (!_mm256_testz_si256(spread, _mm256_set1_epi8(~31))) return false;
    if (_mm256_testz_si256(spread, _mm256_set1_epi8(16))) {
        expand_near(to, left, first, 1, table, stream);
        expand_near(to + 128, right, first, 1, table, stream);
    } else {
        expand_near(to, left, first, 2, table, stream);
        expand_near(to + 128, right, first, 2, table, stream);
    }
    return true;
}

AVX2 static ALWAYS_INLINE void expand_rows(pixel_block b, const color_table *table, bool stream) {
    // After many runs with no shortcut, as in a photograph, only every eighth is tested.
    unsigned misses = 0;
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        ptrdiff_t x = stream || b.width >= 8 * RUN ? min_int(pixels_to_line(to), b.width) : 0;
        expand_few(to, from, x, table);
        for (; x + RUN <= b.width; x += RUN) {
            if ((misses < 32 || misses % 8 == 0) &&
                take_shortcut(to + 4 * x, from + x, table, stream)) {
                misses = 0;
                continue;
            }
            misses++;
#pragma GCC unroll 8
            for (int i = 0; i < RUN; i += 8)
                expand_eight(to + 4 * (x + i), from + x + i, table, stream);
        }
        expand_few(to + 4 * x, from + x, b.width - x, table);
    }
    if (stream) _mm_sfence();
}

AVX2 void ingle_expand_narrow_avx2(const pixel_block *block, const color_table *table) {
    pixel_block b = *block;
    for (int y = 0; y < b.height; y++)
        expand_few(b.to + y * b.to_stride, b.from + y * b.from_stride, b.width, table);
}

AVX2 static void plain(const pixel_block *block, const color_table *table, bool stream) {
    if (block->width < RUN)
        ingle_expand_narrow_avx2(block, table);
    else if (stream && rows_aligned(block, 4))
        expand_rows(*block, table, true);
    else
        expand_rows(*block, table, false);
}

/// A power of two, from 32, that every index is below. The block is at least 32 wide.
AVX2 static ALWAYS_INLINE int index_bound(pixel_block b) {
    __m256i bits = _mm256_setzero_si256();
    for (int y = 0; y < b.height; y++) {
        const uint8_t *from = b.from + y * b.from_stride;
        for (int x = 0; x + 32 < b.width; x += 32) bits = _mm256_or_si256(bits, load32(from + x));
        bits = _mm256_or_si256(bits, load32(from + b.width - 32));
    }
    int bound = 32;
    while (bound < 256 && !_mm256_testz_si256(bits, _mm256_set1_epi8((char)-bound))) bound *= 2;
    return bound;
}

/// Sorting a table into channels is most of its cost. Pictures with a palette to a row mostly have
/// up to 32 colours, so only those are sorted; any others are looked up without channels.
AVX2 static void brief(const pixel_block *block, const ingle_palette *palette, ingle_order order) {
    pixel_block b = *block;
    color_table table;
    int bound = b.width < 32 ? 256 : index_bound(b);
    if (bound > 32) {
        fill_entries(&table, palette, order, bound, false);
        ingle_expand_narrow_avx2(block, &table);
        return;
    }
    fill_entries(&table, palette, order, 32, true);
    for (int y = 0; y < b.height; y++) {
        for (int x = 0; x < b.width; x += 32) {
            x = min_int(x, b.width - 32);
            uint8_t *to = b.to + y * b.to_stride + 4 * x;
            __m256i indices = load32(b.from + y * b.from_stride + x);
            if (_mm256_testz_si256(indices, _mm256_set1_epi8(16)))
                expand_near(to, indices, 0, 1, &table, false);
            else
                expand_near(to, indices, 0, 2, &table, false);
        }
    }
}

/// Writes the squares of eight indices, all their rows at once, for a scale of up to 4.
AVX2 static ALWAYS_INLINE void scale_eight(uint8_t *to, ptrdiff_t stride, const uint8_t *from,
                                           const color_table *table, int scale, bool stream) {
    uint64_t indices = eight_indices(from);
    __m256i colors = _mm256_setr_m128i(look_up_four((uint32_t)indices, table),
                                       look_up_four((uint32_t)(indices >> 32), table));
    __m256i wide[4];
    for (int i = 0, x = 0; i < scale; i++, x += 8)
        wide[i] = _mm256_permutevar8x32_epi32(
            colors,
            _mm256_setr_epi32(x / scale, (x + 1) / scale, (x + 2) / scale, (x + 3) / scale,
                              (x + 4) / scale, (x + 5) / scale, (x + 6) / scale, (x + 7) / scale));
    for (int y = 0; y < scale; y++) {
        for (int i = 0; i < scale; i++) {
            uint8_t *next = to + y * stride + 32 * i;
            if (stream) {
                put16(next, _mm256_castsi256_si128(wide[i]), true);
                put16(next + 16, _mm256_extracti128_si256(wide[i], 1), true);
            } else {
                store32(next, wide[i]);
            }
        }
    }
}

AVX2 static ALWAYS_INLINE void scale_small(pixel_block b, const color_table *table, int scale,
                                           bool stream) {
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * scale * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        ptrdiff_t x = 0, last = b.width - 8;
        if (stream)
            for (; x <= last; x += 8)
                scale_eight(to + 4 * scale * x, b.to_stride, from + x, table, scale, true);
        for (; x < b.width; x += 8) {
            x = min_i64(x, last);
            scale_eight(to + 4 * scale * x, b.to_stride, from + x, table, scale, false);
        }
    }
    if (stream) _mm_sfence();
}

/// Fills the first row of each square with vectors that may overlap, and copies that row.
AVX2 static void scale_large(pixel_block b, const color_table *table, int scale) {
    for (int y = 0; y < b.height; y++) {
        uint8_t *row = b.to + y * scale * b.to_stride, *to = row;
        for (int x = 0; x < b.width; x++, to += 4 * scale) {
            __m128i pixels = _mm_set1_epi32((int)table->colors[b.from[y * b.from_stride + x]]);
            for (int i = 0; i < scale - 4; i += 4) store16(to + 4 * i, pixels);
            store16(to + 4 * (scale - 4), pixels);
        }
        repeat_row(row, b.to_stride, b.width, scale);
    }
}

AVX2 static void scaled(const pixel_block *block, const color_table *table, int scale,
                        bool stream) {
    stream = stream && rows_aligned(block, 16);
    if (scale > 4)
        scale_large(*block, table, scale);
    else if (block->width < 8)
        ingle_expand_scaled(block, table, scale, false);
    else if (scale == 2)
        scale_small(*block, table, 2, stream);
    else if (scale == 3)
        scale_small(*block, table, 3, stream);
    else
        scale_small(*block, table, 4, stream);
}

void ingle_expand_avx2(expand_kernels *table) {
    *table = (expand_kernels){fill_table, plain, scaled, brief};
}

#endif
