// What the command says on standard error, and how it learns that it should stop.

#ifndef CLI_MESSAGES_H
#define CLI_MESSAGES_H

#include <ingle/ingle.h>

#include <stdio.h>

/// Writes `text` with its control characters escaped, so that it cannot steer a terminal.
void print_text(FILE *stream, const char *text);

/// Writes "ingle: " and `message` as one line on standard error.
void say(const char *message);

/// While held, what is said is kept back, since a display has the terminal. Release prints it.
void messages_hold(bool held);

/// A report that says warnings, shows progress on a terminal and cancels after a signal.
ingle_report messages_report(void);

/// Erases the progress line, if one is showing.
void progress_clear(void);

/// Makes the signals that end a program only set `stop_signal`, so that work can end tidily.
void catch_signals(void);

/// The signal that asked the command to stop, or 0.
int stop_signal(void);

/// A steady clock.
ingle_time clock_now(void);

#endif
