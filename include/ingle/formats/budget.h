// Writing an animation in no more than so many bytes.

#ifndef INGLE_FORMATS_BUDGET_H
#define INGLE_FORMATS_BUDGET_H

#include <ingle/formats/export.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    /// The file as it would be with no limit. Its `loss` or `crf` is the best quality allowed, and
    /// its `report` is the one used.
    const ingle_export_desc *output;
    int64_t max_size;  ///< In bytes.
    /// What to write: one of these two, whose `sink` and `report` are ignored. It must end.
    const ingle_record_desc *source;
    const ingle_record_reel_desc *reel;
} ingle_budget_desc;

/// What was written.
typedef struct {
    int64_t size;                  ///< In bytes.
    int64_t frames, frames_given;  ///< The first is less if the frame rate was lowered.
    ingle_time length;
    int loss, crf;  ///< As in `ingle_export_desc`.
    int encodes;    ///< How many times the whole was encoded, the first try included.
} ingle_budget_result;

/// Whether a file of `kind`, which may be null, can be made smaller to fit: a GIF, WebP or video.
INGLE_API bool ingle_kind_takes_budget(const ingle_kind *kind);

/// Writes the file that `output` describes if that fits. Otherwise it searches for the least `loss`
/// or `crf` that does, lowers the frame rate where that would be too coarse, and warns of what it
/// gave up. The size in pixels, the length, a seamless loop and transparency are always kept.
///
/// Up to 256 MiB of frames are held, and more than that are played again for each try. The file is
/// held in memory until it is known to fit. If nothing fits, the status is INGLE_TOO_LARGE and
/// nothing is written. `result` may be null.
INGLE_API ingle_status ingle_export_within(const ingle_budget_desc *desc,
                                           ingle_budget_result *result);

#ifdef __cplusplus
}
#endif

#endif
