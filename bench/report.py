"""Writes every table of figures in the docs, and the chart, from the output of `./dev bench`.

Outputs may be joined or named one after another. A later race replaces an earlier one of its title.
"""

import argparse
import re
import sys
from html import escape
from pathlib import Path
from typing import NamedTuple

from results import PEERS, Race, Run, times

START, END = "<!-- bench/report.py writes from here -->", "<!-- to here -->"


class Headline(NamedTuple):
    words: str
    title: str
    in_readme: bool = False
    rivals: tuple[str, ...] = PEERS  # The best contender that starts with one of these is shown.


HEADLINES = [
    Headline("Turn a 256-colour picture into screen pixels", "expand, falls, 800x600", True),
    Headline("The same, with a picture of noise", "expand, random, 800x600"),
    Headline("Enlarge a small picture 4 times for the screen", "expand x4, random, 800x600", True),
    Headline("Draw 2,000 small sprites", "2000 keyed sprites, figure, 32x32", True),
    Headline("The same, with a solid shape", "2000 keyed sprites, ball, 32x32"),
    Headline("Dissolve one picture into another", "dissolve to 32 bits, 01AAABBB, 640x400", True),
    Headline("Flip from one picture to another", "flip to 32 bits, 01AAABBB, 640x400"),
    Headline("Advance a classic fire by a frame", "3-tap fire step, all rows hot, 800x600", True),
    Headline(
        "Draw 60 frames of a busy game scene",
        "tower to 32 bits, 60 frames at dusk",
        rivals=("SDL2 repaint",),
    ),
    Headline(
        "The same, against a rival that knows the changes", "tower to 32 bits, 60 frames at dusk"
    ),
    Headline("Save a moving waterfall as a GIF", "GIF of the falls, 2 s, CPU", True),
    Headline(
        "The same, when the file must be as small",
        "GIF of the falls, 2 s, CPU",
        True,
        ("ffmpeg + ",),
    ),
    Headline("Make a screen recording's GIF smaller", "GIF of a screen recording's GIF, CPU"),
    Headline("Play a GIF in a terminal", "terminal frame, 200x50 cells, CPU", True),
    Headline(
        "Reduce a frame of video to 256 colours", "reduce a frame of video to 256 colours, CPU"
    ),
    Headline("Make a film's Blu-ray subtitles", "1332 cues as .sup, CPU"),
    Headline("Burn subtitles into 1080p video", "burn two-line cues into 12 s of 1080p, CPU"),
]

# How a rival is named for a reader who has not seen the benchmarks.
PLAIN_NAMES = {
    "plain loop": "a plain C loop",
    "plain loop, branchless": "a plain C loop",
    "plain copy": "memcpy",
    "SDL2 repaint": "SDL2, repainting it all",
    "ffmpeg + gifsicle -O3": "ffmpeg, then gifsicle",
}

THREADS = "two threads, "

# Each section of figures.md: its heading, how its races' titles start, and a note on its columns.
SECTIONS = [
    ("Expansion", "expand", "`memset` of the output is the floor. Noise allows Ingle no shortcut."),
    ("Sprites", r"\d+ keyed", "SDL's sprites are run-length encoded beforehand."),
    (
        "Fire",
        "3-tap|hearth",
        "`memcpy` of the cells is the floor; scalar is Ingle without vectors.",
    ),
    ("Planes", "flip|dissolve|page ", "A title names its [layout](planes.md)."),
    ("Scenes", "tower|scene", "A tower race's time is for all 60 frames."),
    (
        "Effects",
        "effect",
        "Whole frames of 400×240, to 32 bits. The yardstick is SDL2's blit of that many indices to"
        " 32 bits, with no drawing.",
    ),
    ("Two threads", THREADS, "These times are by the clock."),
    ("GIF", "GIF", "Unless a race gives a PSNR, every file shows exactly the same pictures."),
    ("The terminal", "terminal", "Each figure is for one frame."),
    ("Reducing and fitting", "reduce|fit", "A higher PSNR is closer to the original."),
    ("Titles", r"\d+ cues|burn", "The times include those of ffmpeg where Ingle runs it."),
    (
        "Reading, writing and seeking",
        "read|write|seek",
        "The usual file is Ingle's cost on a file a tenth as large.",
    ),
    ("In a browser", "WebAssembly|studio", "The studio's times are by the clock."),
]


def table(head: list[str], rows: list[list[str]]) -> str:
    """A column is aligned right if it holds only figures."""
    rule = [
        "--:" if all(re.fullmatch(r"([\d.,]+ ?\S*( \(.*\))?)?", cell) for cell in cells) else "---"
        for cells in zip(*rows)
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *rows]) if rows else ""


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def measured_on(run: Run) -> str:
    capped = f", and again capped to {' and to '.join(run.levels[1:])}" if run.levels[1:] else ""
    return f"Measured on {min(run.cpus)} with {run.levels[0]} kernels{capped}."


def contests(run: Run, headline: Headline) -> list[tuple[Race, str]]:
    """The headline's race at each level, with its best rival there."""
    races = run.titled(headline.title)
    return [(race, rival) for race in races if (rival := race.best(headline.rivals))]


def plain_name(rival: str) -> str:
    return PLAIN_NAMES.get(rival, rival)


def headline_table(run: Run, headlines: list[Headline], with_times: bool) -> str:
    """A level whose best rival is not that of the first level names its own."""
    rows = []
    for headline in headlines:
        if not (found := contests(run, headline)):
            continue
        first, first_rival = found[0]
        leads = {
            race.kernels: times(race.lead(rival))
            + ("" if rival == first_rival else f" ({plain_name(rival)})")
            for race, rival in found
        }
        time = [first.amount(first.ours)] if with_times else []
        cells = [leads.get(level, "") for level in run.levels]
        rows.append([headline.words, *time, plain_name(first_rival), *cells])
    time = ["Ingle takes"] if with_times else []
    return table(["Job", *time, "Best rival", *(f"With {level}" for level in run.levels)], rows)


def threads_table(run: Run) -> str:
    rows = []
    for race in run.matching(THREADS):
        alone = race.results.get("1 thread")
        if race.kernels == run.levels[0] and alone:
            gains = [
                times(alone / race.results[name]) if name in race.results else ""
                for name in (race.ours, "2 copies at once")
            ]
            job = race.title.removeprefix(THREADS)
            rows.append([job, race.amount("1 thread"), race.amount(race.ours), *gains])
    head = ["Job", "One thread", "Two threads", "Gain", "The machine allows"]
    return table(head, rows) or "The races for threads were not run."


def losses(run: Run) -> str:
    rows = [
        [race.title, race.kernels, race.amount(race.ours), peer, against(race, peer)]
        for race in run.matching("")
        if (peer := race.best()) and race.lead(peer) < 1
    ]
    head = ["Race", "Kernels", "Ingle", "Winner", "Its figure"]
    return table(head, rows) or "No peer and no plain loop wins any race."


def against(race: Race, name: str) -> str:
    """A contender's figure, and its cost over the first one's. Decibels have no useful ratio."""
    if name not in race.results:
        return ""
    if name == race.ours or race.unit == "dB":
        return race.amount(name)
    return f"{race.amount(name)} ({times(race.lead(name))})"


def race_tables(races: list[Race]) -> list[str]:
    """A table has a column for each contender. Races share one if their contenders allow."""
    groups: list[tuple[list[str], list[Race]]] = []
    for race in races:
        for names, members in groups:
            mine = set(race.results)
            if names[0] == race.ours and (mine <= set(names) or mine >= set(names)):
                if len(mine) > len(names):
                    names[:] = race.results
                members.append(race)
                break
        else:
            groups.append((list(race.results), [race]))
    return [
        table(
            ["Race", "Kernels", *names],
            [[race.title, race.kernels, *(against(race, n) for n in names)] for race in members],
        )
        for names, members in groups
    ]


def growth(run: Run) -> str:
    """How the time for each pixel grows from 1080p to 4K, beside that of the floor."""
    rows = []
    for large in run.matching(".*, 3840x2160$"):
        job = large.title.removesuffix(", 3840x2160")
        small = run.races.get((f"{job}, 1920x1080", large.kernels))
        if small and (floor := large.best(("memset", "memcpy"))):
            ratios = (large.results[name] / small.results[name] / 4 for name in (large.ours, floor))
            rows.append([job, large.kernels, *map(times, ratios)])
    return table(["Race", "Kernels", "Ingle", "Floor"], rows)


def figures_page(run: Run) -> str:
    parts = [
        "# Every figure",
        "<!-- bench/report.py writes all of this page. -->",
        "Look up any race here. [Performance](performance.md) has the main ones, the method, and"
        f" how to run them. {measured_on(run)}",
        "A ratio in brackets is that contender's cost over the first one's, so above 1× the first,"
        " which is Ingle, is ahead.",
    ]
    known = "|".join(pattern for _, pattern, _ in SECTIONS)
    for heading, pattern, note in [*SECTIONS, ("Other races", f"(?!{known})", "")]:
        if races := run.matching(pattern):
            parts += [f"## {heading}", note, *race_tables(races)]
    if grown := growth(run):
        parts += ["## From 1080p to 4K", "Time for each pixel grows by this much:", grown]
    return paragraphs(*parts) + "\n"


def readme_part(run: Run) -> str:
    gaps = "; an empty cell was not raced" if run.levels[1:] else ""
    return paragraphs(
        headline_table(run, [line for line in HEADLINES if line.in_readme], with_times=False),
        f"Each figure is Ingle's speed over the rival's, in CPU time{gaps}."
        f" {measured_on(run)} [Every figure](docs/figures.md) has the rest.",
    )


def chart(run: Run) -> str:
    """A bar for each of the README's races, at the best level."""
    bars = [
        (headline.words, plain_name(rival), race.lead(rival))
        for headline in HEADLINES
        if headline.in_readme
        for race, rival in contests(run, headline)[:1]
    ]
    left, top, pitch = 380, 56, 28
    unit = 280 / max([1, *(ratio for _, _, ratio in bars)])
    bottom = top + pitch * len(bars)
    even = left + round(unit)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="880" height="{bottom + 32}"'
        ' font-family="sans-serif" font-size="13" fill="#eee4d8">',
        '<rect width="100%" height="100%" rx="8" fill="#1c1614"/>',
        '<text x="20" y="32" font-size="16">'
        f"Times as fast as the best rival, with {run.levels[0]}</text>",
    ]
    for row, (words, rival, ratio) in enumerate(bars):
        y, length = top + pitch * row, round(ratio * unit)
        label = f"{times(ratio)} {escape(rival)}"
        parts += [
            f'<text x="{left - 10}" y="{y + 14}" text-anchor="end">{escape(words)}</text>',
            f'<rect x="{left}" y="{y}" width="{length}" height="19" fill="#f08a24"/>',
            f'<text x="{max(left + length, even) + 8}" y="{y + 14}">{label}</text>',
        ]
    parts += [
        f'<path d="M{even} {top - 6}V{bottom}" stroke="#eee4d8" stroke-dasharray="3"/>',
        f'<text x="{even}" y="{bottom + 16}" text-anchor="middle">1×</text>',
        "</svg>\n",
    ]
    return "\n".join(parts)


def filled(page: Path, *parts: str) -> str:
    """The text of `page` with `parts` between its pairs of markers, in order."""
    kept = re.split(f"{START}.*?{END}", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    if len(kept) != len(parts) + 1:
        raise ValueError(f"{page} needs {len(parts)} of {START}, each followed by {END}")
    made = (paragraphs(START, part, END) for part in parts)
    return kept[0] + "".join(part + after for part, after in zip(made, kept[1:]))


def pages(run: Run, root: Path) -> dict[Path, str]:
    readme, performance = root / "README.md", root / "docs/performance.md"
    headlines = paragraphs(measured_on(run), headline_table(run, HEADLINES, with_times=True))
    return {
        readme: filled(readme, readme_part(run)),
        performance: filled(performance, headlines, threads_table(run), losses(run)),
        root / "docs/figures.md": figures_page(run),
        root / "docs/images/performance.svg": chart(run),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outputs", nargs="+", type=argparse.FileType(encoding="utf-8-sig"))
    parser.add_argument(
        "--root", type=Path, default=Path(__file__).resolve().parents[1], help="the README's folder"
    )
    arguments = parser.parse_args()
    run = Run()
    for output in arguments.outputs:
        run.read(output.read())
    if not run.races:
        parser.error("there are no races here: give it the output of ./dev bench")
    if len(run.cpus) > 1:
        parser.error(f"these races ran on different CPUs: {' and '.join(sorted(run.cpus))}")
    try:
        texts = pages(run, arguments.root)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")
    for title in dict.fromkeys(line.title for line in HEADLINES if not contests(run, line)):
        print(
            f"report.py: a headline is left out, since this did not run: {title}", file=sys.stderr
        )


if __name__ == "__main__":
    main()
