// The input is a font or a sprite sheet's JSON, and every picture that it names is one fixed BMP.
// Nothing is read from the file system.

#include <ingle/formats.h>
#include <stdlib.h>

#include "fuzz.h"

enum { SIDE = 20, HEADER = 54 };

static ingle_status fetch(void *user, const char *path, const void **data, size_t *size,
                          ingle_report *report) {
    (void)user, (void)path, (void)report;
    static uint8_t picture[HEADER + SIDE * SIDE * 3] = {
        'B', 'M', [10] = HEADER, [14] = 40, [18] = SIDE, [22] = SIDE, [26] = 1, [28] = 24};
    for (int i = 0; i < SIDE * SIDE * 3; i++) picture[HEADER + i] = (uint8_t)(i % 7 / 3 * 100);
    *data = picture;
    *size = sizeof picture;
    return INGLE_OK;
}

static ingle_status write_with(const uint8_t *data, size_t size, ingle_report *report) {
    ingle_merger merger = {0};
    ingle_font *font;
    ingle_status status = ingle_font_open(
        &(ingle_font_open_desc){"f", data, size, fetch, NULL, size % 2 ? &merger : NULL, report},
        &font);
    uint8_t pixels[32 * 32];
    if (!status)
        status = ingle_text_draw(&(ingle_text_desc){.target = {pixels, 32, 32, 0},
                                                    .text = "AB A?\nb",
                                                    .font = font,
                                                    .scale = 2,
                                                    .width = 30,
                                                    .outline = true});
    ingle_font_destroy(font);
    return status;
}

static ingle_status play(const uint8_t *data, size_t size, ingle_report *report) {
    ingle_merger merger = {0};
    ingle_scene *scene;
    ingle_sprites *sprites;
    if (ingle_scene_create(&(ingle_scene_desc){.width = 32, .height = 32}, &scene)) abort();
    ingle_status status =
        ingle_sprites_open(&(ingle_sprites_desc){"s", scene, &merger, data, size, fetch,
                                                 .keyed = true, .report = report},
                           &sprites);
    ingle_frame frame;
    if (!status)
        status =
            ingle_scene_add_sprite(scene, &(ingle_sprite){.clip = sprites->clip}, NULL, report);
    if (!status) status = ingle_scene_render(scene, &frame, NULL, report);
    ingle_sprites_destroy(sprites);
    ingle_scene_destroy(scene);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ingle_report report = {0};
    ingle_status status = (size && *data == '{' ? play : write_with)(data, size, &report);
    // A bad file is never the caller's fault, and is always explained.
    if (status == INGLE_INVALID || (status && !*report.message)) abort();
    return 0;
}
