// The kitty graphics protocol: deflated RGBA, each frame replacing the last under one id.

#include <errno.h>
#include <libdeflate.h>
#include <stdlib.h>

#include "core/base64.h"
#include "painters.h"

/// The protocol allows 4096 characters of base64 in a chunk.
enum { CHUNK = 4096 / 4 * 3 };

static void put_chunks(tty_line *line, const painting *job, const uint8_t *bytes, size_t size) {
    ingle_line_print(line, CSI "%d;%dH\033_Ga=T,f=32,o=z,s=%d,v=%d," KITTY_IMAGE ",p=1,C=1,",
                     job->row + 1, job->column + 1, job->surface.width, job->surface.height);
    for (size_t at = 0; at < size; at += CHUNK) {
        bool more = size - at > CHUNK;
        ingle_line_print(line, "%sq=2,m=%d;", at ? "\033_G" : "", more);
        char *to = ingle_line_reserve(line, CHUNK / 3 * 4 + sizeof ST);
        if (!to) return;
        line_commit(line, put_text(base64_encode(to, bytes + at, more ? CHUNK : size - at), ST));
    }
}

uint64_t ingle_paint_kitty(tty_line *line, const painting *job) {
    if (!painting_changed(job)) return 0;
    size_t count = (size_t)job->surface.width * (size_t)job->surface.height;
    size_t room = libdeflate_zlib_compress_bound(NULL, count * 4);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    uint8_t *pixels = malloc(count * 4 + room);
    if (compressor && pixels) {
        uint8_t *packed = pixels + count * 4;
        ingle_expand(&(ingle_expand_desc){
            .source = job->surface, .palette = job->palette, .pixels = pixels});
        put_chunks(line, job, packed,
                   libdeflate_zlib_compress(compressor, pixels, count * 4, packed, room));
    } else {
        line->error = ENOMEM;
    }
    free(pixels);
    libdeflate_free_compressor(compressor);
    return count;
}
