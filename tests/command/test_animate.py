"""`ingle animate`: what moves, what does not, and the day."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw
from support import INGLE, ROOT, SAMPLES, ingle, needs_samples, pal8, refusal, rgba, wait_for
from windows import NO_GPU, window_of

MILL = ROOT / "docs/images/mill.png"
SIZE = 192, 108
FALL = "color=58a8d4+86d0ea+b9ecf0+eefefc"
MOTIONS = ["flow", "ripple", "flicker", "twinkle", "rain", "snow"]


def pixels(path):
    return np.asarray(Image.open(path).convert("RGBA"))


def info(path):
    return json.loads(ingle("info", path, "--json").stdout)


def loop_of(path, *options):
    """Frames that cover one loop evenly."""
    count = 48
    rate = f"{count * 100000}/{round(info(path)['period'] * 100000)}"
    return rgba(Image.open(path).size, "play", path, "--fps", rate, "--frames", count, *options)


def moving(path):
    """Where the pixels are whose entries cycle."""
    indices = np.asarray(Image.open(path))
    ranges = info(path)["cycles"]
    return np.any([(indices >= each["low"]) & (indices <= each["high"]) for each in ranges], 0)


def at_hour(path, time):
    return rgba(Image.open(path).size, "play", path, "--time", time, "--frames", 1)[0]


@pytest.mark.parametrize("motion", MOTIONS)
def test_only_the_place_moves_and_it_keeps_its_mean_colour(motion):
    ingle("animate", MILL, f"--{motion}", "rect=70x50+110+55", "-o", "a.png")
    inside = np.zeros(SIZE[::-1], bool)
    inside[55:105, 110:180] = True
    frames, still = loop_of("a.png"), pixels(MILL)
    assert (frames[:, ~inside] == still[~inside]).all()
    assert (frames[:, inside] != frames[0, inside]).any((0, 2)).sum() > 30
    assert abs(frames[:, inside].mean((0, 1)) - still[inside].mean(0)).max() < 4
    assert info("a.png")["period"] < 4


def test_the_painting_shows_through_and_its_indices_stay():
    ingle("animate", MILL, "--flow", FALL, "-o", "a.png")
    place, before, after = moving("a.png"), Image.open(MILL), Image.open("a.png")
    assert place.sum() == 1006
    assert (np.asarray(after)[~place] == np.asarray(before)[~place]).all()
    assert abs(loop_of("a.png").mean(0) - pixels(MILL))[place].max() < 12


def test_effects_combine_in_one_short_loop_within_grafx2s_limits():
    effects = f"--flow {FALL} --ripple at=110:100 --flicker color=ffd84a --snow rect=192x30"
    assert not ingle("animate", MILL, *effects.split(), "-o", "a.lbm").stderr
    about = info("a.lbm")
    assert len(about["cycles"]) <= 16 and about["period"] < 4
    assert all(each["rate"] * 16384 / 60 % 78 == 0 for each in about["cycles"])
    assert not ingle("play", "a.lbm", "-o", "a.gif").stderr  # No rate had to be moved.


def test_more_ranges_than_grafx2_keeps_are_warned_of():
    result = ingle("animate", MILL, "--flow", "all", "-o", "a.png")
    assert len(info("a.png")["cycles"]) > 16 and "GrafX2" in result.stderr


def drift(path, box):
    """The shift (x, y) that best takes each step of the flow to the one two later, within `box`."""
    rate = info(path)["cycles"][0]["rate"]
    size = Image.open(path).size
    frames = rgba(size, "play", path, "--start", 0.5 / rate, "--fps", f"{rate:.5f}", "--frames", 12)
    light = frames[..., :3].sum(3, dtype=int)
    left, top, right, bottom = box

    def error(shift):
        x, y = shift
        later = light[2:, top + y : bottom + y, left + x : right + x]
        return abs(later - light[:-2, top:bottom, left:right]).mean()

    return min(((x, y) for x in range(-4, 5) for y in range(-4, 5)), key=error)


@pytest.mark.parametrize(
    "to, signs",
    [("", (0, 1)), ("to=up", (0, -1)), ("to=left", (-1, 0)), ("to=0", (1, 0)), ("to=135", (-1, 1))],
)
def test_a_flow_moves_the_way_that_was_asked(to, signs):
    Image.new("RGB", (64, 64), "#3070d0").save("pool.png")
    ingle("animate", "pool.png", "--flow", to, "-o", "a.png")
    assert tuple(np.sign(drift("a.png", (12, 12, 52, 52)))) == signs


def test_a_flow_follows_its_channel_round_bends():
    picture = Image.new("RGB", (90, 110), "green")
    course = [(15, 0), (15, 30), (75, 30), (75, 70), (15, 70), (15, 110)]
    ImageDraw.Draw(picture).line(course, fill="#3070d0", width=11, joint="curve")
    picture.save("river.png")
    ingle("animate", "river.png", "--flow", "color=3070d0", "-o", "a.png")
    reaches = {
        (12, 5, 19, 18): (0, 1),
        (35, 27, 60, 34): (1, 0),
        (72, 42, 79, 58): (0, 1),
        (30, 67, 55, 74): (-1, 0),
        (12, 85, 19, 102): (0, 1),
    }
    assert {box: tuple(np.sign(drift("a.png", box))) for box in reaches} == reaches


def test_rate_and_strength_are_obeyed():
    swings = []
    for strength in 0, 20, 80:
        ingle("animate", MILL, "--flow", f"{FALL},rate=12,strength={strength}", "-o", "a.png")
        assert all(each["rate"] == pytest.approx(12, 0.005) for each in info("a.png")["cycles"])
        swings.append(loop_of("a.png").std(0).sum())
    assert swings[0] == 0 and swings[2] > 2.5 * swings[1] > 0


def test_places_intersect_and_a_mask_leaves_out_what_is_clear_or_black():
    mask = np.zeros((108, 192, 4), np.uint8)
    mask[:60] = 0, 0, 1, 255
    mask[60:70] = 0, 0, 0, 255
    mask[70:] = 255, 255, 255, 0
    Image.fromarray(mask).save("a,b.png")
    ingle("animate", MILL, "--flow", FALL, "-o", "all.png")
    ingle("animate", MILL, "--flow", f"{FALL}, RECT=150x108+0+0,mask=a,b.png", "-o", "a.png")
    expected = moving("all.png")
    expected[60:] = expected[:, 150:] = False
    assert expected.any() and (moving("a.png") == expected).all()


def test_a_picked_patch_takes_like_colours_and_stops_at_an_outline():
    picture = Image.new("RGB", (40, 10), "#3070d0")
    picture.paste("#3878dc", (10, 0, 20, 10))
    picture.paste("black", (20, 0, 21, 10))
    picture.save("two.png")
    ingle("animate", "two.png", "--ripple", "at=2:2", "-o", "a.png")
    assert (moving("a.png") == (np.arange(40) < 20)).all()


@needs_samples
def test_a_layer_names_a_place_even_if_it_is_hidden():
    sprite = SAMPLES / "tags/layers_and_tags.aseprite"
    assert "Layer 1" in refusal("animate", sprite, "--flow", "layer=?", "-o", "a.png", status=2)
    ingle("animate", sprite, "--flow", "layer=Layer 1", "-o", "a.png")
    ingle("animate", sprite, "--flow", "all", "-o", "all.png")
    assert moving("a.png").any() and not (moving("a.png") & ~moving("all.png")).any()


@pytest.mark.parametrize(
    "words, cause",
    [
        ("color=58a8d5", "nearest colour is 58a8d4"),
        ("rect=5x5+500+0", "selects no pixel"),
        (f"{FALL},rect=5x5", "selects no pixel"),
        ("at=192:0", "outside the picture"),
        ("mask=small.png", "the mask is 3x2, and must be the picture's size, 192x108"),
        ("mask=none.png", "none.png"),
        ("layer=water", "layers"),
        ("rect=5", "expected rect=WxH+X+Y"),
        ("to=sideways", "expected to="),
        ("rate=0", "expected a rate"),
        ("strength=101", "expected a strength"),
        ("speed=3", "'speed=3' is none of"),
    ],
)
def test_a_bad_place_is_refused_by_its_cause(words, cause):
    Image.new("RGB", (3, 2), "white").save("small.png")
    status = 1 if "none.png" in words else 2
    line = refusal("animate", MILL, "--flow", words, "-o", "a.png", status=status)
    assert f"--flow '{words}'" in line and cause in line
    assert not Path("a.png").exists()


def test_nothing_to_do_and_writing_over_a_mask_are_refused():
    assert "say what should move" in refusal("animate", MILL, "-o", "a.png", status=2)
    Image.new("RGB", SIZE, "white").save("m.png")
    assert "being read" in refusal("animate", MILL, "--rain", "mask=m.png", "-o", "m.png", status=2)


def ramps(colors):
    """A picture with that many colours in its top rows, over a pool of one more."""
    picture = np.full((40, 64, 3), (48, 112, 208), np.uint8)
    numbers = np.arange(20 * 64).reshape(20, 64) % colors
    picture[:20] = np.dstack([numbers % 32 * 8, numbers // 32 * 6, 0 * numbers])
    Image.fromarray(picture).save("ramps.png")
    return pixels("ramps.png")


@pytest.mark.parametrize("colors, most_error", [(247, 0), (255, 8), (1280, 24)])
def test_a_full_picture_is_reduced_only_as_far_as_needed(colors, most_error):
    before = ramps(colors)
    result = ingle("animate", "ramps.png", "--flow", "color=3070d0", "-o", "a.png")
    assert ("reduced" in result.stderr) == (most_error > 0)
    assert abs(pixels("a.png")[:20].astype(int) - before[:20]).max() <= most_error
    assert moving("a.png")[20:].all() and len(info("a.png")["palette"]) > 250


def test_a_cycling_picture_goes_on_cycling():
    ingle("demo", "falls", "--time", "12:00", "-o", "falls.lbm")
    size = info("falls.lbm")["width"], info("falls.lbm")["height"]
    ingle("animate", "falls.lbm", "--twinkle", "rect=640x60", "-o", "a.png")
    ingle("convert", "falls.lbm", "-o", "falls.png")
    before, after = (
        rgba(size, "play", name, "--start", 1, "--frames", 1)[0] for name in ("falls.png", "a.png")
    )
    own = moving("falls.png")
    own[:60] = False
    assert own.any() and (after[own] == before[own]).all()


def test_clear_pixels_stay_clear_except_under_snow():
    picture = Image.new("RGBA", (40, 40))
    picture.paste("red", (0, 0, 20, 40))
    picture.save("half.png")
    ingle("animate", "half.png", "--flicker", "all", "--day", "auto", "-o", "a.png")
    assert (loop_of("a.png", "--time", "19:00")[..., 3] == pixels("half.png")[..., 3]).all()
    ingle("animate", "half.png", "--snow", "all", "-o", "a.png")
    assert 0 < (loop_of("a.png")[:, :, 20:, 3] > 0).mean() < 0.05


def test_a_derived_day_is_coloured_and_not_merely_dimmed():
    ingle("animate", MILL, "--day", "auto", "--lit", "color=ffd84a", "-o", "day.png")
    still = pixels(MILL)
    assert (pixels("day.png") == still).all() and (at_hour("day.png", "12:00") == still).all()
    golden, dusk, night = (
        at_hour("day.png", hour).astype(int) for hour in ("17:30", "18:45", "0:00")
    )

    def warmth(picture):
        return picture[..., 0].mean() / picture[..., 2].mean()

    assert warmth(golden) > 1.2 * warmth(still) > 1.5 * warmth(night)
    assert night[..., :3].mean() < 0.45 * still[..., :3].mean()
    # One flat blue of the sky has become a gradient.
    flat = (still == still[5, 90]).all(2)
    assert len(np.unique(dusk[flat], axis=0)) > 2
    lamps = (still == (0xFF, 0xD8, 0x4A, 255)).all(2)
    assert (night[lamps] == still[lamps]).all()


def test_only_the_lit_pixels_of_a_colour_stay_bright():
    Image.new("RGB", (8, 2), "orange").save("wall.png")
    ingle("animate", "wall.png", "--day", "auto", "--lit", "rect=3x2", "-o", "a.png")
    assert ((at_hour("a.png", "0:00") == pixels("wall.png")).all(2) == (np.arange(8) < 3)).all()


def test_given_palettes_colour_the_original_entries_and_the_added_ones_follow():
    colors = np.array(Image.open(MILL).getpalette()).reshape(-1, 3) * [0.3, 0.4, 0.7]
    colors = colors.astype(np.uint8)
    Path("night.hex").write_text("".join(f"{bytes(color).hex()}\n" for color in colors))
    ingle("animate", MILL, "--flow", FALL, "--day", "22:00=night.hex", "-o", "a.png")
    assert info("a.png")["timeline"] == [12 * 3600, 22 * 3600]
    night, place = loop_of("a.png", "--time", "22:00")[..., :3], moving("a.png")
    expected = colors[np.asarray(Image.open(MILL))]
    assert (night[:, ~place] == expected[~place]).all()
    assert abs(night.mean(0) - expected)[place].max() < 6 and night.std(0)[place].min() > 0


def test_other_outputs_get_what_play_would_make():
    ingle("animate", MILL, "--rain", "to=100", "-o", "a.png")
    ingle("animate", MILL, "--rain", "to=100", "--scale", 2, "-o", "direct.gif")
    ingle("play", "a.png", "--scale", 2, "-o", "played.gif")
    assert Path("direct.gif").read_bytes() == Path("played.gif").read_bytes()
    assert len(pal8(SIZE, "animate", MILL, "--snow", "all", "--frames", 3)[0]) == 3


def test_it_reloads_when_a_mask_is_saved(display):
    def save_mask(box):
        mask = Image.new("RGB", (64, 64))
        mask.paste("white", box)
        mask.save("new.png")
        os.replace("new.png", "mask.png")

    def flows_only(half):
        changed = (window.shot() != (0x30, 0x70, 0xD0)).any(2)
        return changed[:, half].any() and changed.sum() == changed[:, half].sum()

    Image.new("RGB", (64, 64), "#3070d0").save("pool.png")
    save_mask((0, 0, 32, 64))
    options = "--flow mask=mask.png --scale 1 --renderer software".split()
    with window_of(INGLE, "animate", "pool.png", *options, env=NO_GPU) as window:
        wait_for(lambda: flows_only(slice(0, 32)))
        save_mask((32, 0, 64, 64))
        wait_for(lambda: flows_only(slice(32, 64)))
        assert window.quit() == ""


@needs_samples
@pytest.mark.parametrize("name", "beach city field night seabed snow volcano".split())
def test_real_art_takes_every_effect_at_once(name):
    path = SAMPLES / f"art/{name}.png"
    places = [(f"--{motion}", f"rect=20x80+{20 * i}+0") for i, motion in enumerate(MOTIONS)]
    result = ingle("animate", path, *sum(places, ()), "--day", "auto", "-o", "a.png")
    assert "reduced" not in result.stderr
    assert (loop_of("a.png")[:, :, 120:] == pixels(path)[:, 120:]).all()
