// Animations and sprite sheets, as a scene's pictures and clips.

#include <ingle/formats/sprites.h>

#include <strings.h>

#include "core/box.h"
#include "formats/art/art.h"
#include "formats/json.h"

enum { MAX_JSON_BYTES = 8 << 20, MAX_STEPS = 1 << 22 };

/// A frame, less the clear rows and columns round it.
typedef struct {
    int start;          ///< Of its pixels among the cutouts.
    ingle_rect rect;    ///< In its box.
    int width, height;  ///< Of its box.
    ingle_time duration;
} cel;

typedef struct {
    const ingle_sprites_desc *desc;
    ingle_report *report;  ///< It puts the file's name first.
    ingle_time duration;   ///< Of a frame that states none.
    linked_file file;
    art_page page;
    cutouts art;
    LIST(cel) cels;
    LIST(ingle_tag) tags;  ///< Their names belong to `reel` or to `json`.
    int plays;
    ingle_reel *reel;
    json_t *json;
    LIST(ingle_clip_frame) steps;  ///< Of the clip that is being made.
    int step_total;
} loader;

/// Where a frame lies on the page, and in its box.
typedef struct {
    ingle_rect rect;  ///< Its size is the frame's, upright.
    bool rotated;     ///< It is stored a quarter turn clockwise.
    int x, y, width, height;
} placing;

static ingle_color color_at(const loader *in, const placing *place, int x, int y) {
    int column = place->rotated ? place->rect.height - 1 - y : x, row = place->rotated ? x : y;
    ingle_color color =
        in->page.colors[(place->rect.y + row) * in->page.width + place->rect.x + column];
    ingle_color key = in->desc->key;
    key.a = color.a;
    return in->desc->keyed && ingle_color_equal(color, key) ? (ingle_color){0} : color;
}

static ingle_status cut_cel(loader *in, placing place, ingle_time duration) {
    box used = {0};
    for (int y = 0; y < place.rect.height; y++)
        for (int x = 0; x < place.rect.width; x++)
            if (color_at(in, &place, x, y).a) used = box_around(used, (box){x, y, x + 1, y + 1});
    bool blank = box_empty(used);
    if (blank) used = (box){0, 0, 1, 1};
    cel next = {.rect = rect_of(box_moved(used, place.x, place.y)),
                .width = max_int(place.width, place.x + used.right),
                .height = max_int(place.height, place.y + used.bottom),
                .duration = min_i64(duration, INGLE_DAY)};
    ingle_status status = ingle_size_check(next.width, next.height, in->report);
    if (!status)
        status =
            ingle_cutouts_add(&in->art, next.rect.width, next.rect.height, &next.start, in->report);
    if (status) return status;
    ingle_color *to = in->art.pixels.items + next.start;
    for (int y = used.top; y < used.bottom; y++)
        for (int x = used.left; x < used.right; x++)
            *to++ = blank ? (ingle_color){0} : color_at(in, &place, x, y);
    return LIST_ADD(in->cels, next) ? INGLE_OK : ingle_no_memory(in->report);
}

// Animations

/// Reads any file that `ingle_open` does. That puts the file's name in its own messages, so it is
/// given the caller's report and not the named one.
static ingle_status read_reel(loader *in, ingle_named_report *named) {
    ingle_status status = ingle_open(&(ingle_open_desc){.path = in->file.path,
                                                        .data = in->file.data,
                                                        .size = in->file.size,
                                                        .accepts = INGLE_ANY_FORM,
                                                        .layers = in->desc->layers,
                                                        .report = in->desc->report},
                                     &in->reel);
    if (status) return status;
    ingle_reel *reel = in->reel;
    ingle_rect whole = ingle_surface_rect(reel->picture.surface);
    placing place = {.rect = whole, .width = whole.width, .height = whole.height};
    if (reel->picture.ranges.count) ingle_warn(in->report, "its colours do not cycle in a sprite");
    for (int i = 0; i < reel->frame_count && !status; i++) {
        status = ingle_reel_seek(reel, i, in->desc->report);
        if (status) return status;
        status = ingle_art_expand(&reel->picture, &in->page, in->report);
        if (!status) status = cut_cel(in, place, reel->duration);
    }
    for (int i = 0; i < reel->tags.count && !status; i++)
        if (!LIST_ADD(in->tags, reel->tags.items[i])) status = ingle_no_memory(in->report);
    in->plays = reel->plays;
    return ingle_named_report_end(named, status);
}

// Sheets

/// A whole number from 0 to `most`, which Aseprite may write as a string; otherwise -1.
static int number_in(const json_t *object, const char *key, int fallback, int most) {
    const json_t *member = json_object_get(object, key);
    if (!member || json_is_null(member)) return fallback;
    double value = json_is_number(member) ? json_number_value(member) : -1;
    const char *text = json_string_value(member);
    if (text && *text && !text[strspn(text, "0123456789")]) value = strtod(text, NULL);
    return value >= 0 && value <= most && value == (int)value ? (int)value : -1;
}

static int pixels_in(const json_t *frame, const char *part, const char *key, int fallback) {
    return number_in(json_object_get(frame, part), key, fallback, INGLE_MAX_SIDE);
}

static ingle_status read_frame(loader *in, const json_t *frame) {
    placing place = {
        .rect = {pixels_in(frame, "frame", "x", -1), pixels_in(frame, "frame", "y", -1),
                 pixels_in(frame, "frame", "w", -1), pixels_in(frame, "frame", "h", -1)},
        .rotated = json_is_true(json_object_get(frame, "rotated")),
        .x = pixels_in(frame, "spriteSourceSize", "x", 0),
        .y = pixels_in(frame, "spriteSourceSize", "y", 0)};
    ingle_rect stored = place.rect;
    if (place.rotated) stored = (ingle_rect){stored.x, stored.y, stored.height, stored.width};
    if (!page_holds(in->page, stored))
        return ingle_fail(in->report, INGLE_CORRUPT,
                          "frame %d needs a \"frame\" with x, y, w and h within the %dx%d picture",
                          in->cels.count, in->page.width, in->page.height);
    place.width = pixels_in(frame, "sourceSize", "w", place.x + place.rect.width);
    place.height = pixels_in(frame, "sourceSize", "h", place.y + place.rect.height);
    if ((place.x | place.y | place.width | place.height) < 0)
        return ingle_fail(in->report, INGLE_CORRUPT,
                          "frame %d has a bad \"sourceSize\" or \"spriteSourceSize\"",
                          in->cels.count);
    const json_t *stated = json_object_get(frame, "duration");
    if (!stated || json_is_null(stated)) return cut_cel(in, place, in->duration);
    double milliseconds = json_is_number(stated) ? json_number_value(stated)
                                                 : number_in(frame, "duration", -1, INT_MAX);
    if (milliseconds < 0 || milliseconds > INT_MAX)
        return ingle_fail(in->report, INGLE_CORRUPT, "frame %d has a bad \"duration\"",
                          in->cels.count);
    ingle_time unit = INGLE_MILLISECOND;
    return cut_cel(in, place, (ingle_time)(milliseconds * (double)unit));
}

static ingle_status read_tag(loader *in, const json_t *entry) {
    ingle_tag tag = {.name = json_string_value(json_object_get(entry, "name")),
                     .from = number_in(entry, "from", -1, in->cels.count - 1),
                     .to = number_in(entry, "to", -1, in->cels.count - 1),
                     .repeat = number_in(entry, "repeat", 0, UINT16_MAX)};
    if (!tag.name)
        return ingle_fail(in->report, INGLE_CORRUPT, "tag %d has no name", in->tags.count);
    if (tag.from < 0 || tag.to < tag.from)
        return ingle_fail(in->report, INGLE_CORRUPT,
                          "the tag '%.60s' needs \"from\" and \"to\" in order, from 0 to %d",
                          tag.name, in->cels.count - 1);
    const char *word = json_string_value(json_object_get(entry, "direction")), *known = "";
    while (word && (known = ingle_tag_direction_name(tag.direction)) &&
           strcasecmp(word, known) != 0)
        tag.direction++;
    if (!known || tag.repeat < 0)
        return ingle_fail(in->report, INGLE_CORRUPT, "the tag '%.60s' has a bad \"%s\"", tag.name,
                          known ? "repeat" : "direction");
    return LIST_ADD(in->tags, tag) ? INGLE_OK : ingle_no_memory(in->report);
}

static ingle_status read_sheet(loader *in) {
    if (in->desc->layers && *in->desc->layers)
        return ingle_fail(in->report, INGLE_INVALID, "a sprite sheet has no layers to choose");
    if (in->file.size > MAX_JSON_BYTES)
        return ingle_fail(in->report, INGLE_TOO_LARGE,
                          "over the limit of %d MiB for a sheet's JSON", MAX_JSON_BYTES >> 20);
    ingle_status status = parse_json(linked_bytes(&in->file), &in->json, in->report);
    if (status) return status;
    json_t *frames = json_object_get(in->json, "frames"), *meta = json_object_get(in->json, "meta");
    const char *image = json_string_value(json_object_get(meta, "image"));
    if (!image || !(json_array_size(frames) + json_object_size(frames)))
        return ingle_fail(in->report, INGLE_UNSUPPORTED,
                          "a sprite sheet needs \"frames\", and an \"image\" in \"meta\"");
    status = ingle_art_load(&in->file, image, false, &in->page, in->report);
    for (size_t i = 0; i < json_array_size(frames) && !status; i++)
        status = read_frame(in, json_array_get(frames, i));
    // Jansson keeps members in the file's order, which the tags count in.
    for (void *at = json_object_iter(frames); at && !status; at = json_object_iter_next(frames, at))
        status = read_frame(in, json_object_iter_value(at));
    const json_t *tags = json_object_get(meta, "frameTags");
    for (size_t i = 0; i < json_array_size(tags) && !status; i++)
        status = read_tag(in, json_array_get(tags, i));
    return status;
}

// Clips

// To learn the order in which a tag plays its frames, `unroll` plays the tag over a reel that has
// no pixels, and notes each frame that is sought.

static ingle_status seek_nothing(ingle_reel *reel, int index, ingle_report *report) {
    (void)reel, (void)index, (void)report;
    return INGLE_OK;
}

static void destroy_nothing(ingle_reel *reel) {
    (void)reel;
}

/// Fills `steps` with the frames of `tag` as they play, and gives how often they do.
static ingle_status unroll(loader *in, const ingle_sprites *sprites, const ingle_time *starts,
                           const ingle_tag *tag, int *plays) {
    static const ingle_reel_ops ops = {.seek = seek_nothing, .destroy = destroy_nothing};
    ingle_reel stored = {
        .ops = &ops, .frame_count = sprites->frame_count, .starts = starts, .tags = {tag, 1}};
    ingle_reel *played;
    ingle_status status = ingle_reel_tag(
        &(ingle_tag_desc){.reel = &stored, .name = tag->name, .report = in->report}, &played);
    if (status) return status;
    *plays = played->plays;
    in->steps.count = 0;
    in->step_total += played->frame_count;
    if (in->step_total > MAX_STEPS)
        status = ingle_fail(in->report, INGLE_TOO_LARGE,
                            "its tags play over the limit of %d frames", MAX_STEPS);
    for (int i = 0; i < played->frame_count && !status; i++) {
        status = ingle_reel_seek(played, i, in->report);
        if (!status && !LIST_ADD(in->steps, sprites->frames[stored.index]))
            status = ingle_no_memory(in->report);
    }
    ingle_reel_destroy(played);
    return status;
}

static ingle_status add_clip(loader *in, const ingle_sprites *sprites, const ingle_time *starts,
                             const ingle_tag *tag, ingle_named_clip *made) {
    ingle_clip_desc clip = {.report = in->report};
    ingle_status status = unroll(in, sprites, starts, tag, &clip.plays);
    if (status) return status;
    for (int i = tag->from; i <= tag->to; i++) {
        clip.width = max_int(clip.width, in->cels.items[i].width);
        clip.height = max_int(clip.height, in->cels.items[i].height);
    }
    ingle_time length = 0;
    for (int i = 0; i < in->steps.count; i++)
        length = add_saturated(length, in->steps.items[i].duration);
    for (int i = 0, timeless = !length; timeless && i < in->steps.count; i++) {
        in->steps.items[i].duration = in->duration;
        length = add_saturated(length, in->duration);
    }
    bool ends = clip.plays && length <= INGLE_FOREVER / clip.plays;
    made->length = ends ? length * clip.plays : INGLE_FOREVER;
    clip.frames = in->steps.items;
    clip.count = in->steps.count;
    return ingle_scene_add_clip(in->desc->scene, &clip, &made->clip);
}

static ingle_status add_clips(loader *in, ingle_sprites *sprites) {
    ingle_named_clip *clips = calloc((size_t)in->tags.count + 1, sizeof *clips), whole = {0};
    // Only the order of frames is taken from the reel, so its times may all be 0.
    ingle_time *starts = calloc((size_t)in->cels.count, sizeof *starts);
    sprites->clips = clips;
    ingle_tag all = {.name = "", .to = in->cels.count - 1, .repeat = in->plays};
    ingle_status status =
        clips && starts ? add_clip(in, sprites, starts, &all, &whole) : ingle_no_memory(in->report);
    sprites->clip = whole.clip;
    for (int i = 0; i < in->tags.count && !status; i++) {
        clips[sprites->clip_count++].name = strdup(in->tags.items[i].name);
        status = clips[i].name ? add_clip(in, sprites, starts, &in->tags.items[i], &clips[i])
                               : ingle_no_memory(in->report);
    }
    free(starts);
    return status;
}

static ingle_status add_to_scene(loader *in, ingle_sprites *sprites) {
    ingle_clip_frame *frames = calloc((size_t)in->cels.count, sizeof *frames);
    if (!frames) return ingle_no_memory(in->report);
    sprites->frames = frames;
    sprites->frame_count = in->cels.count;
    ingle_merger merger = *in->desc->merger;
    ingle_status status = ingle_cutouts_merge(&in->art, &merger, in->report);
    for (int i = 0; i < in->cels.count && !status; i++) {
        cel next = in->cels.items[i];
        ingle_art art = {cutout_surface(&in->art, next.start, next.rect.width, next.rect.height),
                         merger.keyed, merger.key};
        frames[i] =
            (ingle_clip_frame){.x = next.rect.x, .y = next.rect.y, .duration = next.duration};
        status = ingle_scene_add_picture(in->desc->scene, &art, &frames[i].picture, in->report);
        sprites->width = max_int(sprites->width, next.width);
        sprites->height = max_int(sprites->height, next.height);
    }
    if (!status) status = add_clips(in, sprites);
    if (status) return status;
    *in->desc->merger = merger;
    ingle_scene_set_palette(in->desc->scene, &merger.palette);
    return INGLE_OK;
}

static ingle_status load(loader *in, ingle_sprites *sprites, ingle_named_report *named) {
    ingle_status status = ingle_linked_read(&in->file, INGLE_MAX_BYTES, in->desc->report);
    if (status) return status;
    bool sheet = has_text(ingle_text_start(linked_bytes(&in->file)), 0, "{") &&
                 !ingle_recognize(in->file.data, in->file.size);
    status = sheet ? ingle_named_report_end(named, read_sheet(in)) : read_reel(in, named);
    return status ? status : ingle_named_report_end(named, add_to_scene(in, sprites));
}

ingle_status ingle_sprites_open(const ingle_sprites_desc *desc, ingle_sprites **sprites) {
    *sprites = NULL;
    if (!(desc->path || desc->data) || !desc->scene || !desc->merger)
        return ingle_fail(desc->report, INGLE_INVALID, "sprites need a file, a scene and a merger");
    if (desc->duration < 0 || desc->duration > INGLE_DAY)
        return ingle_fail(desc->report, INGLE_INVALID, "a frame's duration runs from 0 to a day");
    ingle_sprites *made = calloc(1, sizeof *made);
    if (!made) return ingle_no_memory(desc->report);
    const char *path = desc->path ? desc->path : "sprites";
    ingle_named_report named;
    loader in = {.desc = desc,
                 .report = ingle_named_report_begin(&named, path, desc->report),
                 .duration = desc->duration ? desc->duration : 100 * INGLE_MILLISECOND,
                 .file = {path, desc->data, desc->size, desc->fetch, desc->user, NULL}};
    ingle_status status = load(&in, made, &named);
    ingle_reel_destroy(in.reel);
    json_decref(in.json);
    ingle_cutouts_free(&in.art);
    free(in.file.owned);
    free(in.page.colors);
    free(in.cels.items);
    free(in.tags.items);
    free(in.steps.items);
    if (status)
        ingle_sprites_destroy(made);
    else
        *sprites = made;
    return status;
}

int ingle_sprites_clip(const ingle_sprites *sprites, const char *name) {
    for (int i = 0; name && i < sprites->clip_count; i++)
        if (!strcmp(sprites->clips[i].name, name)) return sprites->clips[i].clip;
    return 0;
}

void ingle_sprites_destroy(ingle_sprites *sprites) {
    if (!sprites) return;
    for (int i = 0; i < sprites->clip_count; i++) free((void *)sprites->clips[i].name);
    free((void *)sprites->clips);
    free((void *)sprites->frames);
    free(sprites);
}
