// What the command needs of the system, and no library does: its arguments, its console, signals,
// threads and the decoding of text.

#ifndef INGLE_SYSTEM_COMMAND_H
#define INGLE_SYSTEM_COMMAND_H

#include <ingle/core/status.h>

#include <stdbool.h>
#include <stdio.h>

/// Makes the arguments and the console UTF-8, and the standard streams binary. Call it first.
/// Standard error must then be flushed to be seen at once. False means that there was no memory.
bool ingle_command_begin(int *argc, char ***argv);

/// Puts the console back as it was. If `linger` and the console is our own, waits for a key.
void ingle_command_end(bool linger);

/// Whether the console was opened for this program, and so will vanish with it.
bool ingle_console_is_own(void);

bool ingle_is_terminal(FILE *stream);

/// Makes Ctrl-C, and the other signals that would end the program, call `stop` instead. It may run
/// on another thread or as a signal handler. A read or a write that is blocked then fails.
void ingle_stops_catch(void (*stop)(int signal));

/// Ends the program as `signal` would have, which lets a shell stop its script too.
void ingle_die_of(int signal);

/// Makes Ctrl-Z set `ingle_suspension_asked` instead of suspending the program.
void ingle_suspension_catch(void);

bool ingle_suspension_asked(void);

/// Suspends the program as Ctrl-Z would have, and returns when it is continued.
void ingle_suspend(void);

/// Whether the program has been continued since the last call.
bool ingle_was_continued(void);

/// How many processors the program may use.
int ingle_processor_count(void);

/// Call it before starting a thread.
void ingle_threads_prepare(void);

/// Cuts short a write in which the `pthread_t` at `thread` is blocked, after `signal` was caught.
void ingle_thread_interrupt(const void *thread, int signal);

/// Converts `size` bytes from `encoding` to UTF-8 at `text`, which has room for four times as many.
/// INGLE_CORRUPT gives the text up to the first bad byte, and INGLE_INVALID means that there is no
/// such encoding.
ingle_status ingle_text_decode(const char *bytes, size_t size, const char *encoding, char *text,
                               size_t *length);

/// Tells a user what encodings there are.
extern const char ingle_encodings_hint[];

#endif
