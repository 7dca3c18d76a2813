"""Those who cross the grotto: the boat with its crew, the lantern's glow and the ghost."""

import numpy as np
from PIL import Image, ImageDraw

from fields import Field, bell, blur, step
from grotto_inks import CLOAK, FLAME, HAZE, ROCK, WOOD

GHOST_FRAMES = 16


def boat() -> Field:
    """It heads right, with its last row in the water. The flame is at (106, 22)."""
    y, x = np.mgrid[:62, :116].astype(float)
    image = Image.new("L", (116, 62))
    pen = ImageDraw.Draw(image)
    wood, cloak, flame = WOOD.first, CLOAK.first, FLAME.first

    # The ferryman, lit from ahead.
    pen.polygon([(27, 26), (35, 26), (38, 36), (40, 55), (19, 55), (23, 38)], cloak + 1)
    pen.polygon([(27, 27), (28, 30), (25, 42), (23, 55), (19, 55), (23, 38)], cloak)
    pen.polygon([(32, 27), (35, 26), (38, 36), (40, 55), (34, 55), (33, 40)], cloak + 3)
    pen.line([(30, 36), (30, 44), (29, 55)], cloak + 2)
    pen.line([(36, 41), (37, 55)], cloak + 2)
    pen.line([(38, 38), (39, 46), (40, 54)], cloak + 5)
    pen.polygon([(23, 19), (28, 16), (33, 15), (37, 19), (36, 26), (28, 27), (26, 21)], cloak + 2)
    pen.line([(30, 16), (33, 15), (37, 19)], cloak + 5)
    pen.line([(32, 18), (31, 22), (33, 26)], cloak + 4)
    pen.polygon([(34, 19), (36, 20), (36, 25), (34, 25), (33, 22)], wood)
    pen.line([(36, 21), (36, 23), (35, 24)], wood + 6)
    pen.polygon([(30, 29), (34, 28), (42, 32), (41, 37), (34, 36)], cloak + 3)
    pen.line([(35, 28), (42, 32)], cloak + 5)
    pen.line([(31, 33), (34, 37), (40, 38)], cloak)

    # The cat, who has seen the ghost.
    pen.ellipse((68, 44, 76, 56), wood)
    pen.ellipse((69, 39, 76, 45), wood)
    pen.polygon([(69, 41), (69, 37), (72, 40), (73, 40), (76, 37), (76, 41)], wood)
    pen.line([(68, 53), (64, 51), (63, 47), (64, 44)], wood)
    pen.line([(77, 39), (77, 43), (76, 45), (77, 48), (77, 52)], wood + 4)
    pen.point([(71, 42), (74, 42)], flame + 1)

    # The lantern, on a crook at the prow.
    crook = [(92, 46), (93, 30), (94, 18), (96, 11), (100, 8), (104, 8), (106, 10)]
    pen.line([(left - 1, top) for left, top in crook], wood + 1)
    pen.line(crook, wood + 5)
    pen.line([(106, 10), (106, 15)], wood + 2)
    pen.polygon([(106, 14), (110, 17), (102, 17)], wood + 2)
    pen.polygon([(102, 18), (110, 18), (109, 26), (103, 26)], flame, wood + 4)
    pen.rectangle((104, 18, 108, 25), flame + 1)
    pen.ellipse((105, 19, 107, 24), flame + 2)
    pen.line([(103, 27), (109, 27)], wood + 2)

    along = (x - 52) / 46
    sheer = 53 - 12 * abs(along) ** 3.2
    hull = (y >= sheer) & (abs(along) < 1 - 0.24 * ((y - 41).clip(0) / 20) ** 2)
    depth = y - sheer
    tone = 0.3 + 0.2 * along - 0.014 * depth - 0.17 * (depth % 4 < 1) + 0.42 * (depth < 2)
    image.paste(Image.fromarray(np.where(hull, WOOD(tone, 0.2), np.array(image)).astype(np.uint8)))
    pen.line([(50, 22), (22, 61)], wood + 5)
    pen.line([(49, 22), (21, 61)], wood + 1)
    pen.rectangle((41, 32, 43, 34), wood + 6)
    return np.array(image)


def glow() -> Field:
    """To be added to what lies behind the lantern."""
    y, x = np.mgrid[-32:33, -32:33]
    tone = 0.95 * np.exp(-np.hypot(x, y) / 10) - 0.1
    return np.where(ROCK(tone + 0.06, 1) > ROCK.first, ROCK(tone, 1), 0)


def ghost(phase: float) -> Field:
    """A veiled figure that drifts right. It is added to the scene, so dark is clear."""
    y, x = np.mgrid[:84, :72].astype(float)
    down = ((y - 20) / 58).clip(0, 1)
    wave = np.sin(2 * np.pi * (down * 1.2 - phase))
    middle = 50 - 30 * down**1.9 + 5 * down * wave
    head = np.sqrt((1 - ((17 - y).clip(0) / 9) ** 2).clip(0))
    girth = (8 + 5.5 * step(20, 36, y)) * head * (1 - 0.45 * down**2) + 0.01
    side = (x - middle) / girth
    folds = np.cos(side * 8 + wave * 1.2)
    hem = 70 + 6 * folds - 5 * side
    body = (abs(side) < 1) & (y > 8) & (y < hem)
    tone = body * (0.56 + 0.26 * side**4 + 0.1 * side + 0.16 * folds * step(24, 42, y))
    tone += body * 0.3 * bell((x - 51) / 9, (y - 17) / 10)

    reach = (x - 51) / 18
    arm = 31 + 2 * np.sin(reach * 2.6) - reach * (2 + 1.5 * np.sin(2 * np.pi * phase))
    hang = (y - arm) / (2.5 + 10 * np.sin(reach.clip(0, 1) * np.pi * 0.95) ** 2)
    sleeve = (reach > 0) & (reach < 1) & (hang > 0) & (hang < 1)
    tone = np.maximum(tone, sleeve * (0.9 - 0.45 * hang))
    tone *= 1 - 0.75 * down**1.5
    tone = np.maximum(tone, blur(tone, 3) * 0.7)
    for left, top, wide, tall in (49, 17, 1.5, 2.6), (55, 17, 1.3, 2.6), (52.5, 23, 1.1, 1.6):
        tone[np.hypot((x - left) / wide, (y - top) / tall) < 1] = 0.08
    return np.where(tone > 0.05, HAZE(tone, 0.6), 0)
