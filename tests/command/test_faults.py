"""Whole commands, with each of their allocations failing in turn."""

import itertools
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import BUILD

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="needs a linker with --wrap")


@pytest.mark.parametrize(
    "command",
    [
        "convert photo.png --key ff00ff --colors 8 --cycle 1-4@3 -o out.lbm",
        "convert photo.png --palette flame --dither -o out.gif",
        "play photo.png --cycle 1-4@10 -o out.html",
        "fire --size 32x24 --mask photo.png --frames 3 -o out.apng",
        "title --text Hi --size 160x90 --start 1 -o out.png",
    ],
)
def test_failed_allocation_gets_a_message_and_leaves_the_old_file(command):
    Image.fromarray(np.random.default_rng(5).integers(0, 256, (20, 20, 3), np.uint8)).save(
        "photo.png"
    )
    output = Path(command.split()[-1])
    results = set()
    for turn in itertools.count(1):
        output.write_bytes(b"old")
        run = subprocess.run(
            [BUILD / "tests/faulty/ingle-faulty", *command.split()],
            env={**os.environ, "FAIL_ALLOCATION": str(turn)},
            stderr=subprocess.PIPE,
            text=True,
            timeout=60,
        )
        assert sorted(os.listdir()) == [output.name, "photo.png"]
        if run.returncode:
            assert run.returncode == 1 and "memory" in run.stderr.splitlines()[-1], (
                turn,
                run.stderr,
            )
            assert "Sanitizer" not in run.stderr and output.read_bytes() == b"old"
        else:
            results.add(output.read_bytes())
        if "no allocation failed" in run.stderr:
            break
    assert turn > 5 and run.returncode == 0 and len(results) == 1
    print(f"faults: {turn - 1} allocations failed in ingle {command}")
