// A subtitle track of a video: ffprobe lists them, and ffmpeg copies one out.

#include <stdlib.h>

#include "core/list.h"
#include "core/numbers.h"
#include "readers.h"
#include "text/text.h"

enum { MOST_ATTACHED_BYTES = 256 << 20 };

typedef struct {
    char type[16], codec[32], language[16], filename[128];
    char is_default[2], size[16];
} stream_facts;

typedef LIST(stream_facts) stream_list;

static void read_fact(const char *line, const char *key, char *value, size_t size) {
    srt_text rest = {line, line + strlen(line)};
    if (take(&rest, key)) snprintf(value, size, "%s", rest.at);
}

static ingle_status list_streams(FILE *video, stream_list *streams, ingle_report *report) {
    ffmpeg job;
    ingle_ffmpeg_begin(&job, "ffprobe", NULL);
    job.report = report;
    ingle_ffmpeg_options(&job, "-show_entries stream=codec_type,codec_name,extradata_size"
                               ":stream_disposition=default:stream_tags=language,filename");
    ingle_ffmpeg_input_stream(&job, video);
    ingle_status status = ingle_ffmpeg_start(&job, FFMPEG_READ, report);
    stream_facts next = {0};
    // A transport stream's are listed under its programs too.
    bool in_program = false;
    for (char line[256];
         !status && !(status = ingle_ffmpeg_read_line(&job, job.stream, line, sizeof line));) {
        read_fact(line, "codec_type=", next.type, sizeof next.type);
        read_fact(line, "codec_name=", next.codec, sizeof next.codec);
        read_fact(line, "extradata_size=", next.size, sizeof next.size);
        read_fact(line, "disposition:default=", next.is_default, sizeof next.is_default);
        read_fact(line, "tag:language=", next.language, sizeof next.language);
        read_fact(line, "tag:filename=", next.filename, sizeof next.filename);
        if (!strcmp(line, "[PROGRAM]") || !strcmp(line, "[STREAM_GROUP]")) in_program = true;
        if (!strcmp(line, "[/PROGRAM]") || !strcmp(line, "[/STREAM_GROUP]")) in_program = false;
        if (strcmp(line, "[/STREAM]") != 0) continue;
        if (!in_program && !LIST_ADD(*streams, next)) status = ingle_no_memory(report);
        next = (stream_facts){0};
    }
    return ingle_ffmpeg_end(&job, status == INGLE_CLOSED ? INGLE_OK : status, report);
}

static bool is(const char *fact, const char *value) {
    return !strcmp(fact, value);
}

static bool is_bitmap(const stream_facts *track) {
    return is(track->codec, "hdmv_pgs_subtitle") || is(track->codec, "dvd_subtitle") ||
           is(track->codec, "dvb_subtitle") || is(track->codec, "dvb_teletext") ||
           is(track->codec, "xsub");
}

/// Finds the subtitle track `*number`, or if that is 0 the default one, whose number it then gives.
static ingle_status choose_track(stream_list streams, int *number, stream_facts *track,
                                 ingle_report *report) {
    char list[300] = "";
    int count = 0, chosen = 0;
    for (const stream_facts *s = streams.items; s < streams.items + streams.count; s++) {
        if (!is(s->type, "subtitle")) continue;
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%d (%s%s%s%s)", count ? ", " : "", count + 1,
                 s->language, s->language[0] ? ", " : "", s->codec,
                 is_bitmap(s) ? ", pictures" : "");
        count++;
        bool better = !chosen || (is(s->is_default, "1") && !is(track->is_default, "1"));
        if (*number ? count != *number : is_bitmap(s) || !better) continue;
        chosen = count;
        *track = *s;
    }
    if (!count) return ingle_fail(report, INGLE_UNSUPPORTED, "it has no subtitle track");
    if (!chosen && *number)
        return ingle_fail(report, INGLE_INVALID, "there is no subtitle track %d; it has %s",
                          *number, list);
    if (!chosen)
        return ingle_fail(report, INGLE_UNSUPPORTED, "no subtitle track is text; it has %s", list);
    if (is_bitmap(track))
        return ingle_fail(report, INGLE_UNSUPPORTED, "subtitle track %d is not text; it has %s",
                          chosen, list);
    *number = chosen;
    return INGLE_OK;
}

static bool is_font(const char *bytes, size_t size) {
    static const char *const marks[] = {"\0\1\0\0", "OTTO", "true", "ttcf", "wOFF", "wOF2"};
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (size >= 4 && !memcmp(bytes, marks[i], 4)) return true;
    return false;
}

/// Reads the attachments, which ffmpeg writes end to end before the script, and keeps the fonts.
static ingle_status read_fonts(ffmpeg *job, stream_list streams, subtitle_file *file,
                               ingle_report *report) {
    if (!(file->fonts = calloc((size_t)streams.count, sizeof *file->fonts)))
        return ingle_no_memory(report);
    size_t room = MOST_ATTACHED_BYTES;
    ingle_status status = INGLE_OK;
    for (const stream_facts *s = streams.items; !status && s < streams.items + streams.count; s++) {
        size_t size = strtoul(s->size, NULL, 10);
        if (!is(s->type, "attachment") || !size) continue;
        if (size > room)
            return ingle_fail(report, INGLE_TOO_LARGE, "over the limit of %d MiB for attachments",
                              MOST_ATTACHED_BYTES >> 20);
        room -= size;
        attached_font font = {strdup(s->filename), malloc(size), size};
        status = font.name && font.bytes ? ingle_ffmpeg_read(job, font.bytes, size)
                                         : ingle_no_memory(report);
        if (!status && font.bytes && is_font(font.bytes, size)) {
            file->fonts[file->font_count++] = font;
        } else {
            free(font.name);
            free(font.bytes);
        }
    }
    return status;
}

ingle_status read_converted(ffmpeg *job, ingle_status status, char **text, size_t *length,
                            ingle_report *report) {
    *text = NULL;
    *length = 0;
    // Only the part that is filled is ever touched.
    char *bytes = malloc(INGLE_MAX_SUBTITLE_BYTES + 1);
    if (!bytes) return ingle_ffmpeg_end(job, ingle_no_memory(report), report);
    job->report = report;
    size_t size = 0;
    while (!status && !(status = ingle_ffmpeg_read(job, bytes + size, 1))) {
        size += 1 + fread(bytes + size + 1, 1, INGLE_MAX_SUBTITLE_BYTES - size, job->stream);
        if (size > INGLE_MAX_SUBTITLE_BYTES)
            status = ingle_fail(report, INGLE_TOO_LARGE, "over the limit of %d MiB for subtitles",
                                INGLE_MAX_SUBTITLE_BYTES >> 20);
    }
    status = ingle_ffmpeg_end(job, status == INGLE_CLOSED ? INGLE_OK : status, report);
    // It ends well even if the file is cut short, or a cue cannot be decoded.
    if (!status && job->complaint[0])
        ingle_warn(report, "cues may be missing, since ffmpeg says: %s", job->complaint);
    if (!status &&
        (status = text_decode(bytes, size, "UTF-8", text, length, report)) == INGLE_CORRUPT)
        ingle_explain(report, "its text is not UTF-8; copy it to a file, and use --encoding");
    free(bytes);
    return status;
}

/// A track's events always have the same fields, whatever the Format line in its header says.
static ingle_status read_track_script(srt_text text, subtitle_file *file, ingle_report *report) {
    static const char fields[] =
        "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text";
    srt_text rest = text, format = {0};
    for (bool in_events = false; !format.at && rest.at < rest.end;) {
        srt_text line = take_line(&rest), word = line;
        if (in_events && take(&word, "format:")) format = line;
        in_events |= take(&word, "[events]");
    }
    if (!format.at) return read_ass(text, file, report);
    size_t room = (size_t)(text.end - text.at) + sizeof fields;
    char *mended = malloc(room);
    if (!mended) return ingle_no_memory(report);
    int length = snprintf(mended, room, "%.*s%s%.*s", (int)(format.at - text.at), text.at, fields,
                          (int)(text.end - format.end), format.end);
    ingle_status status = read_ass((srt_text){mended, mended + length}, file, report);
    free(mended);
    return status;
}

static bool has_picture_or_sound(stream_list streams) {
    for (int i = 0; i < streams.count; i++)
        if (is(streams.items[i].type, "video") || is(streams.items[i].type, "audio")) return true;
    return false;
}

static ingle_status copy_track(FILE *video, stream_list streams, int number, const char *codec,
                               subtitle_file *file, ingle_report *report) {
    bool script = is(codec, "ass"), webvtt = is(codec, "webvtt");
    bool copied = script || webvtt || is(codec, "subrip") || is(codec, "text");
    ffmpeg job;
    ingle_ffmpeg_begin(&job, "ffmpeg", NULL);
    job.report = report;
    // Times count from the start of the film, which would otherwise be the first cue.
    if (!has_picture_or_sound(streams)) ingle_ffmpeg_options(&job, "-copyts");
    if (script) ingle_ffmpeg_options(&job, "-dump_attachment:t pipe:1");
    ingle_ffmpeg_input_stream(&job, video);
    ingle_ffmpeg_options(&job, "-map 0:s:%d -c:s %s -f %s pipe:1", number - 1,
                         copied ? "copy" : "srt", script || webvtt ? codec : "srt");
    ingle_status status = ingle_ffmpeg_start(&job, FFMPEG_READ, report);
    if (!status && script) status = read_fonts(&job, streams, file, report);
    char *text;
    size_t length;
    status = read_converted(&job, status, &text, &length, report);
    if (!status && length)
        status = script   ? read_track_script((srt_text){text, text + length}, file, report)
                 : webvtt ? read_webvtt((srt_text){text, text + length}, file, report)
                          : ingle_subtitles_parse(text, length, &file->plain, report);
    free(text);
    return status;
}

ingle_status read_track(FILE *video, int track, subtitle_file *file, ingle_report *report) {
    stream_list streams = {0};
    stream_facts chosen = {0};
    ingle_status status = list_streams(video, &streams, report);
    if (!status) status = choose_track(streams, &track, &chosen, report);
    if (!status) {
        char name[32];
        snprintf(name, sizeof name, "track %d", track);
        ingle_named_report named;
        ingle_report *inner = ingle_named_report_begin(&named, name, report);
        status = copy_track(video, streams, track, chosen.codec, file, inner);
        status = ingle_named_report_end(&named, status);
    }
    free(streams.items);
    return status;
}
