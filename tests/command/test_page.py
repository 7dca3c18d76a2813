"""The exported web page, in headless Chromium."""

import html
import json
import os
import re
import shutil
from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest
from support import ingle, rgba, tool, unsanitized

SIZE = (16, 12)
TIMES = [0, 0.73, 4.1]
NAME = "<img src=x onerror=alert(1)> @@ &amp; <!--é.json"

# Appended to a page: works its controls as a visitor would, and posts what it then shows.
VISITOR = """<script>
(async () => {
  const canvas = document.getElementById("picture");
  const shot = () => btoa(String.fromCharCode(
    ...canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data));
  const seen = { title: document.querySelector("h1").textContent, shots: [],
    button: document.getElementById("pause").textContent,
    slider: !document.getElementById("day").hidden, images: document.images.length,
    rendering: getComputedStyle(canvas).imageRendering };
  for (const time of %s) await seek(time).then(() => seen.shots.push(shot()));
  document.getElementById("blend").click();
  const hour = document.getElementById("hour");
  hour.value = 19 * 60 + 30;
  hour.dispatchEvent(new Event("input"));
  await drawing;
  seen.shots.push(shot());
  document.body.innerHTML = "<pre></pre>";
  document.querySelector("pre").textContent = JSON.stringify(seen);
})();
</script>"""

pytestmark = unsanitized


def visit(page, *flags):
    Path("visited.html").write_text(Path(page).read_text() + VISITOR % TIMES)
    quiet = "gpu quic background-networking component-update sync".split()
    flags += ("--no-sandbox",) * (os.geteuid() == 0) + tuple(f"--disable-{each}" for each in quiet)
    dom = tool(
        shutil.which("chromium") or pytest.skip("Chromium is not installed"),
        "--headless",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--user-data-dir=profile",
        "--virtual-time-budget=20000",
        "--dump-dom",
        *flags,
        Path("visited.html").resolve().as_uri(),
        timeout=120,
    )
    seen = json.loads(html.unescape(re.search(r"<pre>(\{.*?)</pre>", dom.decode())[1]))
    seen["shots"] = [
        np.frombuffer(b64decode(shot), np.uint8).reshape(SIZE[1], SIZE[0], 4)
        for shot in seen["shots"]
    ]
    return seen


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


def test_page_shows_the_pixels_of_play_and_keeps_the_name_as_text():
    save_scene(NAME)
    ingle("play", NAME, "--time", "09:15", "-o", "art.html")
    assert not re.search(r"\b(src|href)=\"|url\(|https?:", Path("art.html").read_text())
    seen = visit("art.html")
    assert (seen["title"], seen["images"]) == (NAME, 0)
    assert (seen["button"], seen["slider"], seen["rendering"]) == ("Pause", True, "pixelated")
    asked = [("--time", "09:15", "--start", time) for time in TIMES]
    asked.append(("--time", "19:30", "--start", TIMES[-1], "--blend"))
    for shot, options in zip(seen["shots"], asked, strict=True):
        assert (shot == rgba(SIZE, "play", NAME, *options, "--frames", 1)[0]).all(), options


def test_page_of_a_fire_loops_and_starts_paused_under_reduced_motion():
    fire = "fire", "--preset", "vga", "--size", "16x12", "--scale", 1, "--loop", "--seconds", 2
    ingle(*fire, "-o", "fire.html")
    seen = visit("fire.html", "--force-prefers-reduced-motion")
    assert (seen["button"], seen["slider"]) == ("Play", False)
    frames = rgba(SIZE, *fire)
    for shot, time in zip(seen["shots"], TIMES):
        assert (shot == frames[int(time * 60 + 1e-6) % 120]).all()
