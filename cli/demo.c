#include <string.h>

#include "demos.h"
#include "live/live.h"
#include "output/export.h"
#include "present.h"
#include "verb.h"

typedef struct {
    time_value time;
    ingle_rate zoom;
} settings;

#define SETTINGS settings
static const option_spec options[] = {
    {OPTION("time", "HH:MM", parse_clock, time,
            "the time of day at the start (falls 17:00, tower 16:00)")},
    {OPTION("zoom", "N", parse_rate, zoom, "the tower's zoom, such as 2 or 0.5 (1)"), .high = 16},
    {0},
};

/// Whether the options ask for a picture as it is stored, and not for frames of it playing.
static bool wants_picture(const playback *asked) {
    if (!asked->output || asked->start.given) return false;
    if (output_holds(asked, INGLE_HOLDS_MOTION)) return asked->renderer != INGLE_RENDERER_GL;
    return !output_holds(asked, INGLE_HOLDS_FRAMES);
}

static ingle_status save(const demo *named, const demo_options *wanted, const playback *asked,
                         bool hour_chosen) {
    ingle_picture picture;
    ingle_player_desc player = {.time_of_day = wanted->time_of_day, .report = wanted->report};
    ingle_status status = named->picture(wanted, &picture);
    if (!status) status = ingle_reel_from(&picture, &player.reel, wanted->report);
    // A format that cannot hold the day gets the demo's opening hour, with no warning.
    hour_chosen |= !output_holds(asked, INGLE_HOLDS_TIMELINE);
    return status ? status : present_reel(asked, (show){0}, player, hour_chosen);
}

static ingle_status run(const invocation *call) {
    const settings *chosen = call->settings;
    const demo *named = demos;
    while (named->name && strcmp(named->name, call->argument) != 0) named++;
    if (!named->name)
        return ingle_fail(call->report, INGLE_INVALID, "there is no demo called '%s'; choose %s",
                          call->argument, demo_verb.argument);
    if (chosen->time.given && !named->time_of_day)
        ingle_warn(call->report, "%s has no day, so --time changes nothing", named->name);
    if (chosen->zoom.num && !named->zooms)
        ingle_warn(call->report, "%s has no camera to zoom; --scale enlarges it", named->name);
    if (chosen->zoom.num && ingle_rate_count(chosen->zoom, 8 * INGLE_SECOND) < 1)
        return ingle_fail(call->report, INGLE_INVALID, "--zoom must be from 0.125 to 16");

    demo_options wanted = {.time_of_day =
                               chosen->time.given ? chosen->time.time : named->time_of_day,
                           .zoom = chosen->zoom,
                           .report = call->report};
    if (named->picture && wants_picture(call->playback))
        return save(named, &wanted, call->playback, chosen->time.given);
    show what = {.title = named->title};
    ingle_status status = named->create(&wanted, &what.source);
    return status ? status : present(call->playback, what, call->report);
}

const verb demo_verb = {
    .name = "demo",
    .argument = "falls|tower|scroller|pages|road|grotto",
    .summary = "Show what a palette can do",
    .options = options,
    .settings_size = sizeof(settings),
    .plays = true,
    .notes = "falls     a landscape that moves by colour cycling, through a day and night\n"
             "tower     drag to pan, use the wheel to zoom; d outlines what is redrawn\n"
             "scroller  the arrows steer\n"
             "pages     two pages in one screen; r reveals them\n"
             "road      a drive along a coast at sunset, drawn in perspective line by line\n"
             "grotto    parallax, reflections, a lantern and a ghost",
    .examples = "ingle demo falls\n"
                "ingle demo falls --time 18:30 -o falls.lbm\n"
                "ingle demo tower --time 23:00 --zoom 2 -o night.png",
    .run = run,
};
