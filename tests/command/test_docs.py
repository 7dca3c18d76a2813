"""The commands and programs in the docs and in --help work, and the links lead somewhere."""

import os
import re
import shlex
import shutil
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from support import BUILD, ROOT, ingle, tool, unsanitized, wait_for
from windows import NO_GL, NO_GPU, window_of, xdotool

pytestmark = unsanitized

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
# The steps of these pages build on each other, so each has a test that follows it from the top.
WALKTHROUGHS = [*DOCS.glob("tutorial-*.md"), DOCS / "library.md", DOCS / "extending.md"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if page not in WALKTHROUGHS and blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(scope="module")
def falls(tmp_path_factory):
    path = tmp_path_factory.mktemp("docs") / "falls.lbm"
    ingle("demo", "falls", "-o", path)
    return path


def run_script(script):
    """Runs commands as written, except that one which shows something live gets a terminal."""
    live = """ingle() { case " $* " in
        *" -o "* | " info "* | " help "* | *" --help "*) command ingle "$@" ;;
        *) command ingle "$@" --display terminal --frames 2 ;;
    esac; }\n"""
    return tool(
        "bash",
        "-euo",
        "pipefail",
        "-c",
        live + script,
        env={**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"},
    )


@pages_with("sh")
def test_commands_run(page, falls):
    shutil.copy(falls, ".")
    for name in "docs", "examples":
        os.symlink(ROOT / name, name)
    for script in blocks(page, "sh"):
        run_script(script)


@pages_with("c")
def test_programs_compile_and_link(page):
    for source in blocks(page, "c"):
        Path("main.c").write_text(source)
        tool(
            "cc",
            "-std=c11",
            "-Wall",
            "-Werror",
            "main.c",
            f"-I{ROOT}/include",
            f"-L{BUILD}",
            "-lingle-display",
            "-lingle-formats",
            "-lingle",
            *tool("pkg-config", "--cflags", "--libs", "sdl2").decode().split(),
        )


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A new user's home folder. The current folder stands in for their built copy of Ingle."""
    for name, target in ("docs", DOCS), ("examples", ROOT / "examples"), ("build", BUILD):
        os.symlink(target, name)
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    for name in "PKG_CONFIG_PATH", "LD_LIBRARY_PATH":
        monkeypatch.delenv(name, raising=False)
    return folder


def follow(name, before=""):
    """Does what a page says, in order and in one shell, and checks what it says is printed.

    The words that lead up to a block say what it is: "Save this as `FILE`:", "Replace the line
    `LINE` with:" for the file last saved, or "It prints:". Every sh block is run.
    """
    script = ['cc() { command cc -std=c11 -Wall -Werror "$@"; }', before]
    promised, file, content = [], None, ""
    steps = re.findall(r"(.*?)^```(\w+)\n(.*?)^```", (DOCS / name).read_text(), re.M | re.S)
    for prose, language, block in steps:
        prose = " ".join(prose.split())
        if saved := re.search(r"Save this as `([^`]+)`:$", prose):
            file, content = saved[1], block
        elif replaced := re.search(r"Replace the line `([^`]+)` with:$", prose):
            (line,) = [each for each in content.splitlines(True) if each.strip() == replaced[1]]
            content = content.replace(line, block)
        else:
            assert language != "c", f"{name} does not say where this goes: {block}"
            if language == "sh":
                script.append(block)
            elif prose.endswith("It prints:"):
                promised.append(block)
            continue
        script.append(f"printf %s {shlex.quote(content)} > {file}")
    printed = run_script("\n".join(script)).decode()
    for text in promised:
        assert text in printed
    return printed


def pixels(path):
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGB")).astype(int)


def frames_and_seconds(path):
    with Image.open(path) as animation:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(animation)]
    return len(durations), sum(durations) / 1000


def test_the_artists_tutorial_makes_the_gifs_that_it_describes(home, capfd):
    follow("tutorial-artist.md")
    folder = home / "ingle-art"
    notes = capfd.readouterr().err
    assert "cycling rates changed" in notes and "gave up exact colours" in notes
    dusk = pixels(folder / "dusk.gif")
    assert dusk.shape == (432, 768, 3)
    assert np.array_equal(dusk[::4, ::4], pixels(DOCS / "images/tutorial-dusk.gif")[::2, ::2])
    assert (folder / "day.gif").stat().st_size <= 2_000_000
    assert frames_and_seconds(folder / "day.gif") == (100, 8)
    assert frames_and_seconds(folder / "mine.gif")[0] > 1


def test_the_subtitlers_tutorial_puts_its_cues_on_the_film(home):
    follow("tutorial-subtitles.md")
    folder = home / "ingle-film"
    assert (folder / "film.srt").read_text() == (ROOT / "examples/mill.srt").read_text()
    assert (pixels(folder / "look.png") == (0xFF, 0xD8, 0x4A)).all(2).any()
    assert (folder / "film.sup").read_bytes().startswith(b"PG")

    def white_on_the_lake(film, seconds, *options):
        command = "ffmpeg -v error -i".split() + [folder / film, *options, "-ss", seconds]
        grey = tool(*command, *"-frames:v 1 -pix_fmt gray -f rawvideo -".split())
        return (np.frombuffer(grey, np.uint8).reshape(720, 1280)[610:] > 240).sum()

    assert white_on_the_lake("burned.mp4", 0) == 0
    assert white_on_the_lake("burned.mp4", 1) > 1000
    assert white_on_the_lake("tracked.mkv", 1) == 0
    assert white_on_the_lake("tracked.mkv", 1, "-filter_complex", "[0:v][0:s]overlay") > 1000


def test_each_step_of_the_game_tutorial_shows_its_picture(home, display):
    # The game runs until a key is pressed, so each build is put aside to be played below.
    follow("tutorial-game.md", before='builds=0; ./game() { cp game "game$((++builds))"; }')
    os.chdir(home / "ingle-game")
    # No coin or wave moves in these parts of the screen.
    sky, ground = np.s_[:100], np.s_[184:, 16:100]
    start = np.s_[160:176, 48:64]
    fox = pixels("art/fox.png")[:, :16]
    opaque = np.asarray(Image.open("art/fox.png").convert("RGBA"))[:, :16, 3] > 0

    def shows(window, picture, *parts):
        shot, wanted = window.shot(), pixels(DOCS / f"images/tutorial-{picture}.png")[::2, ::2]
        return all(np.array_equal(shot[part], wanted[part]) for part in parts)

    @contextmanager
    def playing(game, picture):
        with window_of(game, env={**NO_GL, **NO_GPU}) as window:
            xdotool("windowsize", "--sync", window.id, 384, 224)
            wait_for(lambda: shows(window, picture, sky, ground))
            yield window
            assert window.quit("Escape") == ""

    @contextmanager
    def holding(window, key):
        window.keyboard("keydown", key)
        try:
            yield
        finally:
            xdotool("keyup", key)

    with playing("./game1", "map") as window:
        window.wait_to_move()
    with playing("./game2", "fox") as window:
        wait_for(lambda: np.array_equal(window.shot()[start][opaque], fox[opaque]))
        with holding(window, "Right"):
            wait_for(lambda: not shows(window, "fox", ground))
    with playing("./game3", "fox") as window:
        with holding(window, "space"):
            wait_for(lambda: shows(window, "night", sky, ground))
        wait_for(lambda: shows(window, "fox", sky, ground))


def test_the_librarys_programs_run_once_it_is_installed(home):
    follow("library.md")
    assert frames_and_seconds("falls.gif")[1] == 1.6  # The period that demos.md gives.


def test_a_custom_source_filter_and_sink_give_the_frames_worked_out_by_hand(home):
    printed = follow("extending.md", before=blocks(DOCS / "library.md", "sh")[0])
    # In each quarter of a second the stripes move two pixels and lose a quarter of their light.
    y, x = np.mgrid[:3, :32]
    frames = [(32 * ((x + y - 2 * k) % 8) + 16) * (4 - k) // 4 for k in range(4)]
    text = ""
    for k, greys in enumerate(frames):
        rows = ["".join(".:-=+*#@"[grey // 32] for grey in row) for row in greys]
        text += "\n".join([f"at {250 * k} ms", *rows, ""])
    assert printed.endswith(text)
    with Image.open("stripes.gif") as gif:
        stored = [np.asarray(each.convert("L"))[::16, ::16] for each in ImageSequence.Iterator(gif)]
    assert np.array_equal(stored, frames)


def anchors(page):
    """The names by which a link may point at each heading of a page."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    text = page.read_text()
    for link in re.findall(r"\]\(([^):]+)\)", text) + re.findall(r'<img src="([^":]+)"', text):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    for page in PAGES[1:]:
        assert f"(docs/{page.name})" in PAGES[0].read_text()
