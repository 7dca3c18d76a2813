// Opening what -o names.

#ifndef CLI_EXPORT_H
#define CLI_EXPORT_H

#include "playback.h"

/// Whether the file itself says how often it plays.
bool counts_plays(const playback *options);

bool writes_y4m(const playback *options);

/// Opens the options' output, of any kind, for frames with the size, scale and aspect of `shape`.
///
/// `stored` is null for a verb that plays. To convert, pass the first frame, then put each stored
/// frame once with its `time` and `until`; see `ingle_export_desc`. A video then repeats frames
/// as needed to run at the options' `fps`, so one over the frames' common duration is best.
ingle_status export_open(const playback *options, const ingle_source *shape,
                         const ingle_picture *stored, ingle_sink **sink, ingle_report *report);

#endif
