#include <unistd.h>

#include "output/export.h"
#include "output/page.h"
#include "output/stored.h"
#include "pictures/edits.h"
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
    {OPTION("time", "HH:MM", parse_clock, time,
            "store the palette that a timeline has at this time")},
    {OPTION("scale", "N", parse_int, to.scale, "make each pixel N by N"), .low = 1,
     .high = INGLE_MAX_SIDE},
    {OPTION("aspect", NULL, parse_flag, to.aspect,
            "stretch non-square pixels to their true shape")},
    {OPTION("sheet", "COLUMNS", parse_int, to.sheet, "write the frames as a PNG sprite sheet"),
     .low = 1, .high = INGLE_MAX_SIDE},
    {OPTION("repeat", "N", parse_int_or_none, to.repeat,
            "plays of a GIF or APNG (0, for ever); passes in a video (1)"),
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

static ingle_status open_input(const char *name, const settings *chosen, ingle_reel **reel,
                               ingle_report *report) {
    file_kind kind = kind_of_file(name);
    if (kind == FILE_MAP)
        return ingle_fail(report, INGLE_UNSUPPORTED,
                          "%s: a map is drawn, not converted: use 'ingle play -o'", name);
    bool named = access(name, F_OK) && is_palette_text(name);
    if (!named && kind != FILE_OTHER)
        return open_edited(name, NULL, &chosen->changes, reel, report);
    palette_value colors;
    ingle_status status = parse_palette(NULL, name, &colors, report);
    ingle_reel *strip = NULL;
    if (!status) status = reel_of_palette(&colors, &strip, report);
    return status ? status : open_edited(name, strip, &chosen->changes, reel, report);
}

/// A video runs at one rate, so it gets the slowest at which every frame begins on time.
static ingle_status find_frame_rate(ingle_reel *reel, ingle_rate *fps, ingle_report *report) {
    ingle_time common = 0;
    for (int index = reel->frame_count > 1 ? 0 : 1; index < reel->frame_count; index++) {
        ingle_status status = ingle_reel_seek(reel, index, report);
        if (status) return status;
        // In lowest terms, a duration over the common one so far shows what they share.
        common = common ? common / ingle_rate_of(reel->duration, common).den : reel->duration;
    }
    if (common >= INGLE_SECOND / 100) *fps = ingle_rate_of(INGLE_SECOND, common);
    return ingle_reel_seek(reel, 0, report);
}

static ingle_status write_frames(ingle_reel *reel, playback to, const char *name,
                                 ingle_report *report) {
    ingle_status status = INGLE_OK;
    bool y4m = writes_y4m(&to);
    const ingle_kind *kind = ingle_kind_of(&(ingle_export_desc){.path = to.output});
    if (y4m || (kind && kind->holds & INGLE_HOLDS_RATE)) status = find_frame_rate(reel, &to.fps, report);
    // Raw output never repeats or merges frames, so y4m takes their mean rate.
    ingle_rate steady = {0};
    if (y4m) {
        steady = reel->length ? ingle_rate_of(reel->frame_count * INGLE_SECOND, reel->length)
                              : (ingle_rate){1, 1};
        bool uneven = reel->length && (steady.num != to.fps.num || steady.den != to.fps.den);
        ingle_warn(report, "y4m keeps no indices, palette or transparency%s",
                   uneven ? ", and evens out the frames' times" : "");
        to.fps = steady;
    }
    int passes = to.repeat > 0 && !counts_plays(&to) ? to.repeat : 1;
    const ingle_picture *first = &reel->picture;
    ingle_source shape = {.width = first->surface.width,
                          .height = first->surface.height,
                          .aspect = first->aspect,
                          .length = reel->length,
                          .ends = true,
                          .stepped = true};
    ingle_sink *sink = NULL;
    if (!status) status = export_open(&to, &shape, first, &sink, report);
    if (!status && sink->single && reel->frame_count > 1)
        ingle_warn(report, "%s holds one picture, so %d of the %d frames of %s are dropped",
                   to.output, reel->frame_count - 1, reel->frame_count, name);
    if (!status) status = put_stored_frames(reel, sink, steady, passes, report);
    ingle_sink_destroy(sink);
    return status;
}

static ingle_status write_output(ingle_reel *reel, const settings *chosen, const char *name,
                                 ingle_report *report) {
    const char *path = chosen->to.output;
    ingle_picture *picture = &reel->picture;
    ingle_time time_of_day = chosen->time.given ? chosen->time.time : INGLE_DAY / 2;
    if (is_page(path))
        return page_of_reel(reel, false,
                            (ingle_page_desc){.path = path,
                                              .title = base_name(name),
                                              .scale = chosen->to.scale,
                                              .time_of_day = time_of_day,
                                              .report = report});
    if (chosen->time.given) {
        ingle_timeline_apply(picture->timeline, time_of_day, &picture->palette);
        picture->timeline.count = 0;
    }
    if (!ingle_palette_can_save(path)) return write_frames(reel, chosen->to, name, report);
    if (picture->ranges.count)
        ingle_warn(report, "%s holds only colours, so the cycling ranges are dropped", path);
    if (reel->frame_count > 1)
        ingle_warn(report, "%s holds one palette, so it gets that of the first frame", path);
    return ingle_palette_save(path, &picture->palette, picture->color_count, report);
}

static ingle_status run(const invocation *call) {
    const settings *chosen = call->settings;
    if (!chosen->to.output)
        return ingle_fail(call->report, INGLE_INVALID,
                          "convert needs -o FILE; see 'ingle convert --help'");
    if (chosen->changes.target.count && chosen->changes.reduce.colors)
        return ingle_fail(call->report, INGLE_INVALID, "give --palette or --colors, not both");
    ingle_reel *reel = NULL;
    ingle_status status = playback_check(&chosen->to, call->report);
    if (!status) status = open_input(call->argument, chosen, &reel, call->report);
    if (!status && chosen->cycles.count) {
        // A range may run past a short palette; the entries that it needs are then stored too.
        for (int i = 0; i < chosen->cycles.count; i++)
            if (chosen->cycles.items[i].high >= reel->picture.color_count)
                reel->picture.color_count = chosen->cycles.items[i].high + 1;
        status = ingle_picture_set_ranges(
            &reel->picture, (ingle_ranges){chosen->cycles.items, chosen->cycles.count},
            call->report);
    }
    if (!status) status = write_output(reel, chosen, call->argument, call->report);
    ingle_reel_destroy(reel);
    return status;
}

const verb convert_verb = {
    .name = "convert",
    .argument = "FILE",
    .summary = "Write a picture, animation or palette in another format, keeping its indices",
    .options = options,
    .settings_size = sizeof(settings),
    .notes = "Pictures:   .png .gif .bmp .pcx .iff .lbm .html\n"
             "Animations: .gif .apng .flc .y4m .mp4 .webm .mov .html frame%04d.png\n"
             "Palettes:   .gpl .pal .riff .act .hex .txt .raw\n"
             "FILE may also be a built-in palette's name or a ramp.",
    .examples = "ingle convert falls.lbm -o falls.png\n"
                "ingle convert falls.png --cycle 16-31@8 -o cycling.png\n"
                "ingle convert '#000,#f00,#fff' -o ramp.gpl",
    .run = run,
};
