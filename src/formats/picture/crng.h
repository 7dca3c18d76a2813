// Cycling ranges as Deluxe Paint's CRNG records, less their padding: rate:2 flags:2 low:1 high:1,
// big-endian. GrafX2 keeps the same records in PNG and GIF files.

#ifndef INGLE_CRNG_H
#define INGLE_CRNG_H

#include <ingle/core/picture.h>

#include "formats/cursor.h"

enum {
    CRNG_RECORD_SIZE = 6,
    CRNG_ACTIVE = 1,
    CRNG_REVERSE = 2,
    CRNG_RATE_OFF = 36,  ///< Deluxe Paint's "off": only higher rates cycle.
};

/// The steps a second of a stored rate, in which 16384 is 60.
static inline ingle_rate crng_rate(int stored) {
    return ingle_rate_of((int64_t)stored * 60, 16384);
}

/// The nearest stored rate to that of `range`, unsigned. Warns if it is over 0.5% off, or if the
/// range's mode is lost.
uint16_t ingle_crng_stored_rate(const ingle_range *range, ingle_report *report);

/// Makes one record. Gives false, with no warning, for cells that are not a span of entries.
bool ingle_crng_pack_one(const ingle_range *range, uint8_t *record, ingle_report *report);

/// Whether one record gives back the same motion as `range`, which must be one that moves.
bool ingle_crng_is_exact(const ingle_range *range);

/// Whether GrafX2 has room for all of `ranges`, and for their rates.
bool ingle_crng_suits_grafx2(ingle_ranges ranges);

/// Makes at most `room` records of `ranges` and gives their size in bytes. Warns of what is lost.
size_t ingle_crng_pack(ingle_ranges ranges, uint8_t *records, int room, ingle_report *report);

/// Adds the range of the next record to `picture` if it is active, or if `always_active`.
ingle_status ingle_crng_unpack_one(cursor *in, bool always_active, ingle_picture *picture,
                                   ingle_report *report);

/// Adds the active ranges among `records` to `picture`.
ingle_status ingle_crng_unpack(cursor records, ingle_picture *picture, ingle_report *report);

#endif
