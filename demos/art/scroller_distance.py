"""The scroller's sky, its far layers, which repeat every 480 pixels, and its sea."""

from collections.abc import Callable

import numpy as np

from fields import Field, bayer, bell, chance, noise, ramp, rgb, tint, unit
from files import save
from nature import GREEN, bush, rock
from quantize import choose, dither
from stage import WHOLE, Finish, Part, Stage, X, Y, box_around

WIDTH, HORIZON, LAP, SEA_LAP = 384, 150, 480, 240
SUN = 286, 104
SKY = "1c3c84 3868ac 68a0c4 c0c4c0 f8c8a0 ffe8b0"
MAGENTA = rgb("ff00ff")


def save_colors(name: str, colors: Field, solid: Field, count: int, softness: float = 0.6) -> None:
    """Reduces a true-colour picture to `count` colours, and magenta where it is not solid."""
    y, x = np.nonzero(solid)
    entries = choose(colors[solid], count)
    indices = np.zeros(solid.shape, int)
    indices[solid] = 1 + dither(colors[solid], entries, bayer(x, y), softness)
    save(f"scroller/{name}.png", indices, np.vstack([MAGENTA, entries]))


def sunlit(stage: Stage) -> Field:
    light = stage.skylight()[..., None] * rgb("8490c0")
    return np.asarray(
        stage.color
        * (light + stage.sunlight(unit(0.75, 0.5, 0.45))[..., None] * rgb("ffc070") * 1.3)
    )


def sky() -> None:
    y, x = np.mgrid[:HORIZON, :WIDTH]
    away = np.hypot(x - SUN[0], y - SUN[1])
    colors = ramp(SKY, y / 165 + 0.3 * bell(away / 80) + 0.2 * bell(away / 30))
    save_colors("sky", tint(colors, rgb("fffcf0"), away < 14.5), y >= 0, 26, 0.8)


def clouds(stage: Stage) -> Field:
    banks = (
        (90, 150, 84, 84),
        (250, 150, 60, 24),
        (385, 150, 74, 52),
        (230, 50, 52, 17),
        (410, 30, 38, 11),
    )
    for middle, base, width, height in banks:
        for _ in range(width + height):
            along = stage.between(-1, 1)
            tall = height * (1 - abs(along)) ** 1.3
            radius = stage.between(2.5, 5 + tall * 0.2)
            place = middle + along * (width - 12), base - stage.between(0, 1) * tall
            box = box_around(*place, radius * 2.6, radius * 1.3)
            x, y = X[box], Y[box]
            across = (x - place[0]) / radius / (1.2 + abs(along))
            up = (place[1] - y + noise(x / 4, y / 4, 1)) / radius
            inside = 1 - across**2 - up**2
            light = 0.3 + 0.24 * (across + up) + 0.22 * along + 0.36 * (base - y) / height
            color = ramp(
                "8c90c0 b8a4c4 f0bcb4 ffe0bc fff8e0", light + 0.1 * (inside < 0.3) * (up > 0)
            )
            depth = place[1] * 0.5 + stage.between(0, 6) + np.sqrt(np.abs(inside)) * radius
            stage.put(
                box, (inside > 0) & (y < base + 2), depth, Finish(Part.CLOUD, color, unit(0, 0, 1))
            )
    return tint(stage.color, rgb("f8d4ac"), np.clip((Y - 110) / 48, 0, 1))


def mountains(stage: Stage) -> Field:
    for depth, (middle, tall) in enumerate(
        ((150, 40), (96, 62), (58, 26), (380, 34), (330, 22), (178, 18))
    ):
        down = Y - HORIZON + tall
        across = X - middle + 5 * noise(X / 14, Y / 9, 2, 3) * np.clip(down / 14, 0, 1)
        gully = noise(across / (down.clip(0) + 8) * 5, Y / 40, depth, 2)
        lit = across / (down.clip(0) + 3) + 0.75 * gully > 0.12
        color = tint(ramp("50649c 6474a8", gully + 0.5), ramp("b490a8 e0ac9c", gully + 0.4), lit)
        shape = (down > 0) & (np.abs(across) < down * (0.8 + down / tall * 0.6) + 3)
        stage.put(WHOLE, shape, depth, Finish(Part.PEAK, color, unit(0, 0, 1)))
    return tint(stage.color, rgb("c0b4c0"), np.clip((Y - 112) / 50, 0, 1))


def stacks(stage: Stage) -> Field:
    """Sea stacks, with woods on top."""
    for middle, width, tall in (
        (60, 17, 62),
        (92, 10, 30),
        (236, 26, 24),
        (360, 12, 44),
        (392, 19, 78),
    ):
        for y in range(HORIZON - tall + 12, HORIZON + 10, 9):
            for side in -0.5, 0.5:
                x = middle + width * (side + stage.between(-0.2, 0.2))
                rock(stage, (x, y, y * 0.1), (width * 0.62, 16), Part.CLIFF, 0.55)
        for along in np.linspace(-0.8, 0.8, 4):
            top = HORIZON - tall + 5 * along**2
            bush(stage, (middle + along * width, top, 22), width * 0.25 + 3, GREEN)
            foot = middle + along * width * 1.9, HORIZON - 1, 26
            rock(stage, foot, (stage.between(4, 9), stage.between(3, 8)), Part.CLIFF, 0, 20)
    return tint(sunlit(stage), rgb("80a0c8"), 0.4 + 0.2 * np.clip((Y - 115) / 35, 0, 1))


def distant(paint: Callable[[Stage], Field], count: int) -> None:
    stage = Stage()
    colors = paint(stage)[:HORIZON, :LAP].clip(0, 1)
    save_colors(paint.__name__, colors, stage.part[:HORIZON, :LAP] != Part.SKY, count)


def sea() -> None:
    """Four rings of eight, far to near. Below row 42 come two swells of 16 rows, with crests."""
    y, x = np.mgrid[:74, :SEA_LAP]
    turn = x / SEA_LAP * 2 * np.pi
    size = 5 + np.minimum(y, 40) * 0.4
    # Noise is read round a circle, so that it joins up.
    round_x, round_y = np.cos(turn) * 38 / size, np.sin(turn) * 38 / size
    phase = np.log(y + 5) * 4.2 + 0.7 * noise(round_x + y * 0.37, round_y, 3)
    band = y / 15 + 0.3 * noise(round_x, round_y + y * 3, 4) + 0.25 * chance(x / 4, y, 5)
    picture = 1 + band.astype(int).clip(0, 2) * 8 + (phase * 8).astype(int) % 8
    below = (y - 42) % 16 - 3 + 1.6 * np.sin(turn * 6 + y // 58) + 1.2 * np.sin(turn * 10 + 1)
    phase = below / 9 + 0.5 * noise(round_x * 2 + y * 0.2, round_y * 2, 6)
    swell = 17 + (phase * 8).astype(int) % 8
    swell = np.where(below < 1.2 + 0.9 * np.sin(turn * 17), 25 + (x // 3 + y) % 8, swell)
    picture = np.where(y < 42, picture, np.where(below < 0, 0, swell))
    rings = (
        "88b4c4 7cacc4 98c0c8 e8dcc0 88b4c4",
        "4894b4 3c84ac 54a4bc 98d0d0 4894b4",
        "206c9c 185c90 287ca4 48acbc 206c9c",
        "78ccd4 b8ece4 fffcec b8ece4 78ccd4",
    )
    save(
        "scroller/sea.png",
        picture,
        np.vstack([MAGENTA, *(ramp(each, np.arange(8) / 8) for each in rings)]),
    )
