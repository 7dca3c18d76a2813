// Blu-ray titles (.sup). A frame's indices become a shot, and each palette that shows the shot
// becomes a step. Steps are held back until there is a gap in the titles, since only then is it
// known what windows they need. sup_track.c then times and writes them.

#include <string.h>

#include "exporter.h"
#include "sup_track.h"

enum {
    MOST_ALIASES = 1024,
    MOST_STEPS_IN_SHOT = 4096,
    MOST_WAITING = 64 << 20,  ///< Bytes, beyond which titles are written without waiting for a gap.
};

/// Where the shot has index `was`, the frame may now have `is`.
typedef struct {
    uint8_t was, is;
} alias;

typedef struct {
    exporter base;
    sup_track track;
    uint8_t ground;       ///< The index of the background, taken from the first pixel.
    sup_extent *extents;  ///< One for each row.
    /// The current shot. It is kept while both indices of every alias have the same colour, so
    /// drawing that does not show, as in a hidden page, adds nothing to the track.
    sup_shot *shot;
    alias aliases[MOST_ALIASES];
    int alias_count;
    ingle_index_set aliased[256];
    LIST(sup_step) steps;  ///< They own their shots.
    int shot_steps;        ///< How many of the last steps are of `shot`.
    size_t waiting;        ///< The bytes that the steps and their shots hold.
    int64_t end;           ///< The frame of the video at which the last frame put ends.
    bool behind;   ///< That frame was too brief to show, so the next counts even if unchanged.
    bool reduced;  ///< Some shot had too many colours.
} sup_writer;

/// The first frame of the video that shows what happens at `time`.
static int64_t frame_at(const sup_writer *self, ingle_time time) {
    return time ? ingle_rate_count(self->track.fps, time - 1) + 1 : 0;
}

/// `steps` must not be empty.
static sup_step *last_step(const sup_writer *self) {
    return &self->steps.items[self->steps.count - 1];
}

static void free_steps(sup_writer *self) {
    for (int i = 0; i < self->steps.count; i++)
        if (i + 1 == self->steps.count ||
            self->steps.items[i + 1].shot != self->steps.items[i].shot)
            ingle_sup_shot_free(self->steps.items[i].shot);
    self->steps.count = 0;
    self->waiting = 0;
}

static ingle_status write_steps(sup_writer *self, int64_t end, ingle_report *report) {
    if (!self->steps.count) return INGLE_OK;
    ingle_status status =
        ingle_sup_track_write(&self->track, self->steps.items, self->steps.count, end, report);
    free_steps(self);
    return status;
}

static void end_shot(sup_writer *self) {
    if (self->shot_steps)
        self->reduced |= !ingle_sup_shot_settle(self->shot, last_step(self) + 1 - self->shot_steps,
                                                self->shot_steps);
    else
        ingle_sup_shot_free(self->shot);
    self->shot = NULL;
    self->shot_steps = 0;
    for (int i = 0; i < self->alias_count; i++)
        self->aliased[self->aliases[i].was] = (ingle_index_set){{0}};
    self->alias_count = 0;
}

/// Adds an alias for each pixel from `x` to `right` whose index is no longer the shot's. Gives
/// false if such a change can be seen, or there are too many.
static bool note_aliases(sup_writer *self, const uint8_t *row, int y, int x, int right,
                         const ingle_color *colors) {
    for (const sup_run *run = self->shot->runs.items + self->shot->first_run[y]; x < right; run++)
        for (int end = min_int(run->end, right); x < end; x++) {
            uint8_t was = run->index, is = row[x];
            if (was == is || ingle_index_set_has(&self->aliased[was], is)) continue;
            if (self->alias_count == MOST_ALIASES || !ingle_color_equal(colors[was], colors[is]))
                return false;
            ingle_index_set_add(&self->aliased[was], is);
            self->aliases[self->alias_count++] = (alias){was, is};
        }
    return true;
}

static bool shows(const sup_shot *shot, const ingle_palette *palette) {
    for (int i = 0; i < shot->used_count; i++)
        if (palette->colors[shot->used[i]].a) return true;
    return false;
}

/// Takes in the frame's damage, and says whether the shot can still show the frame.
static bool follow_damage(sup_writer *self, const ingle_frame *frame,
                          const ingle_palette *palette) {
    const ingle_color *colors = palette->colors;
    ingle_rect whole = ingle_surface_rect(frame->surface);
    if (!frame->damage) self->ground = frame->surface.pixels[0];
    int count = frame->damage ? frame->damage->rect_count : 1;
    bool serves = self->shot && (!count || (self->shot_steps && shows(self->shot, palette)));
    for (int i = 0; serves && i < self->alias_count; i++)
        serves = ingle_color_equal(colors[self->aliases[i].was], colors[self->aliases[i].is]);
    for (int i = 0; i < count; i++) {
        box area =
            box_of(frame->damage ? ingle_rect_intersect(frame->damage->rects[i], whole) : whole);
        for (int y = area.top; y < area.bottom; y++) {
            sup_extent *extent = &self->extents[y];
            extent->left = extent->right ? min_int(extent->left, area.left) : area.left;
            extent->right = max_int(extent->right, area.right);
            serves = serves && note_aliases(self, ingle_surface_row(frame->surface, y), y,
                                            area.left, area.right, colors);
        }
    }
    return serves && self->shot_steps < MOST_STEPS_IN_SHOT;
}

static bool look_alike(const sup_shot *shot, const ingle_palette *a, const ingle_palette *b) {
    for (int i = 0; i < shot->used_count; i++)
        if (!ingle_color_equal(a->colors[shot->used[i]], b->colors[shot->used[i]])) return false;
    return true;
}

static ingle_status add_clear(sup_writer *self, int64_t frame, ingle_report *report) {
    if (self->shot_steps) end_shot(self);
    if (!self->steps.count || !last_step(self)->shot ||
        LIST_ADD(self->steps, (sup_step){.frame = frame}))
        return INGLE_OK;
    return ingle_no_memory(report);
}

static ingle_status add_step(sup_writer *self, const sup_step *step, ingle_report *report) {
    if (self->shot_steps && look_alike(step->shot, &last_step(self)->palette, &step->palette))
        return INGLE_OK;
    if (!self->shot_steps) {
        bool gap = self->steps.count && !last_step(self)->shot &&
                   ingle_sup_gap_suffices(&self->track, last_step(self)->frame, step->frame);
        if (gap || self->waiting > MOST_WAITING) {
            ingle_status status = write_steps(self, step->frame, report);
            if (status) return status;
        }
        self->waiting += (size_t)step->shot->runs.room * sizeof(sup_run) + sizeof(sup_shot) +
                         (size_t)step->shot->height * sizeof(int);
    }
    if (!LIST_ADD(self->steps, *step)) return ingle_no_memory(report);
    self->shot_steps++;
    self->waiting += sizeof *step;
    return INGLE_OK;
}

static ingle_status put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    sup_writer *self = (sup_writer *)base;
    sup_step step = {.frame = max_i64(frame_at(self, frame->time), self->end)};
    self->end = max_i64(frame_at(self, frame->until), step.frame);
    if (!self->behind && ingle_frame_unchanged(frame)) return INGLE_OK;
    for (int i = 0; i < 256; i++)
        if (frame->palette->colors[i].a) step.palette.colors[i] = frame->palette->colors[i];
    // A frame that falls between two of the video's is never seen, but its damage counts.
    self->behind = self->end == step.frame;
    if (!follow_damage(self, frame, &step.palette)) end_shot(self);
    if (self->behind) return INGLE_OK;
    if (!self->shot) self->shot = ingle_sup_shot_take(frame->surface, self->ground, self->extents);
    if (!self->shot) return ingle_no_memory(report);
    step.shot = self->shot;
    return shows(step.shot, &step.palette) ? add_step(self, &step, report)
                                           : add_clear(self, step.frame, report);
}

static ingle_status finish(exporter *base, ingle_report *report) {
    sup_writer *self = (sup_writer *)base;
    ingle_status status = add_clear(self, self->end, report);
    if (!status) status = write_steps(self, self->end + 1, report);
    if (status) return status;
    const struct {
        bool happened;
        const char *words;
    } troubles[] = {
        {!self->track.number, "nothing shows, so the track is empty"},
        {self->reduced, "this format holds 254 colours at once, so the most alike are joined"},
        {self->track.overfull, "a picture has more detail than a disc player's buffer holds"},
        {self->track.hurried,
         "pictures come faster than a disc player decodes, so some are dropped"},
        {ingle_sup_track_wrapped(&self->track), "the format's clock begins again after 13:15:21"},
    };
    for (int i = 0; i < COUNT_OF(troubles); i++)
        if (troubles[i].happened) ingle_warn(report, "%s: %s", base->name, troubles[i].words);
    return INGLE_OK;
}

static bool is_disc_size(int width, int height) {
    return (width == 1920 && height == 1080) || (width == 1280 && height == 720) ||
           (width == 720 && (height == 576 || height == 480));
}

static ingle_status open_sup(exporter *base, ingle_report *report) {
    sup_writer *self = (sup_writer *)base;
    const ingle_export_desc *desc = base->desc;
    if (base->width < SUP_LEAST_SIDE || base->height < SUP_LEAST_SIDE)
        return ingle_fail(report, INGLE_INVALID, "%s: Blu-ray titles need a frame of 8x8 or more",
                          base->name);
    if (desc->track_start < 0)
        return ingle_fail(report, INGLE_INVALID, "a track cannot start before time 0");
    ingle_rate fps = desc->fps.num ? base->fps : (ingle_rate){24000, 1001};
    bool disc_rate;
    self->track = (sup_track){.out = &base->out,
                              .width = base->width,
                              .height = base->height,
                              .rate_code = ingle_sup_rate_code(fps, &disc_rate),
                              .fps = fps,
                              .origin = desc->track_start,
                              .lean = desc->lean_track};
    if (!is_disc_size(base->width, base->height))
        ingle_warn(report,
                   "%s: %dx%d will do in Matroska, but a disc needs 1920x1080, 1280x720, 720x576 "
                   "or 720x480",
                   base->name, base->width, base->height);
    if (!disc_rate)
        ingle_warn(report,
                   "%s: %g frames a second will do in Matroska, but a disc needs 23.976, 24, 25, "
                   "29.97, 50, 59.94 or 60",
                   base->name, (double)fps.num / fps.den);
    self->extents = calloc((size_t)base->height, sizeof *self->extents);
    return self->extents ? INGLE_OK : ingle_no_memory(report);
}

static void close_sup(exporter *base) {
    sup_writer *self = (sup_writer *)base;
    if (!self->shot_steps) ingle_sup_shot_free(self->shot);
    free_steps(self);
    free(self->steps.items);
    free(self->extents);
    free(self->track.code.items);
}

const export_ops ingle_sup_ops = {.size = sizeof(sup_writer),
                                  .timed = true,
                                  .open = open_sup,
                                  .put = put,
                                  .finish = finish,
                                  .close = close_sup};
