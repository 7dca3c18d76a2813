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
    {"ember",
     {{0, RGB(0x000000)},
      {20, RGB(0x260300)},
      {48, RGB(0x741000)},
      {80, RGB(0xc03002)},
      {112, RGB(0xec5c08)},
      {144, RGB(0xff8c14)},
      {180, RGB(0xffbc38)},
      {216, RGB(0xffe478)},
      {240, RGB(0xfff6b8)},
      {255, RGB(0xffffec)}}},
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
    {"doom",
     {{0, RGB(0x000000)},
      {4, RGB(0x481004)},
      {9, RGB(0x981c04)},
      {14, RGB(0xd84c08)},
      {20, RGB(0xe0801c)},
      {27, RGB(0xd8b030)},
      {32, RGB(0xe8dc78)},
      {36, RGB(0xffffff)}}},
    {"blue",
     {{0, RGB(0x000000)},
      {24, RGB(0x04062c)},
      {64, RGB(0x101c94)},
      {112, RGB(0x1850e8)},
      {160, RGB(0x2c98ff)},
      {208, RGB(0x84dcff)},
      {255, RGB(0xf4ffff)}}},
    {"green",
     {{0, RGB(0x000000)},
      {24, RGB(0x021c08)},
      {64, RGB(0x086414)},
      {112, RGB(0x24ac1c)},
      {160, RGB(0x6ce02c)},
      {208, RGB(0xc4fc68)},
      {255, RGB(0xfcffe8)}}},
    {"smoke",
     {{0, RGB(0x000000)}, {64, RGB(0x2c2e34)}, {144, RGB(0x787c84)}, {255, RGB(0xe8e8e4)}}},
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
