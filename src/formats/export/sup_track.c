// A set is decoded only once the one before it is showing, so one palette and one object for each
// window can be overwritten freely. A step that leaves no time for that is dropped.

#include "sup_track.h"

/// A player's clock, its rates in bytes or pixels a second, and its memory.
enum {
    TICKS = 90000,
    INPUT_RATE = 2000000,
    DECODING_RATE = 16000000,
    DRAWING_RATE = 32000000,
    INPUT_BUFFER = 1 << 20,
    OBJECT_BUFFER = 4 << 20,
    OBJECT_IDS = 64,
    LARGEST_PLANE = 1920 * 1080,
    LARGEST_CODE = (1 << 24) - 5,
};

/// How a step is to be written.
typedef struct {
    bool opens;   ///< It starts a new epoch.
    bool vital;   ///< It is shown late rather than not at all, and others give way to it.
    bool resent;  ///< Its objects are sent, even if the player has them already.
} role;

/// What the shots of an epoch cover.
typedef struct {
    box halves[2];
    bool both_at_once;
} coverage;

/// An object's id, which keeps its size through the epoch.
typedef struct {
    int window, width, height, version;
} slot;

/// What the player holds.
typedef struct {
    box windows[2];
    int window_count;
    slot slots[OBJECT_IDS];
    int slot_count;
    int64_t slot_area;
    sup_set last;  ///< It has no step until the epoch has begun.
    int palettes;
} epoch;

static int64_t area_of(box a) {
    return (int64_t)(a.right - a.left) * (a.bottom - a.top);
}

static box plane_of(const sup_track *track) {
    return (box){0, 0, track->width, track->height};
}

/// No disc has a plane above 1080 lines. A player of one is taken to be faster and larger to match.
static int64_t scaled(const sup_track *track, int64_t amount) {
    return amount * max_i64(area_of(plane_of(track)), LARGEST_PLANE) / LARGEST_PLANE;
}

static int64_t ticks_for(const sup_track *track, int64_t amount, int64_t rate) {
    rate = scaled(track, rate);
    return (amount * TICKS + rate - 1) / rate;
}

static int64_t tick_of(const sup_track *track, int64_t frame) {
    return add_saturated(track->origin, ingle_rate_time(track->fps, frame)) /
           (INGLE_SECOND / TICKS);
}

/// The first frame from `frame` on that is shown no sooner than `tick`.
static int64_t frame_by(const sup_track *track, int64_t frame, int64_t tick) {
    if (tick_of(track, frame) >= tick) return frame;
    ingle_time time = ingle_muldiv(tick, INGLE_SECOND / TICKS, 1, NULL) - track->origin;
    return ingle_rate_count(track->fps, time - 1) + 1;
}

// Windows and objects

/// A box of the given size around `inner`, as far as `outer` lets it be.
static box placed(box inner, int width, int height, box outer) {
    int left = min_int(inner.left, outer.right - width);
    int top = min_int(inner.top, outer.bottom - height);
    return (box){left, top, left + width, top + height};
}

static box at_least_side(box inner, box outer) {
    ingle_rect rect = rect_of(inner);
    return placed(inner, max_int(rect.width, SUP_LEAST_SIDE), max_int(rect.height, SUP_LEAST_SIDE),
                  outer);
}

static box joined(box a, box b) {
    return box_empty(b) ? a : box_around(a, b);
}

static void cover(coverage *all, const sup_shot *shot) {
    if (!shot) return;
    for (int i = 0; i < 2; i++) all->halves[i] = joined(all->halves[i], shot->halves[i]);
    all->both_at_once |= !box_empty(shot->halves[0]) && !box_empty(shot->halves[1]);
}

/// ExoPlayer shows one object, so titles at the top and bottom together get two only when lean.
static int choose_windows(const sup_track *track, coverage all, box *windows) {
    box top = all.halves[0], bottom = all.halves[1];
    bool two = !box_empty(top) && !box_empty(bottom) && (track->lean || !all.both_at_once) &&
               bottom.top - top.bottom >= max_int(track->height / 8, 2 * SUP_LEAST_SIDE);
    windows[0] = at_least_side(two ? top : joined(top, bottom), plane_of(track));
    windows[1] = two ? at_least_side(bottom, plane_of(track)) : (box){0};
    return 1 + two;
}

static int64_t time_for_windows(const sup_track *track, const box *windows, int64_t rate) {
    return ticks_for(track, area_of(windows[0]), rate) +
           ticks_for(track, area_of(windows[1]), rate);
}

/// From the start of decoding to the showing of an epoch's first set, which also clears the plane.
static int64_t opening_time(const sup_track *track, const box *windows, int64_t decoding) {
    return max_i64(ticks_for(track, area_of(plane_of(track)), DRAWING_RATE), decoding) +
           time_for_windows(track, windows, DRAWING_RATE);
}

static bool can_open(const sup_track *track, const box *windows, int64_t from, int64_t to) {
    return tick_of(track, to) - tick_of(track, from) >
           opening_time(track, windows, time_for_windows(track, windows, DECODING_RATE));
}

bool ingle_sup_gap_suffices(const sup_track *track, int64_t from, int64_t to) {
    return can_open(track, (box[2]){plane_of(track)}, from, to);
}

/// Finds an id for an object of at least the size of `wanted`. Room is always kept for one as
/// large as each window, which can take anything.
static int choose_slot(const sup_track *track, epoch *state, int window, box wanted) {
    ingle_rect size = rect_of(wanted);
    int best = -1;
    int64_t least = INT64_MAX, area = area_of(wanted);
    for (int id = 0; id < state->slot_count; id++) {
        slot each = state->slots[id];
        int64_t its = (int64_t)each.width * each.height;
        if (each.window != window || each.width < size.width || each.height < size.height ||
            its >= least)
            continue;
        best = id;
        least = its;
    }
    int64_t kept = area_of(state->windows[0]) + area_of(state->windows[1]);
    bool room = state->slot_count < OBJECT_IDS - 2 &&
                state->slot_area + area + kept <= scaled(track, OBJECT_BUFFER);
    if (best >= 0 && (!room || least <= area + area / 8)) return best;
    if (!room) size = rect_of(state->windows[window]);
    state->slots[state->slot_count] = (slot){window, size.width, size.height, 0};
    state->slot_area += (int64_t)size.width * size.height;
    return state->slot_count++;
}

/// Adds the shot's objects to `set`, and gives the time that they take to decode.
static int64_t add_objects(const sup_track *track, epoch *state, const sup_shot *shot,
                           sup_set *set) {
    int64_t decoding = 0;
    set->object_count = 0;
    for (int window = 0; window < state->window_count; window++) {
        box area = state->window_count == 2 ? shot->halves[window]
                                            : joined(shot->halves[0], shot->halves[1]);
        if (box_empty(area)) continue;
        area = at_least_side(area, state->windows[window]);
        int id = choose_slot(track, state, window, area);
        slot *chosen = &state->slots[id];
        area = placed(area, chosen->width, chosen->height, state->windows[window]);
        int64_t ticks = ticks_for(track, area_of(area), DECODING_RATE);
        set->objects[set->object_count++] =
            (sup_object){id, chosen->version++, window, area, ticks, NULL, 0};
        decoding += ticks;
    }
    return decoding;
}

// Sets

/// Makes `state->last` the set for `step`, shown at the step's own time.
static void compose(const sup_track *track, epoch *state, const sup_step *step, bool resent) {
    sup_set *set = &state->last;
    const sup_step *before = set->step;
    set->form = !step->shot                            ? SUP_CLEAR
                : !before                              ? SUP_EPOCH_START
                : resent || before->shot != step->shot ? SUP_ACQUISITION
                                                       : SUP_PALETTE_ONLY;
    int64_t lead = set->drawing + 1;
    if (set->form == SUP_CLEAR) {
        set->object_count = 0;
    } else if (set->form != SUP_PALETTE_ONLY) {
        int64_t decoding = add_objects(track, state, step->shot, set);
        lead = before ? decoding + set->drawing : opening_time(track, state->windows, decoding);
    }
    if (step->shot) set->palette_version = state->palettes++;
    set->step = step;
    set->shown = tick_of(track, step->frame);
    set->decoded = set->shown - lead;
}

/// Puts the set off until a frame for which decoding begins no sooner than `tick`; gives the frame.
static int64_t put_off(const sup_track *track, sup_set *set, int64_t tick) {
    int64_t lead = set->shown - set->decoded;
    int64_t frame = frame_by(track, set->step->frame, tick + lead);
    set->shown = tick_of(track, frame);
    set->decoded = set->shown - lead;
    return frame;
}

static ingle_status encode_objects(sup_track *track, sup_set *set, ingle_report *report) {
    if (track->coded_shot == set->step->shot && set->object_count == 1 &&
        rect_equal(rect_of(track->coded.area), rect_of(set->objects[0].area))) {
        set->objects[0].code = track->coded.code;
        set->objects[0].size = track->coded.size;
        return INGLE_OK;
    }
    size_t bound = 0;
    for (int i = 0; i < set->object_count; i++)
        bound += ingle_sup_shot_bound(set->step->shot, set->objects[i].area);
    if (bound > INT_MAX || !LIST_RESERVE(track->code, (int)bound)) return ingle_no_memory(report);
    uint8_t *code = track->code.items;
    for (sup_object *each = set->objects; each < set->objects + set->object_count; each++) {
        each->code = code;
        each->size = ingle_sup_shot_encode(set->step->shot, each->area, code);
        code += each->size;
        if (each->size > LARGEST_CODE)
            return ingle_fail(report, INGLE_TOO_LARGE,
                              "a picture has too much detail for a Blu-ray title");
    }
    track->coded_shot = set->step->shot;
    track->coded = set->objects[0];
    return INGLE_OK;
}

/// The set's size, near enough and never too little.
static int64_t size_of(const sup_set *set) {
    int64_t size = 100 + (set->step->shot ? 5 * set->step->shot->entry_count : 0);
    for (int i = 0; set->form != SUP_PALETTE_ONLY && i < set->object_count; i++)
        size += (int64_t)(set->objects[i].size + set->objects[i].size / 2048) + 24;
    return size;
}

/// Whether showing `state->last` leaves the time to show `next` when it is due.
static bool leaves_time(const sup_track *track, const epoch *state, const sup_step *next,
                        bool resent) {
    epoch after = *state;
    compose(track, &after, next, resent);
    return after.last.decoded > state->last.shown;
}

/// A run of steps, with the frame at which the last of them ends.
typedef struct {
    const sup_step *steps;
    role *roles;
    int count;
    int64_t end;
} passage;

static int64_t end_of(passage all, int i) {
    return i + 1 < all.count ? all.steps[i + 1].frame : all.end;
}

/// Whether the set for step `i`, put off to `frame`, is still worth showing. `vital` is the first
/// vital step from `i` on.
static bool worth_showing(sup_track *track, const epoch *state, passage all, int i, int vital,
                          int64_t frame) {
    if (i != vital)
        return frame < end_of(all, i) &&
               (vital == all.count ||
                leaves_time(track, state, &all.steps[vital], all.roles[vital].resent));
    // Only an animation gets half a second behind, and showing this step would put it further so.
    bool hopeless =
        all.steps[i].shot && state->last.shown > tick_of(track, end_of(all, i)) + TICKS / 2;
    track->hurried |= hopeless;
    return !hopeless;
}

static ingle_status write_step(sup_track *track, epoch *kept, passage all, int i, int vital,
                               ingle_report *report) {
    const sup_step *step = &all.steps[i];
    if (!step->shot && !kept->last.object_count) return INGLE_OK;
    epoch state = *kept;
    sup_set *set = &state.last;
    compose(track, &state, step, all.roles[i].resent);
    int64_t idle_from = track->number ? track->shown + 1 : 0;
    if (!worth_showing(track, &state, all, i, vital, put_off(track, set, idle_from)))
        return INGLE_OK;
    if (step->shot && set->form != SUP_PALETTE_ONLY) {
        ingle_status status = encode_objects(track, set, report);
        if (status) return status;
    }
    // The input buffer fills at its rate. Half of it is kept for the steps that are vital.
    int64_t size = size_of(set), buffer = scaled(track, INPUT_BUFFER);
    int64_t allowed = max_i64((i == vital ? buffer : buffer / 2) - size, 0);
    int64_t wait = ticks_for(track, max_i64(track->unfilled - allowed, 0), INPUT_RATE);
    if (track->decoded + wait > set->decoded &&
        !worth_showing(track, &state, all, i, vital, put_off(track, set, track->decoded + wait)))
        return INGLE_OK;
    int64_t arrived =
        ingle_muldiv(set->decoded - track->decoded, scaled(track, INPUT_RATE), TICKS, NULL);
    track->unfilled = max_i64(track->unfilled - arrived, 0) + size;
    track->overfull |= size > buffer;
    set->number = (int)(track->number++ & 0xffff);
    ingle_sup_emit_set(track->out, set);
    track->decoded = set->decoded;
    track->shown = set->shown;
    *kept = state;
    return INGLE_OK;
}

// Epochs

/// Whether there is a step `i`, and it shows a shot for more than one frame.
static bool held(passage all, int i) {
    return i >= 0 && i < all.count && all.steps[i].shot && end_of(all, i) - all.steps[i].frame > 1;
}

static int opacity_of(const sup_step *step) {
    int most = 0;
    for (int entry = 1; entry < step->shot->entry_count; entry++)
        most = max_int(most, step->palette.colors[step->shot->index_of[entry]].a);
    return most;
}

/// Gives roles to steps `from` up to `to`, each of which lasts one frame. Most often they are a
/// fade or a dissolve beside a title that is held, and may be dropped. If not, they are the title:
/// its most opaque step must be seen, and ExoPlayer must be sent all that are strong enough to
/// read.
static void assign_brief_roles(const sup_track *track, passage all, int from, int to) {
    // Up to three opaque steps are taken for very short titles, and not for an animation.
    for (int i = from; i < to && to - from <= 3; i++)
        all.roles[i].vital = opacity_of(&all.steps[i]) == 255;
    bool beside_held = held(all, from - 1) || held(all, to);
    if (beside_held && ingle_rate_time(track->fps, to - from) <= 2 * INGLE_SECOND) return;
    int strongest = from, most = 0;
    for (int i = from; i < to; i++) {
        int opacity = opacity_of(&all.steps[i]);
        if (opacity > most) strongest = i;
        most = max_int(most, opacity);
    }
    all.roles[strongest].vital |= !beside_held;
    for (int i = from; i < to && !track->lean; i++)
        all.roles[i].resent = 2 * opacity_of(&all.steps[i]) >= most;
}

/// ExoPlayer shows nothing after a set without an object, so each held step sends its objects
/// again.
static void assign_roles(const sup_track *track, passage all) {
    for (int i = 0, from = 0; i <= all.count; i++) {
        if (i < all.count && all.steps[i].shot && !held(all, i)) continue;
        if (from < i) assign_brief_roles(track, all, from, i);
        from = i + 1;
        if (!held(all, i)) continue;
        all.roles[i].vital = true;
        all.roles[i].resent = !track->lean;
    }
    // A gap within an epoch is short and may be dropped, but the last must clear the screen.
    if (!all.steps[all.count - 1].shot) all.roles[all.count - 1].vital = true;
}

static ingle_status write_epoch(sup_track *track, passage all, ingle_report *report) {
    coverage covered = {0};
    for (int i = 0; i < all.count; i++) cover(&covered, all.steps[i].shot);
    epoch state = {0};
    state.window_count = choose_windows(track, covered, state.windows);
    state.last = (sup_set){.width = track->width,
                           .height = track->height,
                           .rate_code = track->rate_code,
                           .drawing = time_for_windows(track, state.windows, DRAWING_RATE),
                           .windows = {state.windows[0], state.windows[1]},
                           .window_count = state.window_count};
    assign_roles(track, all);
    ingle_status status = INGLE_OK;
    for (int i = 0, vital = 0; !status && i < all.count; i++) {
        while (vital < all.count && (vital < i || !all.roles[vital].vital)) vital++;
        status = write_step(track, &state, all, i, vital, report);
    }
    track->coded_shot = NULL;
    return status;
}

/// The time that an epoch takes to open depends on all that it covers, so this works backwards.
static void find_epochs(const sup_track *track, passage all) {
    coverage covered = {0};
    for (int i = all.count - 1; i > 0; i--) {
        cover(&covered, all.steps[i].shot);
        if (all.steps[i - 1].shot) continue;
        box windows[2];
        choose_windows(track, covered, windows);
        all.roles[i].opens = can_open(track, windows, all.steps[i - 1].frame, all.steps[i].frame);
        if (all.roles[i].opens) covered = (coverage){0};
    }
}

ingle_status ingle_sup_track_write(sup_track *track, const sup_step *steps, int count, int64_t end,
                                   ingle_report *report) {
    passage all = {steps, calloc((size_t)count, sizeof(role)), count, end};
    if (!all.roles) return ingle_no_memory(report);
    find_epochs(track, all);
    ingle_status status = INGLE_OK;
    for (int from = 0, to = 1; !status && to <= count; to++) {
        if (to < count && !all.roles[to].opens) continue;
        status = write_epoch(
            track, (passage){steps + from, all.roles + from, to - from, end_of(all, to - 1)},
            report);
        from = to;
    }
    free(all.roles);
    return status;
}

bool ingle_sup_track_wrapped(const sup_track *track) {
    return track->shown > UINT32_MAX;
}
