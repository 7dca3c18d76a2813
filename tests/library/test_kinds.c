// The table of kinds: what it promises is what each kind does, to a file or to memory.

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/numbers.h"
#include "faults.h"
#include "film.h"

enum { WIDTH = 20, HEIGHT = 30, AREA = WIDTH * HEIGHT };

static char folder[] = "/tmp/ingle-kinds-XXXXXX";
static char warnings[4096];

static void note_warning(void *user, const char *message) {
    size_t length = strlen(warnings);
    snprintf(warnings + length, sizeof warnings - length, "%s\n", message);
}

static int times_warned_of(const char *words) {
    int count = 0;
    for (const char *at = warnings; (at = strstr(at, words)); at++) count++;
    return count;
}

/// Pixel (x, y) has this colour in every form. With `levels` of 4 there are 80, and with 30, 600.
static ingle_color color_at(int x, int y, int levels) {
    return (ingle_color){12 * x, 8 * (y % levels), 7, 255};
}

static ingle_picture picture_in(ingle_form form, int levels) {
    static uint8_t indices[AREA];
    static ingle_color colors[AREA];
    static ingle_band bands[HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
        bands[y].top = y;
        ingle_palette_clear(&bands[y].palette);
        for (int x = 0; x < WIDTH; x++) {
            indices[y * WIDTH + x] = x;
            colors[y * WIDTH + x] = bands[y].palette.colors[x] = color_at(x, y, levels);
        }
    }
    ingle_picture picture = {{indices, WIDTH, HEIGHT}, bands[0].palette, WIDTH};
    if (form == INGLE_BANDED) picture.bands = (ingle_bands){bands + 1, HEIGHT - 1};
    if (form == INGLE_TRUE_COLOR) picture.colors = colors;
    return picture;
}

static ingle_status export_frames(int count, ingle_export_desc desc, const ingle_picture *picture,
                                  ingle_time duration) {
    desc.width = WIDTH;
    desc.height = HEIGHT;
    ingle_sink *sink;
    ingle_status status = ingle_export_open(&desc, &sink);
    ingle_frame frame = ingle_picture_frame(picture);
    for (int i = 0; !status && i < count; i++) {
        frame.time = i * duration;
        frame.until = frame.time + duration;
        status = ingle_sink_put(sink, &frame, desc.report);
    }
    if (!status) status = ingle_sink_finish(sink, desc.report);
    ingle_sink_destroy(sink);
    return status;
}

/// Puts `picture` twice, for `duration` each.
static ingle_status export(ingle_export_desc desc, const ingle_picture *picture,
                           ingle_time duration) {
    return export_frames(2, desc, picture, duration);
}

static ingle_buffer exported(ingle_export_desc desc, const ingle_picture *picture) {
    ingle_buffer buffer = {0};
    desc.writer = ingle_buffer_writer(&buffer);
    assert_ok(export(desc, picture, INGLE_SECOND / 10));
    return buffer;
}

static bool takes_a_writer(const ingle_kind *kind) {
    bool video = (kind->holds & (INGLE_HOLDS_RATE | INGLE_HOLDS_STREAM)) == INGLE_HOLDS_RATE;
    return !video && strcmp(kind->name, "numbered") != 0;
}

static void assert_file_is(const char *path, ingle_buffer buffer) {
    FILE *file = fopen(path, "rb");
    uint8_t *bytes = malloc(buffer.size + 1);
    assert_int_equal(fread(bytes, 1, buffer.size + 1, file), buffer.size);
    assert_memory_equal(bytes, buffer.bytes, buffer.size);
    free(bytes);
    fclose(file);
    assert_int_equal(unlink(path), 0);
}

static const ingle_kind *kind_of(const char *path, const char *name) {
    return ingle_kind_of(&(ingle_export_desc){.path = path, .kind = name});
}

static void a_name_or_an_ending_finds_its_kind(void **state) {
    const ingle_kind *kind;
    ingle_report report = {0};
    ingle_sink *sink;
    assert_int_equal(
        ingle_export_open(&(ingle_export_desc){.path = "a.doc", .report = &report}, &sink),
        INGLE_UNSUPPORTED);
    for (int i = 0; (kind = ingle_kind_at(i)); i++) {
        if (!*kind->endings) continue;
        assert_ptr_equal(kind_of(NULL, kind->name), kind);
        assert_ptr_equal(kind_of(kind->endings, NULL), kind);
        assert_non_null(strstr(report.message, kind->endings));
        assert_int_equal(ingle_palette_can_save(kind->endings),
                         !(kind->holds & INGLE_HOLDS_PIXELS));
    }
    assert_null(ingle_kind_at(-1));
    assert_null(kind_of("a.flc", "still"));
    assert_int_equal(kind_of("%03d.bmp", NULL)->holds,
                     kind_of("a.bmp", NULL)->holds | INGLE_HOLDS_FRAMES);
    assert_false(kind_of("%d.gif", NULL)->holds & INGLE_HOLDS_TIMES);
    assert_false(kind_of("a.gif", "still")->holds & INGLE_HOLDS_FRAMES);
    assert_string_equal(ingle_kind_of(&(ingle_export_desc){.columns = 2})->name, "sheet");
}

static void memory_gets_the_bytes_that_a_file_gets(void **state) {
    ingle_picture picture = picture_in(INGLE_ONE_PALETTE, 1);
    const ingle_kind *kind;
    for (int i = 0; (kind = ingle_kind_at(i)); i++) {
        if (!takes_a_writer(kind)) continue;
        ingle_export_desc desc = {.path = "a", .kind = kind->name};
        ingle_buffer seeking = exported(desc, &picture), piped = {0};
        assert_ok(export(desc, &picture, INGLE_SECOND / 10));
        assert_file_is("a", seeking);
        desc.writer = ingle_buffer_writer(&piped);
        desc.writer.seek = NULL;
        assert_ok(export(desc, &picture, INGLE_SECOND / 10));
        assert_int_equal(piped.size, seeking.size);
        assert_memory_equal(piped.bytes, seeking.bytes, piped.size);
        ingle_buffer_free(&seeking);
        ingle_buffer_free(&piped);
    }
}

static void pictures_palettes_and_pages_are_saved_to_memory(void **state) {
    ingle_picture picture = picture_in(INGLE_ONE_PALETTE, 1);
    ingle_buffer buffer = {0};
    ingle_save_desc desc = {.kind = "hex", .writer = ingle_buffer_writer(&buffer)};
    assert_int_equal(ingle_save_to(&desc, &picture), INGLE_INVALID);
    assert_ok(ingle_palette_save_to(&desc, &picture.palette, 2));
    assert_int_equal(buffer.size, 14);
    assert_memory_equal(buffer.bytes, "000007\n0c0007\n", 14);
    ingle_buffer_free(&buffer);

    desc.kind = "pcx";
    assert_ok(ingle_save_to(&desc, &picture));
    assert_ok(ingle_save("a.pcx", &picture, NULL));
    assert_file_is("a.pcx", buffer);
    ingle_buffer_free(&buffer);

    ingle_sink *sink;
    ingle_frame frame = ingle_picture_frame(&picture);
    assert_ok(ingle_html_open(&(ingle_html_desc){.title = "a", .writer = desc.writer}, &sink));
    assert_ok(ingle_sink_put(sink, &frame, NULL));
    assert_ok(ingle_sink_finish(sink, NULL));
    assert_int_equal(ingle_sink_put(sink, &frame, NULL), INGLE_INVALID);
    ingle_sink_destroy(sink);
    assert_ok(export((ingle_export_desc){.path = "a.htm", .title = "a"}, &picture, 0));
    assert_file_is("a.htm", buffer);
    ingle_buffer_free(&buffer);
}

static int refuse_bytes(void *user, const void *bytes, size_t size) {
    return ENOSPC;
}

static void a_writers_failure_is_reported(void **state) {
    ingle_picture picture = picture_in(INGLE_ONE_PALETTE, 1);
    const ingle_kind *kind;
    for (int i = 0; (kind = ingle_kind_at(i)); i++) {
        if (!takes_a_writer(kind)) continue;
        ingle_report report = {0};
        ingle_export_desc desc = {.kind = kind->name, .report = &report, .writer = {refuse_bytes}};
        assert_int_equal(export(desc, &picture, INGLE_SECOND), INGLE_IO);
        assert_non_null(strstr(report.message, strerror(ENOSPC)));
    }
}

static void whatever_a_kind_does_not_hold_is_warned_of_once(void **state) {
    static const struct {
        unsigned flag;
        const char *words;
    } losses[] = {{INGLE_HOLDS_RANGES, "no cycling ranges"},
                  {INGLE_HOLDS_CLEAR, "no transparency"},
                  {INGLE_HOLDS_TIMELINE, "time-of-day"},
                  {INGLE_HOLDS_FRAMES, "one frame"},
                  {INGLE_HOLDS_PLAYS, "plays"},
                  {INGLE_HOLDS_ASPECT, "aspect"},
                  {INGLE_HOLDS_INDICES, "no indices"}};
    ingle_picture picture = picture_in(INGLE_ONE_PALETTE, 1);
    picture.palette.colors[3].a = 0;
    picture.ranges = (ingle_ranges){&(ingle_range){4, 8, {15, 1}}, 1};
    picture.timeline = (ingle_timeline){&(ingle_palette_key){0}, 1};
    picture.aspect = (ingle_rate){1, 2};
    const ingle_kind *kind;
    for (int i = 0; (kind = ingle_kind_at(i)); i++) {
        if (!takes_a_writer(kind)) continue;
        *warnings = 0;
        ingle_report report = {.warn = note_warning};
        ingle_buffer buffer = exported(
            (ingle_export_desc){
                .kind = kind->name, .plays = 3, .stored = &picture, .report = &report},
            &picture);
        ingle_buffer_free(&buffer);
        // The last three mean nothing to a palette.
        for (int k = 0; k < COUNT_OF(losses) - (kind->holds & INGLE_HOLDS_PIXELS ? 0 : 3); k++)
            if (times_warned_of(losses[k].words) != !(kind->holds & losses[k].flag))
                fail_msg("%s, '%s': %s", kind->name, losses[k].words, warnings);
    }
}

/// Each pixel of the picture must be `across` by `down` of `colors`, which may repeat it.
static void assert_shows(const ingle_color *colors, int copies, int across, int down, int levels) {
    int width = WIDTH * across;
    for (int i = 0; i < copies * AREA * across * down; i++)
        assert_int_equal(
            color_bits(colors[i]),
            color_bits(color_at(i % width / across, i / width / down % HEIGHT, levels)));
}

static void assert_file_shows(const char *path, int copies, int across, int down, int levels) {
    ingle_picture back;
    assert_ok(ingle_load(&(ingle_open_desc){.path = path, .accepts = INGLE_ANY_FORM}, &back));
    assert_int_equal(back.surface.width * back.surface.height, copies * AREA * across * down);
    ingle_color *colors = calloc(copies * AREA * across * down, sizeof *colors);
    ingle_frame frame = ingle_picture_frame(&back);
    ingle_frame_read(&frame, ingle_surface_rect(back.surface), colors, 0);
    assert_shows(colors, copies, across, down, levels);
    free(colors);
    ingle_picture_free(&back);
    if (strstr(path, ".png")) {
        FILE *file = fopen(path, "rb");
        fseek(file, 25, SEEK_SET);
        assert_int_equal(fgetc(file) == 3, levels * WIDTH <= 256);  // the colour type: indexed
        fclose(file);
    }
    assert_int_equal(unlink(path), 0);
}

static void banded_and_true_color_frames_are_written_exactly(void **state) {
    for (int turn = 0; turn < 16; turn++) {
        int levels = turn & 1 ? HEIGHT : 4, scale = turn & 2 ? 3 : 1, tall = turn & 4 ? 2 : 1;
        ingle_picture picture = picture_in(turn & 8 ? INGLE_BANDED : INGLE_TRUE_COLOR, levels);
        ingle_export_desc desc = {.kind = "rgba", .scale = scale, .aspect = {1, tall}};
        ingle_buffer raw = exported(desc, &picture);
        assert_int_equal(raw.size, 2 * 4 * AREA * scale * scale * tall);
        assert_shows((ingle_color *)raw.bytes, 2, scale, scale * tall, levels);
        ingle_buffer_free(&raw);

        desc.kind = NULL;
        desc.path = "%d.png";
        assert_ok(export(desc, &picture, 1));
        assert_file_shows("0.png", 1, scale, scale * tall, levels);
        assert_file_shows("1.png", 1, scale, scale * tall, levels);
        desc.path = "a.png";
        for (desc.columns = 0; desc.columns < 2; desc.columns++) {
            assert_ok(export(desc, &picture, 1));
            assert_file_shows("a.png", 1 + desc.columns, scale, scale * tall, levels);
        }
    }
}

static void a_y4m_is_the_same_from_every_form(void **state) {
    ingle_export_desc desc = {.kind = "y4m", .scale = 2};
    ingle_picture picture = picture_in(INGLE_ONE_PALETTE, 1);
    ingle_buffer expected = exported(desc, &picture);
    for (ingle_form form = INGLE_BANDED; form <= INGLE_TRUE_COLOR; form++) {
        picture = picture_in(form, 1);
        ingle_buffer buffer = exported(desc, &picture);
        assert_int_equal(buffer.size, expected.size);
        assert_memory_equal(buffer.bytes, expected.bytes, buffer.size);
        ingle_buffer_free(&buffer);
    }
    ingle_buffer_free(&expected);
}

static void saving_reduces_only_when_it_must_and_says_so(void **state) {
    ingle_report report = {.warn = note_warning};
    for (int turn = 0; turn < 4; turn++) {
        int levels = turn & 1 ? HEIGHT : 4;
        ingle_picture picture = picture_in(turn & 2 ? INGLE_BANDED : INGLE_TRUE_COLOR, levels);
        int row_palettes = picture.bands.count > 0;
        *warnings = 0;
        assert_ok(ingle_save("a.png", &picture, &report));
        assert_file_shows("a.png", 1, 1, 1, levels);
        assert_int_equal(times_warned_of("a.png: "), row_palettes);
        assert_ok(ingle_save("a.bmp", &picture, &report));
        assert_int_equal(times_warned_of("a.bmp: "), row_palettes + (levels == HEIGHT));
        if (levels == HEIGHT)
            assert_int_equal(unlink("a.bmp"), 0);
        else
            assert_file_shows("a.bmp", 1, 1, 1, levels);
    }
}

static int64_t capacity_of(ingle_export_desc desc) {
    ingle_sink *sink;
    desc.path = "a.flc";
    assert_ok(ingle_export_open(&desc, &sink));
    int64_t capacity = sink->capacity;
    ingle_sink_destroy(sink);
    return capacity;
}

static void limits_are_known_before_the_first_frame(void **state) {
    ingle_export_desc desc = {.width = 1000, .height = 2000, .scale = 2};
    assert_int_equal(capacity_of(desc), 65535);
    // 16,384 pixels are 8 frames across and 4 down.
    desc.columns = 3;
    assert_int_equal(capacity_of(desc), 12);
    desc.columns = 9;
    assert_int_equal(capacity_of(desc), 8);
}

static ingle_time length_as_flc(ingle_time duration) {
    ingle_picture picture = picture_in(INGLE_ONE_PALETTE, 1);
    *warnings = 0;
    ingle_report report = {.warn = note_warning};
    assert_ok(export_frames(4, (ingle_export_desc){.path = "a.flc", .report = &report}, &picture,
                            duration));
    ingle_reel *reel;
    assert_ok(ingle_open(&(ingle_open_desc){.path = "a.flc"}, &reel));
    ingle_time length = reel->length;
    ingle_reel_destroy(reel);
    assert_int_equal(unlink("a.flc"), 0);
    return length;
}

static void an_flc_keeps_the_time_of_very_long_and_very_short_frames(void **state) {
    assert_int_equal(length_as_flc(655350 * INGLE_MILLISECOND), 4 * 655350 * INGLE_MILLISECOND);
    assert_string_equal(warnings, "");
    assert_int_equal(length_as_flc(INGLE_MILLISECOND / 2), 2 * INGLE_MILLISECOND);
    assert_int_equal(times_warned_of("shorter frames are dropped"), 1);
}

static bool stop_at_once(void *user, const char *task, int64_t done, int64_t total) {
    return false;
}

static void progress_stops_the_saving_of_a_picture(void **state) {
    static const char *const paths[] = {"a.png", "a.bmp", "a.pcx", "a.iff", "a.lbm"};
    ingle_picture picture;
    assert_ok(ingle_picture_alloc(8, 200, &picture, NULL));
    for (int i = 0; i < COUNT_OF(paths); i++)
        assert_int_equal(ingle_save(paths[i], &picture, &(ingle_report){.progress = stop_at_once}),
                         INGLE_CANCELLED);
    ingle_picture_free(&picture);
}

typedef struct {
    const char *kind;
    ingle_picture picture;
} export_job;

static ingle_status export_to_memory(void *context, ingle_report *report) {
    export_job *job = context;
    ingle_buffer buffer = {0};
    ingle_export_desc desc = {.kind = job->kind, .aspect = {1, 2}, .report = report};
    desc.writer = ingle_buffer_writer(&buffer);
    ingle_status status = export(desc, &job->picture, INGLE_SECOND);
    ingle_buffer_free(&buffer);
    return status;
}

static void every_failed_allocation_is_survived(void **state) {
    static const char *const kinds[] = {"rgba", "y4m", "sheet", "png", "flc", "html", "gpl", "sup"};
    for (int i = 0; i < 2 * COUNT_OF(kinds); i++) {
        export_job job = {kinds[i / 2], picture_in(i % 2 ? INGLE_BANDED : INGLE_TRUE_COLOR, 4)};
        fail_each_allocation(job.kind, export_to_memory, &job);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_or_an_ending_finds_its_kind),
        cmocka_unit_test(memory_gets_the_bytes_that_a_file_gets),
        cmocka_unit_test(pictures_palettes_and_pages_are_saved_to_memory),
        cmocka_unit_test(a_writers_failure_is_reported),
        cmocka_unit_test(whatever_a_kind_does_not_hold_is_warned_of_once),
        cmocka_unit_test(banded_and_true_color_frames_are_written_exactly),
        cmocka_unit_test(a_y4m_is_the_same_from_every_form),
        cmocka_unit_test(saving_reduces_only_when_it_must_and_says_so),
        cmocka_unit_test(limits_are_known_before_the_first_frame),
        cmocka_unit_test(an_flc_keeps_the_time_of_very_long_and_very_short_frames),
        cmocka_unit_test(progress_stops_the_saving_of_a_picture),
        cmocka_unit_test(every_failed_allocation_is_survived),
    };
    if (!mkdtemp(folder) || chdir(folder)) return 1;
    // A file left behind would stop the folder's removal.
    return cmocka_run_group_tests(tests, NULL, NULL) || rmdir(folder);
}
