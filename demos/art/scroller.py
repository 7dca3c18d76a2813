"""Draws assets/scroller/. The sheets' layouts are repeated in demos/scroller/."""

import numpy as np

import scroller_distance as distance
from fields import Field, chance, noise, ramp, tint
from files import save
from pixels import blank, read_drawings, save_letters, stand
from scroller_distance import MAGENTA, save_colors

# fmt: off
INKS = {
    "k": "281828", "g": "78809c", "l": "b8c0d0", "w": "fffcec", "c": "e8c8a0", "b": "a06038",
    "B": "583828", "f": "f8b888", "r": "e03830", "R": "982038", "o": "ff8860", "y": "ffd848",
    "s": "88e0f0", "U": "283c84",
}
# fmt: on
DRAWINGS = read_drawings("scroller.txt")
ROCK = "281c38 503448 84504c b87c54 e8b478"
LEAVES = "14303c 1c5c40 409038 8cc440 e0ec78"
MARBLE = "484064 8880a0 c8b4ac f8e4bc fffcec"
CELL, PROP = 16, 64
Art = tuple[Field, Field]  # colours, and where they are solid


def stones(x: Field, y: Field) -> Field:
    """The light on packed stones, which repeat every 32 pixels."""
    column, row = np.mgrid[-1:5, -1:6].reshape(2, -1, 1, 1)
    seeds = column % 3, row % 4
    across = x - (column + 0.5 * (row % 2) + 0.6 * chance(*seeds, 1)) * 32 / 3
    down = y - (row + 0.7 * chance(*seeds, 2)) * 8
    away = (np.abs(across) ** 3 + np.abs(down * 1.3) ** 3) ** (1 / 3)
    nearest, ranked = away.argmin(0)[None], np.sort(away, 0)
    light = 0.42 + 0.2 * chance(*seeds, 3) + across * 0.022 - down * 0.05
    return np.where(ranked[1] - ranked[0] < 1, 0.12, np.take_along_axis(light, nearest, 0)[0])


def ground(sides: int, quarter: int) -> Art:
    """A cell that is open to the air above (1), right (2), below (4) or left (8)."""
    y, x = np.mgrid[:CELL, :CELL]
    texture = x + quarter % 2 * CELL, y + quarter // 2 * CELL
    light = stones(*texture)
    edges = y + 0.5, CELL - x - 0.5, CELL - y - 0.5, x + 0.5
    top, right, bottom, left = (edge + 99 * (~sides >> bit & 1) for bit, edge in enumerate(edges))
    side = np.minimum(left, right)
    inside = np.minimum(side, 16 - np.hypot((16 - side).clip(0), (16 - bottom).clip(0)))
    inside = np.minimum(inside, bottom - 5 * chance(texture[0] / 3, 0, 4))
    fringe = 4.5 + 2 * np.sin(texture[0] * np.pi / 4) * np.cos(texture[0] * np.pi / 16)
    fringe = fringe + 3 * chance(texture[0], 0, 5)
    light += 0.26 * (right < 5) - 0.2 * (left < 5) - 0.24 * (bottom < 10) - 0.3 * (top < fringe + 3)
    grass = (top < fringe) & (side + top > 2)
    blades = 1.05 - top / fringe * 0.75 + 0.14 * chance(*texture, 6)
    colors = tint(
        ramp(ROCK, np.round(light * 8) / 8), ramp(LEAVES, np.round(blades * 5) / 6), grass
    )
    return colors, grass | (inside > 1 + 1.5 * (light < 0.2)) & (top > 2)


class Prop:
    """Something that stands on the ground, in the middle of a cell of the sheet."""

    def __init__(self) -> None:
        rows, columns = np.mgrid[:PROP, :PROP]
        self.x, self.up = columns - PROP / 2 + 0.5, PROP - 0.5 - rows
        self.colors, self.solid = np.zeros((PROP, PROP, 3)), np.zeros((PROP, PROP), bool)

    def paint(self, shape: Field, colors: str, light: Field) -> None:
        self.colors[shape] = ramp(colors, np.round(light * 8) / 8)[shape]
        self.solid |= shape

    def palm(self, tall: int, lean: float) -> "Prop":
        across = self.x - lean * (self.up / tall) ** 2
        trunk = (np.abs(across) < 2.4 - self.up / tall) & (self.up < tall)
        self.paint(trunk, ROCK, 0.6 + across * 0.16 - 0.25 * (self.up % 4 < 1))
        for reach, lift in (
            (-9, 22),
            (11, 21),
            (-18, 15),
            (19, 14),
            (-19, 4),
            (20, 3),
            (-11, -3),
            (10, -5),
        ):
            along = (self.x - lean) / reach
            below = tall + lift * along - (9 + lift * 0.25) * along**2 - self.up
            depth = (1.5 + 5 * np.sin(along.clip(0, 1) * np.pi)) * (0.6 + 0.4 * (self.x % 2 < 1))
            frond = (along > 0) & (along < 1) & (below > -1) & (below < depth)
            self.paint(frond, LEAVES, 0.62 - below * 0.11 + reach * 0.007)
        return self

    def column(self, middle: int, tall: int, broken: bool = False) -> "Prop":
        across = self.x - middle
        top = tall + broken * (across * 0.7 + 2 * noise(across / 2, 0, 7))
        flutes = 0.55 + across * 0.085 - 0.14 * (across % 3 < 1) - 0.2 * (self.up % 13 < 1)
        self.paint((np.abs(across) < 4) & (self.up < top), MARBLE, flutes)
        ends = (self.up < 4) | (self.up < tall) & (self.up > tall - 4) & (not broken)
        self.paint(
            ends & (np.abs(across) < 6), MARBLE, 0.5 + across * 0.04 + 0.2 * (self.up % 2 > 1)
        )
        ivy = np.abs(across - 4 * np.sin(self.up / 4 + middle)) < 2.6 * chance(self.x, self.up, 8)
        self.paint(ivy & (self.up < tall * 0.7), LEAVES, 0.2 + 0.5 * chance(self.x, self.up, 9))
        return self

    def temple(self) -> "Prop":
        for middle in -21, -7, 7, 21:
            self.column(middle, 36)
        roof = 58 - np.abs(self.x) * 0.5 - self.up
        beam = (self.up > 36) & (self.up < 42) & (np.abs(self.x) < 28)
        self.paint(
            beam, MARBLE, 0.66 - 0.3 * (self.x % 4 < 1) * (self.up > 38) - 0.3 * (self.up > 41)
        )
        border = (roof < 3) | (self.up < 44)
        boss = np.hypot(self.x, self.up - 48) < 3
        light = np.where(border | boss, 0.85 + self.x / 200, 0.45 - 0.2 * (roof < 5))
        self.paint((roof > 0) & (self.up > 42), MARBLE, light)
        return self

    def lighthouse(self) -> "Prop":
        across = self.x / (9 - self.up / 12)
        tower, light = (np.abs(across) < 1) & (self.up < 44), 0.6 + across * 0.34
        self.paint(tower, MARBLE, light)
        self.paint(tower & ((self.up + across * 2) % 20 > 11), "481830 982038 e03830 ff8860", light)
        openings = (np.abs(self.x) < 2) & ((self.up < 7) | (np.abs(self.up - 26) < 2))
        gallery = (np.abs(self.x) < 8) & (np.abs(self.up - 46) < 3)
        self.paint(
            (np.abs(self.x) < 4) & (np.abs(self.up - 50) < 5),
            "ffd848 fffcec",
            1 - np.abs(self.x) / 3,
        )
        self.paint(
            openings | gallery & ((np.abs(self.up - 46) > 1.6) | (self.x % 3 < 1)), ROCK, 0 * light
        )
        self.paint(
            (self.up > 55) & (self.up < 62 - np.abs(self.x)), "481830 982038 e03830 ff8860", light
        )
        return self

    def shrub(self) -> "Prop":
        for middle, height, radius in (-2, 7, 7), (-9, 3, 5), (7, 3, 6), (0, 1, 5):
            across, up = (self.x - middle) / radius, (self.up - height) / radius
            leaf = chance(self.x / 2, self.up, middle)
            shape = np.hypot(across, up) < 0.85 + 0.3 * leaf
            self.paint(shape, LEAVES, 0.3 + 0.16 * across + 0.26 * up + 0.2 * leaf)
        self.paint(self.solid & (chance(self.x, self.up, 10) < 0.06), "e03830 ff8860", self.up / 9)
        return self

    def flag(self, moment: int) -> "Prop":
        wave = self.x / 2.6 + moment * np.pi / 2
        cloth = np.abs(self.up - 25 - np.sin(wave) * self.x / 9) < 4.5 + self.x / 4.5
        self.paint(cloth & (self.x < 0), "e08828 ffd848", 0.6 + np.cos(wave))
        self.paint((np.abs(self.x - 0.5) < 1) & (self.up < 31), ROCK, 0 * wave + 0.25)
        return self


def save_sheet(name: str, rows: list[list[Art]], count: int) -> None:
    colors, solid = (
        np.vstack([np.hstack([cell[part] for cell in row]) for row in rows]) for part in (0, 1)
    )
    save_colors(name, colors, solid, count, 0.01)


def cascade() -> None:
    """The lip, the fall and the splash, each two cells wide, in a ring of eight."""
    y, x = np.mgrid[:CELL, : 2 * CELL]
    across = np.abs(x - CELL + 0.5)
    streaks = 1 + (y // 2 + (chance(x, 0, 11) * 8).astype(int)) % 8
    half = 5 + (chance(y / 4, x / CELL, 12) > 0.5)
    lip = streaks * (across < half) * (y > across**2 / 14)
    out = np.hypot(across / 14, (CELL - 3 - y) / 10)
    foam = 1 + (out * 9 + chance(x, y, 13) * 4).astype(int) % 8
    fall = streaks * (across < half)
    picture = np.hstack([lip, fall, np.where(out < 0.55 + 0.5 * chance(x, y, 14), foam, fall)])
    colors = ramp("58a8d0 78c4e0 b8e8f0 fffcf0", np.arange(8) / 7)
    save("scroller/cascade.png", picture, np.vstack([MAGENTA, colors]))


def fliers() -> None:
    """Two frames of the plane, and three of a gull."""
    frames = [blank(36, 22) for _ in range(2)]
    for frame, scarf, blades in zip(
        frames, ("scarf1", "scarf2"), ("llww.....wwll", "...llw.wll...")
    ):
        stand(frame, DRAWINGS["plane"], 0, 22)
        stand(frame, DRAWINGS[scarf], 6, 8)
        frame[6:19, 33] = np.where(frame[6:19, 33] == ".", list(blades), frame[6:19, 33])
    save_letters("scroller/plane.bmp", np.hstack(frames), INKS)
    gulls = [blank(9, 5) for _ in range(4)]
    for frame, pose in zip(gulls, "1232"):
        stand(frame, DRAWINGS["gull" + pose], 0, 5)
    save_letters("scroller/gull.bmp", np.hstack(gulls), INKS)


def main() -> None:
    distance.sky()
    distance.sea()
    for paint, count in (distance.clouds, 18), (distance.mountains, 16), (distance.stacks, 24):
        distance.distant(paint, count)
    save_sheet("ground", [[ground(sides, part) for sides in range(16)] for part in range(4)], 15)
    props = [
        Prop().palm(46, 6),
        Prop().palm(32, -7),
        Prop().column(0, 36),
        Prop().column(0, 19, True),
    ]
    props += [
        Prop().temple(),
        Prop().lighthouse(),
        Prop().shrub(),
        *(Prop().flag(each) for each in range(4)),
    ]
    save_sheet("props", [[(prop.colors, prop.solid) for prop in props]], 36)
    cascade()
    fliers()


if __name__ == "__main__":
    main()
