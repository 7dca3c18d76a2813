"""What -o writes, read back by other programs."""

import os
import pty
import resource
import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from decoders import by_ffmpeg, by_pillow, distinct, probe, save_art, save_pbm, visible
from PIL import Image
from support import INGLE, ingle, pal8, refusal, rgba, unsanitized

ART = "play", "art.lbm", "--cycle", "4-11@20"
FIRE = "fire", "--preset", "mac", "--size", "21x13", "--scale", 1
BLENDED = "play", "many.lbm", "--cycle", "0-199@7", "--blend"
CLEAR_FIRE = "fire", "--size", "21x13", "--shape", "torch", "--transparent"
SIZE, DOUBLE = (21, 13), (42, 26)
sources = pytest.mark.parametrize(
    "source", [ART, FIRE, BLENDED, CLEAR_FIRE], ids=["cycling", "fire", "blended", "clear"]
)


@pytest.fixture(autouse=True)
def art(isolated):
    save_art("many.lbm", count=256)
    return save_art()


def test_rgba_is_pal8_looked_up_and_scaling_repeats_pixels(art):
    indices, palettes = pal8(DOUBLE, *ART, "--frames", 9, "--scale", 2)
    assert (indices == art.repeat(2, 0).repeat(2, 1)).all() and len(indices) == 9
    expected = [palette[frame] for frame, palette in zip(indices, palettes)]
    assert (rgba(DOUBLE, *ART, "--frames", 9, "--scale", 2) == expected).all()


@pytest.mark.parametrize(
    "fps, seconds, count", [("60", 0.1, 6), ("30000/1001", 1, 30), (7, 0.3, 3)]
)
def test_raw_output_has_every_frame_that_begins_within_its_length(fps, seconds, count):
    assert len(rgba(SIZE, *ART, "--fps", fps, "--seconds", seconds)) == count


@sources
def test_apng_holds_the_frames_and_their_times(source):
    options = *source, "--scale", 2, "--fps", 40, "--frames", 8
    ingle(*options, "-o", "a.apng")
    expected = visible(distinct(rgba(DOUBLE, *options)))
    frames, durations = by_pillow("a.apng")
    assert np.array_equal(frames, expected) and sum(durations) == 200
    assert np.array_equal(by_ffmpeg("a.apng", DOUBLE), expected)
    assert Image.open("a.apng").mode == ("RGBA" if source is BLENDED else "P")


def test_apng_that_runs_out_of_colours_late_is_still_exact():
    # Its first frames are indexed, one of them filtered and one blended, and must be redone.
    levels = np.cumsum(np.random.default_rng(3).integers(0, 2, (200, 60)), 0) + np.arange(60)
    save_pbm("levels.lbm", levels, [(i, 255 - i, 7 * i % 256) for i in range(256)])
    options = "play", "levels.lbm", "--cycle", "40-79@1", "--blend", "--fps", 7, "--frames", 7
    ingle(*options, "-o", "a.apng")
    assert Image.open("a.apng").mode == "RGBA"
    assert np.array_equal(by_ffmpeg("a.apng", (60, 200)), rgba((60, 200), *options))


def test_two_ranges_make_a_seamless_apng_of_only_their_colours():
    colors = [(8 * i, 255 - i, i) for i in range(32)]
    save_pbm("two.lbm", [range(1, 32)], colors, [(1, 15, 8192), (16, 31, 16384)])
    ingle("play", "two.lbm", "--scale", 3, "-o", "two.apng")
    frames, durations = by_pillow("two.apng")
    assert frames.shape == (240, 3, 93, 4) and sum(durations) == pytest.approx(4000)
    # Step 240 would be step 0 again: 120 and 240 steps are whole turns of 15 and of 16.
    for step, frame in enumerate(frames):
        order = [*np.roll(range(1, 16), step // 2), *np.roll(range(16, 32), step)]
        assert (frame[..., :3] == np.array(colors)[order].repeat(3, 0)).all()


@pytest.mark.parametrize("repeat, plays", [((), 0), (("--repeat", 0), 0), (("--repeat", 3), 3)])
def test_apng_says_how_often_it_plays(repeat, plays):
    ingle(*ART, *repeat, "-o", "a.apng")
    assert Image.open("a.apng").info["loop"] == plays
    assert by_pillow("a.apng")[1] == [50] * 8


def test_apng_delays_that_do_not_fit_keep_the_total():
    ingle("play", "art.lbm", "--cycle", "4-11@30.001", "-o", "a.apng")
    assert sum(by_pillow("a.apng")[1]) == pytest.approx(8000 / 30.001, abs=0.06)


@pytest.mark.parametrize("source", [ART, FIRE], ids=["cycling", "fire"])
def test_flc_holds_each_frame_and_a_ring_frame(source):
    options = *source, "--scale", 3, "--fps", 25, "--frames", 7
    ingle(*options, "-o", "a.flc")
    expected = rgba((63, 39), *options)
    assert np.array_equal(by_ffmpeg("a.flc", (63, 39)), [*expected, expected[0]])
    assert probe("a.flc")["r_frame_rate"] == "25/1"


def test_y4m_is_bt601_over_black():
    options = *CLEAR_FIRE, "--scale", 2, "--fps", "30000/1001", "--frames", 3
    ingle(*options, "-o", "a.y4m")
    data = Path("a.y4m").read_bytes()
    assert data == ingle(*options, "-o", "-", "--format", "y4m").stdout
    header, _, body = data.partition(b"\n")
    assert header.startswith(b"YUV4MPEG2 W42 H26 F30000:1001 Ip A1:1 C444")
    planes = np.frombuffer(body, np.uint8).reshape(3, -1)[:, 6:].reshape(3, 3, 26, 42)
    frames = rgba(DOUBLE, *options) / 255
    shown = frames[..., :3] * frames[..., 3:]
    red, green, blue = np.moveaxis(shown, 3, 0)
    luma = 0.299 * red + 0.587 * green + 0.114 * blue
    expected = 16 + 219 * luma, 128 + 126.4 * (blue - luma), 128 + 159.8 * (red - luma)
    assert np.abs(planes - np.stack(expected, 1)).max() < 1
    assert np.abs(by_ffmpeg("a.y4m", DOUBLE, pixels="rgb24") - 255 * shown).max() < 3


@pytest.mark.parametrize("ending", ["png", "bmp", "pcx", "iff", "LBM"])
def test_a_picture_is_the_frame_at_the_start(ending):
    options = *ART, "--start", 0.11, "--scale", 2
    ingle(*options, "-o", f"a.{ending}")
    assert np.array_equal(by_ffmpeg(f"a.{ending}", DOUBLE), rgba(DOUBLE, *options, "--frames", 1))


def test_numbered_files_count_from_zero_and_the_rest_of_the_name_is_text():
    os.mkdir("%d")
    ingle(*FIRE, "--frames", 11, "-o", "%d/%s%n-%03d.png")
    names = sorted(os.listdir("%d"))
    assert names == [f"%s%n-{i:03}.png" for i in range(11)]
    frames = [by_pillow(f"%d/{name}")[0][0] for name in names]
    assert np.array_equal(frames, rgba(SIZE, *FIRE, "--frames", 11))
    assert "003.png and any after" in ingle(*FIRE, "--frames", 3, "-o", "%d/%s%n-%03d.png").stderr


def test_a_percent_sign_in_a_word_is_no_frame_number():
    ingle(*ART, "-o", "100%done.png")
    assert Image.open("100%done.png").size == SIZE


@sources
def test_a_sheet_has_its_frames_in_rows_and_clear_cells_after_them(source):
    options = *source, "--scale", 2, "--fps", 30, "--frames", 7
    ingle(*options, "--sheet", 3, "-o", "a.png")
    cells = np.concatenate([visible(rgba(DOUBLE, *options)), np.zeros((2, 26, 42, 4))])
    expected = cells.reshape(3, 3, 26, 42, 4).swapaxes(1, 2).reshape(78, 126, 4)
    assert np.array_equal(by_pillow("a.png")[0][0], expected)


def test_a_sheet_of_one_palette_keeps_its_indices():
    ingle(*FIRE, "--frames", 2, "--sheet", 2, "-o", "a.png")
    assert np.array_equal(Image.open("a.png"), np.hstack(pal8(SIZE, *FIRE, "--frames", 2)[0]))


def test_a_sheet_of_cycling_has_a_cell_for_each_step():
    ingle(*ART, "--sheet", 100, "-o", "a.png")
    assert Image.open("a.png").size == (8 * 21, 13)


@pytest.mark.parametrize("aspect, size", [((2, 1), (84, 26)), ((10, 11), (42, 29))])
def test_aspect_stretches_the_short_side_of_a_pixel(aspect, size):
    save_art(aspect=aspect)
    plain = rgba(SIZE, *ART, "--frames", 4)
    columns, rows = ((np.arange(n) * 2 + 1) * m // (2 * n) for n, m in zip(size, SIZE))
    stretched = rgba(size, *ART, "--frames", 4, "--scale", 2, "--aspect")
    assert np.array_equal(stretched, plain[:, rows][:, :, columns])


def test_a_loop_is_one_period_and_repeat_plays_it_again():
    once = rgba(SIZE, *ART, "--loop")
    assert np.array_equal(once, rgba(SIZE, *ART, "--frames", 24))
    assert np.array_equal(rgba(SIZE, *ART, "--repeat", 3), np.concatenate([once] * 3))


def test_a_loop_with_a_length_fits_whole_turns_into_it():
    note = ingle(*ART, "--loop", "--seconds", 1.6 * 1.1, "-o", "a.apng").stderr
    frames, durations = by_pillow("a.apng")
    assert "rates changed" in note and durations == [55] * 32
    assert np.array_equal(frames[:8], frames[24:])


@pytest.mark.parametrize("name", ["a.gif", "a.apng", "a.flc", "a.y4m", "a.png", "a%d.png", "a.mp4"])
def test_stats_count_the_bytes_of_the_files(name):
    errors = ingle(*FIRE, "--frames", 5, "--stats", "-o", name).stderr
    assert f"bytes_written: {sum(p.stat().st_size for p in Path().glob('a[.0-9]*'))}\n" in errors


@pytest.mark.parametrize("name", ["a.gif", "a.apng", "a.y4m", "a.rgba", "a%d.png"])
def test_the_bytes_do_not_depend_on_the_threads(name):
    save_art("big.lbm", (300, 200), 16)
    results = []
    for threads in 1, 2, 5:
        os.mkdir(str(threads))
        for source in ("play", "big.lbm"), ("fire", "--preset", "mac", "--size", "300x200"):
            options = *source, "--scale", 3, "--fps", 20, "--frames", 5
            ingle(
                *options, "-o", f"{threads}/{source[0]}{name}", env={"INGLE_THREADS": str(threads)}
            )
        results.append({path.name: path.read_bytes() for path in Path(str(threads)).iterdir()})
    assert results[0] == results[1] == results[2] and len(results[0]) >= 2


@pytest.mark.parametrize("kind", ["rgba", "y4m", "gif"])
def test_a_fire_and_its_sink_share_one_pool_with_the_same_bytes(kind):
    results = set()
    for threads in 1, 2, 9:
        options = "--size", "1100x620", "--text", "Hi", "--frames", 12, "-o", f"a.{kind}"
        ingle("fire", *options, env={"INGLE_THREADS": str(threads)})
        results.add(Path(f"a.{kind}").read_bytes())
    assert len(results) == 1


@unsanitized
@pytest.mark.parametrize("name", ["a.gif", "a.apng", "a.flc", "a.y4m", "a.png --sheet 100"])
def test_memory_does_not_grow_with_length(name):
    def peak(frames):
        options = *FIRE, "--fps", 50, "--frames", frames, "-o", *name.split()
        # A child of this process would start with its peak, which is larger than the command's.
        command = map(str, ["time", "-f", "%M", INGLE, *options])
        return int(subprocess.run([*command], check=True, stderr=subprocess.PIPE).stderr)

    assert peak(10000) <= 1.2 * peak(1000)


@unsanitized
def test_many_threads_fit_under_a_limit_on_address_space():
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))

    options = "--size", "640x360", "--fps", 50, "--frames", 40, "-o", "a.gif"
    ingle(*FIRE, *options, env={"INGLE_THREADS": "32"}, preexec_fn=limit)
    assert Image.open("a.gif").n_frames == 40


def test_convert_to_y4m_writes_each_frame_once_and_to_video_keeps_the_times():
    frames = [Image.new("L", (2, 2), 255 * i // 2) for i in range(3)]
    frames[0].save("in.gif", save_all=True, append_images=frames[1:], duration=[40, 120, 80])
    assert "evens out" in ingle("convert", "in.gif", "-o", "a.y4m").stderr
    ingle("convert", "in.gif", "--repeat", 2, "-o", "a.mov")
    for name, levels, rate in ("a.y4m", [0, 1, 2], 12.5), ("a.mov", [0, 1, 1, 1, 2, 2] * 2, 25):
        greys = by_ffmpeg(name, (2, 2), pixels="rgb24")[:, 0, 0, 0]
        assert np.round(greys / 127.5).tolist() == levels
        assert Fraction(probe(name)["r_frame_rate"]) == rate


@pytest.mark.parametrize(
    "options, status, words",
    [
        (
            ("-o", "a.avi"),
            2,
            ".gif .apng .webp .flc .y4m .rgba .pal8 .html .htm .mp4 .mkv .webm .mov .sup .png .bmp",
        ),
        (("-o", "a.gif", "--sheet", 2), 2, "end the name in .png"),
        (("-o", "a.mp4", "--repeat", 0), 2, "only a GIF, APNG or WebP plays for ever"),
        (("-o", "a.gif", "--scale", 800), 1, "16800x10400 is over the limit"),
        (("-o", "a.png", "--sheet", 1, "--frames", 2000), 1, "over the output's limit of 1260"),
        (("-o", "a.flc", "--frames", 65536), 1, "limit of 65535"),
        (("-o", "no/a.gif"), 1, "no/a.gif: cannot write: No such file or directory; make its"),
        (("-o", "no/a%d.png"), 1, "make its folder first"),
    ],
)
def test_what_cannot_be_written_is_refused_and_leaves_nothing(options, status, words):
    assert words in refusal(*ART, *options, status=status)
    assert sorted(os.listdir()) == ["art.lbm", "many.lbm"]


def test_a_wrong_count_of_threads_is_named():
    assert "INGLE_THREADS" in refusal(*ART, "-o", "a.gif", status=2, env={"INGLE_THREADS": "0"})


def test_binary_frames_are_not_written_to_a_terminal():
    master, slave = pty.openpty()
    with open(master), open(slave) as terminal:
        assert "--display terminal" in refusal(*ART, "-o", "-", status=2, stdout=terminal)
