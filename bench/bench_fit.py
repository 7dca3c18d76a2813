"""Fitting a second of video to one picture and its palettes.

No other program does that, so the peers do the nearest jobs. ffmpeg finds one palette and new
indices for every frame, with no dithering, and writes nothing. Plain k-means clusters the pixels'
histories as Ingle does, and races only for error. Both times include decoding the video.
"""

import subprocess

import numpy as np
from figures import FFMPEG, INGLE, cpu_times, report, run_benchmark, sample
from numpy.typing import NDArray

FRAMES = 30
TITLE = f"fit {FRAMES} frames of 800x640 video"
PALETTE_FILTERS = "-lavfi", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"
RGBA = "-f", "rawvideo", "-pix_fmt", "rgba", "-"

Histories = NDArray[np.float32]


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
    some = random.permutation(rows)[: len(rows) // 8]
    centers, errors = some[:256].copy(), np.full(len(some), np.inf)
    for index in range(1, 256):
        errors = np.minimum(errors, np.square(some - centers[index - 1]).sum(1))
        centers[index] = some[random.choice(len(some), p=errors / errors.sum())]
    for _ in range(12):
        labels = nearest(some, centers)
        for label in np.unique(labels):
            centers[label] = some[labels == label].mean(0)
    return centers.round()[nearest(rows, centers)]


def psnr(made: Histories, wanted: Histories) -> float:
    return float(10 * np.log10(255**2 / np.square(made - wanted).mean(dtype=np.float64)))


def main() -> None:
    video = sample("loops/bunny.mp4")
    if not video:
        return
    decode = [*FFMPEG, "-ss", "1", "-t", "1", "-i", video]
    times = cpu_times(
        {
            "ingle": [INGLE, "fit", video, "--start", "1", "--seconds", "1", "-o", "fitted.png"],
            "ffmpeg palettegen": [*decode, *PALETTE_FILTERS, "-f", "null", "-"],
        }
    )
    report(f"{TITLE}, CPU", "ms", times)
    wanted = histories([*decode, *RGBA])
    play = [INGLE, "play", "fitted.png", "--fps", "30", "--frames", str(FRAMES), "-o", "-"]
    errors = {
        "ingle": psnr(histories(play), wanted),
        "ffmpeg palettegen": psnr(histories([*decode, *PALETTE_FILTERS, *RGBA]), wanted),
        "plain k-means": psnr(k_means(wanted), wanted),
    }
    report(f"{TITLE}, PSNR", "dB", errors)


if __name__ == "__main__":
    run_benchmark(main, "ffmpeg")
