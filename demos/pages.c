// Double buffering in one buffer. While one page of 01AAABBB shows, the other is cleared and the
// next picture drawn into it from the top down; then a new palette flips them.

#include <stdlib.h>

#include "demos.h"
#include "pages_sea.h"

/// While the buffer is revealed, flips come this many steps apart, slowly enough to follow.
enum { REVEALED_STEPS = 2 * SEA_RATE };

enum { CLEARED = -1 };

static const ingle_time natural_length = SEA_STEPS / SEA_RATE * INGLE_SECOND;

typedef struct {
    ingle_source source;
    int64_t loops;  ///< Of the animation, in the source's length.
    ingle_layout layout;
    ingle_palette palette;
    ingle_rect changed;
    ingle_damage damage;
    bool revealed, continues;
    int held[2][SEA_HEIGHT];  ///< For each row of each page, 1 more than the step that it holds.
    uint8_t pixels[SEA_HEIGHT][SEA_WIDTH];
    seascape sea;
} pages_demo;

/// Puts a row of a step, or of nothing, into a page that does not hold it already.
static void draw_row(pages_demo *self, int page, int y, int step) {
    if (self->held[page][y] == step + 1) return;
    self->held[page][y] = step + 1;
    uint8_t values[SEA_WIDTH] = {0};
    if (step != CLEARED) seascape_row(&self->sea, step, y, values);
    ingle_page_copy(&(ingle_page_copy_desc){.target = {self->pixels[y], SEA_WIDTH, 1, 0},
                                            .page = self->layout.pages[page],
                                            .source = {values, SEA_WIDTH, 1, 0}});
    self->changed = ingle_rect_union(self->changed, (ingle_rect){0, y, SEA_WIDTH, 1});
    self->source.work.pixels_drawn += SEA_WIDTH;
}

/// Gives every index a colour of its own: page A is its red, and page B its green and blue.
static void reveal(ingle_palette *palette) {
    for (int a = 0; a < 8; a++)
        for (int b = 0; b < 8; b++)
            palette->colors[64 | a << 3 | b] = (ingle_color){
                (uint8_t)(36 * a), (uint8_t)(10 * a + 26 * b), (uint8_t)(36 * b), 255};
}

static ingle_status pages_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                ingle_report *report) {
    (void)report;
    pages_demo *self = (pages_demo *)source;
    int stride = self->revealed ? REVEALED_STEPS : 1;
    int64_t rows_in_length = self->loops * (SEA_STEPS / stride) * SEA_HEIGHT;
    int64_t rows = ingle_muldiv(time % source->length, rows_in_length, source->length, NULL);
    int64_t flips = rows / SEA_HEIGHT;
    int step = (int)(flips * stride % SEA_STEPS);
    int shown = (int)(flips % 2), beam = (int)(rows % SEA_HEIGHT);

    self->changed = (ingle_rect){0};
    for (int y = 0; y < SEA_HEIGHT; y++) {
        draw_row(self, shown, y, step);
        draw_row(self, !shown, y, y < beam ? (step + stride) % SEA_STEPS : CLEARED);
    }
    ingle_palette palette;
    ingle_palette_clear(&palette);
    if (self->revealed)
        reveal(&palette);
    else
        ingle_page_show(self->layout.pages[shown], sea_colors, &palette);

    self->damage = (ingle_damage){&self->changed, !ingle_rect_empty(self->changed),
                                  ingle_palette_update(&self->palette, &palette)};
    *frame = (ingle_frame){.surface = {(uint8_t *)self->pixels, SEA_WIDTH, SEA_HEIGHT, 0},
                           .palette = &self->palette,
                           .damage = self->continues ? &self->damage : NULL,
                           .time = time,
                           .until = time + (time < INGLE_FOREVER)};
    self->continues = true;
    return INGLE_OK;
}

static bool pages_event(ingle_source *source, const ingle_event *event) {
    pages_demo *self = (pages_demo *)source;
    if (event->type != INGLE_EVENT_KEY_DOWN || event->key != 'r') return false;
    self->revealed = !self->revealed;
    return true;
}

static ingle_status pages_loop(ingle_source *source, ingle_time wanted, ingle_report *report) {
    if (!wanted) return INGLE_OK;
    pages_demo *self = (pages_demo *)source;
    self->loops = wanted < natural_length ? 1 : (wanted - natural_length / 2) / natural_length + 1;
    source->length = wanted;
    if (wanted % natural_length)
        ingle_warn(report, "to loop in that time, the animation runs at %lld%% of its speed",
                   (long long)ingle_muldiv(100 * self->loops, natural_length, wanted, NULL));
    return INGLE_OK;
}

static void pages_destroy(ingle_source *source) {
    free(source);
}

ingle_status pages_create(const demo_options *options, ingle_source **source) {
    static const ingle_source_ops ops = {
        .frame = pages_frame, .event = pages_event, .loop = pages_loop, .destroy = pages_destroy};
    pages_demo *self = calloc(1, sizeof *self);
    *source = (ingle_source *)self;
    if (!self) return ingle_no_memory(options->report);
    self->source = (ingle_source){
        .ops = &ops, .width = SEA_WIDTH, .height = SEA_HEIGHT, .length = natural_length};
    self->loops = 1;
    ingle_layout_parse("01AAABBB", &self->layout, NULL);
    ingle_layout_claim((ingle_surface){(uint8_t *)self->pixels, SEA_WIDTH, SEA_HEIGHT, 0},
                       &self->layout);
    seascape_prepare(&self->sea);
    return INGLE_OK;
}
