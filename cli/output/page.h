// -o FILE.html

#ifndef CLI_PAGE_H
#define CLI_PAGE_H

#include <ingle/formats.h>

#include "playback.h"

bool is_page(const char *path);

/// Writes a reel's stored frames, for the page to cycle.
/// The reel gives the aspect, the timeline and, if `desc` has none, the ranges.
ingle_status page_of_reel(ingle_reel *reel, bool stats, ingle_page_desc desc);

/// Writes the frames of any other source.
ingle_status page_of_source(const playback *options, const show *what, ingle_report *report);

#endif
