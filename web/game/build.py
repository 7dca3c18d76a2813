#!/usr/bin/env python3
"""Builds a C game on ingle_window as one HTML file, which needs no server.

Flags that are not listed here, such as -I and -D, go to Emscripten's emcc with the sources.
"""

import argparse
import base64
import gzip
import html
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build-web"
LINK = """-sASYNCIFY -sASYNCIFY_IMPORTS=page_sleep,page_await_refresh -sASYNCIFY_STACK_SIZE=65536
    -sMODULARIZE -sEXPORT_NAME=createGame -sENVIRONMENT=web -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH
    -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS -Wl,--wrap=ingle_ffmpeg_start""".split()


def run(*command: str | Path, quiet: bool = False) -> None:
    output = subprocess.PIPE if quiet else None
    result = subprocess.run(command, stdout=output, text=True)
    if result.returncode:
        sys.exit(f"{result.stdout or ''}build.py: {Path(command[0]).name} failed")


def libraries() -> tuple[list[Path], Path]:
    """Brings Ingle's libraries up to date. Gives them, and the prefix of those that they need."""
    run(ROOT / "cross" / "web", quiet=True)
    cache = (BUILD / "CMakeCache.txt").read_text()
    prefix = Path(re.findall(r"^CMAKE_FIND_ROOT_PATH:\w+=(.*)", cache, re.MULTILINE)[0])
    return [BUILD / "libingle-formats.a", BUILD / "libingle.a"], prefix


def gather(paths: list[Path]) -> dict[str, bytes]:
    """Each file by the path that the game opens it with. Hidden files in folders are left out."""
    files = {}
    for path in paths:
        if not path.exists():
            sys.exit(f"build.py: there is no {path}")
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            inside = file.relative_to(path)
            if file.is_file() and not any(part.startswith(".") for part in inside.parts):
                top = path.resolve().name if path.name in ("", "..") else path.name
                files[(top / inside).as_posix()] = file.read_bytes()
    return files


def pack(files: dict[str, bytes]) -> str:
    packed = base64.b64encode(gzip.compress(b"".join(files.values()), mtime=0)).decode()
    sizes = [[name, len(data)] for name, data in files.items()]
    # A name must not be able to end the script that holds it.
    return json.dumps({"sizes": sizes, "gzip": packed}).replace("<", "\\u003c")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        usage="%(prog)s SOURCE... [--files PATH] -o PAGE.html",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--files",
        metavar="PATH",
        type=Path,
        action="append",
        default=[],
        help="a folder or file that the game opens by its last name; may be repeated",
    )
    parser.add_argument("-o", dest="page", metavar="PAGE.html", type=Path, required=True)
    options, sources = parser.parse_known_args()
    if not sources:
        parser.error("name the game's C files")
    if options.page.suffix.lower() not in (".html", ".htm") or not options.page.parent.is_dir():
        parser.error(f"-o must be an .html file in a folder that exists, not {options.page}")
    if not shutil.which("emcc"):
        sys.exit("build.py: Emscripten's emcc is not on PATH")
    # Debian's Emscripten needs Debian's modules, which a Node from elsewhere does not look for.
    modules = [os.environ.get("NODE_PATH", ""), "/usr/share/nodejs"]
    os.environ["NODE_PATH"] = os.pathsep.join(filter(None, modules))
    files = gather(options.files)
    ours, prefix = libraries()
    with tempfile.TemporaryDirectory() as scratch:
        glue = Path(scratch, "game.js")
        flags = ["-O2", "-msimd128", f"-I{ROOT / 'include'}", f"--js-library={HERE / 'imports.js'}"]
        theirs = sorted(prefix.glob("lib/*.a"))
        display = ROOT / "src" / "display"
        window = [HERE / "canvas.c", display / "play.c", *sorted(display.glob("window/*.c"))]
        # The game's own headers come before those of the window's sources.
        flags += ["-idirafter", str(ROOT / "src")]
        run("emcc", *flags, *LINK, *sources, *window, *ours, *theirs, "-o", glue)
        notices = [ROOT / "LICENSE", *sorted(prefix.glob("licenses/*"))]
        parts = {
            "TITLE": html.escape(options.page.stem),
            "CONTENTS": pack({"": glue.with_suffix(".wasm").read_bytes(), **files}),
            "GLUE": glue.read_text("utf-8"),
            "INPUT": (HERE / "input.js").read_text("utf-8"),
            "PAGE": (HERE / "page.js").read_text("utf-8"),
            "NOTICES": html.escape("\n\n".join(n.read_text("utf-8") for n in notices), False),
        }
    template = (HERE / "page.html").read_text("utf-8")
    options.page.write_text(re.sub("@([A-Z]+)@", lambda m: parts[m[1]], template), "utf-8")
    print(f"{options.page}: {options.page.stat().st_size / 1000:.0f} KB")


if __name__ == "__main__":
    main()
