"""ingle title in a window, with an operator."""

import numpy as np
from support import INGLE, rgba, wait_for
from windows import NO_GPU, window_of


def test_space_takes_each_title_and_then_ends_the_show(display):
    title = ("title", "--size", "320x180", "--font-size", 60, "--text", "One", "--text", "Two")
    letters = rgba((320, 180), *title, "--start", 1.5, "--fps", "1/3")[..., 0] == 255
    assert len(letters) == 2
    # At this speed, titles that did not wait would be over before the window was found.
    live = (*title, "--speed", 100, "--scale", 1, "--renderer", "software")
    with window_of(INGLE, *live, env=NO_GPU) as window:
        for expected in letters:
            wait_for(lambda: np.array_equal(window.shot()[..., 0] == 255, expected))
            window.press("space")
        assert window.process.wait(timeout=30) == 0, window.process.stderr.read()
