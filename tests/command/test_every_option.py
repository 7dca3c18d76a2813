"""Each option of each verb, to each kind of output, is honoured, refused or warned of.

The options and the kinds come from --help, so a new one fails here until it is given a value.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import INGLE, ingle, tool, unsanitized
from windows import NO_GL

pytestmark = unsanitized

# Each verb at its quickest. A later option replaces an earlier one.
BASES = {
    "fire": "fire --preset mac --size 24x16 --seconds 0.2 --start 1",
    "play": "play ../cycling.lbm",
    "play-animation": "play ../moving.gif",
    "animate": "animate ../wide.png --flow all",
    "fit": "fit ../moving.gif",
    "convert": "convert ../moving.gif",
    "convert-still": "convert ../cycling.lbm",
    "title": "title --text Hi --size 64x32 --hold 0.4 --start 0.08",
    "demo": "demo pages --seconds 0.1",
}

VALUES = {
    "format": "pal8",
    "fps": "7",
    "start": "0.13",
    "frames": "2",
    "seconds": "0.07",
    "repeat": "2",
    "speed": "3",
    "scale": "5",
    "sheet": "2",
    "sheet-json": "out.json",
    "display": "terminal",
    "terminal": "sixel",
    "renderer": "gl",  # It gives the same bytes, so it shows by failing where there is no GL.
    "canvas": "700x500",
    "crf": "30",
    "max-size": "20",  # Nothing fits, so it shows by failing and leaving no file.
    "preset": "doom",
    **dict.fromkeys(["flow", "ripple", "flicker", "twinkle", "rain", "snow"], "rect=9x8,rate=9"),
    "day": "11:00=blue",
    "lit": "all",
    "size": "40x20",
    "taps": "8",
    "decay": "40",
    "wind": "2",
    "seed": "9",
    "palette": "blue",
    "text": "No",
    "font": "DejaVu Serif",
    "mask": "../cycling.lbm",
    "shape": "torch",
    "ramp-from": "doom",
    "sparks": "60",
    "cycle": "0-9@25",
    "time": "03:00",
    "day-length": "0.1",
    "key": "ff0000",
    "tag": "walk",
    "layer": "body",
    "swap": "f00=fff",
    "bayer": "4",
    "colors": "2",
    "zoom": "2",
    "engine": "love",
    "hold": "0.05",
    "fade": "0.01",
    "over": "../missing.mp4",
    "at": "3:4",
    "font-size": "7",
    "fill": "f00",
    "outline": "00f",
    "position": "top",
    "encoding": "CP1252",
    "shift": "0.05",
    "track": "1",
    "outline-width": "3",
    "box": "00f",
    "background": "0f0",
    "margin": "12",
    "pages": "3",
}

# Kinds that hold much what another does. They are tried only with INGLE_ALL set.
TWINS = ".webm .mov .pal8 .pcx .iff .pal .riff .act .txt .raw".split()

# It writes down what it was told and sent, which is all that Ingle decides about a video.
FFMPEG = """#!/bin/bash
file=${!#}
{ echo "${@:1:$#-1}"; cat; } > "${file#file:}"
"""


def warned_of(option, messages):
    """Whether a message that the run gives anyway names the option, or the loss of its effect."""
    fading = "transparency" if option in ("hold", "fade", "start", "shift") else f"--{option}"
    words = "no cycling ranges" if option == "cycle" else fading
    return any(words in message for message in messages)


def already_so(base, option, output, holds_colors_only, is_single):
    """Whether the output is rightly the same, since it already is as the option asks."""
    if option == "aspect":
        # The others have square pixels, and a page always shapes its own.
        return not re.search("cycling|wide", BASES[base]) or output == "out.html"
    if option == "loop":
        return True  # A file holds one loop unasked; test_export.py holds it to that.
    if option == "dither":
        return True  # No colour is reduced here; test_convert.py reduces some.
    if option == "lean":
        return output == "out.sup"  # Only what fades is sent twice; test_sup.py fades.
    if option == "blend":
        return is_single  # At time 0, no step has begun.
    if option == "text" and base == "title":
        return is_single  # It adds a title, which comes later.
    if option == "cycle":
        return is_single and base.startswith("play")
    # These change pixels or times, of which a palette file has none.
    of_colors = {"palette", "preset", "colors", "key", "time", "fill", "outline", "fade"}
    of_output = {"fps", "frames", "seconds", "speed", "repeat", "scale", "sheet", "smooth"}
    return holds_colors_only and option not in of_colors | of_output


def help_of(base):
    return ingle(BASES[base].split()[0], "--help").stdout.decode()


def outputs(base):
    """A name for each kind that --help lists, and whether it holds only colours."""
    lines = help_of(base).split("\nFiles:\n")[1].split("\n\n")[0].splitlines()
    names = {"-": False, "out%d.png": False}
    for line in lines:
        ending = line.split()[0]
        if ending.startswith(".") and (ending not in TWINS or os.environ.get("INGLE_ALL")):
            names["out" + ending] = bool(re.search("(?<!with its) palette|table", line))
    return names


def run(base, output, *options):
    """The exit status, the messages, and all that was written."""
    shutil.rmtree("work", ignore_errors=True)
    Path("work").mkdir()
    words = BASES[base].split()
    if output == "-" and "--seconds" not in words and words[0] in ("play", "animate"):
        words += ["--seconds", "0.2"]
    if "--frames" in options and "--seconds" in words:
        del words[words.index("--seconds") : words.index("--seconds") + 2]
    env = {**os.environ, **NO_GL, "PATH": f"{Path('bin').resolve()}:{os.environ['PATH']}"}
    result = subprocess.run(
        [INGLE, *words, *options, "-o", output],
        cwd="work",
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=60,
    )
    files = [path.read_bytes() for path in sorted(Path("work").iterdir())]
    return result.returncode, set(result.stderr.decode().splitlines()), [result.stdout, *files]


def make_inputs():
    Path("bin").mkdir()
    Path("bin/ffmpeg").write_text(FFMPEG)
    Path("bin/ffmpeg").chmod(0o755)
    frames = []
    for shift in range(4):
        frames.append(Image.fromarray((np.indices((8, 12)).sum(0) + shift).astype("u1") % 6, "P"))
        frames[-1].putpalette([255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9, 99, 99, 0, 0, 99, 99])
    frames[0].save("moving.gif", save_all=True, append_images=frames[1:], duration=50, loop=0)
    frames[0].save("wide.png", dpi=(72, 144))
    tool(INGLE, "convert", "wide.png", "--cycle", "0-3@20", "-o", "cycling.lbm")


@pytest.mark.parametrize("base", BASES)
def test_no_option_vanishes_in_silence(base):
    make_inputs()
    options = re.findall(r"^  (?:-\w, )?--([\w-]+) (\S*)", help_of(base), re.M)
    silent = []
    for output, colors_only in outputs(base).items():
        status, said, written = run(base, output)
        assert status == 0, (output, said)
        single = bool(re.fullmatch(r"out\.(png|bmp|pcx|iff|lbm)", output)) or colors_only
        for option, takes_value in options:
            if option == "output":
                continue
            given = [f"--{option}", *([VALUES[option]] if takes_value else [])]
            status, new_said, new_written = run(base, output, *given)
            assert status in (0, 1, 2), (output, given, new_said)
            if status:
                assert new_said and new_written == [b""], (output, given)
            elif option == "stats":
                assert new_written == written and new_said - said, output
            elif new_written == written and not new_said - said:
                if not (
                    warned_of(option, said) or already_so(base, option, output, colors_only, single)
                ):
                    silent.append(f"--{option} to {output}")
    assert not silent, ", ".join(silent)
