#ifndef CLI_TITLE_OPERATOR_H
#define CLI_TITLE_OPERATOR_H

#include "script.h"

/// Replaces `*source`, a titler of back-to-back titles, with one that holds each title until Space
/// takes the next. It owns the titler, and borrows `plan`. A failure leaves `*source` as it was.
ingle_status operator_take_over(const script *plan, ingle_source **source, ingle_report *report);

#endif
