// Pipes that carry frames.

#ifndef CLI_PIPES_H
#define CLI_PIPES_H

#include <stdio.h>

/// Lets `stream`, if it is a pipe and the system allows, hold a megabyte. With the usual 64 KiB,
/// writer and reader take turns many times in each frame.
void pipe_widen(FILE *stream);

#endif
