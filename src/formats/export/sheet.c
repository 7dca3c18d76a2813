// A PNG sprite sheet: frames left to right, then down. Its height and palette are known last, so
// frames wait in the spool, and one row of them at a time is read back.

#include <errno.h>
#include <stdlib.h>
#include <zlib.h>

#include "formats/text.h"
#include "frame_colors.h"
#include "map_row.h"
#include "png_chunks.h"
#include "system/files.h"

// The layout, in the array form of the JSON that Aseprite exports

/// Zeroed, it is not wanted, and its functions do nothing.
typedef struct {
    ingle_output file;
    byte_writer out;
    ingle_buffer tags;  ///< As JSON, since the caller's tags last only during `open`.
    ingle_rate speed;
} sheet_json;

static const char *folder_of(const char *path, char folder[PATH_SIZE + 1]) {
    snprintf(folder, PATH_SIZE + 1, "%.*s.", folder_length(path), path);
    return folder;
}

/// Whether two paths, of files that need not exist yet, are one name in one folder.
static bool same_place(const char *first, const char *second) {
    char a[PATH_SIZE + 1], b[PATH_SIZE + 1];
    return first && second && ingle_names_match(base_name(first), base_name(second), PATH_SIZE) &&
           lead_to_one(folder_of(first, a), folder_of(second, b), &(file_facts){0});
}

static void emit_tag(byte_writer *out, const ingle_tag *tag) {
    const char *direction = ingle_tag_direction_name(tag->direction);
    ingle_emit_text(out, "{\"name\": ");
    emit_json_string(out, tag->name);
    ingle_emit_text(out, ", \"from\": %d, \"to\": %d, \"direction\": \"%s\"", tag->from, tag->to,
                    direction ? direction : "forward");
    // Aseprite writes this number as a string, and importers expect it so.
    if (tag->repeat) ingle_emit_text(out, ", \"repeat\": \"%d\"", tag->repeat);
    emit_u8(out, '}');
}

/// Begins the file that the sheet's descriptor names, if it names one.
static ingle_status json_open(sheet_json *self, const exporter *sheet, ingle_report *report) {
    const ingle_export_desc *desc = sheet->desc;
    if (!desc->sheet_json) return INGLE_OK;
    ingle_status status = ingle_output_open(desc->sheet_json, &self->file, report);
    if (status) return status;
    if (same_place(self->file.target, sheet->output.target))
        return ingle_fail(report, INGLE_INVALID,
                          "%s is the sheet itself; give its JSON another name", desc->sheet_json);
    self->out.to = ingle_stream_writer(self->file.stream);
    self->speed = desc->speed.num > 0 ? (ingle_rate){desc->speed.num, max_int(desc->speed.den, 1)}
                                      : (ingle_rate){1, 1};
    ingle_emit_text(&self->out, "{\n  \"frames\": [");
    byte_writer tags = {.to = ingle_buffer_writer(&self->tags)};
    for (int i = 0; i < desc->tags.count; i++) {
        ingle_emit_text(&tags, "%s\n      ", i ? "," : "");
        emit_tag(&tags, &desc->tags.items[i]);
    }
    return ingle_emit_status(&tags, desc->sheet_json, report);
}

/// Rounding times, and not durations, keeps the total right.
static long long played_milliseconds(const sheet_json *self, ingle_time time) {
    return milliseconds(ingle_muldiv(time, self->speed.den, self->speed.num, NULL));
}

/// Describes the sheet's next cell, which holds `frame`.
static ingle_status json_put(sheet_json *self, const exporter *sheet, const ingle_frame *frame,
                             ingle_report *report) {
    if (!self->file.stream) return INGLE_OK;
    byte_writer *out = &self->out;
    int cell = (int)sheet->count;
    int width = sheet->width * sheet->scale, height = sheet->height * sheet->scale;
    // Some importers find a tag's frames by name, and take the name to be the number.
    ingle_emit_text(out, "%s\n    {\"filename\": \"%d\", ", cell ? "," : "", cell);
    ingle_emit_text(out, "\"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d},\n",
                    cell % sheet->columns * width, cell / sheet->columns * height, width, height);
    ingle_emit_text(out,
                    "     \"rotated\": false, \"trimmed\": false, "
                    "\"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d},\n",
                    width, height);
    ingle_emit_text(
        out, "     \"sourceSize\": {\"w\": %d, \"h\": %d}, \"duration\": %lld}", width, height,
        played_milliseconds(self, frame->until) - played_milliseconds(self, frame->time));
    return ingle_emit_status(out, self->file.path, report);
}

/// Ends the layout of a sheet that has been written in full, and puts both files in place.
static ingle_status json_finish(sheet_json *self, exporter *sheet, int width, int height,
                                bool indexed, ingle_report *report) {
    if (!self->file.stream || export_failed(sheet)) return INGLE_OK;
    byte_writer *out = &self->out;
    ingle_emit_text(out, "\n  ],\n  \"meta\": {\n    \"app\": \"ingle\",\n    \"image\": ");
    emit_json_string(out, base_name(sheet->name));
    // The cells are measured in the sheet's own pixels, so there is no scale left to apply.
    ingle_emit_text(out,
                    ",\n    \"format\": \"%s\",\n    \"size\": {\"w\": %d, \"h\": %d},\n"
                    "    \"scale\": \"1\",\n    \"frameTags\": [",
                    indexed ? "I8" : "RGBA8888", width, height);
    emit(out, self->tags.bytes, self->tags.size);
    ingle_emit_text(out, "%s]\n  }\n}\n", self->tags.size ? "\n    " : "");
    // Neither file is put in place until every byte of both has been written.
    if (!out->error && fflush(self->file.stream)) out->error = errno;
    ingle_status status = ingle_emit_status(out, self->file.path, report);
    if (!status && sheet->output.stream) {
        sheet->stream = NULL;
        status = ingle_output_commit(&sheet->output, report);
    }
    return status ? status : ingle_output_commit(&self->file, report);
}

// The picture

/// What is spooled before a frame's pixels.
typedef struct {
    ingle_palette palette;
    uint8_t map[256];
    bool true_color;  ///< Colours follow, and not indices.
} cell_colors;

typedef struct {
    exporter base;
    shared_palette shared;
    sheet_json layout;
    int columns;
    size_t cell_size;
    bool true_color;  ///< Some frame has over 256 colours.
    uint8_t blank;    ///< The index for cells after the last frame.
    uint8_t *cells, *row;
    z_stream deflater;
    uint8_t deflated[1 << 16];
} sheet_writer;

static ingle_status sheet_open(exporter *base, ingle_report *report) {
    int64_t across = INGLE_MAX_SIDE / (base->width * base->scale);
    int64_t down = INGLE_MAX_SIDE / (base->height * base->scale);
    base->sink.capacity = base->columns > across ? across : base->columns * down;
    // What the picture cannot hold of the frames' times, the JSON does.
    if (base->desc->sheet_json) base->warned |= INGLE_HOLDS_TIMES;
    return json_open(&((sheet_writer *)base)->layout, base, report);
}

static size_t pixels_in_cell(const exporter *base) {
    return (size_t)base->width * (size_t)base->height;
}

static void spool_indices(sheet_writer *self, ingle_surface surface, const ingle_palette *palette) {
    cell_colors colors = {.palette = *palette};
    ingle_shared_palette_map(&self->shared, surface, palette, colors.map);
    emit(&self->base.spool, &colors, sizeof colors);
    for (int y = 0; y < surface.height; y++)
        emit(&self->base.spool, ingle_surface_row(surface, y), (size_t)surface.width);
}

static void spool_colors(sheet_writer *self, const ingle_frame *frame) {
    self->true_color = self->shared.overflowed = true;
    emit(&self->base.spool, &(cell_colors){.true_color = true}, sizeof(cell_colors));
    ingle_color row[INGLE_MAX_SIDE];
    for (int y = 0; y < frame->surface.height; y++) {
        ingle_frame_read(frame, (ingle_rect){0, y, frame->surface.width, 1}, row, 0);
        emit(&self->base.spool, row, (size_t)frame->surface.width * sizeof *row);
    }
}

static ingle_status sheet_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    sheet_writer *self = (sheet_writer *)base;
    int64_t count = base->count + 1;
    if (count > base->sink.capacity)
        return ingle_fail(report, INGLE_TOO_LARGE,
                          "%s: frame %lld takes the sheet past %d pixels a side; use fewer or "
                          "smaller frames, or another number of columns",
                          base->name, (long long)count, INGLE_MAX_SIDE);
    ingle_status status = json_put(&self->layout, base, frame, report);
    if (status) return status;
    if (ingle_frame_form(frame) == INGLE_ONE_PALETTE) {
        spool_indices(self, frame->surface, frame->palette);
        return INGLE_OK;
    }
    ingle_picture exact;
    status = ingle_index_frame(frame, &exact, report);
    if (exact.surface.pixels)
        spool_indices(self, exact.surface, &exact.palette);
    else if (!status)
        spool_colors(self, frame);
    ingle_picture_free(&exact);
    return status;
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

static void read_cells(sheet_writer *self, int count) {
    exporter *base = &self->base;
    for (uint8_t *cell = self->cells; count--; cell += self->cell_size) {
        ingle_spool_read(base, cell, sizeof(cell_colors));
        if (base->spool.error) return;
        size_t depth = ((cell_colors *)cell)->true_color ? 4 : 1;
        ingle_spool_read(base, cell + sizeof(cell_colors), depth * pixels_in_cell(base));
    }
}

static void fill_row(const sheet_writer *self, uint8_t *to, const uint8_t *cell, int y) {
    const cell_colors *colors = (const cell_colors *)cell;
    const uint8_t *pixels = cell + sizeof *colors;
    int width = self->base.width, scale = self->base.scale;
    if (!colors->true_color) {
        ingle_png_fill_row(to, pixels + y * width, width, scale,
                           self->shared.overflowed ? NULL : colors->map, &colors->palette);
        return;
    }
    widen_colors(to, pixels + (size_t)y * (size_t)width * 4, width, scale);
}

/// Writes row `y` of `count` cells that have been read back, with blank ones after them.
static void deflate_cells(sheet_writer *self, int count, int y) {
    const exporter *base = &self->base;
    bool indexed = !self->shared.overflowed;
    size_t step = (size_t)(base->width * base->scale) * (indexed ? 1 : 4);
    size_t size = 1 + step * (size_t)self->columns;
    memset(self->row, indexed ? self->blank : 0, size);
    self->row[0] = PNG_FILTER_NONE;
    for (size_t i = 0; i < (size_t)count; i++)
        fill_row(self, self->row + 1 + i * step, self->cells + i * self->cell_size, y);
    deflate_row(self, size, Z_NO_FLUSH);
    memset(self->row, 0, size);
    self->row[0] = PNG_FILTER_UP;
    for (int copy = 1; copy < base->scale; copy++) deflate_row(self, size, Z_NO_FLUSH);
}

static ingle_status sheet_finish(exporter *base, ingle_report *report) {
    sheet_writer *self = (sheet_writer *)base;
    self->columns = (int)min_i64(base->columns, base->count);
    int width = self->columns * base->width * base->scale,
        rows = (int)((base->count - 1) / base->columns + 1);
    self->cell_size = sizeof(cell_colors) + pixels_in_cell(base) * (self->true_color ? 4 : 1);
    self->cells = malloc(self->cell_size * (size_t)self->columns);
    self->row = malloc(1 + 4 * (size_t)width);
    if (!self->cells || !self->row || deflateInit(&self->deflater, 5) != Z_OK)
        return ingle_no_memory(report);
    self->deflater.next_out = self->deflated;
    self->deflater.avail_out = sizeof self->deflated;
    if (base->count % self->columns)
        self->blank = take_blank(&self->shared, base->stored.color_count);

    int height = rows * base->height * base->scale;
    ingle_status status = ingle_png_emit_header(base, width, height, &self->shared, report);
    if (status) return status;
    ingle_spool_rewind(base);
    for (int64_t done = 0; done < base->count; done += self->columns) {
        int count = (int)min_i64(self->columns, base->count - done);
        read_cells(self, count);
        for (int y = 0; y < base->height; y++) {
            status = ingle_progress(report, "finishing", done, base->count);
            if (status || export_failed(base)) return status;
            deflate_cells(self, count, y);
        }
    }
    deflate_row(self, 0, Z_FINISH);
    ingle_png_emit_chunk(&base->out, "IEND", NULL, 0);
    return json_finish(&self->layout, base, width, height, !self->shared.overflowed, report);
}

static void sheet_close(exporter *base) {
    sheet_writer *self = (sheet_writer *)base;
    ingle_output_discard(&self->layout.file);
    ingle_buffer_free(&self->layout.tags);
    deflateEnd(&self->deflater);
    free(self->cells);
    free(self->row);
}

const export_ops ingle_sheet_ops = {
    .size = sizeof(sheet_writer),
    .timed = true,
    .scales = true,
    .spools = true,
    .open = sheet_open,
    .put = sheet_put,
    .finish = sheet_finish,
    .close = sheet_close,
};
