#include "formats/picture/lzw_decode.h"

enum { MAX_BITS = 12, MAX_CODES = 1 << MAX_BITS, SHORT_STRING = 16 };

typedef struct {
    int root_bits;
    uint32_t bits, bit_count;  ///< Read and not yet used.
    uint32_t width, next;      ///< Of a code, and the first that has no string.
    uint32_t made, last;       ///< Pixels so far, and the length of the string that ended them.
    struct {
        uint32_t at, length;
    } strings[MAX_CODES];
} lzw_decoder;

/// Appends a string of earlier pixels, which may end with its own first one.
static inline void repeat(uint8_t *to, const uint8_t *from, uint32_t length, uint32_t room) {
    if (length <= SHORT_STRING && room >= SHORT_STRING) {
        uint8_t string[SHORT_STRING];
        memcpy(string, from, sizeof string);
        memcpy(to, string, sizeof string);
    } else {
        memcpy(to, from, length - 1);
    }
    to[length - 1] = from[length - 1];
}

/// Gives false at a code that has no meaning, or that ends the pixels too soon.
static bool decode_block(lzw_decoder *self, cursor block, uint8_t *pixels, uint32_t count) {
    // Copies, which the compiler need not reload after every store to `pixels`.
    uint32_t bits = self->bits, bit_count = self->bit_count, width = self->width;
    uint32_t next = self->next, made = self->made, last = self->last;
    const uint32_t clear = 1u << self->root_bits;
    while (made < count) {
        for (; bit_count < width && block.left; bit_count += 8, block.left--)
            bits |= (uint32_t)*block.at++ << bit_count;
        if (bit_count < width) break;
        uint32_t code = bits & ((1u << width) - 1);
        bits >>= width;
        bit_count -= width;
        if (code == clear) {
            width = (uint32_t)self->root_bits + 1;
            next = clear + 2;
            last = 0;
            continue;
        }
        if (last && next < MAX_CODES) {
            self->strings[next].at = made - last;
            self->strings[next++].length = last + 1;
        }
        if (code >= next || code == clear + 1) return false;
        if (next >= 1u << width && width < MAX_BITS) width++;
        if (code < clear) {
            last = 1;
            pixels[made] = (uint8_t)code;
        } else {
            last = (uint32_t)min_i64(self->strings[code].length, count - made);
            repeat(pixels + made, pixels + self->strings[code].at, last, count - made);
        }
        made += last;
    }
    self->bits = bits;
    self->bit_count = bit_count;
    self->width = width;
    self->next = next;
    self->made = made;
    self->last = last;
    return true;
}

ingle_status ingle_lzw_decode(reader *in, int64_t *offset, int root_bits, uint8_t *pixels,
                              uint32_t count) {
    lzw_decoder self;  // A string is set before it is used, and clearing them would cost a frame.
    self.root_bits = root_bits;
    self.bits = self.bit_count = self.made = self.last = 0;
    self.width = (uint32_t)root_bits + 1;
    self.next = (1u << root_bits) + 2;
    for (int blocks = 1; self.made < count; blocks++) {
        cursor bytes;
        ingle_status status = view_at(in, *offset, 256, &bytes);
        if (!status && blocks % 256 == 0)
            status = ingle_progress(in->report, "reading", self.made, count);
        if (status) return status;
        cursor block = take_cursor(&bytes, read_u8(&bytes));
        if (bytes.exhausted) return cut_short(in->report, "a block");
        *offset += 1 + (int64_t)block.left;
        if (!block.left || !decode_block(&self, block, pixels, count))
            return damaged(in->report, "an image cannot be decoded");
    }
    return INGLE_OK;
}
