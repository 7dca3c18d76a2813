// Colours that are near one another are merged, and then LZW is told what each symbol would cost
// each pixel, in squared error.
//
// Leaving a pixel as it is costs the error of what a decoder really shows there, so errors do not
// add up over frames. A pixel that does not change in the frames may not change in the file, and
// one that is about to stand still is drawn with more care, since its error will stay on show.

#include "gif_lossy.h"

#include <stdlib.h>

#include "core/color_map.h"
#include "core/numbers.h"
#include "gif_blocks.h"
#include "lzw_lossy.h"

/// Where each kind of row begins in `costs`. There are 256 of each kind, but one UNDRAWN.
enum {
    MOVING = 0,     ///< By index.
    LASTING = 256,  ///< By index, for a pixel that is the same in the next frame.
    FIXED = 512,    ///< By symbol, for a pixel that may take no other.
    UNDRAWN = 768,  ///< For a pixel that can only be left as it is.
};

enum {
    LASTING_WEIGHT = 4,  ///< How many times more a lasting error counts.
    REACH = 128,  ///< Costs are scaled so that the reach is this, the most that a pixel may cost.
    WORTH = REACH / 2,  ///< Of one more pixel in a string. It gave fire the best PSNR for its size.
};

struct gif_lossy {
    int width;
    int reach;           ///< The squared distance within which colours are merged.
    int64_t scale;       ///< From squared error to cost, in 65536ths.
    ingle_color *drawn;  ///< What a decoder shows, but for the canvas's `cleared`.
    ingle_color *rows;   ///< One each of the frame before, this one and the next.
    lzw_pixel *pixels;
    lzw_encoder *encoder;
    lzw_stream codes;
    ingle_color colors[256];  ///< By the planned image's index.
    uint8_t nearest[256];     ///< The symbol for each of those,
    int error[256];           ///< and its squared error.
    int16_t costs[UNDRAWN + 1][256];
};

/// How much an image needs one of its indices.
typedef struct {
    int index;
    int64_t pixels, lasting;
    bool fixed;
} demand;

gif_lossy *ingle_gif_lossy_new(int width, int height, int loss) {
    gif_lossy *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    size_t count = (size_t)width * (size_t)height;
    int radius = 200 + 50 * loss + loss * loss;  // In hundredths of a level.
    self->width = width;
    self->reach = radius * radius / 10000;
    self->scale = INT64_C(65536) * REACH / self->reach;
    self->drawn = calloc(count, sizeof *self->drawn);
    self->rows = calloc(3 * (size_t)width, sizeof *self->rows);
    self->pixels = malloc(count * sizeof *self->pixels);
    self->encoder = ingle_lzw_new();
    if (self->drawn && self->rows && self->pixels && self->encoder) return self;
    ingle_gif_lossy_free(self);
    return NULL;
}

void ingle_gif_lossy_free(gif_lossy *self) {
    if (!self) return;
    free(self->drawn);
    free(self->rows);
    free(self->pixels);
    free(self->encoder);
    free(self->codes.bytes);
    free(self);
}

static inline int distance(ingle_color a, ingle_color b) {
    int red = a.r - b.r, green = a.g - b.g, blue = a.b - b.b;
    return red * red + green * green + blue * blue;
}

/// The cost of having `excess` more squared error than the nearest symbol has.
static inline int16_t cost_of(const gif_lossy *self, int excess, bool lasting) {
    int64_t cost = excess * self->scale * (lasting ? LASTING_WEIGHT : 1) / 65536;
    return (int16_t)max_i64(min_i64(cost, LZW_FORBIDDEN), -WORTH);
}

/// The colours of row `y` of `rect`, which may be put in `room`.
static const ingle_color *colors_of(const frame_view *view, ingle_rect rect, int y,
                                    ingle_color *room) {
    if (view->colors) return view_row(view, rect.y + y) + rect.x;
    ingle_frame_read(&(ingle_frame){.surface = view->surface, .palette = &view->palette},
                     (ingle_rect){rect.x, rect.y + y, rect.width, 1}, room, 0);
    return room;
}

static ingle_color *drawn_row(const gif_lossy *self, ingle_rect rect, int y) {
    return self->drawn + (size_t)(rect.y + y) * (size_t)self->width + rect.x;
}

/// Gives each pixel the first row of its kind, and counts what each index is needed for.
///
/// A still pixel that is cleared with its image has to be drawn again, and would flicker if that
/// were done loosely: so it is FIXED.
static void classify(gif_lossy *self, const gif_image *image, const gif_context *context,
                     bool begun, demand *demands) {
    ingle_rect rect = image->rect;
    bool redraws = begun && !ingle_rect_empty(context->canvas->cleared);
    ingle_color *room = self->rows;
    size_t at = 0;
    for (int y = 0; y < rect.height; y++) {
        const ingle_color *now = colors_of(context->frame, rect, y, room);
        const ingle_color *next =
            context->next ? colors_of(context->next, rect, y, room + rect.width) : now;
        const ingle_color *old =
            redraws ? colors_of(&context->canvas->shown, rect, y, room + 2 * (size_t)rect.width)
                    : now;
        bool beside = false;
        for (int x = 0; x < rect.width; x++, at++) {
            bool stays = context->next && color_key(next[x]) == color_key(now[x]);
            // A lone pixel that stays the same does so by chance, and not for long.
            bool lasting = stays && beside;
            beside = stays;
            self->pixels[at].row = UNDRAWN;
            if (image->shown[at]) continue;
            bool fixed =
                (stays && image->dispose) || (redraws && color_key(old[x]) == color_key(now[x]));
            demand *need = &demands[image->pixels[at]];
            need->pixels++;
            need->lasting += lasting;
            need->fixed |= fixed;
            self->pixels[at].row = fixed ? FIXED : lasting ? LASTING : MOVING;
        }
    }
}

static int by_demand(const void *first, const void *second) {
    const demand *a = first, *b = second;
    if (a->pixels != b->pixels) return a->pixels > b->pixels ? -1 : 1;
    return a->index - b->index;
}

static int nearest_in(const gif_table *table, ingle_color color, int *error) {
    int best = 0;
    *error = INT_MAX;
    for (int i = 0; i < table->count; i++) {
        int each = distance(table->colors[i], color);
        if (each >= *error) continue;
        *error = each;
        best = i;
    }
    return best;
}

/// Takes colours, the commonest first, unless one is within reach. So flat areas stay exact.
static void choose_table(gif_lossy *self, demand *demands, gif_table *table) {
    qsort(demands, 256, sizeof *demands, by_demand);
    *table = (gif_table){0};
    for (const demand *need = demands; need < demands + 256 && need->pixels; need++) {
        int error;
        nearest_in(table, self->colors[need->index], &error);
        int reach = 2 * need->lasting > need->pixels ? self->reach / LASTING_WEIGHT : self->reach;
        if (error > (need->fixed ? 0 : reach) && table->count < 255)
            table->colors[table->count++] = self->colors[need->index];
    }
}

static void price_symbols(gif_lossy *self, const demand *demands, const gif_table *table) {
    for (const demand *need = demands; need < demands + 256 && need->pixels; need++) {
        int index = need->index;
        self->nearest[index] = (uint8_t)nearest_in(table, self->colors[index], &self->error[index]);
        for (int i = 0; i < table->count; i++) {
            int excess = distance(table->colors[i], self->colors[index]) - self->error[index];
            self->costs[MOVING + index][i] = cost_of(self, excess, false);
            self->costs[LASTING + index][i] = cost_of(self, excess, true);
        }
    }
    for (int i = 0; i < table->count; i++) {
        self->costs[UNDRAWN][i] = LZW_FORBIDDEN;
        for (int row = 0; row < table->count; row++)
            self->costs[FIXED + row][i] = row == i ? 0 : LZW_FORBIDDEN;
    }
}

/// Completes each pixel's row, and prices leaving it as it is.
static void price_pixels(gif_lossy *self, const gif_image *image, const frame_view *frame) {
    color_map symbols = {0};
    for (int i = 0; i < image->local.count; i++) color_add(&symbols, image->local.colors[i], i);
    lzw_pixel *pixel = self->pixels;
    const uint8_t *index = image->pixels;
    for (int y = 0; y < image->rect.height; y++) {
        const ingle_color *now = colors_of(frame, image->rect, y, self->rows);
        const ingle_color *drawn = drawn_row(self, image->rect, y);
        for (int x = 0; x < image->rect.width; x++, pixel++, index++) {
            if (pixel->row == UNDRAWN) {
                int same = color_find(&symbols, drawn[x]);
                *pixel = (lzw_pixel){(uint16_t)(same < 0 ? UNDRAWN : FIXED + same), 0};
            } else if (pixel->row == FIXED) {
                *pixel = (lzw_pixel){(uint16_t)(FIXED + self->nearest[*index]), LZW_FORBIDDEN};
            } else {
                int excess = distance(drawn[x], now[x]) -
                             distance(image->local.colors[self->nearest[*index]], now[x]);
                pixel->keep = LZW_FORBIDDEN;
                if (drawn[x].a) pixel->keep = cost_of(self, excess, pixel->row == LASTING);
                pixel->row += *index;
            }
        }
    }
}

/// Does what a decoder will, with the symbols that the image now holds.
static void draw(gif_lossy *self, const gif_image *image) {
    const uint8_t *symbol = image->pixels;
    for (int y = 0; y < image->rect.height; y++) {
        ingle_color *drawn = drawn_row(self, image->rect, y);
        for (int x = 0; x < image->rect.width; x++, symbol++)
            if (*symbol != image->coding.transparent) drawn[x] = image->local.colors[*symbol];
        if (image->dispose) memset(drawn, 0, (size_t)image->rect.width * sizeof *drawn);
    }
}

ingle_status ingle_gif_lossy_write(gif_lossy *self, gif_image *image, const gif_context *context,
                                   byte_writer *out, ingle_report *report) {
    const gif_table *planned = image->local.count ? &image->local : context->global;
    demand demands[256];
    for (int i = 0; i < 256; i++) {
        self->colors[i] = planned->colors[image->coding.symbols[i]];
        demands[i] = (demand){.index = i};
    }
    classify(self, image, context, self->codes.size > 0, demands);
    choose_table(self, demands, &image->local);
    price_symbols(self, demands, &image->local);
    price_pixels(self, image, context->frame);
    image->coding.transparent = image->local.count++;
    image->coding.bits = max_int(gif_table_bits(&image->local), 2);
    ingle_surface symbols = {image->pixels, image->rect.width, image->rect.height,
                             image->rect.width};
    lzw_choices choices = {.pixels = self->pixels,
                           .count = (size_t)symbols.width * (size_t)symbols.height,
                           .costs = (const int16_t(*)[256])self->costs,
                           .transparent = image->coding.transparent,
                           .bits = image->coding.bits,
                           .worth = WORTH,
                           .most = REACH};
    ingle_status status = ingle_lzw_encode_lossy(&choices, symbols.pixels, &self->codes, report);
    // Symbols are chosen before scaling, so that large pixels stay whole.
    if (!status && image->scale > 1)
        status = ingle_lzw_encode(self->encoder, symbols, NULL, choices.bits, image->scale,
                                  &self->codes, report);
    if (status) return status;
    draw(self, image);
    ingle_gif_emit_image(out, image, &self->codes);
    return INGLE_OK;
}
