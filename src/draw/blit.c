#include <ingle/core/draw.h>
#include <ingle/core/failure.h>

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"
#include "draw/mapped.h"

/// A mirrored or turned source goes through a buffer of this many pixels a side.
enum { STAGE = 64 };

/// One axis of a blit: `count` pixels from `to` in the target, and from `from` in the source.
typedef struct {
    int to, from, count;
} axis;

/// Clips a run of `count` source pixels from `first`, drawn at `at`, to both surfaces.
static ALWAYS_INLINE axis clip_axis(int64_t at, int target_size, int64_t first, int64_t count,
                                    int source_size, bool reversed) {
    if (at >= 0 && at + count <= target_size && first >= 0 && first + count <= source_size)
        return (axis){(int)at, (int)first, (int)count};
    int64_t before = max_i64(0, -first), after = max_i64(0, first + count - source_size);
    int64_t low = max_i64(at + (reversed ? after : before), 0);
    int64_t high = min_i64(at + count - (reversed ? before : after), target_size);
    if (high <= low) return (axis){0};
    int64_t from = first + (reversed ? at + count - high : low - at);
    return (axis){(int)low, (int)from, (int)(high - low)};
}

static ALWAYS_INLINE bool plain(const ingle_blit_desc *desc) {
    return !desc->offset && !desc->remap && !desc->shadow && !desc->blend;
}

static ALWAYS_INLINE blit_ink ink_of(const ingle_blit_desc *desc) {
    return (blit_ink){desc->keyed,           desc->shadow, desc->key,
                      (uint8_t)desc->offset, desc->remap,  desc->blend};
}

static ALWAYS_INLINE void paint_plain(const ingle_blit_desc *desc, const pixel_block *block) {
    const blit_kernels *blit = &ingle_kernels()->blit;
    if (desc->keyed)
        blit->keyed(block, desc->key);
    else
        blit->copy(block);
}

static ALWAYS_INLINE void paint(const ingle_blit_desc *desc, const pixel_block *block) {
    blit_ink ink = ink_of(desc);
    paint_block(block, &ink);
}

/// Draws a block that is to be transposed or, failing that, mirrored.
static void paint_turned(const ingle_blit_desc *desc, const pixel_block *block) {
    const blit_kernels *blit = &ingle_kernels()->blit;
    bool diagonal = desc->flip & INGLE_FLIP_DIAGONAL;
    void (*turn)(const pixel_block *) = diagonal ? blit->transpose : blit->mirror;
    if (plain(desc) && !desc->keyed) {
        turn(block);
        return;
    }
    uint8_t stage[STAGE * STAGE];
    for (int y = 0; y < block->height; y += STAGE) {
        for (int x = 0; x < block->width; x += STAGE) {
            int width = min_int(STAGE, block->width - x),
                height = min_int(STAGE, block->height - y);
            ptrdiff_t start = diagonal ? x * block->from_stride + y
                                       : y * block->from_stride + block->width - x - width;
            turn(&(pixel_block){stage, block->from + start, STAGE, block->from_stride, width,
                                height});
            paint(desc, &(pixel_block){block->to + y * block->to_stride + x, stage,
                                       block->to_stride, STAGE, width, height});
        }
    }
}

static void reverse_source_rows(pixel_block *block, int rows) {
    block->from += (rows - 1) * block->from_stride;
    block->from_stride = -block->from_stride;
}

static void paint_flipped(const ingle_blit_desc *desc, pixel_block *block) {
    // Reversing the order of rows costs nothing. With it, any of the eight flips needs at most one
    // mirror or one transposition.
    if (desc->flip & INGLE_FLIP_Y) {
        block->to += (block->height - 1) * block->to_stride;
        block->to_stride = -block->to_stride;
    }
    if (desc->flip & INGLE_FLIP_DIAGONAL && desc->flip & INGLE_FLIP_X)
        reverse_source_rows(block, block->width);
    if (desc->flip & (INGLE_FLIP_DIAGONAL | INGLE_FLIP_X))
        paint_turned(desc, block);
    else
        paint(desc, block);
}

/// The addresses from the lowest byte of some rows to just past their highest.
typedef struct {
    uintptr_t low, high;
} extent;

static ALWAYS_INLINE extent extent_of(const uint8_t *first, ptrdiff_t stride, int width, int rows) {
    uintptr_t top = (uintptr_t)first, bottom = (uintptr_t)(first + (rows - 1) * stride);
    return stride < 0 ? (extent){bottom, top + (size_t)width}
                      : (extent){top, bottom + (size_t)width};
}

/// Scrolls within one surface, taking the rows in the order that reads each before it is lost.
static void move_rows(const pixel_block *block) {
    bool backward = ((uintptr_t)block->to > (uintptr_t)block->from) == (block->to_stride > 0);
    for (int i = 0; i < block->height; i++) {
        ptrdiff_t start = (backward ? block->height - 1 - i : i) * block->to_stride;
        memmove(block->to + start, block->from + start, (size_t)block->width);
    }
}

/// Copies rows into a packed buffer, which the caller frees. Null if there is no memory.
static uint8_t *copy_of(const uint8_t *from, ptrdiff_t stride, int width, int height) {
    uint8_t *copy = malloc((size_t)width * (size_t)height);
    if (copy) ingle_kernels()->blit.copy(&(pixel_block){copy, from, width, stride, width, height});
    return copy;
}

/// Draws a block whose source, `width` by `height`, may share bytes with its target.
static NEVER_INLINE ingle_status paint_overlapping(const ingle_blit_desc *desc, pixel_block *block,
                                                   int width, int height) {
    if (plain(desc) && !desc->keyed && !desc->flip && block->to_stride == block->from_stride) {
        move_rows(block);
        return INGLE_OK;
    }
    uint8_t *copy = copy_of(block->from, block->from_stride, width, height);
    if (!copy) return ingle_note_failure(INGLE_NO_MEMORY, "out of memory");
    block->from = copy;
    block->from_stride = width;
    paint_flipped(desc, block);
    free(copy);
    return INGLE_OK;
}

static ALWAYS_INLINE ingle_status find_rect(const ingle_blit_desc *desc, ingle_rect *rect) {
    *rect = desc->rect;
    if (!(rect->x | rect->y | rect->width | rect->height)) *rect = ingle_surface_rect(desc->source);
    if (rect->width >= 0 && rect->height >= 0) return INGLE_OK;
    ingle_note_failure(INGLE_INVALID, "a blit's rectangle has a negative size");
    return INGLE_INVALID;
}

/// Clips and draws. It is inlined twice, so that a blit with no effects pays nothing for them.
static ALWAYS_INLINE ingle_status blit(const ingle_blit_desc *desc, bool effects) {
    int flip = effects ? desc->flip : 0;
    const ingle_surface *target = &desc->target, *source = &desc->source;
    ingle_rect rect;
    if (find_rect(desc, &rect)) return INGLE_INVALID;

    bool diagonal = flip & INGLE_FLIP_DIAGONAL;
    axis x = clip_axis(desc->x, target->width, diagonal ? rect.y : rect.x,
                       diagonal ? rect.height : rect.width,
                       diagonal ? source->height : source->width, flip & INGLE_FLIP_X);
    axis y = clip_axis(desc->y, target->height, diagonal ? rect.x : rect.y,
                       diagonal ? rect.width : rect.height,
                       diagonal ? source->width : source->height, flip & INGLE_FLIP_Y);
    if (!x.count || !y.count) return INGLE_OK;
    axis columns = diagonal ? y : x, rows = diagonal ? x : y;

    pixel_block block = {.to = ingle_surface_row(*target, y.to) + x.to,
                         .from = ingle_surface_row(*source, rows.from) + columns.from,
                         .to_stride = stride_of(target),
                         .from_stride = stride_of(source),
                         .width = x.count,
                         .height = y.count};
    extent written = extent_of(block.to, block.to_stride, x.count, y.count);
    extent read = extent_of(block.from, block.from_stride, columns.count, rows.count);
    if (written.low < read.high && read.low < written.high)
        return paint_overlapping(desc, &block, columns.count, rows.count);
    if (flip)
        paint_flipped(desc, &block);
    else if (effects)
        paint(desc, &block);
    else
        paint_plain(desc, &block);
    return INGLE_OK;
}

/// Draws a blit that has a transform or a mosaic. Its flips are folded into the mapping.
static NEVER_INLINE ingle_status blit_mapped(const ingle_blit_desc *desc) {
    const ingle_surface *target = &desc->target, *source = &desc->source;
    ingle_rect rect;
    if (find_rect(desc, &rect)) return INGLE_INVALID;
    axis columns = clip_axis(rect.x, source->width, 0, rect.width, rect.width, false);
    axis rows = clip_axis(rect.y, source->height, 0, rect.height, rect.height, false);
    if (!columns.count || !rows.count || !target->width || !target->height) return INGLE_OK;

    ingle_mapping mapping = ingle_transform_mapping(
        desc->transform ? *desc->transform : (ingle_transform){0}, desc->x, desc->y);
    mapped_picture picture = {.source = {.pixels = ingle_surface_row(*source, rows.to) + columns.to,
                                         .width = columns.count,
                                         .height = rows.count,
                                         .stride = stride_of(source)},
                              .mapping =
                                  flipped_mapping(mapping, desc->flip, rect.width, rect.height),
                              .ink = ink_of(desc),
                              .mosaic = desc->mosaic,
                              .mosaic_x = desc->x,
                              .mosaic_y = desc->y};
    picture.mapping.u -= (int64_t)columns.from * INGLE_ONE;
    picture.mapping.v -= (int64_t)rows.from * INGLE_ONE;

    extent written = extent_of(target->pixels, stride_of(target), target->width, target->height);
    extent read = extent_of(picture.source.pixels, stride_of(source), columns.count, rows.count);
    uint8_t *copy = NULL;
    if (written.low < read.high && read.low < written.high) {
        copy = copy_of(picture.source.pixels, stride_of(source), columns.count, rows.count);
        if (!copy) return ingle_note_failure(INGLE_NO_MEMORY, "out of memory");
        picture.source.pixels = copy;
        picture.source.stride = columns.count;
    }
    ingle_paint_mapped(target, &picture);
    free(copy);
    return INGLE_OK;
}

static NEVER_INLINE ingle_status blit_with_effects(const ingle_blit_desc *desc) {
    if ((unsigned)desc->flip > 7)
        return ingle_note_failure(INGLE_INVALID, "a blit's flip is not valid");
    if ((unsigned)desc->mosaic > MAX_MOSAIC)
        return ingle_note_failure(INGLE_INVALID, "a blit's mosaic must be from 0 to 256");
    return desc->transform || desc->mosaic > 1 ? blit_mapped(desc) : blit(desc, true);
}

ingle_status ingle_blit(const ingle_blit_desc *desc) {
    if (!desc || !surface_valid(&desc->target) || !surface_valid(&desc->source))
        return ingle_note_failure(INGLE_INVALID, "a blit needs a valid source and target");
    // All the effects are tested in one branch, since separate tests measurably slow small sprites.
    uintptr_t effects = (unsigned)(desc->flip | desc->offset | desc->mosaic | desc->shadow) |
                        (uintptr_t)desc->remap | (uintptr_t)desc->blend |
                        (uintptr_t)desc->transform;
    return effects ? blit_with_effects(desc) : blit(desc, false);
}
