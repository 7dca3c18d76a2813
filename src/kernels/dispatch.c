#include <stdlib.h>
#include <string.h>

#include "kernels/kernels.h"

static const char *const level_names[LEVEL_COUNT] = {"scalar", "simd128", "neon", "avx2", "avx512"};

#ifdef HAVE_AVX2
#include <cpuid.h>

/// The bits of XCR0 for the registers that the system must save when it switches threads.
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };

/// Whether CPUID's leaf 7 has these bits, and the system saves these registers. The compiler's own
/// test needs a runtime library that some toolchains lack, zig's among them.
static bool cpu_has(unsigned in_ebx, unsigned in_ecx, unsigned saved) {
    unsigned eax, ebx, ecx, edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE) || !(ecx & bit_AVX))
        return false;
    __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    if ((eax & saved) != saved || !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) return false;
    return (ebx & in_ebx) == in_ebx && (ecx & in_ecx) == in_ecx;
}

/// Whether the CPU works on 128 bits at a time, as AMD's did until Zen 2. Intel's lack this leaf.
static bool cpu_is_half_width(void) {
    enum { FP128 = 1, FP256 = 4 };
    unsigned eax, ebx, ecx, edx;
    return __get_cpuid(0x8000001a, &eax, &ebx, &ecx, &edx) && (eax & (FP128 | FP256)) == FP128;
}

static bool cpu_has_avx512(void) {
#ifdef INGLE_EMULATE_AVX512
    return true;
#else
    return cpu_has(bit_AVX512F | bit_AVX512BW | bit_AVX512VL, bit_AVX512VBMI, SAVES_ZMM);
#endif
}

/// AMD's family 19h is Zen 3 and Zen 4, and only the later has AVX-512.
static bool cpu_is_zen3(void) {
    unsigned eax, ebx, ecx, edx;
    return __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (eax >> 8 & 15) + (eax >> 20 & 255) == 0x19 &&
           !cpu_has_avx512();
}
#endif

// A linker cannot drop a kernel that is in the table. A web page's fire neither blits nor has bit
// planes, so those kernels are left out of its table to keep the module small.
#ifdef INGLE_FIRE_ONLY
#define UNLESS_FIRE_ONLY(call) (void)0
#else
#define UNLESS_FIRE_ONLY(call) call
#endif

bool ingle_kernels_at(kernel_level level, kernels *table) {
    *table = (kernels){.name = level_names[level]};
    ingle_expand_scalar(&table->expand);
    UNLESS_FIRE_ONLY(ingle_blit_scalar(&table->blit));
    ingle_surface_scalar(&table->surface);
    ingle_stencil_scalar(&table->stencil);
    ingle_hearth_scalar(&table->hearth);
    UNLESS_FIRE_ONLY(ingle_planes_scalar(&table->planes));
    ingle_nearest_scalar(&table->nearest);
    if (level == LEVEL_SCALAR) return true;
#ifdef HAVE_128
    ingle_expand_128(&table->expand);
    UNLESS_FIRE_ONLY(ingle_blit_128(&table->blit));
    ingle_surface_128(&table->surface);
    ingle_stencil_128(&table->stencil);
    UNLESS_FIRE_ONLY(ingle_planes_128(&table->planes));
#endif
#ifdef HAVE_SIMD128
    ingle_hearth_simd128(&table->hearth);
    ingle_nearest_simd128(&table->nearest);
    if (level == LEVEL_SIMD128) return true;
#endif
#ifdef HAVE_NEON
    ingle_hearth_neon(&table->hearth);
    ingle_nearest_neon(&table->nearest);
    if (level == LEVEL_NEON) return true;
#endif
#ifdef HAVE_AVX2
    if (level < LEVEL_AVX2 || !cpu_has(bit_AVX2, 0, SAVES_YMM)) return false;
    ingle_expand_avx2(&table->expand);
    if (cpu_is_half_width()) ingle_expand_half_width_avx2(&table->expand);
    if (cpu_is_zen3()) ingle_expand_zen3_avx2(&table->expand);
    ingle_blit_avx2(&table->blit);
    ingle_surface_avx2(&table->surface);
    ingle_stencil_avx2(&table->stencil);
    ingle_hearth_avx2(&table->hearth);
    ingle_planes_avx2(&table->planes);
    ingle_nearest_avx2(&table->nearest);
    if (level == LEVEL_AVX2) return true;
#endif
#ifdef HAVE_AVX512
    if (!cpu_has_avx512()) return false;
    ingle_expand_avx512(&table->expand);
    ingle_blit_avx512(&table->blit);
    ingle_stencil_avx512(&table->stencil);
    ingle_hearth_avx512(&table->hearth);
    if (level == LEVEL_AVX512) return true;
#endif
    return false;
}

/// Levels are ordered by vector width, so one of another architecture is a cap like any other:
/// "neon" leaves an x86 CPU scalar, and "avx2" lets an ARM one use NEON.
static kernel_level highest_allowed(void) {
    const char *cap = getenv("INGLE_CPU");
    for (int level = 0; cap && level < LEVEL_COUNT; level++)
        if (!strcmp(cap, level_names[level])) return (kernel_level)level;
    return LEVEL_COUNT - 1;
}

_Atomic(const kernels *) ingle_kernels_chosen;

const kernels *ingle_kernels_choose(void) {
    static atomic_flag taken = ATOMIC_FLAG_INIT;
    static kernels table;
    if (!atomic_flag_test_and_set(&taken)) {
        kernel_level level = highest_allowed();
        while (!ingle_kernels_at(level, &table)) level--;
        atomic_store(&ingle_kernels_chosen, &table);
    }
    while (!atomic_load(&ingle_kernels_chosen)) continue;  // Another thread is about to set it.
    return &table;
}

const char *ingle_kernels_name(void) {
    return ingle_kernels()->name;
}
