"""The npm package, as it is packed, gives what the command gives."""

import hashlib
import io
import json
import re
import shlex
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
from browsers import serve
from PIL import Image
from support import BUILD, ROOT, SAMPLES, ingle, needs_samples, refusal, rgba, tool, unsanitized

pytestmark = [unsanitized, pytest.mark.xdist_group("web-package")]

PRELUDE = """
import fs from "node:fs";
import { createHash } from "node:crypto";
import { IngleError, load } from "ingle";
const ingle = await load();
const given = JSON.parse(fs.readFileSync(0, "utf8"));
const read = (path) => fs.readFileSync(path);
const hash = (bytes) => createHash("sha256").update(bytes).digest("hex");
const map = (object, f) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, f(v)]));
const folder = (path) =>
  Object.fromEntries(fs.readdirSync(path).map((name) => [name, read(`${path}/${name}`)]));
function failure(call) {
  try { call(); } catch (e) { if (e instanceof IngleError) return e.message; throw e; }
}
"""
SIZE = 48, 32


def sha(data):
    return hashlib.sha256(data).hexdigest()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """An empty folder in which the package has been installed."""
    packed = list((BUILD / "web").glob("ingle-*.tgz"))
    assert len(packed) == 1, "run ./dev web first"
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    tool("npm", "install", "--offline", "--no-audit", "--no-fund", *packed, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def art(project):
    folder = project / "art"
    folder.mkdir()
    falls = Image.open(ROOT / "assets/falls/picture.png").convert("RGB").resize(SIZE, Image.NEAREST)
    falls.save(folder / "still.png")
    Image.linear_gradient("L").resize(SIZE).point(lambda v: 255 * (v > 128)).save(folder / "m.png")
    effects = "--flow rect=20x20+4+4 --day auto".split()
    ingle("animate", folder / "still.png", *effects, "-o", folder / "cycling.png")
    ingle("play", folder / "cycling.png", "--frames", 8, "--fps", 10, "-o", folder / "moving.gif")
    return folder


@pytest.fixture
def node(project):
    def run(body, given=None):
        """What the body of a function returns, in a program that has loaded the package."""
        script = f"{PRELUDE}console.log(JSON.stringify(await (async () => {{{body}}})()));"
        command = "node", "--input-type=module", "--eval", script
        return json.loads(tool(*command, cwd=project, input=json.dumps(given).encode()))

    return run


COMMANDS = [
    *(
        f"play cycling.png --frames 6 --fps 10 -o out.{ending}"
        for ending in "gif apng webp flc".split()
    ),
    *(f"convert cycling.png -o out.{ending}" for ending in "png lbm pcx bmp gpl".split()),
    "animate still.png --flow to=left,mask=m.png --rain all --day auto -o out.png",
    "animate still.png --ripple all --twinkle rect=9x9 --snow all --flicker at=2:2 -o out.gif",
    "fit moving.gif --colors 64 -o out.png",
    "play cycling.png -o out.html",
    "play cycling.png --blend --time 19:00 --frames 3 -o -",
    "play cycling.png --engine godot -o game",
    "play cycling.png --frames 2 -o frame-%02d.png",
    "play moving.gif --sheet 4 --sheet-json sheet.json -o sheet.png",
    "play moving.gif --max-size 3K -o out.gif",
    "convert still.png --colors 8 --dither --scale 2 -o out.png",
    "fire --size 64x40 --sparks 5 --transparent --frames 8 -o out.apng",
    "fire --size 48x32 --mask m.png --loop --fps 20 -o out.gif",
    "fire --preset doom --size 40x30 --frames 5 -o - --format y4m",
    "fire --shape torch --size 16x24 --over cycling.png --frames 3 -o out.webp",
    "info cycling.png --json",
    "--version",
]


def test_commands_write_the_same_bytes_however_many_came_before(node, art):
    expected = []
    for number, command in enumerate(COMMANDS):
        folder = Path(shutil.copytree(art, str(number)))
        result = ingle(*shlex.split(command), cwd=folder)
        files = {str(p.relative_to(folder)): p for p in folder.rglob("*") if p.is_file()}
        new = {name: sha(p.read_bytes()) for name, p in files.items() if not (art / name).exists()}
        warnings = [line.removeprefix("ingle: ") for line in result.stderr.splitlines()]
        expected.append([command, new, sha(result.stdout), warnings])
    script = """return given.map((command) => {
        const { files, output, warnings } = ingle.run(command.split(" "), { files: folder("art") });
        return [command, map(files, hash), hash(output), warnings];
    });"""
    results = node(script, COMMANDS + COMMANDS[::-1])
    pairs = zip(results, expected + expected[::-1], strict=True)
    assert [pair for pair in pairs if pair[0] != pair[1]] == []


def test_typed_calls_are_the_commands(node, art):
    script = """const { "still.png": still, "moving.gif": moving, "m.png": mask } = folder("art");
    return [
        ingle.animate(still, { rain: "all", flow: ["rect=9x9", "rect=9x9+20+20"], day: "auto" }),
        ingle.fit(moving, { colors: 32 }),
        ingle.fire({ size: "48x32", wind: -2, mask, transparent: false, frames: 4 }),
        ingle.convert(moving, { format: "apng", scale: 2 }),
    ].map((saved) => hash(saved.bytes));"""
    commands = {
        "a.png": "animate still.png --rain all --flow rect=9x9 --flow rect=9x9+20+20 --day auto",
        "b.png": "fit moving.gif --colors 32",
        "c.gif": "fire --size 48x32 --wind -2 --mask m.png --frames 4",
        "d.apng": "convert moving.gif --scale 2",
    }
    for name, command in commands.items():
        ingle(*command.split(), "-o", Path(name).resolve(), cwd=art)
    assert node(script) == [sha(Path(name).read_bytes()) for name in commands]


def test_sources_give_the_commands_frames_side_by_side(node, art):
    script = """const files = folder("art");
    const sources = [ingle.open(files["cycling.png"]), ingle.open(files["moving.gif"]),
                     ingle.show(["fire", "--size", "48x32", "--wind", "2"])];
    ingle.convert(files["still.png"], { scale: 64 });  // The module's memory grows.
    const [day, , fire] = sources;
    return [[...sources.map((source) => hash(source.frame(0.5).rgba)),
             hash(day.frame(0.5, 19.5).rgba), hash(day.frame(0.5).rgba)],
            sources.map((source) => [source.hasDay, source.ranges.length > 0, `${source.length}`]),
            (fire.close(), failure(() => fire.frame(0)))];"""
    hashes, facts, closed = node(script)
    day = "play cycling.png"
    commands = day, "play moving.gif", "fire --size 48x32 --wind 2", day + " --time 19:30", day
    at = "--start 0.5 --frames 1".split()
    assert hashes == [sha(rgba(SIZE, *line.split(), *at, cwd=art).tobytes()) for line in commands]
    assert facts[0][:2] == [True, True]
    assert facts[1:] == [[False, False, "0.8"], [False, False, "Infinity"]]
    assert closed == "the source is closed"


def test_a_selection_and_a_png_hold_their_pixels(node, art):
    script = """const palette = Uint8Array.of(1, 2, 3, 255, 9, 8, 7, 0);
    return [[...ingle.select("still.png", "rect=3x2+1+4", folder("art"))],
            [...ingle.encodePng(3, 1, Uint8Array.of(1, 0, 1), palette)]];"""
    chosen, png = node(script)
    expected = np.zeros(SIZE[::-1], bool)
    expected[4:6, 1:4] = True
    assert np.array_equal(np.reshape(chosen, SIZE[::-1]) != 0, expected)
    pixels = list(Image.open(io.BytesIO(bytes(png))).convert("RGBA").getdata())
    assert pixels == [(9, 8, 7, 0), (1, 2, 3, 255), (9, 8, 7, 0)]


def test_bad_files_get_the_commands_message_and_spoil_nothing(node, art):
    png = (art / "cycling.png").read_bytes()
    data = png.index(b"IDAT") + 12
    bad = {"cut.png": png[:data], "spoilt.png": png[:data] + bytes(9) + png[data + 9 :]}
    bad |= {"empty.png": b"", "cut.gif": (art / "moving.gif").read_bytes()[:20], "é.txt": b"words"}
    for name, content in bad.items():
        Path(name).write_bytes(content)
    script = """const source = ingle.open(read("art/moving.gif"));
    const before = hash(source.frame(0).rgba);
    let messages;
    for (let round = 0; round < 200; round++)
        messages = Object.entries(given).map(([name, bytes]) =>
            failure(() => ingle.open(Uint8Array.from(bytes), name)));
    source.frame(0.5);
    return [messages, before == hash(source.frame(0).rgba)];"""
    messages, same = node(script, {name: list(content) for name, content in bad.items()})
    assert ["ingle: " + message for message in messages] == [refusal("play", name) for name in bad]
    assert same


def test_what_the_package_lacks_is_named(node, art):
    lacks = {
        "fire --text Hi -o a.gif": "--text needs the installed",
        "fire --frames 1 -o a.mp4": "video needs the installed",
        "fire --renderer gl -o a.gif": "--renderer gl needs the installed",
        "demo falls -o a.gif": "demo needs the installed",
        "title a.srt -o a.gif": "title needs the installed",
        "fire": "give -o FILE",
    }
    script = "return given.map((line) => failure(() => ingle.run(line.split(' '))));"
    for message, expected in zip(node(script, list(lacks)), lacks.values(), strict=True):
        assert expected in message


def test_progress_is_heard_and_a_throw_from_it_stops_the_job(node):
    script = """const options = { size: "32x32", frames: 50 };
    let heard = 0, stopped = 0;
    const whole = hash(ingle.fire({ ...options, onProgress: () => heard++ }).bytes);
    const stop = () => { stopped++; throw new IngleError("enough"); };
    return [heard > 1, failure(() => ingle.fire({ ...options, onProgress: stop })), stopped,
            whole == hash(ingle.fire(options).bytes)];"""
    assert node(script) == [True, "enough", 1, True]


@needs_samples
def test_samples_open_as_they_do_natively(node):
    rows = (SAMPLES / "expected.tsv").read_text().splitlines()[1:]
    paths = [str(SAMPLES / row.split("\t")[0]) for row in rows]
    script = """return given.map((path) => {
        const source = ingle.open(read(path)), first = hash(source.frame(0).rgba);
        source.close();
        return first;
    });"""
    expected = {path: sha(ingle("play", path, "--frames", 1, "-o", "-").stdout) for path in paths}
    assert dict(zip(paths, node(script, paths))) == expected


def test_the_examples_type_check_and_run_where_it_is_installed(project, art):
    shutil.copy(art / "still.png", project / "still.png")
    shutil.copy(ROOT / "assets/falls/picture.png", project / "falls.png")
    pages = ROOT / "docs/web.md", ROOT / "web/library/README.md"
    examples = [code for p in pages for code in re.findall(r"```js\n(.*?)```", p.read_text(), re.S)]
    assert examples
    for number, code in enumerate(examples):
        (project / f"example{number}.ts").write_text(code)
    (project / "wrong.ts").write_text(
        """import { load } from "ingle";
        import "ingle/element";
        document.createElement("ingle-picture").paused = true;
        // @ts-expect-error: there is no such shape.
        (await load()).fire({ shape: "bonfire" });"""
    )
    tools = ROOT / "web/node_modules"
    flags = "--strict --module nodenext --target es2022 --skipDefaultLibCheck --types node".split()
    sources = project.glob("*.ts")
    tool(tools / ".bin/tsc", *flags, "--typeRoots", tools / "@types", *sources, cwd=project)
    for number in range(len(examples)):
        tool("node", f"example{number}.js", cwd=project)
    assert Image.open(project / "falls.gif").n_frames > 1


def test_the_module_leaves_the_studio_room_in_its_megabyte(project):
    assert len(zlib.compress((project / "node_modules/ingle/ingle.wasm").read_bytes())) < 650_000


PAGE = """<!doctype html><link rel="icon" href="data:,">
<script type="module" src="node_modules/ingle/element.js"></script>
<script>
  const heard = {};
  for (const type of ["load", "error"])
    document.addEventListener(type, (e) => (heard[e.target.id] = e.message ?? type), true);
  const canvas = (element) => element.shadowRoot.querySelector("canvas");
  const pixels = (e) => [...canvas(e).getContext("2d").getImageData(0, 0, 48, 32).data];
</script>
<ingle-picture id="near" src="art/cycling.png" alt="Falls" style="width: 480px"></ingle-picture>
<ingle-picture id="held" src="art/cycling.png" hour="19:30" paused></ingle-picture>
<ingle-picture id="bad" src="package.json" alt="Lost"></ingle-picture>
<div style="height: 4000px"></div>
<ingle-picture id="far" src="art/moving.gif"></ingle-picture>
"""


@pytest.fixture
def page(project, art, chromium):
    (project / "index.html").write_text(PAGE)
    with serve(project) as address:
        chromium.open(address)
        chromium.wait("return heard.near && heard.held && heard.bad && heard.far")
        yield chromium


def test_the_element_shows_the_commands_frames_at_its_size(page, art):
    for hour in "19:30", "05:00":
        script = """held.setAttribute("hour", arguments[0]);
        held.currentTime = 0.5;
        return pixels(held);"""
        moment = "--time", hour, "--start", 0.5, "--frames", 1
        assert page.run(script, hour) == list(rgba(SIZE, "play", art / "cycling.png", *moment).flat)
    sizes = [(page.box(name)["width"], page.box(name)["height"]) for name in ("#near", "#held")]
    assert sizes == [(480, 320), SIZE]
    assert page.run("return canvas(near).getAttribute('aria-label')") == "Falls"


def test_the_element_plays_only_on_screen_and_where_motion_is_welcome(page):
    page.wait("return pixels(near).join() != arguments[0]", page.run("return pixels(near).join()"))
    assert page.run("return [held.currentTime, far.currentTime]") == [0, 0]
    page.run("far.scrollIntoView()")
    page.wait("return far.currentTime > 0")
    calm = {"name": "prefers-reduced-motion", "value": "reduce"}
    page.devtools("Emulation.setEmulatedMedia", features=[calm])
    script = """
    const frames = async (n) => { while (n--) await new Promise(requestAnimationFrame); };
    await frames(3);
    const before = far.currentTime;
    await frames(5);
    return far.currentTime - before;"""
    moved = page.run(script)
    page.devtools("Emulation.setEmulatedMedia", features=[])
    assert moved == 0


def test_the_element_reports_a_bad_file_and_recovers(page):
    assert "package.json: " in page.run("return heard.bad")
    assert page.run("return bad.shadowRoot.querySelector('span').textContent") == "Lost"
    page.run("bad.src = 'art/moving.gif'")
    page.wait("return heard.bad == 'load' && bad.currentTime > 0")
