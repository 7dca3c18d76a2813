"""bench/report.py, on figures small enough to work out by hand."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).resolve().parents[2]

RESULTS = {
    "expand, 800x600": {"Ingle": 100, "SDL2": 250, "pixman": 200, "memset": 25},
    "expand, 1920x1080": {"Ingle": 400, "SDL3": 300, "memset": 100},
    "expand, 3840x2160": {"Ingle": 2400, "memset": 800},
    "write": {"memcpy": 5, "page copy": 10, "page fill": 4},
    "read, CPU": {"usual": 10, "tenfold": 80, "tenfold, ffmpeg": 90},
    "read, memory": {"usual": 4, "tenfold": 6},
}
OUTPUT = "machine: Z80, scalar kernels\n" + "".join(
    f"{title:44}\t{name:22}\t{value:11.3f} us\t    1.00x\n"
    for title, results in RESULTS.items()
    for name, value in results.items()
)
OUTPUT += "write   \tin one go\n"


@pytest.fixture
def page(tmp_path):
    (tmp_path / "images").mkdir()
    copy = tmp_path / "performance.md"
    copy.write_bytes((ROOT / "docs/performance.md").read_bytes())
    return copy


def report(page, output):
    command = [sys.executable, ROOT / "bench/report.py", "-", "--docs", page.parent]
    return subprocess.run(command, input=output, text=True, capture_output=True)


def test_the_page_gets_ratios_losses_and_growth(page):
    prose = page.read_text().split("<!--")[0]
    assert report(page, OUTPUT).returncode == 0
    text = page.read_text()
    assert text.startswith(prose) and "Z80, scalar kernels" in text
    assert "| expand, 800x600 | 100 µs | 2.50× |  | 2.00× |  |  | 0.25× |\n" in text
    assert "| write: page copy | 10.0 µs | memcpy: 0.50×; page fill: 0.40×; in one go |" in text
    assert "| read | 10.0 µs | 8.00× | 9.00× | 4.00 µs | 1.50× |  |" in text
    assert "- expand, 1920x1080: SDL3, at 0.750×" in text
    assert "- expand: 1.50×, against 2.00× for memset" in text
    chart = ElementTree.parse(page.parent / "images/performance.svg")
    assert "2.00× pixman" in chart.getroot().itertext()
    report(page, OUTPUT)
    assert page.read_text() == text


@pytest.mark.parametrize("output", ["", OUTPUT + "machine: 6502, scalar kernels\n"])
def test_anything_but_one_run_leaves_the_page_alone(page, output):
    before = page.read_text()
    result = report(page, output)
    assert result.returncode == 2 and "one run" in result.stderr
    assert page.read_text() == before
