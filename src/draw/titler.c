// Title n lives in page n % 3. What every page holds, the hidden ones too, follows from the time
// alone, so a frame has the same indices however it was reached.

#include <ingle/core/planes.h>
#include <ingle/core/titler.h>

#include <stdlib.h>

#include "core/numbers.h"

enum { PAGES = 3, STRIPS = 8, NO_TITLE = -1 };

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

/// The last title that has started by `time`, or NO_TITLE.
static int title_at(const titler *self, ingle_time time) {
    int low = 0, high = self->desc.title_count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (self->titles[middle].start <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

/// How many strips of the title after next are drawn by `time`. Lowers `until` to the next one.
static int strips_due(const ingle_title *showing, ingle_time time, ingle_time *until) {
    ingle_time idle_from = showing->start + showing->fade_in;
    ingle_time idle = showing->end - showing->fade_out - idle_from;
    ingle_time interval = max_i64(1, min_i64(strip_interval, idle / (STRIPS + 1)));
    int strips = (int)min_i64(STRIPS, max_i64(0, time - idle_from) / interval);
    if (strips < STRIPS) *until = min_i64(*until, idle_from + (strips + 1) * interval);
    return strips;
}

/// What belongs in the page of `title` once `strips` of it are due: until then, its last tenant.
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

static int fraction(ingle_time part, ingle_time whole) {
    return (int)ingle_muldiv(part, INGLE_FULL, whole, NULL);
}

/// Sets the palette for `time`, and gives the time at which it next changes.
static ingle_time choose_palette(const titler *self, int showing, ingle_time time,
                                 ingle_palette *palette) {
    if (showing == NO_TITLE || time >= self->titles[showing].end)
        return showing + 1 < self->desc.title_count ? self->titles[showing + 1].start
                                                    : INGLE_FOREVER;
    const ingle_title *title = &self->titles[showing];
    ingle_page page = self->layout.pages[showing % PAGES];
    ingle_color clear = self->colors[INGLE_TITLE_CLEAR];
    ingle_time shown = time - title->start, left = title->end - time;
    if (shown < title->fade_in && showing && title[-1].end == title->start) {
        ingle_page_dissolve(self->layout.pages[(showing - 1) % PAGES], self->colors, page,
                            self->colors, fraction(shown, title->fade_in), palette);
    } else if (shown < title->fade_in) {
        ingle_page_fade(page, self->colors, clear, fraction(title->fade_in - shown, title->fade_in),
                        palette);
    } else if (left <= title->fade_out) {
        ingle_page_fade(page, self->colors, clear,
                        fraction(title->fade_out - left, title->fade_out), palette);
    } else {
        ingle_page_show(page, self->colors, palette);
        return title->end - title->fade_out;
    }
    return time + 1;
}

static ingle_status titler_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                 ingle_report *report) {
    titler *self = (titler *)source;
    bool continues = self->continues;
    self->continues = false;
    for (int page = 0; page < PAGES; page++) self->changed[page] = (ingle_rect){0};

    int showing = title_at(self, time);
    ingle_palette palette = {0};
    ingle_time until = choose_palette(self, showing, time, &palette);
    ingle_status status = update_pages(self, max_int(showing, 0), time, &until, report);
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

static ingle_status check_titles(const ingle_titler_desc *desc) {
    if (!desc->bitmap || desc->title_count < 0 || (desc->title_count && !desc->titles))
        return ingle_fail(desc->report, INGLE_INVALID, "a titler needs titles and their bitmaps");
    ingle_time free_from = 0;
    for (int i = 0; i < desc->title_count; i++) {
        const ingle_title *title = &desc->titles[i];
        if (title->start < free_from || title->end <= title->start || title->fade_in < 0 ||
            title->fade_out < 0)
            return ingle_fail(desc->report, INGLE_INVALID,
                              "title %d is out of order, has no length or has a negative fade", i);
        free_from = title->end;
    }
    return INGLE_OK;
}

static void copy_titles(titler *self, const ingle_title *titles, int count) {
    for (int i = 0; i < count; i++) {
        ingle_title title = titles[i];
        ingle_time third = (title.end - title.start) / 3;
        bool dissolves = i + 1 < count && titles[i + 1].start == title.end;
        title.fade_in = min_i64(title.fade_in, third);
        title.fade_out = dissolves ? 0 : min_i64(title.fade_out, third);
        self->titles[i] = title;
        self->source.length = title.end;
    }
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
    ingle_status status = check_titles(desc);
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
    copy_titles(self, desc->titles, desc->title_count);
    choose_colors(self->colors, desc);
    ingle_layout_parse("01AABBCC", &self->layout, NULL);
    ingle_layout_claim(self->surface, &self->layout);
    *source = &self->source;
    return INGLE_OK;
}
