// The page is template.html with its title, its data and player.js spliced in. The data is one JSON
// object, written as the frames arrive.

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/base64.h"
#include "formats/export/deflate.h"
#include "formats/export/exporter.h"

static const unsigned char template[] = {
#include "template.html.inc"
    0};

static const unsigned char script[] = {
#include "player.js.inc"
};

typedef struct {
    exporter base;
    struct libdeflate_compressor *compressor;
    ingle_surface shown;
    ingle_palette palette;
    uint8_t *packed;
    size_t packed_room;
    const char *rest;  ///< The part of the template that is still to be written.
    ingle_time end;
} html_writer;

/// Writes the template up to its next "@@" and passes over that.
static void emit_template(html_writer *self) {
    const char *mark = strstr(self->rest, "@@");
    emit(&self->base.out, self->rest, mark ? (size_t)(mark - self->rest) : strlen(self->rest));
    self->rest = mark ? mark + 2 : "";
}

static void emit_base64(byte_writer *out, const void *bytes, size_t size) {
    enum { PIECE = 3072 };
    char text[PIECE / 3 * 4];
    emit_u8(out, '"');
    for (size_t at = 0; at < size; at += PIECE) {
        char *end =
            base64_encode(text, (const uint8_t *)bytes + at, size - at < PIECE ? size - at : PIECE);
        emit(out, text, (size_t)(end - text));
    }
    emit_u8(out, '"');
}

static void emit_html_text(byte_writer *out, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&", *text))
            ingle_emit_text(out, "&#%d;", *text);
        else
            emit_u8(out, *text);
    }
}

static void emit_range(byte_writer *out, const ingle_range *range) {
    ingle_emit_text(out, "{\"rate\":[%" PRId32 ",%d],\"mode\":%d,\"cells\":[", range->rate.num,
                    max_int(range->rate.den, 1), range->mode);
    for (int i = 0; i < ingle_range_length(range); i++) {
        ingle_cell cell = range->cells ? range->cells[i] : (ingle_cell){.index = range->low + i};
        if (i) emit_u8(out, ',');
        if (cell.index >= 0)
            ingle_emit_text(out, "%d", cell.index);
        else
            ingle_emit_text(out, "[%d,%d,%d,%d]", cell.color.r, cell.color.g, cell.color.b,
                            cell.color.a);
    }
    ingle_emit_text(out, "]}");
}

static void emit_settings(byte_writer *out, const exporter *base) {
    const ingle_export_desc *desc = base->desc;
    ingle_ranges ranges = base->keeps_indices ? desc->stored->ranges : (ingle_ranges){0};
    ingle_timeline timeline = base->keeps_indices ? desc->stored->timeline : (ingle_timeline){0};
    ingle_rate one = {1, 1}, aspect = desc->aspect.num > 0 ? desc->aspect : base->stored.aspect;
    ingle_rate speed = desc->speed.num > 0 ? desc->speed : one;
    if (aspect.num <= 0) aspect = one;
    ingle_emit_text(out, "{\"scale\":%d,\"aspect\":[%d,%d],\"speed\":[%d,%d],\"blend\":%d,",
                    desc->scale, (int)aspect.num, max_int(aspect.den, 1), (int)speed.num,
                    max_int(speed.den, 1), desc->blend);
    ingle_emit_text(out, "\"loops\":%d,\"dayLength\":%" PRId64 ",", timeline.loops,
                    max_i64(desc->day_length, 0));
    ingle_emit_text(out, "\"day\":%" PRId64 ",\"timeOfDay\":%" PRId64 ",\n\"keys\":[",
                    timeline.period > 0 ? timeline.period : INGLE_DAY, desc->time_of_day);
    for (int i = 0; i < timeline.count; i++) {
        ingle_emit_text(out, "%s{\"time\":%" PRId64 ",\"palette\":", i ? ",\n" : "",
                        timeline.keys[i].time);
        emit_base64(out, &timeline.keys[i].palette, sizeof(ingle_palette));
        emit_u8(out, '}');
    }
    ingle_emit_text(out, "],\n\"ranges\":[");
    for (int i = 0; i < ranges.count; i++) {
        if (i) ingle_emit_text(out, ",\n");
        emit_range(out, &ranges.items[i]);
    }
    ingle_emit_text(out, "],\n\"frames\":[");
}

static ingle_status take_size(html_writer *self, ingle_surface surface, ingle_report *report) {
    int64_t scale = self->base.scale;
    ingle_status status = ingle_size_check(surface.width * scale, surface.height * scale, report);
    if (!status) status = ingle_surface_alloc(surface.width, surface.height, &self->shown, report);
    if (status) return status;
    self->packed_room = libdeflate_zlib_compress_bound(
        self->compressor, (size_t)surface.width * (size_t)surface.height);
    self->packed = malloc(self->packed_room);
    return self->packed ? INGLE_OK : ingle_no_memory(report);
}

/// A frame holds its pixels and its palette only where they differ from those before.
static ingle_status html_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    html_writer *self = (html_writer *)base;
    byte_writer *out = &base->out;
    ingle_surface surface = frame->surface;
    bool first = !self->packed;
    ingle_status status = first ? take_size(self, surface, report) : INGLE_OK;
    if (status) return status;
    bool moved = first;
    for (int y = 0; y < surface.height && !moved; y++)
        moved = memcmp(ingle_surface_row(self->shown, y), ingle_surface_row(surface, y),
                       (size_t)surface.width) != 0;
    ingle_index_set colors = ingle_palette_update(&self->palette, frame->palette);
    bool recolored = first || !ingle_index_set_empty(&colors);
    self->end = frame->until;
    if (!moved && !recolored) return INGLE_OK;

    ingle_emit_text(out, "%s{\"time\":%" PRId64, first ? "" : ",\n", frame->time);
    if (recolored) {
        ingle_emit_text(out, ",\"palette\":");
        emit_base64(out, frame->palette, sizeof *frame->palette);
    }
    if (moved) {
        ingle_surface_stretch(self->shown, surface);
        ingle_emit_text(out, ",\"pixels\":");
        size_t size = self->packed_room;
        status = ingle_deflate(self->compressor, self->shown.pixels,
                               (size_t)surface.width * (size_t)surface.height, self->packed, &size,
                               report);
        if (status) return status;
        emit_base64(out, self->packed, size);
    }
    emit_u8(out, '}');
    return INGLE_OK;
}

static ingle_status html_open(exporter *base, ingle_report *report) {
    html_writer *self = (html_writer *)base;
    self->compressor = libdeflate_alloc_compressor(6);
    if (!self->compressor) return ingle_no_memory(report);
    self->rest = (const char *)template;
    const char *slash = strrchr(base->name, '/'), *title = base->desc->title;
    emit_template(self);
    emit_html_text(&base->out, title ? title : slash ? slash + 1 : base->name);
    emit_template(self);
    emit_settings(&base->out, base);
    return INGLE_OK;
}

static ingle_status html_finish(exporter *base, ingle_report *report) {
    (void)report;
    html_writer *self = (html_writer *)base;
    ingle_emit_text(&base->out, "],\n\"width\":%d,\"height\":%d,\"length\":%" PRId64 "}",
                    base->width, base->height, max_i64(self->end, 1));
    emit_template(self);
    emit(&base->out, script, sizeof script);
    emit_template(self);
    return INGLE_OK;
}

static void html_close(exporter *base) {
    html_writer *self = (html_writer *)base;
    libdeflate_free_compressor(self->compressor);
    ingle_surface_free(&self->shown);
    free(self->packed);
}

const export_ops ingle_html_ops = {
    .size = sizeof(html_writer),
    .timed = true,
    .open = html_open,
    .put = html_put,
    .finish = html_finish,
    .close = html_close,
};

ingle_status ingle_html_open(const ingle_html_desc *desc, ingle_sink **sink) {
    ingle_picture stored = {
        .ranges = desc->ranges, .timeline = desc->timeline, .aspect = desc->aspect};
    return ingle_export_open(&(ingle_export_desc){.path = desc->path,
                                                  .kind = "html",
                                                  .scale = desc->scale,
                                                  .stored = &stored,
                                                  .report = desc->report,
                                                  .title = desc->title,
                                                  .time_of_day = desc->time_of_day,
                                                  .blend = desc->blend,
                                                  .speed = desc->speed,
                                                  .writer = desc->writer,
                                                  .day_length = desc->day_length},
                             sink);
}

ingle_status ingle_page_open(const ingle_page_desc *desc, ingle_sink **sink) {
    return ingle_html_open(desc, sink);
}
