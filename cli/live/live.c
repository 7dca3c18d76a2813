// What the command adds to `ingle_play`: its keys, and files that are dropped or saved.

#include <ingle/formats.h>

#include <stdlib.h>
#include <string.h>

#include "messages.h"
#include "palette_overlay.h"
#include "screen.h"
#include "system/files.h"
#include "watch.h"

typedef struct {
    const playback *options;
    show *what;
    ingle_report *report;
    ingle_status status;  ///< Of a failure in a hook.
    live_screen screen;
    file_watch watch;
    /// The path of the last file dropped on the window, and a null, as `watch_files` takes them.
    char *dropped[2];
    palette_overlay overlay;
    bool overlaid;
} session;

static void redraw(session *self, ingle_play_state *state) {
    ingle_source *source = self->what->source;
    state->source = self->overlaid ? overlay_wrap(&self->overlay, source) : source;
    state->redraw = true;
}

/// Saves the frame at `time` as the first ingle-NNN.png that is not there yet, and says so.
static ingle_status save_snapshot(const session *self, ingle_time time) {
    ingle_source *source = self->what->source;
    ingle_report *report = self->report;
    ingle_frame frame;
    ingle_status status = ingle_source_frame(source, time, &frame, report);
    if (status) return status;
    char path[32];
    int number = 0;
    do snprintf(path, sizeof path, "ingle-%03d.png", ++number);
    while (ingle_file_exists(path));
    ingle_export_desc file = {.path = path,
                              .width = frame.surface.width,
                              .height = frame.surface.height,
                              .scale = self->options->scale ? self->options->scale : source->scale,
                              .report = report};
    ingle_sink *sink;
    status = ingle_export_open(&file, &sink);
    if (status) return status;
    frame.damage = NULL;
    frame.time = 0;
    frame.until = INGLE_SECOND;
    status = ingle_sink_put(sink, &frame, report);
    if (!status) status = ingle_sink_finish(sink, report);
    ingle_sink_destroy(sink);
    if (!status) ingle_warn(report, "saved %s", path);
    return status;
}

/// Shows the file at `path` in place of the source, unless it cannot be read. Says whether it did.
static bool reopen(session *self, ingle_play_state *state, const char *path) {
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
    redraw(self, state);
    return true;
}

static void take_drop(session *self, ingle_play_state *state, const char *dropped) {
    char *path = self->what->reopen ? strdup(dropped) : NULL;
    if (!path || !reopen(self, state, path)) {
        free(path);
        return;
    }
    free(self->dropped[0]);
    self->dropped[0] = path;
    self->watch = watch_files((const char *const *)self->dropped);
}

static bool take_key(session *self, ingle_play_state *state, int key) {
    if (key == 'f') screen_toggle_fullscreen(&self->screen);
    // A snapshot that fails is worth a message, not the end of the show.
    if (key == 's' && save_snapshot(self, state->time)) say(self->report->message);
    if (key == 'p') self->overlaid = !self->overlaid;
    if (key == 's' || key == 'p') redraw(self, state);
    return key == 'f' || key == 's' || key == 'p';
}

static bool take_event(void *user, ingle_play_state *state, const ingle_event *event) {
    session *self = user;
    if (event->type == INGLE_EVENT_DROP) take_drop(self, state, event->path);
    if (event->type == INGLE_EVENT_RESIZE) {
        self->status = screen_adopt(&self->screen, self->what, self->report);
        if (self->status) state->quit = true;
    }
    return event->type == INGLE_EVENT_KEY_DOWN && take_key(self, state, event->key);
}

static void tick(void *user, ingle_play_state *state) {
    session *self = user;
    if (screen_obey_stop(&self->screen)) state->stalled = true;
    if (watch_saved(&self->watch) && reopen(self, state, self->watch.paths[0]))
        watch_loaded(&self->watch);
}

/// An animation is read from its file as it plays, so it fails if the file is saved over. Play then
/// goes on, and `tick` loads the new file.
static bool recover(void *user, ingle_play_state *state) {
    return watch_stale(&((session *)user)->watch);
}

static ingle_status play(session *self) {
    const playback *options = self->options;
    ingle_source *source = self->what->source;
    // With --loop, a length is that of the loop, which the source has been given.
    ingle_time length = options->loop ? 0 : playback_length(options);
    if (options->repeat > 0 && !length && !source->length && !source->ends)
        ingle_warn(self->report, "--repeat has no effect: this has no length to repeat");
    ingle_status status = ingle_play(&(ingle_play_desc){
        .source = source,
        .sink = self->screen.sink,
        .speed = options->speed,
        .fps = options->fps.num || !options->frames ? options->fps : DEFAULT_FPS,
        .every_frame = options->frames && !options->loop,
        .start = options->start.time,
        .length = length,
        .repeat = options->loop && !options->repeat ? INGLE_NONE : options->repeat,
        .event = take_event,
        .tick = tick,
        .recover = recover,
        .user = self,
        .report = self->report});
    return status ? status : self->status;
}

ingle_status live_run(const playback *options, show *what, ingle_sink *totals,
                      ingle_report *report) {
    *totals = (ingle_sink){0};
    session self = {
        .options = options, .what = what, .report = report, .watch = watch_files(what->watched)};
    ingle_status status = screen_open(options, what, &self.screen, report);
    if (status) return status;
    ingle_sink *sink = self.screen.sink;
    status = screen_adopt(&self.screen, what, report);
    if (!status) status = playback_loop(options, what->source, report);
    if (!status) status = play(&self);
    if (!status && !stop_signal()) status = ingle_sink_finish(sink, report);
    totals->renderer = sink->renderer ? sink->renderer : "software";
    totals->work = sink->work;
    screen_close(&self.screen);
    overlay_free(&self.overlay);
    free(self.dropped[0]);
    return status == INGLE_CLOSED || status == INGLE_CANCELLED ? INGLE_OK : status;
}
