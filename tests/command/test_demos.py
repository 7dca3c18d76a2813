"""The demos, through the command. The pages have tests of their own."""

import json
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import INGLE, ingle, pal8, refusal, rgba, stats, tool, wait_for
from terminals import Session
from windows import NO_GPU, window_of, xdotool

FALLS, TOWER, SCROLLER = (640, 480), (800, 600), (384, 216)
CONSOLE = 480, 270
EFFECTS = ["road", "grotto"]  # The demos of raster effects, which have that size.
SIZES = {"falls": FALLS, "tower": TOWER, "scroller": SCROLLER, **dict.fromkeys(EFFECTS, CONSOLE)}
each_demo = pytest.mark.parametrize("name", SIZES)


def frames(name, *arguments):
    return rgba(SIZES[name], "demo", name, "--scale", 1, *arguments)


def still(name, *arguments):
    return frames(name, "--frames", 1, *arguments)[0]


def brightness(picture):
    return (picture[..., :3] @ [0.299, 0.587, 0.114]).mean()


@pytest.mark.parametrize(
    "name, size",
    [*{**SIZES, "scroller": (1152, 648), **dict.fromkeys(EFFECTS, (960, 540))}.items()],
)
def test_a_demo_has_its_size_and_is_opaque(name, size):
    assert not ingle("demo", name, "-o", "demo.png").stderr
    picture = Image.open("demo.png").convert("RGBA")
    assert picture.size == size
    assert picture.getextrema()[3] == (255, 255)


@each_demo
def test_the_frame_at_a_time_depends_on_neither_fps_nor_start(name):
    direct = still(name, "--start", 7.5)
    assert not np.array_equal(direct, still(name, "--start", 7))
    for fps, start in (2, 0), (60, 7), (144, 7.375):
        count = round((7.5 - start) * fps) + 1
        assert np.array_equal(
            frames(name, "--fps", fps, "--start", start, "--frames", count)[-1], direct
        )


@pytest.mark.parametrize(
    "name, options",
    [
        ("falls", []),
        ("scroller", []),
        *((name, []) for name in EFFECTS),
        ("tower", []),
        ("tower", ["--zoom", 2.5]),
        ("tower", ["--zoom", 0.5]),
    ],
)
def test_gl_gives_the_same_pixels_as_software(name, options):
    options = [*options, "--start", 11, "--fps", 3, "--frames", 3]
    assert np.array_equal(frames(name, *options, "--renderer", "gl"), frames(name, *options))


@pytest.mark.parametrize("name", ["falls", "tower"])
def test_night_is_under_60_percent_as_bright_as_noon(name):
    noon, dusk, night = (
        brightness(still(name, "--time", at)) for at in ("12:00", "18:45", "23:00")
    )
    assert night < dusk < noon
    assert night < 0.6 * noon


@pytest.mark.parametrize("name", ["falls", "tower"])
def test_a_day_lasts_two_minutes(name):
    # 40 s is a third of the day, and a whole number of the falls' loops.
    later = still(name, "--time", "20:00", "--start", 40)
    assert np.array_equal(later, still(name, "--time", "04:00"))


@pytest.mark.parametrize(
    "name, seconds", [("tower", 120), ("scroller", 32), *((name, 32) for name in EFFECTS)]
)
def test_a_loop_has_its_length_and_joins_up(name, seconds):
    assert len(frames(name, "--loop", "--fps", "1/8")) == seconds // 8
    assert np.array_equal(still(name, "--start", seconds + 3), still(name, "--start", 3))
    assert f"{seconds} s" in refusal("demo", name, "--loop", "--seconds", 5, "-o", "-", status=2)


def test_no_gap_opens_between_the_scrollers_layers():
    assert not (frames("scroller", "--loop", "--fps", 1.5) == [255, 0, 255, 255]).all(-1).any()


def test_the_roads_sky_has_over_256_colours_and_no_gap_opens_in_a_lap():
    lap = frames("road", "--loop", "--fps", 1)
    assert not (lap == [255, 0, 255, 255]).all(-1).any()
    for frame in lap:
        assert len(np.unique(frame[:100].view(np.uint32))) > 256


def difference(first, second):
    """The mean error of a channel, out of 255."""
    return np.abs(first[..., :3].astype(int) - second[..., :3]).mean()


@pytest.mark.parametrize("name", EFFECTS)
def test_the_step_across_the_end_of_the_loop_is_like_its_neighbours(name):
    run = frames(name, "--start", 31.875, "--fps", 16, "--frames", 4)
    before, across, after = map(difference, run, run[1:])
    assert 0 < across < 1.25 * max(before, after)


@pytest.mark.parametrize("name", EFFECTS)
@pytest.mark.parametrize(
    "ending, error",
    [
        ("png", 0),
        ("apng", 0),
        ("webp", 0),
        ("bmp", 4),
        ("gif", 4),
        ("flc", 4),
        ("y4m", 2),
        ("mp4", 8),
    ],
)
def test_banded_frames_play_into_each_kind_of_file(name, ending, error):
    count = 1 if ending in ("png", "bmp") else 2
    run = "--start", 5, "--fps", 10, "--frames", count
    path = f"demo.{ending}"
    ingle("demo", name, "--scale", 1, *run, "-o", path)
    if ending in ("flc", "y4m", "mp4"):
        raw = tool("ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", "rgb24", "-")
        last = np.frombuffer(raw, np.uint8).reshape(-1, 270, 480, 3)[count - 1]
    else:
        picture = Image.open(path)
        picture.seek(count - 1)
        last = np.array(picture.convert("RGB"))
    assert difference(last, frames(name, *run)[-1]) <= error


@pytest.mark.parametrize("name", EFFECTS)
@pytest.mark.parametrize("renderer", ["gl", "software"])
def test_banded_frames_show_exactly_in_a_window(display, name, renderer):
    # So slow that it stays on its first frame.
    options = "--speed", "0.00001", "--scale", 1, "--renderer", renderer
    with window_of(INGLE, "demo", name, *options, env=NO_GPU) as window:
        window.wait_to_show(still(name)[..., :3])
        window.quit()


@pytest.mark.parametrize("name", EFFECTS)
def test_banded_frames_show_exactly_in_a_terminal(name):
    with Session("demo", name, "--speed", "0.00001", size=(160, 45)) as session:
        session.until(session.frames)
    assert np.array_equal(session.screen(), still(name)[1::3, 1::3, :3])


@pytest.mark.parametrize("name", EFFECTS)
def test_banded_frames_are_reduced_for_indices_and_a_page(name):
    indices, palettes = pal8(CONSOLE, "demo", name, "--scale", 1, "--frames", 1)
    assert difference(palettes[0][indices[0]], still(name)) <= 4
    assert "reduced to 256" in ingle("demo", name, "--frames", 2, "-o", "demo.html").stderr
    assert "<canvas" in Path("demo.html").read_text()


def test_the_falls_move_all_day_by_the_palette_alone():
    indices, palettes = pal8(FALLS, "demo", "falls", "--fps", "1/7", "--seconds", 120)
    assert (indices == indices[0]).all()
    assert len({palette.tobytes() for palette in palettes}) == len(palettes)
    assert stats("demo", "falls", "--frames", 10)["pixels_drawn"] == 0


def test_a_frame_of_the_falls_uploads_only_its_palette():
    run = "demo", "falls", "--renderer", "gl", "--fps", 15, "--frames"
    assert stats(*run, 6)["bytes_uploaded"] - stats(*run, 1)["bytes_uploaded"] == 5 * 1024


@pytest.mark.parametrize("path", ["falls.lbm", "falls.iff", "falls.png"])
def test_the_saved_falls_cycle_as_the_demo_does(path):
    assert not ingle("demo", "falls", "--time", "21:30", "-o", path).stderr
    played = pal8(FALLS, "play", path, "--loop", "--fps", 15)
    shown = pal8(FALLS, "demo", "falls", "--time", "21:30", "--loop", "--fps", 15)
    assert len(shown[0]) == 24
    assert np.array_equal(played[0], shown[0]) and np.array_equal(played[1], shown[1])


def test_the_saved_falls_have_no_more_ranges_than_grafx2_keeps():
    ingle("demo", "falls", "--scale", 2, "-o", "falls.lbm")
    data = Path("falls.lbm").read_bytes()
    assert struct.unpack_from(">HH", data, data.index(b"BMHD") + 8) == (1280, 960)
    assert data[: data.index(b"BODY")].count(b"CRNG") == 16
    rates = {
        each["rate"] for each in json.loads(ingle("info", "falls.lbm", "--json").stdout)["cycles"]
    }
    assert rates == {15, 7.5, 1.875}


def test_numbered_files_get_the_frames_of_the_falls():
    ingle("demo", "falls", "--fps", 5, "--frames", 2, "-o", "frame%02d.png")
    for number, expected in enumerate(frames("falls", "--fps", 5, "--frames", 2)):
        assert np.array_equal(Image.open(f"frame{number:02}.png").convert("RGBA"), expected)


def test_a_gif_of_the_falls_is_one_loop_at_the_hour():
    assert not ingle("demo", "falls", "--time", "06:00", "-o", "falls.gif").stderr
    assert Path("falls.gif").stat().st_size < 1_500_000
    loop = frames("falls", "--time", "06:00", "--loop", "--fps", 15)
    gif, milliseconds = Image.open("falls.gif"), 0
    assert gif.n_frames == len(loop)
    for number, expected in enumerate(loop):
        gif.seek(number)
        milliseconds += gif.info["duration"]
        assert np.array_equal(gif.convert("RGBA"), expected)
    assert milliseconds == 1600


@pytest.mark.parametrize("time", ["06:15", "12:00", "18:45", "23:00"])
def test_a_running_tower_frame_draws_under_15_percent_of_the_screen(time):
    run = "demo", "tower", "--time", time, "--format", "pal8", "--frames"
    drawn = stats(*run, 121)["pixels_drawn"] - stats(*run, 1)["pixels_drawn"]
    assert 0 < drawn / 120 < 0.15 * 800 * 600


def test_the_towers_light_is_the_palettes():
    noon, night = (
        pal8(TOWER, "demo", "tower", "--time", at, "--frames", 1) for at in ("12:00", "23:00")
    )
    assert (noon[0] == night[0]).mean() > 0.9
    assert (noon[1][0][noon[0]] != night[1][0][night[0]]).any(-1).mean() > 0.9


def test_the_towers_rooms_light_one_group_after_another():
    run = "demo", "tower", "--time", "16:50", "--fps", 1, "--seconds", 17
    groups = pal8(TOWER, *run)[1][:, 26:182, :3].reshape(-1, 6, 78).astype(int)
    # Daylight only fades at this hour, so a group that brightens has had its lamps lit.
    lit = (np.diff(groups.sum(2), axis=0) > 0).argmax(0)
    assert list(lit) == sorted(set(lit)) and len(lit) == 6


def test_zoom_magnifies_the_foot_of_the_tower():
    foot = still("tower")[300:, 200:600]
    assert np.array_equal(still("tower", "--zoom", 2), foot.repeat(2, 0).repeat(2, 1))


def test_wrong_usage_is_explained():
    assert "falls|tower|scroller|pages" in refusal("demo", "castle", status=2)
    assert "0.125 to 16" in refusal("demo", "tower", "--zoom", 0.1, status=2)
    assert "--scale" in ingle("demo", "falls", "--zoom", 2, "-o", "a.png").stderr
    assert "no day" in ingle("demo", "scroller", "--time", "09:00", "-o", "a.png").stderr


@pytest.mark.parametrize("renderer", ["gl", "software"])
def test_the_tower_pans_and_zooms_in_a_window(display, renderer):
    # So slow that it stays on its first frame.
    options = "--time", "12:00:01", "--speed", "0.00001", "--scale", 1, "--renderer", renderer
    whole = still("tower", "--time", "12:00:01")[..., :3]
    with window_of(INGLE, "demo", "tower", *options, env=NO_GPU) as window:
        window.wait_to_show(whole)
        pointer = "mousemove", "--window", window.id
        xdotool(*pointer, 400, 300, "mousedown", 1, *pointer, 430, 320, "mouseup", 1)
        wait_for(lambda: np.array_equal(window.shot()[20:, 30:], whole[:-20, :-30]))
        panned = window.shot()
        xdotool("click", 4)
        wait_for(lambda: (window.shot() != panned).any(-1).mean() > 0.5)
        window.quit()
