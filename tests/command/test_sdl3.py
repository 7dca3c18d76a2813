"""The window on SDL3.

Only what calls SDL is compiled again. It is linked ahead of the build's own archives, by the
build's own commands.
"""

import json
import os
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import BUILD, ROOT, tool, unsanitized, wait_for
from test_examples import platformer_starting_at
from windows import NO_GPU, window_of, xdotool

PREFIX = os.environ.get("INGLE_SDL3_PREFIX")
pytestmark = [
    pytest.mark.skipif(not PREFIX, reason="no SDL3: set INGLE_SDL3_PREFIX to where it is"),
    unsanitized,
]
SDL3 = [f"-L{PREFIX}/lib", f"-Wl,-rpath,{PREFIX}/lib", "-lSDL3"]


def calling_sdl(pattern: str) -> list[Path]:
    marks = "SDL", "sdl_", "start_offscreen_video"
    return [path for path in sorted(ROOT.glob(pattern)) if any(map(path.read_text().count, marks))]


class Builder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        entries = json.loads((BUILD / "compile_commands.json").read_text())
        self.commands = {Path(entry["file"]): entry["command"] for entry in entries}
        sources = [*ROOT.glob("src/display/sdl/*.c"), *ROOT.glob("src/display/gl/*.c")]
        with ThreadPoolExecutor(2) as pool:
            self.display = list(pool.map(self.compile, sources))
            self.support = list(pool.map(self.compile, calling_sdl("tests/support/*.c")))

    def compile(self, source: Path) -> Path:
        made = self.folder / f"{source.parent.name}-{source.stem}.o"
        words = shlex.split(self.commands[source])
        words[words.index("-o") + 1] = str(made)
        sdl3 = "-UINGLE_SDL", "-DINGLE_SDL=3", "-isystem", f"{PREFIX}/include"
        tool(*words, *sdl3, "-O0", cwd=BUILD)
        return made

    def link(
        self, target: str, first: list, source: Path | None = None, sdl2: bool = False
    ) -> Path:
        """Links `target` with `first` ahead of its own parts, and `source` for its own objects."""
        line = tool("ninja", "-C", BUILD, "-t", "commands", "-s", target).decode()
        words = shlex.split(next(part for part in line.split("&&") if " -o " in part))
        if source:
            first = [self.compile(source), *first]
            words = [word for word in words if not word.endswith(f"/{source.name}.o")]
        made = self.folder / Path(target).name
        words[words.index("-o") + 1] = str(made)
        rest = words[1:] if sdl2 else [word for word in words[1:] if "SDL2" not in word] + SDL3
        tool(words[0], "-Wl,--no-as-needed", *first, *rest, cwd=BUILD)
        return made


@pytest.fixture(scope="module")
def builder(tmp_path_factory: pytest.TempPathFactory) -> Builder:
    return Builder(tmp_path_factory.mktemp("sdl3"))


@pytest.mark.parametrize("source", calling_sdl("tests/library/*.c"), ids=lambda path: path.stem)
def test_the_librarys_tests_pass(builder, source):
    tool(
        builder.link(f"tests/{source.stem}", builder.display + builder.support, source), timeout=120
    )


def test_the_platformer_draws_and_follows_the_keys(builder, display):
    shutil.copytree(ROOT / "examples" / "platformer", "platformer")
    with window_of(builder.link("examples/platformer", builder.display)) as window:
        xdotool("windowsize", "--sync", window.id, 384, 224)
        window.wait_to_move()
        start = window.shot()
        window.keyboard("keydown", "Right")
        try:
            # Running scrolls the level, which standing does not.
            wait_for(lambda: (window.shot() != start).any(2).mean() > 0.2)
        finally:
            xdotool("keyup", "Right")
        assert window.quit("Escape") == ""


def test_a_gamepad_runs_the_platformer_through_three_coins(builder):
    platformer_starting_at(616, 176)  # The coins lie from 640 to 688, and it runs 2 a frame.
    player = ROOT / "tests" / "input" / "player.c"
    program = builder.link(
        "tests/input/platformer_with_pad", builder.display + builder.support, player
    )
    unseen = {**os.environ, **NO_GPU, "SDL_VIDEO_DRIVER": "dummy"}
    moves = b"plug\nwait 2\naxis 0 32767\nwait 40"
    assert tool(program, input=moves, env=unseen, timeout=60) == b"Score 30\n"


def test_a_programs_own_window_is_drawn_in(builder, display):
    program = builder.link(
        "examples/own_window", builder.display, ROOT / "examples" / "own_window.c"
    )
    with window_of(program, env={"SDL_VIDEO_DRIVER": "x11"}) as window:
        window.wait_to_move()
        assert window.quit("Escape") == ""


@pytest.mark.parametrize("renderer", ["gl", "software"])
def test_the_command_shows_exact_pixels_in_a_window_and_on_the_full_screen(
    builder, display, renderer
):
    noise = np.random.default_rng(3).integers(0, 256, (108, 192, 3), np.uint8)
    Image.fromarray(noise).save("a.png")
    play = builder.link("ingle", builder.display), "play", "a.png", "--scale", 1
    with window_of(*play, "--renderer", renderer, env=NO_GPU) as window:
        window.wait_to_show(noise)
        window.press("f")
        window.wait_to_show(noise.repeat(10, 0).repeat(10, 1))
        window.press("f")
        window.wait_to_show(noise)
        assert window.quit() == ""


@pytest.mark.parametrize("built, linked", [(2, 3), (3, 2)])
def test_linking_the_other_sdl_is_a_clear_error(builder, display, built, linked):
    first = SDL3 if linked == 3 else [*builder.display, "-lSDL2", *SDL3]
    program = builder.link("examples/bricks", first, sdl2=True)
    result = subprocess.run(program, capture_output=True, text=True, timeout=30)
    assert result.returncode == 1
    assert f"links SDL{linked}, but ingle-display was built for SDL{built}" in result.stderr
