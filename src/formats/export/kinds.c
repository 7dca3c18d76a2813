#include "kinds.h"

#include <string.h>

#include "core/numbers.h"
#include "file_set.h"
#include "formats/picture/crng.h"

enum {
    PIXELS = INGLE_HOLDS_PIXELS,
    FRAMES = INGLE_HOLDS_FRAMES,
    TIMES = INGLE_HOLDS_TIMES,
    RATE = INGLE_HOLDS_RATE,
    PLAYS = INGLE_HOLDS_PLAYS,
    INDICES = INGLE_HOLDS_INDICES,
    RANGES = INGLE_HOLDS_RANGES,
    TIMELINE = INGLE_HOLDS_TIMELINE,
    CLEAR = INGLE_HOLDS_CLEAR,
    ALPHA = INGLE_HOLDS_ALPHA,
    TRUE_COLOR = INGLE_HOLDS_TRUE_COLOR,
    ASPECT = INGLE_HOLDS_ASPECT,
    MOTION = INGLE_HOLDS_MOTION,
    STREAM = INGLE_HOLDS_STREAM,
    OVERLAY = INGLE_HOLDS_OVERLAY,
};

#define KIND(code, ...) extern const export_ops ingle_##code##_ops;
#include "kind_table.h"
#undef KIND

/// What a format holds as a still picture. A GIF has true colour only by way of further frames.
#define AS_STILL(holds) ((holds) & ~((holds)&FRAMES ? FRAMES | TIMES | PLAYS | TRUE_COLOR : 0))

typedef struct {
    const export_ops *ops;
    ingle_kind kind;
    ingle_kind still, numbered;  ///< These apply if it has a `write_picture`.
} row;

static const row rows[] = {
#define KIND(code, name, endings, summary, holds, most_frames)                                     \
    {&ingle_##code##_ops,                                                                          \
     {name, endings, summary, holds, most_frames},                                                 \
     {name, endings, summary, AS_STILL(holds), 1},                                                 \
     {"numbered", endings, summary, AS_STILL(holds) | FRAMES, 0}},
#include "kind_table.h"
#undef KIND
};

const ingle_kind *ingle_kind_at(int index) {
    return index >= 0 && index < COUNT_OF(rows) ? &rows[index].kind : NULL;
}

static bool is_in(kind_group group, const row *each) {
    kind_group own = each->kind.holds & PIXELS ? PICTURE_KINDS : PALETTE_KINDS;
    return group == ANY_KIND || (each->ops->write_picture && group == own);
}

static const row *find(kind_group group, const char *name, const char *path) {
    for (const row *each = rows; each < rows + COUNT_OF(rows); each++)
        if (is_in(group, each) && (name ? !strcmp(name, each->kind.name)
                                        : path && ingle_path_ends_in(path, each->kind.endings)))
            return each;
    return NULL;
}

chosen_kind ingle_choose_format(kind_group group, const char *name, const char *path) {
    const row *found = find(group, name, path);
    return found ? (chosen_kind){&found->still, NULL, found->ops->write_picture} : (chosen_kind){0};
}

chosen_kind ingle_choose_kind(const ingle_export_desc *desc) {
    const char *name = !desc->kind && desc->columns ? "sheet" : desc->kind, *path = desc->path;
    if (name && !strcmp(name, "still")) return ingle_choose_format(PICTURE_KINDS, NULL, path);
    const row *found = find(PICTURE_KINDS, NULL, path);
    if (found && (!name || !strcmp(name, "numbered")) && ingle_file_set_parse(&(file_set){0}, path))
        return (chosen_kind){&found->numbered, &ingle_numbered_ops, found->ops->write_picture};
    found = find(ANY_KIND, name, path);
    if (!found || found->ops == &ingle_numbered_ops) return (chosen_kind){0};
    const export_ops *ops = found->ops;
    return (chosen_kind){&found->kind, ops->put ? ops : NULL, ops->write_picture};
}

const ingle_kind *ingle_kind_of(const ingle_export_desc *desc) {
    return ingle_choose_kind(desc).kind;
}

void ingle_explain_unknown_kind(kind_group group, const char *name, const char *path,
                                ingle_report *report) {
    static const char *const things[] = {"export", "picture", "palette"};
    if (name) {
        ingle_explain(report, "'%s' is no kind of %s", name, things[group]);
        return;
    }
    ingle_explain(report, "%.250s: cannot tell what to write; end the name in one of", path);
    for (const row *each = rows; report && each < rows + COUNT_OF(rows); each++)
        if (is_in(group, each) && *each->kind.endings)
            ingle_explain(report, "%s %s", report->message, each->kind.endings);
}

unsigned ingle_needs_of(const ingle_picture *picture) {
    ingle_rate aspect = picture->aspect;
    unsigned needs =
        (picture->ranges.count ? RANGES : 0) | (picture->timeline.count ? TIMELINE : 0);
    if (!ingle_crng_suits_grafx2(picture->ranges)) needs |= BEYOND_GRAFX2;
    if (needs && (picture->colors || picture->bands.count)) needs = RENUMBERED_CYCLING;
    if (aspect.num > 0 && aspect.num != max_int(aspect.den, 1)) needs |= ASPECT;
    if (!picture->colors) needs |= picture->bands.count ? ROW_PALETTES : INDICES;
    return needs;
}

void ingle_warn_of_losses(const ingle_kind *kind, const char *name, unsigned needs,
                          unsigned *warned, ingle_report *report) {
    static const struct {
        unsigned flag;
        const char *words;
    } losses[] = {
        {FRAMES, "one frame, so those after the first are dropped"},
        {TIMES, "no time for each frame, so the frames' durations are not kept"},
        {PLAYS, "no count of plays, so that is dropped"},
        {INDICES, "no indices or palette, only the colours that they make"},
        {RANGES, "no cycling ranges, so they are dropped; .png keeps them"},
        {TIMELINE, "no loop of palettes or time-of-day palettes, so they are dropped; .png keeps "
                   "them"},
        {CLEAR, "no transparency, so every colour becomes opaque"},
        {ALPHA, "no partial transparency, so each colour becomes clear or opaque"},
        {ASPECT, "no pixel aspect, so pixels become square"},
        {ROW_PALETTES, "no palettes for rows, only the colours that they make"},
        {RENUMBERED_CYCLING, "cycling and timelines only for a picture of one palette, "
                             "so they are dropped"},
    };
    if (!report || !report->warn) return;
    unsigned lost = needs & ~kind->holds & ~*warned;
    // A palette is not expected to hold pixels, and to lose all transparency is one loss.
    if (!(kind->holds & PIXELS)) lost &= ~(unsigned)(TIMES | PLAYS | INDICES | ASPECT);
    if (!(kind->holds & CLEAR)) lost &= ~(unsigned)ALPHA;
    *warned |= needs;
    for (int i = 0; i < COUNT_OF(losses); i++)
        if (lost & losses[i].flag)
            ingle_warn(report, "%s: this format holds %s", name, losses[i].words);
    // Every kind that stores ranges and does not play them stores them for GrafX2 to read.
    if (lost & BEYOND_GRAFX2 && (kind->holds & (RANGES | MOTION)) == RANGES)
        ingle_warn(report,
                   "%s: GrafX2 will not play all of it, since it keeps 16 cycling ranges, at 0.29 "
                   "to 71 steps a second",
                   name);
}
