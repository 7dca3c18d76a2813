// Places: choosing a picture's pixels by rectangle, colour, mask or flood.

#include <stdlib.h>
#include <string.h>

#include "animate.h"

typedef struct {
    ingle_surface seen;
    flood_rule *joins;
    const void *user;
    int *members, count;
} flood;

/// Adds the pixel at `x`, `y` to the members, with all that it leads to in its own row.
static void add_run(flood *self, int x, int y) {
    int row = y * self->seen.width, left = row + x, right = row + x;
    int last = row + self->seen.width - 1;
    uint8_t *seen = self->seen.pixels;
    while (left > row && !seen[left - 1] && self->joins(self->user, left, left - 1, false)) left--;
    while (right < last && !seen[right + 1] && self->joins(self->user, right, right + 1, false))
        right++;
    int length = right - left + 1, *added = self->members + self->count;
    memset(seen + left, 1, (size_t)length);
    for (int i = 0; i < length; i++) added[i] = left + i;
    self->count += length;
}

/// Adds what the members from `left` to `right` in row `y` lead to in `next_y`, a row beside it.
static void add_runs_beside(flood *self, int left, int right, int y, int next_y) {
    int width = self->seen.width, end = min_int(right + 2, width);
    const uint8_t *seen = ingle_surface_row(self->seen, next_y), *unseen;
    for (int x = max_int(left - 1, 0); (unseen = memchr(seen + x, 0, (size_t)(end - x))); x++) {
        x = (int)(unseen - seen);
        for (int from = max_int(x - 1, left); !seen[x] && from <= min_int(x + 1, right); from++)
            if (self->joins(self->user, y * width + from, next_y * width + x, from != x))
                add_run(self, x, next_y);
    }
}

int ingle_flood(ingle_surface seen, int start, flood_rule *joins, const void *user, int *members) {
    flood self = {seen, joins, user, members, 0};
    add_run(&self, start % seen.width, start / seen.width);
    // The members are also the queue, from which neighbours in a row are taken together.
    for (int next = 0; next < self.count;) {
        int left = members[next] % seen.width, y = members[next] / seen.width, right = left;
        while (++next < self.count && members[next] == members[next - 1] + 1 &&
               right + 1 < seen.width)
            right++;
        if (y) add_runs_beside(&self, left, right, y, y - 1);
        if (y + 1 < seen.height) add_runs_beside(&self, left, right, y, y + 1);
    }
    return self.count;
}

bool ingle_flood_within(const void *user, int from, int to, bool diagonal) {
    (void)from, (void)diagonal;
    return ((const uint8_t *)user)[to];
}

/// A patch takes colours near the one picked, and follows a gradient some way further.
enum { LIKE = 56 * 56, GRADIENT_STEP = 32 * 32, GRADIENT_END = 100 * 100 };

typedef struct {
    const ingle_color *colors;
    ingle_color picked;
} patch;

static bool joins_patch(const void *user, int from, int to, bool diagonal) {
    const patch *self = user;
    ingle_color last = self->colors[from], color = self->colors[to];
    if (!color.a || !last.a) return color.a == last.a;
    // Only the very same colour joins diagonally, or a patch would leak through thin outlines.
    if (diagonal) return ingle_color_equal(last, color);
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
        ingle_flood(seen, start, joins_patch, &(patch){colors, colors[start]}, members);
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
