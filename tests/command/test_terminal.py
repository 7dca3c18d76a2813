import base64
import os
import re
import signal
import subprocess
import time
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import INGLE, ingle, rgba, tool, wait_for
from terminals import FRAME_END, TOKEN, Session, draw
from windows import window_of, xdotool

ATTRIBUTES = b"\033[c"
SIXEL = {ATTRIBUTES: b"\033[?62;4;22c"}
KITTY = {b"a=q": b"\033_Gi=1;OK\033\\", ATTRIBUTES: b"\033[?62;22c"}


def save_noise(width, height, colors=256, **options):
    """Writes art.png and gives its RGB."""
    random = np.random.default_rng(1)
    image = Image.fromarray(random.integers(0, colors, (height, width), np.uint8), "P")
    image.putpalette(random.bytes(768))
    image.save("art.png", **options)
    return np.array(image.convert("RGB"))


def first_frame(*arguments, **options):
    with Session(*arguments, **options) as session:
        session.until(session.frames)
        return session


@pytest.mark.parametrize("colors", [3, 256])
def test_cells_match_the_frame_with_no_display_and_no_option(colors):
    expected = save_noise(40, 24, colors)
    assert (first_frame("play", "art.png").screen() == expected).all()


def test_each_frame_of_a_fire_matches_though_only_changes_are_sent():
    fire = "fire", "--preset", "vga", "--size", "40x24", "--frames", 12
    with Session(*fire, "--fps", 10) as session:
        assert session.finish() == 0
    expected = [
        frame[..., :3].tolist() for frame in rgba((40, 24), *fire, "--fps", 10, "--scale", 1)
    ]
    ends = [end.start() for end in re.finditer(re.escape(FRAME_END), session.output)][:-1]
    shown = [expected.index(draw(session.output[:end], 40, 12).tolist()) for end in ends]
    assert len(shown) > 2 and shown == sorted(shown)


def test_small_picture_is_centred_at_a_whole_scale_and_clear_pixels_stay_clear():
    expected = save_noise(9, 7, 4, transparency=0).astype(int)
    expected[np.array(Image.open("art.png")) == 0] = -1
    screen = first_frame("play", "art.png").screen()
    assert (screen[:21, 6:33] == expected.repeat(3, 0).repeat(3, 1)).all()
    assert (screen[21:] == -1).all() and (screen[:, 33:] == -1).all()


def test_true_color_is_exact_in_cells():
    expected = np.random.default_rng(1).integers(0, 256, (72, 120, 3), np.uint8)
    Image.fromarray(expected).save("art.png")
    assert (first_frame("play", "art.png").screen() == expected[1::3, 1::3]).all()


@pytest.mark.parametrize("option", ["--fullscreen", "--smooth", "--renderer gl", "--repeat 2"])
def test_an_option_with_no_effect_is_warned_of(option):
    save_noise(40, 24)
    with Session("play", "art.png", "--display", "terminal", *option.split()) as session:
        session.until(session.frames)
        session.type(b"q")
        assert session.finish() == 0
    assert f"{option.split()[0]} ".encode() in session.output and b"no effect" in session.output


def test_large_picture_shrinks_to_fit():
    expected = save_noise(120, 72)
    assert (first_frame("play", "art.png").screen() == expected[1::3, 1::3]).all()


def test_without_true_color_each_pixel_gets_the_nearest_of_256():
    expected = save_noise(40, 24).astype(int)
    levels = [0, 95, 135, 175, 215, 255]
    table = [(r, g, b) for r in levels for g in levels for b in levels]
    table = np.array(table + [(8 + 10 * i,) * 3 for i in range(24)])
    shown = table[first_frame("play", "art.png", env={"COLORTERM": ""}).screen()[..., 0] - 16]
    best = ((expected[:, :, None] - table) ** 2).sum(-1).min(-1)
    assert (((expected - shown) ** 2).sum(-1) == best).all()


@pytest.mark.parametrize("mode", ["blocks", "sixel", "kitty"])
def test_unchanged_frame_writes_nothing(mode):
    save_noise(40, 24, 8)
    # The range moves, but no pixel uses it.
    with Session(
        "play", "art.png", "--cycle", "100-120@60", "--terminal", mode, "--seconds", 0.4
    ) as session:
        assert session.finish() == 0
    assert session.output.count(b"\033[?2026h") == 1


def test_only_cells_whose_color_changed_are_sent():
    save_noise(40, 24)
    moving = np.isin(np.array(Image.open("art.png")), [1, 2]).reshape(12, 2, 40).any(1).sum()
    with Session("play", "art.png", "--cycle", "1-2@10") as session:
        session.until(lambda: session.frames() > 1)
    second = session.output.split(FRAME_END)[1].decode()
    assert sum(bool(token[3]) for token in TOKEN.finditer(second)) == moving


@pytest.mark.parametrize("preset", ["hearth", "mac"])
def test_fire_fills_the_terminal_and_follows_resizes(preset):
    with Session("fire", "--preset", preset) as session:
        for size in (40, 12), (57, 9), (1, 1), (20, 15):
            session.resize(*size)
            clears = session.output.count(b"\033[2J") + (size != (40, 12))
            session.until(
                lambda: session.frames()
                and session.output.count(b"\033[2J") >= clears
                and (session.screen() >= 0).all()
            )
            latest = session.output[session.output.rfind(b"\033[2J") :]
            assert max(map(int, re.findall(rb"\[(\d+);\d+H", latest))) == size[1]
        session.type(b"q")
        assert session.finish() == 0


@pytest.mark.parametrize(
    "how, status",
    [(b"q", 0), (b"\033", 0), (b"\003", -signal.SIGINT), (signal.SIGTERM, -signal.SIGTERM)],
)
def test_terminal_is_restored(how, status):
    with Session("fire", "--preset", "vga") as session:
        session.until(session.frames)
        (session.type if isinstance(how, bytes) else session.process.send_signal)(how)
        assert session.finish() == status
        session.assert_restored()


def test_error_is_printed_after_the_terminal_is_restored():
    frames = [Image.new("P", (4, 4), index) for index in (1, 2, 3)]
    for frame in frames:
        frame.putpalette(bytes(range(12)))
    frames[0].save("bad.gif", save_all=True, append_images=frames[1:], duration=50, optimize=False)
    data = bytearray(Path("bad.gif").read_bytes())
    data[-8:-2] = b"\xff" * 6
    Path("bad.gif").write_bytes(data)
    with Session("play", "bad.gif") as session:
        assert session.finish() == 1
        session.assert_restored()
    assert session.output.split(b"\033[?1049l")[1].startswith(b"ingle: bad.gif")


@pytest.mark.parametrize("mode", ["blocks", "sixel", "kitty"])
@pytest.mark.parametrize("reader_returns", [True, False])
def test_stalled_reader_and_two_interrupts_leave_nothing_open(mode, reader_returns):
    with Session(
        "fire", "--preset", "mac", "--terminal", mode, size=(200, 50), pixels=(600, 400)
    ) as session:
        session.until(session.frames)
        time.sleep(0.4)
        for _ in range(2):
            session.type(b"\003")
            time.sleep(0.05)
        if not reader_returns:
            session.process.wait(20)
        assert session.finish() == -signal.SIGINT
        session.assert_restored()
    # CAN cancels whatever a dropped backlog cut short.
    ending = session.output.split(b"\030")[-1].decode()
    assert not TOKEN.sub("", ending) and ending.endswith("\033[?1049l")


def test_frames_wait_for_receipts_so_that_a_slow_line_cannot_lag():
    with Session(
        "fire", "--preset", "vga", answers={b"\033[5n": b"\033[0n", ATTRIBUTES: b"\033[?1c"}
    ) as session:
        session.until(lambda: session.frames() > 8)
        session.answers = {}
        time.sleep(0.5)
        session.read()
        unanswered = session.output.count(b"\033[5n") - session.answered[b"\033[5n"]
        assert 0 < unanswered <= 4


def test_keys_pause_show_the_palette_and_save():
    save_noise(40, 24)
    palette = np.array(Image.open("art.png").getpalette()).reshape(16, 16, 3)
    with Session("play", "art.png", "--cycle", "0-255@30") as session:
        session.until(session.frames)
        session.type(b" s")
        session.until(Path("ingle-001.png").exists)
        while session.read(0.3):
            pass
        saved = Image.open("ingle-001.png")
        assert (session.screen() == np.array(saved.convert("RGB"))).all()
        session.type(b"p")
        live = np.array(saved.getpalette()).reshape(palette.shape)
        session.until(lambda: (session.screen()[:16, :16] == live).all())
        session.type(b"Q")
        assert session.finish() == 0
    assert session.output.endswith(b"ingle: saved ingle-001.png\r\n")


def test_saved_file_is_reloaded_and_a_half_saved_one_is_not():
    expected = save_noise(40, 24)
    whole = Path("art.png").read_bytes()
    save_noise(40, 24, 2)
    with Session("play", "art.png") as session:
        session.until(session.frames)
        Path("art.png").write_bytes(whole[: len(whole) // 2])
        assert not session.read(1)
        Path("new.png").write_bytes(whole)
        os.replace("new.png", "art.png")
        session.until(lambda: (session.screen() == expected).all())


def test_animation_cut_short_under_the_player_waits_for_the_next_save():
    ingle("fire", "--size", "160x90", "--frames", 30, "-o", "art.flc")
    whole = Path("art.flc").read_bytes()
    with Session("play", "art.flc") as session:
        session.until(session.frames)
        os.truncate("art.flc", 300)
        while session.read(0.6):
            pass
        session.type(b"p")
        session.read(0.3)
        before = session.frames()
        Path("art.flc").write_bytes(whole)
        session.until(lambda: session.frames() > before + 2)
        session.type(b"q")
        assert session.finish() == 0


def test_kitty_is_chosen_when_offered_and_decodes_to_the_frame():
    expected = save_noise(100, 60)
    output = first_frame("play", "art.png", answers=KITTY, pixels=(200, 132)).output
    chunks = re.findall(rb"\033_G([^;\033]*m=[01]);([^\033]*)\033\\", output)
    keys = dict(pair.split("=") for pair in chunks[0][0].decode().split(","))
    assert (keys["s"], keys["v"], keys["f"], keys["o"]) == ("200", "120", "32", "z")
    assert len(chunks) > 1 and all(len(data) <= 4096 for _, data in chunks)
    assert [head[-1:] for head, _ in chunks] == [b"1"] * (len(chunks) - 1) + [b"0"]
    pixels = zlib.decompress(base64.b64decode(b"".join(data for _, data in chunks)))
    shown = np.frombuffer(pixels, np.uint8).reshape(120, 200, 4)
    assert (shown[..., :3] == expected.repeat(2, 0).repeat(2, 1)).all()


def test_sixel_is_chosen_when_offered_and_imagemagick_reads_it():
    expected = save_noise(100, 61)
    output = first_frame("play", "art.png", answers=SIXEL, pixels=(120, 120)).output
    picture = re.search(rb"\033P.*?\033\\", output, re.S)[0]
    tool("convert", "sixel:-", "shown.png", input=picture)
    # Sixel's colours run from 0 to 100.
    assert np.abs(np.array(Image.open("shown.png").convert("RGB"), int) - expected).max() <= 2


def test_sixel_leaves_the_last_row_of_text_so_that_the_screen_does_not_scroll():
    # Twelve rows of ten pixels each.
    output = first_frame("fire", answers=SIXEL, pixels=(200, 120)).output
    assert re.search(rb'q"1;1;(\d+);(\d+)', output).groups() == (b"200", b"110")


def test_sixel_limits_are_asked_again_after_a_resize():
    limits = b"\033[?2;1;0S"
    answers = {limits: b"\033[?2;0;200;120S", **SIXEL}
    with Session("fire", answers=answers, pixels=(200, 120)) as session:

        def widths():
            return re.findall(rb'q"1;1;(\d+);', session.output)

        session.until(lambda: b"200" in widths())
        answers[limits] = b"\033[?2;0;400;240S"
        session.resize(80, 24, 400, 240)
        session.until(lambda: b"400" in widths())


def test_sixel_is_seen_in_a_real_xterm(display):
    image = Image.new("P", (64, 64), 7)
    image.putpalette([0, 0, 0] * 7 + [255, 0, 255])
    image.save("art.png")
    options = ["-ti", "vt340", "-xrm", "XTerm*numColorRegisters: 256"]
    xterm = subprocess.Popen(
        ["xterm", *options, "-e", INGLE, "play", "art.png", "--scale=3", "--display=terminal"],
        stderr=subprocess.DEVNULL,
    )

    def magenta():
        shot = tool("import", "-window", "root", "-crop", "700x500+0+0", "-depth", 8, "rgb:-")
        return (np.frombuffer(shot, np.uint8).reshape(-1, 3) == [255, 0, 255]).all(1).sum()

    try:
        wait_for(lambda: magenta() == 192 * 192)
    finally:
        xterm.terminate()
        xterm.wait()


def test_a_sixel_fire_follows_an_enlarged_xterm(display):
    options = ["-ti", "vt340", "-xrm", "XTerm*numColorRegisters: 256", "-bg", "#ff00ff"]
    fire = INGLE, "fire", "--preset", "vga", "--display=terminal", "--terminal=sixel"
    with window_of("xterm", *options, "-geometry", "40x12", "-e", *fire) as window:

        def fills(share):
            return (window.shot() != [255, 0, 255]).any(2).mean() > share

        wait_for(lambda: fills(0.5))
        width, height = window.geometry()[2:]
        xdotool("windowsize", "--sync", window.id, width * 3, height * 3)
        # The first picture would cover a ninth, and the rest is black until xterm clears it.
        wait_for(lambda: not fills(0.999) and fills(0.5))


def test_in_tmux_ctrl_z_returns_to_the_shell_and_fg_resumes(tmp_path):
    def tmux(*arguments):
        return tool("tmux", "-u", "-S", "socket", "-f", "/dev/null", *arguments).decode()

    def state():
        return tmux("display-message", "-p", "#{alternate_on} #{cursor_flag}").strip()

    tmux("new-session", "-d", "-x", 60, "-y", 20, "bash --norc --noprofile")
    try:
        tmux("send-keys", f"{INGLE} fire --preset vga", "Enter")
        for leave in "C-z", "q":
            wait_for(lambda: state() == "1 0" and "▀" in tmux("capture-pane", "-p"))
            tmux("send-keys", leave)
            wait_for(lambda: state() == "0 1")
            if leave == "C-z":
                wait_for(lambda: "Stopped" in tmux("capture-pane", "-p"))
                tmux("send-keys", "fg", "Enter")
        assert "[0n" not in tmux("capture-pane", "-p")
    finally:
        tmux("kill-server")
