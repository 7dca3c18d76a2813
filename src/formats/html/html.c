// The page is template.html with its title, its settings, a still and player.js spliced in. Each
// frame follows as a script of its own, so that the page plays while the rest is still arriving.

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "carried_fire.h"
#include "core/base64.h"
#include "formats/export/deflate.h"
#include "formats/export/exporter.h"
#include "system/files.h"

static const unsigned char template[] = {
#include "template.html.inc"
    0};

static const unsigned char script[] = {
#include "player.js.inc"
};

enum {
    LARGEST_STILL = 512000,  ///< In bytes, as are the others.
    /// A page that carries a fire aims at this size. Its still, which would outweigh the fire, is
    /// shrunk to fit what is left, but need not go below SMALLEST_STILL.
    FIRE_PAGE_SIZE = 145000,
    SMALLEST_STILL = 8000,
};

typedef struct {
    exporter base;
    struct libdeflate_compressor *compressor;
    ingle_surface shown;  ///< With `palette`, the last frame written.
    ingle_palette palette;
    const char *rest;  ///< The part of the template that is still to be written.
    ingle_time end;
    ingle_rate aspect;
    bool keyed;  ///< There is a timeline, which begins with `first_key`.
    ingle_palette first_key;
    bool of_fire;  ///< It was given a fire.
    bool burns;    ///< The page carries that fire in place of frames, which needs INGLE_WEB_FIRE.
    ingle_kind fire_kind;  ///< Such a page stores no frames, so its kind takes true colour too.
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
    for (size_t at = 0; at < size; at += PIECE) {
        char *end =
            base64_encode(text, (const uint8_t *)bytes + at, size - at < PIECE ? size - at : PIECE);
        emit(out, text, (size_t)(end - text));
    }
}

static void emit_string(byte_writer *out, const void *bytes, size_t size) {
    emit_u8(out, '"');
    emit_base64(out, bytes, size);
    emit_u8(out, '"');
}

static ingle_status emit_deflated(html_writer *self, const uint8_t *bytes, size_t size,
                                  ingle_report *report) {
    size_t room = libdeflate_zlib_compress_bound(self->compressor, size);
    uint8_t *packed = malloc(room);
    if (!packed) return ingle_no_memory(report);
    ingle_status status = ingle_deflate(self->compressor, bytes, size, packed, &room, report);
    if (!status) emit_string(&self->base.out, packed, room);
    free(packed);
    return status;
}

static void emit_html_text(byte_writer *out, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&\"", *text))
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

static void emit_settings(html_writer *self) {
    const exporter *base = &self->base;
    const ingle_export_desc *desc = base->desc;
    byte_writer *out = &self->base.out;
    ingle_ranges ranges = base->keeps_indices ? desc->stored->ranges : (ingle_ranges){0};
    ingle_timeline timeline = base->keeps_indices ? desc->stored->timeline : (ingle_timeline){0};
    ingle_rate one = {1, 1}, aspect = desc->aspect.num > 0 ? desc->aspect : base->stored.aspect;
    ingle_rate speed = desc->speed.num > 0 ? desc->speed : one;
    self->aspect = aspect.num > 0 ? (ingle_rate){aspect.num, max_int(aspect.den, 1)} : one;
    self->keyed = timeline.count;
    ingle_timeline_apply(timeline, timeline.loops ? 0 : desc->time_of_day, &self->first_key);
    ingle_emit_text(out, "{\"scale\":%d,\"aspect\":[%d,%d],\"speed\":[%d,%d],\"blend\":%d,",
                    desc->scale, (int)self->aspect.num, (int)self->aspect.den, (int)speed.num,
                    max_int(speed.den, 1), desc->blend);
    ingle_emit_text(out, "\"loops\":%d,\"dayLength\":%" PRId64 ",", timeline.loops,
                    max_i64(desc->day_length, 0));
    ingle_emit_text(out, "\"day\":%" PRId64 ",\"timeOfDay\":%" PRId64 ",\n\"keys\":[",
                    timeline.period > 0 ? timeline.period : INGLE_DAY, desc->time_of_day);
    for (int i = 0; i < timeline.count; i++) {
        ingle_emit_text(out, "%s{\"time\":%" PRId64 ",\"palette\":", i ? ",\n" : "",
                        timeline.keys[i].time);
        emit_string(out, &timeline.keys[i].palette, sizeof(ingle_palette));
        emit_u8(out, '}');
    }
    ingle_emit_text(out, "],\n\"ranges\":[");
    for (int i = 0; i < ranges.count; i++) {
        if (i) ingle_emit_text(out, ",\n");
        emit_range(out, &ranges.items[i]);
    }
    emit_u8(out, ']');
}

static ingle_status emit_fire(html_writer *self, const ingle_page_fire *fire,
                              ingle_report *report) {
    self->of_fire = true;
    size_t size;
    const uint8_t *module = ingle_fire_module(&size);
    if (!size) return INGLE_OK;
    self->burns = self->base.sink.single = true;
    self->fire_kind = *self->base.kind;
    self->fire_kind.holds |= INGLE_HOLDS_TRUE_COLOR;
    self->base.kind = &self->fire_kind;

    ingle_buffer recipe = {0};
    ingle_status status = ingle_fire_recipe(fire, &recipe, &self->end, report);
    ingle_emit_text(&self->base.out, ",\n\"module\":");
    if (!status) status = emit_deflated(self, module, size, report);
    ingle_emit_text(&self->base.out, ",\n\"recipe\":");
    if (!status) status = emit_deflated(self, recipe.bytes, recipe.size, report);
    ingle_buffer_free(&recipe);
    return status;
}

/// Writes a PNG of every `step`th pixel of `frame`, which has `palette` or else is in true colour.
static ingle_status save_still(const ingle_frame *frame, const ingle_palette *palette, int step,
                               ingle_buffer *png, ingle_report *report) {
    int width = max_int(frame->surface.width / step, 1);
    int height = max_int(frame->surface.height / step, 1);
    ingle_picture still;
    ingle_status status = ingle_picture_alloc(width, height, &still, report);
    if (status) return status;
    if (palette) {
        ingle_surface_stretch(still.surface, frame->surface);
        still.palette = *palette;
        still.color_count = 256;
    } else if ((still.colors = malloc((size_t)width * (size_t)height * sizeof *still.colors))) {
        for (int i = 0; i < width * height; i++)
            ingle_frame_read(frame, (ingle_rect){i % width * step, i / width * step, 1, 1},
                             &still.colors[i], 0);
    } else {
        status = ingle_no_memory(report);
    }
    ingle_save_desc to = {
        .path = "still.png", .writer = ingle_buffer_writer(png), .report = report};
    if (!status) status = ingle_save_to(&to, &still);
    ingle_picture_free(&still);
    return status;
}

/// Writes the attributes of the picture that is seen before the script runs, or without it.
static ingle_status emit_still(html_writer *self, const ingle_frame *frame, ingle_report *report) {
    ingle_palette palette;
    if (frame->palette)
        ingle_cycle_apply(self->keyed ? &self->first_key : frame->palette, self->base.stored.ranges,
                          0, &palette);
    int64_t left =
        FIRE_PAGE_SIZE - (int64_t)(self->base.out.count + sizeof script + strlen(self->rest));
    size_t largest = self->burns ? (size_t)max_i64(left / 4 * 3, SMALLEST_STILL) : LARGEST_STILL;
    int width = frame->surface.width, height = frame->surface.height;
    int step = 1 + max_int(width, height) / 2048;
    ingle_buffer png = {0};
    ingle_status status;
    while (!(status = save_still(frame, frame->palette ? &palette : NULL, step, &png, report)) &&
           png.size > largest) {
        ingle_buffer_free(&png);
        step += 1 + step / 2;
    }
    byte_writer *out = &self->base.out;
    ingle_emit_text(out,
                    "width=\"%d\" height=\"%d\" style=\"--shape: %" PRId64 " / %" PRId64 "%s\"",
                    width, height, (int64_t)width * self->aspect.num,
                    (int64_t)height * self->aspect.den, step > 1 ? "; image-rendering: auto" : "");
    ingle_emit_text(out, " src=\"data:image/png;base64,");
    if (!status) emit_base64(out, png.bytes, png.size);
    emit_u8(out, '"');
    ingle_buffer_free(&png);
    return status;
}

static ingle_status begin_frames(html_writer *self, const ingle_frame *frame,
                                 ingle_report *report) {
    int width = frame->surface.width, height = frame->surface.height;
    int64_t scale = self->base.scale;
    ingle_status status = ingle_size_check(width * scale, height * scale, report);
    if (!status) status = ingle_surface_alloc(width, height, &self->shown, report);
    if (!status) status = emit_still(self, frame, report);
    if (status) return status;
    emit_template(self);
    emit(&self->base.out, script, sizeof script);
    emit_template(self);
    return INGLE_OK;
}

/// A frame holds its pixels and its palette only where they differ from those before.
static ingle_status html_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    html_writer *self = (html_writer *)base;
    byte_writer *out = &base->out;
    ingle_surface surface = frame->surface;
    bool first = !base->count;
    ingle_status status = first ? begin_frames(self, frame, report) : INGLE_OK;
    if (status || self->burns) return status;
    bool moved = first;
    for (int y = 0; y < surface.height && !moved; y++)
        moved = memcmp(ingle_surface_row(self->shown, y), ingle_surface_row(surface, y),
                       (size_t)surface.width) != 0;
    ingle_index_set colors = ingle_palette_update(&self->palette, frame->palette);
    bool recolored = first || !ingle_index_set_empty(&colors);
    self->end = frame->until;
    if (!moved && !recolored) return INGLE_OK;

    ingle_emit_text(out, "<script>addFrame({time:%" PRId64 "n", frame->time);
    if (recolored) {
        ingle_emit_text(out, ",palette:");
        emit_string(out, frame->palette, sizeof *frame->palette);
    }
    if (moved) {
        ingle_surface_stretch(self->shown, surface);
        ingle_emit_text(out, ",pixels:");
        status = emit_deflated(self, self->shown.pixels,
                               (size_t)surface.width * (size_t)surface.height, report);
    }
    ingle_emit_text(out, "})</script>\n");
    return status;
}

static ingle_status html_open(exporter *base, ingle_report *report) {
    html_writer *self = (html_writer *)base;
    self->compressor = libdeflate_alloc_compressor(6);
    if (!self->compressor) return ingle_no_memory(report);
    self->rest = (const char *)template;
    const char *title = base->desc->title;
    // The template has the title twice: as the page's, and as the picture's label.
    for (int i = 0; i < 2; i++) {
        emit_template(self);
        emit_html_text(&base->out, title ? title : base_name(base->name));
    }
    emit_template(self);
    emit_settings(self);
    ingle_status status = base->desc->fire ? emit_fire(self, base->desc->fire, report) : INGLE_OK;
    emit_u8(&base->out, '}');
    emit_template(self);
    return status;
}

static ingle_status html_finish(exporter *base, ingle_report *report) {
    html_writer *self = (html_writer *)base;
    ingle_emit_text(&base->out, "<script>setLength(%" PRId64 "n)</script>", max_i64(self->end, 1));
    emit_template(self);
    if (self->of_fire && !self->burns && !base->out.error && base->out.count > FIRE_PAGE_SIZE)
        ingle_warn(
            report,
            "%s is %.1f MB, since it stores the frames; an Ingle built by ./dev web, or with "
            "-DINGLE_WEB_FIRE=ON, writes the fire itself in about 0.1 MB",
            base->name, (double)base->out.count / 1e6);
    return INGLE_OK;
}

static void html_close(exporter *base) {
    html_writer *self = (html_writer *)base;
    libdeflate_free_compressor(self->compressor);
    ingle_surface_free(&self->shown);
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
                                                  .day_length = desc->day_length,
                                                  .fire = desc->fire},
                             sink);
}

ingle_status ingle_page_open(const ingle_page_desc *desc, ingle_sink **sink) {
    return ingle_html_open(desc, sink);
}
