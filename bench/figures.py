"""What the benchmark scripts share."""

import os
from pathlib import Path

INGLE = str(Path(os.environ.get("INGLE_BUILD", "build")).resolve() / "ingle")


def report(title: str, unit: str, results: dict[str, float]) -> None:
    """Prints a line for each result, with its ratio to the first."""
    first = next(iter(results.values()))
    for name, value in results.items():
        print(f"{title:44}\t{name:22}\t{value:11.3f} {unit}\t{value / first:8.2f}x")
