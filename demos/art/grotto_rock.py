"""Modelling the cave: rock as a height for each pixel, in strips that repeat from side to side."""

import numpy as np

from fields import Field, bell, blur, noise, step, unit

NOTHING = -999.0


class Relief:
    """`z` grows towards the viewer. The last row stands in the water."""

    def __init__(self, width: int, height: int, seed: int) -> None:
        self.width, self.height = width, height
        self.y, self.x = np.mgrid[:height, :width].astype(float)
        self.z = np.full((height, width), NOTHING)
        self.normal = np.zeros((height, width, 3))
        self.random = np.random.default_rng(seed)

    def between(self, low: float, high: float) -> float:
        return float(self.random.uniform(low, high))

    def across(self, x: float) -> Field:
        """How far right of `x` each pixel lies, by the shorter way round."""
        return np.asarray((self.x - x + self.width / 2) % self.width - self.width / 2)

    def near(self, x: float, y: float, wide: float, tall: float) -> Field:
        return bell(self.across(x) / wide, (self.y - y) / tall)

    def around(self, x: float, reach: float) -> tuple[Field, Field, Field]:
        """The columns within `reach` of `x`, and their pixels' distances from it and rows."""
        columns = np.arange(int(x - reach) - 1, int(x + reach) + 3)
        y, across = np.meshgrid(np.arange(self.height, dtype=float), columns - x, indexing="ij")
        return columns % self.width, across, y

    def put(self, columns: Field, z: Field, inside: Field) -> None:
        down, right = np.gradient(z)
        front = inside & (z > self.z[:, columns])
        self.z[:, columns] = np.where(front, z, self.z[:, columns])
        normal = unit(-right, down, 1.0)
        self.normal[:, columns] = np.where(front[..., None], normal, self.normal[:, columns])

    def boulder(self, x: float, y: float, wide: float, tall: float, z: float) -> None:
        """A block with flat faces."""
        columns, across, rows = self.around(x, wide * 1.5)
        seed = int(self.between(0, 9999))
        u = across / wide + noise(across / 9, rows / 9, seed, 2) * 0.05
        v = (rows - y) / tall + noise(across / 9, rows / 9, seed + 5, 2) * 0.05
        height, inside = np.full(u.shape, 0.85) + u * self.between(-0.2, 0.2), np.isfinite(u)
        for side in range(7):
            angle = (side + self.between(-0.35, 0.35)) * np.pi / 3.5
            out = u * np.cos(angle) + v * np.sin(angle)
            edge = self.between(0.8, 1.05)
            inside &= out < edge
            height = np.minimum(height, 0.25 + (edge - out) * self.between(0.7, 1.7))
        self.put(columns, z + height * min(wide, tall), inside)

    def spike(self, x: float, root: float, tip: float, radius: float, z: float) -> None:
        """A stalactite, or with its tip above its root a stalagmite."""
        columns, across, rows = self.around(x, radius * 1.6 + 2)
        seed = int(self.between(0, 9999))
        left = ((tip - rows) / (tip - root)).clip(0, 1.1)
        power = 1.35 if tip > root else 0.8
        girth = radius * left**power * (1 + noise(rows / 13, across / 14, seed, 2) * 0.17) + 0.55
        across = across + noise(rows / 30, rows * 0, seed + 9) * radius * 0.12
        round_ = np.sqrt((girth**2 - across**2).clip(0))
        flutes = abs(noise(across / girth * (1 + radius / 7), rows / 50, seed)) * np.sqrt(girth)
        inside = (abs(across) < girth) & (left > 0) & (left < 1.1)
        self.put(columns, z + round_ + flutes, inside)

    def dome(self, x: float, top: float, drop: float, radius: float, z: float) -> None:
        """One tier of flowstone: a round shoulder with a fringe of drips."""
        columns, across, rows = self.around(x, radius + 2)
        seed = int(self.between(0, 9999))
        fall = (rows - top) / drop
        girth = radius * np.sqrt(1 - (1 - (fall * 1.5).clip(0, 1)) ** 2) + 0.01
        turn = np.arcsin((across / girth).clip(-1, 1)) * radius
        ribs = abs(np.sin(turn / 1.9 + noise(turn / 6, rows * 0, seed) * 1.6))
        hem = 0.75 + ribs**2 * (0.36 + 0.26 * noise(turn / 4, rows * 0, seed + 1))
        round_ = np.sqrt((girth**2 - across**2).clip(0)) * 0.8
        inside = (abs(across) < girth) & (fall > 0) & (fall < hem)
        self.put(columns, z + round_ + ribs * step(0.15, 0.7, fall) * 1.7, inside)

    def column(self, x: float, radius: float, z: float, waist: float) -> None:
        """A stalactite and a stalagmite that have met, and flowstone down their foot."""
        self.spike(x, -5, self.height * 1.05, radius * 1.25, z)
        self.spike(x, self.height, self.height * 0.1, radius * 0.7, z)
        for _ in range(int(radius * 0.7)):
            aside = self.between(-1, 1)
            length = self.height * (0.55 - 0.35 * abs(aside)) * self.between(0.7, 1.1)
            bulge = z + radius * (1 - 0.7 * aside**2)
            self.spike(x + aside * radius * 1.2, 0, length, 3 + radius * 0.14, bulge)
        top = self.height * waist
        while top < self.height:
            part = (top / self.height - waist) / (1 - waist)
            size = radius * (0.45 + 0.5 * part)
            drop = size * self.between(0.9, 1.3)
            for side in (-1, 1) if part > 0.25 else (self.between(-0.4, 0.4),):
                aside = side * radius * (0.12 + part**2 * 0.75) + self.between(-2, 2)
                depth = z + radius * (0.55 - part * 0.45) + self.between(-2, 2)
                self.dome(x + aside, top + self.between(-0.3, 0.3) * drop, drop, size, depth)
            top += drop * 0.62
        self.spike(x, self.height, self.height * waist, radius * 1.3, z - radius * 0.8)

    def roof(self, thickness: float, size: float, spikes: int) -> None:
        for x in np.arange(0, self.width, size * 0.7):
            vault = 1.15 + 0.55 * np.sin(x / self.width * 8 * np.pi + size)
            self.boulder(x, 0, size * 1.3, thickness * vault * self.between(0.8, 1.2), -size / 2)
        for _ in range(spikes // 5):
            middle, longest = self.between(0, self.width), self.between(1.5, 3.4) * thickness
            for _ in range(5):
                aside = self.between(-1, 1)
                length = longest * (1 - 0.6 * abs(aside))
                self.spike(middle + aside * size, 0, length, length / 8, self.between(-4, 6))

    def shore(self, left: float, right: float, size: float, z: float) -> None:
        for _ in range(int((right - left) / size * 1.3)):
            part = self.between(0, 1)
            wide = size * self.between(0.6, 1.2) * (0.45 + 0.7 * np.sin(part * np.pi))
            x = left + part * (right - left)
            self.boulder(x, self.height - wide * 0.2, wide, wide * 0.7, z + size - wide)

    def solid(self) -> Field:
        return np.asarray(self.z > NOTHING)

    def facing(self, x: float, y: float, z: float) -> Field:
        return np.asarray((self.normal @ unit(x, y, z)).clip(0))

    def lamp(self, x: float, y: float, reach: float) -> Field:
        """The light of something that glows just in front of the rock."""
        towards = unit(-self.across(x), self.y - y, reach * 0.35)
        facing = (self.normal * towards).sum(-1).clip(0)
        return np.asarray(facing * self.near(x, y, reach, reach))

    def rim(self, right: int, down: int) -> Field:
        """The pixels with open air that far from them."""
        rows = (np.arange(self.height) + down).clip(0, self.height - 1)
        return np.asarray(self.solid() & ~np.roll(self.solid(), -right, 1)[rows])

    def tone(self) -> Field:
        """Light from the front left, with cast shadows and dark crevices, from 0 to 1."""
        z = np.maximum(self.z, -25)
        shadow = np.zeros(z.shape)
        for far in range(1, 7):
            rows = (np.arange(self.height) - far).clip(0)
            shadow = np.maximum(shadow, step(0, 2, np.roll(z, far // 2, 1)[rows] - z - far * 1.3))
        hollow = step(0, 5, blur(np.tile(z, 3), 2)[:, self.width : -self.width] - z)
        light = 0.16 + 0.8 * self.facing(-0.55, 0.55, 0.62) ** 1.5 * (1 - 0.7 * shadow)
        return np.asarray(light * (1 - 0.65 * hollow))
