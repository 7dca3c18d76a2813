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

typedef struct {
    const ingle_color *pixels;  ///< Packed, at the size of `picture`.
    ingle_picture *picture;     ///< Arrives allocated. Its indices, palette and count are set.
    int colors;                 ///< The most entries to choose, from 2. Default: 256.
    bool dither;                ///< Diffuse the error.
    /// If given, no colours are chosen, and each pixel takes the nearest of these. Clear pixels add
    /// a clear entry if there is none; in a full palette they take the one least missed.
    const ingle_palette *palette;
    int palette_count;  ///< Default: 256.
    ingle_report *report;
    /// 2, 4 or 8: an ordered dither with a Bayer matrix of this side, in place of `dither`. Colours
    /// that the palette has, and pixels that are not opaque, are left undithered.
    int bayer;
} ingle_reduce_desc;

/// Turns true colour into indices: as `ingle_index_exactly` does if `colors` suffice, and otherwise
/// with colours chosen for the least squared error. Clear pixels stay clear, and opaque ones
/// opaque. It gives no warning, and progress may cancel it.
INGLE_API ingle_status ingle_reduce(const ingle_reduce_desc *desc);

/// A reducer that calls `ingle_reduce` with its defaults, and warns if colours are lost.
/// `user` is ignored.
INGLE_API ingle_status ingle_default_reducer(void *user, const ingle_color *pixels,
                                             ingle_picture *picture, ingle_report *report);

/// Turns frames of any form into frames of one palette, exactly whenever a frame's colours fit.
///
/// Over an animation it is stable: a colour keeps its entry for as long as there is room, and a
/// pixel whose colour stays the same goes on looking the same. There are two exceptions: it becomes
/// exact when the frame does, and the least used entries give way to new colours that nothing in
/// the palette is near. So what it gives for a frame depends on the frames before.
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
/// With 256 entries, a frame that has one palette already keeps its indices and palette.
INGLE_API ingle_status ingle_indexer_apply(ingle_indexer *indexer, ingle_frame *frame,
                                           ingle_report *report);

/// Frees `indexer`, which may be null.
INGLE_API void ingle_indexer_destroy(ingle_indexer *indexer);

/// Makes a source that gives the frames of `inner` through an indexer. It takes `inner` over, even
/// if it fails.
INGLE_API ingle_status ingle_indexer_filter(const ingle_indexer_desc *desc, ingle_source *inner,
                                            ingle_source **source);

/// Changes to the colours of a reel: first `key`, then the swap, then the rest in their order.
typedef struct {
    ingle_reel *reel;        ///< It is taken over, even on failure.
    const char *name;        ///< What warnings call it. Default: "the picture".
    const ingle_color *key;  ///< This colour becomes clear, whatever its alpha.
    /// Every colour moves to the nearest of these, with a clear entry as in `ingle_reduce_desc`.
    const ingle_palette *palette;
    int palette_count;  ///< Default: 256.
    /// Without `palette`, the most colours in all the frames together, from 2. Default: no limit.
    int colors;
    /// With no `palette` or `colors`, gives one palette to just those frames that lack it, as an
    /// indexer does.
    bool one_palette;
    /// Dither where colours move. For `palette` or `colors` an animation gets an ordered dither,
    /// which keeps still pixels still.
    bool dither;
    /// The same indices take these colours, and clear entries stay clear. True colour is first
    /// indexed, in one order for all frames.
    const ingle_palette *recolor;
    int recolor_count;  ///< Default: 256. Indices in use beyond it are warned of.
    ingle_report *report;
    /// As in `ingle_reduce_desc`. Without `palette` or `colors`, the limit is 256 colours.
    int bayer;
    /// Each of the first `swap_count` colours of `swap_from` becomes the colour at the same place
    /// in `swap_to`; no other colour changes, and no index. An opaque colour stands for its
    /// translucent pixels too, which keep their alpha. It warns if none of them occurs.
    const ingle_palette *swap_from, *swap_to;
    int swap_count;  ///< Default: 256.
} ingle_edit_desc;

/// Makes a reel whose frames are those of `desc->reel`, edited as they are sought; with nothing to
/// change, it is that reel itself. All that `desc` points to is copied.
///
/// To find one palette for an animation it first reads every frame, and progress may cancel that.
/// Ranges and a timeline are dropped, with a warning, if indices change.
INGLE_API ingle_status ingle_reel_edit(const ingle_edit_desc *desc, ingle_reel **reel);

#ifdef __cplusplus
}
#endif

#endif
