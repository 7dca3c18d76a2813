#include <string.h>

#include "inputs.h"
#include "live/live.h"
#include "output/export.h"
#include "present.h"
#include "title/burn.h"
#include "title/file.h"
#include "title/operator.h"
#include "title/painter.h"
#include "title/track.h"
#include "verb.h"

enum { MOST_TEXTS = 1000, BOTTOM = 2 };

typedef struct {
    ingle_cue cues[MOST_TEXTS];
    int count;
} text_list;

typedef struct {
    text_list texts;
    size_value size;
    const char *font, *over, *encoding;
    int font_size, position;
    color_value fill, outline;
    time_value fade, hold;
    bool add_track;
} title_settings;

static ingle_status parse_title(const option_spec *option, const char *text, void *field,
                                ingle_report *report) {
    text_list *list = field;
    if (list->count == MOST_TEXTS)
        return ingle_fail(report, INGLE_INVALID, "over the limit of %d titles; use a SubRip file",
                          MOST_TEXTS);
    list->cues[list->count++].text = text;
    return INGLE_OK;
}

#define SETTINGS title_settings
static const option_spec options[] = {
    {OPTION("text", "TEXT", parse_title, texts, "a title, in place of a file; repeat it for more")},
    {OPTION("hold", "SECONDS", parse_seconds, hold, "how long each --text lasts (3)"), .low = 1},
    {OPTION("fade", "SECONDS", parse_seconds, fade, "the length of a fade or dissolve (0.25)")},
    {OPTION("over", "VIDEO", parse_text, over, "burn the titles into this clip")},
    {OPTION("add-track", NULL, parse_flag, add_track,
            "with --over, add the titles as a track and leave the picture as it is")},
    {OPTION("size", "WxH", parse_size, size, "the size of the frame (1920x1080)")},
    {OPTION("font", "NAME", parse_text, font, "the font's name (sans-serif)")},
    {OPTION("font-size", "PIXELS", parse_int, font_size,
            "the height of a line (1/14 of the frame's shorter side)"),
     .low = 4, .high = 2048},
    {OPTION("fill", "COLOR", parse_color, fill, "the colour of the letters (#fff)")},
    {OPTION("outline", "COLOR", parse_color, outline, "the colour around them (#000)")},
    // In the order of a numeric keypad, as in {\an8}.
    {OPTION("position", "bottom-left|bottom|bottom-right|left|center|right|top-left|top|top-right",
            parse_choice, position, "where titles go, unless a cue says (bottom)")},
    {OPTION("encoding", "NAME", parse_text, encoding, "the file's text encoding (UTF-8)")},
    {0},
};

static const char *contradiction(const title_settings *settings, const char *path) {
    if (!path && !settings->texts.count)
        return "title needs a SubRip file or --text; see 'ingle title --help'";
    if (path && settings->texts.count) return "give a SubRip file or --text, not both";
    if (path && settings->hold.given) return "--hold goes with --text; a file has its own times";
    if (!path && settings->encoding) return "--encoding goes with a file; --text is always UTF-8";
    if (settings->add_track && !settings->over) return "--add-track needs --over and a clip";
    if (settings->over && settings->size.width)
        return "--size does not go with --over, which keeps the clip's size";
    if (settings->hold.time > INGLE_DAY || settings->fade.time > INGLE_DAY)
        return "--hold and --fade may be at most a day";
    return NULL;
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

/// Whether someone is there to take each title with Space.
static bool operated(const invocation *call) {
    const title_settings *settings = call->settings;
    return !call->argument && !call->playback->output && !settings->hold.given;
}

static ingle_status make_script(const invocation *call, ingle_subtitles *subtitles, script *plan) {
    title_settings *settings = call->settings;
    ingle_time fade = settings->fade.given ? settings->fade.time : INGLE_SECOND / 4;
    ingle_status status;
    if (call->argument) {
        status = subtitles_load(call->argument, settings->encoding ? settings->encoding : "UTF-8",
                                subtitles, call->report);
        *plan = (script){.cues = subtitles->cues, .cue_count = subtitles->count};
    } else {
        ingle_time each = settings->hold.given ? settings->hold.time : 3 * INGLE_SECOND;
        // An operator's titles have no length of their own, so no fade need shrink.
        if (operated(call)) each += 3 * fade;
        status = time_texts(&settings->texts, each, plan, call->report);
    }
    if (status) return status;
    for (ingle_cue *cue = plan->cues; cue < plan->cues + plan->cue_count; cue++)
        if (!cue->position) cue->position = settings->position ? settings->position : BOTTOM;
    status = script_plan(plan, fade, call->report);
    if (status && call->argument)
        ingle_explain(call->report, "%s: %s", call->argument, call->report->message);
    return status;
}

static ingle_status make_titler(const invocation *call, painter *artist, ingle_source **source) {
    const title_settings *settings = call->settings;
    ingle_status status = ingle_titler_create(
        &(ingle_titler_desc){.width = artist->canvas.width,
                             .height = artist->canvas.height,
                             .titles = artist->plan->titles,
                             .title_count = artist->plan->title_count,
                             .bitmap = painter_bitmap,
                             .user = artist,
                             .fill = settings->fill.given ? &settings->fill.color : NULL,
                             .outline = settings->outline.given ? &settings->outline.color : NULL,
                             .report = call->report},
        source);
    if (!status && operated(call)) status = operator_take_over(artist->plan, source, call->report);
    return status;
}

/// A picture taken at time 0 is clear, which would look like a failure.
static void explain_clear_picture(const invocation *call, const script *plan) {
    const playback *play = call->playback;
    const ingle_title *first = plan->titles;
    if (!play->output || output_holds(play, INGLE_HOLDS_FRAMES) || play->start.given ||
        !(first->start || first->fade_in))
        return;
    ingle_warn(call->report, "%s: nothing shows yet at 0 s; for the first title, add --start %.3f",
               play->output, (double)(first->start + first->end) / 2 / INGLE_SECOND);
}

static ingle_status play_script(const invocation *call, const script *plan) {
    const title_settings *settings = call->settings;
    ingle_report *report = call->report;
    size_value size = settings->size.width ? settings->size : (size_value){1920, 1080};
    video_clip clip;
    if (settings->over) {
        ingle_status status = clip_probe(settings->over, &clip, report);
        if (status) return status;
        size = clip_seen_size(&clip);
    }
    painter artist = {.plan = plan, .font_size = settings->font_size};
    ingle_source *source = NULL;
    ingle_status status = ingle_surface_alloc(size.width, size.height, &artist.canvas, report);
    if (!status) status = typesetter_open(settings->font, &artist.setter, report);
    if (!status) status = make_titler(call, &artist, &source);
    if (!status && !settings->over) {
        explain_clear_picture(call, plan);
        status = present(call->playback, (show){.source = source, .title = "Titles"}, report);
    } else {
        if (!status)
            status =
                (settings->add_track ? track_run : burn_run)(call->playback, &clip, source, report);
        ingle_source_destroy(source);
    }
    typesetter_close(artist.setter);
    ingle_surface_free(&artist.canvas);
    return status;
}

static ingle_status run(const invocation *call) {
    const title_settings *settings = call->settings;
    const char *problem = contradiction(settings, call->argument);
    if (problem) return ingle_fail(call->report, INGLE_INVALID, "%s", problem);
    input_note(call->argument);
    ingle_subtitles subtitles = {0};
    script plan = {0};
    ingle_status status = settings->over ? (settings->add_track ? track_check : burn_check)(
                                               call->playback, settings->over, call->report)
                                         : INGLE_OK;
    if (!status) status = make_script(call, &subtitles, &plan);
    if (!status) status = play_script(call, &plan);
    script_free(&plan);
    ingle_subtitles_free(&subtitles);
    return status;
}

const verb title_verb = {
    .name = "title",
    .argument = "[FILE.srt]",
    .summary = "fade subtitles or titles in and out, as an overlay or burned into a clip",
    .options = options,
    .settings_size = sizeof(title_settings),
    .plays = true,
    .notes = "Live, each --text waits until Space takes the next, unless --hold is given.",
    .examples = "ingle title film.srt --over film.mp4 -o subtitled.mp4\n"
                "ingle title film.srt --fps 25 -o overlay.mov\n"
                "ingle title --text One --text Two --position center",
    .run = run};
