// Running another program, with no shell, and talking to it through pipes.

#ifndef INGLE_SYSTEM_PROCESS_H
#define INGLE_SYSTEM_PROCESS_H

#include <ingle/core/status.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    char *const *arguments;  ///< In UTF-8, up to a null. The first is looked for on the PATH.
    bool feeds;              ///< The stream is its standard input, rather than its standard output.
    bool follows_log;  ///< Without this, the program drops messages when the log's pipe is full.
    FILE *source;      ///< Optional: a regular file, read from its start as standard input.
} process_desc;

/// A program that was started: its process id, or on Windows the handles of its process and its job
/// object. `id` is 0 if there is none.
typedef struct {
    intptr_t id, group;
} child_process;

/// How ffmpeg names a standard input in which it may seek, and where to get ffmpeg on this system.
extern const char ingle_ffmpeg_standard_input[], ingle_ffmpeg_sources[];

/// The id of this process.
long ingle_process_number(void);

/// Gives 0 or an errno value, which is ENOENT if there is no such program. `log` is its standard
/// error. Even after a failure, the caller closes each stream that is not null.
int ingle_process_start(const process_desc *desc, child_process *child, FILE **stream, FILE **log);

void ingle_process_kill(child_process *child);

/// Waits for the program to end, and zeroes `child`. Gives null if it succeeded; or else what
/// killed it, or "" if it failed of its own accord.
const char *ingle_process_wait(child_process *child);

/// Lets `stream`, if it is a pipe and the system allows, hold a megabyte. With the usual 64 KiB,
/// writer and reader take turns many times in each frame.
void ingle_pipe_widen(FILE *stream);

/// Makes reads and writes do only what they can at once, so that the wait can be cancelled.
void ingle_pipe_stop_blocking(FILE *pipe);

typedef enum { PIPE_READY, PIPE_IDLE, PIPE_ENDED } pipe_state;

/// After a read came short, waits up to a tenth of a second for more.
pipe_state ingle_pipe_await(FILE *pipe);

/// Writes all `size` bytes to a pipe that does not block, and gives 0 or an errno value: EPIPE,
/// with no signal, if the reader has gone, or ECANCELED if progress ends a wait for room.
int ingle_pipe_write(FILE *pipe, const char *bytes, size_t size, ingle_report *report);

#endif
