"""The zip that `./dev windows` makes, unpacked and run under Wine."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
import terminals
from PIL import Image
from support import ROOT, ingle, tool
from test_examples import platformer_starting_at, wait_for_points
from windows import NO_GPU, window_of, xdotool

pytestmark = [
    pytest.mark.skipif(not os.environ.get("INGLE_ALL"), reason="slow: run by ./dev test --all"),
    pytest.mark.xdist_group("wine"),
]

CROSS = ROOT / "tests" / "cross"
LIBRARIES = "ingle-display", "ingle-formats", "ingle"
# Those of every Windows since 7.
SYSTEM_DLLS = """advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 user32 version
    winmm""".split()
# No one code page of Windows holds all of it.
NAME = "водопад 滝 é"


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    (archive,) = (ROOT / "build" / "windows").glob("ingle-*.zip")
    folder = tmp_path_factory.mktemp("zip")
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder)
    return folder / archive.stem


@pytest.fixture(scope="module")
def wine_environment(tmp_path_factory, unpacked, x_server):
    """A new Windows, whose server stays up between programs and has the zip on its PATH."""
    variables = {
        "WINEPREFIX": str(tmp_path_factory.mktemp("wine")),
        "WINEPATH": str(unpacked),
        "WINEDEBUG": "-all",
        # Otherwise Wine offers to fetch Mono and Gecko, and adds to the user's menus.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        "LC_ALL": "C.UTF-8",
        "DISPLAY": x_server,
        **NO_GPU,
    }
    quietly = dict(
        env={**os.environ, **variables}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    # Windows has Arial, which libass takes for sans-serif. Wine reads this as it starts.
    arial = "reg", "add", r"HKCU\Software\Wine\Fonts\Replacements", "/v", "Arial", "/f"
    try:
        for command in (
            ("wine", *arial, "/d", "DejaVu Sans"),
            ("wineserver", "--wait"),
            ("wineserver", "--persistent"),
            ("wine", "wineboot"),
        ):
            subprocess.run(command, check=True, timeout=600, **quietly)
        yield variables
    finally:
        subprocess.run(["wineserver", "--kill"], **quietly)


@pytest.fixture
def exe(wine_environment, unpacked, monkeypatch):
    """The path of ingle.exe, with all set for `wine` to run it."""
    for name, value in wine_environment.items():
        monkeypatch.setenv(name, value)
    return unpacked / "ingle.exe"


def wine(*command, **options):
    if "input" not in options:
        options["stdin"] = subprocess.DEVNULL
    return tool("wine", *command, timeout=120, **options)


def compiled(unpacked, name, *arguments):
    """Builds a program against the zip's headers and import libraries."""
    paths = f"-I{unpacked}/include", f"-L{unpacked}/lib"
    links = (f"-l{library}" for library in LIBRARIES)
    tool("x86_64-w64-mingw32-gcc-win32", "-o", name, *paths, *arguments, *links)
    assert "libingle.dll" in imports(name) or "libingle-display.dll" in imports(name)
    return Path(name).resolve()


def headers_of(path):
    return tool("x86_64-w64-mingw32-objdump", "-p", path).decode()


def imports(path):
    return {name.lower() for name in re.findall(r"DLL Name: (\S+)", headers_of(path))}


def test_nothing_needs_a_dll_that_is_not_in_windows_or_the_zip(unpacked):
    shipped = {path.name.lower() for path in unpacked.glob("*.dll")}
    assert shipped == {"sdl2.dll", *(f"lib{name}.dll" for name in LIBRARIES)}
    for path in unpacked / "ingle.exe", *unpacked.glob("*.dll"):
        assert imports(path) - shipped - {f"{name}.dll" for name in SYSTEM_DLLS} == set(), path.name


def test_the_zip_has_the_docs_and_a_licence_for_all_that_is_linked(unpacked):
    script = (ROOT / "cross" / "windows").read_text()
    packages = re.search(r'windows.cmake" \\\n(.*?)\)', script, re.S)[1].replace("\\", "").split()
    assert "libass" in packages
    for name in *packages, "mingw-w64", "gcc":
        assert "copyright" in (unpacked / "licenses" / f"{name}.txt").read_text().lower()
    assert (unpacked / "LICENSE.txt").read_bytes() == (ROOT / "LICENSE").read_bytes()
    assert (unpacked / "README.md").exists() and (unpacked / "docs" / "windows.md").exists()


def test_the_dlls_export_just_the_public_names(unpacked):
    exported = []
    for name in LIBRARIES:
        table = headers_of(unpacked / f"lib{name}.dll").split("[Ordinal/Name Pointer] Table\n")[1]
        exported += [line.split()[-1] for line in table.split("\n\n")[0].splitlines()]
    headers = "".join(path.read_text() for path in (unpacked / "include" / "ingle").rglob("*.h"))
    assert sorted(exported) == sorted(set(re.findall(r"^INGLE_API [^(;]*?(\w+)\(", headers, re.M)))


@pytest.mark.parametrize("level", ["scalar", "avx2", "avx512"])
def test_the_golden_hashes_hold(exe, level, monkeypatch):
    core, readers = (
        compiled(exe.parent, f"{name}.exe", f"-I{ROOT}/src", CROSS / f"{name}.c", CROSS / "hash.c")
        for name in ("golden_core", "golden_readers")
    )
    monkeypatch.setenv("INGLE_CPU", level)
    chosen = wine(core, "--kernels").decode().strip()
    if chosen != level:
        assert level != "scalar"
        pytest.skip(f"this CPU has no {level}")
    os.mkdir("inputs")
    tool(sys.executable, CROSS / "inputs.py", cwd="inputs")
    inputs = [f"./{name}" for name in sorted(os.listdir("inputs"))]
    printed = wine(core) + wine(readers, *inputs, cwd="inputs")
    assert printed.decode().splitlines() == (CROSS / "hashes.txt").read_text().splitlines()


def assert_same_file(exe, name, *arguments):
    """Both commands write `name`; Windows' replaces the file that is there."""
    ingle(*arguments, "-o", name)
    expected = Path(name).read_bytes()
    Path(name).write_bytes(b"old")
    before = sorted(os.listdir())
    wine(exe, *arguments, "-o", name)
    assert Path(name).read_bytes() == expected and sorted(os.listdir()) == before


@pytest.mark.parametrize("ending", ["gif", "apng", "webp", "flc", "html"])
def test_a_fire_equals_linuxs(exe, ending):
    assert_same_file(exe, f"fire.{ending}", "fire", "--size", "160x90", "--frames", 20)


def test_standard_input_and_output_are_binary(exe):
    every_byte = Image.frombytes("P", (16, 16), bytes(range(256)))
    every_byte.putpalette(bytes(range(256)) * 3)
    every_byte.save("art.bmp")
    written = wine(exe, "convert", "-", "-o", "-", input=Path("art.bmp").read_bytes())
    assert written == every_byte.convert("RGBA").tobytes()


def test_a_cycling_gif_from_and_to_names_that_are_not_ascii_equals_linuxs(exe):
    ingle("demo", "falls", "-o", f"{NAME}.lbm")
    assert_same_file(exe, f"{NAME}.gif", "play", f"{NAME}.lbm")
    with Image.open(f"{NAME}.gif") as written:
        assert written.n_frames > 1


def test_animate_equals_linuxs(exe):
    ingle("demo", "falls", "-o", "falls.png")
    Image.open("falls.png").convert("RGB").save("photo.png")
    assert_same_file(exe, "moving.gif", "animate", "photo.png", "--ripple", "rect=120x80+20+20")


def test_a_missing_file_is_named_in_the_error(exe):
    result = subprocess.run(["wine", exe, "info", f"{NAME}.lbm"], capture_output=True, timeout=120)
    assert result.returncode == 1 and f"ingle: {NAME}.lbm: " in result.stderr.decode()


@pytest.mark.parametrize("font", [(), ("--font", "DejaVu Sans")], ids=["default", "named"])
def test_a_title_in_four_scripts_equals_linuxs_in_the_same_font(exe, font):
    title = "title", "--text", "Été, мир, שלום, سلام", "--size", "640x360", "--start", 1
    ingle(*title, "--font", "DejaVu Sans", "-o", "linux.png")
    wine(exe, *title, *font, "-o", "windows.png")
    linux, windows = (
        np.array(Image.open(f"{name}.png").convert("RGBA")) for name in ("linux", "windows")
    )
    assert (linux[..., 3] == 255).sum() > 500 and np.array_equal(linux, windows)


def test_subtitles_in_a_code_page_are_decoded(exe):
    cue = "1\n00:00:00,000 --> 00:00:01,000\nПривет\n"
    Path("old.srt").write_bytes(cue.encode("cp1251"))
    Path("new.srt").write_bytes(cue.encode())
    title = exe, "title", "--font", "DejaVu Sans", "--size", "320x180", "--fps", 2, "-o", "-"
    frames = wine(*title, "old.srt", "--encoding", "cp1251")
    assert b"\xff" in frames and frames == wine(*title, "new.srt")


def test_a_fire_moves_in_a_window(exe):
    with window_of("wine", exe, "fire", "--size", "320x200") as window:
        window.wait_to_move()
        assert window.quit() == ""


def test_a_dropped_file_is_played(exe):
    """Explorer runs the program with the file's whole path, and nothing else."""
    picture = np.random.default_rng(1).integers(0, 2, (100, 160, 3), np.uint8) * 255
    Image.fromarray(picture).save(f"{NAME}.png")
    dropped = "Z:" + str(Path(f"{NAME}.png").resolve()).replace("/", "\\")
    with window_of("wine", exe, dropped) as window:
        scale = window.geometry()[2] // 160
        window.wait_to_show(picture.repeat(scale, 0).repeat(scale, 1))
        assert window.quit() == ""


@pytest.mark.parametrize("name", ["plasma", "own_window"])
def test_an_example_links_against_the_dlls_and_runs(exe, name):
    sdl = f"-I{exe.parent}/include/SDL2", "-DSDL_MAIN_HANDLED", "-lSDL2"
    program = compiled(exe.parent, f"{name}.exe", exe.parent / "examples" / f"{name}.c", *sdl)
    with window_of("wine", program) as window:
        window.wait_to_move()
        assert window.quit("Escape") == ""


def test_keys_steer_the_platformer(exe, capfd):
    program = compiled(exe.parent, "platformer.exe", exe.parent / "examples" / "platformer.c")
    platformer_starting_at(37 * 16, 176)  # Three coins lie ahead, on level ground.
    with window_of("wine", program) as window:
        window.keyboard("keydown", "Right")
        try:
            wait_for_points(window)
        finally:
            xdotool("keyup", "Right")
        assert window.quit("Escape") == ""
    assert capfd.readouterr().out.strip() in ("Score 10", "Score 20", "Score 30")


def test_the_terminal_display_sends_what_linuxs_does(exe):
    """Wine's console does not act on escape sequences, so they are read from a pipe."""
    ingle("demo", "falls", "-o", "falls.png")
    play = "play", "falls.png", "--display", "terminal", "--frames", 1
    sent = wine(exe, *play)
    assert "▀".encode() in sent and sent == ingle(*play).stdout


@pytest.mark.parametrize("key", [b"q", b"\003"])
def test_the_console_gives_its_size_and_its_keys(exe, key, monkeypatch):
    monkeypatch.setattr(terminals, "INGLE", shutil.which("wine"))
    with terminals.Session(exe, "fire", "--display", "terminal", answers={}) as session:
        session.until(lambda: b"[12;1H" in session.output)
        session.type(key)
        assert (session.finish() == 0) == (key == b"q")
    # Wine shows the sequences as text, in rows of 40. No row past the 12th may be addressed.
    sent = re.sub(rb"[\r\n]", b"", session.output)
    assert max(map(int, re.findall(rb"\[(\d+);1H", sent))) == 12
