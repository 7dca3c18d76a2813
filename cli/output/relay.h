// Running a sink on a thread of its own.

#ifndef CLI_RELAY_H
#define CLI_RELAY_H

#include <ingle/formats.h>

/// As `ingle_export_open`.
typedef ingle_status sink_opener(const ingle_export_desc *desc, ingle_sink **sink);

/// Opens a sink with `open`, lends it every core, and stands in front of it.
///
/// The next frames are rendered while it encodes, so its failure may be reported a few frames late.
/// Since the caller's thread never writes, a signal ends the run even if a pipe has stalled.
ingle_status relay_open(sink_opener *open, const ingle_export_desc *desc, ingle_sink **sink);

#endif
