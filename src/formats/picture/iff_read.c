// The chunks of an IFF picture: header, palette and screen mode.

#include "formats/picture/iff.h"
#include "formats/picture/registry.h"

bool ingle_is_ilbm(cursor head) {
    return iff_is_form(head, "ILBM");
}

bool ingle_is_pbm(cursor head) {
    return iff_is_form(head, "PBM ");
}

bool ingle_is_acbm(cursor head) {
    return iff_is_form(head, "ACBM");
}

bool ingle_is_other_iff(cursor head) {
    if (!has_text(head, 0, "FORM") || head.left < 12 || head.at[4] >= ' ') return false;
    for (int i = 8; i < 12; i++)
        if (head.at[i] < ' ' || head.at[i] > '~') return false;
    return true;
}

ingle_status ingle_other_iff_read(reader *in) {
    cursor type;
    ingle_status status = view_at(in, 8, 4, &type);
    if (status) return status;
    return ingle_fail(in->report, INGLE_UNSUPPORTED,
                      "is an IFF file of the form %.*s; Ingle reads ILBM, PBM, ACBM and ANIM",
                      (int)type.left, (const char *)type.at);
}

static ingle_status read_header(cursor data, iff_layout *layout, ingle_report *report) {
    layout->width = read_be16(&data);
    layout->height = read_be16(&data);
    skip_bytes(&data, 4);  // position on the page
    layout->planes = read_u8(&data);
    layout->masking = read_u8(&data);
    layout->compression = read_u8(&data);
    layout->flags = read_u8(&data);
    layout->transparent = read_be16(&data);
    layout->pixel_width = read_u8(&data);
    layout->pixel_height = read_u8(&data);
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
static void read_mode(cursor chunks, int color_count, iff_layout *layout) {
    if (layout->chunky) return;
    cursor data = iff_find_chunk(chunks, "CAMG");
    layout->mode = read_be32(&data);
    if (data.exhausted && layout->planes == 6 && color_count == 32) layout->mode = IFF_HALF_BRITE;
    if (data.exhausted && layout->planes == 6 && color_count == 16) layout->mode = IFF_HAM;
    layout->ham = layout->mode & IFF_HAM && layout->planes >= 5 && layout->planes <= 8;
}

void ingle_iff_read_palette(cursor data, const iff_layout *layout, ingle_picture *picture) {
    ingle_color *colors = picture->palette.colors;
    int count = (int)min_i64((int64_t)data.left / 3, 256), low_bits = 0;
    for (int i = 0; i < count; i++) {
        colors[i] = read_rgb(&data);
        low_bits |= (colors[i].r | colors[i].g | colors[i].b) & 15;
    }
    if (!low_bits && !(layout->flags & IFF_FULL_COLORS))
        for (int i = 0; i < count; i++)
            colors[i] =
                (ingle_color){colors[i].r | colors[i].r >> 4, colors[i].g | colors[i].g >> 4,
                              colors[i].b | colors[i].b >> 4, 255};
    if (iff_is_half_brite(layout) && count && count < 64) {
        for (int i = 0; i < 32; i++) colors[32 + i] = iff_halve(colors[i]);
        count = 64;
    }
    picture->color_count = count;
    if (!count) ingle_set_grays(picture, 1 << min_int(layout->planes, 8));
    if (layout->masking == IFF_MASK_COLOR && layout->transparent < 256) {
        colors[layout->transparent].a = 0;
        picture->color_count = max_int(picture->color_count, layout->transparent + 1);
    }
}

static void read_aspect(const iff_layout *layout, ingle_picture *picture) {
    int width = layout->pixel_width, height = layout->pixel_height;
    // Many programs wrote low resolution's 10:11 whatever the screen was.
    if (width == 10 && height == 11) {
        if (layout->mode & IFF_HIRES) height *= 2;
        if (layout->mode & IFF_INTERLACE) width *= 2;
    }
    ingle_set_aspect(picture, width, height);
}

/// Refuses a body that could not fill the picture even if it were all runs of 128 bytes.
static ingle_status check_body(cursor body, const iff_layout *layout, ingle_report *report) {
    if (!body.at) return cut_short(report, "its chunks, before the pixels");
    int64_t needed = (int64_t)iff_body_size(layout);
    if ((int64_t)body.left * (layout->compression == IFF_RAW ? 1 : 64) < needed)
        return cut_short(report, "its pixels");
    return INGLE_OK;
}

static cursor find_body(cursor chunks, const iff_layout *layout) {
    return iff_find_chunk(chunks, layout->whole_planes ? "ABIT" : "BODY");
}

ingle_status ingle_iff_begin(reader *in, cursor chunks, iff_layout *layout) {
    cursor palette = iff_find_chunk(chunks, "CMAP"), body = find_body(chunks, layout);
    ingle_status status = read_header(iff_find_chunk(chunks, "BMHD"), layout, in->report);
    if (status) return status;
    if (palette.exhausted) return cut_short(in->report, "its palette");
    // An ACBM is never compressed, though its header may be that of the ILBM that it was made from.
    if (layout->whole_planes) layout->compression = IFF_RAW;
    status = check_body(body, layout, in->report);
    if (status) return status;
    read_mode(chunks, (int)(palette.left / 3), layout);
    bool indexed = layout->planes <= 8 && !layout->ham;
    status = ingle_frame_alloc(layout->width, layout->height, &in->reel.picture,
                               indexed ? NULL : &in->colors, in->report);
    if (!status) read_aspect(layout, &in->reel.picture);
    return status;
}

ingle_status ingle_iff_read(reader *in) {
    cursor chunks;
    ingle_status status = view_at(in, 0, in->file.size, &chunks);
    if (status) return status;
    iff_layout layout = {.chunky = ingle_is_pbm(chunks), .whole_planes = ingle_is_acbm(chunks)};
    skip_bytes(&chunks, 4);
    // The FORM's size is wrong in too many files to bound the chunks, or to refuse a file.
    bool seems_cut = read_be32(&chunks) > in->file.size;
    skip_bytes(&chunks, 4);
    status = ingle_iff_begin(in, chunks, &layout);
    if (status) return status;

    ingle_picture *picture = &in->reel.picture;
    cursor palette = iff_find_chunk(chunks, "CMAP");
    if (layout.planes <= 8 || palette.left >= 3) ingle_iff_read_palette(palette, &layout, picture);
    status = ingle_iff_read_bands(chunks, &layout, picture, in->report);
    if (!status && !in->colors)
        status = ingle_iff_read_ranges(chunks, layout.chunky, picture, in->report);
    if (!status) status = ingle_iff_read_body(in, &layout, find_body(chunks, &layout));
    if (!status && seems_cut)
        ingle_warn(in->report, "it is shorter than it claims, so its last chunks may be missing");
    return status;
}
