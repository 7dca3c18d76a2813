#include "formats/export/deflate.h"

#define ZLIB_CONST
#include <zlib.h>

/// libdeflate is the faster, but cannot pause, so what would take it over half a second goes to
/// zlib a slice at a time.
enum { MOST_AT_ONCE = 32 << 20, SLICE = 1 << 20 };

ingle_status ingle_deflate(struct libdeflate_compressor *compressor, const uint8_t *from,
                           size_t size, uint8_t *to, size_t *room, ingle_report *report) {
    if (size <= MOST_AT_ONCE) {
        *room = libdeflate_zlib_compress(compressor, from, size, to, *room);
        return INGLE_OK;
    }
    z_stream stream = {.next_in = from, .next_out = to, .avail_out = (uInt)*room};
    if (deflateInit(&stream, 4)) return ingle_no_memory(report);
    ingle_status status = INGLE_OK;
    int result = Z_OK;
    while (!status && result == Z_OK) {
        size_t left = size - stream.total_in;
        stream.avail_in = (uInt)(left < SLICE ? left : SLICE);
        result = deflate(&stream, left > SLICE ? Z_NO_FLUSH : Z_FINISH);
        status = ingle_progress(report, "compressing", (int64_t)stream.total_in, (int64_t)size);
    }
    *room = stream.total_out;
    deflateEnd(&stream);
    return status || result == Z_STREAM_END ? status : ingle_no_memory(report);
}
