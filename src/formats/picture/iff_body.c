// The pixels of an IFF picture: runs, bit planes, hold-and-modify and the mask plane.

#include <stdlib.h>

#include "formats/picture/iff.h"

/// Some programs let a run go on into the next row, so one may be left unfinished.
typedef struct {
    cursor bytes;
    size_t owed;
    bool repeats;
    uint8_t value;
} run_reader;

static bool read_runs(run_reader *runs, uint8_t *to, size_t count) {
    while (count && !runs->bytes.exhausted) {
        if (!runs->owed) {
            uint8_t code = read_u8(&runs->bytes);
            if (code == 128) continue;
            runs->repeats = code > 128;
            runs->owed = runs->repeats ? 257u - code : code + 1u;
            if (runs->repeats) runs->value = read_u8(&runs->bytes);
        }
        size_t part = runs->owed < count ? runs->owed : count;
        const uint8_t *from = runs->repeats ? NULL : take(&runs->bytes, part);
        if (from)
            memcpy(to, from, part);
        else
            memset(to, runs->value, part);
        to += part;
        count -= part;
        runs->owed -= part;
    }
    return !runs->bytes.exhausted;
}

static void hold_and_modify(ingle_color *to, const uint8_t *codes, const iff_layout *layout,
                            const ingle_palette *palette) {
    int bits = layout->planes > 6 ? 6 : 4;
    ingle_color color = palette->colors[0];
    for (int x = 0; x < layout->width; x++) {
        int value = codes[x] & ((1 << bits) - 1), control = codes[x] >> bits;
        uint8_t level = (uint8_t)(bits == 4 ? value * 17 : value << 2 | value >> 4);
        if (control) color.a = 255;
        if (control == 0) color = palette->colors[value];
        if (control == 1) color.b = level;
        if (control == 2) color.r = level;
        if (control == 3) color.g = level;
        to[x] = color;
    }
}

/// Each eight planes are a channel: red, green, blue and perhaps alpha.
static void gather_channels(ingle_color *to, uint8_t *scratch, const uint8_t *strips,
                            const iff_layout *layout) {
    size_t stride = iff_stride(layout);
    memset(to, 255, (size_t)layout->width * sizeof *to);
    for (int channel = 0; channel < layout->planes / 8; channel++, strips += 8 * stride) {
        ingle_unpack_planes(scratch, layout->width, strips, stride, 8);
        for (int x = 0; x < layout->width; x++) ((uint8_t *)&to[x])[channel] = scratch[x];
    }
}

static void decode_row(reader *in, const iff_layout *layout, const uint8_t *strips, int y) {
    ingle_picture *picture = &in->reel.picture;
    uint8_t *row = ingle_surface_row(picture->surface, y);
    if (layout->chunky) {
        memcpy(row, strips, (size_t)layout->width);
    } else if (layout->planes > 8) {
        gather_channels(in->colors + y * layout->width, row, strips, layout);
    } else {
        ingle_unpack_planes(row, layout->width, strips, iff_stride(layout), layout->planes);
        if (!layout->ham) return;
        ingle_frame codes = {.palette = &picture->palette, .bands = picture->bands};
        hold_and_modify(in->colors + y * layout->width, row, layout,
                        ingle_frame_palette(&codes, y));
    }
}

/// Whether the mask plane hides the pixel that is `at` from the start of a packed picture.
static bool is_masked(const uint8_t *mask, const iff_layout *layout, int at) {
    int x = at % layout->width, y = at / layout->width;
    return !(mask[(size_t)y * iff_stride(layout) + (size_t)x / 8] << x % 8 & 0x80);
}

/// An entry outside `taken`, past the palette if there is room, or -1.
static int spare_entry(const ingle_index_set *taken, int color_count) {
    for (int i = 0; i < 256; i++)
        if (!ingle_index_set_has(taken, (uint8_t)(color_count + i))) return (color_count + i) % 256;
    return -1;
}

/// Turns the mask into clear entries. One that only masked pixels use, and that does not cycle,
/// becomes clear itself; other masked pixels move to a spare one. Gives false if there is none.
static bool mask_indices(ingle_picture *picture, const uint8_t *mask, const iff_layout *layout) {
    uint8_t *pixels = picture->surface.pixels;
    int count = layout->width * layout->height;
    ingle_index_set taken = ingle_ranges_entries(picture->ranges);
    for (int at = 0; at < count; at++)
        if (!is_masked(mask, layout, at)) ingle_index_set_add(&taken, pixels[at]);
    int spare = spare_entry(&taken, picture->color_count);
    for (int at = 0; at < count; at++) {
        if (!is_masked(mask, layout, at)) continue;
        if (spare < 0) return false;
        if (ingle_index_set_has(&taken, pixels[at])) pixels[at] = (uint8_t)spare;
        picture->palette.colors[pixels[at]].a = 0;
        picture->color_count = max_int(picture->color_count, pixels[at] + 1);
    }
    return true;
}

static void apply_mask(reader *in, const uint8_t *mask, const iff_layout *layout) {
    if (in->colors) {
        for (int at = 0; at < layout->width * layout->height; at++)
            if (is_masked(mask, layout, at)) in->colors[at].a = 0;
    } else if (!mask_indices(&in->reel.picture, mask, layout)) {
        ingle_warn(in->report, "all 256 entries are in use, so its mask is dropped");
    }
    const ingle_picture *picture = &in->reel.picture;
    ingle_band *bands = (ingle_band *)picture->bands.items;
    for (int band = 0; band < picture->bands.count; band++)
        for (int i = 0; i < 256; i++)
            bands[band].palette.colors[i].a = picture->palette.colors[i].a;
}

static run_reader runs_of(cursor body, const iff_layout *layout) {
    // Uncompressed data is one endless literal run.
    return (run_reader){.bytes = {.at = body.at, .left = body.left},
                        .owed = layout->compression == IFF_RAW ? SIZE_MAX : 0};
}

/// Reads the strips of row `y`. A body of whole planes is known to be long enough.
static bool read_strips(run_reader *runs, const iff_layout *layout, int y, uint8_t *strips) {
    if (!layout->whole_planes) return read_runs(runs, strips, iff_row_size(layout));
    size_t stride = iff_stride(layout);
    for (int plane = 0; plane < iff_strips(layout); plane++, strips += stride)
        memcpy(strips, runs->bytes.at + (size_t)(plane * layout->height + y) * stride, stride);
    return true;
}

ingle_status ingle_iff_read_body(reader *in, const iff_layout *layout, cursor body) {
    size_t stride = iff_stride(layout), row_size = iff_row_size(layout);
    bool masked = !layout->chunky && layout->masking == IFF_MASK_PLANE;
    uint8_t *strips = calloc(1, row_size + (masked ? stride * (size_t)layout->height : 0));
    if (!strips) return ingle_no_memory(in->report);
    uint8_t *mask = strips + row_size;
    run_reader runs = runs_of(body, layout);
    ingle_status status = INGLE_OK;
    for (int y = 0; !status && y < layout->height; y++) {
        if (!read_strips(&runs, layout, y, strips)) status = cut_short(in->report, "its pixels");
        decode_row(in, layout, strips, y);
        if (masked) memcpy(mask + (size_t)y * stride, strips + row_size - stride, stride);
        if (!status && y % 1024 == 1023)
            status = ingle_progress(in->report, "reading", y, layout->height);
    }
    if (!status && masked) apply_mask(in, mask, layout);
    free(strips);
    if (status || !in->colors) return status;
    // Palettes by row have gone into the true colours.
    return ingle_picture_set_bands(&in->reel.picture, (ingle_bands){0}, in->report);
}

ingle_status ingle_iff_unpack(const iff_layout *layout, cursor body, uint8_t *to,
                              ingle_report *report) {
    run_reader runs = runs_of(body, layout);
    return read_runs(&runs, to, iff_body_size(layout)) ? INGLE_OK : cut_short(report, "its pixels");
}

ingle_status ingle_iff_read_unpacked(reader *in, const iff_layout *layout, const uint8_t *body) {
    iff_layout raw = *layout;
    raw.compression = IFF_RAW;
    return ingle_iff_read_body(in, &raw, (cursor){.at = body, .left = iff_body_size(layout)});
}
