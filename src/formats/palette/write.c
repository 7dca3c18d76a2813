// The palette formats. Each writes the first `color_count` entries of a picture's palette.

#include "formats/export/frame_colors.h"
#include "formats/export/kinds.h"

static bool is_translucent(const ingle_picture *picture) {
    return ingle_transparency_of(picture->palette.colors, (size_t)picture->color_count);
}

static ingle_status write_gpl(byte_writer *out, const ingle_picture *picture,
                              ingle_report *report) {
    (void)report;
    bool translucent = is_translucent(picture);
    ingle_emit_text(out, "GIMP Palette\n%sName: Ingle\nColumns: 16\n#\n",
                    translucent ? "Channels: RGBA\n" : "");
    for (int i = 0; i < picture->color_count; i++) {
        ingle_color color = picture->palette.colors[i];
        ingle_emit_text(out, "%3d %3d %3d", color.r, color.g, color.b);
        if (translucent) ingle_emit_text(out, " %3d", color.a);
        ingle_emit_text(out, "\tIndex %d\n", i);
    }
    return INGLE_OK;
}

static ingle_status write_jasc(byte_writer *out, const ingle_picture *picture,
                               ingle_report *report) {
    (void)report;
    bool translucent = is_translucent(picture);
    ingle_emit_text(out, "JASC-PAL\r\n0100\r\n%d\r\n", picture->color_count);
    for (int i = 0; i < picture->color_count; i++) {
        ingle_color color = picture->palette.colors[i];
        ingle_emit_text(out, "%d %d %d", color.r, color.g, color.b);
        if (translucent) ingle_emit_text(out, " %d", color.a);
        emit(out, "\r\n", 2);
    }
    return INGLE_OK;
}

static ingle_status write_hex(byte_writer *out, const ingle_picture *picture,
                              ingle_report *report) {
    (void)report;
    for (int i = 0; i < picture->color_count; i++) {
        ingle_color color = picture->palette.colors[i];
        ingle_emit_text(out, "%02x%02x%02x\n", color.r, color.g, color.b);
    }
    return INGLE_OK;
}

static ingle_status write_paint_net(byte_writer *out, const ingle_picture *picture,
                                    ingle_report *report) {
    if (picture->color_count > 96)
        ingle_warn(report, "Paint.NET shows only the first 96 of these %d colours",
                   picture->color_count);
    ingle_emit_text(out, "; paint.net Palette File\r\n");
    for (int i = 0; i < picture->color_count; i++) {
        ingle_color color = picture->palette.colors[i];
        ingle_emit_text(out, "%02X%02X%02X%02X\r\n", color.a, color.r, color.g, color.b);
    }
    return INGLE_OK;
}

static ingle_status write_riff(byte_writer *out, const ingle_picture *picture,
                               ingle_report *report) {
    (void)report;
    int count = picture->color_count;
    emit(out, "RIFF", 4);
    emit_le32(out, 16 + 4 * count);
    emit(out, "PAL data", 8);
    emit_le32(out, 4 + 4 * count);
    emit_le16(out, 0x0300);
    emit_le16(out, count);
    for (int i = 0; i < count; i++) {
        emit_rgb(out, picture->palette.colors[i]);
        emit_u8(out, 0);
    }
    return INGLE_OK;
}

/// Writes 256 triples, and gives the bitwise OR of all their bytes.
static int emit_table(byte_writer *out, const ingle_picture *picture) {
    int bits = 0;
    for (int i = 0; i < 256; i++) {
        ingle_color color =
            i < picture->color_count ? picture->palette.colors[i] : (ingle_color){0};
        emit_rgb(out, color);
        bits |= color.r | color.g | color.b;
    }
    return bits;
}

static ingle_status write_act(byte_writer *out, const ingle_picture *picture,
                              ingle_report *report) {
    int clear = 0xffff, clear_count = 0;
    for (int i = picture->color_count; i--;) {
        if (picture->palette.colors[i].a) continue;
        clear = i;
        clear_count++;
    }
    if (clear_count > 1)
        ingle_warn(report, "ACT holds one clear entry, so other transparency is dropped");
    emit_table(out, picture);
    emit_be16(out, picture->color_count);
    emit_be16(out, clear);
    return INGLE_OK;
}

static ingle_status write_raw(byte_writer *out, const ingle_picture *picture,
                              ingle_report *report) {
    int bits = emit_table(out, picture);
    if (bits && bits < 64)
        ingle_warn(
            report,
            "no value is over 63, so readers will take it for a 6-bit palette; .act keeps it");
    return INGLE_OK;
}

const export_ops ingle_gpl_ops = {.write_picture = write_gpl};
const export_ops ingle_jasc_ops = {.write_picture = write_jasc};
const export_ops ingle_riff_ops = {.write_picture = write_riff};
const export_ops ingle_act_ops = {.write_picture = write_act};
const export_ops ingle_hex_ops = {.write_picture = write_hex};
const export_ops ingle_paint_net_ops = {.write_picture = write_paint_net};
const export_ops ingle_raw_ops = {.write_picture = write_raw};
