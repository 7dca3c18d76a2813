// The private chunk in which a PNG keeps what moves it and GrafX2's crNg cannot hold: a timeline,
// and ranges exactly as they are. docs/formats.md specifies it.

#ifndef INGLE_PNG_MOTION_H
#define INGLE_PNG_MOTION_H

#include <ingle/formats/output.h>

#include <ingle/core/picture.h>

#include "formats/cursor.h"

/// By the case of its letters it is ancillary, private and unsafe to copy.
#define MOTION_CHUNK "inGL"

/// More than any chunk of this version needs, even if nothing in it compresses.
enum { MOTION_CHUNK_LIMIT = 2 << 20 };

/// Fills `chunk`, which arrives zeroed, with the data for a picture of `entries` colours. It stays
/// empty if crNg says everything. The caller frees it, after a failure as well.
ingle_status ingle_motion_pack(const ingle_picture *picture, int entries, ingle_buffer *chunk,
                               ingle_report *report);

/// Replaces the ranges of `picture`, and its timeline if it is `still`, with those in `data`.
/// A damaged or newer chunk changes nothing, and is warned of.
ingle_status ingle_motion_unpack(cursor data, bool still, ingle_picture *picture,
                                 ingle_report *report);

#endif
