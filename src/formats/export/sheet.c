// A PNG sprite sheet: frames left to right, then down. Its height and palette are known last, so
// frames wait in the spool, and one row of them at a time is read back.

#include <stdlib.h>
#include <zlib.h>

#include "png_chunks.h"

/// What is spooled before a frame's indices.
typedef struct {
    ingle_palette palette;
    uint8_t map[256];
} cell_colors;

typedef struct {
    exporter base;
    shared_palette shared;
    int columns;
    size_t cell_size;
    uint8_t blank;  ///< The index for cells after the last frame.
    uint8_t *cells, *row;
    z_stream deflater;
    uint8_t deflated[1 << 16];
} sheet_writer;

static int64_t columns_for(const exporter *base, int64_t count) {
    return min_i64(base->columns, count);
}

static int64_t rows_for(const exporter *base, int64_t count) {
    return (count - 1) / base->columns + 1;
}

static ingle_status sheet_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    sheet_writer *self = (sheet_writer *)base;
    int64_t count = base->count + 1, scale = base->scale;
    if (ingle_size_check(columns_for(base, count) * base->width * scale,
                         rows_for(base, count) * base->height * scale, NULL))
        return ingle_fail(report, INGLE_TOO_LARGE,
                          "%s: frame %lld takes the sheet past %d pixels a side; use fewer or "
                          "smaller frames, or another number of columns",
                          base->name, (long long)count, INGLE_MAX_SIDE);
    cell_colors colors = {.palette = *frame->palette};
    ingle_shared_palette_map(&self->shared, frame->surface, frame->palette, colors.map);
    emit(&base->spool, &colors, sizeof colors);
    for (int y = 0; y < base->height; y++)
        emit(&base->spool, ingle_surface_row(frame->surface, y), (size_t)base->width);
    return INGLE_OK;
}

/// Prefers an entry that is clear already, then one past the end.
static uint8_t take_blank(shared_palette *shared, int least_count) {
    for (int i = 0; i < 256; i++)
        if (!shared->palette.colors[i].a)
            return ingle_shared_palette_take(shared, shared->palette.colors[i], (uint8_t)i);
    int past = min_int(max_int(shared->count, least_count), 255);
    return ingle_shared_palette_take(shared, (ingle_color){0}, (uint8_t)past);
}

static void deflate_row(sheet_writer *self, size_t size, int flush) {
    z_stream *stream = &self->deflater;
    stream->next_in = self->row;
    stream->avail_in = (uInt)size;
    for (int result = Z_OK; flush ? result == Z_OK : stream->avail_in > 0;) {
        result = deflate(stream, flush);
        if (stream->avail_out && result != Z_STREAM_END) continue;
        ingle_png_emit_chunk(&self->base.out, "IDAT", self->deflated,
                             sizeof self->deflated - stream->avail_out);
        stream->next_out = self->deflated;
        stream->avail_out = sizeof self->deflated;
    }
}

/// Writes the rows of `count` cells that have been read back, with blank ones after them.
static void deflate_cells(sheet_writer *self, int count) {
    const exporter *base = &self->base;
    bool indexed = !self->shared.overflowed;
    size_t step = (size_t)(base->width * base->scale) * (indexed ? 1 : 4);
    size_t size = 1 + step * (size_t)self->columns;
    for (int y = 0; y < base->height; y++) {
        memset(self->row, indexed ? self->blank : 0, size);
        self->row[0] = PNG_FILTER_NONE;
        for (size_t i = 0; i < (size_t)count; i++) {
            const uint8_t *cell = self->cells + i * self->cell_size;
            const cell_colors *colors = (const cell_colors *)cell;
            ingle_png_fill_row(self->row + 1 + i * step, cell + sizeof *colors + y * base->width,
                               base->width, base->scale, indexed ? colors->map : NULL,
                               &colors->palette);
        }
        deflate_row(self, size, Z_NO_FLUSH);
        memset(self->row, 0, size);
        self->row[0] = PNG_FILTER_UP;
        for (int copy = 1; copy < base->scale; copy++) deflate_row(self, size, Z_NO_FLUSH);
    }
}

static ingle_status sheet_finish(exporter *base, ingle_report *report) {
    sheet_writer *self = (sheet_writer *)base;
    self->columns = (int)columns_for(base, base->count);
    int width = self->columns * base->width * base->scale, rows = (int)rows_for(base, base->count);
    self->cell_size = sizeof(cell_colors) + (size_t)base->width * (size_t)base->height;
    self->cells = malloc(self->cell_size * (size_t)self->columns);
    self->row = malloc(1 + 4 * (size_t)width);
    if (!self->cells || !self->row || deflateInit(&self->deflater, 5) != Z_OK)
        return ingle_no_memory(report);
    self->deflater.next_out = self->deflated;
    self->deflater.avail_out = sizeof self->deflated;
    if (base->count % self->columns)
        self->blank = take_blank(&self->shared, base->stored.color_count);

    ingle_png_emit_header(base, width, rows * base->height * base->scale, &self->shared, report);
    outlet_seek(&base->spool, 0);
    for (int64_t done = 0; done < base->count; done += self->columns) {
        int count = (int)min_i64(self->columns, base->count - done);
        recall(&base->spool, self->cells, self->cell_size * (size_t)count);
        ingle_status status = ingle_progress(report, "finishing", done, base->count);
        if (status || export_failed(base)) return status;
        deflate_cells(self, count);
    }
    deflate_row(self, 0, Z_FINISH);
    ingle_png_emit_chunk(&base->out, "IEND", NULL, 0);
    return INGLE_OK;
}

static void sheet_close(exporter *base) {
    sheet_writer *self = (sheet_writer *)base;
    deflateEnd(&self->deflater);
    free(self->cells);
    free(self->row);
}

const export_kind ingle_export_sheet = {
    .name = "sheet",
    .endings = "",
    .size = sizeof(sheet_writer),
    .timed = true,
    .scales = true,
    .spools = true,
    .put = sheet_put,
    .finish = sheet_finish,
    .close = sheet_close,
};
