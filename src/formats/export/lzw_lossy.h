// LZW that may change pixels, to make its strings longer.

#ifndef INGLE_EXPORT_LZW_LOSSY_H
#define INGLE_EXPORT_LZW_LOSSY_H

#include "lzw.h"

/// The cost of a symbol that a pixel may not take.
enum { LZW_FORBIDDEN = INT16_MAX };

/// What each symbol would cost a pixel. At least one costs nothing.
typedef struct {
    uint16_t row;  ///< Of `costs`, for the symbols that have a colour.
    int16_t keep;  ///< For the transparent symbol.
} lzw_pixel;

typedef struct {
    const lzw_pixel *pixels;
    size_t count;
    const int16_t (*costs)[256];
    int transparent;  ///< The last symbol in use.
    int bits;         ///< Of a symbol, from 2 to 8.
    int worth;        ///< The cost at which one more pixel in a string is just worth having.
    int most;         ///< The most that any pixel may cost.
} lzw_choices;

/// Chooses the `symbols`, one for each pixel, and replaces what `stream` holds with their codes.
ingle_status ingle_lzw_encode_lossy(const lzw_choices *choices, uint8_t *symbols,
                                    lzw_stream *stream, ingle_report *report);

#endif
