// Planning one image of a GIF: its rectangle, its table and the symbols for its pixels.

#ifndef INGLE_EXPORT_GIF_IMAGE_H
#define INGLE_EXPORT_GIF_IMAGE_H

#include "change.h"
#include "lzw.h"

typedef struct {
    ingle_color colors[256];  ///< Those past `count` are zeros.
    int count;
} gif_table;

/// How the pixels of each index are drawn.
typedef struct {
    int bits;         ///< Of a symbol, from 2 to 8.
    int transparent;  ///< The symbol that draws nothing, or -1.
    /// The symbol of each index. A colour that is on show and not in the table is transparent.
    uint8_t symbols[256];
    ingle_index_set changed;  ///< The indices that some pixel must have drawn.
} gif_coding;

typedef struct {
    ingle_rect rect;  ///< Before scaling.
    int delay;        ///< In centiseconds.
    bool dispose;     ///< The rectangle is cleared when the next image is due.
    int scale;
    gif_table local;  ///< Empty if the global table serves.
    /// If only the palette changed, the canvas's `still`; otherwise 0. Two images with the same
    /// `still`, rectangle and coding have the same codes, whatever their tables.
    int64_t still;
    gif_coding coding;
    /// Packed rows for the rectangle, with room for a whole frame: each pixel's index, and 1 if
    /// the canvas shows its colour already. With `still`, `shown` is filled only when the image
    /// is compressed.
    uint8_t *pixels, *shown;
    /// Optional: indices to be drawn as they are, in place of those two. They may be borrowed.
    ingle_surface plain;
} gif_image;

/// What a decoder shows before it draws the next image. Colours are opaque, or else all zeros.
typedef struct {
    frame_view shown;
    ingle_rect cleared;       ///< Where it is clear, whatever `shown` says.
    int64_t still;            ///< A number that rises whenever any of its indices changes.
    ingle_index_set indices;  ///< The indices in use. Empty until a change of palette needs them.
    bool reduced;  ///< Some pixels only come near what `shown` says, and would flicker if redrawn.
} gif_canvas;

/// The bits of an index into `table`, at least 1.
static inline int gif_table_bits(const gif_table *table) {
    int bits = 1;
    while (1 << bits < table->count) bits++;
    return bits;
}

/// Makes each entry opaque or clear, whichever is nearer. Unless the palette is `stored`, clear
/// entries become all zeros. Gives whether a stored one has more clear entries than a GIF's one.
bool ingle_gif_fit_palette(ingle_palette *palette, bool stored);

/// The same for the pixels inside `area` of an expanded view.
void ingle_gif_fit_colors(frame_view *frame, ingle_rect area);

/// The distinct colours of `palette`, in order.
void ingle_gif_distinct_colors(const ingle_palette *palette, gif_table *table);

/// Plans the least image that turns `canvas` into `frame` inside the image's `rect`.
/// The caller has set that, `dispose` and `still`.
void ingle_gif_plan_change(gif_image *image, gif_canvas *canvas, const frame_view *frame,
                           const gif_table *global, ingle_workers workers);

/// The same for expanded views. If the pixels that change have too many colours, those pixels
/// alone are reduced, and the canvas notes it.
ingle_status ingle_gif_plan_colors(gif_image *image, gif_canvas *canvas, const frame_view *frame,
                                   const gif_table *global, ingle_report *report);

/// Plans an image of the very indices of `frame`, and of the first `count` entries of its palette.
/// Pixels of any clear entry take the first of them, since a GIF has only one. It borrows them.
void ingle_gif_plan_stored(gif_image *image, const frame_view *frame, int count,
                           const gif_table *global);

/// Gives such an image a copy of its indices. If most are those of `under`, a whole frame that is
/// on show and may be null, they are left to show through.
void ingle_gif_copy_stored(gif_image *image, const ingle_surface *under);

/// Compresses a planned image, and spoils its pixels.
ingle_status ingle_gif_compress(gif_image *image, lzw_encoder *encoder, lzw_stream *codes,
                                ingle_report *report);

#endif
