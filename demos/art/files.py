"""Writing indexed pictures into assets/."""

import struct
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, PngImagePlugin

from fields import Field

ASSETS = Path(__file__).resolve().parents[2] / "assets"


def save(
    name: str, indices: Field, colors: Field, ranges: Sequence[tuple[int, int, float]] = ()
) -> None:
    """`colors` run from 0 to 1. A range (PNG only) is low, high and steps a second."""
    image = Image.fromarray(indices.astype(np.uint8), "P")
    image.putpalette(np.round(colors.clip(0, 1) * 255).astype(np.uint8).tobytes())
    chunks = PngImagePlugin.PngInfo()
    if ranges:
        records = (
            struct.pack(">HHBB", round(rate * 16384 / 60), 1, low, high)
            for low, high, rate in ranges
        )
        chunks.add(b"crNg", b"".join(records))
    (ASSETS / name).parent.mkdir(parents=True, exist_ok=True)
    image.save(ASSETS / name, pnginfo=chunks, optimize=name.endswith(".png"))


def save_key(folder: str, time: str, colors: Field) -> None:
    """The palette for the time HHMM, as a strip with one pixel of each colour."""
    save(f"{folder}/{time}.png", np.arange(len(colors))[None], colors)
