"""A frame of the default fire, stepped and expanded to RGBA, natively and as WebAssembly.

The native one is capped at AVX2, and Node runs the other. The same frames are shown several
times, and the figure is the mean of each frame's least CPU time.
"""

import os
import subprocess
from pathlib import Path

from figures import INGLE, ROOT, report, run_benchmark

PROGRAM = ROOT / "bench/wasm/fire_frames.c"
FLAGS = ["-O2", f"-I{ROOT}/include", f"-I{ROOT}/src"]
ROUNDS = 3


def build_wasm() -> list[str]:
    """Gives the command that runs it."""
    parts = "core", "kernels", "color", "draw", "fire"
    sources = [path for part in parts for path in (ROOT / "src" / part).rglob("*.c")]
    # Debian's Emscripten keeps its optimiser's modules where only Debian's Node looks.
    environment = {"NODE_PATH": "/usr/share/nodejs", **os.environ}
    linking = ["-sWASM_ASYNC_COMPILATION=0", "-sALLOW_MEMORY_GROWTH", "-o", "fire.js"]
    subprocess.run(
        ["emcc", *FLAGS, "-msimd128", PROGRAM, *sources, *linking], check=True, env=environment
    )
    return ["node", "fire.js"]


def main() -> None:
    library = Path(INGLE).with_name("libingle.a")
    subprocess.run(["cc", *FLAGS, PROGRAM, library, "-o", "native"], check=True)
    commands = {"wasm": build_wasm(), "native": ["./native"]}
    capped = {**os.environ, "INGLE_CPU": "avx2"}
    best: dict[str, float] = {}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            kernels, taken = subprocess.check_output(command, env=capped, text=True).split()
            name = f"{name}, {kernels}"
            best[name] = min(float(taken), best.get(name, float("inf")))
    report("WebAssembly, a frame of fire to RGBA, 640x360", "ms", best)


if __name__ == "__main__":
    run_benchmark(main, "emcc", "node", "cc")
