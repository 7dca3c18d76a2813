// Prints the kernels' name and the mean CPU milliseconds of a frame of the default fire, in RGBA.
// bench_wasm.py builds this for the machine and for WebAssembly.

#include <ingle/ingle.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
// Emscripten's `clock` counts the time that passes.
EM_JS(double, cpu_ms, (void), {
    const used = process.cpuUsage();
    return (used.user + used.system) / 1e3;
})
#else
#include <time.h>
static double cpu_ms(void) {
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}
#endif

enum { BURNING = 1000, FRAMES = 120, ROUNDS = 5 };

/// Shows the same frames on every call, and lowers each one's time in `best`.
static void time_frames(ingle_fire *fire, void *rgba, double *best) {
    if (ingle_fire_seek(fire, BURNING, NULL)) exit(EXIT_FAILURE);
    for (int i = 0; i < FRAMES; i++) {
        double start = cpu_ms();
        ingle_fire_step(fire);
        if (ingle_expand(&(ingle_expand_desc){.source = ingle_fire_surface(fire),
                                              .palette = ingle_fire_palette(fire),
                                              .pixels = rgba}))
            exit(EXIT_FAILURE);
        double taken = cpu_ms() - start;
        if (!best[i] || taken < best[i]) best[i] = taken;
    }
}

int main(void) {
    ingle_fire *fire;
    if (ingle_fire_create(&(ingle_fire_desc){0}, &fire)) return EXIT_FAILURE;
    ingle_surface size = ingle_fire_surface(fire);
    void *rgba = calloc((size_t)size.width * (size_t)size.height, 4);
    if (!rgba) return EXIT_FAILURE;
    double best[FRAMES] = {0}, total = 0;
    for (int round = 0; round < ROUNDS; round++) time_frames(fire, rgba, best);
    for (int i = 0; i < FRAMES; i++) total += best[i];
    printf("%s %f\n", ingle_kernels_name(), total / FRAMES);
    free(rgba);
    ingle_fire_destroy(fire);
    return EXIT_SUCCESS;
}
