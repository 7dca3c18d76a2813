"""Writing GIFs, beside ffmpeg alone and ffmpeg followed by gifsicle -O3.

ffmpeg is handed the indexed frames ready made, with repeats left out, so it only encodes. Ingle's
time also includes reading or making the picture, animating it and scaling it.

A screen recording is converted beside gifsicle -O3 alone. The default fire is fitted to 8 MB beside
gifsicle's lossy mode, which is given the exact GIF and the right setting for nothing.
"""

import itertools
import math
import os
import re
import struct
import subprocess
import zlib
from collections.abc import Iterable, Iterator

import numpy as np
from figures import FFMPEG, INGLE, Command, cpu_times, report, run_benchmark, sample

PALETTE_BYTES = 1024


def changes(frames: Iterable[bytes]) -> Iterator[bytes]:
    """Leaves out each frame that repeats the one before."""
    return (frame for frame, _ in itertools.groupby(frames))


def frames_from(command: Command, size: int) -> Iterator[bytes]:
    """The output of a command, in pieces of `size` bytes."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        while frame := process.stdout.read(size):
            yield frame
    assert process.returncode == 0, f"{command} failed"


def size_of(gif: str) -> tuple[int, int]:
    with open(gif, "rb") as file:
        width, height = struct.unpack("<6x2H", file.read(10))
    return width, height


def checksums(gif: str) -> list[int]:
    """One for each picture that the GIF shows, as ffmpeg decodes it."""
    options = "-fps_mode passthrough -vf setpts=N/TB -pix_fmt bgra -f rawvideo -".split()
    frames = frames_from([*FFMPEG, "-i", gif, *options], 4 * math.prod(size_of(gif)))
    return [zlib.crc32(frame) for frame in changes(frames)]


def without_twins(frame: bytes) -> bytes:
    """An indexed frame that uses only the first entry of each colour.

    ffmpeg 5.1 gives the wrong colour to pixels that use a later one.
    """
    indices, palette = frame[:-PALETTE_BYTES], frame[-PALETTE_BYTES:]
    colors = struct.unpack("256I", palette)
    return indices.translate(bytes(map(colors.index, colors))) + palette


def report_files(title: str, times: dict[str, float], files: Iterable[str]) -> None:
    report(f"{title}, CPU", "ms", times)
    sizes = {name: os.path.getsize(file) / 1000 for name, file in zip(times, files)}
    report(f"{title}, size", "kB", sizes)


def race(title: str, *arguments: str) -> None:
    """`arguments` must give a length, since frames that go to a pipe otherwise never end."""
    times = cpu_times({"ingle": [INGLE, *arguments, "-o", "ours.gif"]})
    width, height = size_of("ours.gif")
    indexed = [INGLE, *arguments, "-o", "-", "--format", "pal8"]
    with open("frames.pal8", "wb") as file:
        frames = frames_from(indexed, width * height + PALETTE_BYTES)
        file.writelines(changes(map(without_twins, frames)))
    # With its flags on, ffmpeg loses a frame in which the first palette comes round again.
    encoding = f"-f rawvideo -pix_fmt pal8 -s {width}x{height} -i frames.pal8 -gifflags 0 first.gif"
    times |= cpu_times({"ffmpeg": [*FFMPEG, *encoding.split()]})
    second = cpu_times({"gifsicle": "gifsicle -O3 first.gif -o second.gif".split()}, rounds=2)
    times["ffmpeg + gifsicle -O3"] = times["ffmpeg"] + second["gifsicle"]
    assert checksums("ours.gif") == checksums("second.gif"), f"{title}: the two GIFs differ"
    report_files(title, times, ("ours.gif", "first.gif", "second.gif"))


def race_conversion(gif: str) -> None:
    times = cpu_times(
        {
            "ingle": [INGLE, "convert", gif, "-o", "ours.gif"],
            "gifsicle -O3": ["gifsicle", "-O3", gif, "-o", "theirs.gif"],
        }
    )
    assert checksums("ours.gif") == checksums(gif), f"{gif} was not converted exactly"
    report_files("GIF of a screen recording's GIF", times, ("ours.gif", "theirs.gif"))


def as_played(gif: str) -> tuple[np.ndarray, list[int]]:
    """The frames, one to a row, and which is on show in each hundredth of a second."""
    info = subprocess.check_output(["gifsicle", "-I", gif], text=True)
    delays = [round(100 * float(delay)) for delay in re.findall(r"delay ([\d.]+)s", info)]
    options = "-fps_mode passthrough -pix_fmt rgb24 -f rawvideo -".split()
    raw = subprocess.check_output([*FFMPEG, "-i", gif, *options])
    shown = [number for number, delay in enumerate(delays) for _ in range(delay)]
    return np.frombuffer(raw, np.uint8).reshape(len(delays), -1), shown


def psnrs(gif: str, exact: str) -> tuple[float, float]:
    """Of each frame against the exact one at its start, and of the two over all of the time."""
    (frames, shown), (exact_frames, exact_shown) = as_played(gif), as_played(exact)
    assert len(shown) == len(exact_shown), f"{gif} has another length"
    pairs = list(zip(shown, exact_shown))
    errors = {
        (ours, theirs): float(np.mean((frames[ours].astype("f4") - exact_frames[theirs]) ** 2))
        for ours, theirs in set(pairs)
    }

    def psnr(chosen: list[tuple[int, int]]) -> float:
        return 10 * math.log10(255**2 * len(chosen) / sum(errors[pair] for pair in chosen))

    return psnr([pairs[shown.index(number)] for number in range(len(frames))]), psnr(pairs)


def race_budget() -> None:
    budget = 8_000_000
    subprocess.run([INGLE, "fire", "-o", "exact.gif"], check=True)
    fitting = INGLE, "fire", "--max-size", str(budget), "-o", "ours.gif"
    times = cpu_times({"ingle": fitting}, rounds=1)
    # With gifsicle 1.93, 170 is the least multiple of ten that fits.
    for loss in range(170, 500, 10):
        lossy = f"gifsicle -O3 --lossy={loss} exact.gif -o theirs.gif".split()
        taken = cpu_times({f"gifsicle --lossy={loss}": lossy}, rounds=1)
        if os.path.getsize("theirs.gif") <= budget:
            break
    times |= taken
    title, files = "GIF of fire in 8 MB", ("ours.gif", "theirs.gif")
    report_files(title, times, files)
    scores = {name: psnrs(file, "exact.gif") for name, file in zip(times, files)}
    for index, measure in enumerate(("PSNR of frames", "PSNR as played")):
        report(f"{title}, {measure}", "dB", {name: scores[name][index] for name in scores})


def main() -> None:
    for name in "RaytracedLoRes.iff", "skyline.iff":
        if picture := sample(f"ilbm/{name}"):
            race(f"GIF of {name} x3", "play", picture, "--scale", "3", "--loop")
    race("GIF of the falls, 2 s", "demo", "falls", "--fps", "25", "--seconds", "2")
    race("GIF of fire, 2 s", "fire", "--fps", "25", "--seconds", "2")
    if recording := sample("loops/screen-recording.gif"):
        race_conversion(recording)
    race_budget()


if __name__ == "__main__":
    run_benchmark(main, "ffmpeg", "gifsicle")
