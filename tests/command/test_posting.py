"""WebP, a canvas, a video's quality and Matroska, each read back by another program."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from support import ROOT, ingle, refusal, rgba, tool

MILL = ROOT / "docs/images/mill.png"
SNOW = "animate", MILL, "--snow", "rect=71x51+13+7"
FIRE = "fire --preset doom --size 33x21 --transparent --start 1".split()


def decoded(path):
    """Each frame, and how many milliseconds it lasts."""
    frames, durations = [], []
    for frame in ImageSequence.Iterator(Image.open(path)):
        frames.append(np.asarray(frame.convert("RGBA")))
        durations.append(frame.info.get("duration"))
    return np.array(frames), durations


def seen(frames):
    return np.where(frames[..., 3:] == 0, 0, frames)


@pytest.mark.parametrize(
    "command, size", [(SNOW, (192, 108)), (FIRE, (33, 21))], ids=["snow", "fire"]
)
def test_a_webp_is_exact_whatever_the_threads(command, size):
    options = *command, "--fps", 8, "--frames", 9, "--scale", 1
    assert not ingle(*options, "--repeat", 3, "-o", "a.webp", env={"INGLE_THREADS": "4"}).stderr
    frames, durations = decoded("a.webp")
    assert (seen(frames) == seen(rgba(size, *options))).all() and durations == [125] * 9
    assert Image.open("a.webp").info["loop"] == 3
    ingle(*options, "--repeat", 3, "-o", "b.webp", env={"INGLE_THREADS": "1"})
    assert Path("a.webp").read_bytes() == Path("b.webp").read_bytes()


def test_a_webp_has_no_frame_that_a_browser_would_slow_and_keeps_its_length():
    ingle(*FIRE, "--fps", 200, "--seconds", 1, "-o", "a.webp")
    durations = decoded("a.webp")[1]
    assert min(durations[:-1]) > 10 and sum(durations) == 1000


def test_a_still_is_a_plain_webp_and_stored_frames_keep_their_times():
    ingle("convert", MILL, "-o", "a.webp")
    raw = tool(*"ffmpeg -v error -i a.webp -f rawvideo -pix_fmt rgba -".split())
    assert raw == Image.open(MILL).convert("RGBA").tobytes()
    frames = [Image.new("RGB", (5, 3), color) for color in ("red", "blue", "lime")]
    frames[0].save("a.gif", save_all=True, append_images=frames[1:], duration=[70, 900, 30], loop=0)
    ingle("convert", "a.gif", "-o", "b.webp")
    assert decoded("b.webp")[1] == [70, 900, 30]


def on_canvas(frames, scale, size):
    large = frames.repeat(scale, 1).repeat(scale, 2).astype(int)
    canvas = np.zeros((len(frames), size[1], size[0], 4), int)
    top, left = (size[1] - large.shape[1]) // 2, (size[0] - large.shape[2]) // 2
    canvas[:, top : top + large.shape[1], left : left + large.shape[2]] = (
        large * large[..., 3:] + 127
    ) // 255
    canvas[..., 3] = 255
    return canvas


@pytest.mark.parametrize("output", ["-", "a.gif", "a.apng"])
@pytest.mark.parametrize(
    "command, size, scale", [(SNOW, (192, 108), 2), (FIRE, (33, 21), 10)], ids=["snow", "fire"]
)
def test_a_canvas_centres_the_largest_whole_scale_on_black(command, size, scale, output):
    options = *command, "--fps", 8, "--frames", 3
    expected = on_canvas(rgba(size, *options, "--scale", 1), scale, (501, 220))
    if output == "-":
        frames = rgba((501, 220), *options, "--canvas", "501x220")
    else:
        assert not ingle(*options, "--canvas", "501x220", "-o", output).stderr
        frames = decoded(output)[0]
    assert (frames == expected).all()


@pytest.mark.parametrize("colors", [256, 1024])
def test_a_canvas_is_black_even_if_the_picture_has_no_room_for_it(colors):
    numbers = np.arange(1024).reshape(32, 32) % colors
    Image.fromarray(np.dstack([numbers % 256, numbers // 256, 0 * numbers + 9]).astype("u1")).save(
        "a.png"
    )
    frames = rgba((40, 70), "play", "a.png", "--frames", 1, "--canvas", "40x70")
    assert (frames == on_canvas(decoded("a.png")[0], 1, (40, 70))).all()


def test_a_picture_on_a_canvas_keeps_its_cycling_and_its_day_off_the_border():
    ingle(*SNOW, "--day", "auto", "-o", "plain.png")
    ingle(*SNOW, "--day", "auto", "--canvas", "200x120", "-o", "framed.png")
    moment = "--time", "19:00", "--start", 0.4, "--frames", 1
    expected = on_canvas(rgba((192, 108), "play", "plain.png", *moment), 1, (200, 120))
    assert (rgba((200, 120), "play", "framed.png", *moment) == expected).all()


def test_a_canvas_that_is_too_small_is_refused():
    assert "192x108 does not fit" in refusal("play", MILL, "--canvas", "100x200", "-o", "a.gif")
    assert "need -o" in refusal("play", MILL, "--canvas", "200x200", status=2)


def test_matroska_holds_h264_and_crf_trades_size():
    for crf in 10, 40:
        ingle(*SNOW, "--canvas", "640x360", "--frames", 4, "--crf", crf, "-o", f"{crf}.mkv")
    about = json.loads(tool(*"ffprobe -v error -of json -show_streams -show_format 10.mkv".split()))
    stream = about["streams"][0]
    assert (stream["codec_name"], stream["width"], stream["height"]) == ("h264", 640, 360)
    assert "matroska" in about["format"]["format_name"]
    assert Path("10.mkv").stat().st_size > 4 * Path("40.mkv").stat().st_size
    assert "0 to 51" in refusal(*SNOW, "--crf", 60, "-o", "a.mp4", status=2)
    ingle("title", "--text", "Hi", "--over", "10.mkv", "--crf", 45, "-o", "burned.mkv")
    assert b"crf=45" in Path("burned.mkv").read_bytes()
