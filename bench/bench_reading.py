"""Reading and writing each format at a usual size and at ten times that: CPU time and peak memory.

A picture is a frame of fire, 640x480 and then ten times as tall. An animation is 320x200, with 100
frames and then 1,000. Ingle converts each to indexed frames. ffmpeg only decodes, where it can, on
one thread.

ffmpeg takes far longer than Ingle to start, which says nothing of its decoders. So a second race
leaves start-up out: ffmpeg times itself with -benchmark, and Ingle's `--version` is taken off.
"""

import json
import re
import struct
import subprocess
import zlib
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

SIZES = {"usual": 1, "tenfold": 10}
ROUNDS = 5


def fire(*arguments: str) -> bytes:
    command = [INGLE, "fire", "--preset", "doom", "--scale", "1", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def write_scene(path: str, height: int) -> None:
    indices = fire("--size", "640x480", "--frames", "1", "-o", "-", "--format", "pal8")[:-1024]
    colors = [[i, i // 2, 0] for i in range(256)]
    pixels = list(indices) * (height // 480)
    Path(path).write_text(
        json.dumps({"width": 640, "height": height, "colors": colors, "pixels": pixels})
    )


def write_aseprite(path: str, count: int) -> None:
    indices = fire("--size", "320x200", "--frames", "1", "-o", "-", "--format", "pal8")[:-1024]
    packed = zlib.compress(indices)
    layer = struct.pack("<IHH16x", 24, 0x2004, 1)
    cel = struct.pack("<IH6xBH7xHH", 26 + len(packed), 0x2005, 255, 2, 320, 200) + packed
    frames = [
        struct.pack("<IHH8x", 16 + sum(map(len, chunks)), 0xF1FA, len(chunks)) + b"".join(chunks)
        for chunks in [[layer, cel]] + [[cel]] * (count - 1)
    ]
    Path(path).write_bytes(struct.pack("<4x5H114x", 0xA5E0, count, 320, 200, 8) + b"".join(frames))


def decoding_time(ffmpeg: Command) -> float:
    """Milliseconds of CPU by ffmpeg's own count, in which anything under one is shown as none."""
    notes = subprocess.check_output([*ffmpeg, "-benchmark", "-v", "info"], stderr=subprocess.STDOUT)
    used = re.search(rb"utime=([\d.]+)s stime=([\d.]+)s", notes)
    assert used, "ffmpeg did not time itself"
    return max(1e3 * (float(used[1]) + float(used[2])), 1)


def race(job: str, ours: str, theirs: str = "") -> None:
    """`ours` and `theirs` are Ingle's and ffmpeg's arguments, with {size} for a size's name."""
    commands: dict[str, Command] = {"ingle": [INGLE, *ours.format(size="tenfold").split()]}
    if theirs:
        commands["ffmpeg"] = [*FFMPEG, *theirs.format(size="tenfold").split()]
    commands["usual file"] = [INGLE, *ours.format(size="usual").split()]
    times = cpu_times({**commands, "start": [INGLE, "--version"]}, ROUNDS)
    start = times.pop("start")
    report(f"{job}, tenfold, CPU", "ms", times)
    if theirs:
        decoding = min(decoding_time(commands["ffmpeg"]) for _ in range(ROUNDS))
        working = {"ingle": extra_time(times["ingle"], start), "ffmpeg": decoding}
        report(f"{job}, tenfold, CPU without start-up", "ms", working)
    memory = {name: peak_memory(command) for name, command in commands.items()}
    report(f"{job}, tenfold, memory", "MiB", memory)


def race_reading(kind: str, ending: str) -> None:
    # Left to probe a picture, ffmpeg may decode it twice.
    hints = "-nofind_stream_info" if kind == "picture" else ""
    if ending in ("png", "bmp", "pcx"):
        hints += " -pixel_format pal8 -video_size 640x4800"
    theirs = f"-threads 1 {hints} -i {{size}}.{ending} -fps_mode passthrough -f null -"
    ours = f"convert {{size}}.{ending} -o - --format pal8"
    race(f"read {kind} .{ending}", ours, "" if ending in ("json", "ase") else theirs)


def main() -> None:
    for size, times in SIZES.items():
        write_scene(f"{size}.json", 480 * times)
        write_aseprite(f"{size}.ase", 100 * times)
        subprocess.run([INGLE, "convert", f"{size}.json", "-o", f"{size}-in.bmp"], check=True)
    race_reading("picture", "json")
    for ending in "png", "gif", "bmp", "pcx", "iff", "lbm":
        race(f"write picture .{ending}", f"convert {{size}}-in.bmp -o {{size}}.{ending}")
        race_reading("picture", ending)
    race_reading("animation", "ase")
    for ending in "gif", "apng", "flc":
        for size, times in SIZES.items():
            length = "--fps", "50", "--frames", str(100 * times)
            fire("--size", "320x200", *length, "-o", f"{size}.{ending}")
        race_reading("animation", ending)


if __name__ == "__main__":
    run_benchmark(main, "ffmpeg", "time")
