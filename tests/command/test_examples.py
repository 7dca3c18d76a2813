"""The programs in examples/, each in a real window."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from support import BUILD, ROOT, wait_for
from windows import NO_GL, NO_GPU, window_of, xdotool

EXAMPLES = BUILD / "examples"


def shrink(window, width, height):
    xdotool("windowsize", "--sync", window.id, width, height)


def test_bricks_follows_the_keys_and_the_mouse(display):
    with window_of(EXAMPLES / "bricks", env=NO_GL) as window:

        def bat():
            """The middle of the bat, which is the only white thing 40 wide in its rows."""
            white = (window.shot()[189] == 255).all(1).nonzero()[0]
            return len(white) == 40 and white[20]

        shrink(window, 320, 200)
        xdotool("mousemove", "--window", window.id, 100, 50)
        wait_for(lambda: bat() == 100)
        window.keyboard("keydown", "Left")
        try:
            wait_for(lambda: bat() == 20)
        finally:
            xdotool("keyup", "Left")
        assert window.quit("Escape") == ""


def test_plasma_moves_and_fills_4_to_3(display):
    with window_of(EXAMPLES / "plasma", env=NO_GL) as window:
        width, height = window.geometry()[2:]
        assert width * 3 == height * 4
        shrink(window, 320, 240)
        wait_for(lambda: window.shot().any(2).all())
        window.wait_to_move()
        assert window.quit("Escape") == ""


def test_own_window_moves_and_keeps_its_events(display):
    with window_of(EXAMPLES / "own_window") as window:
        shrink(window, 320, 200)
        window.wait_to_move()
        assert window.quit("Escape") == ""


@pytest.mark.parametrize("name", ["bricks", "plasma"])
def test_an_example_says_when_there_is_no_display(name):
    result = subprocess.run([EXAMPLES / name], capture_output=True, text=True, timeout=30)
    assert result.returncode == 1
    assert result.stderr == f"{name}: there is no display to open a window on\n"


def platformer_starting_at(x, y):
    """Copies the platformer's folder here, with the start moved."""
    path = shutil.copytree(ROOT / "examples" / "platformer", Path("platformer")) / "level.tmj"
    level = json.loads(path.read_text())
    things = level["layers"][-1]["objects"]
    next(each for each in things if each.get("name") == "start").update(x=x, y=y)
    path.write_text(json.dumps(level))


def wait_for_points(window):
    """Until the board's letters reach past where those of "Score 0" end."""
    shrink(window, 384, 224)
    wait_for(lambda: (window.shot()[6:17, 45:56] == (255, 252, 236)).all(2).any())


def test_the_platformer_scores_for_coins_and_records_itself(display, capfd):
    platformer_starting_at(37 * 16, 176)  # Three coins lie ahead, on level ground.
    with window_of(EXAMPLES / "platformer", env=NO_GL) as window:
        window.press("r")
        window.keyboard("keydown", "Right")
        try:
            wait_for_points(window)
        finally:
            xdotool("keyup", "Right")
        assert window.quit("Escape") == ""
    assert capfd.readouterr().out in ("Score 10\n", "Score 20\n", "Score 30\n")
    with Image.open("platformer.gif") as recording:
        assert recording.size == (384, 224) and recording.n_frames > 10


def test_the_platformers_boss_can_be_landed_on(display, capfd):
    platformer_starting_at(1172, 100)
    with window_of(EXAMPLES / "platformer", env=NO_GL) as window:
        wait_for_points(window)
        assert window.quit("Escape") == ""
    assert capfd.readouterr().out in ("Score 100\n", "Score 200\n", "Score 300\n")


# SDL's numbers: axis 0 is the left stick's x, button 0 is south, and 13 and 14 are left and right.
@pytest.mark.parametrize(
    "start, moves, score",
    [
        (616, "plug, wait 2, axis 0 32767, wait 40", 30),
        (712, "plug, wait 2, axis 0 -32768, wait 40", 30),
        (616, "wait 5, plug, wait 2, button 14 1, wait 40", 30),
        (712, "plug, wait 2, unplug, wait 2, plug, wait 2, button 13 1, wait 40", 30),
        (616, "plug, wait 2, axis 0 8000, wait 40", 0),
        (616, "plug, wait 2, axis 0 32767, wait 3, unplug, wait 40", 0),
    ],
    ids=["stick right", "stick left", "plugged in late", "plugged in again", "drift", "unplugged"],
)
def test_a_gamepad_runs_the_platformer_through_three_coins(start, moves, score):
    platformer_starting_at(start, 176)  # The coins lie from 640 to 688, and it runs 2 a frame.
    assert played_with_a_pad(moves) == f"Score {score}\n"


def test_a_gamepad_jumps_for_a_coin_overhead():
    platformer_starting_at(165, 176)
    assert played_with_a_pad("plug, wait 30") == "Score 0\n"
    assert played_with_a_pad("plug, wait 5, button 0 1, wait 25") == "Score 10\n"


def played_with_a_pad(moves):
    return subprocess.run(
        BUILD / "tests/input/platformer_with_pad",
        input=moves.replace(", ", "\n"),
        env={**os.environ, **NO_GL, **NO_GPU, "SDL_VIDEODRIVER": "dummy"},
        stdout=subprocess.PIPE,
        text=True,
        timeout=60,
        check=True,
    ).stdout
