// The readers behind `subtitle_file_load`. Their messages do not name the file, and after a
// failure `file` is still to be freed.

#ifndef CLI_TITLE_READERS_H
#define CLI_TITLE_READERS_H

#include "file.h"
#include "formats/subtitles/srt.h"
#include "system/ffmpeg.h"

/// Keeps a copy of an ASS or SSA script, and warns of the lines that libass would not show as
/// meant.
ingle_status read_ass(srt_text text, subtitle_file *file, ingle_report *report);

ingle_status read_webvtt(srt_text text, subtitle_file *file, ingle_report *report);

/// Reads a subtitle track, as in `subtitle_file_load`, of the regular file `video`.
ingle_status read_track(FILE *video, int track, subtitle_file *file, ingle_report *report);

/// Reads a started job's output to its end, and ends the job. `*text` is UTF-8, for `free`.
ingle_status read_converted(ffmpeg *job, ingle_status status, char **text, size_t *length,
                            ingle_report *report);

#endif
