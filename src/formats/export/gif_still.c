#include <stdlib.h>

#include "formats/picture/reader.h"
#include "gif_blocks.h"

static void write_planned(byte_writer *out, const ingle_picture *picture, gif_image *image,
                          const lzw_stream *codes, ingle_report *report) {
    gif_table global = image->local;
    image->local.count = 0;
    gif_header header = {image->rect.width, image->rect.height, &global,
                         .plays = 1,        picture->aspect,    picture->ranges};
    ingle_gif_emit_header(out, &header, report);
    ingle_gif_emit_image(out, image, codes);
    gif_emit_trailer(out);
}

ingle_status ingle_gif_write(byte_writer *out, const ingle_picture *picture, ingle_report *report) {
    frame_view frame = {picture->surface, picture->palette, NULL};
    gif_losses losses = {0};
    ingle_gif_fit_palette(&frame.palette, true, &losses);
    ingle_gif_warn(losses, report);
    gif_image image = {.rect = ingle_surface_rect(frame.surface), .scale = 1};
    lzw_encoder *encoder = ingle_lzw_new();
    lzw_stream codes = {0};
    ingle_gif_plan_stored(&image, &frame, ingle_entries_needed(picture), &(gif_table){0});
    ingle_status status =
        encoder ? ingle_gif_compress(&image, encoder, &codes, report) : ingle_no_memory(report);
    free(encoder);
    if (!status) write_planned(out, picture, &image, &codes, report);
    free(codes.bytes);
    return status;
}
