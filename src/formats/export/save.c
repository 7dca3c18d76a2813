// Saving one picture or one palette: all that is the same for every format.

#include <ingle/formats.h>

#include "frame_colors.h"
#include "kinds.h"

static ingle_status write_out(const ingle_save_desc *desc, const char *name, chosen_kind format,
                              const ingle_picture *picture, unsigned needs) {
    ingle_output file = {0};
    ingle_report *report = desc->report;
    ingle_status status = desc->writer.write ? INGLE_OK : ingle_output_open(name, &file, report);
    if (status) return status;
    ingle_warn_of_losses(format.kind, name, needs, &(unsigned){0}, report);
    byte_writer out = {.to = file.stream ? ingle_stream_writer(file.stream) : desc->writer};
    ingle_named_report named;
    status = format.write_picture(&out, picture, ingle_named_report_begin(&named, name, report));
    status =
        out.error ? ingle_emit_status(&out, name, report) : ingle_named_report_end(&named, status);
    if (!status && file.stream) return ingle_output_commit(&file, report);
    ingle_output_discard(&file);
    return status;
}

static ingle_status choose(const ingle_save_desc *desc, kind_group group, chosen_kind *format,
                           const char **name) {
    if (!desc->path && !desc->writer.write)
        return ingle_fail(desc->report, INGLE_INVALID, "saving needs a path or a writer");
    *name = desc->path ? desc->path : "the output";
    *format = ingle_choose_format(group, desc->kind, desc->path);
    if (format->kind) return INGLE_OK;
    ingle_explain_unknown_kind(group, desc->kind, *name, desc->report);
    return INGLE_INVALID;
}

/// Makes `view` a picture of one palette, whose pixels last as long as `*indexer`.
static ingle_status index_picture(ingle_picture *view, const char *name, ingle_indexer **indexer,
                                  ingle_report *report) {
    ingle_named_report named;
    ingle_report *inner = ingle_named_report_begin(&named, name, report);
    ingle_frame frame = ingle_picture_frame(view);
    ingle_status status = ingle_indexer_create(&(ingle_indexer_desc){.report = inner}, indexer);
    if (!status) status = ingle_indexer_apply(*indexer, &frame, inner);
    if (status) return ingle_named_report_end(&named, status);
    *view = (ingle_picture){
        .surface = frame.surface, .palette = *frame.palette, .aspect = view->aspect};
    return INGLE_OK;
}

ingle_status ingle_save_to(const ingle_save_desc *desc, const ingle_picture *picture) {
    chosen_kind format;
    const char *name;
    ingle_frame frame = ingle_picture_frame(picture);
    ingle_status status = choose(desc, PICTURE_KINDS, &format, &name);
    if (status) return status;
    if (ingle_frame_check(&frame, NULL))
        return ingle_fail(desc->report, INGLE_INVALID, "%s: saving needs a picture with pixels",
                          name);
    unsigned needs = ingle_needs_of(picture), holds = format.kind->holds;
    if (!(holds & INGLE_HOLDS_ALPHA)) needs |= ingle_frame_transparency(&frame, true);
    ingle_picture view = *picture;
    ingle_indexer *indexer = NULL;
    if (ingle_frame_form(&frame) != INGLE_ONE_PALETTE && !(holds & INGLE_HOLDS_TRUE_COLOR))
        status = index_picture(&view, name, &indexer, desc->report);
    if (!status) status = write_out(desc, name, format, &view, needs);
    ingle_indexer_destroy(indexer);
    return status;
}

ingle_status ingle_palette_save_to(const ingle_save_desc *desc, const ingle_palette *palette,
                                   int count) {
    chosen_kind format;
    const char *name;
    ingle_status status = choose(desc, PALETTE_KINDS, &format, &name);
    if (status) return status;
    if (count < 1 || count > 256)
        return ingle_fail(desc->report, INGLE_INVALID, "%s: a palette has 1 to 256 colours", name);
    return write_out(desc, name, format,
                     &(ingle_picture){.palette = *palette, .color_count = count},
                     ingle_transparency_of(palette->colors, (size_t)count));
}

ingle_status ingle_save(const char *path, const ingle_picture *picture, ingle_report *report) {
    return ingle_save_to(&(ingle_save_desc){.path = path, .report = report}, picture);
}

ingle_status ingle_palette_save(const char *path, const ingle_palette *palette, int count,
                                ingle_report *report) {
    return ingle_palette_save_to(&(ingle_save_desc){.path = path, .report = report}, palette,
                                 count);
}

bool ingle_can_save(const char *path) {
    return ingle_choose_format(PICTURE_KINDS, NULL, path).kind;
}

bool ingle_palette_can_save(const char *path) {
    return ingle_choose_format(PALETTE_KINDS, NULL, path).kind;
}
