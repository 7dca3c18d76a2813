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

static blit_ink ink_for(trial *t, const pixel_block *block) {
    blit_ink ink = {.key = key_for(t, block)};
    ink.keyed = trial_between(t, 0, 2);
    ink.shadow = trial_between(t, 0, 1);
    ink.offset = trial_between(t, 0, 255);
    ink.remap = trial_between(t, 0, 2) ? trial_bytes(t, 256) : NULL;
    return ink;
}

static void inked(trial *t, const kernels *table, int width) {
    pixel_block block = block_of(t, width);
    blit_ink ink = ink_for(t, &block);
    table->blit.inked(&block, &ink);
}

static void blended(trial *t, const kernels *table, int width) {
    // One table serves every trial, since filling it would take most of their time.
    static ingle_blend_table blend;
    static bool filled;
    for (int i = 0; i < 65536 && !filled; i++)
        blend.entries[i / 256][i % 256] = (uint8_t)scatter(i);
    filled = true;
    pixel_block block = block_of(t, width);
    blit_ink ink = ink_for(t, &block);
    if (trial_between(t, 0, 1)) ink = (blit_ink){.keyed = ink.keyed, .key = ink.key};
    ink.blend = &blend;
    table->blit.blended(&block, &ink);
}

/// Chooses `count` steps, forward or back, and gives the size of a picture that holds them.
static int choose_steps(trial *t, int count, int longest, int *start, int *step) {
    *step = trial_between(t, 0, 3) ? trial_between(t, 0, longest * INGLE_ONE)
                                   : trial_between(t, 1, longest) * INGLE_ONE;
    *start = trial_between(t, 0, 3 * INGLE_ONE);
    int end = *start + (count - 1) * *step;
    if (trial_between(t, 0, 1)) {
        *start = end;
        *step = -*step;
    }
    return end / INGLE_ONE + 1 + trial_between(t, 0, 1) * trial_between(t, 0, 20);
}

static void scaled(trial *t, const kernels *table, int width) {
    static const int longest[] = {1, 1, 1, 2, 7, 18};
    pixel_block block = {.width = width, .height = trial_between(t, 1, width % 8 ? 4 : 40)};
    blit_scaling s = {.keyed = trial_between(t, 0, 1)};
    s.width = choose_steps(t, width, longest[trial_between(t, 0, 5)], &s.u, &s.ux);
    int height = choose_steps(t, block.height, 2, &s.v, &s.vy);
    block.to = trial_rows(t, width, block.height, &block.to_stride);
    block.from = trial_rows(t, s.width, height, &block.from_stride);
    s.key = block.from[trial_between(t, 0, s.width - 1)];
    table->blit.scaled(&block, &s);
}

static void sample(trial *t, const kernels *table, int width) {
    sampled_line line = {.width = trial_between(t, 1, 40)};
    line.height = trial_between(t, 1, 40);
    if (!trial_between(t, 0, 40)) line = (sampled_line){.width = INGLE_MAX_SIDE, .height = 2};
    if (!trial_between(t, 0, 40)) line = (sampled_line){.width = 1, .height = INGLE_MAX_SIDE};
    line.from = trial_rows(t, line.width, line.height, &line.stride);
    if (line.height == 2 && line.width <= 40) {
        // Strides on both sides of each limit of 16 bits.
        line.stride = (int[]){-32769, -32768, 32767, 32768}[trial_between(t, 0, 3)];
        line.from = trial_bytes(t, 32769 + line.width) + (line.stride < 0 ? 32769 : 0);
    }
    line.u = trial_between(t, 0, line.width * INGLE_ONE - 1);
    line.ux = trial_between(t, 0, line.width * INGLE_ONE - 1);
    line.v = trial_between(t, 0, line.height * INGLE_ONE - 1);
    line.vx = trial_between(t, 0, line.height * INGLE_ONE - 1);
    int count = width + 128 * trial_between(t, 0, 2);
    table->blit.sample(trial_bytes(t, count), count, &line);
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
                                      {"blit blended", blended},
                                      {"blit scaled", scaled},
                                      {"blit sample", sample},
                                      {"blit mirror", mirror},
                                      {"blit transpose", transpose},
                                      {0}};
