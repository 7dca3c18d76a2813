// The encodings of a layer's cells.

#include <libdeflate.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "formats/tiled/loader.h"

typedef struct {
    loader *in;
    const char *name;  ///< Of the layer.
    uint32_t *cells;
    int count;
} decoding;

static bool bad_data(const decoding *job, const char *fault) {
    return refuse(job->in, INGLE_CORRUPT, "layer \"%.60s\" has %s; save the map again in Tiled",
                  job->name, fault);
}

static bool check_count(const decoding *job, size_t found) {
    return found == (size_t)job->count ||
           bad_data(job, found < (size_t)job->count ? "fewer cells than its size calls for"
                                                    : "more cells than its size calls for");
}

static bool read_array(const decoding *job, json_t *array) {
    if (!check_count(job, json_array_size(array))) return false;
    for (int i = 0; i < job->count; i++) {
        json_t *cell = json_array_get(array, (size_t)i);
        double value = json_number_value(cell);
        if (!json_is_number(cell) || value < 0 || value > UINT32_MAX)
            return bad_data(job, "a cell that is not a tile's number");
        job->cells[i] = (uint32_t)value;
    }
    return true;
}

static bool read_csv(const decoding *job, const char *text) {
    size_t found = 0;
    for (text = past_blanks(text); *text; found++) {
        const char *start = text;
        uint64_t value = 0;
        for (; *text >= '0' && *text <= '9' && value <= UINT32_MAX; text++)
            value = value * 10 + (uint64_t)(*text - '0');
        if (text == start || value > UINT32_MAX)
            return bad_data(job, "a cell that is not a tile's number");
        if (found < (size_t)job->count) job->cells[found] = (uint32_t)value;
        text = past_blanks(text);
        if (*text == ',') text = past_blanks(text + 1);
    }
    return check_count(job, found);
}

static int base64_digit(char digit) {
    if (digit >= 'A' && digit <= 'Z') return digit - 'A';
    if (digit >= 'a' && digit <= 'z') return digit - 'a' + 26;
    if (digit >= '0' && digit <= '9') return digit - '0' + 52;
    return digit == '+' ? 62 : digit == '/' ? 63 : -1;
}

static bool decode_base64(const decoding *job, const char *text, uint8_t *bytes, size_t *size) {
    uint32_t bits = 0;
    for (int held = 0; *text && *text != '='; text++) {
        if (is_blank(*text)) continue;
        int digit = base64_digit(*text);
        if (digit < 0) return bad_data(job, "data that is not base64");
        bits = bits << 6 | (uint32_t)digit;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes[(*size)++] = (uint8_t)(bits >> held);
    }
    return true;
}

// Each of these unpacks no further than the cells reach, whatever the data would come to.

static bool inflate_cells(const decoding *job, bool gzip, const uint8_t *bytes, size_t size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!have_memory(job->in, inflater)) return false;
    size_t room = (size_t)job->count * 4, filled = 0;
    enum libdeflate_result result =
        (gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(inflater, bytes, size,
                                                                         job->cells, room, &filled);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_BAD_DATA) return bad_data(job, "damaged compressed data");
    return check_count(job, result == LIBDEFLATE_SUCCESS ? filled / 4 : SIZE_MAX);
}

static bool unpack_zstd(const decoding *job, const uint8_t *bytes, size_t size) {
    size_t filled = ZSTD_decompress(job->cells, (size_t)job->count * 4, bytes, size);
    switch (ZSTD_getErrorCode(filled)) {
    case ZSTD_error_no_error:
        return check_count(job, filled / 4);
    case ZSTD_error_dstSize_tooSmall:
        return check_count(job, SIZE_MAX);
    case ZSTD_error_memory_allocation:
        return have_memory(job->in, false);
    default:
        return bad_data(job, "damaged compressed data");
    }
}

static bool unpack(const decoding *job, const char *method, const uint8_t *bytes, size_t size) {
    if (!strcmp(method, "zlib")) return inflate_cells(job, false, bytes, size);
    if (!strcmp(method, "gzip")) return inflate_cells(job, true, bytes, size);
    if (!strcmp(method, "zstd")) return unpack_zstd(job, bytes, size);
    if (*method)
        return refuse(job->in, INGLE_UNSUPPORTED,
                      "layer \"%.60s\" is compressed with \"%.40s\"; choose zlib, gzip or zstd",
                      job->name, method);
    if (!check_count(job, size / 4)) return false;
    memcpy(job->cells, bytes, (size_t)job->count * 4);
    return true;
}

static bool read_base64(const decoding *job, const char *text, const char *method) {
    uint8_t *bytes = malloc(strlen(text) + 1);
    size_t size = 0;
    bool read = have_memory(job->in, bytes) && decode_base64(job, text, bytes, &size) &&
                unpack(job, method, bytes, size);
    free(bytes);
    for (int i = 0; read && i < job->count; i++) {
        const uint8_t *low = (const uint8_t *)&job->cells[i];
        job->cells[i] = (uint32_t)low[3] << 24 | (uint32_t)(low[2] << 16 | low[1] << 8 | low[0]);
    }
    return read;
}

bool ingle_tiled_read_cells(loader *in, json_t *layer, json_t *holder, uint32_t *cells, int count) {
    decoding job = {in, ingle_tiled_text(layer, "name", ""), cells, count};
    json_t *data = json_object_get(holder, "data");
    if (json_is_array(data)) return read_array(&job, data);
    const char *text = ingle_tiled_text(holder, "data", "");
    const char *encoding = ingle_tiled_text(layer, "encoding", "csv");
    if (!strcmp(encoding, "csv")) return read_csv(&job, text);
    if (!strcmp(encoding, "base64"))
        return read_base64(&job, text, ingle_tiled_text(layer, "compression", ""));
    return refuse(in, INGLE_UNSUPPORTED,
                  "layer \"%.60s\" is encoded as \"%.40s\"; choose CSV or base64", job.name,
                  encoding);
}
