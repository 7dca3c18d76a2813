#include "screen.h"

#include "messages.h"
#include "output/threads.h"
#include "system/command.h"

static ingle_status open_terminal(const playback *options, live_screen *screen,
                                  ingle_report *report) {
    if (options->fullscreen) ingle_warn(report, "--fullscreen has no effect in a terminal");
    if (options->smooth) ingle_warn(report, "--smooth has no effect in a terminal");
    if (options->sharp) ingle_warn(report, "--sharp has no effect in a terminal");
    if (options->scanlines) ingle_warn(report, "--scanlines has no effect in a terminal");
    if (options->renderer == INGLE_RENDERER_GL)
        ingle_warn(report, "--renderer gl has no effect in a terminal");
    ingle_suspension_catch();
    ingle_status status = ingle_terminal_open(&(ingle_terminal_desc){.mode = options->terminal,
                                                                     .scale = options->scale,
                                                                     .report = report},
                                              &screen->terminal);
    if (status) return status;
    screen->sink = ingle_terminal_sink(screen->terminal);
    messages_hold(true);
    return INGLE_OK;
}

static ingle_status open_window(const playback *options, const show *what, live_screen *screen,
                                ingle_report *report) {
    const ingle_source *source = what->source;
    ingle_status status = ingle_window_open(
        &(ingle_window_desc){.title = what->title,
                             .width = source->width,
                             .height = source->height,
                             .scale = options->scale ? options->scale : source->scale,
                             .aspect = options->aspect ? source->aspect : (ingle_rate){0},
                             .fullscreen = options->fullscreen,
                             .renderer = options->renderer,
                             .smooth = options->smooth,
                             .sharp = options->sharp,
                             .scanlines = options->scanlines ? 50 : 0,
                             .workers = pool_workers(),
                             .report = report},
        &screen->window);
    if (!status) screen->sink = ingle_window_sink(screen->window);
    if (!status && options->sharp && options->smooth)
        ingle_warn(report, "--smooth has no effect with --sharp");
    return status;
}

ingle_status screen_open(const playback *options, const show *what, live_screen *screen,
                         ingle_report *report) {
    *screen = (live_screen){.fullscreen = options->fullscreen, .true_aspect = options->aspect};
    if (options->display == DISPLAY_TERMINAL || options->terminal)
        return open_terminal(options, screen, report);
    ingle_status status = open_window(options, what, screen, report);
    if (status != INGLE_UNAVAILABLE) return status;
    if (!options->display && options->renderer != INGLE_RENDERER_GL && ingle_is_terminal(stdout))
        return open_terminal(options, screen, report);
    return ingle_fail(report, status, "%s; write a file with -o, or try --display terminal",
                      report->message);
}

void screen_close(live_screen *screen) {
    ingle_sink_destroy(screen->sink);
    messages_hold(false);
}

ingle_status screen_adopt(live_screen *screen, const show *what, ingle_report *report) {
    ingle_source *source = what->source;
    ingle_rate aspect = screen->true_aspect ? source->aspect : (ingle_rate){0};
    if (screen->window) {
        ingle_window_set_title(screen->window, what->title);
        if (ingle_window_set_aspect(screen->window, aspect))
            ingle_window_set_aspect(screen->window, (ingle_rate){0});
        return INGLE_OK;
    }
    ingle_terminal_set_aspect(screen->terminal, aspect);
    int width, height;
    ingle_terminal_room(screen->terminal, &width, &height);
    if (!source->ops->resize || (width == source->width && height == source->height))
        return INGLE_OK;
    return ingle_source_resize(source, width, height, report);
}

void screen_toggle_fullscreen(live_screen *screen) {
    screen->fullscreen = !screen->fullscreen;
    if (screen->window) ingle_window_set_fullscreen(screen->window, screen->fullscreen);
}

bool screen_obey_stop(live_screen *screen) {
    if (ingle_suspension_asked()) {
        ingle_terminal_suspend(screen->terminal);
        ingle_suspend();
    }
    if (!ingle_was_continued()) return false;
    if (!stop_signal()) ingle_terminal_resume(screen->terminal);
    return true;
}
