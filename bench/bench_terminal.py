"""The terminal sink beside chafa, showing the same GIF of fire at 200x50 cells.

chafa runs at its cheapest setting, on one thread, with its shortest output. Both times include
starting and decoding the GIF.
"""

import fcntl
import os
import struct
import subprocess
import termios

from figures import INGLE, report, run_benchmark, wait_for

FRAMES, FPS = 100, 25


def show(*command: str) -> tuple[float, bytes]:
    """Runs a command on a pseudo-terminal. Gives its milliseconds of CPU and all its output."""
    master, slave = os.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
    environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
    process = subprocess.Popen(command, stdin=slave, stdout=slave, env=environment)
    os.close(slave)
    output = bytearray()
    try:
        while chunk := os.read(master, 1 << 16):
            output += chunk
    except OSError:  # This is how a pseudo-terminal says that its other end has closed.
        pass
    os.close(master)
    return wait_for(process), bytes(output)


def main() -> None:
    length = "--fps", str(FPS), "--frames", str(FRAMES)
    making = "fire", "--size", "200x100", *length, "--repeat", "1", "-o", "fire.gif"
    subprocess.run([INGLE, *making], check=True)
    ours, our_output = show(INGLE, "play", "fire.gif", "--terminal", "blocks", *length)
    look = "--format=symbols --symbols=vhalf --colors=full --size=200x50 --stretch".split()
    thrift = "--work=1 --threads=1 --optimize=9".split()
    theirs, their_output = show("chafa", *look, *thrift, "--duration=0", "fire.gif")

    # A dropped frame would flatter either side, so each is counted from what it wrote. Ingle ends
    # a synchronised update after each frame and once more at its exit; chafa writes 49 or 50 lines.
    shown = our_output.count(b"\033[?2026l") - 1
    assert shown == FRAMES, f"ingle showed {shown} of {FRAMES} frames"
    their_frames = round(their_output.count(b"\n") / 49.5)
    assert abs(their_frames - FRAMES) <= 2, f"chafa showed {their_frames} of {FRAMES} frames"

    title = "terminal frame, 200x50 cells"
    report(f"{title}, CPU", "ms", {"ingle": ours / FRAMES, "chafa": theirs / FRAMES})
    sizes = {"ingle": len(our_output) / FRAMES / 1e3, "chafa": len(their_output) / FRAMES / 1e3}
    report(f"{title}, size", "kB", sizes)


if __name__ == "__main__":
    run_benchmark(main, "chafa")
