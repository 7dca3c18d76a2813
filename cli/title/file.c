#include "file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "text/text.h"

static ingle_status read_bytes(const char *path, char *bytes, size_t *size, ingle_report *report) {
    FILE *stream = fopen(strcmp(path, "-") != 0 ? path : "/dev/stdin", "rb");
    if (stream) *size = fread(bytes, 1, INGLE_MAX_SUBTITLE_BYTES + 1, stream);
    ingle_status status = INGLE_OK;
    if (!stream || ferror(stream))
        status = ingle_fail(report, INGLE_IO, "cannot read: %s", strerror(errno));
    else if (*size > INGLE_MAX_SUBTITLE_BYTES)
        status = ingle_fail(report, INGLE_TOO_LARGE, "over the limit of %d MiB for subtitles",
                            INGLE_MAX_SUBTITLE_BYTES >> 20);
    if (stream) fclose(stream);
    return status;
}

static int last_line(const char *text) {
    int line = 1;
    for (; *text; text++) line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

static ingle_status read_text(const char *path, const char *encoding, char **text, size_t *length,
                              ingle_report *report) {
    // Only the part that the file fills is ever touched.
    char *bytes = malloc(INGLE_MAX_SUBTITLE_BYTES + 1);
    if (!bytes) return ingle_no_memory(report);
    size_t size = 0;
    ingle_status status = read_bytes(path, bytes, &size, report);
    if (!status) status = text_decode(bytes, size, encoding, text, length, report);
    free(bytes);
    // Zeros are sound UTF-8, but in a text file they are the mark of UTF-16.
    if (status == INGLE_CORRUPT || (!status && strlen(*text) < *length))
        return ingle_fail(report, INGLE_CORRUPT,
                          "line %d: this is not %.40s text; name the file's encoding with "
                          "--encoding, such as UTF-16 or CP1252",
                          last_line(*text), encoding);
    return status;
}

ingle_status subtitles_load(const char *path, const char *encoding, ingle_subtitles *subtitles,
                            ingle_report *report) {
    ingle_named_report named;
    ingle_report *inner = ingle_named_report_begin(&named, path, report);
    char *text = NULL;
    size_t length = 0;
    ingle_status status = read_text(path, encoding, &text, &length, inner);
    if (!status) status = ingle_subtitles_parse(text, length, subtitles, inner);
    free(text);
    if (!status && !subtitles->count) {
        ingle_subtitles_free(subtitles);
        status = ingle_fail(inner, INGLE_CORRUPT, "no cue has both text and a length");
    }
    return ingle_named_report_end(&named, status);
}

ingle_status subtitle_file_load(const char *path, const char *encoding, int track,
                                subtitle_file *file, ingle_report *report) {
    *file = (subtitle_file){0};
    if (track) return ingle_fail(report, INGLE_INVALID, "--track is for a video");
    if (!encoding) encoding = "UTF-8";
    ingle_named_report named;
    ingle_report *inner = ingle_named_report_begin(&named, path, report);
    char *text = NULL;
    size_t length = 0;
    ingle_status status = read_text(path, encoding, &text, &length, inner);
    if (!status && strstr(text, "[Script Info]")) {
        *file = (subtitle_file){.script = text, .script_size = length};
        return ingle_named_report_end(&named, status);
    }
    if (!status) status = ingle_subtitles_parse(text, length, &file->plain, inner);
    free(text);
    if (!status && !file->plain.count)
        status = ingle_fail(inner, INGLE_CORRUPT, "no cue has both text and a length");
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
