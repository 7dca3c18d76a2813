// ingle title: its options, and the choice of a titler and of where its frames go.

#include <stdlib.h>
#include <string.h>

#include "inputs.h"
#include "live/live.h"
#include "output/export.h"
#include "present.h"
#include "text/text.h"
#include "title/authored.h"
#include "title/burn.h"
#include "title/file.h"
#include "title/operator.h"
#include "title/painter.h"
#include "title/track.h"
#include "verb.h"

enum { MOST_TEXTS = 1000, BOTTOM = 2, CENTER = 5 };

typedef struct {
    ingle_cue cues[MOST_TEXTS];
    int count;
} text_list;

typedef struct {
    double pixels;
    bool given;
} length_value;

typedef struct {
    text_list texts;
    size_value size;
    const char *font, *over, *encoding;
    int font_size, position, track, pages;
    length_value margin, outline_width;
    color_value fill, outline, box, background;
    time_value fade, hold, shift;
    bool add_track;
} title_settings;

static ingle_status parse_title(const option_spec *option, const char *text, void *field,
                                ingle_report *report) {
    text_list *list = field;
    if (list->count == MOST_TEXTS)
        return ingle_fail(report, INGLE_INVALID, "over the limit of %d titles; use a subtitle file",
                          MOST_TEXTS);
    list->cues[list->count++].text = text;
    return INGLE_OK;
}

static ingle_status parse_length(const option_spec *option, const char *text, void *field,
                                 ingle_report *report) {
    char *end;
    double pixels = strtod(text, &end);
    if (end == text || text[strspn(text, "0123456789.")] || *end || pixels > option->high)
        return ingle_fail(report, INGLE_INVALID, "expected pixels from 0 to %d", option->high);
    *(length_value *)field = (length_value){pixels, true};
    return INGLE_OK;
}

static ingle_status parse_shift(const option_spec *option, const char *text, void *field,
                                ingle_report *report) {
    time_value *shift = field;
    bool earlier = scan_char(&text, '-');
    if (!earlier) scan_char(&text, '+');
    if (parse_seconds(option, text, shift, NULL) || shift->time > INGLE_DAY)
        return ingle_fail(report, INGLE_INVALID,
                          "expected seconds, up to a day either way, such as 2.5 or -1:30");
    if (earlier) shift->time = -shift->time;
    return INGLE_OK;
}

#define SETTINGS title_settings
static const option_spec options[] = {
    {OPTION("text", "TEXT", parse_title, texts, "a title, in place of a file; repeat it for more")},
    {OPTION("hold", "SECONDS", parse_seconds, hold, "how long each --text lasts (3)"), .low = 1},
    {OPTION("fade", "SECONDS", parse_seconds, fade, "the length of a fade or dissolve (0.25)")},
    {OPTION("shift", "SECONDS", parse_shift, shift,
            "show every title later, or earlier if negative")},
    {OPTION("track", "N", parse_int, track, "which of a video's subtitle tracks to read, from 1"),
     .low = 1, .high = 1000},
    {OPTION("over", "VIDEO", parse_text, over, "burn the titles into this clip")},
    {OPTION("add-track", NULL, parse_flag, add_track,
            "with --over, add the titles as a track and leave the picture as it is")},
    {OPTION("size", "WxH", parse_size, size, "the size of the frame (1920x1080)")},
    {OPTION("font", "NAME", parse_text, font, "the font's name or file (sans-serif)")},
    {OPTION("font-size", "PIXELS", parse_int, font_size,
            "the height of a line (1/14 of the frame's shorter side)"),
     .low = 4, .high = 2048},
    {OPTION("fill", "COLOR", parse_color, fill, "the colour of the letters (#fff)")},
    {OPTION("outline", "COLOR", parse_color, outline, "the colour around them (#000)")},
    {OPTION("outline-width", "PIXELS", parse_length, outline_width,
            "how wide that is; 0 for none (1/22 of a line)"),
     .high = 100},
    {OPTION("box", "COLOR", parse_color, box, "put a box behind each cue, such as #000000a0")},
    {OPTION("background", "COLOR", parse_color, background,
            "fill the frame, for a streaming program to key out")},
    // In the order of a numeric keypad, as in {\an8}.
    {OPTION("position", "bottom-left|bottom|bottom-right|left|center|right|top-left|top|top-right",
            parse_choice, position, "where titles go, unless a cue says (bottom)")},
    {OPTION("margin", "PIXELS", parse_length, margin,
            "the distance from the edges that a title stands against (about 7%)"),
     .high = 8192},
    {OPTION("pages", "3", parse_choice, pages,
            "hard-edged titles of four colours, on three bit-plane pages")},
    {OPTION("encoding", "NAME", parse_text, encoding, "the file's text encoding (UTF-8)")},
    {0},
};

/// Whether each title waits for a key, as --text does when it is shown live with no --hold.
static bool operated(const invocation *call) {
    const title_settings *settings = call->settings;
    return !call->argument && !call->playback->output && !settings->hold.given;
}

/// The message for options that do not go together, or null.
static const char *contradiction(const invocation *call) {
    const title_settings *settings = call->settings;
    const char *path = call->argument;
    const ingle_kind *kind = output_kind(call->playback);
    if (!path && !settings->texts.count)
        return "title needs a subtitle file or --text; see 'ingle title --help'";
    if (path && settings->texts.count) return "give a subtitle file or --text, not both";
    if (path && settings->hold.given) return "--hold goes with --text; a file has its own times";
    if (!path && settings->encoding) return "--encoding goes with a file; --text is always UTF-8";
    if (!path && settings->track) return "--track goes with a video that has subtitles";
    if (settings->add_track && !settings->over) return "--add-track needs --over and a clip";
    if (settings->over && !settings->add_track && call->playback->lean)
        return "--lean goes with --add-track; titles that are burned in are no track";
    if (settings->over && settings->size.width)
        return "--size does not go with --over, which keeps the clip's size";
    if (settings->hold.time > INGLE_DAY || settings->fade.time > INGLE_DAY)
        return "--hold and --fade may be at most a day";
    if (settings->shift.given && operated(call))
        return "--shift needs --hold here; titles that wait for a key have no times";
    if (settings->pages && settings->box.given)
        return "--box does not go with --pages 3, which has no colour to spare";
    if (!settings->background.given) return NULL;
    if (settings->over || (kind && !strcmp(kind->name, "sup")))
        return "--background would hide the film; --box goes behind the text alone";
    return settings->background.color.a < 255 ? "--background must be opaque" : NULL;
}

static ingle_status time_texts(text_list *texts, ingle_time each, script *plan,
                               ingle_report *report) {
    for (int i = 0; i < texts->count; i++) {
        ingle_status status = text_check(texts->cues[i].text, report);
        if (status) return status;
        texts->cues[i].start = i * each;
        texts->cues[i].end = (i + 1) * each;
    }
    *plan = (script){.cues = texts->cues, .cue_count = texts->count};
    return INGLE_OK;
}

static ingle_status shift_script(script *plan, ingle_time shift, ingle_report *report) {
    int lost = script_shift(plan, shift);
    if (!plan->cue_count)
        return ingle_fail(report, INGLE_INVALID, "--shift moves every cue to before the start");
    if (lost)
        ingle_warn(report, "--shift moves %d %s to before the start", lost,
                   lost == 1 ? "cue" : "cues");
    return INGLE_OK;
}

static ingle_time fade_of(const title_settings *settings) {
    return settings->fade.given ? settings->fade.time : INGLE_SECOND / 4;
}

static ingle_status make_script(const invocation *call, ingle_subtitles read, script *plan) {
    title_settings *settings = call->settings;
    ingle_time fade = fade_of(settings);
    ingle_status status = INGLE_OK;
    if (call->argument) {
        *plan = (script){.cues = read.cues, .cue_count = read.count};
    } else {
        ingle_time each = settings->hold.given ? settings->hold.time : 3 * INGLE_SECOND;
        // An operator's titles have no length of their own, so no fade need shrink.
        if (operated(call)) each += 3 * fade;
        status = time_texts(&settings->texts, each, plan, call->report);
    }
    if (!status) status = shift_script(plan, settings->shift.time, call->report);
    if (status) return status;
    for (ingle_cue *cue = plan->cues; cue < plan->cues + plan->cue_count; cue++)
        if (!cue->position) cue->position = settings->position ? settings->position : BOTTOM;
    status = script_plan(plan, fade, call->report);
    if (status && call->argument)
        ingle_explain(call->report, "%s: %s", call->argument, call->report->message);
    return status;
}

static bool has_color(const ingle_cue *cue) {
    for (size_t i = 0; cue->colors && cue->text[i]; i++)
        if (cue->colors[i].a) return true;
    return false;
}

/// Whether the output is one picture, taken at time 0. A clear one would look like a failure.
static bool pictures_the_start(const playback *asked) {
    return asked->output && !output_holds(asked, INGLE_HOLDS_FRAMES) && !asked->start.given;
}

static bool starts_clear(ingle_source *titles) {
    ingle_frame frame;
    if (ingle_source_frame(titles, 0, &frame, NULL)) return false;
    for (int y = 0; y < frame.surface.height; y++) {
        const uint8_t *row = ingle_surface_row(frame.surface, y);
        for (int x = 0; x < frame.surface.width; x++)
            if (frame.palette->colors[row[x]].a) return false;
    }
    return true;
}

/// Warns of what the options ask for, or the cues hold, that will not be seen.
static void warn_of_unseen(const invocation *call, const script *plan) {
    const title_settings *settings = call->settings;
    bool colored = false, centered = true;
    for (const ingle_cue *cue = plan->cues; cue < plan->cues + plan->cue_count; cue++) {
        colored = colored || has_color(cue);
        centered = centered && cue->position == CENTER;
    }
    if (colored && settings->pages)
        ingle_warn(call->report, "--pages 3 has one fill colour, so the cues' own are dropped");
    if (centered && settings->margin.given)
        ingle_warn(call->report, "every title is in the centre, so --margin changes nothing");
    if (settings->outline.given && settings->outline_width.given &&
        settings->outline_width.pixels == 0)
        ingle_warn(call->report, "with --outline-width 0, --outline changes nothing");
    const ingle_title *first = plan->titles;
    if (pictures_the_start(call->playback) && (first->start || first->fade_in))
        ingle_warn(call->report,
                   "%s: nothing shows yet at 0 s; for the first title, add --start %.3f",
                   call->playback->output, (double)(first->start + first->end) / 2 / INGLE_SECOND);
}

/// Plays `titles` wherever the options say, and destroys them. `clip` is null without --over.
static ingle_status deliver(const invocation *call, const video_clip *clip, ingle_source *titles) {
    const title_settings *settings = call->settings;
    ingle_status status = INGLE_OK;
    if (settings->background.given)
        status = background_add(settings->background.color, &titles, call->report);
    if (!status && !clip)
        return present(call->playback, (show){.source = titles, .title = "Titles"}, call->report);
    if (!status) status = inputs_spared_by(call->playback->output, call->report);
    if (!status)
        status = (settings->add_track ? track_run : burn_run)(call->playback, clip, titles,
                                                              call->report);
    call->playback->lean = false;  // Keeps the command from warning that --lean was not used.
    ingle_source_destroy(titles);
    return status;
}

static title_look look_of(const title_settings *settings, size_value size) {
    const ingle_color white = {255, 255, 255, 255}, black = {0, 0, 0, 255};
    return (title_look){
        .width = size.width,
        .height = size.height,
        .font = settings->font,
        .font_size = settings->font_size,
        .outline_width = settings->outline_width.given ? settings->outline_width.pixels : -1,
        .margin = settings->margin.given ? (int)(settings->margin.pixels + 0.5) : -1,
        .fill = settings->fill.given ? settings->fill.color : white,
        .outline = settings->outline.given ? settings->outline.color : black,
        .box = settings->box.color,
        .paged = settings->pages};
}

static ingle_status play_cues(const invocation *call, ingle_subtitles read, const video_clip *clip,
                              const title_look *look) {
    script plan = {0};
    painter *artist = NULL;
    ingle_source *titles = NULL;
    ingle_status status = make_script(call, read, &plan);
    if (!status) status = painter_open(&plan, look, &artist, &titles, call->report);
    if (!status && operated(call)) status = operator_take_over(&plan, &titles, call->report);
    if (status) {
        ingle_source_destroy(titles);
    } else {
        warn_of_unseen(call, &plan);
        status = deliver(call, clip, titles);
    }
    painter_close(artist);
    script_free(&plan);
    return status;
}

static authored_overrides overrides_of(const title_settings *settings, const title_look *look) {
    return (authored_overrides){.font = look->font,
                                .size = look->font_size,
                                .fill = settings->fill.given ? &look->fill : NULL,
                                .outline = settings->outline.given ? &look->outline : NULL,
                                .outline_width =
                                    settings->outline_width.given ? &look->outline_width : NULL,
                                .margin = settings->margin.given ? &look->margin : NULL,
                                .box = settings->box.given ? &look->box : NULL,
                                .position = settings->position};
}

static ingle_status play_authored(const invocation *call, const subtitle_file *file,
                                  const video_clip *clip, const title_look *look) {
    const title_settings *settings = call->settings;
    if (look->paged)
        return ingle_fail(call->report, INGLE_INVALID,
                          "%s: --pages 3 has too few colours for an ASS script", call->argument);
    if (settings->fade.given)
        ingle_warn(call->report, "an ASS script has its own fades, so --fade changes nothing");
    ingle_source *titles;
    ingle_status status =
        authored_create(&(authored_desc){.text = file->script,
                                         .size = file->script_size,
                                         .width = look->width,
                                         .height = look->height,
                                         .shift = settings->shift.time,
                                         .fonts = file->fonts,
                                         .font_count = file->font_count,
                                         .overrides = overrides_of(settings, look),
                                         .report = call->report},
                        &titles);
    if (!status && pictures_the_start(call->playback) && starts_clear(titles))
        ingle_warn(call->report, "%s: nothing shows yet at 0 s; add --start and a line's time",
                   call->playback->output);
    if (status)
        ingle_explain(call->report, "%s: %s", call->argument, call->report->message);
    else
        status = deliver(call, clip, titles);
    return status;
}

static ingle_status play(const invocation *call, const subtitle_file *file,
                         const video_clip *clip) {
    const title_settings *settings = call->settings;
    size_value size = settings->size.width ? settings->size : (size_value){1920, 1080};
    title_look look = look_of(settings, clip ? clip_seen_size(clip) : size);
    if (2 * look.margin > look.width || 2 * look.margin > look.height)
        return ingle_fail(call->report, INGLE_INVALID,
                          "--margin may be at most half the shorter side of the %dx%d frame",
                          look.width, look.height);
    return file->script ? play_authored(call, file, clip, &look)
                        : play_cues(call, file->plain, clip, &look);
}

static ingle_status run(const invocation *call) {
    const title_settings *settings = call->settings;
    ingle_report *report = call->report;
    const char *problem = contradiction(call);
    if (problem) return ingle_fail(report, INGLE_INVALID, "%s", problem);
    input_note(call->argument);
    subtitle_file file = {0};
    video_clip probed, *clip = settings->over ? &probed : NULL;
    ingle_status status = INGLE_OK;
    if (clip)
        status = (settings->add_track ? track_check : burn_check)(call->playback, settings->over,
                                                                  report);
    if (!status && call->argument)
        status =
            subtitle_file_load(call->argument, settings->encoding, settings->track, &file, report);
    if (!status && clip) status = clip_probe(settings->over, clip, report);
    if (!status) status = play(call, &file, clip);
    subtitle_file_free(&file);
    return status;
}

const verb title_verb = {
    .name = "title",
    .argument = "[FILE]",
    .summary = "Fade subtitles or titles in and out, as an overlay, burned in or as a track",
    .options = options,
    .settings_size = sizeof(title_settings),
    .plays = true,
    .notes = "FILE is SubRip, WebVTT, ASS, or a video with a subtitle track.\n"
             "Live, each --text waits for a key, unless --hold is given: Space or Right takes the "
             "next,\n"
             "Left or Backspace goes back, and c clears.",
    .examples = "ingle title film.srt --over film.mp4 -o subtitled.mp4\n"
                "ingle title film.srt --fps 25 -o overlay.mov\n"
                "ingle title film.srt --fps 24000/1001 -o film.sup\n"
                "ingle title --text One --text Two --position center",
    .run = run};
