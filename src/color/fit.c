// A fit surveys the clip, gives each pixel an index, and then finds each entry's colours.

#include "color/fit.h"

#include <stdlib.h>
#include <string.h>

#include "color/cluster.h"
#include "core/color_map.h"
#include "core/numbers.h"

enum {
    MOST_TRAINED = 1 << 16,  ///< The distinct histories that centres are chosen for.
    TRAINING_ROOM = MOST_TRAINED + 512,
    TRAINING_SLOTS = 4 * MOST_TRAINED,
    ROUNDS = 16,
    SUM_BITS = 21,  ///< Three sums of this size share a word, and hold a block of pixels.
    BLOCK_PIXELS = 1 << (SUM_BITS - 8),
    WAYS = 4,  ///< Neighbours add to different words, so that none waits for the one before.
};

typedef enum { CLEAR = 1, TRANSLUCENT = 2, OPAQUE = 4 } opacity;

/// Pixels sorted into classes, within which all have had the same values.
typedef struct {
    uint8_t *labels;
    int count, most;  ///< Once `count` passes `most`, the labels mean nothing.
} partition;

/// The pixels of one entry in one frame.
typedef struct {
    uint32_t red, green, blue;  ///< Sums.
    uint32_t transparency;      ///< The sum of 255 less each alpha.
    uint32_t clear;             ///< How many have no alpha.
} tally;

typedef struct {
    clip clip;
    ingle_picture *picture;
    ingle_fit_result result;
    partition by_color, by_opacity;
    ingle_color *first;  ///< The first frame.
    uint8_t *moves;      ///< For each pixel, whether its colour ever changes.
    uint8_t *opacities;  ///< For each pixel, the set of opacities that it ever has.
    uint32_t uses[256];
    tally (*tallies)[256];
    int64_t squares[INGLE_MAX_KEYS];  ///< For each frame, the sum of each R, G and B squared.
    ingle_palette_key *keys;
} fitter;

static opacity opacity_of(ingle_color color) {
    return color.a == 255 ? OPAQUE : color.a ? TRANSLUCENT : CLEAR;
}

/// Splits each class whose pixels differ, in colour or only in opacity.
static ALWAYS_INLINE void refine(partition *self, const ingle_color *pixels, int count,
                                 bool by_color) {
    if (self->count > self->most) return;
    uint32_t values[256];
    bool seen[256] = {0};
    uint8_t split_off[256] = {0}, *labels = self->labels;
    for (int i = 0; i < count; i++) {
        uint32_t value = by_color ? color_key(pixels[i]) : opacity_of(pixels[i]);
        uint8_t label = labels[i];
        if (!seen[label]) values[label] = value;
        seen[label] = true;
        for (; values[label] != value; label = labels[i] = split_off[label]) {
            if (split_off[label]) continue;
            if (++self->count > self->most) return;
            split_off[label] = (uint8_t)(self->count - 1);
            values[self->count - 1] = value;
        }
    }
}

/// Marks in `moves` the pixels that differ from the first frame, and adds each one's opacity to
/// `opacities`. Returns the set of the opacities in this frame.
static unsigned compare(const ingle_color *pixels, const ingle_color *first, int count,
                        uint8_t *restrict moves, uint8_t *restrict opacities) {
    uint8_t all = 0;
    for (int i = 0; i < count; i++) moves[i] |= color_key(pixels[i]) != color_key(first[i]);
    for (int i = 0; i < count; i++) {
        uint8_t own = (uint8_t)opacity_of(pixels[i]);
        opacities[i] |= own;
        all |= own;
    }
    return all;
}

static ingle_status survey(fitter *self) {
    int count = self->clip.pixel_count;
    for (;;) {
        const ingle_color *pixels;
        ingle_status status = ingle_clip_next(&self->clip, &pixels);
        if (status || !pixels) return status;
        if (self->clip.count == 1) memcpy(self->first, pixels, (size_t)count * sizeof *pixels);
        refine(&self->by_color, pixels, count, true);
        if (compare(pixels, self->first, count, self->moves, self->opacities) != OPAQUE)
            refine(&self->by_opacity, pixels, count, false);
    }
}

/// Where opacity has too many histories to keep, leaves a class for each opacity that a pixel
/// always has, and one for all the pixels in which it changes.
static ingle_status coarsen_opacity(fitter *self) {
    partition *classes = &self->by_opacity;
    int numbers[OPAQUE + 1] = {0};
    classes->count = 0;
    for (int i = 0; i < self->clip.pixel_count; i++) {
        int set = self->opacities[i], *number = &numbers[set & (set - 1) ? 0 : set];
        if (!*number) *number = ++classes->count;
        classes->labels[i] = (uint8_t)(*number - 1);
    }
    if (classes->count <= self->clip.desc.colors) return INGLE_OK;
    return ingle_fail(self->clip.desc.report, INGLE_INVALID,
                      "keeping the transparency takes at least %d colours", classes->count);
}

/// Distinct histories, weighted by how many pixels have them.
typedef struct {
    int count;
    uint8_t vectors[TRAINING_ROOM][FEATURES], labels[TRAINING_ROOM];
    uint16_t kinds[TRAINING_ROOM];
    uint32_t weights[TRAINING_ROOM];
    int slots[TRAINING_SLOTS];  ///< A hash table of one more than each vector's number.
    uint8_t centers[256 * FEATURES];
} training_set;

static void train_on(training_set *set, const uint8_t *vector, uint16_t kind) {
    uint64_t words[FEATURES / 8], hash = kind;
    memcpy(words, vector, FEATURES);
    for (int i = 0; i < COUNT_OF(words); i++) hash = scatter(hash ^ words[i]);
    for (;; hash++) {
        int *slot = &set->slots[hash % TRAINING_SLOTS], number = *slot - 1;
        if (!*slot) {
            number = set->count;
            *slot = ++set->count;
            memcpy(set->vectors[number], vector, FEATURES);
            set->kinds[number] = kind;
            set->weights[number] = 0;
        }
        if (set->kinds[number] == kind && !memcmp(set->vectors[number], vector, FEATURES)) {
            set->weights[number]++;
            return;
        }
    }
}

/// Trains on a random `share` in 65536 of the pixels, and one of every kind. Gives how many pixels
/// it got through before the set was full.
static int choose_training(training_set *set, const cluster_extras *all, uint32_t share) {
    bool seen[512] = {0};
    memset(set->slots, 0, sizeof set->slots);
    set->count = 0;
    for (int i = 0; i < all->count; i++) {
        uint16_t kind = all->kinds[i];
        if (seen[kind] && scatter((uint64_t)i) >> 48 >= share) continue;
        if (seen[kind] && set->count >= MOST_TRAINED) return i;
        seen[kind] = true;
        train_on(set, all->vectors + (ptrdiff_t)i * FEATURES, kind);
    }
    return all->count;
}

static ingle_status cluster_features(fitter *self, const uint8_t *features, uint16_t *kinds,
                                     training_set *set) {
    const ingle_fit_desc *desc = &self->clip.desc;
    cluster_extras all = {features, kinds, self->clip.pixel_count, self->by_color.labels};
    for (int i = 0; i < all.count; i++)
        kinds[i] = vector_kind(self->by_opacity.labels[i], !self->moves[i]);
    for (int share = 65536, reached;
         (reached = choose_training(set, &all, (uint32_t)share)) < all.count;)
        share = (int)((int64_t)share * max_int(reached, all.count / 2) / all.count * 7 / 8);
    return ingle_cluster(&(cluster_desc){.vectors = set->vectors[0],
                                         .weights = set->weights,
                                         .count = set->count,
                                         .dimension = FEATURES,
                                         .most = desc->colors,
                                         .rounds = ROUNDS,
                                         .centers = set->centers,
                                         .labels = set->labels,
                                         .kinds = set->kinds,
                                         .groups = self->by_opacity.count,
                                         .pinned_from = MEAN_AXES,
                                         .pinned_value = NO_MOTION,
                                         .extras = all,
                                         .workers = desc->workers,
                                         .report = desc->report},
                         &self->by_color.count);
}

static ingle_status cluster_histories(fitter *self) {
    ingle_status status =
        self->by_opacity.count > self->by_opacity.most ? coarsen_opacity(self) : INGLE_OK;
    uint8_t *features = NULL;
    if (!status) status = ingle_fit_features(&self->clip, self->moves, &features);
    uint16_t *kinds = malloc((size_t)self->clip.pixel_count * sizeof *kinds);
    training_set *set = malloc(sizeof *set);
    if (!status)
        status = kinds && set ? cluster_features(self, features, kinds, set)
                              : ingle_no_memory(self->clip.desc.report);
    free(features);
    free(kinds);
    free(set);
    return status;
}

/// Numbers the entries in the order that they appear, which drops any that no pixel has. Marks
/// those that have a still pixel.
static void number_entries(fitter *self, bool still[256]) {
    int numbers[256] = {0}, count = 0;
    uint8_t *labels = self->by_color.labels;
    for (int i = 0; i < self->clip.pixel_count; i++) {
        if (!numbers[labels[i]]) numbers[labels[i]] = ++count;
        labels[i] = (uint8_t)(numbers[labels[i]] - 1);
        self->uses[labels[i]]++;
        still[labels[i]] |= !self->moves[i];
    }
    self->picture->color_count = count;
}

typedef struct {
    fitter *fitter;
    int first;
    const ingle_color *frames[BATCH];
} tallying;

static inline uint64_t channel_word(ingle_color color) {
    return color.r | (uint64_t)color.g << SUM_BITS | (uint64_t)color.b << 2 * SUM_BITS;
}

/// Adds at most BLOCK_PIXELS to the tallies of their entries. Returns the sum of the squares of
/// their red, green and blue.
static uint32_t tally_block(const ingle_color *pixels, const uint8_t *labels, int count,
                            tally *tallies) {
    uint32_t squares = 0;
    uint8_t alphas = 255;
    for (int i = 0; i < count; i++) {
        ingle_color color = pixels[i];
        squares += (uint32_t)(color.r * color.r + color.g * color.g + color.b * color.b);
        alphas &= color.a;
    }
    for (int i = 0; alphas != 255 && i < count; i++) {
        tallies[labels[i]].transparency += 255u - pixels[i].a;
        tallies[labels[i]].clear += !pixels[i].a;
    }
    uint64_t words[WAYS][256] = {0}, mask = (1 << SUM_BITS) - 1;
    int i = 0;
    while (i + WAYS <= count)
        for (int way = 0; way < WAYS; way++, i++) words[way][labels[i]] += channel_word(pixels[i]);
    for (; i < count; i++) words[0][labels[i]] += channel_word(pixels[i]);
    for (int entry = 0; entry < 256; entry++) {
        uint64_t word = 0;
        for (int way = 0; way < WAYS; way++) word += words[way][entry];
        tallies[entry].red += (uint32_t)(word & mask);
        tallies[entry].green += (uint32_t)(word >> SUM_BITS & mask);
        tallies[entry].blue += (uint32_t)(word >> 2 * SUM_BITS);
    }
    return squares;
}

static void tally_frame(void *user, int part) {
    const tallying *job = user;
    fitter *self = job->fitter;
    int frame = job->first + part, count = self->clip.pixel_count;
    for (int at = 0; at < count; at += BLOCK_PIXELS)
        self->squares[frame] +=
            tally_block(job->frames[part] + at, self->by_color.labels + at,
                        min_int(BLOCK_PIXELS, count - at), self->tallies[frame]);
}

/// Gives `entry` one colour in the frames from `first` to before `end`: clear if most of its pixels
/// are, and else the mean of the rest. Adds to the error, and gives how many pixels it shows or
/// hides wrongly.
static int64_t color_entry(fitter *self, int entry, int first, int end) {
    int64_t sums[4] = {0}, clear = 0, all = (int64_t)self->uses[entry] * (end - first);
    for (int frame = first; frame < end; frame++) {
        const tally *own = &self->tallies[frame][entry];
        sums[0] += own->red;
        sums[1] += own->green;
        sums[2] += own->blue;
        sums[3] += 255 * self->uses[entry] - own->transparency;
        clear += own->clear;
    }
    int64_t shown = all - clear;
    uint8_t mean[4] = {0};
    for (int i = 0; shown && shown >= clear && i < 4; i++)
        mean[i] = (uint8_t)((sums[i] + shown / 2) / shown);
    for (int i = 0; i < 3; i++)
        self->result.squared_error += mean[i] * (all * mean[i] - 2 * sums[i]);
    for (int frame = first; frame < end; frame++)
        self->keys[frame].palette.colors[entry] = (ingle_color){mean[0], mean[1], mean[2], mean[3]};
    return min_i64(shown, clear);
}

static ingle_status color_entries(fitter *self) {
    clip *from = &self->clip;
    self->tallies = calloc((size_t)from->count, sizeof *self->tallies);
    self->keys = malloc((size_t)from->count * sizeof *self->keys);
    if (!self->tallies || !self->keys) return ingle_no_memory(from->desc.report);
    bool still[256] = {0};
    number_entries(self, still);
    for (tallying job = {.fitter = self}; job.first < from->count; job.first += BATCH) {
        int count = min_int(BATCH, from->count - job.first);
        ingle_status status = ingle_clip_read(from, job.first, count, "colouring", job.frames);
        if (status) return status;
        ingle_workers_run(from->desc.workers, tally_frame, &job, count);
    }
    for (int frame = 0; frame < from->count; frame++) {
        self->keys[frame] = (ingle_palette_key){from->times[frame], self->picture->palette};
        self->result.squared_error += self->squares[frame];
    }
    int64_t wrong = 0, all = (int64_t)from->pixel_count * from->count;
    for (int entry = 0; entry < self->picture->color_count; entry++)
        for (int frame = 0, span = still[entry] ? from->count : 1; frame < from->count;
             frame += span)
            wrong += color_entry(self, entry, frame, frame + span);
    self->result.samples = 3 * all;
    if (wrong)
        ingle_warn(from->desc.report,
                   "the transparency changes in too many ways for %d colours: over all the frames, "
                   "%lld of %lld pixels are shown or hidden wrongly",
                   from->desc.colors, (long long)wrong, (long long)all);
    return INGLE_OK;
}

static bool changes(ingle_timeline timeline) {
    for (int i = 1; i < timeline.count; i++)
        if (memcmp(&timeline.keys[i].palette, &timeline.keys[0].palette, sizeof(ingle_palette)) !=
            0)
            return true;
    return false;
}

/// Gives the picture its palettes, as ranges or as a timeline.
static ingle_status set_in_motion(fitter *self) {
    const ingle_fit_desc *desc = &self->clip.desc;
    ingle_picture *picture = self->picture;
    self->result.frames = self->clip.wanted;
    if (desc->loop) ingle_fit_join(&self->clip, self->uses, self->keys, &self->result);
    int count = self->result.frames;
    ingle_timeline timeline = {self->keys, count, self->clip.times[count], .loops = true};
    picture->palette = self->keys[0].palette;
    picture->aspect = desc->source->aspect;
    if (!changes(timeline)) return INGLE_OK;
    bool ranged = false;
    ingle_status status =
        self->result.exact ? ingle_fit_ranges(desc, timeline, picture, &ranged) : INGLE_OK;
    if (status || ranged) return status;
    picture->timeline = (ingle_timeline){.period = timeline.period, .loops = true};
    for (int i = 0; !status && i < count; i++)
        status = ingle_picture_add_key(picture, &self->keys[i], desc->report);
    return status;
}

static ingle_status run(fitter *self) {
    const ingle_fit_desc *desc = &self->clip.desc;
    size_t count = (size_t)self->clip.pixel_count;
    ingle_status status =
        ingle_picture_alloc(desc->width, desc->height, self->picture, desc->report);
    if (status) return status;
    self->by_color = (partition){self->picture->surface.pixels, 1, desc->colors};
    self->by_opacity = (partition){calloc(count, 1), 1, desc->colors - desc->colors / 4};
    self->first = calloc(count, sizeof *self->first);
    self->moves = calloc(count, 1);
    self->opacities = calloc(count, 1);
    if (!self->by_opacity.labels || !self->first || !self->moves || !self->opacities)
        return ingle_no_memory(desc->report);
    status = survey(self);
    self->result.exact = self->by_color.count <= desc->colors;
    if (!status && !self->result.exact) status = cluster_histories(self);
    if (!status) status = color_entries(self);
    return status ? status : set_in_motion(self);
}

ingle_status ingle_fit(const ingle_fit_desc *desc, ingle_picture *picture,
                       ingle_fit_result *result) {
    *picture = (ingle_picture){0};
    if (result) *result = (ingle_fit_result){0};
    fitter *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    self->picture = picture;
    ingle_status status = ingle_clip_open(&self->clip, desc);
    if (!status) status = run(self);
    if (status) ingle_picture_free(picture);
    if (!status && result) *result = self->result;
    ingle_clip_close(&self->clip);
    free(self->by_opacity.labels);
    free(self->first);
    free(self->moves);
    free(self->opacities);
    free(self->tallies);
    free(self->keys);
    free(self);
    return status;
}
