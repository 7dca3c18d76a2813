// Every specimen holds what was worked out by hand, and survives cuts and a lack of memory.

#include <ingle/formats.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "faults.h"
#include "specimens.h"

typedef struct {
    char text[8192];
} words;

static built_file file;

/// Appends to the list, which never starts with a space.
INGLE_PRINTF(2, 3) static void say(words *list, const char *format, ...) {
    size_t length = strlen(list->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(list->text + length, sizeof list->text - length, format, arguments);
    va_end(arguments);
    if (*list->text == ' ') memmove(list->text, list->text + 1, strlen(list->text));
}

static void note_warning(void *user, const char *message) {
    say(user, " <%s>", message);
}

static void say_range(words *list, const ingle_range *range) {
    static const char *const modes[] = {"", ":ping-pong", ":sine", ":half-sine"};
    if (!range->cells) say(list, " %d-%d", range->low, range->high);
    for (int i = 0; range->cells && i < range->cell_count; i++) {
        if (!i) say(list, " [");
        if (range->cells[i].index < 0)
            say(list, "%06x", color_bits(range->cells[i].color) >> 8);
        else
            say(list, "%d", range->cells[i].index);
        say(list, "%c", i + 1 < range->cell_count ? ',' : ']');
    }
    say(list, "@%d/%d%s", range->rate.num, range->rate.den, modes[range->mode]);
}

static void say_pixels(words *colors, words *indices, const ingle_picture *picture) {
    ingle_frame frame = ingle_picture_frame(picture);
    for (int at = 0; at < picture->surface.width * picture->surface.height; at++) {
        int index = picture->surface.pixels[at];
        assert_in_range(index, 0, picture->color_count - 1);
        ingle_color color = ingle_frame_palette(&frame, at / picture->surface.width)->colors[index];
        say(indices, " %02x", index);
        if (color.a == 255) say(colors, " %06x", color_bits(color) >> 8);
        if (color.a % 255) say(colors, " %08x", color_bits(color));
        if (color.a == 0) say(colors, " -");
    }
}

static void check_frames(const specimen *expected, ingle_reel *reel) {
    words colors = {0}, indices = {0}, durations = {0};
    ingle_time length = 0;
    for (int index = 0; index < reel->frame_count; index++) {
        assert_ok(ingle_reel_seek(reel, index, NULL));
        say_pixels(&colors, &indices, &reel->picture);
        say(&durations, " %d", (int)(reel->duration / INGLE_MILLISECOND));
        length += reel->duration;
    }
    if (expected->colors) assert_string_equal(colors.text, expected->colors);
    if (expected->indices) assert_string_equal(indices.text, expected->indices);
    assert_string_equal(durations.text, expected->durations ? expected->durations : "0");
    assert_int_equal(length, reel->length);
}

static void make(const specimen *item) {
    file.size = 0;
    item->make(&file);
}

static void holds_what_it_should(void **state) {
    const specimen *expected = *state;
    make(expected);
    words warnings = {0}, ranges = {0}, aspect = {0};
    ingle_report report = {.warn = note_warning, .user = &warnings};
    ingle_reel *reel;
    ingle_open_desc desc = {"it", file.data, file.size, .report = &report, .accepts = INGLE_BANDED};
    if (ingle_open(&desc, &reel)) fail_msg("%s", report.message);
    assert_string_equal(reel->format, expected->format);
    assert_string_equal(ingle_recognize(file.data, file.size), expected->format);
    const ingle_picture *picture = &reel->picture;
    for (int i = 0; i < picture->ranges.count; i++) say_range(&ranges, &picture->ranges.items[i]);
    assert_string_equal(ranges.text, expected->ranges ? expected->ranges : "");
    say(&aspect, "%d:%d", picture->aspect.num, picture->aspect.den);
    assert_string_equal(aspect.text, expected->aspect ? expected->aspect : "0:0");
    if (expected->warning) {
        assert_non_null(strstr(warnings.text, expected->warning));
        assert_ptr_equal(strrchr(warnings.text, '<'), strstr(warnings.text, "<it: "));
    } else {
        assert_string_equal(warnings.text, "");
    }
    check_frames(expected, reel);
    check_frames(expected, reel);  // and the same after going back to the start
    ingle_reel_destroy(reel);
}

static ingle_status play(const ingle_open_desc *desc, words *shown) {
    ingle_reel *reel;
    ingle_status status = ingle_open(desc, &reel);
    if (!status) status = ingle_reel_seek(reel, reel->frame_count - 1, desc->report);
    if (!status && shown) say_pixels(shown, shown, &reel->picture);
    if (!status) status = ingle_reel_seek(reel, 0, desc->report);
    ingle_reel_destroy(reel);
    return status;
}

static ingle_status play_cut(const uint8_t *data, size_t size, ingle_report *report) {
    words warnings = {0}, shown = {0}, whole = {0};
    *report = (ingle_report){.warn = note_warning, .user = &warnings};
    ingle_status status =
        play(&(ingle_open_desc){.data = data, .size = size, .report = report}, &shown);
    report->user = NULL;
    if (status || *warnings.text) return status;
    assert_ok(play(&(ingle_open_desc){.data = file.data, .size = file.size}, &whole));
    assert_string_equal(shown.text, whole.text);
    return INGLE_OK;
}

static ingle_status play_path(void *path, ingle_report *report) {
    return play(&(ingle_open_desc){.path = path, .report = report}, NULL);
}

static void a_cut_file_is_refused_or_warned_of_unless_nothing_is_lost(void **state) {
    const specimen *item;
    for (int i = 0; (item = specimen_at(i)); i++) {
        make(item);
        cut_at_every_length(item->promise, play_cut, file.data, file.size);
    }
}

static void every_allocation_may_fail(void **state) {
    char path[] = "specimen-XXXXXX";
    int descriptor = mkstemp(path);
    const specimen *item;
    for (int i = 0; (item = specimen_at(i)); i++) {
        make(item);
        assert_int_equal(ftruncate(descriptor, 0), 0);
        assert_int_equal(pwrite(descriptor, file.data, file.size, 0), file.size);
        fail_each_allocation(item->promise, play_path, path);
    }
    close(descriptor);
    unlink(path);
}

int main(void) {
    struct CMUnitTest tests[256] = {
        cmocka_unit_test(a_cut_file_is_refused_or_warned_of_unless_nothing_is_lost),
        cmocka_unit_test(every_allocation_may_fail),
    };
    size_t count = 2;
    const specimen *item;
    for (int i = 0; (item = specimen_at(i)); i++)
        tests[count++] =
            (struct CMUnitTest){item->promise, holds_what_it_should, .initial_state = (void *)item};
    return _cmocka_run_group_tests("specimens", tests, count, NULL, NULL);
}
