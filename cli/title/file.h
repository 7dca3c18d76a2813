// Loading subtitles, from any kind of file that holds them.

#ifndef CLI_TITLE_FILE_H
#define CLI_TITLE_FILE_H

#include <ingle/formats.h>

/// A font file that came attached to a video, as `ass_add_font` takes it.
typedef struct {
    char *name;
    char *bytes;
    size_t size;
} attached_font;

/// Subtitles in one of two forms: plain cues, to be given Ingle's look, or a script with its own.
typedef struct {
    ingle_subtitles plain;  ///< At least one cue, unless there is a script.
    char *script;  ///< ASS or SSA in UTF-8, for `ass_read_memory`, or null. A zero follows.
    size_t script_size;
    attached_font *fonts;  ///< Only a script has any.
    int font_count;
} subtitle_file;

/// Reads SubRip, WebVTT, ASS, SSA or a video's subtitle track from `path`, which may be "-".
///
/// A null `encoding` means UTF-8. `track` counts a video's subtitle tracks from 1; 0 takes the
/// default one. Messages name the file. On failure `file` is all zeros.
ingle_status subtitle_file_load(const char *path, const char *encoding, int track,
                                subtitle_file *file, ingle_report *report);

/// Frees what `file` holds, and zeroes it.
void subtitle_file_free(subtitle_file *file);

#endif
