"""Blu-ray titles, judged by the format's rules in pgs.py and by other programs."""

import json
import random
import shutil
from fractions import Fraction
from pathlib import Path

import numpy as np
import pgs
import pytest
from PIL import Image
from support import ingle, refusal, rgba, tool

FILM = Fraction(24000, 1001)
FFMPEG = "ffmpeg", "-nostdin", "-v", "error", "-y"
SMALL = "--size", "720x480", "--fps", "25"
FORMS = pytest.mark.parametrize("form", [(), ("--lean",)], ids=["usual", "lean"])
# A fade in, a dissolve and a fade out, and then a title on its own.
STORY = [(1, 2, "First title"), (2, 3, "And the second,\nin two lines"), (4, 5, "Last")]


def stamp(seconds):
    ms = round(seconds * 1000)
    return f"{ms // 3600000:02}:{ms // 60000 % 60:02}:{ms // 1000 % 60:02},{ms % 1000:03}"


def write_cues(cues):
    blocks = (f"{n}\n{stamp(a)} --> {stamp(b)}\n{text}\n" for n, (a, b, text) in enumerate(cues, 1))
    Path("a.srt").write_text("\n".join(blocks))
    return "a.srt"


def track(*arguments):
    """The display sets of what the command writes, which must pass the checker."""
    ingle(*arguments, "-o", "a.sup")
    return pgs.check(Path("a.sup").read_bytes())


def titles(cues, *options):
    return track("title", write_cues(cues), *options)


def at(sets, seconds):
    """The set that is showing at that time, if there is one."""
    return next((each for each in reversed(sets) if each.pts <= seconds * pgs.CLOCK), None)


def over(frame, grey=128):
    alpha = frame[..., 3:] / np.float32(255)
    return frame[..., :3] * alpha + grey * (1 - alpha)


def assert_plays_as(sets, frames, fps):
    for number, frame in enumerate(frames):
        shown = at(sets, Fraction(number) / fps)
        screen = shown.rgba() if shown else np.zeros_like(frame)
        assert np.array_equal(screen[..., 3], frame[..., 3]), number
        inked = frame[..., 3] > 0
        assert np.abs(screen[inked].astype(int) - frame[inked]).max(initial=0) <= 2, number


@FORMS
@pytest.mark.parametrize("pages", [(), ("--pages", 3)], ids=["smooth", "three pages"])
def test_every_frame_is_that_of_the_source(form, pages):
    cues = [(0.2 + i * 0.6, 0.8 + i * 0.6, f"Title {'I' * 3 * i}") for i in range(5)]
    options = "--size", "320x180", "--fps", 25, "--fill", "#fc3", *pages
    sets = titles(cues, *options, *form)
    assert_plays_as(sets, rgba((320, 180), "title", "a.srt", *options), 25)


def test_a_fade_and_a_dissolve_change_only_the_palette():
    sets = titles(STORY, "--lean")
    for start in 1, 2, 2.75, 4, 4.75:
        steps = [each for each in sets if start < each.pts / pgs.CLOCK < start + 0.25]
        assert len(steps) == 6 and all(each.palette_only for each in steps[1:]), start
    assert all(each.pts == int(round(each.pts * FILM / 90000) / FILM * 90000) for each in sets)


@pytest.mark.parametrize("pages", [(), ("--pages", 3)], ids=["smooth", "three pages"])
def test_an_object_is_cropped_to_what_shows_and_a_lone_title_is_sent_once(pages):
    cues = [(1, 2, "A title that is a good deal longer"), (3, 4, "Short"), (5, 6, "{\\an8}Above")]
    sets = titles(cues, *SMALL, "--lean", *pages)
    assert sum(each.count(pgs.ODS) for each in sets) == 3
    for start, _, _ in cues:
        shown = at(sets, start + 0.5)
        rows, columns = np.nonzero(shown.rgba()[..., 3])
        assert shown.objects[0][2].shape == (np.ptp(rows) + 1, np.ptp(columns) + 1)


def test_exoplayer_has_each_title_for_as_long_as_it_is_held():
    cues = STORY + [(6, 8, "{\\an8}Above"), (6, 8, "Below")]
    sets = titles(cues, *SMALL)
    for start, end, _ in cues:
        for time in start + 0.3, end - 0.3:
            assert at(sets, time).seen_by_exoplayer()
            assert at(sets, time).palette[:, 3].max() == 255
    assert not at(titles(cues, *SMALL, "--lean"), 1.5).seen_by_exoplayer()


def test_titles_far_apart_have_a_window_each():
    together = [(1, 2, "{\\an8}Above"), (1, 2, "Below")]
    shown = at(titles(together, "--lean"), 1.5)
    assert len(shown.windows) == len(shown.objects) == 2
    assert np.array_equal(shown.rgba(), at(titles(together), 1.5).rgba())
    in_turn = titles([(1, 2, "{\\an8}Above"), (2, 3, "Below")], "--fade", 0)
    assert [(len(each.windows), len(each.objects)) for each in in_turn] == [(2, 1), (2, 1), (2, 0)]


@pytest.mark.parametrize("gap, epochs", [(0.04, 1), (0.08, 2)])
def test_close_cues_share_an_epoch_and_keep_their_times(gap, epochs):
    sets = titles([(1, 2, "One"), (2 + gap, 3, "Another")], "--fade", 0, "--fps", 25)
    assert [each.pts for each in sets] == [90000, 180000, round((2 + gap) * 90000), 270000]
    assert sum(each.state == pgs.EPOCH_START for each in sets) == epochs


def test_a_title_at_time_0_comes_as_soon_as_a_player_can_show_it():
    # Clearing the plane takes 5,832 ticks, and a frame 3,600.
    sets = titles([(0, 0.04, "Now")], "--fade", 0, "--fps", 25)
    assert [(each.pts, len(each.objects)) for each in sets] == [(7200, 1), (10800, 0)]


def test_the_clock_wraps_within_a_fade():
    wrap = 2**32 / pgs.CLOCK
    cues = [(20000, 20001, "A"), (40000, 40001, "B"), (wrap - 0.1, wrap + 1, "C")]
    assert "13:15:21" in ingle("title", write_cues(cues), *SMALL, "-o", "a.sup").stderr
    assert at(pgs.check(Path("a.sup").read_bytes()), wrap + 0.5).palette[:, 3].max() == 255


def test_frames_that_are_held_are_not_made():
    cues = write_cues([(3600, 7200, "An hour")])
    said = ingle("title", cues, "--fade", 0, "-o", "a.sup", "--stats").stderr
    assert int(said.split("frames: ")[1].split()[0]) <= 3


@pytest.mark.parametrize("seed", range(8))
def test_random_cues_pass_and_none_is_lost(seed):
    dice = random.Random(seed)
    cues, time = [], dice.choice([0, 0.03, 1])
    for _ in range(14):
        length = dice.choice([0.05, 0.1, 0.3, 0.7, 2])
        lines = ["Wm " * dice.randint(1, 12) for _ in range(dice.randint(1, 2))]
        cues.append((time, time + length, f"{{\\an{dice.randint(1, 9)}}}" + "\n".join(lines)))
        time += length + dice.choice([0, 0, 0.02, 0.05, 0.07, 0.1, 0.15, 1])
    fps = dice.choice(list(pgs.RATES.values()))
    options = ["--fps", fps, "--size", dice.choice(["1920x1080", "1920x1080", "720x576"])]
    options += ["--pages", 3] * (seed % 4 == 3) + ["--lean"] * (seed % 3 == 0)
    faded = titles(cues, *options)
    for start, end, _ in cues:
        if end - start > 0.6:
            assert at(faded, (start + end) / 2).palette[:, 3].max() == 255
            assert "--lean" in options or at(faded, (start + end) / 2).seen_by_exoplayer()
    cut = [each for each in titles(cues, *options, "--fade", 0) if each.objects]
    assert len(cut) == len(cues)
    assert all(-0.002 < each.pts / pgs.CLOCK - cue[0] < 0.4 for each, cue in zip(cut, cues))


def test_a_long_chain_of_sizes_stays_within_the_ids_and_the_buffer():
    cues = [(1 + i / 2, 1.5 + i / 2, "\n".join(["l" * (2 + i)] * (1 + i % 7))) for i in range(90)]
    sets = titles(cues, "--fade", 0, "--pages", 3, "--fps", 24)
    assert [each.pts for each in sets] == [90000 + 45000 * i for i in range(91)]
    assert sum(each.state == pgs.EPOCH_START for each in sets) == 1


def test_steps_that_a_player_has_no_time_for_are_dropped():
    sets = track("fire", "--size", "720x480", "--scale", 1, "--fps", 60, "--frames", 24)
    assert 3 < len(sets) < 20


SCRIPT = r"""[Script Info]
ScriptType: v4.00+
PlayResX: 320
PlayResY: 180

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, Outline, Alignment
Style: Default,sans-serif,20,&H00FFFFFF,&H000000FF,&H00000000,1,2

[Events]
Format: Layer, Start, End, Style, Text
Dialogue: 0,0:00:00.20,0:00:01.20,Default,{\move(60,40,260,160)}Moving
Dialogue: 0,0:00:01.20,0:00:02.20,Default,{\kf50}Kara{\kf50}oke
Dialogue: 0,0:00:02.60,0:00:03.40,Default,{\fad(400,400)}Never held
"""


def test_a_script_that_moves_is_followed_frame_by_frame():
    Path("a.ass").write_text(SCRIPT)
    options = "title", "a.ass", "--size", "320x180", "--fps", 25
    sets = track(*options)
    assert_plays_as(sets, rgba((320, 180), *options), 25)
    assert all(at(sets, time).seen_by_exoplayer() for time in (0.7, 1.7, 2.9, 3, 3.1))


def noise(size, colors):
    indices = np.random.default_rng(1).integers(0, colors, size[::-1], np.uint8)
    picture = Image.fromarray(indices, "P")
    picture.putpalette([level for i in range(256) for level in (i, 255 - i, i * 7 % 256)])
    picture.save("noise.png")
    return np.array(picture.convert("RGBA"))


@pytest.mark.parametrize("size", [(720, 576), (1280, 720)])
def test_ffmpeg_reads_the_colours_of_an_object_in_fragments(size):
    picture = noise(size, 200)
    shown = track("play", "noise.png", "--seconds", 1, "--scale", 1)[0]
    assert shown.count(pgs.ODS) > 5
    graph = "[0:s]format=rgba,select='gt(t,0)'"
    reading = "-filter_complex", graph, "-fps_mode", "passthrough", "-f", "rawvideo", "-"
    raw = tool(*FFMPEG, "-copyts", "-i", "a.sup", *reading)
    frames = np.frombuffer(raw, np.uint8).reshape(-1, *picture.shape)
    assert min(np.abs(frame.astype(int) - picture).max() for frame in frames) <= 3


def test_an_animation_in_true_colour_keeps_its_alpha_and_its_times():
    frames = np.zeros((4, 48, 64, 4), np.uint8)
    for number, frame in enumerate(frames):
        frame[8:20, 10 * number : 10 * number + 20] = 60 * number, 200, 30, 90 + 50 * number
    first, *rest = map(Image.fromarray, frames)
    first.save("a.apng", save_all=True, append_images=rest, duration=[190, 10, 200, 200])
    sets = track("convert", "a.apng")
    # The second frame falls between two of the film's.
    assert len(sets) == 4
    for seconds, frame in (0.1, frames[0]), (0.3, frames[2]), (0.5, frames[3]):
        assert np.abs(at(sets, seconds).rgba().astype(int) - frame).max() <= 2


def test_what_a_disc_does_not_allow_is_warned_of():
    assert not ingle("title", "--text", "A", "-o", "a.sup").stderr
    said = ingle("title", "--text", "A", "--size", "640x360", "--fps", 15, "-o", "a.sup").stderr
    assert "640x360 will do in Matroska" in said and "15 frames a second will do" in said
    noise((720, 480), 256)
    assert "254 colours" in ingle("play", "noise.png", "--seconds", 1, "-o", "a.sup").stderr
    pgs.check(Path("a.sup").read_bytes())
    assert "8x8" in refusal("fire", "--size", "4x4", "--scale", 1, "-o", "a.sup", status=2)


def spoil(kind, offset, value, nth=0):
    def change(parts):
        part = [each for each in parts if each.type == kind][nth]
        part.body = part.body[:offset] + value + part.body[offset + len(value) :]

    return change


def shift(first, count, dts, pts):
    def change(parts):
        for part in parts[first : first + count]:
            part.dts, part.pts = part.dts + dts, part.pts + pts

    return change


def hasten_second_epoch(parts):
    first = [i for i, each in enumerate(parts) if each.type == pgs.PCS and each.body[7] == 0x80][1]
    early = parts[first].dts - parts[first - 3].pts
    shift(first, len(parts), -early, -early)(parts)


SPOILERS = {
    "begins with an epoch": spoil(pgs.PCS, 7, b"\x40"),
    "compositions rise": spoil(pgs.PCS, 5, b"\0\7", 1),
    "objects are in windows": spoil(pgs.PCS, 15, b"\0\0"),
    "keeps its objects": spoil(pgs.PCS, 15, b"\0\0", 1),
    "on screen": spoil(pgs.WDS, 2, b"\2\xd0"),
    "fixed for the epoch": spoil(pgs.WDS, 2, b"\0\0", 1),
    "palette versions": spoil(pgs.PDS, 1, b"\0", 1),
    "limited range": spoil(pgs.PDS, 3, b"\0"),
    "index 255": spoil(pgs.PDS, 2, b"\xff\x10\x80\x80\xff"),
    "is defined": spoil(pgs.PDS, 7, b"\0"),
    "64 object ids": spoil(pgs.ODS, 0, b"\0\x40"),
    "states its length": spoil(pgs.ODS, 4, b"\1"),
    "object's width": spoil(pgs.ODS, 7, b"\0\x09"),
    "keeps its size": spoil(pgs.ODS, 7, b"\0\x09", 1),
    "begins in time": shift(0, 1, 1, 0),
    "segment's times": shift(1, 1, 0, 1),
    "object's times": shift(3, 1, 0, -1),
    "a frame apart": shift(5, 3, -100, -100),
    "after the last": hasten_second_epoch,
    "has its END": list.pop,
}


def test_the_checker_fails_spoiled_tracks():
    titles(STORY, *SMALL)
    data = Path("a.sup").read_bytes()
    for rule, change in SPOILERS.items():
        parts = pgs.segments(data)
        change(parts)
        with pytest.raises(pgs.Fault, match=rule):
            pgs.check(b"".join(each.pack() for each in parts))


def test_the_checker_fails_a_track_that_outruns_the_input():
    noise((720, 480), 200)
    shown, clear = track("play", "noise.png", "--seconds", 1, "--scale", 1)
    data = b""
    for turn in range(8):
        for each, pts in (shown, 9000 * turn + 9000), (clear, 9000 * turn + 12754):
            number = (2 * turn + (each is clear)).to_bytes(2, "big")
            for part in each.segments:
                body = part.body[:5] + number + part.body[7:] if part.type == pgs.PCS else part.body
                late = pts - each.pts
                data += pgs.Segment(part.pts + late, part.dts + late, part.type, body).pack()
    with pytest.raises(pgs.Fault, match="input arrives"):
        pgs.check(data)


# As a track of a clip


def make_clip(name, *options):
    sources = "-f lavfi -i color=gray:320x180:25:5.4 -f lavfi -i sine=d=5.4".split()
    tool(*FFMPEG, *sources, *options, "-c:v", "libx264", "-preset", "ultrafast", name)


def packets(name, streams):
    entries = "-show_entries", "packet=pts_time,data_hash", "-show_data_hash", "md5"
    said = tool("ffprobe", "-v", "error", "-of", "json", "-select_streams", streams, *entries, name)
    return [(float(each["pts_time"]), each["data_hash"]) for each in json.loads(said)["packets"]]


def codecs(name):
    said = tool("ffprobe", "-v", "error", "-of", "json", "-show_entries", "stream=codec_name", name)
    return [each["codec_name"] for each in json.loads(said)["streams"]]


def test_ffmpeg_shows_the_fade_and_the_dissolve_on_their_frames():
    make_clip("clip.mkv", "-c:a", "flac")
    ingle("title", write_cues(STORY), "--over", "clip.mkv", "--add-track", "-o", "out.mkv")
    graph = "[0:v]format=rgb24[v];[v][0:s]overlay=format=rgb,format=rgb24"
    reading = "-filter_complex", graph, "-an", "-fps_mode", "passthrough", "-f", "rawvideo", "-"
    seen = np.frombuffer(tool(*FFMPEG, "-i", "out.mkv", *reading), np.uint8)
    frames = rgba((320, 180), "title", "a.srt", "--size", "320x180", "--fps", 25)
    for number, (frame, wanted) in enumerate(zip(seen.reshape(-1, 180, 320, 3), frames)):
        assert np.abs(frame - over(wanted)).max() <= 4, number


@pytest.mark.parametrize(
    "name, options",
    [
        ("clip.mkv", ("-c:a", "flac")),
        ("clip.mkv", ("-c:a", "flac", "-output_ts_offset", 7.013)),
        ("clip.mp4", ()),
        ("clip.m2ts", ("-c:a", "pcm_bluray", "-ar", 48000, "-output_ts_offset", 600)),
    ],
)
def test_a_track_changes_on_the_frames_of_a_clip_wherever_that_starts(name, options):
    make_clip(name, *options)
    cues = write_cues([(0, 1, "At once"), (2, 3, "Later")])
    ingle("title", cues, "--fade", 0, "--over", name, "--add-track", "-o", "out.mkv")
    frames = sorted(time for time, _ in packets("out.mkv", "v"))
    assert len(frames) == 135
    assert [time for time, _ in packets("out.mkv", "s")] == [frames[i] for i in (0, 25, 50, 75)]


def test_all_other_tracks_are_copied():
    tracks = "-map 0 -map 1 -map 1 -map 2 -c:a:0 flac -c:a:1 ac3 -c:s srt".split()
    Path("font.ttf").write_text("an attachment")
    tracks += "-attach font.ttf -metadata:s:t mimetype=application/x-truetype-font".split()
    make_clip("clip.mkv", "-i", write_cues(STORY), *tracks)
    assert not ingle("title", "a.srt", "--over", "clip.mkv", "--add-track", "-o", "out.mkv").stderr
    assert codecs("out.mkv") == ["h264", "flac", "ac3", "subrip", "hdmv_pgs_subtitle", "ttf"]
    for stream in "0123":
        assert packets("out.mkv", stream) == packets("clip.mkv", stream)


def test_the_track_is_the_default_only_in_a_clip_without_titles():
    make_clip("clip.mkv")
    make_clip("titled.mkv", "-i", write_cues(STORY), "-disposition:s", 0)
    for name, flags in ("clip.mkv", [b"1"]), ("titled.mkv", [b"0", b"0"]):
        ingle("title", "a.srt", "--over", name, "--add-track", "-o", "out.mkv")
        asking = "-select_streams s -show_entries stream_disposition=default -of csv=p=0".split()
        assert tool("ffprobe", "-v", "error", *asking, "out.mkv").split() == flags


def test_tracks_that_matroska_cannot_hold_are_named():
    tracks = "-map 0 -map 1 -map 2 -c:s mov_text -timecode 01:00:00:00".split()
    make_clip("clip.mp4", "-i", write_cues(STORY), *tracks)
    said = ingle("title", "a.srt", "--over", "clip.mp4", "--add-track", "-o", "out.mkv").stderr
    assert "mov_text" in said and "data track" in said
    assert codecs("out.mkv") == ["h264", "aac", "subrip", "hdmv_pgs_subtitle"]


def test_what_would_change_or_lose_the_clip_is_refused():
    make_clip("clip.mkv")
    adding = "title", "--text", "A", "--over", "clip.mkv", "--add-track", "-o"
    assert ".mkv" in refusal(*adding, "out.mp4", status=2)
    assert "would be lost" in refusal(*adding, "clip.mkv", status=2)
    assert "--start" in refusal(*adding, "out.mkv", "--start", 1, status=2)


@pytest.mark.skipif(not shutil.which("mkvmerge"), reason="needs mkvtoolnix")
def test_mkvmerge_keeps_every_set_at_its_time():
    sets = titles(STORY, *SMALL)
    tool("mkvmerge", "-q", "-o", "a.mks", "a.sup")
    times = [time for time, _ in packets("a.mks", "s")]
    assert times == pytest.approx([each.pts / pgs.CLOCK for each in sets], abs=0.001)
