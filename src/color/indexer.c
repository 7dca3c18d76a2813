// The indexer compares each frame with the last, and gives indices only to the pixels that changed.
// An entry that a still pixel shows is held; the others are free to take new colours.

#include <ingle/core/reduce.h>

#include <stdlib.h>

#include "color/histogram.h"

enum {
    MAX_RECTS = 32,
    /// In sixteenths, the squared error of eight levels in each channel, which is plain to see.
    VISIBLE_ERROR = 16 * 3 * 8 * 8,
};

/// Bounds of the pixels of a row that await an index.
typedef struct {
    int left, right;
} row_span;

/// All that is kept from one frame to the next. Zeroed, it has seen none.
typedef struct {
    ingle_surface surface;
    ingle_color *colors;  ///< Of the last frame, with every clear pixel as zeros.
    uint8_t *pending;     ///< For each pixel, whether it awaits an index.
    row_span *spans;
    ingle_color *row;
    carried_error *errors;
    ingle_palette palette;
    int count;      ///< Entries that have been given a colour.
    int uses[256];  ///< Pixels that show each entry, leaving out those pending.
    int pending_count;
    bool exact;
    uint64_t usual_error;  ///< The error when colours were last chosen with most entries free.
    /// One pixel of each colour that the last search found. While these alone still have too many
    /// colours, the frame need not be searched again.
    int witnesses[257], witness_count;
} history;

struct ingle_indexer {
    int most;
    bool dither, warned;
    history past;
    ingle_palette shown;
    ingle_rect rects[MAX_RECTS];
    ingle_damage damage;
    matcher nearest;
    histogram counts;
};

/// Pending pixels that are neighbours in a row.
typedef struct {
    int x, y, count;
    const ingle_color *colors;
} pixel_run;

static ptrdiff_t place_of(const history *past, int x, int y) {
    return (ptrdiff_t)y * past->surface.width + x;
}

/// Moves `run`, which starts as zeros but for its row, to the next in that row.
static bool next_run(const history *past, pixel_run *run) {
    row_span span = past->spans[run->y];
    const uint8_t *pending = past->pending + place_of(past, 0, run->y);
    int x = max_int(run->x + run->count, span.left);
    while (x < span.right && !pending[x]) x++;
    if (x >= span.right) return false;
    const uint8_t *end = memchr(pending + x, 0, (size_t)(span.right - x));
    *run = (pixel_run){x, run->y, (end ? (int)(end - pending) : span.right) - x,
                       past->colors + place_of(past, x, run->y)};
    return true;
}

/// Makes a pixel pending, so that it no longer holds its entry.
static inline void release(history *past, int x, int y) {
    uint8_t *pending = past->pending + place_of(past, x, y);
    if (*pending) return;
    *pending = true;
    past->pending_count++;
    past->uses[ingle_surface_row(past->surface, y)[x]]--;
    row_span *span = &past->spans[y];
    *span = (row_span){span->right ? min_int(span->left, x) : x, max_int(span->right, x + 1)};
}

static void release_all(history *past) {
    past->pending_count = past->surface.width * past->surface.height;
    memset(past->pending, true, (size_t)past->pending_count);
    memset(past->uses, 0, sizeof past->uses);
    for (int y = 0; y < past->surface.height; y++)
        past->spans[y] = (row_span){0, past->surface.width};
}

static void forget(history *past) {
    ingle_surface_free(&past->surface);
    free(past->colors);
    free(past->pending);
    free(past->spans);
    free(past->row);
    free(past->errors);
    *past = (history){0};
}

static ingle_status begin(ingle_indexer *self, const ingle_frame *frame, ingle_report *report) {
    history *past = &self->past;
    forget(past);
    int width = frame->surface.width, height = frame->surface.height;
    ingle_status status = ingle_surface_alloc(width, height, &past->surface, report);
    if (status) return status;
    past->colors = calloc((size_t)width * (size_t)height, sizeof *past->colors);
    past->pending = malloc((size_t)width * (size_t)height);
    past->spans = malloc((size_t)height * sizeof *past->spans);
    past->row = malloc((size_t)width * sizeof *past->row);
    past->errors = calloc(error_rows_size(width), sizeof *past->errors);
    if (!past->colors || !past->pending || !past->spans || !past->row || !past->errors)
        return ingle_no_memory(report);
    ingle_palette_clear(&past->palette);
    if (frame->palette && self->most == 256) {
        past->palette = *frame->palette;
        past->count = 256;
    }
    past->exact = true;
    release_all(past);
    return INGLE_OK;
}

static ingle_color canonical(ingle_color color) {
    return color.a ? color : (ingle_color){0};
}

/// Takes in the colours inside `rect`, and releases the pixels that they change.
static ingle_status compare(history *past, const ingle_frame *frame, ingle_rect rect,
                            ingle_report *report) {
    rect = ingle_rect_intersect(rect, ingle_surface_rect(past->surface));
    ingle_status status = INGLE_OK;
    for (int y = rect.y; !status && y < rect.y + rect.height; y++) {
        ingle_color *kept = past->colors + place_of(past, rect.x, y);
        ingle_frame_read(frame, (ingle_rect){rect.x, y, rect.width, 1}, past->row, 0);
        bool same = !memcmp(kept, past->row, (size_t)rect.width * sizeof *kept);
        for (int x = 0; !same && x < rect.width; x++) {
            ingle_color color = canonical(past->row[x]);
            if (color_key(color) == color_key(kept[x])) continue;
            kept[x] = color;
            release(past, rect.x + x, y);
        }
        status = row_progress(report, "indexing", y, past->surface.height);
    }
    return status;
}

// Exact frames

static bool witnesses_overflow(const history *past, int most) {
    color_map seen = {0};
    int count = 0;
    for (int i = 0; i < past->witness_count; i++)
        count += color_add(&seen, past->colors[past->witnesses[i]], count) == count;
    return count > most;
}

/// Whether the whole frame has at most `most` colours.
static bool frame_fits(history *past, int most) {
    if (witnesses_overflow(past, most)) return false;
    color_map seen = {0};
    int count = 0;
    for (int i = 0; i < past->surface.width * past->surface.height && count <= most; i++) {
        if (i && color_key(past->colors[i]) == color_key(past->colors[i - 1])) continue;
        if (color_add(&seen, past->colors[i], count) == count) past->witnesses[count++] = i;
    }
    past->witness_count = count;
    return count <= most;
}

/// The entry that the frame itself gives a pixel, or -1.
static int own_entry(const ingle_indexer *self, const ingle_frame *frame, int x, int y) {
    return frame->palette && self->most == 256 ? ingle_surface_row(frame->surface, y)[x] : -1;
}

/// The distinct colours of the pending pixels.
typedef struct {
    color_map numbers;
    ingle_color colors[256];
    int own[256];      ///< The frame's entry for the first pixel of each, or -1.
    int entries[256];  ///< The one that it is given, or -1.
    int count;
} census;

static bool take_census(const ingle_indexer *self, const ingle_frame *frame, census *found) {
    const history *past = &self->past;
    for (int y = 0; y < past->surface.height; y++) {
        for (pixel_run run = {.y = y}; next_run(past, &run);) {
            for (int i = 0; i < run.count; i++) {
                if (i && color_key(run.colors[i]) == color_key(run.colors[i - 1])) continue;
                if (color_add(&found->numbers, run.colors[i], found->count) < found->count)
                    continue;
                if (found->count == self->most) return false;
                found->colors[found->count] = run.colors[i];
                found->own[found->count] = own_entry(self, frame, run.x + i, y);
                found->entries[found->count++] = -1;
            }
        }
    }
    return true;
}

/// Finds each colour an entry: one that has it already, the frame's own, one never used, or any
/// that is free, in that order. Gives false, and changes nothing, if there are too few.
static bool place_colors(history *past, int most, census *found) {
    bool taken[256];
    for (int entry = 0; entry < 256; entry++) taken[entry] = past->uses[entry];
    for (int entry = 0; entry < past->count; entry++) {
        int number = color_find(&found->numbers, canonical(past->palette.colors[entry]));
        if (number >= 0 && (found->entries[number] < 0 || found->own[number] == entry))
            found->entries[number] = entry;
    }
    for (int i = 0; i < found->count; i++)
        if (found->entries[i] >= 0) taken[found->entries[i]] = true;
    for (int i = 0; i < found->count; i++) {
        if (found->entries[i] >= 0 || found->own[i] < 0 || taken[found->own[i]]) continue;
        taken[found->entries[i] = found->own[i]] = true;
    }
    for (int i = 0, tried = 0; i < found->count; i++) {
        if (found->entries[i] >= 0) continue;
        while (tried < most && taken[(past->count + tried) % most]) tried++;
        if (tried == most) return false;
        found->entries[i] = (past->count + tried++) % most;
    }
    for (int i = 0; i < found->count; i++) {
        ingle_color *entry = &past->palette.colors[found->entries[i]];
        if (!ingle_color_equal(canonical(*entry), found->colors[i])) *entry = found->colors[i];
        past->count = max_int(past->count, found->entries[i] + 1);
    }
    return true;
}

/// Gives the pending pixels their very colours, if there is room.
static bool index_exactly(ingle_indexer *self, const ingle_frame *frame) {
    history *past = &self->past;
    census found = {0};
    if (!take_census(self, frame, &found) || !place_colors(past, self->most, &found)) return false;
    for (int y = 0; y < past->surface.height; y++) {
        uint8_t *row = ingle_surface_row(past->surface, y);
        for (pixel_run run = {.y = y}; next_run(past, &run);) {
            for (int i = 0; i < run.count; i++) {
                int entry = own_entry(self, frame, run.x + i, y);
                if (entry < 0 || entry >= past->count ||
                    !ingle_color_equal(canonical(past->palette.colors[entry]), run.colors[i]))
                    entry = found.entries[color_find(&found.numbers, run.colors[i])];
                row[run.x + i] = (uint8_t)entry;
            }
        }
    }
    return true;
}

// Reduced frames

static ingle_status count_pending(ingle_indexer *self, ingle_report *report) {
    const history *past = &self->past;
    ingle_histogram_clear(&self->counts);
    ingle_status status = INGLE_OK;
    for (int y = 0; !status && y < past->surface.height; y++) {
        for (pixel_run run = {.y = y}; next_run(past, &run);)
            ingle_histogram_add(&self->counts, run.colors, run.count);
        status = row_progress(report, "counting colours", y, past->surface.height);
    }
    return status;
}

/// How badly the palette suits the pending pixels; UINT64_MAX if their alpha cannot be kept.
static uint64_t palette_error(ingle_indexer *self) {
    const history *past = &self->past;
    if (!past->count) return UINT64_MAX;
    ingle_matcher_init(&self->nearest, &past->palette, past->count, true);
    if ((self->counts.has_clear && !has_alpha(&past->palette, past->count, 0)) ||
        (self->counts.has_opaque && !self->nearest.opaque.blocks) ||
        (self->counts.has_translucent && !self->nearest.visible.blocks))
        return UINT64_MAX;
    return ingle_histogram_error(&self->counts, &self->nearest);
}

static int held_count(const history *past) {
    int count = 0;
    for (int entry = 0; entry < 256; entry++) count += past->uses[entry] > 0;
    return count;
}

/// Chooses colours for the entries that are not held.
static ingle_status refill(ingle_indexer *self, ingle_report *report) {
    history *past = &self->past;
    ingle_palette chosen;
    int held = 0;
    for (int entry = 0; entry < past->count; entry++)
        if (past->uses[entry]) chosen.colors[held++] = past->palette.colors[entry];
    int count = held;
    ingle_status status =
        ingle_histogram_choose(&self->counts, self->most, &chosen, &count, report);
    for (int entry = 0, next = held; !status && next < count; entry++) {
        if (past->uses[entry]) continue;
        past->palette.colors[entry] = chosen.colors[next++];
        past->count = max_int(past->count, entry + 1);
    }
    return status;
}

/// Releases the pixels of the least used entries: `at_least` entries, and more while they come to
/// under half as many pixels as have changed.
static void evict(history *past, int at_least) {
    bool evicted[256] = {0};
    for (int budget = past->pending_count / 2;; at_least--) {
        int least = -1;
        for (int entry = 0; entry < past->count; entry++)
            if (past->uses[entry] && !evicted[entry] &&
                (least < 0 || past->uses[entry] < past->uses[least]))
                least = entry;
        if (least < 0 || (past->uses[least] > budget && at_least <= 0)) break;
        budget -= past->uses[least];
        evicted[least] = true;
    }
    for (int y = 0; y < past->surface.height; y++) {
        const uint8_t *row = ingle_surface_row(past->surface, y);
        for (int x = 0; x < past->surface.width; x++)
            if (evicted[row[x]]) release(past, x, y);
    }
}

/// Changes as little of the palette as gives the pending pixels about the usual error.
static ingle_status adapt_palette(ingle_indexer *self, ingle_report *report) {
    history *past = &self->past;
    ingle_status status = count_pending(self, report);
    if (status || palette_error(self) <= past->usual_error + past->usual_error / 8) return status;
    bool free_choice = held_count(past) <= self->most / 2;
    status = refill(self, report);
    if (status) return status;
    uint64_t error = palette_error(self);
    // When most of the picture has changed, the few still pixels give up their entries sooner.
    bool sweeping = past->pending_count > past->surface.width * past->surface.height / 2;
    uint64_t bearable = sweeping ? 2 * past->usual_error : 4 * past->usual_error + VISIBLE_ERROR;
    if (error == UINT64_MAX || (!free_choice && error > bearable)) {
        // One entry for clear pixels, and one for opaque.
        evict(past, error == UINT64_MAX ? 2 : 0);
        free_choice = true;
        status = count_pending(self, report);
        if (!status) status = refill(self, report);
        error = palette_error(self);
    }
    if (free_choice && error != UINT64_MAX) past->usual_error = error;
    return status;
}

static ingle_status index_nearly(ingle_indexer *self, ingle_report *report) {
    history *past = &self->past;
    int width = past->surface.width;
    ingle_status status = adapt_palette(self, report);
    fresh_error_row(past->errors, width, 0);
    for (int y = 0; !status && y < past->surface.height; y++) {
        carried_error *here = error_row(past->errors, width, y);
        carried_error *below = self->dither ? fresh_error_row(past->errors, width, y + 1) : here;
        for (pixel_run run = {.y = y}; next_run(past, &run);)
            ingle_match_row(&self->nearest, run.colors, ingle_surface_row(past->surface, y) + run.x,
                            run.count, self->dither ? here + run.x : NULL, below + run.x);
        status = row_progress(report, "remapping", y, past->surface.height);
    }
    if (status) return status;
    if (!self->warned) warn_of_reduction(report, self->most, self->dither);
    self->warned = true;
    return INGLE_OK;
}

static ingle_status index_pending(ingle_indexer *self, const ingle_frame *frame,
                                  ingle_report *report) {
    history *past = &self->past;
    if (past->exact && index_exactly(self, frame)) return INGLE_OK;
    past->exact = frame_fits(past, self->most);
    if (!past->exact) return index_nearly(self, report);
    release_all(past);
    index_exactly(self, frame);
    return INGLE_OK;
}

/// Counts the pending pixels as shown, and makes them the damage.
static void commit(ingle_indexer *self) {
    history *past = &self->past;
    int count = 0;
    for (int y = 0; y < past->surface.height; y++) {
        row_span span = past->spans[y];
        if (!span.right) continue;
        const uint8_t *row = ingle_surface_row(past->surface, y);
        uint8_t *pending = past->pending + place_of(past, 0, y);
        for (int x = span.left; x < span.right; x++) past->uses[row[x]] += pending[x];
        memset(pending + span.left, 0, (size_t)(span.right - span.left));
        past->spans[y] = (row_span){0};
        if (!count ||
            (count < MAX_RECTS && self->rects[count - 1].y + self->rects[count - 1].height < y))
            self->rects[count++] = (ingle_rect){0};
        self->rects[count - 1] = ingle_rect_union(
            self->rects[count - 1], (ingle_rect){span.left, y, span.right - span.left, 1});
    }
    past->pending_count = 0;
    self->damage =
        (ingle_damage){self->rects, count, ingle_palette_update(&self->shown, &past->palette)};
}

ingle_status ingle_indexer_create(const ingle_indexer_desc *desc, ingle_indexer **indexer) {
    *indexer = NULL;
    ingle_status status = check_counts(desc->colors, 0, desc->report);
    if (status) return status;
    *indexer = calloc(1, sizeof **indexer);
    if (!*indexer) return ingle_no_memory(desc->report);
    (*indexer)->most = or_default(desc->colors, 256);
    (*indexer)->dither = desc->dither;
    return INGLE_OK;
}

ingle_status ingle_indexer_apply(ingle_indexer *indexer, ingle_frame *frame, ingle_report *report) {
    history *past = &indexer->past;
    ingle_status status = ingle_frame_check(frame, report);
    if (status) return status;
    if (ingle_frame_form(frame) == INGLE_ONE_PALETTE && indexer->most == 256) {
        if (past->colors) frame->damage = NULL;
        forget(past);
        return INGLE_OK;
    }
    ingle_rect whole = ingle_surface_rect(frame->surface);
    bool fresh = whole.width != past->surface.width || whole.height != past->surface.height;
    if (fresh) status = begin(indexer, frame, report);
    ingle_damage damage = {.rects = &whole, .rect_count = 1};
    if (!fresh && frame->damage && ingle_index_set_empty(&frame->damage->colors))
        damage = *frame->damage;
    for (int i = 0; !status && i < damage.rect_count; i++)
        status = compare(past, frame, damage.rects[i], report);
    if (!status && past->pending_count) status = index_pending(indexer, frame, report);
    if (status) {
        forget(past);
        return status;
    }
    commit(indexer);
    *frame = (ingle_frame){.surface = past->surface,
                           .palette = &indexer->shown,
                           .damage = fresh ? NULL : &indexer->damage,
                           .time = frame->time,
                           .until = frame->until};
    return INGLE_OK;
}

void ingle_indexer_destroy(ingle_indexer *indexer) {
    if (indexer) forget(&indexer->past);
    free(indexer);
}

// As a filter

typedef struct {
    ingle_filter filter;
    ingle_indexer *indexer;
} indexing_filter;

static ingle_status filter_frame(ingle_filter *filter, ingle_time time, ingle_frame *frame,
                                 ingle_report *report) {
    ingle_status status = ingle_source_frame(filter->inner, time, frame, report);
    return status ? status
                  : ingle_indexer_apply(((indexing_filter *)filter)->indexer, frame, report);
}

static void filter_destroy(ingle_filter *filter) {
    ingle_indexer_destroy(((indexing_filter *)filter)->indexer);
    free(filter);
}

ingle_status ingle_indexer_filter(const ingle_indexer_desc *desc, ingle_source *inner,
                                  ingle_source **source) {
    static const ingle_filter_ops ops = {.frame = filter_frame, .destroy = filter_destroy};
    *source = NULL;
    if (!inner) return ingle_fail(desc->report, INGLE_INVALID, "a filter needs a source");
    indexing_filter *self = malloc(sizeof *self);
    ingle_status status =
        self ? ingle_indexer_create(desc, &self->indexer) : ingle_no_memory(desc->report);
    if (status) {
        free(self);
        ingle_source_destroy(inner);
        return status;
    }
    *source = ingle_filter_init(&self->filter, &ops, inner);
    return INGLE_OK;
}
