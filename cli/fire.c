#include <stdlib.h>
#include <string.h>

#include "fire_fuel.h"
#include "fire_over.h"
#include "inputs.h"
#include "live/live.h"
#include "output/threads.h"
#include "present.h"
#include "verb.h"

typedef struct {
    int count;
    bool listed;
    ingle_tap offsets[INGLE_MAX_TAPS];
} taps_value;

typedef struct {
    ingle_fire_desc fire;
    size_value size;
    taps_value taps;
    palette_value palette, ramp_from;
    const char *text, *font, *mask;
    scenery scenery;
} settings;

static bool scan_offsets(const char *text, taps_value *taps) {
    static const char between[] = " ,:;()";
    *taps = (taps_value){.listed = true};
    for (text += strspn(text, between); *text; text += strspn(text, between)) {
        if (taps->count == INGLE_MAX_TAPS) return false;
        ingle_tap *tap = &taps->offsets[taps->count++];
        if (!scan_int(&text, &tap->dx) || !scan_char(&text, ',') || !scan_int(&text, &tap->dy))
            return false;
    }
    return taps->count;
}

static ingle_status parse_taps(const option_spec *option, const char *text, void *field,
                               ingle_report *report) {
    (void)option;
    taps_value *taps = field;
    if (strlen(text) == 1 && strchr("3458", *text))
        *taps = (taps_value){.count = *text - '0'};
    else if (!scan_offsets(text, taps))
        return ingle_fail(report, INGLE_INVALID,
                          "expected 3, 4, 5, 8, or up to %d offsets DX,DY such as '-1,1 0,1 0,2'",
                          INGLE_MAX_TAPS);
    return INGLE_OK;
}

static ingle_status parse_shape(const option_spec *option, const char *text, void *field,
                                ingle_report *report) {
    ingle_fire_shape *shape = field;
    ingle_status status = parse_choice(option, text, field, report);
    // The choices are in the enum's order, but leave out INGLE_SHAPE_NOTHING. So the last choice,
    // campfire, arrives with that value.
    if (*shape == INGLE_SHAPE_NOTHING) *shape = INGLE_SHAPE_CAMPFIRE;
    return status;
}

#define SETTINGS settings
static const option_spec options[] = {
    {OPTION("preset", "hearth|mac|vga|doom", parse_choice, fire.preset,
            "the kind of fire (hearth; with --taps, mac)")},
    {OPTION("size", "WxH", parse_size, size,
            "the size in pixels, before any scaling (the preset's own)")},
    {OPTION("taps", "TAPS", parse_taps, taps,
            "neighbours averaged by mac or vga: 3, 4, 5, 8, or a list like '-1,1 0,2'")},
    {OPTION("decay", "N", parse_int_or_none, fire.decay,
            "heat lost each step; more makes lower flames (4 for the hearth, else 1)"),
     .high = 255},
    {OPTION("wind", "N", parse_int, fire.wind, "blow to the right, or if negative to the left"),
     .low = -INGLE_MAX_SIDE, .high = INGLE_MAX_SIDE},
    {OPTION("seed", "N", parse_seed, fire.seed, "another seed gives another fire")},
    {OPTION("palette", "P", parse_palette, palette,
            "a name such as blue or green, a file, or a ramp such as '#000,#f00,#fff'")},
    {OPTION("ramp-from", "P", parse_palette, ramp_from,
            "make pixel art, in a few fiery colours picked from any palette")},
    {OPTION("text", "TEXT", parse_text, text, "burn these words")},
    {OPTION("font", "NAME", parse_text, font, "the font of --text")},
    {OPTION("mask", "FILE", parse_text, mask, "burn what stands out in this picture")},
    {OPTION("show-mask", NULL, parse_flag, scenery.show_mask,
            "keep the artwork of --mask in front of its flames")},
    {OPTION("shape", "bed|torch|candle|campfire", parse_shape, fire.shape,
            "what burns: the whole bottom edge, one flame, or a heap of them (bed)")},
    {OPTION("sparks", "N", parse_int, fire.sparks, "keep this many sparks rising"),
     .high = INGLE_FIRE_MAX_SPARKS},
    {OPTION("transparent", NULL, parse_flag, fire.transparent,
            "make the cold background clear, and the flames' edges translucent")},
    {OPTION("over", "PICTURE", parse_text, scenery.picture,
            "put the fire on this picture, and light it")},
    {OPTION("at", "X:Y", parse_point, scenery.at,
            "where the middle of the fire's foot stands in that picture (bottom centre)")},
    {OPTION("time", "HH:MM", parse_clock, scenery.time,
            "that picture's time of day, if it has a day (12:00)")},
    {OPTION("day-length", "SECONDS", parse_seconds, scenery.day_length,
            "run through that picture's day in this time, starting at --time"),
     .low = 1},
    {0},
};

static ingle_status load_fuel(const settings *chosen, ingle_fire_desc *desc,
                              ingle_color **artwork) {
    ingle_report *report = desc->report;
    size_value size = {desc->width, desc->height};
    if (chosen->text && chosen->mask)
        return ingle_fail(report, INGLE_INVALID, "give --text or --mask, not both");
    if (chosen->font && !chosen->text)
        return ingle_fail(report, INGLE_INVALID, "--font goes with --text");
    if (chosen->scenery.show_mask && !chosen->mask)
        return ingle_fail(report, INGLE_INVALID, "--show-mask goes with --mask");
    input_note(chosen->mask);
    if (chosen->text) return fuel_from_text(chosen->text, chosen->font, size, &desc->mask, report);
    if (chosen->scenery.show_mask)
        return fuel_from_artwork(chosen->mask, size, &desc->mask, artwork, report);
    return chosen->mask ? fuel_from_picture(chosen->mask, size, &desc->mask, report) : INGLE_OK;
}

static ingle_status run(const invocation *call) {
    settings *chosen = call->settings;
    ingle_fire_desc desc = chosen->fire;
    desc.width = chosen->size.width;
    desc.height = chosen->size.height;
    desc.taps = chosen->taps.count;
    desc.offsets = chosen->taps.listed ? chosen->taps.offsets : NULL;
    desc.report = call->report;
    desc.workers = pool_workers();
    // Longer loops go without `time_lapse`, so that they keep their released bytes. Options that
    // were not in that release have no such bytes to keep.
    const playback *play = call->playback;
    desc.time_lapse =
        playback_length(play) <= ingle_rate_time(play->fps.num ? play->fps : DEFAULT_FPS, 4) ||
        chosen->ramp_from.count || desc.sparks || desc.shape == INGLE_SHAPE_CAMPFIRE;
    if (chosen->palette.count && chosen->ramp_from.count)
        return ingle_fail(call->report, INGLE_INVALID, "give --palette or --ramp-from, not both");
    desc.ramp_from = chosen->ramp_from.count ? &chosen->ramp_from.palette : NULL;
    desc.ramp_from_count = chosen->ramp_from.count;
    if (chosen->palette.count) {
        ingle_palette_stretch(&chosen->palette.palette, chosen->palette.count);
        desc.palette = &chosen->palette.palette;
    }
    show what = {.title = "Fire"};
    ingle_over_desc over;
    ingle_color *artwork = NULL;
    ingle_status status =
        scenery_open(&chosen->scenery, chosen->text || chosen->mask, &desc, &over);
    if (!status) status = load_fuel(chosen, &desc, &artwork);
    over.artwork = artwork;
    if (status)
        ingle_source_destroy(over.picture);
    else
        status = scenery_burn(&desc, over, &what.source);
    ingle_page_fire alone = {.desc = &desc, .artwork = artwork};
    if (!status)
        status = present_fire(play, what, chosen->scenery.picture ? NULL : &alone, call->report);
    free(artwork);
    ingle_surface_free(&desc.mask);
    return status;
}

const verb fire_verb = {
    .name = "fire",
    .summary = "Burn a fire",
    .options = options,
    .settings_size = sizeof(settings),
    .plays = true,
    .notes = "Left and Right change the wind; Up and Down, the height of the flames.\n"
             "The left mouse button paints fuel, the right one rubs it out, and c undoes both.",
    .examples = "ingle fire\n"
                "ingle fire --text 'GAME OVER' -o over.gif\n"
                "ingle fire --preset doom --palette green --wind 1\n"
                "ingle fire --shape torch --size 32x48 --transparent --fps 12 --frames 8 --loop "
                "--sheet 8 -o torch.png",
    .run = run,
};
