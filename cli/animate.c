#include <string.h>
#include <strings.h>

#include "animate/where.h"
#include "output/export.h"
#include "present.h"
#include "system/files.h"
#include "verb.h"

enum { MOST_HOURS = 48, LIT = INGLE_SNOW + 1 };

/// The effects and --lit places, in the order given.
typedef struct {
    struct {
        const option_spec *option;  ///< Its `low` is the motion, or LIT.
        const char *text;
    } items[INGLE_MAX_EFFECTS];
    int count;
} place_list;

typedef struct {
    bool derived;
    time_value times[MOST_HOURS];
    const char *palettes[MOST_HOURS];
    int count;
} day_value;

typedef struct {
    place_list places;
    day_value day;
    time_value time, day_length;
} settings;

static ingle_status parse_place(const option_spec *option, const char *text, void *field,
                                ingle_report *report) {
    place_list *list = field;
    if (list->count == INGLE_MAX_EFFECTS)
        return ingle_fail(report, INGLE_INVALID, "there is room for %d places", INGLE_MAX_EFFECTS);
    list->items[list->count].option = option;
    list->items[list->count++].text = text;
    return INGLE_OK;
}

static ingle_status parse_day(const option_spec *option, const char *text, void *field,
                              ingle_report *report) {
    day_value *day = field;
    if (!strcasecmp(text, "auto")) {
        day->derived = true;
        return INGLE_OK;
    }
    if (day->count == MOST_HOURS)
        return ingle_fail(report, INGLE_INVALID, "there is room for %d palettes", MOST_HOURS);
    const char *equals = strchr(text, '=');
    char clock[16];
    snprintf(clock, sizeof clock, "%.*s", equals ? (int)(equals - text) : 0, text);
    if (!equals || parse_clock(option, clock, &day->times[day->count], report))
        return ingle_fail(report, INGLE_INVALID,
                          "expected auto, or HH:MM=P such as 21:00=night.gpl");
    for (int i = 0; i < day->count; i++)
        if (day->times[i].time == day->times[day->count].time)
            return ingle_fail(report, INGLE_INVALID, "that time has a palette already");
    day->palettes[day->count++] = equals + 1;
    return INGLE_OK;
}

#define SETTINGS settings
static const option_spec options[] = {
    {OPTION("flow", "W", parse_place, places,
            "streaks that follow the shape: waterfalls, rivers, lava"),
     .low = INGLE_FLOW},
    {OPTION("ripple", "W", parse_place, places, "waves and their glints: seas, reflections"),
     .low = INGLE_RIPPLE},
    {OPTION("flicker", "W", parse_place, places, "fire, neon"), .low = INGLE_FLICKER},
    {OPTION("twinkle", "W", parse_place, places, "small details, or new glints: stars, windows"),
     .low = INGLE_TWINKLE},
    {OPTION("rain", "W", parse_place, places, "rain in front of the picture"), .low = INGLE_RAIN},
    {OPTION("snow", "W", parse_place, places, "snow in front of the picture"), .low = INGLE_SNOW},
    {OPTION("day", "auto|HH:MM=P", parse_day, day,
            "derive a day from the picture, or give its palette at a time")},
    {OPTION("lit", "W", parse_place, places, "keep this bright all day: lamps, lava"), .low = LIT},
    {OPTION("time", "HH:MM", parse_clock, time, "the time of day to show first (12:00)")},
    {OPTION("day-length", "SECONDS", parse_seconds, day_length, "run through the day in this time"),
     .low = 1},
    {0},
};

/// Adds the pixels of `place`, or all if it has none, to `lit`.
static ingle_status light(ingle_surface place, ingle_surface size, ingle_surface *lit,
                          ingle_report *report) {
    ingle_status status =
        lit->pixels ? INGLE_OK : ingle_surface_alloc(size.width, size.height, lit, report);
    for (int at = 0; !status && at < size.width * size.height; at++)
        lit->pixels[at] |= !place.pixels || place.pixels[at];
    return status;
}

static ingle_status read_places(const place_list *list, const input_file *file,
                                ingle_effect *effects, ingle_animate_desc *desc) {
    ingle_report *report = desc->report;
    for (int i = 0; i < list->count; i++) {
        const option_spec *option = list->items[i].option;
        ingle_effect effect = {.motion = (ingle_motion)option->low};
        ingle_status status = where_read(list->items[i].text, file, desc->picture, &effect, report);
        if (effect.direction && option->low == INGLE_TWINKLE)
            ingle_warn(report, "--twinkle has no direction, so to= changes nothing");
        if (option->low == LIT) {
            if (effect.direction || effect.rate.num || effect.strength)
                ingle_warn(report,
                           "--lit does not move, so to=, rate= and strength= change nothing");
            if (!status) status = light(effect.place, desc->picture->surface, &desc->lit, report);
            ingle_surface_free(&effect.place);
        } else {
            effects[desc->effect_count++] = effect;
        }
        if (status)
            return ingle_fail(report, status, "--%s '%.200s': %s", option->name,
                              list->items[i].text, report->message);
    }
    if (desc->lit.pixels && !desc->day && !desc->palette_count)
        ingle_warn(report, "without --day, --lit changes nothing");
    return INGLE_OK;
}

static ingle_status animate_reel(const settings *chosen, const input_file *file,
                                 const ingle_reel *reel, ingle_picture *result,
                                 ingle_report *report) {
    ingle_effect effects[INGLE_MAX_EFFECTS];
    palette_value colors[MOST_HOURS];
    ingle_day_palette palettes[MOST_HOURS];
    ingle_animate_desc desc = {.picture = &reel->picture,
                               .effects = effects,
                               .day = chosen->day.derived,
                               .palettes = palettes,
                               .palette_count = chosen->day.count,
                               .report = report};
    ingle_status status = read_places(&chosen->places, file, effects, &desc);
    for (int i = 0; !status && i < chosen->day.count; i++) {
        status = parse_palette(NULL, chosen->day.palettes[i], &colors[i], report);
        if (status == INGLE_INVALID)
            ingle_explain(report, "--day '%.200s': %s", chosen->day.palettes[i], report->message);
        if (!status)
            palettes[i] =
                (ingle_day_palette){chosen->day.times[i].time, &colors[i].palette, colors[i].count};
    }
    if (!status) {
        ingle_named_report named;
        desc.report = ingle_named_report_begin(&named, file->desc.path, report);
        if (reel->frame_count > 1)
            ingle_warn(desc.report,
                       "only the first of its %d frames is animated; 'ingle fit' takes them all",
                       reel->frame_count);
        status = ingle_named_report_end(&named, ingle_animate(&desc, result));
    }
    for (int i = 0; i < desc.effect_count; i++) ingle_surface_free(&effects[i].place);
    ingle_surface_free(&desc.lit);
    return status;
}

static ingle_status animate_file(const settings *chosen, const char *path, ingle_picture *result,
                                 ingle_report *report) {
    input_file file;
    ingle_reel *reel = NULL;
    ingle_status status = input_open(path, &file, report);
    if (!status) status = input_reel(&file, &reel);
    if (!status) status = animate_reel(chosen, &file, reel, result, report);
    ingle_reel_destroy(reel);
    return status;
}

/// Describes a player of `picture`, which it takes over, at the chosen time of day.
static ingle_status prepare(const settings *chosen, ingle_picture *picture,
                            ingle_player_desc *player, ingle_report *report) {
    if ((chosen->time.given || chosen->day_length.given) && !picture->timeline.count)
        ingle_warn(report, "without --day, --time and --day-length change nothing");
    *player =
        (ingle_player_desc){.time_of_day = chosen->time.given ? chosen->time.time : INGLE_DAY / 2,
                            .day_length = chosen->day_length.time,
                            .report = report};
    return ingle_reel_from(picture, &player->reel, report);
}

static ingle_status reopen(const void *chosen, const char *path, ingle_source **source,
                           ingle_report *report) {
    ingle_picture picture;
    ingle_player_desc player;
    ingle_status status = animate_file(chosen, path, &picture, report);
    if (!status) status = prepare(chosen, &picture, &player, report);
    return status ? status : ingle_player_create(&player, source);
}

/// Lists the picture, its masks and its palettes, then null.
static void list_files(const settings *chosen, const char *path, const char **files) {
    *files++ = path;
    for (int i = 0; i < chosen->places.count; i++)
        if ((*files = where_mask(chosen->places.items[i].text))) files++;
    for (int i = 0; i < chosen->day.count; i++) *files++ = chosen->day.palettes[i];
    *files = NULL;
}

static ingle_status run(const invocation *call) {
    const settings *chosen = call->settings;
    bool has_day = chosen->day.derived || chosen->day.count, moves = false;
    for (int i = 0; i < chosen->places.count; i++)
        moves |= chosen->places.items[i].option->low != LIT;
    if (!moves && !has_day)
        return ingle_fail(
            call->report, INGLE_INVALID,
            "say what should move, such as --snow all or --day auto; see 'ingle animate --help'");
    const char *watched[1 + INGLE_MAX_EFFECTS + MOST_HOURS + 1];
    list_files(chosen, call->argument, watched);
    show what = {.title = base_name(call->argument),
                 .reopen = reopen,
                 .settings = chosen,
                 .watched = watched};
    ingle_picture picture;
    ingle_status status = animate_file(chosen, call->argument, &picture, call->report);
    if (status) return status;
    if (chosen->time.given || chosen->day_length.given) {
        ingle_player_desc player;
        status = prepare(chosen, &picture, &player, call->report);
        return status ? status : present_reel(call->playback, what, player, chosen->time.given);
    }
    bool played = !call->playback->output || output_holds(call->playback, INGLE_HOLDS_FRAMES);
    if (has_day && played && !output_holds(call->playback, INGLE_HOLDS_MOTION))
        ingle_warn(call->report,
                   "this shows noon; add --day-length 20 to see the day pass, or --time");
    return present_picture(call->playback, what, &picture, call->report);
}

const verb animate_verb = {
    .name = "animate",
    .argument = "FILE",
    .summary = "Make a still picture move by its palette, and give it a day",
    .options = options,
    .settings_size = sizeof(settings),
    .plays = true,
    .notes =
        "W is words joined by commas. Places intersect; with none, or all, it is everywhere.\n"
        "  rect=WxH+X+Y            that rectangle\n"
        "  color=RRGGBB+RRGGBB...  pixels of those colours\n"
        "  at=X:Y                  the patch of like colours joined to that pixel\n"
        "  layer=NAME              where that Aseprite layer has paint, even if it is hidden\n"
        "  mask=FILE               where that picture is neither clear nor black; it comes last\n"
        "  to=down|up|left|right   or degrees: 0 is right and 90 down (down)\n"
        "  rate=N                  steps a second\n"
        "  strength=0..100         how far colours swing\n"
        "To .png, .lbm and .iff it writes the picture itself. Live, it reloads what you save.",
    .examples =
        "ingle demo falls -o falls.lbm\n"
        "ingle animate falls.lbm --snow all -o snow.png\n"
        "ingle animate falls.lbm --ripple rect=640x100+0+380,to=left --day auto -o day.html",
    .run = run,
};
