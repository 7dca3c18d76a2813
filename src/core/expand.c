#include "core/numbers.h"
#include "kernels/kernels.h"

/// Output of this size is unlikely to stay in the caches. Streaming lost at 8 MB and won at 14 MB.
enum { STREAMING_BYTES = 12 << 20 };

/// A band of up to this many pixels does not repay a whole table.
enum { BRIEF_PIXELS = 1024 };

void ingle_color_table_fill(color_table *table, const ingle_palette *palette, ingle_order order) {
    ingle_kernels()->expand.fill_table(table, palette, order);
}

void ingle_expand_with(const color_table *table, ingle_surface source, uint8_t *to,
                       ptrdiff_t stride, int scale) {
    if (source.width < 1 || source.height < 1) return;
    const expand_kernels *expand = &ingle_kernels()->expand;
    pixel_block block = {to,           source.pixels, stride, stride_of(&source),
                         source.width, source.height};
    bool stream = (int64_t)source.width * source.height * scale * scale * 4 >= STREAMING_BYTES;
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
                        int end) {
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
    ingle_color_table_fill(&table, palette, desc->order);
    ingle_expand_with(&table, rows, to, desc->stride, desc->scale);
}

void ingle_expand_bands(const ingle_expand_desc *desc, int first_row) {
    const ingle_bands bands = desc->bands;
    int height = desc->source.height;
    for (int band = -1, top = 0; top < height; band++) {
        int64_t end = height;
        if (band + 1 < bands.count)
            end = min_i64((int64_t)bands.items[band + 1].top - first_row, height);
        if (end <= top) continue;
        expand_band(desc, band < 0 ? desc->palette : &bands.items[band].palette, top, (int)end);
        top = (int)end;
    }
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
    ingle_expand_bands(&settled, 0);
    return INGLE_OK;
}
