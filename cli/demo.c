#include <string.h>

#include "demos.h"
#include "live/live.h"
#include "output/page.h"
#include "pictures/pictures.h"
#include "verb.h"

typedef struct {
    time_value time;
    ingle_rate zoom;
} settings;

#define SETTINGS settings
static const option_spec options[] = {
    {OPTION("time", "HH:MM", parse_clock, time,
            "the hour at which the falls (17:00) or tower (16:00) starts")},
    {OPTION("zoom", "N", parse_rate, zoom, "the tower's zoom, such as 2 or 0.5 (1)"), .high = 16},
    {0},
};

static bool names_a_series(const char *path) {
    const char *mark = strrchr(path, '%');
    return mark && mark[1 + strspn(mark + 1, "0123456789")] == 'd';
}

/// Whether the options ask for a picture as it is stored, and not for frames of it playing.
static bool wants_picture(const playback *asked) {
    const char *path = asked->output;
    if (!path || ingle_path_ends_in(path, ".gif .apng .flc") || names_a_series(path)) return false;
    bool played =
        asked->start.given || asked->sheet || asked->stats || asked->renderer == INGLE_RENDERER_GL;
    return !played && (is_page(path) || ingle_can_save(path));
}

static ingle_status enlarge(ingle_surface *surface, int scale, ingle_report *report) {
    ingle_surface larger;
    ingle_status status =
        ingle_surface_alloc(surface->width * scale, surface->height * scale, &larger, report);
    if (status) return status;
    ingle_surface_stretch(larger, *surface);
    ingle_surface_free(surface);
    *surface = larger;
    return INGLE_OK;
}

static ingle_status save(const demo *named, const demo_options *wanted, const playback *asked) {
    ingle_picture picture;
    ingle_status status = named->picture(wanted, &picture);
    if (!status && asked->scale > 1)
        status = enlarge(&picture.surface, asked->scale, wanted->report);
    if (!status)
        status = save_picture(asked->output, &picture, wanted->time_of_day, wanted->report);
    ingle_picture_free(&picture);
    return status;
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
        return save(named, &wanted, call->playback);
    show what = {.title = named->title};
    ingle_status status = named->create(&wanted, &what.source);
    return status ? status : playback_run(call->playback, what, call->report);
}

const verb demo_verb = {
    .name = "demo",
    .argument = "falls|tower|scroller|pages",
    .summary = "Show what a palette can do",
    .options = options,
    .settings_size = sizeof(settings),
    .plays = true,
    .notes = "falls     a landscape that moves by colour cycling, through a day and night\n"
             "tower     drag to pan, use the wheel to zoom; d outlines what is redrawn\n"
             "scroller  the arrows steer\n"
             "pages     two pages in one screen; r reveals them",
    .examples = "ingle demo falls\n"
                "ingle demo falls --time 18:30 -o falls.lbm\n"
                "ingle demo tower --time 23:00 --zoom 2 -o night.png",
    .run = run,
};
