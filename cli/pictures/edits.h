// What --key, --colors, --dither and --palette do to each frame of a file.

#ifndef CLI_EDITS_H
#define CLI_EDITS_H

#include "options/values.h"
#include "pictures.h"

typedef struct {
    reduction reduce;
    color_value key;
    palette_value target;   ///< If given, every colour moves to the nearest of these.
    palette_value recolor;  ///< If given, the same indices take these colours.
    bool any_form;          ///< True colour and bands pass through, where no option reduces them.
} edits;

// NOLINTBEGIN(bugprone-macro-parentheses): `field` is the name of a member.
/// The options that fill `edits` at `field` of the settings, all but its palettes.
#define EDIT_OPTIONS(field)                                                                        \
    {OPTION("key", "RRGGBB", parse_color, field.key, "make this colour transparent")},             \
        {OPTION("colors", "N", parse_int, field.reduce.colors,                                     \
                "reduce to at most N colours a frame (256)"),                                      \
         .low = 2, .high = 256},                                                                   \
    {                                                                                              \
        OPTION("dither", NULL, parse_flag, field.reduce.dither,                                    \
               "dither where colours are reduced or remapped")                                     \
    }

// NOLINTEND(bugprone-macro-parentheses)

/// Opens a picture or animation whose frames come with `changes` made.
/// If `opened` is not null it is taken over in place of the file, and `path` is only its name.
ingle_status open_edited(const char *path, ingle_reel *opened, const edits *changes,
                         ingle_reel **reel, ingle_report *report);

#endif
