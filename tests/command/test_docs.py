"""The commands and programs in the docs and in --help work, and the links lead somewhere."""

import os
import re
import shutil
from pathlib import Path

import pytest
from support import BUILD, ROOT, ingle, tool, unsanitized

pytestmark = unsanitized

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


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
    tool(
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
    os.symlink(ROOT / "docs", "docs")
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


def test_links_lead_to_files_and_the_readme_lists_every_page():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)
    for page in PAGES[1:]:
        assert f"(docs/{page.name})" in PAGES[0].read_text()
