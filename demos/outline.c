#include "outline.h"

ingle_status outline_damage(ingle_frame *frame, ingle_surface *copy, uint8_t index,
                            ingle_report *report) {
    ingle_surface shown = frame->surface;
    if (copy->width != shown.width || copy->height != shown.height) {
        ingle_surface_free(copy);
        ingle_status status = ingle_surface_alloc(shown.width, shown.height, copy, report);
        if (status) return status;
    }
    ingle_surface_stretch(*copy, shown);
    ingle_rect whole = ingle_surface_rect(shown);
    ingle_damage damage = frame->damage ? *frame->damage : (ingle_damage){&whole, 1, {{0}}};
    for (int i = 0; i < damage.rect_count; i++) {
        ingle_rect box = damage.rects[i];
        ingle_fill(*copy, (ingle_rect){box.x, box.y, box.width, 1}, index);
        ingle_fill(*copy, (ingle_rect){box.x, box.y, 1, box.height}, index);
        ingle_fill(*copy, (ingle_rect){box.x, box.y + box.height - 1, box.width, 1}, index);
        ingle_fill(*copy, (ingle_rect){box.x + box.width - 1, box.y, 1, box.height}, index);
    }
    frame->surface = *copy;
    frame->damage = NULL;
    return INGLE_OK;
}
