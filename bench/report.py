"""Rewrites the figures and the chart of docs/performance.md from the output of `./dev bench`.

usage: python3 bench/report.py SAVED_OUTPUT
"""

import argparse
import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
START, END = "<!-- bench/report.py writes from here -->", "<!-- to here -->"

LIBRARIES = ("SDL2", "SDL3", "pixman", "libswscale")
PEERS = (*LIBRARIES, "chafa", "ffmpeg", "gifsicle")
FLOORS = ("memset", "memcpy")
COLUMNS = (*LIBRARIES, "plain loop")

RESULT = re.compile(r"(.+?) *\t(.+?) *\t *([\d.]+) (\S+)\t *[\d.]+x")
REMARK = re.compile(r"([^\t]+?) *\t([^\t]+)")


@dataclass
class Race:
    title: str
    unit: str
    results: dict[str, float] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    @property
    def ours(self) -> str:
        """Ingle's contender: the first that is no floor."""
        return next(name for name in self.results if not name.startswith(FLOORS))

    @property
    def label(self) -> str:
        return self.title if self.ours.lower() == "ingle" else f"{self.title}: {self.ours}"

    @property
    def cost(self) -> str:
        return f"{figure(self.results[self.ours])} {self.unit.replace('us', 'µs')}"

    @property
    def others(self) -> list[str]:
        return [name for name in self.results if name != self.ours]

    def cell(self, name: str | None) -> str:
        return times(self.ratio(name)) if name in self.results else ""

    def ratio(self, name: str) -> float:
        return self.results[name] / self.results[self.ours]

    def best_of(self, prefixes: tuple[str, ...]) -> str | None:
        names = [name for name in self.results if name.startswith(prefixes)]
        return min(names, key=self.ratio) if names else None


def read_races(output: str) -> dict[str, Race]:
    races: dict[str, Race] = {}
    for match in filter(None, map(RESULT.fullmatch, output.splitlines())):
        title, name, value, unit = match.groups()
        races.setdefault(title, Race(title, unit)).results[name] = float(value)
    for match in filter(None, map(REMARK.fullmatch, output.splitlines())):
        if match[1] in races:
            races[match[1]].remarks.append(match[2])
    return races


def figure(value: float) -> str:
    """Three significant digits, or all those before the point."""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def times(ratio: float) -> str:
    return f"{ratio:.2f}×" if ratio < 10 else f"{figure(ratio)}×"


def table(head: list[str], rows: list[list[str]]) -> str:
    rule = ["---", *("---" if name == "Others" else "--:" for name in head[1:])]
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *rows])


def fits_columns(race: Race) -> bool:
    return set(race.others) <= {*COLUMNS, *FLOORS}


def kernel_table(races: dict[str, Race]) -> str:
    rows = [
        [race.label, race.cost, *map(race.cell, (*COLUMNS, race.best_of(FLOORS)))]
        for race in filter(fits_columns, races.values())
    ]
    return table(["Job", "Ingle", *COLUMNS, "floor"], rows)


def other_table(races: dict[str, Race]) -> str:
    rows = []
    for race in races.values():
        if not fits_columns(race) and "tenfold" not in race.results:
            others = [f"{name}: {race.cell(name)}" for name in race.others]
            rows.append([race.label, race.cost, "; ".join(others + race.remarks)])
    return table(["Job", "Ingle", "Others"], rows)


def tenfold_table(races: dict[str, Race]) -> str:
    """A row for each job, from its race for CPU time and its race for memory."""
    rows: dict[str, list[str]] = {}
    for race in races.values():
        if "tenfold" in race.results:
            job = race.title.rpartition(", ")[0]
            cells = [race.cost, race.cell("tenfold"), race.cell("tenfold, ffmpeg")]
            rows.setdefault(job, [job]).extend(cells)
    head = ["Job", "CPU", "tenfold", "ffmpeg", "Memory", "tenfold", "ffmpeg"]
    return table(head, list(rows.values()))


def losses(races: dict[str, Race]) -> str:
    lines = [
        f"- {race.label}: {best}, at {race.ratio(best):.3f}×"
        for race in races.values()
        if (best := race.best_of((*PEERS, "plain loop"))) and race.ratio(best) < 1
    ]
    return "\n".join(lines) or "No peer and no plain loop wins any race."


def growth(races: dict[str, Race]) -> str:
    lines = []
    for title, large in races.items():
        small = races.get(title.replace("3840x2160", "1920x1080"))
        if small and small is not large and (floor := large.best_of(FLOORS)):
            ours, theirs = (large.results[n] / small.results[n] / 4 for n in (large.ours, floor))
            job = title.removesuffix(", 3840x2160")
            lines.append(f"- {job}: {times(ours)}, against {times(theirs)} for {floor}")
    return "\n".join(lines)


def chart(races: dict[str, Race]) -> str:
    """A bar for each race at 800x600 that a library ran, and for each of 32x32 sprites."""
    bars = [
        (race.label, best, race.ratio(best))
        for race in races.values()
        if ("800x600" in race.title or "32x32" in race.title)
        and (best := race.best_of(LIBRARIES) or race.best_of(("plain loop",)))
    ]
    left, top, pitch = 330, 56, 28
    unit = 320 / max((ratio for _, _, ratio in bars), default=1)
    bottom = top + pitch * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="820" height="{bottom + 32}"'
        ' font-family="sans-serif" font-size="13" fill="#eee4d8">',
        '<rect width="100%" height="100%" rx="8" fill="#1c1614"/>',
        '<text x="20" y="32" font-size="16">Times faster than the fastest library,'
        " or with none, a plain loop</text>",
    ]
    for row, (label, peer, ratio) in enumerate(bars):
        y, length = top + pitch * row, round(ratio * unit)
        parts += [
            f'<text x="{left - 10}" y="{y + 14}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{left}" y="{y}" width="{length}" height="19" fill="#f08a24"/>',
            f'<text x="{left + length + 8}" y="{y + 14}">{times(ratio)} {escape(peer)}</text>',
        ]
    even = left + round(unit)
    parts += [
        f'<path d="M{even} {top - 6}V{bottom}" stroke="#eee4d8" stroke-dasharray="3"/>',
        f'<text x="{even}" y="{bottom + 16}" text-anchor="middle">1×</text>',
        "</svg>\n",
    ]
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", type=argparse.FileType(encoding="utf-8"))
    parser.add_argument("--docs", type=Path, default=DOCS, help="the folder of performance.md")
    arguments = parser.parse_args()
    output = arguments.output.read()
    races = read_races(output)
    machines = set(re.findall(r"^machine: (.+?)\r?$", output, re.MULTILINE))
    if not races or len(machines) != 1:
        parser.error(f"{arguments.output.name} is not the output of one run of ./dev bench")

    page = arguments.docs / "performance.md"
    before, rest = page.read_text(encoding="utf-8").split(START)
    figures = [
        f"Measured on: {machines.pop()}.",
        kernel_table(races),
        "### Larger jobs",
        other_table(races),
        "### Ten times the file",
        "The ratios are to Ingle's cost on the usual file. ffmpeg reads the tenfold one.",
        tenfold_table(races),
        "### Where a peer wins",
        losses(races),
        "### From 1080p to 4K",
        "Time per pixel grows once a frame leaves the caches:",
        growth(races),
    ]
    text = "\n\n".join([before + START, *figures, END + rest.split(END)[1]])
    page.write_text(text, encoding="utf-8")
    (arguments.docs / "images" / "performance.svg").write_text(chart(races), encoding="utf-8")


if __name__ == "__main__":
    main()
