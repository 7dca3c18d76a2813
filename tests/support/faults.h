// Making things go wrong on purpose. The sanitizer build finds what such a run leaks or overruns.

#ifndef TESTS_FAULTS_H
#define TESTS_FAULTS_H

#include "check.h"

/// Does some work from start to end, frees all that it made, and gives the first failure.
typedef ingle_status fault_job(void *context, ingle_report *report);

/// Runs `job` with Ingle's first allocation failing, then its second, and so on, until a run needs
/// no more; that run must succeed. Each other must give INGLE_NO_MEMORY and a message, or succeed.
/// Prints the count under `name`.
void fail_each_allocation(const char *name, fault_job *job, void *context);

/// Reads `size` bytes as a file, to its end, and frees all that it made.
typedef ingle_status read_job(const uint8_t *data, size_t size, ingle_report *report);

/// Gives `job` the whole file, which it must read, and then every shorter length, which it must
/// read or refuse as a bad file with a one-line message. Prints the count under `name`, and gives
/// the number of lengths refused.
size_t cut_at_every_length(const char *name, read_job *job, const void *data, size_t size);

#endif
