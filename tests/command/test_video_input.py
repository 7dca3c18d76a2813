"""Video and numbered frames as input, against what ffmpeg decodes."""

import json
import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import INGLE, ingle, pal8, refusal, rgba, tool, wait_for

ALPHA = "-vf format=rgba,geq=r=X*4:g=Y*4:b=N*4:a=X+N"


def make(name, options="", size="48x32"):
    """Two seconds at 30 a second, with a key frame in every 12."""
    source = f"-f lavfi -i testsrc=s={size}:r=30:d=2 -f lavfi -i sine=d=2"
    tool(*f"ffmpeg -v error {source} -g 12 {options}".split(), f"file:{name}")


def decoded(name, size=(48, 32)):
    decoder = "-c:v libvpx-vp9" if name.endswith(".webm") else ""
    command = f"ffmpeg -v error {decoder} -i {name} -vsync passthrough -f rawvideo -pix_fmt rgba -"
    return np.frombuffer(tool(*command.split()), np.uint8).reshape(-1, size[1], size[0], 4)


@pytest.mark.parametrize(
    "name, options",
    [
        ("a.mp4", ""),
        ("a.mkv", ""),
        ("a.ts", "-bf 2 -output_ts_offset 1000"),
        ("a.avi", "-bf 2"),
        ("a.webm", f"{ALPHA} -pix_fmt yuva420p -cpu-used 8"),
        ("a.mov", f"{ALPHA} -c:v prores_ks -profile:v 4444"),
    ],
)
def test_frames_are_ffmpegs_in_order_and_after_going_back(name, options):
    make(name, options, "49x33")
    expected = decoded(name, (49, 33))
    frames = rgba((49, 33), "play", name, "--fps", 30, "--start", 1, "--frames", 60)
    assert np.array_equal(frames, np.roll(expected, -30, axis=0))


@pytest.mark.parametrize("name", ["a.mp4", "a.ts"])
def test_a_far_jump_lands_on_its_frame(name):
    make(name, "-vf scale=1280:720 -c:v libx264 -preset superfast -pix_fmt yuv420p")
    frames = rgba((1280, 720), "play", name, "--fps", 30, "--start", 1.9, "--frames", 2)
    assert np.array_equal(frames, decoded(name, (1280, 720))[57:59])


def test_a_variable_rate_keeps_each_frames_time():
    make("a.mp4", "-vf select=lt(n\\,3)+gte(n\\,10) -vsync vfr")
    frames = rgba((48, 32), "play", "a.mp4", "--fps", 30, "--frames", 12)
    assert np.array_equal(frames, decoded("a.mp4")[[0, 1] + [2] * 8 + [3, 4]])


def test_a_name_is_only_text_and_a_pipe_works():
    make("concat:a%d.mp4")
    for name in "concat:a%d.mp4", "-":
        result = ingle("info", name, "--json", input=Path("concat:a%d.mp4").read_bytes())
        assert json.loads(result.stdout)["frames"] == 60


def test_a_cut_video_warns_and_no_ffmpeg_is_explained():
    make("a.mkv")
    assert "apt install ffmpeg" in refusal("info", "a.mkv", env={"PATH": "/nonexistent"})
    os.truncate("a.mkv", os.path.getsize("a.mkv") * 2 // 3)
    assert "cut short" in ingle("info", "a.mkv").stderr


@pytest.mark.parametrize("name", ["a.jpg", "a.webp"])
def test_a_still_is_a_picture_a_mask_and_a_palette(name):
    make(name, "-frames:v 1")
    assert np.array_equal(rgba((48, 32), "play", name, "--frames", 1), decoded(name))
    ingle("fire", "--mask", name, "--palette", name, "--frames", 1, "-o", "fire.png")


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="needs /proc")
def test_a_signal_leaves_no_child():
    make("a.mp4", size="320x240")
    command = [INGLE, "play", "a.mp4", "--seconds", "9999", "-o", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as player:
        player.stdout.read(1)
        tasks = Path(f"/proc/{player.pid}/task")
        children = wait_for(lambda: "".join(f.read_text() for f in tasks.glob("*/children")))
        player.send_signal(signal.SIGTERM)
        player.communicate(timeout=30)
    assert not any(os.path.exists(f"/proc/{child}") for child in children.split())


def test_numbered_frames_keep_indices_and_faults_name_the_file():
    for number in 1, 2, 3:
        frame = Image.new("P", (4, 2), number * 7)
        frame.putpalette([number, 0, 0] * 256)
        frame.save(f"f{number:02}.png")
    indices, palettes = pal8((4, 2), "play", "f%02d.png", "--fps", 25, "--frames", 3)
    assert list(indices[:, 0, 0]) == [7, 14, 21] and list(palettes[:, 0, 0]) == [1, 2, 3]
    for output in "f02.png", "./f%02d.png":
        assert "being read" in refusal("convert", "f%02d.png", "-o", output, status=2)
    Image.new("P", (5, 2)).save("f02.png")
    assert "f02.png: it is 5x2" in refusal("convert", "f%02d.png", "-o", "a.gif")
    os.remove("f02.png")
    assert "f02.png: it is missing" in refusal("info", "f%02d.png")


def test_a_video_is_not_converted_over_itself_since_its_sound_would_go():
    make("a.mp4")
    assert "being read" in refusal("convert", "a.mp4", "-o", "a.mp4", status=2)
