#include "text.h"

#include <ass/ass.h>
#include <stdlib.h>
#include <string.h>

#include "markup.h"

struct typesetter {
    text_engine *engine;
    ASS_Track *track;
    ASS_Style *style;
    ingle_report *report;
    bool wraps_any_script;
    uint8_t *coverage;  ///< The fill's, and after it the outline's.
};

static bool make_track(typesetter *setter, const char *font) {
    ASS_Track *track = setter->track = ass_new_track(setter->engine->library);
    int style = track ? ass_alloc_style(track) : -1;
    if (style < 0 || ass_alloc_event(track) < 0) return false;
    track->track_type = TRACK_TYPE_ASS;
    track->Kerning = track->ScaledBorderAndShadow = 1;
    track->events[0].Style = style;
    ass_track_set_feature(track, ASS_FEATURE_BIDI_BRACKETS, 1);
#if LIBASS_VERSION >= 0x01700000
    setter->wraps_any_script = !ass_track_set_feature(track, ASS_FEATURE_WRAP_UNICODE, 1);
#endif
    setter->style = &track->styles[style];
    // An encoding of -1 takes the direction of the text from its first letter.
    *setter->style = (ASS_Style){.Name = strdup("Title"),
                                 .FontName = strdup(font),
                                 .ScaleX = 1,
                                 .ScaleY = 1,
                                 .BorderStyle = 1,
                                 .Encoding = -1};
    return setter->style->Name && setter->style->FontName;
}

ingle_status typesetter_open(const char *font, typesetter **opened, ingle_report *report) {
    typesetter *setter = calloc(1, sizeof *setter);
    *opened = NULL;
    if (!setter) return ingle_no_memory(report);
    setter->report = report;
    ingle_status status = text_engine_open(font, &setter->engine, report);
    if (!status && !make_track(setter, setter->engine->font)) status = ingle_no_memory(report);
    if (status) {
        typesetter_close(setter);
        return status;
    }
    ass_set_hinting(setter->engine->renderer, ASS_HINTING_LIGHT);
    *opened = setter;
    return INGLE_OK;
}

void typesetter_close(typesetter *setter) {
    if (!setter) return;
    if (setter->track) ass_free_track(setter->track);
    text_engine_close(setter->engine);
    free(setter->coverage);
    free(setter);
}

static ingle_rect rect_of(const ASS_Image *piece) {
    return (ingle_rect){piece->dst_x, piece->dst_y, piece->w, piece->h};
}

static ingle_status render(typesetter *setter, const text_request *request,
                           const ASS_Image **pieces, ingle_rect *box) {
    static const int rows[] = {VALIGN_SUB, VALIGN_CENTER, VALIGN_TOP};
    // libass remembers where it put an event, so each text needs a fresh one.
    ASS_Track *track = setter->track;
    int style_index = track->events[0].Style;
    ass_free_event(track, 0);
    track->events[0] = (ASS_Event){.Duration = 1,
                                   .Style = style_index,
                                   .Text = text_markup(request, !setter->wraps_any_script)};
    if (!track->events[0].Text) return ingle_no_memory(setter->report);
    ASS_Style *style = setter->style;
    style->FontSize = request->size;
    style->Outline = request->outline;
    style->Bold = request->bold;
    style->Alignment =
        rows[(request->position - 1) / 3] | (HALIGN_LEFT + (request->position - 1) % 3);
    style->MarginL = style->MarginR = request->margin_x;
    style->MarginV = request->margin_y;
    track->PlayResX = request->width;
    track->PlayResY = request->height;
    ass_set_frame_size(setter->engine->renderer, request->width, request->height);
    ass_set_storage_size(setter->engine->renderer, request->width, request->height);
    *pieces = ass_render_frame(setter->engine->renderer, track, 0, NULL);
    *box = (ingle_rect){0};
    for (const ASS_Image *piece = *pieces; piece; piece = piece->next)
        *box = ingle_rect_union(*box, rect_of(piece));
    return INGLE_OK;
}

static void add_coverage(uint8_t *restrict to, const uint8_t *restrict from, int count) {
    for (int x = 0; x < count; x++) {
        uint8_t room = (uint8_t)~to[x];
        to[x] = (uint8_t)(to[x] + (from[x] < room ? from[x] : room));
    }
}

static bool blank(ingle_surface surface, ingle_rect rect) {
    uint8_t ink = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const uint8_t *row = ingle_surface_row(surface, y) + rect.x;
        for (int x = 0; x < rect.width; x++) ink |= row[x];
    }
    return !ink;
}

/// The part of `surface` that has ink. libass pads its bitmaps.
static ingle_rect inked(ingle_surface surface) {
    ingle_rect box = ingle_surface_rect(surface);
    while (box.height && blank(surface, (ingle_rect){0, box.height - 1, box.width, 1}))
        box.height--;
    if (!box.height) return (ingle_rect){0};
    while (blank(surface, (ingle_rect){box.width - 1, 0, 1, box.height})) box.width--;
    while (blank(surface, (ingle_rect){0, box.y, box.width, 1})) box.y++;
    while (blank(surface, (ingle_rect){box.x, 0, 1, box.height})) box.x++;
    return (ingle_rect){box.x, box.y, box.width - box.x, box.height - box.y};
}

ingle_status typesetter_draw(typesetter *setter, const text_request *request, text_image *image) {
    const ASS_Image *pieces;
    ingle_rect box;
    *image = (text_image){0};
    ingle_status status = render(setter, request, &pieces, &box);
    if (status || ingle_rect_empty(box)) return status;
    size_t area = (size_t)box.width * (size_t)box.height;
    free(setter->coverage);
    setter->coverage = calloc(2, area);
    if (!setter->coverage) return ingle_no_memory(setter->report);
    ingle_surface fill = {setter->coverage, box.width, box.height, 0};
    ingle_surface outline = {setter->coverage + area, box.width, box.height, 0};
    for (const ASS_Image *piece = pieces; piece; piece = piece->next) {
        ingle_surface layer = piece->type == IMAGE_TYPE_CHARACTER ? fill : outline;
        for (int y = 0; piece->w && y < piece->h; y++)
            add_coverage(ingle_surface_row(layer, piece->dst_y - box.y + y) + piece->dst_x - box.x,
                         piece->bitmap + (ptrdiff_t)y * piece->stride, piece->w);
    }
    ingle_rect ink = inked(request->outline > 0 ? outline : fill);
    *image = (text_image){{box.x + ink.x, box.y + ink.y, ink.width, ink.height},
                          ingle_surface_crop(fill, ink),
                          ingle_surface_crop(outline, ink)};
    return INGLE_OK;
}
