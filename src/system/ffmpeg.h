// Running ffmpeg or ffprobe: an argument vector, never a shell, and one pipe of data.
//
//     ffmpeg job;
//     ingle_ffmpeg_begin(&job, "ffmpeg", path);
//     ingle_ffmpeg_options(&job, "-f rawvideo -video_size %dx%d -i pipe:0", width, height);
//     status = ingle_ffmpeg_output(&job, path, report);
//     if (!status) status = ingle_ffmpeg_start(&job, FFMPEG_FEED, report);
//     if (!status) status = write_frames_to(job.stream);
//     status = ingle_ffmpeg_end(&job, status, report);

#ifndef INGLE_SYSTEM_FFMPEG_H
#define INGLE_SYSTEM_FFMPEG_H

#include <ingle/formats/output.h>

#include "system/process.h"

enum { FFMPEG_MAX_ARGUMENTS = 767 };

typedef enum {
    FFMPEG_FEED,  ///< `stream` is the program's standard input, "pipe:0".
    FFMPEG_READ,  ///< `stream` is its standard output.
    /// As FFMPEG_READ, and the caller follows `log` too, so the program waits rather than lose any.
    FFMPEG_READ_BOTH,
} ffmpeg_pipe;

typedef struct {
    FILE *stream;            ///< Set by `ingle_ffmpeg_start`.
    uint64_t bytes_written;  ///< The size of the output file, set by `ingle_ffmpeg_end`.
    ingle_report *report;    ///< Optional: its progress can cancel a read or write that is waiting.
    FILE *log;               ///< The program's standard error, set by `ingle_ffmpeg_start`.
    char complaint[300];     ///< The first thing that it logged. This outlasts `ingle_ffmpeg_end`.

    const char *program, *subject;
    char *arguments[FFMPEG_MAX_ARGUMENTS + 1];
    int count;
    bool incomplete;  ///< An argument could not be stored.
    ingle_output output;
    child_process process;
    FILE *source;  ///< Its standard input, if that is a file.
    bool fatal;    ///< The complaint means failure, whatever the exit status.
} ffmpeg;

/// How a kind of video is encoded.
typedef struct {
    const char *name;          ///< Of its `ingle_kind`.
    const char *container;     ///< Options for `ingle_ffmpeg_options`: -f and what goes with it.
    const char *codec;         ///< Likewise: the video encoder.
    const char *pixel_format;  ///< What that encoder is given.
    bool even;                 ///< Its width and height must be even.
    int usual_crf, worst_crf;  ///< 0 if the encoder has no such setting.
} video_format;

/// The encoding of the kind with this name, or null if that is no video.
const video_format *ingle_video_format(const char *name);

/// Gives INGLE_INVALID if `crf`, as in `ingle_export_desc`, is out of the encoder's range. An
/// encoder with no such setting accepts any.
ingle_status ingle_check_crf(const video_format *format, int crf, ingle_report *report);

/// Adds the options that choose the format's encoder, at that quality.
void ingle_ffmpeg_encoder(ffmpeg *job, const video_format *format, int crf);

/// Starts a command line for "ffmpeg" or "ffprobe". Messages name the file `subject`, if any.
/// `ingle_ffmpeg_end` must follow, whatever happens in between.
void ingle_ffmpeg_begin(ffmpeg *job, const char *program, const char *subject);

/// Adds arguments, printf style, split at spaces. Never pass a user's text through this.
void ingle_ffmpeg_options(ffmpeg *job, const char *format, ...) INGLE_PRINTF(2, 3);

/// Adds "-i" and a file, whose name cannot be taken for an option or a protocol.
void ingle_ffmpeg_input(ffmpeg *job, const char *path);

/// Adds "-i" and an open regular file, which need have no name. The job must not be FFMPEG_FEED.
void ingle_ffmpeg_input_stream(ffmpeg *job, FILE *file);

/// Adds the file to write, which appears whole or not at all. It is written under another name,
/// so the options before it must choose the container with -f.
ingle_status ingle_ffmpeg_output(ffmpeg *job, const char *path, ingle_report *report);

/// Gives INGLE_UNAVAILABLE, and says how to get the program, if it is not installed.
ingle_status ingle_ffmpeg_start(ffmpeg *job, ffmpeg_pipe direction, ingle_report *report);

/// Feeds a started job, in place of its `stream`. If the program has gone, a write fails with EPIPE
/// and raises no signal.
ingle_writer ingle_ffmpeg_writer(ffmpeg *job);

/// Reads `size` bytes of `stream`. Gives INGLE_CLOSED, with no message, if it ends first.
ingle_status ingle_ffmpeg_read(ffmpeg *job, void *bytes, size_t size);

/// Likewise reads a line from the job's `stream` or `log`, and keeps what fits, without its end.
ingle_status ingle_ffmpeg_read_line(ffmpeg *job, FILE *from, char *line, size_t size);

/// For a caller that reads `log` itself: notes a line as a possible cause of failure.
void ingle_ffmpeg_hear(ffmpeg *job, const char *line);

/// Ends the job and frees it. `status` is how the caller's own work went.
///
/// After INGLE_OK, or INGLE_CLOSED from a write to `stream`, it closes the pipe and waits, unless
/// progress cancels; then it puts the output in place, or fails with the program's own complaint.
/// After any other status it kills the program, discards the output and gives that status back.
/// Ending twice is harmless.
ingle_status ingle_ffmpeg_end(ffmpeg *job, ingle_status status, ingle_report *report);

#endif
