// What --engine does: -o is then a folder, and has checks and warnings of its own.

#ifndef CLI_ENGINE_H
#define CLI_ENGINE_H

#include "inputs.h"
#include "playback.h"

/// In the order of the option's choices.
typedef enum { ENGINE_NONE, ENGINE_GODOT, ENGINE_LOVE, ENGINE_GLSL } engine_choice;

/// Refuses a file or options that an engine's folder cannot take.
ingle_status engine_check(const playback *options, const input_file *file);

/// Writes the folder for `player`, whose reel it takes over and messages call `name`.
ingle_status engine_write(const playback *options, engine_choice engine, const char *name,
                          ingle_player_desc player);

#endif
