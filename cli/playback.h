// The options that every playing verb shares, and what becomes of the source that it makes.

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
    bool loop, aspect, fullscreen, smooth, stats;
    enum { DISPLAY_AUTO, DISPLAY_WINDOW, DISPLAY_TERMINAL } display;
    ingle_terminal_mode terminal;
    ingle_renderer renderer;
} playback;

/// The rate of frames where neither the options nor the source gives one.
#define DEFAULT_FPS ((ingle_rate){60, 1})

extern const option_spec playback_options[];
extern const char playback_notes[];

typedef struct show show;

/// Refuses options that contradict each other.
ingle_status playback_check(const playback *options, ingle_report *report);

/// Whether the frames go to standard output.
bool playback_piped(const playback *options);

/// The length of output that the options ask for, or 0 if they name none.
ingle_time playback_length(const playback *options);

/// Makes the source loop, if the options ask for that.
ingle_status playback_loop(const playback *options, ingle_source *source, ingle_report *report);

/// Writes the source or shows it live, as the options say, then destroys it.
ingle_status playback_run(const playback *options, show what, ingle_report *report);

/// Prints --stats for a finished run.
void print_stats(const ingle_source *source, const ingle_sink *sink);

/// Writes `source` to the options' output.
ingle_status export_run(const playback *options, ingle_source *source, ingle_report *report);

#endif
