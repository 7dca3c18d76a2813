"""A real X server's keyboard and mouse, as a game and the command meet them."""

from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from support import BUILD, INGLE, ROOT, tool, wait_for
from windows import NO_GL, window_of, xdotool

# X's codes for the places of a US keyboard, and the same places on USB's keyboard page.
X_CODES = {"q": 24, "w": 25, "p": 33, "[": 34, "s": 39, "f": 41, "/": 61}
SCANCODES = {"q": 0x14, "w": 0x1A, "[": 0x2F, "/": 0x38}
F1, AT = 0x110007, 0x120000


@pytest.fixture
def layout(display):
    # XTEST's keyboard takes over at its first key, and would bring its own layout with it.
    xdotool("key", "shift")
    yield lambda name: tool("setxkbmap", name)
    tool("setxkbmap", "us")


def lines():
    return Path("echoed").read_text().splitlines()


def heard(*expected):
    wait_for(lambda: set(expected) <= set(lines()))


@contextmanager
def echo():
    with window_of("sh", "-c", 'exec "$0" > echoed', BUILD / "tests/input/echo", env=NO_GL) as it:
        it.keyboard()
        heard("gained")
        yield it
        assert it.quit("Escape") == ""


@pytest.mark.parametrize(
    "name, keys, text",
    [("ru", "qw[/", "йцх."), ("gr", "qw[/", ";ς[/"), ("il", "qw[/", "/']."), ("fr", "az", "az")],
)
def test_a_key_is_latin_and_held_and_its_text_is_the_layouts(layout, name, keys, text):
    layout(name)
    with echo() as window:
        for (place, scancode), key, typed in zip(SCANCODES.items(), keys, text):
            window.keyboard("keydown", X_CODES[place])
            try:
                heard(f"down {ord(key)} {scancode} 1", f"text {typed}")
            finally:
                xdotool("keyup", X_CODES[place])


def test_the_commands_keys_work_after_a_change_to_a_russian_layout(layout):
    with window_of(INGLE, "demo", "falls", "--scale", 1, env=NO_GL) as window:
        window.wait_to_move()
        layout("ru")
        window.press("space", X_CODES["s"])
        wait_for(lambda: any(Path().glob("ingle-*.png")))
        paused = window.shot()
        window.press(X_CODES["p"])
        wait_for(lambda: (window.shot() != paused).any(2).mean() > 0.02)
        window.press(X_CODES["f"])
        wait_for(lambda: window.geometry()[2:] == (1920, 1080))
        assert window.quit(X_CODES["q"]) == "ingle: saved ingle-001.png\n"


def test_a_held_key_repeats_and_is_released_before_the_focus_goes(display):
    with echo() as window:
        window.keyboard("keydown", "Home")
        try:
            heard(f"down {AT + 0x4A} {0x4A} 1", f"repeat {AT + 0x4A} {0x4A} 1")
            xdotool("windowunmap", "--sync", window.id)
            heard("lost")
        finally:
            xdotool("keyup", "Home", "windowmap", "--sync", window.id)
        assert lines()[lines().index("lost") - 1] == f"up {AT + 0x4A}"


def test_side_buttons_arrive_and_a_captured_mouse_passes_the_screens_edge(display):
    def travelled():
        moves = [line.split()[1:] for line in lines()[start:] if line.startswith("move")]
        return np.array(moves, int).reshape(-1, 2).sum(0).tolist()

    with echo() as window:
        xdotool("mousemove", "--window", window.id, 30, 30, "click", 8, "click", 9)
        heard("press 8", "press 16")
        window.press("F1")
        heard(f"up {F1}")
        start = len(lines())
        for step in range(1, 5):
            xdotool("mousemove_relative", "--", 600, -5)
            wait_for(lambda: travelled() == [600 * step, -5 * step])


def test_a_web_page_gives_the_same_events():
    tool("node", ROOT / "tests/input/page.mjs")
