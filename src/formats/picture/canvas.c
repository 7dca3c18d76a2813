#include "formats/picture/canvas.h"

#include <stdlib.h>

#include "formats/export/map_row.h"
#include "formats/picture/blend.h"

/// How the screen's old indices get into a patch's palette.
typedef struct {
    ingle_palette palette;
    int count;
    bool claimed[256];   ///< Entries of `palette` that some pixel will use.
    bool waiting[256];   ///< Old indices that still show, and have no entry yet.
    uint8_t moves[256];  ///< What is added to each old index, modulo 256.
} fitting;

/// How many pixels of each index a patch hides on the screen, and how many it draws.
typedef struct {
    int hidden[256], drawn[256];
} turnover;

static const uint8_t no_moves[256];

void ingle_patch_free(patch *piece) {
    ingle_picture_free(&piece->picture);
    free(piece->colors);
    *piece = (patch){0};
}

static void drop_colors(reader *in) {
    free(in->colors);
    in->colors = NULL;
}

static ingle_rect rect_on_screen(const reader *in, const patch *piece) {
    ingle_surface surface = piece->picture.surface;
    return ingle_rect_intersect((ingle_rect){piece->x, piece->y, surface.width, surface.height},
                                ingle_surface_rect(in->reel.picture.surface));
}

static void count_uses(canvas *screen, ingle_surface surface) {
    memset(screen->uses, 0, sizeof screen->uses);
    for (int at = 0; at < surface.width * surface.height; at++) screen->uses[surface.pixels[at]]++;
    screen->counted = true;
}

/// The index at which the screen shows through a patch, or -1 if there is none or several.
static int see_through_index(const patch *piece) {
    int entry = -1;
    for (int i = 0; piece->over && !piece->colors && i < 256; i++) {
        if (piece->picture.palette.colors[i].a) continue;
        if (entry >= 0) return -1;
        entry = i;
    }
    return entry;
}

/// Moves `x` past each whole eight pixels that have the index `clear`, which may be -1. Most of an
/// optimised GIF's pixels do.
static int skip_clear(const uint8_t *row, int x, int width, int clear) {
    uint64_t all_clear = (uint8_t)clear * UINT64_C(0x0101010101010101);
    while (clear >= 0 && x + 8 <= width && !memcmp(row + x, &all_clear, 8)) x += 8;
    return x;
}

static void count_turnover(const reader *in, const patch *piece, turnover *counts) {
    ingle_rect rect = rect_on_screen(in, piece);
    int clear = see_through_index(piece);
    bool draws[256];
    for (int i = 0; i < 256; i++) draws[i] = !piece->over || piece->picture.palette.colors[i].a;
    for (int y = 0; y < rect.height; y++) {
        const uint8_t *under = ingle_surface_row(in->reel.picture.surface, rect.y + y) + rect.x;
        const uint8_t *from = ingle_surface_row(piece->picture.surface, y);
        for (int x = 0; (x = skip_clear(from, x, rect.width, clear)) < rect.width;)
            for (int end = min_int(x + 8, rect.width); x < end; x++) {
                counts->hidden[under[x]] += draws[from[x]];
                counts->drawn[from[x]] += draws[from[x]];
            }
    }
}

static bool look_alike(ingle_color a, ingle_color b) {
    return ingle_color_equal(a, b) || (!a.a && !b.a);
}

// The ways to find an entry for an old index of some colour, best first. Each gives -1 for none.

static int own_entry(const fitting *fit, int index, ingle_color color) {
    ingle_color entry = fit->palette.colors[index];
    // A GIF frame may use an entry as its clear one while earlier pixels still have its colour.
    if (!fit->claimed[index] && !entry.a) entry.a = color.a ? 255 : 0;
    return look_alike(entry, color) ? index : -1;
}

static int like_entry(const fitting *fit, int index, ingle_color color) {
    (void)index;
    for (int i = 0; i < fit->count; i++)
        if (look_alike(fit->palette.colors[i], color)) return i;
    return -1;
}

static int own_place(const fitting *fit, int index, ingle_color color) {
    return color.a && !fit->claimed[index] ? index : -1;
}

static int any_place(const fitting *fit, int index, ingle_color color) {
    int like = like_entry(fit, index, color);
    if (like >= 0) return like;
    if (fit->count < 256) return fit->count;
    int place = 255;
    while (place >= 0 && fit->claimed[place]) place--;
    return place;
}

static bool fit_old_indices(fitting *fit, const ingle_palette *old) {
    static int (*const ways[])(const fitting *, int, ingle_color) = {own_entry, like_entry,
                                                                     own_place, any_place};
    for (int way = 0; way < COUNT_OF(ways); way++)
        for (int index = 0; index < 256; index++) {
            ingle_color color = old->colors[index];
            int entry = fit->waiting[index] ? ways[way](fit, index, color) : -1;
            if (entry < 0) continue;
            if (!look_alike(fit->palette.colors[entry], color)) fit->palette.colors[entry] = color;
            fit->count = max_int(fit->count, entry + 1);
            fit->claimed[entry] = true;
            fit->waiting[index] = false;
            fit->moves[index] = (uint8_t)(entry - index);
        }
    return !memchr(fit->waiting, true, sizeof fit->waiting);
}

static void move_indices(reader *in, canvas *screen, const uint8_t moves[256]) {
    ingle_surface surface = in->reel.picture.surface;
    uint8_t entries[256];
    for (int i = 0; i < 256; i++) entries[i] = (uint8_t)(i + moves[i]);
    for (int y = 0; y < surface.height; y++) {
        uint8_t *row = ingle_surface_row(surface, y);
        map_row(row, memcpy(screen->row, row, (size_t)surface.width), surface.width, 1, entries);
    }
    in->reel.changed = ingle_surface_rect(surface);
}

/// Makes the screen's counts those that it will have once the patch is drawn.
static void update_uses(canvas *screen, const turnover *counts, const uint8_t moves[256]) {
    int uses[256];
    memcpy(uses, counts->drawn, sizeof uses);
    for (int i = 0; i < 256; i++)
        uses[(uint8_t)(i + moves[i])] += screen->uses[i] - counts->hidden[i];
    memcpy(screen->uses, uses, sizeof uses);
}

/// Gives the screen the patch's palette, or gives false and leaves it alone.
static bool adopt_palette(reader *in, canvas *screen, const patch *piece) {
    ingle_picture *picture = &in->reel.picture;
    if (!screen->counted) count_uses(screen, picture->surface);
    screen->upkeep = 0;
    turnover counts = {0};
    count_turnover(in, piece, &counts);
    fitting fit = {.palette = piece->picture.palette, .count = piece->picture.color_count};
    for (int i = 0; i < 256; i++) {
        fit.claimed[i] = counts.drawn[i];
        fit.waiting[i] = screen->uses[i] > counts.hidden[i];
    }
    if (!fit_old_indices(&fit, &picture->palette)) return false;
    if (memcmp(fit.moves, no_moves, sizeof no_moves) != 0) move_indices(in, screen, fit.moves);
    update_uses(screen, &counts, fit.moves);
    picture->palette = fit.palette;
    picture->color_count = fit.count;
    return true;
}

/// Prepares for a patch that has the screen's palette. Only a new palette needs the counts, so they
/// are given up once keeping them has cost as much as counting afresh would.
static void keep_palette(reader *in, canvas *screen, const patch *piece) {
    ingle_picture *picture = &in->reel.picture;
    picture->color_count = max_int(picture->color_count, piece->picture.color_count);
    ingle_rect rect = rect_on_screen(in, piece);
    screen->upkeep += (int64_t)rect.width * rect.height;
    screen->counted &= screen->upkeep < (int64_t)picture->surface.width * picture->surface.height;
    if (!screen->counted) return;
    turnover counts = {0};
    count_turnover(in, piece, &counts);
    update_uses(screen, &counts, no_moves);
}

/// Whether every pixel of the patch either replaces the screen's or leaves it alone.
static bool is_crisp(const patch *piece) {
    if (piece->colors) return false;
    for (int i = 0; piece->over && i < 256; i++)
        if (piece->picture.palette.colors[i].a % 255) return false;
    return true;
}

/// Replaces `width` pixels of the screen from `x`, `y`, and adds those that differ to `changed`.
static void put_row(reader *in, int x, int y, int width, const void *pixels) {
    enum { STRIDE = 32 };
    ingle_surface surface = in->reel.picture.surface;
    int size = in->colors ? (int)sizeof *in->colors : 1, first = 0, end = width * size;
    uint8_t *to = in->colors ? (uint8_t *)(in->colors + y * surface.width + x)
                             : ingle_surface_row(surface, y) + x;
    const uint8_t *from = pixels;
    if (!memcmp(to, from, (size_t)end)) return;
    while (end - first > STRIDE && !memcmp(to + first, from + first, STRIDE)) first += STRIDE;
    while (end - first > STRIDE && !memcmp(to + end - STRIDE, from + end - STRIDE, STRIDE))
        end -= STRIDE;
    while (to[first] == from[first]) first++;
    while (to[end - 1] == from[end - 1]) end--;
    memcpy(to + first, from + first, (size_t)(end - first));
    ingle_rect span = {x + first / size, y, (end - 1) / size - first / size + 1, 1};
    in->reel.changed = ingle_rect_union(in->reel.changed, span);
}

static void lay_over(uint8_t *restrict to, const uint8_t *restrict under,
                     const uint8_t *restrict from, int width, uint8_t clear) {
    for (int x = 0; x < width; x++) {
        uint8_t below = under[x], above = from[x];
        to[x] = above == clear ? below : above;
    }
}

static void put_indices(reader *in, canvas *screen, const patch *piece) {
    const ingle_color *colors = piece->picture.palette.colors;
    ingle_rect rect = rect_on_screen(in, piece);
    int clear = see_through_index(piece);
    uint8_t *row = (uint8_t *)screen->row;
    for (int y = 0; y < rect.height; y++) {
        const uint8_t *under = ingle_surface_row(in->reel.picture.surface, rect.y + y) + rect.x;
        const uint8_t *from = ingle_surface_row(piece->picture.surface, y);
        if (skip_clear(from, 0, rect.width, clear) == rect.width) continue;
        if (clear >= 0)
            lay_over(row, under, from, rect.width, (uint8_t)clear);
        else if (piece->over)
            for (int x = 0; x < rect.width; x++) row[x] = colors[from[x]].a ? from[x] : under[x];
        put_row(in, rect.x, rect.y + y, rect.width, piece->over ? row : from);
    }
}

static bool draw_indices(reader *in, canvas *screen, const patch *piece) {
    ingle_picture *picture = &in->reel.picture;
    if (!memcmp(&picture->palette, &piece->picture.palette, sizeof picture->palette))
        keep_palette(in, screen, piece);
    else if (!adopt_palette(in, screen, piece))
        return false;
    put_indices(in, screen, piece);
    return true;
}

static ingle_status turn_to_colors(reader *in, canvas *screen) {
    ingle_picture *picture = &in->reel.picture;
    ingle_rect whole = ingle_surface_rect(picture->surface);
    ingle_status status = ingle_colors_alloc(whole.width, whole.height, &in->colors, in->report);
    if (status) return status;
    ingle_frame frame = ingle_picture_frame(picture);
    ingle_frame_read(&frame, whole, in->colors, 0);
    ingle_palette_clear(&picture->palette);
    picture->color_count = 0;
    screen->counted = false;
    in->reel.changed = whole;
    return INGLE_OK;
}

static inline ingle_color color_over(ingle_color under, ingle_color above) {
    if (above.a == 255) return above;
    return above.a ? ingle_blend(under, above, 255, BLEND_NORMAL) : under;
}

static void put_colors(reader *in, canvas *screen, const patch *piece) {
    ingle_rect rect = rect_on_screen(in, piece);
    const ingle_picture *source = &piece->picture;
    int clear = see_through_index(piece);
    ingle_color *row = screen->row;
    for (int y = 0; y < rect.height; y++) {
        const ingle_color *colors =
            piece->colors ? piece->colors + y * source->surface.width : NULL;
        const uint8_t *indices = ingle_surface_row(source->surface, y);
        if (colors && !piece->over) {
            put_row(in, rect.x, rect.y + y, rect.width, colors);
            continue;
        }
        int x = skip_clear(indices, 0, rect.width, clear);
        if (x == rect.width) continue;
        memcpy(row, in->colors + (rect.y + y) * in->reel.picture.surface.width + rect.x,
               (size_t)rect.width * sizeof *row);
        for (; x < rect.width; x = skip_clear(indices, x, rect.width, clear))
            for (int end = min_int(x + 8, rect.width); x < end; x++) {
                ingle_color above = colors ? colors[x] : source->palette.colors[indices[x]];
                row[x] = piece->over ? color_over(row[x], above) : above;
            }
        put_row(in, rect.x, rect.y + y, rect.width, row);
    }
}

static ingle_status draw(reader *in, canvas *screen, const patch *piece) {
    if (!in->colors && is_crisp(piece) && draw_indices(in, screen, piece)) return INGLE_OK;
    ingle_status status = in->colors ? INGLE_OK : turn_to_colors(in, screen);
    if (!status) put_colors(in, screen, piece);
    return status;
}

/// Draws a patch that hides all that was there, so that the screen takes its form and palette.
static ingle_status replace(reader *in, canvas *screen, patch *piece) {
    ingle_picture *picture = &in->reel.picture;
    ingle_surface old = picture->surface, fresh = piece->picture.surface;
    bool fits = old.width == fresh.width && old.height == fresh.height;
    picture->palette = piece->picture.palette;
    picture->color_count = piece->picture.color_count;
    screen->counted = false;
    if (!piece->colors) drop_colors(in);
    if (fits && piece->colors && !in->colors) {
        in->colors = piece->colors;
        piece->colors = NULL;
    } else if (fits && !screen->drawn) {
        picture->surface = fresh;
        piece->picture.surface = old;
    } else if (piece->colors) {
        return draw(in, screen, piece);
    } else {
        put_indices(in, screen, piece);
        return INGLE_OK;
    }
    in->reel.changed = ingle_surface_rect(old);
    return INGLE_OK;
}

static ingle_status clear(reader *in, canvas *screen, ingle_rect rect) {
    const ingle_picture *picture = &in->reel.picture;
    int entry = 0;
    while (!in->colors && entry < min_int(picture->color_count, 255) &&
           picture->palette.colors[entry].a)
        entry++;
    patch blank = {.picture = {.color_count = max_int(picture->color_count, entry + 1)},
                   .x = rect.x,
                   .y = rect.y};
    if (!in->colors) blank.picture.palette = picture->palette;
    blank.picture.palette.colors[entry].a = 0;
    ingle_surface *surface = &blank.picture.surface;
    ingle_status status = ingle_surface_alloc(rect.width, rect.height, surface, in->report);
    if (status) return status;
    memset(surface->pixels, entry, (size_t)rect.width * (size_t)rect.height);
    status = draw(in, screen, &blank);
    ingle_patch_free(&blank);
    return status;
}

static ingle_status save(reader *in, ingle_rect rect, patch *saved) {
    const ingle_picture *screen = &in->reel.picture;
    *saved = (patch){.x = rect.x, .y = rect.y};
    ingle_status status = ingle_frame_alloc(rect.width, rect.height, &saved->picture,
                                            in->colors ? &saved->colors : NULL, in->report);
    if (status) return status;
    saved->picture.palette = screen->palette;
    saved->picture.color_count = screen->color_count;
    if (!in->colors)
        ingle_surface_stretch(saved->picture.surface, ingle_surface_crop(screen->surface, rect));
    for (int y = 0; in->colors && y < rect.height; y++)
        memcpy(saved->colors + y * rect.width,
               in->colors + (rect.y + y) * screen->surface.width + rect.x,
               (size_t)rect.width * sizeof *in->colors);
    return INGLE_OK;
}

/// Makes the screen clear, as it is before the first frame.
static void wipe(reader *in, canvas *screen) {
    ingle_picture *picture = &in->reel.picture;
    int count = picture->surface.width * picture->surface.height;
    if (screen->drawn) memset(picture->surface.pixels, 0, (size_t)count);
    ingle_palette_clear(&picture->palette);
    picture->palette.colors[0].a = 0;
    picture->color_count = 1;
    drop_colors(in);
    memset(screen->uses, 0, sizeof screen->uses);
    screen->uses[0] = count;
    screen->counted = true;
    in->reel.changed = ingle_surface_rect(picture->surface);
}

ingle_status ingle_canvas_show(reader *in, canvas *screen, int index, patch *next, disposal after) {
    ingle_surface surface = in->reel.picture.surface;
    ingle_rect rect = rect_on_screen(in, next);
    if (in->reel.frame_count == 1 || ingle_rect_empty(rect)) after = DISPOSE_KEEP;
    bool is_key = in->keys[index].index == index;
    if (is_key) next->over = false;
    bool replaces = !next->over && covers(rect, surface.width, surface.height);

    ingle_status status = INGLE_OK;
    in->reel.changed = (ingle_rect){0};
    if (is_key && (!replaces || after == DISPOSE_RESTORE)) wipe(in, screen);
    if (!is_key && screen->pending == DISPOSE_CLEAR) status = clear(in, screen, screen->rect);
    if (!is_key && screen->pending == DISPOSE_RESTORE) status = draw(in, screen, &screen->saved);
    ingle_patch_free(&screen->saved);
    screen->rect = rect;
    screen->pending = after;
    if (!status && after == DISPOSE_RESTORE) status = save(in, rect, &screen->saved);
    if (!status) status = (replaces ? replace(in, screen, next) : draw(in, screen, next));
    screen->drawn = true;
    // Once the colours fit again, drawing the patch a second time brings back its own indices.
    if (!status && !replaces && in->colors && !(in->accepts & INGLE_TRUE_COLOR) && is_crisp(next) &&
        ingle_index_exactly(in->colors, &in->reel.picture)) {
        drop_colors(in);
        draw_indices(in, screen, next);
        in->reel.changed = ingle_surface_rect(surface);
    }
    return status;
}
