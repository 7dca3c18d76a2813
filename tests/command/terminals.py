"""A pseudo-terminal to run the command in, and a model of the screen at its far end."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios

import numpy as np
from support import INGLE, wait_for

FRAME_END = b"\033[?2026l"
TOKEN = re.compile(r"\033\[([?<]?[\d;]*)([A-Za-z])|\033[P_][^\033]*(?=\033)|\033\\|([^\033])")


class Session:
    """The command in a pty. `answers` maps each question that it may ask to the reply."""

    def __init__(self, *arguments, size=(40, 12), pixels=(0, 0), answers=None, env=None):
        self.master, self.slave = os.openpty()
        self.resize(*size, *pixels)
        self.modes = termios.tcgetattr(self.slave)
        self.answers = {b"\033[c": b"\033[?62;22c"} if answers is None else answers
        self.answered = dict.fromkeys(self.answers, 0)
        self.output = b""
        self.process = subprocess.Popen(
            ["setsid", "--ctty", INGLE, *map(str, arguments)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**os.environ, "TERM": "xterm", "COLORTERM": "truecolor", **(env or {})},
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    def resize(self, columns, rows, width=0, height=0):
        self.size = columns, rows
        fcntl.ioctl(
            self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, width, height)
        )

    def type(self, keys):
        os.write(self.master, keys)

    def read(self, seconds=0.05):
        """Takes what has come, answers its questions, and gives how many bytes that was."""
        before = len(self.output)
        while (
            len(self.output) < before + 200_000 and select.select([self.master], [], [], seconds)[0]
        ):
            self.output += os.read(self.master, 65536)
            seconds = 0
        for question, reply in self.answers.items():
            asked = self.output.count(question)
            self.type(reply * (asked - self.answered[question]))
            self.answered[question] = asked
        return len(self.output) - before

    def until(self, condition):
        wait_for(lambda: (self.read(), condition())[1])

    def frames(self):
        return self.output.count(FRAME_END)

    def finish(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def screen(self):
        """The pixels as the last whole frame left them."""
        return draw(self.output[: self.output.rfind(FRAME_END)], *self.size)

    def assert_restored(self):
        assert termios.tcgetattr(self.slave) == self.modes
        modes = dict(re.findall(rb"\033\[\?(\d+)([hl])", self.output))
        assert {mode for mode, state in modes.items() if state == b"h"} == {b"7", b"25"}
        assert re.findall(rb"\033\[([\d;]*)m", self.output)[-1] == b"0"


def take_colors(numbers, colors):
    while numbers:
        code = numbers.pop(0)
        if code == 0:
            colors[:] = [None, None]
        elif code in (39, 49):
            colors[code == 49] = None
        else:
            count = {2: 3, 5: 1}[numbers.pop(0)]
            colors[code == 48] = [numbers.pop(0) for _ in range(count)]


def draw(output, columns, rows):
    """Half blocks as an array of y, x, RGB; -1 where the terminal's own background shows."""
    pixels = np.full((rows * 2, columns, 3), -1)
    colors, x, y = [None, None], 0, 0
    for token in TOKEN.finditer(output.decode()):
        numbers, final, letter = token.groups()
        if final == "m":
            take_colors([int(each) for each in numbers.split(";")], colors)
        elif final == "H":
            y, x = (int(each) - 1 for each in numbers.split(";"))
        elif final == "C":
            x += int(numbers)
        elif final == "J":
            pixels[:] = -1
        elif letter:
            for half, layer in enumerate({"▀": (0, 1), "▄": (1, 0), " ": (1, 1)}[letter]):
                if y < rows and x < columns:
                    pixels[2 * y + half, x] = colors[layer] or -1
            x += 1
    return pixels
