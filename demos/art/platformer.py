"""Draws examples/platformer/: a fox, coins and a boss, in a Tiled map of the scroller's islands."""

import json
from typing import Any

import numpy as np
from PIL import Image

from fields import Field, ramp, rgb
from files import ASSETS
from files import save as save_indexed
from pixels import CLEAR, read_drawings
from scroller import CELL, INKS, PROP

FOLDER = ASSETS.parent / "examples" / "platformer"
GOLD = "583828 c06820 f0a830 ffd848 fffcec"
SEA = "5c2c54 a83c50 e86048 ffa058 ffe090"

# Rock is #, coins o, the start S, the boss B; digits are the scroller's props.
LEVEL = """
................................................................................
................................................................................
................................................................................
.......................................o.o.o....................................
...........................ooo..........4.......................................
............................6.........######.......o............................
..........................#####........####.......o.o...........................
................o.o..............###..........##................................
.................3....###...........................1.....................B.....
..........oo....####................................####...##...................
.0.S..6..................o.o..1.........ooo.....................2.3.........2.5.
#########.####.........##########...#########...###..........###################
#########.####.........##########...#########...###..........###################
########...##...........########.....#######.....#............##################
""".split()
TAGS = {
    "stand": [("stand", 1800), ("blink", 120)],
    "run": [("run1", 90), ("run2", 70), ("run3", 90), ("run2", 70)],
    "leap": [("leap", 100)],
}


def with_alpha(colors: Field, solid: Field) -> Field:
    return np.dstack([colors * solid[..., None], solid])


def save(name: str, pixels: Field) -> None:
    Image.fromarray(np.round(pixels * 255).astype(np.uint8)).save(FOLDER / name, optimize=True)


def fox() -> None:
    drawings = read_drawings("platformer.txt")
    inks = {**INKS, "o": "f89038", "r": "d05828", CLEAR: "000000"}
    cells: list[Field] = []
    frames, tags = [], []
    for name, poses in TAGS.items():
        tags.append({"name": name, "from": len(cells), "to": len(cells) + len(poses) - 1})
        for pose, duration in poses:
            letters = drawings[pose]
            letters = np.pad(letters, ((CELL - len(letters), 0), (0, 0)), constant_values=CLEAR)
            place = {"x": len(cells) * CELL, "y": 0, "w": CELL, "h": CELL}
            frames.append({"frame": place, "duration": duration})
            colors = np.array([[rgb(inks[letter]) for letter in row] for row in letters])
            cells.append(with_alpha(colors, letters != CLEAR))
    save("fox.png", np.hstack(cells))
    sheet = {"frames": frames, "meta": {"image": "fox.png", "frameTags": tags}}
    (FOLDER / "fox.json").write_text(json.dumps(sheet) + "\n")


def coin(half_width: float) -> Field:
    y, x = np.mgrid[:CELL, :CELL] - 7.5
    away = np.hypot(x / half_width, y / 6)
    rim = np.hypot(x / max(half_width - 1.2, 0.6), y / 4.8) > 1
    light = np.where(rim, 0.3 + (x - y) / 40, 0.72 + (x - y) / 30)
    light = np.where((np.abs(x + 0.5) < 0.6) & (np.abs(y) < 3), 0.45, light)
    return with_alpha(ramp(GOLD, np.round(light * 4) / 4), away < 1)


def boss() -> Field:
    """A scowling sea urchin."""
    y, x = np.mgrid[:48, :48] - 23.5
    away, turn = np.hypot(x, y), np.arctan2(y, x) / np.pi * 6 % 1
    edge = 15 + 9 * (1 - 2 * np.abs(turn - 0.5)) ** 1.6
    light = np.where(away < 15, 0.55 + (x - y) / 60 - 0.2 * (away > 13), 0.55 + 0.35 * (turn < 0.5))
    colors = ramp(SEA, np.round(light * 6) / 6)
    brow = y + 2.5 + np.abs(x) * 0.5
    eye = np.hypot(np.abs(x) - 6, y + 2)
    mouth = (np.hypot(x / 8, (y - 9.5) / 5) < 1) & (y < 9)
    colors[(eye < 4) & (brow > 0)] = rgb(INKS["w"])
    pupil = np.hypot(np.abs(x) - 5, y + 1.5) < 1.6
    dark = (away > edge - 1.1) | pupil | mouth | (np.abs(brow + 0.5) < 1.2) & (eye < 6)
    colors[dark] = rgb(INKS["k"])
    colors[mouth & (y < 7) & (x // 2 % 2 == 0)] = rgb(INKS["w"])
    return with_alpha(colors, away < edge)


def tileset(name: str, first: int, side: int, **more: Any) -> dict[str, Any]:
    with Image.open(FOLDER / f"{name}.png") as image:
        width, height = image.size
    return {
        **{"firstgid": first, "name": name, "image": f"{name}.png"},
        **{"imagewidth": width, "imageheight": height, "tilewidth": side, "tileheight": side},
        **{"columns": width // side, "tilecount": width // side * (height // side), **more},
    }


def backdrop(name: str, parallax: float, top: int = 0) -> dict[str, Any]:
    place = {"offsety": top, "parallaxx": parallax, "repeatx": True}
    return {"type": "imagelayer", "name": name, "image": f"{name}.png", **place}


def ground(gid: int, x: int, y: int) -> int:
    if LEVEL[y][x] != "#":
        return 0
    around = (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)
    sides = sum(
        1 << bit
        for bit, (column, row) in enumerate(around)
        if 0 <= column < len(LEVEL[0]) and row < len(LEVEL) and LEVEL[row][column] != "#"
    )
    return gid + (x % 2 + y % 2 * 2) * 16 + sides


def level() -> None:
    rock, props, coins, urchin = 1, 65, 76, 80
    columns, rows = len(LEVEL[0]), len(LEVEL)
    solid = [{"name": "solid", "type": "bool", "value": True}]
    spin = [{"tileid": each, "duration": 110} for each in (0, 1, 2, 3)]
    scenery: list[dict[str, Any]] = []
    things: list[dict[str, Any]] = []
    for (y, x), letter in np.ndenumerate(np.array([list(row) for row in LEVEL])):
        place: dict[str, Any] = {
            "id": len(scenery) + len(things) + 1,
            "x": x * CELL,
            "y": (y + 1) * CELL,
        }
        if letter.isdigit():
            foot = {"x": x * CELL - 24, "y": (y + 1) * CELL + 2, "width": PROP, "height": PROP}
            scenery.append({**place, **foot, "gid": props + int(letter)})
        elif letter == "o":
            things.append({**place, "gid": coins, "type": "coin", "width": CELL, "height": CELL})
        elif letter == "S":
            things.append({**place, "name": "start", "point": True})
        elif letter == "B":
            things.append({**place, "gid": urchin, "name": "boss", "width": 48, "height": 48})
    cells = [ground(rock, x, y) for y in range(rows) for x in range(columns)]
    size: dict[str, Any] = {"width": columns, "height": rows}
    layers = [
        backdrop("sky", 0),
        backdrop("clouds", 0.1),
        backdrop("mountains", 0.2),
        backdrop("sea", 0.35, 150),
        backdrop("stacks", 0.35, 4),
        {"type": "objectgroup", "name": "scenery", "objects": scenery},
        {"type": "tilelayer", "name": "ground", **size, "data": cells},
        {"type": "objectgroup", "name": "things", "objects": things},
    ]
    shown = {"opacity": 1, "visible": True}
    for thing in scenery + things:
        thing["visible"] = True
    document = {
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        **size,
        "tilewidth": CELL,
        "tileheight": CELL,
        "parallaxoriginx": 192,
        "tilesets": [
            tileset(
                "ground", rock, CELL, tiles=[{"id": i, "properties": solid} for i in range(64)]
            ),
            tileset("props", props, PROP),
            tileset("coin", coins, CELL, tiles=[{"id": 0, "animation": spin}]),
            tileset("boss", urchin, 48),
        ],
        "layers": [{"id": i + 1, **layer, **shown} for i, layer in enumerate(layers)],
    }
    (FOLDER / "level.tmj").write_text(json.dumps(document, separators=(",", ":")) + "\n")


def borrow(name: str) -> None:
    """A picture of the scroller's, whose magenta becomes clear."""
    with Image.open(ASSETS / "scroller" / f"{name}.png") as image:
        image.save(FOLDER / f"{name}.png", transparency=0, optimize=True)


def sea() -> None:
    """The scroller's far water, drawn on downward, with each of its rings cycling."""
    with Image.open(ASSETS / "scroller" / "sea.png") as image:
        indices, colors = np.array(image), np.reshape(image.getpalette() or [], (-1, 3)) / 255
    indices = np.where(indices, indices, np.roll(indices, 16, 0) % 8 + 17)
    rings = [(low, low + 7, 6.0) for low in (1, 9, 17, 25)]
    save_indexed("../examples/platformer/sea.png", indices, colors, rings)


def main() -> None:
    for name in "sky", "clouds", "mountains", "stacks", "ground", "props":
        borrow(name)
    sea()
    fox()
    save("coin.png", np.hstack([coin(each) for each in (6, 4.2, 1.6, 4.2)]))
    save("boss.png", boss())
    level()


if __name__ == "__main__":
    main()
