// Naming pixels.

#include <stdlib.h>
#include <string.h>

#include "animate.h"

int ingle_flood(ingle_surface seen, int start, flood_rule *joins, const void *user, int *members) {
    int count = 1;
    members[0] = start;
    seen.pixels[start] = 1;
    for (int next = 0; next < count; next++) {
        int from = members[next], x = from % seen.width, y = from / seen.width;
        for (int row = max_int(y - 1, 0); row <= min_int(y + 1, seen.height - 1); row++)
            for (int column = max_int(x - 1, 0); column <= min_int(x + 1, seen.width - 1);
                 column++) {
                int to = row * seen.width + column;
                if (seen.pixels[to] || !joins(user, from, to)) continue;
                seen.pixels[to] = 1;
                members[count++] = to;
            }
    }
    return count;
}

bool ingle_flood_within(const void *user, int from, int to) {
    (void)from;
    return ((const uint8_t *)user)[to];
}

/// A patch takes colours near the one picked, and follows a gradient some way further.
enum { LIKE = 56 * 56, GRADIENT_STEP = 32 * 32, GRADIENT_END = 100 * 100 };

typedef struct {
    const ingle_color *colors;
    ingle_color picked;
    int width;
} patch;

static bool joins_patch(const void *user, int from, int to) {
    const patch *self = user;
    ingle_color last = self->colors[from], color = self->colors[to];
    if (!color.a || !last.a) return color.a == last.a;
    // Only one colour passes a corner, or a patch would leak through every thin outline.
    if (from % self->width != to % self->width && from / self->width != to / self->width)
        return ingle_color_equal(last, color);
    int distance = apart(color, self->picked);
    return distance <= LIKE || (distance <= GRADIENT_END && apart(color, last) <= GRADIENT_STEP);
}

static ingle_status keep_patch(const ingle_place_desc *desc, const ingle_color *colors,
                               ingle_surface place) {
    if (desc->x < 0 || desc->y < 0 || desc->x >= place.width || desc->y >= place.height)
        return ingle_fail(desc->report, INGLE_INVALID,
                          "%d:%d lies outside the picture, which is %dx%d", desc->x, desc->y,
                          place.width, place.height);
    ingle_surface seen;
    ingle_status status = ingle_surface_alloc(place.width, place.height, &seen, desc->report);
    if (status) return status;
    int *members = malloc((size_t)pixel_count(place) * sizeof *members);
    if (members) {
        int start = desc->y * place.width + desc->x;
        ingle_flood(seen, start, joins_patch, &(patch){colors, colors[start], place.width},
                    members);
        for (int y = 0; y < place.height; y++)
            for (int x = 0; x < place.width; x++)
                if (!ingle_surface_row(seen, y)[x]) ingle_surface_row(place, y)[x] = 0;
    } else {
        status = ingle_no_memory(desc->report);
    }
    free(members);
    ingle_surface_free(&seen);
    return status;
}

static bool is_listed(const ingle_place_desc *desc, ingle_color color) {
    for (int i = 0; i < desc->color_count; i++)
        if (color.a && !apart(color, desc->colors[i])) return true;
    return !desc->color_count;
}

/// The commonest slip is a colour that is nearly right, so the nearest one is named.
static ingle_status refuse_empty(const ingle_place_desc *desc, const ingle_color *colors) {
    ingle_surface size = desc->picture->surface;
    ingle_explain(desc->report, "it selects no pixel of the %dx%d picture", size.width,
                  size.height);
    const ingle_color *nearest = NULL;
    for (const ingle_color *each = colors; desc->color_count && each < colors + pixel_count(size);
         each++)
        if (each->a && (!nearest || apart(*each, *desc->colors) < apart(*nearest, *desc->colors)))
            nearest = each;
    if (desc->report && nearest && apart(*nearest, *desc->colors))
        ingle_explain(desc->report, "%s; its nearest colour is %02x%02x%02x", desc->report->message,
                      nearest->r, nearest->g, nearest->b);
    return INGLE_INVALID;
}

static ingle_status narrow(const ingle_place_desc *desc, ingle_color *colors, ingle_surface place) {
    ingle_rect whole = ingle_surface_rect(place),
               rect = desc->rect ? ingle_rect_intersect(*desc->rect, whole) : whole;
    if (desc->mask) {
        ingle_frame mask = ingle_picture_frame(desc->mask);
        ingle_frame_read(&mask, whole, colors, 0);
        const ingle_color *color = colors;
        for (int y = 0; y < place.height; y++)
            for (int x = 0; x < place.width; x++, color++)
                if (!color->a || !(desc->black_counts || color->r || color->g || color->b))
                    ingle_surface_row(place, y)[x] = 0;
    }
    ingle_frame frame = ingle_picture_frame(desc->picture);
    ingle_frame_read(&frame, whole, colors, 0);
    ingle_status status = desc->picks ? keep_patch(desc, colors, place) : INGLE_OK;
    bool any = false;
    for (int y = 0; y < place.height; y++) {
        uint8_t *row = ingle_surface_row(place, y);
        for (int x = 0; x < place.width; x++) {
            bool inside =
                x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
            if (!inside || !is_listed(desc, colors[y * place.width + x])) row[x] = 0;
            any |= row[x] != 0;
        }
    }
    return status || any ? status : refuse_empty(desc, colors);
}

ingle_status ingle_check_animated(const ingle_picture *picture, ingle_report *report) {
    if (!picture) return ingle_fail(report, INGLE_INVALID, "there is no picture");
    ingle_frame frame = ingle_picture_frame(picture);
    ingle_status status = ingle_frame_check(&frame, report);
    if (status || pixel_count(picture->surface) <= INGLE_MAX_ANIMATED) return status;
    return ingle_fail(report, INGLE_TOO_LARGE, "%dx%d is over the limit of %d pixels for animating",
                      picture->surface.width, picture->surface.height, INGLE_MAX_ANIMATED);
}

ingle_status ingle_check_place(ingle_surface place, ingle_surface picture, ingle_report *report) {
    if (!place.pixels || (ingle_surface_valid(place) && place.width == picture.width &&
                          place.height == picture.height))
        return INGLE_OK;
    return ingle_fail(report, INGLE_INVALID, "a place is %dx%d, and the picture %dx%d", place.width,
                      place.height, picture.width, picture.height);
}

ingle_status ingle_place_narrow(const ingle_place_desc *desc, ingle_surface *place) {
    ingle_status status = ingle_check_animated(desc->picture, desc->report);
    if (!status && desc->mask) status = ingle_check_animated(desc->mask, desc->report);
    if (!status) status = ingle_check_place(*place, desc->picture->surface, desc->report);
    if (status) return status;
    ingle_surface size = desc->picture->surface, mask = desc->mask ? desc->mask->surface : size;
    if (mask.width != size.width || mask.height != size.height)
        return ingle_fail(desc->report, INGLE_INVALID,
                          "the mask is %dx%d, and must be the picture's size, %dx%d", mask.width,
                          mask.height, size.width, size.height);
    if (!place->pixels) {
        status = ingle_surface_alloc(size.width, size.height, place, desc->report);
        if (status) return status;
        memset(place->pixels, 1, (size_t)pixel_count(size));
    }
    ingle_color *colors = malloc((size_t)pixel_count(size) * sizeof *colors);
    status = colors ? narrow(desc, colors, *place) : ingle_no_memory(desc->report);
    free(colors);
    return status;
}
