// AngelCode's BMFont files. The text, XML and binary forms all hold the same records.

#include <ingle/formats/fonts.h>

#include <expat.h>
#include <strings.h>

#include "core/numbers.h"
#include "core/utf8.h"
#include "formats/art/art.h"

enum { MAX_PAGES = 256, MAX_FILE_BYTES = 64 << 20, MAX_FIELDS = 10 };
enum { BLUE = 1, GREEN = 2, RED = 4, ALPHA = 8 };

typedef enum { COMMON, PAGE, CHAR, KERNING, OTHER } record_kind;

/// Each kind's fields, in the order of its binary form.
static const struct {
    const char *name, *fields[MAX_FIELDS];
    int8_t bytes[MAX_FIELDS];  ///< In that form; negative if it is signed.
    unsigned needed;           ///< A bit for each field that must be given.
} kinds[] = {
    [COMMON] = {"common", {"lineHeight"}, {2}, 0x1},
    [PAGE] = {"page", {"id"}, {0}, 0},
    [CHAR] = {"char",
              {"id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl"},
              {-4, 2, 2, 2, 2, -2, -2, -2, 1, 1},
              0x9f},
    [KERNING] = {"kerning", {"first", "second", "amount"}, {-4, -4, -2}, 0x7},
};

typedef struct {
    record_kind kind;
    int values[MAX_FIELDS];
    unsigned given;
    cursor file;  ///< The name of a page's picture.
} record;

typedef struct {
    ingle_rect rect;
    int page, channel;
    int start;  ///< Of its pixels among the cutouts; 0 if it has none.
} glyph_source;

typedef struct {
    ingle_report *report;
    ingle_status status;
    linked_file file;
    XML_Parser xml;
    long line;  ///< 0 in the binary form.
    int line_height;
    char *pages[MAX_PAGES];
    LIST(ingle_glyph) glyphs;
    LIST(glyph_source) sources;  ///< One for each glyph.
    LIST(ingle_kerning) kernings;
    cutouts art;
} reader;

static void refuse(reader *in, record_kind kind, const char *fault, const char *field) {
    if (in->status) return;
    ingle_explain(in->report, "a %s record has %s %s", kinds[kind].name, fault, field);
    if (in->line) ingle_explain(in->report, "line %ld: %s", in->line, in->report->message);
    in->status = INGLE_CORRUPT;
}

static uint32_t code_of(int id) {
    return id < 0 ? REPLACEMENT_CHARACTER : (uint32_t)id;
}

/// Gives false if there was not the memory.
static bool keep_record(reader *in, const record *next) {
    const int *value = next->values;
    if (next->kind == COMMON) {
        in->line_height = value[0];
        return true;
    }
    if (next->kind == KERNING)
        return LIST_ADD(in->kernings,
                        (ingle_kerning){code_of(value[0]), code_of(value[1]), value[2]});
    if (next->kind == PAGE) {
        free(in->pages[value[0]]);
        char *name = in->pages[value[0]] = calloc(next->file.left + 1, 1);
        if (name && next->file.left) memcpy(name, next->file.at, next->file.left);
        return in->pages[value[0]];
    }
    ingle_glyph glyph = {code_of(value[0]), .x = value[5], .y = value[6], .advance = value[7]};
    glyph_source source = {{value[1], value[2], value[3], value[4]}, value[8], value[9], 0};
    return LIST_ADD(in->glyphs, glyph) && LIST_ADD(in->sources, source);
}

static void end_record(reader *in, const record *next) {
    record_kind kind = next->kind;
    if (kind == OTHER) return;
    for (int i = 0; i < MAX_FIELDS && kinds[kind].fields[i]; i++) {
        const char *field = kinds[kind].fields[i];
        bool page = kind == PAGE || !strcmp(field, "page"), code = abs(kinds[kind].bytes[i]) == 4;
        int low = page ? 0 : -INGLE_MAX_SIDE, high = page ? MAX_PAGES - 1 : INGLE_MAX_SIDE;
        if ((kinds[kind].needed & ~next->given) >> i & 1) refuse(in, kind, "no", field);
        if (!code && (next->values[i] < low || next->values[i] > high))
            refuse(in, kind, "an impossible", field);
    }
    if (kind == PAGE && !next->file.left) refuse(in, kind, "no", "file");
    if (!in->status && !keep_record(in, next)) in->status = ingle_no_memory(in->report);
}

// Text and XML

static bool is_word(cursor text, const char *word) {
    return text.left == strlen(word) && !strncasecmp((const char *)text.at, word, text.left);
}

static record begin_record(cursor name) {
    record next = {0};
    while (next.kind < OTHER && !is_word(name, kinds[next.kind].name)) next.kind++;
    return next;
}

static bool starts_with(cursor text, const char *set) {
    return text.left && *text.at && strchr(set, *text.at);
}

/// Reads a decimal number, to the nearest whole one, since some tools write fractions.
static bool read_number(cursor text, int *value) {
    static const char digits[] = "0123456789";
    int sign = starts_with(text, "+-") && read_u8(&text) == '-' ? -1 : 1;
    if (!starts_with(text, digits)) return false;
    int64_t whole = 0;
    while (starts_with(text, digits))
        whole = min_i64(whole * 10 + read_u8(&text) - '0', INT_MAX - 1);
    if (starts_with(text, ".")) {
        skip_bytes(&text, 1);
        whole += starts_with(text, "56789");
        while (starts_with(text, digits)) skip_bytes(&text, 1);
    }
    *value = sign * (int)whole;
    return !text.left;
}

static void set_field(reader *in, record *next, cursor key, cursor value) {
    if (next->kind == OTHER) return;
    if (is_word(key, "file")) next->file = value;
    const char *const *fields = kinds[next->kind].fields;
    for (int i = 0; i < MAX_FIELDS && fields[i]; i++) {
        if (!is_word(key, fields[i])) continue;
        next->given |= 1U << i;
        if (!read_number(value, &next->values[i]))
            refuse(in, next->kind, "no number for its", fields[i]);
    }
}

static cursor take_until(cursor *text, const char *ends) {
    cursor rest = *text;
    while (rest.left && !starts_with(rest, ends)) skip_bytes(&rest, 1);
    return take_cursor(text, text->left - rest.left);
}

static bool skip_blanks(cursor *line) {
    while (starts_with(*line, " \t")) skip_bytes(line, 1);
    return line->left;
}

/// Quotes are never escaped, so one closes a value only at the end of a word: `letter="""`.
static cursor take_value(cursor *line) {
    if (!starts_with(*line, "\"")) return take_until(line, " \t");
    skip_bytes(line, 1);
    cursor rest = *line;
    while (rest.left && !(read_u8(&rest) == '"' && (!rest.left || starts_with(rest, " \t")))) {
    }
    cursor value = take_cursor(line, line->left - rest.left);
    if (value.left && value.at[value.left - 1] == '"') value.left--;
    return value;
}

static void read_text(reader *in) {
    cursor text = linked_bytes(&in->file);
    if (has_text(text, 0, "\xef\xbb\xbf")) skip_bytes(&text, 3);
    for (in->line = 1; text.left && !in->status; in->line++) {
        cursor line = take_until(&text, "\r\n");
        skip_bytes(&text, has_text(text, 0, "\r\n") ? 2 : 1);
        skip_blanks(&line);
        record next = begin_record(take_until(&line, " \t"));
        while (skip_blanks(&line)) {
            cursor key = take_until(&line, "= \t");
            if (!skip_blanks(&line) || *line.at != '=') continue;
            skip_bytes(&line, 1);
            skip_blanks(&line);
            set_field(in, &next, key, take_value(&line));
        }
        end_record(in, &next);
    }
}

static cursor cursor_of(const char *text) {
    return (cursor){.at = (const uint8_t *)text, .left = strlen(text)};
}

static void XMLCALL on_element(void *user, const char *name, const char **attributes) {
    reader *in = user;
    in->line = (long)XML_GetCurrentLineNumber(in->xml);
    record next = begin_record(cursor_of(name));
    for (; *attributes; attributes += 2)
        set_field(in, &next, cursor_of(attributes[0]), cursor_of(attributes[1]));
    end_record(in, &next);
    if (in->status) XML_StopParser(in->xml, XML_FALSE);
}

static void read_xml(reader *in, cursor text) {
    in->xml = XML_ParserCreate(NULL);
    if (!in->xml) {
        in->status = ingle_no_memory(in->report);
        return;
    }
    XML_SetUserData(in->xml, in);
    XML_SetStartElementHandler(in->xml, on_element);
    if (!XML_Parse(in->xml, (const char *)text.at, (int)text.left, XML_TRUE) && !in->status) {
        enum XML_Error error = XML_GetErrorCode(in->xml);
        in->status =
            error == XML_ERROR_NO_MEMORY
                ? ingle_no_memory(in->report)
                : ingle_fail(in->report, INGLE_CORRUPT, "line %ld: bad XML: %s",
                             (long)XML_GetCurrentLineNumber(in->xml), XML_ErrorString(error));
    }
    XML_ParserFree(in->xml);
}

// Binary

static int read_field(cursor *block, int bytes) {
    if (bytes == -4) return (int32_t)read_le32(block);
    if (bytes == -2) return (int16_t)read_le16(block);
    return bytes == 2 ? read_le16(block) : bytes ? read_u8(block) : 0;
}

static void read_block(reader *in, record_kind kind, cursor *block) {
    for (int count = 0; block->left && !in->status && !(kind == COMMON && count); count++) {
        record next = {kind, .given = UINT_MAX};
        for (int i = 0; i < MAX_FIELDS; i++)
            next.values[i] = read_field(block, kinds[kind].bytes[i]);
        if (kind == PAGE) {
            next.values[0] = count;
            next.file = take_cursor(block, strnlen((const char *)block->at, block->left));
            skip_bytes(block, 1);
        }
        if (!block->exhausted) end_record(in, &next);
    }
}

static void read_binary(reader *in, cursor file) {
    enum { VERSION = 3, FIRST_BLOCK = 2 };
    skip_bytes(&file, 3);
    int version = read_u8(&file);
    if (version != VERSION && !file.exhausted)
        in->status = ingle_fail(in->report, INGLE_UNSUPPORTED,
                                "it is binary version %d of BMFont; Ingle reads 3", version);
    while (file.left && !in->status) {
        int kind = read_u8(&file) - FIRST_BLOCK;
        cursor block = take_cursor(&file, read_le32(&file));
        if (kind >= COMMON && kind < OTHER) read_block(in, (record_kind)kind, &block);
        if (!in->status && (file.exhausted || block.exhausted))
            in->status = ingle_fail(in->report, INGLE_TRUNCATED, "a block is cut short");
    }
}

// Glyphs

static bool is_channel(int channel) {
    return channel == BLUE || channel == GREEN || channel == RED || channel == ALPHA;
}

/// What a page's pixel is in a glyph: its own colour if `colored`, or else white; or clear.
static ingle_color ink_of(ingle_color color, int channel, bool opaque_page, bool colored) {
    int level = color.a, brightness = max_int(color.r, max_int(color.g, color.b));
    if (is_channel(channel))
        level = channel == BLUE    ? color.b
                : channel == GREEN ? color.g
                : channel == RED   ? color.r
                                   : level;
    else if (opaque_page)
        level = colored && brightness ? 255 : brightness;
    if (level < 128) return (ingle_color){0};
    if (!colored || is_channel(channel)) return (ingle_color){255, 255, 255, 255};
    return (ingle_color){color.r, color.g, color.b, 255};
}

static ingle_status cut_glyphs(reader *in, int number, art_page page, bool colored) {
    bool opaque = true;
    for (int i = 0; opaque && i < page.width * page.height; i++) opaque = page.colors[i].a == 255;
    for (int i = 0; i < in->sources.count; i++) {
        glyph_source *source = &in->sources.items[i];
        ingle_rect rect = source->rect;
        if (source->page != number || !rect.width || !rect.height) continue;
        if (!page_holds(page, rect))
            return ingle_fail(in->report, INGLE_CORRUPT,
                              "character %lu lies outside its %dx%d page",
                              (unsigned long)in->glyphs.items[i].code, page.width, page.height);
        ingle_status status =
            ingle_cutouts_add(&in->art, rect.width, rect.height, &source->start, in->report);
        if (status) return status;
        ingle_color *to = in->art.pixels.items + source->start;
        for (int y = rect.y; y < rect.y + rect.height; y++)
            for (int x = rect.x; x < rect.x + rect.width; x++)
                *to++ = ink_of(page.colors[y * page.width + x], source->channel, opaque, colored);
    }
    return INGLE_OK;
}

static ingle_status read_pages(reader *in, bool colored) {
    bool used[MAX_PAGES] = {0}, channels = false;
    for (int i = 0; i < in->sources.count; i++) {
        glyph_source source = in->sources.items[i];
        used[source.page] |= source.rect.width && source.rect.height;
        channels |= is_channel(source.channel);
    }
    // One clear pixel, so that the font has a key whatever its glyphs.
    int start;
    ingle_status status = ingle_cutouts_add(&in->art, 1, 1, &start, in->report);
    if (!status) in->art.pixels.items[start] = (ingle_color){0};
    for (int i = 0; i < MAX_PAGES && !status; i++) {
        if (!used[i]) continue;
        if (!in->pages[i])
            return ingle_fail(in->report, INGLE_CORRUPT, "it names no file for page %d", i);
        art_page page = {0};
        status = ingle_art_load(&in->file, in->pages[i], channels, &page, in->report);
        if (!status) status = cut_glyphs(in, i, page, colored);
        free(page.colors);
    }
    return status;
}

static ingle_status read_records(reader *in) {
    if (in->file.size > MAX_FILE_BYTES)
        return ingle_fail(in->report, INGLE_TOO_LARGE, "over the limit of %d MiB for a font",
                          MAX_FILE_BYTES >> 20);
    cursor text = ingle_text_start(linked_bytes(&in->file));
    if (has_text(text, 0, "BMF"))
        read_binary(in, text);
    else if (has_text(text, 0, "<"))
        read_xml(in, text);
    else
        read_text(in);
    if (in->status || (in->line_height > 0 && in->glyphs.count)) return in->status;
    return ingle_fail(in->report, INGLE_UNSUPPORTED,
                      "not a BMFont file, binary or in UTF-8: it has no %s",
                      in->glyphs.count ? "lineHeight" : "characters");
}

static ingle_status read_font(reader *in, ingle_merger *shared, ingle_font **font) {
    ingle_merger merger = shared ? *shared : (ingle_merger){0};
    ingle_status status = read_records(in);
    if (!status) status = read_pages(in, shared);
    if (!status) status = ingle_cutouts_merge(&in->art, &merger, in->report);
    if (status) return status;
    for (int i = 0; i < in->glyphs.count; i++) {
        glyph_source source = in->sources.items[i];
        if (source.start)
            in->glyphs.items[i].picture =
                cutout_surface(&in->art, source.start, source.rect.width, source.rect.height);
    }
    status = ingle_font_create(&(ingle_font_desc){.glyphs = in->glyphs.items,
                                                  .glyph_count = in->glyphs.count,
                                                  .kernings = in->kernings.items,
                                                  .kerning_count = in->kernings.count,
                                                  .line_height = in->line_height,
                                                  .key = merger.key,
                                                  .own_indices = shared,
                                                  .report = in->report},
                               font);
    if (!status && shared) *shared = merger;
    return status;
}

ingle_status ingle_font_open(const ingle_font_open_desc *desc, ingle_font **font) {
    *font = NULL;
    if (!desc->path && !desc->data)
        return ingle_fail(desc->report, INGLE_INVALID, "a font needs a path or data");
    const char *path = desc->path ? desc->path : "font";
    ingle_named_report named;
    reader in = {.report = ingle_named_report_begin(&named, path, desc->report),
                 .file = {path, desc->data, desc->size, desc->fetch, desc->user, NULL}};
    ingle_status status = ingle_linked_read(&in.file, INGLE_MAX_BYTES, desc->report);
    if (!status) status = ingle_named_report_end(&named, read_font(&in, desc->merger, font));
    for (int i = 0; i < MAX_PAGES; i++) free(in.pages[i]);
    free(in.file.owned);
    free(in.glyphs.items);
    free(in.sources.items);
    free(in.kernings.items);
    ingle_cutouts_free(&in.art);
    return status;
}
