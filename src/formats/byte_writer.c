#include "formats/byte_writer.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "system/files.h"

void ingle_emit_text(byte_writer *out, const char *format, ...) {
    char text[256];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    emit(out, text, strlen(text));
}

ingle_status ingle_emit_status(const byte_writer *out, const char *name, ingle_report *report) {
    if (!out->error) return INGLE_OK;
    errno = out->error;
    return ingle_write_failed(name, report);
}

static int write_file(void *stream, const void *bytes, size_t size) {
    if (fwrite(bytes, 1, size, stream) == size) return 0;
    return errno ? ingle_write_errno() : EIO;
}

static int seek_file(void *stream, int64_t distance) {
    return fseeko(stream, (off_t)distance, SEEK_CUR) ? errno : 0;
}

ingle_writer ingle_stream_writer(FILE *stream) {
    return (ingle_writer){write_file, NULL, stream};
}

ingle_writer ingle_file_writer(FILE *stream) {
    return (ingle_writer){write_file, seek_file, stream};
}

static int write_buffer(void *user, const void *bytes, size_t size) {
    ingle_buffer *buffer = user;
    if (!size) return 0;
    if (size > SIZE_MAX / 2 - buffer->position) return ENOMEM;
    size_t end = buffer->position + size;
    if (end > buffer->room) {
        size_t room = end + end / 2 < SIZE_MAX / 2 ? end + end / 2 : end;
        uint8_t *grown = realloc(buffer->bytes, room);
        if (!grown) return ENOMEM;
        buffer->bytes = grown;
        buffer->room = room;
    }
    memcpy(buffer->bytes + buffer->position, bytes, size);
    buffer->position = end;
    if (end > buffer->size) buffer->size = end;
    return 0;
}

static int seek_buffer(void *user, int64_t distance) {
    ingle_buffer *buffer = user;
    uint64_t position = buffer->position + (uint64_t)distance;
    if (position > buffer->size) return EINVAL;
    buffer->position = (size_t)position;
    return 0;
}

ingle_writer ingle_buffer_writer(ingle_buffer *buffer) {
    return (ingle_writer){write_buffer, seek_buffer, buffer};
}

void ingle_buffer_free(ingle_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (ingle_buffer){0};
}
