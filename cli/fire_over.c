#include "fire_over.h"

#include "core/numbers.h"
#include "inputs.h"

ingle_status parse_point(const option_spec *option, const char *text, void *field,
                         ingle_report *report) {
    (void)option;
    point_value *point = field;
    point->given =
        scan_int(&text, &point->x) && scan_char(&text, ':') && scan_int(&text, &point->y) && !*text;
    return point->given ? INGLE_OK
                        : ingle_fail(report, INGLE_INVALID, "expected X:Y, such as 45:80");
}

static ingle_status open_picture(const scenery *chosen, ingle_source **source,
                                 ingle_report *report) {
    ingle_player_desc player = {.time_of_day =
                                    chosen->time.given ? chosen->time.time : INGLE_DAY / 2,
                                .day_length = chosen->day_length.time,
                                .report = report};
    input_file file;
    ingle_status status = input_open(chosen->picture, &file, report);
    if (!status && file.kind == FILE_MAP)
        return ingle_fail(report, INGLE_UNSUPPORTED, "%s is a map, and --over takes a picture",
                          chosen->picture);
    if (!status) status = input_reel(&file, &player.reel);
    if (status) return status;
    ingle_timeline timeline = player.reel->picture.timeline;
    if ((chosen->time.given || chosen->day_length.given) && (!timeline.count || timeline.loops))
        ingle_warn(report, "%s has no day, so --%s changes nothing", file.desc.path,
                   chosen->time.given ? "time" : "day-length");
    return ingle_player_create(&player, source);
}

/// The default size of a fire on `picture`: in proportion to it, but large enough to recognise.
static size_value usual_size(ingle_fire_shape shape, bool masked, const ingle_source *picture) {
    if (masked) return (size_value){picture->width, picture->height};
    int unit = max_int(min_int(picture->width, picture->height) / 22, 3);
    if (shape == INGLE_SHAPE_CAMPFIRE) return (size_value){7 * unit, 9 * unit};
    if (shape == INGLE_SHAPE_TORCH) return (size_value){5 * unit, 7 * unit};
    if (shape == INGLE_SHAPE_CANDLE) return (size_value){3 * unit, 4 * unit};
    return (size_value){picture->width, (picture->height + 1) / 2};
}

/// Writes the preset's default size into `desc`. Artwork is laid out for one size, so its fire must
/// not be resized to fill a display.
static ingle_status fix_size(ingle_fire_desc *desc) {
    ingle_fire *fire;
    ingle_status status = ingle_fire_create(desc, &fire);
    if (status) return status;
    desc->width = ingle_fire_surface(fire).width;
    desc->height = ingle_fire_surface(fire).height;
    ingle_fire_destroy(fire);
    return INGLE_OK;
}

ingle_status scenery_open(const scenery *chosen, bool masked, ingle_fire_desc *fire,
                          ingle_over_desc *over) {
    *over =
        (ingle_over_desc){.grounded = fire->shape == INGLE_SHAPE_CAMPFIRE, .report = fire->report};
    if (!chosen->picture) {
        if (chosen->at.given || chosen->time.given || chosen->day_length.given)
            return ingle_fail(fire->report, INGLE_INVALID, "--%s goes with --over",
                              chosen->at.given     ? "at"
                              : chosen->time.given ? "time"
                                                   : "day-length");
        return chosen->show_mask && !fire->width ? fix_size(fire) : INGLE_OK;
    }
    ingle_status status = open_picture(chosen, &over->picture, fire->report);
    if (status) return status;
    if (fire->transparent)
        ingle_warn(fire->report,
                   "the picture shows through anyway, so --transparent changes nothing");
    fire->transparent = true;
    over->x = chosen->at.given ? chosen->at.x : over->picture->width / 2;
    over->y = chosen->at.given ? chosen->at.y : over->picture->height - 1;
    if (!fire->width) {
        size_value size = usual_size(fire->shape, masked, over->picture);
        fire->width = size.width;
        fire->height = size.height;
    }
    return INGLE_OK;
}

ingle_status scenery_burn(const ingle_fire_desc *fire, ingle_over_desc over,
                          ingle_source **source) {
    if (!over.picture && !over.artwork) return ingle_fire_source_create(fire, source);
    ingle_status status = ingle_fire_source_create(fire, &over.fire);
    if (!status) return ingle_over_create(&over, source);
    ingle_source_destroy(over.picture);
    return status;
}
