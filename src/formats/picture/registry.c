#include "formats/picture/registry.h"

#include <ingle/formats/output.h>

#include "formats/export/gif.h"
#include "formats/picture/png.h"

// The formats with the weakest signatures come last.
static const file_format formats[] = {
    {"ilbm", ingle_is_ilbm, ingle_iff_read, ".iff .ilbm", ingle_ilbm_write},
    {"pbm", ingle_is_pbm, ingle_iff_read, ".lbm", ingle_pbm_write},
    {"acbm", ingle_is_acbm, ingle_iff_read, NULL, NULL},
    {"anim", ingle_is_anim, ingle_anim_read, NULL, NULL},
    {"iff", ingle_is_other_iff, ingle_other_iff_read, NULL, NULL},
    {"png", ingle_is_png, ingle_png_read, ".png", ingle_png_write},
    {"gif", ingle_is_gif, ingle_gif_read, ".gif", ingle_gif_write},
    {"bmp", ingle_is_bmp, ingle_bmp_read, ".bmp", ingle_bmp_write},
    {"fli", ingle_is_fli, ingle_flic_read, NULL, NULL},
    {"flc", ingle_is_flc, ingle_flic_read, NULL, NULL},
    {"aseprite", ingle_is_aseprite, ingle_aseprite_read, NULL, NULL},
    {"pcx", ingle_is_pcx, ingle_pcx_read, ".pcx", ingle_pcx_write},
    {"canvas-cycle", ingle_is_canvas_cycle, ingle_canvas_cycle_read, NULL, NULL},
};

const file_format *ingle_format_of_content(cursor head) {
    head = take_cursor(&head, INGLE_RECOGNIZE_BYTES);
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].recognize(head)) return &formats[i];
    return NULL;
}

const file_format *ingle_format_of_path(const char *path) {
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].write && ingle_path_ends_in(path, formats[i].endings)) return &formats[i];
    return NULL;
}

const char *ingle_recognize(const void *data, size_t size) {
    if (!data) return NULL;
    const file_format *format = ingle_format_of_content((cursor){.at = data, .left = size});
    return format ? format->name : NULL;
}

bool ingle_can_save(const char *path) {
    return path && ingle_format_of_path(path);
}
