"""Animated GIFs: exact in every frame and in their total time."""

import re
from pathlib import Path

import numpy as np
import pytest
from decoders import by_ffmpeg, by_imagemagick, by_pillow, distinct, save_art, save_pbm, visible
from PIL import Image
from support import SAMPLES, ingle, needs_samples, pal8, rgba, tool

FIRE = "fire", "--size", "40x30"


def one_bit(frames):
    frames = frames.copy()
    frames[..., 3] = np.where(frames[..., 3] < 128, 0, 255)
    return visible(frames)


def images_in(path):
    """gifsicle's description of each image."""
    return tool("gifsicle", "--info", path).decode().split("+ image")[1:]


@pytest.mark.parametrize(
    "source",
    [
        FIRE,
        (*FIRE, "--shape", "torch", "--transparent"),
        ("play", "art.lbm"),
        ("play", "art.lbm", "--cycle", "0-255@9", "--blend"),
        ("play", "art.lbm", "--cycle", "0-3@25", "--palette", "clear.png"),
    ],
    ids=["fire", "pixels turn clear", "cycling", "all 256 colours change", "clear cycles"],
)
def test_three_decoders_see_the_frames(source):
    save_art(size=(40, 30), count=256)
    colors = Image.new("P", (1, 1))
    colors.putpalette(np.random.default_rng(2).bytes(768))
    colors.save("clear.png", transparency=1)
    options = *source, "--scale", 3, "--fps", 25, "--frames", 8
    ingle(*options, "-o", "a.gif")
    expected = distinct(one_bit(rgba((120, 90), *options)))
    assert len(expected) > 4
    assert np.array_equal(by_ffmpeg("a.gif", (120, 90)), expected)
    assert np.array_equal(by_imagemagick("a.gif", (120, 90)), expected)
    assert np.array_equal(by_pillow("a.gif")[0], expected)


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_no_delay_is_under_two_centiseconds_and_the_total_is_kept(fps):
    options = *FIRE, "--fps", fps, "--seconds", 1
    ingle(*options, "-o", "a.gif")
    frames, durations = by_pillow("a.gif")
    assert min(durations) >= 20 and sum(durations) == 1000
    assert len(frames) == 30 if fps == 30 else len(frames) >= 40
    played = rgba((40, 30), *options)
    for frame, end, duration in zip(frames, np.cumsum(durations), durations):
        during = played[max(0, (end - duration - 5) * fps // 1000) : (end + 5) * fps // 1000 + 1]
        assert any(np.array_equal(frame, each) for each in during)


@pytest.mark.parametrize("repeat, count", [(1, None), (3, 2), (0, 0), (None, 0)])
def test_the_loop_block_counts_the_plays_after_the_first(repeat, count):
    ingle(*FIRE, "--frames", 4, "-o", "a.gif", *(() if repeat is None else ("--repeat", repeat)))
    found = re.search(b"NETSCAPE2.0\x03\x01(..)", Path("a.gif").read_bytes(), re.DOTALL)
    assert (found and int.from_bytes(found[1], "little")) == count


def test_cycling_covers_only_the_pixels_that_change_with_a_table_of_their_colours():
    indices = np.random.default_rng(0).integers(8, 256, (50, 60))
    indices[10:14, 20:26] = np.arange(6) % 3
    save_pbm("art.lbm", indices, [(i, 255 - i, 0) for i in range(256)])
    ingle("play", "art.lbm", "--cycle", "0-2@10", "--scale", 2, "-o", "a.gif")
    assert by_pillow("a.gif")[1] == [100] * 3
    for image in images_in("a.gif")[1:]:
        assert "12x8 at 40,20" in image and "local color table [4]" in image


def test_a_frame_longer_than_any_delay_is_split():
    save_art()
    ingle("play", "art.lbm", "--cycle", "4-5@0.001", "--fps", 0.001, "--frames", 2, "-o", "a.gif")
    frames, durations = by_pillow("a.gif")
    assert sum(durations) == 2000 * 1000 and len(frames) == 4 and len(distinct(frames)) == 2


def test_losing_partial_transparency_is_said_once():
    note = ingle(*FIRE, "--transparent", "--frames", 9, "-o", "a.gif").stderr
    assert note.count("no partial transparency") == 1


def test_convert_keeps_repeated_frames_indices_and_ranges():
    ingle("fire", "--preset", "mac", "--size", "9x7", "--fps", 100, "--frames", 6, "-o", "in.flc")
    note = ingle("convert", "in.flc", "--cycle", "4-11@15", "-o", "a.gif").stderr
    assert "slowed" in note and by_pillow("a.gif")[1] == [20] * 6
    stored = [pal8((36, 28), "convert", name) for name in ("in.flc", "a.gif")]
    assert all(map(np.array_equal, *stored))
    assert b"CRNG\0\0\0\0001.0\x06\x10\x00\x00\x01\x04\x0b\x00" in Path("a.gif").read_bytes()


@needs_samples
@pytest.mark.parametrize(
    "name, height, rate, count",
    [("RaytracedLoRes", 200, "20475/1024", 16), ("skyline", 256, "75/4", 88)],
)
def test_real_cycling_is_exact_in_every_frame(name, height, rate, count):
    path = SAMPLES / "ilbm" / f"{name}.iff"
    ingle("play", path, "--scale", 3, "-o", "a.gif")
    raw = tool(
        *"ffmpeg -v error -i a.gif -fps_mode passthrough -f rawvideo -pix_fmt rgba -".split()
    )
    frames = np.frombuffer(raw, np.uint32).reshape(count, height, 3, 320, 3)
    steps = rgba((320, height), "play", path, "--fps", rate, "--frames", count).view(np.uint32)
    for frame, step in zip(frames, steps):
        assert (frame == step[:, None]).all()


def colors_by_ffmpeg(path):
    """A digest of every frame's pixels."""
    options = "-fps_mode passthrough -vf setpts=N/TB -pix_fmt rgba -f md5 -".split()
    return tool("ffmpeg", "-v", "error", "-nostdin", "-i", path, *options)


def assert_converts_exactly_and_as_small(path):
    ingle("convert", path, "-o", "converted.gif")
    assert colors_by_ffmpeg("converted.gif") == colors_by_ffmpeg(path)
    before, after = (
        re.findall(r"delay (\S+)", "".join(images_in(each))) for each in (path, "converted.gif")
    )
    assert before and after == before
    assert Path("converted.gif").stat().st_size <= 1.1 * Path(path).stat().st_size


def save_patches(path, colors, frames):
    """Noise, on which each frame changes a scattering of pixels to `colors` new colours."""
    random = np.random.default_rng(3)
    images = []
    for number in range(frames):
        indices = random.integers(0, colors, (96, 128), np.uint8)
        if number:
            indices[random.random(indices.shape) < 0.97] = colors
        image = Image.fromarray(indices, "P")
        image.putpalette(random.bytes(3 * colors + 3))
        images.append(f"part{number}.gif")
        image.save(images[-1], optimize=False, **({"transparency": colors} if number else {}))
    tool("gifsicle", "--no-warnings", "--delay", 7, "--disposal", "asis", *images, "-o", path)


@pytest.mark.parametrize("colors, frames", [(15, 12), (63, 4)], ids=["narrow", "all 256"])
def test_an_optimised_gif_that_fits_a_palette_keeps_its_indices(colors, frames):
    save_patches("patches.gif", colors, frames)
    assert not ingle("convert", "patches.gif", "-o", "converted.gif").stderr
    before, after = (pal8((128, 96), "convert", each) for each in ("patches.gif", "converted.gif"))
    assert (after[0] == before[0]).all() and (after[1] == before[1]).all()


def test_indices_that_would_make_a_gif_balloon_are_given_up_with_a_warning():
    frames = [Image.new("RGB", (640, 480), "navy")]
    for number in range(12):
        frames.append(frames[-1].copy())
        frames[-1].paste((255, 20 * number, 0), (40 * number, 0, 40 * number + 9, 9))
    frames[0].save("large.gif", save_all=True, append_images=frames[1:], duration=70)
    assert "not the indices" in ingle("convert", "large.gif", "-o", "converted.gif").stderr
    assert colors_by_ffmpeg("converted.gif") == colors_by_ffmpeg("large.gif")


def test_an_optimised_gif_of_over_256_colours_is_converted_exactly_and_stays_small():
    save_patches("patches.gif", colors=31, frames=12)
    assert_converts_exactly_and_as_small("patches.gif")


@needs_samples
def test_a_screen_recording_is_converted_exactly_and_stays_small():
    assert_converts_exactly_and_as_small(SAMPLES / "loops" / "screen-recording.gif")
