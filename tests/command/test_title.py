"""ingle title: timing, layout and reading files."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import INGLE, SAMPLES, ingle, needs_samples, pal8, refusal, rgba, stats, unsanitized

SIZE = (480, 270)
SMALL = ("--size", "480x270")


def clock(seconds):
    minutes, ms = divmod(round(seconds * 1000), 60000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{ms // 1000:02},{ms % 1000:03}"


def srt(*cues, encoding="utf-8"):
    """Writes cues, each (start, end, text), and gives the file's name."""
    blocks = (f"{n}\n{clock(a)} --> {clock(b)}\n{text}\n" for n, (a, b, text) in enumerate(cues, 1))
    Path("t.srt").write_text("\n".join(blocks), encoding=encoding)
    return "t.srt"


def film(*arguments, fps=20):
    return rgba(SIZE, "title", *SMALL, "--fps", fps, *arguments)


def still(*arguments, at=1.5):
    return film(*arguments, "--start", at, "--frames", 1)[0]


def box(frame):
    """Left, top, right and bottom of the ink."""
    ys, xs = np.nonzero(frame[..., 3])
    return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1


def lines_in(frame):
    inked = (frame[..., 0] == 255).any(axis=1)
    return np.count_nonzero(inked[1:] & ~inked[:-1])


def test_defaults_are_1080p_three_seconds_each_and_a_quarter_second_fade():
    one = ingle("title", "--text", "A", "--frames", 1, "-o", "-", "--format", "pal8").stdout
    assert len(one) == 1920 * 1080 + 1024
    alpha = film("--text", "One")[..., 3].max(axis=(1, 2))
    assert list(alpha) == [0, 51, 102, 153, 204] + [255] * 51 + [204, 153, 102, 51]
    assert len(film("--text", "One", "--text", "Two", "--hold", 0.5)) == 20


def test_every_index_is_in_the_block_and_a_title_has_four_colours():
    texts = [word for text in ("One", "Two", "Three", "Four") for word in ("--text", text)]
    colours = ("--fill", "#fc0", "--outline", "#004")
    indices, palettes = pal8(SIZE, "title", *SMALL, *texts, *colours, "--fps", 8)
    assert 64 <= indices.min() and indices.max() <= 127
    seen = {tuple(colour) for colour in palettes[12][np.unique(indices[12])]}
    assert seen == {(0, 0, 0, 0), (0, 0, 68, 128), (0, 0, 68, 255), (255, 204, 0, 255)}


def test_fades_and_dissolves_draw_no_pixels():
    title = ("title", *SMALL, "--format", "pal8", "--text", "A", "--text", "B", "--text", "C")
    first, faded, prepared, whole = (
        stats(*title, "--frames", frames)["pixels_drawn"] for frames in (1, 16, 60, 540)
    )
    assert 0 < first == faded < prepared == whole


@pytest.mark.parametrize("gap", [0, 0.001, -0.001])
def test_back_to_back_cues_dissolve_over_the_start_of_the_later(gap):
    frames = film(srt((0, 1 - gap, "HHHH"), (1, 2, "HHHH and more")), "--fade", 0.2).astype(int)
    assert (frames[20] == frames[10]).all() and (frames[24] == frames[30]).all()
    assert np.abs(frames[22, ..., 3] - (frames[10, ..., 3] + frames[30, ..., 3]) / 2).max() <= 0.5
    fill_leaving = (frames[10, ..., 0] == 255) & (frames[30, ..., 3] == 0)
    fill_arriving = (frames[30, ..., 0] == 255) & (frames[10, ..., 3] == 0)
    assert {tuple(c) for c in frames[22][fill_leaving | fill_arriving]} == {(255, 255, 255, 128)}


def test_a_short_cue_reaches_full_strength_inside_its_time():
    alpha = film(srt((0.1, 0.4, "Hi")), "--seconds", 0.5)[..., 3].max(axis=(1, 2))
    assert list(alpha) == [0, 0, 0, 128, 255, 255, 255, 128, 0, 0]


def test_overlapping_cues_show_together_and_neither_moves_or_lingers():
    frames = film(srt((0, 2, "FIRST"), (1, 3, "SECOND")))
    first, both, second = frames[10], frames[30], frames[50]
    assert box(second)[3] <= box(first)[1]
    assert (both == first + second).all()
    assert (frames[20] == first).all() and (frames[40] == second).all()
    assert (frames[20:36, box(first)[1] :] == first[box(first)[1] :]).all()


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


@pytest.mark.parametrize(
    "text", [r"{\fs90\pos(0,0)}x", r"a\Nb\nc\hd", r"\{\b1}", "{x}\\", "{\\p1}"]
)
def test_text_cannot_inject_commands(text):
    """In a fixed-width font, each character that is shown takes one cell."""
    path = srt((0, 1, f"|{text}|"), (1, 2, "|" + "m" * len(text) + "|"))
    hostile, plain = film(path, "--font", "monospace", "--start", 0.5, fps=1)
    assert box(hostile) == pytest.approx(box(plain), abs=1)


def test_a_missing_glyph_or_font_gets_one_warning():
    def warnings(*arguments):
        return ingle("title", *SMALL, *arguments, "--frames", 1, "-o", "-").stderr.splitlines()

    (glyph,) = warnings("--text", "a\U0010fabc", "--text", "\U0010fabc")
    assert "U+10FABC" in glyph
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
        ((), "needs a SubRip file or --text"),
        (("t.srt", "--text", "A"), "not both"),
        (("t.srt", "--encoding", "runes"), "iconv -l"),
        (("--text", "caf\udce9"), "not UTF-8"),
        (("--text", "x" * 4097), "4096 bytes"),
        (("--text", "A", "--over", "clip.mp4"), "--over needs -o"),
    ],
)
def test_wrong_usage_is_explained(arguments, cause):
    srt((0, 1, "A"))
    assert cause in refusal("title", *arguments, "-o", "-", status=2)


def test_a_picture_of_the_clear_first_frame_says_how_to_see_a_title():
    assert "--start 1.500" in ingle("title", *SMALL, "--text", "A", "-o", "a.png").stderr
    assert not ingle("title", *SMALL, "--text", "A", "--start", 1.5, "-o", "a.png").stderr


def long_film():
    return srt(*((3.6 * n, 3.6 * n + 3, f"Line {n} of the film") for n in range(2000)))


def test_a_late_start_draws_three_titles_and_matches_playing_up_to_it():
    title = ("title", long_film(), *SMALL, "--fps", 1)
    late = (*title, "--start", 7000, "--frames", 1)
    opening = stats(*title, "--start", 2, "--frames", 1)
    assert stats(*late)["pixels_drawn"] < 1.5 * opening["pixels_drawn"]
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
