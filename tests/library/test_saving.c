// Still pictures keep all that their format holds, and a warning names the rest.

#include <ingle/formats.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/numbers.h"
#include "faults.h"

typedef struct {
    const char *path, *name;
    int clear_entries;  ///< How many may be in use.
    bool partial_alpha, ranges, cells, aspect;
} target;

static const target targets[] = {
    {"a.png", "png", 256, .partial_alpha = true, .ranges = true, .aspect = true},
    {"a.gif", "gif", 1, .ranges = true},
    {"a.bmp", "bmp", 0, .aspect = true},
    {"a.PCX", "pcx", 0},
    {"a.iff", "ilbm", 256, .ranges = true, .cells = true, .aspect = true},
    {"a.ilbm", "ilbm", 1, .ranges = true, .cells = true, .aspect = true},
    {"a.lbm", "pbm", 1, .ranges = true, .cells = true, .aspect = true},
};

static char warnings[4096];

/// What GrafX2 makes of a file is no loss from the file.
static void note_warning(void *user, const char *message) {
    if (strstr(message, "GrafX2")) return;
    size_t length = strlen(warnings);
    snprintf(warnings + length, sizeof warnings - length, "%s\n", message);
}

/// Saves and reloads, leaving what was warned of in `warnings`.
static ingle_picture round_trip(const char *path, const ingle_picture *picture) {
    *warnings = 0;
    ingle_report report = {.warn = note_warning};
    ingle_picture back = {0};
    if (ingle_save(path, picture, &report) ||
        ingle_load(&(ingle_open_desc){.path = path, .report = &report}, &back))
        fail_msg("%s", report.message);
    unlink(path);
    return back;
}

static void add_random_range(uint64_t *seed, ingle_picture *picture, bool as_cells) {
    int stored = random_between(seed, 37, 65535) * (random_below(seed, 2) ? 1 : -1);
    ingle_range range = {.low = random_below(seed, picture->color_count),
                         .high = random_below(seed, picture->color_count),
                         .rate = ingle_rate_of(stored * 60, 16384)};
    ingle_cell cells[9] = {{range.low}, {-1, {1, 2, 3, 255}}};
    if (as_cells) {
        range.cells = cells;
        range.cell_count = random_between(seed, 2, 9);
        for (int i = 2; i < range.cell_count; i++) cells[i].index = (range.low + 7 * i) % 256;
    }
    assert_ok(ingle_picture_add_range(picture, &range, NULL));
}

/// Runs and noise, with duplicate and unused entries, and all else that `to` holds.
static ingle_picture random_picture(uint64_t *seed, const target *to) {
    ingle_picture picture;
    int width = random_between(seed, 1, random_below(seed, 2) ? 20 : 300);
    assert_ok(ingle_picture_alloc(width, random_between(seed, 1, 6), &picture, NULL));
    int count = picture.color_count = random_between(seed, 1, 2 << random_below(seed, 8));
    ingle_color *colors = picture.palette.colors;
    memcpy(colors, random_palette(seed).colors, count * sizeof *colors);
    colors[random_below(seed, count)] = colors[0];
    for (int i = 0, dark = !random_below(seed, 8); dark && i < count; i++)
        colors[i] = (ingle_color){colors[i].r & 0xf0, colors[i].g & 0xf0, colors[i].b & 0xf0, 255};

    uint8_t *pixels = picture.surface.pixels;
    int size = width * picture.surface.height, run = 1 << random_below(seed, 10);
    for (int at = 0; at < size; at++)
        pixels[at] = at && random_below(seed, run) ? pixels[at - 1] : random_below(seed, count);
    int clear = min_int(random_below(seed, 4), to->clear_entries);
    for (int i = 0; i < clear; i++)
        colors[pixels[random_below(seed, size)]].a = to->partial_alpha ? i * 100 : 0;
    // A mask plane cannot tell which entries of a range are clear.
    for (int left = to->ranges && (clear < 2 || to->partial_alpha) ? random_below(seed, 20) : 0;
         left; left--)
        add_random_range(seed, &picture, to->cells && random_below(seed, 2));
    if (to->aspect)
        picture.aspect = ingle_rate_of(random_between(seed, 1, 99), random_between(seed, 100, 255));
    return picture;
}

static void assert_cycles_alike(const ingle_picture *actual, const ingle_picture *expected) {
    assert_int_equal(actual->ranges.count, expected->ranges.count);
    for (ingle_time time = 0; time < 100 * INGLE_SECOND; time += 7654321987) {
        ingle_palette palettes[2];
        ingle_cycle_apply(&actual->palette, actual->ranges, time, &palettes[0]);
        ingle_cycle_apply(&expected->palette, expected->ranges, time, &palettes[1]);
        assert_memory_equal(&palettes[0], &palettes[1], sizeof *palettes);
    }
}

static void each_format_keeps_all_that_it_holds_without_a_warning(void **state) {
    uint64_t seed = 3;
    for (const target *to = targets; to < targets + COUNT_OF(targets); to++)
        for (int turn = 0; turn < 150; turn++) {
            ingle_picture picture = random_picture(&seed, to);
            ingle_picture back = round_trip(to->path, &picture);
            assert_string_equal(warnings, "");
            assert_surfaces_equal(back.surface, picture.surface);
            assert_cycles_alike(&back, &picture);
            assert_memory_equal(&back.aspect, &picture.aspect, sizeof back.aspect);
            // GIF's tables come in powers of two, PCX's in one size, and IFF's in even ones.
            if (strcmp(to->name, "gif") != 0 && strcmp(to->name, "pcx") != 0)
                assert_int_equal(back.color_count,
                                 picture.color_count + (to->cells ? picture.color_count % 2 : 0));
            ingle_picture_free(&picture);
            ingle_picture_free(&back);
        }
}

static void the_widest_view_of_noise_upside_down_is_kept(void **state) {
    uint64_t seed = 5;
    ingle_surface noise = random_surface(&seed, INGLE_MAX_SIDE, 2);
    ingle_picture picture = {
        .surface = {ingle_surface_row(noise, 1), noise.width, 2, -noise.stride},
        .palette = random_palette(&seed),
        .color_count = 256};
    for (const target *to = targets; to < targets + COUNT_OF(targets); to++) {
        ingle_picture back = round_trip(to->path, &picture);
        assert_surfaces_equal(back.surface, picture.surface);
        ingle_picture_free(&back);
    }
    ingle_surface_free(&noise);
}

static void entries_all_alike_stay_apart(void **state) {
    uint8_t pixels[256];
    for (int x = 0; x < 256; x++) pixels[x] = x;
    ingle_picture white = {.surface = {pixels, 256, 1}, .color_count = 256};
    memset(&white.palette, 255, sizeof white.palette);
    for (const target *to = targets; to < targets + COUNT_OF(targets); to++) {
        ingle_picture back = round_trip(to->path, &white);
        assert_surfaces_equal(back.surface, white.surface);
        assert_memory_equal(&back.palette, &white.palette, sizeof white.palette);
        ingle_picture_free(&back);
    }
}

/// Pixels 0, 1 and 2 of four greys.
static ingle_picture plain(void) {
    static uint8_t pixels[] = {0, 1, 2};
    ingle_picture picture = {.surface = {pixels, 3, 1}, .color_count = 4};
    ingle_palette_clear(&picture.palette);
    for (int i = 0; i < 4; i++) picture.palette.colors[i] = (ingle_color){i, i, i, 255};
    return picture;
}

/// Expects one warning, which names the file and has `words`.
static ingle_picture lossy_trip(const char *path, const ingle_picture *picture, const char *words) {
    ingle_picture back = round_trip(path, picture);
    if (strstr(warnings, path) != warnings || !strstr(warnings, words) || strchr(warnings, '\n')[1])
        fail_msg("%s: expected '%s' in '%s'", path, words, warnings);
    return back;
}

static void assert_loses(const char *path, const ingle_picture *picture, const char *words) {
    ingle_picture back = lossy_trip(path, picture, words);
    assert_surfaces_equal(back.surface, picture->surface);
    ingle_picture_free(&back);
}

static void whatever_a_format_lacks_is_named(void **state) {
    static const ingle_cell cells[] = {{0}, {2}};
    for (const target *to = targets; to < targets + COUNT_OF(targets); to++) {
        ingle_picture picture = plain();
        picture.timeline = (ingle_timeline){&(ingle_palette_key){0}, 1};
        bool exact = !strcmp(to->path, "a.png");
        if (!exact) assert_loses(to->path, &picture, "time-of-day");
        picture = plain();
        picture.palette.colors[1].a = 200;
        if (!to->partial_alpha) assert_loses(to->path, &picture, "transparen");
        if (exact) continue;
        picture = plain();
        ingle_range range = {0, 2, {15, 1}, INGLE_CYCLE_PING_PONG};
        picture.ranges = (ingle_ranges){&range, 1};
        assert_loses(to->path, &picture, to->ranges ? "ping-pong" : "no cycling ranges");
        if (!to->ranges) continue;
        range = (ingle_range){0, 2, {1000, 1}};
        assert_loses(to->path, &picture, "239.996 steps a second");  // 65535 * 60 / 16384
        range.rate = (ingle_rate){-1, 100};
        assert_loses(to->path, &picture, "0.135 steps a second");  // 37 * 60 / 16384
        range = (ingle_range){0, 2, {15, 1}, .cells = cells, .cell_count = 2};
        if (!to->cells) assert_loses(to->path, &picture, "list of cells");
    }
}

static void an_aspect_that_does_not_fit_is_named(void **state) {
    ingle_picture picture = plain();
    picture.aspect = (ingle_rate){3141593, 1000000};
    assert_loses("a.pcx", &picture, "aspect");
    assert_loses("a.iff", &picture, "245:78");
}

static void cells_that_are_a_span_are_saved_as_one(void **state) {
    ingle_picture picture = plain();
    ingle_range range = {1, 3, {15, 1}, .cells = (ingle_cell[]){{3}, {2}, {1}}, .cell_count = 3};
    picture.ranges = (ingle_ranges){&range, 1};
    ingle_picture back = round_trip("a.png", &picture);
    assert_string_equal(warnings, "");
    assert_cycles_alike(&back, &picture);
    ingle_picture_free(&back);
}

static void pbm_merges_its_clear_entries_and_says_so(void **state) {
    ingle_picture picture = plain();
    picture.palette.colors[1].a = picture.palette.colors[2].a = 0;
    ingle_picture back = lossy_trip("a.lbm", &picture, "index 1");
    assert_memory_equal(back.surface.pixels, "\0\1\1", 3);
    assert_int_equal(back.palette.colors[1].a, 0);
    ingle_picture_free(&back);
    picture.palette.colors[2].a = 255;
    picture.palette.colors[3].a = 0;
    assert_loses("a.iff", &picture, "no pixel uses");
}

static ingle_status save_plain(void *path, ingle_report *report) {
    ingle_picture picture = plain();
    ingle_status status = ingle_save(path, &picture, report);
    assert_int_equal(unlink(path) == 0, status == INGLE_OK);
    return status;
}

static void every_allocation_may_fail_and_leave_no_file(void **state) {
    for (const target *to = targets; to < targets + COUNT_OF(targets); to++)
        fail_each_allocation(to->path, save_plain, (void *)to->path);
}

static void a_write_that_fails_leaves_the_old_picture(void **state) {
    uint64_t seed = 7;
    ingle_picture small = plain(), large = {.surface = random_surface(&seed, 400, 400)}, back;
    large.palette = random_palette(&seed);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    for (const target *to = targets; to < targets + COUNT_OF(targets); to++) {
        ingle_report report = {0};
        assert_ok(ingle_save(to->path, &small, NULL));
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, usual.rlim_max});
        ingle_status status = ingle_save(to->path, &large, &report);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_int_equal(status, INGLE_IO);
        assert_string_equal(report.message + strlen(to->path), ": cannot write: File too large");
        assert_ok(ingle_load(&(ingle_open_desc){.path = to->path}, &back));
        assert_surfaces_equal(back.surface, small.surface);
        ingle_picture_free(&back);
        unlink(to->path);
    }
    ingle_surface_free(&large.surface);
}

static void a_name_or_picture_that_cannot_be_saved_is_the_callers_fault(void **state) {
    ingle_picture picture = plain();
    assert_false(ingle_can_save("a.flc"));
    assert_true(ingle_can_save("a.LBM"));
    assert_int_equal(ingle_save("a.flc", &picture, NULL), INGLE_INVALID);
    assert_int_equal(ingle_save("a.png", &(ingle_picture){0}, NULL), INGLE_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_keeps_all_that_it_holds_without_a_warning),
        cmocka_unit_test(the_widest_view_of_noise_upside_down_is_kept),
        cmocka_unit_test(entries_all_alike_stay_apart),
        cmocka_unit_test(whatever_a_format_lacks_is_named),
        cmocka_unit_test(an_aspect_that_does_not_fit_is_named),
        cmocka_unit_test(cells_that_are_a_span_are_saved_as_one),
        cmocka_unit_test(pbm_merges_its_clear_entries_and_says_so),
        cmocka_unit_test(every_allocation_may_fail_and_leave_no_file),
        cmocka_unit_test(a_write_that_fails_leaves_the_old_picture),
        cmocka_unit_test(a_name_or_picture_that_cannot_be_saved_is_the_callers_fault),
    };
    char folder[] = "saving-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder)) return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    // Removing the folder fails if a temporary file was left in it.
    return failures || chdir("..") || rmdir(folder);
}
