// Giving one palette to frames that have several, or none: exactly if that can be, or else by
// choosing colours. All of it is integer arithmetic, and gives the same bytes everywhere.

#ifndef INGLE_CORE_REDUCE_H
#define INGLE_CORE_REDUCE_H

#include <ingle/core/picture.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Turns packed true-colour `pixels` into `picture`, which arrives allocated at their size: sets
/// its indices, palette and colour count. The reader puts the file's name before its messages.
typedef ingle_status ingle_reducer(void *user, const ingle_color *pixels, ingle_picture *picture,
                                   ingle_report *report);

/// Does a reducer's job without loss if `pixels` have at most 256 colours, which take entries in
/// the order they appear. All pixels of alpha 0 count as one colour, {0, 0, 0, 0}.
/// With more colours it gives false, and leaves the indices in no particular state.
INGLE_API bool ingle_index_exactly(const ingle_color *pixels, ingle_picture *picture);

/// Turns frames of any form into frames of one palette.
///
/// Over an animation it is stable: a pixel whose colour stays the same goes on looking the same,
/// and a colour keeps its entry for as long as there is room.
typedef struct ingle_indexer ingle_indexer;

typedef struct {
    int colors;   ///< The most entries to use, from 2. Default: 256.
    bool dither;  ///< Diffuse the error of a reduction.
    ingle_report *report;
} ingle_indexer_desc;

INGLE_API ingle_status ingle_indexer_create(const ingle_indexer_desc *desc,
                                            ingle_indexer **indexer);

/// Replaces `frame`, whose damage must be against the last frame given here, with one of a single
/// palette that lasts until the next call. It warns the first time that a colour is not exact.
INGLE_API ingle_status ingle_indexer_apply(ingle_indexer *indexer, ingle_frame *frame,
                                           ingle_report *report);

/// Frees `indexer`, which may be null.
INGLE_API void ingle_indexer_destroy(ingle_indexer *indexer);

#ifdef __cplusplus
}
#endif

#endif
