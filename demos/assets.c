#include "assets.h"

#include <ingle/formats.h>

#include <stdlib.h>
#include <string.h>

#include "clock.h"

typedef struct {
    const char *name;
    const uint8_t *bytes;
    size_t size;
} asset;

static const asset assets[] = {
#include "assets.inc"
    {0},
};

ingle_status asset_load(const char *name, ingle_picture *picture, ingle_report *report) {
    for (const asset *file = assets; file->name; file++)
        if (!strcmp(file->name, name))
            return ingle_load(
                &(ingle_open_desc){
                    .path = name, .data = file->bytes, .size = file->size, .report = report},
                picture);
    *picture = (ingle_picture){0};
    return ingle_fail(report, INGLE_UNAVAILABLE, "this build lacks assets/%s", name);
}

ingle_status asset_load_day(const char *folder, ingle_picture *picture, ingle_report *report) {
    size_t length = strlen(folder);
    ingle_status status = INGLE_OK;
    for (const asset *file = assets; file->name && !status; file++) {
        if (strncmp(file->name, folder, length) != 0) continue;
        long digits = strtol(file->name + length, NULL, 10);
        ingle_picture swatch;
        status = asset_load(file->name, &swatch, report);
        if (!status)
            status = ingle_picture_add_key(
                picture, &(ingle_palette_key){CLOCK(digits / 100, digits % 100), swatch.palette},
                report);
        ingle_picture_free(&swatch);
    }
    return status;
}
