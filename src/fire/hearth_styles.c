// The numbers that give each kind of flame its character. `hearth.h` gives their units.

#include "fire/hearth.h"

/// A wall of fire: a dim, soft layer behind two layers whose bright rims draw the tongues.
static const hearth_style bed = {
    .swirl_grains = {{64, 96, 42, 150}, {22, 42, 46, 70}},
    .patch_grains = {{34, 96, 40, 110}, {11, 44, 46, 60}},
    .rise = {300, 740},
    .lean = {20, 70},
    .lift = 50,
    .pinch = 55,
    .sway = {{30, 80}, {50, 75}},
    .surge = {{25, 60}, {45, 80}},
    .cooling = {46, 126},
    .patches = {{28, 36}, {22, 24}},
    .least_cooling = 25,
    .fuel = 178,
    .flicker = {30, 58},
    .layers = {{85, {2, 10}, {130, 130}, {30, 30}, {62, 100}, {0, 20}},
               {105, {16, 12}, {65, 120}, {0, 20}, {62, 100}, {100, 125}},
               {135, {36, 12}, {50, 95}, {0, 10}, {72, 90}, {190, 215}}},
};

/// Flames from a mask, which may be at any height. They are dim, so that it shows through them.
static const hearth_style licks = {
    .swirl_grains = {{64, 96, 42, 110}, {24, 44, 46, 60}},
    .patch_grains = {{30, 80, 40, 90}, {12, 40, 46, 50}},
    .rise = {390, 390},
    .lean = {50, 50},
    .lift = 50,
    .pinch = 70,
    .sway = {{45, 45}, {60, 60}},
    .surge = {{30, 30}, {50, 50}},
    .cooling = {62, 62},
    .patches = {{45, 45}, {40, 40}},
    .least_cooling = 22,
    .fuel = 150,
    .flicker = {35, 60},
    .layers = {{85, {6, 6}, {110, 110}, {15, 15}, {42, 42}, {10, 10}},
               {100, {10, 10}, {90, 90}, {5, 5}, {36, 36}, {85, 85}},
               {130, {12, 12}, {70, 70}, {5, 5}, {30, 30}, {120, 120}}},
};

/// One flame, drawn in to its axis as it rises.
static const hearth_style torch = {
    .swirl_grains = {{110, 100, 52, 90}, {26, 46, 50, 60}},
    .patch_grains = {{44, 90, 48, 80}, {14, 50, 50, 50}},
    .rise = {270, 790},
    .lean = {0, 70},
    .lift = 70,
    .pinch = 90,
    .draw = {-110, 190},
    .sway = {{20, 95}, {55, 80}},
    .surge = {{10, 70}, {30, 90}},
    .cooling = {45, 135},
    .patches = {{30, 55}, {30, 40}},
    .least_cooling = 30,
    .fuel = 195,
    .flicker = {25, 55},
    .layers = {{85, {2, 10}, {110, 110}, {30, 30}, {55, 100}, {0, 20}},
               {105, {16, 12}, {60, 90}, {5, 20}, {55, 100}, {80, 120}},
               {135, {30, 12}, {50, 80}, {0, 10}, {75, 90}, {140, 190}}},
};

/// A bed's tongues, which lean together as they rise.
static const hearth_style campfire = {
    .swirl_grains = {{80, 96, 46, 120}, {24, 44, 48, 60}},
    .patch_grains = {{34, 110, 44, 90}, {13, 50, 48, 60}},
    .rise = {280, 760},
    .lean = {5, 60},
    .lift = 60,
    .pinch = 90,
    .draw = {35, 110},
    .sway = {{20, 80}, {60, 80}},
    .surge = {{20, 60}, {45, 85}},
    .cooling = {52, 118},
    .patches = {{42, 50}, {36, 36}},
    .least_cooling = 26,
    .fuel = 182,
    .flicker = {34, 66},
    .layers = {{85, {2, 10}, {110, 110}, {30, 30}, {58, 100}, {0, 20}},
               {105, {16, 12}, {60, 95}, {5, 20}, {58, 100}, {90, 125}},
               {135, {32, 12}, {50, 85}, {0, 10}, {75, 90}, {160, 200}}},
};

/// Three layers, one inside another, in air that hardly stirs.
static const hearth_style candle = {
    .swirl_grains = {{240, 240, 40, 130}, {120, 120, 44, 70}},
    .patch_grains = {{200, 260, 40, 70}, {90, 120, 44, 40}},
    .rise = {200, 620},
    .lean = {0, 60},
    .lift = 80,
    .pinch = 10,
    .draw = {-130, 250},
    .sway = {{2, 34}, {0, 6}},
    .surge = {{0, 20}, {0, 5}},
    .cooling = {70, 128},
    .patches = {{8, 10}, {4, 6}},
    .least_cooling = 20,
    .fuel = 235,
    .flicker = {6, 5},
    .layers = {{85, {2, 2}, {110, 90}, {40, 40}, {70, 100}, {0, 20}},
               {105, {40, 12}, {70, 70}, {20, 60}, {80, 100}, {40, 90}},
               {135, {90, 12}, {80, 80}, {20, 90}, {100, 100}, {20, 90}}},
};

const hearth_style *ingle_hearth_style(ingle_fire_shape shape) {
    if (shape == INGLE_SHAPE_TORCH) return &torch;
    if (shape == INGLE_SHAPE_CANDLE) return &candle;
    if (shape == INGLE_SHAPE_CAMPFIRE) return &campfire;
    return shape == INGLE_SHAPE_BED ? &bed : &licks;
}
