"""Building Tiled maps, and showing them with Ingle and with Tiled's own rasterizer."""

import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import ingle, tool

needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Debian's tiled")

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
GRID = 'tilewidth="8" tileheight="8"'
SHEET = f'<tileset firstgid="1" {GRID}><image source="sheet.png"/></tileset>'


def noise(path, width=32, height=16, colors=12, seed=1):
    """Saves a picture of a few random colours, with magenta and clear among them."""
    random = np.random.default_rng(seed)
    palette = random.integers(0, 256, (colors, 4), dtype=np.uint8)
    palette[:, 3] = 255
    palette[:2] = [(0, 0, 0, 0), (255, 0, 255, 255)]
    pixels = palette[random.integers(0, colors, (height, width))]
    Path(path).parent.mkdir(exist_ok=True)
    Image.fromarray(pixels).save(path)
    return pixels


def layer(cells, attributes=""):
    """A CSV layer of rows of cells."""
    text = ",\n".join(",".join(map(str, row)) for row in cells)
    size = f'width="{len(cells[0])}" height="{len(cells)}"'
    return f'<layer name="floor" {size} {attributes}><data encoding="csv">\n{text}\n</data></layer>'


def write_map(body, size=(4, 3), attributes='orientation="orthogonal"', grid=GRID):
    path = Path("map.tmx")
    head = f'<map {attributes} width="{size[0]}" height="{size[1]}" {grid}>'
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{head}\n{body}\n</map>\n')
    return path


def pixels_of(path):
    pixels = np.array(Image.open(path).convert("RGBA"))
    pixels[pixels[..., 3] == 0] = 0
    return pixels


def played(path, *options, warning=None):
    """Ingle's picture of a map. It must give the one warning, or none."""
    lines = ingle("play", path, *options, "-o", "ours.png").stderr.splitlines()
    assert [warning in line for line in lines] == [True] if warning else not lines, lines
    return pixels_of("ours.png")


def offscreen(*command):
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    return tool(*command, env=environment, stderr=subprocess.DEVNULL)


def rasterized(path, *options):
    offscreen("tmxrasterizer", "--no-smoothing", *options, path, "theirs.png")
    return pixels_of("theirs.png")


def both_pictures(path):
    """Ingle's and Tiled's. Later versions than 1.8 end theirs elsewhere; then, the common part."""
    ours, theirs = played(path), rasterized(path)
    if ours.shape == theirs.shape or b" 1.8." in offscreen("tiled", "--version"):
        return ours, theirs
    height, width, _ = np.minimum(ours.shape, theirs.shape)
    return ours[:height, :width], theirs[:height, :width]
