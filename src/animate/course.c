// The course of a flow: how far the water has come, and in which lane it runs.
//
// Distance spreads from the springs by Dijkstra's method. A step within 53 degrees of the direction
// asked for costs just its progress that way, so fronts stay straight in open water; any other step
// has a cost of its own, so they turn with a channel.
//
// No heap is needed. Pixels are settled in order, and a step in one direction always costs the
// same, so a plain queue for each direction stays sorted, and the next pixel is at the head of one.

#include <string.h>

#include "animate.h"
#include "core/list.h"

enum {
    SIDEWAYS = 154,   ///< The cost of a step of 256 that makes no progress.
    CLIMB = 2 * 256,  ///< How far water may run backwards, over a ragged bank.
    BROAD = 2,        ///< In `seen`: the pixel's patch is open water, not a channel.
    UNREACHED = INT_MAX,
    OUTSIDE = INT_MIN,  ///< The cost of a pixel that is not in the place, which no step can better.
    DIRECTIONS = 8,
    SPRINGS = DIRECTIONS,  ///< The queue of the pixels at which water enters.
};

/// A pixel and the cost of reaching it, as one number that orders by cost and then by pixel.
typedef int64_t arrival;

static arrival arrival_at(int at, int cost) {
    return cost * (INT64_C(1) << 32) + at;
}

static int pixel_of(arrival reached) {
    return (int)(uint32_t)reached;
}

typedef struct {
    LIST(arrival) list;
    int first;  ///< Those before it have been taken.
} queue;

/// Neighbouring pixels of the place in one row or column, from `first` to `last`.
typedef struct {
    int first, last;
} stretch;

typedef struct {
    pattern *job;
    int *costs;
    int *furthest;  ///< For each pixel, the most progress that was made on the way to it.
    queue queues[DIRECTIONS + 1];
    arrival heads[DIRECTIONS + 1];  ///< The first of each queue, or INT64_MAX if it is empty.
    stretch *columns;               ///< For each column, the last stretch found in it.
    bool out_of_memory;
} course;

/// Arrivals must be pushed in order, or else sorted before the next `pop`.
static inline void push(course *self, int which, arrival added) {
    queue *own = &self->queues[which];
    if (own->list.count == own->list.room && own->first > own->list.count / 2) {
        own->list.count -= own->first;
        memmove(own->list.items, own->list.items + own->first,
                (size_t)own->list.count * sizeof added);
        own->first = 0;
    }
    if (LIST_ADD(own->list, added))
        self->heads[which] = min_i64(self->heads[which], added);
    else
        self->out_of_memory = true;
}

/// Takes the earliest arrival in any queue, and returns its pixel; -1 if there is none.
static int pop(course *self) {
    int which = 0;
    arrival earliest = INT64_MAX;
    for (int i = 0; i < COUNT_OF(self->heads); i++) {
        which = self->heads[i] < earliest ? i : which;
        earliest = min_i64(earliest, self->heads[i]);
    }
    if (earliest == INT64_MAX) return -1;
    queue *own = &self->queues[which];
    arrival taken = own->list.items[own->first++];
    self->heads[which] = own->first < own->list.count ? own->list.items[own->first] : INT64_MAX;
    return pixel_of(taken);
}

static int compare_arrivals(const void *first, const void *second) {
    arrival a = *(const arrival *)first, b = *(const arrival *)second;
    return (a > b) - (a < b);
}

static bool inside(const pattern *job, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && x < job->place.width && y < job->place.height &&
           job->place.pixels[y * job->place.width + x];
}

static int progress_of(const pattern *job, int at) {
    return along(job->to, at % job->place.width, at / job->place.width);
}

/// How many pixels of the place follow (x, y) in a straight line, up to `most`.
static int run_from(const pattern *job, int x, int y, heading way, int most) {
    int run = 0;
    while (run < most && inside(job, x + floor_div((run + 1) * way.x + 128, 256),
                                y + floor_div((run + 1) * way.y + 128, 256)))
        run++;
    return run;
}

static void spring_at(course *self, int at) {
    self->costs[at] = self->furthest[at] = progress_of(self->job, at);
    push(self, SPRINGS, arrival_at(at, self->costs[at]));
}

/// Where a patch is long and wide behind its upstream edge, water enters all along that edge.
static void open_patch(course *self, const int *members, int count) {
    pattern *job = self->job;
    heading to = job->to, left = {to.y, -to.x}, right = {-to.y, to.x};
    int width = job->place.width, first = INT_MAX, last = INT_MIN, least = INT_MAX, most = INT_MIN;
    for (const int *at = members; at < members + count; at++) {
        int ahead = progress_of(job, *at), aside = across(to, *at % width, *at / width);
        first = min_int(first, ahead), last = max_int(last, ahead);
        least = min_int(least, aside), most = max_int(most, aside);
    }
    int length = (last - first) / 256, breadth = (most - least) / 256, springs = 0;
    for (const int *at = members; at < members + count; at++) {
        int x = *at % width, y = *at / width;
        if (run_from(job, x, y, (heading){-to.x, -to.y}, 1)) continue;  // Not on that edge.
        int run = run_from(job, x, y, to, length);
        int middle_x = x + run * to.x / 512, middle_y = y + run * to.y / 512;
        if (2 * run < length || 2 * (run_from(job, middle_x, middle_y, left, breadth) +
                                     run_from(job, middle_x, middle_y, right, breadth)) <
                                    breadth)
            continue;
        spring_at(self, *at);
        springs++;
    }
    for (int i = 0; 2 * springs > breadth && i < count; i++) job->seen.pixels[members[i]] = BROAD;
}

/// Settles the cost of every pixel that the queued springs reach, and marks it with a step of 0.
static void spread(course *self) {
    static const int moves[DIRECTIONS][2] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                             {1, 0},   {-1, 1}, {0, 1},  {1, 1}};
    const pattern job = *self->job;
    int width = job.place.width;
    for (int from; (from = pop(self)) >= 0;) {
        if (job.steps[from] != NO_STEP) continue;
        job.steps[from] = 0;
        int x = from % width, y = from / width;
        for (int i = 0; i < DIRECTIONS; i++) {
            int dx = moves[i][0], dy = moves[i][1], at = from + dy * width + dx;
            if (x + dx < 0 || x + dx >= width || y + dy < 0 || y + dy >= job.place.height) continue;
            int progress = along(job.to, x + dx, y + dy);
            int step = max_int(along(job.to, dx, dy), dx && dy ? SIDEWAYS * 181 / 128 : SIDEWAYS);
            int cost = (int)min_i64((int64_t)self->costs[from] + step, UNREACHED - 1);
            if (cost >= self->costs[at] || job.steps[at] != NO_STEP ||
                progress < self->furthest[from] - CLIMB)
                continue;
            self->costs[at] = cost;
            self->furthest[at] = max_int(self->furthest[from], progress);
            push(self, i, arrival_at(at, cost));
        }
    }
}

static void fill_from_edges(course *self) {
    pattern *job = self->job;
    for (int at = 0; at < pixel_count(job->place); at++)
        if (job->place.pixels[at] && !job->seen.pixels[at])
            open_patch(
                self, job->members,
                ingle_flood(job->seen, at, ingle_flood_within, job->place.pixels, job->members));
    queue *springs = &self->queues[SPRINGS];
    if (springs->list.count)
        qsort(springs->list.items, (size_t)springs->list.count, sizeof(arrival), compare_arrivals);
    spread(self);
}

/// Puts springs at the dry pixels that are furthest upstream, again and again until none is dry.
static void fill_from_tips(course *self) {
    pattern *job = self->job;
    LIST(arrival) dry = {0};
    for (int at = 0; at < pixel_count(job->place); at++)
        if (job->place.pixels[at] && job->steps[at] == NO_STEP)
            self->out_of_memory |= !LIST_ADD(dry, arrival_at(at, progress_of(job, at)));
    if (dry.count) qsort(dry.items, (size_t)dry.count, sizeof *dry.items, compare_arrivals);
    for (int i = 0; i < dry.count;) {
        arrival end = arrival_at(0, progress_of(job, pixel_of(dry.items[i])) + 256);
        for (; i < dry.count && dry.items[i] < end; i++)
            if (job->steps[pixel_of(dry.items[i])] == NO_STEP)
                spring_at(self, pixel_of(dry.items[i]));
        spread(self);
    }
    free(dry.items);
}

/// The stretch that begins at `first` in a line of `length` pixels that lie `stride` apart.
static stretch stretch_from(const uint8_t *line, ptrdiff_t stride, int first, int length) {
    int last = first;
    while (last + 1 < length && line[(last + 1) * stride]) last++;
    return (stretch){first, last};
}

/// The lane of a pixel in a channel, counted from its middle; and the channel's `width` there.
/// `row` is the stretch of its row that holds it.
static int lane_in_channel(const course *self, int x, int y, stretch row, int grain, int *width) {
    const pattern *job = self->job;
    int most = (job->seen.pixels[y * job->place.width + x] == BROAD ? 7 : 24) * grain;
    stretch column = self->columns[x];
    int left = min_int(x - row.first, most), right = min_int(row.last - x, most);
    int up = min_int(y - column.first, most), down = min_int(column.last - y, most);
    bool upright = left + right <= up + down;
    *width = 1 + (upright ? left + right : up + down);
    if (*width > most) {
        // A pool's banks are too far off to set lanes by, so they go the way that the cost rises.
        const int *cost = self->costs + y * job->place.width + x;
        int64_t sideways = (int64_t)cost[right > 0] - cost[-(left > 0)];
        int64_t downwards =
            (int64_t)cost[down ? job->place.width : 0] - cost[up ? -job->place.width : 0];
        return llabs(downwards) >= llabs(sideways) ? x : y;
    }
    return (int)floor_div(upright ? left - right : up - down, 2);
}

static void assign_row_steps(course *self, int y) {
    const pattern job = *self->job;
    ingle_surface place = job.place;
    int grain = grain_of(place);
    noise_field streaks = {.salt = job.salt}, surges = {.salt = job.salt + 1};
    stretch row = {0};
    for (int x = 0, at = y * place.width, width; x < place.width; x++, at++) {
        if (!place.pixels[at]) continue;
        if (!x || !place.pixels[at - 1])
            row = stretch_from(place.pixels + at - x, 1, x, place.width);
        if (!y || !place.pixels[at - place.width])
            self->columns[x] = stretch_from(place.pixels + x, place.width, y, place.height);
        int lane = lane_in_channel(self, x, y, row, grain, &width);
        if (job.seen.pixels[at] == BROAD) lane = (int)floor_div(across(job.to, x, y) + 128, 256);
        lane = (int)floor_div(lane, grain);
        // Lanes drift apart to make streaks, except in a trickle, where one pulse reads better.
        int freedom = clamp_int(width / grain - 3, 0, 4), distance = self->costs[at] / grain;
        int lead =
            (dice(lane, 0, job.salt) >> 8) * 7 + noise_at(&streaks, lane * 110, distance / 28) * 14;
        int surge = noise_at(&surges, x * 12 / grain, y * 12 / grain) * 6;
        job.steps[at] = step_at((int64_t)distance + lead * freedom / 4 + surge);
    }
}

bool ingle_flow_pattern(pattern *job) {
    size_t count = (size_t)pixel_count(job->place);
    course self = {.job = job,
                   .costs = malloc(count * sizeof *self.costs),
                   .furthest = malloc(count * sizeof *self.furthest),
                   .columns = calloc((size_t)job->place.width, sizeof *self.columns)};
    self.out_of_memory = !self.costs || !self.furthest || !self.columns;
    if (!self.out_of_memory) {
        for (size_t at = 0; at < count; at++)
            self.costs[at] = job->place.pixels[at] ? UNREACHED : OUTSIDE;
        for (int i = 0; i < COUNT_OF(self.heads); i++) self.heads[i] = INT64_MAX;
        fill_from_edges(&self);
        fill_from_tips(&self);
    }
    for (int y = 0; !self.out_of_memory && y < job->place.height; y++) assign_row_steps(&self, y);
    free(self.costs);
    free(self.furthest);
    free(self.columns);
    for (int i = 0; i < COUNT_OF(self.queues); i++) free(self.queues[i].list.items);
    return !self.out_of_memory;
}
