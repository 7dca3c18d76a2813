"""What lies behind the tower: sky, stars, a city and clouds, and their colours at each hour."""

import numpy as np

from fields import Field, bayer, bell, chance, mix, noise, ramp, rgb, step
from files import save, save_key

WIDTH, HEIGHT = 1600, 1192
# The first entry of each run. The last three are not drawn with: they tell tower/light.c the
# light out of doors, the light in a room with its lamps off, and the colour of a window.
SKY, STARS, CITY, WINDOWS, MOON, CLOUD, LIGHTS = 0, 18, 26, 31, 35, 37, 41

# Times, the sky from the top down, clouds from shade to light, the three lights, and darkness.
HOURS = (
    ("0400 2100", "040618 0c1434 1c2858 403c70", "141c3c 303c64", "48507c 262c50 182450", 1),
    ("0515", "101848 303878 886090 e89078", "383868 b87890", "787098 484870 685c98", 0.7),
    ("0630", "3058a8 7890c8 f0b8a8 ffe0a0", "a088b0 ffe0c0", "f0c8b8 b0a0b0 f0c0b0", 0.1),
    ("0830 1600", "2868d0 58a0ec 98d0f8 dcf0fc", "a8c4e8 ffffff", "ffffff ffffff 88d0f8", 0),
    ("1730", "3058b0 7098d0 e8c8a8 ffd080", "a890b0 fff0c8", "ffdcb0 d8c0b0 f0d0a0", 0),
    ("1840", "282868 784890 e86868 ffb050", "684078 ffa070", "d08880 786080 e87870", 0.35),
    ("1945", "0c1038 242868 584080 c06060", "282450 885070", "686090 383860 403878", 0.85),
)
# When each of the city's four sets of windows is lit.
WAKING = ("1840 1945 2100", "1945 2100 0515", "2100 0400", "1945 2100 0400 0515")


def colors(time: str, sky: str, cloud: str, lights: str, dark: float) -> Field:
    bands = ramp(sky, np.linspace(0, 1, STARS))
    shine = step(0.4, 1, dark) * np.array([1, 0.6, 0.9, 0.5, 0.85, 0.45, 0.6, 0.3])[:, None]
    stars = mix(bands[:8], rgb("f8f8ff"), shine)
    outdoors = rgb(lights[:6]) * (1 - 0.4 * dark)
    walls = ramp("6880b0 90a0c0 485880 7080a0 a0a8b8", np.linspace(0, 1, 5)) * outdoors
    city = mix(walls, bands[9:15].mean(0), np.array([0.62, 0.62, 0.25, 0.25, 0.25])[:, None])
    windows = [rgb("e0b060") if time in lit else mix(city[2], bands[9], 0.3) for lit in WAKING]
    moon = mix(bands[3], rgb("fff8dc"), step(0.2, 1, dark) * np.array([[1], [0.78]]))
    clouds = ramp(cloud, np.linspace(0, 1, 4))
    return np.vstack([bands, stars, city, windows, moon, clouds, ramp(lights, np.arange(3) / 2)])


def sky() -> Field:
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    # The first screenful, at the bottom, has most of the gradient.
    level = np.interp(y, (0, 600, 720, HEIGHT), (0, 2.4, 3.6, STARS - 1))
    picture = (level + bayer(x, y)).astype(int).clip(0, STARS - 1)
    starry = (picture < 8) & (chance(x, y, 1) < 0.0022)
    bright = starry & (chance(x, y, 2) < 0.06)
    starry |= sum(np.roll(bright, shift, axis) for shift in (-1, 1) for axis in (0, 1)) > 0
    picture[starry & (picture < 8)] += STARS
    moon = np.hypot(x - 1100, y - 668) < 17
    picture[moon] = MOON + (noise(x[moon] / 6, y[moon] / 6, 3, 2) > 0.2)
    return picture


def skyline(picture: Field, near: bool) -> None:
    random = np.random.RandomState(near)
    left = 0
    while left < WIDTH:
        width = random.randint(6, 11) * 4 + 2
        tall = random.uniform(0.35, 1) * (170 if near else 290)
        top = HEIGHT - int(tall * (0.45 + 0.55 * bell(np.array((left - 800) / 620))))
        for inset, rise in (width // 2 - 1, 26), (10, 12), (4, 6), (0, 0):
            if rise and random.rand() < 0.55:
                continue
            block = picture[top - rise :, left + inset : left + width - inset]
            block[:] = CITY + 3 * near
            block[:, -5:] = block[0] = CITY + 1 + 3 * near
        y, x = np.mgrid[: HEIGHT - top, : min(width, WIDTH - left)]
        panes = (x % 4 > 1) & (y % 6 > 2) if near else (x % 4 == 2) & (y % 5 == 3)
        luck = (chance(x / 4 + left, y / (6 if near else 5), 4) * 11).astype(int)
        panes &= (x < width - 6) & (near | (luck < 4))
        glass = np.where(luck < 4, WINDOWS + luck, CITY + 2)
        np.copyto(picture[top:, left : left + width], glass, where=panes)
        left += width + random.randint(-4, 9)


def cloud(seed: int) -> Field:
    """Shades from 1 to 4, and 0 where it is clear."""
    random = np.random.RandomState(seed)
    y, x = np.mgrid[:36, :120]
    shade = np.zeros(x.shape)
    lean = random.uniform(-18, 18)
    for level, half, size in (13, 9, 9), (21, 26, 8), (27, 38, 6), (30, 48, 4):
        for along in random.permutation(np.linspace(-1, 1, 2 * half // size)):
            radius = size * random.uniform(0.75, 1.2)
            middle = 60 + along * half * (1 - seed / 12) + lean * (30 - level) / 17
            across = (x - middle) / radius / 1.4
            up = (level + random.uniform(-2, 2) - y) / radius
            puff = (np.hypot(across, up) < 1) & (y < 33)
            shade[puff] = (1.7 + up * 1.2 + across * 0.5 + (31 - y) / 13).clip(1, 4)[puff]
    return np.where(shade > 0, shade + 0.25 + bayer(x, y) / 2, 0).astype(int).clip(0, 4)


def paint() -> None:
    for times, sky_colors, cloud_colors, lights, dark in HOURS:
        for time in times.split():
            save_key("tower/day", time, colors(time, sky_colors, cloud_colors, lights, dark))
    noon = colors("1200", *HOURS[3][1:])
    picture = sky()
    skyline(picture, False)
    skyline(picture, True)
    save("tower/sky.png", picture, noon)
    clouds = np.vstack([cloud(seed) for seed in range(4)])
    save("tower/clouds.bmp", clouds, np.vstack([rgb("ff00ff"), noon[CLOUD:LIGHTS]]))
