// The built-in palettes.

#include <ingle/core/color.h>

#include <string.h>

#include "core/numbers.h"

#define RGB(hex)                                                                                   \
    { (hex) >> 16, (hex) >> 8 & 255, (hex)&255, 255 }

enum { MOST_STOPS = 10 };

static const struct {
    const char *name;
    /// The last stop in use is at the palette's last entry.
    ingle_stop stops[MOST_STOPS];
} built_in[] = {
    {"red", {{0, RGB(0x000000)}, {255, RGB(0xff0000)}}},
    {"red64", {{0, RGB(0x000000)}, {63, RGB(0xff0000)}}},
    {"flame",
     {{0, RGB(0x000000)},
      {52, RGB(0x000000)},
      {64, RGB(0x300000)},
      {92, RGB(0xff0000)},
      {122, RGB(0xffc020)},
      {150, RGB(0xffffff)},
      {255, RGB(0xffffff)}}},
    {"grey", {{0, RGB(0x000000)}, {255, RGB(0xffffff)}}},
};

const char *ingle_palette_name(int index) {
    return index >= 0 && index < COUNT_OF(built_in) ? built_in[index].name : NULL;
}

int ingle_palette_named(const char *name, ingle_palette *palette) {
    for (int i = 0; i < COUNT_OF(built_in); i++) {
        if (strcmp(name, built_in[i].name) != 0) continue;
        const ingle_stop *stops = built_in[i].stops;
        int count = 1;
        while (count < MOST_STOPS && stops[count].index) count++;
        ingle_palette_clear(palette);
        ingle_palette_ramp(palette, stops, count);
        return stops[count - 1].index + 1;
    }
    return 0;
}
