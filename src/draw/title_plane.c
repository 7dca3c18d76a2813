// Layers of coverage become indices in three steps.
//
// First each pixel is given a stack: the inks that lie on it, in order. A title has 100,000 pixels
// but only about a thousand stacks, so colours are mixed once for each stack, and laying ink on a
// pixel is one look-up. Then the stacks are divided into as many clusters as there are entries, by
// halving whichever is widest: that bounds the worst error, where `ingle_cluster` lessens the mean
// and takes far longer. Last, each pixel takes the entry of its stack.

#include <ingle/core/smooth_titler.h>

#include <string.h>

#include "core/box.h"
#include "core/list.h"
#include "kernels/target.h"

enum {
    LOOKS = 2,
    AXES = 4 * LOOKS,
    MOST_ENTRIES = 254,
    WORD = 8,  ///< Pixels that are skipped or filled at a time.
    MOST_STACKS = 1 << 24,
    MEMO_BITS = 13,
    MEMO_SIZE = 1 << MEMO_BITS,
    UNUSED = -1,
};

/// A colour multiplied by its alpha, in 65535ths.
typedef struct {
    uint16_t channels[4];
} tint;

typedef struct {
    tint looks[LOOKS];
    uint32_t area;  ///< How many pixels have it, sampling one in each word. Set by `find_uses`.
    uint8_t edges;  ///< A bit for each look in which partial coverage shows.
} stack;

/// Remembers the stack that results from laying the present ink on another. `key` is that other's
/// number, and then eight bits of coverage; its complement is stored, so that 0 is a free slot.
typedef struct {
    uint32_t key, result;
} memo_slot;

/// A stack that some pixel has, as a point to be clustered.
typedef struct {
    uint8_t axes[AXES];
    uint32_t stack, area;
} point;

typedef struct {
    int first, count;  ///< Of the points.
    int weight;        ///< How much its errors show.
    int axis;          ///< Along which it is widest.
    uint8_t middle[AXES];
} cluster;

typedef struct {
    int left, right;
} extent;

typedef struct {
    int x, y;
} position;

struct ingle_title_plane {
    ingle_surface surface;
    box drawn;                       ///< The surface is clear outside this,
    extent *drawn_rows;              ///< and outside these.
    position samples[MOST_ENTRIES];  ///< A pixel of each entry, from entry 1.
    int entries;

    int looks;
    uint32_t *canvas;  ///< The stack of each pixel of the next picture. Stack 0 is bare.
    int pitch;         ///< Its rows have room for a word that overhangs the frame.
    box laid;
    extent *laid_rows;
    LIST(stack) stacks;
    /// For each stack, the place of a pixel that has it, or UNUSED. `choose_entries` replaces that
    /// by its entry.
    LIST(int32_t) uses;
    LIST(point) points;
    ingle_color ink;
    memo_slot memo[MEMO_SIZE];
    int memo_count;
    ingle_status failure;

    ingle_palette palette;
    box shown;  ///< What `drawn` was in the last frame.
    bool redrawn, continues;
    ingle_rect changed[2];
    ingle_damage damage;
};

static tint tint_under(tint below, ingle_color ink, int coverage) {
    const uint32_t whole = 255 * 255, share = (uint32_t)(ink.a * coverage);
    const uint32_t above[4] = {ink.r * 257U, ink.g * 257U, ink.b * 257U, 65535};
    for (int i = 0; i < 4; i++)
        below.channels[i] =
            (uint16_t)((above[i] * share + below.channels[i] * (whole - share) + whole / 2) /
                       whole);
    return below;
}

static ingle_color color_of(tint mixed) {
    uint32_t alpha = mixed.channels[3];
    if (alpha <= 128) return (ingle_color){0};
    uint8_t bytes[3];
    for (int i = 0; i < 3; i++)
        bytes[i] = (uint8_t)((mixed.channels[i] * 255U + alpha / 2) / alpha);
    return (ingle_color){bytes[0], bytes[1], bytes[2], (uint8_t)((alpha + 128) / 257)};
}

/// Empties the memo, whose results hold for one ink and one look.
static void forget_ink(ingle_title_plane *self) {
    if (self->memo_count) memset(self->memo, 0, sizeof self->memo);
    self->memo_count = 0;
}

static uint32_t add_stack(ingle_title_plane *self, uint32_t below, int coverage) {
    if (self->stacks.count == MOST_STACKS - 1) self->failure = INGLE_TOO_LARGE;
    if (!self->failure && !LIST_RESERVE(self->stacks, 1)) self->failure = INGLE_NO_MEMORY;
    if (self->failure) return below;
    stack made = self->stacks.items[below];
    made.looks[self->looks] = tint_under(made.looks[self->looks], self->ink, coverage);
    if (coverage < 255)
        made.edges |= (uint8_t)(1 << self->looks);
    else if (self->ink.a == 255)
        made.edges &= (uint8_t) ~(1 << self->looks);
    self->stacks.items[self->stacks.count] = made;
    return (uint32_t)self->stacks.count++;
}

static ALWAYS_INLINE uint32_t home_of(uint32_t key) {
    return key * 0x9e3779b1U >> (32 - MEMO_BITS);
}

static uint32_t search_memo(ingle_title_plane *self, uint32_t key) {
    if (self->memo_count == MEMO_SIZE / 2) forget_ink(self);
    uint32_t slot = home_of(key), below = key >> 8;
    for (; self->memo[slot].key; slot = (slot + 1) % MEMO_SIZE)
        if (self->memo[slot].key == ~key) return self->memo[slot].result;
    int coverage = (int)(key & 255);
    self->memo_count++;
    self->memo[slot] = (memo_slot){~key, coverage ? add_stack(self, below, coverage) : below};
    return self->memo[slot].result;
}

/// The stack that results from laying the present ink on `below`.
static ALWAYS_INLINE uint32_t covered(ingle_title_plane *self, uint32_t below, uint8_t coverage) {
    uint32_t key = below << 8 | coverage;
    memo_slot slot = self->memo[home_of(key)];
    return slot.key == ~key ? slot.result : search_memo(self, key);
}

static ALWAYS_INLINE bool all_alike(const uint32_t *stacks) {
    uint64_t pairs[WORD / 2], both = stacks[0] * UINT64_C(0x100000001);
    memcpy(pairs, stacks, sizeof pairs);
    return !((pairs[0] ^ both) | (pairs[1] ^ both) | (pairs[2] ^ both) | (pairs[3] ^ both));
}

static void lay_row(ingle_title_plane *self, uint32_t *stacks, const uint8_t *coverage, int count) {
    int x = 0;
    for (; x + WORD <= count; x += WORD) {
        uint64_t word;
        memcpy(&word, coverage + x, WORD);
        if (!word) continue;
        if (word == UINT64_MAX && all_alike(stacks + x)) {
            uint32_t result = covered(self, stacks[x], 255);
            for (int i = 0; i < WORD; i++) stacks[x + i] = result;
        } else {
            for (int i = 0; i < WORD; i++)
                stacks[x + i] = covered(self, stacks[x + i], coverage[x + i]);
        }
    }
    for (; x < count; x++) stacks[x] = covered(self, stacks[x], coverage[x]);
}

static uint32_t *canvas_row(const ingle_title_plane *self, int y) {
    return self->canvas + (ptrdiff_t)y * self->pitch;
}

/// The part of the frame that a layer may change.
static box reach_of(const ingle_title_plane *self, const ingle_title_layer *layer) {
    if (!layer->color.a) return (box){0};
    return box_of(ingle_rect_intersect(
        (ingle_rect){layer->x, layer->y, layer->coverage.width, layer->coverage.height},
        ingle_surface_rect(self->surface)));
}

static void lay(ingle_title_plane *self, const ingle_title_layer *layer) {
    box reach = reach_of(self, layer);
    if (box_empty(reach)) return;
    if (memcmp(&layer->color, &self->ink, sizeof self->ink) != 0) forget_ink(self);
    self->ink = layer->color;
    self->laid = box_around(self->laid, reach);
    for (int y = reach.top; y < reach.bottom && !self->failure; y++) {
        extent *row = &self->laid_rows[y];
        *row = (extent){row->right ? min_int(row->left, reach.left) : reach.left,
                        max_int(row->right, reach.right)};
        lay_row(self, canvas_row(self, y) + reach.left,
                ingle_surface_row(layer->coverage, y - layer->y) + (reach.left - layer->x),
                reach.right - reach.left);
    }
}

static ingle_status check_layers(ingle_title_layers layers, ingle_report *report) {
    if (layers.count < 0 || (layers.count && !layers.items))
        return ingle_fail(report, INGLE_INVALID, "a title's list of layers is not valid");
    for (int i = 0; i < layers.count; i++)
        if (!ingle_surface_valid(layers.items[i].coverage))
            return ingle_fail(report, INGLE_INVALID, "layer %d of a title is not valid", i);
    return INGLE_OK;
}

static ingle_status add_look(ingle_title_plane *self, ingle_title_layers layers,
                             ingle_report *report) {
    if (self->looks == LOOKS)
        return ingle_fail(report, INGLE_INVALID, "a title's picture has at most two looks");
    ingle_status status = check_layers(layers, report);
    if (status) return status;
    forget_ink(self);
    for (int i = 0; i < layers.count; i++) lay(self, &layers.items[i]);
    if (self->failure == INGLE_TOO_LARGE)
        return ingle_fail(report, INGLE_TOO_LARGE, "a title has too many mixtures of colours");
    // Drawing takes its memory here, so that it cannot fail.
    if (self->failure || !LIST_RESERVE(self->uses, self->stacks.count) ||
        !LIST_RESERVE(self->points, self->stacks.count))
        return ingle_no_memory(report);
    self->looks++;
    return INGLE_OK;
}

ingle_status ingle_title_plane_add(ingle_title_plane *plane, ingle_title_layers layers,
                                   ingle_report *report) {
    ingle_status status = add_look(plane, layers, report);
    if (status) ingle_title_plane_discard(plane);
    return status;
}

void ingle_title_plane_discard(ingle_title_plane *plane) {
    for (int y = plane->laid.top; y < plane->laid.bottom; y++) {
        extent row = plane->laid_rows[y];
        memset(canvas_row(plane, y) + row.left, 0,
               (size_t)(row.right - row.left) * sizeof *plane->canvas);
        plane->laid_rows[y] = (extent){0};
    }
    plane->laid = (box){0};
    plane->looks = 0;
    plane->stacks.count = 1;
    plane->failure = INGLE_OK;
}

/// Narrows each row to its ink, and finds a pixel of each stack that is not wholly covered over.
static void find_uses(ingle_title_plane *self) {
    int32_t *uses = self->uses.items;
    for (int i = 0; i < self->stacks.count; i++) uses[i] = UNUSED;
    for (int y = self->laid.top; y < self->laid.bottom; y++) {
        const uint32_t *stacks = canvas_row(self, y);
        int left = self->laid_rows[y].left, right = self->laid_rows[y].right;
        while (left + WORD <= right && !stacks[left] && all_alike(stacks + left)) left += WORD;
        while (left < right && !stacks[left]) left++;
        while (left + WORD <= right && !stacks[right - 1] && all_alike(stacks + right - WORD))
            right -= WORD;
        while (left < right && !stacks[right - 1]) right--;
        self->laid_rows[y] = (extent){left, right};
        for (int x = left, start = y * self->pitch; x < right; x += WORD) {
            for (int i = 0; i < WORD; i++) uses[stacks[x + i]] = start + x + i;
            if (stacks[x]) self->stacks.items[stacks[x]].area++;
        }
    }
}

/// Finds the middle and the widest axis of `group`, and gives how much it needs to be halved.
static int measure(cluster *group, const point *points) {
    uint8_t low[AXES], high[AXES] = {0};
    uint32_t area = 0;
    memset(low, 255, AXES);
    for (int i = group->first; i < group->first + group->count; i++) {
        area += points[i].area;
        for (int axis = 0; axis < AXES; axis++) {
            uint8_t value = points[i].axes[axis];
            low[axis] = value < low[axis] ? value : low[axis];
            high[axis] = value > high[axis] ? value : high[axis];
        }
    }
    int widest = -1;
    for (int axis = 0; axis < AXES; axis++) {
        group->middle[axis] = (uint8_t)((low[axis] + high[axis]) / 2);
        if (high[axis] - low[axis] > widest) {
            widest = high[axis] - low[axis];
            group->axis = axis;
        }
    }
    // Steps show in a broad glow sooner than along a thin edge, so area counts, but only a little.
    int breadth = 2;
    for (; area; area /= 2) breadth++;
    return widest * group->weight * breadth;
}

/// Leaves in `group` the points up to its middle, and gives the rest.
static cluster halve(cluster *group, point *points) {
    int axis = group->axis, kept = group->first, end = group->first + group->count;
    uint8_t middle = group->middle[axis];
    for (int i = kept; i < end; i++) {
        point moved = points[i];
        points[i] = points[kept];
        points[kept] = moved;
        kept += moved.axes[axis] <= middle;
    }
    group->count = kept - group->first;
    return (cluster){.first = kept, .count = end - kept, .weight = group->weight};
}

/// Makes the first clusters, and gives their number. Flat areas are kept apart from edges, since an
/// error shows far more in them.
static int gather_points(ingle_title_plane *self, cluster *clusters) {
    static const int weights[1 << LOOKS] = {255, 3, 3, 2};
    int count = 0, found = 0;
    for (int edges = 0; edges < 1 << self->looks; edges++) {
        int first = found;
        for (int i = 1; i < self->stacks.count; i++) {
            const stack *each = &self->stacks.items[i];
            if (each->edges != edges || self->uses.items[i] == UNUSED) continue;
            point *made = &self->points.items[found++];
            made->stack = (uint32_t)i;
            made->area = each->area;
            for (int axis = 0; axis < AXES; axis++)
                made->axes[axis] =
                    (uint8_t)((each->looks[axis / 4].channels[axis % 4] + 128) / 257);
        }
        if (found > first)
            clusters[count++] =
                (cluster){.first = first, .count = found - first, .weight = weights[edges]};
    }
    return count;
}

static int find_clusters(ingle_title_plane *self, cluster *clusters) {
    point *points = self->points.items;
    int count = gather_points(self, clusters), needs[MOST_ENTRIES], greatest = 0;
    for (int i = 0; i < count; i++) {
        needs[i] = measure(&clusters[i], points);
        greatest = max_int(greatest, needs[i]);
    }
    // Each sweep halves all that are nearly the neediest, which saves a search for every one.
    while (greatest && count < MOST_ENTRIES) {
        int enough = greatest - greatest / 8;
        greatest = 0;
        for (int i = 0; i < count && count < MOST_ENTRIES; i++) {
            if (needs[i] >= enough) {
                clusters[count] = halve(&clusters[i], points);
                needs[i] = measure(&clusters[i], points);
                needs[count] = measure(&clusters[count], points);
                count++;
            }
            greatest = max_int(greatest, needs[i]);
        }
    }
    return count;
}

/// The stack nearest to the middle of `group`.
static uint32_t typical_stack(const cluster *group, const point *points) {
    int least = INT_MAX;
    uint32_t nearest = 0;
    for (int i = group->first; i < group->first + group->count; i++) {
        int distance = 0;
        for (int axis = 0; axis < AXES; axis++) {
            int apart = points[i].axes[axis] - group->middle[axis];
            distance += apart * apart;
        }
        if (distance < least) {
            least = distance;
            nearest = points[i].stack;
        }
    }
    return nearest;
}

static void choose_entries(ingle_title_plane *self, ingle_palette *palettes) {
    cluster clusters[MOST_ENTRIES];
    const point *points = self->points.items;
    int32_t *uses = self->uses.items;
    if (palettes) memset(palettes, 0, (size_t)self->looks * sizeof *palettes);
    self->entries = find_clusters(self, clusters);
    uses[0] = 0;
    for (int entry = 1; entry <= self->entries; entry++) {
        const cluster *group = &clusters[entry - 1];
        uint32_t typical = typical_stack(group, points);
        self->samples[entry - 1] =
            (position){uses[typical] % self->pitch, uses[typical] / self->pitch};
        for (int look = 0; palettes && look < self->looks; look++)
            palettes[look].colors[entry] = color_of(self->stacks.items[typical].looks[look]);
        for (int i = 0; i < group->count; i++) uses[points[group->first + i].stack] = entry;
    }
}

static uint64_t erase(ingle_title_plane *self) {
    uint64_t written = 0;
    for (int y = self->drawn.top; y < self->drawn.bottom; y++) {
        extent row = self->drawn_rows[y];
        memset(ingle_surface_row(self->surface, y) + row.left, 0, (size_t)(row.right - row.left));
        written += (uint64_t)(row.right - row.left);
        self->drawn_rows[y] = (extent){0};
    }
    self->drawn = (box){0};
    self->entries = 0;
    return written;
}

static uint64_t write_indices(ingle_title_plane *self) {
    const int32_t *entries = self->uses.items;
    uint64_t written = 0;
    for (int y = self->laid.top; y < self->laid.bottom; y++) {
        extent row = self->laid_rows[y];
        if (row.left == row.right) continue;
        const uint32_t *stacks = canvas_row(self, y);
        uint8_t *restrict indices = ingle_surface_row(self->surface, y);
        int x = row.left;
        for (; x + WORD <= row.right; x += WORD)
            for (int i = 0; i < WORD; i++) indices[x + i] = (uint8_t)entries[stacks[x + i]];
        for (; x < row.right; x++) indices[x] = (uint8_t)entries[stacks[x]];
        written += (uint64_t)(row.right - row.left);
        self->drawn_rows[y] = row;
        self->drawn = box_around(self->drawn, (box){row.left, y, row.right, y + 1});
    }
    return written;
}

uint64_t ingle_title_plane_draw(ingle_title_plane *plane, ingle_palette *palettes) {
    uint64_t written = erase(plane);
    plane->redrawn = true;
    if (!plane->looks) return written;
    find_uses(plane);
    choose_entries(plane, palettes);
    written += write_indices(plane);
    ingle_title_plane_discard(plane);
    return written;
}

ingle_status ingle_title_plane_sample(const ingle_title_plane *plane, ingle_title_layers layers,
                                      ingle_palette *palette, ingle_report *report) {
    ingle_status status = check_layers(layers, report);
    if (status) return status;
    tint tints[MOST_ENTRIES] = {0};
    for (int i = 0; i < layers.count; i++) {
        const ingle_title_layer *layer = &layers.items[i];
        box reach = reach_of(plane, layer);
        for (int entry = 0; entry < plane->entries; entry++) {
            position at = plane->samples[entry];
            if (at.x < reach.left || at.x >= reach.right || at.y < reach.top ||
                at.y >= reach.bottom)
                continue;
            tints[entry] =
                tint_under(tints[entry], layer->color,
                           ingle_surface_row(layer->coverage, at.y - layer->y)[at.x - layer->x]);
        }
    }
    *palette = (ingle_palette){0};
    for (int entry = 0; entry < plane->entries; entry++)
        palette->colors[entry + 1] = color_of(tints[entry]);
    return INGLE_OK;
}

/// Lists where the last frame had ink and where this one has, as one rectangle if they meet.
static int list_changes(ingle_title_plane *self) {
    box before = self->shown, after = self->drawn;
    int count = 0;
    if (!box_empty(box_overlap(before, after)))
        after = box_around(before, after);
    else if (!box_empty(before))
        self->changed[count++] = rect_of(before);
    if (!box_empty(after)) self->changed[count++] = rect_of(after);
    return count;
}

void ingle_title_plane_show(ingle_title_plane *plane, const ingle_palette *palette,
                            ingle_frame *frame) {
    plane->damage = (ingle_damage){.rects = plane->changed,
                                   .rect_count = plane->redrawn ? list_changes(plane) : 0,
                                   .colors = ingle_palette_update(&plane->palette, palette)};
    *frame = (ingle_frame){.surface = plane->surface,
                           .palette = &plane->palette,
                           .damage = plane->continues ? &plane->damage : NULL};
    plane->shown = plane->drawn;
    plane->redrawn = false;
    plane->continues = true;
}

ingle_status ingle_title_plane_create(int width, int height, ingle_title_plane **plane,
                                      ingle_report *report) {
    if (!plane) return INGLE_INVALID;
    *plane = NULL;
    ingle_title_plane *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(report);
    ingle_status status = ingle_surface_alloc(width, height, &self->surface, report);
    if (!status) {
        self->pitch = width + WORD;
        self->canvas = calloc((size_t)self->pitch * (size_t)height, sizeof *self->canvas);
        self->laid_rows = calloc((size_t)height, sizeof *self->laid_rows);
        self->drawn_rows = calloc((size_t)height, sizeof *self->drawn_rows);
        if (!self->canvas || !self->laid_rows || !self->drawn_rows ||
            !LIST_ADD(self->stacks, (stack){0}))
            status = ingle_no_memory(report);
    }
    if (status)
        ingle_title_plane_destroy(self);
    else
        *plane = self;
    return status;
}

void ingle_title_plane_destroy(ingle_title_plane *plane) {
    if (!plane) return;
    ingle_surface_free(&plane->surface);
    free(plane->canvas);
    free(plane->laid_rows);
    free(plane->drawn_rows);
    free(plane->stacks.items);
    free(plane->uses.items);
    free(plane->points.items);
    free(plane);
}
