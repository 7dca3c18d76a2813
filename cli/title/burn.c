// One ffmpeg decodes the clip, lays the titles over it and encodes it. Nothing is left for ffmpeg
// to decide: its filter graph is never rebuilt, the first filter brings every picture to one size
// and format, and the titles arrive in that very format.

#include "burn.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "feed.h"
#include "formats/cursor.h"
#include "inputs.h"
#include "messages.h"
#include "sound.h"
#include "system/ffmpeg.h"
#include "system/files.h"

static const video_format *video_format_of(const char *path) {
    const ingle_kind *kind = ingle_kind_of(&(ingle_export_desc){.path = path});
    return kind ? ingle_video_format(kind->name) : NULL;
}

ingle_status burn_check(const playback *options, const char *clip, ingle_report *report) {
    if (!options->output || !video_format_of(options->output))
        return ingle_fail(report, INGLE_INVALID,
                          "--over needs -o and a .mp4, .mkv, .mov or .webm file");
    ingle_status status = clip_check_output(clip, options, report);
    if (status) return status;
    const char *refused = clip_changing_option(options);
    if (options->renderer == INGLE_RENDERER_GL)
        ingle_warn(report, "ffmpeg lays the titles over the clip, so --renderer changes nothing");
    if (!refused) return ingle_check_crf(video_format_of(options->output), options->crf, report);
    return ingle_fail(report, INGLE_INVALID,
                      "--%s does not go with --over, which keeps the clip's size and timing",
                      refused);
}

static bool is(const video_format *format, const char *name) {
    return !strcmp(format->name, name);
}

static bool has_any(const char *name, const char *const *parts) {
    while (*parts && !strstr(name, *parts)) parts++;
    return *parts != NULL;
}

#define HAS_ANY(name, ...) has_any(name, (const char *const[]){__VA_ARGS__, NULL})

/// What becomes of the clip's pictures.
typedef struct {
    const video_format *format;
    video_colors colors;
    const char *matrix_tag;  ///< As the output is tagged.
    bool alpha, interlaced;
    bool turned_upright;  ///< The pictures are turned, since the output cannot be tagged so.
} treatment;

static bool has_alpha(const video_clip *clip) {
    return clip->side_alpha || HAS_ANY(clip->pixel_format, "yuva", "ayuv", "rgba", "bgra", "argb",
                                       "abgr", "gbrap", "ya8", "ya16");
}

static treatment choose_treatment(const video_clip *clip, const video_format *format) {
    const char *pixels = clip->pixel_format;
    bool prores = is(format, "mov"), webm = is(format, "webm");
    bool rgb = HAS_ANY(pixels, "rgb", "bgr", "gbr", "pal", "xyz");
    // Only samples of more than a byte have a byte order.
    bool deep = HAS_ANY(pixels, "le", "be") && !HAS_ANY(pixels, "555", "565");
    treatment plan = {
        .format = format,
        .colors = {.matrix = video_matrix_for(clip->matrix, clip->stored),
                   .transfer = !strcmp(clip->transfer, "smpte2084")      ? TRANSFER_PQ
                               : !strcmp(clip->transfer, "arib-std-b67") ? TRANSFER_HLG
                                                                         : TRANSFER_SDR,
                   .wide_gamut = strcmp(clip->primaries, "bt709") != 0,
                   .full_range = !rgb && !prores && !strcmp(clip->range, "pc"),
                   .deep = deep,
                   // ffmpeg 5 has no overlay in 4:4:4 at ten bits.
                   .half_width = !prores || deep,
                   .half_height = !prores},
        .alpha = has_alpha(clip) && (prores || webm),
        .turned_upright = clip->mirrored || (clip->quarter_turns && (webm || is(format, "mkv"))),
    };
    if (plan.alpha && webm) plan.colors.deep = false;
    const char *known = video_matrix_named(clip->matrix) ? clip->matrix : "unknown";
    plan.matrix_tag = rgb ? plan.colors.matrix->tag : known;
    // Each field of H.264 needs an even number of rows.
    plan.interlaced = clip->interlaced && !webm && !plan.turned_upright &&
                      (prores || clip->stored.height % 4 == 0);
    return plan;
}

static void warn_of_changes(const char *path, const video_clip *clip, const treatment *plan,
                            ingle_report *report) {
    if (plan->format->even && (clip->stored.width | clip->stored.height) % 2)
        ingle_warn(report, "%s: its sides must be even, so a row or column of black is added",
                   path);
    if (has_alpha(clip) && !plan->alpha)
        ingle_warn(report, "%s: the clip's alpha is lost; a .mov or .webm file keeps it", path);
    if (has_alpha(clip) && is(plan->format, "webm") && HAS_ANY(clip->pixel_format, "le", "be"))
        ingle_warn(report, "%s: with alpha it has only 8 bits; a .mov file keeps 10", path);
    if (clip->interlaced && !plan->interlaced)
        ingle_warn(report, "%s: it cannot be marked interlaced as the clip is, so motion may comb",
                   path);
}

/// `place` is where the feed's pictures go.
static void add_filters(ffmpeg *job, const video_clip *clip, const treatment *plan, box place) {
    const video_colors *colors = &plan->colors;
    int width = clip->stored.width, height = clip->stored.height;
    box crop = clip->crop;
    const char *sampling = colors->half_height ? "420" : colors->half_width ? "422" : "444";
    const char *range = colors->full_range ? "pc" : "tv";
    bool tagged = strcmp(plan->matrix_tag, "unknown") != 0;
    bool even = plan->format->even;

    // ffmpeg takes a picture with no tag for BT.601, where a player goes by its size.
    bool assumed_hd = !tagged && !strcmp(colors->matrix->tag, "bt709");
    char conform[300], tags[100], upright[100];
    snprintf(conform, sizeof conform,
             "scale=%d:%d:interl=-1:out_range=%s:out_color_matrix=%s%s,"
             "format=yuv%s%sp%s,crop=%d:%d:%d:%d:exact=1%s",
             width + crop.left + crop.right, height + crop.top + crop.bottom, range,
             colors->matrix->scaler_name, assumed_hd ? ":in_color_matrix=bt709" : "",
             plan->alpha ? "a" : "", sampling, colors->deep ? "10le" : "", width, height, crop.left,
             crop.top, even && (width | height) % 2 ? ",pad=ceil(iw/2)*2:ceil(ih/2)*2" : "");
    // With the same tags on both, no version of ffmpeg converts one to suit the other.
    snprintf(tags, sizeof tags, "setparams=colorspace=%s:range=%s", plan->matrix_tag,
             tagged || strcmp(clip->range, "unknown") != 0 ? range : "unknown");
    snprintf(upright, sizeof upright, "%s%s%s,sidedata=delete:DISPLAYMATRIX",
             clip->quarter_turns % 2 ? ",transpose=cclock_flip" : "", clip->flips_x ? ",hflip" : "",
             clip->flips_y ? ",vflip" : "");
    ingle_ffmpeg_options(job,
                         "-filter_complex [0:%d]%s,%s[clip];[1:v]%s[titles];"
                         "[clip][titles]overlay=%d:%d:eof_action=pass:format=yuv%s%s%s[out] "
                         "-map [out]",
                         clip->stream, conform, tags, tags, place.left, place.top, sampling,
                         colors->deep ? "p10" : "", plan->turned_upright ? upright : "");
    if (is(plan->format, "mov"))
        ingle_ffmpeg_options(job, "-pix_fmt yuv%s444p10le", plan->alpha ? "a" : "");
    if (plan->interlaced) ingle_ffmpeg_options(job, "-flags:v +ildct+ilme");
}

static void add_time(ffmpeg *job, const char *option, ingle_time time) {
    ingle_ffmpeg_options(job, "%s %" PRId64 "us", option,
                         ingle_muldiv(time, 1000000, INGLE_SECOND, NULL));
}

/// `seek` is how much of the clip is skipped unread.
static void add_clip(ffmpeg *job, const video_clip *clip, ingle_time seek) {
    // A graph that is rebuilt forgets the title that it holds.
    ingle_ffmpeg_options(job, "-reinit_filter:v 0");
    // ffmpeg would turn and crop ahead of the first filter. Only a version that has the second
    // option reports a crop.
    if (clip->quarter_turns || clip->mirrored) ingle_ffmpeg_options(job, "-noautorotate");
    if (clip->crop.left | clip->crop.top | clip->crop.right | clip->crop.bottom)
        ingle_ffmpeg_options(job, "-apply_cropping codec");
    // ffmpeg's own decoders pass over WebM's alpha.
    if (clip->side_alpha && HAS_ANY(clip->codec, "vp8", "vp9"))
        ingle_ffmpeg_options(job, "-c:v libvpx%s", strcmp(clip->codec, "vp9") ? "" : "-vp9");
    if (seek) add_time(job, "-ss", seek);
    ingle_ffmpeg_input(job, clip->path);
}

static ingle_status compose(ffmpeg *job, const playback *options, const treatment *plan,
                            const title_feed *feed, ingle_report *report) {
    const video_clip *clip = feed->clip;
    add_clip(job, clip, feed->origin);
    ingle_ffmpeg_options(job, FEED_INPUT);
    // Even at 0, this drops the sound that lies between a key frame and the start.
    if (feed->start) add_time(job, "-ss", feed->start - feed->origin);
    if (playback_length(options)) add_time(job, "-t", playback_length(options));
    add_filters(job, clip, plan, feed->place);
    ingle_ffmpeg_encoder(job, plan->format, options->crf);
    ingle_ffmpeg_options(job, "-fps_mode passthrough -enc_time_base:v %d:%d %s",
                         clip->time_base.num, clip->time_base.den, plan->format->container);
    return sound_add(job, clip, plan->format, report);
}

static title_feed plan_feed(const playback *options, const video_clip *clip, const treatment *plan,
                            ingle_source *titles) {
    title_feed feed = {.titles = titles, .clip = clip, .colors = plan->colors};
    // ffmpeg shifts the clip by whole ticks of its clock, and the titles must move as far.
    ingle_rate ticks = {clip->time_base.den, clip->time_base.num};
    if (options->start.time)
        feed.start = ingle_rate_time(ticks, ingle_rate_count(ticks, options->start.time - 1) + 1);
    // An MPEG stream has no index, and a seek in it may land past the key frame that is needed.
    // It is decoded from its beginning instead, and the output is cut.
    feed.origin = strncmp(clip->container, "mpeg", 4) != 0 ? feed.start : 0;
    feed.end = titles->length;
    // The length counts from the first frame, which may come after the start.
    ingle_time wanted = playback_length(options), from = max_i64(feed.start, clip->first_frame);
    if (wanted) feed.end = min_i64(feed.end, add_saturated(from + INGLE_SECOND, wanted));
    return feed;
}

/// A track header of either version ends with a 3x3 matrix, a width and a height.
enum { MATRIX_FROM_END = 11 * 4 };

/// Moves into the next box called `name`, and gives the size of its contents, or -1 without one.
static off_t enter_box(FILE *file, const char *name) {
    for (uint8_t head[8], wide[8]; fread(head, sizeof head, 1, file);) {
        off_t size = (off_t)read_be32(&(cursor){.at = head, .left = 4}) - 8;
        if (size == 1 - 8 && fread(wide, sizeof wide, 1, file)) {
            cursor in = {.at = wide, .left = sizeof wide};
            uint64_t high = read_be32(&in);
            size = (off_t)((high << 32 | read_be32(&in)) - 16);
        }
        if (!memcmp(head + 4, name, 4)) return size;
        if (size < 0 || fseeko(file, size, SEEK_CUR)) break;
    }
    return -1;
}

static bool write_matrix(FILE *file, int quarter_turns) {
    static const int32_t sines[] = {0, 1 << 16, 0, -(1 << 16), 0};
    int32_t sine = sines[quarter_turns], cosine = sines[quarter_turns + 1];
    const int32_t matrix[9] = {cosine, -sine, 0, sine, cosine, 0, 0, 0, 1 << 30};
    uint8_t stored[9 * 4];
    for (int i = 0; i < 9 * 4; i++)
        stored[i] = (uint8_t)((uint32_t)matrix[i / 4] >> (24 - i % 4 * 8));

    if (enter_box(file, "moov") < 0 || enter_box(file, "trak") < 0) return false;
    off_t size = enter_box(file, "tkhd");
    return size >= MATRIX_FROM_END && !fseeko(file, size - MATRIX_FROM_END, SEEK_CUR) &&
           fwrite(stored, sizeof stored, 1, file);
}

/// Tells players to turn the first track of a finished MP4 or MOV anticlockwise by 0 to 3 quarters.
///
/// ffmpeg cannot be asked: its option for this changed in version 6, the old one is ignored in
/// silence, and only some versions carry a clip's own tag through a filter.
static ingle_status tag_rotation(const ingle_output *movie, int quarter_turns,
                                 ingle_report *report) {
    errno = 0;
    FILE *file = ingle_file_open(movie->temporary, OPEN_TO_UPDATE);
    bool written = file && write_matrix(file, quarter_turns);
    if (file && fclose(file)) written = false;
    return written ? INGLE_OK : ingle_write_failed(movie->path, report);
}

ingle_status burn_run(const playback *given, const video_clip *clip, ingle_source *titles,
                      ingle_report *report) {
    playback options = *given;
    options.fps = clip->fps;
    const char *path = options.output;
    if (clip->length && options.start.time >= clip->length)
        return ingle_fail(report, INGLE_INVALID, "--start is past the end of %s", clip->path);
    ingle_status status = inputs_spared_by(path, report);
    if (status) return status;
    treatment plan = choose_treatment(clip, video_format_of(path));
    title_feed feed = plan_feed(&options, clip, &plan, titles);
    status = feed_measure(&feed, report);
    if (status) return status;
    warn_of_changes(path, clip, &plan, report);
    defer_signals();
    ingle_output draft = {0};
    if (clip->quarter_turns && !plan.turned_upright) {
        status = ingle_output_open(path, &draft, report);
        if (status) return status;
        plan.turned_upright = !draft.temporary;
    }

    ffmpeg job;
    ingle_ffmpeg_begin(&job, "ffmpeg", path);
    job.report = report;
    status = compose(&job, &options, &plan, &feed, report);
    if (!status)
        status = ingle_ffmpeg_output(&job, draft.temporary ? draft.temporary : path, report);
    if (!status) status = ingle_ffmpeg_start(&job, FFMPEG_FEED, report);
    if (!status) status = feed_send(&feed, ingle_ffmpeg_writer(&job), report);
    // The clip may end before the titles do; whether that was a failure is for ffmpeg to say.
    status = ingle_ffmpeg_end(&job, status == INGLE_CLOSED ? INGLE_OK : status, report);
    if (!status && draft.temporary) status = tag_rotation(&draft, clip->quarter_turns, report);
    if (!status && draft.temporary) status = ingle_output_commit(&draft, report);
    ingle_output_discard(&draft);
    feed.work.bytes_written = job.bytes_written;
    if (!status && options.stats) print_stats(titles, &(ingle_sink){.work = feed.work});
    return status;
}
