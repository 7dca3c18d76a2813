#include <ingle/formats/sprites.h>
#include <stdio.h>
#include <string.h>

#include "faults.h"
#include "file_builders.h"

static built_file file;

/// The only file is `user`.
static ingle_status fetch(void *user, const char *path, const void **data, size_t *size,
                          ingle_report *report) {
    const built_file *sheet = user;
    if (strcmp(path, "art/sheet.png") != 0) return ingle_fail(report, INGLE_IO, "no such file");
    *data = sheet->data;
    *size = sheet->size;
    return INGLE_OK;
}

/// A sheet of 4x3 whose colours have a letter for their red, and are clear where there is a dot:
///
///     abca
///     de.b
///     ...c
static void build_sheet(void) {
    file.size = 0;
    build_png(&file, 4, 3, 8, 3);
    build_png_chunk(&file, "PLTE", "000000 610000 620000 630000 640000 650000");
    build_png_chunk(&file, "tRNS", "00");
    build_png_pixels(&file, "00 01020301  00 04050002  00 00000003");
    build_png_chunk(&file, "IEND", "");
}

#define WHOLE "{'frame':{'x':0,'y':0,'w':3,'h':2},'duration':100}"
#define TRIMMED                                                                                    \
    "{'frame':{'x':1,'y':1,'w':1,'h':1},'trimmed':true,'duration':200,"                            \
    "'spriteSourceSize':{'x':2,'y':1,'w':1,'h':1},'sourceSize':{'w':3,'h':2}}"
#define ROTATED "{'frame':{'x':3,'y':0,'w':3,'h':1},'rotated':true,'sourceSize':{'w':3,'h':2}}"
#define META                                                                                       \
    "'meta':{'image':'sheet.png','frameTags':[{'name':'back','from':0,'to':1,"                     \
    "'direction':'reverse'},{'name':'bounce','from':0,'to':2,'direction':'pingpong','repeat':'2'}" \
    "]}"

static const char array_form[] = "{'frames':[" WHOLE "," TRIMMED "," ROTATED "]," META "}";
static const char hash_form[] =
    "\xef\xbb\xbf\r\n{'frames':{'z':" WHOLE ",'10':" TRIMMED ",'2':" ROTATED "}," META "}";

typedef struct {
    ingle_scene *scene;
    ingle_merger merger;
    ingle_sprites *sprites;
} opened;

static ingle_status open_bytes(const void *data, size_t size, opened *out, ingle_report *report) {
    *out = (opened){0};
    ingle_status status = ingle_scene_create(&(ingle_scene_desc){3, 2, 255, report}, &out->scene);
    if (status) return status;
    ingle_sprites_desc desc = {"art/hero", out->scene, &out->merger, data, size, fetch, &file};
    desc.report = report;
    return ingle_sprites_open(&desc, &out->sprites);
}

/// Takes JSON with single quotes for double.
static ingle_status open_json(const char *json, size_t size, opened *out, ingle_report *report) {
    char text[1024];
    for (size_t i = 0; i < size; i++) text[i] = (char)(json[i] == '\'' ? '"' : json[i]);
    return open_bytes(text, size, out, report);
}

static void close_all(opened *all) {
    ingle_sprites_destroy(all->sprites);
    ingle_scene_destroy(all->scene);
}

/// `expected` has the screen's six reds at every 100 ms, each time with a space after them.
static void assert_plays(ingle_scene *scene, int clip, const char *expected) {
    int sprite;
    assert_ok(ingle_scene_add_sprite(scene, &(ingle_sprite){.clip = clip}, &sprite, NULL));
    char shown[128] = {0};
    for (size_t i = 0; i < strlen(expected); i++) {
        ingle_frame frame;
        ingle_scene_set_time(scene, (ingle_time)(i / 7) * 100 * INGLE_MILLISECOND);
        assert_ok(ingle_scene_render(scene, &frame, NULL, NULL));
        int at = (int)(i % 7) % 6, index = ingle_surface_row(frame.surface, at / 3)[at % 3];
        shown[i] = (char)(i % 7 == 6 ? ' ' : index == 255 ? '.' : frame.palette->colors[index].r);
    }
    assert_string_equal(shown, expected);
    assert_ok(ingle_scene_remove_sprite(scene, sprite));
}

static void both_forms_of_sheet_play_trimmed_and_rotated_frames_by_their_tags(void **state) {
    build_sheet();
    for (int i = 0; i < 2; i++) {
        const char *json = i ? hash_form : array_form;
        opened all;
        assert_ok(open_json(json, strlen(json), &all, NULL));
        assert_plays(all.scene, all.sprites->clip, "abcde. .....e .....e abc... abcde. ");
        assert_plays(all.scene, ingle_sprites_clip(all.sprites, "back"),
                     ".....e .....e abcde. .....e ");
        assert_plays(all.scene, ingle_sprites_clip(all.sprites, "bounce"),
                     "abcde. .....e .....e abc... .....e .....e abcde. abcde. abcde. ");
        assert_int_equal(all.sprites->clips[0].length, INGLE_FOREVER);
        assert_int_equal(all.sprites->clips[1].length, 700 * INGLE_MILLISECOND);
        assert_int_equal(ingle_sprites_clip(all.sprites, "fly"), 0);
        assert_int_equal(all.sprites->width, 3);
        close_all(&all);
    }
}

static void build_aseprite(void) {
    file.size = 0;
    build_flic(&file, (flic_spec){ASEPRITE, 3, 2, 8, 1});
    for (int i = 1; i <= 3; i++) {
        build_flic_frame(&file, 100);
        if (i == 1) {
            build_flic_chunk(&file, 0x0004, "211x", 1, 0, 4, "000000 610000 620000 630000");
            build_ase_layer(&file, (layer_spec){0});
            build_flic_chunk(&file, 0x2018, "2z2212z2s", 1, 8, 1, 2, 1, 2, 10, 4, "walk");
        }
        build_ase_cel(&file, (cel_spec){.x = i - 1, .y = 1, .width = 1, .height = 1},
                      (char[]){'0', (char)('0' + i), 0});
    }
}

static void an_aseprite_tag_plays_its_repeats_and_then_stays(void **state) {
    build_aseprite();
    opened all;
    assert_ok(open_bytes(file.data, file.size, &all, NULL));
    assert_plays(all.scene, all.sprites->clip, "...a.. ....b. .....c ...a.. ");
    assert_plays(all.scene, ingle_sprites_clip(all.sprites, "walk"),
                 ".....c ....b. .....c ....b. ....b. ");
    close_all(&all);
}

static void a_still_picture_is_a_clip_of_one_frame(void **state) {
    build_sheet();
    opened all;
    assert_ok(open_bytes(file.data, file.size, &all, NULL));
    assert_plays(all.scene, all.sprites->clip, "abcde. abcde. ");
    close_all(&all);
}

static void a_bad_sheet_is_refused_with_its_cause_and_takes_no_colours(void **state) {
#define IMAGE "'meta':{'image':'sheet.png'"
    static const char *const cases[][2] = {
        {"{'frames':[]}", "art/hero: a sprite sheet needs"},
        {"{'frames':[,", "line 1: bad JSON"},
        {"\n\n{'frames':[,", "line 3: bad JSON"},
        {"{'frames':[" WHOLE "],'meta':{'image':'gone'}}", "art/gone: no such file"},
        {"{'frames':[{'frame':{'x':2,'y':0,'w':3,'h':1}}]," IMAGE "}}", "within the 4x3 picture"},
        {"{'frames':[" WHOLE "]," IMAGE ",'frameTags':[{'name':'a','from':0,'to':1}]}}", "0 to 0"},
        {"{'frames':[" WHOLE "]," IMAGE
         ",'frameTags':[{'name':'a','from':0,'to':0,'direction':'up'}]}}",
         "direction"},
    };
    build_sheet();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ingle_report report = {0};
        opened all;
        assert_int_not_equal(open_json(cases[i][0], strlen(cases[i][0]), &all, &report), INGLE_OK);
        assert_null(all.sprites);
        assert_true(ingle_index_set_empty(&all.merger.taken));
        if (!strstr(report.message, cases[i][1])) fail_msg("%s", report.message);
        close_all(&all);
    }
}

static ingle_status read_json(const uint8_t *data, size_t size, ingle_report *report) {
    opened all;
    ingle_status status = open_json((const char *)data, size, &all, report);
    close_all(&all);
    return status;
}

static ingle_status read_either(void *json, ingle_report *report) {
    if (json) return read_json(json, strlen(json), report);
    opened all;
    ingle_status status = open_bytes(file.data, file.size, &all, report);
    close_all(&all);
    return status;
}

static void sprites_may_be_cut_short_or_run_out_of_memory(void **state) {
    build_sheet();
    cut_at_every_length("sheet", read_json, hash_form, strlen(hash_form));
    fail_each_allocation("sheet", read_either, (void *)array_form);
    build_aseprite();
    fail_each_allocation("Aseprite sprites", read_either, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_forms_of_sheet_play_trimmed_and_rotated_frames_by_their_tags),
        cmocka_unit_test(an_aseprite_tag_plays_its_repeats_and_then_stays),
        cmocka_unit_test(a_still_picture_is_a_clip_of_one_frame),
        cmocka_unit_test(a_bad_sheet_is_refused_with_its_cause_and_takes_no_colours),
        cmocka_unit_test(sprites_may_be_cut_short_or_run_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
