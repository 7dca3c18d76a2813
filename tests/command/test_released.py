"""The examples and the docs' programs of a release build and run unchanged."""

import re
from pathlib import Path

import pytest
from PIL import Image
from support import BUILD, ROOT, ingle, tool, unsanitized, wait_for
from windows import window_of

pytestmark = unsanitized

TEXT = (ROOT / "tests/api/released.md").read_text()
PROGRAMS = dict(re.findall(r"^## ([^\n]+)\n\n```c\n(.*?)^```", TEXT, re.M | re.S))
WINDOWED = [name for name, source in PROGRAMS.items() if "ingle_window_open" in source]

# What each printed when it was released.
PRINTED = {
    "docs/planes.md 1": "".join(
        f"index 106 shows {color}\n"
        for color in ("255,0,0", "191,0,64", "128,0,128", "64,0,191", "0,0,255")
    ),
    "docs/planes.md 2": "alpha 128\n",
    "docs/scenes.md 1": "tile.png: 0 colours so far have had to take the nearest\n",
    "docs/scenes.md 2": "64000 pixels drawn\n272 pixels drawn\n272 pixels drawn\n",
    "docs/scenes.md 4": "blocked\n",
}

LEVEL = f"""<map orientation="orthogonal" width="8" height="8" tilewidth="4" tileheight="4">
<tileset firstgid="1" tilewidth="4" tileheight="4" tilecount="1" columns="1">
<image source="tile.png" width="4" height="4"/></tileset>
<layer name="walls" width="8" height="8"><data encoding="csv">{",".join("1" * 64)}</data></layer>
</map>"""


def build(name):
    Path("main.c").write_text(PROGRAMS[name])
    sdl = tool("pkg-config", "--cflags", "--libs", "sdl2").decode().split()
    ours = f"-I{ROOT}/include", f"-L{BUILD}", f"-Wl,-rpath,{BUILD}"
    libraries = "-lingle-display", "-lingle-formats", "-lingle", "-lm"
    tool("cc", "-std=c11", "-Wall", "-Werror", "main.c", *ours, *libraries, *sdl)
    return Path("a.out").resolve()


@pytest.mark.parametrize("name", [name for name in PROGRAMS if name not in WINDOWED])
def test_program_runs_and_prints_what_it_did(name):
    ingle("demo", "falls", "-o", "falls.lbm")
    Image.new("RGB", (4, 4), "red").save("tile.png")
    Path("level.tmx").write_text(LEVEL)
    assert tool(build(name), "tile.png").decode() == PRINTED.get(name, "")
    if "falls.gif" in PROGRAMS[name]:
        ingle("play", "falls.lbm", "-o", "command.gif")
        assert Path("falls.gif").read_bytes() == Path("command.gif").read_bytes()


@pytest.mark.parametrize("name", WINDOWED)
def test_program_draws_in_its_window(name, display):
    with window_of(build(name)) as window:
        wait_for(lambda: window.shot().any())
        assert window.process.poll() is None
