// The file behind a window's recording.

#ifndef INGLE_FORMATS_RECORDING_H
#define INGLE_FORMATS_RECORDING_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The `ingle_sink_opener` for every kind of output: `ingle_export_open`, by what `path` ends in.
INGLE_API ingle_status ingle_open_recording(const ingle_sink_desc *desc, ingle_sink **sink);

#ifdef __cplusplus
}
#endif

#endif
