// The page is page.html with its title, its data and page.js spliced in. The data is one JSON
// object, written as the frames arrive.

#include <ingle/formats/output.h>
#include <ingle/formats/page.h>

#include <inttypes.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

#include "core/base64.h"
#include "core/numbers.h"

static const unsigned char template[] = {
#include "page.html.inc"
    0};

static const unsigned char script[] = {
#include "page.js.inc"
};

typedef struct {
    ingle_sink sink;
    ingle_output output;
    struct libdeflate_compressor *compressor;
    ingle_surface shown;
    ingle_palette palette;
    uint8_t *packed;
    size_t packed_room;
    const char *rest;  ///< The part of the template that is still to be written.
    ingle_time end;
    int64_t scale;
} page;

/// Writes the template up to its next "@@" and passes over that.
static void put_template(page *self) {
    const char *mark = strstr(self->rest, "@@");
    fwrite(self->rest, 1, mark ? (size_t)(mark - self->rest) : strlen(self->rest),
           self->output.stream);
    self->rest = mark ? mark + 2 : "";
}

static void put_base64(FILE *out, const void *bytes, size_t size) {
    enum { PIECE = 3072 };
    char text[PIECE / 3 * 4];
    fputc('"', out);
    for (size_t at = 0; at < size; at += PIECE) {
        char *end =
            base64_encode(text, (const uint8_t *)bytes + at, size - at < PIECE ? size - at : PIECE);
        fwrite(text, 1, (size_t)(end - text), out);
    }
    fputc('"', out);
}

static void put_html_text(FILE *out, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
    }
}

static void put_range(FILE *out, const ingle_range *range) {
    fprintf(out, "{\"rate\":[%" PRId32 ",%d],\"mode\":%d,\"cells\":[", range->rate.num,
            max_int(range->rate.den, 1), range->mode);
    for (int i = 0; i < ingle_range_length(range); i++) {
        ingle_cell cell = range->cells ? range->cells[i] : (ingle_cell){.index = range->low + i};
        if (i) fputc(',', out);
        if (cell.index >= 0)
            fprintf(out, "%d", cell.index);
        else
            fprintf(out, "[%d,%d,%d,%d]", cell.color.r, cell.color.g, cell.color.b, cell.color.a);
    }
    fputs("]}", out);
}

static void put_settings(FILE *out, const ingle_page_desc *desc) {
    ingle_rate one = {1, 1};
    ingle_rate aspect = desc->aspect.num > 0 ? desc->aspect : one,
               speed = desc->speed.num > 0 ? desc->speed : one;
    fprintf(out, "{\"scale\":%d,\"aspect\":[%d,%d],\"speed\":[%d,%d],\"blend\":%d,", desc->scale,
            (int)aspect.num, max_int(aspect.den, 1), (int)speed.num, max_int(speed.den, 1),
            desc->blend);
    fprintf(out, "\"day\":%" PRId64 ",\"timeOfDay\":%" PRId64 ",\n\"keys\":[",
            desc->timeline.period > 0 ? desc->timeline.period : INGLE_DAY, desc->time_of_day);
    for (int i = 0; i < desc->timeline.count; i++) {
        fprintf(out, "%s{\"time\":%" PRId64 ",\"palette\":", i ? ",\n" : "",
                desc->timeline.keys[i].time);
        put_base64(out, &desc->timeline.keys[i].palette, sizeof(ingle_palette));
        fputc('}', out);
    }
    fputs("],\n\"ranges\":[", out);
    for (int i = 0; i < desc->ranges.count; i++) {
        if (i) fputs(",\n", out);
        put_range(out, &desc->ranges.items[i]);
    }
    fputs("],\n\"frames\":[", out);
}

static ingle_status take_size(page *self, ingle_surface surface, ingle_report *report) {
    ingle_status status =
        ingle_size_check(surface.width * self->scale, surface.height * self->scale, report);
    if (!status) status = ingle_surface_alloc(surface.width, surface.height, &self->shown, report);
    if (status) return status;
    self->packed_room = libdeflate_zlib_compress_bound(
        self->compressor, (size_t)surface.width * (size_t)surface.height);
    self->packed = malloc(self->packed_room);
    return self->packed ? INGLE_OK : ingle_no_memory(report);
}

/// A frame holds its pixels and its palette only where they differ from those before.
static ingle_status page_put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    page *self = (page *)sink;
    FILE *out = self->output.stream;
    ingle_surface surface = frame->surface;
    bool first = !self->packed;
    ingle_status status = first ? take_size(self, surface, report) : INGLE_OK;
    if (status) return status;
    if (surface.width != self->shown.width || surface.height != self->shown.height)
        return ingle_fail(report, INGLE_INVALID, "%s: a page's frames must have one size",
                          self->output.path);
    bool moved = first;
    for (int y = 0; y < surface.height && !moved; y++)
        moved = memcmp(ingle_surface_row(self->shown, y), ingle_surface_row(surface, y),
                       (size_t)surface.width) != 0;
    ingle_index_set colors = ingle_palette_update(&self->palette, frame->palette);
    bool recolored = first || !ingle_index_set_empty(&colors);
    self->end = frame->until;
    if (!moved && !recolored) return INGLE_OK;

    fprintf(out, "%s{\"time\":%" PRId64, first ? "" : ",\n", frame->time);
    if (recolored) {
        fputs(",\"palette\":", out);
        put_base64(out, frame->palette, sizeof *frame->palette);
    }
    if (moved) {
        ingle_surface_stretch(self->shown, surface);
        fputs(",\"pixels\":", out);
        put_base64(out, self->packed,
                   libdeflate_zlib_compress(self->compressor, self->shown.pixels,
                                            (size_t)surface.width * (size_t)surface.height,
                                            self->packed, self->packed_room));
    }
    fputc('}', out);
    return ferror(out) ? ingle_write_failed(self->output.path, report) : INGLE_OK;
}

static ingle_status page_finish(ingle_sink *sink, ingle_report *report) {
    page *self = (page *)sink;
    if (!self->packed || !self->output.stream)
        return ingle_fail(report, INGLE_INVALID, "a page needs a frame");
    fprintf(self->output.stream, "],\n\"width\":%d,\"height\":%d,\"length\":%" PRId64 "}",
            self->shown.width, self->shown.height, max_i64(self->end, 1));
    put_template(self);
    fwrite(script, 1, sizeof script, self->output.stream);
    put_template(self);
    sink->work.bytes_written = (uint64_t)max_i64(ftello(self->output.stream), 0);
    return ingle_output_commit(&self->output, report);
}

static void page_destroy(ingle_sink *sink) {
    page *self = (page *)sink;
    ingle_output_discard(&self->output);
    libdeflate_free_compressor(self->compressor);
    ingle_surface_free(&self->shown);
    free(self->packed);
    free(self);
}

ingle_status ingle_page_open(const ingle_page_desc *desc, ingle_sink **sink) {
    static const ingle_sink_ops ops = {
        .put = page_put, .finish = page_finish, .destroy = page_destroy};
    *sink = NULL;
    if (!desc->path) return ingle_fail(desc->report, INGLE_INVALID, "a page needs a path");
    page *self = malloc(sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    *self = (page){.sink = {.ops = &ops, .timed = true},
                   .compressor = libdeflate_alloc_compressor(6),
                   .scale = max_int(desc->scale, 1),
                   .rest = (const char *)template};
    ingle_status status = self->compressor
                              ? ingle_output_open(desc->path, &self->output, desc->report)
                              : ingle_no_memory(desc->report);
    if (status) {
        page_destroy(&self->sink);
        return status;
    }
    const char *slash = strrchr(desc->path, '/');
    put_template(self);
    put_html_text(self->output.stream, desc->title ? desc->title : slash ? slash + 1 : desc->path);
    put_template(self);
    put_settings(self->output.stream, desc);
    *sink = &self->sink;
    return INGLE_OK;
}
