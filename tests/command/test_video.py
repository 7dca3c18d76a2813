"""MP4, WebM and MOV, through ffmpeg."""

import os
from pathlib import Path

import numpy as np
import pytest
from decoders import by_ffmpeg, probe, save_art, save_pbm
from PIL import Image
from support import ingle, refusal

COLORS = [(255, 0, 0), (0, 200, 0), (0, 0, 255), (230, 150, 30)]
ALPHAS = [255, 255, 0, 128]
BARS = "play", "bars.png", "--scale", 16, "--frames", 2


@pytest.fixture(autouse=True)
def bars(isolated):
    image = Image.frombytes("P", (4, 1), bytes(range(4)))
    image.putpalette(np.ravel(COLORS).tolist())
    image.save("bars.png", transparency=bytes(ALPHAS))


def fake_ffmpeg(script):
    """An environment in which ffmpeg is this shell script."""
    os.mkdir("bin")
    Path("bin/ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
    Path("bin/ffmpeg").chmod(0o755)
    return {"PATH": f"{Path('bin').resolve()}:{os.environ['PATH']}"}


def test_mp4_is_tagged_h264_in_bt709_over_black_and_starts_fast():
    ingle(*BARS, "-o", "a.mp4")
    stream = probe("a.mp4")
    assert (stream["codec_name"], stream["pix_fmt"]) == ("h264", "yuv420p")
    assert {stream[f"color_{tag}"] for tag in ("space", "transfer", "primaries")} == {"bt709"}
    data = Path("a.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    shown = np.array(COLORS) * np.array(ALPHAS)[:, None] / 255
    assert np.abs(by_ffmpeg("a.mp4", (64, 16), pixels="rgb24")[:, 8, 8::16] - shown).max() <= 4


@pytest.mark.parametrize("name, decoder", [("a.webm", "libvpx-vp9"), ("a.MOV", "prores")])
def test_webm_and_mov_keep_alpha(name, decoder):
    ingle(*BARS, "-o", name)
    assert probe(name)["color_space"] == "bt709"
    middles = by_ffmpeg(name, (64, 16), "-c:v", decoder)[:, 8, 8::16].astype(int)
    assert len(middles) == 2 and np.abs(middles[..., 3] - ALPHAS).max() <= 2
    assert np.abs(middles[..., :3] - COLORS)[:, [0, 1, 3]].max() <= 4


def test_odd_sides_are_padded_with_a_note_and_small_art_gets_a_hint():
    save_pbm("odd.lbm", np.zeros((201, 321)), [(255, 255, 255)])
    notes = ingle("play", "odd.lbm", "-o", "a.mp4").stderr
    assert "321x201 to 322x202" in notes and "try --scale 4" in notes
    frame = by_ffmpeg("a.mp4", (322, 202), pixels="rgb24")[0]
    assert frame[:201, :321].min() > 235 and max(frame[201].max(), frame[:, 321].max()) < 20
    assert not ingle("play", "odd.lbm", "--scale", 2, "-o", "a.mp4").stderr


def test_repeat_plays_the_loop_again():
    save_art()
    ingle("play", "art.lbm", "--cycle", "4-11@20", "--fps", 25, "--repeat", 3, "-o", "a.mp4")
    stream = probe("a.mp4")
    assert (stream["nb_read_packets"], float(stream["duration"])) == ("30", 1.2)


@pytest.mark.parametrize("name", ["-y.mp4", "pipe:1.mp4", "a b;$(c)'%d.mp4"])
def test_a_name_is_only_a_name(name):
    ingle(*BARS, f"--output={name}")
    assert sorted(os.listdir()) == sorted([name, "bars.png"]) and probe(name)["width"] == 64


@pytest.mark.parametrize(
    "script, words",
    [
        ("echo '[libx264 @ 0x1] no licence' >&2; echo more >&2; exit 1", "failed: no licence"),
        ("cat >/dev/null; exit 3", "failed: it gave no reason"),
        ("exit 0", "failed: it stopped before the last frame"),
        ("yes 'a long log' | head -c 70000 >&2; cat >/dev/null; exit 1", "failed: a long log"),
    ],
)
def test_a_failing_encoder_is_one_line_and_the_old_file_stays(script, words):
    Path("a.mp4").write_text("old")
    options = "play", "bars.png", "--scale", 200, "--frames", 3, "-o", "a.mp4"
    assert refusal(*options, env=fake_ffmpeg(script)) == f"ingle: a.mp4: ffmpeg {words}"
    assert Path("a.mp4").read_text() == "old" and len(os.listdir()) == 3


def test_a_missing_ffmpeg_is_named_with_how_to_get_it():
    assert "apt install ffmpeg" in refusal(*BARS, "-o", "a.mp4", env={"PATH": os.getcwd()})
    assert os.listdir() == ["bars.png"]
