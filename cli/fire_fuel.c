#include "fire_fuel.h"

#include <stdlib.h>

#include "core/numbers.h"
#include "pictures.h"
#include "text/text.h"

/// "Ink" is the shape that is to burn, before it is given margins. It is scaled down to at most
/// this many pixels a side, so that with margins it stays under INGLE_MAX_SIDE.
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
    int shrink = 1 + max_int(ink.width, ink.height) / FINEST_INK;
    int width = max_int(ink.width / shrink, 1), height = max_int(ink.height / shrink, 1);
    int aside = width / 12 + 1, above = height * 2 / 3 + 1, below = max_int(height / 6, width / 8);
    ingle_status status =
        ingle_surface_alloc(width + 2 * aside, above + height + below, mask, report);
    if (!status)
        ingle_surface_stretch(ingle_surface_crop(*mask, (ingle_rect){aside, above, width, height}),
                              ink);
    return status;
}

ingle_status fuel_from_text(const char *text, const char *font, size_value size,
                            ingle_surface *mask, ingle_report *report) {
    // The text is drawn large, so that it stays sharp if the fire is later resized.
    if (!size.width) size = (size_value){16, 9};
    int longer = max_int(size.width, size.height), fine = clamp_int(longer, 1280, FINEST_INK);
    ingle_surface ink;
    ingle_status status = text_mask(text, font, max_int(size.width * fine / longer, 64),
                                    max_int(size.height * fine / longer * 3 / 5, 64), &ink, report);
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
        int step = y && y < pixels.height - 1 ? max_int(pixels.width - 1, 1) : 1;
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
    int most = max_int(abs(color.r - background.r), abs(color.g - background.g));
    return max_int(most, abs(color.b - background.b)) * color.a / 255;
}

/// Replaces each index with its fuel. Faint marks, such as the noise of compression, get none, and
/// any colour with at least 60% of the strongest contrast gets full fuel.
static void turn_to_fuel(ingle_picture *picture) {
    ingle_index_set used = ingle_surface_indices(picture->surface);
    ingle_color background = background_of(picture, &used);
    int contrasts[256], strongest = 1;
    for (int i = 0; i < 256; i++) {
        contrasts[i] = contrast(picture->palette.colors[i], background);
        if (ingle_index_set_has(&used, (uint8_t)i)) strongest = max_int(strongest, contrasts[i]);
    }
    uint8_t fuel[256];
    for (int i = 0; i < 256; i++)
        fuel[i] = (uint8_t)clamp_int(contrasts[i] * 510 / strongest - 51, 0, 255);
    for (int y = 0; y < picture->surface.height; y++) {
        uint8_t *row = ingle_surface_row(picture->surface, y);
        for (int x = 0; x < picture->surface.width; x++) row[x] = fuel[row[x]];
    }
}

static ingle_status refuse_blank(const char *path, ingle_report *report) {
    return ingle_fail(report, INGLE_UNSUPPORTED,
                      "%s: the picture is blank, so there is nothing to burn", path);
}

ingle_status fuel_from_picture(const char *path, size_value size, ingle_surface *mask,
                               ingle_report *report) {
    // Losing colours does a mask no harm, so there is no warning.
    ingle_picture picture;
    ingle_status status = input_picture(path, reduce_quietly, &picture, report);
    if (status) return status;
    turn_to_fuel(&picture);
    ingle_rect bounds = ink_bounds(picture.surface);
    if (ingle_rect_empty(bounds)) {
        status = refuse_blank(path, report);
    } else if (picture.surface.width == size.width && picture.surface.height == size.height) {
        status = ingle_surface_alloc(size.width, size.height, mask, report);
        if (!status) ingle_surface_stretch(*mask, picture.surface);
    } else {
        status = give_room(ingle_surface_crop(picture.surface, bounds), mask, report);
    }
    ingle_picture_free(&picture);
    return status;
}

// Artwork

/// Replaces each index with 255 where there is artwork, and else 0. In flat art every colour but
/// the background counts, however dark an outline is. Among many colours, faint ones are noise.
static void turn_to_silhouette(ingle_picture *picture) {
    enum { MOST_FLAT_COLORS = 64, FAINT = 32 };
    ingle_index_set used = ingle_surface_indices(picture->surface);
    ingle_color background = background_of(picture, &used);
    int count = 0;
    for (int i = 0; i < 256; i++) count += ingle_index_set_has(&used, (uint8_t)i);
    int least = !background.a ? 128 : count > MOST_FLAT_COLORS ? FAINT : 1;
    for (int y = 0; y < picture->surface.height; y++) {
        uint8_t *row = ingle_surface_row(picture->surface, y);
        for (int x = 0; x < picture->surface.width; x++)
            row[x] = contrast(picture->palette.colors[row[x]], background) >= least ? 255 : 0;
    }
}

/// Where artwork of the size of `ink` stands in a fire of `size`, under room for its flames. It is
/// enlarged only by whole numbers, and shrunk only if it would not fit at all.
static ingle_rect place_artwork(ingle_rect ink, size_value size) {
    int room_width = max_int(size.width * 6 / 7, 1), room_height = max_int(size.height * 5 / 9, 1);
    int scale = max_int(min_int(room_width / ink.width, room_height / ink.height), 1);
    int width = ink.width * scale, height = ink.height * scale;
    if (width > size.width || height > size.height) {
        width = max_int(min_int(room_width, ink.width * room_height / ink.height), 1);
        height = max_int(min_int(room_height, ink.height * room_width / ink.width), 1);
    }
    int below = (size.height - height) / 4;
    return (ingle_rect){(size.width - width) / 2, size.height - height - below, width, height};
}

/// Draws the part `ink` of `frame` in `place`, wherever `silhouette` has it.
static void lay_out(const ingle_frame *frame, ingle_surface silhouette, ingle_rect ink,
                    ingle_rect place, ingle_surface mask, ingle_color *artwork) {
    for (int y = 0; y < place.height; y++) {
        int from_y = ink.y + (2 * y + 1) * ink.height / (2 * place.height);
        for (int x = 0; x < place.width; x++) {
            int from_x = ink.x + (2 * x + 1) * ink.width / (2 * place.width);
            if (!ingle_surface_row(silhouette, from_y)[from_x]) continue;
            ingle_surface_row(mask, place.y + y)[place.x + x] = 255;
            ingle_frame_read(frame, (ingle_rect){from_x, from_y, 1, 1},
                             &artwork[(ptrdiff_t)(place.y + y) * mask.width + place.x + x], 0);
        }
    }
}

/// Adds fuel that fades over `reach` cells to either side, so that flames lick round the artwork.
/// It is thin, since rich fuel would glow as a steady outline.
static void spread_fuel(ingle_surface mask, int reach) {
    enum { THIN = 112 };
    int fall = max_int(THIN / (reach + 1), 1);
    for (int y = 0; y < mask.height; y++) {
        uint8_t *row = ingle_surface_row(mask, y);
        for (int x = 1; x < mask.width; x++)
            row[x] = (uint8_t)max_int(row[x], min_int(row[x - 1], THIN) - fall);
        for (int x = mask.width - 1; x > 0; x--)
            row[x - 1] = (uint8_t)max_int(row[x - 1], min_int(row[x], THIN) - fall);
    }
}

/// Makes `silhouette` from a frame of any form. The caller frees it, even on failure.
static ingle_status find_silhouette(const ingle_frame *frame, ingle_picture *silhouette,
                                    ingle_report *report) {
    ingle_rect whole = ingle_surface_rect(frame->surface);
    ingle_status status = ingle_picture_alloc(whole.width, whole.height, silhouette, report);
    if (status) return status;
    ingle_color *colors = malloc((size_t)whole.width * (size_t)whole.height * sizeof *colors);
    if (!colors) return ingle_no_memory(report);
    ingle_frame_read(frame, whole, colors, 0);
    status = reduce_quietly(NULL, colors, silhouette, report);
    free(colors);
    if (!status) turn_to_silhouette(silhouette);
    return status;
}

ingle_status fuel_from_artwork(const char *path, size_value size, ingle_surface *mask,
                               ingle_color **artwork, ingle_report *report) {
    input_file file;
    ingle_reel *reel;
    ingle_status status = input_open(path, &file, report);
    if (!status) status = input_reel(&file, &reel);
    if (status) return status;
    ingle_frame frame = ingle_picture_frame(&reel->picture);
    ingle_picture silhouette;
    status = find_silhouette(&frame, &silhouette, report);
    ingle_rect ink = ink_bounds(silhouette.surface);
    if (!status && ingle_rect_empty(ink)) status = refuse_blank(path, report);
    if (!status) status = ingle_surface_alloc(size.width, size.height, mask, report);
    if (!status) *artwork = calloc((size_t)size.width * (size_t)size.height, sizeof **artwork);
    if (!status && !*artwork) status = ingle_no_memory(report);
    bool laid_out = frame.surface.width == size.width && frame.surface.height == size.height;
    if (!status) {
        lay_out(&frame, silhouette.surface, ink, laid_out ? ink : place_artwork(ink, size), *mask,
                *artwork);
        spread_fuel(*mask, max_int(size.height / 24, 3));
    }
    ingle_picture_free(&silhouette);
    ingle_reel_destroy(reel);
    return status;
}
