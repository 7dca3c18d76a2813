#include <ingle/core/status.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *ingle_version(void) {
    return INGLE_VERSION;
}

const char *ingle_status_text(ingle_status status) {
    static const char *const texts[] = {
        [INGLE_OK] = "no error",
        [INGLE_INVALID] = "invalid argument",
        [INGLE_NO_MEMORY] = "out of memory",
        [INGLE_TOO_LARGE] = "too large",
        [INGLE_TRUNCATED] = "cut short",
        [INGLE_CORRUPT] = "damaged data",
        [INGLE_UNSUPPORTED] = "not supported",
        [INGLE_IO] = "input or output failed",
        [INGLE_UNAVAILABLE] = "not available",
        [INGLE_CANCELLED] = "cancelled",
        [INGLE_CLOSED] = "closed by the reader",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}

void ingle_explain(ingle_report *report, const char *format, ...) {
    if (!report) return;
    char message[sizeof report->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(report->message, message, strlen(message) + 1);
}

void ingle_warn(ingle_report *report, const char *format, ...) {
    if (!report || !report->warn) return;
    char message[sizeof report->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report->warn(report->user, message);
}

ingle_status ingle_progress(ingle_report *report, const char *task, int64_t done, int64_t total) {
    if (!report || !report->progress || report->progress(report->user, task, done, total))
        return INGLE_OK;
    return ingle_fail(report, INGLE_CANCELLED, "stopped while %s", task);
}

static void pass_warning(void *user, const char *message) {
    ingle_named_report *named = user;
    ingle_warn(named->outer, "%s: %s", named->name, message);
}

static bool pass_progress(void *user, const char *task, int64_t done, int64_t total) {
    ingle_named_report *named = user;
    return !ingle_progress(named->outer, task, done, total);
}

ingle_report *ingle_named_report_begin(ingle_named_report *named, const char *name,
                                       ingle_report *outer) {
    *named = (ingle_named_report){
        .report = {.warn = pass_warning, .progress = pass_progress, .user = named},
        .name = name,
        .outer = outer,
    };
    return &named->report;
}

ingle_status ingle_named_report_end(ingle_named_report *named, ingle_status status) {
    if (!status) return status;
    const char *cause = *named->report.message ? named->report.message : ingle_status_text(status);
    return ingle_fail(named->outer, status, "%s: %s", named->name, cause);
}
