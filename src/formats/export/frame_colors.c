#include "frame_colors.h"

#include "change.h"
#include "core/color_map.h"

/// Rows that share a palette.
typedef struct {
    ingle_rect area;
    const ingle_palette *palette;
} strip;

/// Strip 0 is above the first band, and may be empty; each band is one more.
static strip strip_of(const ingle_frame *frame, int index) {
    const ingle_band *bands = frame->bands.items;
    int top = index ? bands[index - 1].top : 0;
    int bottom = index < frame->bands.count ? bands[index].top : frame->surface.height;
    return (strip){{0, top, frame->surface.width, bottom - top},
                   index ? &bands[index - 1].palette : frame->palette};
}

unsigned ingle_transparency_of(const ingle_color *colors, size_t count) {
    // Whole words vectorise well. An alpha is 0 or 255 if each of its bits is like the next.
    uint32_t in_all = UINT32_MAX, unlike_next = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t key = color_key(colors[i]);
        in_all &= key;
        unlike_next |= key ^ key >> 1;
    }
    bool clear = ~in_all & color_key((ingle_color){.a = 255});
    bool partial = unlike_next & color_key((ingle_color){.a = 127});
    return (clear ? INGLE_HOLDS_CLEAR : 0) | (partial ? INGLE_HOLDS_ALPHA : 0);
}

/// Looks at the pixels only if their palette has something that is not among the `known`.
static unsigned strip_transparency(const ingle_frame *frame, strip rows, unsigned known) {
    if (!(ingle_transparency_of(rows.palette->colors, 256) & ~known)) return known;
    ingle_index_set used = ingle_surface_indices(ingle_surface_crop(frame->surface, rows.area));
    for (int i = 0; i < 256; i++)
        if (ingle_index_set_has(&used, (uint8_t)i))
            known |= ingle_transparency_of(&rows.palette->colors[i], 1);
    return known;
}

unsigned ingle_frame_transparency(const ingle_frame *frame, bool whole_palette) {
    if (!frame->palette)
        return ingle_transparency_of(frame->expanded,
                                     (size_t)frame->surface.width * (size_t)frame->surface.height);
    unsigned needs = 0;
    for (int i = 0; i <= frame->bands.count; i++) {
        strip rows = strip_of(frame, i);
        needs |= whole_palette ? ingle_transparency_of(rows.palette->colors, 256)
                               : strip_transparency(frame, rows, needs);
    }
    return needs;
}

unsigned ingle_redrawn_transparency(const ingle_frame *frame, bool whole_palette) {
    ingle_frame part = *frame;
    ingle_rect area = ingle_damage_bounds(frame);
    if (!frame->palette) {
        part.expanded += (ptrdiff_t)area.y * frame->surface.width;
        part.surface.height = area.height;
    } else if (!frame->bands.count) {
        part.surface = ingle_surface_crop(frame->surface, area);
    }
    return ingle_frame_transparency(&part, whole_palette);
}

/// As `ingle_index_exactly`, without looking up each pixel.
static bool merge_palettes(const ingle_frame *frame, ingle_picture *picture) {
    color_map entries = {0};
    picture->color_count = 0;
    for (int i = 0; i <= frame->bands.count; i++) {
        strip rows = strip_of(frame, i);
        ingle_surface source = ingle_surface_crop(frame->surface, rows.area);
        ingle_index_set used = ingle_surface_indices(source);
        uint8_t map[256] = {0};
        for (int index = 0; index < 256; index++) {
            if (!ingle_index_set_has(&used, (uint8_t)index)) continue;
            ingle_color color = rows.palette->colors[index];
            if (!color.a) color = (ingle_color){0};
            int entry = color_add(&entries, color, picture->color_count);
            if (entry == 256) return false;
            picture->palette.colors[entry] = color;
            picture->color_count += entry == picture->color_count;
            map[index] = (uint8_t)entry;
        }
        ingle_blit(&(ingle_blit_desc){.target = ingle_surface_crop(picture->surface, rows.area),
                                      .source = source,
                                      .remap = map});
    }
    return true;
}

ingle_status ingle_index_frame(const ingle_frame *frame, ingle_picture *picture,
                               ingle_report *report) {
    ingle_status status =
        ingle_picture_alloc(frame->surface.width, frame->surface.height, picture, report);
    if (status) return status;
    bool exact = frame->palette ? merge_palettes(frame, picture)
                                : ingle_index_exactly(frame->expanded, picture);
    if (!exact) ingle_picture_free(picture);
    return INGLE_OK;
}
