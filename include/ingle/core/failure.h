// The cause of a failure in a call that takes no report.

#ifndef INGLE_CORE_FAILURE_H
#define INGLE_CORE_FAILURE_H

#include <ingle/core/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Why the last setter, blit, expansion or page operation to fail on this thread did so: one line,
/// in static storage, and empty if none has. A success leaves it as it was.
INGLE_API const char *ingle_last_failure(void);

/// Makes `cause`, which must last for ever, this thread's last failure, and gives `status`.
INGLE_API ingle_status ingle_note_failure(ingle_status status, const char *cause);

#ifdef __cplusplus
}
#endif

#endif
