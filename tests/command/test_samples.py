"""Real files give what independent decoders agree on."""

import csv
import hashlib
import json

import numpy as np
import pytest
from PIL import Image
from support import SAMPLES, ingle, needs_samples, rgba, tool

pytestmark = needs_samples


def test_the_samples_are_there():
    assert (SAMPLES / "expected.tsv").is_file(), "set INGLE_SAMPLES to the samples' folder"


def table(name):
    if not SAMPLES.is_dir():
        return []
    with open(SAMPLES / name) as rows:
        return list(csv.DictReader(rows, delimiter="\t"))


def without_hidden_colors(frames):
    return np.where(frames[..., 3:] == 0, 0, frames).astype(np.uint8)


def stored(path, size):
    return without_hidden_colors(rgba(size, "convert", path, "--format", "rgba"))


def read_by_another(path, size):
    if path.suffix == ".iff":
        raw = tool("convert", "-", "-depth", 8, "rgba:-", input=tool("ilbmtoppm", "-quiet", path))
    else:
        steps = "-alpha set -background none -coalesce -set colorspace sRGB -depth 8".split()
        raw = tool("convert", path, *steps, "rgba:-")
    return without_hidden_colors(np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 4))


@pytest.mark.parametrize(
    "row", [pytest.param(row, id=row["file"]) for row in table("expected.tsv")]
)
def test_sample_has_its_size_frames_and_pixels(row):
    path, size = SAMPLES / row["file"], (int(row["width"]), int(row["height"]))
    frames = stored(path, size)
    assert len(frames) == int(row["frames"])
    if row["sha256"] != "-" and int(row["colors"]) <= 256:
        assert hashlib.sha256(frames).hexdigest() == row["sha256"]
    elif path.suffix == ".aseprite":
        assert frames[..., 3].any()
    else:
        # Reduced to 256 colours, or of disputed rounding: it must look the same.
        error = np.abs(frames.astype(int) - read_by_another(path, size)).mean()
        assert error == 0 if path.name == "sample-ehb.iff" else error < 7


@pytest.mark.parametrize("name", ["indexed", "tilemap_indexed"])
def test_aseprite_first_frame_equals_the_editors_picture(name):
    reference = Image.open(SAMPLES / "aseprite" / f"{name}.frame0.png").convert("RGBA")
    frames = stored(SAMPLES / "aseprite" / f"{name}.aseprite", reference.size)
    assert np.array_equal(frames[0], without_hidden_colors(np.array(reference)))


@pytest.mark.parametrize("name", sorted({row["file"] for row in table("cycles.tsv")}))
def test_info_lists_the_active_ranges(name):
    rows = [row for row in table("cycles.tsv") if row["file"] == name and row["active"] == "1"]
    cycles = json.loads(ingle("info", SAMPLES / name, "--json").stdout)["cycles"]
    assert len(cycles) == len(rows)
    for cycle, row in zip(cycles, rows):
        low, high = int(row["low"]), int(row["high"])
        assert cycle["rate"] == int(row["rate"]) * 60 / 16384 * (-1) ** int(row["reverse"])
        if row["chunk"] == "CRNG":
            assert (cycle["low"], cycle["high"]) == (low, high)
        else:
            assert len(cycle["cells"]) == high - low + 1
