// Title n lives in page n % 3. What every page holds, the hidden ones too, follows from the time
// alone, so a frame has the same indices however it was reached.

#include <ingle/core/planes.h>
#include <ingle/core/titler.h>

#include <stdlib.h>

#include "core/numbers.h"
#include "draw/title_times.h"

enum { PAGES = 3, STRIPS = 8 };

/// The longest wait between two strips.
static const ingle_time strip_interval = INGLE_SECOND / 60;

typedef struct {
    int title, strips;
} page_contents;

typedef struct {
    ingle_source source;
    ingle_titler_desc desc;
    ingle_layout layout;
    ingle_color colors[4];
    ingle_surface surface;
    ingle_palette palette;
    page_contents contents[PAGES];
    ingle_rect inked[PAGES];  ///< Each page is clear outside this.
    ingle_title_bitmap bitmap;
    int bitmap_title;
    ingle_rect changed[PAGES];
    ingle_damage damage;
    bool continues;  ///< The caller has the last frame, so damage against it means something.
    ingle_title titles[];
} titler;

/// How many strips of the title after next are drawn by `time`. Lowers `until` to the next one.
static int strips_due(const ingle_title *showing, ingle_time time, ingle_time *until) {
    ingle_time idle_from = showing->start + showing->fade_in;
    ingle_time idle = showing->end - showing->fade_out - idle_from;
    ingle_time interval = max_i64(1, min_i64(strip_interval, idle / (STRIPS + 1)));
    int strips = (int)min_i64(STRIPS, max_i64(0, time - idle_from) / interval);
    if (strips < STRIPS) *until = min_i64(*until, idle_from + (strips + 1) * interval);
    return strips;
}

/// What belongs in the page of `title` when `strips` of it are due. Before the first strip, the
/// page still holds the title that had it last.
static page_contents contents_for(const titler *self, int title, int strips) {
    if (title >= self->desc.title_count || !strips)
        return (page_contents){max_int(title - PAGES, NO_TITLE), STRIPS};
    return (page_contents){title, strips};
}

static void count_change(titler *self, int page, ingle_rect rect) {
    self->changed[page] = ingle_rect_union(self->changed[page], rect);
    self->source.work.pixels_drawn += (uint64_t)rect.width * (uint64_t)rect.height;
}

static ingle_status fetch_bitmap(titler *self, int title, ingle_report *report) {
    if (self->bitmap_title == title) return INGLE_OK;
    self->bitmap_title = NO_TITLE;
    self->bitmap = (ingle_title_bitmap){0};
    ingle_status status = self->desc.bitmap(self->desc.user, title, &self->bitmap, report);
    if (status) return status;
    if (!ingle_surface_valid(self->bitmap.surface))
        return ingle_fail(report, INGLE_INVALID, "the bitmap of title %d is not valid", title);
    self->bitmap_title = title;
    return INGLE_OK;
}

static void draw_strips(titler *self, int page, int from, int to) {
    const ingle_title_bitmap *bitmap = &self->bitmap;
    ingle_rect whole = ingle_rect_intersect(
        (ingle_rect){bitmap->x, bitmap->y, bitmap->surface.width, bitmap->surface.height},
        ingle_surface_rect(self->surface));
    int top = whole.height * from / STRIPS, bottom = whole.height * to / STRIPS;
    if (top == bottom) return;
    ingle_rect rect = {whole.x, whole.y + top, whole.width, bottom - top};
    ingle_page_copy(&(ingle_page_copy_desc){.target = ingle_surface_crop(self->surface, rect),
                                            .page = self->layout.pages[page],
                                            .source = bitmap->surface,
                                            .x = bitmap->x - rect.x,
                                            .y = bitmap->y - rect.y});
    self->inked[page] = ingle_rect_union(self->inked[page], rect);
    count_change(self, page, rect);
}

static ingle_status update_page(titler *self, int page, page_contents wanted,
                                ingle_report *report) {
    page_contents *held = &self->contents[page];
    if (held->title != wanted.title || held->strips > wanted.strips) {
        ingle_page_clear(ingle_surface_crop(self->surface, self->inked[page]),
                         self->layout.pages[page]);
        count_change(self, page, self->inked[page]);
        self->inked[page] = (ingle_rect){0};
        *held = (page_contents){wanted.title, 0};
    }
    if (wanted.title == NO_TITLE || held->strips == wanted.strips) return INGLE_OK;
    ingle_status status = fetch_bitmap(self, wanted.title, report);
    if (status) return status;
    draw_strips(self, page, held->strips, wanted.strips);
    *held = wanted;
    return INGLE_OK;
}

static ingle_status update_pages(titler *self, int showing, ingle_time time, ingle_time *until,
                                 ingle_report *report) {
    int strips[PAGES] = {STRIPS, STRIPS, 0};
    if (showing + 2 < self->desc.title_count)
        strips[2] = strips_due(&self->titles[showing], time, until);
    ingle_status status = INGLE_OK;
    for (int ahead = 0; ahead < PAGES && !status; ahead++)
        status = update_page(self, (showing + ahead) % PAGES,
                             contents_for(self, showing + ahead, strips[ahead]), report);
    return status;
}

static void choose_palette(const titler *self, title_moment now, ingle_palette *palette) {
    if (now.phase == TITLE_ABSENT) return;
    ingle_page page = self->layout.pages[now.title % PAGES];
    if (now.phase == TITLE_DISSOLVING)
        ingle_page_dissolve(self->layout.pages[(now.title - 1) % PAGES], self->colors, page,
                            self->colors, now.amount, palette);
    else if (now.phase == TITLE_FADING)
        ingle_page_fade(page, self->colors, self->colors[INGLE_TITLE_CLEAR], now.amount, palette);
    else
        ingle_page_show(page, self->colors, palette);
}

static ingle_status titler_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                 ingle_report *report) {
    titler *self = (titler *)source;
    bool continues = self->continues;
    self->continues = false;
    for (int page = 0; page < PAGES; page++) self->changed[page] = (ingle_rect){0};

    title_moment now = ingle_titles_at(self->titles, self->desc.title_count, time);
    ingle_palette palette = {0};
    ingle_time until = now.until;
    choose_palette(self, now, &palette);
    ingle_status status = update_pages(self, max_int(now.title, 0), time, &until, report);
    if (status) return status;

    self->damage = (ingle_damage){.rects = self->changed,
                                  .colors = ingle_palette_update(&self->palette, &palette)};
    for (int page = 0; page < PAGES; page++)
        if (!ingle_rect_empty(self->changed[page]))
            self->changed[self->damage.rect_count++] = self->changed[page];
    *frame = (ingle_frame){.surface = self->surface,
                           .palette = &self->palette,
                           .damage = continues ? &self->damage : NULL,
                           .time = time,
                           .until = until};
    self->continues = true;
    return INGLE_OK;
}

static void titler_destroy(ingle_source *source) {
    ingle_surface_free(&((titler *)source)->surface);
    free(source);
}

static void choose_colors(ingle_color *colors, const ingle_titler_desc *desc) {
    colors[INGLE_TITLE_FILL] = desc->fill ? *desc->fill : (ingle_color){255, 255, 255, 255};
    colors[INGLE_TITLE_OUTLINE] = desc->outline ? *desc->outline : (ingle_color){0, 0, 0, 255};
    colors[INGLE_TITLE_EDGE] =
        ingle_color_mix(colors[INGLE_TITLE_CLEAR], colors[INGLE_TITLE_OUTLINE], INGLE_FULL / 2);
}

ingle_status ingle_titler_create(const ingle_titler_desc *desc, ingle_source **source) {
    static const ingle_source_ops ops = {.frame = titler_frame, .destroy = titler_destroy};
    if (source) *source = NULL;
    if (!desc || !source) return INGLE_INVALID;
    if (!desc->bitmap || desc->title_count < 0 || (desc->title_count && !desc->titles))
        return ingle_fail(desc->report, INGLE_INVALID, "a titler needs titles and their bitmaps");
    ingle_status status = ingle_titles_check(desc->titles, desc->title_count, desc->report);
    if (status) return status;
    titler *self = calloc(1, sizeof *self + (size_t)desc->title_count * sizeof(ingle_title));
    if (!self) return ingle_no_memory(desc->report);
    status = ingle_surface_alloc(desc->width, desc->height, &self->surface, desc->report);
    if (status) {
        free(self);
        return status;
    }
    self->source =
        (ingle_source){.ops = &ops, .width = desc->width, .height = desc->height, .ends = true};
    self->desc = *desc;
    self->bitmap_title = NO_TITLE;
    self->source.length = ingle_titles_copy(self->titles, desc->titles, desc->title_count);
    choose_colors(self->colors, desc);
    ingle_layout_parse("01AABBCC", &self->layout, NULL);
    ingle_layout_claim(self->surface, &self->layout);
    *source = &self->source;
    return INGLE_OK;
}
