// Choosing the layers of an Aseprite file by name.

#include <ingle/formats.h>
#include <string.h>

#include "check.h"
#include "specimens.h"

enum { VISIBLE = 1, BACKGROUND = 8, GROUP = 1 };

static built_file file;

static void add_layer(const char *name, int flags, int type, int depth) {
    build_flic_chunk(&file, 0x2004, "222z21z2s", flags, type, depth, 4, 0, 255, 3,
                     (int)strlen(name), name);
}

/// A blue background, a hidden group with a red and a hidden green dot, and a red dot on top.
static int build_sprite(void **state) {
    build_flic(&file, (flic_spec){ASEPRITE, 3, 1, 8, .flags = 1});
    build_flic_frame(&file, 0);
    build_flic_chunk(&file, 0x0004, "211x", 1, 0, 4, KRGB);
    add_layer("sky", VISIBLE | BACKGROUND, 0, 0);
    add_layer("water", 0, GROUP, 0);
    add_layer("sea", VISIBLE, 0, 1);
    add_layer("foam", 0, 0, 1);
    add_layer("sun", VISIBLE, 0, 0);
    build_ase_cel(&file, (cel_spec){0, .width = 3, .height = 1}, "030303");
    build_ase_cel(&file, (cel_spec){2, 0, .width = 1, .height = 1}, "01");
    build_ase_cel(&file, (cel_spec){3, 1, .width = 1, .height = 1}, "02");
    build_ase_cel(&file, (cel_spec){4, 2, .width = 1, .height = 1}, "01");
    return 0;
}

static ingle_status load(const built_file *from, const char *const *names, ingle_picture *picture,
                         ingle_report *report) {
    return ingle_load(
        &(ingle_open_desc){
            .data = from->data, .size = from->size, .layers = names, .report = report},
        picture);
}

/// `expected` has a letter for each pixel: r, g, b, or - if it is clear.
static void assert_shows(const char *const *names, const char *expected) {
    ingle_picture picture;
    assert_ok(load(&file, names, &picture, NULL));
    char shown[4] = "";
    for (int x = 0; x < 3; x++) {
        uint8_t index = picture.surface.pixels[x];
        shown[x] = "krgb-"[picture.palette.colors[index].a ? index : 4];
    }
    ingle_picture_free(&picture);
    assert_string_equal(shown, expected);
}

static void only_the_named_layers_are_drawn_even_if_hidden(void **state) {
    assert_shows(NULL, "bbr");
    assert_shows((const char *[]){"foam", NULL}, "-g-");
    assert_shows((const char *[]){"water", NULL}, "rg-");
    assert_shows((const char *[]){"sea", "sky", NULL}, "rbb");
}

static void a_missing_layer_is_refused_with_those_there_are(void **state) {
    ingle_report report = {0};
    ingle_picture picture;
    const char *names[] = {"sun", "se", NULL};
    assert_int_equal(load(&file, names, &picture, &report), INGLE_INVALID);
    assert_non_null(strstr(report.message, "'se'; it has 'sky', 'water', 'sea', 'foam', 'sun'"));
    assert_int_equal(load(&file, names, &picture, NULL), INGLE_INVALID);

    static built_file gif;
    build_gif(&gif, 1, 1, KRGB);
    build_gif_frame(&gif, (frame_spec){.width = 1, .height = 1}, "01");
    assert_int_equal(load(&gif, names, &picture, &report), INGLE_INVALID);
    assert_non_null(strstr(report.message, "no layers"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_named_layers_are_drawn_even_if_hidden),
        cmocka_unit_test(a_missing_layer_is_refused_with_those_there_are),
    };
    return cmocka_run_group_tests(tests, build_sprite, NULL);
}
