#include "formats/picture/canvas.h"

#include <stdlib.h>

#include "formats/picture/blend.h"

/// How the screen's old indices get into a patch's palette.
typedef struct {
    ingle_palette palette;
    int count;
    bool claimed[256];  ///< Entries of `palette` that some pixel will use.
    bool waiting[256];  ///< Old indices that still show, and have no entry yet.
    uint8_t moves[256];
} fitting;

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

static void find_users(fitting *fit, ingle_surface screen, const patch *piece, ingle_rect rect) {
    const ingle_color *colors = piece->picture.palette.colors;
    for (int y = 0; y < screen.height; y++) {
        const uint8_t *row = ingle_surface_row(screen, y);
        int covered = y >= rect.y && y < rect.y + rect.height ? rect.width : 0;
        for (int x = 0; x < rect.x; x++) fit->waiting[row[x]] = true;
        for (int x = rect.x + covered; x < screen.width; x++) fit->waiting[row[x]] = true;
        if (!covered) continue;
        const uint8_t *from = ingle_surface_row(piece->picture.surface, y - rect.y);
        for (int x = 0; x < covered; x++) {
            bool shows_through = piece->over && !colors[from[x]].a;
            *(shows_through ? &fit->waiting[row[rect.x + x]] : &fit->claimed[from[x]]) = true;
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

/// Gives the screen the patch's palette, or gives false and leaves it alone.
static bool adopt_palette(ingle_picture *screen, const patch *piece, ingle_rect rect) {
    fitting fit = {.palette = piece->picture.palette, .count = piece->picture.color_count};
    find_users(&fit, screen->surface, piece, rect);
    if (!fit_old_indices(&fit, &screen->palette)) return false;
    static const uint8_t no_moves[256];
    uint8_t *pixels = screen->surface.pixels;
    if (memcmp(fit.moves, no_moves, sizeof no_moves) != 0)
        for (int left = screen->surface.width * screen->surface.height; left--; pixels++)
            *pixels = (uint8_t)(*pixels + fit.moves[*pixels]);
    screen->palette = fit.palette;
    screen->color_count = fit.count;
    return true;
}

/// Whether every pixel of the patch either replaces the screen's or leaves it alone.
static bool is_crisp(const patch *piece) {
    if (piece->colors) return false;
    for (int i = 0; piece->over && i < 256; i++)
        if (piece->picture.palette.colors[i].a % 255) return false;
    return true;
}

static bool draw_indices(reader *in, const patch *piece) {
    ingle_picture *screen = &in->reel.picture;
    const ingle_color *colors = piece->picture.palette.colors;
    ingle_rect rect = rect_on_screen(in, piece);
    if (!memcmp(&screen->palette, colors, sizeof screen->palette))
        screen->color_count = max_int(screen->color_count, piece->picture.color_count);
    else if (!adopt_palette(screen, piece, rect))
        return false;
    for (int y = 0; y < rect.height; y++) {
        uint8_t *to = ingle_surface_row(screen->surface, rect.y + y) + rect.x;
        const uint8_t *from = ingle_surface_row(piece->picture.surface, y);
        if (piece->over)
            for (int x = 0; x < rect.width; x++) to[x] = colors[from[x]].a ? from[x] : to[x];
        else
            memcpy(to, from, (size_t)rect.width);
    }
    return true;
}

static ingle_status draw_colors(reader *in, const patch *piece) {
    const ingle_picture *screen = &in->reel.picture;
    int width = screen->surface.width, height = screen->surface.height;
    if (!in->colors) {
        ingle_status status = ingle_colors_alloc(width, height, &in->colors, in->report);
        if (status) return status;
        for (int at = 0; at < width * height; at++)
            in->colors[at] = screen->palette.colors[screen->surface.pixels[at]];
    }
    ingle_rect rect = rect_on_screen(in, piece);
    const ingle_picture *source = &piece->picture;
    for (int y = 0; y < rect.height; y++) {
        ingle_color *to = in->colors + (rect.y + y) * width + rect.x;
        for (int x = 0, at = y * source->surface.width; x < rect.width; x++, at++) {
            ingle_color color = piece->colors ? piece->colors[at]
                                              : source->palette.colors[source->surface.pixels[at]];
            to[x] = piece->over ? ingle_blend(to[x], color, 255, BLEND_NORMAL) : color;
        }
    }
    return INGLE_OK;
}

static ingle_status draw(reader *in, const patch *piece) {
    if (!in->colors && is_crisp(piece) && draw_indices(in, piece)) return INGLE_OK;
    return draw_colors(in, piece);
}

static ingle_status clear(reader *in, ingle_rect rect) {
    const ingle_picture *screen = &in->reel.picture;
    int entry = 0;
    while (entry < min_int(screen->color_count, 255) && screen->palette.colors[entry].a) entry++;
    patch blank = {.picture = {.palette = screen->palette,
                               .color_count = max_int(screen->color_count, entry + 1)},
                   .x = rect.x,
                   .y = rect.y};
    blank.picture.palette.colors[entry].a = 0;
    ingle_surface *surface = &blank.picture.surface;
    ingle_status status = ingle_surface_alloc(rect.width, rect.height, surface, in->report);
    if (status) return status;
    memset(surface->pixels, entry, (size_t)rect.width * (size_t)rect.height);
    status = draw(in, &blank);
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
    ingle_surface_stretch(saved->picture.surface, ingle_surface_crop(screen->surface, rect));
    for (int y = 0; in->colors && y < rect.height; y++)
        memcpy(saved->colors + y * rect.width,
               in->colors + (rect.y + y) * screen->surface.width + rect.x,
               (size_t)rect.width * sizeof *in->colors);
    return INGLE_OK;
}

void ingle_canvas_start(reader *in, canvas *screen) {
    ingle_picture *picture = &in->reel.picture;
    if (screen->drawn)
        memset(picture->surface.pixels, 0,
               (size_t)picture->surface.width * (size_t)picture->surface.height);
    ingle_palette_clear(&picture->palette);
    picture->palette.colors[0].a = 0;
    picture->color_count = 1;
    drop_colors(in);
    ingle_patch_free(&screen->saved);
    *screen = (canvas){.drawn = true};
}

ingle_status ingle_canvas_show(reader *in, canvas *screen, const patch *next, disposal after) {
    ingle_status status = INGLE_OK;
    if (screen->pending == DISPOSE_CLEAR) status = clear(in, screen->rect);
    if (screen->pending == DISPOSE_RESTORE) status = draw(in, &screen->saved);
    ingle_patch_free(&screen->saved);
    screen->rect = rect_on_screen(in, next);
    bool is_still = in->reel.frame_count == 1;
    screen->pending = is_still || ingle_rect_empty(screen->rect) ? DISPOSE_KEEP : after;
    if (!status && screen->pending == DISPOSE_RESTORE)
        status = save(in, screen->rect, &screen->saved);
    if (!status) status = draw(in, next);
    // Once the colours fit again, drawing the patch a second time brings back its own indices.
    if (!status && in->colors && is_crisp(next) &&
        ingle_index_exactly(in->colors, &in->reel.picture)) {
        drop_colors(in);
        draw_indices(in, next);
    }
    return status;
}
