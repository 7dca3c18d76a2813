"""Reading and writing each format at a usual size and at ten times that: CPU time and peak memory.

A picture is a frame of fire, 640x480 and then ten times as tall. An animation is 320x200, with 100
frames and then 1,000. ffmpeg reads the larger file beside Ingle, where it can.
"""

import json
import os
import struct
import subprocess
import tempfile
import zlib
from pathlib import Path

from figures import INGLE, report

Cost = tuple[float, float]


def cost(*command: str) -> Cost:
    """Milliseconds of CPU and MiB of memory; the least of three runs."""
    runs = []
    for _ in range(3):
        # A child of Python would be charged with Python's memory, so `time` stands between.
        process = subprocess.Popen(
            ["time", "-f", "%M", "-o", "peak", *command], stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, f"{command} failed"
        runs.append(((usage.ru_utime + usage.ru_stime) * 1e3, int(Path("peak").read_text()) / 1024))
    return min(runs)


def report_costs(title: str, costs: dict[str, Cost]) -> None:
    report(f"{title}, CPU", "ms", {name: cpu for name, (cpu, _) in costs.items()})
    report(f"{title}, memory", "MiB", {name: memory for name, (_, memory) in costs.items()})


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


def read(title: str, ending: str) -> None:
    costs = {
        name: cost(INGLE, "convert", f"{name}.{ending}", "-o", "-", "--format", "pal8")
        for name in ("usual", "tenfold")
    }
    if ending not in ("json", "ase"):
        command = f"ffmpeg -nostdin -v error -i tenfold.{ending} -f rawvideo -"
        costs["tenfold, ffmpeg"] = cost(*command.split())
    report_costs(f"read {title} .{ending}", costs)


def main() -> None:
    sizes = {"usual": 1, "tenfold": 10}
    for name, times in sizes.items():
        write_scene(f"{name}.json", 480 * times)
        write_aseprite(f"{name}.ase", 100 * times)
        subprocess.run([INGLE, "convert", f"{name}.json", "-o", f"{name}-in.bmp"], check=True)
    read("picture", "json")
    for ending in "png", "gif", "bmp", "pcx", "iff", "lbm":
        report_costs(
            f"write picture .{ending}",
            {
                name: cost(INGLE, "convert", f"{name}-in.bmp", "-o", f"{name}.{ending}")
                for name in sizes
            },
        )
        read("picture", ending)
    read("animation", "ase")
    for ending in "gif", "apng", "flc":
        for name, times in sizes.items():
            length = "--fps", "50", "--frames", str(100 * times)
            fire("--size", "320x200", *length, "-o", f"{name}.{ending}")
        read("animation", ending)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
