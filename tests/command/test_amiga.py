import subprocess

import pytest
from PIL import Image, ImageSequence
from support import SAMPLES, ingle, needs_samples, refusal


@needs_samples
@pytest.mark.parametrize(
    "name", ["aga_pchg_amiga_16cl", "aga_pchg_amiga_64cl", "ocs_pchg_amiga_64cl", "testcard_acbm"]
)
def test_sample_equals_its_reference(name):
    ingle("convert", SAMPLES / f"amiga/{name}.iff", "-o", "out.png")
    expected = Image.open(SAMPLES / f"amiga/{name}.png").convert("RGB")
    assert Image.open("out.png").convert("RGB").tobytes() == expected.tobytes()


@needs_samples
def test_anim_has_the_frames_that_ffmpeg_finds():
    path = SAMPLES / "amiga/color-balls.anim"
    ingle("convert", path, "-o", "out.gif")
    frames = [
        frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(Image.open("out.gif"))
    ]
    raw = ["-vsync", "0", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    expected = subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, *raw])
    assert b"".join(frames) == expected


@pytest.mark.parametrize(
    "data, words",
    [
        (b"FORM\0\0\0\4RGB8", "form RGB8"),
        (b"FORM\0\0\0\x1aANIMFORM\0\0\0\x0eILBMANHD\0\0\0\2\7\0", "ANIM method 7"),
    ],
)
def test_other_forms_and_methods_are_refused_by_name(data, words, tmp_path):
    (tmp_path / "it").write_bytes(data)
    assert words in refusal("info", tmp_path / "it")
