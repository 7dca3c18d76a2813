// YUV4MPEG2, 4:4:4 in BT.601's limited range. Of a frame with one palette, only that is converted.

#include "change.h"
#include "core/sharing.h"
#include "exporter.h"

typedef struct {
    exporter base;
    ingle_surface planes[3];
    ingle_surface levels;  ///< One of them before it is scaled.
    uint8_t tables[3][256];
    const ingle_frame *frame;
    ingle_rect area;  ///< The part of the frame to convert.
} y4m_writer;

static ingle_status y4m_open(exporter *base, ingle_report *report) {
    y4m_writer *self = (y4m_writer *)base;
    int width = base->width * base->scale, height = base->height * base->scale;
    ingle_status status =
        base->scale > 1 ? ingle_surface_alloc(base->width, base->height, &self->levels, report)
                        : INGLE_OK;
    for (int plane = 0; !status && plane < 3; plane++)
        status = ingle_surface_alloc(width, height, &self->planes[plane], report);
    if (status) return status;
    ingle_rate aspect = base->stored.aspect.num ? base->stored.aspect : (ingle_rate){1, 1};
    ingle_emit_text(&base->out, "YUV4MPEG2 W%d H%d F%d:%d Ip A%d:%d C444 XCOLORRANGE=LIMITED\n",
                    width, height, (int)base->fps.num, (int)base->fps.den, (int)aspect.num,
                    or_default(aspect.den, 1));
    return INGLE_OK;
}

/// `offset + range * value / whole`, rounded.
static uint8_t level(int offset, int range, int64_t value, int64_t whole) {
    return (uint8_t)(((2 * offset + 1) * whole + 2 * range * value) / (2 * whole));
}

/// Gives the Y, U and V of up to 256 colours.
static void convert_colors(const ingle_color *colors, int count, uint8_t levels[3][256]) {
    for (int i = 0; i < count; i++) {
        ingle_color color = ingle_color_over(colors[i], (ingle_color){0, 0, 0, 255});
        int luma = 299 * color.r + 587 * color.g + 114 * color.b;
        levels[0][i] = level(16, 219, luma, 255 * 1000);
        levels[1][i] = level(128, 112, 1000 * color.b - luma, 255 * (1000 - 114));
        levels[2][i] = level(128, 112, 1000 * color.r - luma, 255 * (1000 - 299));
    }
}

/// Converts a frame of any form, up to 256 pixels of a row at a time.
static void convert_pixels(void *job, row_share share) {
    y4m_writer *self = job;
    int scale = self->base.scale;
    ingle_rect area = {self->area.x, share.top, self->area.width, share.bottom - share.top};
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x += 256) {
            int count = min_int(256, area.x + area.width - x);
            ingle_color colors[256];
            uint8_t levels[3][256];
            ingle_frame_read(self->frame, (ingle_rect){x, y, count, 1}, colors, 0);
            convert_colors(colors, count, levels);
            ingle_rect scaled = {x * scale, y * scale, count * scale, scale};
            for (int plane = 0; plane < 3; plane++)
                ingle_surface_stretch(ingle_surface_crop(self->planes[plane], scaled),
                                      (ingle_surface){levels[plane], count, 1, 0});
        }
}

static void convert_indices(void *job, row_share share) {
    y4m_writer *self = job;
    int scale = self->base.scale;
    ingle_rect area = {self->area.x, share.top, self->area.width, share.bottom - share.top};
    ingle_rect scaled = {area.x * scale, area.y * scale, area.width * scale, area.height * scale};
    for (int plane = 0; plane < 3; plane++) {
        ingle_surface target = ingle_surface_crop(self->planes[plane], scaled);
        ingle_surface levels = scale > 1 ? ingle_surface_crop(self->levels, area) : target;
        ingle_blit(&(ingle_blit_desc){.target = levels,
                                      .source = ingle_surface_crop(self->frame->surface, area),
                                      .remap = self->tables[plane]});
        if (scale > 1) ingle_surface_stretch(target, levels);
    }
}

static ingle_status y4m_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    (void)report;
    y4m_writer *self = (y4m_writer *)base;
    self->area = ingle_damage_bounds(frame);
    if (!ingle_rect_empty(self->area)) {
        self->frame = frame;
        bool by_table = ingle_frame_form(frame) == INGLE_ONE_PALETTE;
        if (by_table) convert_colors(frame->palette->colors, 256, self->tables);
        int64_t pixels = (int64_t)self->area.width * self->area.height;
        int count =
            share_count(base->workers, 3 * pixels * base->scale * base->scale, USUAL_SHARES);
        share_rows(base->workers, count, self->area.y, self->area.y + self->area.height,
                   by_table ? convert_indices : convert_pixels, self);
        base->sink.work.pixels_expanded += (uint64_t)pixels;
    }
    emit(&base->out, "FRAME\n", 6);
    for (const ingle_surface *plane = self->planes; plane < self->planes + 3; plane++)
        emit(&base->out, plane->pixels, (size_t)plane->width * (size_t)plane->height);
    return INGLE_OK;
}

static void y4m_close(exporter *base) {
    y4m_writer *self = (y4m_writer *)base;
    for (int plane = 0; plane < 3; plane++) ingle_surface_free(&self->planes[plane]);
    ingle_surface_free(&self->levels);
}

const export_ops ingle_y4m_ops = {
    .size = sizeof(y4m_writer),
    .scales = true,
    .open = y4m_open,
    .put = y4m_put,
    .close = y4m_close,
};
