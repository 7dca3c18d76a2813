#include "formats/picture/named_report.h"

static void pass_warning(void *user, const char *message) {
    named_report *named = user;
    ingle_warn(named->outer, "%s: %s", named->name, message);
}

static bool pass_progress(void *user, const char *task, int64_t done, int64_t total) {
    named_report *named = user;
    return !ingle_progress(named->outer, task, done, total);
}

ingle_report *ingle_named_report_begin(named_report *named, const char *name, ingle_report *outer) {
    *named = (named_report){
        .report = {.warn = pass_warning, .progress = pass_progress, .user = named},
        .name = name,
        .outer = outer,
    };
    return &named->report;
}

ingle_status ingle_named_report_end(named_report *named, ingle_status status) {
    if (!status) return status;
    const char *cause = *named->report.message ? named->report.message : ingle_status_text(status);
    return ingle_fail(named->outer, status, "%s: %s", named->name, cause);
}
