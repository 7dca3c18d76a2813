// Finds what kind of subtitles a file holds, by its content, and calls that kind's reader.

#include "file.h"

#include <errno.h>
#include <stdlib.h>

#include "core/numbers.h"
#include "readers.h"
#include "system/files.h"
#include "text/text.h"

enum { HEAD_BYTES = 1024, TS_PACKET = 188 };

/// Only a known container goes to ffmpeg, which would take a text for a playlist and follow it.
static bool is_video(const char *head, size_t size) {
    static const struct {
        size_t at;
        const char *mark;
    } marks[] = {{0, "\x1A\x45\xDF\xA3"},
                 {4, "ftyp"},
                 {4, "moov"},
                 {4, "mdat"},
                 {0, "RIFF"},
                 {0, "OggS"},
                 {0, "FLV\1"},
                 {0, "nut/"},
                 {0, "\0\0\1\xBA"},
                 {0, "0&\xB2\x75"},
                 {0, "PG\0\0"}};
    if (!memchr(head, 0, size)) return false;
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (size >= 8 && !memcmp(head + marks[i].at, marks[i].mark, 4)) return true;
    // The packets of a transport stream start with "G"; on Blu-ray, after four bytes of time.
    for (size_t at = 0; at <= 4 && size == HEAD_BYTES; at += 4) {
        size_t step = TS_PACKET + at;
        if (head[at] == 'G' && head[at + step] == 'G' && head[at + 2 * step] == 'G') return true;
    }
    return false;
}

static ingle_status cannot_read(ingle_report *report) {
    return ingle_fail(report, INGLE_IO, "cannot read: %s", strerror(errno));
}

/// `bytes` holds the `size` that were read of `stream` so far.
static ingle_status read_video(FILE *stream, char *bytes, size_t size, int track,
                               subtitle_file *file, ingle_report *report) {
    file_facts facts;
    if (ingle_stream_facts(stream, &facts) && facts.regular)
        return read_track(stream, track, file, report);
    // A video is read twice, which a pipe does not allow.
    FILE *copy = ingle_temporary_open();
    ingle_status status = INGLE_OK;
    while (copy && !status && size && fwrite(bytes, 1, size, copy) == size) {
        size = fread(bytes, 1, 1 << 20, stream);
        status = ferror(stream) ? cannot_read(report) : ingle_progress(report, "reading", 0, 0);
    }
    if (!status && (!copy || size || fflush(copy)))
        status = ingle_fail(report, INGLE_IO, "cannot write a temporary file: %s", strerror(errno));
    if (!status) status = read_track(copy, track, file, report);
    if (copy) fclose(copy);
    return status;
}

static int last_line(const char *text) {
    int line = 1;
    for (; *text; text++) line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

/// The first line that only one kind of file would have decides.
static ingle_status read_by_kind(srt_text text, subtitle_file *file, ingle_report *report) {
    for (srt_text rest = text; rest.at < rest.end;) {
        srt_text line = take_line(&rest);
        if (take(&line, "webvtt")) return read_webvtt(text, file, report);
        if (take(&line, "[script info]") || take(&line, "[v4") || take(&line, "[events]"))
            return read_ass(text, file, report);
        if (ingle_srt_is_timing(line, false, SRT_SUBRIP)) break;
    }
    return ingle_subtitles_parse(text.at, (size_t)(text.end - text.at), &file->plain, report);
}

/// `bytes` holds the `size` that were read of `stream` so far.
static ingle_status read_text(FILE *stream, char *bytes, size_t size, const char *encoding,
                              subtitle_file *file, ingle_report *report) {
    size += fread(bytes + size, 1, INGLE_MAX_SUBTITLE_BYTES + 1 - size, stream);
    if (ferror(stream)) return cannot_read(report);
    if (size > INGLE_MAX_SUBTITLE_BYTES)
        return ingle_fail(report, INGLE_TOO_LARGE, "over the limit of %d MiB for subtitles",
                          INGLE_MAX_SUBTITLE_BYTES >> 20);
    char *text;
    size_t length = 0;
    ingle_status status = text_decode(bytes, size, encoding, &text, &length, report);
    // Zeros are sound UTF-8, but in a text file they are the mark of UTF-16.
    if (status == INGLE_CORRUPT || (!status && strlen(text) < length))
        status = ingle_fail(report, INGLE_CORRUPT,
                            "line %d: this is not %.40s text; name the file's encoding with "
                            "--encoding, such as UTF-16 or CP1252",
                            last_line(text), encoding);
    if (!status) status = read_by_kind((srt_text){text, text + length}, file, report);
    free(text);
    return status;
}

static ingle_status read_stream(FILE *stream, const char *encoding, int track, subtitle_file *file,
                                ingle_report *report) {
    // Only the part that the file fills is ever touched.
    char *bytes = malloc(INGLE_MAX_SUBTITLE_BYTES + 1);
    if (!bytes) return ingle_no_memory(report);
    size_t size = fread(bytes, 1, HEAD_BYTES, stream);
    ingle_status status;
    if (ferror(stream))
        status = cannot_read(report);
    else if (is_video(bytes, size))
        status = read_video(stream, bytes, size, track, file, report);
    else if (track)
        status = ingle_fail(report, INGLE_INVALID, "this is no video, so leave out --track");
    else
        status = read_text(stream, bytes, size, encoding ? encoding : "UTF-8", file, report);
    free(bytes);
    if (status || file->script || file->plain.count) return status;
    return ingle_fail(report, INGLE_CORRUPT, "no cue has both text and a length");
}

ingle_status subtitle_file_load(const char *path, const char *encoding, int track,
                                subtitle_file *file, ingle_report *report) {
    *file = (subtitle_file){0};
    ingle_named_report named;
    ingle_report *inner = ingle_named_report_begin(&named, path, report);
    FILE *stream =
        ingle_file_open(strcmp(path, "-") != 0 ? path : STANDARD_INPUT_PATH, OPEN_TO_READ);
    ingle_status status =
        stream ? read_stream(stream, encoding, track, file, inner) : cannot_read(inner);
    if (stream) fclose(stream);
    if (status) subtitle_file_free(file);
    return ingle_named_report_end(&named, status);
}

void subtitle_file_free(subtitle_file *file) {
    ingle_subtitles_free(&file->plain);
    free(file->script);
    for (int i = 0; i < file->font_count; i++) {
        free(file->fonts[i].name);
        free(file->fonts[i].bytes);
    }
    free(file->fonts);
    *file = (subtitle_file){0};
}
