// The tower's day. Sun, dusk and every lamp are changes to the palette, so none redraws a pixel.

#include "clock.h"
#include "tower.h"

#define AT(hours, minutes) ((hours)*60 + (minutes))

/// Minutes of the day. Lamps burn from waking to sleeping, but for the hours of daylight.
typedef struct {
    int wake, lamps_off, lamps_on, sleep;
} routine;

static const routine routines[BANK_COUNT] = {
    [BANK_OFFICES] = {AT(7, 15), AT(8, 30), AT(17, 0), AT(18, 50)},
    [BANK_LATE_OFFICES] = {AT(6, 40), AT(8, 30), AT(17, 30), AT(21, 0)},
    [BANK_SHOPS] = {AT(6, 20), AT(8, 30), AT(18, 0), AT(22, 40)},
    [BANK_EARLY_FLATS] = {AT(5, 0), AT(8, 0), AT(18, 30), AT(22, 10)},
    [BANK_FLATS] = {AT(5, 45), AT(8, 0), AT(19, 10), AT(23, 30)},
    [BANK_LATE_FLATS] = {AT(9, 0), AT(9, 0), AT(19, 50), AT(2, 30)},
};

/// The last entries of the sky's palettes are lights, which nothing is drawn in.
enum { OUTDOOR_LIGHT = SKY_COUNT - 3, ROOM_LIGHT, WINDOW_COLOR };

static const ingle_color lamplight = {255, 236, 208, 255};

/// Two of the art's colours follow rules of their own: glass shows the sky, and lamps glow outside.
static const ingle_color glass = {0x88, 0xd8, 0xf8, 255}, lamp = {0xf8, 0xd8, 0x50, 255};

static bool between(int minute, int from, int to) {
    return from <= to ? minute >= from && minute < to : minute >= from || minute < to;
}

bool bank_awake(light_bank bank, int minute) {
    return bank == BANK_ALWAYS_LIT || between(minute, routines[bank].wake, routines[bank].sleep);
}

static uint8_t brighter(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

static ingle_color bank_light(light_bank bank, int minute, const ingle_color *sky) {
    if (bank == BANK_OUTDOORS) return sky[OUTDOOR_LIGHT];
    ingle_color day = sky[ROOM_LIGHT];
    const routine *hours = &routines[bank];
    if (!bank_awake(bank, minute) || between(minute, hours->lamps_off, hours->lamps_on)) return day;
    return (ingle_color){brighter(day.r, lamplight.r), brighter(day.g, lamplight.g),
                         brighter(day.b, lamplight.b), 255};
}

static ingle_color lit_by(ingle_color color, ingle_color light) {
    return (ingle_color){(uint8_t)(color.r * light.r / 255), (uint8_t)(color.g * light.g / 255),
                         (uint8_t)(color.b * light.b / 255), 255};
}

void tower_light(const ingle_palette *art, ingle_timeline sky, int minute, ingle_palette *out) {
    ingle_palette now;
    ingle_timeline_apply(sky, CLOCK(0, minute), &now);
    *out = *art;
    for (int i = 0; i < SKY_COUNT; i++) out->colors[SKY_FIRST + i] = now.colors[i];
    for (light_bank bank = 0; bank < BANK_COUNT; bank++) {
        ingle_color light = bank_light(bank, minute, now.colors);
        for (int i = 0; i < BANK_SIZE; i++) {
            ingle_color color = art->colors[i];
            if (ingle_color_equal(color, glass))
                color = now.colors[WINDOW_COLOR];
            else if (bank != BANK_OUTDOORS || !ingle_color_equal(color, lamp))
                color = lit_by(color, light);
            out->colors[bank_offset(bank) + i] = color;
        }
    }
}
