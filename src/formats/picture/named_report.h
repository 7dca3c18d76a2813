// A report that puts a file's name before every message, so that no format has to know it.

#ifndef INGLE_NAMED_REPORT_H
#define INGLE_NAMED_REPORT_H

#include <ingle/core/status.h>

typedef struct {
    ingle_report report;
    const char *name;
    ingle_report *outer;
} named_report;

/// Gives a report, stored in `named`, whose warnings and progress go on to `outer`.
ingle_report *ingle_named_report_begin(named_report *named, const char *name, ingle_report *outer);

/// Passes on the message if `status` is a failure, and gives `status`.
ingle_status ingle_named_report_end(named_report *named, ingle_status status);

#endif
