#include "present.h"

#include "inputs.h"
#include "messages.h"
#include "output/export.h"

static ingle_status show_live(const playback *options, show what, ingle_report *report) {
    ingle_sink totals;
    defer_signals();
    ingle_status status = live_run(options, &what, &totals, report);
    if (options->stats && totals.renderer) print_stats(what.source, &totals);
    ingle_source_destroy(what.source);
    return status;
}

static ingle_status write_source(const playback *options, ingle_source *source,
                                 ingle_export_desc about) {
    ingle_status status = inputs_spared_by(options->output, about.report);
    if (!status && options->renderer == INGLE_RENDERER_GL)
        status = ingle_gl_source_create(source, &source, about.report);
    if (!status) status = export_source(options, source, about);
    ingle_source_destroy(source);
    return status;
}

ingle_status present_fire(const playback *options, show what, const ingle_page_fire *fire,
                          ingle_report *report) {
    if (!options->output) return show_live(options, what, report);
    return write_source(options, what.source,
                        (ingle_export_desc){.title = what.title, .report = report, .fire = fire});
}

ingle_status present(const playback *options, show what, ingle_report *report) {
    return present_fire(options, what, NULL, report);
}

static ingle_status write_stored(const playback *options, ingle_reel *reel,
                                 ingle_export_desc about) {
    ingle_status status = inputs_spared_by(options->output, about.report);
    if (!status) status = export_reel(options, reel, about);
    ingle_reel_destroy(reel);
    return status;
}

/// A page does the cycling itself, so it gets the stored frames.
static ingle_status write_page(const playback *options, ingle_reel *reel, ingle_export_desc about) {
    if (options->start.given || options->fps.num || playback_length(options) ||
        options->renderer == INGLE_RENDERER_GL)
        ingle_warn(about.report,
                   "a page plays by itself, so a start, rate, length or renderer changes nothing");
    return write_stored(options, reel, about);
}

ingle_status present_reel(const playback *options, show what, ingle_player_desc player,
                          bool hour_chosen) {
    const ingle_reel *reel = player.reel;
    ingle_picture stored = reel->picture;
    if (player.ranges.count) stored.ranges = player.ranges;
    ingle_export_desc about = {.title = what.title,
                               .time_of_day = player.time_of_day,
                               .blend = player.blend,
                               .day_length = player.day_length,
                               .report = player.report};
    if (output_holds(options, INGLE_HOLDS_MOTION)) {
        about.stored = &stored;
        return write_page(options, player.reel, about);
    }
    if (sheet_is_stored(options) && (reel->frame_count > 1 || reel->tags.count) &&
        !stored.ranges.count && !stored.timeline.count)
        return write_stored(options, player.reel, about);
    if (options->sheet_json && reel->tags.count)
        ingle_warn(player.report, "the cells are not the stored frames, so %s has no tags",
                   options->sheet_json);
    ingle_status status = ingle_player_create(&player, &what.source);
    if (status) return status;
    what.player = &player;
    if (!options->output) return show_live(options, what, player.report);

    // With --start, a still file holds one moment of the animation. Without it, the file holds the
    // picture itself, with its ranges and timeline.
    if (hour_chosen && !stored.timeline.loops) stored.timeline = (ingle_timeline){0};
    bool stands_for_picture = !output_holds(options, INGLE_HOLDS_FRAMES) && !options->start.given;
    if (stands_for_picture && stored.ranges.count + stored.timeline.count) about.stored = &stored;
    if (stands_for_picture && player.day_length && reel->picture.timeline.count &&
        !stored.timeline.loops)
        ingle_warn(player.report, "%s holds one picture, so --day-length changes nothing",
                   options->output);
    if (reel->frame_count > 1 && !options->loop && output_holds(options, INGLE_HOLDS_PLAYS))
        about.plays = reel->plays;
    return write_source(options, what.source, about);
}

ingle_status present_picture(const playback *options, show what, ingle_picture *picture,
                             ingle_report *report) {
    ingle_player_desc player = {.time_of_day = INGLE_DAY / 2, .report = report};
    ingle_status status = ingle_reel_from(picture, &player.reel, report);
    if (status) return status;
    if (!output_holds(options, INGLE_HOLDS_RANGES) || output_holds(options, INGLE_HOLDS_FRAMES) ||
        options->start.given || options->renderer == INGLE_RENDERER_GL)
        return present_reel(options, what, player, false);
    return write_stored(options, player.reel, (ingle_export_desc){.report = report});
}
