// The loop that shows a source live, and the keys that every display shares.

#include <stdlib.h>
#include <string.h>

#include "extras.h"
#include "inputs.h"
#include "messages.h"
#include "pace.h"
#include "screen.h"
#include "watch.h"

typedef struct {
    const playback *options;
    show *what;
    ingle_report *report;
    live_screen screen;
    pacer pace;
    file_watch watch;
    char *dropped;     ///< The path of the last file dropped on the window.
    ingle_time until;  ///< When the frame on the screen goes out of date; 0 to draw at once.
    bool in_step;      ///< The screen has the source's last frame, so its damage can be trusted.
    bool overlaid, quit;
    ingle_surface canvas;
} session;

static ingle_status draw(session *self) {
    ingle_source *source = self->what->source;
    ingle_sink *sink = self->screen.sink;
    ingle_time time = pace_time(&self->pace);
    ingle_frame frame;
    ingle_scene *scene = NULL;
    bool posed = source->ops->pose && sink->ops->put_scene && !self->overlaid;
    ingle_status status = posed ? source->ops->pose(source, time, &frame, &scene, self->report)
                                : ingle_source_frame(source, time, &frame, self->report);
    if (status && watch_stale(&self->watch)) {
        // An animation streams from its file, which is being saved over: wait for the new one.
        self->until = INGLE_FOREVER;
        return INGLE_OK;
    }
    if (!status && self->overlaid) status = overlay_palette(&frame, &self->canvas, self->report);
    if (status) return status;
    if (!self->in_step) frame.damage = NULL;
    self->in_step = true;
    self->until = frame.until;
    if (!posed) return ingle_sink_put(sink, &frame, self->report);
    sink->work.frames++;
    return sink->ops->put_scene(sink, scene, &frame, self->report);
}

static void redraw_all(session *self) {
    self->until = 0;
    self->in_step = false;
}

/// A snapshot that fails is worth a message, not the end of the show.
static void take_snapshot(session *self) {
    ingle_source *source = self->what->source;
    int scale = self->options->scale ? self->options->scale : source->scale;
    ingle_frame frame;
    if (ingle_source_frame(source, pace_time(&self->pace), &frame, self->report) ||
        save_snapshot(&frame, scale, self->report))
        say(self->report->message);
    redraw_all(self);
}

/// Shows the file at `path` in place of the source, unless it cannot be read. Says whether it did.
static bool reopen(session *self, const char *path) {
    show *what = self->what;
    ingle_source *source = NULL;
    if (what->reopen(what->settings, path, &source, self->report) ||
        playback_loop(self->options, source, self->report)) {
        ingle_warn(self->report, "%s; still showing the last good picture", self->report->message);
        ingle_source_destroy(source);
        return false;
    }
    ingle_source_destroy(what->source);
    what->source = source;
    what->title = base_name(path);
    if (screen_adopt(&self->screen, what, self->report)) say(self->report->message);
    redraw_all(self);
    return true;
}

static void take_drop(session *self, const char *dropped) {
    char *path = self->what->reopen ? strdup(dropped) : NULL;
    if (!path || !reopen(self, path)) {
        free(path);
        return;
    }
    free(self->dropped);
    self->dropped = path;
    self->watch = watch_file(path);
}

static void take_key(session *self, int key) {
    if (key == 'q' || key == INGLE_KEY_ESCAPE) self->quit = true;
    if (key == 'f') screen_toggle_fullscreen(&self->screen);
    if (key == 's') take_snapshot(self);
    if (key == ' ') {
        pace_advance(&self->pace, self->what->source);
        self->pace.paused = !self->pace.paused;
    }
    if (key == 'p') {
        self->overlaid = !self->overlaid;
        redraw_all(self);
    }
}

static ingle_status take_event(session *self, const ingle_event *event) {
    switch (event->type) {
    case INGLE_EVENT_QUIT:
        self->quit = true;
        break;
    case INGLE_EVENT_RESIZE:
        redraw_all(self);
        return screen_adopt(&self->screen, self->what, self->report);
    case INGLE_EVENT_REDRAW:
        redraw_all(self);
        break;
    case INGLE_EVENT_DROP:
        take_drop(self, event->path);
        break;
    default:
        if (ingle_source_event(self->what->source, event))
            self->until = 0;
        else if (event->type == INGLE_EVENT_KEY_DOWN)
            take_key(self, event->key);
    }
    return INGLE_OK;
}

/// Draws a frame if one is due, then waits for the next or for input.
static ingle_status turn(session *self) {
    ingle_status status = INGLE_OK;
    if (screen_obey_stop(&self->screen)) pace_skip(&self->pace);
    if (watch_saved(&self->watch) && reopen(self, self->watch.path)) watch_loaded(&self->watch);
    pace_advance(&self->pace, self->what->source);
    self->quit |= pace_over(&self->pace, &self->until);
    ingle_time wait = pace_wait(&self->pace, self->until);
    if (self->quit) return INGLE_OK;
    if (!wait) {
        pace_show(&self->pace);
        status = draw(self);
    }
    ingle_time longest = self->watch.path ? WATCH_INTERVAL : INGLE_SECOND / 4;
    if (wait > longest) wait = longest;
    ingle_event event;
    for (; !status && !self->quit && ingle_sink_poll(self->screen.sink, wait, &event); wait = 0)
        status = take_event(self, &event);
    return status;
}

ingle_status live_run(const playback *options, show *what, ingle_sink *totals,
                      ingle_report *report) {
    *totals = (ingle_sink){0};
    session self = {.options = options,
                    .what = what,
                    .report = report,
                    .watch = watch_file(what->watched ? *what->watched : NULL)};
    ingle_status status = screen_open(options, what, &self.screen, report);
    if (status) return status;
    ingle_frame first;
    status = screen_adopt(&self.screen, what, report);
    if (!status) status = playback_loop(options, what->source, report);
    // Reaching the first frame may take a while, which must not count as playing.
    if (!status) status = ingle_source_frame(what->source, options->start.time, &first, report);
    self.pace = pace_start(options, what->source, self.screen.sink->refresh);
    while (!status && !self.quit && !stop_signal()) status = turn(&self);
    if (!status && !stop_signal()) status = ingle_sink_finish(self.screen.sink, report);
    totals->renderer = self.screen.sink->renderer ? self.screen.sink->renderer : "software";
    totals->work = self.screen.sink->work;
    screen_close(&self.screen);
    ingle_surface_free(&self.canvas);
    free(self.dropped);
    return status == INGLE_CLOSED ? INGLE_OK : status;
}
