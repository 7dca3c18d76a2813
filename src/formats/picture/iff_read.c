// The chunks of an ILBM or PBM: header, palette and screen mode.

#include "formats/picture/iff.h"
#include "formats/picture/registry.h"

enum { MODE_INTERLACE = 4, MODE_HALF_BRITE = 0x80, MODE_HAM = 0x800, MODE_HIRES = 0x8000 };

typedef struct {
    iff_layout layout;
    int flags, transparent, pixel_width, pixel_height;
    uint32_t mode;
} iff_header;

bool ingle_is_ilbm(cursor head) {
    return has_text(head, 0, "FORM") && has_text(head, 8, "ILBM");
}

bool ingle_is_pbm(cursor head) {
    return has_text(head, 0, "FORM") && has_text(head, 8, "PBM ");
}

/// The data of the first chunk called `name`; its address is null if there is none.
static cursor find_chunk(cursor chunks, const char *name) {
    for (; chunks.left; iff_next_chunk(&chunks))
        if (has_text(chunks, 0, name)) return iff_next_chunk(&chunks);
    return (cursor){0};
}

static ingle_status read_header(cursor data, iff_header *header, ingle_report *report) {
    iff_layout *layout = &header->layout;
    layout->width = read_be16(&data);
    layout->height = read_be16(&data);
    skip_bytes(&data, 4);  // position on the page
    layout->planes = read_u8(&data);
    layout->masking = read_u8(&data);
    layout->compression = read_u8(&data);
    header->flags = read_u8(&data);
    header->transparent = read_be16(&data);
    header->pixel_width = read_u8(&data);
    header->pixel_height = read_u8(&data);
    if (data.exhausted) return cut_short(report, "its BMHD header");
    bool deep = !layout->chunky && (layout->planes == 24 || layout->planes == 32);
    if (!deep && (layout->planes < 1 || layout->planes > 8))
        return ingle_fail(report, INGLE_UNSUPPORTED,
                          "has %d bit planes; save it with 1 to 8, 24 or 32", layout->planes);
    if (layout->compression > IFF_BYTE_RUN)
        return ingle_fail(report, INGLE_UNSUPPORTED,
                          "uses compression %d; save it with ByteRun1 or none",
                          layout->compression);
    return ingle_stated_size_check(layout->width, layout->height, report);
}

/// Files with no CAMG chunk show their mode by having too few colours for six planes.
static void read_mode(cursor chunks, int color_count, iff_header *header) {
    iff_layout *layout = &header->layout;
    if (layout->chunky) return;
    cursor data = find_chunk(chunks, "CAMG");
    header->mode = read_be32(&data);
    if (data.exhausted && layout->planes == 6 && color_count == 32) header->mode = MODE_HALF_BRITE;
    if (data.exhausted && layout->planes == 6 && color_count == 16) header->mode = MODE_HAM;
    layout->ham = header->mode & MODE_HAM && layout->planes >= 5 && layout->planes <= 8;
}

static void read_palette(cursor data, const iff_header *header, ingle_picture *picture) {
    ingle_color *colors = picture->palette.colors;
    int count = (int)min_i64((int64_t)data.left / 3, 256), low_bits = 0;
    for (int i = 0; i < count; i++) {
        colors[i] = read_rgb(&data);
        low_bits |= (colors[i].r | colors[i].g | colors[i].b) & 15;
    }
    if (!low_bits && !(header->flags & IFF_FULL_COLORS))
        for (int i = 0; i < count; i++)
            colors[i] =
                (ingle_color){colors[i].r | colors[i].r >> 4, colors[i].g | colors[i].g >> 4,
                              colors[i].b | colors[i].b >> 4, 255};
    if (header->mode & MODE_HALF_BRITE && header->layout.planes == 6 && count && count < 64) {
        for (int i = 0; i < 32; i++)
            colors[32 + i] = (ingle_color){colors[i].r / 2, colors[i].g / 2, colors[i].b / 2, 255};
        count = 64;
    }
    picture->color_count = count;
    if (!count) ingle_set_grays(picture, 1 << min_int(header->layout.planes, 8));
    if (header->layout.masking == IFF_MASK_COLOR && header->transparent < 256) {
        colors[header->transparent].a = 0;
        picture->color_count = max_int(picture->color_count, header->transparent + 1);
    }
}

static void read_aspect(const iff_header *header, ingle_picture *picture) {
    int width = header->pixel_width, height = header->pixel_height;
    // Many programs wrote low resolution's 10:11 whatever the screen was.
    if (width == 10 && height == 11) {
        if (header->mode & MODE_HIRES) height *= 2;
        if (header->mode & MODE_INTERLACE) width *= 2;
    }
    ingle_set_aspect(picture, width, height);
}

/// Refuses a body that could not fill the picture even if it were all runs of 128 bytes.
static ingle_status check_body(cursor body, const iff_layout *layout, ingle_report *report) {
    if (!body.at) return cut_short(report, "its chunks, before the pixels");
    int64_t needed = (int64_t)iff_stride(layout) * iff_strips(layout) * layout->height;
    if ((int64_t)body.left * (layout->compression == IFF_RAW ? 1 : 64) < needed)
        return cut_short(report, "its pixels");
    return INGLE_OK;
}

ingle_status ingle_iff_read(reader *in) {
    cursor chunks;
    ingle_status status = view_at(in, 0, in->file.size, &chunks);
    if (status) return status;
    iff_header header = {.layout.chunky = ingle_is_pbm(chunks)};
    const iff_layout *layout = &header.layout;
    skip_bytes(&chunks, 4);
    // The FORM's size is wrong in too many files to bound the chunks, or to refuse a file.
    bool seems_cut = read_be32(&chunks) > in->file.size;
    skip_bytes(&chunks, 4);
    cursor palette = find_chunk(chunks, "CMAP"), body = find_chunk(chunks, "BODY");
    status = read_header(find_chunk(chunks, "BMHD"), &header, in->report);
    if (!status && palette.exhausted) status = cut_short(in->report, "its palette");
    if (!status) status = check_body(body, layout, in->report);
    if (status) return status;
    read_mode(chunks, (int)(palette.left / 3), &header);

    ingle_picture *picture = &in->reel.picture;
    bool indexed = layout->planes <= 8 && !layout->ham;
    status = ingle_frame_alloc(layout->width, layout->height, picture, indexed ? NULL : &in->colors,
                               in->report);
    if (status) return status;
    read_palette(palette, &header, picture);
    read_aspect(&header, picture);
    if (find_chunk(chunks, "PCHG").at || find_chunk(chunks, "SHAM").at ||
        find_chunk(chunks, "CTBL").at)
        ingle_warn(in->report, "its palette changes from row to row; only the first one is used");
    if (indexed) status = ingle_iff_read_ranges(chunks, layout->chunky, picture, in->report);
    if (!status) status = ingle_iff_read_body(in, layout, body);
    if (!status && seems_cut)
        ingle_warn(in->report, "it is shorter than it claims, so its last chunks may be missing");
    return status;
}
