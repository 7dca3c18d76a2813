#include "gif_image.h"

#include <stdlib.h>

#include "core/color_map.h"
#include "core/sharing.h"
#include "frame_colors.h"
#include "map_row.h"

/// Which indices an image holds: `has[false]` at pixels that change, and `has[true]` at those that
/// the canvas shows already. The second may have too many, but is empty if no pixel is shown.
typedef struct {
    bool has[2][256];
} census;

/// A table, and the symbol for each of its colours.
typedef struct {
    gif_table table;
    color_map symbols;
} symbol_set;

bool ingle_gif_fit_palette(ingle_palette *palette, bool stored) {
    int clear_count = 0;
    for (ingle_color *color = palette->colors; color < palette->colors + 256; color++) {
        color->a = color->a < 128 ? 0 : 255;
        clear_count += !color->a;
        if (!color->a && !stored) *color = (ingle_color){0};
    }
    return stored && clear_count > 1;
}

void ingle_gif_fit_colors(frame_view *frame, ingle_rect area) {
    for (int y = area.y; y < area.y + area.height; y++) {
        ingle_color *row = view_row(frame, y) + area.x;
        if (!ingle_transparency_of(row, (size_t)area.width)) continue;
        for (int x = 0; x < area.width; x++) {
            if (row[x].a < 128)
                row[x] = (ingle_color){0};
            else
                row[x].a = 255;
        }
    }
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
    int x = 0;
    for (; x + 8 <= count; x += 8) {
        if (match->same_palette && !memcmp(old + x, now + x, 8)) {
            memset(shown + x, 1, 8);
            continue;
        }
        // Reading all eight before writing any takes about half the time.
        uint8_t same[8], index[8];
        for (int i = 0; i < 8; i++) index[i] = now[x + i];
        for (int i = 0; i < 8; i++) same[i] = match->before[old[x + i]] == match->after[index[i]];
        for (int i = 0; i < 8; i++) found->has[same[i]][index[i]] = true;
        memcpy(shown + x, same, 8);
    }
    for (; x < count; x++) {
        shown[x] = match->before[old[x]] == match->after[now[x]];
        found->has[shown[x]][now[x]] = true;
    }
}

enum { MOST_MARKERS = 16 };

/// The filling of an image's `shown`, which threads share by rows.
typedef struct {
    const gif_image *image;
    const gif_canvas *canvas;
    const frame_view *frame;
    color_match kept, cleared;
    census found[MOST_MARKERS];
} marking;

static void mark_share(void *data, row_share share) {
    marking *job = data;
    ingle_rect rect = job->image->rect;
    census found = {0};
    for (int y = share.top; y < share.bottom; y++) {
        uint8_t *shown = job->image->shown + (size_t)(y - rect.y) * (size_t)rect.width;
        const uint8_t *old = ingle_surface_row(job->canvas->shown.surface, y) + rect.x;
        const uint8_t *now = ingle_surface_row(job->frame->surface, y) + rect.x;
        ingle_rect gap =
            ingle_rect_intersect(job->canvas->cleared, (ingle_rect){rect.x, y, rect.width, 1});
        int from = gap.width ? gap.x - rect.x : 0, to = from + gap.width;
        mark_span(shown, old, now, from, &job->kept, &found);
        mark_span(shown + from, old + from, now + from, gap.width, &job->cleared, &found);
        mark_span(shown + to, old + to, now + to, rect.width - to, &job->kept, &found);
    }
    job->found[share.index] = found;
}

static census mark_shown(gif_image *image, const gif_canvas *canvas, const frame_view *frame,
                         ingle_workers workers) {
    marking job = {.image = image, .canvas = canvas, .frame = frame};
    ingle_match_colors(&canvas->shown.palette, &frame->palette, &job.kept);
    ingle_match_colors(&(ingle_palette){0}, &frame->palette, &job.cleared);
    ingle_rect rect = image->rect;
    int64_t area = (int64_t)rect.width * rect.height;
    int count = share_rows(workers, min_int(share_count(workers, area, USUAL_SHARES), MOST_MARKERS),
                           rect.y, rect.y + rect.height, mark_share, &job);
    census found = {0};
    for (int share = 0; share < count; share++)
        for (int i = 0; i < 256; i++) found.has[false][i] |= job.found[share].has[false][i];
    memset(found.has[true], memchr(image->shown, 1, (size_t)area) != NULL, sizeof found.has[true]);
    return found;
}

/// If only colours changed, the palettes tell as much, and no pixel need be looked at.
static census count_recolored(gif_canvas *canvas, const frame_view *frame) {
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
    // A stored table may repeat a colour, so the symbols are its own positions.
    for (int i = 0; i < global->count; i++) color_add(&set->symbols, global->colors[i], i);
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

static void choose_bits(gif_image *image, const gif_table *global) {
    image->coding.bits = max_int(gif_table_bits(image->local.count ? &image->local : global), 2);
}

static void choose_coding(gif_image *image, census found, const ingle_color colors[256],
                          const gif_table *global) {
    image->plain = (ingle_surface){0};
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
    choose_bits(image, global);
}

void ingle_gif_plan_change(gif_image *image, gif_canvas *canvas, const frame_view *frame,
                           const gif_table *global, ingle_workers workers) {
    census found =
        image->still ? count_recolored(canvas, frame) : mark_shown(image, canvas, frame, workers);
    choose_coding(image, found, frame->palette.colors, global);
    ingle_blit(&(ingle_blit_desc){.target = packed_pixels(image),
                                  .source = ingle_surface_crop(frame->surface, image->rect)});
}

/// The zeros in a row of `shown`.
static size_t count_changed(const uint8_t *shown, int width) {
    uint16_t count = 0;  // It holds any row, and a wider sum would vectorise less well.
    for (int x = 0; x < width; x++) count += shown[x];
    return (size_t)(width - count);
}

/// Fills the image's `shown`, and gives the number of pixels that change.
static size_t mark_shown_colors(gif_image *image, const gif_canvas *canvas,
                                const frame_view *frame) {
    ingle_rect rect = image->rect;
    size_t changed = 0;
    for (int y = 0; y < rect.height; y++) {
        uint8_t *restrict shown = image->shown + (size_t)y * (size_t)rect.width;
        const ingle_color *old = view_row(&canvas->shown, rect.y + y) + rect.x;
        const ingle_color *now = view_row(frame, rect.y + y) + rect.x;
        for (int x = 0; x < rect.width; x++) shown[x] = color_key(old[x]) == color_key(now[x]);
        ingle_rect gap =
            ingle_rect_intersect(canvas->cleared, (ingle_rect){rect.x, rect.y + y, rect.width, 1});
        for (int x = gap.x - rect.x; x < gap.x - rect.x + gap.width; x++) shown[x] = !now[x].a;
        changed += count_changed(shown, rect.width);
    }
    return changed;
}

/// The index of pixels that must show through. Its colour is clear.
enum { THROUGH = 255 };

/// Whether a row has eight more pixels from `x` on, and the canvas shows them all.
static inline bool eight_shown(const uint8_t *shown, int x, int width) {
    return x + 8 <= width && !memcmp(shown + x, (uint8_t[]){1, 1, 1, 1, 1, 1, 1, 1}, 8);
}

/// Indexes the pixels that change. False if they have over 256 colours.
static bool index_changed(gif_image *image, const frame_view *frame, symbol_set *set) {
    ingle_rect rect = image->rect;
    const uint8_t *shown = image->shown;
    uint8_t *pixels = image->pixels;
    for (int y = 0; y < rect.height; y++, shown += rect.width, pixels += rect.width) {
        const ingle_color *now = view_row(frame, rect.y + y) + rect.x;
        for (int x = 0; x < rect.width; x++) {
            if (shown[x]) {
                while (eight_shown(shown, x + 1, rect.width)) x += 8;
                continue;
            }
            int index = color_add(&set->symbols, now[x], set->table.count);
            if (index == 256) return false;
            if (index == set->table.count) set->table.colors[set->table.count++] = now[x];
            pixels[x] = (uint8_t)index;
        }
    }
    return true;
}

/// Indexes the other pixels: by their colours if they may be `redrawn`, which can lengthen runs.
/// False if one must show through and no index is left for that.
static bool index_shown(gif_image *image, const frame_view *frame, const symbol_set *set,
                        bool redrawn, census *found) {
    ingle_rect rect = image->rect;
    const uint8_t *shown = image->shown;
    uint8_t *pixels = image->pixels;
    ingle_color last = {0};
    int index = -1;
    for (int y = 0; y < rect.height; y++, shown += rect.width, pixels += rect.width) {
        const ingle_color *now = view_row(frame, rect.y + y) + rect.x;
        for (int x = 0; x < rect.width; x++) {
            if (!shown[x]) continue;
            if (redrawn && color_key(now[x]) != color_key(last))
                index = color_find(&set->symbols, last = now[x]);
            if (index < 0 && set->table.count > THROUGH) return false;
            pixels[x] = (uint8_t)(index < 0 ? THROUGH : index);
            found->has[true][pixels[x]] = true;
        }
    }
    return true;
}

/// Chooses `table` for the `changed` pixels alone, and indexes all.
static ingle_status reduce_changed(gif_image *image, const frame_view *frame, size_t changed,
                                   gif_table *table, ingle_report *report) {
    ingle_rect rect = image->rect;
    size_t width = (size_t)rect.width, area = width * (size_t)rect.height,
           rows = (changed + width - 1) / width;
    ingle_color *gathered = malloc(rows * width * sizeof *gathered);
    if (!gathered) return ingle_no_memory(report);
    size_t count = 0, at = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            if (!image->shown[at++]) gathered[count++] = view_row(frame, y)[x];
    for (; count < rows * width; count++) gathered[count] = gathered[count - changed];
    ingle_picture picture = {.surface = {image->pixels, rect.width, (int)rows, rect.width}};
    ingle_status status = ingle_reduce(&(ingle_reduce_desc){
        .pixels = gathered, .picture = &picture, .colors = THROUGH, .report = report});
    free(gathered);
    if (status) return status;
    *table = (gif_table){.count = picture.color_count};
    memcpy(table->colors, picture.palette.colors, (size_t)table->count * sizeof(ingle_color));
    // Backwards, so that no index is overwritten before it has been moved.
    while (area--) image->pixels[area] = image->shown[area] ? THROUGH : image->pixels[--changed];
    return INGLE_OK;
}

ingle_status ingle_gif_plan_colors(gif_image *image, gif_canvas *canvas, const frame_view *frame,
                                   const gif_table *global, ingle_report *report) {
    size_t changed = mark_shown_colors(image, canvas, frame);
    symbol_set set = {0};
    census found = {0};
    if (!index_changed(image, frame, &set) ||
        !index_shown(image, frame, &set, !canvas->reduced, &found)) {
        ingle_status status = reduce_changed(image, frame, changed, &set.table, report);
        if (status) return status;
        found = (census){.has[true][THROUGH] = true};
        canvas->reduced = true;
    }
    for (int i = 0; i < set.table.count; i++) found.has[false][i] = true;
    choose_coding(image, found, set.table.colors, global);
    return INGLE_OK;
}

void ingle_gif_plan_stored(gif_image *image, const frame_view *frame, int count,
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
    choose_bits(image, global);
    image->plain = ingle_surface_crop(frame->surface, image->rect);
}

/// An index that is on show and need not be drawn, or -1. As the transparent one it keeps its
/// colour, whereas a reader would take an unused entry for a clear one.
static int undrawn_index(const gif_image *image, size_t area) {
    census found = {0};
    for (size_t at = 0; at < area; at++) found.has[image->shown[at]][image->pixels[at]] = true;
    for (int i = 0; i < 256; i++)
        if (found.has[true][i] && !found.has[false][i]) return i;
    return -1;
}

void ingle_gif_copy_stored(gif_image *image, const ingle_surface *under) {
    ingle_surface copy = packed_pixels(image);
    ingle_blit(&(ingle_blit_desc){.target = copy, .source = image->plain});
    image->plain = copy;
    if (!under) return;
    size_t changed = 0, area = (size_t)copy.width * (size_t)copy.height;
    for (int y = 0; y < copy.height; y++) {
        uint8_t *restrict shown = image->shown + y * copy.stride;
        const uint8_t *old = ingle_surface_row(*under, image->rect.y + y) + image->rect.x;
        const uint8_t *now = ingle_surface_row(copy, y);
        for (int x = 0; x < copy.width; x++) shown[x] = old[x] == now[x];
        changed += count_changed(shown, copy.width);
    }
    if (!changed || 2 * changed > area) return;
    if (image->coding.transparent < 0) image->coding.transparent = undrawn_index(image, area);
    if (image->coding.transparent >= 0) image->plain = (ingle_surface){0};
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

ingle_status ingle_gif_compress(gif_image *image, lzw_encoder *encoder, lzw_stream *codes,
                                ingle_report *report) {
    const gif_coding *coding = &image->coding;
    if (image->plain.pixels)
        return ingle_lzw_encode(encoder, image->plain, coding->symbols, coding->bits, image->scale,
                                codes, report);
    ingle_surface symbols = packed_pixels(image);
    uint8_t unchanged[256];
    for (int i = 0; i < 256; i++) unchanged[i] = !ingle_index_set_has(&coding->changed, (uint8_t)i);
    for (int y = 0; y < symbols.height; y++) {
        ingle_status status =
            y % 256 == 255 ? ingle_progress(report, "comparing", y, symbols.height) : INGLE_OK;
        if (status) return status;
        uint8_t *row = ingle_surface_row(symbols, y), indices[INGLE_MAX_SIDE];
        memcpy(indices, row, (size_t)symbols.width);
        map_row(row, indices, symbols.width, 1, coding->symbols);
        if (coding->transparent < 0) continue;
        uint8_t *shown = image->shown + y * symbols.stride;
        if (image->still) map_row(shown, indices, symbols.width, 1, unchanged);
        hide_shown(row, shown, symbols.width, (uint8_t)coding->transparent);
    }
    return ingle_lzw_encode(encoder, symbols, NULL, coding->bits, image->scale, codes, report);
}
