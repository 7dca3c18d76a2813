"""Everything in the falls that moves, as rings of colours and each pixel's place in one."""

from dataclasses import dataclass

import numpy as np

from falls_land import FALLS_DEPTH, FIRE, MOON, WATERLINE
from falls_light import HOURS, water_light
from fields import Amount, Field, bayer, bell, chance, mix, noise, ramp, rgb, step, tint
from quantize import choose, distances, perceived
from stage import HEIGHT, WIDTH, Part, Stage, X, Y

NIGHT = np.array([hour.night for hour in HOURS])
WATER_LIGHT = np.array([water_light(hour) for hour in HOURS])
PATTERN = bayer(X, Y)


@dataclass
class Ring:
    """A cycling range. Every one turns a whole number of times in 1.6 seconds."""

    pixels: Field
    phase: Field  # in turns; colours travel towards higher phases
    colors: Field  # entry, hour, channel
    rate: float  # steps a second

    def places(self) -> Field:
        return np.asarray(
            np.floor(self.phase[self.pixels] * len(self.colors)) % len(self.colors), int
        )


class Motion:
    def __init__(self, stage: Stage, picture: Field) -> None:
        self.stage = stage
        self.picture = picture
        self.rings: list[Ring] = []

    def add(self, ring: Ring) -> None:
        self.rings.append(ring)
        self.picture[ring.pixels] = ring.colors[ring.places()]

    def veil(self, pixels: Field, colors: Field, opacity: Amount) -> Field:
        """A ring's colours, seen against the mean of what `pixels` hold now."""
        amount = np.asarray(opacity).reshape(len(np.asarray(opacity)), -1, 1)
        return mix(self.picture[pixels].mean(0), colors, amount)


def water(colors: str, count: int) -> Field:
    """A ring of water: its shadows take the sky's colour and its foam the sun's."""
    ring = ramp(colors, np.arange(count) / count)[:, None]
    sunny = step(0.6, 1, ring[..., :1]) * np.array(
        [rgb(hour.sun) * sum(hour.suns) for hour in HOURS]
    )
    return np.asarray(ring * WATER_LIGHT * rgb("dce8ec") + sunny * rgb("38280c"))


def sheet(lip: int, foot: int, middle: float, widths: tuple[float, float]) -> tuple[Field, Field]:
    """How thick one drop of water is at each pixel, and the phase of its streaks."""
    across = (X - middle) / widths[0]
    fallen = np.maximum(Y - lip - 3 * across**2 - 2.6 * noise(X / 9, 0, lip, 2), -1)
    down = np.clip(fallen / (foot - lip), 0, 1)
    strand = (X - middle) * widths[0] / mix(widths[0], widths[1], down**0.55)
    body = 1 - np.abs(strand / widths[0]) ** 3 + 0.3 * noise(strand / 2, Y / 22, lip + 1, 2)
    ropes = 0.36 * noise(strand / 4.5, Y / 150, lip + 2, 2) + 0.12 * noise(X, Y / 14, lip + 4)
    glint = 0.45 * bell((fallen - 5) / 3.5) - 0.3 * bell((fallen - 17) / 10) - 0.3 * (fallen < 2)
    thick = np.minimum(body * 1.5, 0.56 + ropes + glint + 0.32 * down + 0.1 * strand / widths[0])
    # Falling water gathers speed, so its streaks lengthen as the root of the drop.
    phase = np.sqrt(fallen + 2) * 0.33 + 0.75 * noise(strand / 3.2, Y / 90, lip + 5)
    phase += 0.3 * chance(strand, 0, lip) + 0.05 * chance(X, Y, 1)
    inside = (fallen >= 0) & (Y < foot + 3 * noise(X / 3, 0, foot)) & (body > 0)
    return np.where(inside, np.maximum(thick, 0.02), 0), phase


def waterfall(motion: Motion) -> None:
    thick, phase = np.zeros(X.shape), np.zeros(X.shape)
    drops = (
        (137, 226, 223, (25, 31)),
        (224, 349, 234, (21, 40)),
        (227, 349, 260, (5, 15)),
        (228, 282, 191, (8, 13)),
        (281, 349, 180, (11, 17)),
    )
    for drop in drops:
        more, timing = sheet(*drop)
        thick, phase = np.where(more > 0, more, thick), np.where(more > 0, timing, phase)
    thick *= (motion.stage.depth < FALLS_DEPTH) | (motion.stage.part == Part.LAKE)
    thick *= PATTERN * 0.9 + 0.1 > step(WATERLINE - 22, WATERLINE + 8, Y)
    level = np.where(
        thick > 0, np.digitize(thick + 0.2 * (chance(X, Y / 3, 2) - 0.5), (0.3, 0.68)), -1
    )
    thin = water("5884a8 6c9cc0 c0dcec", 12)
    opacity = 0.3 + 0.65 * (np.arange(12) / 11) ** 2
    motion.add(Ring(level == 0, phase, motion.veil(level == 0, thin, opacity), 15))
    motion.add(Ring(level == 1, phase, water("6494b8 5888b0 80b0d0 a8d0e4 f0fcff 90bcd8", 12), 15))
    motion.add(Ring(level == 2, phase, water("b8d8ec a4cce4 d0e8f4 f0f8ff ffffff e0f0f8", 12), 15))


def spray(motion: Motion) -> None:
    """Billows where the water lands, and drops flung out of them."""
    dense, phase = np.full(X.shape, -1.0), np.zeros(X.shape)
    landings = (
        (238, WATERLINE, 56, 21),
        (180, WATERLINE, 26, 12),
        (225, 227, 41, 9),
        (188, 282, 17, 5),
    )
    for x, y, across, tall in landings:
        out = np.hypot((X - x) / across, (y - Y) / np.where(Y < y, tall, 3 + tall / 5))
        here = 1.3 - out + 0.3 * noise(X / 7, Y / 6, 70, 2)
        phase = np.where(here > dense, out * (0.7 + tall / 22), phase)
        dense = np.maximum(dense, here)
    flung = phase + 0.4 * chance(X / 3, 0, 6)
    phase += 0.55 * noise(X / 5, Y / 5, 72, 2) + 0.22 * chance(X, Y, 3)
    billows = dense * 2.1 > 0.3 + mix(PATTERN, chance(X, Y, 4), 0.4)
    # The drops share the ring of the thinnest water, which all but vanishes for half its turn.
    drops = (dense > -0.55) & (chance(X, Y, 5) < 0.3 * (dense + 0.6) ** 2) & (Y < WATERLINE)
    thin, *thick = motion.rings
    drops &= ~np.any([ring.pixels for ring in thick], 0)
    thin.pixels, thin.phase = thin.pixels | drops, np.where(drops, flung, thin.phase)
    motion.add(Ring(billows, phase, water("b4d0e4 c4dcec e4f0f8 ffffff e8f4fc b4d0e4", 12), 15))


def flames(motion: Motion) -> None:
    up = (FIRE[1] + 1 - Y) / 40
    across = (X - FIRE[0] + 5 * up * noise(X / 9, Y / 7, 80)) / 13
    heat = (
        1 - across**2 - up * (1 + 0.45 * noise(X / 2.6, Y / 24, 81)) - 0.9 * np.abs(across) * up
    )
    clear = motion.stage.depth < motion.stage.depth[FIRE[1] + 1, FIRE[0]] + 1
    heat *= (up > 0) & (up < 1.2) & (clear | (up > 0.12))
    phase = up**2 * -0.3 + up * 1.9 + 0.5 * noise(X / 3, Y / 15, 82) + np.abs(across) * 0.3
    every_hour = np.ones((len(HOURS), 1))
    tips = (heat > 0.03) & (heat <= 0.3)
    tongues = ramp("c03010 e85814 ff9420 d84010", np.arange(6) / 5)[:, None] * every_hour
    motion.add(Ring(tips, phase, motion.veil(tips, tongues, np.array([0, 0, 0.6, 1, 1, 0.5])), 15))
    for low, high, colors in (0.3, 0.56, "d84010 ff8018 ffcc40 f06018"), (
        0.56,
        2,
        "ffa828 ffe060 fffcd0 ffc840",
    ):
        ring = ramp(colors, np.arange(6) / 5)[:, None] * every_hour
        motion.add(Ring((heat > low) & (heat <= high), phase, ring, 15))


def stars(motion: Motion) -> None:
    """By day a star has the colour of the sky, so each ring keeps to one band of it."""
    sky = motion.stage.part == Part.SKY
    tone = motion.picture[..., 4, 0] + motion.picture[..., 4, 1]
    way = bell((Y - 150 + X * 0.3) / 30)
    spots = (
        sky & (chance(X, Y, 90) < 0.0035 + 0.016 * way) & (np.hypot(X - MOON[0], Y - MOON[1]) > 20)
    )
    bright = spots & (chance(X, Y, 91) < 0.05)
    rays = sum(np.roll(bright, shift, axis) for shift in (-1, 1) for axis in (0, 1)) > 0
    spots |= rays & sky
    bands = np.digitize(tone, np.quantile(tone[sky], (0.2, 0.42, 0.62)))
    for band, shine in enumerate(((0.9, 0.35, 0.22), (0.85, 0.22, 0.35), (0.7, 0.15, 0.3))):
        pixels = spots & (bands == band)
        opacity = np.outer(shine, step(0.3, 1, NIGHT))
        phase = np.where(rays, 0.5, chance(X, Y, 92) * ~bright)
        motion.add(Ring(pixels, phase, motion.veil(pixels, rgb("f0f4ff"), opacity), 1.875))


def reflection(motion: Motion, lake: Field) -> Field:
    """The lake at six moments of a ripple: an array of pixel, moment, hour and channel."""
    x, y = X[lake], Y[lake]
    out = np.maximum(y - WATERLINE + 4, 0)
    mirrored = (motion.picture + np.roll(motion.picture, 1, 1)) / 2
    deep = rgb("0c4c74") * WATER_LIGHT
    spread = np.hypot((x - 226) / 5.5, out)
    waves = np.log(spread + 26) * 11 + 0.9 * noise(x / (16 + out * 0.3), y / 2.2, 95)
    churn = bell((x - 222) / 95, out / 19) * (1 + 0.6 * noise(x / 9, y / 1.3, 96))
    swell = 1.6 * noise(x / 30, y / 1.4, 98)
    # The lake mirrors more than it should, so that it has the peaks in it.
    rise = out * 1.9
    moments = []
    for moment in range(6):
        swing = np.sin((waves - moment / 6) * 2 * np.pi)
        columns = np.clip(x + (swing + swell) * (1.2 + out * 0.05), 0, WIDTH - 1).astype(int)
        rows = WATERLINE - 5 - rise + (swing + swell) * (0.6 + out * 0.05)
        seen = mirrored[rows.clip(0, HEIGHT - 1).astype(int), columns] * rgb("d8e4f0")
        color = tint(seen, deep, (0.18 + out / 480)[:, None])
        color *= 1 - 0.55 * motion.stage.shade[lake, None, None]
        crest = step(0.3, 1, swing) * (
            0.2 * step(0.15, 0.7, noise(x / 22, y / 1.6, 97)) + churn * 0.5
        )
        foam = np.clip(crest + churn * 0.45, 0, 1)
        moments.append(tint(color, WATER_LIGHT * rgb("d0e8f4"), foam[:, None]))
    return np.stack(moments, 1).reshape(len(x), 6, -1).astype(np.float32)


def ripples(motion: Motion) -> None:
    """Fits rings to the parts of the lake that change most, and leaves the rest still."""
    lake = motion.stage.part == Part.LAKE
    for ring in motion.rings:
        lake &= ~ring.pixels
    moments = reflection(motion, lake)
    mean = moments.mean(1)
    motion.picture[lake] = mean.reshape(len(mean), -1, 3)
    swing = (moments - mean[:, None]).sum(2)
    wave = swing @ np.exp(2j * np.pi * np.arange(6) / 6)
    moving = np.abs(wave) > np.quantile(np.abs(wave), 0.5)
    middles = choose(mean[moving], 6)
    nearest = distances(perceived(mean), perceived(middles)).argmin(1)
    peak = np.round(np.angle(wave) / (2 * np.pi) * 6).astype(int)
    phase = np.zeros(X.shape)
    phase[lake] = (peak + 0.5) / 6
    for number in range(len(middles)):
        chosen = moving & (nearest == number)
        # Entry k shows at moment m what entry k - m showed at first.
        order = (peak[chosen, None] - np.arange(6)) % 6
        colors = np.take_along_axis(moments[chosen], order[..., None], 1).mean(0)
        pixels = np.zeros(X.shape, bool)
        pixels[lake] = chosen
        motion.add(Ring(pixels, phase, colors.reshape(6, -1, 3), 7.5))


def animate(stage: Stage, picture: Field) -> list[Ring]:
    """The rings, later ones over earlier. It also paints the still parts of the lake."""
    motion = Motion(stage, picture)
    for paint in waterfall, spray, flames, ripples, stars:
        paint(motion)
    return motion.rings
