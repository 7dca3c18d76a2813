// The options that every playing verb shares.

#ifndef CLI_PLAYBACK_H
#define CLI_PLAYBACK_H

#include <ingle/display.h>

#include "options/values.h"

typedef struct {
    const char *output;
    enum { FORMAT_DEFAULT, FORMAT_RGBA, FORMAT_PAL8, FORMAT_Y4M } format;
    ingle_rate fps, speed;
    time_value start, seconds;
    int frames, repeat, scale, sheet;
    bool loop, aspect, fullscreen, smooth, sharp, scanlines, stats;
    enum { DISPLAY_AUTO, DISPLAY_WINDOW, DISPLAY_TERMINAL } display;
    ingle_terminal_mode terminal;
    ingle_renderer renderer;
    size_value canvas;
    int crf;
    int64_t max_size;  ///< In bytes.
    const char *sheet_json;
    bool lean;
} playback;

/// The rate of frames where neither the options nor the source gives one.
#define DEFAULT_FPS ((ingle_rate){60, 1})

/// The default rate of the video that Blu-ray titles are timed for.
#define FILM_FPS ((ingle_rate){24000, 1001})

// NOLINTBEGIN(bugprone-macro-parentheses): `prefix` begins the name of a member.
/// The rows of the output options that `convert` shares. `prefix` leads from the verb's settings to
/// their `playback`, and is empty if the settings are a `playback`.
// clang-format off
#define FILE_OPTIONS(prefix)                                                                       \
    {OPTION("sheet-json", "FILE", parse_text, prefix sheet_json,                                   \
            "write the sheet's layout as JSON, as Aseprite does")},                                      \
    {OPTION("canvas", "WxH", parse_size, prefix canvas,                                            \
            "centre it on black of this size, at the largest whole scale that fits")},             \
    {OPTION("max-size", "BYTES", parse_bytes, prefix max_size,                                     \
            "make a GIF, WebP or video fit a size such as 8M or 500K")},                           \
    {OPTION("crf", "N", parse_int_or_none, prefix crf,                                             \
            "a video's quality; lower is better (16; for WebM, 20)"), .high = 63}
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

extern const option_spec playback_options[];
extern const char playback_notes[];

/// Refuses options that contradict each other.
ingle_status playback_check(const playback *options, ingle_report *report);

/// Whether the frames go to standard output.
bool playback_piped(const playback *options);

/// The length of output that the options ask for, or 0 if they name none.
ingle_time playback_length(const playback *options);

/// Makes the source loop, if the options ask for that.
ingle_status playback_loop(const playback *options, ingle_source *source, ingle_report *report);

#endif
