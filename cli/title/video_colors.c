#include "video_colors.h"

#include <math.h>
#include <string.h>

#include "core/numbers.h"

const video_matrix *video_matrix_named(const char *tag) {
    static const video_matrix matrices[] = {
        {"bt709", "bt709", 0.2126, 0.0722},       {"smpte170m", "smpte170m", 0.299, 0.114},
        {"bt470bg", "smpte170m", 0.299, 0.114},   {"bt2020nc", "bt2020", 0.2627, 0.0593},
        {"smpte240m", "smpte240m", 0.212, 0.087}, {"fcc", "fcc", 0.30, 0.11},
    };
    for (int i = 0; i < COUNT_OF(matrices); i++)
        if (!strcmp(tag, matrices[i].tag)) return &matrices[i];
    return NULL;
}

const video_matrix *video_matrix_for(const char *tag, size_value size) {
    const video_matrix *named = video_matrix_named(tag);
    bool large = size.width >= 1280 || size.height > 576;
    return named ? named : video_matrix_named(large ? "bt709" : "smpte170m");
}

/// The signal of BT.2100's PQ, for light in which 1 is 203 cd/m².
static double pq_signal(double light) {
    double power = pow(light * 203 / 10000, 2610.0 / 16384);
    return pow((3424 + 2413 * 32 * power) / (4096 + 2392 * 32 * power), 2523.0 / 32);
}

/// The signal of BT.2100's HLG, for light in which 1 gives 75%.
static double hlg_signal(double light) {
    double scene = light * 0.26496;
    return scene <= 1.0 / 12 ? sqrt(3 * scene)
                             : 0.17883277 * log(12 * scene - 0.28466892) + 0.55991073;
}

static void map_to_hdr(const video_colors *colors, double rgb[3]) {
    // From the primaries of BT.709 to those of BT.2020, by BT.2087.
    static const double widening[3][3] = {
        {0.6274, 0.3293, 0.0433}, {0.0691, 0.9195, 0.0114}, {0.0164, 0.0880, 0.8956}};
    bool pq = colors->transfer == TRANSFER_PQ;
    double light[3];
    // An HLG display adds a gamma of 1.2 of its own.
    for (int i = 0; i < 3; i++) light[i] = pow(rgb[i], pq ? 2.4 : 2);
    for (int i = 0; i < 3; i++) {
        const double *row = widening[i];
        double wide = row[0] * light[0] + row[1] * light[1] + row[2] * light[2];
        rgb[i] = (pq ? pq_signal : hlg_signal)(colors->wide_gamut ? wide : light[i]);
    }
}

video_sample video_sample_of(const video_colors *colors, ingle_color color) {
    double rgb[3] = {color.r / 255.0, color.g / 255.0, color.b / 255.0};
    if (colors->transfer != TRANSFER_SDR) map_to_hdr(colors, rgb);
    double red = colors->matrix->red, blue = colors->matrix->blue;
    double luma = red * rgb[0] + (1 - red - blue) * rgb[1] + blue * rgb[2];
    double unit = colors->deep ? 4 : 1, top = 256 * unit - 1;
    double y = colors->full_range ? luma * top : (16 + 219 * luma) * unit;
    double swing = colors->full_range ? top / 2 : 112 * unit;
    double u = 128 * unit + swing * (rgb[2] - luma) / (1 - blue);
    double v = 128 * unit + swing * (rgb[0] - luma) / (1 - red);
    return (video_sample){(uint32_t)lround(y), (uint32_t)lround(fmin(u, top)),
                          (uint32_t)lround(fmin(v, top)), color.a};
}
