"""Burning titles into a clip, beside ffmpeg's subtitles filter with the same encoder settings.

The CPU time is that of all processes. A two-line cue comes every three seconds, as in a film.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from figures import INGLE, report

SECONDS, ROUNDS = 12, 3
FFMPEG = "ffmpeg -nostdin -v error -y"
ENCODER = "-c:v libx264 -preset veryfast -crf 16 -movflags +faststart"
TEXT = "We had been walking since the morning,\nand the sea was no nearer than before."


def cpu_time(process: subprocess.Popen[bytes]) -> float:
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{process.args!r} failed"
    return (usage.ru_utime + usage.ru_stime) * 1e3


def race(lines: int) -> None:
    film = f"testsrc2=size={lines * 16 // 9}x{lines}:rate=24:d={SECONDS},noise=alls=3:allf=t"
    making = f"{FFMPEG} -f lavfi -i {film} -c:v libx264 -preset superfast clip.mp4"
    subprocess.run(making.split(), check=True)
    commands = {
        "ffmpeg": f"{FFMPEG} -i clip.mp4 -vf subtitles=cues.srt {ENCODER} peer.mp4".split(),
        "ingle": [INGLE, *"title cues.srt --over clip.mp4 -o out.mp4".split()],
    }
    means = dict.fromkeys(commands, 0.0)
    for _ in range(ROUNDS):
        # They run side by side, so that a busy spell of the machine costs both alike.
        running = {name: subprocess.Popen(words) for name, words in commands.items()}
        for name, process in running.items():
            means[name] += cpu_time(process) / ROUNDS
    report(f"burn titles into {SECONDS} s of {lines}p, CPU", "ms", means)


def main() -> None:
    cues = (
        f"{number}\n00:00:{start:02},200 --> 00:00:{start + 2:02},700\n{TEXT}\n\n"
        for number, start in enumerate(range(0, SECONDS, 3), 1)
    )
    Path("cues.srt").write_text("".join(cues))
    for lines in 720, 1080:
        race(lines)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
