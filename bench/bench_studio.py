"""How long a changed effect takes to show in the studio, on a 640x480 picture in Chromium.

The time is by the clock, from the slider's event to the refresh after the new picture is drawn.
`./dev web` builds the page.
"""

import importlib
import statistics
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from figures import FFMPEG, INGLE, ROOT, report, run_benchmark, skip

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
        skip("it needs the studio, which ./dev web builds")
        return
    sys.path.append(str(ROOT / "tests" / "command"))
    browsers = importlib.import_module("browsers")
    picture = Path("large.png").resolve()
    mill = ["-i", str(ROOT / "docs/images/mill.png"), "-vf", "scale=640:480:flags=neighbor"]
    subprocess.run([*FFMPEG, *mill, str(picture)], check=True)
    with closing(browsers.Chromium(Path.cwd())) as browser:
        browser.open(PAGE)
        browser.choose_files("#file", picture)
        browser.wait("return document.getElementById('name').textContent.includes('640')")
        for kind in "flow", "ripple", "flicker", "twinkle", "rain", "snow":
            browser.click("#select-all")
            browser.click(f"#add-{kind}")
            browser.wait("return document.getElementById('stage').ariaBusy == 'false'")
            median = statistics.median(browser.run(CHANGE, CHANGES))
            report(f"studio, a change to {kind} on all of 640x480", "ms", {"ingle": median})
            browser.click("#effect-1-remove")


if __name__ == "__main__":
    run_benchmark(main, "ffmpeg", "chromium", "chromedriver")
