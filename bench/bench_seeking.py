"""Seeking to the last frame of ten seconds of true-colour APNG, beside ffmpeg's -ss.

In one film every frame replaces the screen. In the other, frames are patches, so all are needed.
Both sides must give the same pixels.
"""

import subprocess

from figures import FFMPEG, INGLE, Command, cpu_times, report, run_benchmark

FILMS = {
    "whole frames": "testsrc=size=320x180:rate=25,noise=alls=4:allf=t",
    "patches": "testsrc=size=320x180:rate=25",
}
SEEKS: dict[str, Command] = {
    "ingle": [INGLE, *"play film.apng --start 9.96 --frames 1 -o - --format rgba".split()],
    "ffmpeg": [
        *FFMPEG,
        *"-threads 1 -ss 9.95 -i film.apng -frames:v 1 -pix_fmt rgba -f rawvideo -".split(),
    ],
}


def main() -> None:
    for name, film in FILMS.items():
        making = f"-f lavfi -i {film} -t 10 -pix_fmt rgb24 -compression_level 1 film.apng"
        subprocess.run([*FFMPEG, *making.split()], check=True)
        ours, theirs = map(subprocess.check_output, SEEKS.values())
        assert ours == theirs, "ffmpeg came to another frame"
        report(f"seek in APNG of {name}, CPU", "ms", cpu_times(SEEKS))


if __name__ == "__main__":
    run_benchmark(main, "ffmpeg")
