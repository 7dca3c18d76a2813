#include "formats/art/art.h"

#include <png.h>

#include "core/numbers.h"

enum { MAX_PIXELS = 1 << 26, ROW = 1 << 12 };

static ingle_status size_page(art_page *page, int64_t width, int64_t height, ingle_report *report) {
    ingle_status status = ingle_size_check(width, height, report);
    if (status || page->colors) return status;
    *page =
        (art_page){calloc((size_t)(width * height), sizeof(ingle_color)), (int)width, (int)height};
    return page->colors ? INGLE_OK : ingle_no_memory(report);
}

ingle_status ingle_art_expand(const ingle_picture *picture, art_page *page, ingle_report *report) {
    ingle_status status = size_page(page, picture->surface.width, picture->surface.height, report);
    if (status) return status;
    ingle_frame frame = ingle_picture_frame(picture);
    ingle_frame_read(&frame, ingle_surface_rect(picture->surface), page->colors, page->width);
    return INGLE_OK;
}

/// Reads a PNG through libpng, since Ingle's own reader drops the colours of clear pixels, in which
/// a font may have packed glyphs.
static ingle_status read_channels(const linked_file *file, art_page *page, ingle_report *report) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool sound = png_image_begin_read_from_memory(&image, file->data, file->size);
    ingle_status status = sound ? size_page(page, image.width, image.height, report) : INGLE_OK;
    image.format = PNG_FORMAT_RGBA;
    if (!status && !(sound && png_image_finish_read(&image, NULL, page->colors, 0, NULL)))
        status = ingle_fail(report, INGLE_CORRUPT, "%s: %s", file->path, image.message);
    png_image_free(&image);
    return status;
}

static ingle_status read_page(linked_file *file, bool channels, art_page *page,
                              ingle_report *report) {
    ingle_status status = ingle_linked_check(file, report);
    if (!status) status = ingle_linked_read(file, INGLE_MAX_BYTES, report);
    if (status) return status;
    if (channels && file->size >= 8 && !png_sig_cmp(file->data, 0, 8))
        return read_channels(file, page, report);
    ingle_picture picture;
    status = ingle_load(&(ingle_open_desc){.path = file->path,
                                           .data = file->data,
                                           .size = file->size,
                                           .accepts = INGLE_ANY_FORM,
                                           .report = report},
                        &picture);
    if (!status) status = ingle_art_expand(&picture, page, report);
    ingle_picture_free(&picture);
    return status;
}

ingle_status ingle_art_load(const linked_file *file, const char *name, bool channels,
                            art_page *page, ingle_report *report) {
    char *path = ingle_linked_path(file->path, name);
    if (!path) return ingle_no_memory(report);
    // Tools on Windows write backslashes.
    for (char *at = path + strlen(path) - strlen(name); *at; at++)
        if (*at == '\\') *at = '/';
    linked_file picture = {.path = path, .fetch = file->fetch, .user = file->user};
    ingle_status status = read_page(&picture, channels, page, report);
    free(picture.owned);
    free(path);
    return status;
}

ingle_status ingle_cutouts_add(cutouts *all, int width, int height, int *start,
                               ingle_report *report) {
    int area = width * height;
    if (area > MAX_PIXELS - all->pixels.count)
        return ingle_fail(report, INGLE_TOO_LARGE, "its art is over the limit of %d pixels",
                          MAX_PIXELS);
    // The spare room lets the last row be filled out.
    if (!LIST_RESERVE(all->pixels, area + ROW)) return ingle_no_memory(report);
    *start = all->pixels.count;
    all->pixels.count += area;
    return INGLE_OK;
}

ingle_status ingle_cutouts_merge(cutouts *all, ingle_merger *merger, ingle_report *report) {
    ingle_color *pixels = all->pixels.items;
    int count = all->pixels.count, width = min_int(count, ROW), height = (count + ROW - 1) / ROW;
    bool hardened = false;
    for (int i = 0; i < count; i++) {
        hardened |= pixels[i].a % 255 != 0;
        pixels[i].a = pixels[i].a < 128 ? 0 : 255;
    }
    if (hardened) ingle_warn(report, "its partly clear pixels were made clear or opaque");
    for (int i = count; i < width * height; i++) pixels[i] = pixels[0];

    int approximated = merger->approximated;
    ingle_picture *indexed = &all->indexed;
    ingle_status status = ingle_picture_alloc(width, height, indexed, report);
    if (!status) status = ingle_default_reducer(NULL, pixels, indexed, report);
    if (!status)
        status = ingle_merge(merger, &(ingle_merge_desc){.surface = indexed->surface,
                                                         .palette = &indexed->palette,
                                                         .report = report});
    if (merger->approximated > approximated)
        ingle_warn(report, "the palette is full, so %d of its colours took the nearest",
                   merger->approximated - approximated);
    return status;
}

void ingle_cutouts_free(cutouts *all) {
    free(all->pixels.items);
    ingle_picture_free(&all->indexed);
}
