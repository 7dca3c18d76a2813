// The expected pictures are those of a second libass, which plays each script from its start.

#include <ass/ass.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "faults.h"
#include "text/text.h"
#include "title/authored.h"

enum { WIDTH = 160, HEIGHT = 90, STEP = 20, LENGTH = 1000 };

#define MS(count) ((count)*INGLE_MILLISECOND)
#define HEAD                                                                                       \
    "[Script Info]\nScriptType: v4.00+\nPlayResX: 320\nPlayResY: 180\n"                            \
    "ScaledBorderAndShadow: yes\n[V4+ Styles]\n"                                                   \
    "Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, "            \
    "BorderStyle, Outline, Alignment, MarginV\n"                                                   \
    "Style: Default,sans-serif,40,&H00FFFFFF,&H000000FF,&H00000000,1,3,2,10\n"                     \
    "[Events]\nFormat: Layer, Start, End, Style, Effect, Text\n"
#define LINE(from, to, text) "Dialogue: 0,0:00:0" from ",0:00:0" to ",Default,," text "\n"
#define SQUARE "{\\p1}m 0 0 l 40 0 40 40 0 40"

static ingle_source *source_of(authored_desc desc) {
    ingle_source *source;
    desc.size = strlen(desc.text);
    desc.width = WIDTH;
    desc.height = HEIGHT;
    assert_ok(authored_create(&desc, &source));
    return source;
}

static ingle_color seen(ingle_frame frame, int x, int y) {
    return frame.palette->colors[ingle_surface_row(frame.surface, y)[x]];
}

/// The worst error of `frame` in red and in green, on black and on white.
static double worst_error(ingle_frame frame, const ASS_Image *image) {
    static double exact[HEIGHT * WIDTH][4];
    for (int i = 0; i < HEIGHT * WIDTH * 4; i++) exact[i / 4][i % 4] = i % 4 < 2 ? 0 : 255;
    for (; image; image = image->next) {
        for (int i = 0; i < image->w * image->h; i++) {
            int x = i % image->w, y = i / image->w;
            double share = image->bitmap[y * image->stride + x] * (~image->color & 255) / 65025.0;
            double *levels = exact[(image->dst_y + y) * WIDTH + image->dst_x + x];
            for (int j = 0; j < 4; j++)
                levels[j] += ((image->color >> (j % 2 ? 16 : 24) & 255) - levels[j]) * share;
        }
    }
    double worst = 0;
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
        ingle_color color = seen(frame, i % WIDTH, i / WIDTH);
        for (int j = 0; j < 4; j++) {
            double back = j < 2 ? 0 : 255, ink = j % 2 ? color.g : color.r;
            worst = fmax(worst, fabs(back + (ink - back) * color.a / 255 - exact[i][j]));
        }
    }
    return worst;
}

/// Plays a second of `script`, asking for a frame only when `until` says so, and then backwards.
/// Gives the number of frames that had pixels redrawn.
static int assert_plays_as_libass(const char *script, double levels) {
    static ingle_kept_frame played[LENGTH / STEP];
    text_engine *engine;
    assert_ok(text_engine_open(NULL, &engine, NULL));
    ass_set_frame_size(engine->renderer, WIDTH, HEIGHT);
    ass_set_storage_size(engine->renderer, WIDTH, HEIGHT);
    ASS_Track *track = ass_read_memory(engine->library, (char *)script, strlen(script), NULL);
    ingle_source *source = source_of((authored_desc){script});
    ingle_frame frame = {0};
    int redrawn = 0;
    for (int now = 0; now < LENGTH; now += STEP) {
        if (MS(now) >= frame.until) {
            frame = frame_at(source, MS(now));
            redrawn += !frame.damage || frame.damage->rect_count;
        }
        double error = worst_error(frame, ass_render_frame(engine->renderer, track, now, NULL));
        if (error > levels) fail_msg("off by %.1f levels at %d ms of\n%s", error, now, script);
        assert_ok(ingle_frame_keep(&played[now / STEP], &frame, NULL, NULL));
    }
    ingle_source_destroy(source);
    source = source_of((authored_desc){script});
    for (int i = LENGTH / STEP - 1; i >= 0; i--) {
        frame = frame_at(source, MS(i * STEP));
        assert_surfaces_equal(frame.surface, played[i].frame.surface);
        assert_memory_equal(frame.palette, played[i].frame.palette, sizeof *frame.palette);
        ingle_kept_frame_free(&played[i]);
    }
    ingle_source_destroy(source);
    ass_free_track(track);
    text_engine_close(engine);
    return redrawn;
}

static void faded_event_is_drawn_once(void **state) {
    assert_int_equal(assert_plays_as_libass(HEAD LINE("0.00", "1.00", "{\\fad(300,200)}Embers"), 4),
                     1);
    assert_int_equal(
        assert_plays_as_libass(
            HEAD LINE("0.00", "1.00", "{\\fade(255,40,200,100,300,600,800)\\c&H00FFFF&}Embers"), 4),
        1);
}

static void events_of_one_colour_fade_apart(void **state) {
    int redrawn = assert_plays_as_libass(HEAD LINE("0.00", "1.00", "{\\fad(200,0)}Embers")
                                             LINE("0.00", "1.00", "{\\an8\\fad(0,400)}Embers"),
                                         5);
    assert_int_equal(redrawn, 3);
}

static void text_is_redrawn_only_while_it_changes(void **state) {
    static const struct {
        const char *script;
        int redrawn;
    } cases[] = {
        {HEAD LINE("0.00", "1.00", "{\\move(60,90,200,150,200,390)}Ash"), 12},
        {HEAD LINE("0.00", "1.00", "{\\t(100,200,\\frz30)}Ash"), 7},
        {HEAD LINE("0.00", "1.00", "{\\t(\\clip(0,0,170,180)\\c&HFF&)}Ash"), 50},
        {HEAD LINE("0.00", "1.00", "{\\k20}A{\\k30}s{\\ko50}h"), 3},
        {HEAD LINE("0.00", "1.00", "{\\k20}A{\\kf10}s{\\k70}h"), 7},
        {HEAD LINE("0.00", "1.00", "{note}C:\\temp\\move"), 1},
        {HEAD "Dialogue: 0,0:00:00.00,0:00:01.00,Default,Banner;5,Ash\n", 49},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_in_range(assert_plays_as_libass(cases[i].script, 5), cases[i].redrawn,
                        cases[i].redrawn + 1);
}

static void seek_stacks_events_as_playing_does(void **state) {
    assert_plays_as_libass(HEAD LINE("0.60", "1.00", "Three\\Nlines") LINE("0.00", "0.40", "One")
                               LINE("0.20", "0.80", "Two")
                                   LINE("0.10", "0.90", "{\\t(0,100,\\fscy150)}I"),
                           3);
}

static void shift_moves_the_times_and_the_length(void **state) {
    ingle_source *source =
        source_of((authored_desc){HEAD LINE("1.00", "2.00", "Ash"), .shift = MS(-250) + 1});
    assert_int_equal(source->length, MS(1750) + 1);
    assert_int_equal(frame_at(source, 0).until, MS(750) + 1);
    assert_int_equal(frame_at(source, MS(750) + 1).until, MS(1750) + 1);
    assert_int_equal(frame_at(source, INGLE_FOREVER - 1).until, INGLE_FOREVER);
    ingle_source_destroy(source);
}

static void overrides_are_in_the_frames_pixels(void **state) {
    ingle_source *source = source_of((authored_desc){
        HEAD LINE("0.00", "1.00", SQUARE), .overrides = {.fill = &(ingle_color){9, 200, 9, 255},
                                                         .outline = &(ingle_color){0, 0, 99, 255},
                                                         .outline_width = &(double){4},
                                                         .margin = &(int){12},
                                                         .position = 8}});
    ingle_frame frame = frame_at(source, 0);
    assert_int_equal(seen(frame, WIDTH / 2, 6).a, 0);
    assert_int_equal(color_bits(seen(frame, WIDTH / 2, 9)), 0x000063ff);
    assert_int_equal(color_bits(seen(frame, WIDTH / 2, 13)), 0x09c809ff);
    ingle_source_destroy(source);
}

static void box_lies_behind_the_text(void **state) {
    ingle_source *source =
        source_of((authored_desc){HEAD LINE("0.00", "1.00", "{\\an7\\pos(40,40)\\bord0}" SQUARE),
                                  .overrides.box = &(ingle_color){0, 0, 80, 255}});
    ingle_frame frame = frame_at(source, 0);
    assert_int_equal(color_bits(seen(frame, 19, 30)), 0x000050ff);
    assert_int_equal(color_bits(seen(frame, 30, 30)), 0xffffffff);
    ingle_source_destroy(source);
}

static void script_with_nothing_to_show_is_refused(void **state) {
    static const char *const scripts[] = {"", "Embers\n", HEAD, HEAD LINE("1.00", "1.00", "Ash")};
    for (int i = 0; i < 4; i++) {
        ingle_source *source;
        authored_desc desc = {scripts[i], strlen(scripts[i]), WIDTH, HEIGHT};
        assert_int_equal(authored_create(&desc, &source), INGLE_CORRUPT);
        assert_null(source);
    }
}

static ingle_status play_fade(void *unused, ingle_report *report) {
    static const char script[] = HEAD LINE("0.00", "1.00", "{\\fad(200,0)}" SQUARE);
    authored_desc desc = {script,          strlen(script), WIDTH, HEIGHT, .overrides.font = "serif",
                          .report = report};
    ingle_source *source;
    ingle_frame frame;
    ingle_status status = authored_create(&desc, &source);
    if (!status) status = ingle_source_frame(source, MS(50), &frame, report);
    ingle_source_destroy(source);
    return status;
}

static void every_failed_allocation_is_survived(void **state) {
    fail_each_allocation("authored", play_fade, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faded_event_is_drawn_once),
        cmocka_unit_test(events_of_one_colour_fade_apart),
        cmocka_unit_test(text_is_redrawn_only_while_it_changes),
        cmocka_unit_test(seek_stacks_events_as_playing_does),
        cmocka_unit_test(shift_moves_the_times_and_the_length),
        cmocka_unit_test(overrides_are_in_the_frames_pixels),
        cmocka_unit_test(box_lies_behind_the_text),
        cmocka_unit_test(script_with_nothing_to_show_is_refused),
        cmocka_unit_test(every_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
