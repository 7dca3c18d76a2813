#include "formats/picture/crng.h"

#include <stdlib.h>

#include "core/numbers.h"

enum { PRO_MOTION_ACTIVE = 0x0100 };

uint16_t ingle_crng_stored_rate(const ingle_range *range, ingle_report *report) {
    int64_t wanted = llabs(range->rate.num) * 16384, unit = max_i64(range->rate.den, 1) * 60;
    int64_t stored = min_i64(max_i64((wanted + unit / 2) / unit, CRNG_RATE_OFF + 1), UINT16_MAX);
    if (llabs(stored * unit - wanted) * 200 > wanted) {
        int thousandths = (int)(stored * 60000 / 16384);
        ingle_warn(report, "range %d-%d gets the nearest rate that fits, %d.%03d steps a second",
                   range->low, range->high, thousandths / 1000, thousandths % 1000);
    }
    if (range->mode != INGLE_CYCLE_WRAP)
        ingle_warn(
            report, "range %d-%d is saved as plain cycling, since its %s motion does not fit",
            range->low, range->high, range->mode == INGLE_CYCLE_PING_PONG ? "ping-pong" : "sine");
    return (uint16_t)stored;
}

/// 1 or -1 if the cells are neighbouring entries going up or down, otherwise 0.
static int direction_of_cells(const ingle_range *range) {
    int direction = range->cells[1].index > range->cells[0].index ? 1 : -1;
    for (int i = 0; i < range->cell_count; i++)
        if (range->cells[i].index < 0 ||
            range->cells[i].index != range->cells[0].index + i * direction)
            return 0;
    return direction;
}

bool ingle_crng_pack_one(const ingle_range *range, uint8_t *record, ingle_report *report) {
    int direction = range->cells ? direction_of_cells(range) : 1;
    if (!direction) return false;
    int first = range->cells ? range->cells[0].index : range->low;
    int last = first + direction * (ingle_range_length(range) - 1);
    uint16_t rate = ingle_crng_stored_rate(range, report);
    record[0] = (uint8_t)(rate >> 8);
    record[1] = (uint8_t)rate;
    record[2] = 0;
    record[3] = (range->rate.num < 0) != (direction < 0) ? CRNG_ACTIVE | CRNG_REVERSE : CRNG_ACTIVE;
    record[4] = (uint8_t)min_int(first, last);
    record[5] = (uint8_t)max_int(first, last);
    return true;
}

bool ingle_crng_is_exact(const ingle_range *range) {
    ingle_rate stored = crng_rate(ingle_crng_stored_rate(range, NULL));
    return range->mode == INGLE_CYCLE_WRAP && (!range->cells || direction_of_cells(range)) &&
           llabs(range->rate.num) * stored.den == (int64_t)stored.num * max_int(range->rate.den, 1);
}

bool ingle_crng_suits_grafx2(ingle_ranges ranges) {
    enum { MOST_RANGES = 16, RATE_UNIT = 78, MOST_UNITS = 250 };
    int count = 0;
    for (int i = 0; i < ranges.count; i++) {
        if (!ingle_range_length(&ranges.items[i])) continue;
        int units = ingle_crng_stored_rate(&ranges.items[i], NULL) / RATE_UNIT;
        if (++count > MOST_RANGES || units < 1 || units > MOST_UNITS) return false;
    }
    return true;
}

size_t ingle_crng_pack(ingle_ranges ranges, uint8_t *records, int room, ingle_report *report) {
    int count = 0;
    for (int i = 0; i < ranges.count; i++) {
        const ingle_range *range = &ranges.items[i];
        if (!ingle_range_length(range)) continue;
        if (count == room) {
            ingle_warn(report, "the format holds %d cycling ranges, so the last %d are dropped",
                       room, ranges.count - i);
            break;
        }
        if (ingle_crng_pack_one(range, records + count * CRNG_RECORD_SIZE, report))
            count++;
        else
            ingle_warn(report,
                       "range %d-%d is dropped: only .png, .iff and .lbm hold a list of cells",
                       range->low, range->high);
    }
    return (size_t)count * CRNG_RECORD_SIZE;
}

ingle_status ingle_crng_unpack_one(cursor *in, bool always_active, ingle_picture *picture,
                                   ingle_report *report) {
    int rate = read_be16(in), flags = read_be16(in);
    int low = read_u8(in), high = read_u8(in);
    bool active = always_active || flags & (CRNG_ACTIVE | PRO_MOTION_ACTIVE);
    if (!active || rate <= CRNG_RATE_OFF) return INGLE_OK;
    ingle_range range = {
        .low = low, .high = high, .rate = crng_rate(flags & CRNG_REVERSE ? -rate : rate)};
    return ingle_picture_add_range(picture, &range, report);
}

ingle_status ingle_crng_unpack(cursor records, ingle_picture *picture, ingle_report *report) {
    ingle_status status = INGLE_OK;
    while (!status && records.left >= CRNG_RECORD_SIZE)
        status = ingle_crng_unpack_one(&records, false, picture, report);
    return status;
}
