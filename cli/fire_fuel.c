#include "fire_fuel.h"

#include <stdlib.h>
#include <sys/param.h>

#include "pictures.h"
#include "text/text.h"

/// Ink needs no more pixels a side than this, which leaves room for margins within the limits.
enum { FINEST_INK = 4096 };

static ingle_rect ink_bounds(ingle_surface ink) {
    ingle_rect bounds = {0};
    for (int y = 0; y < ink.height; y++) {
        const uint8_t *row = ingle_surface_row(ink, y);
        int left = 0, right = ink.width;
        while (left < right && !row[left]) left++;
        while (left < right && !row[right - 1]) right--;
        bounds = ingle_rect_union(bounds, (ingle_rect){left, y, right - left, 1});
    }
    return bounds;
}

/// Copies `ink` into a mask with margins, the widest above it. The fire scales that to fit.
static ingle_status give_room(ingle_surface ink, ingle_surface *mask, ingle_report *report) {
    int shrink = 1 + MAX(ink.width, ink.height) / FINEST_INK;
    int width = MAX(ink.width / shrink, 1), height = MAX(ink.height / shrink, 1);
    int aside = width / 12 + 1, above = height * 2 / 3 + 1, below = MAX(height / 6, width / 8);
    ingle_status status =
        ingle_surface_alloc(width + 2 * aside, above + height + below, mask, report);
    if (!status)
        ingle_surface_stretch(ingle_surface_crop(*mask, (ingle_rect){aside, above, width, height}),
                              ink);
    return status;
}

ingle_status fuel_from_text(const char *text, const char *font, size_value size,
                            ingle_surface *mask, ingle_report *report) {
    // It is set large, so that it stays sharp if the fire is later resized.
    if (!size.width) size = (size_value){16, 9};
    int longer = MAX(size.width, size.height), fine = MIN(MAX(longer, 1280), FINEST_INK);
    ingle_surface ink;
    ingle_status status = text_mask(text, font, MAX(size.width * fine / longer, 64),
                                    MAX(size.height * fine / longer * 3 / 5, 64), &ink, report);
    if (status) return status;
    ingle_rect bounds = ink_bounds(ink);
    status = ingle_rect_empty(bounds)
                 ? ingle_fail(report, INGLE_INVALID, "--text has nothing in it to burn")
                 : give_room(ingle_surface_crop(ink, bounds), mask, report);
    ingle_surface_free(&ink);
    return status;
}

static int brightness(ingle_color color) {
    return (color.r + color.g + color.b) * color.a;
}

/// The commonest colour around the edge; of equals, the darkest. Any transparency there wins, and
/// a picture of one colour is taken to lie on black.
static ingle_color background_of(const ingle_picture *picture, const ingle_index_set *used) {
    ingle_surface pixels = picture->surface;
    const ingle_color *colors = picture->palette.colors;
    int counts[256] = {0}, commonest = 0;
    for (int y = 0; y < pixels.height; y++) {
        int step = y && y < pixels.height - 1 ? MAX(pixels.width - 1, 1) : 1;
        for (int x = 0; x < pixels.width; x += step) counts[ingle_surface_row(pixels, y)[x]]++;
    }
    for (int i = 0; i < 256; i++) {
        if (counts[i] && !colors[i].a) return colors[i];
        if (counts[i] > counts[commonest] ||
            (counts[i] == counts[commonest] &&
             brightness(colors[i]) < brightness(colors[commonest])))
            commonest = i;
    }
    for (int i = 0; i < 256; i++)
        if (ingle_index_set_has(used, (uint8_t)i) &&
            !ingle_color_equal(colors[i], colors[commonest]))
            return colors[commonest];
    return (ingle_color){0, 0, 0, 255};
}

static int contrast(ingle_color color, ingle_color background) {
    if (!background.a) return color.a;
    int most = MAX(abs(color.r - background.r), abs(color.g - background.g));
    return MAX(most, abs(color.b - background.b)) * color.a / 255;
}

/// Replaces each index with its fuel. Faint marks, such as the noise of compression, get none, and
/// a colour need not be the strongest to get it all.
static void turn_to_fuel(ingle_picture *picture) {
    ingle_index_set used = ingle_surface_indices(picture->surface);
    ingle_color background = background_of(picture, &used);
    int contrasts[256], strongest = 1;
    for (int i = 0; i < 256; i++) {
        contrasts[i] = contrast(picture->palette.colors[i], background);
        if (ingle_index_set_has(&used, (uint8_t)i)) strongest = MAX(strongest, contrasts[i]);
    }
    uint8_t fuel[256];
    for (int i = 0; i < 256; i++)
        fuel[i] = (uint8_t)MIN(MAX(contrasts[i] * 510 / strongest - 51, 0), 255);
    for (int y = 0; y < picture->surface.height; y++) {
        uint8_t *row = ingle_surface_row(picture->surface, y);
        for (int x = 0; x < picture->surface.width; x++) row[x] = fuel[row[x]];
    }
}

ingle_status fuel_from_picture(const char *path, size_value size, ingle_surface *mask,
                               ingle_report *report) {
    // Losing colours does a mask no harm, so it goes unsaid.
    ingle_picture picture;
    ingle_status status = input_picture(path, reduce_quietly, &picture, report);
    if (status) return status;
    turn_to_fuel(&picture);
    ingle_rect bounds = ink_bounds(picture.surface);
    if (ingle_rect_empty(bounds)) {
        status = ingle_fail(report, INGLE_UNSUPPORTED,
                            "%s: the picture is blank, so there is nothing to burn", path);
    } else if (picture.surface.width == size.width && picture.surface.height == size.height) {
        status = ingle_surface_alloc(size.width, size.height, mask, report);
        if (!status) ingle_surface_stretch(*mask, picture.surface);
    } else {
        status = give_room(ingle_surface_crop(picture.surface, bounds), mask, report);
    }
    ingle_picture_free(&picture);
    return status;
}
