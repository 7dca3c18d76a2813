// AVX-512 on a CPU without it: SIMDe, and the intrinsics that SIMDe 0.7 lacks.

#ifndef TESTS_EMULATED_AVX512_H
#define TESTS_EMULATED_AVX512_H

#pragma GCC system_header

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#include <string.h>

/// Like the real masked moves, this touches no byte whose bit is clear.
static inline void move_masked(void *to, const void *from, uint64_t mask, int size) {
    for (int i = 0; i < 64 / size; i++)
        if (mask >> i & 1) memcpy((char *)to + i * size, (const char *)from + i * size, size);
}

static inline simde__m512i load_masked(uint64_t mask, const void *from, int size) {
    simde__m512i loaded = simde_mm512_setzero_si512();
    move_masked(&loaded, from, mask, size);
    return loaded;
}

static inline void store_masked(void *to, uint64_t mask, simde__m512i value, int size) {
    move_masked(to, &value, mask, size);
}

static inline void stream_line(void *to, simde__m512i value) {
    if ((uintptr_t)to % 64) __builtin_trap();  // The real instruction faults.
    memcpy(to, &value, 64);
}

static inline simde__m512i multiply_high(simde__m512i a, simde__m512i b) {
    simde__m512i_private x = simde__m512i_to_private(a), y = simde__m512i_to_private(b);
    for (int i = 0; i < 2; i++) x.m256i[i] = _mm256_mulhi_epu16(x.m256i[i], y.m256i[i]);
    return simde__m512i_from_private(x);
}

static inline simde__m512i shift_signed(simde__m512i a, int bits) {
    simde__m512i_private x = simde__m512i_to_private(a);
    for (int i = 0; i < 2; i++) x.m256i[i] = _mm256_srai_epi32(x.m256i[i], bits);
    return simde__m512i_from_private(x);
}

#undef _mm512_srai_epi32
#undef _mm512_madd_epi16
#undef _mm512_mulhi_epu16
#undef _mm_maskz_loadu_epi8
#undef _mm_mask_storeu_epi8
#undef _mm512_cmpneq_epi8_mask
#undef _mm256_maskz_loadu_epi8
#undef _mm256_mask_storeu_epi8
#undef _mm512_stream_si512
#undef _mm512_maskz_loadu_epi8
#undef _mm512_maskz_loadu_epi16
#undef _mm512_mask_storeu_epi8
#undef _mm512_mask_storeu_epi16
#undef _mm512_mask_storeu_epi32
#define _mm512_srai_epi32(a, bits) shift_signed(a, bits)
#define _mm512_madd_epi16(a, b) simde_mm512_madd_epi16(a, b)
#define _mm512_mulhi_epu16(a, b) multiply_high(a, b)
#define _mm512_cmpneq_epi8_mask(a, b) (~simde_mm512_cmpeq_epi8_mask(a, b))
#define _mm_maskz_loadu_epi8(mask, from)                                                           \
    simde_mm512_castsi512_si128(load_masked((uint16_t)(mask), from, 1))
#define _mm_mask_storeu_epi8(to, mask, value)                                                      \
    store_masked(to, (uint16_t)(mask), simde_mm512_castsi128_si512(value), 1)
#define _mm256_maskz_loadu_epi8(mask, from)                                                        \
    simde_mm512_castsi512_si256(load_masked((uint32_t)(mask), from, 1))
#define _mm256_mask_storeu_epi8(to, mask, value)                                                   \
    store_masked(to, (uint32_t)(mask), simde_mm512_castsi256_si512(value), 1)
#define _mm512_stream_si512(to, value) stream_line(to, value)
#define _mm512_maskz_loadu_epi8(mask, from) load_masked(mask, from, 1)
#define _mm512_maskz_loadu_epi16(mask, from) load_masked(mask, from, 2)
#define _mm512_mask_storeu_epi8(to, mask, value) store_masked(to, mask, value, 1)
#define _mm512_mask_storeu_epi16(to, mask, value) store_masked(to, mask, value, 2)
#define _mm512_mask_storeu_epi32(to, mask, value) store_masked(to, mask, value, 4)

#endif
