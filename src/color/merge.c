#include <ingle/core/merge.h>

#include "core/merging.h"
#include "core/numbers.h"

/// One merge in progress. It works on a copy, so that a failure changes nothing.
typedef struct {
    ingle_merger merger;
    const ingle_palette *own;
    int64_t uses[256];  ///< Pixels of each index that still waits for an entry.
    uint8_t table[256];
} merging;

/// The lowest free entry, or -1.
static int first_free(const ingle_merger *merger) {
    for (int index = 0; index < 256; index++)
        if (is_free_entry(merger, index)) return index;
    return -1;
}

static bool fits_palette(int first, int count) {
    return first >= 0 && first < 256 && count >= 0 && count <= 256 - first;
}

ingle_status ingle_merge_reserve(ingle_merger *merger, ingle_span span) {
    if (!fits_palette(span.first, span.count))
        return ingle_note_failure(INGLE_INVALID, "the span lies outside the palette");
    int end = span.count ? span.first + span.count : 256;
    for (int index = span.first; index < end; index++)
        if (is_given_entry(merger, index))
            return ingle_note_failure(INGLE_INVALID, "some of the span has been given to art");
    for (int index = span.first; index < end; index++)
        ingle_index_set_add(&merger->reserved, (uint8_t)index);
    return INGLE_OK;
}

static void settle(merging *job, int index, int entry) {
    job->table[index] = (uint8_t)entry;
    job->uses[index] = 0;
}

static ingle_status place_pinned(merging *job, const ingle_merge_desc *desc) {
    int count = desc->pinned.count;
    bool valid =
        !count || (fits_palette(desc->pinned.first, count) && fits_palette(desc->pinned_to, count));
    for (int i = 0; valid && i < count; i++) {
        int index = desc->pinned.first + i, entry = desc->pinned_to + i;
        valid = ingle_index_set_has(&job->merger.reserved, (uint8_t)entry);
        job->merger.palette.colors[entry] = job->own->colors[index];
        settle(job, index, entry);
    }
    if (valid) return INGLE_OK;
    return ingle_fail(desc->report, INGLE_INVALID, "pinned entries must go to reserved ones");
}

static ingle_status place_clear(merging *job, const ingle_merge_desc *desc) {
    ingle_merger *merger = &job->merger;
    for (int index = 0; index < 256; index++) {
        ingle_color color = job->own->colors[index], key = desc->key;
        key.a = color.a;
        if (!job->uses[index] || (color.a && !(desc->keyed && ingle_color_equal(color, key))))
            continue;
        if (!merger->keyed) {
            int entry = first_free(merger);
            if (entry < 0)
                return ingle_fail(desc->report, INGLE_TOO_LARGE,
                                  "the palette has no entry left for a key; merge keyed art first");
            merger->keyed = true;
            merger->key = (uint8_t)entry;
            merger->palette.colors[entry] = (ingle_color){0};
        }
        settle(job, index, merger->key);
    }
    return INGLE_OK;
}

/// How far each waiting colour is from the entry that `table` gives it so far.
typedef int64_t errors[256];

/// Lets the waiting colours take `entry`, where it is nearer than what they have.
static void offer(merging *job, errors error, int entry) {
    for (int index = 0; index < 256; index++) {
        if (!job->uses[index]) continue;
        int64_t apart =
            color_difference(job->own->colors[index], job->merger.palette.colors[entry]);
        if (apart >= error[index]) continue;
        error[index] = apart;
        job->table[index] = (uint8_t)entry;
    }
}

/// The waiting index that should have the next entry, or -1 if every colour is exact.
static int next_in_line(const merging *job, const errors error, bool crowded) {
    int next = -1;
    int64_t worst = 0;
    for (int index = 0; index < 256; index++) {
        int64_t harm = job->uses[index] * error[index];
        if (harm <= worst) continue;
        if (!crowded) return index;
        worst = harm;
        next = index;
    }
    return next;
}

/// How many different colours are not exact.
static int count_missing(const merging *job, const errors error) {
    int missing = 0;
    for (int index = 0; index < 256; index++) {
        bool is_new = job->uses[index] && error[index];
        for (int earlier = 0; is_new && earlier < index; earlier++)
            is_new = !job->uses[earlier] ||
                     !ingle_color_equal(job->own->colors[earlier], job->own->colors[index]);
        missing += is_new;
    }
    return missing;
}

static ingle_status place_colors(merging *job, const ingle_merge_desc *desc) {
    ingle_merger *merger = &job->merger;
    errors error;
    int room = 0;
    for (int index = 0; index < 256; index++) error[index] = INT32_MAX;
    for (int entry = 0; entry < 256; entry++) {
        room += is_free_entry(merger, entry);
        if (ingle_index_set_has(&merger->taken, (uint8_t)entry)) offer(job, error, entry);
    }
    int missing = count_missing(job, error);
    bool crowded = missing > room;
    if (crowded && (desc->exact || (!room && ingle_index_set_empty(&merger->taken))))
        return ingle_fail(desc->report, INGLE_TOO_LARGE,
                          "the picture brings %d new colours, and the palette has room for %d",
                          missing, room);
    for (int i = 0; i < min_int(missing, room); i++) {
        int entry = first_free(merger);
        merger->palette.colors[entry] = job->own->colors[next_in_line(job, error, crowded)];
        ingle_index_set_add(&merger->taken, (uint8_t)entry);
        offer(job, error, entry);
    }
    if (crowded) merger->approximated += missing - room;
    return INGLE_OK;
}

ingle_status ingle_merge(ingle_merger *merger, const ingle_merge_desc *desc) {
    ingle_surface surface = desc->surface;
    if (!desc->palette || !ingle_surface_valid(surface))
        return ingle_fail(desc->report, INGLE_INVALID, "a merge needs pixels and their palette");
    merging job = {.merger = *merger, .own = desc->palette};
    for (int y = 0; y < surface.height; y++)
        for (int x = 0; x < surface.width; x++) job.uses[ingle_surface_row(surface, y)[x]]++;

    ingle_status status = place_pinned(&job, desc);
    if (!status) status = place_clear(&job, desc);
    if (!status) status = place_colors(&job, desc);
    if (status) return status;
    for (int y = 0; y < surface.height; y++) {
        for (int x = 0; x < surface.width; x++) {
            uint8_t *pixel = ingle_surface_row(surface, y) + x;
            *pixel = job.table[*pixel];
        }
    }
    *merger = job.merger;
    return INGLE_OK;
}
