"""Ingle built in other ways: without some dependencies, and for other systems."""

import base64
import json
import os
import re
import shutil
import zlib
from pathlib import Path

import pytest
from PIL import Image
from support import BUILD, ROOT, ingle, tool, unsanitized

pytestmark = [unsanitized, pytest.mark.xdist_group("builds")]
thorough = pytest.mark.skipif(not os.environ.get("INGLE_ALL"), reason="runs with INGLE_ALL set")
ZIG = os.environ.get("INGLE_ZIG")
needs_zig = pytest.mark.skipif(not ZIG, reason="no zig: set INGLE_ZIG to its path")

# Each switch, the library that it keeps out, and the jobs that go with it.
SWITCHES = {
    "WEBP": ("webp", {"a.webp"}),
    "GIF": ("gif", {"in.gif"}),
    "JANSSON": ("jansson", {"zlib.tmj", "gzip.tmj", "zstd.tmj", "in.tmx", "sprites"}),
    "EXPAT": ("expat", {"in.tmx", "in.fnt"}),
    "ZSTD": ("zstd", {"zstd.tmj"}),
    "LIBDEFLATE": ("deflate", set()),
    "PNG": ("png16", {"in.png", "a.png", "a.html"}),
    "ZLIB": ("z", {"in.png", "a.png", "a.html", "sheet"}),
}
JOBS = sorted({"a.apng", "a.gif"}.union(*(jobs for _, jobs in SWITCHES.values())))
PIXELS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (9, 9, 9)]

# Does the job that its argument names, and prints how that went.
PROGRAM = """#include <ingle/formats.h>
#include <string.h>
static ingle_status work(const char *job, ingle_report *report) {
    bool sheet = !strcmp(job, "sheet");
    ingle_map *map;
    ingle_font *font;
    ingle_reel *reel;
    if (strstr(job, ".tm")) return ingle_map_open(&(ingle_map_desc){job, .report = report}, &map);
    if (strstr(job, ".fnt"))
        return ingle_font_open(&(ingle_font_open_desc){job, .report = report}, &font);
    if (*job == 'i') return ingle_open(&(ingle_open_desc){job, .report = report}, &reel);
    if (!strcmp(job, "sprites")) {
        ingle_sprites *sprites;
        ingle_sprites_desc desc = {.path = "in.bmp", .merger = &(ingle_merger){0},
                                   .report = report};
        ingle_status status =
            ingle_scene_create(&(ingle_scene_desc){.width = 8, .height = 8}, &desc.scene);
        return status ? status : ingle_sprites_open(&desc, &sprites);
    }
    ingle_sink *sink = NULL;
    ingle_source *source;
    ingle_status status = ingle_open(&(ingle_open_desc){"in.bmp"}, &reel);
    if (!status) status = ingle_player_create(&(ingle_player_desc){.reel = reel}, &source);
    if (!status)
        status = ingle_export_open(&(ingle_export_desc){.path = sheet ? "sheet.png" : job,
            .columns = sheet, .width = 2, .height = 2, .report = report}, &sink);
    if (!status)
        status = ingle_record(
            &(ingle_record_desc){.source = source, .sink = sink, .report = report});
    ingle_sink_destroy(sink);
    return status;
}
int main(int count, char **arguments) {
    ingle_report report = {0};
    ingle_status status = work(arguments[1], &report);
    if (status == INGLE_UNAVAILABLE) printf("unavailable: ");
    printf("%s", status ? report.message : "ok");
}
"""


def declared(*folders):
    headers = [path for folder in folders for path in (ROOT / "include/ingle" / folder).glob("*.h")]
    text = "".join(path.read_text() for path in headers)
    return set(re.findall(r"^INGLE_API [^(;]*?(\w+)\(", text, re.M))


def configure(folder, *options):
    """The core and the formats, unoptimised since that is the quickest."""
    launcher = f"-DCMAKE_C_COMPILER_LAUNCHER={shutil.which('ccache') or ''}"
    usual = "-DINGLE_DISPLAY=OFF", "-DINGLE_COMMAND=OFF", "-DCMAKE_BUILD_TYPE=None", launcher
    tool("cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", *usual, *options)


def build_afresh(tree, off):
    tool("cmake", "--build", tree, "--target", "ingle-formats-shared")


def build_reusing_objects(tree, off):
    """Runs the build's commands, but takes from the main build each object that is the same."""
    off = {*off, "PNG"} if "ZLIB" in off else off
    replaced = [path.name for name in off for path in ROOT.glob(f"src/without/{name.lower()}/*.h")]
    records = tool("ninja", "-C", BUILD, "-t", "deps").decode().split("\n\n")
    same = {
        record.split(":")[0]
        for record in records
        if "/src/without/" not in record and not any(f"/{name}" in record for name in replaced)
    }
    commands = tool("ninja", "-C", tree, "-t", "commands", "ingle-formats-shared")
    for command in commands.decode().splitlines():
        made = re.search(r" -o (\S+\.o) ", command)
        if made:
            (tree / made[1]).parent.mkdir(parents=True, exist_ok=True)
        if made and made[1] in same:
            shutil.copyfile(BUILD / made[1], tree / made[1])
        else:
            tool("sh", "-c", command, cwd=tree)


def write_inputs():
    picture = Image.new("P", (2, 2))
    picture.putpalette([channel for pixel in PIXELS for channel in pixel])
    picture.putdata(range(4))
    for ending in "bmp", "png", "gif":
        picture.save(f"in.{ending}")
    cell = b"\1\0\0\0"
    packed = {
        "zlib": zlib.compress(cell),
        "gzip": tool("gzip", input=cell),
        # RFC 8878: the magic number, a frame of 4 bytes, and its one block, which is raw.
        "zstd": bytes.fromhex("28b52ffd 2004 210000") + cell,
    }
    size = {"width": 1, "height": 1}
    tile = {"tilewidth": 2, "tileheight": 2}
    tileset = {"firstgid": 1, "image": "in.bmp", **tile}
    for method, data in packed.items():
        layer = {"type": "tilelayer", "encoding": "base64", "compression": method, **size}
        layer["data"] = base64.b64encode(data).decode()
        whole = {"orientation": "orthogonal", "layers": [layer], "tilesets": [tileset]}
        Path(f"{method}.tmj").write_text(json.dumps({**whole, **size, **tile}))
    Path("in.tmx").write_text(
        '<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2"/>'
    )
    Path("in.fnt").write_text(
        'common lineHeight=2\npage id=0 file="in.bmp"\n'
        "char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=2 page=0\n"
    )


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    """One folder for every choice of dependencies, so that the compiler is examined once."""
    return tmp_path_factory.mktemp("dependencies")


def check_without(tree, off, build=build_reusing_objects):
    switches = [f"-DINGLE_WITH_{name}={'OFF' if name in off else 'ON'}" for name in SWITCHES]
    configure(tree, "-DCMAKE_SHARED_LINKER_FLAGS=-Wl,-z,defs", *switches)
    build(tree, off)
    library = tree / "libingle-formats.so"
    names = tool("nm", "-D", "--defined-only", "--format=just-symbols", library).decode()
    assert set(names.split()) == declared("formats")
    needed = set(re.findall(r"NEEDED.*\[lib(\w+)", tool("readelf", "-d", library).decode()))
    assert not needed & {SWITCHES[name][0] for name in off}

    write_inputs()
    Path("main.c").write_text(PROGRAM)
    tool("cc", "main.c", f"-I{ROOT}/include", library, tree / "libingle.so", f"-Wl,-rpath,{tree}")
    for job in JOBS:
        said = tool("./a.out", job).decode()
        causes = [name for name in off if job in SWITCHES[name][1]]
        if causes:
            assert said.startswith("unavailable: "), (job, said)
            assert any(f"INGLE_WITH_{name}" in said for name in causes), (job, said)
        else:
            assert said == "ok", (job, said)
        if job.startswith("a."):
            assert Path(job).exists() != bool(causes)
    for written in Path().glob("a.*png"):
        assert list(Image.open(written).convert("RGB").getdata())[:4] == PIXELS
    return needed


@pytest.mark.parametrize(
    "build", [build_reusing_objects, pytest.param(build_afresh, marks=thorough)]
)
def test_game_that_loads_only_png_needs_only_libpng(tree, build):
    needed = check_without(tree, set(SWITCHES) - {"PNG", "ZLIB"}, build)
    assert needed - {"c", "m"} == {"ingle", "png16", "z"}


@thorough
@pytest.mark.parametrize("name", SWITCHES)
def test_each_dependency_takes_only_its_own_formats_with_it(tree, name):
    check_without(tree, {name})


def test_vcpkg_manifest_has_the_version():
    version = json.loads((ROOT / "vcpkg.json").read_text())["version"]
    assert version in ingle("--version").stdout.decode().split()


def core_sources():
    parts = "core", "kernels", "color", "draw", "fire", "animate"
    return [path for part in parts for path in (ROOT / "src" / part).rglob("*.c")]


@needs_zig
def test_core_and_headers_need_no_gnu_extension():
    """Clang as MSVC defines no __GNUC__. musl's headers, which zig carries, suit any compiler."""
    folder = re.search(r'lib_dir"? ?[:=] "(.*?)"', tool(ZIG, "env").decode())[1]
    libc = [f"-isystem{folder}/libc/include/{part}-musl" for part in ("x86-linux", "generic")]
    strict = "-Wall", "-Wextra", "-pedantic", "-Wgnu", "-Wvla", "-Werror", "-fsyntax-only"
    compiler = "clang", "--target=i686-pc-windows-msvc", *strict, *libc, f"-I{ROOT}/include"
    tool(*compiler, "-std=c11", f"-I{ROOT}/src", *core_sources())
    tool(*compiler, "-xc++", "-std=c++14", *(ROOT / "include/ingle").glob("*.h"))


@needs_zig
@pytest.mark.parametrize("cpu", ["aarch64", "x86_64"])
def test_core_links_for_macos_with_only_its_public_names(cpu):
    compiler = ZIG, "cc", "-target", f"{cpu}-macos"
    flags = "-std=c11", "-O0", "-fno-sanitize=undefined", "-fvisibility=hidden", "-Wall", "-Werror"
    includes = f"-I{ROOT}/include", f"-I{ROOT}/src"
    tool(*compiler, *flags, *includes, "-shared", *core_sources(), "-o", "libingle.dylib")
    nm = tool("clang", "-print-prog-name=llvm-nm").decode().strip()
    names = tool(nm, "--extern-only", "--defined-only", "libingle.dylib").decode()
    assert set(re.findall(r" _(ingle_\w+)", names)) == declared("core")


@needs_zig
@thorough
def test_formats_and_command_compile_for_macos():
    """The dependencies' headers are this system's, and there is nothing to link with."""
    Path("include").mkdir()
    wanted = "png*.h z*.h libdeflate.h gif_lib.h webp jansson*.h expat*.h */expat_config.h ass"
    for pattern in wanted.split():
        for path in Path("/usr/include").glob(pattern):
            Path("include", path.name).symlink_to(path)
    folders = "src/formats", "src/system", "src/display/terminal", "cli", "demos"
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*.c")]
    includes = [f"-I{ROOT / folder}" for folder in ("include", "src", "cli", "demos")]
    flags = "-std=c11", "-O0", "-D_XOPEN_SOURCE=700", "-D_DARWIN_C_SOURCE", "-Wall", "-Werror"
    compiler = ZIG, "cc", "-target", "aarch64-macos", *flags, *includes, f"-I{BUILD}/generated"
    for path in sources:
        if path.parent.name != "windows":
            tool(*compiler, "-isystem", "include", "-c", path, "-o", "part.o")


@thorough
def test_windows_dll_exports_only_the_public_names():
    compiler = "-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc"
    configure("out", "-DCMAKE_SYSTEM_NAME=Windows", compiler, "-DINGLE_FORMATS=OFF")
    tool("cmake", "--build", "out")
    table = tool("x86_64-w64-mingw32-objdump", "-p", "out/libingle.dll").decode()
    exports = table.split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0]
    assert set(re.findall(r"\].* (\w+)$", exports, re.M)) == declared("core")
    assert b"-export:" not in Path("out/libingle.a").read_bytes()
