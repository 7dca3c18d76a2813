"""Rocks, trees and grass, each grown from the stage's random numbers."""

import numpy as np

from fields import Field, chance, noise, ramp, rgb, step, tint, unit
from stage import Finish, Part, Stage, X, Y, box_around

Place = tuple[float, float, float]

STONE = "484c60 706c70 988874 b8a484"
MOSS = "2c4430 486834 748838"
PINE = "10282a 1e4634 3c6c38 749440"
GREEN = "18342c 305c34 60883c a0b050"
AMBER = "58281c a8481c e08824 f8c848"


def facets(stage: Stage, cuts: int) -> list[tuple[Field, float]]:
    """The planes of a block that stands corner on, with `cuts` more to chip its edges."""
    turn = stage.between(0.35, 1.2)
    planes = [(unit(stage.between(-0.2, 0.2), 1, 0.42), 0.85), (unit(0, -1, 0.1), 1.0)]
    for side in range(4):
        angle = turn + side * np.pi / 2
        planes.append((unit(np.sin(angle), stage.between(-0.1, 0.14), np.cos(angle)), 0.78))
    for _ in range(cuts):
        planes.append((unit(*stage.random.normal(size=3)), stage.between(0.78, 1.02)))
    return planes


def rock(
    stage: Stage, place: Place, size: tuple[float, float], part: Part, moss: float, cuts: int = 12
) -> None:
    """A chipped block. `size` is half its width and height; `moss` runs from 0 to 1."""
    box = box_around(place[0], place[1], size[0] * 1.3 + 3, size[1] * 1.4 + 3)
    x, y = X[box], Y[box]
    across = (x - place[0] + 1.6 * noise(x / 9, y / 7, 1, 2)) / size[0]
    up = (place[1] - y + 1.6 * noise(x / 7, y / 9, 4, 2)) / size[1]
    front, back = np.full(x.shape, 9.0), np.full(x.shape, -9.0)
    normal = unit(0 * x, 0, 1)
    for facing, distance in facets(stage, cuts):
        reach = (distance - facing[0] * across - facing[1] * up) / facing[2]
        if facing[2] < 0:
            back = np.maximum(back, reach)
        else:
            normal[reach < front] = facing
            front = np.minimum(front, reach)
    grain = noise(x / 4, y / 9, 7, 2), noise(x / 13, (y + x / 6) / 2.6, 9, 2)
    normal = unit(
        normal[..., 0] + 0.16 * grain[0], normal[..., 1] + 0.17 * grain[1], normal[..., 2]
    )
    tone = stage.between(0.35, 0.7) + 0.22 * noise(x / 70, (y + x / 6) / 11, 12, 2) + 0.14 * up
    seam = np.abs(noise(x / 46 + place[0], (y + x / 6) / 9, 15, 2)) < 0.045
    color = ramp(STONE, tone) * np.where(seam, 0.62, 1)[..., None]
    growth = normal[..., 1] * 0.6 + up * 0.3 + 0.3 * noise(x / 3, y / 8, 17, 2)
    growth += 0.3 * noise(x / 30, y / 30, 19)
    color = tint(color, ramp(MOSS, growth * 0.7), growth > 1.25 - moss)
    stage.put(box, front > back, place[2] + front * size[0] * 0.7, Finish(part, color, normal))


def bough(stage: Stage, root: Place, reach: float, turn: float, look: tuple[Part, float]) -> None:
    """A drooping branch, hung with needles. `turn` is its angle from facing the viewer."""
    side = np.sin(turn)
    span = reach * side + np.copysign(1.5 + reach * 0.14, side)
    box = box_around(root[0], root[1] + reach * 0.3, reach * 1.2 + 2, reach * 0.7 + 3)
    x, y = X[box], Y[box]
    along = np.clip((x - root[0]) / span, -0.1, 1.1)
    below = y - root[1] - reach * (0.72 * along - 0.38 * along**2 + 0.1 * np.cos(turn))
    needles = chance(x - below * side * 0.6, root[1], 3)
    thickness = (1.4 + reach**0.8 * 0.42 * (1.05 - along)) * (0.45 + 0.85 * needles)
    shape = (
        (along > -0.1) & (along < 1) & (below > -0.5 - needles * reach / 30) & (below < thickness)
    )
    top = 1 - np.clip(below / np.maximum(thickness, 1), 0, 1)
    color = ramp(PINE, 0.08 + 0.5 * top + 0.3 * along * top + stage.between(0, 0.14))
    normal = unit(side * (0.3 + along), top * 1.1 - 0.2, 0.6)
    depth = root[2] + np.cos(turn) * reach * along * 0.6
    stage.put(box, shape, depth, Finish(look[0], color, normal, look[1]))


def conifer(stage: Stage, foot: Place, height: float, part: Part, haze: float = 0) -> None:
    box = box_around(foot[0], foot[1] - height / 2, height / 30 + 1, height / 2)
    x, y = X[box], Y[box]
    girth = 0.55 + (y - foot[1] + height) / 55
    bark = ramp("2c2024 5c4030", 0.5 + 0.6 * noise(x / 1.3, y / 9, 2))
    trunk = Finish(part, bark, unit((x - foot[0]) / np.maximum(girth, 0.5), 0, 0.6), haze)
    stage.put(box, np.abs(x - foot[0]) < girth, foot[2], trunk)
    down = 1.0
    while down < height * 0.8:
        reach = 0.8 + down * 0.22 * (1.15 - down / height * 0.3)
        for turn in -1.5, 1.5, -0.7, 0.7, stage.between(-0.3, 0.3):
            root = foot[0], foot[1] - height + down + stage.between(-1, 1) * reach / 7, foot[2]
            bough(stage, root, reach * stage.between(0.65, 1.2), turn, (part, haze))
        down += 2.2 + reach**0.8 * 0.48


def bush(stage: Stage, middle: Place, radius: float, leaves: str, part: Part = Part.LEAF) -> None:
    """A crown of leafy clumps."""
    for _ in range(int(6 + radius * 2.6)):
        out = unit(*stage.random.normal(size=3)) * stage.between(0.5, 1)
        size = stage.between(1.3, 2.4) + radius * 0.1
        place = middle[0] + out[0] * radius, middle[1] - out[1] * radius * 0.68
        box = box_around(*place, size * 1.8, size * 1.4)
        x, y = X[box], Y[box]
        across, up = (x - place[0]) / size / 1.3, (place[1] - y) / size
        leaf = chance((x + y % 2) / 2, y, 5)
        inside = 0.45 + leaf * 0.9 - across**2 - up**2
        color = ramp(leaves, 0.42 + 0.22 * up + 0.22 * out[1] + 0.3 * leaf - 0.08)
        normal = unit(out[0] + across * 0.6, out[1] + up * 0.7 + 0.2, 0.7)
        depth = middle[2] + abs(out[2]) * radius * 0.6 + inside * 2
        stage.put(box, inside > 0, depth, Finish(part, color, normal))


def maple(stage: Stage, foot: Place, height: float) -> None:
    """A tree in autumn, with its limbs showing between sprays of leaves."""
    box = box_around(foot[0], foot[1] - height / 2, height, height / 2)
    x, y = X[box], Y[box]
    for limb in range(20):
        tall = height * (0.4 + 0.027 * limb)
        lean = (-1) ** limb * height * stage.between(0.1, 1) * (0.5 - (limb / 30) ** 2)
        up = np.clip((foot[1] - y) / tall, 0, 2)
        wood = (np.abs(x - foot[0] - lean * up**2.2) < 1.3 - up) & (up > 0) & (up < 1)
        stage.put(box, wood, foot[2], Finish(Part.LEAF, rgb("382824"), unit(0, 0, 1)))
        end = foot[0] + lean, foot[1] - tall, foot[2] + stage.between(-2, 5)
        bush(stage, end, height * stage.between(0.12, 0.17), AMBER)


def tuft(stage: Stage, foot: Place, height: float, blades: int = 6) -> None:
    box = box_around(foot[0], foot[1] - height / 2, height, height / 2)
    x, y = X[box], Y[box]
    for _ in range(blades):
        lean, tall = stage.between(-0.55, 0.55), height * stage.between(0.55, 1)
        up = (foot[1] - y) / tall
        shape = (np.abs(x - foot[0] - lean * (5 + tall * up * up)) < 0.55) & (up >= 0) & (up < 1)
        color = ramp(GREEN, 0.15 + 0.65 * step(0, 1, up))
        stage.put(box, shape, foot[2] + 1, Finish(Part.SHORE, color, unit(lean, 0.7, 0.6)))
