// Running a sink on a thread of its own.

#ifndef CLI_THREADED_SINK_H
#define CLI_THREADED_SINK_H

#include <ingle/formats.h>

/// As `ingle_export_open`, but it lends the sink every core, and stands in front of it.
///
/// The next frames are rendered while it encodes, so its failure may be reported a few frames late.
/// Since the caller's thread never writes, a signal ends the run even if a pipe has stalled.
ingle_status threaded_sink_open(const ingle_export_desc *desc, ingle_sink **sink);

#endif
