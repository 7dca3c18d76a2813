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
                     job->row + 1, job->column + 1, job->now->surface.width,
                     job->now->surface.height);
    for (size_t at = 0; at < size; at += CHUNK) {
        bool more = size - at > CHUNK;
        ingle_line_print(line, "%sq=2,m=%d;", at ? "\033_G" : "", more);
        char *to = ingle_line_reserve(line, CHUNK / 3 * 4 + sizeof ST);
        if (!to) return;
        line_commit(line, put_text(base64_encode(to, bytes + at, more ? CHUNK : size - at), ST));
    }
}

void ingle_paint_kitty(tty_line *line, const painting *job) {
    const fitted_frame *now = job->now;
    size_t size = (size_t)now->surface.width * (size_t)now->surface.height * sizeof *now->colors;
    if (job->old && !memcmp(now->colors, job->old->colors, size)) return;
    size_t room = libdeflate_zlib_compress_bound(NULL, size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    uint8_t *packed = malloc(room);
    if (compressor && packed)
        put_chunks(line, job, packed,
                   libdeflate_zlib_compress(compressor, now->colors, size, packed, room));
    else
        line->error = ENOMEM;
    free(packed);
    libdeflate_free_compressor(compressor);
}
