"""What a Tiled map looks like."""

import base64
import gzip
import json
import re
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
from maps import FLIP_DIAGONAL, FLIP_X, FLIP_Y, GRID, SHEET
from maps import both_pictures, layer, needs_tiled, noise, played, rasterized, write_map
from numpy.testing import assert_array_equal
from PIL import Image
from support import SAMPLES, ingle, needs_samples, rgba, stats

CELLS = [[1, 2, 0, 4], [5, 6, 7, 8], [0, 3, 3, 1]]
FLIPPED = [[3 | flips << 29 for flips in range(row, row + 4)] for row in (0, 4)] + [[2] * 4]
TALL = (
    '<tileset firstgid="1" tilewidth="11" tileheight="14" margin="1" spacing="2">'
    '<tileoffset x="-2" y="3"/><image source="large.png" trans="ff00ff"/></tileset>'
)
ANIMATED = (
    f'<tileset firstgid="1" {GRID}><image source="sheet.png"/><tile id="2"><animation>'
    '<frame tileid="5" duration="100"/><frame tileid="6" duration="300"/>'
    "</animation></tile></tileset>"
)
CHUNKS = (
    '<layer width="4" height="3"><data encoding="csv">'
    '<chunk x="-18" y="-1" width="2" height="2">1,2,3,4</chunk>'
    '<chunk x="3" y="17" width="2" height="1">5,6</chunk>'
    '<chunk x="64" y="64" width="1" height="1">0</chunk></data></layer>'
)


def objects(*attributes, order="topdown"):
    listed = "".join(f"<object {text}/>" for text in attributes)
    return f'<objectgroup draworder="{order}" offsetx="1">{listed}</objectgroup>'


def aligned(alignment):
    return SHEET.replace(">", f' objectalignment="{alignment}">', 1) + objects(
        'gid="2" x="12" y="12" width="8" height="8"'
    )


PILE = ['gid="1" x="3.5" y="14.4"', f'gid="{2 | FLIP_X}" x="5" y="10.5"', 'gid="3" x="0" y="9"']
FEATURES = {
    "flips": (SHEET + layer(FLIPPED), ""),
    "oversize tiles": (TALL + layer(CELLS) + layer(FLIPPED), ""),
    "left-up": (TALL + layer(CELLS), 'renderorder="left-up"'),
    "right-up": (TALL + layer(CELLS), 'renderorder="right-up"'),
    "two tilesets": (TALL.replace('gid="1"', 'gid="5"') + SHEET + layer(CELLS), ""),
    "infinite": (SHEET + CHUNKS, 'infinite="1"'),
    "groups": (
        f'{SHEET}<group offsetx="3" offsety="-2" parallaxx="0.5"><group offsetx="2">{layer(CELLS)}'
        f'</group><group visible="0">{layer(FLIPPED)}</group></group>',
        'backgroundcolor="#123456"',
    ),
    "image layer": (
        '<imagelayer offsetx="-5" offsety="2"><image source="large.png" trans="#ff00ff"/>'
        "</imagelayer><imagelayer/>",
        "",
    ),
    "collection": (
        '<tileset firstgid="1" tilewidth="32" tileheight="16"><tile id="6">'
        f'<image source="sheet.png"/></tile></tileset>{layer([[0] * 4, [0] * 4, [7, 0, 7, 0]])}',
        "",
    ),
    "objects by height": (SHEET + objects(*PILE, 'gid="4" x="9" y="9" visible="0"'), ""),
    "objects by index": (SHEET + objects(*PILE, order="index"), ""),
    "stretched and turned": (
        TALL
        + objects(
            f'gid="{1 | FLIP_Y}" x="4" y="20" width="22" height="28"',
            'gid="2" x="16" y="4" width="11" height="14" rotation="90"',
            f'gid="{3 | FLIP_X}" x="20" y="9" width="11" height="14" rotation="-180"',
        ),
        "",
    ),
    "centred object": (aligned("center"), ""),
    "top right object": (aligned("topright"), ""),
}


@pytest.fixture
def sheet():
    noise("large.png", 54, 33, seed=2)
    return noise("sheet.png")


def tile(sheet, gid):
    row, column = divmod(gid - 1, 4)
    return sheet.reshape(2, 8, 4, 8, 4)[row, :, column] * (gid > 0)


def laid_out(sheet, cells):
    return np.vstack([np.hstack([tile(sheet, gid) for gid in row]) for row in cells])


@needs_tiled
@pytest.mark.parametrize("feature", FEATURES)
def test_feature_matches_tmxrasterizer(sheet, feature):
    body, attributes = FEATURES[feature]
    path = write_map(body, attributes=f'orientation="orthogonal" {attributes}')
    ours, theirs = both_pictures(path)
    assert theirs.any()
    assert_array_equal(ours, theirs)


@needs_tiled
def test_tint_and_free_rotation_are_close_to_tmxrasterizer(sheet):
    path = write_map(SHEET + layer(CELLS, 'tintcolor="#ff8040"'))
    assert np.abs(played(path).astype(int) - rasterized(path)).max() <= 1
    path = write_map(SHEET + objects('gid="1" x="3" y="16" width="24" height="16" rotation="25"'))
    assert np.not_equal(*both_pictures(path)).any(axis=2).mean() < 0.02


@needs_tiled
@needs_samples
@pytest.mark.parametrize("name", ["scifi", "dungeon", "outside"])
def test_samples_match_tmxrasterizer_but_for_the_editors_shapes(name):
    shutil.copytree(SAMPLES / "tiled" / name, name, copy_function=shutil.copyfile)
    for path in Path(name).glob("*.tmx"):
        # The largest is empty past this, and slow to save.
        path.write_text(
            path.read_text().replace('"100" height="100" tile', '"32" height="32" tile')
        )
        ours = played(path)
        shapes = r"<object (?![^>]*gid=)[^>]*?(/>|[^/]>.*?</object>)"
        path.write_text(re.sub(shapes, "", path.read_text(), flags=re.S))
        assert np.array_equal(ours, rasterized(path))


@needs_tiled
@needs_samples
def test_sample_of_too_many_colors_is_reduced_with_a_warning():
    path = SAMPLES / "tiled/desert-json/layer_tests/b64_zlib/map.json"
    ours = played(path, warning="reduced to fit").astype(int)
    assert np.abs(ours - rasterized(path, "--hide-layer", "Object Layer 1")).mean() < 1


def zstd_frame(data):
    """One stored block, as RFC 8878 lays it out."""
    block = (len(data) << 3 | 1).to_bytes(3, "little")
    return b"\x28\xb5\x2f\xfd\x20" + bytes([len(data)]) + block + data


@pytest.mark.parametrize(
    "method, pack",
    [("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress), ("zstd", zstd_frame)],
)
def test_base64_gives_the_cells_in_tmx_and_tmj(sheet, method, pack):
    text = base64.encodebytes(pack(np.array(CELLS, "<u4").tobytes())).decode()
    data = f'<data encoding="base64" compression="{method}">\n  {text} </data>'
    path = write_map(f'{SHEET}<layer width="4" height="3">{data}</layer>')
    assert_array_equal(played(path), laid_out(sheet, CELLS))

    grid, size = {"tilewidth": 8, "tileheight": 8}, {"width": 4, "height": 3}
    Path("set.tsj").write_text(json.dumps({"image": "sheet.png", **grid}))
    floor = {"type": "tilelayer", "encoding": "base64", "compression": method, "data": text, **size}
    document = {"layers": [floor], "tilesets": [{"firstgid": 1, "source": "set.tsj"}]}
    Path("map.tmj").write_text("\ufeff" + json.dumps({**document, **grid, **size}, indent=1))
    assert_array_equal(played("map.tmj"), laid_out(sheet, CELLS))


def test_cells_as_elements_turn_before_they_mirror(sheet):
    cells = f'<tile gid="{2 | FLIP_DIAGONAL | FLIP_X}"/><tile/>'
    path = write_map(f'{SHEET}<layer width="2" height="1"><data>{cells}</data></layer>', (2, 1))
    assert_array_equal(played(path), np.hstack([np.rot90(tile(sheet, 2), -1), tile(sheet, 0)]))


def test_template_gives_its_tile_and_size_from_its_own_folder(sheet):
    own = noise("art/own.png", seed=3)
    Path("art/own.tsx").write_text(f'<tileset {GRID}><image source="own.png"/></tileset>')
    Path("art/a.tx").write_text(
        '<template><tileset firstgid="1" source="own.tsx"/>'
        '<object gid="3" width="16" height="8"/></template>'
    )
    body = f'{SHEET}<objectgroup><object template="art/a.tx" x="0" y="8"/></objectgroup>'
    assert_array_equal(played(write_map(body, (2, 1))), tile(own, 3).repeat(2, 1))


def test_image_layer_repeats(sheet):
    body = '<imagelayer repeatx="1" offsety="8"><image source="sheet.png"/></imagelayer>'
    assert_array_equal(played(write_map(body, (12, 2)))[8:], np.tile(sheet, (1, 3, 1)))


def test_only_the_colors_that_show_need_to_fit():
    colors = np.full((16, 32, 4), 255, np.uint8)
    colors[..., :2] = np.moveaxis(np.indices((16, 32)), 0, 2) * 7
    Image.fromarray(colors).save("sheet.png")
    path = write_map(SHEET + layer([[1, 2, 3, 4]]) + layer([[5, 6, 7, 8]], 'visible="0"'), (4, 1))
    assert_array_equal(played(path), colors[:8])
    path = write_map(SHEET + layer([[1, 2, 3, 4], [5, 6, 7, 0]]), (4, 2))
    reduced = played(path, warning="reduced to fit").astype(int)
    assert np.abs(reduced - laid_out(colors, [[1, 2, 3, 4], [5, 6, 7, 0]])).max() <= 14


def test_stipple_covers_the_opacitys_share_with_a_warning():
    Image.new("RGB", (8, 8), "red").save("sheet.png")
    path = write_map(SHEET + layer([[1]], 'opacity="0.25"'), (1, 1))
    pixels = played(path, "--stipple", warning="stippled")
    assert (pixels == (255, 0, 0, 255)).all(axis=2).sum() == 16 == pixels.any(axis=2).sum()


@needs_tiled
def test_opacity_and_partly_clear_pixels_match_tmxrasterizer():
    pixels = noise("sheet.png", colors=5)
    pixels[:4, 8:16] = (0, 0, 40, 100)
    Image.fromarray(pixels).save("sheet.png")
    veil = '<group opacity="0.8">' + layer(FLIPPED, 'opacity="0.5"') + "</group>"
    ghost = '<objectgroup opacity="0.7"><object gid="4" x="3" y="13"/></objectgroup>'
    ours, theirs = both_pictures(
        write_map(SHEET + layer(CELLS) + layer(CELLS[::-1]) + veil + ghost)
    )
    # Qt rounds premultiplied colours at each layer.
    assert np.abs(ours[..., 3].astype(int) - theirs[..., 3]).max() <= 2
    assert np.abs(ours / 255 * ours[..., 3:] - theirs / 255 * theirs[..., 3:]).max() <= 3


def two_tiles(under, over):
    sheet = Image.new("RGB", (16, 8), under)
    sheet.paste(over, (8, 0, 16, 8))
    sheet.save("sheet.png")


# (51, 102, 255) over (204, 102, 0), by the W3C's formulas.
MODES = {
    "normal": (51, 102, 255),
    "add": (255, 204, 255),
    "multiply": (41, 41, 0),
    "screen": (214, 163, 255),
    "overlay": (173, 82, 0),
    "darken": (51, 102, 0),
    "lighten": (204, 102, 255),
    "color-dodge": (255, 170, 0),
    "color-burn": (0, 0, 0),
    "hard-light": (82, 82, 255),
    "soft-light": (180, 90, 0),
    "difference": (153, 0, 255),
    "exclusion": (173, 122, 255),
}


@pytest.mark.parametrize("mode", MODES)
def test_blend_mode_gives_its_formulas_color(mode):
    two_tiles((204, 102, 0), (51, 102, 255))
    path = write_map(SHEET + layer([[1]]) + layer([[2]], f'mode="{mode}"'), (1, 1))
    assert np.abs(played(path).astype(int) - (*MODES[mode], 255)).max() <= 1


def test_object_has_an_opacity_of_its_own():
    two_tiles((200, 0, 0), (0, 0, 100))
    ghosts = (
        '<objectgroup><object gid="2" y="8" opacity="0"/>'
        '<object gid="2" x="8" y="8" opacity="0.2"/></objectgroup>'
    )
    pixels = played(write_map(SHEET + layer([[1, 1]]) + ghosts, (2, 1)))
    assert pixels[0, ::8].tolist() == [[200, 0, 0, 255], [160, 0, 20, 255]]


def test_animation_stops_on_a_frame_of_no_duration_in_cells_and_objects(sheet):
    body = ANIMATED.replace('"300"', '"0"') + layer([[3, 0]])
    body += '<objectgroup><object gid="3" x="8" y="8"/></objectgroup>'
    frames = rgba((16, 8), "play", write_map(body, (2, 1)), "--fps", 10, "--frames", 4)
    assert_array_equal(frames, [laid_out(sheet, [[gid, gid]]) for gid in (6, 7, 7, 7)])


def cycling_sheet(name, indices, cycle, red=0):
    """Saves a tile of 4x1 whose entry i is (red, 20 * i, 0)."""
    picture = Image.frombytes("P", (4, 1), bytes(indices))
    picture.putpalette([level for i in range(8) for level in (red, 20 * i, 0)])
    picture.save("plain.png")
    ingle("convert", "plain.png", "--cycle", cycle, "-o", name)
    return f'tilewidth="4" tileheight="1"><image source="{name}"/></tileset>'


def strip_map(body, tiles):
    return write_map(body, (tiles, 1), grid='tilewidth="4" tileheight="1"')


def test_tileset_keeps_its_indices_and_cycles():
    tileset = '<tileset firstgid="1" ' + cycling_sheet("a.png", [1, 6, 5, 4], "4-6@10")
    path = strip_map(tileset + layer([[1]]), 1)
    played(path)
    assert list(Image.open("ours.png").tobytes()) == [1, 6, 5, 4]
    facts = [json.loads(ingle("info", n, "--json").stdout) for n in ("a.png", path, "ours.png")]
    assert facts[0]["cycles"] == facts[1]["cycles"] == facts[2]["cycles"] != []
    ingle("play", path, "-o", "loop.gif")
    with Image.open("loop.gif") as loop:
        greens = [
            loop.seek(i) or loop.convert("RGB").getpixel((3, 0))[1] for i in range(loop.n_frames)
        ]
    assert greens == [80, 120, 100]


def test_ranges_that_clash_are_moved_and_a_veil_cycles_with_what_it_covers():
    first = '<tileset firstgid="1" ' + cycling_sheet("a.png", [4, 4, 5, 6], "4-6@10")
    second = '<tileset firstgid="2" ' + cycling_sheet("b.png", [5, 5, 6, 0], "5-6@10", red=200)
    path = strip_map(first + second + layer([[1, 2, 1]]) + layer([[0, 0, 2]], 'opacity="0.2"'), 3)
    frames = np.array(rgba((12, 1), "play", path, "--fps", 10, "--frames", 3))
    assert frames[:, 0, ::4, :2].tolist() == [
        [[0, 80], [200, 100], [40, 84]],
        [[0, 120], [200, 120], [40, 120]],
        [[0, 100], [200, 100], [40, 100]],
    ]


def test_tile_past_its_sheet_is_left_out_with_a_warning(sheet):
    pixels = played(write_map(SHEET + layer([[1, 9]]), (2, 1)), warning="tile 9 is not in")
    assert_array_equal(pixels, laid_out(sheet, [[1, 0]]))


def test_size_and_zoom_show_the_top_left_corner(sheet):
    path, whole = write_map(SHEET + layer(CELLS)), laid_out(sheet, CELLS)
    doubled = whole.repeat(2, 0).repeat(2, 1)
    assert_array_equal(played(path, "--zoom", 2), doubled)
    assert_array_equal(played(path, "--size", "21x13", "--zoom", 2), doubled[:13, :21])
    assert_array_equal(played(path, "--zoom", 0.5), whole[1::2, 1::2])


def test_animated_tiles_keep_their_times_and_redraw_alone(sheet):
    path = write_map(ANIMATED + layer([[1, 3, 1, 1]]), (4, 1))
    frames = rgba((32, 8), "play", path, "--fps", 10, "--frames", 5)
    assert_array_equal(frames, [laid_out(sheet, [[1, gid, 1, 1]]) for gid in (6, 7, 7, 7, 6)])
    drawn = [stats("play", path, "--fps", 10, "--frames", n)["pixels_drawn"] for n in (1, 4)]
    assert drawn[1] - drawn[0] == 2 * 64

    ingle("play", path, "--loop", "-o", "loop.gif")
    with Image.open("loop.gif") as loop:
        durations = [loop.seek(i) or loop.info["duration"] for i in range(loop.n_frames)]
    assert durations == [100, 300]


def one_picture_over_blue(name, size):
    Image.new("RGB", size, "blue").save("blue.png")
    images = "".join(f'<imagelayer><image source="{n}"/></imagelayer>' for n in ("blue.png", name))
    return write_map(images, size, grid='tilewidth="1" tileheight="1"')


@pytest.mark.parametrize("renderer", ["software", "gl"])
def test_key_is_an_index_and_not_a_color(renderer):
    picture = Image.frombytes("P", (2, 1), bytes([1, 5]))
    picture.putpalette([0, 0, 0, 255, 0, 255, 1, 1, 1, 2, 2, 2, 3, 3, 3, 255, 0, 255])
    picture.save("two.png", transparency=5)
    pixels = played(one_picture_over_blue("two.png", (2, 1)), "--renderer", renderer)
    assert pixels.tolist() == [[[255, 0, 255, 255], [0, 0, 255, 255]]]


def test_key_survives_gif_and_ilbm_and_a_new_palette():
    picture = Image.new("P", (4, 4), 3)
    picture.paste(0, (1, 1, 3, 3))
    picture.putpalette([0, 0, 0, 9, 9, 9, 8, 8, 8, 0, 0, 0])
    picture.save("a.png", transparency=3)
    for source, target in ("a.png", "b.gif"), ("b.gif", "c.iff"), ("c.iff", "d.png"):
        ingle("convert", source, "-o", target)
    expected = np.full((4, 4, 4), (0, 0, 255, 255))
    expected[1:3, 1:3] = (0, 0, 0, 255)
    assert_array_equal(played(one_picture_over_blue("d.png", (4, 4))), expected)
