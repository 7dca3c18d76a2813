"""`ingle fire`, judged from its frames."""

import numpy as np
import pytest
from PIL import Image, ImageSequence
from support import ingle, pal8, refusal, rgba, stats

PRESETS = ["hearth", "mac", "vga", "doom"]
THREE = [(-1, 1), (0, 1), (0, 2)]
TAPS = {
    "3": THREE,
    "4": THREE + [(1, 1)],
    "5": THREE + [(1, 1), (0, 0)],
    "8": [(x, y) for x in (-1, 0, 1) for y in (0, 1, 2) if (x, y) != (0, 1)],
    "2,1": [(2, 1)],
    "-7,3 64,1;(0,-2),1,1": [(-7, 3), (64, 1), (0, -2), (1, 1)],
}


def burn(size, *arguments, frames=1):
    """Indices and palettes, at one pixel a cell."""
    common = ("--size", "%dx%d" % size, "--scale", 1, "--frames", frames)
    return pal8(size, "fire", *common, *arguments)


def heat(size, *arguments, frames=1):
    return burn(size, *arguments, frames=frames)[0].astype(int)


@pytest.mark.parametrize("taps", TAPS)
@pytest.mark.parametrize(
    "size, wind, decay", [((331, 40), 0, 1), ((37, 30), 3, 0), ((5, 90), -12, 4)]
)
def test_stencil_frames_obey_the_rule(taps, size, wind, decay):
    frames = heat(size, "--taps", taps, "--wind", wind, "--decay", decay, frames=12)
    rows = size[1] - max(dy for _, dy in TAPS[taps])
    old = np.pad(frames[:-1], ((0, 0), (2, 0), (0, 0)))
    total = sum(np.roll(old[:, 2 + dy : 2 + dy + rows], -dx, axis=2) for dx, dy in TAPS[taps])
    expected = np.roll(np.maximum(total // len(TAPS[taps]) - decay, 0), wind, axis=2)
    assert expected[:, 0 if decay == 0 else -1].any()
    assert np.array_equal(frames[1:, :rows], expected)


def test_doom_takes_a_neighbour_below_and_cools_by_a_level_half_the_time():
    frames = heat((200, 30), "--preset", "doom", frames=60)
    steps = np.arange(37) * 255 // 36
    assert np.isin(frames, steps).all()
    levels = np.searchsorted(steps, frames)
    below = np.stack([np.roll(levels[:-1, 1:], dx, axis=2) for dx in (-1, 0, 1)])
    assert np.isin(below - levels[1:, :-1], (0, 1)).any(axis=0).all()
    assert (below[1] - levels[1:, :-1]).mean() == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize(
    "arguments, size",
    [
        ((), (640, 360)),
        (("--preset", "mac"), (800, 600)),
        (("--taps", 4), (800, 600)),
        (("--preset", "vga"), (320, 200)),
        (("--preset", "doom"), (960, 504)),
    ],
)
def test_a_preset_starts_burning_at_its_own_size(arguments, size):
    (frame,) = rgba(size, "fire", "--frames", 1, *arguments)
    assert frame[size[1] * 3 // 4, :, 0].mean() > 64


@pytest.mark.parametrize("preset", PRESETS)
def test_the_frame_at_a_time_depends_on_the_seed_and_not_on_the_rate(preset):
    fire = ((40, 30), "--preset", preset, "--seed")
    expected = heat(*fire, 7, "--start", 1)[0]
    for fps in (30, 60, 144):
        assert np.array_equal(heat(*fire, 7, "--fps", fps, frames=fps + 1)[-1], expected)
    assert not np.array_equal(heat(*fire, 8, "--start", 1)[0], expected)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_loop_joins_as_smoothly_as_any_two_frames(preset):
    frames = heat((48, 32), "--preset", preset, "--loop", frames=50)
    later = heat((48, 32), "--preset", preset, "--loop", "--start", 0.5, frames=50)
    assert np.array_equal(later, np.roll(frames, -30, axis=0))
    changes = np.abs(frames - np.roll(frames, 1, axis=0)).mean(axis=(1, 2))
    assert 0 < changes[0] < 1.3 * changes[1:].max()


def test_the_hearth_keeps_its_proportions_at_any_size():
    def by_height(size):
        frames = heat(size, "--fps", 4, frames=8)
        assert frames[:, 0].max() < 32
        return frames.reshape(8, 6, -1).mean(axis=(0, 2))

    small, large = by_height((80, 48)), by_height((1200, 720))
    assert np.abs(small - large).max() < 25
    assert (np.diff(large) > 0).all() and large[0] < 15 and large[-1] > 170


def test_decay_lowers_the_hearth_and_wind_leans_it():
    totals = [heat((64, 48), "--decay", decay, frames=30).sum() for decay in (2, 4, 8)]
    assert totals[0] > 1.2 * totals[1] > 1.44 * totals[2]
    for wind in (-6, 6):
        tops = heat((48, 48), "--shape", "torch", "--wind", wind, frames=60)[:, :24]
        centre = np.average(np.arange(48), weights=tops.sum(axis=(0, 1)))
        assert (centre - 23.5) * np.sign(wind) > 3


def test_cold_rows_are_not_expanded():
    fire = ("fire", "--preset", "mac", "--size", "100x1000", "--scale", 1, "--decay", 51)
    # The first frame is whole; after it, heat reaches at most ten rows.
    assert stats(*fire, "--frames", 50)["pixels_expanded"] <= 100 * 1000 + 49 * 100 * 10


@pytest.mark.parametrize("preset", PRESETS)
def test_burning_letters_stand_out_from_their_flames(preset):
    frames = heat((160, 90), "--preset", preset, "--text", "HH", "--fps", 10, frames=10)
    letters = (frames >= 160).all(axis=0)
    rows = np.flatnonzero(letters.any(axis=1))
    low = letters[rows[-1] - len(rows) // 8]
    assert np.count_nonzero(np.diff(low.astype(int)) == 1) == 4
    assert frames[:, : rows[0] - 2].any() and not frames[:, rows[-1] + 3 :].any()


def save_logo(path, mode, background, ink):
    image = Image.new(mode, (60, 40), background)
    image.paste(ink, (10, 20, 25, 35))
    image.paste(ink, (40, 28, 50, 35))
    image.save(path)
    return path


@pytest.mark.parametrize(
    "mode, background, ink",
    [
        ("L", 255, 0),
        ("RGB", (20, 30, 90), (200, 40, 40)),
        ("RGBA", (255, 255, 255, 0), (0, 0, 0, 255)),
    ],
)
def test_a_logo_burns_whatever_its_colours(tmp_path, mode, background, ink):
    plain = save_logo(tmp_path / "plain.png", "L", 0, 255)
    other = save_logo(tmp_path / "other.png", mode, background, ink)
    for size in ((60, 40), (50, 50)):
        fire = (size, "--preset", "mac", "--mask")
        assert np.array_equal(heat(*fire, other), heat(*fire, plain))


def test_a_mask_of_the_fires_size_keeps_its_layout(tmp_path):
    path = save_logo(tmp_path / "logo.png", "L", 0, 255)
    frames = heat((60, 40), "--mask", path, "--fps", 5, frames=10)
    assert np.array_equal((frames >= 160).all(axis=0), np.array(Image.open(path)) > 0)


@pytest.mark.parametrize("palette", ["ember", "red", "flame", "doom", "smoke", "#fff,#000"])
def test_transparency_rises_with_heat_and_changes_no_colour(palette):
    fire = ((4, 4), "--preset", "mac", "--palette", palette)
    opaque, clear = burn(*fire)[1][0], burn(*fire, "--transparent")[1][0]
    assert np.array_equal(opaque[:, :3], clear[:, :3]) and (opaque[:, 3] == 255).all()
    alpha = clear[:, 3].astype(int)
    assert alpha[0] == 0 and alpha[255] == 255 and (np.diff(alpha) >= 0).all()
    assert len(np.unique(clear, axis=0)) == len(np.unique(opaque, axis=0))


def test_red64_is_64_reds_in_bands_of_four():
    palette = burn((4, 4), "--preset", "mac", "--palette", "red64")[1][0]
    assert np.array_equal(palette[:, 0], np.repeat(np.rint(np.arange(64) * 255 / 63), 4))
    assert not palette[:, 1:3].any()


def test_a_torch_sprite_keeps_to_16_colours_and_has_no_black_fringe_in_a_gif(tmp_path):
    colors = [(min(i * 40, 255), max(i * 25 - 120, 0), max(i * 60 - 650, 0)) for i in range(16)]
    palette = tmp_path / "sixteen.gpl"
    palette.write_text("GIMP Palette\n" + "".join("%d %d %d\n" % color for color in colors))
    torch = ("fire", "--shape", "torch", "--size", "32x48", "--transparent", "--palette", palette)
    ingle(*torch, "--fps", 12, "--frames", 8, "--loop", "-o", tmp_path / "torch.gif")
    with Image.open(tmp_path / "torch.gif") as gif:
        frames = np.array([np.array(f.convert("RGBA")) for f in ImageSequence.Iterator(gif)])
    solid = frames[..., 3] == 255
    assert len(frames) == 8 and solid[:, 38, 16].all()
    assert not solid[:, 0].any() and not solid[:, :, [0, -1]].any()
    assert set(map(tuple, frames[solid][:, :3])) <= set(colors[3:])


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (("--preset", "hearth", "--taps", 3), "hearth preset takes no taps"),
        (("--preset", "doom", "--taps", "0,1"), "doom preset takes no taps"),
        (("--taps", 6), "expected 3, 4, 5, 8"),
        (("--taps", "0,1 2"), "expected 3, 4, 5, 8"),
        (("--taps", "0,1 " * 65), "up to 64"),
        (("--taps", "0,65"), "at most 64 cells"),
        (("--text", "a", "--mask", "b.png"), "not both"),
        (("--text", " "), "nothing in it"),
        (("--font", "Serif"), "goes with --text"),
    ],
)
def test_wrong_usage_is_explained(arguments, cause):
    assert cause in refusal("fire", *arguments, "--frames", 1, "-o", "-", status=2)


def test_a_missing_or_blank_mask_is_named(tmp_path):
    blank = save_logo(tmp_path / "blank.png", "L", 0, 0)
    for path in (blank, tmp_path / "missing.png"):
        assert path.name in refusal("fire", "--mask", path, "--frames", 1, "-o", "-")
