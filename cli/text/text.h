// Text in any script, shaped and wrapped by libass.

#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include <ingle/core/smooth_titler.h>
#include <ingle/ingle.h>

/// Gives `mask`, a new `width` by `height` surface for `ingle_surface_free`, the coverage (0 to
/// 255) of UTF-8 `text`: bold, centred and as large as fits. A null `font` is the default one.
ingle_status text_mask(const char *text, const char *font, int width, int height,
                       ingle_surface *mask, ingle_report *report);

/// Converts `size` bytes from `encoding` to UTF-8 in `*text`, for `free`, which ends with a zero
/// after `*length` bytes. INGLE_CORRUPT gives the text up to the first bad byte, and no message;
/// INGLE_INVALID means that there is no such encoding.
ingle_status text_decode(const char *bytes, size_t size, const char *encoding, char **text,
                         size_t *length, ingle_report *report);

/// Gives INGLE_INVALID unless the value of a --text is UTF-8 of a length that can be set.
ingle_status text_check(const char *text, ingle_report *report);

/// libass, ready to render once it is given a frame size. It does not hint.
typedef struct {
    struct ass_library *library;  ///< It takes a script's own fonts, and those of `ass_add_font`.
    struct ass_renderer *renderer;
    const char *font;  ///< The name by which a style gets the font that was asked for.
} text_engine;

/// `font`, which is borrowed, is a name, the path of a TrueType or OpenType file, or null for the
/// default. `report` hears, from then on, of missing fonts and glyphs. On failure `*opened` is
/// null.
ingle_status text_engine_open(const char *font, text_engine **opened, ingle_report *report);

/// Its tracks must have been freed. `engine` may be null.
void text_engine_close(text_engine *engine);

/// A style's `Alignment` for a `position` from 1 to 9, as on a numeric keypad.
int position_to_ass(int position);

/// libass keeps transparency, not alpha, in the lowest byte.
static inline uint32_t color_to_ass(ingle_color color) {
    return (uint32_t)color.r << 24 | (uint32_t)color.g << 16 | (uint32_t)color.b << 8 |
           (uint8_t)~color.a;
}

static inline ingle_color color_from_ass(uint32_t color) {
    return (ingle_color){(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8),
                         (uint8_t)~color};
}

typedef struct typesetter typesetter;

typedef struct {
    const char *text;       ///< UTF-8. Nothing in it is a command; a newline starts a line.
    const uint8_t *styles;  ///< Optional: INGLE_STYLE_ bits for each byte.
    int width, height;      ///< Of the frame. What falls outside it is cut off.
    int margin_left, margin_right, margin_y;
    int position;  ///< 1 to 9, as on a numeric keypad.
    double size;   ///< The height of a line, in pixels.
    double outline;
    bool bold;
    // The rest are for `typesetter_layers`.
    const ingle_color *colors;  ///< Optional: one for each byte. An alpha of 0 means `fill_color`.
    ingle_color fill_color, outline_color, box_color;
    double padding;  ///< How far a box reaches beyond the lines, or 0 for no box.
} text_request;

/// Text as it was set: two coverages of the size of `box`, which is empty if there is no ink.
typedef struct {
    ingle_rect box;
    ingle_surface fill, outline;
} text_image;

/// Text as libass draws it. Each layer is laid over those before it, and `box` bounds their ink.
typedef struct {
    ingle_rect box;
    ingle_title_layer *items;
    int count;
} text_layers;

/// `font` and `report` are as for `text_engine_open`.
ingle_status typesetter_open(const char *font, typesetter **opened, ingle_report *report);

/// Sets text into `layers`, which point to libass's own bitmaps and last until the next call.
ingle_status typesetter_layers(typesetter *setter, const text_request *request,
                               text_layers *layers);

/// Sets hinted text, which stays legible in few colours, into `image`. It lasts until the next
/// call.
ingle_status typesetter_draw(typesetter *setter, const text_request *request, text_image *image);

void typesetter_close(typesetter *setter);

#endif
