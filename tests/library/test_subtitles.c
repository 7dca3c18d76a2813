#include <ingle/formats.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "faults.h"

#define TIMES "00:00:01,000 --> 00:00:02,000\n"

static void note(void *user, const char *message) {
    fprintf(user, "warning %.7s|", message);
}

/// Checks what `text` gives, written as "START-END TEXT|" for each cue, in milliseconds.
static void assert_cues(const char *text, const char *expected) {
    char actual[512] = "";
    FILE *out = fmemopen(actual, sizeof actual, "w");
    ingle_subtitles subtitles;
    assert_ok(ingle_subtitles_parse(text, strlen(text), &subtitles,
                                    &(ingle_report){.warn = note, .user = out}));
    for (int i = 0; i < subtitles.count; i++)
        fprintf(out, "%d-%d %s|", (int)(subtitles.cues[i].start / INGLE_MILLISECOND),
                (int)(subtitles.cues[i].end / INGLE_MILLISECOND), subtitles.cues[i].text);
    fclose(out);
    ingle_subtitles_free(&subtitles);
    assert_string_equal(actual, expected);
}

static void assert_refused(const char *text, ingle_status status, const char *cause) {
    ingle_subtitles subtitles;
    ingle_report report = {0};
    assert_int_equal(ingle_subtitles_parse(text, strlen(text), &subtitles, &report), status);
    if (!strstr(report.message, cause)) fail_msg("'%s' lacks '%s'", report.message, cause);
    assert_null(subtitles.cues);
}

static void a_mark_crlf_and_no_final_newline_give_every_cue_and_no_stray_glyph(void **state) {
    assert_cues("\xEF\xBB\xBF"
                "1\r\n00:00:01,000 --> 00:00:02,000\r\nOne\r\nmore \r\n\r\n"
                "2\r\n01:02:03,004 --> 01:02:04,000\r\nTwo",
                "1000-2000 One\nmore|3723004-3724000 Two|");
    assert_cues("1\r00:00:01,000 --> 00:00:02,000\rOne\rmore\r\x1A", "1000-2000 One\nmore|");
    assert_cues(TIMES "One\n\n\xEF\xBB\xBF"
                      "1\n" TIMES "Joined",
                "1000-2000 One|1000-2000 Joined|");
}

static void times_may_be_loosely_written(void **state) {
    assert_cues("00:00:01 --> 00:00:02\nA\n\n00:00:03.500 --> 00:00:04.000\nB\n",
                "1000-2000 A|3500-4000 B|");
    assert_cues(" 0:0:1,000-->0:00:013,000  X1:10 X2:20\nA", "1000-13000 A|");
    assert_cues("00:00:01,5 --> 00:00:02,25\nA", "warning line 1:|1005-2025 A|");
}

static void a_field_that_is_too_large_carries_over_as_in_ffmpeg(void **state) {
    assert_cues("00:00:00,1000 --> 00:00:01,1000\nA", "warning line 1:|1000-2000 A|");
    assert_cues("00:00:60,000 --> 00:61:00,000\nA", "warning line 1:|60000-3660000 A|");
    assert_cues("00:00:59,000 --> 00:00:60,000\nA", "warning line 1:|59000-60000 A|");
}

static void an_unreadable_time_names_its_line(void **state) {
    static const char *const lines[] = {
        "00:00:xx,000 --> 00:00:04,000", "xx:00:03,000 --> 00:00:04,000",
        "00:00:03,000 -> 00:00:04,000",  "00:00:03,000 --> ",
        "00:03,000 --> 00:04,000",       "00:00:03,00000 --> 00:00:04,000",
        "00:00:03:12 --> 00:00:04:00",   "-0:00:03,000 --> 00:00:04,000",
        "00:00:03,000 --> 00:00:04,0x0", "00:00:03,000 --> 00:00:04 500",
        "00:00:05,000 --> 00:00:04,000", "99999999999:00:03 --> 99999999999:00:04"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        char text[200];
        snprintf(text, sizeof text, "1\n" TIMES "A\n\n2\n%s\nB\n", lines[i]);
        assert_refused(text, INGLE_CORRUPT, "line 6: ");
        snprintf(text, sizeof text, TIMES "A\n%s\nB\n", lines[i]);
        assert_refused(text, INGLE_CORRUPT, "line 3: ");
    }
    assert_refused("\nDear reader,\n", INGLE_CORRUPT, "line 2: this is not SubRip");
    assert_refused("", INGLE_TRUNCATED, "empty");
}

static void only_a_number_just_before_times_is_dropped(void **state) {
    assert_cues("1\n" TIMES "1984\n\n\n2\n\n" TIMES "B\n3\n" TIMES "7\n8\n\n" TIMES "C\n\n42",
                "1000-2000 1984|1000-2000 B|1000-2000 7\n8|1000-2000 C\n42|");
    assert_cues(TIMES "10:30:00\nleft --> right\n10:00:00 - 11:00:00",
                "1000-2000 10:30:00\nleft --> right\n10:00:00 - 11:00:00|");
    assert_cues("\nMy film\n\n1\n" TIMES "A", "warning line 2:|1000-2000 A|");
}

static void cues_are_sorted_stably_and_empty_ones_left_out(void **state) {
    assert_cues("00:00:05 --> 00:00:06\nLast\n00:00:01 --> 00:00:09\nB\n" TIMES "A\n\n4\n" TIMES
                "<i> </i>\n\n5\n00:00:03 --> 00:00:03\nHidden\n",
                "1000-9000 B|1000-2000 A|5000-6000 Last|");
}

static void known_tags_are_style_and_all_else_is_text(void **state) {
    const char *text = TIMES "{\\an8}a<I>b<b>c</i>\n<font color=red>d</font></b><u>{\\an1}e\n" TIMES
                             "2<3 <sighs> a < b > c {sic} {P: hi} C:\\new &amp; {\\an8 <font";
    ingle_subtitles subtitles;
    assert_ok(ingle_subtitles_parse(text, strlen(text), &subtitles, NULL));
    const ingle_cue *cues = subtitles.cues;
    assert_string_equal(cues[0].text, "abc\nde");
    assert_memory_equal(cues[0].styles, ((uint8_t[]){0, 1, 3, 2, 2, 4}), 6);
    assert_int_equal(cues[0].position, 8);
    assert_string_equal(cues[1].text,
                        "2<3 <sighs> a < b > c {sic} {P: hi} C:\\new &amp; {\\an8 <font");
    assert_int_equal(cues[1].styles[0] | cues[1].position, 0);
    assert_int_equal(cues[1].line, 4);
    ingle_subtitles_free(&subtitles);
}

static void ass_overrides_and_escapes_are_never_shown(void **state) {
    assert_cues(TIMES "{\\pos(3,1)}{\\ tag}One \\N two<BR />{Y:i}<s>three</s>\\h!",
                "1000-2000 One\ntwo\nthree\xC2\xA0!|");
    assert_cues(TIMES "{\\p1}m 0 0 l 9 9{\\p0}Sign", "1000-2000 Sign|");
    const char *text = TIMES "{\\a6\\i1\\bord1}a{\\b700\\t(\\u1)}b{\\i0}c{\\r}d";
    ingle_subtitles subtitles;
    assert_ok(ingle_subtitles_parse(text, strlen(text), &subtitles, NULL));
    assert_memory_equal(subtitles.cues[0].styles, ((uint8_t[]){1, 3, 2, 0}), 4);
    assert_int_equal(subtitles.cues[0].position, 8);
    ingle_subtitles_free(&subtitles);
}

static void colors_nest_and_end_with_their_cue(void **state) {
    const char *text = TIMES "a<font color=\"#102030\">b<FONT size=9>c<font color='Red'>d</font>e"
                             "</font></font>f{\\c&H0080FF&}g{\\c}h<font color=#1a2>i\n" TIMES "j";
    const ingle_color expected[] = {{0},
                                    {16, 32, 48, 255},
                                    {16, 32, 48, 255},
                                    {255, 0, 0, 255},
                                    {16, 32, 48, 255},
                                    {0},
                                    {255, 128, 0, 255},
                                    {0},
                                    {17, 170, 34, 255}};
    ingle_subtitles subtitles;
    assert_ok(ingle_subtitles_parse(text, strlen(text), &subtitles, NULL));
    assert_string_equal(subtitles.cues[0].text, "abcdefghi");
    assert_memory_equal(subtitles.cues[0].colors, expected, sizeof expected);
    assert_null(subtitles.cues[1].colors);
    ingle_subtitles_free(&subtitles);
    assert_cues(TIMES "<font color=dusk>A", "warning line 2:|1000-2000 A|");
}

/// `head`, then `piece` `count` times, for `free`.
static char *repeated(const char *head, const char *piece, int count) {
    char *text = malloc(strlen(head) + count * strlen(piece) + 1), *end = stpcpy(text, head);
    while (count--) end = stpcpy(end, piece);
    return text;
}

static ingle_status read_and_free(const uint8_t *data, size_t size, ingle_report *report) {
    ingle_subtitles subtitles;
    ingle_status status = ingle_subtitles_parse((const char *)data, size, &subtitles, report);
    ingle_subtitles_free(&subtitles);
    return status;
}

static ingle_status read_string(void *text, ingle_report *report) {
    return read_and_free(text, strlen(text), report);
}

static void assert_limit(const char *head, const char *piece, int most, const char *cause) {
    char *text = repeated(head, piece, most + 1);
    assert_refused(text, INGLE_TOO_LARGE, cause);
    assert_ok(read_and_free((uint8_t *)text, strlen(text) - strlen(piece), NULL));
    free(text);
}

static void limits_are_kept_exactly(void **state) {
    assert_limit(TIMES, "x", 4096, "line 1: the cue's text is over the limit of 4096 bytes");
    assert_limit("", TIMES "x\n", 100000, "line 200001: over the limit of 100000 cues");
    assert_limit(TIMES, " ", (16 << 20) - (int)strlen(TIMES), "16 MiB");
}

static void every_cut_and_failed_allocation_is_survived(void **state) {
    static const char file[] =
        "\xEF\xBB\xBF"
        "1\r\n" TIMES "{\\an8}<i>One</i>\r\n\r\n2\n" TIMES "<font color=red>\xE6\x97\xA5</font>\n";
    assert_true(cut_at_every_length("SubRip", read_and_free, file, sizeof file - 1) > 0);
    char *text = repeated("", TIMES "x\n", 200);
    fail_each_allocation("SubRip", read_string, text);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mark_crlf_and_no_final_newline_give_every_cue_and_no_stray_glyph),
        cmocka_unit_test(times_may_be_loosely_written),
        cmocka_unit_test(an_unreadable_time_names_its_line),
        cmocka_unit_test(only_a_number_just_before_times_is_dropped),
        cmocka_unit_test(cues_are_sorted_stably_and_empty_ones_left_out),
        cmocka_unit_test(known_tags_are_style_and_all_else_is_text),
        cmocka_unit_test(a_field_that_is_too_large_carries_over_as_in_ffmpeg),
        cmocka_unit_test(ass_overrides_and_escapes_are_never_shown),
        cmocka_unit_test(colors_nest_and_end_with_their_cue),
        cmocka_unit_test(limits_are_kept_exactly),
        cmocka_unit_test(every_cut_and_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
