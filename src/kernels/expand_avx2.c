// A gather is slower than a plain loop on most CPUs with AVX2, so indices in general are looked up
// by scalar loads into vectors. But neighbouring pixels of real art tend to use one part of the
// palette, and byte shuffles look those up 32 at a time.

#include "kernels/avx2.h"
#include "kernels/expand.h"

#ifdef HAVE_AVX2

#include "core/numbers.h"

/// How many pixels are tested together for a shortcut.
enum { RUN = 64 };

/// Makes the compiler work `value` out here, and as it is written.
#define SETTLE(value) __asm__ volatile("" : "+r"(value))

/// Fills the table's `colors` below `end`, a multiple of 8, and its `channels` too if asked.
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

/// Loads are the limit, so the four indices are read in one.
AVX2 static ALWAYS_INLINE __m128i look_up_four(const uint8_t *from, const color_table *table) {
    uint32_t four;
    memcpy(&four, from, 4);
    size_t indices = four;
    __m128i pixels = _mm_cvtsi32_si128((int)table->colors[indices & 255]);
    pixels = _mm_insert_epi32(pixels, (int)table->colors[indices >> 8 & 255], 1);
    indices >>= 16;
    SETTLE(indices);  // Or GCC shifts a copy for each index, which takes 7% longer.
    pixels = _mm_insert_epi32(pixels, (int)table->colors[indices & 255], 2);
    return _mm_insert_epi32(pixels, (int)table->colors[indices >> 8], 3);
}

AVX2 static ALWAYS_INLINE void expand_eight(uint8_t *to, const uint8_t *from,
                                            const color_table *table, bool stream) {
    __m128i left = look_up_four(from, table), right = look_up_four(from + 4, table);
    put16(to, left, stream);
    put16(to + 16, right, stream);
}

AVX2 static ALWAYS_INLINE void expand_few(uint8_t *to, const uint8_t *from, ptrdiff_t count,
                                          const color_table *table) {
    ptrdiff_t x = 0;
    for (; x + 8 <= count; x += 8) expand_eight(to + 4 * x, from + x, table, false);
    expand_singly(to + 4 * x, from + x, count & 7, table);
}

/// Expands 32 indices that all lie in one bank of the palette. A bank is `size` entries, 16 or 32,
/// and `first`, a multiple of that size, is its lowest.
AVX2 static ALWAYS_INLINE void expand_in_bank(uint8_t *to, __m256i indices, int first, int size,
                                              const color_table *table, bool stream) {
    // The unpacking below works within halves; this order makes up for that.
    indices = _mm256_permutevar8x32_epi32(indices, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
    __m256i picks = indices & _mm256_set1_epi8((char)(size - 1));
    // A shuffle reads a pick's low four bits, but gives 0 if its top bit is set. So the lower 16
    // entries get picks with that bit set for the upper 16, and the reverse.
    if (size == 32) picks = _mm256_add_epi8(picks, _mm256_set1_epi8(128 - 16));
    __m256i channels[4];
    for (int c = 0; c < 4; c++) {
        const uint8_t *bank = table->channels[c] + first;
        channels[c] = _mm256_shuffle_epi8(load16_twice(bank), picks);
        if (size == 32)
            channels[c] |=
                _mm256_shuffle_epi8(load16_twice(bank + 16), picks ^ _mm256_set1_epi8(-128));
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

/// Nonzero unless all of a run's indices lie in one bank of `size` entries, a power of two.
///
/// Banks start at multiples of their size, which keeps this test to a few instructions. Starting
/// one at a run's lowest index would fit more runs, but takes most of the time that shuffles save.
AVX2 static ALWAYS_INLINE int leaves_bank(const uint8_t *run, int size) {
    __m256i first = _mm256_set1_epi8((char)run[0]);
    __m256i varying_bits = (load32(run) ^ first) | (load32(run + 32) ^ first);
    return _mm256_movemask_epi8(
        _mm256_adds_epu8(varying_bits, _mm256_set1_epi8((char)(128 - size))));
}

/// Expands a run whose indices all lie in one bank of 32.
AVX2 static ALWAYS_INLINE void take_shortcut(uint8_t *to, const uint8_t *from,
                                             const color_table *table, bool stream) {
    int index = from[0];
    __m256i left = load32(from), right = load32(from + 32);
    if (leaves_bank(from, 16)) {
        expand_in_bank(to, left, index & ~31, 32, table, stream);
        expand_in_bank(to + 128, right, index & ~31, 32, table, stream);
    } else if (leaves_bank(from, 1)) {
        expand_in_bank(to, left, index & ~15, 16, table, stream);
        expand_in_bank(to + 128, right, index & ~15, 16, table, stream);
    } else {
        __m256i pixels = _mm256_set1_epi32((int)table->colors[index]);
        for (int i = 0; i < 4 * RUN; i += 32) put32(to + i, pixels, stream);
    }
}

/// Each run is tested while the one before it is drawn. A CPU that guesses the branch wrong then
/// finds out at once, so art that goes in and out of the shortcut is no slower than noise.
AVX2 static ALWAYS_INLINE void expand_runs(uint8_t *to, const uint8_t *from, ptrdiff_t runs,
                                           const color_table *table, bool stream) {
    if (!runs) return;
    for (int next_scattered = leaves_bank(from, 32); runs--; from += RUN, to += 4 * RUN) {
        int scattered = next_scattered;
        if (runs) next_scattered = leaves_bank(from + RUN, 32);
        SETTLE(next_scattered);
        if (!scattered) {
            take_shortcut(to, from, table, stream);
            continue;
        }
#pragma GCC unroll 8
        for (int x = 0; x < RUN; x += 8) expand_eight(to + 4 * x, from + x, table, stream);
    }
}

AVX2 static ALWAYS_INLINE void expand_rows(pixel_block b, const color_table *table, bool stream) {
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        // Streaming needs aligned stores, and a long row gains by them.
        ptrdiff_t x = stream || b.width >= 8 * RUN ? min_int(pixels_to_line(to), b.width) : 0;
        expand_few(to, from, x, table);
        ptrdiff_t runs = (b.width - x) / RUN;
        expand_runs(to + 4 * x, from + x, runs, table, stream);
        x += runs * RUN;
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

/// The least of 32, 64, 128 and 256 that every index is below. The block is at least 32 wide.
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

/// Fills only as much of a table as the block uses. Filling the channels is most of the cost, so
/// they are filled only for a block of up to 32 colours, which is usual with a palette a row.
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
                expand_in_bank(to, indices, 0, 16, &table, false);
            else
                expand_in_bank(to, indices, 0, 32, &table, false);
        }
    }
}

/// Writes the top `rows` rows of the squares of eight indices, for a scale of up to 4.
AVX2 static ALWAYS_INLINE void scale_eight(uint8_t *to, ptrdiff_t stride, int rows,
                                           const uint8_t *from, const color_table *table,
                                           int scale) {
    __m256i wide[4];
    if (scale == 4) {
        // This needs no permute across halves, which is slow where vectors are two of 128 bits.
        for (int i = 0; i < 4; i++)
            wide[i] =
                _mm256_blend_epi32(_mm256_set1_epi32((int)table->colors[from[2 * i]]),
                                   _mm256_set1_epi32((int)table->colors[from[2 * i + 1]]), 0xf0);
    } else {
        __m256i colors =
            _mm256_setr_m128i(look_up_four(from, table), look_up_four(from + 4, table));
        for (int i = 0, x = 0; i < scale; i++, x += 8)
            wide[i] = _mm256_permutevar8x32_epi32(
                colors, _mm256_setr_epi32(x / scale, (x + 1) / scale, (x + 2) / scale,
                                          (x + 3) / scale, (x + 4) / scale, (x + 5) / scale,
                                          (x + 6) / scale, (x + 7) / scale));
    }
    for (int y = 0; y < rows; y++)
        for (int i = 0; i < scale; i++) store32(to + y * stride + 32 * i, wide[i]);
}

/// Writes the top `rows` rows of the squares of `count` indices, 8 or more.
AVX2 static ALWAYS_INLINE void scale_row(uint8_t *to, ptrdiff_t stride, int rows,
                                         const uint8_t *from, int count, const color_table *table,
                                         int scale) {
    ptrdiff_t x = 0, last = count - 8;
    for (; x <= last; x += 8) scale_eight(to + 4 * scale * x, stride, rows, from + x, table, scale);
    // The last eight overlap those before.
    if (x < count) scale_eight(to + 4 * scale * last, stride, rows, from + last, table, scale);
}

/// Copies past the caches, to a multiple of 16.
AVX2 static ALWAYS_INLINE void stream_bytes(uint8_t *to, const uint8_t *from, ptrdiff_t size) {
    ptrdiff_t at = (ptrdiff_t)((uintptr_t)to & 16);
    if (at) put16(to, load16(from), true);
    for (; at + 32 <= size; at += 32) put32(to + at, load32(from + at), true);
    if (at + 16 <= size) put16(to + at, load16(from + at), true);
    for (at = size & ~15; at < size; at += 4) memcpy(to + at, from + at, 4);
}

/// Streams the squares of `count` indices, 8 or more. A piece of their top row is made in the
/// cache and copied to each row in turn, since streaming to several rows at once can take twice as
/// long, where the stride is a multiple of 2 KiB.
AVX2 static ALWAYS_INLINE void stream_squares(uint8_t *to, ptrdiff_t stride, const uint8_t *from,
                                              int count, const color_table *table, int scale) {
    enum { PIECE = 256 };
    _Alignas(32) uint8_t piece[(PIECE + 8) * 4 * 4];
    for (int x = 0, length; x < count; x += length) {
        length = count - x < PIECE + 8 ? count - x : PIECE;
        scale_row(piece, 0, 1, from + x, length, table, scale);
        for (int y = 0; y < scale; y++)
            stream_bytes(to + y * stride + 4 * scale * x, piece, 4 * scale * length);
    }
}

/// How the rows of the squares are written.
typedef enum { ROW_BY_ROW, ALL_AT_ONCE, STREAMED } row_order;

AVX2 static ALWAYS_INLINE void scale_small(pixel_block b, const color_table *table, int scale,
                                           row_order order) {
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * scale * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        if (order == STREAMED) {
            stream_squares(to, b.to_stride, from, b.width, table, scale);
        } else if (order == ALL_AT_ONCE) {
            scale_row(to, b.to_stride, scale, from, b.width, table, scale);
        } else {
            scale_row(to, b.to_stride, 1, from, b.width, table, scale);
            repeat_row(to, b.to_stride, b.width, scale);
        }
    }
    if (order == STREAMED) _mm_sfence();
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

AVX2 static void scale_in_order(const pixel_block *block, const color_table *table, int scale,
                                bool stream, row_order order) {
    if (stream && rows_aligned(block, 16)) order = STREAMED;
    if (scale > 4)
        scale_large(*block, table, scale);
    else if (block->width < 8)
        ingle_expand_scaled(block, table, scale, false);
    else if (scale == 2)
        scale_small(*block, table, 2, order);
    else if (scale == 3)
        scale_small(*block, table, 3, order);
    else
        scale_small(*block, table, 4, order);
}

static void scaled(const pixel_block *block, const color_table *table, int scale, bool stream) {
    scale_in_order(block, table, scale, stream, ALL_AT_ONCE);
}

/// Writing four rows at once lost to a plain loop on a Zen 1, so this writes long rows in that
/// loop's order.
static void scaled_half_width(const pixel_block *block, const color_table *table, int scale,
                              bool stream) {
    bool by_rows = scale == 4 && block->width >= 64;
    scale_in_order(block, table, scale, stream, by_rows ? ROW_BY_ROW : ALL_AT_ONCE);
}

/// A Zen 3 streams at most about 23 GB a second. Filling several rows at once through its caches
/// was faster at every size up to 8K.
static void scaled_unstreamed(const pixel_block *block, const color_table *table, int scale,
                              bool stream) {
    (void)stream;
    scale_in_order(block, table, scale, false, ALL_AT_ONCE);
}

void ingle_expand_avx2(expand_kernels *table) {
    *table = (expand_kernels){fill_table, plain, scaled, brief};
}

void ingle_expand_half_width_avx2(expand_kernels *table) {
    table->scaled = scaled_half_width;
}

void ingle_expand_zen3_avx2(expand_kernels *table) {
    table->scaled = scaled_unstreamed;
}

#endif
