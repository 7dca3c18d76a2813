// Shorthand for tests that build a scene by hand. Each call must succeed.

#ifndef TESTS_SCENES_H
#define TESTS_SCENES_H

#include "check.h"

ingle_scene *new_scene(int width, int height, uint8_t background);

int new_picture(ingle_scene *scene, ingle_art art);

/// A picture with no key, all of one index.
int new_block(ingle_scene *scene, int width, int height, uint8_t index);

int new_sprite(ingle_scene *scene, ingle_sprite sprite);

int new_layer(ingle_scene *scene, ingle_layer_desc desc);

/// A frame, and the indices written to make it.
typedef struct {
    ingle_frame frame;
    uint64_t drawn;
} rendering;

rendering render(ingle_scene *scene);

int index_at(rendering shown, int x, int y);

void assert_rect_equal(ingle_rect actual, ingle_rect expected);

#endif
