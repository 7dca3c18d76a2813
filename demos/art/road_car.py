"""The road's car: a model made of distance fields, seen from behind as it turns and leans.

Lengths are in metres. x runs right, y up and z forward.
"""

import numpy as np

from fields import Field, ramp, rgb, step, tint, unit

WIDTH, HEIGHT, FINE = 144, 80, 3
INKS = "e01c28 18121e 5c3028 d8c8d0 8c78b8 583038 ffc860 f0f0ff 30b0b8 e89870"
PAINT, RUBBER, LEATHER, CHROME, GLASS, DARK_HAIR, FAIR_HAIR, SHIRT, DRESS, SKIN = range(10)
Triple = tuple[float, float, float]


def block(x: Field, y: Field, z: Field, half: Triple, rounding: float) -> Field:
    """The distance to a rounded box."""
    a, b, c = (np.abs(each) - size + rounding for each, size in zip((x, y, z), half))
    outside = np.sqrt(a.clip(0) ** 2 + b.clip(0) ** 2 + c.clip(0) ** 2)
    return np.asarray(outside + np.maximum(np.maximum(a, b), c).clip(None, 0) - rounding)


def melt(first: Field, second: Field, width: float) -> Field:
    overlap = (width - np.abs(first - second)).clip(0)
    return np.asarray(np.minimum(first, second) - overlap**2 / width / 4)


def sprung(points: Field, lean: float) -> tuple[Field, Field, Field]:
    """Where points lie on the body, which rolls while the wheels stay on the road."""
    x, y, z = points.T
    return x + lean * (y - 0.4), y - lean * x, z


def parts(points: Field, lean: float) -> Field:
    """The distance from each point to each material."""
    x, y, z = sprung(points, lean)
    side, axle = np.abs(x), np.abs(z + 0.08) - 1.38
    body = block(x, y - 0.56 + 0.05 * z.clip(0) ** 2, z, (0.88, 0.25, 2.0), 0.15)
    body = melt(body, block(side - 0.74, y - 0.64, z + 1.25, (0.25, 0.21, 0.72), 0.18), 0.1)
    body = melt(body, block(side - 0.72, y - 0.5, z - 1.25, (0.22, 0.24, 0.62), 0.2), 0.1)
    body = melt(body, block(x, y - 0.85, z + 1.93, (0.8, 0.025, 0.12), 0.025), 0.1)
    body = np.maximum(body, -block(x, y - 0.9, z + 0.05, (0.7, 0.4, 0.68), 0.15))
    body = np.maximum(body, -np.maximum(np.hypot(axle, y - 0.33) - 0.39, 0.7 - side))
    body = np.minimum(body, block(side - 0.98, y - 0.9, z - 0.55, (0.1, 0.055, 0.04), 0.04))
    body = np.minimum(body, block(side - 0.86, y - 0.84, z - 0.55, (0.09, 0.05, 0.03), 0.02))
    tread = np.hypot(axle, points[:, 1] - 0.34)
    tyres = block(np.abs(points[:, 0]) - 0.79, tread, 0 * z, (0.19, 0.34, 1), 0.06)
    tyres = np.minimum(tyres, block(x, y - 0.45, z, (0.68, 0.29, 1.8), 0.05))
    seats = block(side - 0.36, y - 0.7, z + 0.58, (0.25, 0.27, 0.09), 0.08)
    raked = z - 0.75 + (y - 0.8) * 0.8, x * (1 + (y - 0.8) * 0.3)
    frame = block(raked[1], y - 0.92, raked[0], (0.8, 0.27, 0.1), 0.1)
    frame = np.maximum(frame, np.abs(raked[0]) - 0.025)
    pane = block(raked[1], y - 0.92, 0 * z, (0.755, 0.232, 1), 0.08)
    chrome = np.maximum(frame, -pane)
    pipes = block(np.abs(side - 0.42) - 0.065, y - 0.33, z + 1.9, (0.05, 0.045, 0.14), 0.044)
    hubs = block(np.abs(points[:, 0]) - 0.9, tread, 0 * z, (0.09, 0.21, 1), 0.02)
    driver, passenger = x + 0.36, x - 0.36
    blown = passenger + (z + 0.3) * (0.15 - lean * 7) + 0.02 * np.sin(z * 22)
    hair = block(passenger, y - 1.2, z + 0.3, (0.125, 0.14, 0.13), 0.12)
    distances = (
        body,
        tyres,
        seats,
        np.minimum(chrome, np.minimum(pipes, hubs)),
        np.maximum(frame, pane),
        block(driver, y - 1.25, z + 0.3, (0.118, 0.125, 0.13), 0.11),
        melt(
            hair, block(blown, y - 1.1 - (z + 0.4) * 0.2, z + 0.52, (0.12, 0.06, 0.24), 0.06), 0.1
        ),
        block(driver, y - 0.88, z + 0.33, (0.28, 0.2, 0.12), 0.11),
        block(passenger, y - 0.85, z + 0.33, (0.25, 0.19, 0.11), 0.1),
        block(side - 0.36, y - 1.13, z + 0.28, (0.07, 0.14, 0.08), 0.07),
    )
    return np.stack(distances)


def trim(color: Field, x: Field, y: Field, z: Field) -> Field:
    """Lamps, grille, louvres and plate."""
    side, tail = np.abs(x), z < -1.8
    lamp = np.hypot(np.abs(side - 0.6) - 0.115, y - 0.635)
    color = tint(color, rgb("500c24"), (np.abs(z + 1.25) < 0.3) & (side < 0.46) & (z * 5 % 1 < 0.4))
    color = tint(color, rgb("1c1020"), tail & (np.abs(y - 0.635) < 0.105) & (side < 0.84))
    color = tint(
        color, rgb("483048"), tail & (np.abs(y - 0.635) < 0.08) & (side < 0.36) & (y * 18 % 1 < 0.4)
    )
    color = tint(color, ramp("fff0b0 ff9838 ff3020 b01020", lamp / 0.09), tail & (lamp < 0.088))
    color = tint(color, rgb("1c1020"), tail & (y < 0.37) & (side < 0.6))
    plate = tail & (side < 0.2) & (np.abs(y - 0.45) < 0.06)
    letters = (side < 0.16) & (np.abs(y - 0.45) < 0.028) & (x * 15 % 1 < 0.6)
    return tint(color, tint(rgb("f0d8b8"), rgb("483048"), letters), plate)


def car(turn: float) -> Field:
    """Red, green, blue and alpha. `turn` runs from -1, hard left, to 1."""
    row, column = (np.mgrid[: HEIGHT * FINE, : WIDTH * FINE].reshape(2, -1) + 0.5) / FINE
    yaw, lean = turn * 0.24, turn * 0.045
    swing = np.array([[np.cos(yaw), 0, np.sin(yaw)], [0, 1, 0], [-np.sin(yaw), 0, np.cos(yaw)]])
    rays = unit((column - WIDTH / 2) / 330, (HEIGHT - 5 - row) / 330 - 0.328, 1) @ swing
    points = np.array([0, 2.1, -6.5]) @ swing + (0, 0, -1.4) + rays * 5.6
    active, hit = np.arange(len(rays)), np.zeros(len(rays), bool)
    for _ in range(70):
        away = parts(points[active], lean).min(0)
        points[active] += rays[active] * away[:, None] * 0.85
        hit[active[away < 0.003]] = True
        active = active[(away >= 0.003) & (points[active, 2] < 2.4) & (points[active, 1] > 0)]
    points, rays = points[hit], rays[hit]
    found = parts(points, lean)
    material = found.argmin(0)
    normal = unit(*(parts(points + e * 0.004, lean).min(0) - found.min(0) for e in np.eye(3)))
    x, y, z = sprung(points, lean)
    sun = (normal @ (unit(-0.7, 0.55, 0.3) @ swing)).clip(0)
    light = 0.2 + 0.3 * normal[:, 1] + 0.4 * sun + 0.25 * step(0.25, 0.8, y)
    color = np.array([rgb(each) for each in INKS.split()])[material]
    color *= ramp("50406c b890b0 fff0d8", light)
    mirrored = rays - 2 * (rays * normal).sum(1)[:, None] * normal
    paint = ramp("30082c 70102c b01430 e02438 fc4848", light * 0.92)
    sheen = step(0.955, 0.99, mirrored @ (unit(-0.3, 0.1, 1) @ swing))
    paint = tint(paint, rgb("ffc890"), sheen * 0.5)
    paint = tint(paint, rgb("ff8c90"), (np.abs(mirrored[:, 1] - 0.45) < 0.14) * 0.3)
    color = tint(color, trim(paint, x, y, z), material == PAINT)
    glass = ramp("484070 9068a0 f0a098", (y - 0.85) * 2.2 + 0.25 * ((x + y) * 1.6 % 1 < 0.25))
    color = tint(color, rgb("18121e"), (material == CHROME) & (z < -2) & (normal[:, 2] < -0.85))
    color = tint(color, ramp("18121e 3c3048", light * 2 - 0.2), material == RUBBER)
    strands = ramp("884838 e09848 ffe090", light + 0.2 * np.sin(x * 70 + y * 25))
    color = tint(color, strands, material == FAIR_HAIR)
    color = tint(color, glass, material == GLASS)
    picture = np.zeros((HEIGHT * FINE * WIDTH * FINE, 4))
    picture[hit] = np.column_stack([color, np.ones(len(color))])
    return picture.reshape(HEIGHT * FINE, WIDTH * FINE, 4)
