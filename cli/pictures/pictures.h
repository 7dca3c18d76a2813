// Opening pictures and maps as the command does, with colour reduction.

#ifndef CLI_PICTURES_H
#define CLI_PICTURES_H

#include "inputs.h"

/// How to reduce true colour. All zeros means to 256 colours, with no dithering.
typedef struct {
    int colors;
    bool dither;
    bool told;  ///< Set once the user has heard of a reduction.
} reduction;

/// Reduces with libimagequant, and says so. `user` is a `reduction`.
ingle_reducer reduce_colors;

ingle_status open_map(const char *path, ingle_map **map, ingle_report *report);

#endif
