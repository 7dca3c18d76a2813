// Opening pictures and maps as the options say.

#ifndef CLI_PICTURES_H
#define CLI_PICTURES_H

#include "inputs.h"
#include "options/values.h"

typedef struct {
    const char *items[256 + 1];  ///< A null follows the last.
    int count;
} name_list;

typedef struct {
    ingle_palette from, to;
    int count;
} swap_value;

option_parser parse_name;  ///< name_list, which gains one
option_parser parse_swap;  ///< swap_value, which gains OLD=NEW: palettes, or lists of colours

/// Which frames and layers of a file are wanted, and what is done to their colours.
typedef struct {
    const char *tag;
    bool tag_as_stored;  ///< As in `ingle_tag_desc`.
    name_list layers;
    color_value key;
    swap_value swap;
    int colors;
    bool dither;
    int bayer;              ///< The power of two that is the side of the matrix; 0 is none.
    palette_value target;   ///< If given, every colour moves to the nearest of these.
    palette_value recolor;  ///< If given, the same indices take these colours.
} edits;

// NOLINTBEGIN(bugprone-macro-parentheses): `field` is the name of a member.
/// The options that fill `edits` at `field` of the settings, all but its palettes.
#define EDIT_OPTIONS(field)                                                                        \
    {OPTION("tag", "NAME", parse_text, field.tag, "only the frames of this Aseprite tag")},        \
        {OPTION("layer", "NAME", parse_name, field.layers,                                         \
                "only this Aseprite layer or group, even if hidden; may be repeated")},            \
        {OPTION("key", "RRGGBB", parse_color, field.key, "make this colour transparent")},         \
        {OPTION("swap", "OLD=NEW", parse_swap, field.swap,                                         \
                "replace the colours of OLD, a palette or list, with NEW's, in order")},           \
        {OPTION("colors", "N", parse_int, field.colors, "reduce to at most N colours in all"),     \
         .low = 2, .high = 256},                                                                   \
        {OPTION("bayer", "2|4|8", parse_choice, field.bayer,                                       \
                "dither to --palette or --colors in a fixed pattern of this size")},               \
    {                                                                                              \
        OPTION("dither", NULL, parse_flag, field.dither,                                           \
               "dither where colours are reduced or remapped")                                     \
    }

// NOLINTEND(bugprone-macro-parentheses)

/// Refuses changes that contradict each other.
ingle_status edits_check(const edits *changes, ingle_report *report);

/// Opens `file` with the layers and the tag that `changes` choose.
ingle_status open_chosen(const input_file *file, const edits *changes, ingle_reel **reel);

/// Replaces `*reel` with a reel that makes `changes` to its frames and, if `one_palette`, gives
/// each a single palette. Messages call it `name`. On failure it is destroyed, and `*reel` is null.
ingle_status edit_reel(ingle_reel **reel, const char *name, const edits *changes, bool one_palette,
                       ingle_report *report);

/// As `ingle_default_reducer`, with no warning.
ingle_reducer reduce_quietly;

/// Opens a Tiled map, and notes all its files as inputs.
ingle_status open_map(const char *path, bool stipple, ingle_map **map, ingle_report *report);

#endif
