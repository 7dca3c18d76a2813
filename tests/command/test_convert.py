"""What convert, play and info do to a picture, whatever its format."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import ingle, pal8, refusal, rgba
from terminals import Session

PALETTE = [0, 0, 0, 250, 10, 10, 10, 250, 10, 255, 0, 255, 9, 9, 9]


@pytest.fixture
def art():
    image = Image.fromarray(np.array([[0, 1, 1, 2, 3]], np.uint8), "P")
    image.putpalette(PALETTE)
    image.save("art.png", bits=8)


@pytest.fixture
def photo():
    y, x = np.mgrid[:64, :64]
    pixels = np.dstack([x * 4, y * 4, (x + y) * 2]).astype(np.uint8)
    pixels[:8, :8] = 255, 0, 255
    Image.fromarray(pixels).save("photo.png")
    return pixels.astype(int)


def colors_of(path, mode="RGB"):
    return np.array(Image.open(path).convert(mode)).astype(int)


def test_cycle_is_stored_and_plays_while_convert_applies_none(art):
    ingle("convert", "art.png", "--cycle", "1-3@-2.5", "-o", "out.png")
    (cycle,) = json.loads(ingle("info", "out.png", "--json").stdout)["cycles"]
    assert (cycle["low"], cycle["high"], cycle["pixels"]) == (1, 3, 4)
    assert cycle["rate"] == pytest.approx(-2.5, abs=0.002)
    assert (rgba((5, 1), "convert", "out.png")[0, ..., :3] == colors_of("art.png")).all()
    indices, palettes = pal8((5, 1), "play", "out.png", "--start", 0.5, "--frames", 1)
    assert indices.tolist() == [[[0, 1, 1, 2, 3]]]
    assert palettes[0, 1:4, :3].ravel().tolist() == PALETTE[6:12] + PALETTE[3:6]


def test_cycling_frame_at_one_second_is_the_same_at_any_rate(art):
    play = "play", "art.png", "--cycle", "0-3@7.3", "--blend", "--seconds", 1.01
    at_one_second = [rgba((5, 1), *play, "--fps", fps)[fps] for fps in (30, 60, 144)]
    assert (np.array(at_one_second) == at_one_second[0]).all()
    assert (at_one_second[0][..., :3] != colors_of("art.png")).any()


def test_key_makes_only_its_color_transparent(art):
    ingle("convert", "art.png", "--key", "ff00ff", "-o", "out.png")
    assert colors_of("out.png", "RGBA")[0, :, 3].tolist() == [255, 255, 255, 255, 0]
    assert (
        "no colour 123456" in ingle("convert", "art.png", "--key", "123456", "-o", "out.png").stderr
    )


def test_palette_remaps_in_convert_and_recolors_in_play(art):
    Path("rgb.hex").write_text("00ff00\nff0000\n000000\nffffff\n")
    ingle("convert", "art.png", "--palette", "rgb.hex", "-o", "out.png")
    assert np.array(Image.open("out.png")).tolist() == [[2, 1, 1, 0, 1]]
    shown = rgba((5, 1), "play", "art.png", "--palette", "rgb.hex", "--frames", 1)
    assert shown[0, 0, :, :3].tolist() == [
        [0, 255, 0],
        [255, 0, 0],
        [255, 0, 0],
        [0, 0, 0],
        [255] * 3,
    ]


def test_remapping_says_that_it_drops_ranges(art):
    ingle("convert", "art.png", "--cycle", "1-3@2", "-o", "cycling.png")
    assert (
        "ranges are dropped"
        in ingle("convert", "cycling.png", "--palette", "red", "-o", "out.png").stderr
    )
    assert json.loads(ingle("info", "out.png", "--json").stdout)["cycles"] == []


def test_true_color_is_reduced_with_a_note_and_the_key_kept_exact(photo):
    note = ingle("convert", "photo.png", "--colors", 32, "--key", "ff00ff", "-o", "out.png").stderr
    assert note.count("reduced to") == 1 and Image.open("out.png").mode == "P"
    result = colors_of("out.png", "RGBA")
    keyed = (photo == [255, 0, 255]).all(-1)
    assert ((result[..., 3] == 0) == keyed).all()
    assert len(Image.open("out.png").getcolors()) <= 32
    assert np.abs(result[..., :3] - photo)[~keyed].mean() < 12


def test_dither_keeps_the_mean_that_nearest_loses():
    Image.new("RGB", (32, 32), (64, 64, 64)).save("grey.png")
    Path("bw.hex").write_text("000000\nffffff\n")
    ingle("convert", "grey.png", "--palette", "bw.hex", "-o", "flat.png")
    ingle("convert", "grey.png", "--palette", "bw.hex", "--dither", "-o", "dithered.png")
    assert colors_of("flat.png").mean() == 0
    assert colors_of("dithered.png").mean() == pytest.approx(64, abs=4)


def test_animation_keeps_each_frame_and_warns_when_it_cannot(art):
    frames = [Image.open("art.png").point(lambda i: (i + step) % 4) for step in (0, 1, 2)]
    frames[0].save("in.gif", save_all=True, append_images=frames[1:], duration=[50, 200, 100])
    assert len(rgba((5, 1), "convert", "in.gif")) == 3
    assert len(rgba((5, 1), "play", "in.gif", "--loop", "--fps", 20)) == 7
    assert "2 of the 3 frames" in ingle("convert", "in.gif", "-o", "out.bmp").stderr
    ingle("convert", "in.gif", "-o", "out.apng")
    assert (rgba((5, 1), "convert", "out.apng") == rgba((5, 1), "convert", "in.gif")).all()


def test_a_file_can_be_converted_onto_itself(art):
    before = colors_of("art.png")
    ingle("convert", "art.png", "--cycle", "1-2@4", "-o", "art.png")
    assert (colors_of("art.png") == before).all()


def test_info_shows_ranges_and_on_a_terminal_numbered_swatches(art):
    ingle("convert", "art.png", "--cycle", "1-2@15", "-o", "art.lbm")
    plain = ingle("info", "art.lbm").stdout.decode()
    assert "5x1" in plain and "1-2@15, wrap, moves 3 pixels" in plain and "\033" not in plain
    with Session("info", "art.lbm") as session:
        assert session.finish() == 0
    assert b"48;2;10;250;10m  2 " in session.output and b"48;2;9;9;9m  4." in session.output


@pytest.mark.parametrize("verb", ["play", "convert", "info"])
def test_missing_cut_and_foreign_files_get_one_line_and_status_1(art, verb):
    Path("cut.png").write_bytes(Path("art.png").read_bytes()[:60])
    Path("foreign.png").write_bytes(b"%PDF-1.4\n\0\1")
    Path("empty.png").write_bytes(b"")
    output = ["-o", "out.png"] * (verb != "info")
    for name in "missing.png", "missing", "cut.png", "foreign.png", "empty.png", ".":
        assert f"ingle: {name}: " in refusal(verb, name, *output)
    assert not Path("out.png").exists()


def test_full_palette_gives_up_one_entry_to_keep_transparency(art):
    note = ingle("convert", "art.png", "--key", "f0f", "--palette", "grey", "-o", "out.png").stderr
    assert "entry 255 is made clear" in note
    assert colors_of("out.png", "RGBA")[0, :, 3].tolist() == [255, 255, 255, 255, 0]


def test_its_own_palette_leaves_a_picture_its_ranges(art):
    ingle("convert", "art.png", "--cycle", "1-3@15", "-o", "in.png")
    assert not ingle("convert", "in.png", "--palette", "in.png", "-o", "out.png").stderr
    assert Path("out.png").read_bytes() == Path("in.png").read_bytes()


def test_a_palette_can_be_keyed_and_reduced_too():
    ingle("convert", "red", "--colors", 4, "--key", "000", "-o", "out.gpl")
    colors = json.loads(ingle("info", "out.gpl", "--json").stdout)["palette"]
    assert len(colors) == 4 and [color[-2:] for color in colors].count("00") == 1


def test_recolored_animation_keeps_each_frame_s_own_transparency():
    ingle("fire", "--size", "16x16", "--transparent", "--fps", 10, "--frames", 4, "-o", "in.gif")
    play = "play", "in.gif", "--fps", 10, "--frames", 4
    plain, recolored = rgba((16, 16), *play), rgba((16, 16), *play, "--palette", "green")
    assert (plain[..., 3] == recolored[..., 3]).all() and (plain != recolored).any()


@pytest.mark.parametrize("verb", [["info"], ["convert", "-o", "out.gif"]])
def test_junk_with_a_picture_s_name_is_refused_as_a_picture(verb):
    Path("junk.png").write_text("<html>404</html>\n")
    assert "junk.png: not a picture that Ingle reads" in refusal(*verb, "junk.png")
    Path("junk.png").write_text("ff0000\n")
    ingle(*verb, "junk.png")
