// What the command says on standard error, and how it learns that it should stop.

#ifndef CLI_MESSAGES_H
#define CLI_MESSAGES_H

#include <ingle/ingle.h>

#include <stdio.h>

/// Writes `text` with its control characters escaped, so that it cannot steer a terminal.
void print_text(FILE *stream, const char *text);

/// Writes "ingle: " and `message` as one line on standard error.
void say(const char *message);

/// Keeps messages back while a display has the terminal. Passing false prints those that were kept.
void messages_hold(bool held);

/// Prints --stats for a finished run.
void print_stats(const ingle_source *source, const ingle_sink *sink);

/// A report that says warnings, shows progress on a terminal and cancels after a signal.
ingle_report messages_report(void);

/// Optional, for a program that embeds the command. It is told of all progress, and cancels by
/// giving false.
extern bool (*progress_listener)(const char *task, double done, double total);

/// Erases the progress line, if one is showing.
void progress_clear(void);

/// Takes over the signals that end a program. Until `defer_signals`, they still end it at once.
void catch_signals(void);

/// Makes those signals only set `stop_signal`. Call it before making anything that needs tidying.
void defer_signals(void);

/// Dies of `stop_signal`, which lets a shell stop its script too.
void die_of_signal(void);

/// The signal that asked the command to stop, or 0.
int stop_signal(void);

/// A steady clock.
ingle_time clock_now(void);

#endif
