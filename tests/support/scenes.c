#include "scenes.h"

ingle_scene *new_scene(int width, int height, uint8_t background) {
    ingle_scene *scene;
    assert_ok(ingle_scene_create(
        &(ingle_scene_desc){.width = width, .height = height, .background = background}, &scene));
    return scene;
}

int new_picture(ingle_scene *scene, ingle_art art) {
    int id;
    assert_ok(ingle_scene_add_picture(scene, &art, &id, NULL));
    return id;
}

int new_block(ingle_scene *scene, int width, int height, uint8_t index) {
    ingle_art art = {0};
    assert_ok(ingle_surface_alloc(width, height, &art.surface, NULL));
    ingle_fill(art.surface, ingle_surface_rect(art.surface), index);
    int id = new_picture(scene, art);
    ingle_surface_free(&art.surface);
    return id;
}

int new_sprite(ingle_scene *scene, ingle_sprite sprite) {
    int id;
    assert_ok(ingle_scene_add_sprite(scene, &sprite, &id, NULL));
    return id;
}

int new_layer(ingle_scene *scene, ingle_layer_desc desc) {
    int id;
    assert_ok(ingle_scene_add_layer(scene, &desc, &id));
    return id;
}

rendering render(ingle_scene *scene) {
    ingle_frame frame;
    ingle_work work = {0};
    assert_ok(ingle_scene_render(scene, &frame, &work, NULL));
    return (rendering){frame, work.pixels_drawn};
}

int index_at(rendering shown, int x, int y) {
    return ingle_surface_row(shown.frame.surface, y)[x];
}

void assert_rect_equal(ingle_rect actual, ingle_rect expected) {
    assert_int_equal(actual.x, expected.x);
    assert_int_equal(actual.y, expected.y);
    assert_int_equal(actual.width, expected.width);
    assert_int_equal(actual.height, expected.height);
}
