"""Drives a real Chromium, Firefox or WebKitGTK, on files and on servers of a test's own.

Needs Debian's chromium, chromium-driver, firefox-esr, webkit2gtk-driver and xvfb. All three
browsers take the commands of W3C WebDriver: two over HTTP, Firefox over its own Marionette.

The fixtures `chromium`, `firefox`, `webkit` and `browser` (each of the three in turn) give a
browser that a module's tests share:

    def test_the_button_counts(browser):
        browser.open(Path("counter.html"))
        browser.click("button")
        browser.wait("return document.querySelector('output').value == arguments[0]", "1")
"""

import base64
import contextlib
import functools
import http.client
import http.server
import json
import os
import shutil
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

PATIENCE = 60  # seconds; only a failing test waits so long
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Alt": "\ue00a",
    "Escape": "\ue00c",
    "Space": " ",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
    "Delete": "\ue017",
    "F11": "\ue03b",
    "F12": "\ue03c",
}

Point = tuple[float, float]
Target = str | dict[str, str]  # a CSS selector, or an element that a script returned


class BrowserError(Exception):
    pass


def until(ready: Callable[[], Any], what: str) -> Any:
    """Calls `ready` until it returns something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := ready()):
        if time.monotonic() > deadline:
            raise BrowserError(f"gave up waiting for {what}")
        time.sleep(0.03)
    return result


def program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise BrowserError(f"{names[0]} is not on PATH")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def connect(port: int) -> socket.socket | None:
    try:
        return socket.create_connection(("127.0.0.1", port), 2 * PATIENCE)
    except ConnectionRefusedError:
        return None


class Browser:
    """A running browser. All that it writes goes under `home`."""

    name = ""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.downloads = home / "downloads"
        self.downloads.mkdir()

    def launch(self, command: list[str], **variables: str) -> None:
        kept = {k: v for k, v in os.environ.items() if not k.startswith("XDG_")}
        with open(self.home / "log.txt", "w") as log:
            self.process = subprocess.Popen(
                command,
                env=kept | {"HOME": str(self.home)} | variables,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def close(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def send(self, command: str, **parameters: Any) -> Any:
        """Sends a WebDriver command, by its name in Marionette."""
        raise NotImplementedError

    def open(self, page: Path | str) -> None:
        """Loads a file or an address, with no key or button held."""
        self.send("ReleaseActions")
        self.send("Navigate", url=page.resolve().as_uri() if isinstance(page, Path) else page)

    def reload(self) -> None:
        self.send("Refresh")

    def run(self, script: str, *arguments: Any) -> Any:
        """Runs the body of an async function in the page, and returns its result."""
        call = f"return (async function () {{\n{script}\n}})(...arguments)"
        return self.send("ExecuteScript", script=call, args=arguments)

    def wait(self, script: str, *arguments: Any) -> Any:
        """Runs a script until it returns something true."""
        return until(lambda: self.run(script, *arguments), script)

    def find(self, target: Target) -> dict[str, str]:
        """Waits for an element to exist."""
        if isinstance(target, str):
            target = self.wait("return document.querySelector(arguments[0])", target)
        assert isinstance(target, dict)
        return target

    def text(self, target: Target) -> str:
        return str(self.run("return arguments[0].textContent", self.find(target)))

    def box(self, target: Target) -> dict[str, float]:
        """The x, y, width and height of an element in the viewport."""
        script = "return arguments[0].getBoundingClientRect().toJSON()"
        return dict(self.run(script, self.find(target)))

    def click(self, target: Target) -> None:
        """Scrolls to an element and clicks it. Fails if it is hidden or covered."""
        self.send("ElementClick", id=self.find(target)[ELEMENT])

    def type(self, target: Target, text: str) -> None:
        self.send("ElementSendKeys", id=self.find(target)[ELEMENT], text=text)

    def choose_files(self, target: Target, *files: Path) -> None:
        self.type(target, "\n".join(str(file.resolve()) for file in files))

    def point(self, *actions: dict[str, Any], kind: str = "mouse") -> None:
        """Performs WebDriver's pointer actions with the "mouse" or by "touch"."""
        source = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}}
        self.send("PerformActions", actions=[source | {"actions": actions}])

    def drag(self, *points: Point, kind: str = "mouse", button: int = 0) -> None:
        """Presses at the first point of the viewport and lets go at the last. One is a click."""
        first, *rest = (move_to(point) for point in points)
        down, up = ({"type": f"pointer{way}", "button": button} for way in ("Down", "Up"))
        if rest and kind == "touch":
            # A finger that lifts while it moves starts a fling, and the next tap only stops that.
            rest.append({"type": "pause", "duration": 250})
        self.point(first, down, *rest, up, kind=kind)

    def keys(self, down: tuple[str, ...] = (), up: tuple[str, ...] = ()) -> None:
        """Holds some keys and then lets some go. A key is a character or a name in KEYS."""
        steps = [("keyDown", key) for key in down] + [("keyUp", key) for key in up]
        actions = [{"type": way, "value": KEYS.get(key, key)} for way, key in steps]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def press(self, *chord: str) -> None:
        """Presses keys together, as in press("Control", "z")."""
        self.keys(down=chord, up=chord[::-1])

    def resize(self, width: int, height: int) -> None:
        """Sets the size of the viewport. Only Chromium's can be less than 500 wide."""
        width = max(width, 500)  # WebKitGTK waits for ever for a size that its toolbar forbids
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("SetWindowRect", width=width + frame[0], height=height + frame[1])

    def screenshot(self, file: Path) -> Path:
        """Saves the viewport as a PNG."""
        file.write_bytes(base64.b64decode(self.send("TakeScreenshot", full=False)))
        return file

    def download(self, pattern: str = "*") -> Path:
        """Waits for a download and moves it to the current folder. Not in WebKitGTK."""

        def finished() -> list[Path]:
            files = list(self.downloads.iterdir())
            if any(f.suffix in (".part", ".crdownload") or f.name[0] == "." for f in files):
                return []
            return [f for f in files if f.match(pattern) and f.stat().st_size]

        file = until(finished, f"a download of {pattern}")[0]
        return Path(shutil.move(file, file.name))


def move_to(point: Point) -> dict[str, Any]:
    return {"type": "pointerMove", "x": round(point[0]), "y": round(point[1]), "duration": 0}


class DrivenBrowser(Browser):
    """A browser behind a WebDriver server."""

    ROUTES = {
        "Navigate": "POST url",
        "Refresh": "POST refresh",
        "ExecuteScript": "POST execute/sync",
        "ElementClick": "POST element/{id}/click",
        "ElementSendKeys": "POST element/{id}/value",
        "PerformActions": "POST actions",
        "ReleaseActions": "DELETE actions",
        "SetWindowRect": "POST window/rect",
        "TakeScreenshot": "GET screenshot",
    }

    def start(self, driver: str, capabilities: dict[str, Any], **variables: str) -> None:
        self.port = free_port()
        self.launch([program(driver), f"--port={self.port}"], **variables)
        try:
            until(lambda: connect(self.port), driver).close()
            wanted = {"capabilities": {"alwaysMatch": capabilities}}
            self.session = "/session/" + self.request("POST", "/session", wanted)["sessionId"]
        except BaseException:
            self.close()
            raise

    def request(self, method: str, path: str, body: dict[str, Any]) -> Any:
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=2 * PATIENCE)
        with contextlib.closing(link):
            link.request(method, path, json.dumps(body).encode() if method == "POST" else None)
            response = link.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise BrowserError(f"{value['error']}: {value['message']}")
        return value

    def send(self, command: str, **parameters: Any) -> Any:
        method, path = self.ROUTES[command].format(**parameters).split()
        return self.request(method, f"{self.session}/{path}", parameters)


class Chromium(DrivenBrowser):
    name = "chromium"

    def __init__(self, home: Path) -> None:
        super().__init__(home)
        flags = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
            --disable-background-networking --disable-component-update --disable-dev-shm-usage
            --force-color-profile=srgb""".split()
        flags += [f"--user-data-dir={home / 'profile'}"]
        flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags += ["--no-sandbox"]
        settings = {
            "download.default_directory": str(self.downloads),
            "profile.default_content_setting_values.automatic_downloads": 1,
        }
        options = {"binary": program("chromium"), "args": flags, "prefs": settings}
        logs = {"browser": "SEVERE", "performance": "INFO"}
        self.start("chromedriver", {"goog:chromeOptions": options, "goog:loggingPrefs": logs})
        self.resize(1280, 800)
        self.open("about:blank")
        self.requests()  # those of the browser's own first page

    def devtools(self, method: str, **parameters: Any) -> Any:
        body = {"cmd": method, "params": parameters}
        return self.request("POST", f"{self.session}/goog/cdp/execute", body)

    def resize(self, width: int, height: int, phone: bool = False, density: float = 1) -> None:
        """A phone has a touch screen and heeds the page's viewport tag."""
        screen = {"width": width, "height": height, "deviceScaleFactor": density, "mobile": phone}
        self.devtools("Emulation.setDeviceMetricsOverride", **screen)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=phone)

    def log(self, kind: str) -> list[str]:
        entries = self.request("POST", f"{self.session}/se/log", {"type": kind})
        return [entry["message"] for entry in entries]

    def errors(self) -> list[str]:
        """The console's errors and uncaught exceptions since the last call."""
        return self.log("browser")

    def requests(self) -> list[str]:
        """The addresses that pages have asked for since the last call."""
        events = [json.loads(entry)["message"] for entry in self.log("performance")]
        sent = [event for event in events if event["method"] == "Network.requestWillBeSent"]
        return [event["params"]["request"]["url"] for event in sent]


class WebKit(DrivenBrowser):
    name = "webkit"

    def __init__(self, home: Path, display: str) -> None:
        super().__init__(home)
        software = {"LIBGL_ALWAYS_SOFTWARE": "1", "NO_AT_BRIDGE": "1"}
        self.start("WebKitWebDriver", {}, DISPLAY=display, GDK_BACKEND="x11", **software)
        self.resize(1280, 800)


class Firefox(Browser):
    name = "firefox"

    def __init__(self, home: Path) -> None:
        super().__init__(home)
        settings = {
            "marionette.port": 0,
            "browser.download.folderList": 2,
            "browser.download.dir": str(self.downloads),
            "browser.download.alwaysOpenPanel": False,
            # With no names to look up and no services, Firefox stays on this computer.
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "network.proxy.type": 0,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "datareporting.policy.dataSubmissionEnabled": False,
        }
        profile = home / "profile"
        profile.mkdir()
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items()]
        (profile / "user.js").write_text("".join(lines))
        flags = ["--headless", "--marionette", "--no-remote", "--profile", str(profile)]
        self.launch([program("firefox-esr", "firefox"), *flags])
        try:
            note = profile / "MarionetteActivePort"
            port = int(until(lambda: note.exists() and note.read_text(), "Firefox"))
            self.link = until(lambda: connect(port), "Marionette").makefile("rwb")
            self.receive()  # the greeting
            self.send("NewSession")
            self.resize(1280, 800)
        except BaseException:
            self.close()
            raise

    def resize(self, width: int, height: int) -> None:
        # A bar with a notice may wrap at the new width, and so take more of the height.
        for _ in range(2):
            super().resize(width, height)

    def receive(self) -> Any:
        """A message is its length in decimal, a colon, and JSON."""
        length = b""
        while (digit := self.link.read(1)).isdigit():
            length += digit
        if not length:
            raise BrowserError("Firefox has ended")
        return json.loads(self.link.read(int(length)))

    def send(self, command: str, **parameters: Any) -> Any:
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.link.write(b"%d:%s" % (len(message), message))
        self.link.flush()
        _, _, error, result = self.receive()
        if error:
            raise BrowserError(f"{error['error']}: {error['message']}")
        return result.get("value") if result else None


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: Any) -> None:
        pass


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    """Serves a folder on this computer, and gives its address, which ends in a slash."""
    handler = functools.partial(QuietHandler, directory=str(folder.resolve()))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
