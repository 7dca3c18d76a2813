"""A file appears whole or not at all, whatever goes wrong."""

import array
import fcntl
import os
import resource
import signal
import stat
import subprocess
import termios
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import INGLE, ingle, refusal, wait_for

FIRE = "fire", "--preset", "mac", "--size", "120x120", "--fps", "50"
STREAMED = ["a.gif", "a.apng", "a.flc", "a.y4m", "a.rgba", "a.pal8", "a.png --sheet 30", "a.mp4"]


def old_file(output):
    """Puts a file where the output, or its second frame, will go."""
    path = Path(output.split()[0].replace("%d", "1"))
    path.write_text("old")
    return path


def assert_only(path):
    assert os.listdir() == [path.name] and path.read_text() == "old"


@contextmanager
def running(*arguments, **options):
    with subprocess.Popen([INGLE, *arguments], stderr=subprocess.PIPE, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def assert_stops(process, number):
    process.send_signal(number)
    assert process.wait(30) == -number and not process.stderr.read()


def is_full(pipe):
    """Whether there are as many bytes in it as there can be, give or take part-filled pages."""
    held = array.array("i", [0])
    fcntl.ioctl(pipe, termios.FIONREAD, held)
    return held[0] > 0.9 * fcntl.fcntl(pipe, fcntl.F_GETPIPE_SZ)


@pytest.mark.parametrize("output", [*STREAMED, "a%d.png"])
def test_a_signal_leaves_the_old_file_and_nothing_else(output):
    old = old_file(output)
    # A fire of 5 taps cannot skip steps, so this would take minutes and write little.
    length = "--taps", "5", "--speed", "100000", "--frames", "1000"
    with running(*FIRE, *length, "-o", *output.split()) as process:
        wait_for(lambda: len(os.listdir()) > 1)
        assert_stops(process, signal.SIGTERM if output == "a.flc" else signal.SIGINT)
    assert_only(old)


@pytest.mark.parametrize("output", [*STREAMED, "a%d.png", "a.png", "a.webm"])
def test_a_full_disk_leaves_the_old_file_and_nothing_else(output):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    old = old_file(output)
    line = refusal(*FIRE, "--frames", 2, "-o", *output.split(), preexec_fn=fill_disk)
    assert "File too large" in line and line.startswith("ingle: a")
    assert_only(old)


@pytest.mark.parametrize("output", STREAMED)
def test_a_full_device_is_reported(output):
    os.symlink("/dev/full", output.split()[0])
    assert "No space left" in refusal(*FIRE, "--frames", 2, "-o", *output.split())
    assert len(os.listdir()) == 1


@pytest.mark.parametrize("kind", ["rgba", "pal8", "y4m"])
@pytest.mark.parametrize("length, status", [((), 0), (("--frames", "500"), 1)])
def test_a_closed_pipe_ends_an_endless_stream_and_fails_one_with_a_length(kind, length, status):
    with running(*FIRE, *length, "-o", "-", "--format", kind, stdout=subprocess.PIPE) as process:
        assert len(process.stdout.read(100)) == 100
        process.stdout.close()
        assert process.wait(30) == status
        assert (
            process.stderr.read() == status * b"ingle: standard output: cannot write: Broken pipe\n"
        )


@pytest.mark.parametrize("threads", ["1", "4"])
def test_one_ctrl_c_ends_a_run_whose_reader_has_stalled(threads):
    environment = {**os.environ, "INGLE_THREADS": threads}
    with running(*FIRE, "-o", "-", stdout=subprocess.PIPE, env=environment) as process:
        wait_for(lambda: is_full(process.stdout))
        assert_stops(process, signal.SIGINT)


def test_an_endless_stream_into_a_file_is_warned_of():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

    for length, warned in ((), True), (("--frames", "1"), False):
        with open("frames", "wb") as file:
            with running(*FIRE, *length, "-o", "-", stdout=file, preexec_fn=limit) as process:
                assert (b"until you stop it or the disk is full" in process.stderr.read()) == warned


def test_one_ctrl_c_ends_a_run_whose_named_pipe_has_stalled():
    os.mkfifo("a.y4m")
    with running(*FIRE, "--frames", "99", "-o", "a.y4m") as process, open("a.y4m") as pipe:
        wait_for(lambda: is_full(pipe))
        assert_stops(process, signal.SIGINT)


def test_an_apng_can_go_down_a_named_pipe():
    ingle(*FIRE, "--frames", 2, "-o", "file.apng")
    os.mkfifo("a.apng")
    with running(*FIRE, "--frames", "2", "-o", "a.apng") as process:
        assert Path("a.apng").read_bytes() == Path("file.apng").read_bytes()
        assert process.wait(30) == 0


@pytest.mark.parametrize("output", ["a.gif", "a%d.png", "a.mp4"])
def test_a_link_is_followed_and_permissions_are_kept(output):
    os.mkdir("there")
    target = old_file("there/old")
    target.chmod(0o640)
    link = Path(output.replace("%d", "1"))
    link.symlink_to(target)
    ingle(*FIRE, "--frames", 2, "-o", output)
    assert link.is_symlink() and os.listdir("there") == ["old"]
    assert target.stat().st_size > 1000 and stat.S_IMODE(target.stat().st_mode) == 0o640


def test_a_link_to_nothing_yet_is_followed_and_a_new_file_obeys_the_umask():
    os.mkdir("here")
    os.symlink("../new.gif", "here/a.gif")
    ingle(*FIRE, "--frames", 1, "-o", "here/a.gif", umask=0o027)
    assert os.path.islink("here/a.gif") and stat.S_IMODE(os.stat("new.gif").st_mode) == 0o640


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write to any file")
@pytest.mark.parametrize("output", ["a.gif", "a%d.png"])
def test_a_write_protected_file_is_not_replaced(output):
    old = old_file(output)
    old.chmod(0o444)
    assert "Permission denied" in refusal(*FIRE, "--frames", 3, "-o", output)
    assert_only(old)


def test_numbered_files_are_all_taken_back_if_one_cannot_be_put_in_place():
    old = old_file("a%d.png")
    os.mkdir("a3.png")
    assert "a3.png: cannot write: Is a directory" in refusal(*FIRE, "--frames", 5, "-o", "a%d.png")
    os.rmdir("a3.png")
    assert_only(old)
