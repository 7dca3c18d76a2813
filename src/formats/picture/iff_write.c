// ILBM and PBM, packed with ByteRun1. Sizes come before their data and the stream may be a pipe,
// so each part is counted first and written after.

#include <stdlib.h>

#include "formats/export/kinds.h"
#include "formats/picture/crng.h"
#include "formats/picture/iff.h"
#include "formats/picture/reader.h"

typedef struct {
    const ingle_picture *picture;
    iff_layout layout;
    int color_count;
    int clear_entry;  ///< With IFF_MASK_COLOR.
    int pixel_width, pixel_height;
} iff_plan;

static bool is_clear(const iff_plan *plan, int index) {
    return plan->picture->palette.colors[index].a < 128;
}

/// One clear entry is named in the header. Several need a mask plane, which PBM lacks.
static void plan_transparency(iff_plan *plan, ingle_report *report) {
    ingle_index_set used = ingle_surface_indices(plan->picture->surface);
    int used_count = 0, unused_count = 0;
    for (int i = plan->color_count - 1; i >= 0; i--) {
        if (!is_clear(plan, i)) continue;
        bool is_used = ingle_index_set_has(&used, (uint8_t)i);
        if (is_used || !used_count) plan->clear_entry = i;
        ++*(is_used ? &used_count : &unused_count);
    }
    if (used_count + unused_count) plan->layout.masking = IFF_MASK_COLOR;
    if (used_count > 1 && !plan->layout.chunky) plan->layout.masking = IFF_MASK_PLANE;
    if (used_count > 1 && plan->layout.chunky)
        ingle_warn(report, "PBM holds one clear entry, so all clear pixels become index %d",
                   plan->clear_entry);
    if (unused_count > !used_count)
        ingle_warn(report, "clear entries that no pixel uses become opaque; .png keeps them");
}

/// Finds the nearest shape whose sides fit a byte each.
static void plan_aspect(iff_plan *plan, ingle_report *report) {
    ingle_rate aspect = plan->picture->aspect;
    plan->pixel_width = plan->pixel_height = 1;
    if (aspect.num <= 0) return;
    int64_t wide = aspect.num, tall = max_int(aspect.den, 1), least = llabs(tall - wide);
    for (int height = 1; height < 256 && least; height++) {
        int width = (int)min_i64(max_i64((wide * height + tall / 2) / tall, 1), 255);
        int64_t error = llabs(width * tall - wide * height);
        if (error * plan->pixel_height >= least * height) continue;
        least = error;
        plan->pixel_width = width;
        plan->pixel_height = height;
    }
    if (least)
        ingle_warn(report, "the pixel aspect becomes the nearest that fits, %d:%d",
                   plan->pixel_width, plan->pixel_height);
}

static void begin_chunk(byte_writer *out, const char *name, int64_t size) {
    emit(out, name, 4);
    emit_be32(out, size);
}

static void write_header(byte_writer *out, const iff_plan *plan) {
    const iff_layout *layout = &plan->layout;
    begin_chunk(out, "BMHD", 20);
    emit_be16(out, layout->width);
    emit_be16(out, layout->height);
    emit_zeros(out, 4);  // position on the page
    emit_u8(out, layout->planes);
    emit_u8(out, layout->masking);
    emit_u8(out, IFF_BYTE_RUN);
    emit_u8(out, IFF_FULL_COLORS);
    emit_be16(out, plan->clear_entry);
    emit_u8(out, plan->pixel_width);
    emit_u8(out, plan->pixel_height);
    emit_be16(out, layout->width);
    emit_be16(out, layout->height);

    // GrafX2 misses the byte that pads a CMAP of odd size, so an odd count gains a black entry.
    int spare = plan->color_count % 2;
    begin_chunk(out, "CMAP", 3 * (plan->color_count + spare));
    for (int i = 0; i < plan->color_count; i++) emit_rgb(out, plan->picture->palette.colors[i]);
    emit_zeros(out, 3 * spare);
    // With no screen mode stated, readers take six planes for half-brite or HAM.
    if (layout->chunky || layout->planes != 6) return;
    begin_chunk(out, "CAMG", 4);
    emit_zeros(out, 4);
}

/// DRNG has no flag for reverse, so such a ring is written backwards.
static void write_drng(byte_writer *out, const ingle_range *range, ingle_report *report) {
    int count = range->cell_count, color_count = 0;
    for (int i = 0; i < count; i++) color_count += range->cells[i].index < 0;
    if (color_count == 256 || count - color_count == 256) {
        ingle_warn(report, "range %d-%d is dropped: IFF holds 255 cells of a kind in a list",
                   range->low, range->high);
        return;
    }
    begin_chunk(out, "DRNG", 8 + 2 * count + 2 * color_count);
    emit_u8(out, 0);
    emit_u8(out, count - 1);
    emit_be16(out, ingle_crng_stored_rate(range, report));
    emit_be16(out, CRNG_ACTIVE);
    emit_u8(out, color_count);
    emit_u8(out, count - color_count);
    // All the colours come first, then all the entries.
    for (int i = 0; i < 2 * count; i++) {
        int place = i % count;
        ingle_cell cell = range->cells[range->rate.num < 0 ? count - 1 - place : place];
        if ((cell.index < 0) != (i < count)) continue;
        emit_u8(out, place);
        if (cell.index < 0)
            emit_rgb(out, cell.color);
        else
            emit_u8(out, cell.index);
    }
}

static void write_ranges(byte_writer *out, ingle_ranges ranges, ingle_report *report) {
    for (int i = 0; i < ranges.count; i++) {
        const ingle_range *range = &ranges.items[i];
        uint8_t record[2 + CRNG_RECORD_SIZE] = {0};
        if (!ingle_range_length(range)) continue;
        if (ingle_crng_pack_one(range, record + 2, report)) {
            begin_chunk(out, "CRNG", sizeof record);
            emit(out, record, sizeof record);
        } else {
            write_drng(out, range, report);
        }
    }
}

static bool starts_run(const uint8_t *bytes, int left) {
    return left >= 3 && bytes[0] == bytes[1] && bytes[0] == bytes[2];
}

static void write_packed(byte_writer *out, const uint8_t *bytes, int left) {
    uint8_t packed[INGLE_MAX_SIDE + INGLE_MAX_SIDE / 64], *to = packed;
    for (int length; left > 0; bytes += length, left -= length) {
        bool repeats = starts_run(bytes, left);
        for (length = 1; length < min_int(left, 128); length++)
            if (repeats ? bytes[length] != bytes[0] : starts_run(bytes + length, left - length))
                break;
        // ffmpeg stops at a PBM row's last pixel, so the padding must not be a packet by itself.
        if (left - length == 1 && length > 1) length--;
        *to++ = (uint8_t)(repeats ? 257 - length : length - 1);
        size_t count = repeats ? 1 : (size_t)length;
        to = (uint8_t *)memcpy(to, bytes, count) + count;
    }
    emit(out, packed, (size_t)(to - packed));
}

/// Takes bit `plane` of pixels that are padded to fill `stride` bytes.
static void write_plane(byte_writer *out, const uint8_t *pixels, int stride, int plane) {
    uint8_t strip[INGLE_MAX_SIDE / 8];
    for (int i = 0; i < stride; i++, pixels += 8) {
        uint64_t eight = 0;
        for (int x = 0; x < 8; x++) eight |= (uint64_t)pixels[x] << 8 * x;
        // The product brings the low bit of each byte into the top byte, the first one highest.
        eight = eight >> plane & UINT64_C(0x0101010101010101);
        strip[i] = (uint8_t)(eight * UINT64_C(0x8040201008040201) >> 56);
    }
    write_packed(out, strip, stride);
}

static ingle_status write_body(byte_writer *out, const iff_plan *plan, ingle_report *report) {
    const iff_layout *layout = &plan->layout;
    int stride = (int)iff_stride(layout);
    uint8_t row[INGLE_MAX_SIDE] = {0};
    for (int y = 0; y < layout->height; y++) {
        // The counting pass is the first half of the work.
        ingle_status status =
            row_progress(y + (out->to.write ? layout->height : 0), 2 * layout->height, report);
        if (status) return status;
        memcpy(row, ingle_surface_row(plan->picture->surface, y), (size_t)layout->width);
        if (layout->chunky) {
            for (int x = 0; layout->masking && x < layout->width; x++)
                if (is_clear(plan, row[x])) row[x] = (uint8_t)plan->clear_entry;
            write_packed(out, row, stride);
            continue;
        }
        for (int plane = 0; plane < layout->planes; plane++) write_plane(out, row, stride, plane);
        if (layout->masking != IFF_MASK_PLANE) continue;
        for (int x = 0; x < layout->width; x++) row[x] = !is_clear(plan, row[x]);
        write_plane(out, row, stride, 0);
    }
    return INGLE_OK;
}

static ingle_status write_form(byte_writer *out, const ingle_picture *picture, bool chunky,
                               ingle_report *report) {
    iff_plan plan = {.picture = picture, .color_count = ingle_entries_needed(picture)};
    plan.layout = (iff_layout){.chunky = chunky,
                               .width = picture->surface.width,
                               .height = picture->surface.height,
                               .planes = chunky ? 8 : 1};
    while (1 << plan.layout.planes < plan.color_count) plan.layout.planes++;
    plan_transparency(&plan, report);
    plan_aspect(&plan, report);

    byte_writer head = {0}, body = {0};
    write_header(&head, &plan);
    write_ranges(&head, picture->ranges, NULL);
    ingle_status status = write_body(&body, &plan, report);
    if (status) return status;
    int64_t size = (int64_t)body.count;
    begin_chunk(out, "FORM", 4 + (int64_t)head.count + 8 + size + size % 2);
    emit(out, chunky ? "PBM " : "ILBM", 4);
    write_header(out, &plan);
    write_ranges(out, picture->ranges, report);
    begin_chunk(out, "BODY", size);
    status = write_body(out, &plan, report);
    emit_zeros(out, (int)(size % 2));
    return status;
}

static ingle_status write_ilbm(byte_writer *out, const ingle_picture *picture,
                               ingle_report *report) {
    return write_form(out, picture, false, report);
}

static ingle_status write_pbm(byte_writer *out, const ingle_picture *picture,
                              ingle_report *report) {
    return write_form(out, picture, true, report);
}

const export_ops ingle_ilbm_ops = {.write_picture = write_ilbm};
const export_ops ingle_pbm_ops = {.write_picture = write_pbm};
