// In place of the live display: the source is kept, and JavaScript asks it for frames.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "live/live.h"
#include "module.h"

/// Later times are taken as this, which is far from overflow at any speed.
static const double last_second = 1e9;

struct web_source {
    ingle_source *source;
    ingle_picture *picture;  ///< The source's own, if it is a player.
    ingle_time start;
    double speed;
    web_frame frame;
    uint8_t *indices;
    ingle_report report;
};

static web_source *waiting;

static double ratio(ingle_rate rate) {
    return rate.num && rate.den ? (double)rate.num / rate.den : 1;
}

static bool has_day(const web_source *self) {
    return self->picture && self->picture->timeline.count && !self->picture->timeline.loops;
}

static void print_range(const ingle_range *range) {
    printf("{\"low\":%d,\"high\":%d,\"rate\":%.17g", range->low, range->high, ratio(range->rate));
    int printed = 0;
    for (int i = 0; i < range->cell_count; i++)
        if (range->cells[i].index >= 0)
            printf("%s%d", printed++ ? "," : ",\"entries\":[", range->cells[i].index);
    fputs(printed ? "]}" : "}", stdout);
}

static void describe(const web_source *self, const ingle_player_desc *player, bool loops) {
    const ingle_source *source = self->source;
    printf("{\"width\":%d,\"height\":%d,\"aspect\":%.17g,\"hasDay\":%s,\"length\":", source->width,
           source->height, ratio(source->aspect), has_day(self) ? "true" : "false");
    // A simulation never repeats unless it is made to. JSON has no infinity, but this reads as one.
    if (source->catch_up && !loops)
        fputs("1e999", stdout);
    else
        printf("%.17g", (double)source->length / INGLE_SECOND / self->speed);
    ingle_ranges ranges = {0};
    if (player) ranges = player->ranges.count ? player->ranges : self->picture->ranges;
    fputs(",\"ranges\":[", stdout);
    for (int i = 0; i < ranges.count; i++) {
        if (i) putchar(',');
        print_range(&ranges.items[i]);
    }
    fputs("]}", stdout);
}

ingle_status live_run(const playback *options, show *what, ingle_sink *totals,
                      ingle_report *report) {
    *totals = (ingle_sink){0};
    ingle_status status = playback_loop(options, what->source, report);
    if (status) return status;
    web_source *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(report);
    size_t pixels = (size_t)what->source->width * (size_t)what->source->height;
    *self = (web_source){.source = what->source,
                         .picture = what->player ? &what->player->reel->picture : NULL,
                         .start = options->start.time,
                         .speed = ratio(options->speed),
                         .frame.rgba = malloc(pixels * sizeof(ingle_color)),
                         .indices = malloc(pixels)};
    what->source = NULL;
    if (!self->frame.rgba || !self->indices) {
        web_source_close(self);
        return ingle_no_memory(report);
    }
    describe(self, what->player, options->loop);
    waiting = self;
    return INGLE_OK;
}

web_source *web_source_take(void) {
    web_source *taken = waiting;
    waiting = NULL;
    return taken;
}

/// A player's hour is fixed when it is made. To show another, its timeline is replaced for one
/// frame by a single key with that hour's palette.
static ingle_status frame_at_hour(web_source *self, ingle_time time, double hour,
                                  ingle_frame *frame) {
    ingle_timeline day = self->picture->timeline;
    ingle_palette_key key = {.palette = self->picture->palette};
    ingle_timeline_apply(day, (ingle_time)(hour * 3600 * INGLE_SECOND + 0.5), &key.palette);
    self->picture->timeline = (ingle_timeline){.keys = &key, .count = 1};
    ingle_status status = ingle_source_frame(self->source, time, frame, &self->report);
    self->picture->timeline = day;
    return status;
}

const web_frame *web_source_frame(web_source *self, double seconds, double hour) {
    seconds *= self->speed;
    if (seconds > last_second) seconds = last_second;
    ingle_time time = self->start + (ingle_time)(seconds * INGLE_SECOND + 0.5);
    ingle_frame frame;
    if (hour >= 0 && has_day(self) ? frame_at_hour(self, time, hour, &frame)
                                   : ingle_source_frame(self->source, time, &frame, &self->report))
        return NULL;
    int width = self->source->width, height = self->source->height;
    ingle_frame_read(&frame, (ingle_rect){0, 0, width, height}, self->frame.rgba, 0);
    bool indexed = ingle_frame_form(&frame) == INGLE_ONE_PALETTE;
    for (int y = 0; indexed && y < height; y++)
        memcpy(self->indices + (ptrdiff_t)y * width, ingle_surface_row(frame.surface, y),
               (size_t)width);
    self->frame.indices = indexed ? self->indices : NULL;
    self->frame.palette = indexed ? frame.palette : NULL;
    self->frame.until = frame.until == INGLE_FOREVER
                            ? INFINITY
                            : (double)(frame.until - self->start) / INGLE_SECOND / self->speed;
    return &self->frame;
}

const char *web_source_message(const web_source *self) {
    return self->report.message;
}

void web_source_close(web_source *self) {
    if (!self) return;
    ingle_source_destroy(self->source);
    free(self->frame.rgba);
    free(self->indices);
    free(self);
}
