#include "engine.h"

#include <string.h>

#include "messages.h"
#include "system/files.h"

ingle_status engine_check(const playback *options, const input_file *file) {
    ingle_report *report = file->desc.report;
    if (!options->output || playback_piped(options))
        return ingle_fail(report, INGLE_INVALID, "--engine writes several files; give -o FOLDER");
    file_facts about;
    bool exists = ingle_file_facts(options->output, &about);
    bool names_file = ingle_kind_of(&(ingle_export_desc){.path = options->output});
    if (exists ? !about.folder : names_file)
        return ingle_fail(report, INGLE_INVALID, "%s names a file; give --engine -o FOLDER",
                          options->output);
    if (options->sheet || options->sheet_json)
        return ingle_fail(report, INGLE_INVALID, "give --engine or a sprite sheet, not both");
    if (file->kind == FILE_MAP)
        return ingle_fail(report, INGLE_UNSUPPORTED,
                          "%s: --engine takes a picture, not a map; write the map as a GIF, and "
                          "make a picture of that with 'ingle fit'",
                          file->desc.path);
    return INGLE_OK;
}

static bool folder_has(const char *folder, const char *name, char path[PATH_SIZE]) {
    return snprintf(path, PATH_SIZE, "%s/%s", folder, name) < PATH_SIZE && ingle_file_exists(path);
}

/// Refuses to replace an input, or the main file of a game that Ingle did not write.
static ingle_status check_folder(const char *folder, const ingle_engine_files *files,
                                 ingle_report *report) {
    char path[PATH_SIZE];
    bool ours = folder_has(folder, "ingle.json", path);
    for (int i = 0; i < files->count; i++) {
        const char *name = files->items[i].name;
        if (!folder_has(folder, name, path)) continue;
        if (!ours && (!strcmp(name, "project.godot") || !strcmp(name, "main.lua")))
            return ingle_fail(report, INGLE_INVALID,
                              "%s belongs to another game, and would be lost; give -o a new folder",
                              path);
        ingle_status status = inputs_spared_by(path, report);
        if (status) return status;
    }
    return INGLE_OK;
}

static void warn_of_idle_options(const playback *options, engine_choice engine, int rows,
                                 ingle_report *report) {
    const char *const own = "an engine draws the picture itself";
    const char *const bare = "a bare shader has no window";
    const struct {
        const char *name;
        bool idle;
        const char *reason;
    } idle[] = {
        {"start", options->start.given, "an engine keeps its own clock"},
        {"repeat", options->repeat > 0, "an engine plays for ever"},
        {"speed", options->speed.num && rows == 1, "nothing moves"},
        {"scale", options->scale && engine == ENGINE_GLSL, bare},
        {"aspect", options->aspect && engine == ENGINE_GLSL, bare},
        {"canvas", options->canvas.width, own},
        {"renderer", options->renderer, own},
        {"terminal", options->terminal, own},
        {"fullscreen", options->fullscreen, own},
        {"smooth", options->smooth, own},
        {"sharp", options->sharp, own},
        {"scanlines", options->scanlines, own},
        {"crf", options->crf, "an engine's textures are exact"},
        {"max-size", options->max_size, "an engine's textures are exact"},
    };
    for (size_t i = 0; i < sizeof idle / sizeof *idle; i++)
        if (idle[i].idle)
            ingle_warn(report, "%s, so --%s changes nothing", idle[i].reason, idle[i].name);
}

ingle_status engine_write(const playback *options, engine_choice engine, const char *name,
                          ingle_player_desc player) {
    static const ingle_engine engines[] = {[ENGINE_GODOT] = INGLE_ENGINE_GODOT,
                                           [ENGINE_LOVE] = INGLE_ENGINE_LOVE,
                                           [ENGINE_GLSL] = INGLE_ENGINE_GLSL};
    ingle_report *report = player.report;
    ingle_engine_files files;
    ingle_status status = ingle_engine_export(
        &(ingle_engine_desc){.engine = engines[engine],
                             .player = player,
                             .name = name,
                             .length = playback_length(options),
                             .fps =
                                 options->frames && !options->fps.num ? DEFAULT_FPS : options->fps,
                             .speed = options->speed,
                             .scale = options->scale,
                             .stretch = options->aspect,
                             .report = report},
        &files);
    if (!status) status = check_folder(options->output, &files, report);
    defer_signals();
    if (!status) status = ingle_engine_save(options->output, &files, report);
    if (!status) warn_of_idle_options(options, engine, files.rows, report);
    if (!status && options->stats) {
        ingle_sink totals = {.work.frames = (uint64_t)files.rows};
        for (int i = 0; i < files.count; i++)
            totals.work.bytes_written += files.items[i].content.size;
        print_stats(&(ingle_source){0}, &totals);
    }
    ingle_engine_files_free(&files);
    return status;
}
