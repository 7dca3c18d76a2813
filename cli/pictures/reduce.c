#include "pictures.h"

#ifdef HAVE_IMAGEQUANT

#include <libimagequant.h>

static liq_error quantize(liq_attr *settings, liq_image *image, bool dither,
                          ingle_picture *picture) {
    liq_result *result;
    liq_error error = liq_image_quantize(image, settings, &result);
    if (error) return error;
    liq_set_dithering_level(result, dither);
    ingle_surface surface = picture->surface;
    error = liq_write_remapped_image(result, image, surface.pixels,
                                     (size_t)surface.width * (size_t)surface.height);
    // Remapping refines the palette, so it is read last.
    const liq_palette *found = liq_get_palette(result);
    ingle_palette_clear(&picture->palette);
    picture->color_count = (int)found->count;
    for (unsigned i = 0; i < found->count; i++) {
        liq_color color = found->entries[i];
        picture->palette.colors[i] = (ingle_color){color.r, color.g, color.b, color.a};
    }
    liq_result_destroy(result);
    return error;
}

ingle_status reduce_colors(void *user, const ingle_color *pixels, ingle_picture *picture,
                           ingle_report *report) {
    reduction *how = user;
    liq_attr *settings = liq_attr_create();
    if (!settings) return ingle_no_memory(report);
    liq_set_max_colors(settings, how->colors ? how->colors : 256);
    liq_image *image =
        liq_image_create_rgba(settings, pixels, picture->surface.width, picture->surface.height, 0);
    liq_error error = image ? quantize(settings, image, how->dither, picture) : LIQ_OUT_OF_MEMORY;
    if (image) liq_image_destroy(image);
    liq_attr_destroy(settings);
    if (error == LIQ_OUT_OF_MEMORY) return ingle_no_memory(report);
    if (error)
        return ingle_fail(report, INGLE_UNSUPPORTED, "libimagequant failed with error %d", error);
    if (!how->told)
        ingle_warn(report, "reduced to %d colours%s", picture->color_count,
                   how->dither ? ", with dithering" : "");
    how->told = true;
    return INGLE_OK;
}

#else

ingle_status reduce_colors(void *user, const ingle_color *pixels, ingle_picture *picture,
                           ingle_report *report) {
    return ingle_fail(report, INGLE_UNSUPPORTED,
                      "too many colours, and this ingle was built without libimagequant; "
                      "save the picture with 256 or fewer");
}

#endif
