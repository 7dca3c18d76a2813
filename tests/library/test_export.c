// Random animations through each sink and back.

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "faults.h"
#include "film.h"

#define CENTISECOND (10 * INGLE_MILLISECOND)

static char folder[] = "/tmp/ingle-export-XXXXXX";

static int enter_folder(void **state) {
    return !mkdtemp(folder) || chdir(folder);
}

/// This fails if any test has left a temporary file behind.
static void nothing_is_left_in_the_folder(void **state) {
    assert_int_equal(rmdir(folder), 0);
}

static void run_backwards(void *user, ingle_task *task, void *job, int count) {
    while (count--) task(job, count);
}

static const ingle_workers backwards = {.run = run_backwards, .threads = 2};

static film_desc random_shape(uint64_t *seed, int round) {
    static const int colors[] = {1, 2, 3, 5, 16, 40, 255, 256};
    // Now and then a film is large enough to fill LZW's dictionary, or an FLC's count of packets.
    bool large = round % 16 == 15;
    return (film_desc){.width = random_between(seed, 1, large ? 2500 : 40),
                       .height = random_between(seed, 1, 12),
                       .colors = colors[random_below(seed, 8)],
                       .clear = random_below(seed, 2),
                       .shortest = 10};
}

static void draw_image(const GifFileType *gif, const SavedImage *image, int transparent, bool erase,
                       ingle_color *screen) {
    const GifImageDesc *place = &image->ImageDesc;
    const ColorMapObject *table = place->ColorMap ? place->ColorMap : gif->SColorMap;
    for (int i = 0; i < place->Width * place->Height; i++) {
        int symbol = image->RasterBits[i];
        assert_in_range(symbol, 0, table->ColorCount - 1);
        GifColorType color = table->Colors[symbol];
        ingle_color *pixel =
            &screen[(place->Top + i / place->Width) * gif->SWidth + place->Left + i % place->Width];
        if (erase)
            *pixel = (ingle_color){0};
        else if (symbol != transparent)
            *pixel = (ingle_color){color.Red, color.Green, color.Blue, 255};
    }
}

static bool shows(const ingle_color *screen, const film *made, int index, int scale) {
    int width = made->width * scale;
    for (int i = 0; i < width * made->height * scale; i++)
        if (!ingle_color_equal(screen[i],
                               film_color(made, index, i % width / scale, i / width / scale)))
            return false;
    return true;
}

/// The screen must be a frame from its own time, and every frame of 2 cs that overlaps that time.
static void assert_shown(const ingle_color *screen, const film *made, int scale, ingle_time start,
                         ingle_time end) {
    bool any = false;
    for (int i = 0; i < FILM_FRAMES; i++) {
        const film_frame *frame = &made->frames[i];
        if (frame->until <= start || frame->time >= end) continue;
        bool same = shows(screen, made, i, scale);
        assert_true(same || frame->until - frame->time < 2 * CENTISECOND);
        any |= same;
    }
    assert_true(any);
}

/// Plays the GIF twice with giflib, without clearing the screen in between.
static void assert_gif_plays(const film *made, int scale) {
    GifFileType *gif = DGifOpenFileName("a.gif", NULL);
    assert_non_null(gif);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    ingle_color *screen = calloc(gif->SWidth * gif->SHeight, sizeof *screen);
    for (int play = 0; play < 2; play++) {
        ingle_time time = 0;
        for (int i = 0; i < gif->ImageCount; i++) {
            GraphicsControlBlock control;
            assert_int_equal(DGifSavedExtensionToGCB(gif, i, &control), GIF_OK);
            assert_true(control.DelayTime >= 2);
            draw_image(gif, &gif->SavedImages[i], control.TransparentColor, false, screen);
            assert_shown(screen, made, scale, time, time + control.DelayTime * CENTISECOND);
            time += control.DelayTime * CENTISECOND;
            if (control.DisposalMode == DISPOSE_BACKGROUND)
                draw_image(gif, &gif->SavedImages[i], -1, true, screen);
        }
        assert_int_equal(time, made->frames[FILM_FRAMES - 1].until);
    }
    free(screen);
    DGifCloseFile(gif, NULL);
}

static void a_gif_shows_every_long_frame_exactly_and_keeps_the_time(void **state) {
    uint64_t seed = 1;
    for (int round = 0; round < 400; round++) {
        film *made = film_make(&seed, random_shape(&seed, round));
        int scale = made->width > 40 ? 1 : round % 5 ? 1 + round % 3 : 9;
        ingle_export_desc desc = {.path = "a.gif", .scale = scale};
        if (round % 2) desc.workers = backwards;
        assert_ok(film_export(made, desc));
        assert_gif_plays(made, scale);
        assert_int_equal(unlink("a.gif"), 0);
        film_free(made);
    }
}

static void assert_kept(const film *made, const char *path, int colors, bool alpha) {
    ingle_reel *reel;
    assert_ok(ingle_open(&(ingle_open_desc){.path = path}, &reel));
    assert_int_equal(reel->frame_count, FILM_FRAMES);
    for (int i = 0; i < FILM_FRAMES; i++) {
        const film_frame *frame = &made->frames[i];
        assert_ok(ingle_reel_seek(reel, i, NULL));
        assert_int_equal(reel->duration, frame->until - frame->time);
        assert_surfaces_equal(reel->picture.surface, frame->surface);
        for (int entry = 0; entry < colors; entry++)
            assert_int_equal(color_bits(reel->picture.palette.colors[entry]),
                             color_bits(frame->palette.colors[entry]) | (alpha ? 0 : 255));
    }
    ingle_reel_destroy(reel);
    assert_int_equal(unlink(path), 0);
}

static void stored_frames_keep_their_indices_palettes_and_times(void **state) {
    uint64_t seed = 2;
    for (int round = 0; round < 200; round++) {
        film_desc shape = random_shape(&seed, round);
        shape.shortest = 20;
        film *made = film_make(&seed, shape);
        ingle_picture first = {made->frames[0].surface, made->frames[0].palette, 256};
        assert_ok(film_export(made, (ingle_export_desc){.path = "a.flc", .stored = &first}));
        assert_kept(made, "a.flc", 256, false);
        film_free(made);
        shape.one_palette = true;
        made = film_make(&seed, shape);
        first = (ingle_picture){made->frames[0].surface, made->frames[0].palette, 256};
        assert_ok(film_export(made, (ingle_export_desc){.path = "a.gif", .stored = &first}));
        assert_kept(made, "a.gif", 256, true);
        film_free(made);
    }
}

static void raw_frames_follow_the_damage_across_bands(void **state) {
    uint64_t seed = 3;
    film *made = film_make(&seed, (film_desc){90, 100, .colors = 9, .shortest = 10});
    char *bytes;
    size_t size;
    FILE *stream = open_memstream(&bytes, &size);
    assert_ok(film_export(
        made,
        (ingle_export_desc){.stream = stream, .kind = "rgba", .scale = 8, .workers = backwards}));
    assert_int_equal(fclose(stream), 0);
    assert_int_equal(size, FILM_FRAMES * 720 * 800 * 4);
    for (int i = 0; i < FILM_FRAMES; i++)
        assert_true(shows((ingle_color *)bytes + i * 720 * 800, made, i, 8));
    free(bytes);
    film_free(made);
}

static void misuse_is_refused(void **state) {
    ingle_sink *sink;
    ingle_export_desc desc = {.path = "a.doc", .width = 2, .height = 1};
    assert_int_equal(ingle_export_open(&desc, &sink), INGLE_UNSUPPORTED);
    assert_null(sink);
    desc.kind = "gif";
    assert_ok(ingle_export_open(&desc, &sink));
    assert_int_equal(ingle_sink_finish(sink, NULL), INGLE_INVALID);
    ingle_frame frame = {{(uint8_t[2]){0}, 1, 2}, &(ingle_palette){0}, .until = 1};
    assert_int_equal(ingle_sink_put(sink, &frame, NULL), INGLE_INVALID);
    frame.surface = (ingle_surface){frame.surface.pixels, 2, 1};
    frame.until = INGLE_FOREVER;
    assert_int_equal(ingle_sink_put(sink, &frame, NULL), INGLE_INVALID);
    frame.until = 0;
    assert_ok(ingle_sink_put(sink, &frame, NULL));
    assert_int_not_equal(access("a.doc", F_OK), 0);
    assert_ok(ingle_sink_finish(sink, NULL));
    assert_int_equal(ingle_sink_put(sink, &frame, NULL), INGLE_INVALID);
    ingle_sink_destroy(sink);
    assert_int_equal(unlink("a.doc"), 0);
}

typedef struct {
    const film *made;
    ingle_export_desc desc;
} export_job;

static ingle_status export_and_remove(void *context, ingle_report *report) {
    export_job *job = context;
    job->desc.report = report;
    ingle_status status = film_export(job->made, job->desc);
    int removed = !unlink(job->desc.path);
    for (int i = 0; i < FILM_FRAMES; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d.png", i);
        removed += !unlink(name);
    }
    assert_int_equal(removed, status ? 0 : strchr(job->desc.path, '%') ? FILM_FRAMES : 1);
    return status;
}

static void every_failed_allocation_is_survived(void **state) {
    static const char *const paths[] = {"a.gif",  "a.apng", "a.flc",  "a.y4m",    "a.rgba",
                                        "a.pal8", "a.png",  "%d.png", "sheet.png"};
    uint64_t seed = 4;
    film *made = film_make(&seed, (film_desc){40, 30, .colors = 256, .shortest = 20});
    // New colours in the last frame make an APNG redo the earlier ones.
    film_frame *last = &made->frames[FILM_FRAMES - 1];
    ingle_palette others = random_palette(&seed);
    last->damage.colors = ingle_palette_update(&last->palette, &others);
    for (int i = 0; i < 40 * 30; i++) last->surface.pixels[i] = (uint8_t)i;
    last->rect = ingle_surface_rect(last->surface);
    last->damage.rect_count = 1;
    ingle_picture first = {made->frames[0].surface, made->frames[0].palette, 256,
                           .ranges = {&(ingle_range){.low = 1, .high = 4, .rate = {15, 1}}, 1}};
    for (size_t i = 0; i < 2 * (sizeof paths / sizeof *paths); i++) {
        export_job job = {made, {.path = paths[i / 2], .scale = 2, .workers = backwards}};
        if (!strcmp(job.desc.path, "sheet.png")) job.desc.columns = 5;
        if (i % 2) job.desc.stored = &first;
        char name[32];
        snprintf(name, sizeof name, "%s %s", i % 2 ? "converting to" : "playing to", job.desc.path);
        fail_each_allocation(name, export_and_remove, &job);
    }
    film_free(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gif_shows_every_long_frame_exactly_and_keeps_the_time),
        cmocka_unit_test(stored_frames_keep_their_indices_palettes_and_times),
        cmocka_unit_test(raw_frames_follow_the_damage_across_bands),
        cmocka_unit_test(misuse_is_refused),
        cmocka_unit_test(every_failed_allocation_is_survived),
        cmocka_unit_test(nothing_is_left_in_the_folder),
    };
    return cmocka_run_group_tests(tests, enter_folder, NULL);
}
