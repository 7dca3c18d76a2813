"""The exported web page, in headless Chromium."""

import http.server
import json
import re
import threading
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import browsers
import numpy as np
import pytest
from PIL import Image
from support import BUILD, ingle, rgba, unsanitized

SIZE = (16, 12)
TIMES = [0, 0.73, 4.1]
NAME = '<img src=x onerror=alert(1)> "@@ &amp; <!--é.json'
SMALL_FIRE = "fire --preset vga --size 16x12 --scale 1 --loop --seconds 2".split()
CARRIES_FIRE = "INGLE_WEB_FIRE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()

# A canvas rounds the colours of translucent pixels, so they are taken on their way to it.
WATCH = """
const put = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (image, ...place) {
  if (this.canvas.id === "picture") window.painted = image;
  put.call(this, image, ...place);
};"""
SHOT = """await drawing;
const canvas = document.getElementById("picture"), { width, height } = canvas;
const image = window.painted ?? canvas.getContext("2d").getImageData(0, 0, width, height);
return [height, width, btoa(Array.from(image.data, (b) => String.fromCharCode(b)).join(""))];"""

pytestmark = [unsanitized, pytest.mark.xdist_group("page")]
carried = pytest.mark.skipif(not CARRIES_FIRE, reason="needs a build with INGLE_WEB_FIRE")


@pytest.fixture(scope="module")
def watched(chromium):
    chromium.devtools("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
    return chromium


@pytest.fixture
def tab(watched):
    """The shared browser, as a desktop's. The page must log no error."""
    watched.open("about:blank")
    watched.resize(1280, 800)
    watched.devtools("Emulation.setEmulatedMedia", features=[])
    watched.devtools("Emulation.setScriptExecutionDisabled", value=False)
    watched.errors()
    yield watched
    assert not watched.errors()


def load(tab, page, fragment=""):
    tab.open(Path(page).resolve().as_uri() + fragment)
    tab.wait("return document.body.className == 'playing'")


def shot(tab, time=None):
    height, width, pixels = tab.run(SHOT if time is None else f"await seek({time});" + SHOT)
    return np.frombuffer(b64decode(pixels), np.uint8).reshape(height, width, 4)


def seen(tab, selector):
    script = "return arguments[0].checkVisibility({checkOpacity: true, checkVisibilityCSS: true})"
    return tab.run(script, tab.find(selector))


def button(tab):
    return tab.run("return document.getElementById('pause').getAttribute('aria-label')")


def visit(page, tab):
    """Shows each of TIMES, and then the last again, blended and at 19:30."""
    load(tab, page)
    found = {"button": button(tab), "slider": seen(tab, "#hour")}
    shots = [shot(tab, time) for time in TIMES]
    tab.run(
        """document.getElementById("blend").click();
        const hour = document.getElementById("hour");
        hour.value = 19 * 60 + 30;
        hour.dispatchEvent(new Event("input"));"""
    )
    return found | {"shots": [*shots, shot(tab)]}


def screen(tab):
    return np.array(Image.open(tab.screenshot(Path("screen.png"))).convert("RGB"))


def save_scene(path):
    """A Canvas Cycle scene with every mode of range, two that overlap, and a timeline."""
    random = np.random.default_rng(3)
    palettes = {name: {"colors": random.integers(0, 256, (256, 3)).tolist()} for name in "abc"}
    ranges = [(0, 1, 9), (2, 7, 20), (3, 21, 30), (4, 31, 50), (5, 51, 63)]
    base = {
        "width": SIZE[0],
        "height": SIZE[1],
        "colors": palettes["a"]["colors"],
        "cycles": [
            dict(reverse=mode, rate=900 + low, low=low, high=high) for mode, low, high in ranges
        ],
        "pixels": [index % 64 for index in range(SIZE[0] * SIZE[1])],
    }
    timeline = {"3600": "a", "40000": "b", "66000": "c"}
    Path(path).write_text(json.dumps({"base": base, "palettes": palettes, "timeline": timeline}))


def scene_frame(*options):
    return rgba(SIZE, "play", "scene.json", *options, "--frames", 1)[0]


def scene_page(*options):
    save_scene("scene.json")
    ingle("play", "scene.json", *options, "-o", "scene.html")
    return "scene.html"


def picture_page(width, height, *options):
    Image.new("RGB", (width, height), "teal").save("plain.png")
    ingle("play", "plain.png", *options, "-o", "plain.html")
    return "plain.html"


def test_page_shows_the_pixels_of_play_and_keeps_the_name_as_text(tab):
    save_scene(NAME)
    ingle("play", NAME, "--time", "09:15", "-o", "art.html")
    tab.requests()
    found = visit("art.html", tab)
    assert [each for each in tab.requests() if not each.startswith("data:")] == [
        Path("art.html").resolve().as_uri()
    ]
    assert tab.text("h1") == tab.run("return document.querySelector('main').ariaLabel") == NAME
    assert tab.run("return document.images.length") == 1
    assert (found["button"], found["slider"]) == ("Pause", True)
    asked = [("--time", "09:15", "--start", time) for time in TIMES]
    asked.append(("--time", "19:30", "--start", TIMES[-1], "--blend"))
    for shown, options in zip(found["shots"], asked, strict=True):
        assert (shown == rgba(SIZE, "play", NAME, *options, "--frames", 1)[0]).all(), options


def test_page_of_a_fire_loops_and_starts_paused_under_reduced_motion(tab):
    ingle(*SMALL_FIRE, "-o", "fire.html")
    reduced = {"name": "prefers-reduced-motion", "value": "reduce"}
    tab.devtools("Emulation.setEmulatedMedia", features=[reduced])
    found = visit("fire.html", tab)
    assert (found["button"], found["slider"]) == ("Play", False)
    frames = rgba(SIZE, *SMALL_FIRE)
    for shown, time in zip(found["shots"], TIMES):
        assert (shown == frames[int(time * 60 + 1e-6) % 120]).all()


FIRES = [
    "",
    "--preset mac --taps 4 --wind -1 --decay 2 --palette green",
    "--taps -1,1;0,1;2,3 --decay 0 --seconds 1",
    "--preset vga --start 1.3 --seconds 1",
    "--preset doom --seed 18446744073709551615 --speed 3/2",
    "--text Hi --transparent --fps 25",
    "--mask logo.png --shape bed --speed 0.4 --loop --seconds 2",
    "--mask logo.png --show-mask --start 7",
    "--shape campfire --sparks 9 --ramp-from #000,#a20,#f80,#ff8 --transparent",
    "--shape torch --fps 12 --frames 4 --loop",
    "--shape candle --start 86400 --speed 7 --frames 50",
    "--over logo.png --seconds 1",
]


@pytest.mark.parametrize("options", FIRES)
def test_page_of_any_fire_has_the_pixels_of_a_file(tab, options):
    logo = Image.new("RGB", (52, 36))
    logo.paste("teal", (10, 14, 40, 30))
    logo.save("logo.png")
    fire = ["fire", "--size", "52x36", "--scale", "1", *options.split()]
    ingle(*fire, "-o", "fire.html")
    ingle(*fire, "-o", "fire.rgba")
    stored = "addFrame({" in Path("fire.html").read_text()
    assert stored == (not CARRIES_FIRE or "--over" in fire)
    frames = np.fromfile("fire.rgba", np.uint8).reshape(-1, 36, 52, 4)
    fps = int(fire[fire.index("--fps") + 1]) if "--fps" in fire else 60
    load(tab, "fire.html", "#t=0")
    for number in 0, 1, 2, len(frames) - 1, len(frames), 17, 5 * len(frames) + 3:
        assert (shot(tab, (number + 0.5) / fps) == frames[number % len(frames)]).all(), number


@carried
def test_page_of_a_many_colored_logo_keeps_every_color(tab):
    colors = np.random.default_rng(1).integers(90, 256, (20, 30, 3), np.uint8)
    Image.fromarray(np.pad(colors, ((12, 4), (11, 11), (0, 0)))).save("logo.png")
    fire = "fire --size 52x36 --mask logo.png --show-mask --seconds 1".split()
    assert not ingle(*fire, "-o", "fire.html").stderr
    load(tab, "fire.html")
    assert (shot(tab, 0.5) == rgba((52, 36), *fire)[30]).all()


@carried
@pytest.mark.parametrize("options", ["", "--text Welcome", "--size 1920x1080 --seconds 60"])
def test_page_that_carries_its_fire_is_under_150_kb(options):
    assert not ingle("fire", *options.split(), "-o", "fire.html").stderr
    assert Path("fire.html").stat().st_size < 150_000


@carried
def test_browser_without_vectors_keeps_the_still(tab):
    ingle(*SMALL_FIRE, "-o", "fire.html")
    refusal = "<script>WebAssembly.compile = () => Promise.reject(new Error('no SIMD'))</script>"
    Path("old.html").write_text(Path("fire.html").read_text().replace("<body>", "<body>" + refusal))
    tab.open(Path("old.html"))
    tab.run("await painter.catch(() => {}); await new Promise(requestAnimationFrame)")
    assert (seen(tab, "#still"), seen(tab, "#pause")) == (True, False)
    assert all("no SIMD" in error for error in tab.errors())


@pytest.mark.skipif(CARRIES_FIRE, reason="needs a build without INGLE_WEB_FIRE")
def test_command_that_stores_a_fire_says_how_large_the_page_is():
    said = ingle("fire", "--frames", 8, "-o", "fire.html").stderr
    assert f"fire.html is {Path('fire.html').stat().st_size / 1e6:.1f} MB" in said
    assert "./dev web" in said


def test_stored_frames_play_before_the_rest_has_arrived(tab):
    frames = [Image.new("RGB", SIZE, (40 * i, 0, 0)) for i in range(6)]
    frames[0].save("reds.gif", save_all=True, append_images=frames[1:], duration=50, loop=0)
    ingle("play", "reds.gif", "-o", "reds.html")
    page = Path("reds.html").read_bytes()
    cut = [found.start() for found in re.finditer(b"<script>addFrame", page)][3]
    looked = threading.Event()
    # It runs in the page, since a driver waits for the whole of one.
    report = b"""<script>setInterval(() => {
        if (window.painted?.data[0] === 80) window.early ??= fetch("/seen"); }, 10)</script>"""

    class Slow(browsers.QuietHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            if self.path == "/seen":
                looked.set()
            elif self.path == "/":
                self.wfile.write(page[:cut] + report)
                if looked.wait(browsers.PATIENCE):
                    self.wfile.write(page[cut:])

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Slow) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        tab.open(f"http://127.0.0.1:{server.server_port}/")
        server.shutdown()
    assert looked.is_set()
    assert tuple(shot(tab, 0.26)[0, 0]) == (200, 0, 0, 255)


def test_link_names_a_moment_on_an_open_page_too(tab):
    load(tab, scene_page(), "#t=1:30")
    assert (shot(tab) == scene_frame("--start", 90)).all()
    for text, seconds in ("1.5", 1.5), ("1:00:02.5", 3602.5), ("2m3s", 123), ("-4", 0), ("x", 0):
        tab.run(
            "await new Promise((done) => { onhashchange = done; location.hash = arguments[0]; })",
            f"t={text}",
        )
        assert (shot(tab) == scene_frame("--start", seconds)).all(), text
        assert button(tab) == "Play"
    ingle(*SMALL_FIRE, "-o", "fire.html")
    load(tab, "fire.html", "#t=1e300")  # It is an even number, and the loop lasts 2 s.
    assert (shot(tab) == rgba(SIZE, *SMALL_FIRE)[0]).all()


def test_slider_speaks_the_hour_and_agrees_with_the_picture_after_going_back(tab):
    load(tab, scene_page(), "#t=0")
    spoken = "return document.getElementById('hour').getAttribute('aria-valuetext')"
    assert tab.run(spoken) == "12:00"
    tab.type("#hour", browsers.KEYS["End"])
    tab.open("about:blank")
    tab.devtools("Runtime.evaluate", expression="history.back()")
    tab.wait("return document.body?.className == 'playing'")
    assert (tab.run("return document.getElementById('hour').value"), tab.run(spoken)) == (
        "1439",
        "23:59",
    )
    assert (shot(tab) == scene_frame("--time", "23:59")).all()


@pytest.mark.parametrize(
    "picture, options, window, expected",
    [
        ((640, 360), [], (390, 844, True, 3), (390, 219.4)),
        ((640, 360), ["--scale", 2], (390, 844, True, 3), (390, 219.4)),
        ((80, 50), ["--scale", 2], (844, 390, True, 3), (613.3, 383.3)),
        ((640, 480), [], (300, 150), (200, 150)),
        ((640, 480), ["--scale", 2], (200, 400), (200, 150)),
        ((320, 200), [], (1280, 800), (960, 600)),
        ((320, 200), ["--scale", 2], (1280, 800), (640, 400)),
        ((320, 200), ["--scale", 9], (1280, 800), (960, 600)),
    ],
)
def test_picture_fills_its_window_and_nothing_scrolls(tab, picture, options, window, expected):
    tab.resize(*window)
    load(tab, picture_page(*picture, *options))
    box = tab.box("#picture")
    assert (box["width"], box["height"]) == pytest.approx(expected, abs=0.1)
    sizes = tab.run("const e = document.documentElement; return [e.scrollWidth, e.scrollHeight]")
    assert tuple(sizes) == window[:2]


def test_controls_give_way_in_a_small_frame_until_they_are_wanted(tab):
    Path("host.html").write_text(f"<iframe src={scene_page()} width=200 height=150></iframe>")
    probe = """const page = frames[0].document, footer = page.querySelector("footer");
        return page.body.className && footer.scrollWidth <= 200 &&
            getComputedStyle(footer).opacity == arguments[0]"""
    with browsers.serve(Path()) as address:
        tab.point(browsers.move_to((900, 700)))
        tab.open(address + "host.html")
        tab.wait(probe, 0)
        tab.point(browsers.move_to((100, 60)))
        tab.wait(probe, 1)
    assert all("favicon" in error for error in tab.errors())


def test_space_pauses_wherever_the_last_click_was(tab):
    load(tab, scene_page())
    tab.press("Space")
    assert button(tab) == "Play"
    for target, then in ("#swatch", "Pause"), ("#blend", "Play"), ("#hour", "Pause"):
        tab.click(target)
        tab.wait("return !document.activeElement.matches('button, #blend')")
        tab.press("Space")
        assert button(tab) == then


def test_still_picture_has_no_pause_button(tab):
    load(tab, picture_page(8, 8))
    assert (seen(tab, "#pause"), seen(tab, "#swatch")) == (False, True)


def test_page_without_scripts_shows_its_first_moment(tab):
    page = scene_page("--time", "19:30")
    first = scene_frame("--time", "19:30")
    still = re.search(r'base64,([^"]+)', Path(page).read_text())[1]
    assert (np.array(Image.open(BytesIO(b64decode(still))).convert("RGBA")) == first).all()
    tab.resize(640, 480)
    tab.devtools("Emulation.setScriptExecutionDisabled", value=True)
    tab.open(Path(page))
    assert (screen(tab)[20::40, 20::40] == first[..., :3]).all()


def test_palette_opens_with_legible_entries_and_closes(tab):
    load(tab, picture_page(8, 8))
    assert not seen(tab, "#palette")
    tab.click("#swatch")
    box = tab.box("#palette")
    assert (box["width"], box["height"]) == (320, 20)  # One row holds its one colour.
    tab.point(browsers.move_to((box["x"] + 10, box["y"] + 10)))
    tab.wait("return document.getElementById('entry').textContent == '0 · #008080'")
    tab.press("Escape")
    assert not seen(tab, "#palette")
    tab.click("#swatch")
    tab.click("#close")
    assert not seen(tab, "#palette")
