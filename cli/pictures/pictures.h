// Opening and saving pictures as the command does: with colour reduction, and as web pages too.

#ifndef CLI_PICTURES_H
#define CLI_PICTURES_H

#include <ingle/formats.h>

/// How to reduce true colour. All zeros means to 256 colours, with no dithering.
typedef struct {
    int colors;
    bool dither;
    bool told;  ///< Set once the user has heard of a reduction.
} reduction;

/// Reduces with libimagequant, and says so. `user` is a `reduction`.
ingle_reducer reduce_colors;

typedef enum { FILE_PICTURE, FILE_MAP, FILE_OTHER } file_kind;

/// What a file's first bytes say that it is. A pipe, which can be read only once, and a file that
/// cannot be read at all, count as pictures, whose reader will say more.
file_kind kind_of_file(const char *path);

/// The last part of a path.
const char *base_name(const char *path);

/// Opens any picture or animation. `how` must outlive the reel.
ingle_status open_reel(const char *path, reduction *how, ingle_reel **reel, ingle_report *report);

ingle_status open_map(const char *path, ingle_map **map, ingle_report *report);

/// Writes `picture` itself, with its ranges, in any format of `ingle_save` or as a web page.
/// A page keeps the timeline and opens at `time_of_day`; a picture file gets that hour's palette.
ingle_status save_picture(const char *path, const ingle_picture *picture, ingle_time time_of_day,
                          ingle_report *report);

#endif
