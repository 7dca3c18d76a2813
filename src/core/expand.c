#include "core/expand.h"

#include "core/sharing.h"

/// A band of up to this many pixels does not repay a whole table.
enum { BRIEF_PIXELS = 1024 };

void ingle_expand_with(const color_table *table, ingle_surface source, uint8_t *to,
                       ptrdiff_t stride, int scale, bool stream) {
    if (source.width < 1 || source.height < 1) return;
    const expand_kernels *expand = &ingle_kernels()->expand;
    pixel_block block = {to,           source.pixels, stride, stride_of(&source),
                         source.width, source.height};
    if (scale > 1) {
        expand->scaled(&block, table, scale, stream);
        return;
    }
    if (block.from_stride == block.width && block.to_stride == 4 * block.width) {
        // Packed rows are one long row, with one start and one end.
        block.width *= block.height;
        block.height = 1;
    }
    expand->plain(&block, table, stream);
}

static void expand_band(const ingle_expand_desc *desc, const ingle_palette *palette, int top,
                        int end, bool stream) {
    ingle_surface rows = {ingle_surface_row(desc->source, top), desc->source.width, end - top,
                          desc->source.stride};
    uint8_t *to = (uint8_t *)desc->pixels + desc->stride * top * desc->scale;
    if (desc->scale == 1 && rows.width * rows.height <= BRIEF_PIXELS) {
        pixel_block block = {to,         rows.pixels, desc->stride, stride_of(&rows),
                             rows.width, rows.height};
        ingle_kernels()->expand.brief(&block, palette, desc->order);
        return;
    }
    color_table table;
    ingle_kernels()->expand.fill_table(&table, palette, desc->order);
    ingle_expand_with(&table, rows, to, desc->stride, desc->scale, stream);
}

void ingle_expand_bands(const ingle_expand_desc *desc, int first_row, bool stream) {
    const ingle_bands bands = desc->bands;
    int height = desc->source.height;
    for (int band = -1, top = 0; top < height; band++) {
        int64_t end = height;
        if (band + 1 < bands.count)
            end = min_i64((int64_t)bands.items[band + 1].top - first_row, height);
        if (end <= top) continue;
        expand_band(desc, band < 0 ? desc->palette : &bands.items[band].palette, top, (int)end,
                    stream);
        top = (int)end;
    }
}

static int64_t output_pixels(const ingle_expand_desc *desc) {
    return (int64_t)desc->source.width * desc->source.height * desc->scale * desc->scale;
}

static void expand_share(void *job, row_share share) {
    const ingle_expand_desc *whole = job;
    ingle_expand_desc part = *whole;
    part.source.pixels = ingle_surface_row(whole->source, share.top);
    part.source.height = share.bottom - share.top;
    part.pixels = (uint8_t *)whole->pixels + whole->stride * share.top * whole->scale;
    ingle_expand_bands(&part, share.top, worth_streaming(output_pixels(whole)));
}

ingle_status ingle_expand(const ingle_expand_desc *desc) {
    if (!desc || !desc->palette || desc->scale < 0 || (unsigned)desc->order > INGLE_BGRA)
        return ingle_note_failure(INGLE_INVALID,
                                  "expanding needs a palette, and a valid scale and order");
    int scale = desc->scale ? desc->scale : 1;
    int64_t width = (int64_t)desc->source.width * scale;
    if (width > INGLE_MAX_SIDE || (int64_t)desc->source.height * scale > INGLE_MAX_SIDE)
        return ingle_note_failure(INGLE_TOO_LARGE, "a scaled side would be over the limit");
    if (!ingle_surface_valid(desc->source))
        return ingle_note_failure(INGLE_INVALID, "the source needs pixels, and a stride to match");
    if (!width || !desc->source.height) return INGLE_OK;
    ptrdiff_t stride = desc->stride ? desc->stride : (ptrdiff_t)width * 4;
    if (!desc->pixels || (stride < width * 4 && stride > -width * 4))
        return ingle_note_failure(INGLE_INVALID,
                                  "the output needs pixels, and a stride of at least a row");

    const ingle_bands bands = desc->bands;
    if (bands.count < 0 || (bands.count && !bands.items))
        return ingle_note_failure(INGLE_INVALID,
                                  "the bands are missing, or their count is negative");

    ingle_expand_desc settled = *desc;
    settled.stride = stride;
    settled.scale = scale;
    share_rows(desc->workers, share_count(desc->workers, output_pixels(&settled), USUAL_SHARES), 0,
               desc->source.height, expand_share, &settled);
    return INGLE_OK;
}
