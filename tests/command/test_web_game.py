"""Games on ingle_window, built as web pages and played in real browsers."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import ROOT, unsanitized

pytestmark = [unsanitized, pytest.mark.xdist_group("web_game")]  # nothing here runs a native build

BUILD_GAME = ROOT / "web" / "game" / "build.py"
LEFT, SHIFT = 0x110000, 0x110004

# Shows four colours in a 40x20 frame, and prints each event.
ECHO = r"""
#include <ingle/display.h>
#include <stdio.h>

int main(void) {
    static uint8_t pixels[20][40];
    for (int i = 0; i < 800; i++) pixels[i / 40][i % 40] = i % 2 + i / 40 % 2 * 2;
    ingle_palette palette = {{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {9, 9, 9, 0}}};
    ingle_window *window, *second;
    ingle_report report = {0};
    ingle_window_desc desc = {"<b>Echo</b>", 40, 20, .report = &report};
    if (ingle_window_open(&desc, &window)) return 1;
    if (ingle_window_open(&desc, &second)) puts(report.message);
    ingle_window_present(window, (ingle_surface){*pixels, 40, 20, 0}, &palette, NULL);
    // This loop never waits, and the page must still get its input.
    for (ingle_event e = {0}; e.key != INGLE_KEY_ESCAPE;) {
        if (!ingle_window_poll(window, &e)) continue;
        if (e.type == INGLE_EVENT_KEY_DOWN) printf("down %d\n", e.key);
        if (e.type == INGLE_EVENT_KEY_UP) printf("up %d\n", e.key);
        if (e.type == INGLE_EVENT_POINTER_DOWN) printf("press %d %d %d\n", e.x, e.y, e.buttons);
        if (e.type == INGLE_EVENT_POINTER_UP) printf("lift %d %d %d\n", e.x, e.y, e.buttons);
        if (e.type == INGLE_EVENT_KEY_UP && e.key == 'f') ingle_window_set_fullscreen(window, true);
        if (e.type == INGLE_EVENT_DROP) {
            char line[20];
            FILE *file = fopen(e.path, "r");
            printf("%s\n", fgets(line, sizeof line, file));
            fclose(file);
        }
    }
    ingle_window_close(window);
    return 0;
}
"""


def build(*arguments, status=0):
    result = subprocess.run([BUILD_GAME, *arguments], capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    return result.stderr


@pytest.fixture(scope="module")
def platformer(tmp_path_factory):
    page = tmp_path_factory.mktemp("game") / "platformer.html"
    build(ROOT / "examples/platformer.c", "--files", ROOT / "examples/platformer", "-o", page)
    return page


@pytest.fixture(scope="module")
def echo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    (folder / "echo.c").write_text(ECHO)
    build(folder / "echo.c", "-o", folder / "echo.html")
    return folder / "echo.html"


def start(browser, page):
    browser.open(page)
    browser.wait("return document.querySelector('canvas').offsetWidth")


def quit_game(browser):
    """The lines that the game printed."""
    browser.press("Escape")
    browser.wait("return !document.getElementById('end').hidden")
    return browser.text("#said").splitlines()


# The game waits for a refresh before it shows a frame, so withholding refreshes stops it.
HOLD_FRAMES = "window.resume = await new Promise((held) => (requestAnimationFrame = held))"
PLAY_FRAMES = """
    let left = arguments[0];
    window.refresh ??= requestAnimationFrame.bind(window);
    await new Promise((done) => {
        requestAnimationFrame = (next) => (refresh(next), --left || done());
        if (window.resume) refresh(window.resume);
    })"""


def test_the_platformer_is_played_by_keys_and_its_recording_is_saved(chromium, platformer):
    chromium.resize(1280, 800)
    chromium.requests()
    start(chromium, platformer)
    assert chromium.run("return document.title") == "Platformer"
    chromium.run(PLAY_FRAMES, 30)  # the fox lands
    chromium.press("r")
    # From the same frame, a run of leaps takes the same path on any machine, through two coins.
    chromium.run(HOLD_FRAMES)
    chromium.keys(down=("ArrowRight", "Space"))
    chromium.run(PLAY_FRAMES, 130)
    (score,) = quit_game(chromium)
    assert score.startswith("Score ") and int(score.split()[1]) > 0
    chromium.click("a[download='platformer.gif']")
    with Image.open(chromium.download()) as recording:
        assert recording.size == (384, 224) and recording.n_frames > 10
    assert chromium.errors() == []
    assert [url for url in chromium.requests() if not url.startswith(("blob:", "data:"))] == [
        platformer.as_uri()
    ]


def test_a_game_that_fails_shows_its_message(chromium, platformer):
    Path("bare.html").write_text(platformer.read_text().replace("platformer/level", "lost/level"))
    chromium.open(Path("bare.html"))
    assert "level.tmj" in chromium.wait("return document.getElementById('said').textContent")


def test_keys_and_pointer_arrive_as_in_a_desktop_window(browser, echo):
    browser.resize(1000, 700)  # scale 25, with 100 rows of black above
    browser.wait("return innerWidth == 1000 && innerHeight == 700")
    start(browser, echo)
    browser.press("Shift", "a")
    browser.press("ArrowLeft")
    # Under WebKitGTK's driver, the page never hears that the right button has been let go.
    button, bit = (0, 1) if browser.name == "webkit" else (2, 4)
    browser.drag((24, 100), (999, 99), button=button)
    assert quit_game(browser) == [
        "a web page has one window at a time",
        *[f"down {SHIFT}", "down 97", "up 97", f"up {SHIFT}", f"down {LEFT}", f"up {LEFT}"],
        *[f"press 0 0 {bit}", "lift 39 -1 0", "down 27"],
    ]
    assert browser.run("return document.title") == "<b>Echo</b>"


@pytest.mark.parametrize("density, scale", [(1, 10), (1.5, 15), (3, 30)])
def test_pixels_are_whole_squares_of_the_displays_own(chromium, echo, density, scale):
    chromium.resize(404, 400, density=density)
    start(chromium, echo)
    shot = np.array(Image.open(chromium.screenshot(Path("shot.png"))).convert("RGB"))
    tile = [[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [48, 48, 52]]]
    picture = np.tile(tile, (10, 20, 1)).repeat(scale, 0).repeat(scale, 1)
    left, top = round(2 * density), round(100 * density)
    expected = np.zeros_like(shot)
    expected[top : top + 20 * scale, left : left + 40 * scale] = picture
    above_button = round(340 * density)
    assert np.array_equal(shot[:above_button], expected[:above_button])


def test_the_game_and_the_player_can_each_fill_the_screen(chromium, echo):
    chromium.resize(800, 600)
    start(chromium, echo)
    chromium.press("f")
    chromium.wait("return Boolean(document.fullscreenElement)")
    chromium.click("#fullscreen")
    chromium.wait("return !document.fullscreenElement")
    chromium.click("#fullscreen")
    chromium.wait("return Boolean(document.fullscreenElement)")
    quit_game(chromium)
    chromium.wait("return !document.fullscreenElement")


def test_a_dropped_file_can_be_opened_by_its_path(chromium, echo):
    start(chromium, echo)
    Path("note é.txt").write_text("dropped in")
    data = {"items": [], "files": [str(Path("note é.txt").resolve())], "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        chromium.devtools("Input.dispatchDragEvent", type=step, x=50, y=50, data=data)
    chromium.wait("return lastLines.includes('dropped in')")
    assert "dropped in" in quit_game(chromium)


def test_a_mistaken_command_names_its_cause_and_keeps_the_old_page():
    Path("game.c").write_text("int main(void) { return missing; }")
    Path("game.html").write_text("old")
    assert "there is no art" in build("game.c", "--files", "art", "-o", "game.html", status=1)
    assert "must be an .html file" in build("game.c", "-o", "game.c", status=2)
    assert "undeclared identifier 'missing'" in build("game.c", "-o", "game.html", status=1)
    assert Path("game.html").read_text() == "old"
