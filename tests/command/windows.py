"""Driving a program's window on the private X server, as a user would."""

import os
import subprocess
from contextlib import contextmanager

import numpy as np
from PIL import ImageGrab
from support import tool, wait_for

# These keep SDL from loading Mesa just to show what the CPU has drawn.
NO_GPU = {"SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0"}

# A machine on which neither GLX nor EGL can be loaded.
NO_GL = {"SDL_OPENGL_LIBRARY": "./missing.so", "__EGL_VENDOR_LIBRARY_FILENAMES": "./missing.json"}


def xdotool(*arguments):
    return tool("xdotool", *arguments).decode()


class Window:
    def __init__(self, process):
        self.process = process
        self.id = wait_for(self.find)

    def find(self):
        assert self.process.poll() is None, self.process.stderr.read()
        search = ["xdotool", "search", "--onlyvisible", "--pid", str(self.process.pid)]
        return subprocess.run(search, capture_output=True, text=True).stdout.strip()

    def geometry(self):
        pairs = dict(
            line.split("=") for line in xdotool("getwindowgeometry", "--shell", self.id).split()
        )
        return tuple(int(pairs[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))

    def shot(self):
        """What is on the screen there, as y, x, RGB."""
        x, y, width, height = self.geometry()
        box = x, y, x + width, y + height
        return np.asarray(ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"]))

    def wait_to_show(self, picture):
        wait_for(lambda: np.array_equal(self.shot(), picture))

    def wait_to_move(self):
        first = wait_for(lambda: [shot] if (shot := self.shot()).any() else None)[0]
        wait_for(lambda: not np.array_equal(self.shot(), first))

    def keyboard(self, *arguments):
        xdotool("windowfocus", self.id, *arguments)

    def press(self, *keys):
        self.keyboard("key", *keys)

    def quit(self, key="q"):
        """Ends the program by `key`, and gives what it wrote to standard error."""
        self.press(key)
        errors = self.process.communicate(timeout=30)[1]
        assert self.process.returncode == 0, errors
        return errors


@contextmanager
def window_of(*command, env=None):
    process = subprocess.Popen(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, **(env or {})},
    )
    with process:
        try:
            yield Window(process)
        finally:
            process.kill()
