// Looking into a frame of any form.

#include <ingle/core/expand.h>
#include <ingle/core/frame.h>

#include <string.h>

static bool bands_rise(ingle_bands bands) {
    if (bands.count < 0 || (bands.count && !bands.items)) return false;
    for (int i = 1; i < bands.count; i++)
        if (bands.items[i].top <= bands.items[i - 1].top) return false;
    return true;
}

ingle_status ingle_frame_check(const ingle_frame *frame, ingle_report *report) {
    ingle_surface surface = frame->surface;
    bool whole = frame->palette ? ingle_surface_valid(surface) : frame->expanded != NULL;
    if (!whole || ingle_size_check(surface.width, surface.height, NULL))
        return ingle_fail(report, INGLE_INVALID, "a frame needs pixels and a palette");
    if (!bands_rise(frame->bands) || (frame->bands.count && !frame->palette))
        return ingle_fail(report, INGLE_INVALID,
                          "a frame's bands need indices, and each must begin below the last");
    return INGLE_OK;
}

ingle_rect ingle_frame_redrawn(const ingle_frame *frame) {
    ingle_rect whole = ingle_surface_rect(frame->surface), bounds = {0};
    if (!frame->damage) return whole;
    for (int i = 0; i < frame->damage->rect_count; i++)
        bounds = ingle_rect_union(bounds, ingle_rect_intersect(frame->damage->rects[i], whole));
    return bounds;
}

/// How many of the bands begin by row `y`.
static int bands_begun(ingle_bands bands, int y) {
    int low = 0, high = bands.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (bands.items[middle].top <= y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const ingle_palette *ingle_frame_palette(const ingle_frame *frame, int y) {
    int begun = bands_begun(frame->bands, y);
    return begun ? &frame->bands.items[begun - 1].palette : frame->palette;
}

void ingle_frame_read(const ingle_frame *frame, ingle_rect rect, ingle_color *to,
                      ptrdiff_t stride) {
    if (ingle_rect_empty(rect)) return;
    if (!stride) stride = rect.width;
    for (int y = rect.y, bottom = y + rect.height, end; y < bottom; y = end) {
        ingle_color *row = to + (y - rect.y) * stride;
        if (frame->expanded) {
            memcpy(row, frame->expanded + (ptrdiff_t)y * frame->surface.width + rect.x,
                   (size_t)rect.width * sizeof *row);
            end = y + 1;
            continue;
        }
        int next = bands_begun(frame->bands, y);
        end = next < frame->bands.count && frame->bands.items[next].top < bottom
                  ? frame->bands.items[next].top
                  : bottom;
        ingle_expand(&(ingle_expand_desc){
            .source =
                ingle_surface_crop(frame->surface, (ingle_rect){rect.x, y, rect.width, end - y}),
            .palette = ingle_frame_palette(frame, y),
            .pixels = row,
            .stride = stride * (ptrdiff_t)sizeof *row});
    }
}
