// Fitting an animation to a number of bytes, in memory.

#include <ingle/formats.h>

#include "faults.h"

enum { SIDE = 24, FPS = 25 };

/// Grey noise that is new in every frame.
typedef struct {
    ingle_source source;
    ingle_palette palette;
    uint8_t pixels[SIDE * SIDE];
    int asked;
} noise;

static ingle_status noise_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                ingle_report *report) {
    noise *self = (noise *)source;
    uint64_t seed = (uint64_t)time;
    random_bytes(&seed, self->pixels, sizeof self->pixels);
    self->asked++;
    *frame = (ingle_frame){.surface = {self->pixels, SIDE, SIDE, SIDE},
                           .palette = &self->palette,
                           .time = time,
                           .until = time + 1};
    return INGLE_OK;
}

static void noise_destroy(ingle_source *source) {}

typedef struct {
    int frames;
    int64_t max_size;
    ingle_budget_result result;
    size_t written;
    int asked;
} job;

static ingle_status fit_noise(void *context, ingle_report *report) {
    static const ingle_source_ops ops = {.frame = noise_frame, .destroy = noise_destroy};
    job *self = context;
    noise source = {.source = {.ops = &ops, .width = SIDE, .height = SIDE}};
    for (int i = 0; i < 256; i++)
        source.palette.colors[i] = (ingle_color){(uint8_t)i, (uint8_t)i, (uint8_t)i, 255};
    ingle_buffer file = {0};
    ingle_export_desc output = {.kind = "gif",
                                .width = SIDE,
                                .height = SIDE,
                                .report = report,
                                .writer = ingle_buffer_writer(&file)};
    ingle_record_desc recording = {
        .source = &source.source, .fps = {FPS, 1}, .length = self->frames * INGLE_SECOND / FPS};
    ingle_status status = ingle_export_within(
        &(ingle_budget_desc){.output = &output, .max_size = self->max_size, .source = &recording},
        &self->result);
    self->written = file.size;
    self->asked = source.asked;
    ingle_buffer_free(&file);
    // A writer's lack of memory is a failed write.
    return status == INGLE_IO ? INGLE_NO_MEMORY : status;
}

static void samples_spare_full_encodes_and_the_source_is_played_once(void **state) {
    job run = {.frames = 100, .max_size = 45000};
    assert_ok(fit_noise(&run, NULL));
    assert_in_range(run.written, 45000 * 85 / 100, 45000);
    assert_int_equal(run.result.size, run.written);
    assert_int_equal(run.result.frames, 100);
    assert_int_equal(run.result.length, 4 * INGLE_SECOND);
    assert_in_range(run.result.encodes, 2, 3);
    assert_int_equal(run.asked, 100);
}

static void nothing_is_written_if_nothing_fits(void **state) {
    job run = {.frames = 10, .max_size = 50};
    assert_int_equal(fit_noise(&run, NULL), INGLE_TOO_LARGE);
    assert_int_equal(run.written, 0);
    run.max_size = 0;
    assert_int_equal(fit_noise(&run, NULL), INGLE_INVALID);
}

static bool refuse_to_shrink(void *user, const char *task, int64_t done, int64_t total) {
    return task[0] != 's';
}

static void progress_cancels_the_search(void **state) {
    job run = {.frames = 10, .max_size = 4000};
    assert_int_equal(fit_noise(&run, &(ingle_report){.progress = refuse_to_shrink}),
                     INGLE_CANCELLED);
    assert_int_equal(run.written, 0);
}

static void every_failed_allocation_is_survived(void **state) {
    fail_each_allocation("a GIF within a budget", fit_noise, &(job){.frames = 2, .max_size = 1000});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_spare_full_encodes_and_the_source_is_played_once),
        cmocka_unit_test(nothing_is_written_if_nothing_fits),
        cmocka_unit_test(progress_cancels_the_search),
        cmocka_unit_test(every_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
