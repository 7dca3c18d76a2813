#include <stdlib.h>

#include "formats/text.h"
#include "messages.h"
#include "pictures.h"
#include "system/command.h"
#include "verb.h"

typedef struct {
    bool json;
} settings;

#define SETTINGS settings
static const option_spec options[] = {
    {OPTION("json", NULL, parse_flag, json, "print it as JSON")},
    {0},
};

/// A file as it is described. A palette file has no frames.
typedef struct {
    const char *path, *format;
    const ingle_picture *picture;
    const ingle_map *map;    ///< If it is one; its picture then has a size and no pixels.
    const ingle_reel *reel;  ///< If it is a picture or an animation.
    ingle_tags tags;
    ingle_reel_layers layers;
    int frames;
    ingle_time length;
    int plays;
    bool true_color;  ///< Then `picture` is its first frame, given a palette.
    int uses[256];    ///< The first frame's pixels of each index.
} facts;

static const char *const mode_names[] = {"wrap", "ping-pong", "sine", "half-sine"};

static double value_of(ingle_rate rate) {
    return (double)rate.num / (rate.den ? rate.den : 1);
}

static double in_seconds(ingle_time time) {
    return (double)time / INGLE_SECOND;
}

/// 0 for a day, or no timeline.
static ingle_time loop_length(ingle_timeline timeline) {
    return !timeline.loops || timeline.count < 2 ? 0
           : timeline.period                     ? timeline.period
                                                 : INGLE_DAY;
}

static ingle_time true_period(const facts *file) {
    ingle_time frames = file->frames > 1 ? file->length : loop_length(file->picture->timeline);
    return ingle_cycle_period(file->picture->ranges, frames);
}

static int pixels_moved(const facts *file, const ingle_range *range) {
    ingle_index_set moved = ingle_ranges_entries((ingle_ranges){range, 1});
    int count = 0;
    for (int i = 0; i < 256; i++)
        count += ingle_index_set_has(&moved, (uint8_t)i) ? file->uses[i] : 0;
    return count;
}

static void print_json_color(ingle_color color) {
    printf("\"#%02x%02x%02x%02x\"", color.r, color.g, color.b, color.a);
}

static void print_json_range(const facts *file, const ingle_range *range) {
    printf("{\"low\": %d, \"high\": %d, \"rate\": %.15g, \"mode\": \"%s\", \"pixels\": %d",
           range->low, range->high, value_of(range->rate), mode_names[range->mode],
           pixels_moved(file, range));
    for (int i = 0; range->cells && i < range->cell_count; i++) {
        fputs(i ? ", " : ", \"cells\": [", stdout);
        if (range->cells[i].index < 0)
            print_json_color(range->cells[i].color);
        else
            printf("%d", range->cells[i].index);
    }
    fputs(range->cells ? "]}" : "}", stdout);
}

static ingle_time duration_of(const facts *file, int frame) {
    return file->reel ? ingle_reel_duration(file->reel, frame) : 0;
}

/// Begins item `index` of a list of objects that have names.
static void print_json_name(int index, const char *name) {
    printf("%s\n    {\"name\": ", index ? "," : "");
    emit_json_string(&(byte_writer){.to = ingle_file_writer(stdout)}, name);
}

static void print_json_animation(const facts *file) {
    fputs("  \"durations\": [", stdout);
    for (int i = 0; i < file->frames; i++)
        printf("%s%.15g", i ? ", " : "", in_seconds(duration_of(file, i)));
    printf("],\n  \"plays\": %d,\n  \"tags\": [", file->plays);
    for (int i = 0; i < file->tags.count; i++) {
        const ingle_tag *tag = &file->tags.items[i];
        print_json_name(i, tag->name);
        printf(", \"from\": %d, \"to\": %d, \"direction\": \"%s\"", tag->from, tag->to,
               ingle_tag_direction_name(tag->direction));
        if (tag->repeat) printf(", \"repeat\": %d", tag->repeat);
        putchar('}');
    }
    printf("%s],\n  \"layers\": [", file->tags.count ? "\n  " : "");
    for (int i = 0; i < file->layers.count; i++) {
        print_json_name(i, file->layers.items[i].name);
        printf(", \"visible\": %s}", file->layers.items[i].visible ? "true" : "false");
    }
    printf("%s],\n", file->layers.count ? "\n  " : "");
}

static void print_json(const facts *file) {
    const ingle_picture *picture = file->picture;
    printf("{\n  \"format\": \"%s\",\n  \"width\": %d,\n  \"height\": %d,\n  \"frames\": %d,\n",
           file->format, picture->surface.width, picture->surface.height, file->frames);
    printf("  \"seconds\": %.15g,\n  \"aspect\": %.15g,\n", in_seconds(file->length),
           picture->aspect.num ? value_of(picture->aspect) : 1);
    print_json_animation(file);
    if (true_period(file) == INGLE_FOREVER)
        puts("  \"period\": null,");
    else
        printf("  \"period\": %.15g,\n", in_seconds(true_period(file)));
    fputs("  \"timeline\": [", stdout);
    for (int i = 0; i < picture->timeline.count; i++)
        printf("%s%.15g", i ? ", " : "", in_seconds(picture->timeline.keys[i].time));
    printf("],\n  \"loop\": %.15g,\n  \"cycles\": [", in_seconds(loop_length(picture->timeline)));
    for (int i = 0; i < picture->ranges.count; i++) {
        fputs(i ? ",\n    " : "\n    ", stdout);
        print_json_range(file, &picture->ranges.items[i]);
    }
    printf("%s],\n  \"palette\": [", picture->ranges.count ? "\n  " : "");
    for (int i = 0; i < picture->color_count; i++) {
        printf("%s%s", i ? "," : "", i % 8 ? " " : "\n    ");
        print_json_color(picture->palette.colors[i]);
    }
    puts(picture->color_count ? "\n  ]\n}" : "]\n}");
}

/// Each entry as its number on its own colour; a dot marks one that no pixel uses.
static void print_swatches(const facts *file) {
    for (int i = 0; i < file->picture->color_count; i++) {
        ingle_color color = file->picture->palette.colors[i];
        int ink = 2 * color.r + 5 * color.g + color.b > 8 * 120 ? 0 : 255;
        if (i % 16 == 0) putchar('\n');
        if (color.a)
            printf("\033[38;2;%d;%d;%d;48;2;%d;%d;%dm", ink, ink, ink, color.r, color.g, color.b);
        printf("%3d%c\033[0m", i, file->uses[i] || !file->picture->surface.pixels ? ' ' : '.');
    }
    puts(file->picture->surface.pixels ? "\n(a dot marks an entry that no pixel uses)" : "");
}

static void print_ranges(const facts *file) {
    ingle_ranges ranges = file->picture->ranges;
    for (const ingle_range *range = ranges.items; range < ranges.items + ranges.count; range++) {
        printf("cycle     %d-%d@%.6g, %s", range->low, range->high, value_of(range->rate),
               mode_names[range->mode]);
        if (range->cells) printf(" through %d cells", range->cell_count);
        printf(", moves %d pixels\n", pixels_moved(file, range));
    }
    ingle_time loop = loop_length(file->picture->timeline);
    if (!ranges.count && !loop)
        puts("cycle     none; add one with --cycle LO-HI@RATE");
    else if (true_period(file) <= INGLE_MAX_LOOP || true_period(file) == loop)
        printf("period    %.6g s\n", in_seconds(true_period(file)));
    else
        printf("period    over %.6g s, so a loop moves the rates a little\n",
               in_seconds(INGLE_MAX_LOOP));
}

/// Frames of one duration in a row are counted, and a long list is left to --json.
static void print_durations(const facts *file) {
    enum { MOST_RUNS = 12 };
    fputs("durations", stdout);
    int first = 0;
    for (int runs = 0; first < file->frames && runs < MOST_RUNS; runs++) {
        ingle_time duration = duration_of(file, first);
        int count = 1;
        while (first + count < file->frames && duration_of(file, first + count) == duration)
            count++;
        printf("%s %.6g ms", runs ? "," : "", 1000 * in_seconds(duration));
        if (count > 1) printf(" x %d", count);
        first += count;
    }
    puts(first < file->frames ? ", ..." : "");
}

static void print_tags_and_layers(const facts *file) {
    for (int i = 0; i < file->tags.count; i++) {
        const ingle_tag *tag = &file->tags.items[i];
        fputs("tag       ", stdout);
        print_text(stdout, tag->name);
        printf(": frames %d-%d, %s", tag->from, tag->to, ingle_tag_direction_name(tag->direction));
        if (tag->repeat) printf(", passes: %d", tag->repeat);
        putchar('\n');
    }
    for (int i = 0; i < file->layers.count; i++) {
        const ingle_reel_layer *layer = &file->layers.items[i];
        printf("layer     %*s", 2 * layer->depth, "");
        print_text(stdout, layer->name);
        puts(layer->visible ? "" : " (hidden)");
    }
}

static void print_summary(const facts *file) {
    const ingle_picture *picture = file->picture;
    int used = 0, clear = 0;
    for (int i = 0; i < 256; i++) {
        used += file->uses[i] > 0;
        clear += i < picture->color_count && picture->palette.colors[i].a != 255;
    }
    fputs("file      ", stdout);
    print_text(stdout, file->path);
    printf("\nformat    %s\n", file->format);
    if (file->frames) {
        printf("size      %dx%d", picture->surface.width, picture->surface.height);
        if (picture->aspect.num && value_of(picture->aspect) != 1)
            printf(", pixels %d:%d", (int)picture->aspect.num, (int)picture->aspect.den);
        printf("\nframes    %d", file->frames);
        if (file->frames > 1) printf(", %.6g s", in_seconds(file->length));
        if (file->frames > 1 && file->plays) printf(", plays: %d", file->plays);
        putchar('\n');
        if (file->frames > 1) print_durations(file);
        print_tags_and_layers(file);
    }
    printf("colours   %s%d", file->true_color ? "true colour; as one palette, " : "",
           picture->color_count);
    if (picture->surface.pixels) printf(", %d used", used);
    if (clear) printf(", %d with transparency", clear);
    putchar('\n');
    if (picture->bands.count) printf("bands     %d more palettes, by row\n", picture->bands.count);
    if (picture->timeline.count && picture->timeline.loops)
        printf("timeline  %d palettes in a loop of %.6g s\n", picture->timeline.count,
               in_seconds(loop_length(picture->timeline)));
    else if (picture->timeline.count)
        printf("timeline  %d palettes over the day\n", picture->timeline.count);
    if (file->map)
        printf("map       %dx%d tiles of %dx%d; layers %d, tilesets %d, animated tiles %d\n",
               file->map->columns, file->map->rows, file->map->tile_width, file->map->tile_height,
               file->map->layer_count, file->map->tileset_count, file->map->animation_count);
    if (picture->surface.pixels || picture->ranges.count) print_ranges(file);
    if (ingle_is_terminal(stdout) && !getenv("NO_COLOR")) print_swatches(file);
}

static void count_uses(ingle_surface surface, int uses[256]) {
    for (int y = 0; surface.pixels && y < surface.height; y++)
        for (int x = 0; x < surface.width; x++) uses[ingle_surface_row(surface, y)[x]]++;
}

static void describe(facts file, bool json) {
    count_uses(file.picture->surface, file.uses);
    (json ? print_json : print_summary)(&file);
}

/// A map is described as the picture that it makes.
static ingle_status describe_map(const char *path, bool json, ingle_report *report) {
    ingle_map *map;
    ingle_status status = open_map(path, false, &map, report);
    if (status) return status;
    ingle_picture whole = {.surface = {.width = map->bounds.width, .height = map->bounds.height},
                           .palette = map->merger.palette,
                           .ranges = map->ranges};
    for (int i = 0; i < 256; i++) {
        bool is_key = map->merger.keyed && i == map->merger.key;
        if (is_key || ingle_index_set_has(&map->merger.taken, (uint8_t)i) ||
            ingle_index_set_has(&map->merger.reserved, (uint8_t)i))
            whole.color_count = i + 1;
    }
    facts found = {.path = path, .format = map->format, .picture = &whole, .frames = 1, .map = map};
    // It is drawn only to count the pixels that its ranges move.
    ingle_frame frame = {0};
    if (map->ranges.count) status = ingle_scene_render(map->scene, &frame, NULL, report);
    if (!status) count_uses(frame.surface, found.uses);
    if (!status) describe(found, json);
    ingle_map_destroy(map);
    return status;
}

static ingle_status describe_palette(const input_file *file, bool json) {
    ingle_palette_file colors;
    ingle_status status = ingle_palette_load(&file->desc, &colors);
    if (status) return status;
    ingle_picture holder = {.palette = colors.palette, .color_count = colors.count};
    describe((facts){.path = file->desc.path, .format = colors.format, .picture = &holder}, json);
    return INGLE_OK;
}

static ingle_status describe_reel(const input_file *file, bool json) {
    ingle_report *report = file->desc.report;
    ingle_reel *reel;
    ingle_status status = input_reel(file, &reel);
    if (status) return status;
    facts found = {.path = file->desc.path,
                   .format = reel->format,
                   .picture = &reel->picture,
                   .reel = reel,
                   .tags = reel->tags,
                   .layers = reel->layers,
                   .frames = reel->frame_count,
                   .length = reel->length,
                   .plays = reel->plays,
                   .true_color = reel->picture.colors};
    ingle_picture indexed = {0};
    if (found.true_color) {
        ingle_surface size = reel->picture.surface;
        status = ingle_picture_alloc(size.width, size.height, &indexed, report);
        if (!status)
            status = ingle_reduce(&(ingle_reduce_desc){
                .pixels = reel->picture.colors, .picture = &indexed, .report = report});
        indexed.aspect = reel->picture.aspect;
        found.picture = &indexed;
    }
    if (!status) describe(found, json);
    ingle_picture_free(&indexed);
    ingle_reel_destroy(reel);
    return status;
}

static ingle_status run(const invocation *call) {
    bool json = ((const settings *)call->settings)->json;
    input_file file;
    ingle_status status = input_open(call->argument, &file, call->report);
    if (status) return status;
    if (file.kind == FILE_MAP) return describe_map(call->argument, json, call->report);
    if (file.kind != FILE_OTHER) return describe_reel(&file, json);
    status = describe_palette(&file, json);
    // Junk with a picture's name is refused as a picture, and not as a palette.
    bool junk = status == INGLE_UNSUPPORTED && ingle_can_save(call->argument);
    return junk ? describe_reel(&file, json) : status;
}

const verb info_verb = {
    .name = "info",
    .argument = "FILE",
    .summary = "Describe a picture, animation, map or palette: its size, ranges and colours",
    .options = options,
    .settings_size = sizeof(settings),
    .examples = "ingle info falls.lbm\n"
                "ingle info falls.lbm --json",
    .run = run,
};
