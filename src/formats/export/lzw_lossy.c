// A decoder takes any string of the dictionary, and not only the longest exact match. So a beam
// search follows the few strings that are nearest to the coming pixels, and the one that saves the
// most, its length set against its error, is written.

#include "lzw_lossy.h"

#include <stdlib.h>

#include "core/numbers.h"

enum {
    CODES = 4096,
    BEAM = 3,      ///< The strings that are followed at once.
    REVIEW = 256,  ///< Codes between looks at whether a full dictionary still pays.
};

/// A node of the dictionary's tree. Code 0 is a root, so as a link it means none.
typedef struct {
    uint16_t child, sibling, parent;
    uint8_t symbol;
} node;

/// Strings in order of cost, each as its cost times CODES plus its code.
typedef struct {
    int64_t strings[BEAM];
} beam;

/// A cost that no string can come near.
#define BARRED (INT64_C(1) << 48)

typedef struct {
    int64_t bits, pixels;
} tally;

typedef struct {
    node nodes[CODES];
    int next, width;  ///< The code that the next string gets, and the bits of a code.
    uint8_t *to;
    uint32_t bits;
    int bit_count;
    tally since_clear, recent;
} coder;

static void put_code(coder *self, int code) {
    self->bits |= (uint32_t)code << self->bit_count;
    for (self->bit_count += self->width; self->bit_count >= 8; self->bit_count -= 8) {
        *self->to++ = (uint8_t)self->bits;
        self->bits >>= 8;
    }
}

static void clear(coder *self, int symbol_bits) {
    put_code(self, 1 << symbol_bits);
    for (int i = 0; i < 1 << symbol_bits; i++) self->nodes[i] = (node){.symbol = (uint8_t)i};
    self->next = (1 << symbol_bits) + 2;
    self->width = symbol_bits + 1;
    self->since_clear = self->recent = (tally){0};
}

static inline beam empty_beam(void) {
    beam empty;
    for (int i = 0; i < BEAM; i++) empty.strings[i] = BARRED;
    return empty;
}

static inline int code_of(int64_t string) {
    return (int)((uint64_t)string % CODES);
}

/// Offers the beam a string that has cost `before`, times CODES, and now takes `symbol`. Nothing
/// here branches, since no guess would be right.
static inline void offer(beam *to, const lzw_choices *choices, lzw_pixel pixel, int64_t before,
                         int symbol, int code) {
    int drawn = choices->costs[pixel.row][symbol];
    int64_t cost = symbol == choices->transparent ? pixel.keep : drawn;
    int64_t string = (before + cost * CODES + code) + (int64_t)(cost > choices->most) * BARRED;
    for (int i = 0; i < BEAM; i++) {
        int64_t held = to->strings[i];
        to->strings[i] = min_i64(held, string);
        string = max_i64(held, string);
    }
}

/// Gives the code of the best string for the pixels from `start` on, and its `length`.
static int best_string(const node *nodes, const lzw_choices *choices, size_t start, int *length) {
    const lzw_pixel *pixels = choices->pixels + start;
    int left = (int)min_i64((int64_t)(choices->count - start), CODES);
    int64_t worth = (int64_t)choices->worth * CODES, slack = (int64_t)choices->most * CODES;
    beam now = empty_beam();
    for (int symbol = 0; symbol <= choices->transparent; symbol++)
        if (choices->costs[pixels->row][symbol] <= choices->most || symbol == choices->transparent)
            offer(&now, choices, *pixels, 0, symbol, symbol);
    int best = 0;
    int64_t best_gain = 0;
    for (int at = 1;; at++) {
        int64_t least = now.strings[0] - code_of(now.strings[0]), gain = at * worth - least;
        // A string that has fallen far behind seldom catches up.
        if (gain < best_gain - slack) return best;
        if (gain >= best_gain) {
            best = code_of(now.strings[0]);
            best_gain = gain;
            *length = at;
        }
        if (at == left) return best;
        beam longer = empty_beam();
        for (int i = 0; i < BEAM && now.strings[i] <= least + slack; i++) {
            int parent = code_of(now.strings[i]);
            for (int code = nodes[parent].child; code; code = nodes[code].sibling)
                offer(&longer, choices, pixels[at], now.strings[i] - parent, nodes[code].symbol,
                      code);
        }
        now = longer;
    }
}

/// Counts a string, and says whether a full dictionary now does worse than it has on average,
/// which is what a new one can be expected to do.
static bool is_stale(coder *self, int length) {
    self->since_clear.bits += self->width;
    self->since_clear.pixels += length;
    if (self->next < CODES) return false;
    self->recent.bits += self->width;
    self->recent.pixels += length;
    if (self->recent.bits < (int64_t)REVIEW * self->width) return false;
    tally recent = self->recent, all = self->since_clear;
    self->recent = (tally){0};
    return recent.bits * all.pixels > all.bits * recent.pixels;
}

static ingle_status encode(coder *self, const lzw_choices *choices, uint8_t *symbols,
                           ingle_report *report) {
    node *nodes = self->nodes;
    self->width = choices->bits + 1;
    clear(self, choices->bits);
    int learning = 0;  // The newest code, which ends in the first symbol of the coming string.
    for (size_t at = 0, strings = 1; at < choices->count; strings++) {
        int length = 1, code = best_string(nodes, choices, at, &length);
        for (int i = length, part = code; i--; part = nodes[part].parent)
            symbols[at + (size_t)i] = nodes[part].symbol;
        uint8_t first = symbols[at];
        at += (size_t)length;
        if (learning) nodes[learning].symbol = first;
        put_code(self, code);
        learning = self->next < CODES ? self->next : 0;
        if (is_stale(self, length)) {
            clear(self, choices->bits);
        } else if (learning) {
            // If the coming string uses the new code, it begins as this one did.
            nodes[learning] = (node){0, nodes[code].child, (uint16_t)code, first};
            nodes[code].child = (uint16_t)learning;
            if (self->next++ == 1 << self->width) self->width++;
        }
        if (strings % 65536) continue;
        ingle_status status =
            ingle_progress(report, "compressing", (int64_t)at, (int64_t)choices->count);
        if (status) return status;
    }
    put_code(self, (1 << choices->bits) + 1);
    if (self->bit_count) *self->to++ = (uint8_t)self->bits;
    return INGLE_OK;
}

ingle_status ingle_lzw_encode_lossy(const lzw_choices *choices, uint8_t *symbols,
                                    lzw_stream *stream, ingle_report *report) {
    size_t needed = 2 * choices->count + 16;
    if (stream->capacity < needed) {
        free(stream->bytes);
        *stream = (lzw_stream){.bytes = malloc(needed)};
        if (!stream->bytes) return ingle_no_memory(report);
        stream->capacity = needed;
    }
    coder self = {.to = stream->bytes};
    ingle_status status = encode(&self, choices, symbols, report);
    stream->size = (size_t)(self.to - stream->bytes);
    return status;
}
