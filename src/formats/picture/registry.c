#include "formats/picture/registry.h"

// The formats with the weakest signatures come last.
static const file_format formats[] = {
    {"ilbm", ingle_is_ilbm, ingle_iff_read},
    {"pbm", ingle_is_pbm, ingle_iff_read},
    {"acbm", ingle_is_acbm, ingle_iff_read},
    {"anim", ingle_is_anim, ingle_anim_read},
    {"iff", ingle_is_other_iff, ingle_other_iff_read},
    {"png", ingle_is_png, ingle_png_read},
    {"gif", ingle_is_gif, ingle_gif_read},
    {"bmp", ingle_is_bmp, ingle_bmp_read},
    {"fli", ingle_is_fli, ingle_flic_read},
    {"flc", ingle_is_flc, ingle_flic_read},
    {"aseprite", ingle_is_aseprite, ingle_aseprite_read},
    {"pcx", ingle_is_pcx, ingle_pcx_read},
    {"canvas-cycle", ingle_is_canvas_cycle, ingle_canvas_cycle_read},
};

const file_format *ingle_format_of_content(cursor head) {
    head = take_cursor(&head, INGLE_RECOGNIZE_BYTES);
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].recognize(head)) return &formats[i];
    return NULL;
}

const char *ingle_recognize(const void *data, size_t size) {
    if (!data) return NULL;
    const file_format *format = ingle_format_of_content((cursor){.at = data, .left = size});
    return format ? format->name : NULL;
}
