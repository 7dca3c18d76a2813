#include "lzw.h"

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"
#include "map_row.h"

enum { CODES = 4096, SLOTS = 8 * CODES };

/// It is over 2 MB, but most pages of `runs` are never touched, and so cost no memory.
struct lzw_encoder {
    /// A hash table of strings: a last symbol, the code before it and the string's own code, in 8,
    /// 12 and 12 bits. It is all zeros between images, and sparse, so that few searches collide.
    uint32_t strings[SLOTS];
    uint16_t slots[CODES];  ///< Where each code stands in it.
    /// The code for each length of a symbol's run, so that flat areas are not searched pixel by
    /// pixel.
    uint16_t runs[256][CODES];
    uint16_t longest_run[256], longest_run_code[256];
    uint8_t row[INGLE_MAX_SIDE], identity[256];
};

typedef struct {
    lzw_encoder *memory;
    int symbol_bits;
    int next;   ///< The code that the next new string gets.
    int width;  ///< Of a code, in bits.
    int code;   ///< For the string that has been read and not written.
    int run;    ///< Its length, if it is known to be a run of `root`; otherwise 0.
    int root;
    uint8_t *to;
    uint32_t bits;
    int bit_count;
} coder;

lzw_encoder *ingle_lzw_new(void) {
    lzw_encoder *encoder = calloc(1, sizeof *encoder);
    for (int i = 0; encoder && i < 256; i++) encoder->identity[i] = (uint8_t)i;
    return encoder;
}

static inline void put_code(coder *self, int code) {
    self->bits |= (uint32_t)code << self->bit_count;
    self->bit_count += self->width;
    for (int i = 0; i < 2; i++) self->to[i] = (uint8_t)(self->bits >> 8 * i);
    self->to += (unsigned)self->bit_count / 8;
    self->bits >>= self->bit_count & ~7;
    self->bit_count &= 7;
}

/// Empties the dictionary, touching only the slots that are in use.
static void forget(lzw_encoder *memory, int symbol_bits, int next) {
    for (int code = (1 << symbol_bits) + 2; code < next; code++)
        memory->strings[memory->slots[code]] = 0;
    for (int symbol = 0; symbol < 1 << symbol_bits; symbol++) {
        memory->longest_run[symbol] = 1;
        memory->longest_run_code[symbol] = (uint16_t)symbol;
    }
}

static inline void clear(coder *self) {
    put_code(self, 1 << self->symbol_bits);
    forget(self->memory, self->symbol_bits, self->next);
    self->next = (1 << self->symbol_bits) + 2;
    self->width = self->symbol_bits + 1;
}

static inline uint32_t key_of(int code, int symbol) {
    return (uint32_t)symbol * CODES + (uint32_t)code;
}

/// The slot that holds the string of `code` and `symbol`, or the free one where it belongs.
static inline uint32_t slot_of(const uint32_t *strings, int code, int symbol) {
    // Only the cheap part of the hash has to wait for the last search.
    uint32_t slot = ((uint32_t)symbol * UINT32_C(0x9e3779b1)) >> 17 ^ (uint32_t)code;
    while (strings[slot] && strings[slot] / CODES != key_of(code, symbol))
        slot = (slot + 4099) % SLOTS;
    return slot;
}

/// Writes the string that `symbol` has ended, and learns the two together in the free `slot`.
static inline void end_string(coder *self, int symbol, uint32_t slot) {
    lzw_encoder *memory = self->memory;
    put_code(self, self->code);
    if (self->next == CODES) {
        clear(self);
    } else {
        memory->strings[slot] = key_of(self->code, symbol) * CODES + (uint32_t)self->next;
        memory->slots[self->next] = (uint16_t)slot;
        if (self->code == memory->longest_run_code[symbol])
            memory->longest_run_code[symbol] = memory->runs[symbol][++memory->longest_run[symbol]] =
                (uint16_t)self->next;
        if (self->next++ == 1 << self->width) self->width++;
    }
    self->code = self->root = symbol;
    self->run = 1;
}

static inline bool eight_of(const uint8_t *at, int symbol) {
    uint64_t eight;
    memcpy(&eight, at, sizeof eight);
    return eight == (uint64_t)symbol * UINT64_C(0x0101010101010101);
}

/// Lengthens a run, eight pixels at a time, for as long as the dictionary knows it.
static inline const uint8_t *leap(coder *self, const uint8_t *at, const uint8_t *end) {
    if (end - at < 8 || !eight_of(at, self->root) || !self->run) return at;
    int room = min_int(self->memory->longest_run[self->root] - self->run, (int)(end - at));
    int length = 0;
    while (length + 8 <= room && eight_of(at + length, self->root)) length += 8;
    while (length < room && at[length] == self->root) length++;
    self->run += length;
    if (length) self->code = self->memory->runs[self->root][self->run];
    return at + length;
}

static void encode_row(coder *shared, const uint8_t *at, const uint8_t *end) {
    coder self = *shared;  // A local copy stays in registers, whatever bytes are written.
    const uint32_t *strings = self.memory->strings;
    while ((at = leap(&self, at, end)) < end) {
        while (at < end) {
            int symbol = *at++;
            uint32_t slot = slot_of(strings, self.code, symbol);
            if (!strings[slot]) {
                end_string(&self, symbol, slot);
                break;
            }
            self.code = (int)(strings[slot] % CODES);
            self.run = 0;
        }
    }
    *shared = self;
}

/// Makes room for a row's codes, at worst one a pixel, and those that begin and end an image.
static bool reserve(lzw_stream *stream, int pixels) {
    size_t needed = stream->size + 2 * (size_t)pixels + 16;
    if (needed <= stream->capacity) return true;
    uint8_t *bytes = realloc(stream->bytes, needed + stream->size / 2);
    if (!bytes) return false;
    stream->bytes = bytes;
    stream->capacity = needed + stream->size / 2;
    return true;
}

static void end_image(coder *self) {
    put_code(self, self->code);
    // A decoder widens its codes as if another string had been learnt.
    if (self->next == 1 << self->width && self->next < CODES) self->width++;
    put_code(self, (1 << self->symbol_bits) + 1);
    if (self->bit_count) *self->to++ = (uint8_t)self->bits;
}

ingle_status ingle_lzw_encode(lzw_encoder *encoder, ingle_surface symbols, const uint8_t *map,
                              int bits, int scale, lzw_stream *stream, ingle_report *report) {
    bool copies = map || scale > 1;
    if (!map) map = encoder->identity;
    coder self = {encoder, bits, .width = bits + 1, .code = map[symbols.pixels[0]]};
    int width = symbols.width * scale, height = symbols.height * scale;
    ingle_status status = INGLE_OK;
    stream->size = 0;
    for (int y = 0; !status && y < height; y++) {
        if (!reserve(stream, width)) {
            status = ingle_no_memory(report);
            break;
        }
        const uint8_t *row = copies ? encoder->row : ingle_surface_row(symbols, y);
        if (copies && y % scale == 0)
            map_row(encoder->row, ingle_surface_row(symbols, y / scale), symbols.width, scale, map);
        self.to = stream->bytes + stream->size;
        if (y == 0) clear(&self);
        encode_row(&self, row + (y == 0), row + width);
        if (y == height - 1) end_image(&self);
        stream->size = (size_t)(self.to - stream->bytes);
        if (y % 256 == 255) status = ingle_progress(report, "compressing", y, height);
    }
    forget(encoder, bits, self.next);
    return status;
}
