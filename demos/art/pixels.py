"""Small pictures written as text, one letter a pixel, with a dot where they are clear."""

from pathlib import Path

import numpy as np

from fields import Field, rgb
from files import save

CLEAR = "."


def read_drawings(name: str) -> dict[str, Field]:
    """The drawings in a file beside this one: blocks of a line of names, then rows side by side."""
    drawings = {}
    for block in (Path(__file__).parent / name).read_text().strip().split("\n\n"):
        names, *rows = block.splitlines()
        for column, title in enumerate(names.split()):
            picture = np.array([list(row.split()[column]) for row in rows])
            drawings[title] = picture[(picture != CLEAR).any(1).argmax() :]
    return drawings


def blank(width: int, height: int, letter: str = CLEAR) -> Field:
    return np.full((height, width), letter)


def stand(canvas: Field, drawing: Field, x: int, foot: int) -> None:
    """Draws with the left edge at `x` and the last row just above row `foot`."""
    area = canvas[foot - len(drawing) : foot, x : x + drawing.shape[1]]
    np.copyto(area, drawing, where=drawing != CLEAR)


def recolor(drawing: Field, old: str, new: str) -> Field:
    """Replaces each letter of `old` with the one at its place in `new`."""
    result = drawing.copy()
    for before, after in zip(old, new):
        result[drawing == before] = after
    return result


def save_letters(name: str, drawing: Field, inks: dict[str, str]) -> None:
    """Magenta comes first in the palette, for the clear pixels, and then `inks` in order."""
    indices = np.vectorize([CLEAR, *inks].index)(drawing)
    save(name, indices, np.array([rgb(each) for each in ("ff00ff", *inks.values())]))
