#include "verb.h"

typedef struct {
    ingle_fire_desc fire;
    size_value size;
    palette_value palette;
} settings;

#define SETTINGS settings
static const option_spec options[] = {
    {OPTION("preset", "hearth|mac|vga|doom", parse_choice, fire.preset,
            "the kind of fire (hearth)")},
    {OPTION("size", "WxH", parse_size, size, "visible cells")},
    {OPTION("taps", "N", parse_int, fire.taps, "the stencil: 3, 4, 5 or 8"), .low = 3, .high = 8},
    {OPTION("decay", "N", parse_int_or_none, fire.decay, "heat lost each step"), .high = 255},
    {OPTION("wind", "N", parse_int, fire.wind, "drift to the right each step"),
     .low = -INGLE_MAX_SIDE, .high = INGLE_MAX_SIDE},
    {OPTION("seed", "N", parse_seed, fire.seed, "another seed gives another fire")},
    {OPTION("palette", "P", parse_palette, palette,
            "a built-in name, a file, or a ramp such as '#000,#f00,#fff'")},
    {0},
};

static ingle_status run(const invocation *call) {
    settings *chosen = call->settings;
    ingle_fire_desc desc = chosen->fire;
    desc.width = chosen->size.width;
    desc.height = chosen->size.height;
    desc.report = call->report;
    if (chosen->palette.count) {
        ingle_palette_stretch(&chosen->palette.palette, chosen->palette.count);
        desc.palette = &chosen->palette.palette;
    }
    show what = {.title = "Fire"};
    ingle_status status = ingle_fire_source_create(&desc, &what.source);
    return status ? status : playback_run(call->playback, what, call->report);
}

const verb fire_verb = {
    .name = "fire",
    .summary = "Burn a fire",
    .options = options,
    .settings_size = sizeof(settings),
    .plays = true,
    .examples = "ingle fire\n"
                "ingle fire --preset vga -o fire.png",
    .run = run,
};
