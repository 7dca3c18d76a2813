#ifndef CLI_STORED_H
#define CLI_STORED_H

#include <ingle/ingle.h>

/// Puts each of a reel's frames once, as stored, or as many as the sink holds, and finishes it.
ingle_status put_stored_frames(ingle_reel *reel, ingle_sink *sink, ingle_report *report);

#endif
