// Reading a frame into runs, choosing the entries of its palette, and run-length coding.

#include "sup_shot.h"

#include <string.h>

/// Entry 0 is clear, and 255 must stay so.
enum { MOST_COLORS = 254, LONGEST_RUN = 0x3fff };

enum { BLOCK = 64 };  ///< Pixels that are compared at a time.

/// A bit for each of `count` pixels, up to BLOCK, that differs from the one before it.
static inline uint64_t find_changes(const uint8_t *pixels, int count) {
    uint8_t differs[BLOCK] = {0};
    for (int i = 0; i < count; i++) differs[i] = pixels[i] != pixels[i - 1];
    uint64_t changes = 0;
    for (int i = 0; i < BLOCK; i += 8) {
        uint64_t bytes = 0;
        for (int k = 0; k < 8; k++) bytes |= (uint64_t)differs[i + k] << 8 * k;
        // The product has the low bit of each byte in its top byte.
        changes |= bytes * UINT64_C(0x0102040810204080) >> 56 << i;
    }
    return changes;
}

/// `bits` is not 0.
static inline int lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int place = 0;
    while (!(bits >> place & 1)) place++;
    return place;
#endif
}

static inline sup_run noted_run(int end, uint8_t index, bool *occurs) {
    occurs[index] = true;
    return (sup_run){(uint16_t)end, index};
}

/// Adds the runs of a row at `to`, marks their indices in `occurs`, and gives the place after them.
static sup_run *take_row(const uint8_t *row, int width, uint8_t ground, sup_extent *extent,
                         sup_run *to, bool *occurs) {
    sup_run *first = to;
    int x = extent->left, right = extent->right;
    if (x < right) {
        if (x && row[x] != ground) *to++ = noted_run(x, ground, occurs);
        // Runs at a letter's edge are too short for the CPU to predict, so their ends are found
        // a block at a time, with no branch for each.
        for (x++; x < right; x += BLOCK) {
            uint64_t ends = right - x >= BLOCK ? find_changes(row + x, BLOCK)
                                               : find_changes(row + x, right - x);
            for (; ends; ends &= ends - 1) {
                int end = x + lowest_bit(ends);
                *to++ = noted_run(end, row[end - 1], occurs);
            }
        }
        if (row[right - 1] != ground) *to++ = noted_run(right, row[right - 1], occurs);
    }
    *extent = to == first ? (sup_extent){0}
                          : (sup_extent){first->index == ground ? first->end : 0, to[-1].end};
    if (extent->right < width) *to++ = noted_run(width, ground, occurs);
    return to;
}

sup_shot *ingle_sup_shot_take(ingle_surface surface, uint8_t ground, sup_extent *extents) {
    sup_shot *shot = calloc(1, sizeof *shot + ((size_t)surface.height + 1) * sizeof(int));
    if (!shot) return NULL;
    shot->width = surface.width;
    shot->height = surface.height;
    bool occurs[256] = {false};
    for (int y = 0; y < surface.height; y++) {
        int most = max_int(extents[y].right - extents[y].left, 0) + 2;
        if (!LIST_RESERVE(shot->runs, most) || !shot->runs.items) {
            ingle_sup_shot_free(shot);
            return NULL;
        }
        sup_run *end = take_row(ingle_surface_row(surface, y), surface.width, ground, &extents[y],
                                shot->runs.items + shot->runs.count, occurs);
        shot->first_run[y + 1] = shot->runs.count = (int)(end - shot->runs.items);
    }
    for (int index = 0; index < 256; index++)
        if (occurs[index]) shot->used[shot->used_count++] = (uint8_t)index;
    return shot;
}

void ingle_sup_shot_free(sup_shot *shot) {
    if (shot) free(shot->runs.items);
    free(shot);
}

/// How unlike two indices are over all the steps. It stops counting at `enough`.
static int64_t unlikeness(const sup_step *steps, int count, int first, int second, int64_t enough) {
    int64_t sum = 0;
    for (int i = 0; i < count && sum < enough; i++) {
        ingle_color a = steps[i].palette.colors[first], b = steps[i].palette.colors[second];
        sum += abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b) + 3 * abs(a.a - b.a);
    }
    return sum;
}

/// Sets `leader` for each index that ever shows to the first that is always like it, and for the
/// others to -1. Gives how many lead.
static int find_leaders(const sup_shot *shot, const sup_step *steps, int count, int *leader) {
    enum { SLOTS = 1024 };
    uint16_t seen[SLOTS] = {0};  // Leaders plus one, by the hash of their colours.
    int leaders = 0;
    for (int i = 0; i < shot->used_count; i++) {
        int index = shot->used[i];
        uint64_t hash = 0;
        uint32_t any = 0, bits;
        for (int k = 0; k < count; k++) {
            memcpy(&bits, &steps[k].palette.colors[index], sizeof bits);
            hash = hash * 1000003 + bits;
            any |= bits;
        }
        leader[index] = -1;
        if (!any) continue;
        size_t slot = scatter(hash) % SLOTS;
        while (seen[slot] && unlikeness(steps, count, seen[slot] - 1, index, 1))
            slot = (slot + 1) % SLOTS;
        if (!seen[slot]) {
            seen[slot] = (uint16_t)(index + 1);
            leaders++;
        }
        leader[index] = seen[slot] - 1;
    }
    return leaders;
}

static void join_nearest(const sup_shot *shot, const sup_step *steps, int count, int *leader) {
    int64_t least = INT64_MAX;
    int kept = 0, joined = 0;
    for (int i = 0; i < shot->used_count; i++)
        for (int k = 0; k < i; k++) {
            int first = shot->used[k], second = shot->used[i];
            if (leader[first] != first || leader[second] != second) continue;
            int64_t distance = unlikeness(steps, count, first, second, least);
            if (distance >= least) continue;
            least = distance;
            kept = first;
            joined = second;
        }
    for (int i = 0; i < shot->used_count; i++)
        if (leader[shot->used[i]] == joined) leader[shot->used[i]] = kept;
}

static void find_halves(sup_shot *shot) {
    for (int y = 0; y < shot->height; y++) {
        const sup_run *row = shot->runs.items + shot->first_run[y];
        int first = 0, last = shot->first_run[y + 1] - shot->first_run[y] - 1;
        while (first <= last && !shot->entry_of[row[first].index]) first++;
        if (first > last) continue;
        while (!shot->entry_of[row[last].index]) last--;
        box *half = &shot->halves[y >= shot->height / 2];
        *half = box_around(*half, (box){first ? row[first - 1].end : 0, y, row[last].end, y + 1});
    }
}

bool ingle_sup_shot_settle(sup_shot *shot, const sup_step *steps, int count) {
    int leader[256];
    int colors = find_leaders(shot, steps, count, leader);
    for (int left = colors; left > MOST_COLORS; left--) join_nearest(shot, steps, count, leader);
    shot->entry_count = 1;
    for (int i = 0; i < shot->used_count; i++) {
        uint8_t index = shot->used[i];
        if (leader[index] == index) {
            shot->index_of[shot->entry_count] = index;
            shot->entry_of[index] = (uint8_t)shot->entry_count++;
        } else if (leader[index] >= 0) {
            shot->entry_of[index] = shot->entry_of[leader[index]];
        }
    }
    find_halves(shot);
    return colors <= MOST_COLORS;
}

size_t ingle_sup_shot_bound(const sup_shot *shot, box area) {
    // A run takes up to four bytes. A row ends in two, and may have one run too long for its code.
    return 4 * (size_t)(shot->first_run[area.bottom] - shot->first_run[area.top]) +
           6 * (size_t)(area.bottom - area.top);
}

/// Writes a run of up to 63 pixels: one or two coloured pixels as they are, and anything else as a
/// zero, a length and any colour. Masks take the place of branches, which could not be predicted.
/// It may write one or two bytes more than it keeps.
static inline uint8_t *encode_short_run(uint8_t *to, unsigned entry, unsigned length) {
    unsigned colored = entry != 0, plain = 0U - (colored & (length <= 2));
    to[0] = (uint8_t)(entry & plain);
    to[1] = (uint8_t)((entry & plain) | ((colored << 7 | length) & ~plain));
    to[2] = (uint8_t)entry;
    return to + ((length & plain) | ((2 + colored) & ~plain));
}

static inline uint8_t *encode_run(uint8_t *to, uint8_t entry, int length) {
    if (length < 64) return encode_short_run(to, entry, (unsigned)length);
    if (length > LONGEST_RUN) {
        to = encode_short_run(to, entry, 1);
        length--;
    }
    *to++ = 0;
    *to++ = (uint8_t)((entry ? 0xc0 : 0x40) | length >> 8);
    *to++ = (uint8_t)length;
    *to = entry;
    return to + (entry != 0);
}

size_t ingle_sup_shot_encode(const sup_shot *shot, box area, uint8_t *code) {
    uint8_t *to = code;
    for (int y = area.top; y < area.bottom; y++) {
        const sup_run *run = shot->runs.items + shot->first_run[y];
        while (run->end <= area.left) run++;
        for (int x = area.left; x < area.right; run++) {
            uint8_t entry = shot->entry_of[run->index];
            while (run->end < area.right && shot->entry_of[run[1].index] == entry) run++;
            int end = min_int(run->end, area.right);
            to = encode_run(to, entry, end - x);
            x = end;
        }
        *to++ = 0;
        *to++ = 0;
    }
    return (size_t)(to - code);
}
