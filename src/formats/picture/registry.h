// The picture and animation formats that are read. A new one is a file and a row in registry.c.

#ifndef INGLE_REGISTRY_H
#define INGLE_REGISTRY_H

#include "formats/picture/reader.h"

/// Whether a file that starts with `head` is of this format.
typedef bool format_recognizer(cursor head);

/// Fills the reel's picture; or, for an animation, allocates it and counts the frames.
typedef ingle_status format_reader(reader *in);

typedef struct {
    const char *name;
    format_recognizer *recognize;
    format_reader *read;
} file_format;

/// The format of a file that starts with `head`, or null.
const file_format *ingle_format_of_content(cursor head);

format_recognizer ingle_is_ilbm, ingle_is_pbm, ingle_is_acbm, ingle_is_anim, ingle_is_other_iff,
    ingle_is_png, ingle_is_gif, ingle_is_bmp, ingle_is_pcx, ingle_is_fli, ingle_is_flc,
    ingle_is_aseprite, ingle_is_canvas_cycle;

format_reader ingle_iff_read, ingle_anim_read, ingle_other_iff_read, ingle_png_read, ingle_gif_read,
    ingle_bmp_read, ingle_pcx_read, ingle_flic_read, ingle_aseprite_read, ingle_canvas_cycle_read;

#endif
