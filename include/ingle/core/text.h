// Bitmap text: fonts, measuring, wrapping, and text in a scene.
//
// Text is UTF-8. A line feed starts a new line, a tab is a space, and carriage returns, soft
// hyphens and byte order marks are passed over. A character that the font lacks, or a byte that is
// not UTF-8, shows as the font's U+FFFD, or else as a box. A font never changes, so threads may
// share it. Fonts in files are read by formats/fonts.h.

#ifndef INGLE_CORE_TEXT_H
#define INGLE_CORE_TEXT_H

#include <ingle/core/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ingle_font ingle_font;

typedef enum { INGLE_TEXT_LEFT, INGLE_TEXT_CENTER, INGLE_TEXT_RIGHT } ingle_text_align;

typedef struct {
    ingle_surface target;
    const char *text;
    int x, y;       ///< The top left corner of the first line, but see `align`.
    uint8_t index;  ///< Of the letters, unless the font keeps its own indices.
    /// Default: the built-in one, with lines of 11 pixels and capitals in rows 2 to 8 of them.
    const ingle_font *font;
    int scale;  ///< The side of each of the font's pixels, up to 256. Default: 1.
    /// Lines are wrapped to this many of the target's pixels, at spaces, which are dropped there.
    /// A word that is wider is broken between characters. Default: no wrapping.
    int width;
    /// Where each line lies within `width`. With no width, which part of each line lies at `x`.
    ingle_text_align align;
    /// The font's pixels to add between characters and between lines; from -256 to 256.
    int spacing, leading;
    bool outline;  ///< Surrounds the letters, corners included, with one of the font's pixels.
    uint8_t outline_index;
    bool shadow;  ///< Repeats letters and outline one of the font's pixels down and to the right.
    uint8_t shadow_index;
} ingle_text_desc;

/// Draws text, clipped as a blit is. Allocates nothing. Gives INGLE_INVALID, and draws nothing, for
/// null text, an invalid target or a value out of range.
INGLE_API ingle_status ingle_text_draw(const ingle_text_desc *desc);

/// The least rectangle that holds the lines, or all zeros if `desc` is invalid. It needs no target.
/// An outline, a shadow or a glyph that overhangs may reach past it. Values stop at an int's
/// limits.
INGLE_API ingle_rect ingle_text_measure(const ingle_text_desc *desc);

/// Shows text in a scene as a sprite, in place of `target`. Call it as often as you like: the same
/// text again causes no drawing.
///
/// If `*sprite` is 0 it gets the id of a new sprite, pinned to the viewport and in front of all
/// else. Otherwise it must be an id from this call, and the sprite gets the new text and position
/// and keeps whatever else has been set. The sprite has a picture to itself, and takes a larger one
/// when the text outgrows it. A scene never frees a picture, so hide text that will be shown again.
INGLE_API ingle_status ingle_scene_set_text(ingle_scene *scene, int *sprite,
                                            const ingle_text_desc *desc);

// Fonts

typedef struct {
    ingle_surface sheet;
    /// UTF-8: the character of each cell, row by row. A line feed skips to the next row.
    const char *characters;
    int cell_width, cell_height;
    uint8_t key;       ///< The index of the paper.
    bool own_indices;  ///< Text is drawn in the sheet's indices. Default: all in its `index`.
    /// Trims the paper from each side of a glyph, and leaves one pixel between glyphs. An empty
    /// cell is then half a cell wide. Default: each character takes a whole cell.
    bool proportional;
    ingle_report *report;
} ingle_font_sheet_desc;

/// Makes a font from a grid of glyphs, which it copies. On failure `*font` is null.
INGLE_API ingle_status ingle_font_from_sheet(const ingle_font_sheet_desc *desc, ingle_font **font);

/// Its numbers run up to INGLE_MAX_SIDE either way.
typedef struct {
    uint32_t code;          ///< Its Unicode code point.
    ingle_surface picture;  ///< It may be empty.
    int x, y;               ///< Where the picture lies, from the pen at the top of the line.
    int advance;            ///< How far the pen then moves.
} ingle_glyph;

typedef struct {
    uint32_t first, second;
    int amount;  ///< Added to the first's advance when the second follows it.
} ingle_kerning;

typedef struct {
    const ingle_glyph *glyphs;  ///< Of several with one code, the first counts.
    int glyph_count;
    const ingle_kerning *kernings;  ///< Likewise.
    int kerning_count;
    int line_height;
    int gap;  ///< How much of every advance is paper, which the end of a line does not need.
    uint8_t key;
    bool own_indices;  ///< As for a sheet.
    ingle_report *report;
} ingle_font_desc;

/// Makes a font from glyphs, which it copies. On failure `*font` is null.
///
/// A font with no space is given one, and one that lacks a letter from a to z shows its capital.
INGLE_API ingle_status ingle_font_create(const ingle_font_desc *desc, ingle_font **font);

/// Frees `font`, which may be null.
INGLE_API void ingle_font_destroy(ingle_font *font);

#ifdef __cplusplus
}
#endif

#endif
