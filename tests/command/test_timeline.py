"""Days, loops of palettes and lists of entries, through the command and in a PNG."""

import json
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from picture_files import png_chunk
from PIL import Image, ImageSequence
from support import ingle, pal8, rgba, tool, unsanitized
from test_page import SIZE, TIMES, save_scene, visit

SECOND = 705_600_000
INDICES = np.arange(SIZE[0] * SIZE[1], dtype=np.uint8).reshape(SIZE[::-1]) % 16
KEYS = np.random.default_rng(5).integers(0, 256, (4, 16, 4), np.uint8) | np.uint8([0, 0, 0, 255])


def save_loop(path, durations=(100, 50, 200, 70)):
    """KEYS as a loop, written from the specification in docs/formats.md."""
    ticks = [each * SECOND // 1000 for each in durations]
    histories = KEYS.transpose(1, 0, 2).copy()
    histories[..., [0, 2]] -= histories[..., [1]]
    body = struct.pack(">4Q", 0, *ticks[:-1]) + histories.tobytes()
    motion = struct.pack(">BBHHHIQ", 1, 1, 16, 4, 0, 0, sum(ticks)) + zlib.compress(body)
    rows = b"".join(b"\0" + row.tobytes() for row in INDICES)
    Path(path).write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + png_chunk(b"IHDR", struct.pack(">IIBBBBB", *SIZE, 8, 3, 0, 0, 0))
        + png_chunk(b"PLTE", KEYS[0, :, :3].tobytes())
        + png_chunk(b"inGL", motion)
        + png_chunk(b"IDAT", zlib.compress(rows))
        + png_chunk(b"IEND")
    )


def info(path):
    return json.loads(ingle("info", path, "--json").stdout)


@pytest.mark.parametrize("verb", ["play", "convert"])
@pytest.mark.parametrize("name", ["out.gif", "out.apng"])
def test_a_loop_becomes_one_frame_for_each_key(verb, name):
    save_loop("loop.png")
    assert not ingle(verb, "loop.png", "-o", name).stderr
    frames = [
        (np.array(frame.convert("RGBA")), frame.info["duration"])
        for frame in ImageSequence.Iterator(Image.open(name))
    ]
    assert [duration for _, duration in frames] == [100, 50, 200, 70]
    assert np.array_equal([pixels for pixels, _ in frames], KEYS[:, INDICES])


def test_converting_a_steady_loop_to_raw_frames_gives_each_once():
    save_loop("loop.png", [40] * 4)
    assert np.array_equal(rgba(SIZE, "convert", "loop.png"), KEYS[:, INDICES])


def test_a_loop_survives_scaling_and_keying_and_is_a_still_to_others():
    save_loop("loop.png")
    key = KEYS[2, 5, :3].tobytes().hex()
    assert not ingle("convert", "loop.png", "--scale", 2, "--key", key, "-o", "big.png").stderr
    expected = KEYS[:, INDICES].repeat(2, 1).repeat(2, 2)
    shown = rgba((32, 24), "play", "big.png", "--start", 0.2, "--frames", 1)[0]
    clear = shown[..., 3] == 0
    assert np.array_equal(clear, (expected[2] == KEYS[2, 5]).all(-1))
    assert np.array_equal(shown[~clear], expected[2][~clear])
    assert np.array_equal(Image.open("big.png").convert("RGBA"), expected[0])
    assert tool("convert", "big.png", "-depth", 8, "rgba:-") == expected[0].tobytes()
    decoded = tool(*"ffmpeg -v error -i big.png -f rawvideo -pix_fmt rgba -".split())
    assert decoded == expected[0].tobytes()


def test_a_loop_is_described_and_has_no_hour():
    save_loop("loop.png")
    facts = info("loop.png")
    assert (facts["period"], facts["loop"]) == (0.42, 0.42)
    assert facts["timeline"] == [0, 0.1, 0.15, 0.35]
    text = ingle("info", "loop.png").stdout.decode()
    assert "4 palettes in a loop of 0.42 s" in text and "period    0.42 s" in text
    for verb in "play", "convert":
        assert "has no day" in ingle(verb, "loop.png", "--time", "03:00", "-o", "b.png").stderr
        assert info("b.png")["loop"] == 0.42
    assert "has no day" in ingle("play", "loop.png", "--day-length", 2, "-o", "b.gif").stderr
    assert "no loop of palettes" in ingle("convert", "loop.png", "-o", "b.lbm").stderr


def test_a_wrong_checksum_gives_the_still_and_one_warning():
    save_loop("loop.png")
    data = bytearray(Path("loop.png").read_bytes())
    data[data.index(b"inGL") + 30] ^= 1
    Path("loop.png").write_bytes(data)
    result = ingle("info", "loop.png", "--json")
    assert result.stderr.count("\n") == 1 and "damaged" in result.stderr
    assert json.loads(result.stdout)["timeline"] == []


def test_a_png_plays_as_the_scene_that_it_was_made_from():
    save_scene("scene.json")
    assert not ingle("convert", "scene.json", "-o", "scene.png").stderr
    options = "--day-length", 1, "--frames", 30, "--fps", 7, "--blend"
    assert np.array_equal(
        rgba(SIZE, "play", "scene.png", *options), rgba(SIZE, "play", "scene.json", *options)
    )


def test_a_day_runs_from_the_time_and_a_file_holds_one():
    save_scene("scene.json")
    day = "play", "scene.json", "--day-length", 2, "--time", "06:00", "--fps", 2
    ingle(*day, "--cycle", "200-201@1", "-o", "day.rgba")
    frames = np.fromfile("day.rgba", np.uint8).reshape(-1, SIZE[1], SIZE[0], 4)
    for frame, hour in zip(frames, ["06:00", "12:00", "18:00", "00:00"], strict=True):
        still = "play", "scene.json", "--cycle", "200-201@1", "--time", hour, "--frames", 1
        assert np.array_equal(frame, rgba(SIZE, *still)[0])
    # Seven entries at 3 steps a second make no whole turn in a day, until the rate is moved.
    result = ingle(*day, "--cycle", "0-6@3", "-o", "day.rgba")
    assert (
        "to loop in 2.00 s" in result.stderr and len(Path("day.rgba").read_bytes()) == frames.size
    )


def test_the_falls_keep_their_day_unless_an_hour_is_chosen():
    for options, keys in (["-o", "a.png"], 9), (["--time", "09:00", "-o", "b.png"], 0):
        assert not ingle("demo", "falls", *options).stderr
        assert len(info(options[-1])["timeline"]) == keys
    assert not ingle("demo", "falls", "-o", "c.lbm").stderr


@pytest.mark.parametrize("name", ["list.png", "list.apng", "list.lbm"])
def test_a_list_of_entries_cycles_in_its_order_and_is_kept(name):
    save_loop("loop.png")
    ingle("convert", "loop.png", "-o", "still.bmp")
    assert not ingle("convert", "still.bmp", "--cycle", "3,12-10,7@15", "-o", name).stderr
    assert info(name)["cycles"][0]["cells"] == [3, 12, 11, 10, 7]
    for source in ["still.bmp", "--cycle", "3,12-10,7@15"], [name]:
        _, (before, after) = pal8(SIZE, "play", *source, "--fps", 15, "--frames", 2)
        expected = before.copy()
        expected[[12, 11, 10, 7, 3]] = before[[3, 12, 11, 10, 7]]
        assert np.array_equal(after, expected)


@pytest.mark.parametrize(
    "text, words",
    [
        ("3,7,3@5", "entry 3 is in the list twice"),
        ("3,1-9@5", "entry 3 is in the list twice"),
        ("3,256@5", "entry 256 is not within 0 to 255"),
        ("-1,4@5", "entry -1 is not within"),
        ("3,,4@5", "expected"),
        ("3,4", "expected"),
        ("3,4@0", "rate of 0"),
    ],
)
def test_a_bad_list_is_refused(text, words):
    assert words in ingle("play", "a.png", f"--cycle={text}", status=2).stderr


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.apng", "a.lbm", "a.iff", "a.html"])
def test_passing_the_limits_of_grafx2_is_warned_of_once(name):
    ranges = [f"--cycle={2 * i}-{2 * i + 1}@15" for i in range(17)]
    for cycles, passes in [
        (ranges[:16], False),
        (ranges, True),
        (["--cycle=0-3@71"], False),
        (["--cycle=0-3@75", "--cycle=4-7@90"], True),
        (["--cycle=0-3@-15/64"], True),
    ]:
        warnings = ingle("convert", "blue", *cycles, "-o", name).stderr.splitlines()
        assert ["GrafX2" in line for line in warnings] == [True] * (passes and name != "a.html")


@unsanitized
def test_a_page_plays_a_loop_with_no_slider(chromium):
    save_loop("loop.png")
    ingle("play", "loop.png", "--cycle", "3,9,5@7", "-o", "loop.html")
    seen = visit("loop.html", chromium)
    assert not seen["slider"]
    for shot, time in zip(seen["shots"], TIMES):
        options = "--cycle", "3,9,5@7", "--start", time, "--frames", 1
        assert np.array_equal(shot, rgba(SIZE, "play", "loop.png", *options)[0])


@unsanitized
def test_a_page_runs_the_day(chromium):
    save_scene("scene.json")
    day = "play", "scene.json", "--day-length", 3, "--time", "09:15"
    assert not ingle(*day, "-o", "day.html").stderr
    *shots, moved = visit("day.html", chromium)["shots"]
    for shot, time in zip(shots, TIMES, strict=True):
        assert np.array_equal(shot, rgba(SIZE, *day, "--start", time, "--frames", 1)[0])
    options = "--time", "19:30", "--start", TIMES[-1], "--blend", "--frames", 1
    assert np.array_equal(moved, rgba(SIZE, "play", "scene.json", *options)[0])
