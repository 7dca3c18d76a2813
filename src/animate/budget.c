// Sharing out the palette's entries, and the time of one loop.

#include <stdlib.h>

#include "animate.h"

enum {
    UNSEEN = 8 * 8,    ///< Shades this close are merged before anything else is given up.
    SLIGHT = 40 * 40,  ///< Shades this close are merged to keep within GrafX2's ranges.
    FEWEST = 4,        ///< The shades that an effect keeps before still pixels give up theirs.
};

/// Merging `from` into `into`.
typedef struct {
    int64_t harm;  ///< For each entry saved; INT64_MAX if there is nothing to merge.
    int from, into, distance;
} merger;

typedef struct {
    shade_set *sets;
    int count;
    int (*distances)[256];
    merger cheapest[INGLE_MAX_EFFECTS + 1];
    int64_t weights[INGLE_MAX_EFFECTS + 1][256];  ///< With those of the entries merged in.
    /// At most the distance from each shade to any other. Shades only vanish, so it stays true.
    int closest[INGLE_MAX_EFFECTS + 1][256];
} budget;

/// Finds the least harmful merger in set `index`, of a shade into one with as many pixels or more.
static void find_cheapest(budget *self, int index) {
    const shade_set *set = &self->sets[index];
    const int64_t *weights = self->weights[index];
    int shades[256], count = 0;
    for (int entry = 0; entry < 256; entry++)
        if (weights[entry]) shades[count++] = entry;
    merger best = {.harm = INT64_MAX, .distance = INT_MAX};
    int64_t to_beat = INT64_MAX;  // The best harm times the length, which spares a division a pair.
    for (const int *from = shades; from < shades + count; from++) {
        int *closest = &self->closest[index][*from];
        if (weights[*from] * *closest * 16 >= to_beat) continue;
        *closest = INT_MAX;
        for (const int *into = shades; into < shades + count; into++) {
            if (into == from) continue;
            int distance = self->distances[*from][*into];
            if (set->backdrop && distance > set->backdrop) distance = SLIGHT / 2;
            *closest = min_int(*closest, distance);
            int64_t harm = weights[*from] * distance * 16;
            if (harm >= to_beat || weights[*into] < weights[*from]) continue;
            best = (merger){harm / set->length, *from, *into, distance};
            to_beat = best.harm * set->length;
        }
    }
    self->cheapest[index] = best;
}

/// Makes the least harmful merger among the sets from `first` on that have over `fewest` shades,
/// unless it would join colours further apart than `most`. Says whether it did.
static bool merge_one(budget *self, int first, int fewest, int most) {
    int best = -1;
    for (int i = first; i < self->count; i++)
        if (self->sets[i].count > fewest && self->cheapest[i].distance <= most &&
            (best < 0 || self->cheapest[i].harm < self->cheapest[best].harm))
            best = i;
    if (best < 0) return false;
    merger chosen = self->cheapest[best];
    shade_set *set = &self->sets[best];
    for (int i = 0; i < 256; i++)
        if (set->merged_to[i] == chosen.from) set->merged_to[i] = (uint8_t)chosen.into;
    self->weights[best][chosen.into] += self->weights[best][chosen.from];
    self->weights[best][chosen.from] = 0;
    set->count--;
    find_cheapest(self, best);
    return true;
}

/// Among the effects whose rings are longer than their shortest plus `spare`, shortens those of the
/// one that takes most entries. Says whether it did.
static bool shorten_one(budget *self, int spare) {
    shade_set *best = NULL;
    for (shade_set *set = self->sets + 1; set < self->sets + self->count; set++)
        if (set->length > set->shortest + spare &&
            (!best || set->count * set->length > best->count * best->length))
            best = set;
    if (!best) return false;
    do best->length--;
    while (STEPS % best->length || best->length % 2);
    find_cheapest(self, (int)(best - self->sets));
    return true;
}

static int entries_needed(const budget *self) {
    int total = 0;
    for (int i = 0; i < self->count; i++) total += self->sets[i].count * self->sets[i].length;
    return total;
}

bool ingle_share_palette(shade_set *sets, int count, entry_distances distances, int room,
                         int ranges) {
    budget self = {.sets = sets, .count = count, .distances = distances};
    int least = 0, rings = 0;
    for (int i = 0; i < count; i++) {
        for (int entry = 0; entry < 256; entry++) {
            sets[i].merged_to[entry] = (uint8_t)entry;
            sets[i].count += (self.weights[i][entry] = sets[i].uses[entry]) > 0;
        }
        find_cheapest(&self, i);
        least += i ? min_int(sets[i].count, FEWEST) * sets[i].shortest : sets[i].count;
    }
    // Once still pixels must give way at all, they compete with the effects on equal terms.
    int first = least > room ? 0 : 1;
    // Each round takes the first of these measures that can be taken; they grow ever more harmful.
    while (entries_needed(&self) > room)
        if (!merge_one(&self, 0, 1, 0) && !merge_one(&self, 1, 1, UNSEEN) &&
            !shorten_one(&self, 4) && !merge_one(&self, first, FEWEST, SLIGHT) &&
            !shorten_one(&self, 0) && !merge_one(&self, first, FEWEST, INT_MAX) &&
            !merge_one(&self, 1, 1, INT_MAX) && !shorten_one(&self, -4))
            return false;
    for (int i = 1; i < count; i++) rings += sets[i].count;
    while (rings > ranges && merge_one(&self, 1, 1, SLIGHT)) rings--;
    return true;
}

/// Files count rates in 16384ths of 60 steps a second, and GrafX2 in 78 of those. Rings loop
/// together if each rate is a multiple of its length times one `beat`, which is in the files' unit.
enum { RATE_UNITS = 16384, GRAFX2_BEAT = 78, BEAT_OF_20_SECONDS = 14 };

static int64_t units_of(ingle_rate rate) {
    return ingle_muldiv(rate.num, RATE_UNITS, 60 * (int64_t)max_int(rate.den, 1), NULL);
}

static int64_t on_beat(int64_t units, int64_t beat) {
    return max_i64((units + beat / 2) / beat, 1) * beat;
}

void ingle_tune_rates(ingle_rate *rates, const int *lengths, const bool *firm, int count) {
    int64_t slowest = INT_MAX, best = GRAFX2_BEAT, least = INT64_MAX;
    for (int i = 0; i < count; i++) slowest = min_i64(slowest, units_of(rates[i]) / lengths[i]);
    // GrafX2's beat is tried first, and then the others from the shortest loop to the longest.
    for (int64_t tried = slowest + 2;
         least > 100 && tried >= clamp_int((int)slowest, 1, BEAT_OF_20_SECONDS); tried--) {
        int64_t beat = tried == slowest + 2 ? GRAFX2_BEAT : tried, worst = 0;
        for (int i = 0; i < count; i++) {
            int64_t units = units_of(rates[i]),
                    moved = llabs(on_beat(units, beat * lengths[i]) - units);
            // Scaled so that 100 is the most allowed: 0.5% of a firm rate, or a third of another.
            worst = max_i64(worst, moved * (firm[i] ? 20000 : 300) / units);
        }
        if (worst >= least) continue;
        least = worst;
        best = beat;
    }
    for (int i = 0; i < count; i++)
        rates[i] = ingle_rate_of(60 * on_beat(units_of(rates[i]), best * lengths[i]), RATE_UNITS);
}
