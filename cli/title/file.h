#ifndef CLI_TITLE_FILE_H
#define CLI_TITLE_FILE_H

#include <ingle/formats.h>

/// Reads the SubRip file at `path`, which has at least one cue to show. Messages name the file.
ingle_status subtitles_load(const char *path, const char *encoding, ingle_subtitles *subtitles,
                            ingle_report *report);

#endif
