"""The command in a real window, with each renderer."""

import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import INGLE, SAMPLES, ingle, needs_samples, refusal, rgba, stats, wait_for
from windows import NO_GL, NO_GPU, window_of, xdotool

COLORS = np.array([[250, 10, 20], [10, 240, 30], [20, 30, 230], [255, 255, 255]], np.uint8)
STRIPES = np.tile(np.arange(4, dtype=np.uint8), (30, 10))


def save(name, indices):
    picture = Image.fromarray(indices.astype(np.uint8), "P")
    picture.putpalette(COLORS.tobytes())
    picture.save(name)
    return name


def scaled(picture, scale):
    return picture.repeat(scale, 0).repeat(scale, 1)


def centred(picture, width, height):
    canvas = np.zeros((height, width, 3), np.uint8)
    rows, columns = picture.shape[:2]
    top, left = (height - rows) // 2, (width - columns) // 2
    canvas[top : top + rows, left : left + columns] = picture
    return canvas


def totals(errors):
    return dict(line.split(": ", 1) for line in errors.splitlines())


def pause_and_save(window):
    # Keys are taken in order, so once the file is there the pause has been too.
    window.press("space", "s")
    path = wait_for(lambda: next(Path().glob("ingle-*.png"), None))
    return np.asarray(Image.open(path).convert("RGB"))


def toggle_palette(window, picture):
    window.press("p")
    wait_for(lambda: not np.array_equal(window.shot(), picture))
    window.press("p")
    window.wait_to_show(picture)


@pytest.fixture(params=["gl", "software"])
def renderer(request):
    return request.param


@pytest.fixture
def show(display, renderer):
    return lambda *arguments: window_of(INGLE, *arguments, "--renderer", renderer, env=NO_GPU)


@pytest.fixture
def show_in_software(display):
    return lambda *arguments: window_of(INGLE, *arguments, "--renderer", "software", env=NO_GPU)


def test_a_checkerboard_fills_1920_by_1080_at_five_times_and_comes_back(show):
    board = np.indices((200, 320)).sum(0) % 2
    with show("play", save("board.png", board), "--scale", 1) as window:
        window.wait_to_show(COLORS[board])
        window.press("f")
        window.wait_to_show(centred(scaled(COLORS[board], 5), 1920, 1080))
        window.press("f")
        window.wait_to_show(COLORS[board])
        assert window.quit() == ""


def test_sharp_fills_the_window_and_scanlines_halve_every_other_row(show):
    with show("play", save("a.png", STRIPES), "--scale", 2, "--sharp", "--scanlines") as window:
        lined = scaled(COLORS[STRIPES], 2) * np.tile([1, 0.5], 30)[:, None, None]
        wait_for(lambda: abs(window.shot() - lined).max() <= 2)
        xdotool("windowsize", "--sync", window.id, 180, 135)
        # At 4.5 times, nine columns hold two stripes of four, and one that is half of each.
        wanted = np.array([COLORS[0]] * 4 + [COLORS[:2].mean(0)] + [COLORS[1]] * 4)
        wait_for(lambda: abs(window.shot()[0, :9] - wanted).max() <= 16)
        assert window.quit() == ""


def test_a_still_picture_follows_resizing_and_otherwise_idles(show, renderer):
    with show("play", save("a.png", STRIPES), "--scale", 2, "--stats") as window:
        window.wait_to_show(scaled(COLORS[STRIPES], 2))
        xdotool("windowsize", window.id, 170, 101)
        window.wait_to_show(centred(scaled(COLORS[STRIPES], 3), 170, 101))
        xdotool("windowunmap", "--sync", window.id, "windowmap", "--sync", window.id)
        window.wait_to_show(centred(scaled(COLORS[STRIPES], 3), 170, 101))
        time.sleep(0.3)
        done = totals(window.quit("Escape"))
    assert done["renderer"] == renderer
    assert int(done["frames"]) <= 3
    assert int(done["bytes_uploaded"]) + int(done["pixels_expanded"]) <= 3 * STRIPES.size + 1024


def test_a_picture_cycles_pauses_shows_its_palette_and_saves(show):
    turns = [scaled(np.roll(COLORS, turn, 0)[STRIPES], 2) for turn in range(4)]
    with show("play", save("a.png", STRIPES), "--cycle", "0-3@7", "--scale", 2) as window:
        window.wait_to_show(turns[1])
        window.wait_to_show(turns[2])
        saved = pause_and_save(window)
        assert any(np.array_equal(saved, turn) for turn in turns)
        window.wait_to_show(saved)
        time.sleep(0.2)
        assert np.array_equal(window.shot(), saved)
        toggle_palette(window, saved)
        window.press("space")
        window.wait_to_move()
        window.quit()


def test_true_colour_is_shown_saved_and_overlaid(show):
    noise = np.random.default_rng(2).integers(0, 256, (40, 60, 3), np.uint8)
    Image.fromarray(noise).save("noise.png")
    with show("play", "noise.png", "--scale", 2) as window:
        window.wait_to_show(scaled(noise, 2))
        toggle_palette(window, scaled(noise, 2))
        assert np.array_equal(pause_and_save(window), scaled(noise, 2))
        window.quit()


@needs_samples
@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.glob("amiga/*.iff")))
def test_an_amiga_picture_equals_its_reference(show, renderer, name):
    path = SAMPLES / "amiga" / name
    reference = np.asarray(Image.open(path.with_suffix(".png")).convert("RGB"))
    play = "play", path, "--scale", 1
    raw = rgba(reference.shape[1::-1], *play, "--frames", 1, "--renderer", renderer, env=NO_GPU)
    assert np.array_equal(raw[0, ..., :3], reference)
    with show(*play) as window:
        window.wait_to_show(reference)
        toggle_palette(window, reference)
        window.quit()


def test_a_scene_looks_as_it_is_saved_and_follows_a_drag(show):
    with show("demo", "tower", "--zoom", 2, "--fps", 5, "--scale", 1) as window:
        saved = pause_and_save(window)
        window.wait_to_show(saved)
        toggle_palette(window, saved)
        drag = "mousedown", 1, "mousemove_relative", 40, 0, "mouseup", 1
        xdotool("mousemove", "--window", window.id, 400, 300, *drag)
        # The sky, and whatever is pinned to the screen, need not follow.
        wait_for(lambda: (window.shot()[:, 40:] == saved[:, :-40]).all(2).mean() > 0.9)
        window.quit()


def test_fire_burns(show):
    with show("fire", "--preset", "vga", "--scale", 1) as window:
        window.wait_to_move()
        red, green, blue = window.shot().astype(int).transpose(2, 0, 1)
        assert red[-10:].mean() > 128 > red[:10].mean()
        assert (red >= green).all() and (red >= blue).all()
        assert window.quit() == ""


def test_a_click_lights_a_flame_that_the_arrows_bend_and_shorten(show_in_software):
    fire = "fire", "--preset", "mac", "--taps", 4, "--decay", 4, "--size", "64x120", "--scale", 2
    with show_in_software(*fire) as window:

        def lit():
            """The columns that burn six rows above the click."""
            return window.shot()[2 * 24, ::2, 0].nonzero()[0]

        xdotool("mousemove", "--window", window.id, 2 * 32, 2 * 30, "click", 1)
        wait_for(lambda: 32 in lit())
        window.press("Right", "Right")
        wait_for(lambda: len(columns := lit()) and columns.min() > 32)
        window.press(*["Left"] * 4)
        wait_for(lambda: len(columns := lit()) and columns.max() < 32)
        window.press(*["Down"] * 12)
        wait_for(lambda: not window.shot()[2 * 90].any())
        window.press(*["Up"] * 12)
        wait_for(lambda: window.shot()[2 * 90].any())


@pytest.fixture
def window_manager(display, tmp_path):
    command = "openbox", "--startup", f"touch '{tmp_path}/ready'"
    home = {**os.environ, "HOME": str(tmp_path)}
    manager = subprocess.Popen(command, env=home, stdout=subprocess.DEVNULL)
    try:
        wait_for(Path("ready").exists)
        yield
    finally:
        manager.terminate()
        manager.wait()


def test_a_window_manager_gives_the_full_screen_and_takes_it_back(show_in_software, window_manager):
    with show_in_software("play", save("a.png", STRIPES), "--scale", 4, "--fullscreen") as window:
        window.wait_to_show(centred(scaled(COLORS[STRIPES], 36), 1920, 1080))
        window.press("f")
        wait_for(lambda: window.geometry()[2:] == (160, 120))
        window.quit()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_an_idle_window(show_in_software, number):
    with show_in_software("play", save("a.png", STRIPES), "--scale", 2) as window:
        window.wait_to_show(scaled(COLORS[STRIPES], 2))
        window.process.send_signal(number)
        assert window.process.wait(30) == -number


def test_gl_works_where_there_is_only_es(display):
    play = "play", save("a.png", STRIPES), "--scale", 2, "--renderer", "gl"
    with window_of(INGLE, *play, env={"SDL_OPENGL_LIBRARY": "./missing.so"}) as window:
        window.wait_to_show(scaled(COLORS[STRIPES], 2))
        assert window.quit() == ""


@pytest.mark.parametrize("asked", ["auto", "software"])
def test_an_emulated_gl_is_used_only_when_asked_for(display, asked):
    play = "play", save("a.png", STRIPES), "--scale", 2, "--renderer", asked, "--stats"
    with window_of(INGLE, *play, env={"LIBGL_ALWAYS_SOFTWARE": "1"}) as window:
        window.wait_to_show(scaled(COLORS[STRIPES], 2))
        done = totals(window.quit())
    assert (done["renderer"], done["bytes_uploaded"]) == ("software", "0")


def test_without_gl_auto_is_software_and_asking_for_gl_fails(display):
    play = "play", save("a.png", STRIPES), "--scale", 1, "--frames", 1
    assert totals(ingle(*play, "--stats", env=NO_GL).stderr)["renderer"] == "software"
    for output in [], ["-o", "out.png"]:
        assert "OpenGL does not work" in refusal(*play, "--renderer", "gl", *output, env=NO_GL)


def test_no_display_is_one_line_unless_a_driver_is_named(monkeypatch):
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
    fire = "fire", "--preset", "vga", "--frames", 2
    assert "no display" in refusal(*fire, "--display", "window")
    assert ingle(*fire, env={"SDL_VIDEODRIVER": "dummy"}).stderr == ""


@pytest.mark.parametrize(
    "size, source",
    [((17, 9), "fire --size 17x9"), ((800, 600), "demo tower --zoom 0.7 --fps 2")],
)
def test_gl_needs_no_display_to_write_what_software_does(size, source):
    command = size, *source.split(), "--frames", 3
    assert np.array_equal(rgba(*command, "--renderer", "gl"), rgba(*command))


def test_a_frame_of_cycling_uploads_1_kib_and_a_repeat_nothing():
    cycling = "play", save("a.png", STRIPES), "--cycle", "0-3@10", "--frames", 60
    done = stats(*cycling, "--renderer", "gl")
    assert done["renderer"] == "gl"
    assert done["bytes_uploaded"] == STRIPES.size + 10 * 1024
    assert done["pixels_drawn"] == done["pixels_expanded"] == 0
