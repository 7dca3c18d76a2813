"""Writes a small file for each of Ingle's own readers into the current folder.

The picture is over 256 pixels wide, so that both bytes of a 16-bit field count.
"""

import hashlib
import json
import zlib
from itertools import groupby
from pathlib import Path
from struct import pack

WIDTH, HEIGHT = 259, 5


def noise(name, count):
    return hashlib.shake_128(name.encode()).digest(count)


RGB = noise("colours", 768)
COLORS = [tuple(RGB[i : i + 3]) for i in range(0, 768, 3)]
ROWS = [(bytes([200 + y]) * (9 + 30 * y) + noise(f"row {y}", WIDTH))[:WIDTH] for y in range(HEIGHT)]
PIXELS = b"".join(ROWS)


def runs(row, longest):
    """Each run of equal bytes as its length and its value."""
    for value, group in groupby(row):
        count = len(list(group))
        for done in range(0, count, longest):
            yield min(longest, count - done), value


def padded(data, size):
    return data + bytes(-len(data) % size)


def bit_plane(row, plane):
    bits = "".join(str(index >> plane & 1) for index in padded(row, 16))
    return int(bits, 2).to_bytes(len(bits) // 8, "big")


def iff(kind, planes, rows, **extras):
    def chunk(name, data):
        return name.encode() + pack(">I", len(data)) + padded(data, 2)

    header = pack(">HH4xBBBBHBB4x", WIDTH, HEIGHT, planes, 0, 1, 0x80, 0, 10, 11)
    body = b"".join(pack("bB", 1 - n, value) for row in rows for n, value in runs(row, 128))
    chunks = {"BMHD": header, "CMAP": RGB[: 3 << planes], **extras, "BODY": body}
    return chunk("FORM", kind + b"".join(chunk(*item) for item in chunks.items()))


def ilbm(planes, **extras):
    rows = [bit_plane(row, plane) for row in ROWS for plane in range(planes)]
    return iff(b"ILBM", planes, rows, **extras)


def bmp(bits, compression, height, body):
    table = b"".join(bytes([b, g, r, 0]) for r, g, b in COLORS[: 1 << bits])
    start = 54 + len(table)
    info = pack("<IiiHHII16x", 40, WIDTH, height, 1, bits, compression, len(body))
    return pack("<2sI4xI", b"BM", start + len(body), start) + info + table + body


def bmp_packed():
    rows = [b"".join(bytes(run) for run in runs(row, 255)) + b"\0\0" for row in ROWS[::-1]]
    return bmp(8, 1, HEIGHT, b"".join(rows) + b"\0\1")


def pcx():
    header = pack("<4B4H53xBH60x", 10, 5, 1, 8, 0, 0, WIDTH - 1, HEIGHT - 1, 1, WIDTH + 1)
    body = [bytes([0xC0 | n, value]) for row in ROWS for n, value in runs(padded(row, 2), 63)]
    return header + b"".join(body) + b"\x0c" + RGB


def flic_frame(chunks, milliseconds=0):
    """A frame of FLIC, or of Aseprite, which has the same headers."""
    body = b"".join(pack("<IH", 6 + len(data), kind) + data for kind, data in chunks)
    return pack("<IHHH6x", 16 + len(body), 0xF1FA, len(chunks), milliseconds) + body


def flic(magic, color_chunk, levels):
    whole = b"".join(b"\0" + b"".join(bytes(run) for run in runs(row, 127)) for row in ROWS)
    by_bytes = pack("<HHBBb3BBbB", 1, 1, 2, 5, 3, 1, 2, 3, 200, -20, 99)
    by_words = pack("<HhHBb4BBb2B", 1, -2, 2, 250, 2, 4, 5, 6, 7, 0, -2, 8, 9)
    frames = [
        [(color_chunk, pack("<HBB", 1, 0, 0) + levels), (15, padded(whole, 2))],
        [(12, padded(by_bytes, 2))],
        [(color_chunk, pack("<HBB", 1, 99, 2) + levels[:6]), (7, by_words)],
    ]
    body = b"".join(flic_frame(chunks) for chunks in frames)
    header = pack("<I6HI60xI44x", 128 + len(body), magic, 3, WIDTH, HEIGHT, 8, 3, 260, 128)
    return header + body


def aseprite():
    def cel(layer, x, kind, data):
        return 0x2005, pack("<HhhBH7x", layer, x, 0, 255, kind) + data

    layer = 0x2004, pack("<HHH4xHB3xH1s", 1, 0, 0, 0, 255, 1, b"a")
    entries = b"".join(pack("<H4B", 0, *color, 255) for color in COLORS)
    palette = 0x2019, pack("<III8x", 256, 0, 255) + entries
    packed = cel(0, 0, 2, pack("<HH", WIDTH, HEIGHT) + zlib.compress(PIXELS))
    linked, raw = cel(0, 0, 1, pack("<H", 0)), cel(1, -3, 0, pack("<HH", 8, 2) + RGB[:16])
    body = flic_frame([palette, layer, layer, packed], 300) + flic_frame([linked, raw], 70)
    sizes = 128 + len(body), 0xA5E0, 2, WIDTH, HEIGHT, 8, 1, 100, 0, 256, 1, 1
    return pack("<I5HIH8xB3xHBB92x", *sizes) + body


def canvas_cycle():
    cycles = [{"reverse": i, "rate": 1536.5, "low": 20 * i, "high": 20 * i + 9} for i in range(6)]
    scene = {"width": WIDTH, "height": HEIGHT, "colors": COLORS, "cycles": cycles}
    world = {
        "base": {**scene, "pixels": list(PIXELS)},
        "palettes": {"day": {"colors": COLORS}, "night": {"colors": COLORS[::-1]}},
        "timeline": {"80000": "night", "43200": "day"},
    }
    return f"CanvasCycle.initScene({json.dumps(world)});".encode()


def lines(head, line, count=256):
    return (head + "".join(line.format(*color) for color in COLORS[:count])).encode()


SUBTITLES = """\ufeff1
00:00:01,250 --> 00:00:02,500
<i>Déjà</i> vu
{\\an8}<b>火</b>

2
27:10:03.500 --> 27:10:04.000
1 < 2"""

VGA = bytes(level >> 2 for level in RGB)
RIFF = pack("<4sI4s4sIHH", b"RIFF", 1040, b"PAL ", b"data", 1028, 0x300, 256)

FILES = {
    "ilbm-5.iff": ilbm(5, CCRT=pack(">hBBII2x", -1, 2, 9, 1, 70000)),
    "ilbm-8.iff": ilbm(
        8,
        CRNG=pack(">2xHHBB", 4097, 3, 130, 250),
        DRNG=pack(">BBHHBB", 0, 2, 2000, 1, 1, 2) + bytes([1, 250, 128, 7, 0, 5, 2, 99]),
    ),
    "pbm.lbm": iff(b"PBM ", 8, [padded(row, 2) for row in ROWS]),
    "bmp-1.bmp": bmp(1, 0, -HEIGHT, b"".join(padded(bit_plane(row, 0), 4) for row in ROWS)),
    "bmp-8.bmp": bmp_packed(),
    "pcx.pcx": pcx(),
    "flic.fli": flic(0xAF11, 11, VGA),
    "flic.flc": flic(0xAF12, 4, RGB),
    "sprite.aseprite": aseprite(),
    "world.js": canvas_cycle(),
    "palette.gpl": lines("GIMP Palette\nName: Café\n#\n", "{} {} {}\tcolour\n"),
    "palette.pal": lines("JASC-PAL\r\n0100\r\n256\r\n", "{} {} {}\r\n"),
    "palette.hex": lines("", "{:02x}{:02x}{:02x}\n"),
    "palette.txt": lines("; Paint.NET\n", "C8{:02X}{:02X}{:02X}\n", 96),
    "palette.riff": RIFF + b"".join(bytes([*color, 0]) for color in COLORS),
    "palette.act": RGB + pack(">HH", 200, 130),
    "palette.raw": VGA,
    "subtitles.srt": SUBTITLES.encode(),
}

if __name__ == "__main__":
    for name, content in FILES.items():
        Path(name).write_bytes(content)
