"""A film of 1,332 two-line cues at 1080p as a faded .sup, beside ffmpeg's drawing of each cue once.

ffmpeg gets one frame in the middle of each cue, with the same font, size and outline, and writes
nothing. It is also timed without its subtitles filter, to show what the frames alone cost it.
"""

import os
import random
import subprocess
import tempfile
from pathlib import Path

from bench_reading import cost, report_costs
from figures import INGLE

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


def main() -> None:
    write_film("film.srt")
    frames = f"color=size=1920x1080:rate=1/{PERIOD}"
    ffmpeg = "ffmpeg", "-nostdin", "-v", "error", "-f", "lavfi", "-i", frames
    nowhere = "-frames:v", str(CUES), "-fps_mode", "passthrough", "-f", "null", "-"
    # ffmpeg counts sizes in 288ths of the height, so this is 77 pixels.
    style = "FontName=sans-serif,FontSize=20.5,Outline=1"
    drawing = f"settb=1,setpts=PTS+2,subtitles=film.srt:force_style='{style}'"
    hashing = "-vf", drawing, "-frames:v", "20", "-fps_mode", "passthrough", "-f", "framemd5", "-"
    lines = subprocess.run([*ffmpeg, *hashing], check=True, capture_output=True).stdout.splitlines()
    hashes = {line.split()[-1] for line in lines if not line.startswith(b"#")}
    assert len(hashes) == 20, "each of ffmpeg's frames must have its own cue"
    title = INGLE, "title", "film.srt", "-o", "film.sup"
    costs = {
        "ingle": cost(*title),
        "ingle --lean": cost(*title, "--lean"),
        "ffmpeg subtitles": cost(*ffmpeg, "-vf", drawing, *nowhere),
        "ffmpeg, no titles": cost(*ffmpeg, *nowhere),
    }
    report_costs(f"{CUES} cues as .sup", costs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
