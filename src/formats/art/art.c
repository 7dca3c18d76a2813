#include "formats/art/art.h"

#include <png.h>

#include "core/numbers.h"
#include "formats/slurp.h"
#include "system/files.h"

enum { MAX_PIXELS = 1 << 26, ROW = 1 << 12 };

ingle_status ingle_art_read(art_file *file, ingle_report *report) {
    if (file->data) return INGLE_OK;
    if (!file->fetch) {
        ingle_status status =
            ingle_slurp(file->path, INGLE_MAX_BYTES, &file->owned, &file->size, report);
        file->data = file->owned;
        return status;
    }
    ingle_named_report named;
    ingle_report *inner = ingle_named_report_begin(&named, file->path, report);
    ingle_status status = file->fetch(file->user, file->path, &file->data, &file->size, inner);
    if (!status && !file->data) status = ingle_fail(inner, INGLE_TRUNCATED, "the file is empty");
    return ingle_named_report_end(&named, status);
}

cursor ingle_art_text(const art_file *file) {
    cursor text = {.at = file->data, .left = file->size};
    if (has_text(text, 0, "\xef\xbb\xbf")) skip_bytes(&text, 3);
    while (text.left && *text.at && strchr(" \t\r\n", *text.at)) skip_bytes(&text, 1);
    return text;
}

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

/// Ingle's own reader makes all clear pixels one colour.
static ingle_status read_channels(const art_file *file, art_page *page, ingle_report *report) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool sound = png_image_begin_read_from_memory(&image, file->data, file->size);
    ingle_status status = sound ? size_page(page, image.width, image.height, report) : INGLE_OK;
    image.format = PNG_FORMAT_RGBA;
    if (!status && !(sound && png_image_finish_read(&image, NULL, page->colors, 0, NULL)))
        status = ingle_fail(report, INGLE_CORRUPT, "%s: %s", file->path, image.message);
    png_image_free(&image);
    return status;
}

static ingle_status read_page(art_file *file, bool channels, art_page *page, ingle_report *report) {
    // A file must not make its reader wait on a pipe or a device.
    file_facts found;
    if (!file->fetch && ingle_file_facts(file->path, &found) && !found.regular)
        return ingle_fail(report, INGLE_IO, "%s: not a file", file->path);
    ingle_status status = ingle_art_read(file, report);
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

ingle_status ingle_art_load(const art_file *file, const char *name, bool channels, art_page *page,
                            ingle_report *report) {
    const char *from = file->path;
    size_t folder = ingle_root_length(name) ? 0 : strlen(from), size = strlen(name) + 1;
    while (folder && from[folder - 1] != '/' && from[folder - 1] != '\\') folder--;
    if (!folder && !strcmp(name, "-")) {
        // It does not mean standard input here.
        from = "./";
        folder = 2;
    }
    char *path = malloc(folder + size);
    if (!path) return ingle_no_memory(report);
    snprintf(path, folder + size, "%.*s%s", (int)folder, from, name);
    for (char *at = strchr(path + folder, '\\'); at; at = strchr(at, '\\')) *at = '/';
    art_file picture = {.path = path, .fetch = file->fetch, .user = file->user};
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
