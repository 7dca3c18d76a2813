import json
import re
from pathlib import Path

import numpy as np
import pytest
from decoders import by_ffmpeg, by_pillow, visible
from PIL import Image
from support import SAMPLES, ingle, needs_samples, refusal, rgba, unsanitized

SIZE = 96, 64


def save(path, frames, durations=100):
    images = [Image.fromarray(frame) for frame in np.asarray(frames, np.uint8)]
    images[0].save(path, "PNG", save_all=True, append_images=images[1:], duration=durations)


def waves(count=12):
    """Opaque frames with thousands of histories."""
    time, y, x = np.mgrid[:count, : SIZE[1], : SIZE[0]]
    red, green = (128 + 100 * np.sin(at / 15 + time / 2) for at in (x, y))
    return np.stack([red, green, x + y, 255 + 0 * x], -1).astype(np.uint8)


def psnr(made, wanted):
    return 10 * np.log10(
        255**2 / np.mean((made[..., :3].astype(np.float32) - wanted[..., :3]) ** 2)
    )


def reported(result):
    return float(re.search(r"([\d.]+) dB", result.stderr)[1])


@pytest.mark.parametrize("output", ["fitted.png", "fitted.lbm"])
def test_the_falls_gif_becomes_ranges_again(output):
    ingle("demo", "falls", "-o", "falls.lbm")
    ingle("play", "falls.lbm", "-o", "falls.gif")
    assert ingle("fit", "falls.gif", "-o", output).stderr.endswith("ranges: exact\n")
    # By day the slowest ranges have one colour each, so the GIF holds two turns of the others.
    ingle("play", output, "--seconds", 1.6, "-o", "again.gif")
    (frames, durations), wanted = by_pillow("again.gif"), by_pillow("falls.gif")
    assert np.array_equal(frames, wanted[0]) and durations == wanted[1]


@pytest.mark.parametrize("output", ["fitted.png", "fitted.lbm"])
@pytest.mark.parametrize("fps", [5, 10, 25])
def test_saved_ranges_keep_time_for_many_loops(output, fps):
    time, _, x = np.mgrid[:12, :2, :8]
    level = np.where(x < 4, (x + time) % 4, 9 + (x + time // 2) % 3) * 20
    frames = np.stack([level, level, level, 255 + 0 * x], -1)
    save("in.apng", frames, 1000 // fps)
    assert ingle("fit", "in.apng", "-o", output).stderr.count("\n") == 1
    played = rgba((8, 2), "play", output, "--fps", fps, "--frames", 240)
    assert np.array_equal(played, np.tile(frames, (20, 1, 1, 1)))


def test_frames_keep_their_own_times():
    frames = np.repeat(np.repeat(waves(3)[:, :8, :12], 8, 1), 8, 2)
    save("in.apng", frames, [30, 500, 120])
    assert "exact" in ingle("fit", "in.apng", "-o", "fitted.png").stderr
    assert np.array_equal(Image.open("fitted.png").convert("RGBA"), frames[0])
    ingle("play", "fitted.png", "-o", "again.apng")
    played, durations = by_pillow("again.apng")
    assert np.array_equal(played, frames) and list(durations) == [30, 500, 120]
    assert ingle("fit", "in.apng", "-o", "fitted.lbm").stderr.count("\n") == 2


def test_the_reported_error_is_the_true_one_and_the_same_everywhere():
    save("in.apng", waves())
    said = reported(ingle("fit", "in.apng", "-o", "fitted.png"))
    played = rgba(SIZE, "play", "fitted.png", "--fps", 10, "--frames", 12)
    assert said == pytest.approx(psnr(played, waves()), abs=0.01) and said > 32
    for env in {"INGLE_THREADS": "1"}, {"INGLE_THREADS": "5"}, {"INGLE_CPU": "scalar"}:
        ingle("fit", "in.apng", "-o", "other.png", env=env)
        assert Path("other.png").read_bytes() == Path("fitted.png").read_bytes()


@pytest.mark.parametrize(
    "options, chosen",
    [
        ("--start 0.3 --seconds 0.4", [3, 4, 5, 6]),
        ("--start 0.9", [9, 10, 11]),
        ("--frames 2", [0, 1]),
        ("--fps 2.5", [0, 4, 8]),
    ],
)
def test_options_choose_the_input(options, chosen):
    frames = waves()[:, :8, :8]
    save("in.apng", frames)
    assert "nothing" not in ingle("fit", "in.apng", *options.split(), "-o", "fitted.png").stderr
    ingle("fit", "in.apng", *options.split(), "-o", "out.apng")
    assert np.array_equal(by_pillow("out.apng")[0], frames[chosen])


def test_a_pipe_gets_one_loop():
    frames = waves(3)[:, :8, :8]
    save("in.apng", frames)
    assert np.array_equal(rgba((8, 8), "fit", "in.apng", timeout=20), np.repeat(frames, 6, 0))


def test_size_and_colors():
    save("in.apng", waves())
    ingle("fit", "in.apng", "--size", "12x8", "-o", "small.apng")
    means = waves().reshape(12, 8, 8, 12, 8, 4).mean((2, 4))
    assert np.abs(by_pillow("small.apng")[0] - means).max() <= 0.5
    ingle("fit", "in.apng", "--colors", 9, "-o", "few.png")
    assert len(np.unique(Image.open("few.png"))) == 9


def test_loop_leaves_no_jump():
    frames = waves(20)
    frames[..., 2] = 12 * np.arange(20)[:, None, None]
    save("in.apng", frames)
    assert "faded" in ingle("fit", "in.apng", "--loop", "-o", "out.apng").stderr
    blue = np.array(by_pillow("out.apng")[0])[..., 2].mean((1, 2))
    assert np.abs(blue - np.roll(blue, 1)).max() < 24


def test_transparency_that_does_not_fit_is_warned_of():
    frames = waves()
    frames[:, :8, :, 3] = 0
    frames[:, 8:16, :, 3] = 255 * np.random.default_rng(1).integers(0, 2, (12, 8, SIZE[0]))
    save("in.apng", frames)
    assert "wrongly" in ingle("fit", "in.apng", "-o", "fitted.png").stderr
    alpha = rgba(SIZE, "play", "fitted.png", "--fps", 10, "--frames", 12)[..., 3]
    assert (alpha[:, :8] == 0).all() and (alpha[:, 16:] == 255).all()
    assert set(np.unique(alpha)) == {0, 255}


def test_refusals_name_their_cause():
    ingle("fire", "--size", "8x8", "--scale", 1, "--fps", 50, "--frames", 1441, "-o", "long.flc")
    assert json.loads(ingle("info", "--json", "long.flc").stdout)["frames"] == 1441
    assert "1440" in refusal("fit", "long.flc", "-o", "out.png")
    assert "past the end" in refusal("fit", "long.flc", "--start", 99, "-o", "out.png", status=2)
    assert not Path("out.png").exists()
    assert "1440 frames" in ingle("fit", "long.flc", "--frames", 1440, "-o", "out.png").stderr


@needs_samples
@pytest.mark.parametrize("output", ["fitted.png", "fitted.gif"])
def test_a_pixel_art_waterfall_is_exact(output):
    source = SAMPLES / "loops/waterfall-tile.gif"
    assert "exact" in ingle("fit", source, "-o", output).stderr
    played = rgba((16, 16), "play", output, "--fps", 10, "--frames", 5)
    assert np.array_equal(visible(played), by_pillow(source)[0])


@needs_samples
@unsanitized
def test_video_is_as_good_as_k_means():
    source = SAMPLES / "loops/bunny.mp4"
    ingle("fit", source, "--start", 1, "--seconds", 1, "-o", "fitted.png")
    played = rgba((800, 640), "play", "fitted.png", "--fps", 30, "--frames", 30)
    assert psnr(played, by_ffmpeg(source, (800, 640), "-ss", 1, "-t", 1)) > 31.6
