#ifndef INGLE_FORMATS_PALETTE_H
#define INGLE_FORMATS_PALETTE_H

#include <ingle/formats/palettes.h>

/// The sizes of the two files that have no signature.
enum { TABLE = 768, ACT_TABLE = TABLE + 4 };

/// Whether `data` is text, of the kind that could be a palette. UTF-16 counts, to be refused by
/// name.
bool ingle_palette_is_text(const uint8_t *data, size_t size);

/// Reads GPL, JASC, HEX or Paint.NET text into a `file` that has no colours yet.
ingle_status ingle_palette_read_text(const uint8_t *data, size_t size, ingle_palette_file *file,
                                     ingle_report *report);

#endif
