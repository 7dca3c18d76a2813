"""bench/report.py, on figures small enough to work out by hand, and the benchmarks' manners."""

import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support import BUILD, ROOT

MARKERS = "<!-- bench/report.py writes from here -->\nold\n<!-- to here -->"
FALLS, GIF = "expand, falls, 800x600", "GIF of the falls, 2 s, CPU"


def output(kernels, races, unit="us", cpu="Z80"):
    return f"machine: {cpu}, {kernels} kernels\n" + "".join(
        f"{title:44}\t{name:22}\t{value:11.3f} {unit}\t    1.00x\n"
        for title, results in races.items()
        for name, value in results.items()
    )


CAPPED = output("avx2", {FALLS: {"Ingle": 200, "SDL2": 250, "plain loop": 150, "memset": 25}})
BEST = output(
    "avx512",
    {
        FALLS: {"Ingle": 100, "SDL2": 250, "pixman": 200, "plain loop": 300, "memset": 25},
        "expand, 1920x1080": {"Ingle": 400, "SDL3": 399.9, "memset": 100},
        "expand, 3840x2160": {"Ingle": 2400, "memset": 800},
        GIF: {"ingle": 10, "ffmpeg": 30, "ffmpeg + gifsicle -O3": 120},
        "two threads, hearth, 1920x1080": {"2 threads": 60, "1 thread": 90, "2 copies at once": 50},
        "something new": {"Ingle": 10, "yardstick": 4},
    },
)


@pytest.fixture
def root(tmp_path):
    (tmp_path / "docs/images").mkdir(parents=True)
    (tmp_path / "README.md").write_text(f"before\n\n{MARKERS}\n\nafter\n")
    (tmp_path / "docs/performance.md").write_bytes((ROOT / "docs/performance.md").read_bytes())
    return tmp_path


def report(root, text):
    command = [sys.executable, "-B", ROOT / "bench/report.py", "-", "--root", root]
    return subprocess.run(command, input=text, text=True, capture_output=True)


def files(root):
    return {path.name: path.read_text() for path in root.rglob("*.*") if path.is_file()}


def pages(root, text):
    result = report(root, text)
    assert result.returncode == 0, result.stderr
    return files(root)


def test_the_readme_names_the_best_rival_at_each_level(root):
    readme = pages(root, CAPPED + BEST)["README.md"]
    assert readme.startswith("before\n") and readme.endswith("\nafter\n") and "old" not in readme
    assert "| Job | Best rival | With AVX-512 | With AVX2 |" in readme
    assert "pixels | pixman | 2.00× | 0.75× (a plain C loop) |\n" in readme
    assert "| ffmpeg | 3.00× |  |\n" in readme and "| ffmpeg, then gifsicle | 12.0× |  |" in readme
    chart = ElementTree.parse(root / "docs/images/performance.svg")
    assert "2.00× pixman" in chart.getroot().itertext()


def test_every_loss_to_a_peer_is_listed_and_none_to_a_floor(root):
    quality = {
        "worse": {"ingle": 30, "plain k-means": 31},
        "better": {"ingle": 30, "libimagequant": 29},
    }
    page = pages(root, BEST + CAPPED + output("avx512", quality, "dB"))["performance.md"]
    assert page.split("| Its figure |\n")[1].split("\n\n")[0].splitlines()[1:] == [
        f"| {FALLS} | AVX2 | 200 µs | plain loop | 150 µs (0.75×) |",
        "| expand, 1920x1080 | AVX-512 | 400 µs | SDL3 | 400 µs (0.999×) |",
        "| worse | AVX-512 | 30.00 dB | plain k-means | 31.00 dB |",
    ]


def test_two_threads_gain_is_shown_beside_what_the_machine_allows(root):
    page = pages(root, BEST)["performance.md"]
    assert "| hearth, 1920x1080 | 90.0 µs | 60.0 µs | 1.50× | 1.80× |" in page


def test_the_full_page_has_every_race_and_the_growth_to_4k(root):
    page = pages(root, BEST + CAPPED)["figures.md"]
    assert "Z80 with AVX-512 kernels, and again capped to AVX2" in page
    assert f"| {FALLS} | AVX2 | 200 µs | 250 µs (1.25×) |  | 150 µs (0.75×) | 25.0 µs" in page
    assert "| something new | AVX-512 | 10.0 µs | 4.00 µs (0.40×) |" in page
    assert "| expand | AVX-512 | 1.50× | 2.00× |" in page
    for line in BEST.splitlines()[1:]:
        assert f"| {line.split(chr(9))[0].strip()} |" in page


def test_a_later_race_replaces_the_whole_of_an_earlier_one_at_its_level(root):
    again = output("avx512", {FALLS: {"Ingle": 50, "SDL2": 400}})
    assert "| SDL2 | 8.00× | 0.75× (a" in pages(root, BEST + CAPPED + again)["README.md"]


def test_writing_again_changes_nothing_whatever_the_line_ends(root):
    assert pages(root, BEST) == pages(root, "a remark\n\n" + BEST.replace("\n", "\r\n"))


def test_a_missing_headline_is_named(root):
    assert "did not run: terminal frame" in report(root, BEST).stderr


@pytest.mark.parametrize(
    "text, readme, complaint",
    [
        ("", MARKERS, "no races"),
        (BEST + output("avx2", {}, cpu="6502"), MARKERS, "different CPUs: 6502 and Z80"),
        (BEST, "no markers", "README.md needs 1 of"),
    ],
    ids=["empty", "two CPUs", "no markers"],
)
def test_a_refusal_leaves_every_page_alone(root, text, readme, complaint):
    (root / "README.md").write_text(readme)
    before = files(root)
    result = report(root, text)
    assert result.returncode == 2 and complaint in result.stderr
    assert files(root) == before


def python(*arguments, **variables):
    environment = {**os.environ, "INGLE_BUILD": str(BUILD), **variables}
    command = [sys.executable, "-B", *arguments]
    return subprocess.run(
        command, cwd=ROOT / "bench", env=environment, text=True, capture_output=True, check=True
    )


def test_what_a_script_prints_the_report_reads(root):
    script = "import figures; figures.report('race', 'ms', {'ingle': 2, 'chafa': 5})"
    printed = python("-c", script, INGLE_CPU="scalar").stdout
    assert "| race | scalar | 2.00 ms | 5.00 ms (2.50×) |" in pages(root, printed)["figures.md"]


@pytest.mark.parametrize(
    "name, variable, complaint",
    [("fit", "INGLE_SAMPLES", "set INGLE_SAMPLES"), ("terminal", "PATH", "it needs chafa")],
)
def test_a_benchmark_without_its_samples_or_tools_says_that_it_skips(name, variable, complaint):
    result = python(f"bench_{name}.py", **{variable: ""})
    assert not result.stdout and f"bench_{name} skips: {complaint}" in result.stderr
