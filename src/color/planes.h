#ifndef INGLE_PLANES_H
#define INGLE_PLANES_H

/// Counts up within the bits of `mask`, from 0 and round to 0 again. The nth result is a page's
/// value n as it stands in an index, whether or not the page's bits are neighbours.
static inline unsigned next_within(unsigned bits, unsigned mask) {
    return (bits - mask) & mask;
}

#endif
