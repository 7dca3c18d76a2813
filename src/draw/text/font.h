// A font's parts, and how layout finds them.

#ifndef INGLE_FONT_H
#define INGLE_FONT_H

#include <ingle/core/text.h>

#include "core/utf8.h"

enum { BUILTIN_HEIGHT = 11, BUILTIN_PITCH = 8 };

typedef ingle_glyph glyph;

struct ingle_font {
    glyph *glyphs;            ///< In the order of their codes, with a space among them.
    ingle_kerning *kernings;  ///< In the order of their pairs.
    int glyph_count, kerning_count;
    glyph box;  ///< For a missing character. It has no indices of its own.
    uint8_t *pixels;
    int line_height, gap;
    uint8_t key;
    bool own_indices;
    bool holds[256];  ///< Whether any glyph is drawn with an index.
};

/// Where a built-in glyph is put together, in ones on zeros.
typedef struct {
    uint8_t rows[BUILTIN_HEIGHT][BUILTIN_PITCH];
} builtin_canvas;

glyph ingle_builtin_glyph(uint32_t code, builtin_canvas *canvas);
int ingle_builtin_kerning(uint32_t first, uint32_t second);

/// The glyph that `font` shows for `code`. A null font is the built-in one, which draws the glyph's
/// picture in `canvas`.
glyph ingle_font_glyph(const ingle_font *font, uint32_t code, builtin_canvas *canvas);
int ingle_font_kerning(const ingle_font *font, uint32_t first, uint32_t second);

#endif
