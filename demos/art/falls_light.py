"""The hours of the falls' day, and the picture as each one lights it."""

from dataclasses import dataclass

import numpy as np

from falls_land import FIRE, MOON, ground_depth
from fields import Field, bell, ramp, rgb, step, tint, unit
from stage import Part, Stage, X, Y


@dataclass(frozen=True)
class Hour:
    times: str  # HHMM of each key that has this light
    sky: str  # from the zenith to the horizon
    cloud: str  # from shade to full light
    ambient: str
    sun: str
    haze: str
    suns: tuple[float, float, float]  # its strength from the left, above and the right
    alpenglow: float  # more of it for the peaks, which see it longest
    night: float


# fmt: off
HOURS = (
    Hour("0400 2100", "04061a 0a1230 14244c 24406c", "10182e 243458 586c98",
         "242e58", "5074a4", "1c3058", (0, 0.3, 0.5), 0.4, 1),
    Hour("0530", "1c2458 484888 b07098 f8b090", "484074 a86c90 ffb8a0",
         "585484", "ff9488", "8c749c", (0.16, 0, 0), 0.9, 0.45),
    Hour("0730", "3468b8 68a0d8 b0cce0 f8e8c8", "8c9cc4 e0d0d0 fff8e0",
         "7484ac", "ffdca0", "b4c4dc", (0.85, 0.1, 0), 0, 0),
    Hour("1100 1400", "2060c8 4890e4 88c0f0 cce8f8", "90a8d4 d4e0f4 ffffff",
         "8094b8", "fff0c4", "9cc0e8", (0.05, 0.72, 0.12), 0, 0),
    Hour("1700", "284c9c 6c8cc4 e0b8a8 ffd078", "8070a8 f0a890 fff0b8",
         "606ca4", "ffb458", "a89cc0", (0, 0.08, 1.12), 0, 0),
    Hour("1830", "282c70 784c90 e86c68 ffc058", "583c74 d05c70 ffc070",
         "585080", "ff7434", "a86488", (0, 0, 0.8), 0.4, 0.25),
    Hour("1930", "0c1038 24286c 644488 d87060", "201c48 583868 c06070",
         "383868", "c05878", "483c74", (0, 0.04, 0.22), 0.5, 0.8),
)
# fmt: on


def sky(hour: Hour) -> Field:
    """One gradient, bowed round the sunset and the moon, so that it needs one ramp."""
    height = Y / 330 + 0.2 * bell((X - 600) / 260, (Y - 260) / 190)
    return ramp(hour.sky, height + 0.09 * bell((X - MOON[0]) / 60, (Y - MOON[1]) / 60))


def water_light(hour: Hour) -> Field:
    """The light on white water, which scatters it from every side."""
    light = rgb(hour.ambient) * 1.25 + rgb(hour.sun) * (sum(hour.suns) * 0.46 + hour.night * 0.12)
    return np.asarray(np.minimum(light + 0.05, 1.04))


def firelight(stage: Stage) -> Field:
    offset = FIRE[0] - X, (Y - FIRE[1] + 14) * 0.6, ground_depth(FIRE[1]) - stage.depth
    facing = np.clip((stage.normal * unit(offset[0], offset[1] + 12, offset[2] + 6)).sum(-1), 0, 1)
    distance = np.sqrt(sum(each**2 for each in offset))
    return np.asarray((0.2 + facing) * 2.2 / (1 + (distance / 42) ** 2) * step(190, 90, distance))


def light(stage: Stage) -> Field:
    """The colour of every pixel at every hour: an array of y, x, hour, channel."""
    directions = unit(-0.75, 0.45, 0.5), unit(0.15, 0.85, 0.5), unit(0.8, 0.34, 0.5)
    suns = np.stack([stage.sunlight(each) for each in directions], -1)
    open_sky, fire = stage.skylight()[..., None], firelight(stage)[..., None]
    # The foreground is in the shade of the trees, which frames the view.
    suns *= np.where(stage.part == Part.SHORE, 0.62, 1)[..., None]
    pictures = []
    for hour in HOURS:
        strength = np.array(hour.suns) / sum(hour.suns)
        sun = suns @ strength * (sum(hour.suns) + hour.alpenglow * (stage.part == Part.PEAK))
        falling = open_sky * rgb(hour.ambient) + sun[..., None] * rgb(hour.sun)
        color = stage.color * (falling + fire * rgb("ff8430") * (0.15 + hour.night))
        color += stage.lamp[..., None] * rgb("ffa840") * hour.night
        color = tint(color, rgb(hour.haze), stage.haze)
        color = tint(color, water_light(hour) * rgb("c8dcec"), stage.mist)
        facing = stage.normal @ (strength @ np.array(directions))
        above = {
            Part.SKY: sky(hour),
            Part.CLOUD: tint(ramp(hour.cloud, 0.3 + 0.8 * facing), sky(hour), stage.haze),
            Part.MOON: tint(
                sky(hour), rgb("fff8dc"), (1 - stage.haze) * (0.25 + 0.75 * hour.night)
            ),
        }
        for part, colors in above.items():
            color = tint(color, colors, stage.part == part)
        pictures.append(np.clip(color, 0, 1))
    return np.asarray(np.stack(pictures, 2), np.float32)
