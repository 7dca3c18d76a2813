#include "output/page.h"
#include "live/live.h"
#include "pictures/edits.h"
#include "verb.h"

typedef struct {
    range_list cycles;
    bool blend;
    time_value time;
    edits changes;
    size_value size;
    ingle_rate zoom;
} settings;

#define SETTINGS settings
static const option_spec options[] = {
    {OPTION("cycle", "LO-HI@RATE", parse_cycle, cycles,
            "cycle these entries, RATE steps a second, in place of the file's")},
    {OPTION("blend", NULL, parse_flag, blend, "mix colours between steps")},
    {OPTION("palette", "P", parse_palette, changes.recolor, "recolour the same indices")},
    {OPTION("time", "HH:MM", parse_clock, time,
            "the time of day, for a picture with a timeline (12:00)")},
    EDIT_OPTIONS(changes),
    {OPTION("size", "WxH", parse_size, size,
            "see a map through a viewport of this size (all of it)")},
    {OPTION("zoom", "N", parse_rate, zoom, "a map's zoom, from 0.125 to 64"), .high = 64},
    {0},
};

/// Opens the file as its player is to have it.
static ingle_status prepare(const settings *chosen, const char *path, ingle_player_desc *desc) {
    desc->ranges = (ingle_ranges){chosen->cycles.items, chosen->cycles.count};
    desc->blend = chosen->blend;
    desc->time_of_day = chosen->time.given ? chosen->time.time : INGLE_DAY / 2;
    return open_edited(path, NULL, &chosen->changes, &desc->reel, desc->report);
}

static ingle_status open_viewer(const settings *chosen, const char *path, ingle_source **source,
                                ingle_report *report) {
    ingle_rate zoom = chosen->zoom;
    ingle_map_viewer_desc desc = {
        .width = chosen->size.width,
        .height = chosen->size.height,
        .zoom = zoom.num ? (int)ingle_muldiv(zoom.num, INGLE_ONE, zoom.den, NULL) : 0,
        .report = report};
    ingle_status status = open_map(path, &desc.map, report);
    return status ? status : ingle_map_viewer_create(&desc, source);
}

static ingle_status open_source(const void *chosen, const char *path, ingle_source **source,
                                ingle_report *report) {
    if (kind_of_file(path) == FILE_MAP) return open_viewer(chosen, path, source, report);
    ingle_player_desc desc = {.report = report};
    ingle_status status = prepare(chosen, path, &desc);
    return status ? status : ingle_player_create(&desc, source);
}

/// The page does the cycling itself, so it gets the stored frames and the ranges.
static ingle_status write_page(const invocation *call) {
    const playback *asked = call->playback;
    if (asked->start.given || asked->fps.num || playback_length(asked))
        ingle_warn(call->report,
                   "a page plays by itself, so a start, rate or length changes nothing");
    ingle_player_desc desc = {.report = call->report};
    ingle_status status = prepare(call->settings, call->argument, &desc);
    if (!status)
        status = page_of_reel(desc.reel, call->playback->stats,
                              (ingle_page_desc){.path = call->playback->output,
                                                .title = base_name(call->argument),
                                                .scale = call->playback->scale,
                                                .ranges = desc.ranges,
                                                .time_of_day = desc.time_of_day,
                                                .blend = desc.blend,
                                                .speed = call->playback->speed,
                                                .report = call->report});
    ingle_reel_destroy(desc.reel);
    return status;
}

static const char *misplaced_option(const settings *chosen, file_kind kind) {
    const edits *changes = &chosen->changes;
    bool for_maps = chosen->size.width || chosen->zoom.num;
    bool for_pictures = chosen->cycles.count || chosen->blend || changes->recolor.count ||
                        chosen->time.given || changes->key.given || changes->reduce.colors ||
                        changes->reduce.dither;
    if (kind == FILE_PICTURE && for_maps)
        return "--size and --zoom are for maps; --scale enlarges a picture";
    if (kind == FILE_MAP && for_pictures)
        return "a map takes none of --cycle, --blend, --palette, --time, --key, --colors and "
               "--dither";
    return chosen->zoom.num * INT64_C(8) < chosen->zoom.den ? "--zoom runs from 0.125 to 64" : NULL;
}

static ingle_status run(const invocation *call) {
    const char *path = call->argument;
    file_kind kind = kind_of_file(path);
    const char *problem = misplaced_option(call->settings, kind);
    if (problem) return ingle_fail(call->report, INGLE_INVALID, "%s", problem);
    if (is_page(call->playback->output) && kind != FILE_MAP) return write_page(call);
    show what = {.title = base_name(path),
                 .reopen = open_source,
                 .settings = call->settings,
                 .watched = (const char *[]){path, NULL}};
    ingle_status status = open_source(call->settings, path, &what.source, call->report);
    return status ? status : playback_run(call->playback, what, call->report);
}

const verb play_verb = {
    .name = "play",
    .argument = "FILE",
    .summary = "Show a picture with its colours cycling, an animation or a tile map",
    .options = options,
    .settings_size = sizeof(settings),
    .plays = true,
    .notes =
        "Shown live, the file is reloaded when it is saved, and another may be dropped on it.\n"
        "Drag or the arrows pan a map; the wheel, + and - zoom it.",
    .examples = "ingle play falls.lbm\n"
                "ingle play falls.lbm --blend --seconds 1 -o falls.mp4\n"
                "ingle play falls.lbm -o falls.html",
    .run = run,
};
