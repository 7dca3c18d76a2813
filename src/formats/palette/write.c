#include <ingle/formats/output.h>

#include "core/numbers.h"
#include "palette.h"

typedef struct {
    FILE *out;
    const char *path;
    const ingle_color *colors;
    int count;
    bool translucent;  ///< Some entry is not opaque.
    ingle_report *report;
} job;

static void drop_alpha(const job *self) {
    if (self->translucent)
        ingle_warn(self->report, "%s: this format holds no transparency, so that is dropped",
                   self->path);
}

static void write_gpl(const job *self) {
    fprintf(self->out, "GIMP Palette\n%sName: Ingle\nColumns: 16\n#\n",
            self->translucent ? "Channels: RGBA\n" : "");
    for (int i = 0; i < self->count; i++) {
        ingle_color color = self->colors[i];
        fprintf(self->out, "%3d %3d %3d", color.r, color.g, color.b);
        if (self->translucent) fprintf(self->out, " %3d", color.a);
        fprintf(self->out, "\tIndex %d\n", i);
    }
}

static void write_jasc(const job *self) {
    fprintf(self->out, "JASC-PAL\r\n0100\r\n%d\r\n", self->count);
    for (const ingle_color *color = self->colors; color < self->colors + self->count; color++) {
        fprintf(self->out, "%d %d %d", color->r, color->g, color->b);
        if (self->translucent) fprintf(self->out, " %d", color->a);
        fputs("\r\n", self->out);
    }
}

static void write_hex(const job *self) {
    drop_alpha(self);
    for (const ingle_color *color = self->colors; color < self->colors + self->count; color++)
        fprintf(self->out, "%02x%02x%02x\n", color->r, color->g, color->b);
}

static void write_paint_net(const job *self) {
    if (self->count > 96)
        ingle_warn(self->report, "%s: Paint.NET shows only the first 96 of these %d colours",
                   self->path, self->count);
    fputs("; paint.net Palette File\r\n", self->out);
    for (const ingle_color *color = self->colors; color < self->colors + self->count; color++)
        fprintf(self->out, "%02X%02X%02X%02X\r\n", color->a, color->r, color->g, color->b);
}

static void put_little_endian(FILE *out, int value, int bytes) {
    for (int i = 0; i < bytes; i++) fputc(value >> 8 * i & 255, out);
}

static void write_riff(const job *self) {
    drop_alpha(self);
    fputs("RIFF", self->out);
    put_little_endian(self->out, 16 + 4 * self->count, 4);
    fputs("PAL data", self->out);
    put_little_endian(self->out, 4 + 4 * self->count, 4);
    put_little_endian(self->out, 0x0300, 2);
    put_little_endian(self->out, self->count, 2);
    for (const ingle_color *color = self->colors; color < self->colors + self->count; color++)
        fwrite((uint8_t[]){color->r, color->g, color->b, 0}, 1, 4, self->out);
}

/// Writes 256 triples, and gives all their bits together.
static int put_table(const job *self) {
    int bits = 0;
    for (int i = 0; i < 256; i++) {
        ingle_color color = i < self->count ? self->colors[i] : (ingle_color){0};
        fwrite((uint8_t[]){color.r, color.g, color.b}, 1, 3, self->out);
        bits |= color.r | color.g | color.b;
    }
    return bits;
}

static void write_act(const job *self) {
    int clear = 0xffff, translucent = 0;
    for (int i = self->count; i--;) {
        if (!self->colors[i].a) clear = i;
        translucent += self->colors[i].a != 255;
    }
    if (translucent > (clear != 0xffff))
        ingle_warn(self->report,
                   "%s: ACT holds one wholly clear entry, so other transparency is dropped",
                   self->path);
    put_table(self);
    fwrite((uint8_t[]){(uint8_t)(self->count >> 8), (uint8_t)self->count, (uint8_t)(clear >> 8),
                       (uint8_t)clear},
           1, 4, self->out);
}

static void write_raw(const job *self) {
    drop_alpha(self);
    int bits = put_table(self);
    if (bits && bits < 64)
        ingle_warn(
            self->report,
            "%s: no value is over 63, so readers will take it for a 6-bit palette; .act keeps it",
            self->path);
}

typedef void writer(const job *self);

static writer *writer_for(const char *path) {
    static const struct {
        const char *endings;
        writer *write;
    } formats[] = {{".gpl", write_gpl}, {".pal", write_jasc}, {".riff", write_riff},
                   {".act", write_act}, {".hex", write_hex},  {".txt", write_paint_net},
                   {".raw", write_raw}};
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (ingle_path_ends_in(path, formats[i].endings)) return formats[i].write;
    return NULL;
}

bool ingle_palette_can_save(const char *path) {
    return writer_for(path);
}

ingle_status ingle_palette_save(const char *path, const ingle_palette *palette, int count,
                                ingle_report *report) {
    writer *write = writer_for(path);
    if (!write)
        return ingle_fail(
            report, INGLE_INVALID,
            "%s: a palette's name ends in .gpl, .pal, .riff, .act, .hex, .txt or .raw", path);
    if (count < 1 || count > 256)
        return ingle_fail(report, INGLE_INVALID, "%s: a palette has 1 to 256 colours", path);
    ingle_output output;
    ingle_status status = ingle_output_open(path, &output, report);
    if (status) return status;
    job self = {output.stream, path, palette->colors, count, false, report};
    for (int i = 0; i < count; i++) self.translucent |= palette->colors[i].a != 255;
    write(&self);
    return ingle_output_commit(&output, report);
}
