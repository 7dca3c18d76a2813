// Making fonts, and finding their glyphs.

#include "draw/text/font.h"

#include <string.h>

#include "core/list.h"
#include "core/numbers.h"

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_code(const void *a, const void *b) {
    return compare(((const glyph *)a)->code, ((const glyph *)b)->code);
}

static int by_pair(const void *a, const void *b) {
    const ingle_kerning *one = a, *other = b;
    return one->first != other->first ? compare(one->first, other->first)
                                      : compare(one->second, other->second);
}

static glyph *find_glyph(const ingle_font *font, uint32_t code) {
    return bsearch(&(glyph){.code = code}, font->glyphs, (size_t)font->glyph_count, sizeof(glyph),
                   by_code);
}

static ingle_kerning *find_kerning(const ingle_font *font, ingle_kerning pair) {
    return bsearch(&pair, font->kernings, (size_t)font->kerning_count, sizeof pair, by_pair);
}

glyph ingle_font_glyph(const ingle_font *font, uint32_t code, builtin_canvas *canvas) {
    enum { NO_BREAK_SPACE = 0xa0 };
    if (code == NO_BREAK_SPACE) code = ' ';
    if (!font) return ingle_builtin_glyph(code, canvas);
    const glyph *found = find_glyph(font, code);
    if (!found && code >= 'a' && code <= 'z') found = find_glyph(font, code - 'a' + 'A');
    if (!found) found = find_glyph(font, REPLACEMENT_CHARACTER);
    return found ? *found : font->box;
}

int ingle_font_kerning(const ingle_font *font, uint32_t first, uint32_t second) {
    if (!font) return ingle_builtin_kerning(first, second);
    const ingle_kerning *found = find_kerning(font, (ingle_kerning){first, second, 0});
    return found ? found->amount : 0;
}

static bool in_range(int value) {
    return value >= -INGLE_MAX_SIDE && value <= INGLE_MAX_SIDE;
}

/// Checks `desc`, and adds the pixels of its glyphs to `area`.
static ingle_status check_font(const ingle_font_desc *desc, int64_t *area) {
    bool sound = desc->glyphs && desc->glyph_count > 0 && desc->kerning_count >= 0 &&
                 (desc->kernings || !desc->kerning_count) && desc->line_height > 0;
    if (!sound)
        return ingle_fail(desc->report, INGLE_INVALID, "a font needs glyphs and a line height");
    sound = in_range(desc->line_height) && in_range(desc->gap);
    for (int i = 0; i < desc->kerning_count; i++) sound &= in_range(desc->kernings[i].amount);
    for (int i = 0; sound && i < desc->glyph_count; i++) {
        const glyph *next = &desc->glyphs[i];
        sound = ingle_surface_valid(next->picture) && in_range(next->x) && in_range(next->y) &&
                in_range(next->advance);
        *area += (int64_t)next->picture.width * next->picture.height;
    }
    if (!sound)
        return ingle_fail(desc->report, INGLE_INVALID,
                          "a font needs valid pictures, and numbers within %d of 0",
                          INGLE_MAX_SIDE);
    if (*area > INGLE_MAX_BYTES)
        return ingle_fail(desc->report, INGLE_TOO_LARGE, "the font's glyphs are over 1 GiB");
    return INGLE_OK;
}

/// Sorts `items`, leaves one of each run of equals, and gives how many are left.
static int sort_distinct(void *items, int count, size_t size,
                         int (*order)(const void *, const void *)) {
    qsort(items, (size_t)count, size, order);
    char *last = items;
    int kept = count > 0;
    for (int i = 1; i < count; i++) {
        const char *next = (char *)items + (size_t)i * size;
        if (!order(last, next)) continue;
        memmove(last += size, next, size);
        kept++;
    }
    return kept;
}

static void index_font(ingle_font *font, const ingle_font_desc *desc) {
    memcpy(font->glyphs, desc->glyphs, (size_t)desc->glyph_count * sizeof(glyph));
    font->glyphs[desc->glyph_count] = (glyph){.code = ' '};
    font->glyph_count = sort_distinct(font->glyphs, desc->glyph_count + 1, sizeof(glyph), by_code);
    for (int i = 0; i < desc->kerning_count; i++) font->kernings[i] = desc->kernings[i];
    font->kerning_count =
        sort_distinct(font->kernings, desc->kerning_count, sizeof(ingle_kerning), by_pair);

    // Of equal entries the caller's first must win, but qsort may have kept any. So all are written
    // over their matches again, last to first.
    *find_glyph(font, ' ') = (glyph){.code = ' ', .advance = (desc->line_height + 2) / 3};
    for (int i = desc->glyph_count; i--;) *find_glyph(font, desc->glyphs[i].code) = desc->glyphs[i];
    for (int i = desc->kerning_count; i--;)
        *find_kerning(font, desc->kernings[i]) = desc->kernings[i];
}

/// Gives the box, and then each glyph, pixels of the font's own.
static void copy_pictures(ingle_font *font) {
    ingle_surface box = font->box.picture;
    box.pixels = font->box.picture.pixels = font->pixels;
    ingle_fill(box, ingle_surface_rect(box), font->key ^ 1);
    ingle_fill(box, (ingle_rect){1, 1, box.width - 2, box.height - 2}, font->key);
    uint8_t *to = ingle_surface_row(box, box.height);
    for (int i = 0; i < font->glyph_count; i++) {
        ingle_surface from = font->glyphs[i].picture;
        font->glyphs[i].picture = (ingle_surface){to, from.width, from.height, 0};
        for (int y = 0; y < from.height; y++) {
            for (int x = 0; x < from.width; x++, to++) {
                *to = ingle_surface_row(from, y)[x];
                font->holds[*to] |= *to != font->key;
            }
        }
    }
}

ingle_status ingle_font_create(const ingle_font_desc *desc, ingle_font **font) {
    enum { MAX_BOX = 256 };
    *font = NULL;
    int side = clamp_int(desc->line_height, 3, MAX_BOX);
    ingle_surface box = {.width = max_int(side / 2, 3), .height = side - side / 4};
    int64_t area = (int64_t)box.width * box.height;
    ingle_status status = check_font(desc, &area);
    if (status) return status;
    ingle_font *made = malloc(sizeof *made);
    if (!made) return ingle_no_memory(desc->report);
    *made = (ingle_font){.glyphs = calloc((size_t)desc->glyph_count + 1, sizeof(glyph)),
                         .kernings = calloc((size_t)desc->kerning_count + 1, sizeof(ingle_kerning)),
                         .box = {.code = REPLACEMENT_CHARACTER,
                                 .picture = box,
                                 .y = side / 8,
                                 .advance = box.width + 1},
                         .pixels = malloc((size_t)area),
                         .line_height = desc->line_height,
                         .gap = desc->gap,
                         .key = desc->key,
                         .own_indices = desc->own_indices};
    if (!made->glyphs || !made->kernings || !made->pixels) {
        ingle_font_destroy(made);
        return ingle_no_memory(desc->report);
    }
    index_font(made, desc);
    copy_pictures(made);
    *font = made;
    return INGLE_OK;
}

void ingle_font_destroy(ingle_font *font) {
    if (!font) return;
    free(font->glyphs);
    free(font->kernings);
    free(font->pixels);
    free(font);
}

static bool column_is_paper(ingle_surface cell, int x, uint8_t key) {
    for (int y = 0; y < cell.height; y++)
        if (ingle_surface_row(cell, y)[x] != key) return false;
    return true;
}

static glyph cell_glyph(const ingle_font_sheet_desc *desc, uint32_t code, ingle_surface cell) {
    if (!desc->proportional) return (glyph){code, cell, .advance = desc->cell_width};
    int left = 0, right = cell.width;
    while (left < right && column_is_paper(cell, left, desc->key)) left++;
    while (left < right && column_is_paper(cell, right - 1, desc->key)) right--;
    if (left == right) return (glyph){code, .advance = (desc->cell_width + 1) / 2};
    cell = ingle_surface_crop(cell, (ingle_rect){left, 0, right - left, cell.height});
    return (glyph){code, cell, .advance = cell.width + 1};
}

ingle_status ingle_font_from_sheet(const ingle_font_sheet_desc *desc, ingle_font **font) {
    *font = NULL;
    ingle_rect cell = {0, 0, desc->cell_width, desc->cell_height};
    if (!ingle_surface_valid(desc->sheet) || !desc->characters || ingle_rect_empty(cell) ||
        cell.width > desc->sheet.width || cell.height > desc->sheet.height)
        return ingle_fail(desc->report, INGLE_INVALID,
                          "a font needs a sheet, its characters and a cell's size within it");
    LIST(glyph) glyphs = {0};
    ingle_status status = INGLE_OK;
    for (const char *text = desc->characters; *text && !status;) {
        uint32_t code = utf8_next(&text);
        if (code == '\r' || code == 0xfeff) continue;
        if (code == '\n' || cell.x + cell.width > desc->sheet.width) {
            cell.x = 0;
            cell.y = min_int(cell.y + cell.height, desc->sheet.height);
        }
        if (code == '\n') continue;
        if (cell.y + cell.height > desc->sheet.height)
            status = ingle_fail(desc->report, INGLE_INVALID,
                                "the sheet has cells for only %d of its characters", glyphs.count);
        else if (!LIST_ADD(glyphs, cell_glyph(desc, code, ingle_surface_crop(desc->sheet, cell))))
            status = ingle_no_memory(desc->report);
        cell.x += cell.width;
    }
    if (!status && glyphs.count && !LIST_ADD(glyphs, cell_glyph(desc, ' ', (ingle_surface){0})))
        status = ingle_no_memory(desc->report);
    if (!status)
        status = ingle_font_create(&(ingle_font_desc){.glyphs = glyphs.items,
                                                      .glyph_count = glyphs.count,
                                                      .line_height = cell.height,
                                                      .gap = desc->proportional,
                                                      .key = desc->key,
                                                      .own_indices = desc->own_indices,
                                                      .report = desc->report},
                                   font);
    free(glyphs.items);
    return status;
}
