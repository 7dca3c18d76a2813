"""GIFs beside the usual way: ffmpeg's palettegen and paletteuse on ready RGBA, then gifsicle -O3.

A screen recording is also converted, beside gifsicle -O3 alone. It and the two pictures come from
INGLE_SAMPLES, and are left out if that folder is missing. The default fire is fitted to 8 MB,
beside gifsicle's lossy mode, which is given the exact GIF and its setting for nothing.
"""

import math
import os
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from figures import INGLE, report

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = Path(os.environ.get("INGLE_SAMPLES", ROOT.parent / "shared" / "samples"))
FFMPEG = "ffmpeg -v error -nostdin -y".split()
PEER = "ffmpeg + gifsicle -O3"


def cpu_time(*command: str) -> float:
    """Of all the command's threads. Its notes are not shown."""
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{' '.join(command)} failed"
    return float(usage.ru_utime + usage.ru_stime)


def digest(gif: str) -> bytes:
    options = "-fps_mode passthrough -vf setpts=N/TB -pix_fmt rgba -f md5 -".split()
    return subprocess.check_output([*FFMPEG, "-i", gif, *options])


def race(title: str, *arguments: str) -> None:
    ours = min(cpu_time(INGLE, *arguments, "-o", "ours.gif") for _ in range(3))
    # The peer starts from exactly our frames, and the time to make them is not counted for it.
    raw = "-f rawvideo -pix_fmt rgba".split()
    cpu_time(*FFMPEG, "-i", "ours.gif", "-fps_mode", "passthrough", *raw, "frames.rgba")
    header = Path("ours.gif").read_bytes()[6:10]
    size = "x".join(str(int.from_bytes(side, "little")) for side in (header[:2], header[2:]))
    graph = "split[a][b];[a]palettegen[p];[b][p]paletteuse"
    theirs = cpu_time(*FFMPEG, *raw, "-s", size, "-i", "frames.rgba", "-lavfi", graph, "first.gif")
    theirs += cpu_time("gifsicle", "-O3", "first.gif", "-o", "theirs.gif")
    peer = PEER if digest("ours.gif") == digest("theirs.gif") else f"{PEER}, inexact"
    report(f"{title}, CPU time", "ms", {"ingle": 1000 * ours, peer: 1000 * theirs})
    sizes = (os.path.getsize(name) / 1000 for name in ("ours.gif", "theirs.gif"))
    report(f"{title}, size", "kB", dict(zip(("ingle", peer), sizes)))


def race_conversion(gif: Path) -> None:
    runs = {
        "ingle": (INGLE, "convert", str(gif), "-o", "ours.gif"),
        "gifsicle -O3": ("gifsicle", "-O3", str(gif), "-o", "theirs.gif"),
    }
    times = {name: 1000 * min(cpu_time(*run) for _ in range(3)) for name, run in runs.items()}
    assert digest("ours.gif") == digest(str(gif)), f"{gif.name} was not converted exactly"
    report(f"{gif.name} to GIF, CPU time", "ms", times)
    sizes = {name: os.path.getsize(run[-1]) / 1000 for name, run in runs.items()}
    report(f"{gif.name} to GIF, size", "kB", sizes)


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
    cpu_time(INGLE, "fire", "-o", "exact.gif")
    times = {"ingle": cpu_time(INGLE, "fire", "--max-size", str(budget), "-o", "ours.gif")}
    # With gifsicle 1.93, 170 is the least multiple of ten that fits.
    for loss in range(170, 500, 10):
        taken = cpu_time("gifsicle", "-O3", f"--lossy={loss}", "exact.gif", "-o", "theirs.gif")
        if os.path.getsize("theirs.gif") <= budget:
            break
    times[f"gifsicle --lossy={loss}"] = taken
    files = dict(zip(times, ("ours.gif", "theirs.gif")))
    scores = {name: psnrs(file, "exact.gif") for name, file in files.items()}
    title = "GIF of fire in 8 MB"
    report(f"{title}, CPU time", "ms", {name: 1000 * time for name, time in times.items()})
    report(f"{title}, size", "kB", {name: os.path.getsize(files[name]) / 1000 for name in files})
    for index, measure in enumerate(("PSNR of frames", "PSNR as played")):
        report(f"{title}, {measure}", "dB", {name: scores[name][index] for name in scores})


def main() -> None:
    pictures = [SAMPLES.resolve() / "ilbm" / name for name in ("RaytracedLoRes.iff", "skyline.iff")]
    recording = SAMPLES.resolve() / "loops" / "screen-recording.gif"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for picture in filter(Path.exists, pictures):
            race(f"GIF of {picture.name} x3", "play", str(picture), "--scale", "3")
        if recording.exists():
            race_conversion(recording)
        race("GIF of the falls, 2 s", "demo", "falls", "--fps", "25", "--seconds", "2")
        race("GIF of fire, 2 s", "fire", "--fps", "25", "--seconds", "2")
        race_budget()


if __name__ == "__main__":
    main()
