"""ingle title: overlays with alpha, and burning into a clip."""

import json
import struct
from pathlib import Path

import numpy as np
import pytest
from support import ingle, refusal, rgba, tool

TITLE = ("title", "--text", "HIT", "--hold", 0.6, "--fade", 0.1, "--font-size", 80)
GREY = "color=c=0x406080:s=256x144:r=30000/1001:d=1"
TAGS = "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"


def ffmpeg(words, *more):
    return tool("ffmpeg", "-v", "error", "-y", *words.split(), *more)


def make_clip(options="", picture=GREY, name="clip.mp4"):
    ffmpeg(f"-f lavfi -i {picture} -f lavfi -i sine=d=1 -preset ultrafast {options} {name}")
    return name


def probe(path):
    """What must survive: the streams' descriptions, every frame's time, and the sound's bytes."""
    entries = (
        "stream=codec_type,width,height,r_frame_rate,nb_frames,duration,sample_aspect_ratio,"
        "pix_fmt,color_space,color_primaries,color_transfer,color_range:stream_side_data=rotation"
        ":packet=codec_type,pts_time,data_hash"
    )
    asked = ("-v", "error", "-show_data_hash", "md5", "-show_entries", entries, "-of", "json")
    found = json.loads(tool("ffprobe", *asked, path))
    video = [float(p["pts_time"]) for p in found["packets"] if p["codec_type"] == "video"]
    sound = [
        (p["pts_time"], p["data_hash"]) for p in found["packets"] if p["codec_type"] == "audio"
    ]
    return found["streams"], sorted(video), sound


def decoded(path, size, decoder=""):
    raw = ffmpeg(f"{decoder} -i {path} -fps_mode passthrough -f rawvideo -pix_fmt rgba -")
    return np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 4).astype(int)


def overlay(size, *options):
    return rgba(size, *TITLE, "--size", "%dx%d" % size, "--fps", "30000/1001", *options)


def assert_burned(output, clip, size, *options):
    """Each frame is the clip's under the overlay's, as worked out here."""
    under, actual = decoded(clip, size), decoded(output, size)
    over = overlay(size, "--frames", len(under), *options)
    alpha = over[..., 3:] / 255
    expected = over[..., :3] * alpha + under[..., :3] * (1 - alpha)
    inked = over[..., 3].any(axis=0)
    assert np.abs(actual[..., 1] - expected[..., 1])[:, inked].mean(axis=1).max() < 6


@pytest.fixture(scope="module")
def upright(tmp_path_factory):
    return make_clip(TAGS, name=tmp_path_factory.mktemp("title") / "clip.mp4")


def test_burning_keeps_length_rate_colour_tags_and_sound(upright):
    assert not ingle(*TITLE, "--over", upright, "-o", "out.mp4").stderr
    assert probe("out.mp4") == probe(upright)
    assert_burned("out.mp4", upright, (256, 144))


@pytest.mark.parametrize(
    "sine, cosine, degrees, output",
    [(1, 0, 90, "out.mp4"), (0, -1, -180, "out.mp4"), (-1, 0, -90, "out.mov")],
)
def test_a_rotated_clip_keeps_its_rotation_and_gets_upright_titles(
    upright, sine, cosine, degrees, output
):
    clip = bytearray(upright.read_bytes())
    matrix = (entry << 16 for entry in (cosine, -sine, 0, sine, cosine))
    struct.pack_into(">5i", clip, clip.rindex(b"tkhd", 0, clip.rindex(b"vmhd")) + 44, *matrix)
    Path("turned.mp4").write_bytes(clip)
    ingle(*TITLE, "--font-size", 60, "--over", "turned.mp4", "-o", output)
    found = probe(output)
    assert {"rotation": degrees} in found[0][0]["side_data_list"]
    assert output == "out.mov" or found == probe("turned.mp4")
    assert_burned(output, "turned.mp4", (144, 256) if sine else (256, 144), "--font-size", 60)
    assert not list(Path().glob(".ingle-*"))


def test_uneven_timestamps_are_kept_and_titles_may_outlast_the_clip():
    clip = make_clip("-fps_mode passthrough", GREY + ",select='lt(n,5)+gt(n,15)'")
    ingle(*TITLE, *["--text", "More"] * 40, "--over", clip, "-o", "out.mp4")
    assert probe("out.mp4")[1:] == probe(clip)[1:]


@pytest.mark.parametrize(
    "options, output",
    [
        ("-colorspace bt2020nc -pix_fmt yuv420p10le", "out.mp4"),
        ("-colorspace smpte170m -pix_fmt yuvj420p", "out.webm"),
        ("-c:v png", "out.mov"),
    ],
)
def test_titles_keep_their_colour_in_any_matrix_range_and_depth(options, output):
    ffmpeg(f"-f lavfi -i {GREY} -frames 1 {options} clip.mkv")
    block = ("--text", "█", "--font-size", 80, "--fill", "#20c040", "--fade", 0)
    ingle("title", *block, "--over", "clip.mkv", "-o", output)
    assert decoded(output, (256, 144))[0, 80, 128, :3] == pytest.approx([32, 192, 64], abs=4)


def test_start_and_length_cut_the_clip_and_its_titles_alike():
    clip = make_clip(picture="color=c=black:s=256x144:r=20:d=1")
    ingle(*TITLE, "--over", clip, "--start", 0.4, "--seconds", 0.4, "-o", "out.mp4")
    brightest = decoded("out.mp4", (256, 144))[..., 1].max(axis=(1, 2))
    assert brightest == pytest.approx([255, 255, 255, 128, 0, 0, 0, 0], abs=25)


def test_what_must_change_is_noted():
    clip = make_clip("-c:v ffv1 -c:a pcm_s16le", "testsrc=s=161x91:d=0.3", "clip.mkv")
    notes = ingle(*TITLE, "--over", clip, "-o", "out.mp4").stderr
    assert "even" in notes and "pcm_s16le" in notes
    picture, sound = probe("out.mp4")[0]
    assert (picture["width"], picture["height"], sound["codec_type"]) == (162, 92, "audio")


def test_a_bad_clip_is_named_and_leaves_the_old_output():
    Path("out.mp4").write_text("old")
    Path("-bad clip.mp4").write_text("not a video")
    assert "-bad clip.mp4: " in refusal(*TITLE, "--over=-bad clip.mp4", "-o", "out.mp4")
    ffmpeg("-f lavfi -i sine=d=0.1 sound.wav")
    assert "no picture" in refusal(*TITLE, "--over", "sound.wav", "-o", "out.mp4")
    assert "--fps" in refusal(*TITLE, "--over", "x", "--fps", 25, "-o", "out.mp4", status=2)
    assert "lost" in refusal(*TITLE, "--over", "./out.mp4", "-o", "out.mp4", status=2)
    assert Path("out.mp4").read_text() == "old"


@pytest.mark.parametrize("name, decoder", [("out.mov", ""), ("out.webm", "-c:v libvpx-vp9")])
def test_an_overlay_for_an_editor_keeps_its_alpha(name, decoder):
    ingle(*TITLE, "--size", "256x144", "--fps", "30000/1001", "-o", name)
    actual, expected = decoded(name, (256, 144), decoder), overlay((256, 144))
    assert np.abs(actual[..., 3] - expected[..., 3]).mean(axis=(1, 2)).max() < 1


def test_start_in_a_transport_stream_loses_no_frames():
    ffmpeg("-f lavfi -i color=c=0x406080:s=256x144:r=10:d=2 -c:v libx264 clip.ts")
    ingle(*TITLE, "--over", "clip.ts", "--start", 0.3, "-o", "out.mp4")
    titled = decoded("out.mp4", (256, 144)).max(axis=(1, 2))[:, 0] > 200
    assert titled.tolist() == [True] * 3 + [False] * 14
