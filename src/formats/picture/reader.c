#include "formats/picture/reader.h"

#include <stdlib.h>

#include "formats/text.h"

ingle_status ingle_reader_animate(reader *in, const animation *kind) {
    in->state = calloc(1, kind->state_size);
    if (!in->state) return ingle_no_memory(in->report);
    in->animation = kind;
    return INGLE_OK;
}

/// Doubles the tables of frames whenever their count reaches a power of two.
static ingle_status make_room(reader *in) {
    size_t count = (size_t)in->reel.frame_count, room = count ? 2 * count : 1;
    if (count & (count - 1)) return INGLE_OK;
    ingle_time *starts = realloc((void *)in->reel.starts, room * sizeof *starts);
    if (!starts) return ingle_no_memory(in->report);
    in->reel.starts = starts;
    key_frame *keys = realloc(in->keys, room * sizeof *keys);
    if (!keys) return ingle_no_memory(in->report);
    in->keys = keys;
    return INGLE_OK;
}

ingle_status ingle_reader_count_frame(reader *in, ingle_time duration) {
    if (in->reel.frame_count == INGLE_MAX_FRAMES)
        return ingle_fail(in->report, INGLE_TOO_LARGE, "over the limit of %d frames",
                          INGLE_MAX_FRAMES);
    if (duration > 365 * INGLE_DAY - in->reel.length)
        return ingle_fail(in->report, INGLE_TOO_LARGE, "its frames last over the limit of a year");
    ingle_status status = make_room(in);
    if (status) return status;
    int index = in->reel.frame_count++;
    ((ingle_time *)in->reel.starts)[index] = in->reel.length;
    in->keys[index] = index ? in->keys[index - 1] : (key_frame){0};
    in->reel.length += duration;
    return INGLE_OK;
}

void ingle_reader_mark_key(reader *in, int64_t offset) {
    int index = in->reel.frame_count - 1;
    in->keys[index] = (key_frame){index, offset};
}

/// A new string of well-formed UTF-8, or null.
static char *copy_name(cursor text) {
    char *name = malloc(3 * text.left + 1), *end = name;
    if (!name) return NULL;
    while (text.left) {
        cursor next = take_character(&text);
        memcpy(end, next.at, next.left);
        end += next.left;
    }
    *end = 0;
    return name;
}

ingle_status ingle_reader_add_tag(reader *in, ingle_tag tag, cursor name) {
    tag.name = LIST_RESERVE(in->parts.tags, 1) ? copy_name(name) : NULL;
    if (!tag.name) return ingle_no_memory(in->report);
    in->parts.tags.items[in->parts.tags.count++] = tag;
    in->reel.tags = (ingle_tags){in->parts.tags.items, in->parts.tags.count};
    return INGLE_OK;
}

ingle_status ingle_reader_add_layer(reader *in, ingle_reel_layer layer, cursor name) {
    layer.name = LIST_RESERVE(in->parts.layers, 1) ? copy_name(name) : NULL;
    if (!layer.name) return ingle_no_memory(in->report);
    in->parts.layers.items[in->parts.layers.count++] = layer;
    in->reel.layers = (ingle_reel_layers){in->parts.layers.items, in->parts.layers.count};
    return INGLE_OK;
}

ingle_status ingle_stated_size_check(int64_t width, int64_t height, ingle_report *report) {
    ingle_status status = ingle_size_check(width, height, report);
    return status == INGLE_INVALID ? INGLE_CORRUPT : status;
}

ingle_status ingle_colors_alloc(int width, int height, ingle_color **colors, ingle_report *report) {
    // The colours are held beside their indices.
    if ((int64_t)width * height * 5 > INGLE_MAX_BYTES)
        return ingle_fail(report, INGLE_TOO_LARGE,
                          "%dx%d in true colour is over the limit of 1 GiB of pixels", width,
                          height);
    *colors = calloc((size_t)width * (size_t)height, sizeof **colors);
    return *colors ? INGLE_OK : ingle_no_memory(report);
}

ingle_status ingle_frame_alloc(int width, int height, ingle_picture *picture, ingle_color **colors,
                               ingle_report *report) {
    ingle_status status = ingle_stated_size_check(width, height, report);
    if (!status && colors) status = ingle_colors_alloc(width, height, colors, report);
    if (!status) status = ingle_picture_alloc(width, height, picture, report);
    if (colors) picture->color_count = 0;
    return status;
}

void ingle_set_grays(ingle_picture *picture, int count) {
    for (int i = 0; i < count; i++) {
        uint8_t level = (uint8_t)(i * 255 / (count - 1));
        picture->palette.colors[i] = (ingle_color){level, level, level, 255};
    }
    picture->color_count = count;
}

void ingle_set_aspect(ingle_picture *picture, int64_t width, int64_t height) {
    bool square = width <= 0 || height <= 0 || width == height;
    picture->aspect = square ? (ingle_rate){0} : ingle_rate_of(width, height);
}

int ingle_entries_needed(const ingle_picture *picture) {
    if (picture->color_count >= 256) return 256;
    uint8_t highest = 0;
    for (int y = 0; y < picture->surface.height; y++) {
        const uint8_t *row = ingle_surface_row(picture->surface, y);
        for (int x = 0; x < picture->surface.width; x++)
            highest = row[x] > highest ? row[x] : highest;
    }
    return max_int(picture->color_count, highest + 1);
}

void ingle_unpack_bits(uint8_t *to, int width, const uint8_t *from, int bits) {
    if (bits == 8) {
        memcpy(to, from, (size_t)width);
        return;
    }
    for (int x = 0; x < width; x++)
        to[x] = (uint8_t)(from[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1 << bits) - 1));
}

/// Eight pixels from one byte of each plane, the leftmost in the lowest byte.
static uint64_t gather_eight(const uint8_t *from, size_t stride, int planes) {
    uint64_t pixels = 0;
    for (int plane = 0; plane < planes; plane++, from += stride) {
        // The product has a copy of the byte every 9 bits, so each byte tops out on the next bit.
        uint64_t spread = *from * UINT64_C(0x8040201008040201) >> 7;
        pixels |= (spread & UINT64_C(0x0101010101010101)) << plane;
    }
    return pixels;
}

void ingle_unpack_planes(uint8_t *to, int width, const uint8_t *from, size_t stride, int planes) {
    int x = 0;
    for (; x + 8 <= width; x += 8) {
        uint64_t pixels = gather_eight(from + x / 8, stride, planes);
        for (int i = 0; i < 8; i++) to[x + i] = (uint8_t)(pixels >> 8 * i);
    }
    for (; x < width; x++)
        to[x] = (uint8_t)(gather_eight(from + x / 8, stride, planes) >> x % 8 * 8);
}
