// The files with which a game engine shows a picture whose colours move: a texture of indices, a
// texture of palettes, and a shader that looks one up in the other.

#ifndef INGLE_FORMATS_ENGINE_H
#define INGLE_FORMATS_ENGINE_H

#include <ingle/formats/output.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    INGLE_ENGINE_GLSL,   ///< A fragment shader for any version of GLSL.
    INGLE_ENGINE_GODOT,  ///< A project for Godot 4.
    INGLE_ENGINE_LOVE,   ///< A game for LÖVE 11.
} ingle_engine;

typedef struct {
    ingle_engine engine;
    /// What to show. Its reel is taken over, even after a failure. Its `day_speed` and `report` are
    /// not used.
    ingle_player_desc player;
    const char *name;   ///< For messages. Default: "the picture".
    ingle_time length;  ///< Of the loop as it is played. Default: its own.
    ingle_rate fps;     ///< Palettes a second. Default: whatever puts each step on a row.
    ingle_rate speed;   ///< Default: 1.
    int scale;          ///< At which Godot or LÖVE draws it. Default: 1.
    bool stretch;       ///< Godot or LÖVE draws pixels that are not square in their true shape.
    ingle_report *report;
} ingle_engine_desc;

typedef struct {
    const char *name;  ///< With no folder; in static storage.
    ingle_buffer content;
} ingle_engine_file;

/// "index.png", "palettes.png" and "ingle.json", then the engine's own files.
typedef struct {
    ingle_engine_file items[16];
    int count;
    int rows;  ///< The palettes in the loop; 1 if nothing moves.
} ingle_engine_files;

/// Makes the files in memory. Warns if rates had to change, or steps fall between rows.
///
/// A reel whose indices change, or whose frames have more than one palette each, is
/// INGLE_UNSUPPORTED. On failure `files` is all zeros.
INGLE_API ingle_status ingle_engine_export(const ingle_engine_desc *desc,
                                           ingle_engine_files *files);

/// Writes `files` into `folder`, which is made if need be. None replaces an older file until all
/// are written, and a failure removes the folders that were made.
INGLE_API ingle_status ingle_engine_save(const char *folder, const ingle_engine_files *files,
                                         ingle_report *report);

/// Frees all that `files` holds, and zeroes it.
INGLE_API void ingle_engine_files_free(ingle_engine_files *files);

#ifdef __cplusplus
}
#endif

#endif
