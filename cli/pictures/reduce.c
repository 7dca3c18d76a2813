#include "pictures.h"

ingle_status reduce_colors(void *user, const ingle_color *pixels, ingle_picture *picture,
                           ingle_report *report) {
    reduction *how = user;
    ingle_status status = ingle_reduce(&(ingle_reduce_desc){.pixels = pixels,
                                                            .picture = picture,
                                                            .colors = how->colors,
                                                            .dither = how->dither,
                                                            .report = report});
    if (status) return status;
    if (!how->told)
        ingle_warn(report, "reduced to %d colours%s", picture->color_count,
                   how->dither ? ", with dithering" : "");
    how->told = true;
    return INGLE_OK;
}
