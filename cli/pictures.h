// Opening pictures and maps as the options say.

#ifndef CLI_PICTURES_H
#define CLI_PICTURES_H

#include "inputs.h"
#include "options/values.h"

/// What --key, --colors, --dither and --palette do to each frame of a file.
typedef struct {
    color_value key;
    int colors;
    bool dither;
    palette_value target;   ///< If given, every colour moves to the nearest of these.
    palette_value recolor;  ///< If given, the same indices take these colours.
} edits;

// NOLINTBEGIN(bugprone-macro-parentheses): `field` is the name of a member.
/// The options that fill `edits` at `field` of the settings, all but its palettes.
#define EDIT_OPTIONS(field)                                                                        \
    {OPTION("key", "RRGGBB", parse_color, field.key, "make this colour transparent")},             \
        {OPTION("colors", "N", parse_int, field.colors, "reduce to at most N colours in all"),     \
         .low = 2, .high = 256},                                                                   \
    {                                                                                              \
        OPTION("dither", NULL, parse_flag, field.dither,                                           \
               "dither where colours are reduced or remapped")                                     \
    }

// NOLINTEND(bugprone-macro-parentheses)

/// Replaces `*reel`, which messages call `name`, with one whose frames have `changes` made, and if
/// asked `one_palette` each. On failure it is destroyed, and null.
ingle_status edit_reel(ingle_reel **reel, const char *name, const edits *changes, bool one_palette,
                       ingle_report *report);

/// As `ingle_default_reducer`, with no warning.
ingle_reducer reduce_quietly;

ingle_status open_map(const char *path, ingle_map **map, ingle_report *report);

#endif
