#include "formats/picture/png_motion.h"

#include <stdlib.h>

#include "core/numbers.h"
#include "formats/byte_writer.h"
#include "formats/export/deflate.h"
#include "formats/picture/crng.h"
#include "formats/picture/inflate.h"

enum {
    VERSION = 1,
    HEADER_SIZE = 20,
    TIME_SIZE = 8,
    RANGE_SIZE = 13,  ///< Without its cells.
    CELL_SIZE = 5,
    LOOPS = 1,        ///< A flag: the timeline is a loop.
    DIFFERENCES = 2,  ///< A flag: colours are stored as planes of differences.
};

/// As long as an animation may be.
#define LONGEST_PERIOD (365 * INGLE_DAY)

typedef struct {
    int flags, entries, keys, ranges;
    uint32_t cells;  ///< Of all the ranges.
    ingle_time period;
} motion_header;

static size_t colors_size(const motion_header *header) {
    return 4 * (size_t)header->keys * (size_t)header->entries;
}

static size_t body_size(const motion_header *header) {
    return (size_t)header->keys * TIME_SIZE + colors_size(header) +
           (size_t)header->ranges * RANGE_SIZE + (size_t)header->cells * CELL_SIZE;
}

/// Where a channel of an entry in a key is stored. An entry's history is always kept together.
static size_t place_of(const motion_header *header, int key, int entry, int channel) {
    size_t color = (size_t)entry * (size_t)header->keys + (size_t)key;
    return header->flags & DIFFERENCES ? (size_t)channel * colors_size(header) / 4 + color
                                       : 4 * color + (size_t)channel;
}

/// Red and blue less green, which they mostly move with.
static void subtract_green(ingle_color color, uint8_t channels[4]) {
    channels[0] = (uint8_t)(color.r - color.g);
    channels[1] = color.g;
    channels[2] = (uint8_t)(color.b - color.g);
    channels[3] = color.a;
}

// Writing

static void emit_time(byte_writer *out, ingle_time time) {
    emit_be32(out, time >> 32);
    emit_be32(out, time);
}

static void emit_range(byte_writer *out, const ingle_range *range) {
    emit_be32(out, range->rate.num);
    emit_be32(out, max_int(range->rate.den, 1));
    emit_u8(out, (int)range->mode);
    emit_u8(out, range->low);
    emit_u8(out, range->high);
    emit_be16(out, range->cells ? range->cell_count : 0);
    for (int i = 0; range->cells && i < range->cell_count; i++) {
        ingle_cell cell = range->cells[i];
        emit_u8(out, cell.index < 0);
        emit(out, cell.index < 0 ? &cell.color : &(ingle_color){.r = (uint8_t)cell.index}, 4);
    }
}

static void store_colors(const motion_header *header, const ingle_palette_key *keys, uint8_t *to) {
    for (int entry = 0; entry < header->entries; entry++) {
        uint8_t last[4] = {0}, now[4];
        for (int key = 0; key < header->keys; key++) {
            subtract_green(keys[key].palette.colors[entry], now);
            for (int i = 0; i < 4; i++)
                to[place_of(header, key, entry, i)] = (uint8_t)(now[i] - last[i]);
            if (header->flags & DIFFERENCES) memcpy(last, now, 4);
        }
    }
}

/// Leaves zeros in place of the colours.
static void emit_body(byte_writer *out, const motion_header *header, const ingle_picture *picture) {
    const ingle_palette_key *keys = picture->timeline.keys;
    for (int i = 0; i < header->keys; i++)
        emit_time(out, keys[i].time - (i ? keys[i - 1].time : 0));
    for (int i = 0; i < header->keys; i++)
        emit(out, &(ingle_palette){0}, 4 * (size_t)header->entries);
    for (int i = 0; i < picture->ranges.count; i++)
        if (ingle_range_length(&picture->ranges.items[i]))
            emit_range(out, &picture->ranges.items[i]);
}

static void emit_header(byte_writer *out, const motion_header *header) {
    emit_u8(out, VERSION);
    emit_u8(out, header->flags);
    emit_be16(out, header->entries);
    emit_be16(out, header->keys);
    emit_be16(out, header->ranges);
    emit_be32(out, header->cells);
    emit_time(out, header->period);
}

/// Pixel art repeats whole colours and film changes them a little at a time, so both layouts are
/// tried and the smaller is kept.
static ingle_status compress_smaller(motion_header header, const ingle_palette_key *keys,
                                     uint8_t *body, ingle_buffer *chunk, ingle_report *report) {
    size_t size = body_size(&header), room = libdeflate_zlib_compress_bound(NULL, size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(size > 1 << 18 ? 7 : 12);
    uint8_t *packed = compressor ? malloc(room) : NULL;
    ingle_status status = packed ? INGLE_OK : ingle_no_memory(report);
    for (int layout = 0; !status && layout <= DIFFERENCES; layout += DIFFERENCES) {
        header.flags |= layout;
        store_colors(&header, keys, body + (size_t)header.keys * TIME_SIZE);
        size_t packed_size = room;
        status = ingle_deflate(compressor, body, size, packed, &packed_size, report);
        if (status || (chunk->size && HEADER_SIZE + packed_size >= chunk->size)) continue;
        ingle_buffer_free(chunk);
        byte_writer out = {.to = ingle_buffer_writer(chunk)};
        emit_header(&out, &header);
        emit(&out, packed, packed_size);
        if (out.error) status = ingle_no_memory(report);
    }
    free(packed);
    libdeflate_free_compressor(compressor);
    return status;
}

static bool keeps_order(ingle_timeline timeline) {
    ingle_time last = -1;
    for (int i = 0; i < timeline.count; last = timeline.keys[i++].time)
        if (timeline.keys[i].time <= last) return false;
    return timeline.period >= 0 && timeline.period <= LONGEST_PERIOD &&
           last <= (timeline.period ? timeline.period : INGLE_DAY);
}

static int highest_entry(const ingle_range *range) {
    int highest = range->cells ? 0 : range->high;
    for (int i = 0; range->cells && i < range->cell_count; i++)
        highest = max_int(highest, range->cells[i].index);
    return highest;
}

ingle_status ingle_motion_pack(const ingle_picture *picture, int entries, ingle_buffer *chunk,
                               ingle_report *report) {
    ingle_timeline timeline = picture->timeline.count > 0 ? picture->timeline : (ingle_timeline){0};
    motion_header header = {.flags = timeline.loops ? LOOPS : 0,
                            .entries = entries,
                            .keys = timeline.count,
                            .period = timeline.period};
    bool needed = timeline.count;
    for (int i = 0; i < picture->ranges.count; i++) {
        const ingle_range *range = &picture->ranges.items[i];
        if (!ingle_range_length(range)) continue;
        needed |= !ingle_crng_is_exact(range);
        header.ranges++;
        header.cells += range->cells ? (uint32_t)range->cell_count : 0;
        header.entries = max_int(header.entries, highest_entry(range) + 1);
    }
    if (!needed) return INGLE_OK;
    if (header.keys > INGLE_MAX_KEYS || header.ranges > INGLE_MAX_RANGES)
        return ingle_fail(report, INGLE_TOO_LARGE, "a PNG holds %d palettes and %d ranges",
                          INGLE_MAX_KEYS, INGLE_MAX_RANGES);
    if (!keeps_order(timeline))
        return ingle_fail(report, INGLE_INVALID,
                          "a timeline's times must rise within a period of up to a year");
    ingle_buffer body = {0};
    byte_writer out = {.to = ingle_buffer_writer(&body)};
    emit_body(&out, &header, picture);
    ingle_status status = out.error
                              ? ingle_no_memory(report)
                              : compress_smaller(header, timeline.keys, body.bytes, chunk, report);
    ingle_buffer_free(&body);
    return status;
}

// Reading. These give INGLE_CORRUPT or INGLE_NO_MEMORY with no message.

/// Gives -1 for a time that is too long.
static ingle_time read_time(cursor *in) {
    uint64_t high = read_be32(in), time = high << 32 | read_be32(in);
    return time > LONGEST_PERIOD ? -1 : (ingle_time)time;
}

static void load_colors(const motion_header *header, const uint8_t *from, ingle_palette_key *keys) {
    for (int entry = 0; entry < header->entries; entry++) {
        uint8_t now[4] = {0};
        for (int key = 0; key < header->keys; key++) {
            if (!(header->flags & DIFFERENCES)) memset(now, 0, 4);
            for (int i = 0; i < 4; i++) now[i] += from[place_of(header, key, entry, i)];
            keys[key].palette.colors[entry] = (ingle_color){(uint8_t)(now[0] + now[1]), now[1],
                                                            (uint8_t)(now[2] + now[1]), now[3]};
        }
    }
}

static ingle_status read_keys(cursor *in, const motion_header *header, ingle_timeline *timeline) {
    if (!header->keys) return INGLE_OK;
    ingle_palette_key *keys = malloc((size_t)header->keys * sizeof *keys);
    if (!keys) return INGLE_NO_MEMORY;
    *timeline = (ingle_timeline){keys, header->keys, header->period, header->flags & LOOPS};
    ingle_time time = 0;
    for (int i = 0; i < header->keys; i++) {
        keys[i].time = time = min_i64(time + read_time(in), LONGEST_PERIOD + 1);
        ingle_palette_clear(&keys[i].palette);
    }
    load_colors(header, take(in, colors_size(header)), keys);
    return keeps_order(*timeline) ? INGLE_OK : INGLE_CORRUPT;
}

static ingle_status read_range(cursor *in, ingle_picture *picture) {
    ingle_cell cells[256];
    ingle_range range = {0};
    range.rate.num = (int32_t)read_be32(in);
    range.rate.den = (int32_t)read_be32(in);
    range.mode = read_u8(in);
    range.low = read_u8(in);
    range.high = read_u8(in);
    range.cell_count = read_be16(in);
    if (range.cell_count > COUNT_OF(cells)) return INGLE_CORRUPT;
    if (range.cell_count) range.cells = cells;
    for (int i = 0; i < range.cell_count; i++) {
        const uint8_t *cell = take(in, CELL_SIZE);
        if (!cell) return INGLE_CORRUPT;
        cells[i] = cell[0] ? (ingle_cell){-1, {cell[1], cell[2], cell[3], cell[4]}}
                           : (ingle_cell){.index = cell[1]};
    }
    if (in->exhausted || range.rate.den < 1 || range.rate.num == INT32_MIN ||
        !ingle_range_length(&range))
        return INGLE_CORRUPT;
    return ingle_picture_add_range(picture, &range, NULL);
}

static bool read_header(cursor *in, motion_header *header) {
    header->flags = read_u8(in);
    header->entries = read_be16(in);
    header->keys = read_be16(in);
    header->ranges = read_be16(in);
    header->cells = read_be32(in);
    header->period = read_time(in);
    return !in->exhausted && header->period >= 0 && header->flags <= (LOOPS | DIFFERENCES) &&
           header->entries >= 1 && header->entries <= 256 && header->keys <= INGLE_MAX_KEYS &&
           header->ranges <= INGLE_MAX_RANGES && header->keys + header->ranges &&
           header->cells <= 256 * (uint32_t)header->ranges &&
           body_size(header) / DEFLATE_RATIO <= in->left;
}

static ingle_status read_motion(cursor in, bool still, ingle_picture *found) {
    motion_header header;
    if (!read_header(&in, &header) || (header.keys && !still)) return INGLE_CORRUPT;
    size_t size = body_size(&header);
    uint8_t *bytes = malloc(size);
    if (!bytes) return INGLE_NO_MEMORY;
    cursor body = {.at = bytes, .left = size};
    ingle_status status = ingle_inflate(in, bytes, size);
    if (!status) status = read_keys(&body, &header, &found->timeline);
    for (int i = 0; !status && i < header.ranges; i++) status = read_range(&body, found);
    free(bytes);
    return !status && body.left ? INGLE_CORRUPT : status;
}

ingle_status ingle_motion_unpack(cursor data, bool still, ingle_picture *picture,
                                 ingle_report *report) {
    int version = read_u8(&data);
    if (version > VERSION) {
        ingle_warn(report,
                   "its " MOTION_CHUNK " chunk is of version %d, which needs a newer Ingle, so any "
                   "day or loop is left out",
                   version);
        return INGLE_OK;
    }
    ingle_picture found = {0};
    ingle_status status = version ? read_motion(data, still, &found) : INGLE_CORRUPT;
    if (!status) {
        ingle_picture old = {.ranges = picture->ranges, .timeline = picture->timeline};
        picture->ranges = found.ranges;
        picture->timeline = found.timeline;
        found = old;
    }
    ingle_picture_free(&found);
    if (status == INGLE_CORRUPT)
        ingle_warn(report, "its " MOTION_CHUNK " chunk is damaged, so any day or loop is left out");
    return status == INGLE_NO_MEMORY ? ingle_no_memory(report) : INGLE_OK;
}
