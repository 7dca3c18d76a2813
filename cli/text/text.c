// The typesetter: it writes plain text as an ASS event, and has libass draw that.

#include "text.h"

#include <ingle/formats.h>

#include <ass/ass.h>
#include <stdlib.h>
#include <string.h>

#include "core/list.h"
#include "formats/byte_writer.h"

struct typesetter {
    text_engine *engine;
    ASS_Track *track;
    ASS_Style *style;
    ingle_report *report;
    bool wraps_any_script;
    uint8_t *coverage;  ///< The fill's, and after it the outline's.
    LIST(ingle_title_layer) layers;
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
    *opened = setter;
    return INGLE_OK;
}

void typesetter_close(typesetter *setter) {
    if (!setter) return;
    if (setter->track) ass_free_track(setter->track);
    text_engine_close(setter->engine);
    free(setter->coverage);
    free(setter->layers.items);
    free(setter);
}

// Markup

/// Whether `text` starts with kana, an ideograph, or their punctuation: U+3000 to U+9FFF, or
/// U+FF00 to U+FFFF.
static bool ideographic(const char *text) {
    uint8_t lead = (uint8_t)text[0];
    return (lead >= 0xE3 && lead <= 0xE9) || (lead == 0xEF && (uint8_t)text[1] >= 0xBC);
}

static bool among(const char *text, const char *characters) {
    char one[4] = {0};
    return strstr(characters, strncpy(one, text, 3));
}

/// Whether a line may break between the characters at `before` and `after`.
static bool may_break(const char *before, const char *after) {
    static const char opening[] = "「『（［｛〈《【〔〖〘";
    static const char trailing[] =
        "、。，．・：；？！」』）］｝〉》】〕〗〙ー〜～々ゝゞヽヾ\u3099\u309A"
        "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶﾞﾟ";
    return ideographic(before) && ideographic(after) && !among(before, opening) &&
           !among(after, trailing);
}

static void write_style(byte_writer *out, int style, bool bold) {
    ingle_emit_text(out, "{\\i%d\\b%d\\u%d}", !!(style & INGLE_STYLE_ITALIC),
                    bold || style & INGLE_STYLE_BOLD, !!(style & INGLE_STYLE_UNDERLINE));
}

/// A speaker's colour is as translucent as the rest of the letters, or more so.
static void write_color(byte_writer *out, ingle_color color, ingle_color fill) {
    int alpha = color.a ? (color.a * fill.a + 127) / 255 : fill.a;
    if (!color.a) color = fill;
    ingle_emit_text(out, "{\\1c&H%02X%02X%02X&\\1a&H%02X&}", color.b, color.g, color.r,
                    255 - alpha);
}

static void write_byte(byte_writer *out, char byte) {
    if (byte == '\n')
        ingle_emit_text(out, "\\N");
    else if (byte == '{' || byte == '}')
        ingle_emit_text(out, "\\%c", byte);
    else if (byte == '\\')
        // libass has no escape for it; an unseen word joiner disarms it.
        ingle_emit_text(out, "\\\u2060");
    else if (byte == '\t' || (uint8_t)byte >= ' ')
        emit(out, &byte, 1);
}

/// The request's text as libass reads it, for `free`; null if memory ran out.
/// `gap`, unless null, is put wherever Chinese or Japanese may wrap.
static char *text_markup(const text_request *request, const char *gap) {
    ingle_buffer markup = {0};
    byte_writer *out = &(byte_writer){.to = ingle_buffer_writer(&markup)};
    const char *text = request->text, *before = "";
    int style = 0;
    ingle_color color = {0};
    for (const char *at = text; *at; at++) {
        if ((*at & 0xC0) != 0x80) {
            if (gap && may_break(before, at)) emit(out, gap, strlen(gap));
            before = at;
            int wanted = request->styles ? request->styles[at - text] : 0;
            if (wanted != style) write_style(out, wanted, request->bold);
            style = wanted;
            if (request->colors && memcmp(&request->colors[at - text], &color, sizeof color) != 0) {
                color = request->colors[at - text];
                write_color(out, color, request->fill_color);
            }
        }
        write_byte(out, *at);
    }
    emit_u8(out, 0);
    if (!out->error) return (char *)markup.bytes;
    ingle_buffer_free(&markup);
    return NULL;
}

// Setting

static ingle_rect piece_rect(const ASS_Image *piece) {
    return (ingle_rect){piece->dst_x, piece->dst_y, piece->w, piece->h};
}

/// Whether a line could be too long, taking each character to be as wide as the line is high.
static bool may_wrap(const text_request *request) {
    double room = request->width - request->margin_left - request->margin_right, width = 0;
    for (const char *at = request->text; *at && width <= room; at++)
        if ((*at & 0xC0) != 0x80) width = *at == '\n' ? 0 : width + request->size;
    return width > room;
}

/// Older versions of libass wrap only at spaces, so Chinese and Japanese are given spaces of no
/// width; this is the markup for one, or null if none is needed. Such a space makes libass draw
/// each glyph apart, so smooth text gets them only if it may wrap, and gets them
/// with no height, which could move the baseline.
static const char *gap_for(const typesetter *setter, const text_request *request, bool hinted) {
    if (setter->wraps_any_script) return NULL;
    if (hinted) return "{\\fscx0} {\\fscx100}";
    return may_wrap(request) ? "{\\fscx0\\fscy0} {\\fscx100\\fscy100}" : NULL;
}

static ingle_status render(typesetter *setter, const text_request *request, bool hinted,
                           const ASS_Image **pieces) {
    enum { OUTLINE_ONLY = 1, OUTLINE_IN_BOX = 4 };
    // libass remembers where it put an event, so each text needs a fresh one.
    ASS_Track *track = setter->track;
    int style_index = track->events[0].Style;
    ass_free_event(track, 0);
    track->events[0] = (ASS_Event){.Duration = 1,
                                   .Style = style_index,
                                   .Text = text_markup(request, gap_for(setter, request, hinted))};
    if (!track->events[0].Text) return ingle_no_memory(setter->report);
    ASS_Style *style = setter->style;
    style->FontSize = request->size;
    style->Outline = request->outline;
    style->Bold = request->bold;
    style->PrimaryColour = hinted ? 0 : color_to_ass(request->fill_color);
    style->OutlineColour = hinted ? 0 : color_to_ass(request->outline_color);
    style->BackColour = color_to_ass(request->box_color);
    style->BorderStyle = request->padding > 0 ? OUTLINE_IN_BOX : OUTLINE_ONLY;
    style->Shadow = request->padding;
    style->Alignment = position_to_ass(request->position);
    style->MarginL = request->margin_left;
    style->MarginR = request->margin_right;
    style->MarginV = request->margin_y;
    track->PlayResX = request->width;
    track->PlayResY = request->height;
    ass_set_frame_size(setter->engine->renderer, request->width, request->height);
    ass_set_storage_size(setter->engine->renderer, request->width, request->height);
    ass_set_hinting(setter->engine->renderer, hinted ? ASS_HINTING_LIGHT : ASS_HINTING_NONE);
    *pieces = ass_render_frame(setter->engine->renderer, track, 0, NULL);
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

ingle_status typesetter_layers(typesetter *setter, const text_request *request,
                               text_layers *layers) {
    const ASS_Image *piece;
    *layers = (text_layers){0};
    ingle_status status = render(setter, request, false, &piece);
    if (status) return status;
    setter->layers.count = 0;
    for (; piece; piece = piece->next) {
        if (!piece->w || !piece->h) continue;
        ingle_surface coverage = {piece->bitmap, piece->w, piece->h, piece->stride};
        ingle_rect ink = inked(coverage);
        if (ingle_rect_empty(ink)) continue;
        ingle_title_layer layer = {ingle_surface_crop(coverage, ink), piece->dst_x + ink.x,
                                   piece->dst_y + ink.y, color_from_ass(piece->color)};
        if (!LIST_ADD(setter->layers, layer)) return ingle_no_memory(setter->report);
        layers->box =
            ingle_rect_union(layers->box, (ingle_rect){layer.x, layer.y, ink.width, ink.height});
    }
    layers->items = setter->layers.items;
    layers->count = setter->layers.count;
    return INGLE_OK;
}

ingle_status typesetter_draw(typesetter *setter, const text_request *request, text_image *image) {
    const ASS_Image *pieces;
    *image = (text_image){0};
    ingle_status status = render(setter, request, true, &pieces);
    if (status) return status;
    ingle_rect box = {0};
    for (const ASS_Image *piece = pieces; piece; piece = piece->next)
        box = ingle_rect_union(box, piece_rect(piece));
    if (ingle_rect_empty(box)) return INGLE_OK;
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
