#include "playback.h"

#include <string.h>

#define SETTINGS playback
const option_spec playback_options[] = {
    {OPTION("output", "FILE", parse_text, output,
            "write a file, its kind chosen by its ending; - is standard output"),
     .letter = 'o'},
    {OPTION("format", "rgba|pal8|y4m", parse_choice, format,
            "the format that -o - writes to standard output (rgba)")},
    {OPTION("fps", "N", parse_rate, fps,
            "frames a second, such as 25 or 30000/1001 (60; for .sup, 23.976)"),
     .high = 100000},
    {OPTION("start", "SECONDS", parse_seconds, start, "the time of the first frame (0)")},
    {OPTION("frames", "N", parse_int, frames, "stop after N frames"), .low = 1, .high = INT_MAX},
    {OPTION("seconds", "S", parse_seconds, seconds, "stop after S seconds"), .low = 1},
    {OPTION("loop", NULL, parse_flag, loop,
            "make one seamless loop, as long as --frames or --seconds if given")},
    {OPTION("repeat", "N", parse_int_or_none, repeat,
            "play it N times; 0 is for ever, the default for a GIF, APNG or WebP"),
     .high = 65535},
    {OPTION("speed", "X", parse_rate, speed, "run X times as fast"), .high = 100000},
    {OPTION("scale", "N", parse_int, scale, "make each pixel N by N"), .low = 1,
     .high = INGLE_MAX_SIDE},
    {OPTION("aspect", NULL, parse_flag, aspect, "stretch non-square pixels to their true shape")},
    {OPTION("sheet", "COLUMNS", parse_int, sheet, "write the frames as a PNG sprite sheet"),
     .low = 1, .high = INGLE_MAX_SIDE},
    FILE_OPTIONS(),
    {OPTION("lean", NULL, parse_flag, lean,
            "make smaller Blu-ray titles, which ExoPlayer cannot show")},
    {OPTION("display", "window|terminal", parse_choice, display,
            "where to show it (a window if there is a display)")},
    {OPTION("terminal", "auto|blocks|sixel|kitty", parse_choice, terminal,
            "how to draw in a terminal (auto)"),
     .low = -1},
    {OPTION("renderer", "auto|gl|software", parse_choice, renderer,
            "draw with OpenGL or on the CPU (auto, which with -o is software)"),
     .low = -1},
    {OPTION("fullscreen", NULL, parse_flag, fullscreen, "fill the screen")},
    {OPTION("smooth", NULL, parse_flag, smooth,
            "fill the window, blending colours, in place of sharp pixels")},
    {OPTION("sharp", NULL, parse_flag, sharp,
            "fill the window at any size, with crisp, even pixels")},
    {OPTION("scanlines", NULL, parse_flag, scanlines,
            "darken the gaps between rows in the window")},
    {OPTION("stats", NULL, parse_flag, stats, "print totals of the work done, on standard error")},
    {0},
};

const char playback_notes[] =
    "Keys:  Esc or q quit, Space pauses, f fills the screen, p shows the palette, s saves a PNG";

bool playback_piped(const playback *options) {
    return options->output && !strcmp(options->output, "-");
}

static const char *contradiction(const playback *options) {
    bool piped = playback_piped(options);
    if (options->frames && options->seconds.given) return "give --frames or --seconds, not both";
    if (options->format && !piped)
        return "--format goes with -o -; a file's ending chooses its kind";
    if (options->sheet && (!options->output || piped)) return "--sheet needs -o FILE.png";
    if (options->sheet_json && !options->sheet) return "--sheet-json goes with --sheet";
    if (options->sheet_json && !strcmp(options->sheet_json, "-"))
        return "--sheet-json needs the name of a file";
    if (!options->output && (options->canvas.width || options->max_size || options->crf))
        return "--canvas, --max-size and --crf need -o FILE";
    if (!options->output && options->lean) return "--lean needs -o FILE.sup";
    if (options->output && options->display) return "give -o or --display, not both";
    if (options->terminal && options->display == DISPLAY_WINDOW)
        return "--terminal does not go with --display window";
    return NULL;
}

ingle_status playback_check(const playback *options, ingle_report *report) {
    const char *problem = contradiction(options);
    return problem ? ingle_fail(report, INGLE_INVALID, "%s", problem) : INGLE_OK;
}

ingle_time playback_length(const playback *options) {
    ingle_rate fps = options->fps.num ? options->fps : DEFAULT_FPS;
    return options->frames ? ingle_rate_time(fps, options->frames) : options->seconds.time;
}

ingle_status playback_loop(const playback *options, ingle_source *source, ingle_report *report) {
    // A file with no length given gets one loop of whatever has one.
    bool filed = options->output && !playback_piped(options);
    ingle_time length = playback_length(options);
    if (!options->loop && !(filed && !length && source->ops->loop)) return INGLE_OK;
    // A source that ends, such as titles, starts and finishes clear. Playing it again is a loop.
    if (source->ends && !source->ops->loop) return INGLE_OK;
    if (options->speed.num)
        length = ingle_muldiv(length, options->speed.num, options->speed.den, NULL);
    return ingle_source_loop(source, length, report);
}
