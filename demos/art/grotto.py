"""Paints assets/grotto/: the planes of a cave, each down to where it meets the water."""

import numpy as np

from fields import Field, bayer, bell, chance, noise, step
from files import save
from grotto_cast import GHOST_FRAMES, boat, ghost, glow
from grotto_inks import AMETHYST, FALL, FLAME, HAZE, JADE, MOSS, PALETTE, ROCK, SHADOW, SPARKLE
from grotto_inks import SPORES, WORMS
from grotto_rock import Relief

FALL_X = 292


def crystals(rock: Relief, picture: Field, x: float, y: float, size: float, lean: float) -> None:
    """A fan of six-sided prisms, with light running up one edge of each."""
    for turn in -0.3, 0.42, 0.04, -0.75, 0.9, -0.25, 0.35:
        angle = lean + turn + rock.between(-0.08, 0.08)
        length = size * (1 - 0.55 * abs(turn)) * (0.45 if turn in (-0.25, 0.35) else 1)
        right, up = rock.across(x + turn * size * 0.15), y - rock.y
        along = (right * np.sin(angle) + up * np.cos(angle)) / length
        side = (right * np.cos(angle) - up * np.sin(angle)) / (1.2 + length * 0.1)
        inside = (along > -0.05) & (abs(side) < 1) & (along < 1 - 0.22 * abs(side))
        tone = np.select([side < -0.35, side < 0.4], [0.56, 0.4], 0.2) + 0.34 * along
        tone += 0.16 * (along > 0.76 + 0.04 * side)
        edge = abs(side + 0.35) * (1.2 + length * 0.1) < 0.6
        light = SPARKLE.ring(along * 0.8 + rock.between(0, 1))
        picture[inside] = np.where(edge, light, AMETHYST(tone))[inside]


def mushroom(rock: Relief, picture: Field, x: float, foot: float, tall: float, lean: float) -> None:
    radius = 2 + tall * 0.36
    up = (foot - rock.y) / tall
    side = (rock.across(x) - lean * up**2) / (0.6 + radius * (0.1 + 0.1 * (1 - up) ** 2))
    stem = (abs(side) < 1) & (up > 0) & (up < 1)
    picture[stem] = JADE(0.2 + 0.56 * abs(up) ** 2.5 - 0.13 * side + 0.12 * side**2)[stem]
    u = rock.across(x + lean) / radius
    v = (foot - tall - rock.y) / radius + u * lean / tall * 0.6
    gills = (np.hypot(u, v / 0.22) < 1) & ~(stem & (v < -0.05))
    picture[gills] = JADE(0.85 + 0.13 * np.cos(np.arctan2(u, 0.25 - v) * radius * 1.1))[gills]
    cap = (np.hypot(u, v / 0.72) < 1.04) & (v > 0.12 * (1 - u * u) - 0.04)
    skin = 0.24 + 0.5 * np.exp(-v.clip(0) * 5) + 0.26 * step(0.8, 1.05, np.hypot(u - 0.1, v / 0.7))
    picture[cap] = JADE(skin, 0.7)[cap]
    for spot in range(int(radius * 0.6)):
        left, high = (spot * 0.618 % 1) * 1.5 - 0.75, rock.between(0.2, 0.55)
        where = cap & (np.hypot(u - left, (v - high) * 1.4) * radius < 0.7 + radius * 0.05)
        picture[where] = SPORES.first + spot * 3 % 8


def glowworms(rock: Relief, picture: Field, threads: int, longest: int) -> None:
    """Beaded threads that hang from the roof."""
    for _ in range(threads // 6):
        middle = rock.between(0, rock.width)
        for _ in range(6):
            x = int(middle + rock.between(-22, 22)) % rock.width
            top = int(rock.solid()[:, x].argmin())
            if not 0 < top < 70:
                continue
            rows = np.arange(top, top + int(rock.between(6, longest)))
            picture[rows, x] = HAZE.first + 7
            beads = rows[::-4]
            picture[beads, x] = WORMS.ring(beads / 32 + rock.between(0, 1))


def temple(x: Field, up: Field) -> tuple[Field, Field]:
    """A drowned temple, lit from where `x` rises: its tones, 0 beside it, and its windows."""
    tone, windows = np.zeros(x.shape), np.zeros(x.shape, bool)
    for middle_x, foot, bays, tall in (
        (0, 44, 3, 22),
        (-47, 9, 1, 44),
        (47, 9, 1, 44),
        (0, 9, 5, 33),
    ):
        across, high, half = x - middle_x, up - foot, bays * 6 + 2
        if bays < 5:
            rise = ((high - tall) / (half * 1.35)).clip(0, 1)
            girth = (half - 1) * np.cos(rise * np.pi / 2) ** 0.6 + 0.6
            dome = (high >= tall) & (abs(across) < girth) & (high < tall + half * 1.35 + 5)
            tone[dome] = (0.55 + 0.4 * across / girth)[dome]
        wall = (abs(across) <= half) & (high >= 0) & (high < tall)
        tone[wall] = (0.55 + 0.1 * across / half - 0.3 * (high > tall - 5))[wall]
        bay = (across + 6) % 12 - 6
        opening = np.hypot(bay, (high - tall + 12).clip(0))
        tone[wall & (opening < 4.8) & (bay < 0)] = 0.85
        tone[wall & (opening < 3.6)] = 0.08
        windows |= wall & (bay == 0) & (abs(high - tall + 15.5) < 1)
        tone[(abs(across) <= half + 2) & (abs(high - tall + 0.5) < 1)] = 0.9
    steps = (up <= 9) & (abs(x) < 72 - up // 3 * 5)
    tone[steps] = np.where(up % 3 == 0, 0.8, 0.4)[steps]
    return tone, windows


def backdrop() -> Field:
    """Hall behind hall, and at the end a waterfall that comes in with the moonlight."""
    rock = Relief(480, 176, 1)
    x, y = rock.x, rock.y
    air = 0.27 + 0.32 * rock.near(300, 130, 200, 140) + 0.1 * rock.near(FALL_X, 120, 44, 150)
    tone = air.copy()
    for hall, (wide, tall) in enumerate([(30, 300), (76, 150), (140, 160), (200, 178), (250, 240)]):
        wall = Relief(640, 176, 10 + hall)  # Wider, so that nothing wraps round into view.
        for angle in np.linspace(0, np.pi, 26):
            left, top = FALL_X + (wide + 22) * np.cos(angle), 176 - (tall + 16) * np.sin(angle)
            if abs(left - FALL_X) > 30:
                wall.boulder(left, top, wall.between(15, 26), wall.between(16, 30), 0)
                if top < 90:
                    wall.spike(left, top, top + wall.between(30, 62), 6, 8)
                elif hall:
                    wall.spike(left + (FALL_X - left) * 0.22, 176, wall.between(120, 160), 6, 8)
        beyond = np.hypot((x - FALL_X) / (wide + 26), (176 - y) / (tall + 20)) > 1
        beyond &= abs(x - FALL_X) > 44
        lit = np.where(wall.x < FALL_X, wall.facing(1, 0.4, 0.3), wall.facing(-1, 0.4, 0.3))
        face = air * (0.8 - 0.075 * hall + 0.26 * lit[:, :480]) + 0.08 * step(135, 185, y)
        tone = np.where(wall.solid()[:, :480] | beyond, face, tone)
    masonry, windows = temple(396 - x, 176 - y)
    tone = np.where(masonry > 0, air * (0.3 + 0.95 * masonry) + 0.06 * step(135, 185, y), tone)
    slant = (x - FALL_X - 8) / (y + 90)
    rays = bell((slant + 0.2) / 0.26) * (0.65 + 0.4 * noise(slant * 16, y * 0, 3))
    spray = rock.near(FALL_X, 176, 30, 13)
    picture = HAZE(tone + 0.17 * rays + 0.3 * spray, 0.5)
    picture[windows] = FLAME.first
    water = abs(x - FALL_X + noise(x * 0, y / 14, 2)) < 5 + y / 32
    water &= spray < 0.25 + 0.5 * bayer(x, y)
    return np.where(water, FALL.ring(np.sqrt(y + 20) * 0.5 + chance(x, x * 0, 4)), picture)


def hazy(rock: Relief, dark: float, contrast: float) -> Field:
    mist = step(rock.height - 50, rock.height + 10, rock.y) * 0.12 + rock.y / rock.height * 0.07
    edge = rock.rim(1, 0) * 0.07 + rock.rim(-1, -1) * 0.05
    return np.asarray(dark + contrast * rock.tone() + mist + edge * step(10, 80, rock.y))


def far() -> Field:
    rock = Relief(360, 179, 2)
    rock.roof(15, 14, 50)
    rock.column(70, 11, 0, 0.55)
    rock.shore(35, 130, 9, 8)
    rock.shore(220, 290, 7, 8)
    for x, tip in (104, 140), (113, 156), (246, 128), (257, 150), (236, 158):
        rock.spike(x, 179, tip, 5, 0)
    return np.where(rock.solid(), HAZE(hazy(rock, 0.13, 0.2)), 0)


def middle() -> Field:
    rock = Relief(600, 184, 3)
    rock.roof(17, 18, 70)
    rock.column(130, 19, 0, 0.5)
    rock.column(452, 13, 0, 0.45)
    rock.shore(70, 215, 13, 14)
    rock.shore(400, 520, 11, 12)
    for x, tip in (182, 126), (195, 152), (88, 146), (488, 138), (420, 156):
        rock.spike(x, 184, tip, 7, 0)
    picture = np.where(rock.solid(), HAZE(hazy(rock, 0.03, 0.24)), 0)
    glowworms(rock, picture, 70, 44)
    crystals(rock, picture, 168, 180, 17, 0.2)
    for x, tall in (474, 13), (483, 8), (430, 9):
        mushroom(rock, picture, x, 180, tall, 2)
    return picture


def near() -> Field:
    """Painted as the lantern would show it; the light map takes the light away."""
    rock = Relief(960, 192, 4)
    rock.roof(17, 24, 70)
    for place in range(330):
        x, y = place % 22 * 17 - 30 + rock.between(-7, 7), place // 22 * 14 + rock.between(-6, 6)
        outer = abs(x - 150) < 118 + 55 * ((y - 115) / 100) ** 2
        if outer and np.hypot((x - 168) / 62, (y - 170) / 96) > 1:
            wide = rock.between(13, 22)
            rock.boulder(x, y, wide, wide * rock.between(0.8, 1.7), rock.between(-12, 2))
    for x, tip in (150, 118), (163, 132), (174, 112), (190, 124), (137, 112):
        rock.spike(x, 70, tip, 6, 0)
    rock.column(60, 25, 10, 0.4)
    rock.column(560, 36, 0, 0.36)
    rock.column(626, 15, -8, 0.55)
    for left, right in (-10, 130), (215, 340), (480, 670), (730, 880):
        rock.shore(left, right, 16, 24)
    for x, tip in (312, 128), (328, 158), (488, 140), (474, 166), (664, 150), (858, 142):
        rock.spike(x, 192, tip, 9, 10)

    clusters = [(268, 184, 44, 0.1), (108, 184, 22, 0.4), (300, 44, 19, 2.4), (610, 186, 27, 0.3)]
    fungi = [(800, 64, 7), (772, 40, -9), (828, 30, 9), (752, 17, -4), (790, 14, -3)]
    fungi += [(843, 11, 3), (812, 9, 2), (516, 17, -4), (528, 10, 2), (20, 15, -3), (31, 9, 2)]
    tone = rock.tone() * (0.55 + 0.45 * step(0, 70, rock.y)) * (1 - 0.5 * step(186, 191, rock.y))
    picture = ROCK(tone)
    damp = noise(rock.across(400) / 17, rock.y / 13, 7, 3) + 0.5 * chance(rock.x, rock.y / 2, 1)
    moss = (damp + rock.normal[..., 1] * 1.3 > 1.35) & (rock.y > 60)
    picture[moss] = MOSS(tone, 0.8)[moss]
    cold = rock.rim(1, 0) | rock.rim(0, -1)
    picture[cold] = HAZE(0.14 + 0.22 * step(10, 130, rock.y))[cold]
    violet = sum(rock.lamp(x, y - size * 0.3, size * 0.95) for x, y, size, _ in clusters)
    green = sum(rock.lamp(x, 184 - tall * 0.4, 4 + tall * 0.6) for x, tall, _ in fungi)
    for ink, glimmer in (AMETHYST, violet), (JADE, green):
        light = np.minimum(glimmer, 1) * step(0.05, 0.5, tone)
        reached = light > 0.13 + 0.05 * bayer(rock.x, rock.y)
        picture[reached] = ink(0.16 + light * (0.12 + 0.42 * tone))[reached]
    picture[~rock.solid()] = 0
    glowworms(rock, picture, 90, 40)
    for cluster in clusters:
        crystals(rock, picture, *cluster)
    for x, tall, lean in fungi:
        mushroom(rock, picture, x, 186, tall, lean)
    spores = (chance(rock.x, rock.y, 8) < 0.012 * rock.near(798, 150, 60, 44)) & (picture == 0)
    picture[spores] = SPORES.ring(chance(rock.x, rock.y, 9))[spores]
    return picture


def front() -> Field:
    """Silhouettes that pass before the boat."""
    rock = Relief(1440, 270, 5)
    for middle_x in 40, 560, 1010:
        for aside in np.linspace(-1, 1, 9):
            size, x = (1.1 - abs(aside)) * rock.between(0.6, 1.1), middle_x + aside * 85
            rock.boulder(x, 272, 26, 12 + 24 * size, 8)
            rock.spike(x, 270, 262 - 70 * size, 5 + 9 * size, 0)
            rock.spike(x + 290, -4, 8 + 84 * size, 8 + 13 * size, 0)
    tone = rock.tone() ** 2 * 0.6 + rock.rim(1, 0) * 0.6
    return np.where(rock.solid(), SHADOW(tone, 0.2), 0)


def ripples() -> Field:
    """Row y repeats every 960 + 6 y pixels, which is how far it moves in a loop."""
    y, x = np.mgrid[:78, :1920].astype(float)
    period = 960 + 6 * y
    cells = 76 - y // 3
    place = x % period / period * cells + chance(y, y * 0, 1)
    streak = chance(place % cells, y, 2) < 0.13
    tone = np.sin(place % 1 * np.pi) * (0.08 + 0.14 * chance(place % cells, y, 3))
    return np.where(streak & (tone > 0.05), HAZE(tone, 0), 0)


def main() -> None:
    for paint in backdrop, far, middle, near, front, ripples, boat, glow:
        save(f"grotto/{paint.__name__}.png", paint(), PALETTE)
    frames = [ghost(frame / GHOST_FRAMES) for frame in range(GHOST_FRAMES)]
    save("grotto/ghost.png", np.hstack(frames), PALETTE)


if __name__ == "__main__":
    main()
