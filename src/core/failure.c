#include <ingle/core/failure.h>

static _Thread_local const char *last_cause = "";

const char *ingle_last_failure(void) {
    return last_cause;
}

ingle_status ingle_note_failure(ingle_status status, const char *cause) {
    last_cause = cause;
    return status;
}
