import csv
import hashlib
import json
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from support import INGLE, SAMPLES, ingle, needs_samples, pal8, refusal

COLORS = ["#ff0000ff", "#008040ff", "#010203ff"]
TEXTS = {
    "gpl": "GIMP Palette\nName: Three\nColumns: 3\n# note\n255 0 0 Red 2\n  0 128  64\n1\t2\t3\n",
    "jasc": "JASC-PAL\n0100\n3\n255 0 0\n0 128 64\n1 2 3\n",
    "hex": "ff0000\n#008040\n010203\n",
    "paint.net": "; colours\nffff0000\nff008040\nff010203\n",
}
SAVED_AS = {
    "clean": lambda text: text,
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "upper case": str.upper,
    "blank lines": lambda text: "\n" + text.replace("\n", " \n\n"),
    "no last newline": str.rstrip,
}


def info(path):
    return json.loads(ingle("info", path, "--json").stdout)


@needs_samples
def test_sample_palettes_match():
    rows = list(csv.DictReader((SAMPLES / "palettes.tsv").open(), delimiter="\t"))
    assert rows
    for row in rows:
        colors = info(SAMPLES / row["file"])["palette"]
        digest = hashlib.sha256(bytes.fromhex("".join(color[1:7] for color in colors))).hexdigest()
        assert (len(colors), digest) == (int(row["count"]), row["sha256"]), row["file"]


@pytest.mark.parametrize("kind", TEXTS)
def test_text_palette_reads_the_same_however_it_was_saved(kind):
    for way, save in SAVED_AS.items():
        Path("colors").write_bytes(save(TEXTS[kind]).encode())
        found = info("colors")
        assert (found["format"], found["palette"]) == (kind, COLORS), way


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"GIMP Palette\n1 2 3\n1 2 300\n", "line 3: expected R G B"),
        (b"GIMP Palette\n1 2 3.5\n", "line 2"),
        (b"GIMP Palette\n", "no colours"),
        (b"JASC-PAL\n0100\n3\n1 2 3\n", "promises 3 colours and holds 1"),
        (b"ff0000\n00ff0\n", "line 2"),
        (b"ff0000\n00ff00ff\n", "line 2: expected RRGGBB"),
        (b"ff0000\n" * 257, "at most 256"),
        (TEXTS["gpl"].encode("utf-16"), "UTF-16"),
        (b"\0\1\2" * 100, "not a palette or picture"),
    ],
)
def test_bad_palette_names_the_file_and_the_cause(content, cause):
    Path("bad.pal").write_bytes(content)
    message = refusal("fire", "--palette", "bad.pal", "-o", "fire.png")
    assert "bad.pal" in message and cause in message


def test_hex_file_of_a_raw_table_s_size_is_still_text():
    Path("colors.pal").write_bytes(b"102030\r\n" * 96)
    assert info("colors.pal")["palette"] == ["#102030ff"] * 96


def test_six_bit_table_is_widened_but_an_act_is_not():
    for name, expected in ("vga.pal", "#ffaa55ff"), ("dark.act", "#3f2a15ff"):
        Path(name).write_bytes(bytes([63, 42, 21]) * 256)
        assert info(name)["palette"] == [expected] * 256


def test_ramp_is_saved_as_a_gimp_palette():
    ingle("convert", "#000,#f00,#fff", "-o", "ramp.gpl")
    lines = Path("ramp.gpl").read_text().splitlines()
    assert lines[:4] == ["GIMP Palette", "Name: Ingle", "Columns: 16", "#"] and len(lines) == 260
    colors = [" ".join(lines[4 + i].split()[:3]) for i in (0, 64, 128, 255)]
    assert colors == ["0 0 0", "128 0 0", "255 0 0", "255 255 255"]


def test_any_indexed_picture_is_a_palette():
    image = Image.new("P", (1, 1))
    image.putpalette([255, 0, 0, 0, 128, 64, 1, 2, 3])
    image.save("art.png")
    ingle("convert", "art.png", "-o", "art.hex")
    assert Path("art.hex").read_text() == "ff0000\n008040\n010203\n"
    _, palettes = pal8(
        (8, 8), "fire", "--size", "8x8", "--scale", 1, "--palette", "art.png", "--frames", 1
    )
    assert palettes[0, [0, 128, 255], :3].tolist() == [[255, 0, 0], [0, 128, 64], [1, 2, 3]]


def test_dropped_transparency_is_warned_of():
    Path("clear.txt").write_text("00ff00ff\nff000000\n")
    assert "transparency" in ingle("convert", "clear.txt", "-o", "out.hex").stderr
    assert not ingle("convert", "clear.txt", "-o", "out.act").stderr
    assert info("out.act")["palette"] == ["#ff00ff00", "#000000ff"]


def test_a_raw_file_may_hold_several_palettes():
    Path("PLAYPAL").write_bytes(b"".join(bytes([n, 0, 200]) * 256 for n in range(14)))
    assert "holds 14 palettes" in str(ingle("info", "PLAYPAL").stderr)
    ingle("fire", "--palette", "./PLAYPAL:13", "-o", "fire.png")
    assert Image.open("fire.png").convert("RGB").getpixel((0, 0)) == (13, 0, 200)
    Path("PLAYPAL:13").write_text("010203\n")
    assert info("PLAYPAL:13")["palette"] == ["#010203ff"]


@pytest.mark.parametrize("name, count", [("five.raw", 5), ("sixteen", 16)])
def test_a_short_raw_palette_is_known_by_its_name_or_size(name, count):
    Path(name).write_bytes(bytes([63, 0, 0]) * count)
    assert info(name)["palette"] == ["#ff0000ff"] * count


def test_a_palette_comes_from_a_pipe():
    command = [INGLE, "fire", "--palette", "/dev/stdin", "-o", "fire.png"]
    subprocess.run(command, input=bytes([1, 2, 200]) * 256, check=True)
    assert Image.open("fire.png").convert("RGB").getpixel((0, 0)) == (1, 2, 200)
