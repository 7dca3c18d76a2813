// An animation kept as one numbered file for each frame.

#include <ingle/formats/video.h>

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#include "formats/picture/reader.h"
#include "system/files.h"

typedef struct {
    ingle_reel reel;
    ingle_open_desc desc;  ///< For each file, but for its path and report.
    int first;
    char pattern[];
} numbered_reel;

/// The % of the number in the last part of `pattern`, or null.
static const char *find_mark(const char *pattern) {
    const char *mark = strrchr(pattern + folder_length(pattern), '%');
    size_t digits = mark ? strspn(mark + 1, "0123456789") : 0;
    return mark && digits <= 3 && mark[1 + digits] == 'd' ? mark : NULL;
}

bool ingle_numbered_path(const char *pattern, int number, char *path, size_t size) {
    const char *mark = find_mark(pattern);
    if (!mark) return false;
    char *letter;
    int digits = (int)strtol(mark + 1, &letter, 10);
    return (size_t)snprintf(path, size, "%.*s%0*d%s", (int)(mark - pattern), pattern, digits,
                            number, letter + 1) < size;
}

/// The number that `pattern`, which has no folder, gives to the file `name`, or else -1.
static int number_of(const char *pattern, const char *name) {
    size_t before = (size_t)(find_mark(pattern) - pattern);
    if (strlen(name) < before || !ingle_names_match(name, pattern, before)) return -1;
    // What follows the number may itself start with a digit, so each length is tried.
    int number = 0;
    char made[PATH_SIZE];
    for (const char *at = name + before; *at >= '0' && *at <= '9' && number < 100000000; at++) {
        number = number * 10 + *at - '0';
        if (ingle_numbered_path(pattern, number, made, sizeof made) &&
            ingle_names_match(made, name, PATH_SIZE))
            return number;
    }
    return -1;
}

typedef struct {
    const char *pattern;
    int lowest, highest, found;
} tally;

static void count_file(void *user, const char *name) {
    tally *seen = user;
    int number = number_of(seen->pattern, name);
    if (number < 0) return;
    seen->lowest = min_int(seen->lowest, number);
    seen->highest = max_int(seen->highest, number);
    seen->found++;
}

ingle_status ingle_numbered_find(const char *pattern, int *first, int *count,
                                 ingle_report *report) {
    *first = *count = 0;
    char path[PATH_SIZE];
    if (!ingle_numbered_path(pattern, INT_MAX, path, sizeof path))
        return ingle_fail(report, INGLE_INVALID, "%s: the name has no number such as %%04d",
                          pattern);
    int name_at = folder_length(pattern);
    path[name_at] = '\0';
    tally seen = {.pattern = pattern + name_at, .lowest = INT_MAX, .highest = -1};
    if (!ingle_folder_list(name_at ? path : ".", count_file, &seen))
        return ingle_fail(report, INGLE_IO, "%s: cannot open: %s", pattern, strerror(errno));
    int lowest = seen.lowest, highest = seen.highest, found = seen.found;
    if (!found) {
        ingle_numbered_path(pattern, 1, path, sizeof path);
        return ingle_fail(report, INGLE_IO, "%s: there are no such files as %s", pattern, path);
    }
    for (int number = lowest; found <= highest - lowest && number < highest; number++)
        if (ingle_numbered_path(pattern, number, path, sizeof path) && !ingle_file_exists(path))
            return ingle_fail(report, INGLE_IO, "%s: it is missing from the frames %d to %d", path,
                              lowest, highest);
    if (found > INGLE_MAX_FRAMES)
        return ingle_fail(report, INGLE_TOO_LARGE, "%s: over the limit of %d frames", pattern,
                          INGLE_MAX_FRAMES);
    *first = lowest;
    *count = found;
    return INGLE_OK;
}

static ingle_status open_file(const ingle_open_desc *desc, ingle_reel **reel) {
    uint8_t head[INGLE_RECOGNIZE_BYTES];
    FILE *stream = ingle_file_open(desc->path, OPEN_TO_READ);
    size_t size = stream ? fread(head, 1, sizeof head, stream) : 0;
    if (stream) fclose(stream);
    bool foreign = !ingle_recognize(head, size) && ingle_recognize_video(head, size);
    return (foreign ? ingle_open_video : ingle_open)(desc, reel);
}

/// Gives `picture` the pixels and colours of `frame`, and `frame` those that it had.
static void swap_pixels(ingle_picture *picture, ingle_picture *frame) {
    ingle_picture old = *picture, fresh = *frame;
    *picture = fresh;
    *frame = old;
    picture->ranges = old.ranges;
    picture->timeline = old.timeline;
    picture->aspect = old.aspect;
    frame->ranges = fresh.ranges;
    frame->timeline = fresh.timeline;
}

static ingle_status seek(ingle_reel *reel, int index, ingle_report *report) {
    numbered_reel *self = (numbered_reel *)reel;
    char path[PATH_SIZE];
    ingle_numbered_path(self->pattern, self->first + index, path, sizeof path);
    ingle_open_desc desc = self->desc;
    desc.path = path;
    desc.report = report;
    ingle_reel *file;
    ingle_status status = open_file(&desc, &file);
    if (status) return status;
    ingle_surface size = file->picture.surface, wanted = reel->picture.surface;
    if (file->frame_count > 1) {
        status = ingle_fail(report, INGLE_UNSUPPORTED, "%s: it has %d frames of its own, not one",
                            path, file->frame_count);
    } else if (!wanted.width) {
        reel->format = file->format;
        reel->picture = file->picture;
        file->picture = (ingle_picture){0};
    } else if (size.width != wanted.width || size.height != wanted.height) {
        status =
            ingle_fail(report, INGLE_UNSUPPORTED, "%s: it is %dx%d, but the first frame is %dx%d",
                       path, size.width, size.height, wanted.width, wanted.height);
    } else {
        swap_pixels(&reel->picture, &file->picture);
    }
    ingle_reel_destroy(file);
    reel->duration = reel->starts[index + 1] - reel->starts[index];
    return status;
}

static void destroy(ingle_reel *reel) {
    ingle_picture_free(&reel->picture);
    free((void *)reel->starts);
    free(reel);
}

ingle_status ingle_open_numbered(const ingle_open_desc *desc, ingle_rate rate, ingle_reel **reel) {
    static const ingle_reel_ops ops = {.destroy = destroy, .seek = seek};
    *reel = NULL;
    if (!desc->path || desc->data || rate.num < 0 || rate.den < 0)
        return ingle_fail(desc->report, INGLE_INVALID,
                          "numbered frames need a path, no data, and a rate that is not negative");
    rate = rate.num ? (ingle_rate){rate.num, or_default(rate.den, 1)} : (ingle_rate){25, 1};
    int first, count;
    ingle_status status = ingle_numbered_find(desc->path, &first, &count, desc->report);
    if (status) return status;
    size_t name_size = strlen(desc->path) + 1;
    numbered_reel *self = calloc(1, sizeof *self + name_size);
    ingle_time *starts = calloc((size_t)count + 1, sizeof *starts);
    if (!self || !starts) {
        free(self);
        free(starts);
        return ingle_no_memory(desc->report);
    }
    for (int i = 1; count > 1 && i <= count; i++)
        starts[i] = ingle_muldiv(i, INGLE_SECOND * rate.den, rate.num, NULL);
    memcpy(self->pattern, desc->path, name_size);
    self->desc = *desc;
    self->first = first;
    self->reel =
        (ingle_reel){.ops = &ops, .frame_count = count, .length = starts[count], .starts = starts};
    status = seek(&self->reel, 0, desc->report);
    if (status)
        destroy(&self->reel);
    else
        *reel = &self->reel;
    return status;
}
