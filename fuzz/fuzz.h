// What fuzz targets and seed makers share. `fuzz/run` builds, seeds and runs them.

#ifndef FUZZ_H
#define FUZZ_H

#include <stddef.h>
#include <stdint.h>

/// What each fuzz_NAME.c defines.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/// For the `main` of a seed_*.c: saves a seed for fuzz_TARGET, as TARGET/NAME in the current
/// folder.
void save_seed(const char *target, const char *name, const void *data, size_t size);

/// The name of the target that fuzzes a picture format. A null `format` gives null.
const char *target_of_format(const char *format);

/// Plays a file of one of the formats of `target`, and aborts if the reel breaks a promise.
/// Gives what libFuzzer expects: 0, or -1 to forget a file of another format.
int fuzz_picture(const char *target, const uint8_t *data, size_t size);

#endif
