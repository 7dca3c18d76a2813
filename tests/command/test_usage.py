import re
from pathlib import Path

import pytest
from support import ingle, refusal, rgba, stats
from terminals import Session

VERBS = ["fire", "play", "convert", "title", "demo", "info"]
SMALL_FIRE = ["fire", "--preset", "mac", "--size", "4x4", "--scale", 1]


def test_version_and_help_go_to_standard_output():
    assert re.fullmatch(rb"ingle \d+\.\d+\.\d+\n", ingle("--version").stdout)
    overview = ingle("--help").stdout.decode()
    for verb in VERBS:
        assert f"\n  {verb} " in overview
        assert ingle(verb, "--help").stdout.startswith(f"Usage: ingle {verb}".encode())


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("", "give a verb"),
        ("burn", "'burn' is not a verb"),
        ("fire --hot", "no option --hot"),
        ("fire -x", "no option -x"),
        ("fire --size", "--size needs a value"),
        ("fire --loop=1", "--loop takes no value"),
        ("fire extra", "'extra'"),
        ("fire --size 10", "WIDTHxHEIGHT"),
        ("fire --size 0x5", "no pixels"),
        ("fire --size 20000x5", "16384"),
        ("fire --fps 0", "above 0"),
        ("fire --fps 1/0", "--fps '1/0'"),
        ("fire --fps nan", "--fps 'nan'"),
        ("fire --seconds -1", "--seconds '-1'"),
        ("fire --frames 99999999999999999999", "--frames"),
        ("fire --frames 1 --seconds 1", "not both"),
        ("fire --format pal8 -o x.png", "--format goes with -o -"),
        ("fire --palette nope", "red64"),
        ("fire --renderer vulkan", "auto|gl|software"),
        ("play", "needs FILE"),
        ("play x --cycle 5-2@1", "LO must be below HI"),
        ("play x --cycle 1-2", "LO-HI@RATE"),
        ("play x --time 25:00", "time of day"),
        ("play x --time 24:01", "time of day"),
        ("play x --time 24:00:01", "time of day"),
        ("convert x", "needs -o"),
    ],
)
def test_wrong_usage_gets_one_line_and_status_2(arguments, cause):
    assert cause in refusal(*arguments.split(), status=2)


def test_names_cannot_steer_the_terminal():
    message = refusal("info", "a\033]0;b\007\n\u009bc.png")
    assert r"a\x1b]0;b\x07\x0a\u009bc.png" in message


@pytest.mark.parametrize(
    "seconds, fps, frames",
    [("1", "30000/1001", 30), ("0.1", "60", 6), ("0.101", "60", 7), ("0:02", "12.5", 25)],
)
def test_seconds_round_up_to_whole_frames(seconds, fps, frames):
    assert len(rgba((4, 4), *SMALL_FIRE, "--seconds", seconds, "--fps", fps)) == frames


def test_stats_give_every_promised_total():
    totals = stats(*SMALL_FIRE, "--frames", 3, env={"INGLE_CPU": "scalar"})
    assert totals.pop("pixels_drawn") > 0
    assert totals == dict(
        frames=3,
        kernels="scalar",
        renderer="software",
        pixels_expanded=48,
        bytes_uploaded=0,
        bytes_written=192,
    )


def test_nowhere_to_show_says_what_to_do():
    assert "-o" in refusal("fire")


def test_titles_loop_by_playing_again():
    Path("a.srt").write_text("00:00:00,000 --> 00:00:00,200\nHi\n")
    title = "title", "a.srt", "--size", "40x24", "--font-size", 16, "--fade", 0, "--loop"
    assert len(rgba((40, 24), *title)) == 12
    with Session(*title, "--fade", 0.1) as session:
        session.until(lambda: session.frames() > 30)


def test_a_file_in_place_of_a_verb_is_played(tmp_path):
    ingle(*SMALL_FIRE, "--frames", 3, "-o", tmp_path / "a.gif")
    played = ingle("play", tmp_path / "a.gif", "--frames", 3, "-o", "-").stdout
    assert played and ingle(tmp_path / "a.gif", "--frames", 3, "-o", "-").stdout == played


def test_a_verb_is_a_verb_though_a_file_has_its_name(tmp_path):
    (tmp_path / "info").write_bytes(b"GIF89a")
    assert "info needs FILE" in refusal("info", status=2, cwd=tmp_path)
    (tmp_path / "burn").mkdir()
    assert "'burn' is not a verb" in refusal("burn", status=2, cwd=tmp_path)
