// A game engine's files: two textures, and text files made from templates by putting numbers in
// place of their @NAMES@.

#include <ingle/formats/engine.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"
#include "formats/export/deflate.h"
#include "formats/export/png_chunks.h"
#include "strip.h"
#include "system/files.h"

static const unsigned char summary[] = {
#include "ingle.json.inc"
    0};
static const unsigned char glsl_shader[] = {
#include "picture.frag.inc"
    0};
static const unsigned char godot_project[] = {
#include "project.godot.inc"
    0};
static const unsigned char godot_scene[] = {
#include "picture.tscn.inc"
    0};
static const unsigned char godot_script[] = {
#include "picture.gd.inc"
    0};
static const unsigned char godot_shader[] = {
#include "picture.gdshader.inc"
    0};
static const unsigned char godot_import[] = {
#include "texture.import.inc"
    0};
static const unsigned char love_main[] = {
#include "main.lua.inc"
    0};
static const unsigned char love_module[] = {
#include "picture.lua.inc"
    0};

static const struct {
    ingle_engine engine;
    const char *name;
    const unsigned char *text;
} templates[] = {
    {INGLE_ENGINE_GLSL, "picture.frag", glsl_shader},
    {INGLE_ENGINE_GODOT, "project.godot", godot_project},
    {INGLE_ENGINE_GODOT, "picture.tscn", godot_scene},
    {INGLE_ENGINE_GODOT, "picture.gd", godot_script},
    {INGLE_ENGINE_GODOT, "picture.gdshader", godot_shader},
    {INGLE_ENGINE_GODOT, "index.png.import", godot_import},
    {INGLE_ENGINE_GODOT, "palettes.png.import", godot_import},
    {INGLE_ENGINE_LOVE, "main.lua", love_main},
    {INGLE_ENGINE_LOVE, "picture.lua", love_module},
};

/// A number that templates may name: `value / unit`, or with no unit a whole one.
typedef struct {
    const char *name;
    int64_t value, unit;
} field;

static byte_writer add_file(ingle_engine_files *files, const char *name) {
    ingle_engine_file *file = &files->items[files->count++];
    file->name = name;
    return (byte_writer){.to = ingle_buffer_writer(&file->content)};
}

/// Adds a PNG of 8-bit grey or RGBA. It has no chunk about colour, so that no loader corrects it.
static ingle_status add_texture(ingle_engine_files *files, const char *name, ingle_surface bytes,
                                int channels, ingle_report *report) {
    enum { GREY = 0, RGBA = 6 };
    size_t stride = (size_t)bytes.width + 1, size = stride * (size_t)bytes.height;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(6);
    size_t room = libdeflate_zlib_compress_bound(compressor, size);
    uint8_t *rows = compressor ? malloc(size + room) : NULL;
    for (int y = 0; rows && y < bytes.height; y++) {
        uint8_t *row = rows + (size_t)y * stride;
        row[0] = PNG_FILTER_NONE;
        memcpy(row + 1, ingle_surface_row(bytes, y), (size_t)bytes.width);
    }
    ingle_status status = rows ? ingle_deflate(compressor, rows, size, rows + size, &room, report)
                               : ingle_no_memory(report);
    if (!status) {
        byte_writer out = add_file(files, name);
        uint8_t header[13] = {[8] = 8, [9] = channels == 1 ? GREY : RGBA};
        store_be32(store_be32(header, (uint32_t)(bytes.width / channels)), (uint32_t)bytes.height);
        emit(&out, "\x89PNG\r\n\x1a\n", 8);
        ingle_png_emit_chunk(&out, "IHDR", header, sizeof header);
        ingle_png_emit_chunk(&out, "IDAT", rows + size, room);
        ingle_png_emit_chunk(&out, "IEND", NULL, 0);
        status = ingle_emit_status(&out, name, report);
    }
    free(rows);
    libdeflate_free_compressor(compressor);
    return status;
}

/// A fraction always gets a point, which GLSL needs, and never the locale's comma.
static void emit_field(byte_writer *out, const field *number) {
    ingle_emit_text(out, "%lld", (long long)(number->value / max_i64(number->unit, 1)));
    if (!number->unit) return;
    emit_u8(out, '.');
    int64_t rest = number->value % number->unit;
    for (int place = 0; place < 15 && (rest || !place); place++) {
        emit_u8(out, '0' + (int)(rest * 10 / number->unit));
        rest = rest * 10 % number->unit;
    }
}

static ingle_status add_text(ingle_engine_files *files, const char *name, const unsigned char *text,
                             const field *fields, ingle_report *report) {
    byte_writer out = add_file(files, name);
    for (const char *at = (const char *)text; *at;) {
        const field *found = fields;
        while (found->name && strncmp(at, found->name, strlen(found->name)) != 0) found++;
        if (found->name)
            emit_field(&out, found);
        else
            emit_u8(&out, *at);
        at += found->name ? strlen(found->name) : 1;
    }
    return ingle_emit_status(&out, name, report);
}

static ingle_status add_files(const ingle_engine_desc *desc, const palette_strip *strip,
                              ingle_engine_files *files, ingle_report *report) {
    ingle_surface indices = strip->picture.surface;
    ingle_rate aspect = strip->picture.aspect.num > 0 ? strip->picture.aspect : (ingle_rate){1, 1};
    int width = 0, height = 0;
    ingle_status status =
        ingle_export_size(&(ingle_export_desc){.width = indices.width,
                                               .height = indices.height,
                                               .scale = desc->scale,
                                               .aspect = desc->stretch ? aspect : (ingle_rate){0},
                                               .report = report},
                          &width, &height);
    const field fields[] = {
        {"@SECONDS@", strip->length, INGLE_SECOND},
        {"@ROWS@", strip->rows, 0},
        {"@WIDTH@", indices.width, 0},
        {"@HEIGHT@", indices.height, 0},
        {"@ASPECT@", aspect.num, max_int(aspect.den, 1)},
        {"@WINDOW_WIDTH@", width, 0},
        {"@WINDOW_HEIGHT@", height, 0},
        {"@SCALE_X@", width, indices.width},
        {"@SCALE_Y@", height, indices.height},
        {0},
    };
    ingle_surface palettes = {.pixels = (uint8_t *)strip->palettes,
                              .width = sizeof(ingle_palette),
                              .height = strip->rows,
                              .stride = sizeof(ingle_palette)};
    if (!status) status = add_texture(files, "index.png", indices, 1, report);
    if (!status) status = add_texture(files, "palettes.png", palettes, 4, report);
    if (!status) status = add_text(files, "ingle.json", summary, fields, report);
    for (int i = 0; !status && i < COUNT_OF(templates); i++)
        if (templates[i].engine == desc->engine)
            status = add_text(files, templates[i].name, templates[i].text, fields, report);
    files->rows = strip->rows;
    return status;
}

static const char *problem_with(const ingle_engine_desc *desc) {
    if (!desc->player.reel) return "an engine needs a reel";
    if ((unsigned)desc->engine > INGLE_ENGINE_LOVE) return "there is no such engine";
    bool negative = desc->length < 0 || desc->player.day_length < 0 || desc->fps.num < 0 ||
                    desc->fps.den < 0 || desc->speed.num < 0 || desc->speed.den < 0;
    return negative ? "a length, rate or speed cannot be negative" : NULL;
}

ingle_status ingle_engine_export(const ingle_engine_desc *desc, ingle_engine_files *files) {
    *files = (ingle_engine_files){0};
    palette_strip strip = {0};
    ingle_named_report named;
    ingle_report *report =
        ingle_named_report_begin(&named, desc->name ? desc->name : "the picture", desc->report);
    const char *problem = problem_with(desc);
    ingle_status status = problem ? ingle_fail(report, INGLE_INVALID, "%s", problem)
                                  : ingle_strip_make(desc, &strip, report);
    ingle_reel_destroy(desc->player.reel);
    if (!status) status = add_files(desc, &strip, files, report);
    ingle_strip_free(&strip);
    if (status) ingle_engine_files_free(files);
    return ingle_named_report_end(&named, status);
}

void ingle_engine_files_free(ingle_engine_files *files) {
    for (int i = 0; i < files->count; i++) ingle_buffer_free(&files->items[i].content);
    *files = (ingle_engine_files){0};
}

// Putting the files on the disk

/// Makes each missing folder of `path`, which ends in a slash. Sets `made[n]` if it made the folder
/// whose path is the first n bytes.
static bool make_folders(char *path, bool *made) {
    char *start = path + max_int(ingle_root_length(path), 1);
    for (char *end = start; (end = strpbrk(end, ingle_separators)); end++) {
        char separator = *end;
        *end = '\0';
        bool exists = ingle_file_exists(path);
        made[end - path] = !exists && ingle_folder_make(path);
        *end = separator;
        if (!exists && !made[end - path] && errno != EEXIST) return false;
    }
    return true;
}

static void remove_folders(char *path, const bool *made) {
    for (size_t end = strlen(path); end--;) {
        path[end] = '\0';
        if (made[end]) ingle_folder_remove(path);
    }
}

/// Writes all of `file`, so that only its renaming is left to do.
static ingle_status stage(const char *folder, const ingle_engine_file *file, ingle_output *output,
                          ingle_report *report) {
    char path[PATH_SIZE];
    errno = ENAMETOOLONG;
    if (snprintf(path, sizeof path, "%s%s", folder, file->name) >= PATH_SIZE)
        return ingle_write_failed(folder, report);
    ingle_status status = ingle_output_open(path, output, report);
    if (status) return status;
    size_t size = file->content.size;
    bool written =
        fwrite(file->content.bytes, 1, size, output->stream) == size && !fflush(output->stream);
    return written ? INGLE_OK : ingle_write_failed(path, report);
}

ingle_status ingle_engine_save(const char *folder, const ingle_engine_files *files,
                               ingle_report *report) {
    if (!*folder) return ingle_fail(report, INGLE_INVALID, "the folder has no name");
    char path[PATH_SIZE];
    bool made[PATH_SIZE] = {0};
    errno = ENAMETOOLONG;
    bool ready =
        snprintf(path, sizeof path, "%s%s", folder, *base_name(folder) ? "/" : "") < PATH_SIZE &&
        make_folders(path, made);
    ingle_status status = ready ? INGLE_OK : ingle_write_failed(folder, report);
    ingle_output outputs[COUNT_OF(files->items)] = {0};
    for (int i = 0; !status && i < files->count; i++)
        status = stage(path, &files->items[i], &outputs[i], report);
    if (!status) status = ingle_progress(report, "writing", files->count, files->count);
    for (int i = 0; i < files->count; i++) {
        if (!status) status = ingle_output_commit(&outputs[i], report);
        ingle_output_discard(&outputs[i]);
    }
    if (status) remove_folders(path, made);
    return status;
}
