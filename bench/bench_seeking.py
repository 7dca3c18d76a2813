"""Seeking to the end of ten seconds of true-colour APNG, beside ffmpeg's decoding of it all.

In one film every frame replaces the screen. In the other, frames are patches, so all are needed.
"""

import os
import subprocess
import tempfile

from bench_reading import cost
from figures import INGLE, report

FILMS = {
    "whole frames": "testsrc=size=320x180:rate=25,noise=alls=4:allf=t",
    "patches": "testsrc=size=320x180:rate=25",
}


def main() -> None:
    ffmpeg = "ffmpeg", "-nostdin", "-v", "error"
    for name, film in FILMS.items():
        making = (
            "-f",
            "lavfi",
            "-i",
            film,
            "-t",
            "10",
            "-pix_fmt",
            "rgb24",
            "-compression_level",
            "1",
        )
        subprocess.run([*ffmpeg, *making, "-y", "film.apng"], check=True)
        last_frame = "--start", "9.9", "--frames", "1", "-o", "-", "--format", "rgba"
        times = {
            "ingle": cost(INGLE, "play", "film.apng", *last_frame)[0],
            "ffmpeg": cost(*ffmpeg, "-i", "film.apng", "-f", "null", "-")[0],
        }
        report(f"seek in APNG of {name}, CPU", "ms", times)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
