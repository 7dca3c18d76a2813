"""ingle title in a window, with an operator."""

import numpy as np
import pytest
from support import INGLE, rgba
from windows import NO_GPU, window_of


@pytest.mark.parametrize("form", [(), ("--pages", 3)])
def test_keys_take_go_back_and_clear_and_the_last_title_leaves_the_window_open(form, display):
    look = "--size", "320x180", "--font-size", 60, "--background", "0f0", *form
    title = "title", *look, "--text", "One", "--text", "Two"
    one, two = rgba((320, 180), *title, "--start", 1.5, "--fps", "1/3")[..., :3]
    clear = np.broadcast_to([0, 255, 0], one.shape)
    steps = [("space", two), ("Left", one), ("c", clear), ("c", one), ("c", clear), ("Right", two)]
    steps += [("space", clear), ("BackSpace", two), ("BackSpace", one)]
    # At this speed, titles that did not wait would be over before the window was found.
    live = (*title, "--speed", 100, "--scale", 1, "--renderer", "software")
    with window_of(INGLE, *live, env=NO_GPU) as window:
        window.wait_to_show(one)
        for key, expected in steps:
            window.press(key)
            window.wait_to_show(expected)
        window.quit()
