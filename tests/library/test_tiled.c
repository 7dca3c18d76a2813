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

// A level of 4x2 cells of 8 pixels, as Tiled writes it in each format.
static const char level_tmx[] =
    "<map class='cave' width='4' height='2' tilewidth='8' tileheight='8'>"
    "<properties><property name='gravity' type='float' value='9.5'/>"
    "<property name='story'>one\ntwo</property><property name='sky' type='color' "
    "value='#ff102030'/>"
    "<property name='waves' type='list'><item type='int' value='3'/><item value='last'/></property>"
    "</properties><tileset firstgid='1' name='set' tilewidth='1' tileheight='1' tilecount='4'>"
    "<image source='art/sheet.bmp'/><tile id='0' type='rock'><properties>"
    "<property name='solid' type='bool' value='true'/></properties><objectgroup>"
    "<object x='1' y='2'><polygon points='0,0 4,0 4,-1.5'/></object></objectgroup></tile>"
    "<tile id='1' type='coin'><properties><property name='worth' type='int' value='1'/>"
    "<property name='spin' type='class' propertytype='Spin'><properties>"
    "<property name='rate' type='int' value='2'/><property name='turns' type='int' value='3'/>"
    "</properties></property></properties></tile></tileset>"
    "<imagelayer name='far' offsety='-20' parallaxx='0.5'><image source='art/sheet.bmp'/>"
    "</imagelayer><layer name='walls' width='4' height='2'><properties>"
    "<property name='grip' type='int' value='7'/></properties>"
    "<data encoding='csv'>0,0,0,0,1,2147483649,0,0</data></layer>"
    "<group name='things' offsetx='2'><objectgroup name='actors'>"
    "<object id='1' name='start' x='3' y='4'><point/></object>"
    "<object id='2' gid='2' x='8' y='8' width='2' height='3'/>"
    "<object id='3' gid='2' x='16' y='8'><properties><property name='spin' type='class'>"
    "<properties><property name='rate' type='int' value='5'/></properties></property></properties>"
    "</object><object id='4' name='sign' x='10' y='0' width='6' height='2' rotation='90'>"
    "<text>Caf\xc3\xa9 &amp; bar</text></object></objectgroup></group></map>";

static const char level_tmj[] =
    "{'class':'cave','width':4,'height':2,'tilewidth':8,'tileheight':8,'properties':["
    "{'name':'gravity','type':'float','value':9.5},{'name':'story','value':'one\\ntwo'},"
    "{'name':'sky','type':'color','value':'#ff102030'},{'name':'waves','type':'list','value':["
    "{'type':'int','value':3},{'type':'string','value':'last'}]}],"
    "'tilesets':[{'firstgid':1,'name':'set','tilewidth':1,'tileheight':1,'tilecount':4,"
    "'image':'art/sheet.bmp','tiles':[{'id':0,'class':'rock','properties':["
    "{'name':'solid','type':'bool','value':true}],'objectgroup':{'objects':[{'x':1,'y':2,"
    "'polygon':[{'x':0,'y':0},{'x':4,'y':0},{'x':4,'y':-1.5}]}]}},{'id':1,'type':'coin',"
    "'properties':[{'name':'worth','type':'int','value':1},{'name':'spin','type':'class',"
    "'propertytype':'Spin','value':{'rate':2,'turns':3}}]}]}],'layers':["
    "{'type':'imagelayer','name':'far','offsety':-20,'parallaxx':0.5,'image':'art/sheet.bmp'},"
    "{'type':'tilelayer','name':'walls','width':4,'height':2,'data':[0,0,0,0,1,2147483649,0,0],"
    "'properties':[{'name':'grip','type':'int','value':7}]},{'type':'group','name':'things',"
    "'offsetx':2,'layers':[{'type':'objectgroup','name':'actors','objects':["
    "{'id':1,'name':'start','x':3,'y':4,'point':true},"
    "{'id':2,'gid':2,'x':8,'y':8,'width':2,'height':3},{'id':3,'gid':2,'x':16,'y':8,"
    "'properties':[{'name':'spin','type':'class','value':{'rate':5}}]},{'id':4,'name':'sign','x':"
    "10,"
    "'y':0,'width':6,'height':2,'rotation':90,'text':{'text':'Caf\xc3\xa9 & bar'}}]}]}]}";

/// Opens a map's text, in which ' stands for ".
static ingle_status try_text(const char *text, ingle_map_desc desc, ingle_map **map) {
    static char quoted[4096];
    size_t size = strlen(text);
    for (size_t i = 0; i < size; i++) quoted[i] = text[i] == '\'' ? '"' : text[i];
    desc.path = "maps/text";
    desc.fetch = fetch;
    desc.user = &(file){desc.path, quoted, size};
    return ingle_map_open(&desc, map);
}

static ingle_map *open_text(const char *text, ingle_map_desc desc) {
    ingle_map *map;
    assert_ok(try_text(text, desc, &map));
    return map;
}

static void check_properties(const ingle_map *map) {
    assert_string_equal(map->class_name, "cave");
    assert_true(ingle_property_get(map->properties, "gravity").number == 9.5);
    assert_string_equal(ingle_property_get(map->properties, "story").text, "one\ntwo");
    assert_int_equal(color_bits(ingle_property_get(map->properties, "sky").color), 0x102030ff);
    ingle_properties waves = ingle_property_get(map->properties, "waves").members;
    assert_int_equal(waves.count, 2);
    assert_int_equal(waves.items[0].integer, 3);
    assert_string_equal(waves.items[1].text, "last");
    assert_int_equal(ingle_property_get(map->properties, "grav").type, INGLE_PROPERTY_NONE);
}

static void check_objects(const ingle_map *map) {
    const ingle_map_object *start = ingle_map_find(map, "start");
    assert_int_equal(start->shape, INGLE_OBJECT_POINT);
    assert_rect_equal(start->box, (ingle_rect){5, 4, 0, 0});
    assert_string_equal(start->layer->group->name, "things");
    const ingle_map_object *coin = ingle_map_next(map, "coin", NULL);
    assert_rect_equal(coin->box, (ingle_rect){10, 5, 2, 3});
    assert_int_equal(ingle_scene_sprite(map->scene, coin->sprite).x, 10);
    coin = ingle_map_next(map, "coin", coin);
    assert_ptr_equal(coin, ingle_map_find_id(map, 3));
    assert_int_equal(ingle_property_get(coin->properties, "worth").integer, 1);
    assert_int_equal(ingle_property_get(coin->properties, "spin.rate").integer, 5);
    assert_int_equal(ingle_property_get(coin->properties, "spin.turns").integer, 3);
    assert_null(ingle_map_next(map, "coin", coin));
    assert_string_equal(ingle_map_find(map, "sign")->text, "Caf\xc3\xa9 & bar");
    assert_rect_equal(ingle_map_find(map, "sign")->box, (ingle_rect){10, 0, 2, 6});
}

static void check_tiles(const ingle_map *map) {
    assert_true(ingle_map_property_at(map, NULL, 15, 8, "solid").flag);
    assert_false(ingle_map_property_at(map, NULL, 16, 8, "solid").flag);
    assert_false(ingle_map_property_at(map, "walls", -1, 8, "solid").flag);
    assert_int_equal(ingle_map_property_at(map, "walls", 0, 15, "grip").integer, 7);
    assert_int_equal(ingle_map_property_at(map, "walls", 0, 7, "grip").integer, 0);
    ingle_map_tile tile = ingle_map_tile_at(map, "walls", 8, 8);
    assert_string_equal(tile.class_name, "rock");
    assert_string_equal(tile.tileset->name, "set");
    assert_int_equal(tile.flip, INGLE_FLIP_X);
    assert_int_equal(tile.shape_count, 1);
    assert_true(tile.shapes->points[2].y == -1.5);
    assert_rect_equal(tile.shapes->box, (ingle_rect){1, 1, 4, 1});
    uint32_t cell = ingle_scene_cell(map->scene, ingle_map_layer(map, "walls"), 1, 1);
    assert_int_equal(ingle_map_gid(map, (int)cell), 1);
    assert_int_equal(ingle_map_cell(map, 0x80000001), cell);
}

static void both_formats_give_the_same_objects_properties_and_tiles(void **state) {
    for (int json = 0; json < 2; json++) {
        ingle_map *map = open_text(json ? level_tmj : level_tmx, (ingle_map_desc){0});
        check_properties(map);
        check_objects(map);
        check_tiles(map);
        ingle_map_destroy(map);
    }
}

static void whole_tileset_has_the_tiles_that_the_map_does_not_use(void **state) {
    ingle_map *map = open_text(level_tmx, (ingle_map_desc){.whole_tilesets = true});
    assert_ok(ingle_scene_set_cell(map->scene, ingle_map_layer(map, "walls"), 0, 0,
                                   ingle_map_cell(map, 3)));
    assert_int_equal(ingle_map_tile_at(map, NULL, 0, 0).gid, 3);
    ingle_frame frame = render(map->scene).frame;
    assert_int_equal(color_at(&frame, 0, 20 + 7), 0x0000ffff);
    assert_int_equal(ingle_map_cell(map, 5), 0);
    ingle_map_destroy(map);
}

static void aligning_keeps_what_the_game_set_and_the_camera_on_the_cells(void **state) {
    ingle_map *map = open_text(level_tmx, (ingle_map_desc){0});
    assert_ok(ingle_scene_resize(map->scene, 8, 8, NULL));
    ingle_map_align(map, 1);
    assert_rect_equal(ingle_scene_viewport(map->scene, 1).bounds, (ingle_rect){0, 0, 32, 16});
    int id = ingle_map_layer(map, "far");
    ingle_layer far = ingle_scene_layer(map->scene, id);
    assert_int_equal(far.x, 2);  // Half of the way to the view's middle.
    far.x += 100;
    assert_ok(ingle_scene_set_layer(map->scene, id, &far));
    assert_ok(ingle_scene_resize(map->scene, 16, 8, NULL));
    ingle_map_align(map, 1);
    assert_int_equal(ingle_scene_layer(map->scene, id).x, 104);
    far.parallax.x = 3 * INGLE_ONE;
    assert_ok(ingle_scene_set_layer(map->scene, id, &far));
    ingle_map_align(map, 1);
    assert_int_equal(ingle_scene_layer(map->scene, id).parallax.x, 3 * INGLE_ONE);
    assert_int_equal(ingle_scene_layer(map->scene, id).x, 102);
    ingle_map_destroy(map);
}

static void levels_come_and_go_around_a_hero(void **state) {
    ingle_scene *scene;
    assert_ok(ingle_scene_create(&(ingle_scene_desc){.width = 32, .height = 16}, &scene));
    ingle_merger merger = {0};
    uint8_t pixel = 0;
    ingle_art art = {{&pixel, 1, 1, 1}};
    const ingle_palette own = {{{1, 2, 3, 255}}};
    assert_ok(ingle_merge(&merger, &(ingle_merge_desc){.surface = art.surface, .palette = &own}));
    ingle_sprite hero = {.x = 0, .y = 15, .depth = 100};
    assert_ok(ingle_scene_add_picture(scene, &art, &hero.picture, NULL));
    assert_ok(ingle_scene_add_sprite(scene, &hero, NULL, NULL));
    for (int level = 0; level < 3; level++) {
        ingle_map *map =
            open_text(level_tmx, (ingle_map_desc){.scene = scene, .merger = &merger, .depth = 100});
        check_objects(map);
        check_tiles(map);
        hero.depth = ingle_map_find_layer(map, "walls")->depth;
        assert_ok(ingle_scene_set_sprite(scene, 1, &hero));
        ingle_frame frame = render(scene).frame;
        assert_int_equal(frame.surface.width, 32);
        assert_int_equal(color_at(&frame, 0, 15), 0x010203ff);
        assert_int_equal(color_at(&frame, 8, 15), 0xff0000ff);
        assert_int_equal(color_at(&frame, 10, 5), 0x00ff00ff);

        // The game takes a coin, and a sprite of its own gets that id.
        int coin = ingle_map_next(map, "coin", NULL)->sprite, shot;
        assert_ok(ingle_scene_remove_sprite(scene, coin));
        assert_ok(ingle_scene_add_sprite(scene, &hero, &shot, NULL));
        ingle_map_destroy(map);
        assert_ok(ingle_scene_remove_sprite(scene, shot));
        rendering left = render(scene);
        for (int i = 0; i < 32 * 16; i++) assert_int_equal(index_at(left, i % 32, i / 32), 0);
    }
    ingle_scene_destroy(scene);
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

static ingle_status open_level(void *text, ingle_report *report) {
    ingle_map *map;
    ingle_status status = try_text(
        text, (ingle_map_desc){.report = report, .whole_tilesets = true, .translucent = true},
        &map);
    ingle_map_destroy(map);
    return status;
}

static const char veiled[] =
    "<map width='1' height='1' tilewidth='1' tileheight='1'>"
    "<tileset firstgid='1' source='art/set.tsx'/><layer width='1' height='1'><data>1</data></layer>"
    "<objectgroup opacity='0.6'><object gid='4' y='1'/></objectgroup></map>";

static void opacity_needs_a_table_only_when_asked(void **state) {
    ingle_map *map = open_text(veiled, (ingle_map_desc){0});
    assert_int_equal(ingle_scene_features(map->scene), 0);
    ingle_map_destroy(map);
    // The object's second frame, which no sketch of time 0 shows, is green over the red cell.
    map = open_text(veiled, (ingle_map_desc){.translucent = true});
    ingle_scene_set_time(map->scene, 150 * INGLE_MILLISECOND);
    ingle_frame frame = render(map->scene).frame;
    assert_int_equal(color_at(&frame, 0, 0), 0x669900ff);
    assert_int_equal(ingle_scene_pick(map->scene, 0, 0), map->objects[0].sprite);
    ingle_map_destroy(map);
}

static void every_failed_allocation_is_survived(void **state) {
    fail_each_allocation("a TMX map", play_whole, (void *)"maps/a.tmx");
    fail_each_allocation("a TMJ map", play_whole, (void *)"maps/a.tmj");
    fail_each_allocation("a level", open_level, (void *)level_tmx);
    fail_each_allocation("a translucent map", open_level, (void *)veiled);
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
        cmocka_unit_test(both_formats_give_the_same_objects_properties_and_tiles),
        cmocka_unit_test(whole_tileset_has_the_tiles_that_the_map_does_not_use),
        cmocka_unit_test(aligning_keeps_what_the_game_set_and_the_camera_on_the_cells),
        cmocka_unit_test(levels_come_and_go_around_a_hero),
        cmocka_unit_test(viewer_steps_with_the_animation_and_stretches_it_to_loop),
        cmocka_unit_test(parallax_is_measured_from_the_middle_of_the_view),
        cmocka_unit_test(maps_are_told_from_other_files_by_their_start),
        cmocka_unit_test(opacity_needs_a_table_only_when_asked),
        cmocka_unit_test(every_failed_allocation_is_survived),
        cmocka_unit_test(file_cut_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
