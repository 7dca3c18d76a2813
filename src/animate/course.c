// The course of a flow: how far the water has come, and in which lane it runs.
//
// Distance spreads from the sources by Dijkstra's method. A step within 53 degrees of the direction
// asked for costs just its progress that way, so fronts stay straight in open water; any other step
// has a cost of its own, so they turn with a channel.

#include "animate.h"
#include "core/list.h"

enum {
    SIDEWAYS = 154,   ///< The cost of a step of 256 that makes no progress.
    CLIMB = 2 * 256,  ///< How far water may run backwards, over a ragged bank.
    BROAD = 2,        ///< In `seen`: the pixel's patch is open water, not a channel.
    UNREACHED = INT_MAX,
};

typedef struct {
    int cost, at;
} arrival;

typedef struct {
    pattern *job;
    int *costs;
    int *lowest;         ///< For each pixel, the furthest along that its path has been.
    LIST(arrival) heap;  ///< Ties go to the lower `at`, so that the order is fixed.
    bool starved;
} course;

static bool sooner(arrival a, arrival b) {
    return a.cost != b.cost ? a.cost < b.cost : a.at < b.at;
}

static void push(course *self, arrival added) {
    if (!LIST_ADD(self->heap, added)) {
        self->starved = true;
        return;
    }
    arrival *heap = self->heap.items;
    int at = self->heap.count - 1;
    for (; at && sooner(added, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

static arrival pop(course *self) {
    arrival *heap = self->heap.items, first = heap[0], last = heap[--self->heap.count];
    int at = 0;
    for (int child; (child = 2 * at + 1) < self->heap.count; at = child) {
        child += child + 1 < self->heap.count && sooner(heap[child + 1], heap[child]);
        if (!sooner(heap[child], last)) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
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
    self->costs[at] = self->lowest[at] = progress_of(self->job, at);
    push(self, (arrival){self->costs[at], at});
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
        if (run_from(job, x, y, (heading){-to.x, -to.y}, 1)) continue;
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

/// Spreads from the springs, to pixels that have not been settled. Those have a step.
static void spread(course *self) {
    pattern *job = self->job;
    while (self->heap.count) {
        arrival next = pop(self);
        if (job->steps[next.at] != NO_STEP) continue;
        job->steps[next.at] = 0;
        int x = next.at % job->place.width, y = next.at / job->place.width;
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) {
                int at = next.at + dy * job->place.width + dx;
                if (!inside(job, x + dx, y + dy) || job->steps[at] != NO_STEP) continue;
                int progress = along(job->to, x + dx, y + dy);
                int step =
                    max_int(along(job->to, dx, dy), dx && dy ? SIDEWAYS * 181 / 128 : SIDEWAYS);
                int cost = (int)min_i64((int64_t)next.cost + step, UNREACHED - 1);
                if (progress < self->lowest[next.at] - CLIMB || cost >= self->costs[at]) continue;
                self->costs[at] = cost;
                self->lowest[at] = max_int(self->lowest[next.at], progress);
                push(self, (arrival){cost, at});
            }
    }
}

static int compare_arrivals(const void *a, const void *b) {
    return sooner(*(const arrival *)b, *(const arrival *)a) -
           sooner(*(const arrival *)a, *(const arrival *)b);
}

/// Water rises at the highest pixels that it has not reached, until it has reached them all.
static void fill_from_tips(course *self) {
    pattern *job = self->job;
    LIST(arrival) dry = {0};
    for (int at = 0; at < pixel_count(job->place); at++)
        if (job->place.pixels[at] && job->steps[at] == NO_STEP)
            self->starved |= !LIST_ADD(dry, (arrival){progress_of(job, at), at});
    if (dry.count) qsort(dry.items, (size_t)dry.count, sizeof *dry.items, compare_arrivals);
    for (int i = 0; i < dry.count;) {
        for (int level = dry.items[i].cost; i < dry.count && dry.items[i].cost < level + 256; i++)
            if (job->steps[dry.items[i].at] == NO_STEP) spring_at(self, dry.items[i].at);
        spread(self);
    }
    free(dry.items);
}

/// The lane of a pixel in a channel, counted from its middle; and the channel's `width` there.
static int lane_in_channel(const course *self, int x, int y, int grain, int *width) {
    const pattern *job = self->job;
    int most = (job->seen.pixels[y * job->place.width + x] == BROAD ? 7 : 24) * grain;
    int left = run_from(job, x, y, (heading){-256, 0}, most);
    int right = run_from(job, x, y, (heading){256, 0}, most);
    int up = run_from(job, x, y, (heading){0, -256}, most);
    int down = run_from(job, x, y, (heading){0, 256}, most);
    bool upright = left + right <= up + down;
    *width = 1 + (upright ? left + right : up + down);
    if (*width > most) {
        // The banks of a pool say little, so there the lanes follow the water itself.
        const int *cost = self->costs + y * job->place.width + x;
        int64_t sideways = (int64_t)cost[right > 0] - cost[-(left > 0)];
        int64_t downwards =
            (int64_t)cost[down ? job->place.width : 0] - cost[up ? -job->place.width : 0];
        return llabs(downwards) >= llabs(sideways) ? x : y;
    }
    return (int)floor_div(upright ? left - right : up - down, 2);
}

static void assign_steps(const course *self) {
    pattern *job = self->job;
    int grain = grain_of(job->place);
    for (int at = 0; at < pixel_count(job->place); at++) {
        if (!job->place.pixels[at]) continue;
        int x = at % job->place.width, y = at / job->place.width, width;
        int lane = lane_in_channel(self, x, y, grain, &width), distance = self->costs[at] / grain;
        if (job->seen.pixels[at] == BROAD) lane = (int)floor_div(across(job->to, x, y) + 128, 256);
        lane = (int)floor_div(lane, grain);
        // Lanes drift apart to make streaks, except in a trickle, where one pulse reads better.
        int freedom = clamp_int(width / grain - 3, 0, 4);
        int lead = (dice(lane, 0, job->salt) >> 8) * 7 +
                   ingle_smooth_noise(lane * 110, distance / 28, job->salt) * 14;
        int surge = ingle_smooth_noise(x * 12 / grain, y * 12 / grain, job->salt + 1) * 6;
        job->steps[at] =
            (uint8_t)wrap(floor_div((int64_t)distance + lead * freedom / 4 + surge, 256), STEPS);
    }
}

bool ingle_flow_pattern(pattern *job) {
    size_t count = (size_t)pixel_count(job->place);
    course self = {job, malloc(count * sizeof(int)), malloc(count * sizeof(int)), {0}, false};
    self.starved = !self.costs || !self.lowest;
    if (!self.starved) {
        for (size_t at = 0; at < count; at++) self.costs[at] = UNREACHED;
        for (int at = 0; at < (int)count; at++)
            if (job->place.pixels[at] && !job->seen.pixels[at])
                open_patch(&self, job->members,
                           ingle_flood(job->seen, at, ingle_flood_within, job->place.pixels,
                                       job->members));
        spread(&self);
        fill_from_tips(&self);
    }
    if (!self.starved) assign_steps(&self);
    free(self.costs);
    free(self.lowest);
    free(self.heap.items);
    return !self.starved;
}
