"""ingle title: each kind of subtitle file shows what plain SubRip or its own script would."""

from pathlib import Path

import pytest
from support import SAMPLES, ingle, needs_samples, refusal, rgba, tool

SIZE = (320, 180)
VIEW = ("--size", "320x180", "--fps", 2, "--seconds", 4)
PLAIN = "1\n00:00:01,000 --> 00:00:02,000\n<i>Ebb</i>\n\n2\n00:00:02,500 --> 00:00:03,500\nFlood\n"
SCRIPT = """[Script Info]
ScriptType: v4.00+
PlayResX: 320
PlayResY: 180

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, Alignment
Style: Sign,DejaVu Sans,40,&H000000FF,7

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:01.00,0:00:02.00,Sign,,0,0,0,,Harbour
"""


def written(name: str, text: str) -> str:
    Path(name).write_text(text, encoding="utf-8")
    return name


def shown(*arguments: object, **options: object) -> bytes:
    frames = rgba(SIZE, "title", *arguments, *VIEW, **options)
    assert frames[..., 3].any()
    return bytes(frames.tobytes())


def warnings(path: object) -> str:
    return str(ingle("title", path, *VIEW, "-o", "-").stderr)


def muxed(name: str, *arguments: object) -> str:
    """A clip of four seconds. `arguments` are more inputs for ffmpeg, and its options."""
    picture = ("-f", "lavfi", "-i", "color=s=16x16:r=1:d=4")
    tool("ffmpeg", "-v", "error", *picture, *arguments, "-c:v", "mpeg4", name)
    return name


def test_subrip_needs_no_ffmpeg_and_webvtt_says_that_it_does() -> None:
    bare = {"PATH": "/nowhere"}
    assert shown(written("a.srt", PLAIN), env=bare) == shown("a.srt")
    written("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nEbb\n")
    assert "a.vtt: this needs the ffmpeg" in refusal("title", "a.vtt", "-o", "-", env=bare)


def test_a_cue_gives_libass_no_command() -> None:
    tagged = PLAIN.replace("Flood", r"{\fs90\pos(0,0)\frz45}Flood")
    assert shown(written("b.srt", tagged)) == shown(written("a.srt", PLAIN))


def test_webvtt_under_any_name_shows_its_text_and_no_note_id_or_tag() -> None:
    webvtt = (
        "\ufeffWEBVTT tides\n\nSTYLE\n::cue { color: red }\n\nNOTE check\nthis\n\n"
        "late\n00:02.500 --> 00:03.500 line:0\n \na < b {sic} &amp; &#233;\n \nNOTE and this\n\n"
        "early\n00:00:01.000 --> 00:00:02.000\n"
        "<v Skipper><c.loud.yellow>Ebb</c> <00:00:01.500><i>now</i>\n"
    )
    subrip = (
        "00:00:01,000 --> 00:00:02,000\n<font color=#FFFF00>Ebb</font> <i>now</i>\n"
        "00:00:02,500 --> 00:00:03,500\n{\\an8}a < b {sic} & é\n"
    )
    written("webvtt.srt", webvtt.replace("\n", "\r\n"))
    assert shown("webvtt.srt") == shown(written("a.srt", subrip))
    assert "line 3: the STYLE block" in warnings("webvtt.srt")


def test_webvtt_loses_no_cue_in_silence() -> None:
    first = "WEBVTT\n\n00:01.000 --> 00:02.000\n<i>Ebb</i>\n\n"
    written("a.vtt", first + "stray\n\n00:02.500 --> 00:03.500\nFlood\n")
    assert shown("a.vtt") == shown(written("a.srt", PLAIN))
    assert "a.vtt: line 6: text that follows no cue" in warnings("a.vtt")
    for times in "00:02,500 --> 00:03,500", "00:02.500 -> 00:03.500", "00:02.500 --> soon":
        written("a.vtt", f"{first}{times}\nFlood\n")
        assert "a.vtt: line 6: " in refusal("title", "a.vtt", "-o", "-")


def test_a_script_keeps_its_own_colour_and_place() -> None:
    frame = rgba(SIZE, "title", written("script.txt", SCRIPT), *VIEW)[3]
    assert (frame[:60, :160] == (255, 0, 0, 255)).all(axis=-1).any()
    assert not frame[60:, :, 3].any()
    assert not warnings("script.txt")


@pytest.mark.parametrize(
    "line, cause",
    [
        ("Dialogue: 0,0:00:02:50,0:00:03:50,Sign,,0,0,0,,A", "reads the times as"),
        ("Dialogue: 0,0:00:02.500,0:00:09.00,Sign,,0,0,0,,A", "reads the times as"),
        ("Dialogue: 0,0:00:03.00,0:00:02.00,Sign,,0,0,0,,A", "ends before it starts"),
        ("Dialogue: 0,0:00:02.00,0:00:03.00,Song,,0,0,0,,A", "Song"),
        ("Dialog: 0,0:00:02.00,0:00:03.00,Sign,,0,0,0,,A", "leaves it out"),
    ],
)
def test_a_line_that_libass_misreads_is_named(line: str, cause: str) -> None:
    said = warnings(written("a.ass", SCRIPT + line))
    assert "a.ass: line 13: " in said and cause in said


def test_a_script_with_nothing_to_show_is_refused() -> None:
    written("a.ass", SCRIPT.replace("Dialogue", "Comment"))
    assert "no Dialogue line" in refusal("title", "a.ass", "-o", "-")


@pytest.mark.parametrize(
    "name, codec", [("a.mkv", "srt"), ("a.mkv", "webvtt"), ("a.mp4", "mov_text")]
)
def test_a_text_track_looks_like_its_subrip(name: str, codec: str) -> None:
    muxed(name, "-i", written("a.srt", PLAIN), "-c:s", codec)
    assert shown(name) == shown("-", input=Path(name).read_bytes()) == shown("a.srt")


def test_a_track_with_no_picture_keeps_its_times() -> None:
    tool("ffmpeg", "-v", "error", "-i", written("a.srt", PLAIN), "-c", "copy", "a.mkv")
    assert shown("a.mkv") == shown("a.srt")


def test_the_default_track_is_read_unless_another_is_named() -> None:
    inputs = "-i", written("a.srt", PLAIN), "-i", written("a.ass", SCRIPT)
    maps = "-map", 0, "-map", 1, "-map", 2, "-c:s", "copy", "-metadata:s:s:0", "language=eng"
    muxed("a.mkv", *inputs, *maps, "-disposition:s:0", 0, "-disposition:s:1", "default")
    assert shown("a.mkv") == shown("a.ass")
    assert shown("a.mkv", "--track", 1) == shown("a.srt")
    said = refusal("title", "a.mkv", "--track", 3, "-o", "-", status=2)
    assert "no subtitle track 3; it has 1 (eng, subrip), 2 (ass)" in said
    assert "--track" in refusal("title", "a.srt", "--track", 1, "-o", "-", status=2)
    assert "no subtitle track" in refusal("title", muxed("bare.mkv"), "-o", "-")


def test_a_script_track_is_drawn_in_its_attached_font() -> None:
    # Under a name of the same length, the font is sound but is not one that is installed.
    font = Path(tool("fc-match", "-f", "%{file}", "DejaVu Serif:style=Book").decode()).read_bytes()
    for encoding in "ascii", "utf-16-be":
        font = font.replace("DejaVu".encode(encoding), "Attach".encode(encoding))
    Path("a.ttf").write_bytes(font)
    written("a.ass", SCRIPT.replace("DejaVu Sans", "Attach Serif"))
    attached = "-attach", written("notes.txt", "No font"), "-attach", "a.ttf"
    muxed("a.mkv", "-i", "a.ass", *attached, "-metadata:s:t", "mimetype=font/ttf", "-c:s", "copy")
    assert shown("a.mkv") == shown(written("b.ass", SCRIPT.replace("Sans", "Serif")))


def test_a_video_that_is_cut_short_says_that_cues_may_be_missing() -> None:
    whole = Path(muxed("a.mkv", "-i", written("a.srt", PLAIN))).read_bytes()
    Path("a.mkv").write_bytes(whole[: whole.index(b"Flood")])
    assert "cues may be missing" in warnings("a.mkv")


@needs_samples
def test_every_sample_is_read_unless_it_is_pictures() -> None:
    paths = sorted((SAMPLES / "subtitles").iterdir())
    assert paths
    for path in paths:
        if "pgs" in path.name:
            assert "hdmv_pgs_subtitle, pictures" in refusal("title", path, "-o", "-")
        elif "no Fontsize" not in warnings(path):
            shown(path, "--fps", 4)
