#ifndef CLI_STORED_H
#define CLI_STORED_H

#include <ingle/ingle.h>

/// Puts a reel's frames as stored, `passes` times over or as many as the sink holds, and finishes
/// it. They keep their durations, unless `steady` gives a rate.
ingle_status put_stored_frames(ingle_reel *reel, ingle_sink *sink, ingle_rate steady, int passes,
                               ingle_report *report);

#endif
