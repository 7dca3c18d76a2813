"""The road's sky, sea and ranges.

They are glazes: translucent colours, which the demo lays over a colour for each row of the screen.
A pixel here is red, green and blue multiplied by alpha, and then alpha.
"""

import numpy as np

from fields import Amount, Field, bell, chance, noise, ramp, rgb, step, tint

WIDTH, HEIGHT, HORIZON = 800, 270, 148
SUN_X, SUN_Y, SUN_RADIUS = 284, 124, 19
Y, X = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)


def glaze(under: Field, color: Field, amount: Amount) -> Field:
    opaque = np.concatenate([color, np.ones_like(color[..., :1])], -1)
    return tint(under, opaque, np.clip(amount, 0, 1))


def cumulus(picture: Field) -> Field:
    """Banks of cloud, lit from below on the side that faces the sun."""
    random = np.random.RandomState(5)
    depth, light = np.full(X.shape, -99.0), np.zeros(X.shape)
    ragged = 3 * noise(X / 7, Y / 4, 21, 3), 2 * noise(X / 5, Y / 4, 23, 2)
    floor = 3 * noise(X / 40, Y / 2, 25, 2)
    banks = (150, 74, 125, 40), (505, 56, 135, 34), (720, 84, 90, 30), (300, 24, 70, 12)
    for middle, base, width, height in *banks, (410, 88, 48, 11):
        for _ in range(width):
            along = random.uniform(-1, 1)
            tall = height * (1 - abs(along)) ** 1.3
            radius = random.uniform(2, 4 + tall * 0.26)
            x, y = middle + along * width, base - random.uniform() * tall
            box = np.s_[: base + 8, max(int(x) - 45, 0) : int(x) + 45]
            across = (X[box] - x + ragged[0][box]) / radius / (1.4 + 1.6 * abs(along))
            up = (y - Y[box] + ragged[1][box]) / radius
            inside = 1 - across**2 - up**2
            near = random.uniform(0, 5) + np.sqrt(np.abs(inside)) * radius - (y - base) * 0.1
            seen = (inside > 0) & (Y[box] < base + 2 + floor[box]) & (near > depth[box])
            facing = (across * 0.26 + along * 0.16) * np.sign(SUN_X - middle) - up * 0.15
            lit = 0.34 + facing + 0.42 * step(-height * 0.55, 4, Y[box] - base + floor[box]) ** 2
            np.copyto(depth[box], near, where=seen)
            np.copyto(light[box], lit, where=seen)
    color = ramp("48307c 70408c b05490 f0787c ffac78 ffdc98", light + (Y - 55) / 420)
    return glaze(picture, color, (depth > -99) * 0.9)


def sky() -> Field:
    across, down = X - SUN_X, Y - SUN_Y
    picture = np.zeros((*X.shape, 4))
    stars = (chance(X, Y, 3) > 0.9965) * step(50, 0, Y) * (0.3 + chance(X, Y, 4))
    picture = glaze(picture, rgb("ffe8d8"), stars)
    glow = 0.5 * bell(across / 150, down / 52) + 0.5 * bell(across / 44, down / 36)
    picture = glaze(picture, ramp("ff9860 ffc868 ffe890", glow), glow * 0.95)
    disc = np.hypot(across, down * 1.04) < SUN_RADIUS
    picture = glaze(picture, ramp("fffff0 fffcd8 fff8c0", down / 38 + 0.5), disc)
    wisps = noise(X / 120, (Y + X / 45) / 5.5, 27, 4) - 1.25 + 1.12 * bell((Y - 108) / 34)
    near = bell(across / 170)
    body = tint(ramp("c05c90 e87878", near), ramp("ffa488 fff0b0", near), step(0.3, 0.04, wisps))
    return cumulus(glaze(picture, body, (wisps > 0) * np.where(disc, 0.3, 0.8)))


def sea() -> Field:
    """Waves that grow toward the viewer, and the sun's path across them."""
    down = np.maximum(Y - HORIZON, 0)
    across, along = (X - SUN_X) / (4 + down * 0.3), np.log(down + 14) * 34
    waves = noise(across + 9 * chance(0, Y, 2) * step(25, 0, down), along, 8, 2)
    picture = glaze(
        np.zeros((*X.shape, 4)), rgb("202868"), (waves < -0.35) * step(-9, 40, down) / 4
    )
    picture = glaze(picture, rgb("ff9c98"), (waves > 0.42) * 0.26)
    path = bell((X - SUN_X) / (21 + down * 0.62))
    picture = glaze(picture, rgb("ff9860"), 0.42 * bell((X - SUN_X) / (60 + down)))
    glitter = path * 1.45 + waves * 0.8 - 0.92 - down / 400
    return glaze(picture, ramp("ff9c68 ffd078 fff8c8", glitter * 1.4), (glitter > 0) * 0.9)


def land(summits: list[tuple[int, int, float]], rough: float, seed: int) -> tuple[Field, Field]:
    """A height map seen from the side: the light on each pixel, and its height or -1 for none.

    A summit is its column, its height and the steepness of its sides.
    """
    far, x = np.mgrid[:120, :WIDTH].astype(float)
    bent = x + 9 * noise(x / 40, far / 40, seed, 2), far + 9 * noise(x / 40, far / 40, seed + 2, 2)
    height = np.full(x.shape, -20.0)
    for middle, tall, steep in summits:
        across, deep = bent[0] - middle, (bent[1] - 30) * max(tall / steep / 85, 1)
        spurs = 1 + 0.22 * np.abs(np.sin(np.arctan2(deep, across) * 2.5 + middle))
        height = np.maximum(height, tall - np.hypot(across, deep) * steep * spurs)
    for size, strength in (38, 12), (17, 6.5), (8, 3), (4, 1.1):
        height -= rough * strength * (np.abs(noise(bent[0] / size, bent[1] / size, size)) - 0.3)
    facing = np.gradient(height, axis=1) * np.sign(x - SUN_X)
    light, above = np.zeros(X.shape), HORIZON - Y
    level = np.full(X.shape, -1.0)
    for row in range(120):
        seen = (above <= height[row]) & (above >= 0)
        light, level = np.where(seen, facing[row], light), np.where(seen, above, level)
    return light, level


def peaks() -> Field:
    summits = [(585, 84, 0.8), (505, 56, 0.7), (670, 68, 0.7), (765, 78, 0.7), (440, 26, 0.4)]
    light, level = land([*summits, (90, 34, 0.5), (150, 20, 0.4), (20, 26, 0.4)], 1, 31)
    snow = level + 12 * noise(X / 5, Y / 8, 37, 2) > 40
    lit = step(0.05, 0.75, light)
    color = tint(ramp("584088 9c548c e07c84", lit), ramp("8870b8 e898b0 ffdcc0", lit), snow)
    return glaze(np.zeros((*X.shape, 4)), color, (level >= 0) * (0.42 + 0.53 * step(0, 44, level)))


def headland() -> Field:
    """Wooded hills across the bay, with the lights of a town."""
    summits = [(640, 30, 0.26), (770, 38, 0.3), (540, 17, 0.22), (470, 9, 0.2), (50, 15, 0.24)]
    light, level = land(summits, 0.42, 44)
    color = ramp("38306c 583c78 a05878", step(-0.1, 0.6, light) + 0.2 * noise(X / 2, Y / 1.5, 6))
    picture = glaze(np.zeros((*X.shape, 4)), color, (level >= 0) * (0.68 + level / 70))
    town = 0.2 * bell(level / 7) * step(-0.3, 0.6, noise(X / 35, 0, 9))
    return glaze(picture, rgb("ffe890"), (level > 0) & (chance(X, Y, 7) < town))


def backdrops() -> dict[str, Field]:
    whole = np.where((Y < HORIZON)[..., None], sky(), sea())
    rows = np.s_[HORIZON - 95 : HORIZON + 1]
    return {"sky": whole, "peaks": peaks()[rows], "headland": headland()[rows]}
