// Titles for a live show: taken by hand, and on a colour that a streaming program keys out.

#ifndef CLI_TITLE_OPERATOR_H
#define CLI_TITLE_OPERATOR_H

#include "script.h"

/// Replaces `*source`, a titler of back-to-back titles, with one that holds each title until a key
/// takes the next, goes back or clears it, and that never ends. It owns the titler, and borrows
/// `plan`. A failure leaves `*source` as it was.
ingle_status operator_take_over(const script *plan, ingle_source **source, ingle_report *report);

/// Replaces `*source`, whose frames have one palette, with one that owns it and lays it over the
/// opaque `color`. A failure leaves `*source` as it was.
ingle_status background_add(ingle_color color, ingle_source **source, ingle_report *report);

#endif
