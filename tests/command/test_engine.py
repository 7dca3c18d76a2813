"""--engine: its files, and what LÖVE, Godot and OpenGL draw with them."""

import ctypes
import json
import os
import re
import resource
import shutil
import signal
import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import ROOT, ingle, pal8, refusal, rgba, unsanitized

MILL = ROOT / "docs/images/mill.png"
SIZE = Image.open(MILL).size
TIMES = 0.25, 1.7, 86402.9


@pytest.fixture(scope="module")
def shows(tmp_path_factory):
    """For each kind of motion, the arguments of `ingle play`, and its frames at TIMES."""
    folder = tmp_path_factory.mktemp("shows")
    cycling, fitted, day, clip = (folder / name for name in ("c.png", "f.png", "d.png", "c.gif"))
    water = "--flow", "color=58a8d4+86d0ea+b9ecf0+eefefc", "--ripple", "at=110:100"
    ingle("animate", MILL, *water, "-o", cycling)
    ingle("animate", MILL, *water, "--day", "auto", "--lit", "color=ffd84a", "-o", day)
    ingle("play", cycling, "--fps", 10, "--frames", 7, "-o", clip)
    ingle("fit", clip, "-o", fitted)
    plays = {
        "cycling": [cycling],
        "fitted": [fitted],
        "day": [day, "--day-length", 8, "--time", "15:00", "--loop"],
        "clear": [cycling, "--key", "ffd84a"],
    }
    found = {}
    for name, play in plays.items():
        frames = [
            rgba(SIZE, "play", *play, "--start", time)[0] for time in TIMES if "--loop" in play
        ]
        frames = frames or [
            rgba(SIZE, "play", *play, "--start", t, "--frames", 1)[0] for t in TIMES
        ]
        assert len({frame.tobytes() for frame in frames}) == len(TIMES)
        found[name] = play, frames
    return found


def export(shows, engine):
    for name, (play, _) in shows.items():
        ingle("play", *play, "--engine", engine, "-o", name)


def assert_shown(shows, shot):
    """`shot(name, number)` is what was drawn, on black, at that one of TIMES."""
    for name, (_, frames) in shows.items():
        for number, frame in enumerate(frames):
            on_black = frame[..., :3] * (frame[..., 3:] // 255)
            assert np.array_equal(shot(name, number)[..., :3], on_black), (name, TIMES[number])


def saved_shot(name, number):
    return np.asarray(Image.open(f"{name}-{number}.png").convert("RGB"))


def launch(*command):
    home = {name: os.getcwd() for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    result = subprocess.run(command, env={**os.environ, **home}, capture_output=True, timeout=120)
    said = (result.stdout + result.stderr).decode()
    assert result.returncode == 0 and not re.search("SCRIPT ERROR|SHADER ERROR", said), said


# It runs each folder's own main.lua, and saves what the window shows.
LOVE_DRIVER = """
function love.errorhandler(message) print(message) os.exit(1) end
function love.run()
  local newImage = love.graphics.newImage
  for name in ("%s"):gmatch("%%S+") do
    love.graphics.newImage = function(path, ...) return newImage(name .. "/" .. path, ...) end
    package.loaded.picture = require(name .. ".picture")
    require(name .. ".main")
    love.load()
    local now = 0
    for number, time in ipairs({%s}) do
      love.event.pump()
      love.update(time - now)
      now = time
      love.graphics.clear(0, 0, 0, 1)
      love.draw()
      love.graphics.captureScreenshot(function(shot)
        local file = io.open(name .. "-" .. number - 1 .. ".png", "wb")
        file:write(shot:encode("png"):getString())
        file:close()
      end)
      love.graphics.present()
    end
  end
  return function() return 0 end
end
"""


@unsanitized
def test_love_shows_what_play_does(shows, display):
    export(shows, "love")
    Path("main.lua").write_text(LOVE_DRIVER % (" ".join(shows), ",".join(map(str, TIMES))))
    Path("conf.lua").write_text("function love.conf(t) t.modules.audio = false end")
    launch("love", ".")
    assert_shown(shows, saved_shot)


GODOT_DRIVER = """extends SceneTree
func _initialize():
    VisualServer.set_default_clear_color(Color.black)
    root.set_hdr(false)  # Reading half floats back rounds them down.
    yield(self, "idle_frame")
    for name in %s:
        var picture = load("res://" + name + "/picture.tscn").instance()
        picture.texture = texture(name + "/index.png")
        picture.material.set_shader_param("palettes", texture(name + "/palettes.png"))
        picture.speed = 0
        root.add_child(picture)
        var times = %s
        for number in times.size():
            picture.time = times[number]
            for _frame in 3:
                yield(self, "idle_frame")
            var shot = root.get_texture().get_data()
            shot.flip_y()
            shot.save_png(name + "-" + str(number) + ".png")
        picture.free()
    quit()

func texture(path):
    var image = Image.new()
    image.load(path)
    var made = ImageTexture.new()
    made.create_from_image(image, Texture.FLAG_FILTER)
    return made
"""

# Debian has only Godot 3, which spells these otherwise. The shader is used as it is written.
GODOT_3 = {
    "Sprite2D": "Sprite",
    "@export": "export",
    "shader_parameter": "shader_param",
    "format=3": "format=2",
    "gdshader": "shader",
    r'id="(\d)"': r"id=\1",
    r'Resource\("(\d)"\)': r"Resource(\1)",
    # Only the editor imports textures, so the driver loads them.
    r".*(Texture2D|ExtResource\([23]\)|texture_filter).*\n": "",
}


@unsanitized
def test_godot_shows_what_play_does(shows, display):
    export(shows, "godot")
    for name in shows:
        shutil.copy(f"{name}/picture.gdshader", f"{name}/picture.shader")
        for path in Path(name, "picture.tscn"), Path(name, "picture.gd"):
            text = path.read_text()
            for pattern, older in GODOT_3.items():
                text = re.sub(pattern, older, text)
            path.write_text(text)
    window = "window/size/width=%d\nwindow/size/height=%d\n" % SIZE
    Path("project.godot").write_text(f"config_version=4\n[display]\n{window}")
    Path("driver.gd").write_text(GODOT_DRIVER % (json.dumps(list(shows)), list(TIMES)))
    launch("godot3", "--video-driver", "GLES3", "--audio-driver", "Dummy", "-s", "driver.gd")
    assert_shown(shows, saved_shot)


class OpenGL:
    """A context with no window, from Mesa's EGL, as large as the mill."""

    def __init__(self, embedded):
        def ints(*values):
            return (ctypes.c_int * len(values))(*values)

        egl = self.egl = ctypes.CDLL("libEGL.so.1")
        for name in "GetPlatformDisplay", "CreateContext", "CreatePbufferSurface", "GetProcAddress":
            getattr(egl, "egl" + name).restype = ctypes.c_void_p
        surfaceless, end = 0x31DD, 0x3038
        display = ctypes.c_void_p(egl.eglGetPlatformDisplay(surfaceless, None, None))
        assert egl.eglInitialize(display, None, None)
        egl.eglBindAPI(0x30A0 if embedded else 0x30A2)
        config = ctypes.c_void_p()
        pbuffer_of_rgba8 = ints(0x3033, 1, 0x3040, 4 if embedded else 8, 0x3021, 8, end)
        egl.eglChooseConfig(display, pbuffer_of_rgba8, ctypes.byref(config), 1, ints(0))
        version = ints(0x3098, 3, end) if embedded else None
        context = ctypes.c_void_p(egl.eglCreateContext(display, config, None, version))
        size = ints(0x3057, SIZE[0], 0x3056, SIZE[1], end)
        surface = ctypes.c_void_p(egl.eglCreatePbufferSurface(display, config, size))
        assert egl.eglMakeCurrent(display, surface, surface, context)

    def __getattr__(self, name):
        return ctypes.CFUNCTYPE(ctypes.c_int)(self.egl.eglGetProcAddress(b"gl" + name.encode()))


@unsanitized
@pytest.mark.parametrize("version", ["", "110", "330 core", "300 es"])
def test_plain_shader_shows_what_play_does(shows, version):
    export(shows, "glsl")
    gl = OpenGL(embedded=version in ("", "300 es"))
    texture_2d, rgba8 = 0x0DE1, (0x1908, 0x1401)
    given, passed = ("in", "out") if version.startswith("3") else ("attribute", "varying")
    vertex = f"""{given} vec2 corner; {passed} vec2 uv;
        void main() {{ uv = corner; gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0); }}"""

    def shot(name, number):
        program = gl.CreateProgram()
        for kind, text in (0x8B31, vertex), (0x8B30, Path(name, "picture.frag").read_text()):
            shader = gl.CreateShader(kind)
            source = ctypes.c_char_p(((version and f"#version {version}\n") + text).encode())
            gl.ShaderSource(shader, 1, ctypes.byref(source), None)
            gl.CompileShader(shader)
            gl.AttachShader(program, shader)
        gl.LinkProgram(program)
        gl.UseProgram(program)
        for unit, (uniform, file) in enumerate([(b"indices", "index"), (b"palettes", "palettes")]):
            image = Image.open(f"{name}/{file}.png").convert("RGBA")
            gl.ActiveTexture(0x84C0 + unit)
            gl.BindTexture(texture_2d, 1 + unit)
            gl.TexImage2D(texture_2d, 0, rgba8[0], *image.size, 0, *rgba8, image.tobytes())
            for scaling in 0x2800, 0x2801:
                gl.TexParameteri(texture_2d, scaling, 0x2600)
            gl.Uniform1i(gl.GetUniformLocation(program, uniform), unit)
        time = TIMES[number] % json.loads(Path(name, "ingle.json").read_text())["seconds"]
        gl.Uniform1f(gl.GetUniformLocation(program, b"time"), ctypes.c_float(time))
        triangle = (ctypes.c_float * 6)(0, 0, 2, 0, 0, 2)
        gl.VertexAttribPointer(0, 2, 0x1406, 0, 0, triangle)
        gl.EnableVertexAttribArray(0)
        gl.DrawArrays(4, 0, 3)
        pixels = ctypes.create_string_buffer(SIZE[0] * SIZE[1] * 4)
        gl.ReadPixels(0, 0, *SIZE, *rgba8, pixels)
        assert gl.GetError() == 0
        drawn = np.frombuffer(pixels, np.uint8).reshape(SIZE[1], SIZE[0], 4)
        return drawn * (drawn[..., 3:] // 255)

    assert_shown(shows, shot)


def ramp(shift=0):
    image = Image.fromarray(np.arange(256, dtype="u1").reshape(16, 16), "P")
    image.putpalette([(i * step + shift) % 256 for i in range(256) for step in (1, 3, 7)])
    return image


def strip(*arguments):
    """The loop's length, its palettes and the warnings."""
    said = ingle("play", *arguments, "--engine", "glsl", "-o", "out").stderr
    about = json.loads(Path("out/ingle.json").read_text())
    palettes = np.asarray(Image.open("out/palettes.png"))
    assert palettes.shape == (about["rows"], 256, 4)
    return about["seconds"], palettes, said


@pytest.mark.parametrize(
    "options, seconds, rows",
    [
        ("", 1, 1),
        ("--palette blue --cycle 0-7@4", 2, 8),
        ("--cycle 0-3@4 --cycle 4-9@-6", 1, 12),
        ("--cycle 0-6@7 --cycle 10-20@11 --cycle 30-42@13", 1, 1001),
        ("--cycle 0-6@1 --cycle 10-20@1", 77, 77),
        ("--cycle 0-3@4 --speed 4", 0.25, 4),
        ("--cycle 0-7@8 --blend", 1, 120),
        ("--cycle 0-3@4 --seconds 3", 3, 12),
        ("--cycle 0-3@4 --fps 8", 1, 8),
        ("--cycle 3,9,7@11", 3 / 11, 3),
    ],
)
def test_each_step_falls_on_a_row(options, seconds, rows):
    ramp().save("ramp.png")
    length, palettes, said = strip("ramp.png", *options.split())
    assert (length, len(palettes), said) == (pytest.approx(seconds), rows, "")
    index = Image.open("out/index.png")
    assert index.mode == "L" and index.tobytes() == bytes(range(256))
    options = re.sub(r"--(seconds|fps) \d", "", options).split()
    rate = Fraction(rows / seconds).limit_denominator(100)
    played = pal8((16, 16), "play", "ramp.png", *options, "--fps", rate, "--frames", 2 * rows)[1]
    assert np.array_equal(played, np.concatenate([palettes, palettes]))


def test_steps_between_rows_are_as_near_as_it_says():
    ramp().save("ramp.png")
    rates = 17, 19, 23
    _, palettes, said = strip(
        "ramp.png", *(f"--cycle={n * n // 5}-{n * n // 5 + n - 1}@{n}" for n in rates)
    )
    rows = len(palettes)
    late = max(-Fraction(step, n) % Fraction(1, rows) for n in rates for step in range(n))
    stated = float(re.search(r"up to (\S+) ms late", said)[1])
    assert rows <= 4096 and stated - 0.1 <= late * 1000 <= stated


def test_a_day_stands_at_its_hour_unless_it_has_a_length(shows):
    day = shows["day"][0][0], "--time", "21:00"
    palettes = strip(*day)[1]
    assert np.array_equal(palettes[0], pal8(SIZE, "play", *day, "--frames", 1)[1][0])
    for blend in [], ["--blend"]:
        seconds, palettes, said = strip(*day, "--day-length", 3600, *blend)
        assert (seconds, len(palettes)) == (3600, 16384) and "some are missed" in said


def test_an_animation_may_change_only_its_palette():
    for number in range(3):
        ramp(number).save(f"frame{number}.png")
    palettes = strip("frame%d.png")[1]
    assert palettes[:, 0, 0].tolist() == [0, 1, 2]
    ramp().rotate(90).save("frame3.png")
    assert "ingle fit" in refusal("play", "frame%d.png", "--engine", "love", "-o", "new")
    assert not Path("new").exists()


def test_true_color_and_maps_are_refused_with_a_remedy():
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (32, 32, 3), "u1")).save("rgb.png")
    Path("map.tmx").write_text('<?xml version="1.0"?><map width="1" height="1"></map>')
    for name in "rgb.png", "map.tmx":
        assert "ingle fit" in refusal("play", name, "--engine", "godot", "-o", "out")
    assert len(strip("rgb.png", "--colors", 256)[1]) == 1


@pytest.mark.parametrize("output", ["", "-o -", "-o new.gif", "-o index.png", "-o .", "-o game"])
def test_nothing_is_written_over(output):
    ramp().save("index.png")
    Path("game").mkdir()
    Path("game/main.lua").write_text("mine")
    refusal("play", "index.png", "--engine", "love", *output.split(), status=2)
    assert sorted(map(str, Path().rglob("*"))) == ["game", "game/main.lua", "index.png"]
    assert Image.open("index.png").mode == "P"


def test_files_appear_together_or_not_at_all():
    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600))

    ramp().save("ramp.png")
    refusal("play", "ramp.png", "--engine", "love", "-o", "a/b", preexec_fn=small_disk)
    assert not Path("a").exists()
    ingle("play", "ramp.png", "--engine", "glsl", "-o", "a/b")
    Path("a/b/picture.lua").mkdir()
    before = {path: path.is_dir() or path.read_bytes() for path in Path("a/b").iterdir()}
    assert "picture.lua" in refusal("play", MILL, "--engine", "love", "-o", "a/b")
    assert before == {path: path.is_dir() or path.read_bytes() for path in Path("a/b").iterdir()}


def test_options_are_honoured_or_warned_of():
    ramp().save("ramp.png", dpi=(72, 144))
    idle = "--start=1 --repeat=2 --speed=2 --renderer=gl --fullscreen --smooth".split()
    options = *idle, "--scale=3", "--aspect", "--engine=godot"
    said = ingle("play", "ramp.png", *options, "-o", "out").stderr
    assert re.findall(r"--\w+", said) == [option.split("=")[0] for option in idle]
    assert "scale = Vector2(6.0, 3.0)" in Path("out/picture.tscn").read_text()
    assert "viewport_width=96" in Path("out/project.godot").read_text()
