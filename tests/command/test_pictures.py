"""Reading what other programs write, and writing what they read."""

import io
import json
import resource
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from picture_files import aseprite_cel, aseprite_layer, flic, flic_chunk, ilbm, indexed, repeated
from PIL import Image, ImageSequence
from support import ingle, pal8, refusal, rgba, tool, unsanitized

ENDINGS = ["png", "gif", "bmp", "pcx", "iff", "lbm"]
SHUFFLED = np.random.default_rng(1).permutation([(i, 255 - i, i * 7 % 256) for i in range(256)])


def stored(size, path, **options):
    return pal8(size, "convert", path, **options)


@pytest.mark.parametrize("ending", ENDINGS)
def test_unused_entries_keep_their_order(ending):
    indexed([[7, 200]], SHUFFLED).save("in.png")
    assert ingle("convert", "in.png", "-o", f"out.{ending}").stderr == ""
    indices, palettes = stored((2, 1), f"out.{ending}")
    assert indices.tolist() == [[[7, 200]]]
    assert np.array_equal(palettes[0, :, :3], SHUFFLED)


@pytest.mark.parametrize("ending", ["png", "gif", "iff", "lbm"])
def test_key_is_an_index_and_not_a_color(ending):
    pixels = np.pad([[0, 1], [1, 0]], 1, constant_values=5)
    palette = [(0, 0, 0), (255, 0, 255)] + [(9, 9, 9)] * 3 + [(255, 0, 255)]
    indexed(pixels, palette).save("in.png", transparency=5)
    ingle("convert", "in.png", "-o", f"out.{ending}")
    indices, palettes = stored((4, 4), f"out.{ending}")
    assert np.array_equal(indices[0], pixels)
    assert np.flatnonzero(palettes[0, :, 3] < 255).tolist() == [5]


@pytest.mark.parametrize("bits", [1, 2, 4])
def test_shallow_png_gives_exactly_its_indices(bits):
    pixels = np.add.outer(range(3), range(5)) % 2**bits
    indexed(pixels, SHUFFLED[: 2**bits]).save("in.png", bits=bits)
    assert Path("in.png").read_bytes()[24] == bits
    assert np.array_equal(stored((5, 3), "in.png")[0][0], pixels)


@pytest.mark.parametrize("width", [1, 15, 16, 17])
def test_row_padding_never_shows(width):
    pixels = np.random.default_rng(width).integers(0, 16, (3, width))
    Path("in.iff").write_bytes(ilbm(pixels, SHUFFLED[:16], 4))
    indexed(pixels, SHUFFLED).save("in.bmp")
    for name in "in.iff", "in.bmp":
        assert np.array_equal(stored((width, 3), name)[0][0], pixels)


@pytest.mark.parametrize("flags, order", [(1, [4, 1, 2, 3]), (3, [2, 3, 4, 1])])
def test_crng_flags_set_the_direction(flags, order):
    cycle = struct.pack(">2xHHBB", 4096, flags, 1, 4)
    Path("in.iff").write_bytes(ilbm([[1, 2, 3, 4]], SHUFFLED[:8], 3, CRNG=cycle))
    frames = rgba((4, 1), "play", "in.iff", "--start", 0.1, "--frames", 1)
    assert np.array_equal(frames[0, 0, :, :3], SHUFFLED[order])


def test_other_programs_read_each_written_format_to_the_same_pixels():
    rng = np.random.default_rng(2)
    for count, width, keys in (2, 1, 0), (33, 17, 2), (256, 261, 1), (200, 64, 0):
        pixels = rng.integers(0, count, (4, width)).repeat(2, axis=0)
        pixels[1, width // 3 :] = count - 1
        pixels[0, :keys] = range(keys)
        source = indexed(pixels, SHUFFLED[:count])
        source.save("in.png", transparency=bytes(keys) + b"\xff")
        endings = [e for e in ENDINGS if keys < 2 or e not in ("gif", "lbm")]
        command = ["ffmpeg", "-v", "error", "-y"]
        for ending in endings:
            ingle("convert", "in.png", "-o", f"out.{ending}")
            command += ["-i", f"out.{ending}"]
        for i, ending in enumerate(endings):
            command += (
                f"-map {i} -fps_mode passthrough -f rawvideo -pix_fmt rgba {ending}.raw".split()
            )
        tool(*command)
        for ending in endings:
            seen = np.fromfile(f"{ending}.raw", np.uint8).reshape(8, width, 4)
            shown = pixels >= (0 if ending in ("bmp", "pcx") else keys)
            assert np.array_equal(seen[..., 3], shown * 255), ending
            assert np.array_equal(seen[shown][:, :3], SHUFFLED[pixels][shown]), ending
        # netpbm does not expect the padding of a PBM's odd rows.
        for ending in ["iff"] if width % 2 else ["iff", "lbm"]:
            seen = np.array(Image.open(io.BytesIO(tool("ilbmtoppm", "-quiet", f"out.{ending}"))))
            assert np.array_equal(seen, SHUFFLED[pixels]), ending


@pytest.mark.parametrize("name", ["in.gif", "in.apng"])
@pytest.mark.parametrize("disposal", [0, 1, 2])
def test_animation_gives_back_the_frames_that_pillow_was_given(name, disposal):
    rng = np.random.default_rng(disposal)
    canvas, frames = np.full((12, 16, 4), 255, np.uint8), []
    for i in range(8):
        x, y = rng.integers(0, 9, 2)
        canvas[y : y + 4, x : x + 7, :3] = SHUFFLED[rng.integers(0, 9, (4, 7)) + 9 * i]
        frames.append(Image.fromarray(canvas.copy()))
    frames[0].save(name, save_all=True, append_images=frames[1:], duration=50, disposal=disposal)
    expected = [np.array(f.convert("RGBA")) for f in ImageSequence.Iterator(Image.open(name))]
    assert np.array_equal(rgba((16, 12), "convert", name), expected)


def test_timeline_blends_the_palettes_around_the_time():
    scene = {
        "base": {"width": 1, "height": 1, "colors": [[9, 9, 9]], "pixels": [0]},
        "palettes": {"night": {"colors": [[0, 0, 100]]}, "day": {"colors": [[200, 40, 0]]}},
        "timeline": {"43200": "day", "7200": "night", "79200": "night"},
    }
    Path("world.json").write_text(json.dumps(scene, indent=1))
    for time, color in ("12:00", [200, 40, 0]), ("07:00", [100, 20, 50]), ("00:00", [0, 0, 100]):
        frames = rgba((1, 1), "play", "world.json", "--time", time, "--frames", 1)
        assert frames[0, 0, 0, :3].tolist() == color


def luminosity(color):
    return (color * [0.3, 0.59, 0.11]).sum(-1, keepdims=True)


def with_luminosity(color, model):
    gray = luminosity(model)
    offset = color - luminosity(color)
    room = np.where(offset < 0, gray, 1 - gray) / np.maximum(np.abs(offset), 1e-9)
    return gray + offset * np.minimum(room.min(-1, keepdims=True), 1)


def with_saturation(color, model):
    raised = color - color.min(-1, keepdims=True)
    return raised * np.ptp(model, -1, keepdims=True) / np.ptp(color, -1, keepdims=True)


def hard_light(b, s):
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def soft_light(b, s):
    lifted = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return b + (2 * s - 1) * np.where(s <= 0.5, b * (1 - b), lifted - b)


# The W3C's formulas for a backdrop and a source, and Aseprite's three more, in the file's order.
BLENDS = [
    lambda b, s: s,
    lambda b, s: b * s,
    lambda b, s: b + s - b * s,
    lambda b, s: hard_light(s, b),
    np.minimum,
    np.maximum,
    lambda b, s: b / (1 - s),
    lambda b, s: 1 - (1 - b) / s,
    hard_light,
    soft_light,
    lambda b, s: abs(b - s),
    lambda b, s: b + s - 2 * b * s,
    lambda b, s: with_luminosity(with_saturation(s, b), b),
    lambda b, s: with_luminosity(with_saturation(b, s), b),
    lambda b, s: with_luminosity(s, b),
    lambda b, s: with_luminosity(b, s),
    lambda b, s: b + s,
    lambda b, s: b - s,
    lambda b, s: b / s,
]


@pytest.mark.parametrize("mode", range(len(BLENDS)))
def test_aseprite_blend_mode_follows_its_formula(mode):
    under, over = np.random.default_rng(mode).integers(1, 255, (2, 16, 16, 4), np.uint8)
    under[:8, :, 3] = over[4:12, :, 3] = 255
    layers = [aseprite_layer(), aseprite_layer(mode), aseprite_cel(0, under), aseprite_cel(1, over)]
    Path("in.ase").write_bytes(flic(0xA5E0, (16, 16), [layers], 32))
    b, b_alpha, s, s_alpha = (c / 255 for x in (under, over) for c in (x[..., :3], x[..., 3:]))
    # Aseprite merges twice: by the alpha of the backdrop, and then by both alphas.
    weight = b_alpha + (1 - b_alpha) * b_alpha * s_alpha
    shown = s + (BLENDS[mode](b, s).clip(0, 1) - s) * weight
    alpha = s_alpha + b_alpha - s_alpha * b_alpha
    color = b + (shown - b) * s_alpha / alpha
    error = np.abs(rgba((16, 16), "convert", "in.ase")[0] - np.dstack([color, alpha]) * 255)
    assert (error * alpha).max() < 4 and error.mean() < 1


def test_a_pipe_is_read_like_a_file():
    pixels = np.random.default_rng(3).integers(0, 256, (64, 64), np.uint8)
    indices, _ = stored((64, 64), "/dev/stdin", input=repeated("flc", pixels, 40, None))
    assert np.array_equal(indices, [pixels] * 40)


def capped(mebibytes):
    return lambda: resource.setrlimit(resource.RLIMIT_DATA, (mebibytes << 20,) * 2)


@unsanitized
@pytest.mark.parametrize("kind", ["flc", "aseprite", "gif", "apng"])
def test_an_animation_larger_than_memory_plays(kind):
    pixels = np.random.default_rng(4).integers(0, 256, (256, 256), np.uint8)
    path = Path("long")
    path.write_bytes(repeated(kind, pixels, 260, path))
    assert path.stat().st_size > 16 << 20
    arguments = "convert", path, "-o", "-", "--format", "pal8"
    assert len(ingle(*arguments, preexec_fn=capped(16)).stdout) == 260 * (pixels.size + 1024)


@unsanitized
def test_tiny_files_that_claim_huge_pictures_end_cleanly_in_512_mib():
    dot = aseprite_cel(0, np.zeros((1, 1, 4), np.uint8))
    scene = b"{width:16384,height:16384,colors:[],pixels:[0]}"
    gif = b"GIF89a" + struct.pack("<HH3xc4xHHB", 16384, 16384, b",", 16384, 16384, 0) + b"\2\0;"
    for data, cause in (
        (flic(0xA5E0, (16384, 16384), [[aseprite_layer(), dot]], 32), "1 GiB"),
        (flic(0xA5E0, (14000, 14000), [[aseprite_layer(), dot]], 32), "out of memory"),
        (flic(0xAF12, (16384, 16384), [[flic_chunk(15, b"\0")]]), "ends too soon"),
        (scene, "needs 268435456"),
        (gif, "cut short"),
    ):
        Path("tiny").write_bytes(data)
        line = refusal("info", "tiny", preexec_fn=capped(512), stdout=subprocess.DEVNULL)
        assert "tiny: " in line and cause in line


def test_bmp_of_24_bits_may_state_bit_fields():
    masks = struct.pack("<4I", 0xFF0000, 0xFF00, 0xFF, 0)
    header = struct.pack("<IiiHHI20x", 124, 1, 1, 1, 24, 3) + masks.ljust(84, b"\0")
    Path("in.bmp").write_bytes(b"BM" + struct.pack("<I4xI", 142, 138) + header + b"\3\2\1\0")
    assert rgba((1, 1), "convert", "in.bmp").ravel().tolist() == [1, 2, 3, 255]


@pytest.mark.parametrize("height", [1, 2, 5, 8, 9, 37])
def test_interlaced_gif_of_noise_and_runs_is_read_exactly(height):
    pixels = np.random.default_rng(height).integers(0, 256, (height, 700))
    pixels[:, 300:] = pixels[:, :1]
    indexed(pixels, SHUFFLED).save("plain.png")
    tool("ffmpeg", "-v", "error", "-i", "plain.png", "plain.gif")
    tool("gifsicle", "--interlace", "plain.gif", "-o", "in.gif")
    assert np.array_equal(rgba((700, height), "convert", "in.gif")[0, ..., :3], SHUFFLED[pixels])
