// Palettes that change down an Amiga picture: SHAM and CTBL, which list whole palettes, and PCHG,
// which lists changes.

#include <stdlib.h>

#include "formats/picture/iff.h"

typedef struct {
    const iff_layout *layout;
    ingle_picture *picture;
    ingle_palette palette;  ///< As the changes so far have left it.
    ingle_band *bands;      ///< With room for one a row.
    int count;
} band_list;

/// An entry keeps its alpha, which belongs to the picture's mask.
static void set_entry(band_list *list, int entry, ingle_color color) {
    bool half_brite = iff_is_half_brite(list->layout);
    if (entry >= (half_brite ? 32 : 256)) return;
    ingle_color *colors = list->palette.colors;
    color.a = colors[entry].a;
    colors[entry] = color;
    color.a = colors[entry % 32 + 32].a;
    if (half_brite) colors[entry + 32] = iff_halve(color);
    list->picture->color_count = max_int(list->picture->color_count, entry + 1);
}

static ingle_color widen(int rgb) {
    return (ingle_color){(uint8_t)((rgb >> 8 & 15) * 17), (uint8_t)((rgb >> 4 & 15) * 17),
                         (uint8_t)((rgb & 15) * 17), 255};
}

/// Puts the changes so far into force from row `y`, which may be above the picture.
static void start_row(band_list *list, int y) {
    ingle_palette *first = &list->picture->palette;
    const ingle_palette *above = list->count ? &list->bands[list->count - 1].palette : first;
    if (y <= 0)
        *first = list->palette;
    else if (memcmp(above, &list->palette, sizeof *above) != 0)
        list->bands[list->count++] = (ingle_band){y, list->palette};
}

static void read_tables(band_list *list, cursor data) {
    enum { ENTRIES = 16, TABLE_SIZE = 2 * ENTRIES };
    int height = list->layout->height;
    // The two fields of an interlaced screen share a table, unless there is one for every row.
    bool shared = list->layout->mode & IFF_INTERLACE && data.left / TABLE_SIZE < (size_t)height;
    for (int y = 0; y < height && data.left >= TABLE_SIZE; y += shared ? 2 : 1) {
        for (int entry = 0; entry < ENTRIES; entry++)
            set_entry(list, entry, widen(read_be16(&data)));
        start_row(list, y);
    }
}

static void read_small_changes(band_list *list, cursor *data) {
    int low_count = read_u8(data), high_count = read_u8(data);
    for (int i = 0; i < low_count + high_count; i++) {
        int change = read_be16(data);
        set_entry(list, (change >> 12) + (i < low_count ? 0 : 16), widen(change));
    }
}

static void read_big_changes(band_list *list, cursor *data) {
    for (int count = read_be16(data); count && !data->exhausted; count--) {
        int entry = read_be16(data);
        skip_bytes(data, 1);                 // alpha
        ingle_color color = read_rgb(data);  // stored as red, blue, green
        set_entry(list, entry, (ingle_color){color.r, color.b, color.g, 255});
    }
}

static int node_at(cursor tree, int64_t node) {
    skip_bytes(&tree, (size_t)node * 2);
    return (int16_t)read_be16(&tree);
}

/// The tree's root is its last word. A 1 bit takes the current word, which is a byte or else a
/// negative distance to go; a 0 bit steps back a word, which is a byte if it has the leaf flag.
static bool decode_huffman(cursor tree, cursor bits, uint8_t *to, size_t size) {
    enum { LEAF = 0x100 };
    int64_t root = (int64_t)tree.left / 2 - 1, node = root;
    for (size_t at = 0; size && node >= 0 && at / 8 < bits.left; at++) {
        bool one = bits.at[at / 8] << at % 8 & 0x80;
        if (!one && --node < 0) break;
        int word = node_at(tree, node);
        if (word >= 0 && (one || word & LEAF)) {
            *to++ = (uint8_t)word;
            size--;
            node = root;
        } else if (one) {
            node += word / 2;
        }
    }
    return !size;
}

static ingle_status unpack_changes(cursor *data, uint8_t **bytes, ingle_report *report) {
    uint32_t tree_size = read_be32(data), size = read_be32(data);
    cursor tree = take_cursor(data, tree_size);
    if (size / 8 <= data->left && size < INGLE_MAX_BYTES) {
        *bytes = malloc((size_t)size + 1);
        if (!*bytes) return ingle_no_memory(report);
        if (decode_huffman(tree, *data, *bytes, size)) {
            *data = (cursor){.at = *bytes, .left = size};
            return INGLE_OK;
        }
    }
    return damaged(report, "its compressed PCHG palette changes do not match their size");
}

static ingle_status read_changes(band_list *list, cursor data, ingle_report *report) {
    enum { HUFFMAN = 1, SMALL = 1, BIG = 2 };
    int compression = read_be16(&data), flags = read_be16(&data);
    int top = (int16_t)read_be16(&data), rows = read_be16(&data);
    skip_bytes(&data, 12);  // totals, for a reader to allocate by
    if (compression > HUFFMAN || !(flags & (SMALL | BIG)))
        return ingle_fail(report, INGLE_UNSUPPORTED,
                          "has PCHG palette changes of no known kind (compression %d, flags %d)",
                          compression, flags);
    uint8_t *bytes = NULL;
    ingle_status status = compression ? unpack_changes(&data, &bytes, report) : INGLE_OK;
    const uint8_t *changed = status ? NULL : take(&data, (size_t)(rows + 31) / 32 * 4);
    for (int row = 0; changed && row < rows && top + row < list->layout->height; row++) {
        if (!(changed[row / 8] << row % 8 & 0x80)) continue;
        (flags & SMALL ? read_small_changes : read_big_changes)(list, &data);
        start_row(list, top + row);
    }
    free(bytes);
    if (status || !data.exhausted) return status;
    return damaged(report, "its PCHG palette changes end too soon");
}

bool ingle_iff_has_bands(cursor chunks) {
    return iff_find_chunk(chunks, "PCHG").at || iff_find_chunk(chunks, "SHAM").at ||
           iff_find_chunk(chunks, "CTBL").at;
}

ingle_status ingle_iff_read_bands(cursor chunks, const iff_layout *layout, ingle_picture *picture,
                                  ingle_report *report) {
    if (layout->planes > 8 || !ingle_iff_has_bands(chunks)) return INGLE_OK;
    cursor changes = iff_find_chunk(chunks, "PCHG"), sliced = iff_find_chunk(chunks, "SHAM");
    cursor data = changes.at ? changes : sliced.at ? sliced : iff_find_chunk(chunks, "CTBL");
    if (data.exhausted) return cut_short(report, "its palettes by row");
    band_list list = {.layout = layout, .picture = picture, .palette = picture->palette};
    list.bands = malloc((size_t)layout->height * sizeof *list.bands);
    if (!list.bands) return ingle_no_memory(report);
    ingle_status status = INGLE_OK;
    if (changes.at) {
        status = read_changes(&list, data, report);
    } else {
        if (sliced.at) skip_bytes(&data, 2);  // version
        read_tables(&list, data);
    }
    if (!status)
        status = ingle_picture_set_bands(picture, (ingle_bands){list.bands, list.count}, report);
    free(list.bands);
    return status;
}
