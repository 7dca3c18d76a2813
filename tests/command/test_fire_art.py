"""Fire as game art: ramps from a palette, short loops, campfires and sparks."""

from pathlib import Path

import numpy as np
import pytest
from support import pal8, refusal, rgba

PRESETS = ["hearth", "mac", "vga", "doom"]
SHAPES = ["bed", "torch", "candle", "campfire"]
PICO8 = (
    "000000 1d2b53 7e2553 008751 ab5236 5f574f c2c3c7 fff1e8 "
    "ff004d ffa300 ffec27 00e436 29adff 83769c ff77a8 ffccaa"
)
PICO8_FIRE = "7e2553 ff004d ffa300 ffec27 fff1e8"
SPRITE = ("--loop", "--fps", 8)


def ramp_from(colors):
    Path("colors.hex").write_text("\n".join(colors.split()) + "\n")
    return "--ramp-from", "colors.hex"


def options(size, frames):
    return "fire", "--size", "%dx%d" % size, "--scale", 1, "--frames", frames


def heat(size, *arguments, frames=4):
    return pal8(size, *options(size, frames), *arguments)[0].astype(int)


def colors_of(pixels):
    return {bytes(color[:3]).hex() for color in np.unique(pixels.reshape(-1, 4), axis=0)}


def neighbours(frames, offsets):
    padded = np.pad(frames, ((0, 0), (1, 1), (1, 1)), "edge")
    return np.stack([np.roll(padded, offset, (1, 2))[:, 1:-1, 1:-1] for offset in offsets])


def orphans(frames):
    """Pixels that touch none of their own colour, even at a corner."""
    around = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]
    return (neighbours(frames, around) != frames).all(axis=0)


@pytest.mark.parametrize(
    "palette, ramp",
    [
        (PICO8, "000000 " + PICO8_FIRE),
        (" ".join(reversed(PICO8.split())), "000000 " + PICO8_FIRE),
        ("9bbc0f 0f380f 8bac0f 306230", "0f380f 306230 8bac0f 9bbc0f"),
        ("ffffff 555555 000000 aaaaaa", "000000 555555 aaaaaa ffffff"),
        ("ffffff 000000", "000000 ffffff"),
        ("0000ff 00ff00 ffff00 00ffff ff0000 000000 ffffff", "000000 ff0000 ffff00 ffffff"),
    ],
)
def test_a_ramp_runs_from_the_darkest_colour_through_the_fiery_ones(palette, ramp):
    arguments = (*options((32, 48), 1), "--shape", "torch", *ramp_from(palette))
    indices, pixels = pal8((32, 48), *arguments)[0], rgba((32, 48), *arguments)
    found = [colors_of(pixels[indices == index]) for index in np.unique(indices)]
    assert found == [{color} for color in ramp.split()]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_sprite_has_only_ramp_colours_and_no_partial_alpha(preset, shape):
    arguments = ("--preset", preset, "--shape", shape, "--transparent", "--sparks", 3, *SPRITE)
    pixels = rgba((16, 24), *options((16, 24), 4), *ramp_from(PICO8), *arguments)
    assert set(np.unique(pixels[..., 3])) == {0, 255}
    assert colors_of(pixels[pixels[..., 3] == 255]) == set(PICO8_FIRE.split())


@pytest.mark.parametrize("size", [(16, 24), (32, 48)])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_sprite_fills_its_cell_with_clean_nested_bands(shape, size):
    bands = heat(size, "--shape", shape, *ramp_from(PICO8), "--fps", 8, frames=32) // 51
    lit = bands > 0
    assert orphans(bands).sum() <= lit.sum() / 100
    beside = neighbours(bands, [(0, 1), (0, -1), (1, 0)])
    assert (bands - beside > 1).sum() <= lit.sum() / 100
    assert lit.any(axis=2).mean() > 0.7 and lit.any(axis=1).mean() > 0.6
    widths = lit.sum(axis=2).mean(axis=0)
    assert widths[size[1] // 4] < widths[size[1] * 3 // 4] * 0.6


@pytest.mark.parametrize("preset", PRESETS)
def test_a_tall_bed_is_cut_into_bands_without_specks(preset):
    bands = heat((64, 90), "--preset", preset, *ramp_from(PICO8), "--fps", 8)
    assert len(np.unique(bands)) >= 5
    assert orphans(bands).mean() < 0.005


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("fps", [8, 12, 60])
@pytest.mark.parametrize("frames", [2, 3, 4])
def test_a_short_loop_moves_about_as_much_as_a_free_fire(preset, fps, frames):
    free = heat((40, 40), "--preset", preset, "--fps", 8, frames=8)
    loop = heat((40, 40), "--preset", preset, "--fps", fps, "--loop", frames=frames)
    changes = abs(loop - np.roll(loop, 1, axis=0)).mean(axis=(1, 2))
    assert changes.min() > 0.6 * abs(np.diff(free, axis=0)).mean()


@pytest.mark.parametrize("fps", [8, 12, 60])
@pytest.mark.parametrize("frames", [2, 3, 4])
def test_a_sprites_outline_changes_in_every_frame(fps, frames):
    arguments = ("--shape", "torch", *ramp_from(PICO8), "--loop", "--fps", fps)
    lit = heat((16, 24), *arguments, frames=frames) > 0
    assert (lit != np.roll(lit, 1, axis=0)).sum(axis=(1, 2)).min() >= 16


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("banded", [False, True])
def test_a_short_loop_with_sparks_repeats_exactly(preset, banded):
    arguments = ("--preset", preset, "--shape", "campfire", "--sparks", 7, *SPRITE)
    arguments += ramp_from(PICO8) if banded else ()
    first = heat((32, 32), *arguments)
    assert not np.array_equal(first[0], first[2])
    assert np.array_equal(heat((32, 32), *arguments, "--start", 60.25), np.roll(first, -2, axis=0))


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("side", [24, 200])
def test_a_campfire_is_a_heap_with_a_cold_top_and_sides(preset, side):
    arguments = ("--preset", preset, "--shape", "campfire")
    blown = heat((side, side), *arguments, "--wind", 9, "--sparks", 200, frames=8)
    assert not blown[:, 0].any() and not blown[:, :, [0, -1]].any()
    widths = (heat((side, side), *arguments, "--fps", 8, frames=8) > 40).mean(axis=(0, 2))
    assert widths[side * 7 // 8] > 0.55 and widths[side // 4] < 0.2


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("fuel", [("--shape", "bed"), ("--shape", "torch"), ("--text", "Hi")])
def test_sparks_only_add_heat_and_depend_on_the_time_alone(preset, fuel):
    arguments = ("--preset", preset, *fuel)
    plain = heat((48, 48), *arguments, frames=11)
    sparkling = heat((48, 48), *arguments, "--sparks", 12, frames=11)
    assert (sparkling >= plain).all()
    assert 3 <= (sparkling > plain).sum() / 11 <= 12 * 3
    slow = heat((48, 48), *arguments, "--sparks", 12, "--fps", 12, frames=3)
    assert np.array_equal(slow, sparkling[::5])


def test_a_spark_rises():
    arguments = ("--shape", "candle", "--decay", 255, *ramp_from(PICO8))
    frames = heat((64, 96), *arguments, "--sparks", 1, frames=240)[:, :70]
    tops = [np.nonzero(frame)[0][0] for frame in frames if frame.any()]
    moves = np.diff(tops)
    assert (moves < 0).sum() > 80 and (moves > 0).sum() <= 4  # It falls only to start again.


def test_a_palette_that_holds_no_ramp_is_refused():
    fire = ("fire", "-o", "a.png")
    assert "a darker and a lighter" in refusal(*fire, *ramp_from("ff0000 ff0000"), status=2)
    assert "not both" in refusal(*fire, *ramp_from(PICO8), "--palette", "blue", status=2)
