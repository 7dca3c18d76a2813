// What -o does. Each check and warning follows from what the output's kind holds.

#ifndef CLI_EXPORT_H
#define CLI_EXPORT_H

#include <ingle/formats.h>

#include "playback.h"

/// The kind of the options' output; null if there is none, or its ending is not known.
const ingle_kind *output_kind(const playback *options);

/// Whether there is an output, and it holds all of the INGLE_HOLDS_ `flags`.
bool output_holds(const playback *options, unsigned flags);

/// Whether there is an output that may have to reduce true colour.
bool output_reduces(const playback *options);

/// Whether the output is a sheet with no start, rate or length, which has a cell for each stored
/// frame of an animation.
bool sheet_is_stored(const playback *options);

/// Refuses options that the output cannot obey.
ingle_status export_check(const playback *options, ingle_report *report);

/// Warns of those that it has had no use for. This comes last, so that a failure is one line.
void export_warn(const playback *options, ingle_report *report);

// In these two, `about` brings the report, and any `title`, `stored`, `plays`, `time_of_day`,
// `day_length`, `blend` and the `desc` and `artwork` of a `fire`. The options give the rest.

/// Writes the frames that `source` plays.
ingle_status export_source(const playback *options, ingle_source *source, ingle_export_desc about);

/// Writes each frame of `reel` as it is stored. `stored` defaults to its first.
ingle_status export_reel(const playback *given, ingle_reel *reel, ingle_export_desc about);

#endif
