"""Ingle as a stranger gets it: installed, packaged, or fetched into another project."""

import os
import re
from pathlib import Path

import pytest
from support import BUILD, INGLE, ROOT, ingle, tool, unsanitized

pytestmark = [unsanitized, pytest.mark.xdist_group("install")]

CORE_PROGRAM = """#include <ingle/ingle.h>
#include <stdio.h>
int main(void) {
    uint8_t index = 7, out[4];
    ingle_palette palette = {.colors[7] = {1, 2, 3, 4}};
    ingle_expand(&(ingle_expand_desc){{&index, 1, 1}, &palette, out});
    printf("%d%d%d%d", out[0], out[1], out[2], out[3]);
    // more
}
"""
WHOLE_PROGRAM = "#include <ingle/display.h>\n#include <ingle/formats.h>\n" + CORE_PROGRAM.replace(
    "// more", 'ingle_window_close(NULL); return !ingle_can_save("a.png");'
)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """The Debian package, unpacked away from the checkout."""
    folder = tmp_path_factory.mktemp("package")
    tool("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    (package,) = folder.glob("ingle_*.deb")
    assert b"libsdl2" in tool("dpkg-deb", "--field", package, "Depends")
    tool("dpkg-deb", "--extract", package, folder / "root")
    return folder / "root/usr"


def library_folder(prefix):
    return next(prefix.rglob("libingle.a")).parent


def cmake_project(source, finding, libraries, *options):
    Path("main.c").write_text(source)
    Path("CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.22)\nproject(user C)\n{finding}\n"
        f"add_executable(user main.c)\ntarget_link_libraries(user {libraries})\n"
    )
    tool("cmake", "-B", "out", "-G", "Ninja", *options)
    tool("cmake", "--build", "out")
    return tool("out/user")


def test_packaged_command_runs_a_fire_a_picture_and_a_title(prefix):
    command = prefix / "bin/ingle"
    tool(command, "fire", "--preset", "vga", "-o", "fire.png")
    tool(command, "play", "fire.png", "--cycle", "60-90@31", "-o", "fire.gif")
    tool(command, "title", "--text", "Hello", "--size", "320x180", "--start", 1, "-o", "title.png")
    sizes = tool("identify", "-format", "%wx%h ", "fire.png", "fire.gif[1]", "title.png").split()
    assert (sizes[0], len(sizes), sizes[2]) == (b"320x200", 3, b"320x180")


@pytest.mark.parametrize("static", [False, True])
def test_program_builds_through_pkg_config(prefix, static):
    folder = library_folder(prefix)
    environment = {**os.environ, "PKG_CONFIG_PATH": folder / "pkgconfig"}
    flags = tool(
        "pkg-config",
        "--cflags",
        "--libs",
        *["--static"] * static,
        "ingle-formats",
        "ingle-display",
        env=environment,
    ).decode()
    if static:
        flags = re.sub(r"-l(ingle\S*)", r"-l:lib\1.a", flags)
    Path("main.c").write_text(WHOLE_PROGRAM)
    tool("cc", "main.c", *flags.split(), f"-Wl,-rpath,{folder}")
    assert tool("./a.out") == b"1234"
    assert (b"libingle.so.1" in tool("readelf", "-d", "a.out")) != static


@pytest.mark.parametrize("kind", ["", "-shared"])
def test_program_builds_through_find_package(prefix, kind):
    libraries = f"ingle::formats{kind} ingle::display{kind}"
    found = cmake_project(
        WHOLE_PROGRAM,
        "find_package(ingle 0.1 REQUIRED)",
        libraries,
        f"-DCMAKE_PREFIX_PATH={prefix}",
    )
    assert found == b"1234"


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_core_builds_through_fetch_content_with_only_a_compiler():
    commit = tool("git", "-C", ROOT, "rev-parse", "HEAD").decode().strip()
    fetching = f"""include(FetchContent)
        FetchContent_Declare(ingle GIT_REPOSITORY {ROOT.as_uri()} GIT_TAG {commit})
        FetchContent_MakeAvailable(ingle)"""
    assert (
        cmake_project(
            CORE_PROGRAM, fetching, "ingle::core", "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"
        )
        == b"1234"
    )


def test_libraries_export_only_ingle_names_and_all_that_is_declared(prefix):
    shared = set()
    for name in "ingle", "ingle-formats", "ingle-display":
        for ending, table in ("a", "-g"), ("so.1", "-D"):
            path = library_folder(prefix) / f"lib{name}.{ending}"
            names = re.findall(
                r"^\w+ \w (\S+)", tool("nm", table, "--defined-only", path).decode(), re.M
            )
            assert names and [each for each in names if not each.startswith("ingle_")] == []
        shared.update(names)
    headers = "".join(path.read_text() for path in (prefix / "include").rglob("*.h"))
    assert shared == set(re.findall(r"^INGLE_API [^(;]*?(\w+)\(", headers, re.M))


def test_core_does_no_io_and_reads_no_clock(prefix):
    wanted = tool("nm", "-D", "--undefined-only", library_folder(prefix) / "libingle.so.1").decode()
    assert "malloc" in wanted
    assert not re.findall(
        r" (f?open|f?write|f?printf|f?puts|exit|abort|time|clock\w*|rand)@", wanted
    )


@pytest.mark.parametrize("compiler", ["gcc -xc -std=c11", "g++ -xc++ -std=c++11"])
def test_each_header_compiles_alone(prefix, compiler):
    headers = list((prefix / "include").rglob("*.h"))
    assert len(headers) > 3
    strict = "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"
    tool(*compiler.split(), *strict, f"-I{prefix}/include", *headers)


def test_manual_and_completions_have_every_option(prefix):
    pages = [
        tool(
            "man",
            "--warnings",
            "-l",
            prefix / "share/man/man1/ingle.1",
            env={**os.environ, "MANWIDTH": "200"},
        ).decode(),
        (prefix / "share/bash-completion/completions/ingle").read_text(),
        (prefix / "share/zsh/vendor-completions/_ingle").read_text(),
    ]
    for verb in "fire", "play", "convert", "title", "demo", "info":
        for flag in re.findall(
            r"^  (?:-\w, )?(--[\w-]+)", ingle(verb, "--help").stdout.decode(), re.M
        ):
            assert all(flag in page for page in pages), flag
    tool("zsh", "-n", prefix / "share/zsh/vendor-completions/_ingle")


@pytest.mark.parametrize(
    "typed, offered",
    [
        ("fi", "fire fit"),
        ("fire --pre", "--preset"),
        ("fire --preset d", "doom"),
        ("play a", "art 1.lbm"),
        ("demo to", "tower"),
        ("play x --palette em", "ember"),
    ],
)
def test_bash_completes(typed, offered):
    Path("art 1.lbm").touch()
    script = """source <("$1" help bash); shift; COMP_WORDS=(ingle "$@"); COMP_CWORD=$#
        _ingle ingle "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    assert tool("bash", "-c", script, "bash", INGLE, *typed.split()).decode().strip() == offered
