#include <stdlib.h>
#include <string.h>

#include "kernels/kernels.h"

static const char *const level_names[LEVEL_COUNT] = {"scalar", "simd128", "neon", "avx2", "avx512"};

#ifdef HAVE_AVX512
static bool cpu_has_avx512(void) {
#ifdef INGLE_EMULATE_AVX512
    return true;
#else
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi");
#endif
}
#endif

// The table keeps a linker from dropping any kernel. A web page's fire neither blits nor has bit
// planes, so its module is built without them.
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
    __builtin_cpu_init();  // A caller's constructor may run before the one that does this.
    if (level < LEVEL_AVX2 || !__builtin_cpu_supports("avx2")) return false;
    ingle_expand_avx2(&table->expand);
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
