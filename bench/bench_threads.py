"""What a second thread gains for whole exports, start-up included, in wall time.

Each command is confined to as many processors as it has threads.
"""

import os
import statistics
import subprocess
import time

from figures import INGLE, Command, report, run_benchmark, skip

ROUNDS = 5


def wall_time(command: Command, processors: list[set[int]]) -> float:
    """Runs a copy on each set of processors, all at once. Gives the milliseconds for each copy."""
    start = time.perf_counter()
    copies = [
        subprocess.Popen(
            ["taskset", "-c", ",".join(map(str, own)), *command],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "INGLE_THREADS": str(len(own))},
        )
        for own in processors
    ]
    assert not any([copy.wait() for copy in copies]), f"{command} failed"
    return (time.perf_counter() - start) * 1e3 / len(copies)


def race(title: str, *arguments: str) -> None:
    first, second = sorted(os.sched_getaffinity(0))[:2]
    ways = {
        "2 threads": [{first, second}],
        "1 thread": [{first}],
        "2 copies at once": [{first}, {second}],
    }
    command = INGLE, *arguments
    rounds = [{name: wall_time(command, ways[name]) for name in ways} for _ in range(ROUNDS)]
    times = {name: statistics.median(each[name] for each in rounds) for name in ways}
    report(f"two threads, {title}", "ms", times)


def main() -> None:
    if len(os.sched_getaffinity(0)) < 2:
        skip("it needs two processors")
        return
    for size in "1920x1080", "3840x2160":
        fire = "fire", "--size", size
        race(f"120 frames of fire to raw RGBA, {size}", *fire, *"--frames 120 -o -".split())
        race(f"30 frames of fire to GIF, {size}", *fire, *"--frames 30 --fps 50 -o a.gif".split())


if __name__ == "__main__":
    run_benchmark(main, "taskset")
