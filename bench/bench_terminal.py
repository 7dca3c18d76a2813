"""The terminal sink beside chafa, showing the same GIF of fire at 200x50 cells."""

import fcntl
import os
import struct
import subprocess
import tempfile
import termios

from figures import INGLE, report

FRAMES, FPS = 100, 25


def show(*command: str) -> tuple[float, bytes]:
    """Runs a command on a pseudo-terminal, and gives its CPU time and all that it wrote."""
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
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{command[0]} failed"
    return usage.ru_utime + usage.ru_stime, bytes(output)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        gif = f"{folder}/fire.gif"
        length = "--fps", str(FPS), "--frames", str(FRAMES)
        subprocess.run(
            [INGLE, "fire", "--size", "200x100", *length, "--repeat", "1", "-o", gif], check=True
        )
        ours, our_output = show(INGLE, "play", gif, "--terminal", "blocks", *length)
        options = "--format=symbols --symbols=vhalf --colors=full --size=200x50 --stretch"
        theirs, their_output = show("chafa", *options.split(), "--duration=0", gif)
    # A dropped frame would flatter either side, so each is counted from what it wrote.
    shown = our_output.count(b"\033[?2026l") - 1
    assert shown == FRAMES, f"ingle showed {shown} of {FRAMES} frames"
    their_frames = round(their_output.count(b"\n") / 49.5)
    assert abs(their_frames - FRAMES) <= 2, f"chafa showed {their_frames} of {FRAMES} frames"
    report(
        "terminal frame, 200x50 cells, CPU",
        "us",
        {"ingle": ours / FRAMES * 1e6, "chafa": theirs / FRAMES * 1e6},
    )
    report(
        "terminal frame, 200x50 cells, size",
        "kB",
        {"ingle": len(our_output) / FRAMES / 1e3, "chafa": len(their_output) / FRAMES / 1e3},
    )


if __name__ == "__main__":
    main()
