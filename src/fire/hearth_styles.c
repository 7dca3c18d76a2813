// The numbers that give each kind of flame its character. They were chosen by eye.

#include "fire/hearth.h"

static const hearth_style bed = {
    .swirl_grains = {{64,96,42,150},{22,42,46,70}},
    .patch_grains = {{34,96,40,110},{11,44,46,60}},
    .rise = {150,680},
    .lean = {20, 70},
    .lift = 170,
    .pinch = 60,
    .sway = {{30,80},{48,70}},
    .surge = {{30,70},{50,90}},
    .cooling = {30,112},
    .patches = {{28,36},{22,24}},
    .least_cooling = 25,
    .fuel = 180,
    .flicker = {30,58},
    .layers = {{85,{2,10},{130,130},{20,30},{50,100},{0,20}},{105,{16,12},{40,110},{0,20},{48,100},{100,120}},{135,{40,12},{30,80},{0,10},{55,90},{190,200}}},
};

const hearth_style *ingle_hearth_style(ingle_fire_shape shape) {
    (void)shape;
    return &bed;
}
