#include <ingle/formats.h>

#include "verb.h"

typedef struct {
    range_list cycles;
    bool blend;
    palette_value palette;
    time_value time;
} settings;

#define SETTINGS settings
static const option_spec options[] = {
    {OPTION("cycle", "LO-HI@RATE", parse_cycle, cycles,
            "cycle these entries, RATE steps a second, in place of the file's")},
    {OPTION("blend", NULL, parse_flag, blend, "mix colours between steps")},
    {OPTION("palette", "P", parse_palette, palette, "recolour the same indices")},
    {OPTION("time", "HH:MM", parse_clock, time,
            "the time of day, for a picture with a timeline (12:00)")},
    {0},
};

static ingle_status run(const invocation *call) {
    const settings *chosen = call->settings;
    ingle_reel *reel;
    ingle_status status =
        ingle_open(&(ingle_open_desc){.path = call->argument, .report = call->report}, &reel);
    show what = {.title = call->argument};
    if (!status)
        status = ingle_player_create(
            &(ingle_player_desc){.reel = reel,
                                 .ranges = {chosen->cycles.items, chosen->cycles.count},
                                 .palette = chosen->palette.count ? &chosen->palette.palette : NULL,
                                 .blend = chosen->blend,
                                 .time_of_day =
                                     chosen->time.given ? chosen->time.time : INGLE_DAY / 2,
                                 .report = call->report},
            &what.source);
    return status ? status : playback_run(call->playback, what, call->report);
}

const verb play_verb = {
    .name = "play",
    .argument = "FILE",
    .summary = "Show a picture with its colours cycling, an animation or a tile map",
    .options = options,
    .settings_size = sizeof(settings),
    .plays = true,
    .examples = "ingle play falls.lbm",
    .run = run,
};
