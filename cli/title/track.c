#include "track.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "inputs.h"
#include "messages.h"
#include "output/changes.h"
#include "system/ffmpeg.h"
#include "system/files.h"

/// The track is written this much late and moved back by ffmpeg, so that a title at time 0 is not
/// put off for a disc player's sake.
static const ingle_time head_start = INGLE_SECOND;

ingle_status track_check(const playback *options, const char *clip, ingle_report *report) {
    if (!options->output || !ingle_path_ends_in(options->output, ".mkv"))
        return ingle_fail(report, INGLE_INVALID,
                          "--add-track needs -o and a .mkv file; for a disc, write a .sup without "
                          "--over, and for other video, leave --add-track out to burn titles in");
    ingle_status status = clip_check_output(clip, options, report);
    if (status) return status;
    const char *refused = options->start.given     ? "start"
                          : options->seconds.given ? "seconds"
                          : options->frames        ? "frames"
                          : options->crf           ? "crf"
                                                   : clip_changing_option(options);
    if (!refused) return INGLE_OK;
    return ingle_fail(report, INGLE_INVALID,
                      "--%s does not go with --add-track, which copies the clip as it is", refused);
}

/// What Matroska cannot take as it is. Streams of data are left out.
typedef struct {
    const char *codec, *instead, *what;
} conversion;

static const conversion conversions[] = {
    {"mov_text", "srt", "its mov_text titles, which become SubRip"},
    {"pcm_bluray", "flac", "its disc's PCM sound, which becomes FLAC"},
    {"pcm_dvd", "flac", "its disc's PCM sound, which becomes FLAC"},
};

enum { MOST_CONVERTED = 32 };

typedef struct {
    ingle_time start, picture_start;  ///< On the clip's own clock.
    bool has_picture, has_titles, has_data;
    int count;  ///< Of the streams that are kept.
    struct {
        int stream;
        const conversion *how;
    } converted[MOST_CONVERTED];
    int converted_count;
} clip_streams;

static bool has_field(const char *line, const char *key, const char *value) {
    char field[64];
    snprintf(field, sizeof field, "|%s=%s|", key, value);
    return strstr(line, field);
}

static ingle_time start_in(const char *line) {
    const char *key = "|start_time=", *found = strstr(line, key);
    double seconds = found ? strtod(found + strlen(key), NULL) : 0;
    // What comes before 0 is a sound encoder's run-up, which is not played.
    if (!(seconds > 0 && seconds < 1e9)) return 0;
    return ingle_muldiv((int64_t)(seconds * 1e6 + 0.5), INGLE_SECOND, 1000000, NULL);
}

static void read_stream(const char *line, clip_streams *streams) {
    if (has_field(line, "codec_type", "data") || has_field(line, "codec_type", "unknown")) {
        streams->has_data = true;
        return;
    }
    streams->has_titles |= has_field(line, "codec_type", "subtitle");
    if (has_field(line, "codec_type", "video") && !streams->has_picture) {
        streams->has_picture = true;
        streams->picture_start = start_in(line);
    }
    for (size_t i = 0; i < sizeof conversions / sizeof *conversions; i++)
        if (has_field(line, "codec_name", conversions[i].codec) &&
            streams->converted_count < MOST_CONVERTED) {
            streams->converted[streams->converted_count].stream = streams->count;
            streams->converted[streams->converted_count++].how = &conversions[i];
        }
    streams->count++;
}

static ingle_status probe_streams(const char *path, clip_streams *streams, ingle_report *report) {
    *streams = (clip_streams){0};
    ffmpeg job;
    ingle_ffmpeg_begin(&job, "ffprobe", path);
    ingle_ffmpeg_options(&job, "-of compact -show_entries "
                               "stream=index,codec_name,codec_type,start_time:format=start_time");
    ingle_ffmpeg_input(&job, path);
    ingle_status status = ingle_ffmpeg_start(&job, FFMPEG_READ, report);
    for (char line[512]; !status && fgets(line, sizeof line, job.stream);) {
        // A transport stream lists them under its programs first, and then all over again.
        if (strstr(line, "index=0|")) *streams = (clip_streams){0};
        if (!strncmp(line, "stream|", 7)) read_stream(line, streams);
        if (!strncmp(line, "format|", 7)) streams->start = start_in(line);
    }
    return ingle_ffmpeg_end(&job, status, report);
}

/// Writes the titles as they are at `phase` and at each frame after it.
static ingle_status write_track(const playback *options, const video_clip *clip,
                                ingle_source *titles, ingle_time phase, FILE *file,
                                ingle_report *report) {
    // Matroska takes any size and rate, so what a disc needs is not warned of.
    ingle_report quiet = {0};
    ingle_record_desc job = {.source = titles, .fps = clip->fps, .start = phase, .report = report};
    ingle_status status = ingle_export_open(&(ingle_export_desc){.path = options->output,
                                                                 .stream = file,
                                                                 .kind = "sup",
                                                                 .width = titles->width,
                                                                 .height = titles->height,
                                                                 .fps = clip->fps,
                                                                 .lean_track = options->lean,
                                                                 .track_start = head_start,
                                                                 .report = &quiet},
                                            &job.sink);
    if (status) return ingle_fail(report, status, "%s", quiet.message);
    if (clip->length && titles->length > clip->length && clip->length > phase) {
        job.length = clip->length - phase;
        ingle_warn(report, "%s ends before the titles do, so the rest are left out", clip->path);
    }
    status = record_changes(job);
    if (!status && !job.sink->work.bytes_written)
        status = ingle_fail(report, INGLE_INVALID, "no title shows during %s", clip->path);
    if (!status && options->stats) print_stats(titles, job.sink);
    ingle_sink_destroy(job.sink);
    return status;
}

/// Left to itself, ffmpeg would move each input to 0, and so the first title too.
static ingle_status join(const char *output, const video_clip *clip, const clip_streams *streams,
                         FILE *track, ingle_time offset, ingle_report *report) {
    ffmpeg job;
    ingle_ffmpeg_begin(&job, "ffmpeg", output);
    ingle_ffmpeg_options(&job, "-copyts -fflags +genpts");
    ingle_ffmpeg_input(&job, clip->path);
    ingle_ffmpeg_options(&job, "-f sup -itsoffset %" PRId64 "us",
                         ingle_muldiv(offset, 1000000, INGLE_SECOND, NULL) -
                             head_start / INGLE_MILLISECOND * 1000);
    ingle_ffmpeg_input_stream(&job, track);
    ingle_ffmpeg_options(&job, "-map 0 -map -0:d? -ignore_unknown -map 1 -c copy");
    for (int i = 0; i < streams->converted_count; i++) {
        const conversion *how = streams->converted[i].how;
        ingle_ffmpeg_options(&job, "-c:%d %s", streams->converted[i].stream, how->instead);
        ingle_warn(report, "%s: Matroska cannot hold %s", clip->path, how->what);
    }
    if (streams->has_data)
        ingle_warn(report, "%s: Matroska cannot hold its data track, which is left out",
                   clip->path);
    // Setting one track's disposition also keeps ffmpeg from choosing defaults among the others.
    ingle_ffmpeg_options(&job, "-disposition:%d %s -f matroska", streams->count,
                         streams->has_titles ? "0" : "default");
    ingle_status status = ingle_ffmpeg_output(&job, output, report);
    if (!status) status = ingle_ffmpeg_start(&job, FFMPEG_READ, report);
    return ingle_ffmpeg_end(&job, status, report);
}

ingle_status track_run(const playback *given, const video_clip *clip, ingle_source *titles,
                       ingle_report *report) {
    ingle_status status = inputs_spared_by(given->output, report);
    clip_streams streams;
    if (!status) status = probe_streams(clip->path, &streams, report);
    if (status) return status;
    if (clip->quarter_turns)
        ingle_warn(report,
                   "%s is tagged to be turned, which ffmpeg before 6.1 does not keep in "
                   "Matroska",
                   clip->path);
    // Titles count from the start of the clip, and change on the frames of its picture.
    ingle_time late = streams.picture_start - streams.start;
    ingle_time phase =
        late > 0 ? late - ingle_rate_time(clip->fps, ingle_rate_count(clip->fps, late)) : 0;
    FILE *track = ingle_temporary_open();
    if (!track) return ingle_write_failed("a temporary file", report);
    defer_signals();
    status = write_track(given, clip, titles, phase, track, report);
    if (!status) status = join(given->output, clip, &streams, track, streams.start + phase, report);
    fclose(track);
    return status;
}
