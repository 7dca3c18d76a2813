"""The studio's main tasks, done in real browsers. `./dev web` builds the page."""

import gzip
import json
import shlex
import struct
import zipfile
from pathlib import Path

import numpy as np
import pytest
from picture_files import aseprite_cel, flic, flic_chunk, indexed
from PIL import Image
from support import BUILD, ingle, refusal, unsanitized

pytestmark = [unsanitized, pytest.mark.xdist_group("studio")]  # the page is the same in every build

PAGE = BUILD / "web" / "studio.html"

# Four upright stripes, 16 wide: water, earth, water again and grass. Each has entries to spare.
WATER, EARTH, GRASS = (40, 90, 200), (120, 80, 40), (40, 160, 60)
COLORS = [WATER, EARTH, GRASS] + [(8 * i, 255 - 8 * i, 7) for i in range(29)]
STRIPES = np.tile(np.repeat(np.uint8([0, 1, 0, 2]), 16), (48, 1))


class Studio:
    """The page as its user works it."""

    def __init__(self, browser):
        self.browser = browser

    def start(self):
        self.browser.open(PAGE)
        self.settle()

    def settle(self):
        """Waits until the picture shows the last edit."""
        self.browser.wait("return document.getElementById('stage').ariaBusy == 'false'")

    def click(self, *ids):
        for name in ids:
            self.browser.click(f"#{name}")

    def wait_text(self, name, part):
        script = "const text = document.getElementById(arguments[0]).textContent;"
        return self.browser.wait(f"{script} return text.includes(arguments[1]) && text", name, part)

    def shows(self, part):
        """Waits for `part` to be in the command and on the stage. Gives the command's words."""
        line = self.wait_text("command", part)
        self.settle()
        return shlex.split(line)[1:]

    def open(self, file):
        self.browser.choose_files("#file", Path(file))
        self.wait_text("name", file)
        self.settle()

    def open_stripes(self, name="stripes.png"):
        indexed(STRIPES, COLORS).save(name, "PNG")
        self.open(name)

    def use(self, tool, *pixels, kind="mouse"):
        """Clicks a pixel of the stripes with a tool, or drags it through several."""
        self.click(f"tool-{tool}")
        box = self.browser.box("#picture")
        zoom = box["width"] / 64
        points = [(box["x"] + (x + 0.5) * zoom, box["y"] + (y + 0.5) * zoom) for x, y in pixels]
        self.browser.drag(*points, kind=kind)

    def middle(self, selector):
        box = self.browser.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def picture(self):
        script = """const canvas = document.getElementById('picture'), {width, height} = canvas;
            return [width, [...canvas.getContext('2d').getImageData(0, 0, width, height).data]]"""
        width, data = self.browser.run(script)
        return np.uint8(data).reshape(-1, width, 4)[..., :3]

    def wait_for_motion(self):
        script = "return document.getElementById('picture').toDataURL()"
        self.browser.wait(f"{script} != arguments[0]", self.browser.run(script))

    def needed_files(self):
        """Downloads what the save dialog's command reads."""
        buttons = self.browser.run("return [...document.querySelectorAll('#save-files button')]")
        files = []
        for button in buttons:
            self.browser.click(button)
            files.append(self.browser.download())
        return files

    def saves_as_the_command(self, format):
        """Saves a file, and checks it against the command that the dialog shows. Gives its path."""
        self.click("save", f"save-format-{format}")
        steps = [shlex.split(line) for line in self.browser.text("#save-command").splitlines()]
        folder = Path(f"native-{format}")
        folder.mkdir()
        for file in self.needed_files():
            file.rename(folder / file.name)
        self.click("save-confirm")
        for step in steps:
            assert step[0] == "ingle"
            ingle(*step[1:], cwd=folder)
        saved, made = self.browser.download(), folder / steps[-1][-1]
        if made.is_dir():
            with zipfile.ZipFile(saved) as archive:
                packed = {name: archive.read(name) for name in archive.namelist()}
            files = [file for file in made.rglob("*") if file.is_file()]
            assert packed == {str(file.relative_to(folder)): file.read_bytes() for file in files}
        else:
            assert saved.read_bytes() == made.read_bytes()
        return saved


@pytest.fixture
def studio(chromium):
    """A first visit. The test must cause no error in the console, and no request."""
    assert PAGE.exists(), "./dev web builds the studio"
    chromium.open("about:blank")
    chromium.devtools("Storage.clearDataForOrigin", origin="file://", storageTypes="all")
    chromium.resize(1280, 800)
    chromium.errors(), chromium.requests()
    page = Studio(chromium)
    page.start()
    yield page
    assert chromium.errors() == []
    asked = {url for url in chromium.requests() if not url.startswith(("blob:", "data:"))}
    assert asked == {PAGE.as_uri()}


def cycling(file):
    """Which pixels of a saved picture are in a range."""
    entries = set()
    for cycle in json.loads(ingle("info", file, "--json").stdout)["cycles"]:
        entries.update(range(cycle["low"], cycle["high"] + 1))
    return np.isin(np.array(Image.open(file)), list(entries))


def columns(*spans):
    chosen = np.zeros((48, 64), bool)
    for left, right in spans:
        chosen[:, left:right] = True
    return chosen


def test_the_page_is_under_a_megabyte_compressed():
    assert len(gzip.compress(PAGE.read_bytes())) < 1_000_000


def test_a_first_visit_shows_a_moving_example_and_offers_others(studio):
    assert studio.shows("mill.png")[0] == "animate"
    studio.wait_for_motion()
    studio.click("open", "example-falls")
    assert studio.shows("falls.png")[0] == "play"
    studio.wait_for_motion()


def test_each_tool_selects_its_pixels(studio):
    studio.open_stripes()
    assert np.array_equal(studio.picture(), np.uint8(COLORS)[STRIPES])
    rectangle = np.zeros((48, 64), bool)
    rectangle[5:31, 10:41] = True
    for tool, pixels, expected in [
        ("wand", [(3, 7)], columns((0, 16))),
        ("color", [(3, 7)], columns((0, 16), (32, 48))),
        ("rectangle", [(40, 30), (10, 5)], rectangle),
    ]:
        studio.use(tool, *pixels)
        studio.click("add-flow")
        ingle(*studio.shows("--flow"), "-o", "made.png")
        assert np.array_equal(cycling("made.png"), expected), tool
        studio.click("effect-1-remove")
        studio.shows("play")


def test_a_brushed_mask_makes_the_same_files_as_the_command(studio):
    studio.open_stripes()
    studio.use("brush", (5, 20), (58, 20))
    studio.click("add-ripple")
    studio.shows("mask=")
    moving = cycling(studio.saves_as_the_command("png"))
    assert moving[19:22, 5:59].all() and moving.sum() < 56 * 4  # the brush is 3 wide
    for format in "gif", "apng", "sheet", "html", "engine":
        studio.saves_as_the_command(format)


def test_a_layer_of_an_aseprite_file_can_be_selected(studio):
    def layer(name):
        return flic_chunk(0x2004, struct.pack("<HHH4xHB3xH", 1, 0, 0, 0, 255, len(name)) + name)

    ground, river = (np.full((48, w, 4), (*c, 255), np.uint8) for w, c in [(64, EARTH), (9, WATER)])
    chunks = [
        layer(b"ground"),
        layer(b"the river"),
        aseprite_cel(0, ground),
        aseprite_cel(1, river),
    ]
    Path("scene.aseprite").write_bytes(flic(0xA5E0, (64, 48), [chunks], bits=32))
    studio.open("scene.aseprite")
    studio.browser.click("#select-layer option[value='the river']")
    studio.click("add-flow")
    studio.shows("layer=the river")
    assert np.array_equal(cycling(studio.saves_as_the_command("png")), columns((0, 9)))


def test_every_effect_moves_at_once(studio):
    studio.open_stripes()
    for kind in "flow", "ripple", "flicker", "twinkle", "rain", "snow":
        studio.click("select-all", f"add-{kind}")
        assert studio.shows(f"--{kind}") == ["animate", "stripes.png", f"--{kind}", "all"]
        studio.wait_for_motion()
        studio.click("effect-1-remove")


def test_effects_are_aimed_reordered_undone_and_kept_over_a_reload(studio):
    browser = studio.browser
    studio.open_stripes()
    studio.use("wand", (20, 7))
    studio.click("add-flow")
    browser.wait("return !document.getElementById('arrow').hidden")
    x, y = studio.middle("#arrow-head")
    level = studio.middle("#picture")[1]  # the arrow starts from the middle of the stripe
    browser.drag((x, y), (x - 40, y), (x - 90, level))
    flow = "--flow at=20:7,to=180"
    studio.shows(flow)
    studio.click("effect-done", "add-snow")
    studio.shows(f"{flow} --snow all")
    studio.click("effect-up")
    studio.shows(f"--snow all {flow}")
    studio.click("undo")
    studio.shows(f"{flow} --snow all")
    browser.press("Control", "z")
    browser.press("Control", "z")  # the whole drag is one step
    assert studio.shows("--flow") == ["animate", "stripes.png", "--flow", "at=20:7"]
    studio.click("redo", "redo", "redo")
    before = studio.shows(f"--snow all {flow}")
    browser.reload()
    assert studio.shows("ingle") == before
    studio.wait_for_motion()


def test_a_range_is_made_moved_and_retimed(studio):
    def drag(first, last):
        studio.browser.drag(*(studio.middle(f"#palette [data-entry='{n}']") for n in (first, last)))

    studio.open_stripes()
    studio.click("mode-cycle")
    drag(0, 4)
    studio.shows("--cycle 0-4@8")
    studio.wait_for_motion()
    drag(2, 3)
    studio.shows("--cycle 1-5@8")
    studio.browser.run("document.getElementById('range-rate').focus()")
    studio.browser.press("End")
    studio.click("range-reverse")
    studio.shows("--cycle 1-5@-60")
    assert np.array_equal(cycling(studio.saves_as_the_command("png")), columns((16, 32), (48, 64)))


def test_the_days_slider_shows_the_commands_night_and_an_hour_can_be_edited(studio):
    browser = studio.browser
    studio.open_stripes()
    studio.click("day-auto")
    ingle(*studio.shows("--day auto"), "-o", "day.png")
    noon = browser.run("return document.getElementById('picture').toDataURL()")
    browser.run("document.getElementById('time').focus()")
    browser.press("Home")
    browser.wait("return document.getElementById('picture').toDataURL() != arguments[0]", noon)
    ingle("play", "day.png", "--time", "00:00", "--frames", 1, "-o", "night.apng")
    assert np.array_equal(studio.picture(), Image.open("night.apng").convert("RGB"))
    studio.click("day-add")
    studio.shows("--day 00:00=")
    studio.saves_as_the_command("png")


def write_animation(name, size, count):
    y, x = np.indices(size[::-1])
    waves = [np.sin(x / 5 + y * y / 90 + 2 * np.pi * n / count) for n in range(count)]
    first, *rest = (Image.fromarray(np.uint8(128 + 100 * wave)) for wave in waves)
    first.save(name, save_all=True, append_images=rest, duration=100, loop=0)


def test_an_animation_is_fitted_as_the_command_fits_it(studio):
    write_animation("waves.gif", (32, 24), 6)
    studio.open("waves.gif")
    assert studio.shows("fit") == ["fit", "waves.gif"]
    studio.wait_for_motion()
    studio.saves_as_the_command("png")


def set_number(studio, name, value):
    studio.click(name)
    studio.browser.press("Control", "a")
    studio.browser.type(f"#{name}", f"{value}\t")


def test_a_fire_of_words_is_the_commands_fire(studio):
    studio.click("mode-fire", "fire-loop")
    set_number(studio, "fire-width", 96)
    set_number(studio, "fire-height", 54)
    studio.click("fire-shape-text", "fire-palette-blue", "fire-loop")
    words = studio.shows("--mask")
    assert {"96x54", "blue", "--loop"} <= set(words)
    studio.wait_for_motion()
    red, _, blue = studio.picture().sum(axis=(0, 1))
    assert blue > red
    studio.saves_as_the_command("gif")


def test_a_long_job_is_cancelled_and_the_studio_carries_on(studio):
    studio.click("play", "mode-fire", "fire-loop")  # paused, so that only the job is at work
    set_number(studio, "fire-width", 3840)
    studio.browser.run("document.getElementById('fire-seconds').focus()")
    studio.browser.press("End")
    studio.shows("--seconds 20")
    studio.click("save", "save-format-apng", "save-confirm")
    studio.browser.wait("return document.querySelector('.job progress')?.value > 0")
    studio.browser.click(".job .cancel")
    studio.browser.wait("return !document.querySelector('.job')")
    studio.open_stripes()
    assert np.array_equal(studio.picture(), np.uint8(COLORS)[STRIPES])
    assert not list(studio.browser.downloads.iterdir())


def test_a_bad_file_gets_the_librarys_message_and_loses_nothing(studio):
    before = studio.shows("mill.png")
    indexed(STRIPES, COLORS).save("whole.png")
    Path("cut.png").write_bytes(Path("whole.png").read_bytes()[:-30])
    studio.browser.choose_files("#file", Path("cut.png"))
    assert f"ingle: {studio.wait_text('message', 'cut.png')}" == refusal("info", "cut.png")
    assert studio.shows("ingle") == before
    studio.wait_for_motion()


def test_a_name_full_of_markup_stays_text(studio):
    name = "-<img src=x onerror=alert(1)> &amp; 'é', $x.png"
    studio.open_stripes(name)
    studio.use("brush", (5, 20), (30, 20))
    studio.click("add-flow")
    assert f"./{name}" in studio.shows("mask=")
    studio.wait_for_motion()
    studio.click("save")
    assert studio.browser.run("return document.images.length") == 0


def test_a_phone_shows_the_picture_first_and_works_by_touch(studio):
    browser = studio.browser
    browser.resize(390, 750, phone=True, density=2)
    studio.start()
    studio.open_stripes()
    assert browser.run("return [innerWidth, document.documentElement.scrollWidth]") == [390, 390]
    picture = browser.box("#picture")
    assert picture["width"] > 390 * 2 / 3 and picture["bottom"] < 500
    studio.use("rectangle", (10, 5), (25, 20), (40, 30), kind="touch")
    studio.click("add-flow")
    studio.shows("--flow rect=31x26+10+5")
    browser.drag(studio.middle("#save"), kind="touch")
    browser.wait("return document.getElementById('save-dialog').open")


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_other_browsers_animate_a_picture_and_keep_it(request, name):
    studio = Studio(request.getfixturevalue(name))
    studio.start()
    studio.open_stripes()
    assert np.array_equal(studio.picture(), np.uint8(COLORS)[STRIPES])
    studio.use("brush", (5, 20), (58, 20))
    studio.click("add-flow")
    before = studio.shows("mask=")
    studio.wait_for_motion()
    if name == "firefox":  # WebKitGTK's test browser asks where to put a download
        studio.saves_as_the_command("gif")
    studio.browser.reload()
    assert studio.shows("ingle") == before
    studio.wait_for_motion()
