#include "checker.h"

static void fill(trial *t, const kernels *table, color_table *colors) {
    const ingle_palette *palette = (const ingle_palette *)trial_bytes(t, sizeof *palette);
    table->expand.fill_table(colors, palette, trial_between(t, INGLE_RGBA, INGLE_BGRA));
}

static void fill_table(trial *t, const kernels *table, int width) {
    color_table colors;
    fill(t, table, &colors);
    memcpy(trial_bytes(t, sizeof colors), &colors, sizeof colors);
}

/// Rows for the output. Only aligned ones can be streamed to, so two in three are.
static void add_output(trial *t, pixel_block *block, int scale) {
    int alignment = (int[]){1, 4, 16}[trial_between(t, 0, 2)], rows = block->height * scale;
    int length = 4 * block->width * scale;
    ptrdiff_t stride = (length + alignment - 1 + trial_between(t, 0, 20)) / alignment * alignment;
    uint8_t *first =
        trial_array(t, (stride * (rows - 1) + length + alignment - 1) / alignment, alignment);
    bool upward = !trial_between(t, 0, 3);
    block->to = upward ? first + stride * (rows - 1) : first;
    block->to_stride = upward ? -stride : stride;
}

static void expand(trial *t, const kernels *table, int width, int scale) {
    color_table colors;
    fill(t, table, &colors);
    pixel_block block = {.width = width, .height = trial_between(t, 1, 2)};
    block.from = trial_rows(t, width, block.height, &block.from_stride);
    add_output(t, &block, scale);
    bool stream = trial_between(t, 0, 1);
    if (scale == 1)
        table->expand.plain(&block, &colors, stream);
    else
        table->expand.scaled(&block, &colors, scale, stream);
}

static void plain(trial *t, const kernels *table, int width) {
    expand(t, table, width, 1);
}

/// Long rows are first brought to the start of a cache line.
static void long_rows(trial *t, const kernels *table, int width) {
    expand(t, table, 500 + width, 1);
}

/// Stretches of noise, of one index and of a few neighbouring indices, so that a row goes in and
/// out of every shortcut. Half of the stretches have one stray index, which must spoil theirs.
static void patchwork(trial *t, const kernels *table, int width) {
    color_table colors;
    fill(t, table, &colors);
    pixel_block block = {.width = 700 + width, .height = 1};
    uint8_t *from = trial_bytes(t, block.width);
    for (int x = 0; x < block.width;) {
        int end = min_int(x + trial_between(t, 40, 200), block.width);
        int stray = trial_between(t, x, end - 1), base = trial_between(t, 0, 255);
        int varying_bits = (int[]){0, 15, 31, 255}[trial_between(t, 0, 3)];
        for (; x < end; x++) from[x] = base ^ (from[x] & varying_bits);
        if (trial_between(t, 0, 1)) from[stray] ^= 1 << trial_between(t, 0, 7);
    }
    block.from = from;
    add_output(t, &block, 1);
    table->expand.plain(&block, &colors, trial_between(t, 0, 1));
}

static void scaled(trial *t, const kernels *table, int width) {
    expand(t, table, width, trial_between(t, 2, trial_between(t, 0, 3) ? 4 : 9));
}

/// The AVX2 kernels are adjusted to the CPU, but any CPU with AVX2 can run each form of them.
typedef enum { UNADJUSTED, HALF_WIDTH, ZEN3 } avx2_form;

static void expand_in_form(trial *t, const kernels *table, avx2_form form, int width, int scale) {
    kernels adjusted = *table;
#ifdef HAVE_AVX2
    if (!strcmp(table->name, "avx2")) {
        ingle_expand_avx2(&adjusted.expand);
        if (form == HALF_WIDTH) ingle_expand_half_width_avx2(&adjusted.expand);
        if (form == ZEN3) ingle_expand_zen3_avx2(&adjusted.expand);
    }
#endif
    expand(t, &adjusted, width, scale);
}

static void scaled_in_each_form(trial *t, const kernels *table, int width) {
    expand_in_form(t, table, HALF_WIDTH, width, 4);
    expand_in_form(t, table, UNADJUSTED, width, trial_between(t, 2, 4));
    expand_in_form(t, table, ZEN3, width, trial_between(t, 2, 4));
}

/// Rows of up to 650 indices are streamed in one, two or three pieces.
static void scaled_long_rows(trial *t, const kernels *table, int width) {
    for (int scale = 2; scale <= 4; scale++)
        expand_in_form(t, table, UNADJUSTED, width + 130 * trial_between(t, 1, 4), scale);
}

/// Half of the trials keep to indices under 32, which AVX2 looks up by shuffles.
static void brief(trial *t, const kernels *table, int width) {
    const ingle_palette *palette = (const ingle_palette *)trial_bytes(t, sizeof *palette);
    pixel_block block = {.width = width, .height = trial_between(t, 1, 2)};
    uint8_t *from = trial_rows(t, width, block.height, &block.from_stride);
    uint8_t mask = (uint8_t[]){15, 31, 63, 255}[trial_between(t, 0, 3)];
    for (int y = 0; y < block.height; y++)
        for (int x = 0; x < width; x++) from[y * block.from_stride + x] &= mask;
    block.from = from;
    add_output(t, &block, 1);
    table->expand.brief(&block, palette, trial_between(t, INGLE_RGBA, INGLE_BGRA));
}

const kernel_check kernel_checks[] = {{"expand table", fill_table},
                                      {"expand plain", plain},
                                      {"expand long rows", long_rows},
                                      {"expand scaled", scaled},
                                      {"expand patchwork", patchwork},
                                      {"expand scaled in each form", scaled_in_each_form},
                                      {"expand scaled long rows", scaled_long_rows},
                                      {"expand brief", brief},
                                      {0}};
