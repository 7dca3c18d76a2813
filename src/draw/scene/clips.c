// Clips: the animations that sprites play.

#include "draw/scene/scene.h"

/// Fills `clip`, which has room for the frames, and says whether they are valid.
static bool take_frames(const ingle_scene *scene, const ingle_clip_desc *desc, held_clip *clip) {
    ingle_time end = 0;
    for (int i = 0; i < desc->count; i++) {
        ingle_clip_frame frame = desc->frames[i];
        if (!ingle_scene_resolve_part(scene, frame.picture, &frame.rect) || frame.x < 0 ||
            frame.y < 0 || frame.x > or_default(desc->width, INGLE_MAX_SIDE) - frame.rect.width ||
            frame.y > or_default(desc->height, INGLE_MAX_SIDE) - frame.rect.height ||
            frame.duration < 0 || frame.duration > INGLE_DAY)
            return false;
        end = add_saturated(end, frame.duration);
        clip->frames[i] = (held_frame){frame, end};
        clip->width = max_int(clip->width, frame.x + frame.rect.width);
        clip->height = max_int(clip->height, frame.y + frame.rect.height);
    }
    return end > 0;
}

ingle_status ingle_scene_add_clip(ingle_scene *scene, const ingle_clip_desc *desc, int *clip) {
    if (!desc->frames || desc->count < 1 || (unsigned)desc->width > INGLE_MAX_SIDE ||
        (unsigned)desc->height > INGLE_MAX_SIDE || desc->plays < 0)
        return ingle_fail(desc->report, INGLE_INVALID,
                          "a clip needs frames, and a box and a number of plays that are in range");
    if (!LIST_RESERVE(scene->clips, 1)) return ingle_no_memory(desc->report);
    held_clip held = {calloc((size_t)desc->count, sizeof(held_frame)), desc->count, desc->width,
                      desc->height, desc->plays};
    if (!held.frames) return ingle_no_memory(desc->report);
    if (!take_frames(scene, desc, &held)) {
        free(held.frames);
        return ingle_fail(desc->report, INGLE_INVALID,
                          "a clip's frames must lie within their pictures and its box, and take "
                          "some time");
    }
    scene->clips.items[scene->clips.count++] = held;
    if (clip) *clip = scene->clips.count;
    return INGLE_OK;
}

/// The first frame that ends after `time`, which is less than the clip's length.
static int frame_holding(const held_clip *clip, ingle_time time) {
    int low = 0, high = clip->count - 1;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (clip->frames[middle].end > time)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

int ingle_clip_frame_of(const ingle_scene *scene, const ingle_sprite *sprite, ingle_time *until) {
    const held_clip *clip = &scene->clips.items[sprite->clip - 1];
    int last = clip->count - 1;
    if (!last) return 0;
    if (scene->time < sprite->clip_start) {
        *until = min_i64(*until, add_saturated(sprite->clip_start, clip->frames[0].end));
        return 0;
    }
    // Unsigned, since a start long before time 0 takes the difference past INT64_MAX.
    uint64_t played = (uint64_t)scene->time - (uint64_t)sprite->clip_start;
    uint64_t length = (uint64_t)clip->frames[last].end, plays = played / length;
    if (clip->plays && plays >= (uint64_t)clip->plays) return last;
    ingle_time into = (ingle_time)(played % length);
    int index = frame_holding(clip, into);
    if (index < last || !clip->plays || plays + 1 < (uint64_t)clip->plays)
        *until = min_i64(*until, add_saturated(scene->time, clip->frames[index].end - into));
    return index;
}
