// Text as large as fits a box, for the fire to burn.

#include <math.h>

#include "text.h"

/// Enough halvings to come within a percent of the best size.
enum { TRIES = 9 };

/// Sets the text at the largest size whose ink fits. Wrapping makes that no simple proportion.
static ingle_status set_largest(typesetter *setter, const char *text, int width, int height,
                                text_image *image) {
    // The frame is larger than the box, so that ink which overflows is seen and not cut off.
    text_request request = {.text = text,
                            .width = 2 * width,
                            .height = 3 * height,
                            .margin_left = width / 2,
                            .margin_right = width / 2,
                            .position = 5,
                            .bold = true};
    double fits = 1, overflows = 3 * fmin(width, height);
    for (int attempt = 0; attempt < TRIES; attempt++) {
        request.size = sqrt(fits * overflows);
        ingle_status status = typesetter_draw(setter, &request, image);
        if (status) return status;
        if (image->box.width <= width && image->box.height <= height)
            fits = request.size;
        else
            overflows = request.size;
    }
    request.size = fits;
    return typesetter_draw(setter, &request, image);
}

ingle_status text_mask(const char *text, const char *font, int width, int height,
                       ingle_surface *mask, ingle_report *report) {
    typesetter *setter = NULL;
    text_image image = {0};
    ingle_status status = ingle_surface_alloc(width, height, mask, report);
    if (!status) status = text_check(text, report);
    if (!status) status = typesetter_open(font, &setter, report);
    if (!status) status = set_largest(setter, text, width, height, &image);
    if (status) {
        ingle_surface_free(mask);
    } else if (!ingle_rect_empty(image.box)) {
        ingle_rect centred = {(width - image.box.width) / 2, (height - image.box.height) / 2,
                              image.box.width, image.box.height};
        ingle_surface_stretch(ingle_surface_crop(*mask, centred), image.fill);
    }
    typesetter_close(setter);
    return status;
}
