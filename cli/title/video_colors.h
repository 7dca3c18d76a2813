// A title's colours as a video's samples.

#ifndef CLI_TITLE_VIDEO_COLORS_H
#define CLI_TITLE_VIDEO_COLORS_H

#include "options/values.h"

typedef struct {
    const char *tag, *scaler_name;  ///< As ffprobe and as ffmpeg's scaler call it.
    double red, blue;               ///< Their shares of luma.
} video_matrix;

/// The matrix with this tag, or null.
const video_matrix *video_matrix_named(const char *tag);

/// The same, but without one it goes by size, as players do.
const video_matrix *video_matrix_for(const char *tag, size_value size);

typedef struct {
    const video_matrix *matrix;
    enum { TRANSFER_SDR, TRANSFER_PQ, TRANSFER_HLG } transfer;
    bool wide_gamut;  ///< HDR has the primaries of BT.2020, and not those of BT.709.
    bool full_range;
    bool deep;                     ///< Samples have 10 bits, and not 8.
    bool half_width, half_height;  ///< Of the chroma planes.
} video_colors;

typedef struct {
    uint32_t y, u, v, alpha;
} video_sample;

/// In HDR, white becomes the reference white of ITU-R BT.2408. Alpha keeps its 8 bits.
video_sample video_sample_of(const video_colors *colors, ingle_color color);

#endif
