"""--max-size: the file fits, keeps its length and its still pixels, and says what it gave up."""

import os
import re
from pathlib import Path

import numpy as np
import pytest
from decoders import by_ffmpeg, by_imagemagick, by_pillow, probe
from PIL import Image
from support import ingle, refusal, rgba

SIZE = (96, 64)
FIRE = "fire --size 96x64 --scale 1 --fps 25 --seconds 2 --loop".split()


def fit(arguments, name, share):
    """Writes the exact file, then one in a share of its size. Gives the budget and messages."""
    ingle(*arguments, "-o", f"exact-{name}")
    budget = int(os.path.getsize(f"exact-{name}") * share)
    said = ingle(*arguments, "--max-size", budget, "-o", name).stderr
    assert os.path.getsize(name) <= budget
    assert not [path for path in os.listdir() if name in path and not path.endswith(name)]
    return budget, said


def psnr(ours, exact):
    return 10 * np.log10(255**2 / np.mean((ours[..., :3].astype(float) - exact[..., :3]) ** 2))


def save_apng(frames):
    images = [Image.fromarray(frame) for frame in frames]
    images[0].save("in.png", save_all=True, append_images=images[1:], duration=40)


@pytest.mark.parametrize("name", ["f.gif", "f.webp", "f.mp4"])
def test_a_file_that_fits_to_the_byte_is_the_exact_one(name):
    _, said = fit(FIRE, name, 1)
    assert Path(name).read_bytes() == Path(f"exact-{name}").read_bytes()
    assert said == ingle(*FIRE, "-o", name).stderr


def test_a_gif_uses_its_budget_and_three_decoders_agree_on_it():
    budget, said = fit(FIRE, "f.gif", 0.4)
    assert os.path.getsize("f.gif") > 0.85 * budget
    assert re.fullmatch(r"ingle: f.gif is .* gave up exact colours \(.*loss \d+ of 100\)\n", said)
    frames, durations = by_pillow("f.gif")
    assert durations == [40] * 50
    assert psnr(frames, by_pillow("exact-f.gif")[0]) > 28
    assert np.array_equal(frames, by_ffmpeg("f.gif", SIZE))
    assert np.array_equal(frames, by_imagemagick("f.gif", SIZE))


def test_a_full_dictionary_is_decoded_alike():
    fit("fire --size 400x240 --scale 1 --frames 2 --start 3".split(), "f.gif", 0.6)
    frames = by_pillow("f.gif")[0]
    assert psnr(frames, by_pillow("exact-f.gif")[0]) > 38
    assert np.array_equal(frames, by_ffmpeg("f.gif", (400, 240)))
    assert np.array_equal(frames, rgba((400, 240), "convert", "f.gif"))


def test_a_tight_gif_drops_frames_evenly_and_keeps_its_length():
    _, said = fit(FIRE, "f.gif", 0.06)
    assert re.search(r"frames \([\d.]+ a second, from 25\)", said)
    durations = by_pillow("f.gif")[1]
    assert len(durations) < 50 and sum(durations) == 2000
    assert max(durations) - min(durations) <= 10


def test_large_pixels_stay_whole():
    fit("fire --size 48x32 --scale 3 --frames 10".split(), "f.gif", 0.5)
    frames = by_pillow("f.gif")[0]
    assert np.array_equal(frames, frames[:, ::3, ::3].repeat(3, 1).repeat(3, 2))


@pytest.mark.parametrize("holes", [False, True])
def test_still_pixels_stay_still_and_clear_ones_clear(holes):
    random = np.random.default_rng(1)
    levels = np.repeat(random.integers(60, 160, (1, 48, 64)), 12, 0)
    moving = random.random((48, 64)) < 0.8
    levels[:, moving] = random.integers(60, 160, (12, moving.sum()))
    frames = np.stack([levels, levels // 2, levels // 3, levels * 0 + 255], -1).astype("u1")
    if holes:
        frames[moving & (levels < 80)] = 0
    save_apng(frames)
    fit(["convert", "in.png"], "f.gif", 0.7)
    written = by_pillow("f.gif")[0]
    assert np.array_equal(written[..., 3], frames[..., 3])
    assert not np.array_equal(written, frames)
    assert (written[:, ~moving] == written[0, ~moving]).all()


def test_errors_do_not_add_up_over_a_slow_fade():
    noise = np.random.default_rng(1).integers(0, 100, (32, 32))
    frames = np.array([np.dstack([noise + step] * 3) for step in range(100)], "u1")
    save_apng(frames)
    fit(["convert", "in.png"], "f.gif", 0.3)
    written, durations = by_pillow("f.gif")
    played = np.repeat(written, np.array(durations) // 40, 0)
    errors = np.abs(played[..., :3].astype(int) - frames).max((1, 2, 3))
    assert 0 < errors.max() < 16


def test_a_webp_turns_lossy():
    _, said = fit(FIRE, "f.webp", 0.3)
    assert "lossy, at quality" in said
    frames = by_pillow("f.webp")[0]
    assert len(frames) == 50 and psnr(frames, by_pillow("exact-f.webp")[0]) > 25


def test_a_video_raises_its_crf_from_the_one_given():
    budget, said = fit([*FIRE, "--crf", 20], "f.mp4", 0.5)
    assert os.path.getsize("f.mp4") > 0.8 * budget
    assert re.search(r"quality \(crf [23]\d, from 20\)", said)
    assert said.count("f.mp4: players blur") == 1
    assert float(probe("f.mp4")["duration"]) == 2


def test_a_video_with_no_crf_gives_up_frames():
    _, said = fit(FIRE, "f.mov", 0.6)
    assert "gave up frames (12.5 a second, from 25)" in said
    assert float(probe("f.mov")["duration"]) == 2


def test_what_cannot_fit_leaves_the_old_file_and_says_what_would_help():
    Path("f.gif").write_text("old")
    said = refusal(*"fire --size 48x32 --scale 2 --frames 8 --max-size 100 -o f.gif".split())
    assert "does not fit in 100 bytes" in said and "--scale" in said
    assert [path for path in os.listdir() if "f.gif" in path] == ["f.gif"]
    assert Path("f.gif").read_text() == "old"


@pytest.mark.parametrize("output", ["f.png", "f.apng", "f.html", "f%d.gif", "-"])
def test_other_outputs_are_refused(output):
    assert "--max-size needs" in refusal(*FIRE, "--max-size", "1M", "-o", output, status=2)


def test_only_a_very_large_gif_gets_a_hint():
    assert not ingle(*FIRE, "-o", "small.gif").stderr
    noise = np.random.default_rng(1).integers(0, 256, (2800, 2800), "u1")
    Image.fromarray(noise).convert("P").save("noise.bmp")
    said = ingle("convert", "noise.bmp", "-o", "large.gif").stderr
    assert os.path.getsize("large.gif") > 10_000_000
    assert len(said.splitlines()) == 1 and "--max-size" in said
