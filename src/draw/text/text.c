// Laying text out in lines, and drawing it on a surface or as a scene's sprite.

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"
#include "draw/text/font.h"

enum { MAX_SCALE = 256, MAX_SPACING = 256 };

/// A rectangle in the wide numbers that long text needs. `right` and `bottom` lie just outside it.
typedef struct {
    int64_t left, top, right, bottom;
} extent;

/// Steps through the glyphs of a line. Its numbers are in the font's pixels.
typedef struct {
    const char *at;
    uint32_t code;  ///< Of the character last read.
    glyph shown;    ///< What stands for it.
    int64_t x;      ///< Where that lies.
    int64_t width;  ///< Of the line so far.
    builtin_canvas canvas;
} pen;

/// Reads a character, unless the line ends first.
static bool advance(const ingle_text_desc *desc, pen *self) {
    enum { SOFT_HYPHEN = 0xad, BYTE_ORDER_MARK = 0xfeff };
    uint32_t code;
    do {
        if (!*self->at || *self->at == '\n') return false;
        code = utf8_next(&self->at);
    } while (code == '\r' || code == SOFT_HYPHEN || code == BYTE_ORDER_MARK);
    if (code == '\t') code = ' ';
    glyph next = ingle_font_glyph(desc->font, code, &self->canvas);
    if (self->code)
        self->x += self->shown.advance + desc->spacing +
                   ingle_font_kerning(desc->font, self->shown.code, next.code);
    self->code = code;
    self->shown = next;
    self->width = max_i64(self->x + next.advance - (desc->font ? desc->font->gap : 1), 0);
    return true;
}

typedef struct {
    const char *start, *end;
    const char *next;  ///< Where the line after it starts, or null.
    int64_t width;
} line;

/// The line of text that begins at `start`.
static line break_line(const ingle_text_desc *desc, const char *start) {
    line so_far = {start, start, start, 0}, words = so_far;
    bool after_word = false;
    pen reader = {.at = start};
    while (advance(desc, &reader)) {
        bool space = reader.code == ' ',
             over = desc->width && so_far.end != start && reader.width * desc->scale > desc->width;
        if (space && after_word) words = so_far;
        if (space) words.next = reader.at;
        if (over && !space) return words.end != start ? words : so_far;
        if (!over) so_far = (line){start, reader.at, reader.at, reader.width};
        after_word = !space;
    }
    so_far.next = *reader.at ? reader.at + 1 : NULL;
    return so_far;
}

/// Is called for each glyph that has a picture, with where its top left corner lies in the target.
typedef void glyph_visitor(void *user, const glyph *shown, int64_t x, int64_t y);

static void enclose(extent *bounds, extent more) {
    *bounds = (extent){min_i64(bounds->left, more.left), min_i64(bounds->top, more.top),
                       max_i64(bounds->right, more.right), max_i64(bounds->bottom, more.bottom)};
}

static const extent nothing = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};

/// Gives the bounds of the lines. `visit` may be null.
static extent lay_out(const ingle_text_desc *desc, glyph_visitor *visit, void *user) {
    int64_t scale = desc->scale, top = desc->y;
    int64_t height = (desc->font ? desc->font->line_height : BUILTIN_HEIGHT) * scale;
    extent bounds = nothing;
    for (const char *start = desc->text; start; top += height + desc->leading * scale) {
        line row = break_line(desc, start);
        int64_t left = desc->x + floor_div((desc->width - row.width * scale) * (int)desc->align, 2);
        enclose(&bounds, (extent){left, top, left + row.width * scale, top + height});
        for (pen writer = {.at = start}; visit && writer.at < row.end && advance(desc, &writer);) {
            const glyph *shown = &writer.shown;
            if (shown->picture.width && shown->picture.height)
                visit(user, shown, left + (writer.x + shown->x) * scale, top + shown->y * scale);
        }
        start = row.next;
    }
    return bounds;
}

/// Checks all but the target, and copies `desc` with its defaults filled in.
static ingle_status settle(const ingle_text_desc *desc, ingle_text_desc *settled) {
    *settled = *desc;
    if (!desc->scale) settled->scale = 1;
    if (!desc->text) return ingle_note_failure(INGLE_INVALID, "the text is null");
    if (desc->scale < 0 || desc->scale > MAX_SCALE)
        return ingle_note_failure(INGLE_INVALID, "the scale of text runs from 1 to 256");
    if (desc->width < 0 || (unsigned)desc->align > INGLE_TEXT_RIGHT)
        return ingle_note_failure(INGLE_INVALID, "the text's width or alignment is out of range");
    if (min_int(desc->spacing, desc->leading) < -MAX_SPACING ||
        max_int(desc->spacing, desc->leading) > MAX_SPACING)
        return ingle_note_failure(INGLE_INVALID, "spacing and leading run from -256 to 256");
    return INGLE_OK;
}

static int clamped_to(int64_t value, int low, int high) {
    return (int)min_i64(max_i64(value, low), high);
}

ingle_rect ingle_text_measure(const ingle_text_desc *desc) {
    ingle_text_desc text;
    if (settle(desc, &text)) return (ingle_rect){0};
    extent bounds = lay_out(&text, NULL, NULL);
    return (ingle_rect){clamped_to(bounds.left, INT_MIN, INT_MAX),
                        clamped_to(bounds.top, INT_MIN, INT_MAX),
                        clamped_to(bounds.right - bounds.left, 0, INT_MAX),
                        clamped_to(bounds.bottom - bounds.top, 0, INT_MAX)};
}

/// One pass over the text: its shadow, its outline or its letters.
typedef struct {
    const ingle_text_desc *desc;
    int shift, grow;  ///< How far each of the font's pixels is moved and spread, in the target's.
    uint8_t index;
    bool own_indices;
} coat;

static void paint_glyph(void *user, const glyph *shown, int64_t x, int64_t y) {
    const coat *paint = user;
    const ingle_font *font = paint->desc->font;
    ingle_surface target = paint->desc->target, picture = shown->picture;
    int scale = paint->desc->scale, side = scale + 2 * paint->grow;
    uint8_t key = font ? font->key : 0;
    bool own = font && paint->own_indices && picture.pixels != font->box.picture.pixels;
    x += paint->shift - paint->grow;
    y += paint->shift - paint->grow;
    int first_column = clamped_to(floor_div(-x - side, scale) + 1, 0, picture.width);
    int end_column = clamped_to(floor_div(target.width - 1 - x, scale) + 1, 0, picture.width);
    int end_row = clamped_to(floor_div(target.height - 1 - y, scale) + 1, 0, picture.height);
    for (int row = clamped_to(floor_div(-y - side, scale) + 1, 0, end_row); row < end_row; row++) {
        const uint8_t *from = ingle_surface_row(picture, row);
        int top = (int)(y + (int64_t)row * scale);
        for (int at = max_int(top, 0); at < min_int(top + side, target.height); at++) {
            uint8_t *to = ingle_surface_row(target, at);
            for (int column = first_column; column < end_column; column++) {
                if (from[column] == key) continue;
                int left = (int)(x + (int64_t)column * scale);
                for (int i = max_int(left, 0); i < min_int(left + side, target.width); i++)
                    to[i] = own ? from[column] : paint->index;
            }
        }
    }
}

ingle_status ingle_text_draw(const ingle_text_desc *desc) {
    ingle_text_desc text;
    ingle_status status = settle(desc, &text);
    if (status) return status;
    if (!ingle_surface_valid(text.target))
        return ingle_note_failure(INGLE_INVALID, "the text's target is not a valid surface");
    if (!text.target.width || !text.target.height) return INGLE_OK;
    int grow = text.outline ? text.scale : 0;
    bool own_indices = text.font && text.font->own_indices;
    if (text.shadow)
        lay_out(&text, paint_glyph, &(coat){&text, text.scale, grow, text.shadow_index, false});
    if (text.outline)
        lay_out(&text, paint_glyph, &(coat){&text, 0, grow, text.outline_index, false});
    lay_out(&text, paint_glyph, &(coat){&text, 0, 0, text.index, own_indices});
    return INGLE_OK;
}

typedef struct {
    int64_t scale;
    extent bounds;
} ink;

static void enclose_glyph(void *user, const glyph *shown, int64_t x, int64_t y) {
    ink *all = user;
    enclose(&all->bounds, (extent){x, y, x + shown->picture.width * all->scale,
                                   y + shown->picture.height * all->scale});
}

/// Bounds of all that `text` draws, never empty.
static extent ink_bounds(const ingle_text_desc *text) {
    ink all = {text->scale, nothing};
    lay_out(text, enclose_glyph, &all);
    if (all.bounds.left > all.bounds.right) return (extent){0, 0, 1, 1};
    int before = text->outline * text->scale, after = before + text->shadow * text->scale;
    return (extent){all.bounds.left - before, all.bounds.top - before, all.bounds.right + after,
                    all.bounds.bottom + after};
}

/// An index that `text` does not draw with, if there is one.
static uint8_t spare_index(const ingle_text_desc *text) {
    const ingle_font *font = text->font && text->font->own_indices ? text->font : NULL;
    for (int i = 0; i < 256; i++)
        if (i != text->index && !(text->outline && i == text->outline_index) &&
            !(text->shadow && i == text->shadow_index) && !(font && font->holds[i]))
            return (uint8_t)i;
    return font ? font->key : 0;
}

/// A picture's side that holds `wanted`. Doubling keeps the pictures left behind few and small.
static int roomy(int side, int wanted) {
    return wanted <= side ? side : min_int(max_int(wanted, 2 * side), INGLE_MAX_SIDE);
}

/// Draws `text` in the sprite's picture, or in a new one if it does not fit.
static ingle_status draw_picture(ingle_scene *scene, ingle_sprite *sprite, ingle_text_desc *text) {
    ingle_surface old = ingle_scene_picture(scene, sprite->picture, NULL).surface;
    ingle_art art = {.keyed = true, .key = spare_index(text)};
    ingle_status status =
        ingle_surface_alloc(roomy(old.width, sprite->rect.width),
                            roomy(old.height, sprite->rect.height), &art.surface, NULL);
    if (status) return status;
    ingle_fill(art.surface, ingle_surface_rect(art.surface), art.key);
    text->target = art.surface;
    ingle_text_draw(text);
    status = art.surface.width == old.width && art.surface.height == old.height
                 ? ingle_scene_set_picture(scene, sprite->picture, &art)
                 : ingle_scene_add_picture(scene, &art, &sprite->picture, NULL);
    ingle_surface_free(&art.surface);
    return status;
}

ingle_status ingle_scene_set_text(ingle_scene *scene, int *sprite, const ingle_text_desc *desc) {
    ingle_text_desc text;
    ingle_status status = settle(desc, &text);
    if (status) return status;
    ingle_sprite label = {.depth = INT_MAX, .parallax = {INGLE_NONE, INGLE_NONE}};
    if (*sprite) label = ingle_scene_sprite(scene, *sprite);
    if (*sprite && !label.picture)
        return ingle_note_failure(INGLE_INVALID, "the scene has no text with that id");

    text.x = text.y = 0;
    extent bounds = ink_bounds(&text);
    int64_t width = bounds.right - bounds.left, height = bounds.bottom - bounds.top;
    int64_t x = desc->x + bounds.left, y = desc->y + bounds.top;
    if (max_i64(width, height) > INGLE_MAX_SIDE)
        return ingle_note_failure(INGLE_TOO_LARGE, "the text is too large for a sprite");
    if (max_i64(max_i64(llabs(x), llabs(y)), max_i64(llabs(bounds.left), llabs(bounds.top))) >
        INGLE_MAX_WORLD)
        return ingle_note_failure(INGLE_INVALID, "the text lies outside the world");
    label.rect = (ingle_rect){0, 0, (int)width, (int)height};
    label.x = (int)x;
    label.y = (int)y;
    text.x = (int)-bounds.left;
    text.y = (int)-bounds.top;

    status = draw_picture(scene, &label, &text);
    if (!status)
        status = *sprite ? ingle_scene_set_sprite(scene, *sprite, &label)
                         : ingle_scene_add_sprite(scene, &label, sprite, NULL);
    return status ? ingle_note_failure(status, ingle_status_text(status)) : INGLE_OK;
}
