"""ingle title: timing, layout, look and reading files."""

import math
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import INGLE, SAMPLES, ingle, needs_samples, pal8, refusal, rgba, stats, tool
from support import unsanitized

SIZE = (480, 270)
SMALL = ("--size", "480x270")
PAGES = ("--pages", 3)

SCRIPT = """[Script Info]
ScriptType: v4.00+
PlayResX: {width}
PlayResY: {height}
ScaledBorderAndShadow: yes
Kerning: yes
YCbCr Matrix: None
[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, Outline, Alignment, MarginV, Encoding
Style: Default,sans-serif,{size},&H00FFFFFF,{outline},2,{margin},-1
[Events]
Format: Start, End, Style, Text
Dialogue: 0:00:00.00,0:00:03.00,Default,{text}
"""


def clock(seconds):
    minutes, ms = divmod(round(seconds * 1000), 60000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{ms // 1000:02},{ms % 1000:03}"


def srt(*cues, encoding="utf-8"):
    """Writes cues, each (start, end, text), and gives the file's name."""
    blocks = (f"{n}\n{clock(a)} --> {clock(b)}\n{text}\n" for n, (a, b, text) in enumerate(cues, 1))
    Path("t.srt").write_text("\n".join(blocks), encoding=encoding)
    return "t.srt"


def ass(text, width=480, height=270):
    """Writes a script in Ingle's default look, and gives the file's name."""
    size = height / 14
    margin = math.ceil(height / 20) + math.ceil(size / 4)
    look = dict(width=width, height=height, size=size, outline=max(1, size / 22), margin=margin)
    Path("t.ass").write_text(SCRIPT.format(text=text, **look), encoding="utf-8")
    return "t.ass"


def film(*arguments, fps=20):
    return rgba(SIZE, "title", *SMALL, "--fps", fps, *arguments)


def still(*arguments, at=1.5):
    return film(*arguments, "--start", at, "--frames", 1)[0]


def box(frame):
    """Left, top, right and bottom of the ink."""
    ys, xs = np.nonzero(frame[..., 3])
    return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1


def lines_in(frame):
    inked = (frame[..., 0] > 100).any(axis=1)
    return np.count_nonzero(inked[1:] & ~inked[:-1])


def colours_in(frame):
    return {tuple(colour) for colour in frame.reshape(-1, 4)}


def weighted(frames):
    """Colours times their alpha, and alpha: the form in which pictures add and mix."""
    return np.concatenate([frames[..., :3] * (frames[..., 3:] / 255), frames[..., 3:]], axis=-1)


def test_defaults_are_1080p_three_seconds_each_and_a_quarter_second_fade():
    one = ingle("title", "--text", "A", "--frames", 1, "-o", "-", "--format", "pal8").stdout
    assert len(one) == 1920 * 1080 + 1024
    alpha = film("--text", "One")[..., 3].max(axis=(1, 2))
    assert list(alpha) == [0, 51, 102, 153, 204] + [255] * 51 + [204, 153, 102, 51]
    assert len(film("--text", "One", "--text", "Two", "--hold", 0.5)) == 20


@pytest.mark.parametrize("width, height", [(854, 480), (1280, 720), (1920, 1080)])
def test_a_held_title_is_within_three_levels_of_libass(width, height):
    text = "Quickly, Ågot\n日本語の字幕です\nمرحبا بالعالم"
    size = f"{width}x{height}"
    script = ass(text.replace("\n", "\\N"), width, height)
    graph = f"color=0x507090:s={size},format=rgb24,ass={script}"
    raw = tool(*f"ffmpeg -v error -f lavfi -i {graph} -frames:v 1 -f rawvideo -".split())
    theirs = np.frombuffer(raw, np.uint8).reshape(height, width, 3).astype(int)
    options = "--size", size, "--background", "507090", "--start", 1, "--frames", 1
    ours = rgba((width, height), "title", "--text", text, *options)[0]
    assert theirs.max() == 255 and np.abs(ours[..., :3] - theirs).max() <= 3


def test_on_pages_every_index_is_in_the_block_and_a_title_has_four_colours():
    texts = [word for text in ("One", "Two", "Three", "Four") for word in ("--text", text)]
    colours = ("--fill", "#fc0", "--outline", "#004")
    indices, palettes = pal8(SIZE, "title", *SMALL, *PAGES, *texts, *colours, "--fps", 8)
    assert 64 <= indices.min() and indices.max() <= 127
    seen = {tuple(colour) for colour in palettes[12][np.unique(indices[12])]}
    assert seen == {(0, 0, 0, 0), (0, 0, 68, 128), (0, 0, 68, 255), (255, 204, 0, 255)}


def test_smooth_fades_and_dissolves_change_no_index():
    indices, palettes = pal8(SIZE, "title", *SMALL, "--text", "One", "--text", "Two", "--fps", 20)
    for first, last in (1, 4), (61, 64), (116, 119):
        assert indices[first].any() and (indices[first : last + 1] == indices[first]).all()
        assert len({palette.tobytes() for palette in palettes[first : last + 1]}) == 4


def test_on_pages_fades_and_dissolves_draw_no_pixels():
    title = (
        "title",
        *SMALL,
        *PAGES,
        "--format",
        "pal8",
        "--text",
        "A",
        "--text",
        "B",
        "--text",
        "C",
    )
    first, faded, prepared, whole = (
        stats(*title, "--frames", frames)["pixels_drawn"] for frames in (1, 16, 60, 540)
    )
    assert 0 < first == faded < prepared == whole


@pytest.mark.parametrize("gap", [0, 0.001, -0.001])
def test_back_to_back_cues_dissolve_over_the_start_of_the_later(gap):
    path = srt((0, 1 - gap, "HHHH"), (1, 2, "HHHH and more"))
    before, start, middle, end, after = weighted(film(path, "--fade", 0.2)[[10, 20, 22, 24, 30]])
    # A dissolve shares the palette between two titles, so its edges have fewer levels.
    for seen, wanted in (start, before), (middle, (before + after) / 2), (end, after):
        assert np.abs(seen - wanted).max() <= 32
    frames = film(path, *PAGES, "--fade", 0.2).astype(int)
    assert (frames[20] == frames[10]).all() and (frames[24] == frames[30]).all()
    assert np.abs(frames[22, ..., 3] - (frames[10, ..., 3] + frames[30, ..., 3]) / 2).max() <= 0.5
    fill_leaving = (frames[10, ..., 0] == 255) & (frames[30, ..., 3] == 0)
    fill_arriving = (frames[30, ..., 0] == 255) & (frames[10, ..., 3] == 0)
    assert {tuple(c) for c in frames[22][fill_leaving | fill_arriving]} == {(255, 255, 255, 128)}


def test_a_short_cue_reaches_full_strength_inside_its_time():
    alpha = film(srt((0.1, 0.4, "Hi")), "--seconds", 0.5)[..., 3].max(axis=(1, 2))
    assert list(alpha) == [0, 0, 0, 128, 255, 255, 255, 128, 0, 0]


@pytest.mark.parametrize("form, levels", [(PAGES, 0), ((), 32)])
def test_overlapping_cues_show_together_and_neither_moves_or_lingers(form, levels):
    frames = weighted(film(srt((0, 2, "FIRST"), (1, 3, "SECOND")), *form))
    first, both, second = frames[10], frames[30], frames[50]
    assert box(second)[3] <= box(first)[1]
    for seen, wanted in (both, first + second), (frames[20], first), (frames[40], second):
        assert np.abs(seen - wanted).max() <= levels
    assert np.abs(frames[20:36, box(first)[1] :] - first[box(first)[1] :]).max() <= levels


@pytest.mark.parametrize(
    "text",
    ["WORD " * 30, "W" * 120, "漢字" * 30, "مرحبا بالعالم " * 12, "Ågjy\n" * 30],
    ids=["words", "one word", "Japanese", "Arabic", "lines"],
)
def test_long_text_stays_in_the_safe_area(text):
    left, top, right, bottom = box(still("--text", text))
    assert left >= 24 and right <= 456 and top >= 14 and bottom <= 256


def test_text_wraps_with_or_without_spaces():
    assert lines_in(still("--text", "WORD " * 15)) == 2
    assert lines_in(still("--text", "国" * 50)) == 2


def test_arabic_runs_from_the_right():
    # The sentence's end, a tall bar, must be left of its start, low joining strokes.
    frame = still("--text", "ـــــــــ |", "--font-size", 60)
    left, _, right, _ = box(frame)
    heights = np.count_nonzero(frame[..., 3], axis=0)
    assert heights[left + 4] > 2 * heights[right - 5]


def test_position_comes_from_the_cue_or_else_the_option():
    path = srt((0, 3, "{\\an9}Cue"), (4, 7, "Option"))
    left, _, _, bottom = box(still(path, "--position", "left"))
    assert left > 400 and bottom < 50
    left, top, _, bottom = box(still(path, "--position", "left", at=5))
    assert left < 35 and top < 135 < bottom


def test_cues_at_different_positions_do_not_collide():
    line = "WIDE " * 8
    assert lines_in(still(srt((0, 3, "{\\an1}" + line), (0, 3, "{\\an3}" + line)))) == 2


def test_styles_font_and_size_change_the_letters():
    path = srt(*((n, n + 1, f"{tag}Hello") for n, tag in enumerate(["", "<i>", "<b>", "<u>"])))
    frames = film(path, "--start", 0.5, fps=1)
    assert len({frame.tobytes() for frame in frames}) == 4
    small, large = (box(still("--text", "Hello", "--font-size", size)) for size in (30, 60))
    assert large[2] - large[0] == pytest.approx(2 * (small[2] - small[0]), abs=4)
    narrow, wide = (box(still("--text", "i" * 9, "--font", f)) for f in ("sans-serif", "monospace"))
    assert wide[2] - wide[0] > 1.5 * (narrow[2] - narrow[0])


def test_speakers_keep_their_colours_and_the_rest_takes_the_fill():
    path = srt((0, 3, '<font color="#ff0000">HH</font> HH <font color="#00ff00">HH</font>'))
    frame = still(path, "--fill", "00f", "--font-size", 60)
    places = [np.nonzero((frame[..., :3] == 255 * np.eye(3)[n]).all(2))[1] for n in (0, 2, 1)]
    assert places[0].max() < places[1].min() and places[1].max() < places[2].min()
    assert "own are dropped" in ingle("title", path, *SMALL, *PAGES, "--fps", 1, "-o", "-").stderr


def test_a_font_file_need_not_be_installed():
    installed = Path(tool("fc-match", "-f", "%{file}", "DejaVu Serif:bold").decode())
    renamed = installed.read_bytes().replace(*(n.encode("utf-16be") for n in ("DejaVu", "Unsééń")))
    Path("own.TTF").write_bytes(renamed)
    wanted = still(srt((0, 3, "<b>Serif</b>")), "--font", "DejaVu Serif")
    assert (still("--text", "Serif", "--font", "own.TTF") == wanted).all()
    Path("cut.ttf").write_bytes(renamed[:200])
    for font, cause in ("cut.ttf", "not a TrueType"), ("./none", "cannot read"):
        assert cause in refusal("title", "--text", "A", "--font", font, "-o", "-")


@pytest.mark.parametrize("form", [(), PAGES])
def test_outline_width_grows_the_ink_by_as_much(form):
    letter = "--text", "H", "--position", "center", "--font-size", 60, *form
    bare, wide = (np.array(box(still(*letter, "--outline-width", n))) for n in (0, 6))
    assert wide - bare == pytest.approx([-6, -6, 6, 6], abs=1)


def test_a_box_is_one_even_colour_round_all_the_lines():
    frame = still("--text", "A long line\nShort", "--box", "20406080")
    left, top, right, bottom = box(frame)
    inside = frame[top:bottom, left:right]
    assert inside[..., 3].min() == 128 and lines_in(frame) == 2 and bottom <= 256
    for edge in inside[0], inside[-1], inside[:, 0], inside[:, -1]:
        assert colours_in(edge) == {(32, 64, 96, 128)}


@pytest.mark.parametrize("margin", [0, 5, 90])
def test_margin_is_the_distance_from_the_edges_that_a_title_stands_against(margin):
    title = "--text", "Margin", "--box", "000", "--margin", margin, "--position"
    left, top, right, bottom = box(still(*title, "top-left"))
    assert (left, top) == pytest.approx((margin, margin), abs=2) and bottom - top > 22
    left, top, right, bottom = box(still(*title, "bottom-right"))
    assert (right, bottom) == pytest.approx((480 - margin, 270 - margin), abs=2)


@pytest.mark.parametrize("form", [(), PAGES])
def test_a_background_lies_under_every_frame(form):
    title = "--text", "One", "--text", "Two", "--hold", 0.5, *form
    clear, keyed = weighted(film(*title)), film(*title, "--background", "0f0")
    assert np.abs(clear + (255 - clear[..., 3:]) * [0, 1, 0, 1] - keyed).max() <= 0.51


def test_shift_moves_cues_either_way_and_tells_of_those_lost():
    def shown(*arguments):
        return "".join(str(int(frame.any())) for frame in film(*arguments, fps=2)[..., 3])

    path = srt((1, 2, "One"), (3, 4, "Two"))
    assert shown(path, "--fade", 0, "--shift", "+0.5") == "000110011"
    assert shown(path, "--fade", 0, "--shift", -1.5) == "10011"
    assert shown(ass("One"), "--shift", 1) == "00111111"
    early = "title", path, *SMALL, "--fps", 1, "-o", "-", "--shift"
    assert "moves 1 cue to before" in ingle(*early, -2).stderr
    assert "every cue" in refusal(*early, "-0:04", status=2)


@pytest.mark.parametrize(
    "option",
    ["font serif", "font-size 40", "fill f00", "outline 00f", "outline-width 4", "box 00f"]
    + ["margin 60", "position top", "background 0f0"],
)
def test_an_option_overrides_the_style_of_a_script(option):
    assert (still(ass("Hello"), *f"--{option}".split()) != still("t.ass")).any()


def test_options_that_a_script_has_no_use_for_are_named():
    title = "title", ass("Hello"), *SMALL, "--fps", 1, "-o", "-"
    assert "--fade changes nothing" in ingle(*title, "--fade", 1).stderr
    assert "--pages 3 has too few colours" in refusal(*title, *PAGES, status=2)


@pytest.mark.parametrize(
    "text", [r"{\fs90\pos(0,0)}x", r"a\Nb\nc\hd", r"\{\b1}", "{x}\\", "{\\p1}"]
)
def test_text_cannot_inject_commands(text):
    """In a fixed-width font, each character that is shown takes one cell."""
    texts = "--text", f"|{text}|", "--text", "|" + "m" * len(text) + "|", "--hold", 1
    hostile, plain = film(*texts, "--font", "monospace", "--start", 0.5, fps=1)
    assert box(hostile) == pytest.approx(box(plain), abs=1)


def test_a_missing_glyph_or_font_gets_one_warning():
    def warnings(*arguments):
        return ingle("title", *SMALL, *arguments, "--frames", 1, "-o", "-").stderr.splitlines()

    (glyph,) = warnings("--text", "a\U0010fabc", "--text", "\U0010fabc")
    assert "U+10FABC" in glyph
    for emoji in warnings("--text", "\U0001fae0"):  # Unless a font has it in outlines.
        assert "colour emoji" in emoji and "U+1FAE0" in emoji
    (font,) = warnings("--text", "a", "--font", "No Such Font")
    assert "No Such Font" in font
    assert warnings("--text", "a\\b 日本語 مرحبا\n\u200f") == []


@pytest.mark.parametrize("encoding, line", [("UTF-16", 1), ("UTF-16LE", 1), ("CP1252", 7)])
def test_another_encoding_is_named_and_never_guessed(encoding, line):
    cues = (0, 1, "Tea"), (1, 2, "Café")
    expected = still(srt(*cues))
    message = refusal("title", srt(*cues, encoding=encoding), "-o", "-")
    assert f"t.srt: line {line}: " in message and "--encoding" in message
    assert (still("t.srt", "--encoding", encoding) == expected).all()


def test_a_bad_file_is_named_with_its_cause():
    Path("bad.srt").write_text("1\n00:00:01,000 --> soon\nText\n")
    assert "bad.srt: line 2: cannot read the times" in refusal("title", "bad.srt", "-o", "-")
    assert "none.srt: cannot read" in refusal("title", "none.srt", "-o", "-")
    assert "no cue" in refusal("title", srt((1, 1, "Hidden")), "-o", "-")
    crowd = srt(*[(0, 1, "x")] * 17)
    assert "t.srt: line 66: over the limit of 16" in refusal("title", crowd, "-o", "-")
    os.truncate("bad.srt", (16 << 20) + 1)
    assert "16 MiB" in refusal("title", "bad.srt", "-o", "-")


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ((), "needs a subtitle file or --text"),
        (("t.srt", "--text", "A"), "not both"),
        (("t.srt", "--encoding", "runes"), "iconv -l"),
        (("--text", "caf\udce9"), "not UTF-8"),
        (("--text", "x" * 4097), "4096 bytes"),
        (("--text", "A", "--over", "clip.mp4"), "--over needs -o"),
        (("--text", "A", "--add-track"), "needs --over"),
        (("--text", "A", "--track", 1), "--track goes with a video"),
        (("--text", "A", "--over", "clip.mkv", "--lean"), "--lean"),
        (("--text", "A", "--pages", 2), "--pages"),
        (("--text", "A", *PAGES, "--box", "000"), "--box does not go"),
        (("--text", "A", "--over", "clip.mp4", "--background", "0f0"), "hide the film"),
        (("--text", "A", "--background", "00ff0080"), "opaque"),
        (("--text", "A", "--margin", 541), "half the shorter side"),
        (("--text", "A", "--outline-width", "nan"), "expected pixels"),
        (("--text", "A", "--shift", "soon"), "either way"),
    ],
)
def test_wrong_usage_is_explained(arguments, cause):
    srt((0, 1, "A"))
    assert cause in refusal("title", *arguments, "-o", "-", status=2)


def test_a_picture_of_the_clear_first_frame_says_how_to_see_a_title():
    assert "--start 1.500" in ingle("title", *SMALL, "--text", "A", "-o", "a.png").stderr
    assert not ingle("title", *SMALL, "--text", "A", "--start", 1.5, "-o", "a.png").stderr
    assert "--start" in ingle("title", ass("A"), *SMALL, "--shift", 1, "-o", "a.png").stderr
    assert not ingle("title", ass("A"), *SMALL, "-o", "a.png").stderr
    assert (np.asarray(Image.open("a.png").convert("RGBA"))[..., 3] == still("t.ass")[..., 3]).all()


def long_film():
    return srt(*((3.6 * n, 3.6 * n + 3, f"Line {n} of the film") for n in range(2000)))


@pytest.mark.parametrize("form", [(), PAGES])
def test_a_late_start_draws_only_the_titles_near_it_and_matches_playing_up_to_it(form):
    title = ("title", long_film(), *SMALL, *form, "--fps", 1)
    late = (*title, "--start", 7000, "--frames", 1)
    opening = stats(*title, "--start", 2, "--frames", 1)
    assert stats(*late)["pixels_drawn"] < 2 * opening["pixels_drawn"]
    played = pal8(SIZE, *title, "--start", 6980, "--frames", 21)
    for sought, reached in zip(pal8(SIZE, *late), played):
        assert (sought[0] == reached[-1]).all()


@unsanitized
def test_memory_does_not_grow_with_the_cues_played():
    def peak(frames):
        command = [INGLE, "title", "t.srt", *SMALL, "--fps", "1/4", "--frames", frames, "-o", "-"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return usage.ru_maxrss

    long_film()
    assert peak("1800") - peak("600") < 2048


@needs_samples
def test_every_sample_gives_its_cues_or_names_a_line():
    paths = sorted((SAMPLES / "srt").iterdir())
    assert paths
    for path in paths:
        options = ("--encoding", "UTF-16") if "utf16" in path.name else ()
        if options:
            assert ": line 1: " in refusal("title", path, "-o", "-")
        assert film(path, *options, "--start", 0.6, "--seconds", 9, fps=1)[..., 3].any(), path


@unsanitized  # With no fonts, a set that fontconfig makes for libass is never freed.
def test_a_system_with_no_fonts_is_told_why_its_title_is_blank(monkeypatch):
    Path("fonts.conf").write_text("<fontconfig/>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(Path("fonts.conf").resolve()))
    said = ingle("title", "--text", "Hi", "--size", "64x32", "--start", 1, "-o", "a.png").stderr
    assert "nor a default font is installed" in said
