// GIFs and APNGs of frames in any mixture of forms, read back.

#include <ingle/formats.h>
#include <stdlib.h>
#include <string.h>

#include "faults.h"

enum { SIDE = 32, AREA = SIDE * SIDE, FRAMES = 12, PATCH = 12 };

typedef struct {
    ingle_color colors[FRAMES][AREA];
} screens;

static ingle_color random_color(uint64_t *seed) {
    int bits = random_below(seed, 1 << 24);
    return (ingle_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
}

/// Puts frame `index`, which is new and indexed, or else a patch of true colour on the last.
static void put_random(uint64_t *seed, ingle_sink *sink, screens *made, int index, bool clear) {
    ingle_color *colors = made->colors[index];
    uint8_t pixels[AREA];
    ingle_palette palette;
    ingle_band band = {.top = SIDE / 2};
    ingle_frame frame = {.surface = {NULL, SIDE, SIDE, SIDE},
                         .time = index * INGLE_SECOND,
                         .until = (index + 1) * INGLE_SECOND};
    ingle_rect patch = {random_below(seed, SIDE - PATCH), random_below(seed, SIDE - PATCH), PATCH,
                        PATCH};
    if (!index || !random_below(seed, 5)) {
        for (int i = 0; i < 256; i++) palette.colors[i] = random_color(seed);
        palette.colors[2] = palette.colors[1];
        if (clear) palette.colors[0] = (ingle_color){0};
        for (int i = 0; i < AREA; i++)
            colors[i] = palette.colors[pixels[i] = (uint8_t)random_below(seed, 60)];
        if (random_below(seed, 2)) {
            frame.surface.pixels = pixels;
            frame.palette = &palette;
            frame.bands = (ingle_bands){&band, random_below(seed, 2)};
            for (int i = 0; i < 256; i++) band.palette.colors[i] = random_color(seed);
            ingle_frame_read(&frame, ingle_surface_rect(frame.surface), colors, 0);
        }
    } else {
        memcpy(colors, made->colors[index - 1], sizeof made->colors[0]);
        // A disposal redraws the whole of a rectangle, so its colours must fit one table too.
        for (int y = patch.y; y < patch.y + PATCH; y++)
            for (int x = patch.x; x < patch.x + PATCH; x++)
                colors[y * SIDE + x] = !clear                  ? random_color(seed)
                                       : random_below(seed, 9) ? colors[random_below(seed, AREA)]
                                                               : (ingle_color){0};
    }
    if (!frame.palette) frame.expanded = colors;
    assert_ok(ingle_sink_put(sink, &frame, NULL));
}

static ingle_status keep_colors(void *seen, const ingle_color *pixels, ingle_picture *picture,
                                ingle_report *report) {
    memcpy(seen, pixels, AREA * sizeof *pixels);
    picture->color_count = 0;
    return INGLE_OK;
}

static void assert_shows(const void *data, size_t size, const screens *made) {
    ingle_color seen[AREA];
    ingle_reel *reel;
    assert_ok(ingle_open(&(ingle_open_desc){.data = data,
                                            .size = size,
                                            .reduce = keep_colors,
                                            .user = seen,
                                            .accepts = INGLE_ANY_FORM},
                         &reel));
    assert_int_equal(reel->frame_count, FRAMES);
    for (int i = 0; i < FRAMES; i++) {
        assert_ok(ingle_reel_seek(reel, i, NULL));
        ingle_frame frame = ingle_picture_frame(&reel->picture);
        if (reel->picture.colors || reel->picture.color_count)
            ingle_frame_read(&frame, ingle_surface_rect(frame.surface), seen, 0);
        for (int at = 0; at < AREA; at++)
            assert_int_equal(seen[at].a ? color_bits(seen[at]) : 0,
                             color_bits(made->colors[i][at]));
    }
    ingle_reel_destroy(reel);
}

static void frames_are_exact_however_many_colors_are_on_the_screen(void **state) {
    static screens made;
    uint64_t seed = 1;
    for (int round = 0; round < 160; round++) {
        char *data;
        size_t size;
        ingle_export_desc desc = {.stream = open_memstream(&data, &size),
                                  .kind = round & 1 ? "apng" : "gif",
                                  .width = SIDE,
                                  .height = SIDE};
        ingle_picture stored = {.color_count = 256};
        if (round & 2) desc.stored = &stored;
        ingle_sink *sink;
        assert_ok(ingle_export_open(&desc, &sink));
        for (int i = 0; i < FRAMES; i++) put_random(&seed, sink, &made, i, round & 4);
        assert_ok(ingle_sink_finish(sink, NULL));
        ingle_sink_destroy(sink);
        assert_int_equal(fclose(desc.stream), 0);
        assert_shows(data, size, &made);
        free(data);
    }
}

static bool refuse(void *user, const char *task, int64_t done, int64_t total) {
    return false;
}

static void progress_cancels_the_compression_of_a_large_gif(void **state) {
    ingle_picture picture;
    assert_ok(ingle_picture_alloc(512, 512, &picture, NULL));
    FILE *stream = tmpfile();
    ingle_sink *sink;
    assert_ok(ingle_export_open(
        &(ingle_export_desc){
            .stream = stream, .kind = "gif", .width = 512, .height = 512, .scale = 16},
        &sink));
    ingle_frame frame = ingle_picture_frame(&picture);
    frame.until = INGLE_SECOND;
    assert_ok(ingle_sink_put(sink, &frame, NULL));
    assert_int_equal(ingle_sink_finish(sink, &(ingle_report){.progress = refuse}), INGLE_CANCELLED);
    ingle_sink_destroy(sink);
    assert_int_equal(fclose(stream), 0);
    ingle_picture_free(&picture);
}

/// Every frame has too many colours, and only the top half changes.
static ingle_status export_noise(const char *kind, FILE *stream, ingle_report *report) {
    ingle_sink *sink;
    ingle_status status = ingle_export_open(
        &(ingle_export_desc){
            .stream = stream, .kind = kind, .width = SIDE, .height = SIDE, .report = report},
        &sink);
    ingle_color colors[AREA];
    uint64_t seed = 2;
    for (int i = 0; !status && i < 3; i++) {
        for (int at = 0; at < (i ? AREA / 2 : AREA); at++) colors[at] = random_color(&seed);
        ingle_frame frame = {.surface = {.width = SIDE, .height = SIDE},
                             .expanded = colors,
                             .time = i * INGLE_SECOND,
                             .until = (i + 1) * INGLE_SECOND};
        status = ingle_sink_put(sink, &frame, report);
    }
    if (!status) status = ingle_sink_finish(sink, report);
    ingle_sink_destroy(sink);
    return status;
}

static void count_warning(void *count, const char *message) {
    ++*(int *)count;
}

static void a_reduced_gif_keeps_still_pixels_still_and_warns_once(void **state) {
    char *data;
    size_t size;
    int warnings = 0;
    FILE *stream = open_memstream(&data, &size);
    assert_ok(
        export_noise("gif", stream, &(ingle_report){.warn = count_warning, .user = &warnings}));
    assert_int_equal(fclose(stream), 0);
    assert_int_equal(warnings, 1);
    ingle_reel *reel;
    assert_ok(ingle_open(&(ingle_open_desc){.data = data, .size = size, .accepts = INGLE_ANY_FORM},
                         &reel));
    ingle_color seen[3][AREA];
    for (int i = 0; i < 3; i++) {
        assert_ok(ingle_reel_seek(reel, i, NULL));
        ingle_frame frame = ingle_picture_frame(&reel->picture);
        ingle_frame_read(&frame, ingle_surface_rect(frame.surface), seen[i], 0);
        assert_memory_equal(seen[i] + AREA / 2, seen[0] + AREA / 2, sizeof seen[0] / 2);
    }
    assert_memory_not_equal(seen[2], seen[1], sizeof seen[0] / 2);
    ingle_reel_destroy(reel);
    free(data);
}

static ingle_status export_and_drop(void *kind, ingle_report *report) {
    FILE *stream = tmpfile();
    ingle_status status = export_noise(kind, stream, report);
    assert_int_equal(fclose(stream), 0);
    return status;
}

static void every_failed_allocation_is_survived(void **state) {
    fail_each_allocation("true colour to a GIF", export_and_drop, (char[]){"gif"});
    fail_each_allocation("true colour to an APNG", export_and_drop, (char[]){"apng"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_exact_however_many_colors_are_on_the_screen),
        cmocka_unit_test(progress_cancels_the_compression_of_a_large_gif),
        cmocka_unit_test(a_reduced_gif_keeps_still_pixels_still_and_warns_once),
        cmocka_unit_test(every_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
