"""How long a changed effect takes to show in the studio, on a 640x480 picture in Chromium.

The time is by the clock, from the slider's event to the refresh after the new picture is drawn.
`./dev web` builds the page.
"""

import importlib
import statistics
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from figures import INGLE, report

ROOT = Path(__file__).resolve().parents[1]
PAGE = Path(INGLE).parent / "web" / "studio.html"
CHANGES = 15

CHANGE = """
const stage = document.getElementById("stage"), slider = document.getElementById("effect-strength");
const times = [];
for (let n = 0; n < arguments[0]; n++) {
  const start = performance.now();
  await new Promise((done) => {
    const check = () => stage.ariaBusy == "false" && done();
    new MutationObserver(check).observe(stage, { attributeFilter: ["aria-busy"] });
    slider.value = 20 + n;
    slider.dispatchEvent(new Event("input"));
  });
  await new Promise(requestAnimationFrame);
  times.push(performance.now() - start);
}
return times;
"""


def main() -> None:
    if not PAGE.exists():
        print("bench_studio: ./dev web builds the studio", file=sys.stderr)
        return
    sys.path.append(str(ROOT / "tests" / "command"))
    browsers = importlib.import_module("browsers")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        picture = Path(scratch, "large.png")
        mill = ["-i", str(ROOT / "docs/images/mill.png"), "-vf", "scale=640:480:flags=neighbor"]
        subprocess.run(["ffmpeg", "-v", "error", *mill, str(picture)], check=True)
        with closing(browsers.Chromium(Path(scratch))) as browser:
            browser.open(PAGE)
            browser.choose_files("#file", picture)
            browser.wait("return document.getElementById('name').textContent.includes('640')")
            medians = {}
            for kind in "flow", "ripple", "flicker", "twinkle", "rain", "snow":
                browser.click("#select-all")
                browser.click(f"#add-{kind}")
                browser.wait("return document.getElementById('stage').ariaBusy == 'false'")
                medians[kind] = statistics.median(browser.run(CHANGE, CHANGES))
                browser.click("#effect-1-remove")
    report("a changed effect shows, all of 640x480", "ms", medians)


if __name__ == "__main__":
    main()
