"""Burning in, over clips of many kinds, with the system's ffmpeg and with the newest.

INGLE_NEW_FFMPEG names the folder of a second ffmpeg and ffprobe. With INGLE_ALL set, every clip
goes to every kind of output.
"""

import json
import os
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import ingle, refusal, tool

FFMPEG, FFPROBE = shutil.which("ffmpeg"), shutil.which("ffprobe")
NEWEST = os.environ.get("INGLE_NEW_FFMPEG")
EVERYTHING = os.environ.get("INGLE_ALL")
WIDTH, HEIGHT = 128, 72
BACKGROUND = f"color=c=0x802030:s={WIDTH}x{HEIGHT}:r=25"
PICTURE = f"-f lavfi -i {BACKGROUND}:d=1.2"
SINE = "-f lavfi -i sine=d=1.2:r=48000"
X264 = "-c:v libx264 -preset ultrafast"
CUES = [(0.2, 0.87), (1.0, 1.1)]


@pytest.fixture(params=["system", "newest"])
def version(request, monkeypatch):
    """Puts one ffmpeg on the PATH. Clips are always made and read with the system's."""
    if request.param == "newest":
        if not NEWEST:
            pytest.skip("no newest ffmpeg: ./dev test installs it if micromamba is on the PATH")
        monkeypatch.setenv("PATH", f"{NEWEST}{os.pathsep}{os.environ['PATH']}")
    return request.param


def ffmpeg(words):
    return tool(FFMPEG, "-v", "error", "-y", *words.split())


def streams(path):
    return json.loads(tool(FFPROBE, "-v", "error", "-show_streams", "-of", "json", path))["streams"]


def burn(clip, output, *options):
    """Burns hard-edged blocks into the clip, and gives the warnings."""
    times = (f"00:00:{start:06.3f} --> 00:00:{end:06.3f}" for start, end in CUES)
    Path("cues.srt").write_text("".join(f"1\n{line}\n██\n\n" for line in times))
    look = "--fade", 0, "--font-size", 24
    return ingle("title", "cues.srt", *look, "--over", clip, "-o", output, *options).stderr


def frames(path, pixels="rgba", decoder=""):
    """The upright pictures, as frame, y, x, channel, and their times."""
    words = f"-copyts {decoder} -i {path} -vf showinfo -fps_mode passthrough -pix_fmt {pixels}"
    command = [FFMPEG, "-nostats", *words.split(), "-f", "rawvideo", "-"]
    result = subprocess.run(command, capture_output=True, check=True)
    lines = [line for line in result.stderr.decode().splitlines() if " pts_time:" in line]
    times = np.array([float(line.split("pts_time:")[1].split()[0]) for line in lines])
    width, height = map(int, lines[0].split(" s:")[1].split()[0].split("x"))
    if pixels == "rgba":
        return np.frombuffer(result.stdout, np.uint8).reshape(-1, height, width, 4), times
    return np.frombuffer(result.stdout, "<u2").reshape(-1, 3, height, width), times


def assert_titled(pictures, times):
    """Just the frames that a cue covers have white in them, low and in the middle."""
    white = pictures[..., 1] > 200
    covered = [any(start <= round(time, 4) < end for start, end in CUES) for time in times]
    assert any(covered) and (white.sum(axis=(1, 2)) > 100).tolist() == covered
    y, x = np.nonzero(white.any(axis=0))
    assert y.mean() > 0.55 * white.shape[1] and abs(x.mean() / white.shape[2] - 0.5) < 0.04


def made(options, name="clip.mkv", picture=PICTURE):
    def make():
        ffmpeg(f"{picture} {options} {name}")
        return name

    return make


def changing(second_half):
    """A stream whose pictures change their kind in the middle of the first cue."""

    def make():
        half = f"-f lavfi -i {BACKGROUND}:d=0.6 {X264}"
        Path("clip.h264").write_bytes(
            ffmpeg(f"{half} -f h264 -") + ffmpeg(f"{half} {second_half} -f h264 -")
        )
        ffmpeg("-r 25 -i clip.h264 -c copy clip.mp4")
        return "clip.mp4"

    return make


def displayed(a, b, c, d):
    def make():
        ffmpeg(f"{PICTURE},drawbox=0:0:16:16:blue:fill {X264} clip.mp4")
        clip = bytearray(Path("clip.mp4").read_bytes())
        matrix = (entry << 16 for entry in (a, b, 0, c, d))
        struct.pack_into(">5i", clip, clip.rindex(b"tkhd") + 44, *matrix)
        Path("clip.mp4").write_bytes(clip)
        return "clip.mp4"

    return make


UNEVEN = "-vf settb=1/1000,setpts=PTS+mod(N*7\\,23) -fps_mode passthrough -enc_time_base 1:1000"
CLIPS = {
    "uneven": (made(f"{UNEVEN} {X264}"), "mkv"),
    "size changes": (changing("-s 192x108"), "mp4"),
    "tags change": (changing("-colorspace smpte170m -color_range tv"), "mp4"),
    "depth changes": (changing("-pix_fmt yuv444p10le"), "mov"),
    "wide pixels": (made(f"-vf setsar=3/2 {X264}"), "mp4"),
    "turned": (displayed(0, -1, 1, 0), "mkv"),
    "mirrored": (displayed(-1, 0, 0, 1), "mp4"),
}
if EVERYTHING:
    for matrix in (0, 1, -1, 0), (-1, 0, 0, -1), (1, 0, 0, -1), (0, 1, 1, 0), (0, -1, -1, 0):
        CLIPS[f"displayed as {matrix}"] = displayed(*matrix), "mp4"


def outputs(usual):
    return ["mp4", "mkv", "mov", "webm"] if EVERYTHING else [usual]


@pytest.mark.parametrize(
    "kind, ending", [(kind, ending) for kind in CLIPS for ending in outputs(CLIPS[kind][1])]
)
def test_every_frame_that_a_cue_covers_has_it(version, kind, ending):
    clip = CLIPS[kind][0]()
    assert not burn(clip, f"out.{ending}")
    (before, times), (after, new_times) = frames(clip), frames(f"out.{ending}")
    assert new_times == pytest.approx(times, abs=0.001)
    assert_titled(after, times)
    assert np.abs(after[:, :20].astype(int) - before[:, :20]).mean() < 3


@pytest.mark.parametrize("name, ending", [("clip.mp4", "mp4"), ("clip.avi", "mov")])
def test_an_excerpt_from_inside_a_cue_has_it_throughout(version, name, ending):
    burn(made(X264, name)(), f"out.{ending}", "--start", 0.29, "--seconds", 0.4)
    pictures, _ = frames(f"out.{ending}")
    assert len(pictures) == 10
    assert_titled(pictures, 0.32 + np.arange(10) / 25)


def test_titles_lie_inside_a_container_s_crop(version):
    clip = Path(made(f"{X264} -write_crc32 0 -vf setsar=1 -color_range tv")())
    data = clip.read_bytes()
    # PixelCropBottom and a Void take the place of the Colour element.
    at = data.index(b"\x55\xb0", data.index(b"V_MPEG4"))
    size = 3 + (data[at + 2] & 0x7F)
    crop = b"\x54\xaa\x81\x18\xec" + bytes([0x80 + size - 6]) + bytes(size - 6)
    clip.write_bytes(data[:at] + crop + data[at + size :])
    burn(clip, "out.mp4")
    pictures, times = frames("out.mp4")
    reported = b"crop_bottom=24" in tool("ffprobe", "-v", "error", "-show_streams", clip)
    assert pictures.shape[1] == HEIGHT - 24 * reported and (reported or version == "system")
    assert_titled(pictures, times)


def loudness(path, track):
    return np.frombuffer(ffmpeg(f"-i {path} -map 0:a:{track} -ac 1 -f s16le -"), "<i2").std()


SOUNDS = {
    "mixed": ("clip.mkv", "-map 0 -map 1 -map 1 -c:a:0 aac -c:a:1 flac", [], "mp4"),
    "camcorder": ("clip.m2ts", "-ac 2 -c:a pcm_bluray", [], "mov"),
    "surround": ("clip.mkv", "-af aformat=channel_layouts=5.1(side) -c:a ac3", [], "webm"),
    "low mp3": ("clip.mkv", "-ar 8000 -c:a libmp3lame", [], "mp4"),
    "unknown": ("clip.mkv", "-map 0 -map 1 -map 1 -c:a:0 ac3 -c:a:1 aac", [1], "mkv"),
    "only unknown": ("clip.mkv", "-c:a ac3", [1], "mp4"),
}


@pytest.mark.parametrize(
    "kind, ending", [(kind, ending) for kind in SOUNDS for ending in outputs(SOUNDS[kind][3])]
)
def test_every_sound_track_is_audible_or_named_in_a_warning(version, kind, ending):
    name, options, lost, _ = SOUNDS[kind]
    clip = Path(made(f"{SINE} {X264} {options}", name)())
    if lost:
        clip.write_bytes(clip.read_bytes().replace(b"A_AC3", b"A_XYZ"))
    warnings = burn(clip, f"out.{ending}")
    assert warnings.count("left out") == len(lost)
    assert all(f"sound track {number} (unknown) is left out" in warnings for number in lost)
    for track in range(max(options.count("-map 1"), 1) - len(lost)):
        assert loudness(f"out.{ending}", track) > 500


def test_an_excerpt_has_no_sound_from_before_its_start(version):
    clip = made(f"{SINE} {X264} -c:a libopus")()
    burn(clip, "out.webm", "--start", 0.8, "--seconds", 0.3)
    length = tool(FFPROBE, *"-v error -show_entries format=duration -of csv=p=0 out.webm".split())
    assert float(length) == pytest.approx(0.3, abs=0.05)


def test_an_untagged_hd_picture_keeps_its_samples(version):
    clip = made(X264, picture="-f lavfi -i color=c=0x20c040:s=1280x64:d=0.04")()
    burn(clip, "out.mov")
    before, after = (frames(path, "yuv444p10le")[0][0, :, 0, 0] for path in (clip, "out.mov"))
    assert after == pytest.approx(before, abs=3)


@pytest.mark.parametrize("ending", outputs("mp4"))
def test_interlacing_is_kept_or_named_in_a_warning(version, ending):
    clip = made("-vf setfield=tff -flags +ildct+ilme -c:v mpeg2video", "clip.mpg")()
    warnings = burn(clip, f"out.{ending}")
    asked = "-v error -show_entries frame=interlaced_frame,top_field_first -of csv=p=0"
    marked = tool(FFPROBE, *asked.split(), f"out.{ending}").startswith(b"1,1")
    assert (marked, "interlaced" in warnings) == (ending != "webm", ending == "webm")


@pytest.mark.parametrize(
    "name, codec, ending",
    [("clip.mov", "prores_ks -pix_fmt yuva444p10le", "mov"), ("clip.webm", "libvpx-vp9", "webm")],
)
def test_alpha_is_kept(version, name, codec, ending):
    picture = f"-f lavfi -i color=c=0x802030@0.5:s={WIDTH}x{HEIGHT}:d=0.28,format=yuva420p"
    assert not burn(made(f"-c:v {codec}", name, picture)(), f"out.{ending}")
    last = frames(f"out.{ending}", decoder="-c:v libvpx-vp9" * (ending == "webm"))[0][-1]
    assert last[0, 0] == pytest.approx([128, 32, 48, 128], abs=4)
    assert (last.min(axis=2) > 245).sum() > 100


def test_lost_alpha_is_named_in_a_warning():
    assert "alpha is lost" in burn(made("-frames 1 -pix_fmt rgba -c:v png")(), "out.mp4")


# ITU-R BT.2408 puts reference white at 58% of PQ's range and 75% of HLG's.
@pytest.mark.parametrize("transfer, level", [("smpte2084", 0.58), ("arib-std-b67", 0.75)])
def test_white_titles_are_at_reference_white_in_hdr(version, transfer, level):
    tags = f"-colorspace bt2020nc -color_primaries bt2020 -color_trc {transfer}"
    burn(made(f"-frames 7 {X264} -pix_fmt yuv420p10le {tags}")(), "out.mp4")
    luma = frames("out.mp4", "yuv444p10le")[0][-1, 0]
    assert np.median(luma[luma > 500]) == pytest.approx(64 + 876 * level, abs=3)
    picture = streams("out.mp4")[0]
    assert (picture["color_transfer"], picture["pix_fmt"]) == (transfer, "yuv420p10le")


def test_a_missing_encoder_is_named_with_the_remedy(version):
    clip = made(X264)()
    Path("bin").mkdir()
    without_x264 = f'exec {shutil.which("ffmpeg")} "${{@/libx264/libx000}}"'
    Path("bin/ffmpeg").write_text(f"#!/bin/bash\n{without_x264}\n")
    Path("bin/ffmpeg").chmod(0o755)
    path = {"PATH": f"{Path('bin').resolve()}{os.pathsep}{os.environ['PATH']}"}
    message = refusal("title", "--text", "A", "--over", clip, "-o", "out.mp4", env=path)
    assert "libx000" in message and "write a .mov" in message and "apt install ffmpeg" in message
    assert not Path("out.mp4").exists()


MOVING = r"""[Script Info]
ScriptType: v4.00+
PlayResX: 128
PlayResY: 72

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:00.10,0:00:01.10,,,0,0,0,,{\an7\bord0\move(0,30,100,30)\p1}m 0 0 l 20 0 20 20 0 20
"""


def test_moving_text_is_where_it_should_be_at_each_frame_s_own_time(version):
    Path("moving.ass").write_text(MOVING)
    # AAC's lead-in puts the frames between the multiples of their period.
    clip = made(f"{SINE} {X264} -c:a aac")()
    ingle("title", "moving.ass", "--over", clip, "-o", "out.mkv")
    pictures, times = frames("out.mkv")
    white = pictures[:, 40, :, 1] > 144
    shown = (times >= 0.1) & (times < 1.1)
    assert times[0] > 0.01 and white.any(axis=1).tolist() == shown.tolist()
    assert white[shown].argmax(axis=1) == pytest.approx(100 * (times[shown] - 0.1), abs=1)
