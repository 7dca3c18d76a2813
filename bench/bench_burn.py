"""Burning titles into a clip, beside ffmpeg's subtitles filter with the same encoder settings.

The CPU time is that of all processes. A two-line cue comes every three seconds, as in a film.
"""

import subprocess
from pathlib import Path

from figures import FFMPEG, INGLE, report, run_benchmark, wait_for

SECONDS, ROUNDS = 12, 3
ENCODER = "-c:v libx264 -preset veryfast -crf 16 -movflags +faststart".split()
TEXT = "We had been walking since the morning,\nand the sea was no nearer than before."
MOVING = rf"""[Script Info]
ScriptType: v4.00+
PlayResX: 1280
PlayResY: 720

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, Outline, Alignment
Style: Default,sans-serif,50,&H00FFFFFF,2,2

[Events]
Format: Layer, Start, End, Style, Text
Dialogue: 0,0:00:00.00,0:00:{SECONDS:02}.00,Default,{{\move(400,700,880,100)}}The sea was no nearer
"""


def write_cues(path: str, *texts: str) -> None:
    """Each cue shows all of `texts` at once."""
    cues = [(start, text) for start in range(0, SECONDS, 3) for text in texts]
    Path(path).write_text(
        "".join(
            f"{number}\n00:00:{start:02},200 --> 00:00:{start + 2:02},700\n{text}\n\n"
            for number, (start, text) in enumerate(cues, 1)
        )
    )


def race(what: str, cues: str, lines: int) -> None:
    clip = f"{lines}.mp4"
    if not Path(clip).exists():
        film = f"testsrc2=size={lines * 16 // 9}x{lines}:rate=24:d={SECONDS},noise=alls=3:allf=t"
        making = f"-f lavfi -i {film} -c:v libx264 -preset superfast {clip}"
        subprocess.run([*FFMPEG, *making.split()], check=True)
    commands = {
        "ingle": [INGLE, "title", cues, "--over", clip, "-o", "ours.mp4"],
        "ffmpeg": [*FFMPEG, "-i", clip, "-vf", f"subtitles={cues}", *ENCODER, "theirs.mp4"],
    }
    means = dict.fromkeys(commands, 0.0)
    for _ in range(ROUNDS):
        # They run side by side, so that a busy spell of the machine costs both alike.
        running = {name: subprocess.Popen(words) for name, words in commands.items()}
        for name, process in running.items():
            means[name] += wait_for(process) / ROUNDS
    report(f"burn {what} into {SECONDS} s of {lines}p, CPU", "ms", means)


def main() -> None:
    write_cues("cues.srt", TEXT)
    write_cues("both.srt", TEXT, r"{\an8}" + TEXT)
    Path("moving.ass").write_text(MOVING)
    race("two-line cues", "cues.srt", 720)
    race("two-line cues", "cues.srt", 1080)
    race("cues at top and bottom", "both.srt", 720)
    race("moving text", "moving.ass", 720)


if __name__ == "__main__":
    run_benchmark(main, "ffmpeg")
