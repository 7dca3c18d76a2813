#include "strip.h"

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"

enum {
    USUAL_ROWS = 4096,  ///< A texture this tall loads on phones too.
    MOST_ROWS = 16384,
    SMOOTH_RATE = 60,  ///< Rows a second for colours that change all the time.
    ROUNDING = 2,      ///< The ticks by which a step and its row may differ, each being rounded up.
};

/// One loop, in the picture's own time.
typedef struct {
    ingle_time length;
    ingle_time frame;  ///< The time that passes in one frame at SMOOTH_RATE, at the chosen speed.
    int step_count;    ///< One more than MOST_ROWS if there are too many to list.
    ingle_time steps[MOST_ROWS + 1];  ///< When the colours jump.
} schedule;

static bool same_indices(ingle_surface a, ingle_surface b) {
    for (int y = 0; y < a.height; y++)
        if (memcmp(ingle_surface_row(a, y), ingle_surface_row(b, y), (size_t)a.width) != 0)
            return false;
    return true;
}

/// Makes one picture of `reel`. The palettes of an animation become a timeline that loops.
static ingle_status flatten(ingle_reel *reel, ingle_picture *picture, ingle_report *report) {
    ingle_status status = ingle_reel_seek(reel, 0, report);
    if (!status) status = ingle_picture_copy(&reel->picture, picture, report);
    bool animated = reel->frame_count > 1, keyed = animated && !picture->timeline.count;
    ingle_palette_key key = {0};
    for (int i = 0; !status && i < reel->frame_count; i++) {
        status = ingle_reel_seek(reel, i, report);
        if (!status && animated) status = ingle_progress(report, "reading", i, reel->frame_count);
        if (status) break;
        const ingle_picture *frame = &reel->picture;
        bool indexed = !frame->colors && !frame->bands.count;
        if (animated && !(indexed && same_indices(frame->surface, picture->surface)))
            return ingle_fail(report, INGLE_UNSUPPORTED,
                              "its pixels move, and a shader moves only colours; 'ingle fit' makes "
                              "an animation into a picture whose colours move");
        if (!indexed)
            return ingle_fail(report, INGLE_UNSUPPORTED,
                              "it has more colours than one palette holds; reduce them with "
                              "--colors 256 or 'ingle fit'");
        if (keyed && (!i || memcmp(&key.palette, &frame->palette, sizeof key.palette) != 0)) {
            key.palette = frame->palette;
            status = ingle_picture_add_key(picture, &key, report);
        }
        key.time += reel->duration;
    }
    if (keyed) {
        picture->timeline.loops = true;
        picture->timeline.period = reel->length;
    }
    return status;
}

static ingle_time period_of(ingle_timeline timeline) {
    return timeline.period > 0 ? timeline.period : INGLE_DAY;
}

/// How long a timeline that loops lasts; 0 for any other.
static ingle_time animation_length(ingle_timeline timeline) {
    return timeline.loops && timeline.count > 1 ? period_of(timeline) : 0;
}

static ingle_time next_step(const ingle_picture *picture, ingle_time time) {
    ingle_time next = ingle_cycle_next(picture->ranges, time);
    ingle_timeline timeline = picture->timeline;
    ingle_time period = animation_length(timeline);
    if (!period) return next;
    ingle_time offset = time % period, key = add_saturated(period, timeline.keys[0].time);
    for (int i = timeline.count - 1; i >= 0 && timeline.keys[i].time > offset; i--)
        key = timeline.keys[i].time;
    return min_i64(next, add_saturated(time - offset, key));
}

static void list_steps(schedule *loop, const ingle_picture *picture, ingle_time length) {
    loop->length = length;
    loop->step_count = 0;
    for (ingle_time time = next_step(picture, 0);
         time < length - ROUNDING && loop->step_count <= MOST_ROWS; time = next_step(picture, time))
        loop->steps[loop->step_count++] = time;
}

static ingle_time row_start(const schedule *loop, int rows, int64_t row) {
    int64_t rest, time = ingle_muldiv(row, loop->length, rows, &rest);
    return time + (rest > 0);
}

/// The longest that a step waits for a row to begin. It stops looking once that reaches `enough`.
static ingle_time delay_of(const schedule *loop, int rows, ingle_time enough) {
    if (loop->step_count > MOST_ROWS) return loop->length / rows;
    ingle_time worst = 0;
    for (int i = loop->step_count - 1; i >= 0 && worst < enough; i--) {
        ingle_time step = loop->steps[i];
        int64_t row = ingle_muldiv(step - 1, rows, loop->length, NULL) + 1;
        worst = max_i64(worst, row_start(loop, rows, row) - step);
    }
    return worst > ROUNDING ? worst : 0;
}

/// The fewest rows, up to `most`, that put every step on a row; 0 if none do.
static int exact_rows(const schedule *loop, int most) {
    for (int rows = 1; rows <= most && loop->step_count < most; rows++)
        if (!delay_of(loop, rows, ROUNDING + 1)) return rows;
    return 0;
}

/// The number of rows, up to `most`, that makes `delay_of` least.
static int nearest_rows(const schedule *loop, int most) {
    int best = exact_rows(loop, most);
    if (best) return best;
    ingle_time least = INGLE_FOREVER;
    for (int rows = most; rows > most / 2; rows--) {
        ingle_time delay = delay_of(loop, rows, least);
        if (delay >= least) continue;
        least = delay;
        best = rows;
    }
    return best;
}

/// Multiplies `rows` for colours that change all the time, to about one row for each frame of a
/// 60 Hz display. If it can, it makes every such frame the start of a row.
static int smooth_rows(const schedule *loop, int rows) {
    int64_t frames = loop->length / loop->frame;
    if (frames && frames <= USUAL_ROWS && loop->length % loop->frame == 0) {
        int64_t both = frames / gcd(frames, rows) * rows;
        if (both <= USUAL_ROWS) return (int)both;
    }
    return rows * (int)max_i64(min_i64(frames / rows + 1, USUAL_ROWS / rows), 1);
}

/// Sets the loop's length and steps. With a `wanted` of 0, the ranges keep their true rates if the
/// rows can hold their whole period. Otherwise the rates are changed, as for any file that loops.
static void choose_length(schedule *loop, ingle_picture *picture, ingle_time wanted, bool blend,
                          ingle_report *report) {
    ingle_time animation = animation_length(picture->timeline);
    ingle_time period = ingle_cycle_period(picture->ranges, animation);
    if (!wanted && period != INGLE_FOREVER) {
        list_steps(loop, picture, period ? period : SMOOTH_RATE * loop->frame);
        if (period / loop->frame <= USUAL_ROWS || (!blend && exact_rows(loop, USUAL_ROWS))) return;
    }
    if (animation && wanted % animation)
        ingle_warn(report, "the loop ends part way through the animation, which lasts %lld ms",
                   (long long)(animation / INGLE_MILLISECOND));
    list_steps(loop, picture,
               ingle_cycle_loop((ingle_range *)picture->ranges.items, picture->ranges.count,
                                animation, wanted, report));
}

static int choose_rows(const schedule *loop, bool blend, bool day_runs) {
    if (blend && loop->step_count < USUAL_ROWS)
        return smooth_rows(loop, max_int(exact_rows(loop, USUAL_ROWS), 1));
    int rows = nearest_rows(loop, USUAL_ROWS);
    if (delay_of(loop, rows, INGLE_FOREVER) > loop->frame) rows = nearest_rows(loop, MOST_ROWS);
    return day_runs ? smooth_rows(loop, rows) : rows;
}

static void warn_of_rows(const schedule *loop, const palette_strip *strip, bool blend,
                         ingle_report *report) {
    bool missed = loop->step_count >= strip->rows;
    ingle_time delay = blend && !missed ? 0 : delay_of(loop, strip->rows, INGLE_FOREVER);
    ingle_time played = ingle_muldiv(delay, strip->length, loop->length, NULL);
    long long tenths = played / (INGLE_MILLISECOND / 10) + 1;
    if (delay)
        ingle_warn(report, "with %d rows of palettes, a step comes up to %lld.%lld ms late%s",
                   strip->rows, tenths / 10, tenths % 10, missed ? ", and some are missed" : "");
    if (strip->rows > USUAL_ROWS)
        ingle_warn(report, "palettes.png is %d rows tall, and some phones take only %d",
                   strip->rows, USUAL_ROWS);
}

/// Sets the strip's length and rows.
static ingle_status plan(const ingle_engine_desc *desc, palette_strip *strip, schedule *loop,
                         ingle_report *report) {
    ingle_picture *picture = &strip->picture;
    ingle_rate speed = desc->speed.num ? desc->speed : (ingle_rate){1, 1};
    speed.den = max_int(speed.den, 1);
    bool blend = desc->player.blend && picture->ranges.count;
    ingle_time day =
        picture->timeline.count > 1 && !picture->timeline.loops ? desc->player.day_length : 0;
    ingle_time wanted = ingle_muldiv(desc->length, speed.num, speed.den, NULL);
    if (desc->length && !wanted) wanted = 1;
    if (day && wanted % day)
        ingle_warn(report, "the loop ends part way through the day, which lasts %lld ms",
                   (long long)(day / INGLE_MILLISECOND));
    loop->frame = max_i64(ingle_muldiv(INGLE_SECOND / SMOOTH_RATE, speed.num, speed.den, NULL), 1);
    choose_length(loop, picture, wanted ? wanted : day, blend, report);
    strip->length = max_i64(ingle_muldiv(loop->length, speed.den, speed.num, NULL), 1);

    int64_t rows = desc->fps.num ? add_saturated(ingle_rate_count(desc->fps, strip->length - 1), 1)
                                 : choose_rows(loop, blend, day);
    if (rows > MOST_ROWS)
        return ingle_fail(report, INGLE_TOO_LARGE,
                          "that rate needs %lld palettes, and a texture holds %d; lower the rate "
                          "or shorten the loop",
                          (long long)rows, MOST_ROWS);
    strip->rows = (int)rows;
    warn_of_rows(loop, strip, blend, report);
    return INGLE_OK;
}

static ingle_status fill_rows(ingle_player_desc show, palette_strip *strip, const schedule *loop,
                              ingle_report *report) {
    strip->palettes = malloc((size_t)strip->rows * sizeof *strip->palettes);
    if (!strip->palettes) return ingle_no_memory(report);
    ingle_picture colors = strip->picture, copy;
    colors.surface.width = colors.surface.height = 1;
    show.ranges = (ingle_ranges){0};
    show.day_speed = (ingle_rate){0};
    show.report = report;
    ingle_source *player = NULL;
    ingle_status status = ingle_picture_copy(&colors, &copy, report);
    if (!status) status = ingle_reel_from(&copy, &show.reel, report);
    if (!status) status = ingle_player_create(&show, &player);
    for (int row = 0; !status && row < strip->rows; row++) {
        ingle_frame frame;
        status = ingle_source_frame(player, row_start(loop, strip->rows, row), &frame, report);
        if (!status) strip->palettes[row] = *frame.palette;
        if (!status) status = ingle_progress(report, "cycling", row, strip->rows);
    }
    ingle_source_destroy(player);
    return status;
}

ingle_status ingle_strip_make(const ingle_engine_desc *desc, palette_strip *strip,
                              ingle_report *report) {
    *strip = (palette_strip){0};
    schedule *loop = malloc(sizeof *loop);
    if (!loop) return ingle_no_memory(report);
    ingle_status status = flatten(desc->player.reel, &strip->picture, report);
    if (!status && desc->player.ranges.count)
        status = ingle_picture_set_ranges(&strip->picture, desc->player.ranges, report);
    if (desc->player.palette) strip->picture.timeline.count = 0;
    if (!status) status = plan(desc, strip, loop, report);
    if (!status) status = fill_rows(desc->player, strip, loop, report);
    free(loop);
    return status;
}

void ingle_strip_free(palette_strip *strip) {
    ingle_picture_free(&strip->picture);
    free(strip->palettes);
}
