// Hashes of results, taken so that neither byte order nor padding enters into them.

#ifndef TESTS_HASH_H
#define TESTS_HASH_H

#include <ingle/ingle.h>

// Each of these adds to one running hash.

void hash_bytes(const void *bytes, size_t count);
void hash_number(int64_t number);
void hash_surface(ingle_surface surface);
void hash_palette(const ingle_palette *palette);

/// Prints the running hash and a name on a line, and starts afresh.
void print_hash(const char *name);

/// Where every call leaves its message.
extern ingle_report report;

/// Ends the program unless `status` is INGLE_OK.
void must(ingle_status status);

#endif
