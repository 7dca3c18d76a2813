#include "gif_image.h"

#include "core/color_map.h"
#include "core/numbers.h"
#include "map_row.h"

/// Which indices an image holds: first at pixels that change, then at those on show already.
typedef struct {
    bool has[2][256];
} census;

/// A table, and the symbol for each of its colours.
typedef struct {
    gif_table table;
    color_map symbols;
} symbol_set;

void ingle_gif_fit_palette(ingle_palette *palette, bool stored, gif_losses *losses) {
    int clear_count = 0;
    for (ingle_color *color = palette->colors; color < palette->colors + 256; color++) {
        losses->partial_alpha |= color->a != 0 && color->a != 255;
        color->a = color->a < 128 ? 0 : 255;
        clear_count += !color->a;
        if (!color->a && !stored) *color = (ingle_color){0};
    }
    losses->second_clear |= stored && clear_count > 1;
}

void ingle_gif_warn(gif_losses losses, ingle_report *report) {
    if (losses.partial_alpha)
        ingle_warn(report, "a GIF has no partial transparency, so each colour is clear or opaque");
    if (losses.second_clear)
        ingle_warn(report, "a GIF has one transparent index, so all clear pixels take the first");
}

static void add_color(symbol_set *set, ingle_color color) {
    if (color_add(&set->symbols, color, set->table.count) == set->table.count)
        set->table.colors[set->table.count++] = color;
}

void ingle_gif_distinct_colors(const ingle_palette *palette, gif_table *table) {
    symbol_set set = {0};
    for (int i = 0; i < 256; i++) add_color(&set, palette->colors[i]);
    *table = set.table;
}

static void mark_span(uint8_t *restrict shown, const uint8_t *old, const uint8_t *now, int count,
                      const color_match *match, census *restrict found) {
    for (int x = 0; x < count; x++) {
        bool same = match->before[old[x]] == match->after[now[x]];
        shown[x] = same;
        found->has[same][now[x]] = true;
    }
}

static census mark_shown(gif_image *image, const gif_canvas *canvas, const snapshot *frame) {
    color_match kept, cleared;
    ingle_match_colors(&canvas->shown.palette, &frame->palette, &kept);
    ingle_match_colors(&(ingle_palette){0}, &frame->palette, &cleared);
    census found = {0};
    ingle_rect rect = image->rect;
    uint8_t *shown = image->shown;
    for (int y = rect.y; y < rect.y + rect.height; y++, shown += rect.width) {
        const uint8_t *old = ingle_surface_row(canvas->shown.surface, y) + rect.x;
        const uint8_t *now = ingle_surface_row(frame->surface, y) + rect.x;
        ingle_rect gap =
            ingle_rect_intersect(canvas->cleared, (ingle_rect){rect.x, y, rect.width, 1});
        int from = gap.width ? gap.x - rect.x : 0, to = from + gap.width;
        mark_span(shown, old, now, from, &kept, &found);
        mark_span(shown + from, old + from, now + from, gap.width, &cleared, &found);
        mark_span(shown + to, old + to, now + to, rect.width - to, &kept, &found);
    }
    return found;
}

/// If only colours changed, the palettes tell as much, and no pixel need be looked at.
static census count_recolored(gif_canvas *canvas, const snapshot *frame) {
    if (ingle_index_set_empty(&canvas->indices))
        canvas->indices = ingle_surface_indices(frame->surface);
    census found = {0};
    for (int i = 0; i < 256; i++)
        found.has[ingle_color_equal(canvas->shown.palette.colors[i], frame->palette.colors[i])][i] =
            ingle_index_set_has(&canvas->indices, (uint8_t)i);
    return found;
}

/// Whether to use the global table. If so, `set` is that, with a transparent symbol if `wanted`.
static bool use_global(gif_image *image, const gif_table *global, const symbol_set *needed,
                       bool wanted, symbol_set *set) {
    // A local table keeps codes reusable, and one of a few colours costs less than wider codes do.
    int bits = gif_table_bits(&needed->table), global_bits = gif_table_bits(global);
    if (image->still || (bits < 5 && bits + 1 < global_bits)) return false;
    for (int i = 0; i < global->count; i++) add_color(set, global->colors[i]);
    for (int i = 0; i < needed->table.count; i++)
        if (color_find(&set->symbols, needed->table.colors[i]) < 0) return false;
    // Any symbol that this image need not draw can be the transparent one.
    int spare = color_find(&set->symbols, (ingle_color){0});
    for (int i = (1 << global_bits) - 1; spare < 0 && i >= 0; i--)
        if (i >= global->count || color_find(&needed->symbols, global->colors[i]) < 0) spare = i;
    image->coding.transparent = wanted ? spare : -1;
    image->local.count = 0;
    return !wanted || spare >= 0;
}

static void use_local(gif_image *image, symbol_set *needed, bool wanted) {
    // With 256 colours to draw, none is clear, and every pixel can be drawn as it is.
    image->coding.transparent = wanted && needed->table.count < 256 ? needed->table.count : -1;
    if (image->coding.transparent >= 0) add_color(needed, (ingle_color){0});
    image->local = needed->table;
}

static ingle_surface packed_pixels(const gif_image *image) {
    return (ingle_surface){image->pixels, image->rect.width, image->rect.height, image->rect.width};
}

static void take_pixels(gif_image *image, const snapshot *frame, const gif_table *global) {
    ingle_surface_stretch(packed_pixels(image), ingle_surface_crop(frame->surface, image->rect));
    image->coding.bits = max_int(gif_table_bits(image->local.count ? &image->local : global), 2);
}

void ingle_gif_plan_change(gif_image *image, gif_canvas *canvas, const snapshot *frame,
                           const gif_table *global) {
    const ingle_color *colors = frame->palette.colors;
    census found = image->still ? count_recolored(canvas, frame) : mark_shown(image, canvas, frame);
    gif_coding *coding = &image->coding;
    *coding = (gif_coding){0};
    symbol_set needed = {0}, whole = {0};
    // Some decoders clear to transparent, or show alpha at all, only if an image has the flag.
    bool wanted = image->dispose;
    // Symbols go to colours in order of index, so that a range keeps its symbols as it turns.
    for (int i = 0; i < 256; i++) {
        wanted |= found.has[true][i] || !colors[i].a;
        if (!found.has[false][i]) continue;
        add_color(&needed, colors[i]);
        ingle_index_set_add(&coding->changed, (uint8_t)i);
    }
    bool shared = use_global(image, global, &needed, wanted, &whole);
    if (!shared) use_local(image, &needed, wanted);
    for (int i = 0; i < 256; i++) {
        int symbol = color_find(shared ? &whole.symbols : &needed.symbols, colors[i]);
        if (found.has[false][i] || found.has[true][i])
            coding->symbols[i] = (uint8_t)(symbol < 0 ? coding->transparent : symbol);
    }
    take_pixels(image, frame, global);
}

void ingle_gif_plan_stored(gif_image *image, const snapshot *frame, int count,
                           const gif_table *global) {
    gif_coding *coding = &image->coding;
    *coding = (gif_coding){.transparent = -1};
    image->local = (gif_table){.count = count};
    for (int i = 0; i < count; i++) {
        ingle_color color = image->local.colors[i] = frame->palette.colors[i];
        if (!color.a && coding->transparent < 0) coding->transparent = i;
        coding->symbols[i] = (uint8_t)(color.a ? i : coding->transparent);
    }
    if (!memcmp(&image->local, global, sizeof *global)) image->local.count = 0;
    take_pixels(image, frame, global);
}

/// Makes each stretch of pixels that are on show transparent, unless drawing it again is as cheap:
/// it is all of one symbol, and is a run or part of one.
static void hide_shown(uint8_t *row, const uint8_t *shown, int width, uint8_t transparent) {
    for (const uint8_t *at = shown; (at = memchr(at, 1, (size_t)(shown + width - at)));) {
        int from = (int)(at - shown);
        at = memchr(at, 0, (size_t)(width - from));
        if (!at) at = shown + width;
        int to = (int)(at - shown);
        bool runs = to - from > 1 || (from > 0 && row[from - 1] == row[from]) ||
                    (to < width && row[to] == row[from]);
        if (!runs || memcmp(row + from, row + from + 1, (size_t)(to - from - 1)) != 0)
            memset(row + from, transparent, (size_t)(to - from));
    }
}

bool ingle_gif_compress(gif_image *image, lzw_encoder *encoder, lzw_stream *codes) {
    const gif_coding *coding = &image->coding;
    ingle_surface symbols = packed_pixels(image);
    uint8_t unchanged[256];
    for (int i = 0; i < 256; i++) unchanged[i] = !ingle_index_set_has(&coding->changed, (uint8_t)i);
    for (int y = 0; y < symbols.height; y++) {
        uint8_t *row = ingle_surface_row(symbols, y), indices[INGLE_MAX_SIDE];
        memcpy(indices, row, (size_t)symbols.width);
        map_row(row, indices, symbols.width, 1, coding->symbols);
        if (!image->shown || coding->transparent < 0) continue;
        uint8_t *shown = image->shown + y * symbols.stride;
        if (image->still) map_row(shown, indices, symbols.width, 1, unchanged);
        hide_shown(row, shown, symbols.width, (uint8_t)coding->transparent);
    }
    return ingle_lzw_encode(encoder, symbols, coding->bits, image->scale, codes);
}
