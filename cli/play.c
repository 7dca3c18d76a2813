#include <string.h>

#include "output/engine.h"
#include "output/export.h"
#include "output/threads.h"
#include "pictures.h"
#include "present.h"
#include "system/files.h"
#include "verb.h"

typedef struct {
    range_list cycles;
    bool blend;
    time_value time, day_length;
    edits changes;
    size_value size;
    ingle_rate zoom;
    bool stipple;
    engine_choice engine;
    bool dithers_output;  ///< The output needs one palette, and is to get it by dithering.
} settings;

#define SETTINGS settings
static const option_spec options[] = {
    {OPTION("cycle", "LO-HI@RATE", parse_cycle, cycles,
            "cycle these entries, RATE steps a second, in place of the file's")},
    {OPTION("blend", NULL, parse_flag, blend, "mix colours between steps")},
    {OPTION("palette", "P", parse_palette, changes.recolor,
            "recolour the same indices; with --bayer, dither to these colours")},
    {OPTION("time", "HH:MM", parse_clock, time,
            "the time of day, for a picture with a day (12:00)")},
    {OPTION("day-length", "SECONDS", parse_seconds, day_length,
            "run through the picture's day in this time, starting at --time"),
     .low = 1},
    EDIT_OPTIONS(changes),
    {OPTION("size", "WxH", parse_size, size,
            "see a map through a viewport of this size (all of it)")},
    {OPTION("zoom", "N", parse_rate, zoom, "a map's zoom, from 0.125 to 64"), .high = 64},
    {OPTION("stipple", NULL, parse_flag, stipple,
            "draw a map's translucent parts as a pattern of dots, with no mixed colours")},
    {OPTION("engine", "godot|love|glsl", parse_choice, engine,
            "write textures and a shader for a game engine, into -o FOLDER")},
    {0},
};

static void warn_of_idle_options(const settings *chosen, const ingle_picture *picture,
                                 const char *name, ingle_report *report) {
    for (int i = 0; i < chosen->cycles.count; i++) {
        const ingle_range *range = &chosen->cycles.items[i];
        if (range->high < picture->color_count || range->high < chosen->changes.recolor.count)
            continue;
        if (range->cells)
            ingle_warn(report, "%s has %d colours, so entry %d of --cycle is a black one past them",
                       name, picture->color_count, range->high);
        else
            ingle_warn(report, "%s has %d colours, so --cycle %d-%d takes in black ones past them",
                       name, picture->color_count, range->low, range->high);
    }
    bool has_day = picture->timeline.count && !picture->timeline.loops;
    if (chosen->time.given && !has_day)
        ingle_warn(report, "%s has no day, so --time changes nothing", name);
    if (chosen->day_length.given && !has_day)
        ingle_warn(report, "%s has no day, so --day-length changes nothing", name);
    if (chosen->blend && !chosen->cycles.count && !picture->ranges.count)
        ingle_warn(report, "%s has no cycling, so --blend changes nothing", name);
}

/// Opens the file, applies the options' edits, and fills in `desc` for its player.
static ingle_status prepare(const settings *chosen, const input_file *file,
                            ingle_player_desc *desc) {
    *desc =
        (ingle_player_desc){.ranges = {chosen->cycles.items, chosen->cycles.count},
                            .blend = chosen->blend,
                            .time_of_day = chosen->time.given ? chosen->time.time : INGLE_DAY / 2,
                            .day_length = chosen->day_length.time,
                            .report = file->desc.report};
    const char *name = file->desc.path;
    bool one_palette = chosen->cycles.count || chosen->dithers_output;
    ingle_status status = open_chosen(file, &chosen->changes, &desc->reel);
    if (!status) status = edit_reel(&desc->reel, name, &chosen->changes, one_palette, desc->report);
    if (!status) warn_of_idle_options(chosen, &desc->reel->picture, name, desc->report);
    return status;
}

static ingle_status view_map(const settings *chosen, ingle_map *map, ingle_source **source,
                             ingle_report *report) {
    ingle_rate zoom = chosen->zoom;
    ingle_map_viewer_desc desc = {
        .map = map,
        .width = chosen->size.width,
        .height = chosen->size.height,
        .zoom = zoom.num ? (int)ingle_muldiv(zoom.num, INGLE_ONE, zoom.den, NULL) : 0,
        .report = report};
    ingle_scene_set_workers(map->scene, pool_workers());
    return ingle_map_viewer_create(&desc, source);
}

/// Whether a map's ranges are all that moves it. If the map has blends of cycling colours, it
/// reserves entries beyond those of the ranges, and those change too.
static bool only_cycles(const ingle_map *map) {
    ingle_index_set moved = ingle_ranges_entries(map->ranges);
    return !map->animation_count && !memcmp(&moved, &map->merger.reserved, sizeof moved);
}

static ingle_status play_map(const invocation *call, show what) {
    const settings *chosen = call->settings;
    const playback *output = call->playback;
    ingle_map *map;
    ingle_status status = open_map(call->argument, chosen->stipple, &map, call->report);
    if (!status) status = view_map(chosen, map, &what.source, call->report);
    if (status) return status;
    bool still = !output_holds(output, INGLE_HOLDS_FRAMES) &&
                 !output_holds(output, INGLE_HOLDS_MOTION) && !output->start.given;
    if (!output->output || !map->ranges.count || !(still || only_cycles(map)))
        return present(output, what, call->report);

    // As a picture, it keeps its ranges in the files that can hold them.
    ingle_frame frame;
    ingle_picture picture;
    status = ingle_source_frame(what.source, 0, &frame, call->report);
    if (!status)
        status = ingle_picture_copy(&(ingle_picture){.surface = frame.surface,
                                                     .palette = map->merger.palette,
                                                     .color_count = 256,
                                                     .ranges = map->ranges},
                                    &picture, call->report);
    ingle_source_destroy(what.source);
    what.source = NULL;
    if (status) return status;
    status = present_picture(output, what, &picture, call->report);
    ingle_picture_free(&picture);
    return status;
}

static ingle_status reopen(const void *chosen, const char *path, ingle_source **source,
                           ingle_report *report) {
    input_file file;
    ingle_player_desc player;
    ingle_status status = input_open(path, &file, report);
    if (!status && file.kind == FILE_MAP) {
        ingle_map *map;
        status = open_map(path, ((const settings *)chosen)->stipple, &map, report);
        return status ? status : view_map(chosen, map, source, report);
    }
    if (!status) status = prepare(chosen, &file, &player);
    return status ? status : ingle_player_create(&player, source);
}

static const char *misplaced_option(const settings *chosen, file_kind kind) {
    const edits *changes = &chosen->changes;
    bool for_maps = chosen->size.width || chosen->zoom.num;
    bool for_pictures = chosen->cycles.count || chosen->blend || changes->recolor.count ||
                        chosen->time.given || chosen->day_length.given || changes->key.given ||
                        changes->colors || changes->dither || changes->bayer ||
                        changes->swap.count || changes->tag || changes->layers.count;
    if (kind == FILE_PICTURE && for_maps)
        return "--size and --zoom are for maps; --scale enlarges a picture";
    if (kind == FILE_PICTURE && chosen->stipple) return "--stipple is for maps";
    if (kind == FILE_MAP && for_pictures)
        return "a map takes none of --cycle, --blend, --palette, --time, --day-length, --tag, "
               "--layer, --key, --swap, --colors, --bayer and --dither";
    return chosen->zoom.num * INT64_C(8) < chosen->zoom.den ? "--zoom runs from 0.125 to 64" : NULL;
}

static ingle_status run(const invocation *call) {
    settings *chosen = call->settings;
    chosen->dithers_output = chosen->changes.dither && output_reduces(call->playback);
    edits *changes = &chosen->changes;
    changes->tag_as_stored = sheet_is_stored(call->playback) && !chosen->cycles.count;
    if (changes->bayer) {
        changes->target = changes->recolor;
        changes->recolor.count = 0;
    }
    const char *path = call->argument;
    input_file file;
    ingle_status status = edits_check(changes, call->report);
    if (!status) status = input_open(path, &file, call->report);
    if (!status && chosen->engine) status = engine_check(call->playback, &file);
    if (status) return status;
    const char *problem = misplaced_option(chosen, file.kind);
    if (problem) return ingle_fail(call->report, INGLE_INVALID, "%s", problem);
    show what = {.title = base_name(file.desc.path),
                 .reopen = reopen,
                 .settings = chosen,
                 .watched = file.desc.data ? NULL : (const char *const[]){path, NULL}};
    if (file.kind == FILE_MAP) return play_map(call, what);
    ingle_player_desc player;
    status = prepare(chosen, &file, &player);
    if (!status && chosen->engine)
        return engine_write(call->playback, chosen->engine, file.desc.path, player);
    return status ? status : present_reel(call->playback, what, player, chosen->time.given);
}

static bool writes_folder(const void *chosen) {
    return ((const settings *)chosen)->engine;
}

const verb play_verb = {
    .name = "play",
    .argument = "FILE",
    .summary = "Show a picture with its colours cycling, an animation or a tile map",
    .options = options,
    .settings_size = sizeof(settings),
    .plays = true,
    .notes =
        "--cycle also takes a list of entries and runs in any order, such as 3,10-14,7@6.\n"
        "Shown live, the file is reloaded when it is saved, and another may be dropped on it.\n"
        "Pan a map by dragging or with the arrows; zoom it with the wheel, + and -.",
    .examples = "ingle play falls.lbm\n"
                "ingle play falls.lbm --blend --seconds 1 -o falls.mp4\n"
                "ingle play falls.lbm -o falls.html",
    .run = run,
    .writes_folder = writes_folder,
};
