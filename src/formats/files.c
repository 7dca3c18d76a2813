#include <ingle/formats/files.h>
#include <ingle/formats/output.h>

#include <png.h>

ingle_status ingle_open(const ingle_open_desc *desc, ingle_reel **reel) {
    *reel = NULL;
    return ingle_fail(desc->report, INGLE_UNSUPPORTED, "%s: not a picture that Ingle reads",
                      desc->path);
}

ingle_status ingle_load(const ingle_open_desc *desc, ingle_picture *picture) {
    *picture = (ingle_picture){0};
    ingle_reel *reel;
    ingle_status status = ingle_open(desc, &reel);
    if (!status) status = ingle_picture_copy(&reel->picture, picture, desc->report);
    ingle_reel_destroy(reel);
    return status;
}

bool ingle_can_save(const char *path) {
    return ingle_path_ends_in(path, ".png");
}

ingle_status ingle_save(const char *path, const ingle_picture *picture, ingle_report *report) {
    ingle_output output;
    ingle_status status = ingle_output_open(path, &output, report);
    if (status) return status;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->surface.width,
                       .height = (png_uint_32)picture->surface.height,
                       .format = PNG_FORMAT_RGBA_COLORMAP,
                       .colormap_entries = (png_uint_32)picture->color_count};
    if (png_image_write_to_stdio(&image, output.stream, 0, picture->surface.pixels,
                                 (png_int_32)picture->surface.stride, picture->palette.colors))
        return ingle_output_commit(&output, report);
    status = ingle_write_failed(path, report);
    ingle_output_discard(&output);
    return status;
}
