// The gate: what sources, filters and sinks may count on, whoever wrote them.

#include <stdlib.h>
#include <string.h>

#include "faults.h"

enum { WIDTH = 40, HEIGHT = 30, PIXELS = WIDTH * HEIGHT };

/// A sink as its users wrote them before frames had forms: it knows one palette.
typedef struct {
    ingle_sink sink;
    ingle_color seen[PIXELS];
    int finishes;
} old_sink;

static ingle_status old_put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    for (int i = 0; i < PIXELS; i++)
        ((old_sink *)sink)->seen[i] =
            frame->palette->colors[ingle_surface_row(frame->surface, i / WIDTH)[i % WIDTH]];
    return INGLE_OK;
}

static ingle_status old_finish(ingle_sink *sink, ingle_report *report) {
    ((old_sink *)sink)->finishes++;
    return INGLE_OK;
}

static void keep_alive(ingle_sink *sink) {}

static const ingle_sink_ops old_ops = {.put = old_put, .finish = old_finish, .destroy = keep_alive};

static void count_warning(void *user, const char *message) {
    ++*(int *)user;
}

/// `count` different colours, repeated.
static ingle_frame true_color_frame(ingle_color colors[PIXELS], int count) {
    for (int i = 0; i < PIXELS; i++)
        colors[i] = (ingle_color){i % count % 32 * 8, i % count / 32 * 6, 77, 255};
    return (ingle_frame){.surface = {NULL, WIDTH, HEIGHT}, .expanded = colors};
}

static void an_old_sink_gets_true_color_exactly_while_256_colors_suffice(void **state) {
    int warnings = 0;
    ingle_report report = {.warn = count_warning, .user = &warnings};
    old_sink old = {.sink.ops = &old_ops};
    ingle_color colors[PIXELS];
    ingle_frame frame = true_color_frame(colors, 256);
    assert_ok(ingle_sink_put(&old.sink, &frame, &report));
    assert_memory_equal(old.seen, colors, sizeof colors);
    assert_int_equal(warnings, 0);

    frame = true_color_frame(colors, PIXELS);
    for (int i = 0; i < 2; i++) assert_ok(ingle_sink_put(&old.sink, &frame, &report));
    assert_int_equal(warnings, 1);
    for (int i = 0; i < PIXELS; i++)
        assert_true(abs(old.seen[i].r - colors[i].r) + abs(old.seen[i].g - colors[i].g) < 40);
    ingle_sink_destroy(&old.sink);
}

static void an_old_sink_gets_each_row_in_its_bands_colors(void **state) {
    static uint8_t indices[PIXELS];
    ingle_palette first = {{{1, 0, 0, 255}}};
    ingle_band bands[] = {{10, {{{2, 0, 0, 255}}}}, {29, {{{3, 0, 0, 255}}}}};
    ingle_frame frame = {.surface = {indices, WIDTH, HEIGHT}, &first, .bands = {bands, 2}};
    old_sink old = {.sink.ops = &old_ops};
    assert_ok(ingle_sink_put(&old.sink, &frame, NULL));
    for (int y = 0; y < HEIGHT; y++) {
        assert_int_equal(old.seen[y * WIDTH + 7].r, 1 + (y >= 10) + (y >= 29));
        assert_int_equal(ingle_frame_palette(&frame, y)->colors[0].r, 1 + (y >= 10) + (y >= 29));
    }
    bands[1].top = 10;
    assert_int_equal(ingle_sink_put(&old.sink, &frame, NULL), INGLE_INVALID);
    ingle_sink_destroy(&old.sink);
}

static void a_finished_sink_hears_nothing_more(void **state) {
    old_sink old = {.sink.ops = &old_ops};
    ingle_color colors[PIXELS];
    ingle_frame frame = true_color_frame(colors, 2);
    assert_ok(ingle_sink_put(&old.sink, &frame, NULL));
    assert_ok(ingle_sink_finish(&old.sink, NULL));
    assert_int_equal(ingle_sink_put(&old.sink, &frame, NULL), INGLE_INVALID);
    assert_int_equal(ingle_sink_finish(&old.sink, NULL), INGLE_INVALID);
    assert_int_equal(old.finishes, 1);
    assert_int_equal(old.sink.work.frames, 1);
}

/// A source that sets only the fields that it knows.
static ingle_status terse_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                ingle_report *report) {
    static uint8_t indices[PIXELS];
    static const ingle_palette palette;
    frame->surface = (ingle_surface){indices, WIDTH, HEIGHT};
    frame->palette = &palette;
    frame->until = time + 1;
    source->work.pixels_drawn += PIXELS;
    return INGLE_OK;
}

static ingle_status terse_loop(ingle_source *source, ingle_time wanted, ingle_report *report) {
    source->length = wanted;
    return INGLE_OK;
}

static void terse_destroy(ingle_source *source) {
    source->width = 0;
}

static const ingle_source_ops terse_ops = {
    .frame = terse_frame, .loop = terse_loop, .destroy = terse_destroy};

static void a_frame_reaches_its_source_cleared(void **state) {
    ingle_source source = {.ops = &terse_ops};
    ingle_frame frame;
    memset(&frame, 0x55, sizeof frame);
    assert_ok(ingle_source_frame(&source, 0, &frame, NULL));
    assert_null(frame.expanded);
    assert_null(frame.damage);
    assert_int_equal(frame.bands.count, 0);
    ingle_scene *scene;
    assert_int_equal(ingle_source_pose(&source, 0, &frame, &scene, NULL), INGLE_UNSUPPORTED);
    assert_int_equal(ingle_source_resize(&source, 8, 8, NULL), INGLE_UNSUPPORTED);
}

static void too_many_frames_are_refused_before_the_first(void **state) {
    ingle_source source = {.ops = &terse_ops};
    old_sink old = {.sink = {.ops = &old_ops, .capacity = 59}};
    ingle_record_desc job = {.source = &source, .sink = &old.sink, .length = INGLE_SECOND};
    assert_int_equal(ingle_record(&job), INGLE_TOO_LARGE);
    assert_int_equal(source.work.pixels_drawn, 0);
    old.sink.capacity = 60;
    assert_ok(ingle_record(&job));
    assert_int_equal(old.sink.work.frames, 60);
}

static ingle_status slow_frame(ingle_filter *filter, ingle_time time, ingle_frame *frame,
                               ingle_report *report) {
    filter->work.pixels_drawn++;
    return ingle_source_frame(filter->inner, time / 2, frame, report);
}

static void slow_describe(ingle_filter *filter) {
    filter->source.length *= 2;
}

static void slow_destroy(ingle_filter *filter) {
    filter->inner = NULL;
}

static void a_filter_follows_and_owns_its_source(void **state) {
    static const ingle_filter_ops ops = {
        .frame = slow_frame, .describe = slow_describe, .destroy = slow_destroy};
    ingle_source inner = {.ops = &terse_ops, .width = WIDTH, .length = 5};
    ingle_filter filter;
    ingle_source *source = ingle_filter_init(&filter, &ops, &inner);
    assert_int_equal(source->width, WIDTH);
    assert_int_equal(source->length, 10);
    assert_null(source->ops->resize);
    assert_ok(ingle_source_loop(source, 7, NULL));
    assert_int_equal(source->length, 14);
    assert_int_equal(frame_at(source, 100).until, 51);
    assert_int_equal(source->work.pixels_drawn, PIXELS + 1);
    ingle_source_destroy(source);
    assert_int_equal(inner.width, 0);
}

static ingle_status keep_each_form(void *context, ingle_report *report) {
    uint64_t seed = 1;
    ingle_color colors[PIXELS], expected[PIXELS], got[PIXELS];
    uint8_t indices[PIXELS];
    ingle_palette palette = random_palette(&seed);
    ingle_band band = {9, random_palette(&seed)};
    ingle_rect rect = {3, 4, 20, 10}, whole = {0, 0, WIDTH, HEIGHT};
    ingle_damage damage = {&rect, 1};
    ingle_frame frames[] = {
        {.surface = {indices, WIDTH, HEIGHT}, &palette, &damage, .bands = {&band, 1}},
        true_color_frame(colors, PIXELS),
        {.surface = {indices + PIXELS - WIDTH, WIDTH, HEIGHT, -WIDTH}, &palette}};
    ingle_kept_frame kept = {0};
    ingle_status status = INGLE_OK;
    for (int i = 0; !status && i < 3; i++) {
        random_bytes(&seed, indices, sizeof indices);
        ingle_frame_read(&frames[i], whole, expected, 0);
        // What is stale means nothing across a change of form.
        status = ingle_frame_keep(&kept, &frames[i], &rect, report);
        if (status) break;
        memset(indices, 0, sizeof indices);
        if (!frames[i].palette) memset(colors, 0, sizeof colors);
        band.top = 0;
        ingle_frame_read(&kept.frame, whole, got, 0);
        assert_memory_equal(got, expected, sizeof got);
        assert_true(i ? !kept.frame.damage : kept.frame.damage->rects != &rect);
    }
    ingle_kept_frame_free(&kept);
    return status;
}

static void a_kept_frame_outlasts_all_that_it_pointed_to(void **state) {
    fail_each_allocation("keeping frames", keep_each_form, NULL);
}

static void ranges_cycle_every_band(void **state) {
    ingle_picture picture;
    ingle_reel *reel;
    ingle_source *player;
    ingle_band band = {1, {{{5}, {6}}}};
    assert_ok(ingle_picture_alloc(1, 2, &picture, NULL));
    assert_ok(ingle_picture_set_bands(&picture, (ingle_bands){&band, 1}, NULL));
    assert_ok(ingle_picture_add_range(&picture, &(ingle_range){0, 1, {1, 1}}, NULL));
    assert_ok(ingle_reel_from(&picture, &reel, NULL));
    assert_ok(ingle_player_create(&(ingle_player_desc){.reel = reel}, &player));
    assert_int_equal(frame_at(player, 0).bands.items[0].palette.colors[0].r, 5);
    ingle_frame later = frame_at(player, INGLE_SECOND);
    assert_int_equal(later.bands.items[0].palette.colors[0].r, 6);
    assert_int_equal(later.damage->colors.words[0], 3);
    ingle_source_destroy(player);
}

static void tracking_finds_what_changed_whatever_the_damage_says(void **state) {
    static uint8_t pixels[100 * 40];
    ingle_palette palette = {0};
    ingle_band band = {.top = 5};
    ingle_frame frame = {{pixels, 100, 40}, &palette, &(ingle_damage){0}, .bands = {&band, 1}};
    ingle_kept_frame kept = {0};
    assert_ok(ingle_frame_track(&kept, &frame, NULL));
    assert_null(kept.frame.damage);
    assert_ok(ingle_frame_track(&kept, &frame, NULL));
    assert_true(ingle_frame_unchanged(&kept.frame));

    // The cells are 32 by 16, and these two lie one under the other at the frame's corner.
    pixels[20 * 100 + 99] = pixels[39 * 100 + 96] = band.palette.colors[7].r = 1;
    assert_ok(ingle_frame_track(&kept, &frame, NULL));
    const ingle_damage *damage = kept.frame.damage;
    assert_int_equal(damage->rect_count, 1);
    assert_memory_equal(damage->rects, &((ingle_rect){96, 16, 4, 24}), sizeof(ingle_rect));
    assert_memory_equal(&damage->colors, &((ingle_index_set){{1 << 7}}), sizeof damage->colors);
    assert_surfaces_equal(kept.frame.surface, frame.surface);
    band.top = 6;
    assert_ok(ingle_frame_track(&kept, &frame, NULL));
    assert_null(kept.frame.damage);

    ingle_color colors[40] = {{0}};
    frame = (ingle_frame){{NULL, 40, 1}, .expanded = colors};
    assert_ok(ingle_frame_track(&kept, &frame, NULL));
    colors[33].a = 1;
    assert_ok(ingle_frame_track(&kept, &frame, NULL));
    assert_memory_equal(kept.frame.damage->rects, &((ingle_rect){32, 0, 8, 1}), sizeof(ingle_rect));
    assert_memory_equal(kept.frame.expanded, colors, sizeof colors);
    ingle_kept_frame_free(&kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracking_finds_what_changed_whatever_the_damage_says),
        cmocka_unit_test(an_old_sink_gets_true_color_exactly_while_256_colors_suffice),
        cmocka_unit_test(an_old_sink_gets_each_row_in_its_bands_colors),
        cmocka_unit_test(a_finished_sink_hears_nothing_more),
        cmocka_unit_test(a_frame_reaches_its_source_cleared),
        cmocka_unit_test(too_many_frames_are_refused_before_the_first),
        cmocka_unit_test(a_filter_follows_and_owns_its_source),
        cmocka_unit_test(a_kept_frame_outlasts_all_that_it_pointed_to),
        cmocka_unit_test(ranges_cycle_every_band),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
