"""Everything in the falls that stands still, from the far peaks to the camp."""

import numpy as np

from fields import Field, bell, chance, mix, noise, ramp, rgb, step, tint, unit
from nature import GREEN, bush, conifer, maple, rock, tuft
from stage import WHOLE, WIDTH, Finish, Part, Stage, X, Y, box_around

WATERLINE = 346
FIRE = 452, 438
MOON = 452, 58
FALLS_DEPTH = 112


def skyline(x: Field | float) -> Field:
    """The top of the cliff."""
    xs = 0, 80, 150, 182, 196, 250, 264, 300, 326, 346, 380, 410
    return np.asarray(np.interp(x, xs, (84, 92, 108, 116, 140, 140, 124, 134, 190, 250, 300, 345)))


def cliff_depth(x: float, y: float) -> float:
    """The cliff leans back, and the water has cut a bay into it."""
    return float(
        40 + (y - 100) * 0.2 - 30 * np.exp(-(((x - 222) / 56) ** 2)) - max(x - 270, 0) * 0.3
    )


def ground_depth(y: Field | float) -> Field:
    return np.asarray(300 + (y - 400) * 2.2)


def clouds(stage: Stage) -> None:
    """Banks of cumulus with flat bases, and streaks below them."""
    banks = (560, 122, 105, 40), (330, 92, 70, 26), (120, 44, 110, 24), (420, 168, 70, 14)
    for middle, base, width, height in banks:
        for _ in range(int(width * 0.9)):
            along = stage.between(-1, 1)
            tall = height * (1 - abs(along)) ** 1.2
            radius = stage.between(2.5, 5 + tall * 0.28)
            place = middle + along * width, base - stage.between(0, 1) * tall
            box = box_around(*place, radius * 3.4, radius * 1.5)
            x, y = X[box], Y[box]
            across = (x - place[0] + 3 * noise(x / 6, y / 4, 21, 2)) / radius / (1.4 + abs(along))
            up = (place[1] - y + 2 * noise(x / 5, y / 4, 23, 2)) / radius
            inside = 1 - across**2 - up**2
            normal = unit(across * 0.7 + along * 0.4, up * 0.6 + (base - y) / height - 0.45, 0.5)
            shape = (inside > 0) & (y < base + 2 + 3 * noise(x / 40, y / 2, 25))
            depth = -8000 + place[1] * 0.4 + stage.between(0, 5) + np.sqrt(np.abs(inside)) * radius
            thin = 0.12 + 0.55 * step(-7, 5, y - base) + 0.35 * along**2
            stage.put(box, shape, depth, Finish(Part.CLOUD, rgb("ffffff"), normal, thin))
    wisps = noise(X / 110, (Y + X / 30) / 7, 27, 4) - 1.3 + 1.05 * bell((Y - 150) / 55)
    finish = Finish(Part.CLOUD, rgb("ffffff"), unit(0.7, -0.2, 0.5), 0.8 - np.clip(wisps, 0, 0.4))
    stage.put(WHOLE, wisps > 0, -8500, finish)


def moon(stage: Stage) -> None:
    across, up = (X - MOON[0]) / 13.4, (MOON[1] - Y) / 13.4
    lit = (np.hypot(across, up) < 1) & (np.hypot(across + 0.52, up - 0.26) > 0.92)
    seas = 0.35 * (noise(X / 3, Y / 3, 30) > 0.3) + 0.5 * (
        np.hypot(across + 0.52, up - 0.26) < 1.02
    )
    stage.put(WHOLE, lit, -8800, Finish(Part.MOON, rgb("ffffff"), unit(0, 0, 1), seas))


def peaks(stage: Stage) -> None:
    """A height map, drawn in slices from the back."""
    far, x = np.mgrid[:200, :WIDTH].astype(float)
    bent = x + 12 * noise(x / 45, far / 45, 31, 2), far + 12 * noise(x / 45, far / 45, 33, 2)
    height = np.zeros(x.shape)
    for middle, back, tall in (478, 110, 150), (395, 130, 104), (560, 135, 112), (640, 90, 100):
        across, deep = bent[0] - middle, bent[1] - back
        spurs = 1 + 0.2 * np.abs(np.sin(np.arctan2(deep, across) * 2.5 + middle))
        height = np.maximum(height, tall - np.hypot(across, deep) * 0.92 * spurs)
    for size, strength in (46, 17), (21, 9), (9, 3.6), (4, 1.2):
        height -= strength * (np.abs(noise(bent[0] / size, bent[1] / size, size)) - 0.3)
    slope_back, slope_right = np.gradient(height)
    normal = unit(-slope_right * 1.8, 0.6, slope_back * 0.5)
    snow = height + 16 * noise(x / 7, far / 12, 37, 2) - 20 * np.hypot(slope_back, slope_right) > 44
    color = tint(ramp("3c5450 6c6874 84787c", height / 90), rgb("d8dce8"), snow)
    haze = 0.24 + 0.6 * step(190, 295, Y)
    for row in range(200):
        finish = Finish(Part.PEAK, color[row], normal[row], haze)
        top = 312 - height[row] - row * 0.12
        stage.put(WHOLE, (Y >= top) & (Y < WATERLINE), -5000 - row, finish)


def ridges(stage: Stage) -> None:
    """Wooded hills, each with mist at its foot."""
    hills = (284, 0.10, 0.5, 4), (302, -0.12, 0.33, 6), (324, 0.05, 0.14, 10)
    for number, (level, slope, haze, tree) in enumerate(hills):
        crest = level + slope * (X[0] - 500) + 9 * noise(X[0] / 60, 0, 40 + number, 2)
        depth = -3000 + number * 300
        fading = haze + 0.26 * step(0, 34, Y - crest)
        finish = Finish(Part.RIDGE, rgb("1c4858"), unit(0, 0.3, 1), fading)
        stage.put(WHOLE, (Y >= crest) & (Y < WATERLINE), depth, finish)
        for _ in range(700):
            column, below = int(stage.between(320, WIDTH)), stage.between(0, 1) ** 2 * 26
            tip = crest[column] + below - tree * stage.between(0.5, 1.2)
            box = box_around(column, tip + tree / 2, tree / 2, tree * 0.7)
            x, y = X[box], Y[box]
            shape = np.abs(x - column) < (y - tip) * 0.3 + 0.5 * (y % 2) * (y > tip)
            normal = unit(np.sign(x - column) * 0.6, 0.3, 1)
            finish = Finish(Part.RIDGE, rgb("20504c"), normal, fading[int(tip + tree), column])
            stage.put(box, shape & (y < WATERLINE), depth + 1 + below, finish)


def cliff(stage: Stage) -> None:
    for trunk, foot, tall in (
        (188, 142, 52),
        (206, 146, 40),
        (222, 146, 30),
        (238, 146, 44),
        (254, 140, 54),
    ):
        conifer(stage, (trunk, foot, -200), tall, Part.LEAF, 0.34)
    backing = Finish(Part.CLIFF, rgb("383440"), unit(0, -0.3, 1))
    stage.put(WHOLE, (Y > skyline(X) + 10) & (Y < WATERLINE), -10, backing)
    for row in range(110, WATERLINE + 20, 36):
        for column in range(-10, 410, 21):
            x, y = column + stage.between(-8, 8), row + stage.between(-17, 17)
            size = stage.between(14, 29), stage.between(24, 52)
            y = max(y, float(skyline(x)) + size[1] * 0.8)
            y += 18 * (abs(x - 223) < 34 and y < 190)
            if y - size[1] < WATERLINE and y < row + 85:
                place = x, y, cliff_depth(x, y) + stage.between(-7, 7)
                rock(stage, place, size, Part.CLIFF, 0.55)
    wet = 0.6 * bell((X - 212) / (44 + (Y - 130) * 0.16)) + 0.3 * step(150, -40, X)
    wet += 0.22 * step(200, 346, Y) + 0.14 * noise(X / 9, Y / 70, 45, 2)
    stage.color = tint(
        stage.color, stage.color * rgb("405470"), wet.clip(0, 1) * (stage.part == Part.CLIFF)
    )
    for _ in range(46):
        x, size_across = stage.between(-10, 425), stage.between(6, 17)
        if abs(x - 226) > 66:
            place = x, WATERLINE - stage.between(-2, 9), cliff_depth(x, 346) + stage.between(20, 30)
            rock(stage, place, (size_across, size_across * 0.75), Part.CLIFF, 0.5, 22)


def ledges(stage: Stage) -> None:
    """Boulders that stand out of the falls and part them."""
    lips = (191, 152, 10, 19), (255, 152, 10, 19), (274, 236, 9, 17), (163, 304, 11, 25)
    for x, y, across, tall in *lips, (207, 256, 9, 28), (204, 296, 9, 32), (208, 330, 14, 24):
        rock(stage, (x, y, FALLS_DEPTH - 1), (across, tall), Part.CLIFF, 0.6, 16)
    stage.color[(stage.depth > FALLS_DEPTH - 8) & (stage.part == Part.CLIFF) & (Y < 334)] *= rgb(
        "94a4b8"
    )


def woods(stage: Stage) -> None:
    """What grows on the cliff, rooted at whatever depth the rock has there."""
    bare = stage.depth.copy()

    def on_rock(x: float, y: float) -> tuple[float, float, float]:
        return x, y, max(float(bare[int(y) + 6, int(x)]), 20) + 3

    for x in [*range(2, 186, 9), *range(268, 312, 9)]:
        top = float(skyline(x))
        conifer(stage, (x + 4, top + 12, -40), stage.between(30, 56), Part.LEAF, 0.2)
        bush(stage, on_rock(x, top + stage.between(0, 8)), stage.between(6, 11), GREEN)
    pines = (22, 98, 84), (52, 100, 66), (104, 106, 78), (166, 120, 62), (284, 134, 70)
    slope = (330, 212, 58), (352, 268, 66), (372, 300, 60), (392, 330, 58), (410, 342, 40)
    for x, y, tall in *pines, *slope, (36, 336, 104), (68, 340, 72), (340, 338, 62):
        conifer(stage, on_rock(x, y), tall, Part.LEAF, 0.05)
    for x, y, tall in (136, 110, 46), (112, 336, 60), (366, 338, 40):
        maple(stage, (x, y, on_rock(x, y)[2] + 14), tall)
    ledges = np.argwhere((stage.part == Part.CLIFF) & (stage.normal[..., 1] > 0.8))
    for y, x in ledges[stage.random.choice(len(ledges), 46)]:
        if abs(x - 224) > 52 and y < WATERLINE - 14:
            bush(stage, on_rock(x, y), stage.between(4, 10), GREEN)


def lake(stage: Stage) -> None:
    shore = WATERLINE + 2.5 * noise(X / 14, 0, 50, 2) * (X < 420) - 4 * step(400, 440, X)
    stage.put(WHOLE, Y >= shore, 200, Finish(Part.LAKE, rgb("000000"), unit(0, 1, 0.3)))


def bank(stage: Stage) -> None:
    edge = np.interp(X, (250, 330, 385, 450, 540, 640), (486, 452, 420, 404, 396, 388))
    edge += 3 * noise(X / 16, 0, 52, 2)
    trodden = bell((X - FIRE[0] - 22) / 68, (Y - FIRE[1] - 4) / 17)
    trodden += 0.22 * noise(X / 6, Y / 2, 54, 2)
    grass = ramp(GREEN, 0.42 + 0.2 * noise(X / 26, Y / 6, 56, 3) - 0.25 * step(440, 490, Y))
    earth = ramp("5c4434 94744c", 0.5 + 0.5 * noise(X / 5, Y / 1.5, 58, 2))
    normal = unit(0.2 * noise(X / 9, Y / 3, 60), 1, 0.5)
    finish = Finish(Part.SHORE, tint(grass, earth, trodden > 0.42), normal)
    stage.put(WHOLE, Y > edge, ground_depth(Y), finish)
    for _ in range(900):
        x, y = int(stage.between(250, WIDTH)), int(stage.between(388, 480))
        if y > edge[y, x] and trodden[y, x] < 0.36:
            tuft(stage, (x, y, float(ground_depth(y))), stage.between(3, 4 + (y - 385) / 9), 4)
    boulders = (440, 412, 33, 24), (404, 420, 17, 12), (372, 434, 15, 10), (338, 454, 21, 14)
    corner = (18, 452, 50, 42), (78, 474, 42, 26), (130, 482, 24, 14), (296, 476, 25, 15)
    for x, y, across, tall in *boulders, *corner, (610, 470, 34, 20):
        place = x, y, float(ground_depth(y + tall * 0.4))
        rock(stage, place, (across, tall), Part.SHORE, 0.42, 24)
    for x, tall in (52, 60), (104, 52), (118, 40), (156, 34), (270, 30), (8, 44):
        tuft(stage, (x, 482, 600), tall, 9)
    conifer(stage, (622, 428, float(ground_depth(424))), 350, Part.SHORE)
    conifer(stage, (578, 402, float(ground_depth(398))), 128, Part.SHORE)


def tent(stage: Stage) -> None:
    """A ridge tent, with a lantern inside."""
    apex, foot = (528, 388), 434
    down = (Y - apex[1]) / (foot - apex[1])
    across = (X - apex[0]) / (30 * (0.82 * down + 0.18 * down**2) + 0.6)
    depth = float(ground_depth(foot))
    back = np.clip((X - apex[0] - 30 * down) / 44, 0, 2)
    sag = apex[1] + 3 * np.sin(np.clip(back, 0, 1) * np.pi) - back * 1
    side = (across > 0) & (back < 1) & (Y > sag) & (Y < foot - back * 9)
    folds = np.sin(back * 17 + down * 2) * 0.2 * down
    canvas = rgb("d8a868") * np.where(back % 0.34 < 0.03, 0.8, 1)[..., None]
    seen = stage.put(
        WHOLE, side, depth - back * 12, Finish(Part.CAMP, canvas, unit(0.6 + folds, 0.6, 0.5))
    )
    stage.lamp += seen * 0.5 * bell((back - 0.35) / 0.4, (down - 0.75) / 0.5)
    front = (np.abs(across) < 1) & (down > 0) & (down < 1)
    door = np.abs(across) < 0.62 * step(0.15, 1, down)
    color = tint(rgb("d8a868"), rgb("402820"), door)
    normal = unit(-0.45 + 0.25 * np.sin(across * 9), 0.2, 0.9)
    seen = stage.put(WHOLE, front, depth + 1, Finish(Part.CAMP, color, normal))
    stage.lamp += seen * np.where(door, 0.55 + 0.45 * down, 0.2 * down)
    pole = (X == apex[0]) & (Y > apex[1] - 5) & (Y < foot)
    rope = (np.abs(X - apex[0] + (Y - apex[1]) * 0.86) < 0.6) & (down > 0) & (down < 1.1)
    seen = stage.put(
        WHOLE, pole | rope, depth + 2, Finish(Part.CAMP, rgb("806044"), unit(0, 0.5, 1))
    )
    stage.lamp *= ~seen


def log(stage: Stage, start: tuple[int, int], end: tuple[int, int], girth: float) -> None:
    along = (X - start[0]) / (end[0] - start[0])
    middle = mix(start[1], end[1], along)
    up = (middle - Y) / girth
    bark = ramp("30201c 7c5434", 0.5 + 0.6 * noise(X / 9, up * girth / 1.2, 62))
    cut = np.hypot((X - start[0]) / girth * 1.6, up) < 1
    color = tint(bark, ramp("a07848 d0ac74", chance(X, Y, 63)), cut)
    shape = cut | (along > 0) & (along < 1) & (np.abs(up) < 1)
    stage.put(
        WHOLE, shape, ground_depth(middle + girth + 2), Finish(Part.CAMP, color, unit(0, up, 0.6))
    )


def canoe(stage: Stage) -> None:
    """Drawn up at the bank, with its stern afloat."""
    along = (X - 330) / 41
    level = 427 + along * 5
    taper = np.sqrt(np.clip(1 - along**2, 0, 1))
    gunwale = level - 8 * along**4
    keel = level + 8 * np.clip(1 - along**8, 0, 1) ** 0.5 - 2 * along**2
    inside = (Y > gunwale - 5 * taper) & (Y <= gunwale)
    thwart = (np.abs(np.abs(along - (Y - level) / 40) - 0.36) < 0.05) | (
        Y < gunwale - 5 * taper + 1.2
    )
    wood = tint(rgb("583828") * (1 - 0.3 * (X % 3 == 0))[..., None], rgb("c89c64"), thwart)
    within = np.abs(along) < 1
    stage.put(WHOLE, inside & within, 330, Finish(Part.CAMP, wood, unit(0, 0.6, 0.8)))
    paint = tint(rgb("c04828"), rgb("d8b078"), Y < gunwale + 1.3)
    normal = unit(along * 0.6 + 0.2, 0.5 - (Y - gunwale) / 7, 0.8)
    stage.put(WHOLE, (Y > gunwale) & (Y < keel) & within, 332, Finish(Part.CAMP, paint, normal))
    stage.shade += within * (Y >= keel) * (Y < keel + 7 * taper + 2 * noise(X / 5, Y, 66))


def camp(stage: Stage) -> None:
    canoe(stage)
    soot = bell((X - FIRE[0]) / 19, (Y - FIRE[1] + 20) / 22) * (stage.part == Part.SHORE)
    stage.color *= 1 - 0.72 * soot[..., None]
    tent(stage)
    log(stage, (FIRE[0] - 13, FIRE[1] + 2), (FIRE[0] + 8, FIRE[1] - 4), 2.4)
    log(stage, (FIRE[0] + 13, FIRE[1] + 2), (FIRE[0] - 8, FIRE[1] - 4), 2.4)
    log(stage, (492, 464), (548, 454), 5.5)
    for angle in np.arange(12) * np.pi / 6:
        x, y = FIRE[0] + 22 * np.cos(angle), FIRE[1] + 1 + 7.5 * np.sin(angle)
        rock(stage, (x, y, float(ground_depth(y + 2))), (5.2, 3.8), Part.CAMP, 0, 20)


def build() -> Stage:
    stage = Stage()
    for seed, paint in enumerate(
        (moon, clouds, peaks, ridges, cliff, woods, lake, bank, camp, ledges)
    ):
        # A seed for each, so that changing one leaves the others as they were.
        stage.random.seed(seed)
        paint(stage)
    stage.mist = 0.6 * bell((X - 226) / 92, (Y - WATERLINE) / 50) * (stage.depth < 250)
    stage.mist *= np.where(stage.depth > FALLS_DEPTH, 0.4, 1 + 0.3 * noise(X / 22, Y / 14, 65, 2))
    stage.mist += 0.16 * bell((X - 226) / 260, (Y - WATERLINE) / 34) * (stage.depth < 250)
    return stage
