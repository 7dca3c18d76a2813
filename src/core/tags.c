// A reel that shows the frames of one tag of another.

#include <ingle/core/picture.h>

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"

enum { MAX_UNROLLED = 1000000 };

/// Its `picture` is the inner reel's own struct, passed back and forth around each seek, so that no
/// pixel is copied.
typedef struct {
    ingle_reel reel;
    ingle_reel *inner;
    ingle_tag tag;
} tag_reel;

const char *ingle_tag_direction_name(ingle_tag_direction direction) {
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    return (unsigned)direction <= INGLE_TAG_PING_PONG_REVERSE ? names[direction] : NULL;
}

static bool turns(const ingle_tag *tag) {
    return tag->direction >= INGLE_TAG_PING_PONG && tag->from < tag->to;
}

/// A ping-pong shows the frame at which it turns only once.
static int64_t step_count(const ingle_tag *tag) {
    int64_t span = tag->to - tag->from;
    if (!turns(tag)) return span + 1;
    return tag->repeat ? span * tag->repeat + 1 : 2 * span;
}

static int stored_frame(const ingle_tag *tag, int step) {
    int span = tag->to - tag->from;
    if (turns(tag)) step = span - abs(step % (2 * span) - span);
    bool backwards =
        tag->direction == INGLE_TAG_REVERSE || tag->direction == INGLE_TAG_PING_PONG_REVERSE;
    return backwards ? tag->to - step : tag->from + step;
}

static ingle_status tag_seek(ingle_reel *reel, int index, ingle_report *report) {
    tag_reel *self = (tag_reel *)reel;
    self->inner->picture = reel->picture;
    ingle_status status = ingle_reel_seek(self->inner, stored_frame(&self->tag, index), report);
    reel->picture = self->inner->picture;
    reel->duration = self->inner->duration;
    reel->changed = self->inner->changed;
    return status;
}

static void tag_destroy(ingle_reel *reel) {
    tag_reel *self = (tag_reel *)reel;
    self->inner->picture = reel->picture;
    ingle_reel_destroy(self->inner);
    free((void *)reel->starts);
    free((void *)reel->tags.items);
    free(self);
}

static ingle_status find_tag(const ingle_tag_desc *desc, ingle_tag *found) {
    const ingle_reel *reel = desc->reel;
    ingle_report *report = desc->report;
    for (int i = 0; i < reel->tags.count; i++) {
        *found = reel->tags.items[i];
        if (strcmp(found->name, desc->name) != 0) continue;
        if (found->from >= 0 && found->from <= found->to && found->to < reel->frame_count &&
            found->repeat >= 0 && (reel->starts || reel->frame_count == 1))
            return INGLE_OK;
        return ingle_fail(report, INGLE_INVALID, "a tag needs frames whose times the reel has");
    }
    ingle_explain(report, "it has no tag '%s'; it has%s", desc->name,
                  reel->tags.count ? "" : " none");
    for (int i = 0; report && i < reel->tags.count; i++)
        ingle_explain(report, "%s%s '%s'", report->message, i ? "," : "", reel->tags.items[i].name);
    return INGLE_INVALID;
}

static ingle_status time_frames(tag_reel *self, ingle_report *report) {
    int64_t count = step_count(&self->tag);
    if (count > MAX_UNROLLED)
        return ingle_fail(report, INGLE_TOO_LARGE,
                          "the tag's repeats are over the limit of %d frames", MAX_UNROLLED);
    ingle_time *starts = malloc((size_t)count * sizeof *starts);
    if (!starts) return ingle_no_memory(report);
    self->reel.starts = starts;
    self->reel.index = self->reel.frame_count = (int)count;
    for (int step = 0; step < count; step++) {
        starts[step] = self->reel.length;
        ingle_time duration = ingle_reel_duration(self->inner, stored_frame(&self->tag, step));
        self->reel.length = add_saturated(self->reel.length, duration);
    }
    return INGLE_OK;
}

/// Takes the tags that lie wholly within the chosen one, and counts their frames from its first.
static ingle_status keep_inner_tags(tag_reel *self, ingle_report *report) {
    ingle_tags all = self->inner->tags;
    ingle_tag *kept = malloc((size_t)all.count * sizeof *kept);
    if (!kept) return ingle_no_memory(report);
    self->reel.tags.items = kept;
    for (int i = 0; i < all.count; i++) {
        ingle_tag tag = all.items[i];
        if (tag.from < self->tag.from || tag.to > self->tag.to) continue;
        tag.from -= self->tag.from;
        tag.to -= self->tag.from;
        kept[self->reel.tags.count++] = tag;
    }
    return INGLE_OK;
}

ingle_status ingle_reel_tag(const ingle_tag_desc *desc, ingle_reel **reel) {
    static const ingle_reel_ops ops = {.seek = tag_seek, .destroy = tag_destroy};
    ingle_reel *inner = desc->reel;
    *reel = NULL;
    ingle_tag tag = {0};
    ingle_status status = inner && desc->name ? find_tag(desc, &tag)
                                              : ingle_fail(desc->report, INGLE_INVALID,
                                                           "a tag needs a reel and a name");
    tag_reel *self = status ? NULL : malloc(sizeof *self);
    if (!self) {
        ingle_reel_destroy(inner);
        return status ? status : ingle_no_memory(desc->report);
    }
    if (desc->as_stored) tag = (ingle_tag){.from = tag.from, .to = tag.to};
    *self = (tag_reel){.reel = {.ops = &ops,
                                .format = inner->format,
                                .picture = inner->picture,
                                .plays = turns(&tag) && tag.repeat ? 1 : tag.repeat,
                                .layers = inner->layers},
                       .inner = inner,
                       .tag = tag};
    status = time_frames(self, desc->report);
    if (!status && desc->as_stored) status = keep_inner_tags(self, desc->report);
    if (!status) status = ingle_reel_seek(&self->reel, 0, desc->report);
    if (status)
        tag_destroy(&self->reel);
    else
        *reel = &self->reel;
    return status;
}
