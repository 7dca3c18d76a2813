"""Aseprite's tags and layers, sheets and their JSON, palette swaps, and ordered dithering."""

import json
import struct
from pathlib import Path

import numpy as np
import pytest
from picture_files import aseprite_cel, flic, flic_chunk, indexed
from PIL import Image, ImageSequence
from support import SAMPLES, ingle, needs_samples, refusal

DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"]
VERBS = ["play", "convert"]
HANDHELD = [(15, 56, 15), (48, 98, 48), (139, 172, 15), (155, 188, 15)]


def named(name):
    return struct.pack("<H", len(name)) + name


def write_sprite(tags, layers=((b"body", 1), (b"hat", 0))):
    """Five frames of 2x1. Frame n lasts 20(n + 1) ms; its body has a red of n, its hat a blue."""
    listed = b"".join(struct.pack("<HHBH10x", *tag[1:]) + named(tag[0]) for tag in tags)
    head = [flic_chunk(0x2004, struct.pack("<H14x", on) + named(name)) for name, on in layers]
    head.append(flic_chunk(0x2018, struct.pack("<H8x", len(tags)) + listed))
    data = flic(0xA5E0, (2, 1), [[]] * 5, bits=32)[:128]
    for n in range(5):
        cels = [[(n, 9, 0, 255), (0, 0, 0, 0)], [(0, 0, 0, 0), (0, 9, n, 255)]]
        chunks = [aseprite_cel(i, np.array([cel], "u1")) for i, cel in enumerate(cels)]
        frame = bytearray(flic(0, (0, 0), [chunks if n else head + chunks])[128:])
        struct.pack_into("<H", frame, 8, 20 * (n + 1))
        data += frame
    Path("s.ase").write_bytes(data)


def pixels(image):
    array = np.array(image.convert("RGBA"))
    array[array[..., 3] == 0] = 0
    return array


def frames_of(path):
    return [pixels(frame) for frame in ImageSequence.Iterator(Image.open(path))]


def cut(path="a.json"):
    """The layout, and the cells that it cuts from its sheet."""
    layout = json.loads(Path(path).read_text())
    sheet = pixels(Image.open(layout["meta"]["image"]))
    assert layout["meta"]["size"] == {"w": sheet.shape[1], "h": sheet.shape[0]}
    places = [frame["frame"] for frame in layout["frames"]]
    return layout, [sheet[p["y"] : p["y"] + p["h"], p["x"] : p["x"] + p["w"]] for p in places]


def info(path):
    return json.loads(ingle("info", path, "--json").stdout.decode())


def write_hex(path, colors):
    Path(path).write_text("".join(bytes(color).hex() + "\n" for color in colors))


def write_frames(path, frames, **options):
    images = [Image.fromarray(np.asarray(frame, "u1")) for frame in frames]
    images[0].save(path, save_all=len(images) > 1, append_images=images[1:], **options)


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize(
    "direction, repeat, order, plays",
    [
        (0, 0, [1, 2, 3], 0),
        (0, 3, [1, 2, 3], 3),
        (1, 2, [3, 2, 1], 2),
        (2, 0, [1, 2, 3, 2], 0),
        (2, 1, [1, 2, 3], 1),
        (2, 2, [1, 2, 3, 2, 1], 1),
        (3, 0, [3, 2, 1, 2], 0),
        (3, 3, [3, 2, 1, 2, 3, 2, 1], 1),
    ],
)
def test_a_tag_plays_in_its_direction(verb, direction, repeat, order, plays):
    write_sprite([(b"idle", 0, 0, 0, 0), (b"walk", 1, 3, direction, repeat)])
    ingle(verb, "s.ase", "--tag", "walk", "-o", "a.apng")
    image = Image.open("a.apng")
    assert image.info["loop"] == plays
    shown = [(pixels(f)[0, 0, 0], f.info["duration"]) for f in ImageSequence.Iterator(image)]
    assert shown == [(n, 20 * (n + 1)) for n in order]


def test_info_gives_names_whatever_their_bytes():
    odd = b'"\\\x1b\0\xff\xed\xa0\x80\xc2\x9b' + "é火🔥".encode() + b"\xe2\x82"
    shown = '"\\\x1b' + "\ufffd" * 5 + "\x9bé火🔥\ufffd\ufffd"
    write_sprite([(odd, 1, 9, 3, 2), (b"gone", 7, 8, 0, 0)], [(odd, 1), (b"hat", 0)])
    facts = info("s.ase")
    assert facts["durations"] == [0.02, 0.04, 0.06, 0.08, 0.1] and facts["plays"] == 0
    tag = {"name": shown, "from": 1, "to": 4, "direction": "pingpong_reverse"}
    assert facts["tags"] == [{**tag, "repeat": 2}]
    assert facts["layers"] == [{"name": shown, "visible": True}, {"name": "hat", "visible": False}]
    result = ingle("info", "s.ase")
    text = result.stdout.decode()
    assert "frames 1-4, pingpong_reverse" in text and "hat (hidden)" in text and "\x1b" not in text
    assert "1 of its tags" in result.stderr
    ingle("play", "s.ase", "--tag", shown, "--sheet", 2, "--sheet-json", "a.json", "-o", "a.png")
    assert cut()[0]["meta"]["frameTags"] == [{**tag, "from": 0, "to": 3, "repeat": "2"}]


def test_every_kind_of_file_has_the_members():
    write_hex("p.hex", HANDHELD)
    indexed([[0]], HANDHELD).save("a.png")
    for path, durations in [("p.hex", []), ("a.png", [0])]:
        facts = info(path)
        assert [facts[key] for key in ("durations", "tags", "layers")] == [durations, [], []]


@pytest.mark.parametrize("verb", VERBS)
def test_layers_are_chosen_and_unknown_names_are_listed(verb):
    write_sprite([(b"idle", 0, 0, 0, 0), (b"jump", 2, 2, 2, 0)])
    body, hat, clear = [2, 9, 0, 255], [0, 9, 2, 255], [0] * 4
    for layers, row in [("", [body, clear]), ("hat", [clear, hat]), ("hat body", [body, hat])]:
        chosen = [f"--layer={name}" for name in layers.split()]
        ingle(verb, "s.ase", "--tag", "jump", *chosen, "-o", "a.png")
        assert frames_of("a.png")[0].tolist() == [row]
    assert "it has 'idle', 'jump'" in refusal(verb, "s.ase", "--tag=x", "-o", "b.png", status=2)
    assert "it has 'body', 'hat'" in refusal(verb, "s.ase", "--layer=x", "-o", "b.png", status=2)
    assert "it has none" in refusal(verb, "a.png", "--tag=x", "-o", "b.png", status=2)


@pytest.mark.parametrize("verb", VERBS)
def test_a_tags_sheet_is_in_stored_order_with_its_tags_renumbered(verb):
    write_sprite([(b"early", 0, 2, 0, 0), (b"walk", 2, 4, 3, 0), (b"step", 3, 3, 0, 0)])
    sheet = ["--sheet", 2, "--scale", 3, "--sheet-json", "a.json", "-o", "a.png"]
    assert not ingle(verb, "s.ase", "--tag", "walk", *sheet).stderr
    layout, cells = cut()
    assert [cell[2, 2, 0] for cell in cells] == [2, 3, 4]
    assert layout["frames"][2] == {
        "filename": "2",
        "frame": {"x": 0, "y": 3, "w": 6, "h": 3},
        "rotated": False,
        "trimmed": False,
        "spriteSourceSize": {"x": 0, "y": 0, "w": 6, "h": 3},
        "sourceSize": {"w": 6, "h": 3},
        "duration": 100,
    }
    assert layout["meta"]["frameTags"] == [
        {"name": "walk", "from": 0, "to": 2, "direction": "pingpong_reverse"},
        {"name": "step", "from": 1, "to": 1, "direction": "forward"},
    ]
    ingle(verb, "s.ase", "--tag", "step", "--swap", "030900=fff", *sheet)
    layout, cells = cut()
    assert layout["frames"][0]["duration"] == 80 and cells[0][0, 0].tolist() == [255] * 4
    assert [tag["name"] for tag in layout["meta"]["frameTags"]] == ["step"]


@pytest.mark.parametrize("verb", VERBS)
def test_frames_that_look_alike_or_last_no_time_have_cells(verb):
    data = bytearray(flic(0xAF12, (2, 1), [[flic_chunk(16, b"\1\1")]] * 3))
    data[16:20] = bytes(4)
    Path("a.flc").write_bytes(data)
    ingle(verb, "a.flc", "--sheet", 9, "--sheet-json", "a.json", "-o", "a.png")
    stored = [pytest.approx(1000 * seconds, abs=1) for seconds in info("a.flc")["durations"]]
    assert [frame["duration"] for frame in cut()[0]["frames"]] == stored and len(stored) == 3


def test_a_sheet_of_fire_keeps_its_total_time():
    fire = ["fire", "--size", "16x24", "--scale", 2, "--fps", 30, "--frames", 3, "--start", 1]
    ingle(*fire, "--sheet", 2, "--sheet-json", "a.json", "-o", "a.png")
    ingle(*fire, "-o", "f%d.png")
    layout, cells = cut()
    assert [frame["duration"] for frame in layout["frames"]] == [33, 34, 33]
    assert np.array_equal(cells, [frames_of(f"f{i}.png")[0] for i in range(3)])


@pytest.mark.parametrize("verb", VERBS)
def test_a_refused_layout_leaves_every_file_as_it_was(verb):
    write_sprite([])
    Path("link").symlink_to("a.png")
    before = {path: path.exists() and path.read_bytes() for path in Path().iterdir()}
    for layout, output, status, words in [
        ("s.ase", "a.png", 2, "is being read"),
        ("./a.png", "a.png", 2, "the sheet itself"),
        ("-", "a.png", 2, "the name of a file"),
        ("link", "a.png", 2, "the sheet itself"),
        ("none/a.json", "a.png", 1, "cannot write"),
        ("/dev/full", "a.png", 1, "cannot write"),
        ("a.json", "none/a.png", 1, "cannot write"),
    ]:
        options = ["--sheet", 2, "--sheet-json", layout, "-o", output]
        assert words in refusal(verb, "s.ase", *options, status=status)
    assert "--sheet" in refusal(verb, "s.ase", "--sheet-json", "a.json", "-o", "a.png", status=2)
    assert before == {path: path.exists() and path.read_bytes() for path in Path().iterdir()}


def stored_tags(path):
    """The tags in the first frame's chunks, as the specification lays them out."""
    data, at = path.read_bytes(), 128 + 16
    while struct.unpack_from("<H", data, at + 4)[0] != 0x2018:
        at += struct.unpack_from("<I", data, at)[0]
    count, at = struct.unpack_from("<H", data, at + 6)[0], at + 16
    for _ in range(count):
        first, last, direction, length = struct.unpack_from("<HHB12xH", data, at)
        at += 19 + length
        name = data[at - length : at].decode()
        yield {"name": name, "from": first, "to": last, "direction": DIRECTIONS[direction]}


@needs_samples
@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize("name", ["tags3", "layers_and_tags"])
def test_a_sheet_cut_by_its_json_equals_the_tags_frames(verb, name):
    path = SAMPLES / "tags" / f"{name}.aseprite"
    tags = list(stored_tags(path))
    ingle("convert", path, "-o", "f%d.png")
    sheet = ["--sheet", 3, "--sheet-json", "a.json", "-o", "a.png"]
    ingle(verb, path, *sheet)
    layout, all_cells = cut()
    assert layout["meta"]["frameTags"] == tags and len(tags) == 3
    for tag in tags:
        wanted = [frames_of(f"f{i}.png")[0] for i in range(tag["from"], tag["to"] + 1)]
        assert np.array_equal(all_cells[tag["from"] : tag["to"] + 1], wanted)
        ingle(verb, path, "--tag", tag["name"], *sheet)
        layout, cells = cut()
        assert np.array_equal(cells, wanted)
        assert {**tag, "from": 0, "to": len(wanted) - 1} in layout["meta"]["frameTags"]


RED, BLUE, CLEAR, NEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0), (254, 0, 0, 255)


@pytest.mark.parametrize("count, ending", [(1, "png"), (3, "apng"), (3, "gif")])
def test_a_sprite_indexed_by_one_palette_plays_in_another(count, ending):
    frames = np.array([[[BLUE, RED, RED]], [[RED, CLEAR, BLUE]], [[CLEAR, BLUE, BLUE]]])[-count:]
    write_frames("rgb.png", frames, duration=100)
    write_hex("old.hex", [(0, 0, 0), RED[:3], BLUE[:3]])
    write_hex("new.hex", [(1, 1, 1), (2, 2, 2), (3, 3, 3)])
    ingle("convert", "rgb.png", "--palette", "old.hex", "-o", f"indexed.{ending}")
    ingle("play", f"indexed.{ending}", "--palette", "new.hex", "-o", f"a.{ending}")
    new = {RED: [2, 2, 2, 255], BLUE: [3, 3, 3, 255], CLEAR: [0] * 4}
    wanted = [[[new[tuple(color)] for color in frame[0]]] for frame in frames]
    assert np.array_equal(frames_of(f"a.{ending}"), wanted)


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize("count, others", [(1, 0), (1, 300), (3, 0), (3, 300)])
def test_a_swap_changes_exactly_its_colors(verb, count, others):
    rest = [NEAR, CLEAR] + [(i % 256, 7, i // 256, 255) for i in range(others)]
    old, new = [RED, BLUE, (255, 0, 0, 99)], [BLUE, RED, (0, 0, 255, 99)]
    write_frames("rgb.png", [[np.roll(old + rest, n, 0)] for n in range(count)], duration=100)
    write_hex("old.hex", [RED[:3], BLUE[:3], (0, 0, 0)])
    swap = ["--swap", "old.hex=00f,f00,fff", "--sheet", 1]
    ingle(verb, "rgb.png", *swap, "-o", "a.png")
    assert np.array_equal(frames_of("a.png")[0], [np.roll(new + rest, n, 0) for n in range(count)])


def test_a_swap_warns_only_if_no_frame_has_its_colors():
    write_sprite([])
    assert not ingle("convert", "s.ase", "--swap", "040900=fff", "-o", "a.apng").stderr
    assert "none of the old" in ingle("play", "s.ase", "--swap", "123=fff", "-o", "a.apng").stderr
    assert "not 1 for 2" in refusal("play", "s.ase", "--swap", "123,456=fff", status=2)


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize("side", [2, 4, 8])
def test_bayer_keeps_tones_and_still_pixels(verb, side):
    levels = np.arange(0, 256, 5)
    frames = np.broadcast_to(levels.repeat(8)[:, None], (2, 16, 8 * len(levels), 3)).copy()
    frames[1, 8:] = 255 - frames[1, 8:]
    write_frames("grey.png", frames, duration=100)
    write_hex("p.hex", [(255, 255, 255), (0, 0, 0)])
    ingle(verb, "grey.png", "--palette", "p.hex", "--bayer", side, "-o", "a.apng")
    first, second = (frame[..., 0] for frame in frames_of("a.apng"))
    assert np.array_equal(first[:8], second[:8]) and np.array_equal(first[:-side], first[side:])
    means = first.reshape(16, -1, 8).mean((0, 2))
    assert abs(means - levels).max() <= 128 / side**2 + 12
    assert np.array_equal(first[:2, 8 * 26 :][:, :2], [[0, 255], [255, 0]])


def test_bayer_keeps_highlights_in_a_ramp_and_leaves_its_own_colors():
    colors = [(*color, 255) for color in HANDHELD] + [CLEAR]
    colors += [(level, level, level, 255) for level in (150, 190, 230)]
    write_frames("in.png", [np.array([colors] * 8).repeat(8, 1)])
    write_hex("p.hex", HANDHELD)
    ingle("play", "in.png", "--palette", "p.hex", "--bayer", 8, "-o", "a.png")
    blocks = np.split(frames_of("a.png")[0], len(colors), 1)
    assert all((block == color).all() for block, color in zip(blocks[:5], colors))
    assert (np.diff([block[..., 1].mean() for block in blocks[5:]]) > 4).all()
    assert "nothing to dither" in ingle("convert", "a.png", "--bayer", 4, "-o", "b.png").stderr
