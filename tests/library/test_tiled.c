// Tiled maps through the library, from files held in memory.

#include <ingle/formats/tiled.h>
#include <string.h>

#include "faults.h"
#include "scenes.h"

/// A BMP of four tiles of one pixel: red, green, blue and white.
static const uint8_t sheet[] = {'B', 'M',      66, 0,   0, 0,   0, 0,   0, 0, 54,  0,   0,  0,
                                40,  0,        0,  0,   4, 0,   0, 0,   1, 0, 0,   0,   1,  0,
                                24,  [54] = 0, 0,  255, 0, 255, 0, 255, 0, 0, 255, 255, 255};

static const char tileset[] =
    "<tileset tilewidth='1' tileheight='1'><image source='sheet.bmp'/>"
    "<tile id='3'><animation><frame tileid='0' duration='100'/><frame tileid='1' duration='200'/>"
    "</animation></tile></tileset>";

static const char template[] =
    "<template><tileset firstgid='5' source='set.tsx'/><object gid='7'/></template>";

// The base64 is the cells 3, 0, 0, 0, through zlib.
static const char tmx[] =
    "<?xml version='1.0'?><map width='4' height='1' tilewidth='1' tileheight='1' "
    "backgroundcolor='#102030'><tileset firstgid='11' source='art/set.tsx'/>"
    "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='art/sheet.bmp'/></tileset>"
    "<layer name='walls' width='4' height='1' visible='0'><data encoding='base64' "
    "compression='zlib'>eJxjZkAFAABAAAQ=</data></layer>"
    "<group><layer name='ground' width='4' height='1'><data encoding='csv'>14,0,0,4</data></layer>"
    "</group><objectgroup><object template='art/blue.tx' x='1' y='1'/></objectgroup></map>";

static const char tmj[] =
    "{\"height\":1,\"infinite\":true,\"tilewidth\":1,\"tileheight\":1,\"tilesets\":[{\"firstgid\":"
    "1,"
    "\"source\":\"art/set.tsx\"}],\"layers\":[{\"type\":\"imagelayer\",\"image\":\"art/sheet.bmp\","
    "\"repeatx\":true,\"parallaxx\":0.5},{\"type\":\"tilelayer\",\"chunks\":[{\"x\":0,\"y\":1,"
    "\"width\":2,\"height\":1,\"data\":[4,2]},{\"x\":16,\"y\":1,\"width\":1,\"height\":1,"
    "\"data\":[1]}]}]}";

typedef struct {
    const char *path;
    const void *data;
    size_t size;
} file;

#define TEXT(text) text, sizeof(text) - 1

/// Serves `user`, a file that comes before the usual ones.
static ingle_status fetch(void *user, const char *path, const void **data, size_t *size,
                          ingle_report *report) {
    const file files[] = {*(const file *)user,
                          {"maps/a.tmx", TEXT(tmx)},
                          {"maps/a.tmj", TEXT(tmj)},
                          {"maps/art/set.tsx", TEXT(tileset)},
                          {"maps/art/blue.tx", TEXT(template)},
                          {"maps/art/sheet.bmp", sheet, sizeof sheet}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        if (strcmp(files[i].path, path) != 0) continue;
        *data = files[i].data;
        *size = files[i].size;
        return INGLE_OK;
    }
    return ingle_fail(report, INGLE_IO, "not in the archive");
}

static file no_file = {""};

static ingle_map *open_sample(const char *path) {
    ingle_map *map;
    assert_ok(
        ingle_map_open(&(ingle_map_desc){.path = path, .fetch = fetch, .user = &no_file}, &map));
    return map;
}

static uint32_t color_at(const ingle_frame *frame, int x, int y) {
    return color_bits(frame->palette->colors[ingle_surface_row(frame->surface, y)[x]]);
}

static void map_gives_its_scene_layers_and_numbers(void **state) {
    ingle_map *map = open_sample("maps/a.tmx");
    assert_string_equal(map->format, "tmx");
    assert_rect_equal(map->bounds, (ingle_rect){0, 0, 4, 1});
    assert_int_equal(map->layer_count, 3);
    assert_int_equal(map->tileset_count, 2);
    assert_int_equal(map->animation_count, 1);
    assert_int_equal(color_bits(map->background), 0x102030ff);
    ingle_frame frame = render(map->scene).frame;
    const uint32_t expected[] = {0xff0000ff, 0x0000ffff, 0, 0xffffffff};
    for (int x = 0; x < 4; x++) assert_int_equal(color_at(&frame, x, 0), expected[x]);
    assert_int_not_equal(ingle_scene_pick(map->scene, 1, 0), 0);

    int walls = ingle_map_layer(map, "walls");
    assert_true(ingle_scene_layer(map->scene, walls).hidden);
    assert_int_equal(ingle_map_gid(map, ingle_scene_cell(map->scene, walls, 0, 0)), 3);
    assert_int_equal(ingle_map_gid(map, ingle_scene_cell(map->scene, walls, 1, 0)), 0);
    assert_int_equal(ingle_map_layer(map, "roof"), 0);
    ingle_map_destroy(map);
}

static void map_joins_a_palette_and_leaves_its_reserved_span(void **state) {
    ingle_merger merger = {0};
    assert_ok(ingle_merge_reserve(&merger, (ingle_span){0, 200}));
    ingle_map *map;
    assert_ok(ingle_map_open(
        &(ingle_map_desc){
            .path = "maps/a.tmx", .fetch = fetch, .user = &no_file, .merger = &merger},
        &map));
    rendering shown = render(map->scene);
    for (int x = 0; x < 4; x++) assert_in_range(index_at(shown, x, 0), 200, 204);
    ingle_map_destroy(map);
}

static ingle_source *view(ingle_map_viewer_desc desc) {
    ingle_source *source;
    assert_ok(ingle_map_viewer_create(&desc, &source));
    return source;
}

static void viewer_steps_with_the_animation_and_stretches_it_to_loop(void **state) {
    ingle_source *source = view((ingle_map_viewer_desc){open_sample("maps/a.tmx")});
    assert_int_equal(source->length, 300 * INGLE_MILLISECOND);
    ingle_frame frame = frame_at(source, 450 * INGLE_MILLISECOND);
    assert_int_equal(color_at(&frame, 0, 0), 0x00ff00ff);
    assert_int_equal(frame.until, 600 * INGLE_MILLISECOND);

    // Two turns of 330 ms, with red for the first 110 of each.
    assert_ok(ingle_source_loop(source, 660 * INGLE_MILLISECOND, NULL));
    frame = frame_at(source, (660 + 330 + 105) * INGLE_MILLISECOND);
    assert_int_equal(color_at(&frame, 0, 0), 0xff0000ff);
    assert_int_equal(frame.until, (660 + 330 + 110) * INGLE_MILLISECOND);
    ingle_source_destroy(source);
}

static void parallax_is_measured_from_the_middle_of_the_view(void **state) {
    ingle_map *map = open_sample("maps/a.tmj");
    ingle_source *source = view((ingle_map_viewer_desc){map, 4, 16});
    // The middle is at 2, so the picture moves right by 1, and its last pixel comes round.
    ingle_frame frame = frame_at(source, 0);
    assert_int_equal(color_at(&frame, 0, 0), 0xffffffff);
    // At 12, by 6: the view's edge, 10, is at the picture's 4.
    assert_ok(ingle_scene_look_at(map->scene, 1, 12, 8, 0));
    frame = frame_at(source, 0);
    assert_int_equal(color_at(&frame, 0, 0), 0xff0000ff);
    ingle_source_destroy(source);
}

static void maps_are_told_from_other_files_by_their_start(void **state) {
    assert_string_equal(ingle_map_recognize(tmx, 120), "tmx");
    assert_string_equal(ingle_map_recognize(tmj, 40), "tmj");
    assert_string_equal(ingle_map_recognize(TEXT("\xef\xbb\xbf\r\n{\"layers\":[")), "tmj");
    assert_null(ingle_map_recognize(TEXT("<html><map name='areas'>")));
    assert_null(ingle_map_recognize(TEXT("{\"width\":640,\"colors\":[")));
    assert_null(ingle_map_recognize(sheet, sizeof sheet));
    assert_null(ingle_map_recognize(NULL, 0));
}

static ingle_status play(const char *path, file first, ingle_report *report) {
    ingle_map *map;
    ingle_source *source = NULL;
    ingle_frame frame;
    ingle_status status = ingle_map_open(
        &(ingle_map_desc){.path = path, .fetch = fetch, .user = &first, .report = report}, &map);
    if (!status)
        status = ingle_map_viewer_create(&(ingle_map_viewer_desc){map, 8, 8, 2 * INGLE_ONE, report},
                                         &source);
    if (!status) status = ingle_source_loop(source, INGLE_SECOND, report);
    if (!status) status = ingle_source_frame(source, 0, &frame, report);
    ingle_source_destroy(source);
    return status;
}

static ingle_status play_whole(void *path, ingle_report *report) {
    return play(path, no_file, report);
}

static void every_failed_allocation_is_survived(void **state) {
    fail_each_allocation("a TMX map", play_whole, (void *)"maps/a.tmx");
    fail_each_allocation("a TMJ map", play_whole, (void *)"maps/a.tmj");
}

static ingle_status play_cut_map(const uint8_t *data, size_t size, ingle_report *report) {
    return play("maps/cut", (file){"maps/cut", data, size}, report);
}

static ingle_status play_cut_tileset(const uint8_t *data, size_t size, ingle_report *report) {
    return play("maps/a.tmx", (file){"maps/art/set.tsx", data, size}, report);
}

static void file_cut_anywhere_is_refused(void **state) {
    assert_int_equal(cut_at_every_length("a TMX map", play_cut_map, TEXT(tmx)), strlen(tmx));
    assert_int_equal(cut_at_every_length("a TMJ map", play_cut_map, TEXT(tmj)), strlen(tmj));
    assert_int_equal(cut_at_every_length("a tileset", play_cut_tileset, TEXT(tileset)),
                     strlen(tileset));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_gives_its_scene_layers_and_numbers),
        cmocka_unit_test(map_joins_a_palette_and_leaves_its_reserved_span),
        cmocka_unit_test(viewer_steps_with_the_animation_and_stretches_it_to_loop),
        cmocka_unit_test(parallax_is_measured_from_the_middle_of_the_view),
        cmocka_unit_test(maps_are_told_from_other_files_by_their_start),
        cmocka_unit_test(every_failed_allocation_is_survived),
        cmocka_unit_test(file_cut_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
