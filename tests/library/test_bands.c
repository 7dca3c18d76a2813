// Drawing and expanding one frame in bands of rows, each on a thread of its own.

#include <pthread.h>
#include <stdlib.h>

#include "check.h"

enum { WIDTH = 203, HEIGHT = 151, SCALE = 3, ROW_BYTES = 4 * WIDTH * SCALE, MOST_THREADS = 7 };

typedef struct {
    ingle_surface screen, sprite;
    const ingle_palette *palette;
    uint8_t *pixels;
    int top, bottom;
    int failures;
} band;

static void *render_band(void *data) {
    band *b = data;
    ingle_surface rows =
        ingle_surface_crop(b->screen, (ingle_rect){0, b->top, WIDTH, b->bottom - b->top});
    uint64_t seed = 9;
    for (int i = 0; i < 300; i++) {
        int x = random_between(&seed, -30, WIDTH), y = random_between(&seed, -30, HEIGHT) - b->top;
        ingle_fill(rows, (ingle_rect){x + 20, y + 20, 9, 30}, i);
        ingle_line(rows, x, y, x + 50, y + i - 150, i);
        b->failures += !!ingle_blit(&(ingle_blit_desc){.target = rows,
                                                       .source = b->sprite,
                                                       .x = x,
                                                       .y = y,
                                                       .flip = i % 8,
                                                       .offset = i % 3,
                                                       .keyed = true,
                                                       .shadow = i % 5 == 0});
    }
    b->failures +=
        !!ingle_expand(&(ingle_expand_desc){.source = rows,
                                            .palette = b->palette,
                                            .pixels = b->pixels + b->top * SCALE * ROW_BYTES,
                                            .scale = SCALE});
    return NULL;
}

static uint8_t *render(int thread_count) {
    uint64_t seed = 1;
    ingle_palette palette = random_palette(&seed);
    ingle_surface screen = random_surface(&seed, WIDTH, HEIGHT),
                  sprite = random_surface(&seed, 37, 32);
    for (int i = 0; i < 37 * 32; i += 3) sprite.pixels[i] = 0;
    uint8_t *pixels = calloc(HEIGHT * SCALE, ROW_BYTES);
    band bands[MOST_THREADS];
    pthread_t threads[MOST_THREADS];
    for (int i = 0; i < thread_count; i++) {
        bands[i] = (band){screen,
                          sprite,
                          &palette,
                          pixels,
                          HEIGHT * i / thread_count,
                          HEIGHT * (i + 1) / thread_count};
        assert_int_equal(pthread_create(&threads[i], NULL, render_band, &bands[i]), 0);
    }
    for (int i = 0; i < thread_count; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < thread_count; i++) assert_int_equal(bands[i].failures, 0);
    ingle_surface_free(&screen);
    ingle_surface_free(&sprite);
    return pixels;
}

static void the_bytes_do_not_depend_on_the_number_of_threads(void **state) {
    // The most go first, so that they also race to choose the kernels.
    uint8_t *first = render(MOST_THREADS);
    for (int thread_count = 1; thread_count < MOST_THREADS; thread_count++) {
        uint8_t *pixels = render(thread_count);
        assert_memory_equal(pixels, first, HEIGHT * SCALE * ROW_BYTES);
        free(pixels);
    }
    free(first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_do_not_depend_on_the_number_of_threads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
