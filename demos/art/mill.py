"""Paints docs/images/mill.png: a still in flat colours, with no ranges, lit from the left."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from fields import Field, chance
from pixels import CLEAR, blank, recolor

WIDTH, HEIGHT = 192, 108
Y, X = np.indices((HEIGHT, WIDTH))
SHORE = 82

# The letters that stand for each ramp's colours, and the colours, from dark to light.
RAMPS = {
    "ABC": "56a6ec 74bdf2 9ed8f6",  # sky
    "DE": "cfe2f6 fffdf6",  # clouds
    "MNPO": "6070a6 858bbc 8297bc d2cfe2",  # mountains
    "F": "477389",  # far forest
    "ghijk": "16303c 21554c 3a8048 6fae48 b3d45e",  # leaves
    "qrst": "383050 61506a 977672 c9a482",  # rock and wood
    "uvw": "92394a d4624a f4e2bc",  # tiles and plaster
    "1234": "58a8d4 86d0ea b9ecf0 eefefc",  # waterfall
    "5678": "1c4a6c 21698e 2e8bac 6cbcc4",  # lake
    "*": "ffd84a",  # lamps
}

MILL = """
..........................tttr..........
..........................qqqq..........
..........................tssr..........
..........vvvvvvvvvvvvvvvvtssrvv........
.........vvuvvvvvvvvvvvvvvsssruvv.......
........vvqquvvvuuvvvvvvvvvuuuuvvv......
.......vvqttquvvvvvvvuuuvvvvvvvvvvv.....
......vvqtwwtquvvvvvvvvvvvvvvvuuvvvv....
.....vvqtwwwwtquuuvvuuvvvvuuuvvvvvvvv...
....vvqtwrrrrwtquvvvvvvvvvvvvvvvvvuuvv..
...vvqtwwr**rwwtquvvuuuvvuuvvvuuuvvvvvv.
..vvqtwwwr**rwwwtquuvvvuuvvuuuvvvuuvvuuu
.vvqtwwwwr**rwwwwtquuuuuuuuuuuuuuuuuuuuu
vuqtwwwwwrrrrwwwwwtqqqqqqqqqqqqqqqqqqqq.
..rrrrrrrrrrrrrrrrrrsssssssssssssssss...
..rttttttttttttttttrssssssssssssttsss...
..rwwwwwwwwrrrrrrrwrttrrrrrrrtttttttr...
..rwwrrrwwwr**r**rwrttr**r**rtttttttr...
..rwrqqqrwwr**r**rwrttr**r**rtttttttr...
..rwrqrrrwwr**r**rwrttr**r**rtttttttr...
..rwrqrrrwwrrrrrrrwrttrrrrrrrtttttttr...
..rwrqrtrwwivjivjiwrttsssssssttttttsr...
..stsqrrrtstttsttstrssrsssrssssrssssr...
..ttrqrrrssssssssssrrrrrrrrrrrrrrrrrr...
..strqrrrtttstttsttrsssrssssrsssrsssr...
"""

LANTERN = """
..sssssr
..q...sq
.qqq..sq
qqqqq.sq
q***q.sq
q***q.sq
.q*q..sq
..q...sq
......sq
......sq
......sq
......sq
......sq
.....isqii
"""

WHEEL = """
......qqqqq......
....qqtttttqq....
...qttsstssttq...
..qtsqqqtqqqssq..
.qtstqqqtqqqsssq.
.qtqqtqqtqqsqqsq.
qtsqqqtqtqsqqqrsq
qtsqqqqttsqqqqrsq
qtttttttqsssssssq
qtsqqqqsssqqqqrsq
qtsqqqsqsqsqqqrsq
.qtqqsqqsqqsqqsq.
.qsssqqqsqqqsrsq.
..qssqqqsqqqrsq..
...qssrrsrrssq...
..88qqsssssqq88..
"""

FOAM = """
........444..........................
.......44444.............444.........
......4444443...444.....44444........
......4444433..44444...4444443.......
...4442344332.4444443.44444433.......
..44444333444244444433334443344......
..4444434444443444332444333344443....
.344443344444433333244444424444433...
3334333344444333223344444332344333333
.22333223333332222223333332223333222.
.....222222222222222222222222222.....
"""

BOAT = """
tt....ttttttttt...
.ttttrrqqsrqqqrttt
.vwwttttttttttttu.
..vvvvvvvvvvvuuu..
...uuuuuuuuuuuq...
..555555555555555.
.....555555555....
"""

REEDS = """
....r.....
....q.....
.r..q.....
.q..g...r.
.q..g...q.
.g..g...q.
.g..g.h.g.
iig.g.hg..
hhg.gihg.i
.hg.ghgg.h
.hggghgghg
.hgggggghg
"""

# Level strokes on the lake, as x, y and length.
RIPPLES = "52,92,18 56,94,13 53,96,9 84,90,9 108,89,8 164,90,10 172,95,9 114,94,7"
GLINTS = """
124,87,33 130,88,22 120,89,7 155,89,7 133,90,15 136,92,13 133,95,9 144,95,4 138,98,8 137,102,5
78,86,6 93,86,6 82,88,11 55,92,9 59,94,6 96,99,9 102,101,5 68,104,8 114,105,6 108,84,9 166,84,12
"""


def triples(text: str) -> list[list[int]]:
    return [list(map(int, each.split(","))) for each in text.split()]


def polygon(*numbers: int) -> Field:
    """The pixels within corners given as x, y, x, y and so on."""
    image = Image.new("1", (WIDTH, HEIGHT))
    ImageDraw.Draw(image).polygon(numbers, 1)
    return np.array(image)


def outline(*numbers: int) -> Field:
    """The row, at each pixel's column, of a line through x, y, x, y and so on."""
    return np.asarray(np.floor(np.interp(X, numbers[::2], numbers[1::2]) + 0.5))


def oval(x: float, y: float, across: float, down: float) -> Field:
    return np.asarray(((X - x) / (across + 0.3)) ** 2 + ((Y - y) / (down + 0.3)) ** 2 <= 1)


def moved(shape: Field, right: int, down: int) -> Field:
    return np.asarray(shape[(Y - down).clip(0, HEIGHT - 1), (X - right).clip(0, WIDTH - 1)])


def made_of(canvas: Field, letters: str) -> Field:
    return np.isin(canvas, list(letters))


def swap(canvas: Field, shape: Field, old: str, new: str) -> None:
    canvas[shape] = recolor(canvas[shape], old, new)


def stamp(canvas: Field, text: str, left: int, top: int) -> None:
    for y, row in enumerate(text.split(), top):
        for x, letter in enumerate(row, left):
            if letter != CLEAR and 0 <= x < WIDTH and y < HEIGHT:
                canvas[y, x] = letter


def cloud(canvas: Field, base: int, puffs: list[list[int]]) -> None:
    """Puffs are x, y and radius, from back to front. They share a flat base, which is in shade."""
    for x, y, radius in puffs:
        puff = oval(x, y, radius * 1.3, radius)
        puff = (puff | (Y > y) & (abs(X - x) <= radius * 1.3)) & (Y <= base)
        lit = oval(x - radius // 2, y - radius // 2 - 1, radius * 1.4, radius * 1.05)
        canvas[puff] = "D"
        canvas[puff & lit & (Y < base - (X > puffs[0][0] - 8))] = "E"


def sky(canvas: Field) -> None:
    canvas[Y >= 22 - ((X - 80) / 34) ** 2] = "B"
    canvas[Y >= 46] = "C"
    for x, y, radius in triples("2,42,9 22,44,8 56,44,8 70,41,8 100,45,8 116,44,7 132,42,9"):
        canvas[oval(x, y, radius * 1.4, radius)] = "C"
    cloud(canvas, 25, triples("49,14,8 62,19,6 72,24,4 79,26,3 23,26,2 30,24,4 40,20,6 52,24,5"))
    cloud(canvas, 15, triples("131,10,5 140,14,4 147,16,3 117,16,2 125,14,4"))
    cloud(canvas, 29, triples("106,27,3 112,30,3 101,30,2"))


def mountains(canvas: Field) -> None:
    canvas[Y >= outline(0, 48, 8, 44, 24, 52, 100, 54, 114, 44, 118, 46, 122, 44, 140, 56)] = "P"
    for ridge, spine, gullies, snow in (
        (
            (8, 64, 28, 48, 32, 47, 41, 38, 43, 38, 52, 47, 56, 48, 72, 64),
            (42, 38, 41, 43, 44, 47, 41, 52, 45, 58, 42, 70),
            [[35, 47, 34, 53, 27, 60, 30, 53]],
            44,
        ),
        (
            (46, 66, 66, 46, 70, 45, 83, 32, 85, 32, 94, 41, 98, 42, 107, 51, 113, 53, 130, 66),
            (84, 32, 83, 37, 87, 42, 84, 48, 90, 55, 87, 60, 92, 70),
            [
                [77, 42, 75, 49, 77, 52, 68, 60, 72, 52, 72, 48],
                [94, 45, 97, 50, 103, 56, 96, 53],
                [66, 49, 63, 55, 58, 58],
            ],
            43,
        ),
    ):
        body = (Y >= outline(*ridge)) & (X >= ridge[0]) & (X <= ridge[-2])
        shade = body & (X > np.interp(Y, spine[1::2], spine[::2]))
        canvas[body] = "N"
        canvas[shade] = "M"
        for gully in gullies:
            swap(canvas, body & polygon(*gully), "MN", "NM")
        teeth = np.array([0, 2, 3, 1, 0, -1, -2, 0, 2, 1, -1])
        swap(canvas, body & (Y <= snow + teeth[X % len(teeth)]), "MN", "NO")
    hills = outline(0, 58, 25, 60, 60, 66, 85, 64, 105, 67, 130, 61)
    for x in range(0, 136, 3):
        canvas[Y >= hills[0, x] - 3 * chance(x, 0, 1) + 2 * abs(X - x)] = "F"


def pine(canvas: Field, x: int, top: int, height: int) -> None:
    """Tiers of boughs, each over the one below."""
    canvas[(abs(X - x) <= height // 40) & (Y > top + 4) & (Y <= top + height + 2)] = "q"
    canvas[(abs(X - x) <= 1) & (Y > top + 4) & (Y < top + height - 3)] = "g"
    hems = [5 + height // 30]
    while hems[-1] < height - 2:
        hems.append(hems[-1] + 4 + (hems[-1] + height // 2) // 20)
    for hem in reversed(hems):
        reach = round(1 + hem * 0.25)
        above, inward = top + hem - Y, reach - abs(X - x)
        slope = 2 if hem == hems[0] else 1.3
        teeth = np.array([0, 0, 1] if reach < 7 else [0, 0, 1, 2, 1, 0])
        fringe = teeth[inward % len(teeth)] * (reach > 2)
        tier = (inward >= 0) & (above <= inward * slope + 1) & (above >= fringe)
        side = (X - x) / reach + fringe * 0.12
        canvas[moved(tier, 0, 1 + (reach > 5)) & made_of(canvas, "ghij") & (inward > 1)] = "g"
        canvas[tier] = "h"
        canvas[tier & (side > 0.6)] = "g"
        canvas[tier & (side < 0.1) & (above > fringe - (reach < 7))] = "i"
        canvas[tier & (side < -0.2) & (above > inward * slope - 1) & (above > 0)] = "j"


def bush(canvas: Field, x: int, y: int, radius: int, inks: str = "hijk") -> None:
    for right, down, size in (0, -0.4, 0.8), (0.8, 0.2, 0.6), (-0.8, 0.2, 0.6), (0, 0.4, 0.55):
        middle, row, reach = round(x + right * radius), round(y + down * radius), radius * size
        clump = oval(middle, row, reach * 1.2, reach)
        canvas[clump] = inks[0]
        canvas[clump & oval(middle - 1, row - 1, reach * 1.2, reach)] = inks[1]
        canvas[clump & oval(middle - 1, row - reach / 2, reach * 0.8, reach / 2)] = inks[2]


def crag(canvas: Field, left: int, right: int, top: int, foot: int) -> None:
    """A buttress of rock with a lit side, a shaded side and a ledge on top."""
    lit_edge = left - 2, foot, left - 1, top + 12, left, top + 10, left, top + 2, left + 2, top
    body = polygon(*lit_edge, right - 3, top, right, top + 3, right + 1, foot) & (Y <= foot)
    across = (X - left) / (right - left) + (Y - top + left % 5) // 7 % 3 * 0.09
    canvas[moved(body, 2, 1) & made_of(canvas, "rst")] = "q"
    canvas[body] = "s"
    canvas[body & (across < 0.36)] = "t"
    canvas[body & (across > 0.76)] = "r"
    for row in range(top + 7 + left % 4, foot - 3, 11):
        middle = 0.25 + 0.5 * chance(left, row, 4)
        seam = body & (Y == row + (X - left) // 3 - 2) & (abs(across - middle) < 0.33)
        swap(canvas, seam | moved(seam, 0, -1) & (across > middle), "rst", "qrs")
        swap(canvas, moved(seam, 0, 1) & body, "rs", "st")
    swap(canvas, body & (Y > SHORE - 2 - X // 4 % 2), "rst", "qrs")
    hang = np.array([2, 3, 3, 2, 1, 2, 4, 3, 1, 1, 2])[X % 11]
    cap = moved(body, 0, -1) & (Y < top + hang)
    swap(canvas, moved(cap, 0, 1) & body, "rst", "qrs")
    canvas[cap] = "i"
    canvas[cap & moved(cap, 0, -1) & (across < 0.9)] = "j"
    canvas[cap & (Y < top) & (across < 0.7)] = "k"


def cliff(canvas: Field) -> None:
    canvas[polygon(164, 36, 168, 29, 180, 27, 191, 28, 191, 36)] = "g"
    for x, y, radius in (147, 35, 5), (160, 34, 5), (154, 35, 4):
        bush(canvas, x, y, radius, "ghi")
    for x, top, height in (165, 24, 12), (139, 23, 13), (183, 15, 18), (174, 11, 22), (190, 19, 14):
        pine(canvas, x, top, height)
    canvas[polygon(136, 38, 191, 36, 191, SHORE, 126, SHORE)] = "r"
    crag(canvas, 131, 146, 36, 70)
    crag(canvas, 176, 194, 33, 70)
    crag(canvas, 161, 177, 35, 70)
    crag(canvas, 122, 134, 47, 80)


def waterfall(canvas: Field) -> None:
    rows = 37, 40, 50, 54, 57, 60, 64, 70, 85
    left = np.interp(Y, rows, (147, 146, 145, 143, 139, 136, 134, 132, 131)).round()
    right = np.interp(Y, rows, (160, 160, 160, 160, 157, 154, 152, 150, 150)).round()
    water = (X >= left) & (X <= right) & (Y >= rows[0]) & (Y <= rows[-1])
    swap(canvas, (moved(water, 2, 0) | moved(water, -1, 0)), "rst", "qqr")
    lane = ((X - left) / (right - left + 1) * 11).astype(int).clip(0, 10)
    tone = np.array([1, 2, 1, 1, 2, 1, 0, 1, 1, 0, 0])[lane]
    tone += (Y + 40 * chance(lane, 0, 3)) % 23 < 9
    ragged = 4 * chance(lane, 0, 5)
    tone[(Y > 38) & (Y < 41 + ragged)] += 1
    tone[(Y > 55 + ragged) & (Y < 60 + 2 * ragged)] += 1
    tone[Y == 37] = 0
    tone[Y == 38] = 1
    canvas[water] = np.array(list("1234"))[tone.clip(0, 3)][water]


def foothills(canvas: Field) -> None:
    crag(canvas, 180, 195, 52, SHORE)
    crag(canvas, 159, 174, 57, SHORE)
    crag(canvas, 153, 163, 67, SHORE + 1)
    crag(canvas, 170, 186, 70, SHORE + 1)
    crag(canvas, 114, 128, 65, SHORE)
    crag(canvas, 108, 118, 76, SHORE + 1)
    pine(canvas, 126, 36, 9)
    for x, y, length in (168, 37, 10), (171, 37, 6), (185, 35, 8), (135, 38, 6), (118, 67, 5):
        stamp(canvas, " ".join(("ji", "jh", "ih", ".h")[row % 4] for row in range(length)), x, y)
    bush(canvas, 188, 79, 5)
    stamp(canvas, FOAM, 123, 77)


def meadow(canvas: Field) -> None:
    for x in range(2, 116, 5):
        top = int(64 + 6 * chance(x, 0, 2)) + 2 * (x > 84)
        canvas[
            (2 * abs(X - x) <= (Y - top) * 0.7 + (Y - top) % 3 * 0.6) & (Y >= top) & (Y < 80)
        ] = "h"
    canvas[(Y >= outline(0, 76, 30, 77, 60, 78, 90, 78, 115, 79)) & (Y < SHORE) & (X < 116)] = "i"
    bank = polygon(
        0, 78, 30, 79, 60, 79, 80, 80, 84, 83, 78, 85, 64, 86, 56, 88, 36, 89, 24, 91, 0, 92
    )
    canvas[moved(bank, 0, 2)] = "r"
    canvas[moved(bank, 0, 1)] = "h"
    canvas[bank] = "j"
    canvas[bank & (Y < 84) & (X < 50 - Y % 2 * 3) & (X > 28 + Y % 3 * 3)] = "k"
    canvas[bank & (Y < 84) & (X > 62 + 2 * (Y - 82))] = "i"
    canvas[bank & ~moved(bank, 0, -1)] = "i"
    canvas[oval(28, 79, 8, 1)] = "i"
    for x, y in (26, 86), (35, 84):
        stamp(canvas, "..i.. i.i.i .iii.", x, y - 1)
    canvas[polygon(53, 82, 57, 82, 55, 85, 50, 88, 42, 88, 50, 85)] = "t"
    pine(canvas, 27, 50, 27)
    bush(canvas, 102, 78, 4)


def mill(canvas: Field) -> None:
    stamp(canvas, MILL, 48, 57)
    stamp(canvas, LANTERN, 37, 69)
    stamp(canvas, WHEEL, 80, 71)


def lake(canvas: Field) -> None:
    """Reflections are level strokes, which break up as they near the viewer."""
    water = made_of(canvas, "5678")
    sway = np.array([0, 3, -1, -4, 1, 4, -2])[Y % 7]
    depth = Y - outline(0, 94, 36, 91, 80, 86, 100, 82, 191, 83)
    reach = np.interp(X + sway * 2, (0, 50, 85, 100, 118, 170, 191), (12, 12, 11, 7, 14, 19, 19))
    lines = np.full(canvas.shape, "7")
    lines[(depth < reach - 3) | (depth < reach + 2) & (Y % 2 == 0)] = "6"
    lines[(depth < reach / 3 - 1) | (depth < reach / 3 + 2) & (Y % 2 == 1)] = "5"
    lines[(abs(X - 141 + sway // 2) < 13 - depth / 4) & ((Y < 93) | (Y % 3 > 0))] = "7"
    for ink, places in ("7", RIPPLES), ("8", GLINTS):
        for x, y, length in triples(places):
            lines[y, x : x + length] = ink
    canvas[water] = lines[water]


def foreground(canvas: Field) -> None:
    canvas[Y >= outline(0, 88, 16, 90, 22, 94, 24, 98, 36, 103, 50, 108)] = "g"
    near_pine(canvas, 7, 30)
    for x, y, radius in (23, 101, 6), (8, 104, 7), (36, 106, 5), (186, 103, 7), (173, 107, 5):
        bush(canvas, x, y, radius, "ghi")
    stamp(canvas, REEDS, 40, 96)
    stamp(canvas, REEDS, 159, 97)
    stamp(canvas, BOAT, 70, 93)


def near_pine(canvas: Field, x: int, top: int) -> None:
    """A tree close enough to show each bough, dark against the view."""
    canvas[(abs(X - x) <= (Y - top) / 7) & (Y >= top)] = "g"
    for row in 56, 48, 40, 32, 25, 18, 12, 7, 3:
        for side in 1, -1:
            reach = 2 + row // 4 + (row // 6 % 2)
            out, down = (X - x) * side, Y - top - row - (side > 0 and row > 10)
            back = np.round(reach * 0.7 * (1 - abs(1 - out / (reach + 2)) ** 1.7) - reach * 0.4)
            hem = np.round(reach * 0.3) + 1 + np.array([0, 1, 1, 0])[(reach - out) % 4] * (row > 10)
            bough = (out >= 0) & (out <= reach) & (down >= back) & (down <= hem)
            canvas[bough] = "g"
            canvas[bough & (down < back + (reach > 5) + 2 + out // 2 % 2 - (side > 0))] = "h"
            canvas[bough & (down == back) & (out > reach / 4) & (side < 0)] = "i"


def tidy(canvas: Field) -> None:
    """Gives each lone pixel the colour that most of its neighbours have."""
    around = np.array([moved(canvas, x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y])
    for y, x in np.argwhere((around != canvas).all(0)):
        letters, counts = np.unique(around[:, y, x], return_counts=True)
        canvas[y, x] = letters[counts.argmax()]


def main() -> None:
    canvas = blank(WIDTH, HEIGHT, "A")
    sky(canvas)
    mountains(canvas)
    canvas[Y >= SHORE] = "7"
    for paint in meadow, cliff, waterfall, foothills, tidy, mill, lake, foreground:
        paint(canvas)
    indices = np.vectorize("".join(RAMPS).index)(canvas).astype(np.uint8)
    image = Image.frombytes("P", (WIDTH, HEIGHT), indices.tobytes())
    image.putpalette(bytes.fromhex(" ".join(RAMPS.values())))
    image.save(Path(__file__).resolve().parents[2] / "docs/images/mill.png", optimize=True)


if __name__ == "__main__":
    main()
