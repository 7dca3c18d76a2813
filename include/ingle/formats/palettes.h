// Reading and writing palette files.

#ifndef INGLE_FORMATS_PALETTES_H
#define INGLE_FORMATS_PALETTES_H

#include <ingle/formats/files.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    ingle_palette palette;  ///< Entries from `count` on are opaque black.
    int count;
    /// "gpl", "jasc", "riff", "act", "hex", "paint.net", "raw", or a picture's format.
    const char *format;
    int held;  ///< How many palettes the file holds: more than 1 only in a raw file.
} ingle_palette_file;

/// Reads a palette file, recognised by its content, or the palette of a picture. For a picture in
/// true colour that is the one that it stores, if any.
///
/// The path `FILE:N` chooses palette N, from 0, unless a file has that very name; with `data`, the
/// path may be just ":N". Without a choice, the first of several is taken with a warning.
INGLE_API ingle_status ingle_palette_load(const ingle_open_desc *desc, ingle_palette_file *file);

/// Whether the ending of `path` names a format that `ingle_palette_save` writes:
/// .gpl, .pal (JASC), .riff, .act, .hex, .txt (Paint.NET) or .raw.
INGLE_API bool ingle_palette_can_save(const char *path);

/// Writes the first `count` entries in the format that the ending of `path` names, whole or not at
/// all. Warns of whatever that format cannot hold.
INGLE_API ingle_status ingle_palette_save(const char *path, const ingle_palette *palette, int count,
                                          ingle_report *report);

#ifdef __cplusplus
}
#endif

#endif
