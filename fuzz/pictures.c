// What a reel promises whatever its file holds.

#include <ingle/formats.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

enum { MOST_FRAMES = 16, MOST_PIXELS = 1 << 16, MOST_BYTES = 1 << 19 };

static bool reading;

// A few bytes may fairly claim a huge picture. Refusing it the memory keeps the runs quick, and
// tries the paths that must survive that.
// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size) {
    return reading && count * size > MOST_BYTES ? NULL : __real_calloc(count, size);
}
// NOLINTEND(bugprone-reserved-identifier)

const char *target_of_format(const char *format) {
    static const struct {
        const char *format, *target;
    } renamed[] = {{"ilbm", "iff"},
                   {"pbm", "iff"},
                   {"acbm", "iff"},
                   {"anim", "iff"},
                   {"fli", "flic"},
                   {"flc", "flic"},
                   {"canvas-cycle", "canvas_cycle"}};
    if (!format) return NULL;
    for (size_t i = 0; i < sizeof renamed / sizeof *renamed; i++)
        if (!strcmp(format, renamed[i].format)) return renamed[i].target;
    return format;
}

static void require(bool promise) {
    if (!promise) abort();
}

static ingle_status reduce(void *user, const ingle_color *pixels, ingle_picture *picture,
                           ingle_report *report) {
    (void)user;
    (void)report;
    int last = picture->surface.width * picture->surface.height - 1;
    picture->surface.pixels[last] = pixels[last].g;
    picture->color_count = 256;
    return INGLE_OK;
}

static bool succeeded(ingle_status status, const ingle_report *report) {
    require(status != INGLE_INVALID);
    require(!status || (*report->message && !strchr(report->message, '\n')));
    return !status;
}

/// Checks the current frame and gives a hash of it.
__attribute__((no_sanitize("coverage"))) static uint32_t check_frame(const ingle_reel *reel) {
    const ingle_picture *picture = &reel->picture;
    require(reel->frame_count == 1 || reel->duration > 0);
    if (picture->colors) return picture->colors[0].g;
    require(picture->color_count >= 1 && picture->color_count <= 256);
    uint32_t hash = 0;
    for (int at = 0; at < picture->surface.width * picture->surface.height; at++) {
        uint8_t index = picture->surface.pixels[at];
        if (index >= picture->color_count) abort();
        // The reducer above leaves most indices as it finds them.
        if (picture->color_count < 256) hash = hash * 31 + index + picture->palette.colors[index].g;
    }
    return hash;
}

static void play(ingle_reel *reel, ingle_report *report) {
    uint32_t first = check_frame(reel);
    ingle_palette cycled;
    ingle_cycle_blend(&reel->picture.palette, reel->picture.ranges, INGLE_DAY - 1, &cycled);
    ingle_timeline_apply(reel->picture.timeline, INGLE_DAY / 3, &cycled);
    for (int index = 1; index < reel->frame_count && index < MOST_FRAMES; index++) {
        if (!succeeded(ingle_reel_seek(reel, index, report), report)) break;
        check_frame(reel);
    }
    if (succeeded(ingle_reel_seek(reel, 0, report), report)) require(check_frame(reel) == first);
}

/// Plays a PNG's timeline, whose rates and period may be any that fit its chunk. Destroys the reel.
static void play_motion(ingle_reel *reel, ingle_report *report) {
    ingle_source *source;
    ingle_player_desc desc = {.reel = reel, .day_length = INGLE_SECOND, .report = report};
    if (!succeeded(ingle_player_create(&desc, &source), report)) return;
    ingle_frame frame = {0};
    for (int i = 0; i < 4 && frame.until < INGLE_FOREVER / 2; i++) {
        ingle_time time = frame.until;
        if (!succeeded(ingle_source_frame(source, time, &frame, report), report)) break;
        require(frame.until > time);
        if (i == 1) require(!ingle_source_loop(source, 0, report));
    }
    ingle_source_destroy(source);
}

int fuzz_picture(const char *target, const uint8_t *data, size_t size) {
    const char *owner = target_of_format(ingle_recognize(data, size));
    if (!owner || strcmp(owner, target) != 0) return -1;
    ingle_report report = {0};
    ingle_open_desc desc = {.data = data, .size = size, .reduce = reduce, .report = &report};
    desc.accepts = size % 2 ? INGLE_ANY_FORM : INGLE_ONE_PALETTE;
    ingle_reel *reel;
    reading = true;
    if (succeeded(ingle_open(&desc, &reel), &report) &&
        reel->picture.surface.width * reel->picture.surface.height <= MOST_PIXELS)
        play(reel, &report);
    if (reel && !strcmp(target, "png") && reel->picture.timeline.count)
        play_motion(reel, &report);
    else
        ingle_reel_destroy(reel);
    reading = false;
    return 0;
}
