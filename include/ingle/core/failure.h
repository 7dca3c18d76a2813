// The cause of a failure in a call that takes no report.

#ifndef INGLE_CORE_FAILURE_H
#define INGLE_CORE_FAILURE_H

#include <ingle/core/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The cause of this thread's last failure in a call that takes no report, such as a setter, a
/// blit, an expansion or a page operation. It is one line in static storage, and is empty if
/// nothing has failed. A success leaves it as it was.
INGLE_API const char *ingle_last_failure(void);

/// Records `cause` for `ingle_last_failure`, and gives `status`. The text is not copied, so it must
/// be in static storage.
INGLE_API ingle_status ingle_note_failure(ingle_status status, const char *cause);

#ifdef __cplusplus
}
#endif

#endif
