"""Picture files made without Ingle."""

import struct
import zlib

import numpy as np
from PIL import Image


def indexed(indices, palette):
    """A Pillow image of these indices and (r, g, b) entries."""
    image = Image.fromarray(np.asarray(indices, np.uint8), "P")
    image.putpalette(np.asarray(palette, np.uint8).tobytes())
    return image


def ilbm(indices, palette, planes, **chunks):
    """An uncompressed ILBM, with any further chunks by name."""
    height, width = np.shape(indices)
    padded = np.pad(np.asarray(indices, np.uint8), ((0, 0), (0, -width % 16)))
    bits = np.stack([padded >> plane & 1 for plane in range(planes)], axis=1)
    parts = {
        "BMHD": struct.pack(">HH4xBBBB8x", width, height, planes, 0, 0, 0x80),
        "CMAP": np.asarray(palette, np.uint8).tobytes(),
        **chunks,
        "BODY": np.packbits(bits, axis=2).tobytes(),
    }
    form = b"ILBM" + b"".join(
        name.encode() + struct.pack(">I", len(data)) + data + bytes(len(data) % 2)
        for name, data in parts.items()
    )
    return b"FORM" + struct.pack(">I", len(form)) + form


def flic_chunk(kind, data):
    return struct.pack("<IH", 6 + len(data), kind) + data


def flic(magic, size, frames, bits=8):
    """An FLC or Aseprite file. Each frame is a list of chunks."""
    header = struct.pack("<4xHHHHH2xI108x", magic, len(frames), *size, bits, 50)
    return header + b"".join(
        struct.pack("<IHH8x", 16 + sum(map(len, chunks)), 0xF1FA, len(chunks)) + b"".join(chunks)
        for chunks in frames
    )


def aseprite_layer(mode=0):
    return flic_chunk(0x2004, struct.pack("<HHH4xHB3xH", 1, 0, 0, mode, 255, 0))


def aseprite_cel(layer, pixels):
    fields = struct.pack("<H4xBH7xHH", layer, 255, 2, pixels.shape[1], pixels.shape[0])
    return flic_chunk(0x2005, fields + zlib.compress(pixels.tobytes(), 1))


def png_chunk(name, data=b""):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def repeated(kind, indices, count, scratch):
    """An animation that stores `indices` whole, `count` times. `scratch` is a path to use."""
    height, width = indices.shape
    if kind == "flc":
        return flic(0xAF12, (width, height), [[flic_chunk(16, indices.tobytes())]] * count)
    if kind == "aseprite":
        cel = aseprite_cel(0, indices)
        return flic(0xA5E0, (width, height), [[aseprite_layer(), cel]] + [[cel]] * (count - 1))
    if kind == "gif":
        indexed(indices, [(i, 0, 0) for i in range(256)]).save(scratch, "GIF", optimize=False)
        still = scratch.read_bytes()
        return still[:781] + still[781:-1] * count + b";"
    rows = zlib.compress(np.pad(indices, ((0, 0), (1, 0))).tobytes(), 1)
    chunks = [
        png_chunk(b"IHDR", struct.pack(">IIBB3x", width, height, 8, 0)),
        png_chunk(b"acTL", struct.pack(">II", count, 0)),
    ]
    for i in range(count):
        control = struct.pack(">III8xHH2x", max(2 * i - 1, 0), width, height, 1, 10)
        pixels = (b"fdAT", struct.pack(">I", 2 * i) + rows) if i else (b"IDAT", rows)
        chunks += [png_chunk(b"fcTL", control), png_chunk(*pixels)]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks) + png_chunk(b"IEND")
