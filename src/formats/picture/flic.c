#include "formats/picture/flic.h"

enum { FRAME_MAGIC = 0xf1fa, FRAME_HEADER_SIZE = 16, CHUNK_HEADER_SIZE = 6 };

ingle_status ingle_flic_find_frame(reader *in, int64_t offset, flic_frame *frame) {
    for (;;) {
        cursor header;
        ingle_status status = view_at(in, offset, FRAME_HEADER_SIZE, &header);
        if (status) return status;
        uint32_t size = read_le32(&header);
        bool is_frame = read_le16(&header) == FRAME_MAGIC;
        *frame = (flic_frame){.at = offset + FRAME_HEADER_SIZE, .end = offset + size};
        frame->chunks_left = read_le16(&header);
        frame->delay = read_le16(&header);
        skip_bytes(&header, 2);
        frame->long_count = read_le32(&header);
        if (header.exhausted || frame->end > in->file.size) return cut_short(in->report, "a frame");
        if (size < (is_frame ? FRAME_HEADER_SIZE : CHUNK_HEADER_SIZE))
            return damaged(in->report, "a frame is smaller than its header");
        if (is_frame) return INGLE_OK;
        offset = frame->end;
    }
}

ingle_status ingle_flic_next_chunk(reader *in, flic_frame *frame, flic_chunk *chunk) {
    cursor header;
    ingle_status status = view_at(in, frame->at, CHUNK_HEADER_SIZE, &header);
    if (status) return status;
    // Some programs count padding that they never wrote into a frame's last chunk.
    int64_t end = min_i64(frame->at + read_le32(&header), frame->end);
    *chunk = (flic_chunk){.type = read_le16(&header), .at = frame->at + CHUNK_HEADER_SIZE};
    chunk->size = end - chunk->at;
    if (chunk->size < 0) return damaged(in->report, "a chunk does not fit its frame");
    frame->at = end;
    frame->chunks_left--;
    return INGLE_OK;
}

int ingle_flic_read_colors(cursor *data, bool six_bits, ingle_palette *palette) {
    int entry = 0;
    for (int packets = read_le16(data); packets && !data->exhausted; packets--) {
        entry += read_u8(data);
        int count = read_u8(data);
        for (count = count ? count : 256; count; count--, entry++) {
            const uint8_t *rgb = take(data, 3);
            if (!rgb || entry > 255) continue;
            palette->colors[entry] = (ingle_color){rgb[0], rgb[1], rgb[2], 255};
            if (six_bits) ingle_palette_set_vga(palette, (ingle_span){entry, 1}, rgb);
        }
    }
    return min_int(entry, 256);
}
