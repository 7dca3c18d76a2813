// The three kinds of cycling range in an ILBM or PBM.

#include "formats/picture/crng.h"
#include "formats/picture/iff.h"

/// Graphicraft's range, which gives the time of a step.
static ingle_status read_ccrt(cursor *data, ingle_picture *picture, ingle_report *report) {
    int direction = (int16_t)read_be16(data);
    ingle_range range = {.low = read_u8(data)};
    range.high = read_u8(data);
    int64_t microseconds = read_be32(data) * INT64_C(1000000);
    microseconds += read_be32(data);
    if (!direction || !microseconds) return INGLE_OK;
    // The manual calls 1 forwards, but the editors that read this chunk play it in reverse.
    range.rate = ingle_rate_of(direction > 0 ? -1000000 : 1000000, microseconds);
    return ingle_picture_add_range(picture, &range, report);
}

/// Gives the empty cells between two filled ones the shades between their colours.
static void fill_gap(ingle_cell *cells, int from, int to, const ingle_palette *palette) {
    ingle_color ends[2];
    for (int i = 0; i < 2; i++) {
        ingle_cell end = cells[i ? to : from];
        ends[i] = end.index < 0 ? end.color : palette->colors[end.index];
        ends[i].a = 255;
    }
    for (int place = from + 1; place < to; place++) {
        int amount = (place - from) * INGLE_FULL / (to - from);
        cells[place] = (ingle_cell){-1, ingle_color_mix(ends[0], ends[1], amount)};
    }
}

/// Deluxe Paint IV's range: a ring of cells, each a palette entry or a colour of its own.
static ingle_status read_drng(cursor *data, ingle_picture *picture, ingle_report *report) {
    int first = read_u8(data), last = read_u8(data);
    int rate = read_be16(data), flags = read_be16(data);
    int color_count = read_u8(data), entry_count = read_u8(data);
    ingle_cell cells[256];
    ingle_index_set filled = {0};
    for (int i = 0; i < color_count + entry_count; i++) {
        uint8_t place = read_u8(data);
        cells[place] = i < color_count ? (ingle_cell){.index = -1, .color = read_rgb(data)}
                                       : (ingle_cell){.index = read_u8(data)};
        ingle_index_set_add(&filled, place);
    }
    ingle_range range = {.low = 255, .high = -1, .rate = crng_rate(rate)};
    for (int place = first, before = -1; place <= last; place++) {
        if (!ingle_index_set_has(&filled, (uint8_t)place)) continue;
        if (before < 0)
            range.cells = &cells[place];
        else
            fill_gap(cells, before, place, &picture->palette);
        before = place;
        range.cell_count = (int)(&cells[place] - range.cells) + 1;
        if (cells[place].index >= 0) range.low = min_int(range.low, cells[place].index);
        range.high = max_int(range.high, cells[place].index);
    }
    if (!(flags & CRNG_ACTIVE) || rate <= CRNG_RATE_OFF || range.high < 0) return INGLE_OK;
    return ingle_picture_add_range(picture, &range, report);
}

ingle_status ingle_iff_read_ranges(cursor chunks, bool chunky, ingle_picture *picture,
                                   ingle_report *report) {
    ingle_status status = INGLE_OK;
    while (!status && chunks.left) {
        cursor name = chunks, data = iff_next_chunk(&chunks);
        if (has_text(name, 0, "CRNG")) {
            skip_bytes(&data, 2);
            status = ingle_crng_unpack_one(&data, chunky, picture, report);
        } else if (has_text(name, 0, "CCRT")) {
            status = read_ccrt(&data, picture, report);
        } else if (has_text(name, 0, "DRNG")) {
            status = read_drng(&data, picture, report);
        } else {
            continue;
        }
        if (data.exhausted) return cut_short(report, "a cycling range");
    }
    return status;
}
