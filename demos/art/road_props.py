"""What stands beside the road, lit by a low sun on the left. Each foot is mid-way along a base."""

from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw

from fields import Amount, Field, chance, noise, ramp, tint

LEAVES = "18142c 1c2840 204448 446440 a48c44 ffc068"
BLOSSOM = "301848 68206c b03080 ec5890 ffa0a0"
BARK = "281c38 50304c 905450 e89860"
STONE = "302450 584068 8c5c74 d08878 ffc088"
PLASTER = "50447c 8068a0 b890b0 ffb890 ffe4b0"
STRIPES = "481838 982040 e04040 ff8858"
TILES = "482040 883848 d05c48 ff9458"
Point = tuple[float, float]


class Canvas:
    def __init__(self, width: int, height: int, seed: int = 1) -> None:
        self.y, self.x = np.mgrid[:height, :width].astype(float)
        self.pixels = np.zeros((height, width, 4))
        self.random = np.random.RandomState(seed)

    def between(self, low: float, high: float) -> float:
        return float(self.random.uniform(low, high))

    def fill(self, shape: Field, colors: str, light: Amount = 0) -> None:
        color = ramp(colors, light + 0 * self.x)
        self.pixels[shape] = np.dstack([color, 1 + 0 * self.x])[shape]

    def polygon(self, *corners: Point) -> Field:
        image = Image.new("1", self.x.shape[::-1])
        ImageDraw.Draw(image).polygon(corners, 1, 1)
        return np.array(image)

    def box(self, left: float, top: float, right: float, bottom: float) -> Field:
        return (self.x >= left) & (self.x < right) & (self.y >= top) & (self.y < bottom)

    def limb(
        self, foot: Point, end: Point, girths: Point, bow: float = 1.6, ringed: bool = False
    ) -> None:
        up = np.clip((foot[1] - self.y) / (foot[1] - end[1]), 0, 1)
        across = (self.x - foot[0] - (end[0] - foot[0]) * up**bow) / np.interp(up, (0, 1), girths)
        light = 0.33 - across * 0.3 + 0.35 * (across < -0.55)
        light -= 0.2 * (
            ((self.y + across**2) % 5 < 1.4)
            if ringed
            else chance(self.x, self.y / 5 + self.x / 3, 2)
        )
        self.fill((np.abs(across) < 1) & (self.y >= end[1]) & (self.y <= foot[1]), BARK, light)

    def crown(self, middle: Point, size: Point, colors: str = LEAVES, clump: float = 4) -> None:
        """Leafy clumps in an ellipse, of which `size` is half."""
        leaf = chance((self.x + self.y % 2) / 2, self.y, 5)
        for _ in range(int(size[0] * size[1] / clump**2 * 4) + 3):
            angle, out = self.between(0, 7), self.between(0, 1) ** 0.5
            right, down = np.cos(angle) * out, np.sin(angle) * out
            across = (self.x - middle[0] - right * size[0]) / clump / 1.25
            below = (self.y - middle[1] - down * size[1]) / clump
            light = 0.34 - right * 0.24 - down * 0.2 - across * 0.13 - below * 0.17 + leaf * 0.16
            shape = across**2 + below**2 < 0.45 + leaf * 0.9
            self.pixels[shape, :3], self.pixels[shape, 3] = ramp(colors, light[shape]), 1

    def boulder(self, middle: Point, size: Point) -> None:
        turns = np.arange(7) * 0.9 + self.random.uniform(0, 0.6, 7)
        rim = [(middle[0] + np.cos(a) * size[0], middle[1] + np.sin(a) * size[1]) for a in turns]
        tip = middle[0] - size[0] * self.between(0, 0.4), middle[1] - size[1] * 0.35
        grain = 0.08 * noise(self.x / 5, self.y / 2, 3, 2)
        for side, angle in enumerate(turns + 0.45):
            light = 0.38 - 0.3 * np.cos(angle) - 0.26 * np.sin(angle)
            self.fill(self.polygon(tip, rim[side], rim[(side + 1) % 7]), STONE, light + grain)

    def house(self, left: int, foot: int, width: int, height: int, unit: int) -> None:
        """A front in shade and a side in the sun. `unit` is the width of a window."""
        top, right, deep = foot - height, left + width, unit * 4
        wash = self.between(-0.08, 0.08) + 0.03 * noise(self.x / 3, self.y / 3, 2)
        self.fill(self.box(left - deep, top, left, foot), PLASTER, 0.86 + wash)
        shade = 0.46 + wash - 0.22 * (self.y < top + unit) - (self.y - top) / height * 0.14
        self.fill(self.box(left, top, right, foot), PLASTER, shade)
        ridge = top - unit * 3
        hip, ribs = (left + unit * 2, ridge), 0.16 * (self.x % 3 < 1)
        eaves = (left - deep - unit, top), (left, top), (right + unit, top)
        self.fill(
            self.polygon(hip, (right - unit * 3, ridge), eaves[2], eaves[1]), TILES, 0.55 - ribs
        )
        self.fill(self.polygon(hip, eaves[0], eaves[1]), TILES, 0.95 - ribs)
        for y in range(top + unit * 2, foot - unit * 2, unit * 4):
            self.fill(self.box(left - unit * 2.4, y, left - unit * 1.6, y + unit * 2), TILES, 0.3)
            for x in range(left + unit * 2, right - unit * 2 + 1, unit * 3):
                self.fill(self.box(x - unit // 2, y, x + unit + unit // 2, y + unit * 2), "305868")
                pane = "ffe888 ffa848" if self.between(0, 1) < 0.6 else "302450"
                self.fill(self.box(x, y, x + unit, y + unit * 2), pane, (self.y - y) / unit / 2)

    def spire(self, x: float, foot: float, height: float) -> None:
        """A cypress."""
        for up in np.linspace(0.06, 0.97, int(height / 3)):
            girth = height * 0.1 * np.sin(np.pi * (0.14 + 0.86 * up) ** 0.8)
            self.crown((x, foot - up * height), (girth, 2), clump=1 + girth / 7)


def palm(seed: int, lean: float) -> Field:
    canvas = Canvas(176, 256, seed)
    top = 88 + lean, 60
    canvas.limb((88, 256), top, (6, 3), ringed=True)
    image = Image.new("RGBA", (176, 256))
    pen = ImageDraw.Draw(image)
    for order, angle in enumerate(canvas.random.permutation(np.linspace(-0.62, 3.76, 13))):
        reach, lift = canvas.between(56, 68), np.sin(angle)
        along = np.linspace(0, 1, 52)
        xs = (
            top[0]
            + (np.cos(angle) + np.copysign(0.2 * lift**2 * along, np.cos(angle))) * reach * along
        )
        ys = top[1] - lift * reach * 1.15 * along + reach * (0.36 + 0.1 * lift) * along**2.6
        glow = 0.13 + order * 0.018 + 0.16 * lift - 0.14 * np.cos(angle)
        for part, x, y, dx, dy in zip(along, xs, ys, np.gradient(xs), np.gradient(ys)):
            size = 11 * np.sin(np.pi * (0.03 + 0.92 * part)) ** 0.8 * canvas.between(0.6, 1.15)
            for side in -1, 1:
                way = np.array([dx * 0.6 - dy * side * 0.7, dy * 0.6 + dx * side * 0.7])
                way = way / np.hypot(*way) + (0, 0.55)
                light = glow + 0.26 * part - 0.12 * way[1] + canvas.between(0, 0.2)
                ink = tuple(int(c * 255) for c in ramp(LEAVES, light))
                pen.line((x, y, x + way[0] * size * 0.7, y + way[1] * size * 0.7), ink)
        pen.line(list(zip(xs, ys)), tuple(int(c * 255) for c in ramp(LEAVES, glow + 0.4)))
    for x, y in (-4, 4), (3, 5), (-1, 8):
        pen.ellipse(
            (top[0] + x - 3, top[1] + y - 3, top[0] + x + 2, top[1] + y + 2), "#905450", "#281c38"
        )
    fronds = np.array(image) / 255
    canvas.pixels = tint(canvas.pixels, fronds, fronds[..., 3])
    canvas.crown((88, 253), (13, 3), clump=3)
    return canvas.pixels


def pine() -> Field:
    canvas = Canvas(208, 208, 4)
    canvas.limb((104, 208), (112, 100), (7, 4.5))
    for x, y in (44, 62), (78, 48), (118, 40), (150, 54), (174, 66):
        canvas.limb((111, 104 + abs(x - 112) / 3), (x, y - 4), (4, 2), 0.62)
    for x, y, wide in (
        (104, 26, 42),
        (150, 40, 34),
        (58, 40, 34),
        (172, 58, 26),
        (36, 58, 26),
        (124, 56, 30),
        (80, 60, 22),
    ):
        canvas.crown((x, y), (wide, wide * 0.34))
    canvas.crown((104, 205), (15, 3), clump=3)
    return canvas.pixels


def cypress() -> Field:
    canvas = Canvas(56, 208, 6)
    canvas.limb((28, 208), (28, 180), (3, 3))
    canvas.spire(28, 204, 200)
    return canvas.pixels


def bush() -> Field:
    canvas = Canvas(96, 48, 7)
    canvas.crown((48, 36), (38, 13))
    for x, y, wide in (30, 28, 14), (52, 17, 16), (68, 32, 11), (44, 38, 7):
        canvas.crown((x, y), (wide, wide * 0.5), BLOSSOM, 2.4)
    return canvas.pixels


def grove() -> Field:
    """A wood on a knoll, for the middle distance."""
    canvas = Canvas(280, 48, 13)
    for x in 58, 66, 150, 204, 213, 221:
        canvas.spire(x, 47, canvas.between(32, 44))
    for order in range(44):
        along = canvas.between(-1, 1)
        up = (1 - along**2) * 20 * (1 - order / 44)
        canvas.crown((140 + along * 122, 44 - up), (canvas.between(6, 11), 5), clump=2.2)
        if order == 26:
            canvas.house(108, 38, 17, 13, 2)
    return canvas.pixels


def rocks() -> Field:
    canvas = Canvas(96, 48, 8)
    for x, y, wide in (44, 30, 26), (70, 41, 20), (22, 42, 17), (48, 46, 11):
        canvas.boulder((x, y), (wide, wide))
    return canvas.pixels


def sign() -> Field:
    """Chevrons that point right."""
    canvas = Canvas(64, 64)
    canvas.fill(
        canvas.box(12, 30, 16, 64) | canvas.box(48, 30, 52, 64), BARK, 0.9 - canvas.x % 4 / 4
    )
    canvas.fill(canvas.box(2, 4, 62, 34), "ffe4b0")
    canvas.fill(canvas.box(3, 5, 62, 34), "281c38")
    arrows = (canvas.x + np.abs(canvas.y - 19) - 2) % 19 < 9
    canvas.fill(canvas.box(5, 7, 60, 32) & arrows, "ffe060 ffa038", (canvas.y - 7) / 25)
    return canvas.pixels


def boat() -> Field:
    canvas = Canvas(64, 96)
    seams = 0.1 * ((canvas.y + canvas.x / 4) % 11 < 1)
    canvas.fill(
        canvas.polygon((33, 3), (33, 80), (60, 79), (50, 36)), PLASTER, 1.5 - canvas.x / 50 - seams
    )
    canvas.fill(
        canvas.polygon((30, 12), (29, 79), (4, 82), (12, 46)), TILES, 1.1 - canvas.x / 60 - seams
    )
    canvas.fill(canvas.box(31, 0, 33, 88), BARK)
    canvas.fill(canvas.polygon((2, 85), (60, 86), (55, 95), (12, 95)), STONE, 0.8 * (canvas.y < 88))
    return canvas.pixels


def balloon() -> Field:
    """The clear rows below it hold it up."""
    canvas = Canvas(64, 256)
    x, y = canvas.x - 31.5, canvas.y
    dome = np.sqrt((30**2 - (y - 30) ** 2).clip(0.1))
    across = x / np.where(y < 46, dome, np.interp(y, (46, 72), (25.4, 6)))
    bag, gore = (np.abs(across) < 1) & (y < 72), np.arcsin(across.clip(-1, 1)) * 3.2 + 0.5
    light = 0.44 - across * 0.34 - gore % 1 * 0.12 + ((y - 44) / 36).clip(0) ** 2
    canvas.fill(bag, PLASTER, light + 0.12)
    canvas.fill(bag & (gore % 2 < 1), STRIPES, light)
    canvas.fill((y >= 72) & (y < 79) & (np.abs(np.abs(x) - 4) < 1), BARK, 0.2)
    canvas.fill(canvas.box(31, 71, 33, 76), "ffe888")
    canvas.fill(canvas.box(27, 79, 37, 86), BARK, 0.55 - x / 12)
    return canvas.pixels


def lighthouse() -> Field:
    canvas = Canvas(176, 256, 9)
    x, y = canvas.x - 78, canvas.y
    across = x / (10 + (y - 50) / 19)
    light = 0.42 - across * 0.3 + 0.3 * (across < -0.5)
    tower = (np.abs(across) < 1) & (y > 50)
    canvas.fill(tower, PLASTER, light)
    canvas.fill(tower & ((y + 2 * across**2 - 52) % 56 > 28), STRIPES, light)
    canvas.fill(canvas.box(78, 60, 82, 190) & ((y - 62) % 56 < 8), "ffe888")
    canvas.fill(canvas.box(69, 26, 88, 48), "fffff0 ffe888 ffa848", np.hypot(x, y - 36) / 12)
    canvas.fill(canvas.box(62, 41, 95, 50) & ((x % 4 == 0) | (y == 41)), BARK, 0.1)
    canvas.fill(canvas.polygon((61, 48), (95, 48), (88, 55), (68, 55)), BARK, 0.3 - x / 40)
    canvas.fill(
        canvas.polygon((78, 10), (81, 17), (91, 26), (65, 26), (75, 17)), TILES, 0.45 - x / 22
    )
    canvas.house(106, 212, 36, 30, 3)
    for _ in range(40):
        along = canvas.between(-1, 1)
        down = canvas.between(0, 1) * 38 * (1 - along**2)
        canvas.boulder((88 + along * 70, 254 - down), (canvas.between(10, 17), 14))
    canvas.crown((118, 210), (18, 3), clump=3)
    return canvas.pixels


def villa() -> Field:
    canvas = Canvas(176, 128, 10)
    canvas.spire(154, 126, 104)
    canvas.house(96, 126, 36, 104, 4)
    canvas.house(36, 126, 78, 60, 5)
    canvas.crown((88, 123), (74, 5))
    canvas.crown((40, 112), (20, 10), BLOSSOM, 2.4)
    canvas.crown((112, 104), (8, 20), BLOSSOM, 2.4)
    return canvas.pixels


def village() -> Field:
    """Houses that climb a hill to a bell tower."""
    canvas = Canvas(304, 176, 11)
    hill = 78 + 98 * ((canvas.x - 152) / 148) ** 2
    canvas.fill(canvas.y > hill, LEAVES, 0.2 + 0.2 * noise(canvas.x / 4, canvas.y / 3, 3, 2))
    canvas.house(152, 84, 12, 70, 2)
    canvas.fill(canvas.polygon((154, 0), (165, 13), (143, 13)), TILES, (168 - canvas.x) / 22)
    for foot, spread in (86, 30), (104, 58), (124, 82), (144, 102), (164, 116):
        for x in range(152 + spread - 14, 140 - spread, -29):
            lower = foot + int(canvas.between(-5, 5))
            canvas.house(x, lower, int(canvas.between(15, 24)), int(canvas.between(17, 30)), 2)
            canvas.crown((x + canvas.between(-9, 9), lower + 2), (9, 3), clump=2.5)
        canvas.spire(152 + spread + 14, foot + 6, 40)
        canvas.spire(152 - spread - 14, foot + 8, 34)
    canvas.crown((152, 172), (138, 5), clump=3.5)
    return canvas.pixels


def arch() -> Field:
    """One span of an aqueduct. Spans join at 256 pixels, so that they overlap a little."""
    canvas = Canvas(264, 256, 12)
    x, y = canvas.x - 131.5, canvas.y
    small = (x + 128) % 64 - 32
    great, lesser = np.hypot(x, (y - 178).clip(None, 0)), np.hypot(small, (y - 40).clip(None, 0))
    edge = np.where(y > 64, great - 98, lesser - 18)
    along = (x + 128) % 256 + y // 8 % 2 * 8
    light = 0.36 + 0.16 * chance(along / 16, y / 8, 2) - 0.16 * ((y % 8 < 1) | (along % 16 < 1))
    wedge = np.arctan2(178 - y, x) * 11
    ring = (y > 64) & (y < 178) & (edge < 15)
    light = np.where(
        ring, 0.5 + 0.14 * chance(wedge, 0, 3) - 0.26 * ((wedge % 1 < 0.12) | (edge > 14)), light
    )
    light += 0.07 * noise(np.abs(x) / 4, y / 9, 5, 2) - y / 2200
    sunward = np.where(y > 64, x / 98, small / 18)
    light = np.where(edge < np.where(y > 64, 4, 2) + 3 * sunward, 0.72 + 0.3 * sunward, light)
    for ledge in 6, 60, 178:
        light = np.where(
            (y >= ledge) & (y < ledge + 7),
            np.interp(y - ledge, (1, 2, 4, 5), (0.95, 0.55, 0.5, 0.12)),
            light,
        )
    canvas.fill(((edge > 0) | (np.abs(y - 63) < 4)) & (y >= 6), STONE, light)
    for middle, size in (
        ((20, 74), (10, 14)),
        ((14, 104), (5, 22)),
        ((214, 70), (22, 5)),
        ((244, 92), (6, 20)),
    ):
        canvas.crown(middle, size, clump=2.6)
    canvas.crown((222, 70), (12, 4), BLOSSOM, 2)
    for foot in 18, 246:
        canvas.crown((foot, 250), (12, 7), clump=3)
    return canvas.pixels


# Where each lies on the sheet. demos/road.c repeats this.
PROPS: dict[tuple[int, int], Callable[[], Field]] = {
    (0, 0): lambda: palm(1, 16),
    (176, 0): lambda: palm(2, -16),
    (352, 0): lighthouse,
    (528, 0): arch,
    (0, 256): pine,
    (208, 256): cypress,
    (264, 256): village,
    (568, 256): villa,
    (568, 384): bush,
    (664, 384): rocks,
    (568, 432): grove,
    (792, 0): sign,
    (792, 64): boat,
    (792, 160): balloon,
}


def sheet() -> Field:
    result = np.zeros((480, 856, 4))
    for (x, y), draw in PROPS.items():
        prop = draw()
        result[y : y + prop.shape[0], x : x + prop.shape[1]] = prop
    return result
