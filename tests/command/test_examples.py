"""The programs in examples/, each in a real window."""

import subprocess

import pytest
from support import BUILD, wait_for
from windows import NO_GL, window_of, xdotool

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
