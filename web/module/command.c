// The command, run again and again in one program.

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "animate/where.h"
#include "messages.h"
#include "module.h"

/// The command's `main`.
int command_main(int argc, char **argv);

/// In imports.js.
bool host_progress(const char *task, double done, double total);

bool web_begin(const char *output, const char *errors) {
    inputs_forget();
    optind = 0;
    progress_listener = host_progress;
    return freopen(output, "wb", stdout) && freopen(errors, "wb", stderr) &&
           freopen("/dev/null", "rb", stdin);
}

void web_end(void) {
    fflush(stdout);
    fflush(stderr);
}

static ingle_status conclude(ingle_status status, const ingle_report *report) {
    if (status) say(report->message[0] ? report->message : ingle_status_text(status));
    return status;
}

int web_run(int count, char *words) {
    char **arguments = calloc((size_t)count + 1, sizeof *arguments);
    if (!arguments) return conclude(INGLE_NO_MEMORY, &(ingle_report){0}) != INGLE_OK;
    for (int i = 0; i < count; i++, words += strlen(words) + 1) arguments[i] = words;
    int status = command_main(count, arguments);
    free(arguments);
    return status;
}

ingle_status web_select(const char *path, const char *where) {
    ingle_report report = messages_report();
    input_file file;
    ingle_reel *reel = NULL;
    ingle_effect effect = {0};
    ingle_status status = input_open(path, &file, &report);
    if (!status) status = input_reel(&file, &reel);
    if (!status) status = where_read(where, &file, &reel->picture, &effect, &report);
    if (!status && !effect.place.pixels)
        status = ingle_place_narrow(
            &(ingle_place_desc){.picture = &reel->picture, .report = &report}, &effect.place);
    if (!status)
        fwrite(effect.place.pixels, (size_t)effect.place.width, (size_t)effect.place.height,
               stdout);
    ingle_surface_free(&effect.place);
    ingle_reel_destroy(reel);
    return conclude(status, &report);
}

ingle_status web_encode(const char *path, int width, int height, uint8_t *indices,
                        const ingle_color *colors, int color_count) {
    ingle_report report = messages_report();
    ingle_picture picture;
    ingle_status status = ingle_picture_alloc(width, height, &picture, &report);
    if (!status) {
        memcpy(picture.surface.pixels, indices, (size_t)width * (size_t)height);
        memcpy(&picture.palette, colors, (size_t)color_count * sizeof *colors);
        status = ingle_save(path, &picture, &report);
    }
    ingle_picture_free(&picture);
    return conclude(status, &report);
}
