"""Animations as other programs read them, and small inputs to make them from."""

import json
import struct

import numpy as np
from PIL import Image, ImageSequence
from support import tool


def visible(frames):
    """The frames with every clear pixel all zeros, as decoders differ in what they leave there."""
    frames = np.asarray(frames)
    return np.where(frames[..., 3:] == 0, 0, frames).astype(np.uint8)


def distinct(frames):
    """The frames less each that repeats the one before."""
    return np.array([f for i, f in enumerate(frames) if not i or (f != frames[i - 1]).any()])


def by_pillow(path):
    """The frames as RGBA, and their durations in milliseconds."""
    with Image.open(path) as image:
        pairs = [
            (np.array(frame.convert("RGBA")), frame.info.get("duration"))
            for frame in ImageSequence.Iterator(image)
        ]
    return visible([pair[0] for pair in pairs]), [pair[1] for pair in pairs]


def by_ffmpeg(path, size, *options, pixels="rgba"):
    """The frames, of 4 channels or 3. `options` come before the input."""
    output = "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", pixels, "-"
    raw = tool("ffmpeg", "-v", "error", "-nostdin", *options, "-i", f"file:{path}", *output)
    frames = np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 4 if "a" in pixels else 3)
    return visible(frames) if "a" in pixels else frames


def by_imagemagick(path, size):
    raw = tool("convert", path, "-coalesce", "-depth", 8, "rgba:-")
    return visible(np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 4))


def probe(path):
    """What ffprobe says of the first stream."""
    options = "-v error -count_packets -show_streams -of json".split()
    return json.loads(tool("ffprobe", *options, f"file:{path}"))["streams"][0]


def save_pbm(path, indices, colors, ranges=(), aspect=(1, 1)):
    """A Deluxe Paint picture. Each range is (low, high, CRNG rate)."""

    def chunk(name, data):
        return name + struct.pack(">I", len(data)) + data + b"\0" * (len(data) % 2)

    indices = np.asarray(indices, np.uint8)
    height, width = indices.shape
    header = struct.pack(">4H4BH2B2H", width, height, 0, 0, 8, 0, 0, 0x80, 0, *aspect, 0, 0)
    body = chunk(b"BMHD", header) + chunk(b"CMAP", np.asarray(colors, np.uint8).tobytes())
    for low, high, rate in ranges:
        body += chunk(b"CRNG", struct.pack(">3H2B", 0, rate, 1, low, high))
    body += chunk(b"BODY", np.pad(indices, ((0, 0), (0, width % 2))).tobytes())
    with open(path, "wb") as file:
        file.write(chunk(b"FORM", b"PBM " + body))


def save_art(path="art.lbm", size=(21, 13), count=32, **options):
    """Noise in which indices 4 to 11 turn in 0.4 s, at 20 steps a second or very near it."""
    random = np.random.default_rng(1)
    indices = random.integers(0, count, size[::-1])
    save_pbm(path, indices, random.integers(0, 256, (count, 3)), [(4, 11, 5461)], **options)
    return indices
