#include "output/export.h"
#include "pictures.h"
#include "present.h"
#include "system/files.h"
#include "verb.h"

typedef struct {
    playback to;
    edits changes;
    range_list cycles;
    time_value time;
} settings;

#define SETTINGS settings
static const option_spec options[] = {
    {OPTION("output", "FILE", parse_text, to.output,
            "the file to write, its kind chosen by its ending; - is standard output"),
     .letter = 'o'},
    {OPTION("format", "rgba|pal8|y4m", parse_choice, to.format, "what -o - writes (rgba)")},
    EDIT_OPTIONS(changes),
    {OPTION("palette", "P", parse_palette, changes.target,
            "move each colour to the nearest of this palette")},
    {OPTION("cycle", "LO-HI@RATE", parse_cycle, cycles,
            "store this range, RATE steps a second, in place of the file's")},
    {OPTION("time", "HH:MM", parse_clock, time, "store the palette that a day has at this time")},
    {OPTION("scale", "N", parse_int, to.scale, "make each pixel N by N"), .low = 1,
     .high = INGLE_MAX_SIDE},
    {OPTION("aspect", NULL, parse_flag, to.aspect,
            "stretch non-square pixels to their true shape")},
    {OPTION("sheet", "COLUMNS", parse_int, to.sheet, "write the frames as a PNG sprite sheet"),
     .low = 1, .high = INGLE_MAX_SIDE},
    FILE_OPTIONS(to.),
    {OPTION("repeat", "N", parse_int_or_none, to.repeat,
            "play it N times; 0 is for ever, which only a GIF, APNG or WebP can do"),
     .high = 65535},
    {0},
};

/// A palette as a picture: one row, a pixel for each entry.
static ingle_status reel_of_palette(const palette_value *colors, ingle_reel **reel,
                                    ingle_report *report) {
    ingle_picture strip;
    ingle_status status = ingle_picture_alloc(colors->count, 1, &strip, report);
    if (status) return status;
    strip.palette = colors->palette;
    strip.color_count = colors->count;
    for (int i = 0; i < colors->count; i++) strip.surface.pixels[i] = (uint8_t)i;
    return ingle_reel_from(&strip, reel, report);
}

static bool is_named_palette(const char *name, const input_file *file) {
    return !file->desc.data && !ingle_file_exists(name) && is_palette_text(name);
}

static ingle_status open_input(const char *name, const settings *chosen, ingle_reel **reel,
                               ingle_report *report) {
    input_file file;
    ingle_status status = input_open(name, &file, report);
    if (status) return status;
    if (file.kind == FILE_MAP)
        return ingle_fail(report, INGLE_UNSUPPORTED,
                          "%s: a map is drawn, not converted: use 'ingle play -o'", name);
    if ((file.kind == FILE_OTHER || is_named_palette(name, &file)) &&
        (chosen->changes.tag || chosen->changes.layers.count))
        return ingle_fail(report, INGLE_INVALID, "%s: only an Aseprite file has tags and layers",
                          name);
    ingle_palette_file colors;
    if (is_named_palette(name, &file)) {
        palette_value named;
        status = parse_palette(NULL, name, &named, report);
        if (!status) status = reel_of_palette(&named, reel, report);
    } else if (file.kind == FILE_OTHER) {
        status = ingle_palette_load(&file.desc, &colors);
        if (!status)
            status = reel_of_palette(&(palette_value){colors.palette, colors.count}, reel, report);
        // Junk with a picture's name is refused as a picture, and not as a palette.
        if (status == INGLE_UNSUPPORTED && ingle_can_save(name)) status = input_reel(&file, reel);
    } else {
        status = open_chosen(&file, &chosen->changes, reel);
    }
    if (status) return status;
    // One picture is written as indices, which is what converting true colour is for.
    const playback *to = &chosen->to;
    bool one_palette = chosen->cycles.count || (chosen->changes.dither && output_reduces(to)) ||
                       ((*reel)->picture.colors && output_holds(to, INGLE_HOLDS_PIXELS) &&
                        !output_holds(to, INGLE_HOLDS_FRAMES));
    return edit_reel(reel, file.desc.path, &chosen->changes, one_palette, report);
}

/// Whether each key of a loop lasts the same whole number of ticks.
static bool is_steady(ingle_timeline loop) {
    for (int i = 0; i < loop.count; i++)
        if (loop.keys[i].time != loop.period / loop.count * i) return false;
    return loop.period && loop.period % loop.count == 0;
}

/// Writes one pass of a loop of palettes as the frames that it stands for, and destroys the reel.
static ingle_status write_loop(ingle_reel *reel, playback to, ingle_report *report) {
    ingle_timeline loop = reel->picture.timeline;
    to.loop = true;
    if (!output_holds(&to, INGLE_HOLDS_TIMES) && !reel->picture.ranges.count && is_steady(loop))
        to.fps = ingle_rate_of(loop.count * INGLE_SECOND, loop.period);
    return present_reel(&to, (show){0}, (ingle_player_desc){.reel = reel, .report = report}, false);
}

/// Leaves `*given` null if it has destroyed the reel.
static ingle_status write_output(ingle_reel **given, const settings *chosen, const char *name,
                                 ingle_report *report) {
    ingle_reel *reel = *given;
    ingle_picture *picture = &reel->picture;
    bool loops = picture->timeline.count && picture->timeline.loops;
    ingle_time time_of_day = chosen->time.given ? chosen->time.time : INGLE_DAY / 2;
    if (chosen->time.given && (loops || !picture->timeline.count))
        ingle_warn(report, "%s has no day, so --time changes nothing", name);
    bool page = output_holds(&chosen->to, INGLE_HOLDS_MOTION);
    if (loops && !page && output_holds(&chosen->to, INGLE_HOLDS_FRAMES)) {
        *given = NULL;
        return write_loop(reel, chosen->to, report);
    }
    if (chosen->time.given && !loops && !page) {
        ingle_timeline_apply(picture->timeline, time_of_day, &picture->palette);
        picture->timeline.count = 0;
    }
    return export_reel(
        &chosen->to, reel,
        (ingle_export_desc){.title = base_name(name),
                            .time_of_day = time_of_day,
                            .report = report,
                            .one_frame = reel->frame_count == 1 &&
                                         output_holds(&chosen->to, INGLE_HOLDS_PLAYS)});
}

static ingle_status run(const invocation *call) {
    settings *chosen = call->settings;
    if (!chosen->to.output)
        return ingle_fail(call->report, INGLE_INVALID,
                          "convert needs -o FILE; see 'ingle convert --help'");
    chosen->changes.tag_as_stored = chosen->to.sheet;
    ingle_reel *reel = NULL;
    ingle_status status = edits_check(&chosen->changes, call->report);
    if (!status) status = playback_check(&chosen->to, call->report);
    if (!status) status = export_check(&chosen->to, call->report);
    if (!status) status = open_input(call->argument, chosen, &reel, call->report);
    // Converting in place is the one way to replace what is being read. A video would lose its
    // sound.
    if (!status && (!same_file(call->argument, chosen->to.output) ||
                    output_holds(&chosen->to, INGLE_HOLDS_RATE)))
        status = inputs_spared_by(chosen->to.output, call->report);
    if (!status && chosen->cycles.count) {
        // A range may run past a short palette; the entries that it needs are then stored too.
        for (int i = 0; i < chosen->cycles.count; i++)
            if (chosen->cycles.items[i].high >= reel->picture.color_count)
                reel->picture.color_count = chosen->cycles.items[i].high + 1;
        status = ingle_picture_set_ranges(
            &reel->picture, (ingle_ranges){chosen->cycles.items, chosen->cycles.count},
            call->report);
    }
    if (!status) status = write_output(&reel, chosen, call->argument, call->report);
    if (!status) export_warn(&chosen->to, call->report);
    ingle_reel_destroy(reel);
    return status;
}

const verb convert_verb = {
    .name = "convert",
    .argument = "FILE",
    .summary = "Write a picture, animation or palette in another format, keeping its indices",
    .options = options,
    .settings_size = sizeof(settings),
    .notes = "FILE may also be a built-in palette's name or a ramp.\n"
             "--cycle also takes a list of entries and runs in any order, such as 3,10-14,7@6.",
    .writes = true,
    .examples = "ingle convert falls.lbm -o falls.png\n"
                "ingle convert falls.png --cycle 16-31@8 -o cycling.png\n"
                "ingle convert '#000,#f00,#fff' -o ramp.gpl",
    .run = run,
};
