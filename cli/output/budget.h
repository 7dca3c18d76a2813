// --max-size.

#ifndef CLI_BUDGET_H
#define CLI_BUDGET_H

#include <ingle/formats/budget.h>

#include "playback.h"

/// Writes `job` to `output` within the options' `max_size`. --stats counts the work of `source`.
ingle_status budget_export(const playback *options, const ingle_source *source,
                           ingle_export_desc output, ingle_budget_desc job);

/// Names the option if `sink` has written a GIF that few sites would take.
void budget_hint(const playback *options, const ingle_sink *sink, ingle_report *report);

#endif
