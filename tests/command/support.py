"""Running the command, and reading what it wrote with other programs."""

import os
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("INGLE_BUILD", ROOT / "build")).resolve()
INGLE = BUILD / "ingle"
SAMPLES = Path(os.environ.get("INGLE_SAMPLES", ROOT.parent / "shared" / "samples"))
SANITIZED = "INGLE_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()

# In CI, tests that lack their samples fail and do not skip.
needs_samples = pytest.mark.skipif(
    not SAMPLES.is_dir() and not os.environ.get("CI"),
    reason="no sample files: set INGLE_SAMPLES to their folder",
)
unsanitized = pytest.mark.skipif(SANITIZED, reason="needs a build without sanitizers")


def ingle(*arguments, status=0, env=None, **options):
    """Runs the command and checks its exit status. stdout is bytes and stderr is text."""
    options.setdefault("stdout", subprocess.PIPE)
    options.setdefault("timeout", 120)
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    result = subprocess.run(
        [INGLE, *map(str, arguments)],
        stderr=subprocess.PIPE,
        env={**os.environ, **(env or {})},
        **options,
    )
    result.stderr = result.stderr.decode(errors="replace")
    assert result.returncode == status, result.stderr
    return result


def refusal(*arguments, status=1, **options):
    """The one line that a failing command prints."""
    lines = ingle(*arguments, status=status, **options).stderr.splitlines()
    assert len(lines) == 1 and lines[0].startswith("ingle: "), lines
    return lines[0]


def rgba(size, *arguments, **options):
    """The command's frames, as an array of frame, y, x, channel. `size` is (width, height)."""
    raw = ingle(*arguments, "-o", "-", **options).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 4)


def pal8(size, *arguments, **options):
    """The command's indices (frame, y, x) and its palettes (frame, index, RGBA)."""
    raw = ingle(*arguments, "-o", "-", "--format", "pal8", **options).stdout
    count = size[0] * size[1]
    frames = np.frombuffer(raw, np.uint8).reshape(-1, count + 1024)
    palettes = frames[:, count:].reshape(-1, 256, 4)[..., [2, 1, 0, 3]]
    return frames[:, :count].reshape(-1, size[1], size[0]), palettes


def stats(*arguments, **options):
    """What --stats prints for a run whose frames are thrown away."""
    result = ingle(*arguments, "-o", "-", "--stats", stdout=subprocess.DEVNULL, **options)
    pairs = (line.split(": ", 1) for line in result.stderr.splitlines())
    return {name: int(value) if value.isdigit() else value for name, value in pairs}


def tool(*arguments, **options):
    """The standard output of another program, which must succeed."""
    command = list(map(str, arguments))
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def wait_for(condition, seconds=30):
    """The first true result of `condition`, which is tried until time runs out."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result
