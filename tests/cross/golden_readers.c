// Prints a hash of all that is read from each file named. Those called palette.* are palettes.

#include <ingle/formats.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hash.h"

static void hash_rate(ingle_rate rate) {
    hash_number(rate.num);
    hash_number(rate.den);
}

static void hash_range(const ingle_range *range) {
    hash_number(range->low);
    hash_number(range->high);
    hash_rate(range->rate);
    hash_number(range->mode);
    for (int i = 0; i < range->cell_count; i++) {
        hash_number(range->cells[i].index);
        hash_bytes(&range->cells[i].color, sizeof(ingle_color));
    }
}

static void hash_picture(const ingle_picture *picture) {
    hash_surface(picture->surface);
    hash_palette(&picture->palette);
    hash_number(picture->color_count);
    hash_rate(picture->aspect);
    for (int i = 0; i < picture->ranges.count; i++) hash_range(&picture->ranges.items[i]);
    for (int i = 0; i < picture->timeline.count; i++) {
        hash_number(picture->timeline.keys[i].time);
        hash_palette(&picture->timeline.keys[i].palette);
    }
}

static void read_reel(const char *path) {
    ingle_reel *reel;
    must(ingle_open(&(ingle_open_desc){.path = path, .report = &report}, &reel));
    for (int i = 0; i < reel->frame_count; i++) {
        must(ingle_reel_seek(reel, i, &report));
        hash_picture(&reel->picture);
        hash_number(reel->duration);
    }
    ingle_reel_destroy(reel);
}

static void read_palette(const char *path) {
    ingle_palette_file file;
    must(ingle_palette_load(&(ingle_open_desc){.path = path, .report = &report}, &file));
    hash_palette(&file.palette);
    hash_number(file.count);
}

static void read_subtitles(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "rb");
    if (!file) exit(EXIT_FAILURE);
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    ingle_subtitles subtitles;
    must(ingle_subtitles_parse(text, size, &subtitles, &report));
    for (const ingle_cue *cue = subtitles.cues; cue < subtitles.cues + subtitles.count; cue++) {
        hash_number(cue->start);
        hash_number(cue->end);
        hash_number(cue->position);
        hash_bytes(cue->text, strlen(cue->text));
        hash_bytes(cue->styles, strlen(cue->text));
    }
    ingle_subtitles_free(&subtitles);
}

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        const char *path = arguments[i];
        if (strstr(path, "palette."))
            read_palette(path);
        else if (strstr(path, ".srt"))
            read_subtitles(path);
        else
            read_reel(path);
        print_hash(path);
    }
    return EXIT_SUCCESS;
}
