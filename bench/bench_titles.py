"""A film of 1,332 two-line cues at 1080p as a faded .sup, beside ffmpeg's drawing of each cue once.

ffmpeg gets one frame in the middle of each cue, with the same font, size and outline, and writes
nothing. It is timed again with its frames between the cues. The difference is its drawing alone,
without starting, reading the file or copying frames; Ingle's time includes all of its work.
"""

import random
import subprocess
from pathlib import Path

from figures import (
    FFMPEG,
    INGLE,
    Command,
    cpu_times,
    extra_time,
    peak_memory,
    report,
    run_benchmark,
)

CUES, PERIOD, LENGTH = 1332, 5, 3
WORDS = (
    "the harbour was quiet when we left and nobody thought to ask why she kept every letter "
    "from that winter you should have told me before morning because Monday is too late"
).split()


def stamp(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},000"


def write_film(path: str) -> None:
    dice = random.Random(1)
    blocks = []
    for number in range(CUES):
        lines = (" ".join(dice.choices(WORDS, k=7)).capitalize() for _ in range(2))
        start = number * PERIOD + 1
        times = f"{stamp(start)} --> {stamp(start + LENGTH)}"
        blocks.append("\n".join([str(number + 1), times, *lines, ""]))
    Path(path).write_text("\n".join(blocks))


def ffmpeg_draws(offset: int, frames: int, muxer: str) -> Command:
    """Each frame is `offset` seconds into a period."""
    # ffmpeg counts sizes in 288ths of the height, so this is 77 pixels.
    style = "FontName=sans-serif,FontSize=20.5,Outline=1"
    return [
        *FFMPEG,
        *f"-f lavfi -i color=size=1920x1080:rate=1/{PERIOD}".split(),
        *f"-vf settb=1,setpts=PTS+{offset},subtitles=film.srt:force_style='{style}'".split(),
        *f"-frames:v {frames} -fps_mode passthrough -f {muxer} -".split(),
    ]


def different_pictures(offset: int, frames: int) -> int:
    lines = subprocess.check_output(ffmpeg_draws(offset, frames, "framemd5")).splitlines()
    return len({line.split()[-1] for line in lines if not line.startswith(b"#")})


def main() -> None:
    write_film("film.srt")
    during, between = 2, 0
    assert different_pictures(during, 20) == 20, "each of ffmpeg's frames must have its own cue"
    assert different_pictures(between, 20) == 1, "ffmpeg's frames between cues must be blank"
    title = INGLE, "title", "film.srt", "-o", "film.sup"
    commands: dict[str, Command] = {
        "ingle": title,
        "ingle --lean": (*title, "--lean"),
        "ffmpeg": ffmpeg_draws(during, CUES, "null"),
    }
    times = cpu_times({**commands, "blank": ffmpeg_draws(between, CUES, "null")})
    times["ffmpeg's drawing alone"] = extra_time(times["ffmpeg"], times.pop("blank"))
    report(f"{CUES} cues as .sup, CPU", "ms", times)
    memory = {name: peak_memory(command) for name, command in commands.items()}
    report(f"{CUES} cues as .sup, memory", "MiB", memory)


if __name__ == "__main__":
    run_benchmark(main, "ffmpeg", "time")
