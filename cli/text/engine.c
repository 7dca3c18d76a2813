// libass's set-up: its library, its renderer, the fonts, and the warnings that lie in its log.

#include <ass/ass.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/utf8.h"
#include "inputs.h"
#include "system/files.h"
#include "text.h"

enum { MOST_GLYPH_WARNINGS = 8, MOST_FONTS_NOTED = 32, LONGEST_NAME = 255 };
enum { CACHED_GLYPHS = 2000, CACHED_MEGABYTES = 8, MOST_FONT_MEGABYTES = 256 };

static const char default_font[] = "sans-serif";

/// A `text_engine`, and the glyphs and fonts that it has met in the log, so as to warn once of
/// each.
typedef struct {
    text_engine engine;
    ingle_report *report;
    char file_font[LONGEST_NAME + 1];
    unsigned missing[MOST_GLYPH_WARNINGS];
    int missing_count;
    char fonts[MOST_FONTS_NOTED][LONGEST_NAME + 1];
    int font_count;
} engine_state;

static bool is_emoji(unsigned code) {
    return (code >= 0x1F000 && code <= 0x1FAFF) || (code >= 0x231A && code <= 0x23FA) ||
           (code >= 0x2600 && code <= 0x27BF) || (code >= 0x2B1B && code <= 0x2B55);
}

static void warn_of_glyph(engine_state *self, unsigned code) {
    for (int i = 0; i < self->missing_count; i++)
        if (self->missing[i] == code) return;
    if (self->missing_count == MOST_GLYPH_WARNINGS) return;
    self->missing[self->missing_count++] = code;
    const char *last =
        self->missing_count == MOST_GLYPH_WARNINGS ? " (no more will be listed)" : "";
    if (is_emoji(code))
        ingle_warn(self->report,
                   "libass cannot draw colour emoji fonts, and no other font has U+%04X; install "
                   "one in outlines, such as Symbola%s",
                   code, last);
    else
        ingle_warn(self->report, "no font has a glyph for U+%04X; install one that does%s", code,
                   last);
}

static bool first_mention(engine_state *self, const char *font) {
    for (int i = 0; i < self->font_count; i++)
        if (!strncmp(self->fonts[i], font, LONGEST_NAME)) return false;
    if (self->font_count == MOST_FONTS_NOTED) return false;
    snprintf(self->fonts[self->font_count++], LONGEST_NAME + 1, "%s", font);
    return true;
}

/// libass tells of a missing font or glyph only in its log. It also turns to the default font for
/// a glyph that a font lacks, so only its first message on a font says whether that is installed.
INGLE_PRINTF(2, 0) static void on_log(int level, const char *format, va_list values, void *user) {
    static const char choice[] = "fontselect: ", no_glyph[] = "fallback with glyph 0x";
    engine_state *self = user;
    if (strncmp(format, choice, strlen(choice)) != 0) return;
    if (strstr(format, no_glyph)) {
        unsigned code = va_arg(values, unsigned);
        const char *font = va_arg(values, const char *);
        if (code)
            warn_of_glyph(self, code);
        else if (first_mention(self, font))
            ingle_warn(self->report,
                       "neither '%.100s' nor a default font is installed, so text is blank; give "
                       "--font a file",
                       font);
    } else if (strstr(format, "(%s, %d, %d) ->")) {
        const char *font = va_arg(values, const char *);
        if (first_mention(self, font) && strstr(format, "Using default"))
            ingle_warn(self->report,
                       "no font is called '%.100s', so %s is used; give --font an installed font's "
                       "name or a file",
                       font, default_font);
    }
}

typedef struct {
    uint8_t *bytes;
    size_t size;
} font_file;

/// A big-endian number, or 0 beyond the file's end.
static size_t number_at(font_file file, size_t at, size_t length) {
    size_t value = 0;
    if (at > file.size || length > file.size - at) return 0;
    while (length--) value = value << 8 | file.bytes[at++];
    return value;
}

static bool tag_at(font_file file, size_t at, const char *tag) {
    return at < file.size && file.size - at >= 4 && !memcmp(file.bytes + at, tag, 4);
}

static void copy_utf16(font_file file, size_t at, size_t length, char *name) {
    char *to = name;
    for (size_t end = at + length; at < end && to + 3 <= name + LONGEST_NAME; at += 2)
        to += utf8_encode((uint32_t)number_at(file, at, 2), to);
    *to = 0;
}

/// Finds the name by which libass knows just the file's first face, and not its family: the
/// PostScript name if it has PostScript outlines, and otherwise the full name.
static bool find_face_name(font_file file, char *name) {
    enum { WINDOWS = 3, FULL_NAME = 4, POSTSCRIPT_NAME = 6 };
    size_t face = tag_at(file, 0, "ttcf") ? number_at(file, 12, 4) : 0, names = 0;
    size_t wanted = tag_at(file, face, "OTTO") ? POSTSCRIPT_NAME : FULL_NAME;
    for (size_t i = 0; i < number_at(file, face + 4, 2); i++)
        if (tag_at(file, face + 12 + 16 * i, "name"))
            names = number_at(file, face + 20 + 16 * i, 4);
    for (size_t i = 0; names && !*name && i < number_at(file, names + 2, 2); i++) {
        size_t record = names + 6 + 12 * i;
        if (number_at(file, record, 2) == WINDOWS && number_at(file, record + 6, 2) == wanted)
            copy_utf16(file,
                       names + number_at(file, names + 4, 2) + number_at(file, record + 10, 2),
                       number_at(file, record + 8, 2), name);
    }
    return *name;
}

static ingle_status add_font_file(engine_state *self, const char *path) {
    const size_t most = (size_t)MOST_FONT_MEGABYTES << 20;
    FILE *stream = ingle_file_open(path, OPEN_TO_READ);
    if (!stream)
        return ingle_fail(self->report, INGLE_IO, "%s: cannot read: %s", path, strerror(errno));
    input_note(path);
    font_file file = {malloc(most), 0};  // Only the part that the file fills is ever touched.
    if (file.bytes) file.size = fread(file.bytes, 1, most, stream);
    ingle_status status = INGLE_OK;
    if (!file.bytes)
        status = ingle_no_memory(self->report);
    else if (ferror(stream))
        status = ingle_fail(self->report, INGLE_IO, "%s: cannot read: %s", path, strerror(errno));
    else if (file.size == most)
        status = ingle_fail(self->report, INGLE_TOO_LARGE,
                            "%s: over the limit of %d MiB for a font", path, MOST_FONT_MEGABYTES);
    else if (!find_face_name(file, self->file_font))
        status = ingle_fail(self->report, INGLE_CORRUPT,
                            "%s: this is not a TrueType or OpenType font", path);
    else
        ass_add_font(self->engine.library, self->file_font, (char *)file.bytes, (int)file.size);
    self->engine.font = self->file_font;
    free(file.bytes);
    fclose(stream);
    return status;
}

static bool names_a_file(const char *font) {
    static const char *const endings[] = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"};
    const char *dot = strrchr(font, '.');
    for (size_t i = 0; dot && i < sizeof endings / sizeof *endings; i++)
        if (!strcasecmp(dot, endings[i])) return true;
    return strpbrk(font, "/\\");
}

ingle_status text_engine_open(const char *font, text_engine **opened, ingle_report *report) {
    engine_state *self = calloc(1, sizeof *self);
    *opened = NULL;
    if (!self) return ingle_no_memory(report);
    text_engine *engine = &self->engine;
    self->report = report;
    engine->font = font ? font : default_font;
    engine->library = ass_library_init();
    if (engine->library) {
        ass_set_message_cb(engine->library, on_log, self);
        ass_set_extract_fonts(engine->library, 1);
        engine->renderer = ass_renderer_init(engine->library);
    }
    ingle_status status = engine->renderer ? INGLE_OK : ingle_no_memory(report);
    if (!status && font && names_a_file(font)) status = add_font_file(self, font);
    if (status) {
        text_engine_close(engine);
        return status;
    }
    ass_set_fonts(engine->renderer, NULL, default_font, ASS_FONTPROVIDER_AUTODETECT, NULL, 1);
    ass_set_cache_limits(engine->renderer, CACHED_GLYPHS, CACHED_MEGABYTES);
    *opened = engine;
    return INGLE_OK;
}

void text_engine_close(text_engine *engine) {
    if (!engine) return;
    if (engine->renderer) ass_renderer_done(engine->renderer);
    if (engine->library) ass_library_done(engine->library);
    free(engine);
}

int position_to_ass(int position) {
    static const int rows[] = {VALIGN_SUB, VALIGN_CENTER, VALIGN_TOP};
    return rows[(position - 1) / 3] | (HALIGN_LEFT + (position - 1) % 3);
}
