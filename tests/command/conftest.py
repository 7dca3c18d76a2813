import os
import subprocess
from contextlib import closing

import browsers
import pytest

pytest.register_assert_rewrite("support", "terminals")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Each test runs in an empty folder of its own, with no display."""
    monkeypatch.chdir(tmp_path)
    for name in "DISPLAY", "WAYLAND_DISPLAY", "TMUX":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def x_server():
    reader, writer = os.pipe()
    command = f"Xvfb -displayfd {writer} -screen 0 1920x1080x24 -nolisten tcp -noreset".split()
    server = subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL)
    os.close(writer)
    with open(reader) as announcement:
        number = announcement.readline().strip()
    yield f":{number}"
    server.terminate()
    server.wait()


@pytest.fixture
def display(x_server, monkeypatch):
    """Points DISPLAY at a private 1920x1080 X server."""
    monkeypatch.setenv("DISPLAY", x_server)
    return x_server


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    with closing(browsers.Chromium(tmp_path_factory.mktemp("chromium"))) as running:
        yield running


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with closing(browsers.Firefox(tmp_path_factory.mktemp("firefox"))) as running:
        yield running


@pytest.fixture(scope="module")
def webkit(tmp_path_factory, x_server):
    with closing(browsers.WebKit(tmp_path_factory.mktemp("webkit"), x_server)) as running:
        yield running


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def browser(request):
    """Runs a test in each of the three browsers."""
    return request.getfixturevalue(request.param)
