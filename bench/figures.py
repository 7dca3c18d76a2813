"""What the benchmark scripts share: running commands, timing them and printing figures."""

import functools
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
INGLE = str(Path(os.environ.get("INGLE_BUILD", ROOT / "build")).resolve() / "ingle")
SAMPLES = Path(folder).resolve() if (folder := os.environ.get("INGLE_SAMPLES")) else None
FFMPEG = "ffmpeg", "-nostdin", "-v", "error", "-y"

Command = Sequence[str]


@functools.cache
def introduce() -> None:
    """Says, once, what the figures are taken on, in the words of race.c."""
    info = Path("/proc/cpuinfo")
    model = re.search(r"^model name\s*: (.+)", info.read_text() if info.exists() else "", re.M)
    frame = INGLE, *"fire --size 16x16 --frames 1 -o - --stats".split()
    kernels = re.search(rb"kernels: (\w+)", subprocess.run(frame, capture_output=True).stderr)
    assert kernels, "ingle --stats did not name its kernels"
    print(f"machine: {model[1] if model else 'an unknown CPU'}, {kernels[1].decode()} kernels")


def report(title: str, unit: str, results: dict[str, float]) -> None:
    """Prints a line for each result, with its ratio to the first, which is Ingle's."""
    introduce()
    first = next(iter(results.values()))
    for name, value in results.items():
        print(f"{title:44}\t{name:22}\t{value:11.3f} {unit}\t{value / first:8.2f}x", flush=True)


def skip(reason: str) -> None:
    print(f"{Path(sys.argv[0]).stem} skips: {reason}", file=sys.stderr)


def sample(name: str) -> str | None:
    """The path of a file in INGLE_SAMPLES. Without one, says that its race is skipped."""
    if SAMPLES and (SAMPLES / name).is_file():
        return str(SAMPLES / name)
    skip(f"set INGLE_SAMPLES to a folder that holds {name}")
    return None


def run_benchmark(main: Callable[[], None], *tools: str) -> None:
    """Calls `main` in an empty folder, or says which of the programs that it needs are missing."""
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        skip(f"it needs {' and '.join(missing)}")
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.chdir(scratch)
        main()


def wait_for(process: "subprocess.Popen[Any]") -> float:
    """Its CPU time in milliseconds, with that of its threads and children. It must succeed."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, f"{process.args!r} failed"
    return (usage.ru_utime + usage.ru_stime) * 1e3


def cpu_times(commands: dict[str, Command], rounds: int = 3) -> dict[str, float]:
    """The least milliseconds of CPU that each takes. They take turns, and their output is lost."""
    best = dict.fromkeys(commands, float("inf"))
    for _ in range(rounds):
        for name, command in commands.items():
            process = subprocess.Popen(
                command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            best[name] = min(best[name], wait_for(process))
    return best


def peak_memory(command: Command) -> float:
    """In MiB. A child of Python would be charged with Python's memory, so `time` stands between."""
    subprocess.run(["time", "-f", "%M", "-o", "peak", *command], check=True, capture_output=True)
    return int(Path("peak").read_text()) / 1024


def extra_time(longer: float, shorter: float) -> float:
    """The difference of two times in milliseconds, which noise must not take to zero or below."""
    return max(longer - shorter, 0.1)
