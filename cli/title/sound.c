#include "sound.h"

#include <string.h>

#define PLAIN_PCM "pcm_s16le pcm_s16be pcm_s24le pcm_s24be pcm_s32le pcm_f32le pcm_u8 "

typedef struct {
    const char *format;
    const char *copied;  ///< The codecs that it holds in every version of ffmpeg.
    const char *encoder;
    bool lossy;
} sound_rule;

static const sound_rule *rule_for(const video_format *format) {
    static const sound_rule rules[] = {
        {"mp4", " aac ac3 alac dts eac3 mp2 mp3 opus ", "aac", true},
        {"mkv", " aac ac3 alac dts eac3 flac mp2 mp3 opus truehd tta vorbis wavpack " PLAIN_PCM,
         "aac", true},
        {"webm", " opus vorbis ", "libopus", true},
        {"mov", " aac ac3 alac eac3 mp2 mp3 " PLAIN_PCM, "pcm_s24le", false},
    };
    for (int i = 1; i < COUNT_OF(rules); i++)
        if (!strcmp(rules[i].format, format->name)) return &rules[i];
    return &rules[0];
}

static bool can_copy(const sound_rule *rule, const sound_track *track) {
    char word[sizeof track->codec + 2];
    snprintf(word, sizeof word, " %s ", track->codec);
    // MP4 has no place for the lowest rates of MP3.
    bool too_low =
        !strcmp(rule->format, "mp4") && !strcmp(word, " mp3 ") && track->sample_rate < 16000;
    return strstr(rule->copied, word) && track->channels && track->sample_rate && !too_low;
}

/// Adds the options that encode `track` as the output's sound track `number`.
static void add_encoding(ffmpeg *job, const sound_rule *rule, const sound_track *track,
                         int number) {
    ingle_ffmpeg_options(job, "-map 0:%d -c:a:%d %s", track->stream, number, rule->encoder);
    if (!rule->lossy) return;
    // These are the layouts that every encoder and player knows.
    const char *layout = track->channels > 6    ? "7.1"
                         : track->channels > 2  ? "5.1"
                         : track->channels == 2 ? "stereo"
                                                : "mono";
    ingle_ffmpeg_options(job, "-b:a:%d %dk -filter:a:%d aformat=channel_layouts=%s", number,
                         track->channels > 2 ? 384 : 192, number, layout);
}

/// Encodes the start of a track to nowhere, since only ffmpeg knows what it can decode and mix.
static ingle_status try_encoding(const video_clip *clip, const sound_rule *rule,
                                 const sound_track *track, ingle_report *report) {
    ffmpeg trial;
    ingle_ffmpeg_begin(&trial, "ffmpeg", NULL);
    ingle_ffmpeg_input(&trial, clip->path);
    add_encoding(&trial, rule, track, 0);
    ingle_ffmpeg_options(&trial, "-frames:a 1 -f null -");
    return ingle_ffmpeg_end(&trial, ingle_ffmpeg_start(&trial, FFMPEG_READ, report), report);
}

ingle_status sound_add(ffmpeg *job, const video_clip *clip, const video_format *format,
                       ingle_report *report) {
    const sound_rule *rule = rule_for(format);
    for (int i = 0, kept = 0; i < min_int(clip->sound_count, CLIP_MAX_SOUNDS); i++) {
        const sound_track *track = &clip->sounds[i];
        if (can_copy(rule, track)) {
            ingle_ffmpeg_options(job, "-map 0:%d -c:a:%d copy", track->stream, kept++);
            continue;
        }
        ingle_status status = try_encoding(clip, rule, track, report);
        if (status == INGLE_IO) {
            ingle_warn(report, "%s: sound track %d (%s) is left out, since %s", clip->path, i + 1,
                       track->codec, report->message);
            continue;
        }
        if (status) return status;
        add_encoding(job, rule, track, kept++);
        ingle_warn(report, "%s: a .%s file cannot hold sound track %d (%s), which is encoded again",
                   clip->path, format->name, i + 1, track->codec);
    }
    if (clip->sound_count > CLIP_MAX_SOUNDS)
        ingle_warn(report, "%s: sound tracks %d to %d are left out, since the limit is %d",
                   clip->path, CLIP_MAX_SOUNDS + 1, clip->sound_count, CLIP_MAX_SOUNDS);
    return INGLE_OK;
}
