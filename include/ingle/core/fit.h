// Turning an animation into one picture and a palette for each frame.
//
// A pixel's history is its colours over all the frames. Pixels with like histories share an index,
// and that entry takes their mean colour in each frame. All of it is integer arithmetic, and gives
// the same bytes on every CPU and with any number of threads.

#ifndef INGLE_CORE_FIT_H
#define INGLE_CORE_FIT_H

#include <ingle/core/picture.h>
#include <ingle/core/workers.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most pixels in a fitted picture; 3840 by 2160 is within it.
#define INGLE_MAX_FIT_PIXELS (1 << 23)

typedef struct {
    ingle_source *source;  ///< Borrowed. It may be asked for each frame up to four times.
    ingle_time start;      ///< The source's time in the first frame.
    ingle_time length;     ///< How much to take, up to the source's `length`. Default: all.
    int frames;            ///< The most frames to take. Default: all.
    ingle_rate fps;        ///< Default: the source's own frame times if it has them, else 60.
    int width, height;     ///< Frames are scaled to this by area. Default: the source's size.
    int colors;            ///< The most entries, from 2. Default: 256.
    /// Fade the end into the start, unless they meet already. The fade takes up to a second of
    /// frames from beyond `length` or `frames`, and shortens the loop if there are none.
    bool loop;
    /// Give ranges rates that an IFF file holds exactly, if there are any within 0.5%.
    bool iff_rates;
    /// The most bytes of frames kept so that they are asked for only once. Default: 256 MiB.
    /// Besides these, a fit holds 110 bytes a pixel, 32 MiB, and one frame of the source.
    int64_t cache_bytes;
    ingle_workers workers;  ///< Default: all work is done by the calling thread.
    ingle_report *report;
} ingle_fit_desc;

/// How near a fit came to its input, after scaling and before any fade.
typedef struct {
    int frames;   ///< In the loop.
    bool exact;   ///< Every pixel of every frame has its colour and alpha.
    bool joined;  ///< The end was faded into the start.
    /// The RGB PSNR is 10 log10(255^2 * samples / squared_error). Clear pixels count as black.
    int64_t squared_error, samples;
} ingle_fit_result;

/// Makes `picture` a loop of the source's frames. `result` may be null.
///
/// It is exact if there are at most `colors` histories, all clear colours counting as one. If those
/// are still or rotate at even steps, the picture has ranges; else it has a timeline that `loops`,
/// with a key for each frame. In an inexact fit, still pixels stay still, and pixels stay clear or
/// opaque unless that would take over three quarters of the entries, which is warned of.
///
/// Over INGLE_MAX_KEYS frames or INGLE_MAX_FIT_PIXELS is INGLE_TOO_LARGE. Progress may cancel it.
/// On failure `picture` is all zeros.
INGLE_API ingle_status ingle_fit(const ingle_fit_desc *desc, ingle_picture *picture,
                                 ingle_fit_result *result);

#ifdef __cplusplus
}
#endif

#endif
