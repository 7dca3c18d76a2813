"""Arrays with a value for each pixel: noise, blurs and dither patterns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[Any]
Amount = Field | float


def rgb(text: str) -> Field:
    """The colour RRGGBB, with channels from 0 to 1."""
    return np.array(list(bytes.fromhex(text)), np.float32) / 255


def mix(start: Amount, end: Amount, amount: Amount) -> Field:
    return np.asarray(start + (end - start) * amount)


def tint(start: Field, end: Field, amount: Amount) -> Field:
    """Mixes colours by an amount for each pixel."""
    return mix(start, end, np.asarray(amount, np.float32)[..., None])


def ramp(colors: str, amount: Amount) -> Field:
    """The colours at `amount`, from 0 to 1, along evenly spaced stops."""
    stops = np.array([rgb(each) for each in colors.split()])
    places = np.linspace(0, 1, len(stops))
    return np.stack([np.interp(amount, places, channel) for channel in stops.T], -1)


def step(low: Amount, high: Amount, value: Amount) -> Field:
    """Rises smoothly from 0 at `low` to 1 at `high`."""
    part = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(part * part * (3 - 2 * part))


def bell(*distances: Field) -> Field:
    return np.asarray(np.exp(-sum(each * each for each in distances)))


def chance(x: Amount, y: Amount, seed: int) -> Field:
    """A number from 0 to 1 for each whole x and y."""
    column, row = np.floor(x).astype(np.int64), np.floor(y).astype(np.int64)
    value = (column * 374761393 + row * 668265263 + seed * 1442695041) & 0xFFFFFFFF
    value = (value ^ value >> 13) * 1274126177 & 0xFFFFFFFF
    return np.asarray(((value ^ value >> 16) & 0xFFFF) / 65536)


def noise(x: Amount, y: Amount, seed: int, octaves: int = 1) -> Field:
    """Smooth noise from about -1 to 1, with features one unit wide."""
    across, down = step(0, 1, x % 1), step(0, 1, y % 1)
    upper = mix(chance(x, y, seed), chance(x + 1, y, seed), across)
    lower = mix(chance(x, y + 1, seed), chance(x + 1, y + 1, seed), across)
    finer: Amount = (
        noise(x * 2.03 + 7.7, y * 2.03 + 3.1, seed + 1, octaves - 1) if octaves > 1 else 0.0
    )
    return np.asarray(2 * mix(upper, lower, down) - 1 + finer / 2)


def blur(values: Field, radius: int) -> Field:
    for axis in 0, 1, 0, 1:
        size = values.shape[axis]
        padded = values.take(np.arange(-radius - 1, size + radius), axis, mode="clip")
        sums = padded.cumsum(axis, np.float64)
        ahead = sums.take(np.arange(size) + 2 * radius + 1, axis)
        values = (ahead - sums.take(np.arange(size), axis)) / (2 * radius + 1)
    return values


def unit(x: Amount, y: Amount, z: Amount) -> Field:
    """Vectors of length 1."""
    vectors = np.stack(np.broadcast_arrays(x, y, z), -1).astype(np.float32)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def bayer(x: Field, y: Field) -> Field:
    """Ordered-dither thresholds from 0 to 1."""
    matrix = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])
    return np.asarray((matrix[y.astype(int) % 4, x.astype(int) % 4] + 0.5) / 16)
