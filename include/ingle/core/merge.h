// One palette for art from several files.

#ifndef INGLE_CORE_MERGE_H
#define INGLE_CORE_MERGE_H

#include <ingle/core/failure.h>
#include <ingle/core/picture.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A palette that is being shared out. Zeroed, it has every entry free.
typedef struct {
    ingle_palette palette;
    ingle_index_set reserved;  ///< The caller's own entries: no art is given them by its colour.
    ingle_index_set taken;     ///< Entries that hold a colour which any art may use.
    bool keyed;                ///< Whether an entry has been set aside for clear pixels.
    uint8_t key;               ///< That entry. It is the key of all the art merged.
    int approximated;          ///< How many colours found no room, and took the nearest.
} ingle_merger;

/// Keeps `span` for the caller, to cycle or to paint a sky in. Gives INGLE_INVALID if it lies
/// outside the palette or any of it has been given to art.
INGLE_API ingle_status ingle_merge_reserve(ingle_merger *merger, ingle_span span);

typedef struct {
    ingle_surface surface;         ///< Its indices are rewritten to the shared palette's.
    const ingle_palette *palette;  ///< Its own colours. Those with no alpha become the key.
    bool keyed;                    ///< Whether `key` does too, as magenta in a BMP.
    ingle_color key;               ///< Its alpha is ignored.
    /// Optional: entries that move together, whatever their colours, to the reserved ones from
    /// `pinned_to` on, such as a range that cycles. Their colours are copied there.
    /// A count of 0 is none.
    ingle_span pinned;
    int pinned_to;
    bool exact;  ///< Fail with INGLE_TOO_LARGE if the palette fills. Default: take the nearest.
    ingle_report *report;
} ingle_merge_desc;

/// Gives each colour that a picture uses an entry of the shared palette, the lowest free one
/// unless it is there already, and rewrites the picture to match. When room is short, the colours
/// that it would hurt most to lose get it. On failure nothing is changed. Allocates nothing.
INGLE_API ingle_status ingle_merge(ingle_merger *merger, const ingle_merge_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
