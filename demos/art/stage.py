"""A picture before it is lit: what each pixel is made of, how near it is and where it faces.

x runs right and y down. Depth, and a normal's third part, grow towards the viewer; a normal's
second part points up.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from fields import Amount, Field, blur, rgb, unit

WIDTH, HEIGHT = 640, 480
Y, X = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)
Box = tuple[slice, slice]
WHOLE: Box = (slice(0, HEIGHT), slice(0, WIDTH))


class Part(IntEnum):
    """Each part of the picture has its own share of the palette."""

    SKY = 0
    CLOUD = 1
    MOON = 2
    PEAK = 3
    RIDGE = 4
    CLIFF = 5
    LEAF = 6
    SHORE = 7
    CAMP = 8
    LAKE = 9


@dataclass
class Finish:
    """How a shape looks. Each field is one value, or one for each pixel of the shape's box."""

    part: Part
    color: Field
    normal: Field
    haze: Amount = 0.0


def box_around(x: float, y: float, across: float, down: float) -> Box:
    rows = slice(max(int(y - down), 0), max(int(y + down) + 2, 0))
    return rows, slice(max(int(x - across), 0), max(int(x + across) + 2, 0))


class Stage:
    def __init__(self) -> None:
        self.random = np.random.RandomState(1)
        self.part = np.full(X.shape, Part.SKY)
        self.depth = np.full(X.shape, -9000.0)
        self.color = np.zeros((*X.shape, 3), np.float32) + rgb("808080")
        self.normal = unit(0 * X, 0, 1)
        self.haze = np.zeros(X.shape)
        self.mist = np.zeros(X.shape)
        self.shade = np.zeros(X.shape)
        self.lamp = np.zeros(X.shape)

    def between(self, low: float, high: float) -> float:
        return float(self.random.uniform(low, high))

    def put(self, box: Box, shape: Field, depth: Amount, finish: Finish) -> Field:
        """Paints the pixels of `shape` that nothing nearer hides, and gives them."""
        seen: Field = shape & (depth > self.depth[box])
        np.copyto(self.part[box], finish.part, where=seen)
        np.copyto(self.depth[box], depth, where=seen)
        np.copyto(self.haze[box], finish.haze, where=seen)
        np.copyto(self.color[box], finish.color, where=seen[..., None])
        np.copyto(self.normal[box], finish.normal, where=seen[..., None])
        return seen

    def sunlight(self, towards: Field) -> Field:
        """How much of a distant light each pixel catches, shadows included."""
        shaded = np.zeros(X.shape, bool)
        for reach in range(2, 70, 2):
            rows = np.clip(Y - towards[1] * reach, 0, HEIGHT - 1).astype(int)
            columns = np.clip(X + towards[0] * reach, 0, WIDTH - 1).astype(int)
            above = self.depth[rows, columns] - self.depth - towards[2] * reach
            shaded |= (above > 2.5) & (above < 34)
        facing = np.clip(self.normal @ towards * 1.15, 0, 1)
        return np.asarray(facing * np.where(shaded & (self.part > Part.RIDGE), 0.1, 1))

    def skylight(self) -> Field:
        """How much of the sky each pixel sees: less in hollows and on undersides."""
        near = np.maximum(self.depth, -30)
        hollow = (
            np.clip(blur(near, 2) - near, 0, 5) / 14 + np.clip(blur(near, 9) - near, 0, 14) / 40
        )
        hollow *= self.part > Part.RIDGE
        return np.asarray(
            (0.8 + 0.3 * self.normal[..., 1] + 0.1 * self.normal[..., 0]) * (1 - hollow)
        )
