"""Inputs are not overwritten, stored data is not dropped in silence, and signals are obeyed."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import INGLE, ingle, refusal, tool, wait_for

MAP = """<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
<tileset firstgid="1" source="set.tsx"/>
<layer width="1" height="1"><data encoding="csv">1</data></layer></map>"""
TILESET = """<tileset tilewidth="4" tileheight="4" tilecount="1" columns="1">
<image source="tiles.png" width="4" height="4"/></tileset>"""


def info(path, **options):
    return json.loads(ingle("info", path, "--json", **options).stdout)


@pytest.fixture
def files():
    Image.new("RGB", (4, 4), "red").save("tiles.png")
    Path("map.tmx").write_text(MAP)
    Path("set.tsx").write_text(TILESET)
    ingle("convert", "#000,#fff", "--cycle", "1-9@5", "-o", "i.lbm")
    ingle("convert", "i.lbm", "-o", "f0000.png")
    os.symlink("i.lbm", "link.lbm")


@pytest.mark.parametrize(
    "command",
    [
        "play i.lbm -o i.lbm",
        "play i.lbm -o link.lbm",
        "play map.tmx -o ./tiles.png",
        "play f0000.png --frames 2 -o f%04d.png",
        "play i.lbm --palette f0000.png -o f0000.png",
        "convert i.lbm --palette f0000.png -o f0000.png",
        "fire --mask tiles.png -o tiles.png",
    ],
)
def test_what_is_read_is_not_written_over(command, files):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert "is being read" in refusal(*command.split(), status=2)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_convert_works_in_place(files):
    ingle("convert", "i.lbm", "--scale", 2, "-o", "i.lbm")
    assert info("i.lbm")["width"] == 512 and info("i.lbm")["cycles"]


@pytest.mark.parametrize("closed", ["2>&-", ">&- 2>&-", "<&- >&- 2>&-"])
def test_messages_never_enter_the_file(closed):
    assert ingle("demo", "falls", "-o", "open.bmp").stderr
    tool("sh", "-c", f'"$0" demo falls -o closed.bmp {closed}', INGLE)
    assert Path("closed.bmp").read_bytes() == Path("open.bmp").read_bytes()


def test_a_still_of_a_cycling_picture_keeps_its_ranges(files):
    ingle("play", "i.lbm", "--palette", "blue", "-o", "blue.lbm")
    assert info("blue.lbm")["cycles"] == info("i.lbm")["cycles"]
    assert info("blue.lbm")["palette"] != info("i.lbm")["palette"]
    assert "ranges" in ingle("play", "i.lbm", "-o", "flat.bmp").stderr
    ingle("demo", "falls", "-o", "plain.lbm")
    ingle("demo", "falls", "--stats", "-o", "counted.lbm")
    assert Path("plain.lbm").read_bytes() == Path("counted.lbm").read_bytes()


def test_options_that_find_nothing_to_act_on_say_so(files):
    assert "--cycle 0-9" in ingle("play", "tiles.png", "--cycle", "0-9@1", "-o", "a.gif").stderr
    assert "no day" in ingle("play", "i.lbm", "--time", "3:00", "-o", "a.gif").stderr


@pytest.mark.parametrize("verb", ["convert", "play"])
@pytest.mark.parametrize("loop, plays", [({}, 1), ({"loop": 2}, 3), ({"loop": 0}, 0)])
def test_the_count_of_plays_is_kept(verb, loop, plays):
    frames = [Image.new("RGB", (4, 4), color) for color in ("red", "blue")]
    frames[0].save("in.gif", save_all=True, append_images=frames[1:], duration=100, **loop)
    ingle(verb, "in.gif", "--scale", 2, "-o", "out.gif")
    assert Image.open("out.gif").info.get("loop") == loop.get("loop")
    ingle(verb, "in.gif", "-o", "out.apng")
    assert Image.open("out.apng").info["loop"] == plays
    ingle(verb, "in.gif", "--repeat", 0, "-o", "out.gif")
    assert Image.open("out.gif").info["loop"] == 0


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_pictures_and_palettes_come_through_a_pipe(name, files):
    assert info(name, input=Path("i.lbm").read_bytes()) == info("i.lbm")
    assert info(name, input=b"ff0000\n00ff00\n")["palette"] == ["#ff0000ff", "#00ff00ff"]
    ingle("convert", name, "-o", "p.hex", input=b"ff0000\n00ff00\n")
    assert Path("p.hex").read_text().split() == ["ff0000", "00ff00"]
    assert "give its path" in refusal("play", name, "-o", "m.png", input=MAP.encode())
    assert "empty" in refusal("info", name, input=b"")


@pytest.mark.parametrize(
    "output, extra", [("a.flc", []), ("a.png", ["--sheet", 8])], ids=["flc", "sheet"]
)
def test_a_known_limit_comes_before_the_work(output, extra):
    # Days of fire: only a refusal could end in time.
    assert output in refusal("fire", "--seconds", 500000, *extra, "-o", output, timeout=20)


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@pytest.fixture(scope="module")
def slow_inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slow")
    noise = np.random.default_rng(1).integers(0, 256, (2000, 2000, 3), "u1")
    Image.fromarray(noise).save(folder / "noise.bmp")
    cues = (f"{n}\n00:00:00,{n:03} --> 00:00:09,000\n{'word ' * 700}\n\n" for n in range(16))
    (folder / "crowd.srt").write_text("".join(cues))
    os.mkfifo(folder / "stalled")
    return folder


@pytest.mark.parametrize(
    "command",
    [
        "fire --preset doom --size 4096x4096 --start 90000 -o out.png",
        "fire --size 1920x1080 --seconds 900 -o out.gif",
        "fire --size 1920x1080 --seconds 900 -o out.mp4",
        "demo tower --seconds 9000 -o out.apng",
        "convert {}/noise.bmp --scale 8 -o out.apng",
        "convert {}/noise.bmp --scale 8 -o out.gif",
        "play {}/noise.bmp --scale 8 -o out.png",
        "title {}/crowd.srt --size 7680x4320 -o out.apng",
        "fire --size 1920x1080 --seconds 900 -o out.webp",
        "fire --max-size 1M -o out.gif",
        "animate {}/noise.bmp --flow all -o out.png",
        "fit {}/noise.bmp --size 2800x2800 -o out.png",
        "info {}/stalled",
    ],
)
def test_sigterm_stops_the_work_at_once_and_leaves_nothing(command, slow_inputs):
    process = subprocess.Popen([INGLE, *command.format(slow_inputs).split()])
    try:
        if command.startswith("info"):
            time.sleep(0.5)
        else:
            wait_for(lambda: cpu_seconds(process) > 0.4)
        spent = cpu_seconds(process)
        process.terminate()
        # It is left a zombie, so that its processor time can be read however busy the machine is.
        wait_for(lambda: os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT | os.WNOHANG))
        assert cpu_seconds(process) - spent < 1
        assert process.wait() == -signal.SIGTERM
    finally:
        process.kill()
    assert not os.listdir()
