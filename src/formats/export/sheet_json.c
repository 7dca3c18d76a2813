#include "sheet_json.h"

#include <errno.h>

#include "formats/text.h"
#include "system/files.h"

static const char *folder_of(const char *path, char folder[PATH_SIZE + 1]) {
    snprintf(folder, PATH_SIZE + 1, "%.*s.", folder_length(path), path);
    return folder;
}

/// Whether two paths, of files that need not exist yet, are one name in one folder.
static bool same_place(const char *first, const char *second) {
    char a[PATH_SIZE + 1], b[PATH_SIZE + 1];
    return first && second && ingle_names_match(base_name(first), base_name(second), PATH_SIZE) &&
           lead_to_one(folder_of(first, a), folder_of(second, b), &(file_facts){0});
}

static void emit_tag(byte_writer *out, const ingle_tag *tag) {
    const char *direction = ingle_tag_direction_name(tag->direction);
    ingle_emit_text(out, "{\"name\": ");
    emit_json_string(out, tag->name);
    ingle_emit_text(out, ", \"from\": %d, \"to\": %d, \"direction\": \"%s\"", tag->from, tag->to,
                    direction ? direction : "forward");
    // Aseprite writes this number as a string, and importers expect it so.
    if (tag->repeat) ingle_emit_text(out, ", \"repeat\": \"%d\"", tag->repeat);
    emit_u8(out, '}');
}

ingle_status ingle_sheet_json_open(sheet_json *self, const exporter *sheet, ingle_report *report) {
    const ingle_export_desc *desc = sheet->desc;
    if (!desc->sheet_json) return INGLE_OK;
    ingle_status status = ingle_output_open(desc->sheet_json, &self->file, report);
    if (status) return status;
    if (same_place(self->file.target, sheet->output.target))
        return ingle_fail(report, INGLE_INVALID,
                          "%s is the sheet itself; give its JSON another name", desc->sheet_json);
    self->out.to = ingle_stream_writer(self->file.stream);
    self->speed = desc->speed.num > 0 ? (ingle_rate){desc->speed.num, max_int(desc->speed.den, 1)}
                                      : (ingle_rate){1, 1};
    ingle_emit_text(&self->out, "{\n  \"frames\": [");
    byte_writer tags = {.to = ingle_buffer_writer(&self->tags)};
    for (int i = 0; i < desc->tags.count; i++) {
        ingle_emit_text(&tags, "%s\n      ", i ? "," : "");
        emit_tag(&tags, &desc->tags.items[i]);
    }
    return ingle_emit_status(&tags, desc->sheet_json, report);
}

/// Rounding times, and not durations, keeps the total right.
static long long milliseconds(const sheet_json *self, ingle_time time) {
    time = ingle_muldiv(time, self->speed.den, self->speed.num, NULL);
    return add_saturated(time, INGLE_MILLISECOND / 2) / INGLE_MILLISECOND;
}

ingle_status ingle_sheet_json_put(sheet_json *self, const exporter *sheet, const ingle_frame *frame,
                                  ingle_report *report) {
    if (!self->file.stream) return INGLE_OK;
    byte_writer *out = &self->out;
    int cell = (int)sheet->count;
    int width = sheet->width * sheet->scale, height = sheet->height * sheet->scale;
    // Some importers find a tag's frames by name, and take the name to be the number.
    ingle_emit_text(out, "%s\n    {\"filename\": \"%d\", ", cell ? "," : "", cell);
    ingle_emit_text(out, "\"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d},\n",
                    cell % sheet->columns * width, cell / sheet->columns * height, width, height);
    ingle_emit_text(out,
                    "     \"rotated\": false, \"trimmed\": false, "
                    "\"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d},\n",
                    width, height);
    ingle_emit_text(out, "     \"sourceSize\": {\"w\": %d, \"h\": %d}, \"duration\": %lld}", width,
                    height, milliseconds(self, frame->until) - milliseconds(self, frame->time));
    return ingle_emit_status(out, self->file.path, report);
}

ingle_status ingle_sheet_json_finish(sheet_json *self, exporter *sheet, int width, int height,
                                     bool indexed, ingle_report *report) {
    if (!self->file.stream || export_failed(sheet)) return INGLE_OK;
    byte_writer *out = &self->out;
    ingle_emit_text(out, "\n  ],\n  \"meta\": {\n    \"app\": \"ingle\",\n    \"image\": ");
    emit_json_string(out, base_name(sheet->name));
    // The cells are measured in the sheet's own pixels, so there is no scale left to apply.
    ingle_emit_text(out,
                    ",\n    \"format\": \"%s\",\n    \"size\": {\"w\": %d, \"h\": %d},\n"
                    "    \"scale\": \"1\",\n    \"frameTags\": [",
                    indexed ? "I8" : "RGBA8888", width, height);
    emit(out, self->tags.bytes, self->tags.size);
    ingle_emit_text(out, "%s]\n  }\n}\n", self->tags.size ? "\n    " : "");
    // Neither file is put in place until every byte of both has been written.
    if (!out->error && fflush(self->file.stream)) out->error = errno;
    ingle_status status = ingle_emit_status(out, self->file.path, report);
    if (!status && sheet->output.stream) {
        sheet->stream = NULL;
        status = ingle_output_commit(&sheet->output, report);
    }
    return status ? status : ingle_output_commit(&self->file, report);
}

void ingle_sheet_json_close(sheet_json *self) {
    ingle_output_discard(&self->file);
    ingle_buffer_free(&self->tags);
}
