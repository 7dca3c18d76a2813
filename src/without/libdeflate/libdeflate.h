// Stands in for libdeflate: the calls that Ingle makes, done by zlib. No format is lost, but this
// is slower, and compresses to other bytes. Sizes must fit in 32 bits, as Ingle's limits ensure.

#ifndef INGLE_WITHOUT_LIBDEFLATE_H
#define INGLE_WITHOUT_LIBDEFLATE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#ifndef ZLIB_CONST
#define ZLIB_CONST
#endif
#include <zlib.h>

// Each takes zlib's memory when it is made, since libdeflate's later calls cannot run out.
struct libdeflate_compressor {
    z_stream stream;
};
struct libdeflate_decompressor {
    z_stream stream;
};

enum libdeflate_result {
    LIBDEFLATE_SUCCESS,
    LIBDEFLATE_BAD_DATA,
    LIBDEFLATE_SHORT_OUTPUT,
    LIBDEFLATE_INSUFFICIENT_SPACE,
};

static inline struct libdeflate_compressor *libdeflate_alloc_compressor(int level) {
    struct libdeflate_compressor *self = calloc(1, sizeof *self);
    if (!self || !deflateInit(&self->stream, level < 9 ? level : 9)) return self;
    free(self);
    return NULL;
}

static inline void libdeflate_free_compressor(struct libdeflate_compressor *self) {
    if (self) deflateEnd(&self->stream);
    free(self);
}

static inline size_t libdeflate_zlib_compress_bound(struct libdeflate_compressor *self,
                                                    size_t size) {
    (void)self;
    return compressBound((uLong)size);
}

static inline void aim_stream(z_stream *stream, const void *from, size_t size, void *to,
                              size_t room) {
    stream->next_in = (Bytef *)from;
    stream->avail_in = (uInt)size;
    stream->next_out = to;
    stream->avail_out = (uInt)room;
}

/// The size written, or 0 if it does not fit.
static inline size_t libdeflate_zlib_compress(struct libdeflate_compressor *self, const void *from,
                                              size_t size, void *to, size_t room) {
    deflateReset(&self->stream);
    aim_stream(&self->stream, from, size, to, room);
    return deflate(&self->stream, Z_FINISH) == Z_STREAM_END ? self->stream.total_out : 0;
}

static inline struct libdeflate_decompressor *libdeflate_alloc_decompressor(void) {
    struct libdeflate_decompressor *self = calloc(1, sizeof *self);
    if (!self || !inflateInit(&self->stream)) return self;
    free(self);
    return NULL;
}

static inline void libdeflate_free_decompressor(struct libdeflate_decompressor *self) {
    if (self) inflateEnd(&self->stream);
    free(self);
}

/// Without `filled`, the data must fill `room` exactly.
static inline enum libdeflate_result inflate_whole(z_stream *stream, bool gzip, const void *from,
                                                   size_t size, void *to, size_t room,
                                                   size_t *filled) {
    inflateReset2(stream, MAX_WBITS + (gzip ? 16 : 0));
    aim_stream(stream, from, size, to, room);
    int result = inflate(stream, Z_FINISH);
    if (result == Z_BUF_ERROR && stream->avail_in) return LIBDEFLATE_INSUFFICIENT_SPACE;
    if (result != Z_STREAM_END) return LIBDEFLATE_BAD_DATA;
    if (filled) *filled = stream->total_out;
    return filled || !stream->avail_out ? LIBDEFLATE_SUCCESS : LIBDEFLATE_SHORT_OUTPUT;
}

static inline enum libdeflate_result
libdeflate_zlib_decompress(struct libdeflate_decompressor *self, const void *from, size_t size,
                           void *to, size_t room, size_t *filled) {
    return inflate_whole(&self->stream, false, from, size, to, room, filled);
}

static inline enum libdeflate_result
libdeflate_gzip_decompress(struct libdeflate_decompressor *self, const void *from, size_t size,
                           void *to, size_t room, size_t *filled) {
    return inflate_whole(&self->stream, true, from, size, to, room, filled);
}

static inline uint32_t libdeflate_crc32(uint32_t check, const void *bytes, size_t size) {
    return (uint32_t)crc32(check, bytes, (uInt)size);
}

#endif
