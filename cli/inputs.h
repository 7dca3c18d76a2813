// The files that the command reads: what kind each is, and that no output replaces one.

#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include <ingle/formats.h>

typedef enum { FILE_PICTURE, FILE_MAP, FILE_OTHER } file_kind;

typedef struct {
    /// A file that cannot be read counts as a picture, whose reader will say why.
    file_kind kind;
    /// Can be given to any reader, any number of times: a pipe's bytes are kept until the command
    /// ends. It accepts frames of any form.
    ingle_open_desc desc;
    bool video;     ///< A FILE_PICTURE that ffmpeg decodes.
    bool numbered;  ///< A FILE_PICTURE whose path stands for numbered files.
} input_file;

/// Looks at the file that a verb was given. "-" is standard input.
ingle_status input_open(const char *path, input_file *file, ingle_report *report);

/// Opens `file` as a picture, an animation, a video or numbered frames, as its `desc` says.
ingle_status input_reel(const input_file *file, ingle_reel **reel);

/// Reads the first frame of the file at `path`, given one palette by `reduce`.
ingle_status input_picture(const char *path, ingle_reducer *reduce, ingle_picture *picture,
                           ingle_report *report);

/// Remembers that the file at `path`, which may be null, is being read.
void input_note(const char *path);

/// Forgets all that has been noted, for a program that runs the command again.
void inputs_forget(void);

/// Whether both paths lead to one regular file.
bool same_file(const char *first, const char *second);

/// Gives INGLE_INVALID if writing `output`, which may hold a frame number, would replace a file
/// that has been noted.
ingle_status inputs_spared_by(const char *output, ingle_report *report);

#endif
