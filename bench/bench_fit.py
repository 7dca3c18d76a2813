"""Fitting a second of video: its error beside plain k-means', and its CPU time beside ffmpeg's.

The video is loops/bunny.mp4 in INGLE_SAMPLES. Times include the decoding, in whatever process.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from figures import INGLE, report
from numpy.typing import NDArray

SAMPLES = os.environ.get("INGLE_SAMPLES", Path(__file__).resolve().parents[2] / "shared/samples")
VIDEO = Path(SAMPLES).resolve() / "loops/bunny.mp4"
FFMPEG = ["ffmpeg", "-nostdin", "-v", "error", "-ss", "1", "-t", "1", "-i", str(VIDEO)]
FIT = [INGLE, "fit", str(VIDEO), "--start", "1", "--seconds", "1", "-o", "fitted.png"]
FRAMES = 30
TITLE = "fit 30 frames of 800x640 video, CPU"

Histories = NDArray[np.float32]


def cpu_time(command: list[str], runs: int) -> float:
    """Milliseconds, with its children's; the least of some runs."""
    times = []
    for _ in range(runs):
        _, status, usage = os.wait4(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0)
        assert status == 0, f"{command} failed"
        times.append((usage.ru_utime + usage.ru_stime) * 1e3)
    return min(times)


def palette_filters(dither: str) -> list[str]:
    graph = f"split[a][b];[a]palettegen[p];[b][p]paletteuse=dither={dither}"
    return [*FFMPEG, "-lavfi", graph, "-f", "null", "-"]


def histories(command: list[str]) -> Histories:
    """A row for each pixel, from a command that writes RGBA frames."""
    raw = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    frames = np.frombuffer(raw, np.uint8).reshape(FRAMES, -1, 4)[..., :3]
    return frames.transpose(1, 0, 2).reshape(-1, 3 * FRAMES).astype(np.float32)


def nearest(rows: Histories, centers: Histories) -> NDArray[np.intp]:
    halves = (centers * centers).sum(1) / 2
    return np.concatenate(
        [(halves - part @ centers.T).argmin(1) for part in np.array_split(rows, 64)]
    )


def k_means(rows: Histories) -> Histories:
    """Each row's centre, from k-means++ and 12 rounds of Lloyd's algorithm on an eighth."""
    random = np.random.default_rng(1)
    sample = random.permutation(rows)[: len(rows) // 8]
    centers, errors = sample[:256].copy(), np.full(len(sample), np.inf)
    for index in range(1, 256):
        errors = np.minimum(errors, np.square(sample - centers[index - 1]).sum(1))
        centers[index] = sample[random.choice(len(sample), p=errors / errors.sum())]
    for _ in range(12):
        labels = nearest(sample, centers)
        for label in np.unique(labels):
            centers[label] = sample[labels == label].mean(0)
    return centers.round()[nearest(rows, centers)]


def psnr(made: Histories, wanted: Histories) -> float:
    return float(10 * np.log10(255**2 / np.square(made - wanted).mean(dtype=np.float64)))


def main() -> None:
    times = {
        "ingle": cpu_time(FIT, 3),
        "ffmpeg palette": cpu_time(palette_filters("sierra2_4a"), 1),
        "ffmpeg, no dither": cpu_time(palette_filters("none"), 1),
    }
    report(TITLE, "ms", times)
    wanted = histories([*FFMPEG, "-f", "rawvideo", "-pix_fmt", "rgba", "-"])
    made = histories([INGLE, "play", "fitted.png", "--fps", "30", "--seconds", "1", "-o", "-"])
    ours, theirs = psnr(made, wanted), psnr(k_means(wanted), wanted)
    print(f"{TITLE:44}\tRGB PSNR {ours:.2f} dB, and plain k-means {theirs:.2f} dB")


if __name__ == "__main__":
    if not VIDEO.exists():
        print(f"bench_fit.py skipped: there is no {VIDEO}; set INGLE_SAMPLES", file=sys.stderr)
        sys.exit()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
