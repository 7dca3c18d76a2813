// The numbers that give each kind of flame its character. They were chosen by eye.

#include "fire/hearth.h"

static const hearth_style bed = {
    .swirl_grains = {{56, 80, 42, 150}, {20, 36, 48, 70}},
    .patch_grains = {{24, 80, 40, 110}, {10, 36, 50, 60}},
    .rise = {240, 560},
    .lean = {20, 70},
    .lift = 120,
    .pinch = 100,
    .sway = {{30, 110}, {30, 80}},
    .surge = {{30, 110}, {40, 100}},
    .cooling = {65, 120},
    .patches = {{50, 45}, {28, 22}},
    .least_cooling = 20,
    .fuel = 205,
    .flicker = {26, 20},
    .layers = {{85, {8, 12}, {40, 70}, {10, 5}, {30, 50}, {70, 55}},
               {105, {8, 12}, {25, 60}, {10, 5}, {32, 60}, {80, 80}},
               {140, {8, 12}, {20, 50}, {10, 5}, {38, 70}, {85, 80}}},
};

const hearth_style *ingle_hearth_style(ingle_fire_shape shape) {
    (void)shape;
    return &bed;
}
