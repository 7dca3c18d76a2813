#include <ingle/formats/fonts.h>
#include <string.h>

#include "faults.h"
#include "file_builders.h"

/// Two pages of 2x2.
static built_file pages[2], binary;

static void build_page(built_file *page, const char *rows) {
    build_png(page, 2, 2, 8, 6);
    build_png_pixels(page, rows);
    build_png_chunk(page, "IEND", "");
}

static ingle_status fetch(void *user, const char *path, const void **data, size_t *size,
                          ingle_report *report) {
    bool second = !strcmp(path, "art/p 1.png");
    if (!second && strcmp(path, "art/p 0.png") != 0)
        return ingle_fail(report, INGLE_IO, "no such file");
    *data = pages[second].data;
    *size = pages[second].size;
    return INGLE_OK;
}

static const char text_form[] =
    "\xef\xbb\xbfinfo face=\"A B\" padding=0,0,0,0\r\n\r\ncommon lineHeight=3 base=2\r\n"
    "page id=0 file=\"p 0.png\"\r\npage id=1 file=\"p 1.png\"\r\nchars count=2\r\n"
    "char id=65  letter=\"\"\" x=0 y=0 width=2 height=2 xoffset=0 yoffset=1 xadvance=2.6 "
    "chnl=15\r\n"
    "CHAR id=9829 x=0 y=0 width=2 height=2 xoffset=-1 yoffset=0 xadvance=2 page=1 chnl=15\r\n"
    "kerning first=65 second=9829 amount=1";

static const char xml_form[] =
    "<?xml version='1.0'?><font><common lineHeight='3'/><pages><page id='0' file='p 0.png'/>"
    "<page id='1' file='p&#32;1.png'/></pages><chars>"
    "<char id='65' x='0' y='0' width='2' height='2' xoffset='0' yoffset='1' xadvance='3'/>"
    "<char id='9829' x='0' y='0' width='2' height='2' xoffset='-1' xadvance='2' page='1'/>"
    "</chars><kernings><kerning first='65' second='9829' amount='1'/></kernings></font>";

static void build_files(void) {
    pages[0].size = pages[1].size = binary.size = 0;
    build_page(&pages[0], "00 ff0000ff 00ff0000  00 0000ff80 ffffff7f");
    build_page(&pages[1], "00 000000ff ffffffff  00 808080ff 7f7f7fff");
    build(&binary, "<s114z142z14szsz", "BMF", 3, 1, 15, 15, 2, 15, 3, 13, 3, 16, "p 0.png", 1,
          "p 1.png", 1);
    build(&binary, "<1442222222114222222211", 4, 40, 65, 0, 0, 2, 2, 0, 1, 3, 0, 15, 9829, 0, 0, 2,
          2, -1, 0, 2, 1, 15);
    build(&binary, "<14442", 5, 10, 65, 9829, 1);
}

static ingle_status open_font(const void *data, size_t size, ingle_merger *merger,
                              ingle_font **font, ingle_report *report) {
    return ingle_font_open(
        &(ingle_font_open_desc){"art/a.fnt", data, size, fetch, NULL, merger, report}, font);
}

/// Draws on a screen of 8x3, and frees the font.
static void assert_draws(ingle_font *font, const char *text, const char *expected) {
    char screen[] = "........................";
    assert_ok(ingle_text_draw(&(ingle_text_desc){
        .target = {(uint8_t *)screen, 8, 3}, .text = text, .index = '#', .font = font}));
    assert_string_equal(screen, expected);
    ingle_font_destroy(font);
}

static void all_three_forms_give_the_same_kerned_glyphs_from_two_pages(void **state) {
    build_files();
    const void *data[] = {text_form, xml_form, binary.data};
    size_t sizes[] = {strlen(text_form), strlen(xml_form), binary.size};
    for (int i = 0; i < 3; i++) {
        ingle_font *font;
        assert_ok(open_font(data[i], sizes[i], NULL, &font, NULL));
        assert_draws(font, "A♥A",
                     "....#..."
                     "#..#..#."
                     "#.....#.");
    }
}

static void glyphs_packed_in_channels_come_apart_even_where_alpha_is_zero(void **state) {
    static const char packed[] = "common lineHeight=3\npage id=0 file=\"p 0.png\"\n"
                                 "char id=98 x=0 y=0 width=2 height=2 xadvance=2 chnl=1\n"
                                 "char id=103 x=0 y=0 width=2 height=2 xadvance=2 chnl=2\n"
                                 "char id=114 x=0 y=0 width=2 height=2 xadvance=2 chnl=4\n"
                                 "char id=-1 x=0 y=0 width=2 height=2 xadvance=2 chnl=8\n";
    build_files();
    ingle_font *font;
    assert_ok(open_font(packed, strlen(packed), NULL, &font, NULL));
    assert_draws(font, "bgr?",
                 "...##.#."
                 "##.#.##."
                 "........");
}

static void with_a_merger_glyphs_keep_their_colours(void **state) {
    build_files();
    ingle_merger merger = {0};
    ingle_font *font;
    assert_ok(open_font(xml_form, strlen(xml_form), &merger, &font, NULL));
    uint8_t pixels[3] = {0};
    assert_ok(ingle_text_draw(&(ingle_text_desc){{pixels, 1, 3}, "A", .font = font}));
    assert_int_equal(color_bits(merger.palette.colors[pixels[1]]), 0xff0000ff);
    assert_int_equal(color_bits(merger.palette.colors[pixels[2]]), 0x0000ffff);
    ingle_font_destroy(font);
}

static void a_bad_font_is_refused_with_its_cause(void **state) {
#define HEAD "common lineHeight=3\npage id=0 file=\"p 0.png\"\nchar id=65 y=0 width=2 height=2 "
    static const char *const cases[][2] = {
        {"hello", "art/a.fnt: not a BMFont"},
        {HEAD "x=0", "line 3: a char record has no xadvance"},
        {HEAD "xadvance=1 x=one", "no number for its x"},
        {HEAD "xadvance=1 x=1", "character 65 lies outside its 2x2 page"},
        {HEAD "xadvance=1 x=0 page=1", "no file for page 1"},
        {HEAD "xadvance=1 x=0 page=256", "an impossible page"},
        {HEAD "xadvance=1 x=0\npage id=0 file=gone", "art/gone: no such file"},
        {"BMF\2", "version 2"},
        {"<font>", "bad XML"},
    };
    build_files();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ingle_report report = {0};
        ingle_font *font;
        assert_int_not_equal(open_font(cases[i][0], strlen(cases[i][0]), NULL, &font, &report), 0);
        assert_null(font);
        if (!strstr(report.message, cases[i][1])) fail_msg("%s", report.message);
    }
}

static ingle_status read_bytes(const uint8_t *data, size_t size, ingle_report *report) {
    ingle_font *font;
    ingle_status status = open_font(data, size, NULL, &font, report);
    ingle_font_destroy(font);
    return status;
}

static ingle_status read_binary(void *context, ingle_report *report) {
    return read_bytes(binary.data, binary.size, report);
}

static void a_font_may_be_cut_short_or_run_out_of_memory(void **state) {
    build_files();
    cut_at_every_length("binary font", read_bytes, binary.data, binary.size);
    cut_at_every_length("text font", read_bytes, text_form, strlen(text_form));
    cut_at_every_length("XML font", read_bytes, xml_form, strlen(xml_form));
    fail_each_allocation("font", read_binary, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_three_forms_give_the_same_kerned_glyphs_from_two_pages),
        cmocka_unit_test(glyphs_packed_in_channels_come_apart_even_where_alpha_is_zero),
        cmocka_unit_test(with_a_merger_glyphs_keep_their_colours),
        cmocka_unit_test(a_bad_font_is_refused_with_its_cause),
        cmocka_unit_test(a_font_may_be_cut_short_or_run_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
