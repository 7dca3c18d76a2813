#include <string.h>

#include "checker.h"

static pixel_block block_of(trial *t, int width) {
    pixel_block block = {.width = width, .height = trial_between(t, 1, width % 8 ? 4 : 20)};
    block.to = trial_rows(t, width, block.height, &block.to_stride);
    block.from = trial_rows(t, width, block.height, &block.from_stride);
    return block;
}

/// Mostly an index that the block holds.
static uint8_t key_for(trial *t, const pixel_block *block) {
    if (!trial_between(t, 0, 7)) return trial_between(t, 0, 255);
    return block->from[trial_between(t, 0, block->width - 1)];
}

static void copy(trial *t, const kernels *table, int width) {
    pixel_block block = block_of(t, width);
    table->blit.copy(&block);
}

static void keyed(trial *t, const kernels *table, int width) {
    pixel_block block = block_of(t, width);
    table->blit.keyed(&block, key_for(t, &block));
}

/// Rows wide enough for a kernel to skip their clear stretches, with one such stretch in each.
static void keyed_scenery(trial *t, const kernels *table, int width) {
    pixel_block block = block_of(t, 255 + width);
    uint8_t key = key_for(t, &block);
    for (int y = 0; y < block.height; y++) {
        int start = trial_between(t, 0, block.width);
        memset((uint8_t *)block.from + y * block.from_stride + start, key,
               trial_between(t, 0, block.width - start));
    }
    table->blit.keyed(&block, key);
}

static void inked(trial *t, const kernels *table, int width) {
    pixel_block block = block_of(t, width);
    blit_ink ink = {.key = key_for(t, &block)};
    ink.keyed = trial_between(t, 0, 2);
    ink.shadow = trial_between(t, 0, 1);
    ink.offset = trial_between(t, 0, 255);
    ink.remap = trial_between(t, 0, 2) ? trial_bytes(t, 256) : NULL;
    table->blit.inked(&block, &ink);
}

static void mirror(trial *t, const kernels *table, int width) {
    pixel_block block = block_of(t, width);
    table->blit.mirror(&block);
}

static void transpose(trial *t, const kernels *table, int width) {
    pixel_block block = {.width = width, .height = trial_between(t, 1, 20)};
    block.to = trial_rows(t, width, block.height, &block.to_stride);
    block.from = trial_rows(t, block.height, width, &block.from_stride);
    table->blit.transpose(&block);
}

const kernel_check kernel_checks[] = {{"blit copy", copy},
                                      {"blit keyed", keyed},
                                      {"blit keyed scenery", keyed_scenery},
                                      {"blit inked", inked},
                                      {"blit mirror", mirror},
                                      {"blit transpose", transpose},
                                      {0}};
