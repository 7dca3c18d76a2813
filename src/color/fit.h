// The stages of `ingle_fit`. Each passes over the clip a few frames at a time.

#ifndef INGLE_FIT_H
#define INGLE_FIT_H

#include <ingle/core/fit.h>

#include "kernels/nearest.h"

enum {
    BATCH = 8,       ///< The most frames that are read at once.
    MEAN_AXES = 4,   ///< The first features are the mean of each channel; the rest, how it varies.
    NO_MOTION = 128  ///< The value of each later feature, for a still pixel.
};

/// The chosen frames of a source, scaled, with every clear pixel {0, 0, 0, 0}.
typedef struct {
    ingle_fit_desc desc;  ///< With its defaults filled in.
    int pixel_count;
    int count;   ///< The frames found so far.
    int wanted;  ///< Of those, the ones asked for. The rest are for a fade.
    ingle_time times[INGLE_MAX_KEYS + 1];  ///< From 0, when each frame begins and the last ends.
    ingle_color *cached[INGLE_MAX_KEYS], *batch[BATCH], *unscaled;
} clip;

/// Checks `given`, and readies `self`, which arrives zeroed.
ingle_status ingle_clip_open(clip *self, const ingle_fit_desc *given);

/// Finds one more frame, or sets `pixels` to null at the end.
ingle_status ingle_clip_next(clip *self, const ingle_color **pixels);

/// Gets the `count` frames, at most BATCH, from `first` on. They last until the next call.
ingle_status ingle_clip_read(clip *self, int first, int count, const char *task,
                             const ingle_color **frames);

/// How many frames a fade takes in a loop of `count`: up to a second, and up to a third of them.
int ingle_clip_fade(const clip *self, int count);

void ingle_clip_close(clip *self);

/// Sums up each pixel's history in FEATURES bytes, between which distances are nearly in proportion
/// to those between the histories. `moves` marks the pixels that change. Free the result.
ingle_status ingle_fit_features(clip *from, const uint8_t *moves, uint8_t **features);

/// Fades the end of `keys`, one for each frame of `from`, into their start if the ends do not meet.
/// `uses` counts the pixels of each entry. Sets the result's `frames` and `joined`.
void ingle_fit_join(const clip *from, const uint32_t uses[256], ingle_palette_key *keys,
                    ingle_fit_result *result);

/// Gives `picture` ranges that do what `timeline` does, if there are any, and renumbers its entries
/// to suit. Sets `made` to whether it did.
ingle_status ingle_fit_ranges(const ingle_fit_desc *desc, ingle_timeline timeline,
                              ingle_picture *picture, bool *made);

#endif
